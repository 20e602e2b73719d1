//! Finds the cases that the command line's paths stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::summary::{Outcome, Report};
use crate::failure::reason;

const EXTENSIONS: [&str; 7] = ["cu", "hip", "cpp", "cc", "cxx", "c", "cir"];

/// Each case once, in the order of the paths and then of names. A path that gives no case gives a failure.
pub fn cases(paths: &[PathBuf]) -> Vec<Result<PathBuf, Report>> {
    let mut found: Vec<_> = paths.iter().flat_map(|path| cases_under(path)).collect();
    let mut seen = HashSet::new();
    found.retain(|case| case.as_ref().map_or(true, |path| seen.insert(identity(path))));
    found
}

/// Two links to one file are two cases, since each has its own goldens.
fn identity(case: &Path) -> PathBuf {
    super::case::folder_of(case).canonicalize().unwrap_or_default().join(case.file_name().unwrap_or_default())
}

fn cases_under(root: &Path) -> Vec<Result<PathBuf, Report>> {
    let failure = |path: &Path, problem: String| Report::new(path, None, Outcome::Failed(problem));
    let entries =
        WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_searched);
    let mut cases: Vec<_> = entries
        .filter_map(|entry| match entry {
            Ok(entry) => is_case(&entry).then(|| Ok(entry.into_path())),
            Err(error) => {
                let reason = error.io_error().map_or_else(|| error.to_string(), reason);
                Some(Err(failure(error.path().unwrap_or(root), format!("cannot read it: {reason}"))))
            }
        })
        .collect();
    if cases.is_empty() {
        cases.push(Err(failure(
            root,
            format!("it holds no case: no file ends in .{}", EXTENSIONS.join(", .")),
        )));
    }
    cases
}

fn is_searched(entry: &DirEntry) -> bool {
    entry.depth() == 0
        || !(entry.file_name() == "Inputs" || entry.file_name().as_encoded_bytes().starts_with(b"."))
}

/// A file that is named outright is a case whatever its extension.
fn is_case(entry: &DirEntry) -> bool {
    let has_extension =
        entry.path().extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known));
    entry.file_type().is_file() && (has_extension || entry.depth() == 0)
}

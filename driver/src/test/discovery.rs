//! Finds the cases and the goldens that the command line's paths stand for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::case::folder_of;
use super::summary::{Outcome, Report};
use crate::failure::reason;

const EXTENSIONS: [&str; 7] = ["cu", "hip", "cpp", "cc", "cxx", "c", "cir"];

/// Each file once, in the order of the paths and then of names.
#[derive(Default)]
pub struct Found {
    pub cases: Vec<PathBuf>,
    pub goldens: Vec<PathBuf>,
    /// For each path that cannot be read, or gives no case.
    pub failures: Vec<Report>,
}

pub fn search(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    for path in paths {
        found.add_all_under(path);
    }
    let named: Vec<_> = paths.iter().filter(|path| path.is_file()).map(PathBuf::as_path).collect();
    found.add_goldens_beside(&named);
    let mut identities = Identities::default();
    for files in [&mut found.cases, &mut found.goldens] {
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(identities.of(file)));
    }
    found
}

impl Found {
    fn add_all_under(&mut self, root: &Path) {
        let counts = (self.cases.len(), self.failures.len());
        for entry in
            WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_searched)
        {
            match entry {
                Ok(entry) if is_golden(&entry) => self.goldens.push(entry.into_path()),
                Ok(entry) if is_case(&entry) => self.cases.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => {
                    let reason = error.io_error().map_or_else(|| error.to_string(), reason);
                    self.fail(error.path().unwrap_or(root), format!("cannot read it: {reason}"));
                }
            }
        }
        // `cases/*` names the goldens too.
        let is_named_golden = root.is_file();
        if counts == (self.cases.len(), self.failures.len()) && !is_named_golden {
            self.fail(root, format!("it holds no case: no file ends in .{}", EXTENSIONS.join(", .")));
        }
    }

    fn add_goldens_beside(&mut self, cases: &[&Path]) {
        let mut folders: Vec<_> = cases.iter().map(|case| folder_of(case)).collect();
        folders.sort();
        folders.dedup();
        let cases: HashSet<_> =
            cases.iter().map(|case| folder_of(case).join(case.file_name().unwrap_or_default())).collect();
        for folder in folders {
            let entries = WalkDir::new(folder).max_depth(1).sort_by_file_name().into_iter().flatten();
            let goldens = entries.filter(is_golden).map(DirEntry::into_path);
            self.goldens.extend(
                goldens.filter(|golden| possible_cases(golden).iter().any(|case| cases.contains(case))),
            );
        }
    }

    fn fail(&mut self, path: &Path, problem: String) {
        self.failures.push(Report::new(path, None, Outcome::Failed(problem)));
    }
}

/// A golden is `CASE.golden` or `CASE.NAME.golden`.
pub fn possible_cases(golden: &Path) -> [PathBuf; 2] {
    let unnamed = golden.with_extension("");
    let named = unnamed.with_extension("");
    [unnamed, named]
}

/// Tells files apart however their folders are spelt. Two links to one file differ, since each has its own goldens.
#[derive(Default)]
pub struct Identities {
    folders: HashMap<PathBuf, PathBuf>,
}

impl Identities {
    pub fn of(&mut self, file: &Path) -> PathBuf {
        let folder = self.folders.entry(folder_of(file).into());
        let folder = folder.or_insert_with_key(|folder| folder.canonicalize().unwrap_or_default());
        folder.join(file.file_name().unwrap_or_default())
    }
}

fn is_searched(entry: &DirEntry) -> bool {
    entry.depth() == 0
        || !(entry.file_name() == "Inputs" || entry.file_name().as_encoded_bytes().starts_with(b"."))
}

fn is_golden(entry: &DirEntry) -> bool {
    entry.file_type().is_file() && entry.path().extension().is_some_and(|extension| extension == "golden")
}

/// A file that is named outright is a case whatever its extension.
fn is_case(entry: &DirEntry) -> bool {
    let has_extension =
        entry.path().extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known));
    entry.file_type().is_file() && (has_extension || entry.depth() == 0)
}

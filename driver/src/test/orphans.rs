//! Finds the goldens that no run owns, as are left when a case or a run is renamed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::case::Case;
use super::discovery::{self, Identities};
use super::summary::{Outcome, Report};

/// `cases` are those that could be read. One that could not has failed already, and keeps all its goldens.
pub fn reports(goldens: &[PathBuf], cases: &[Case]) -> Vec<Report> {
    let mut identities = Identities::default();
    let known: HashSet<_> = cases.iter().map(|case| identities.of(&case.path)).collect();
    let owned = cases.iter().flat_map(|case| case.runs.iter().map(|run| case.golden(run)));
    let owned: HashSet<_> = owned.map(|golden| identities.of(&golden)).collect();
    let mut reports = Vec::new();
    for golden in goldens {
        if owned.contains(&identities.of(golden)) {
            continue;
        }
        let problem = match case_of(golden) {
            Some(case) if !known.contains(&identities.of(&case)) => continue,
            Some(case) => {
                format!("no run of '{}' owns this golden; delete it, or restore the run", case.display())
            }
            None => "this golden has no case; delete it, or rename it after its case".into(),
        };
        reports.push(Report::new(golden, None, Outcome::Failed(problem)));
    }
    reports
}

fn case_of(golden: &Path) -> Option<PathBuf> {
    discovery::possible_cases(golden).into_iter().find(|case| case.is_file())
}

//! The rules of the language, as g++ and clang apply them.

use chevronc_diagnostics::Warning;

use crate::cases::{Route, check_folder, marked_texts, provoked_errors};

/// One rule a file.
#[test]
fn rules() {
    check_folder("sema", &[Route::Run, Route::RunOptimized]);
}

/// Longer programs, each on one subject.
#[test]
fn programs() {
    check_folder("language", &[Route::Run, Route::RunOptimized, Route::Build]);
}

#[test]
fn every_warning_is_provoked_by_a_rule() {
    let marks = marked_texts("sema");
    let is_provoked = |name: &str| marks.iter().any(|mark| mark.contains(&format!("-W{name}]")));
    let untested: Vec<_> = Warning::all().map(Warning::name).filter(|name| !is_provoked(name)).collect();
    assert!(untested.is_empty(), "no case in tests/sema is marked with {untested:?}");
}

/// A name counts if chevronc shows it, for an error or in a note that says why a template was ruled out.
#[test]
fn every_error_is_provoked_by_a_rule() {
    let provoked = provoked_errors("sema");
    let untested: Vec<_> = error_names().into_iter().filter(|&name| !provoked.contains(name)).collect();
    assert!(untested.is_empty(), "no case in tests/sema provokes {untested:?}");
}

#[test]
fn no_two_errors_share_a_name() {
    let mut names = error_names();
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

fn error_names() -> Vec<&'static str> {
    [&chevronc_sema::error_names(), chevronc_cirgen::error_names()].concat()
}

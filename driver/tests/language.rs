//! The rules of the language, as g++ and clang apply them.

use chevronc_diagnostics::Warning;

use crate::cases::{Route, check_folder, marked_texts};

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

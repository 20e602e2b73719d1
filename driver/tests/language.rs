//! The rules of the language, as g++ and clang apply them.

use chevronc_diagnostics::Warning;

use crate::cases::{Route, check_folder, marked_texts, names_of_errors, provoked_errors};
use crate::support::Workspace;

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
    let mut provoked = provoked_errors("sema");
    provoked.extend(errors_of_an_unreadable_header());
    let untested: Vec<_> = error_names().into_iter().filter(|&name| !provoked.contains(name)).collect();
    assert!(untested.is_empty(), "no case in tests/sema provokes {untested:?}");
}

#[test]
fn no_two_errors_share_a_name() {
    let mut names = error_names();
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

/// No case can hold a file that cannot be opened, so this makes one: a link to itself.
fn errors_of_an_unreadable_header() -> Vec<String> {
    let workspace = Workspace::with(&[("a.c", "#include \"loop.h\"\n")]);
    workspace.tool("ln", "-s loop.h loop.h").success();
    names_of_errors(&workspace.chevronc("-fsyntax-only -fdiagnostics-show-name a.c").failure(1))
}

fn error_names() -> Vec<&'static str> {
    [&chevronc_syntax::error_names(), &chevronc_sema::error_names(), chevronc_cirgen::error_names()].concat()
}

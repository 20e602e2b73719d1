//! The rules of the language, as g++ and clang apply them.

use crate::cases::{Route, check_folder};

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

//! The `.out` files of tests/std, which `programs.rs` holds chevronc to, are what g++'s builds print.

use std::fs;

use rayon::prelude::*;

use crate::support::{Workspace, repository};

#[test]
fn libstdcxx_prints_the_expected_output() {
    let files = fs::read_dir(repository().join("tests/std")).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "cpp")).collect();
    assert!(!sources.is_empty());
    sources.par_iter().for_each(|source| {
        let workspace = Workspace::with(&[("case.cpp", &fs::read_to_string(source).unwrap())]);
        workspace.tool("g++", "-std=c++17 -w case.cpp").success();
        let printed = workspace.tool(workspace.path("a.out"), "").success();
        let expected = fs::read_to_string(source.with_extension("out")).unwrap();
        assert_eq!(printed, expected, "{}", source.display());
    });
}

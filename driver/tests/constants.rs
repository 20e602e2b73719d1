//! Constant expressions: clang agrees about which are constant, and about their values.

use std::fs;

use crate::support::{Workspace, assert_prints_as_with_clang, repository, test_file};

/// The file is made of `static_assert`s.
fn both_accept(name: &str) {
    let workspace = Workspace::with(&[]);
    let arguments = format!("-fsyntax-only {}", test_file(&format!("constants/accepted/{name}")));
    workspace.tool("clang-22", &arguments).success();
    workspace.chevronc(&arguments).success();
}

#[test]
fn arithmetic() {
    both_accept("arithmetic.cpp");
}

#[test]
fn functions() {
    both_accept("functions.cpp");
}

#[test]
fn objects() {
    both_accept("objects.cpp");
}

#[test]
fn bases_and_lambdas() {
    both_accept("classes.cpp");
}

#[test]
fn static_initializers_in_c() {
    assert_prints_as_with_clang("constants/programs/initializers.c");
}

#[test]
fn constant_initialization_precedes_dynamic() {
    assert_prints_as_with_clang("constants/programs/initializers.cpp");
}

/// The line of each error, with all that is said from it up to the next error.
fn errors(messages: &str) -> Vec<(usize, String)> {
    let mut errors: Vec<(usize, String)> = Vec::new();
    for message in messages.lines().filter(|line| line.starts_with("rejected.cpp:")) {
        if message.contains(": error: ") {
            errors.push((message.split(':').nth(1).unwrap().parse().unwrap(), String::new()));
        }
        errors.last_mut().unwrap().1 += message;
    }
    errors
}

#[test]
fn what_is_not_constant_is_rejected_with_its_reason() {
    let source = fs::read_to_string(repository().join("tests/constants/rejected.cpp")).unwrap();
    let workspace = Workspace::with(&[("rejected.cpp", &source)]);
    let arguments = "-fsyntax-only -w -ferror-limit=0 rejected.cpp";
    let ours = errors(&workspace.chevronc(arguments).failure(1));
    let clangs = errors(&workspace.tool("clang-22", arguments).failure(1));
    let (lines, notes): (Vec<usize>, Vec<&str>) = source
        .lines()
        .zip(1..)
        .filter_map(|(text, line)| Some((line, text.split_once("// note: ")?.1)))
        .unzip();

    for errors in [&clangs, &ours] {
        assert_eq!(errors.iter().map(|error| error.0).collect::<Vec<_>>(), lines);
    }
    for ((_, message), note) in ours.iter().zip(notes) {
        assert!(message.contains(note), "expected '{note}' in: {message}");
    }
}

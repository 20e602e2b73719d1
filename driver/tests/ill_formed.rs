//! Code that users get wrong is refused at the lines where clang refuses it, with one error for each mistake.

use std::fs;

use crate::support::{Finished, Workspace, repository};

fn error_lines(finished: Finished, name: &str) -> Vec<usize> {
    let messages = finished.failure(1);
    let errors = messages.lines().filter(|line| line.starts_with(name) && line.contains(": error: "));
    let mut lines: Vec<usize> = errors.map(|line| line.split(':').nth(1).unwrap().parse().unwrap()).collect();
    lines.sort_unstable();
    lines
}

fn refused_as_by_clang(name: &str) {
    let source = fs::read_to_string(repository().join("tests/ill_formed").join(name)).unwrap();
    let marked: Vec<usize> = (1..)
        .zip(source.lines())
        .filter(|(_, line)| line.ends_with("// error"))
        .map(|(number, _)| number)
        .collect();
    let workspace = Workspace::with(&[(name, &source)]);
    let arguments = format!("-fsyntax-only -w -ferror-limit=0 {name}");
    let mut clangs = error_lines(workspace.tool("clang-22", &arguments), name);
    clangs.dedup();
    assert_eq!(clangs, marked);
    assert_eq!(error_lines(workspace.chevronc(&arguments), name), marked);
}

#[test]
fn expressions_and_statements() {
    refused_as_by_clang("expressions.cpp");
}

#[test]
fn classes_and_templates() {
    refused_as_by_clang("classes.cpp");
}

#[test]
fn c() {
    refused_as_by_clang("language.c");
}

//! Each program in `FOLDERS` prints its `.out` file: on both back ends, in memory and built.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::support::{Finished, Workspace, repository};

const FOLDERS: &[&str] = &["tests/programs", "tests/std", "samples"];
const SOURCE_EXTENSIONS: [&str; 4] = ["cu", "hip", "cpp", "c"];

/// A program is one source, or a folder of them.
fn sources_of(expected: &Path) -> Vec<PathBuf> {
    let folder = expected.with_extension("");
    let mut candidates: Vec<PathBuf> = match fs::read_dir(&folder) {
        Ok(entries) => entries.map(|entry| entry.unwrap().path()).collect(),
        Err(_) => SOURCE_EXTENSIONS.map(|extension| expected.with_extension(extension)).into(),
    };
    let is_source = |extension: &str| SOURCE_EXTENSIONS.contains(&extension);
    candidates.retain(|path| {
        path.exists() && path.extension().is_some_and(|end| is_source(&end.to_string_lossy()))
    });
    candidates.sort();
    candidates
}

fn check_each(folders: &[&str], run: impl Fn(&Workspace, &[PathBuf]) -> Finished + Sync) {
    let folders = folders.iter().map(|folder| fs::read_dir(repository().join(folder)).unwrap());
    let files = folders.flatten().map(|entry| entry.unwrap().path());
    let expectations: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|end| end == "out")).collect();
    assert!(!expectations.is_empty());
    let failure = |expected: &PathBuf| {
        let finished = run(&Workspace::with(&[]), &sources_of(expected));
        let is_right = finished.status == Some(0) && finished.stdout == fs::read_to_string(expected).unwrap();
        (!is_right).then(|| format!("{}: {finished:#?}\n", expected.display()))
    };
    let failures: String = expectations.par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{failures}");
}

fn check_in_memory(folders: &[&str], flags: &str) {
    check_each(folders, |workspace, sources| {
        Finished::run(workspace.chevronc_command(&format!("run {flags}")).args(sources))
    });
}

fn check_built(flags: &str) {
    check_each(FOLDERS, |workspace, sources| {
        let built = Finished::run(workspace.chevronc_command(flags).args(sources));
        if built.status == Some(0) && built.stderr.is_empty() {
            workspace.tool(workspace.path("a.out"), "")
        } else {
            built
        }
    });
}

#[test]
fn run_with_cranelift_where_it_can() {
    check_in_memory(FOLDERS, "");
}

#[test]
fn the_samples_need_no_llvm() {
    check_in_memory(&["samples"], "--backend=cranelift");
}

#[test]
fn run_with_llvm() {
    check_in_memory(FOLDERS, "-O2");
}

#[test]
fn run_with_debug_information() {
    check_in_memory(FOLDERS, "-g");
}

#[test]
fn built_with_cranelift_where_it_can() {
    check_built("");
}

#[test]
fn built_with_llvm() {
    check_built("--backend=llvm");
}

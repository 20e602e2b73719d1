//! Other people's libraries, and the system's libstdc++, behave as they do under g++.

use std::fs;
use std::path::Path;

use rayon::prelude::*;

use crate::cases::{Route, check_folder};
use crate::support::{Finished, Workspace, repository, test_file};

/// They need coroutines, or Intel's library for parallel algorithms.
const UNSUPPORTED_HEADERS: [&str; 3] = ["coroutine", "generator", "execution"];

#[test]
fn from_debian() {
    check_folder("libraries/debian", &[Route::Build]);
}

#[test]
fn standard_on_the_host() {
    check_folder("libraries/standard", &[Route::Build]);
}

#[test]
fn standard_on_the_device() {
    check_folder("libraries/device", &[Route::Run, Route::RunOptimized]);
}

/// The files without an extension in the folder that has `<vector>`.
fn standard_headers(toolchain: &str) -> Vec<String> {
    let workspace = Workspace::with(&[("probe.cpp", "#include <vector>")]);
    let dependencies = workspace.chevronc(&format!("{toolchain} -M probe.cpp")).success();
    let vector = dependencies.split_whitespace().find(|path| path.ends_with("/vector")).unwrap();
    let mut names = Vec::new();
    for entry in fs::read_dir(Path::new(vector).parent().unwrap()).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() && path.extension().is_none() {
            names.push(path.file_name().unwrap().to_str().unwrap().to_owned());
        }
    }
    names.retain(|name| !UNSUPPORTED_HEADERS.contains(&name.as_str()));
    names.sort();
    assert!(names.len() > 90, "{names:?}");
    names
}

/// Declarations of system headers normally wait for a use, so this asks for all of them.
fn check_every_standard_header(toolchain: &str) {
    let source: String =
        standard_headers(toolchain).iter().map(|name| format!("#include <{name}>\n")).collect();
    let workspace = Workspace::with(&[("all.cu", &source)]);
    ["c++17", "c++20"].par_iter().for_each(|standard| {
        for side in ["--cuda-host-only", "--cuda-device-only"] {
            let flags = format!("{toolchain} -std={standard} {side} -fsyntax-only -fcheck-bundled-headers");
            // Some headers announce that they are deprecated.
            let finished = workspace.chevronc(&format!("{flags} -Wno-#warnings all.cu"));
            assert_eq!((finished.status, finished.stderr.as_str()), (Some(0), ""), "with {flags}");
        }
    });
}

#[test]
fn every_standard_header_compiles_on_both_sides() {
    check_every_standard_header("");
}

#[test]
#[ignore = "needs conda-forge's libstdc++ in NEWEST_LIBSTDCXX; scripts/test runs it"]
fn the_newest_libstdcxx_works_too() {
    let toolchain = format!("--gcc-toolchain={}", std::env::var("NEWEST_LIBSTDCXX").unwrap());
    check_every_standard_header(&toolchain);
    for folder in ["standard", "device"] {
        let files = fs::read_dir(repository().join("tests/libraries").join(folder)).unwrap();
        let mut sources: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
        sources.retain(|path| path.extension().is_some_and(|end| end != "out"));
        sources.par_iter().for_each(|source| {
            let arguments = format!("run {toolchain} -std=c++20 -w {}", source.display());
            let expected = fs::read_to_string(source.with_extension("out")).unwrap();
            assert_eq!(Workspace::with(&[]).chevronc(&arguments).success(), expected, "{arguments}");
        });
    }
}

#[test]
fn standard_types_cross_between_compilers_in_a_cmake_project() {
    let workspace = Workspace::with(&[]);
    workspace.chevronc("generate sdk -o sdk").success();
    let project = test_file("interop/cmake");
    let mut configure = workspace.command("cmake", &format!("-G Ninja -S {project} -B build"));
    configure.env("CXX", "g++").env("CUDACXX", workspace.path("sdk/bin/nvcc"));
    Finished::run(&mut configure).success();
    let built = workspace.tool("ninja", "-C build");
    assert_eq!(built.status, Some(0), "{}", built.stdout);
    let expected = fs::read_to_string(repository().join("tests/interop/cmake/app.out")).unwrap();
    assert_eq!(workspace.tool(workspace.path("build/app"), "").success(), expected);
}

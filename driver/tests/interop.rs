//! Links our objects with g++'s: constructors, virtual tables, thunks, type information and array cookies.

use std::fs;

use crate::support::{Workspace, repository};

#[test]
fn classes_work_across_compilers() {
    let workspace = Workspace::with(&[]);
    for name in ["shapes.h", "library.cpp", "main.cpp"] {
        workspace.write(name, fs::read(repository().join("tests/interop").join(name)).unwrap());
    }
    for unit in ["library", "main"] {
        workspace.tool("g++", &format!("-c {unit}.cpp -o their_{unit}.o")).success();
        workspace.chevronc(&format!("-c {unit}.cpp -o our_{unit}.o")).success();
    }
    let output = |library: &str, main: &str| {
        workspace.tool("g++", &format!("{library}_library.o {main}_main.o -o program")).success();
        workspace.tool(workspace.path("program"), "").success()
    };

    let expected = output("their", "their");
    assert!(expected.contains("~Square r"), "{expected}");
    for (library, main) in [("our", "their"), ("their", "our"), ("our", "our")] {
        assert_eq!(output(library, main), expected, "{library} library, {main} main");
    }
}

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

#[test]
fn thread_locals_are_initialized_across_compilers() {
    let workspace = Workspace::with(&[]);
    workspace.write("unit.cpp", fs::read(repository().join("tests/interop/thread_locals.cpp")).unwrap());
    for (ours, theirs) in [("-DDEFINES", ""), ("", "-DDEFINES")] {
        workspace.chevronc(&format!("-c {ours} unit.cpp -o ours.o")).success();
        workspace.tool("g++", &format!("{theirs} unit.cpp ours.o -o program")).success();
        let output = workspace.tool(workspace.path("program"), "").success();
        assert_eq!(output, "make 1\n8\n3\ndestroy 1\n");
    }
}

#[test]
fn a_member_that_is_defined_inline_outside_its_class_is_shared() {
    let header = "#include <compare>
        struct S { int value; static const S zero; };
        inline constexpr S S::zero{0};";
    let first = format!("{header} const void *first[] = {{&S::zero, &std::strong_ordering::less}};");
    let main = format!(
        "{header} extern const void *first[];
        int main() {{ return first[0] != &S::zero || first[1] != &std::strong_ordering::less; }}"
    );
    let workspace = Workspace::with(&[("first.cpp", &first), ("main.cpp", &main)]);
    workspace.chevronc("-std=c++20 first.cpp main.cpp -o program").success();
    workspace.tool(workspace.path("program"), "").success();
}

#[test]
fn the_temporary_of_an_inline_reference_is_shared() {
    let header = "int next();
        inline int &&constant = 4, &&computed = next();
        inline int &local() { static int &&value = next(); return value; }";
    let first = format!(
        "{header} int next() {{ static int count; return ++count; }}
        void change() {{ constant = 0, computed += 10, local() += 20; }}"
    );
    let main = format!(
        "{header} void change();
        int main() {{ change(); return constant != 0 || computed != 11 || local() != 22; }}"
    );
    let workspace = Workspace::with(&[("first.cpp", &first), ("main.cpp", &main)]);
    workspace.chevronc("-std=c++17 first.cpp main.cpp -o program").success();
    workspace.tool(workspace.path("program"), "").success();
}

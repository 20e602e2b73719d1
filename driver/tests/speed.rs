//! What is done for the sake of speed must not show in the results: several inputs at a time, and
//! declarations that wait until they are used.

use crate::support::Workspace;

#[test]
fn several_inputs_give_their_results_and_messages_in_order() {
    let workspace = Workspace::with(&[]);
    // The first is the slowest, so the others finish before it.
    let names: Vec<_> = (0..6).map(|index| format!("{index}.cpp")).collect();
    for (index, name) in names.iter().enumerate() {
        let header = if index == 0 { "#include <iostream>\n" } else { "" };
        let result = if index == 3 { "missing" } else { "0" };
        workspace.write(name, format!("{header}#warning {index}\nint f{index}() {{ return {result}; }}\n"));
    }
    let together = workspace.chevronc(&format!("-emit-llvm {}", names.join(" ")));
    let apart: Vec<_> = names.iter().map(|name| workspace.chevronc(&format!("-emit-llvm {name}"))).collect();
    assert_eq!(together.stdout, apart.iter().map(|one| &*one.stdout).collect::<String>());
    assert_eq!(together.failure(1), apart.iter().map(|one| &*one.stderr).collect::<String>());
}

#[test]
fn the_time_report_names_each_phase() {
    let workspace = Workspace::with(&[("a.cu", "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n")]);
    for (command, last_phases) in [
        ("-emit-cir", &["print CIR", "write"][..]),
        ("-c", &["LLVM", "write"]),
        ("run", &["Cranelift"]),
        ("-o a", &["Cranelift", "link"]),
    ] {
        let report = workspace.chevronc(&format!("{command} -ftime-report a.cu")).failure(0);
        let phases: Vec<_> = report.lines().filter_map(|line| line.split("  ").next()).collect();
        assert_eq!(phases[..4], ["milliseconds", "preprocess", "parse and analyse", "generate CIR"]);
        assert!(phases.contains(&"call-conv-lowering"), "{report}");
        assert!(phases.ends_with(&[last_phases, &["elapsed"]].concat()), "{report}");
    }
}

#[test]
fn a_system_header_means_what_it_would_as_the_users_own() {
    let header = r#"
        typedef int number, *pointer;
        typedef number (wrapped);
        typedef const number (*getter)(void);
        extern number (nested)(number), shared;
        extern number renamed(wrapped) __asm__("other") __attribute__((weak));
        typedef struct later *handle;
        extern number take(struct later *);
    "#;
    let source = "#include <library.h>
        struct later { wrapped field; } object;
        number shared = 1;
        number use(getter get, pointer to) { handle h = &object; return take(h) + nested(get()) + renamed(*to); }";
    let workspace = Workspace::with(&[("include/library.h", header), ("a.c", source), ("a.cpp", source)]);
    for file in ["a.c", "a.cpp"] {
        let compiled = |flag| workspace.chevronc(&format!("-emit-llvm {flag} include {file}")).success();
        assert_eq!(compiled("-isystem"), compiled("-I"));
    }
}

#[test]
fn any_stream_class_may_be_the_first_that_is_used() {
    for class in
        ["stringbuf", "filebuf", "istringstream", "stringstream", "ofstream", "fstream", "ios::failure"]
    {
        let source = format!("#include <fstream>\n#include <sstream>\nauto size = sizeof(std::{class});");
        Workspace::with(&[("a.cpp", &source)]).chevronc("-fsyntax-only a.cpp").success();
    }
}

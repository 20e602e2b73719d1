//! `chevronc test`, and the project's own goldens.

use crate::support::{Finished, Workspace, repository};

const MODULE: &str = r#"!s8i = !cir.int<s, 8>
cir.global "private" constant cir_private @".str.4" = #cir.const_array<"hi", trailing_zeros> : !cir.array<!s8i x 3>
cir.func @_Z5greetv() -> !cir.ptr<!s8i> attributes {nothrow} {
  %text = cir.get_global @".str.4" : !cir.ptr<!s8i>
  cir.return %text : !cir.ptr<!s8i>
}
"#;

/// The report of a call that must have ended with `closing` and the status that goes with it.
#[track_caller]
fn report(finished: Finished, closing: &str) -> String {
    assert_eq!(finished.stdout.lines().last(), Some(closing), "{finished:#?}");
    assert_eq!(finished.status, Some(i32::from(!closing.ends_with(" 0 failed"))), "{finished:#?}");
    finished.stdout
}

fn text(workspace: &Workspace, name: &str) -> String {
    String::from_utf8(workspace.read(name)).unwrap()
}

#[test]
fn the_projects_goldens_match() {
    let finished =
        Finished::run(Workspace::with(&[]).chevronc_command("test tests/golden").current_dir(repository()));
    assert_eq!(finished.status, Some(0), "{}{}", finished.stdout, finished.stderr);
}

#[test]
fn a_golden_is_missing_then_blessed_then_matched_then_missed() {
    let workspace = Workspace::with(&[("cases/a.cir", MODULE)]);
    let missing = report(workspace.chevronc("test cases"), "0 passed, 1 failed");
    assert!(missing.contains("'cases/a.cir.golden' is missing; --bless writes it"), "{missing}");
    let blessed = workspace.chevronc("test cases --bless").success();
    assert_eq!(blessed, "BLESSED cases/a.cir.golden\n1 passed, 0 failed\n");
    assert_eq!(workspace.chevronc("test cases cases/a.cir --bless").success(), "1 passed, 0 failed\n");

    workspace.write("cases/a.cir", MODULE.replace("\"hi\"", "\"ho\""));
    let differing = report(workspace.chevronc("test cases"), "0 passed, 1 failed");
    let has_line = |sign, word| differing.lines().any(|line| line.starts_with(sign) && line.contains(word));
    assert!(has_line("-  cir.global", "\"hi\"") && has_line("+  cir.global", "\"ho\""), "{differing}");
}

#[test]
fn goldens_outlast_moves_unrelated_edits_and_windows_editors() {
    let directives = "// GOLDEN cir:\n// GOLDEN llvm: -emit-llvm\n// KEEP: greet\n";
    let workspace = Workspace::with(&[("old/a.cir", &format!("{directives}{MODULE}"))]);
    workspace.chevronc("test old --bless").success();

    let earlier = "cir.global cir_private @\".str\" = #cir.zero : !cir.array<!cir.float x 1>\n\
                   cir.func @other() attributes {cold} { cir.return }\n";
    workspace
        .write("new place/-b.cir", format!("{earlier}{directives}{}", MODULE.replace(".str.4", ".str.9")));
    for run in ["cir", "llvm"] {
        let golden = text(&workspace, &format!("old/a.cir.{run}.golden"));
        assert!(golden.contains("\"hi"), "{golden}");
        workspace.write(
            &format!("new place/-b.cir.{run}.golden"),
            format!("\u{feff}{}", golden.trim_end().replace('\n', "\r\n")),
        );
    }
    report(workspace.chevronc("test 'new place' -j 1"), "2 passed, 0 failed");
}

#[test]
fn blessing_cannot_hide_a_failure() {
    let workspace = Workspace::with(&[
        ("broken.cir", "cir.leap"),
        ("misnamed.cir", &format!("// KEEP: great\n{MODULE}")),
        ("silent.cir", &format!("// DIAGNOSTICS:\n{MODULE}")),
        ("wrong_flag.cir", &format!("// DIAGNOSTICS: -no-such-flag\n{MODULE}")),
    ]);
    let report = report(workspace.chevronc("test . --bless"), "0 passed, 4 failed");
    for reason in ["broken.cir:1:1: error:", "did you mean 'greet'?", "and there are none", "exit status: 2"]
    {
        assert!(report.contains(reason), "{reason} is not in {report}");
    }
    assert_eq!(std::fs::read_dir(workspace.path("")).unwrap().count(), 4);
}

#[test]
fn diagnostics_quote_their_line_in_place_of_its_number() {
    let case = "// DIAGNOSTICS:\ncir.func @f() {\n\tcir.scope { cir.leap }\n}\n";
    let workspace = Workspace::with(&[("a.cir", case)]);
    workspace.chevronc("test a.cir --bless").success();
    let expected =
        "a.cir: error: unknown operation 'cir.leap'\n    cir.scope { cir.leap }\n                ^\n";
    assert_eq!(text(&workspace, "a.cir.golden"), expected);
    workspace.write("a.cir", format!("// A new line.\n{case}"));
    report(workspace.chevronc("test a.cir"), "1 passed, 0 failed");
}

#[test]
fn a_path_with_no_case_fails() {
    let workspace = Workspace::with(&[("empty/notes.txt", ""), ("empty/Inputs/helper.cu", "")]);
    let report = report(workspace.chevronc("test empty absent"), "0 passed, 2 failed");
    assert!(
        report.contains("FAIL empty: it holds no case") && report.contains("FAIL absent: cannot read it"),
        "{report}"
    );
    workspace.chevronc("test").failure(2);
}

#[test]
fn run_lines_go_through_filecheck_and_paths_stay_text() {
    let script = "// RUN: %chevronc opt %s \\\n// RUN:   -o %t.cir\n\
                  // RUN: FileCheck --input-file=\"%t.cir\" '%s'\n\
                  // RUN: not %clang_cc1 -emit-cir %S/Inputs/bad.cir -o - 2>&1 | FileCheck %s --check-prefix=BAD\n\
                  // RUN: test \"$(printf %%s 'a')\" = a\n\
                  // CHECK: cir.func @_Z5greetv()\n// BAD: bad.cir:1:1: error:\n";
    let folder = "it's \"a\" $HOME; %s";
    let workspace = Workspace::with(&[
        (&format!("{folder}/a.cir"), &format!("{script}{MODULE}")),
        (&format!("{folder}/Inputs/bad.cir"), "cir.leap"),
    ]);
    report(workspace.chevronc("test ."), "1 passed, 0 failed");

    workspace.write(&format!("{folder}/a.cir"), format!("{script}{}", MODULE.replace("greet", "other")));
    let report = report(workspace.chevronc("test . --bless"), "0 passed, 1 failed");
    assert!(report.contains("line 3 failed") && report.contains("expected string not found"), "{report}");
}

#[test]
fn a_failure_anywhere_in_a_run_line_counts() {
    let commands =
        ["false | true", "false; true", "not true", "not no-such-program", "not sh -c 'kill -SEGV $$'"];
    let workspace = Workspace::with(&[]);
    for (index, command) in commands.iter().enumerate() {
        workspace.write(&format!("{index}.cu"), format!("// RUN: {command}\n"));
    }
    report(workspace.chevronc("test ."), "0 passed, 5 failed");
}

#[test]
fn another_compiler_is_held_to_the_meaning_of_a_golden() {
    let golden = "define dso_local void @set(ptr noundef %to) #{ nounwind } {\nentry:\n  %to.addr = alloca ptr, align 8\n  \
                  store ptr %to, ptr %to.addr, align 8\n  ret void\n}\n";
    let workspace = Workspace::with(&[
        ("a.c", "// GOLDEN: -emit-llvm\n// KEEP: set\nvoid set(int *to) {}\n"),
        ("a.c.golden", golden),
        ("only_ours.cir", MODULE),
    ]);
    let call = "test . --compiler=/usr/lib/llvm-22/bin/clang";
    assert!(report(workspace.chevronc(call), "1 passed, 0 failed").contains("SKIP ./only_ours.cir"));
    workspace.write("a.c.golden", golden.replace("noundef ", ""));
    report(workspace.chevronc(call), "0 passed, 1 failed");
    workspace.chevronc(&format!("{call} --bless")).failure(2);
    assert!(workspace.chevronc("test . --compiler=./absent").failure(1).contains("cannot run './absent'"));
}

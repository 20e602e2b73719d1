//! `chevronc opt`.

use std::fs::File;

use crate::support::{Finished, Workspace};

const EVERY_CONSTRUCT: &str = include_str!("../../tests/cir/every_construct.cir");
const CHOICE: &str = "cir.func @f(%c: !cir.bool) {\n  cir.if %c { cir.trap }\n  cir.return\n}\n";

#[test]
fn a_module_is_unchanged_with_no_passes() {
    let workspace = Workspace::with(&[("a.cir", EVERY_CONSTRUCT)]);
    assert_eq!(workspace.chevronc("opt a.cir").success(), EVERY_CONSTRUCT);

    workspace.write("windows.txt", format!("\u{feff}{}", EVERY_CONSTRUCT.replace('\n', "\r\n")));
    let input = File::open(workspace.path("windows.txt")).unwrap();
    assert_eq!(Finished::run(workspace.chevronc_command("opt -").stdin(input)).success(), EVERY_CONSTRUCT);
}

#[test]
fn locations_survive() {
    let workspace = Workspace::with(&[("a.cir", CHOICE)]);
    workspace.chevronc("opt -g a.cir -o located.cir").success();
    let located = workspace.chevronc("opt located.cir").success();
    assert!(located.contains("cir.return loc(\"a.cir\":3:3)"), "{located}");
    assert_eq!(located.as_bytes(), workspace.read("located.cir"));
}

#[test]
fn passes_run_in_the_order_given() {
    let workspace = Workspace::with(&[("a.cir", CHOICE)]);
    let finished = workspace.chevronc("opt a.cir --passes=target-lowering,flatten --print-after-all");
    let (first, second) = finished.stderr.split_once("After flatten").unwrap();
    assert!(first.contains("After target-lowering") && first.contains("cir.if"), "{first}");
    assert!(second.contains("cir.brcond") && finished.success().contains("cir.brcond"));
}

#[test]
fn every_mistake_in_a_module_is_shown_at_its_line() {
    let unsound = "cir.func @f() {\n  cir.break\n}\ncir.func @g() {\n  cir.continue\n}\n";
    let workspace =
        Workspace::with(&[("syntax.cir", "cir.func @f() {\n  cir.leap\n}\n"), ("rules.cir", unsound)]);
    let message = workspace.chevronc("opt syntax.cir").failure(1);
    assert!(message.starts_with("syntax.cir:2:3: error: unknown operation 'cir.leap'\n"), "{message}");
    let message = workspace.chevronc("opt rules.cir -o out.cir").failure(1);
    assert!(
        message.contains("rules.cir:2:3: error: in '@f'")
            && message.contains("rules.cir:5:3: error: in '@g'"),
        "{message}"
    );
    assert!(!workspace.path("out.cir").exists());
}

#[test]
fn endless_nesting_is_an_error_and_no_crash() {
    let workspace =
        Workspace::with(&[("a.cir", &format!("cir.func @f() {{\n{}", "cir.scope {\n".repeat(100_000)))]);
    let message = workspace.chevronc("opt a.cir").failure(1);
    assert!(message.starts_with("a.cir:10002:11: error: regions are nested more than"), "{message}");
}

#[test]
fn wrong_calls_are_explained() {
    let workspace = Workspace::with(&[("a.cir", CHOICE)]);
    assert!(workspace.chevronc("opt a.cir --passes=flaten").failure(2).contains("the passes are "));
    assert!(workspace.chevronc("opt a.cir a.cir").failure(2).contains("takes one file"));
    assert!(workspace.chevronc("opt a.cir -emit-llvm").failure(2).contains("only prints CIR"));
    assert!(workspace.chevronc("opt --help").success().contains("flatten"));
}

#[test]
fn diagnostics_are_verified_against_comments() {
    let module = "cir.func @f() {\n  // expected-error @below {{in '@f'}}\n  cir.break\n}\n\
                  cir.func @g() {\n  cir.continue // expected-error-re {{in '@{{[a-z]}}'}}\n}\n";
    let workspace = Workspace::with(&[("a.cir", module), ("sound.cir", CHOICE)]);
    assert_eq!(workspace.chevronc("opt --verify-diagnostics a.cir").success(), "");
    let input = File::open(workspace.path("a.cir")).unwrap();
    Finished::run(workspace.chevronc_command("opt -verify-diagnostics -").stdin(input)).success();
    assert!(workspace.chevronc("opt --verify-diagnostics sound.cir").success().contains("cir.trap"));

    let slips = [
        ("@below", "@+2", "a.cir:2:1: error: expected error \"in '@f'\" was not produced"),
        ("{{in '@f'}}", "{{other words}}", "a.cir:3:1: error: unexpected error: in '@f'"),
        ("expected-error @", "expected-warning @", "expected warning"),
        ("expected-error @", "expected-eror @", "cannot read this expectation"),
    ];
    for (old, new, complaint) in slips {
        workspace.write("a.cir", module.replace(old, new));
        let message = workspace.chevronc("opt --verify-diagnostics a.cir").failure(1);
        assert!(message.contains(complaint), "{message}");
    }
}

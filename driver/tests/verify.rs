//! `-cc1 -verify`. clang judges each verdict too.

use crate::support::Workspace;

/// Returns what chevronc said against the file.
fn verify(flags: &str, source: &str, passes: bool) -> String {
    let workspace = Workspace::with(&[("a.cu", source), ("other.h", "int other = unknown;\n")]);
    let arguments = format!("-cc1 -fsyntax-only {flags} a.cu");
    let (judged, ours) = (workspace.tool("clang-22", &arguments), workspace.chevronc(&arguments));
    let status = Some(i32::from(!passes));
    assert_eq!(judged.status, status, "clang disagrees about\n{source}\n{}", judged.stderr);
    assert_eq!(ours.status, status, "{source}\n{}", ours.stderr);
    ours.stderr
}

#[test]
fn each_way_to_name_a_line() {
    let source = r#"
int a = one;  // expected-error {{undeclared identifier 'one'}}
// expected-error@+1 {{'two'}}
int b = two;
int c = three;
/* A block comment counts from its first line.
   expected-error@-1 {{'three'}} expected-error@8 {{'four'}} */
int d = four;
int e = five;  // #fifth
// expected-error@#fifth {{'five'}} expected-error@* {{'six'}}
int f = six;
#include "other.h"
// expected-error@other.h:1 {{'unknown'}}
const char *text = "// expected-error {{not in a comment}}";
"#;
    assert_eq!(verify("-verify", source, true), "");
}

#[test]
fn counts_and_patterns() {
    let with = |expectation: &str| format!("int a = x; int b = x;  // {expectation}\n");
    for count in ["2", "1+", "+", "0+", "1-3"] {
        verify("-verify", &with(&format!("expected-error {count} {{{{'x'}}}}")), true);
    }
    verify("-verify", &with("expected-error-re 2 {{use of {{[a-z]+}} identifier}}"), true);
    assert!(verify("-verify", &with("expected-error 3 {{'x'}}"), false).contains("only 2 of 3 times"));
    assert!(
        verify("-verify", &with("expected-error {{'x'}}"), false)
            .contains("a.cu:1:1: error: unexpected error")
    );
    assert!(verify("-verify", &with("expected-error 2 {{'y'}}"), false).contains("\"'y'\" was not produced"));
    assert!(verify("-verify", &with("expected-error 2 'x'"), false).contains("cannot read this expectation"));
}

#[test]
fn prefixes_and_conditionals_choose_the_expectations() {
    let source = "\
#ifdef __CUDA_ARCH__
int a = x;  // expected-error {{'x'}}
#else
// expected-no-diagnostics
#endif
#ifdef MORE
int b = y;  // more-error {{'y'}}
#endif
";
    verify("-verify", source, true);
    verify("-verify -fcuda-is-device", source, true);
    verify("-verify=expected,more -fcuda-is-device -DMORE", source, true);
    verify("-verify -fcuda-is-device -DMORE", source, false);
    assert!(verify("-verify=more", source, false).contains("more-no-diagnostics"));
}

#[test]
fn unexpected_messages_may_be_ignored_by_severity() {
    let source = "\
void on_host();
__attribute__((device)) void kernel() { on_host(); }  // expected-error {{no matching function for call to 'on_host'}}
";
    assert!(verify("-verify", source, false).contains("unexpected note"));
    verify("-verify -verify-ignore-unexpected=note", source, true);
    verify("-verify -verify-ignore-unexpected=warning,remark", source, false);
    verify("-verify -verify-ignore-unexpected", source, true);
}

#[test]
fn a_file_without_errors_still_gives_its_result() {
    let workspace = Workspace::with(&[("a.cu", "// expected-no-diagnostics\nint one() { return 1; }\n")]);
    assert!(workspace.chevronc("-cc1 -verify -emit-llvm a.cu -o -").success().contains("@_Z3onev"));
}

#[test]
fn error_lines_can_be_compared_without_their_words() {
    let workspace = Workspace::with(&[
        ("same.cu", "int a = x;  // expected-error {{other words}} expected-note {{and a note}}\n"),
        ("moved.cu", "int a = x;\nint b;  // expected-error {{'x'}}\n"),
    ]);
    workspace.chevronc("-cc1 -verify -verify-error-lines same.cu").success();
    let said = workspace.chevronc("-cc1 -verify -verify-error-lines moved.cu").failure(1);
    assert!(
        said.contains("moved.cu:1:1: error: unexpected") && said.contains("moved.cu:2:1: error: expected"),
        "{said}"
    );
}

//! The directives and the normal forms. `driver/tests` has the command as a whole.

use std::path::Path;

use super::case::{Case, Expectation};
use super::{portable, stable};

fn kept(text: &str, patterns: &str) -> String {
    stable::normalize(text, &patterns.split_whitespace().map(String::from).collect::<Vec<_>>()).unwrap()
}

#[test]
fn directives_name_runs_and_what_they_keep() {
    let text = "// KEEP: both\n/* GOLDEN hip: -x hip \\\n * GOLDEN: '-DA=b c' */\n// DIAGNOSTICS:\n// KEEP hip: one\n\
                // Prose may mention RUN: lines.\n// RUN: a \\\n// RUN:   | b";
    let case = Case::parse(Path::new("in/a.cu"), text).unwrap();
    let [hip, errors] = &case.runs[..] else { panic!("{case:?}") };
    assert_eq!(hip.flags, ["-x", "hip", "-DA=b c"]);
    assert_eq!(hip.keep, ["both", "one"]);
    assert_eq!((errors.expects, errors.keep.len()), (Expectation::Diagnostics, 0));
    assert_eq!(
        [case.golden(hip), case.golden(errors)],
        ["in/a.cu.hip.golden", "in/a.cu.golden"].map(Path::new)
    );
    assert_eq!(case.script, [(7, "a | b".into())]);
}

#[test]
fn mistaken_directives_are_explained() {
    let cases = [
        ("// GOLDEN: -O1\n// GOLDEN: -O2", "line 2: two runs would share a golden"),
        ("// GOLDEN a:\n// KEEP b: f", "line 2: KEEP applies to no GOLDEN run"),
        ("// GOLDEN: '-DA", "line 1: a quote is not closed"),
        ("// KEEP:", "line 1: KEEP names no function"),
        ("// RUN: true \\", "line 1: the RUN line ends in '\\'"),
    ];
    for (text, expected) in cases {
        let problem = Case::parse(Path::new("a.cu"), text).unwrap_err();
        assert!(problem.starts_with(expected), "{problem}");
    }
}

const LLVM_IR: &str = r#"; ModuleID = 'a.cu'
source_filename = "a.cu"
%struct.anon.3 = type { i32 }
%struct.Unused = type { i8 }
$_Z1kIiEvv = comdat any
@.str = private constant [2 x i8] c"a\00"
@.str.7 = private constant [12 x i8] c"; #1 @.str.7"
@_Z1kIiEvv = linkonce_odr constant ptr @_Z16__device_stub__kIiEvv, comdat
@__hip_cuid_1a2b3c = global i8 0
declare void @_Z16__device_stub__kIiEvv() #0
; Function Attrs: nounwind
define ptr @_ZN2ns1fEv() #1 {
entry:
  %slot = alloca %struct.anon.3
  br label %done, !llvm.loop !4

done:            ; preds = %entry
  ret ptr @.str.7
}
attributes #0 = { cold }
attributes #1 = { nounwind "a"="}" }
!llvm.ident = !{!0}
!0 = !{!"version 1"}
!4 = distinct !{!4}
"#;

#[test]
fn a_kept_function_brings_what_it_needs_renumbered() {
    let expected = r#"%struct.anon = type { i32 }
@.str = private constant [12 x i8] c"; #1 @.str.7"

define ptr @_ZN2ns1fEv() #{ nounwind "a"="}" } {
entry:
  %slot = alloca %struct.anon
  br label %done, !llvm.loop !0
done:
  ret ptr @.str
}

!0 = distinct !{!0}
"#;
    assert_eq!(kept(LLVM_IR, "ns::f"), expected);
}

#[test]
fn a_kernel_name_keeps_the_handle_and_the_stub() {
    let stub = "declare void @_Z16__device_stub__kIiEvv() #{ cold }\n";
    let handle = "@_Z1kIiEvv = linkonce_odr constant ptr @_Z16__device_stub__kIiEvv, comdat\n";
    for pattern in ["k", "k<int>", "_Z1*kIiEvv"] {
        assert_eq!(kept(LLVM_IR, pattern), [stub, handle].concat());
    }
    assert_eq!([kept(LLVM_IR, "__device_stub__k"), kept(LLVM_IR, "@_Z1kIiEvv")], [stub, handle]);
    let problem = stable::normalize(LLVM_IR, &["ns::g".into()]).unwrap_err();
    assert_eq!(problem, "KEEP: nothing in the output is named 'ns::g'; did you mean 'ns::f'?");
}

#[test]
fn a_whole_module_loses_its_provenance() {
    let text = kept(LLVM_IR, "");
    assert!(text.contains("@__hip_cuid_ = ") && text.contains("@.str.1 = "), "{text}");
    assert!(!["a.cu", "version", "1a2b3c", "Unused"].iter().any(|trace| text.contains(trace)), "{text}");
}

#[test]
fn cir_aliases_are_kept_by_use_and_renumbered() {
    let text = r#"!s32i = !cir.int<s, 32>
!u8i = !cir.int<u, 8>
!rec_Local2E4 = !cir.struct<"Local.4" {data !s32i}>
!rec_anon_struct2 = !cir.struct<{data !rec_Local2E4}>
module @"a.cu" attributes {cir.lang = #cir.lang<cxx>} {
  cir.global "private" external @other : !u8i
  cir.global "private" external @g : !rec_anon_struct2
}
"#;
    let expected = r#"!rec_Local = !cir.struct<"Local" {data !s32i}>
!rec_anon_struct = !cir.struct<{data !rec_Local}>
!s32i = !cir.int<s, 32>
module attributes {cir.lang = #cir.lang<cxx>} {
  cir.global "private" external @g : !rec_anon_struct
"#;
    assert_eq!(kept(text, "g module"), expected);
}

#[test]
fn other_compilers_may_name_and_annotate_differently() {
    let theirs = r#"%struct.anon = type { i32 }
@.str.2 = private constant [12 x i8] c"; #1 @.str.7"
define ptr @_ZN2ns1fEv() #0 {
  %1 = alloca %struct.anon
    #dbg_declare(ptr %1, !7, !DIExpression(), !8)
  br label %2
2:
  ret ptr @.str.2
}
attributes #0 = { mustprogress }
"#;
    let normal = |text: &str| portable::normalize(&kept(text, "ns::f"));
    assert_eq!(normal(theirs), normal(LLVM_IR));
    assert_ne!(normal(&theirs.replace("ret ptr @.str.2", "ret ptr %1")), normal(LLVM_IR));
    assert_ne!(normal(&theirs.replace("; #1", "; #2")), normal(LLVM_IR));
}

//! The directives and the normal forms. `driver/tests` has the command as a whole.

use std::path::Path;

use super::case::{Case, Expectation};
use super::condition::Features;
use super::{interface, names, stable};
use crate::listing::{Keep, Syntax};

fn keep(patterns: &str) -> Keep {
    Keep { patterns: patterns.split_whitespace().map(String::from).collect(), follows_calls: false }
}

fn kept(text: &str, patterns: &str) -> String {
    stable::normalize(text, Syntax::Ir, &keep(patterns)).unwrap()
}

fn parse(text: &str) -> Result<Case, String> {
    Case::parse(Path::new("in/a.cu"), text, &Features::new(["gpu"]))
}

#[test]
fn directives_name_runs_and_what_they_keep() {
    let text = "// KEEP: both\n/* GOLDEN hip: -x hip \\\n * GOLDEN: '-DA=b c' */\n// DIAGNOSTICS:\n// KEEP hip: one\n\
                // Prose may mention RUN: lines.\n// RUN: a \\\n// RUN:   | b";
    let case = parse(text).unwrap();
    let [hip, errors] = &case.runs[..] else { panic!("{case:?}") };
    assert_eq!(hip.flags, ["-x", "hip", "-DA=b c"]);
    assert_eq!(hip.keep.patterns, ["both", "one"]);
    assert_eq!((errors.expects, errors.keep.patterns.len()), (Expectation::Diagnostics, 0));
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
        ("// GOLDEN b -emit-cir", "line 1: 'GOLDEN' is not followed by a colon"),
        ("// GOLDEN a b: -O1", "line 1: 'GOLDEN' is not followed by a colon"),
        ("// GOLDEN\u{ff1a} -O1", "line 1: 'GOLDEN' is not followed by a colon"),
        ("// KEEP table", "line 1: 'KEEP' is not followed by a colon"),
        ("// RUN %chevronc %s", "line 1: 'RUN' is not followed by a colon"),
        ("\n/* GOLDN c: */", "line 2: 'GOLDN' is no directive; did you mean 'GOLDEN NAME: FLAGS'?"),
        ("// golden: -emit-llvm", "line 1: 'golden' is no directive"),
        ("// GOLDEN-hip: -x hip", "line 1: 'GOLDEN-hip' is no directive"),
        ("// DIAGNOSTIC:", "line 1: 'DIAGNOSTIC' is no directive"),
        ("// RNU: %chevronc %s", "line 1: 'RNU' is no directive"),
        ("// KEPE: table", "line 1: 'KEPE' is no directive"),
        ("// REQUIRE: gpu", "line 1: 'REQUIRE' is no directive"),
        ("int x; // GOLDEN: -O1", "line 1: GOLDEN must begin its line"),
        ("// CHECK: text", "line 1: nothing checks this CHECK line"),
        ("// RUN: true\nint x; // HIP-NEXT: text", "line 2: nothing checks this HIP-NEXT line"),
        ("// RUN: FileCheck %s\n// CHEKC: text", "line 2: FileCheck does not read 'CHEKC'"),
        ("// RUN: FileCheck %s\n// CHECK-NXET: text", "line 2: FileCheck does not read 'CHECK-NXET'"),
        ("// RUN: FileCheck %s --check-prefix=A\n// CHECK: a", "line 2: nothing checks this CHECK line"),
        ("// RUN: FileCheck %s\n// LLVM: nowhere", "line 2: nothing checks this LLVM line"),
        ("// RUN: FileCheck %s -check-prefix A\n// B: nowhere", "line 2: nothing checks this B line"),
        ("// RUN: FileCheck %s\n// HIP-COUNT-2: a", "line 2: nothing checks this HIP-COUNT-2 line"),
        ("// RUN: FileCheck %s\n// CHECK_NEXT: a", "line 2: FileCheck does not read 'CHECK_NEXT'"),
        ("// RUN: FileCheck %s\n// check: call @f", "line 2: FileCheck does not read 'check'"),
        ("// RUN: FileCheck %s\n// CHECK nowhere", "line 2: 'CHECK' is not followed by a colon"),
        ("// RUN: FileCheck %s --check-prefix=A\n// A define @f", "line 2: 'A' is not followed by a colon"),
        ("// CHECK : nowhere", "line 1: 'CHECK' is not followed by a colon"),
        ("// CIR: cir.func @f", "line 1: nothing checks this CIR line"),
        ("// HOST: define void @f", "line 1: nothing checks this HOST line"),
        ("/*\nCHECK: text\n*/", "line 2: nothing checks this CHECK line"),
        ("// RNU: false", "line 1: 'RNU' is no directive"),
        ("// RUN false", "line 1: 'RUN' is not followed by a colon"),
        ("// GOLD b: -O1", "line 1: 'GOLD' is no directive"),
        ("// DIAG b: -DX", "line 1: 'DIAG' is no directive"),
        ("// KEEP: --follow f", "line 1: KEEP has no option '--follow'"),
        ("// XFAIL hip: *", "line 1: XFAIL applies to no run"),
        ("// XFAIL:", "line 1: XFAIL: expected a feature"),
        ("// REQUIRES: a b", "line 1: REQUIRES: expected ',', '&&' or '||' before 'b'"),
        ("// REQUIRES: (gpu", "line 1: REQUIRES: a parenthesis is not closed"),
        ("// REQUIRES: x86-registred-target", "line 1: REQUIRES: there is no feature"),
    ];
    for (text, expected) in cases {
        let problem = parse(text).unwrap_err();
        assert!(problem.starts_with(expected), "{problem}");
    }
}

#[test]
fn prose_is_not_taken_for_a_directive() {
    let prose = [
        "// Run: nvcc -O2 a.cu -o a",
        "// RUN THE KERNEL",
        "// KEEP in step with the header",
        "// Keep: the old layout, for now",
        "// keep_rejects: false",
        "// Diagnostics:",
        "// Golden values come from the paper.",
        "// Requires: CUDA 11",
        "// Check: the sum is even",
        "// BUG: off by one",
        "// CHECK THE RESULT",
        "// CHECK(cudaFree(p));",
        "// DIAGONAL: ones",
        "// LLVM: the optimiser drops @f",
        "// RUN: FileCheck %s\n// TODO: cir.call @f\n// HIP: a handle is data\n// A: input matrix\nint n; // N: rows",
        "// RUN: FileCheck %s --check-prefix=CIR\n// CIR tests\n// CIR emits cir.call here\n// CIR-COUNT-2: a",
        "// RUN: FileCheck %s\n// COM: FileCheck %s --check-prefix=OGCG\n// OGCG: define void @f",
        "// RUN: FileCheck %s --check-prefix=A && FileCheck %s\n// CHECK{LITERAL}: [[a]]",
        "const char *text = \"// RUN: true\";",
        "// RUN: FileCheck %s --check-prefixes=FUN,CHECKS\n// FUN: %s\n// CHECKS-NEXT: b",
    ];
    for text in prose {
        assert_eq!(parse(text).err(), None, "{text}");
    }
}

#[test]
fn conditions_are_those_of_lit() {
    let list = "gpu, other, !other && gpu, gpu || other && other, (gpu || other) && other, target={{.*}}-linux-gnu, *";
    assert_eq!(Features::new(["gpu"]).evaluate(list).unwrap(), [true, false, true, true, false, true, true]);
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
    let problem = stable::normalize(LLVM_IR, Syntax::Ir, &keep("ns::g")).unwrap_err();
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

const LOOP: &str = "define i32 @f(i32 %0) {
  %2 = alloca i32
  %3 = alloca i32
  store i32 %0, ptr %2
  br label %4
4:
  %5 = phi i32 [ 0, %1 ], [ %6, %4 ]
  %6 = load i32, ptr %2
  br label %4
}
";

#[test]
fn names_tell_what_a_thing_is_and_outlast_an_edit() {
    let golden = "define i32 @f(i32 %arg) {
  %alloca = alloca i32
  %alloca.1 = alloca i32
  store i32 %arg, ptr %alloca
  br label %bb
bb:
  %phi = phi i32 [ 0, %entry ], [ %load, %bb ]
  %load = load i32, ptr %alloca
  br label %bb
}
";
    assert_eq!(names::adopt(LOOP, "", Syntax::Ir), golden);
    let edited = LOOP.replace("  %2 = alloca", "  %9 = alloca i8\n  %2 = alloca");
    let expected = golden.replace("  %alloca = ", "  %alloca.2 = alloca i8\n  %alloca = ");
    assert_eq!(names::adopt(&edited, golden, Syntax::Ir), expected);
    assert_eq!(names::adopt(golden, LOOP, Syntax::Ir), LOOP);
}

#[test]
fn no_change_hides_behind_a_name() {
    for (old, new) in
        [("load i32, ptr %2", "load i32, ptr %3"), ("[ %6, %4 ]", "[ %5, %4 ]"), ("0, %1", "0, %4")]
    {
        let changed = LOOP.replace(old, new);
        assert_ne!(names::adopt(&changed, LOOP, Syntax::Ir), LOOP, "{new}");
        assert_ne!(names::adopt(LOOP, &changed, Syntax::Ir), changed, "{new}");
    }
}

#[test]
fn only_regions_that_do_not_nest_share_a_name() {
    let text = r#"  cir.func @f() {
    %0 = cir.alloca "i" : !p
    cir.if %0 {
      %1 = cir.alloca "i" : !p
      cir.copy %0 to %1
    } else {
      %1 = cir.alloca "i" : !p
    }
  }
"#;
    assert_eq!(names::adopt(text, "", Syntax::Ir), text.replace("%0", "%i").replace("%1", "%i.1"));
}

#[test]
fn other_compilers_must_agree_on_the_interface_alone() {
    let ours = r#"@.str = private constant [2 x i8] c"k\00"
@_Z1kv = dso_local constant ptr @_Z16__device_stub__kv, align 8
define dso_local noundef ptr @address(i8 noundef signext %arg) #{ noinline } {
  %alloca = alloca i8
  call void @__hipRegisterVar(ptr %arg, ptr @x, ptr @.str, i64 4)
  ret ptr @_Z1kv
}
"#;
    let theirs = r#"@0 = private unnamed_addr constant [2 x i8] c"k\00", align 1
@_Z1kv = constant ptr @_Z16__device_stub__kv, align 8
declare void @helper()
define ptr @address(i8 signext %0) {
  call void @__hipRegisterVar(ptr %0, ptr @x, ptr @0, i64 4)
  ret ptr @_Z1kv
}
"#;
    let agrees = |theirs: &str| {
        let [expected, actual] = interface::of_both(ours, theirs, theirs, Syntax::Ir);
        expected == actual
    };
    assert!(agrees(theirs));
    let changes = [
        ("signext", "zeroext"),
        ("define", "define weak"),
        ("@address", "@other"),
        ("= constant ptr", "= hidden constant ptr"),
        ("ret ptr @_Z1kv", "ret ptr @_Z16__device_stub__kv"),
        ("i64 4", "i64 8"),
        ("c\"k", "c\"j"),
    ];
    for (old, new) in changes {
        assert!(!agrees(&theirs.replace(old, new)), "{new}");
    }
}

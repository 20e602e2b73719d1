//! The back ends give the same answers: LLVM judges Cranelift on single operations, and gcc judges both on C.

use std::fmt::Write;

use crate::support::{Workspace, repository};

const BOOL: &str = "!cir.bool";
const INTEGERS: [&str; 8] = [
    "!cir.int<s, 8>",
    "!cir.int<u, 8>",
    "!cir.int<s, 16>",
    "!cir.int<u, 16>",
    "!cir.int<s, 32>",
    "!cir.int<u, 32>",
    "!cir.int<s, 64>",
    "!cir.int<u, 64>",
];
const UNUSUAL_INTEGERS: [&str; 5] = [
    "!cir.int<s, 128>",
    "!cir.int<u, 128>",
    "!cir.int<u, 24>",
    "!cir.int<s, 36, bitint>",
    "!cir.int<u, 5, bitint>",
];
const FLOATS: [&str; 2] = ["!cir.float", "!cir.double"];

/// A program that applies operations to every pair of some awkward numbers, and prints the results' bytes.
#[derive(Default)]
struct Sweep {
    functions: String,
    calls: String,
    count: usize,
}

impl Sweep {
    /// `operation` computes `%r` from `%a` and `%b`, of the type `T`. `%p` points to a copy of `%a`.
    fn add(&mut self, ty: &str, operation: &str, result: &str) {
        let (name, operation, result) = (self.count, operation.replace('T', ty), result.replace('T', ty));
        self.count += 1;
        let table = match ty {
            "!cir.float" => "floats",
            "!cir.double" => "doubles",
            _ => "integers",
        };
        writeln!(
            self.functions,
            r#"cir.func internal @case{name}(%left: !cir.ptr<!void>, %right: !cir.ptr<!void>, %out: !cir.ptr<!void>) {{
                 %p = cir.alloca "p" align(16) : !cir.ptr<{ty}>
                 %pa = cir.cast bitcast %left : !cir.ptr<!void> -> !cir.ptr<{ty}>
                 %pb = cir.cast bitcast %right : !cir.ptr<!void> -> !cir.ptr<{ty}>
                 %a = cir.load %pa : !cir.ptr<{ty}>, {ty}
                 %b = cir.load %pb : !cir.ptr<{ty}>, {ty}
                 cir.store %a, %p : {ty}, !cir.ptr<{ty}>
                 {operation}
                 %pr = cir.cast bitcast %out : !cir.ptr<!void> -> !cir.ptr<{result}>
                 cir.store %r, %pr : {result}, !cir.ptr<{result}>
                 cir.return
               }}"#
        )
        .unwrap();
        writeln!(
            self.calls,
            "%case{name} = cir.get_global @case{name} : !cir.ptr<!void>
             cir.call @sweep_{table}(%case{name}) : (!cir.ptr<!void>) -> ()"
        )
        .unwrap();
    }

    fn check(&self) {
        let declare = |table| format!("cir.func private @sweep_{table}(!cir.ptr<!void>)\n");
        let declarations = ["integers", "floats", "doubles"].map(declare).concat();
        let Sweep { functions, calls, .. } = self;
        let text = format!(
            "!void = !cir.void\n{declarations}{functions} cir.func @cases() {{ {calls} cir.return }}"
        );
        let workspace = Workspace::with(&[("cases.cir", &text)]);
        workspace
            .write("sweep.c", std::fs::read(repository().join("tests/differential/Inputs/sweep.c")).unwrap());
        workspace.tool("gcc", "-c sweep.c").success();

        let run =
            |backend| workspace.chevronc(&format!("run --backend={backend} cases.cir sweep.o")).success();
        let (cranelift, llvm) = (run("cranelift"), run("llvm"));
        assert!(llvm.lines().count() > self.count);
        assert_eq!(cranelift.lines().count(), llvm.lines().count());
        for (cranelift, llvm) in cranelift.lines().zip(llvm.lines()) {
            let case = || functions.split("cir.func").nth(llvm.split(' ').next()?.parse().ok()?);
            assert_eq!(cranelift, llvm, "in {}", case().unwrap());
        }
    }
}

#[test]
fn integer_operations_agree() {
    let mut sweep = Sweep::default();
    for ty in INTEGERS.into_iter().chain(UNUSUAL_INTEGERS) {
        for name in ["add", "sub", "mul", "and", "or", "xor"] {
            sweep.add(ty, &format!("%r = cir.{name} %a, %b : T"), "T");
        }
        for name in ["inc", "dec", "minus", "not"] {
            sweep.add(ty, &format!("%r = cir.{name} %a : T"), "T");
        }
        for predicate in ["lt", "le", "gt", "ge", "eq", "ne"] {
            sweep.add(ty, &format!("%r = cir.cmp {predicate} %a, %b : T"), BOOL);
        }
        let small = "%three = cir.const #cir.int<3> : T\n %small = cir.and %b, %three : T";
        for name in ["div", "rem"] {
            sweep.add(ty, &format!("{small}\n %d = cir.inc %small : T\n %r = cir.{name} %a, %d : T"), "T");
        }
        for direction in ["left", "right"] {
            sweep.add(ty, &format!("{small}\n %r = cir.shift({direction}, %a : T, %small : T) -> T"), "T");
        }
        for to in INTEGERS.into_iter().chain(UNUSUAL_INTEGERS).filter(|&to| to != ty) {
            sweep.add(ty, &format!("%r = cir.cast integral %a : T -> {to}"), to);
        }
        sweep.add(ty, "%r = cir.cast int_to_bool %a : T -> !cir.bool", BOOL);
    }
    sweep.check();
}

#[test]
fn bit_counts_overflow_checks_and_atomics_agree() {
    let mut sweep = Sweep::default();
    for ty in INTEGERS {
        for name in ["min", "max"] {
            sweep.add(ty, &format!("%r = cir.{name} %a, %b : T"), "T");
        }
        for name in ["clz", "ctz", "ffs", "parity", "popcount", "bitreverse"] {
            sweep.add(ty, &format!("%r = cir.{name} %a : T"), "T");
        }
        for name in ["add", "sub", "mul"] {
            sweep.add(ty, &format!("%r, %flag = cir.{name}.overflow %a, %b : T -> T"), "T");
            sweep.add(ty, &format!("%value, %r = cir.{name}.overflow %a, %b : T -> T"), BOOL);
        }
        for kind in ["add", "sub", "and", "or", "xor", "nand", "min", "max", "uinc_wrap", "udec_wrap"] {
            add_atomic_fetch(&mut sweep, ty, kind);
        }
        let exchange = "cir.atomic.cmpxchg success(relaxed) failure(acquire) syncscope(system) %p, %b, %b \
                        : (!cir.ptr<T>, T, T) -> (T, !cir.bool)";
        sweep.add(ty, &format!("%r, %flag = {exchange}"), "T");
        sweep.add(ty, &format!("%old, %r = {exchange}"), BOOL);
    }
    sweep.check();
}

/// Checks the old value, the new one that is reported, and the new one in memory.
fn add_atomic_fetch(sweep: &mut Sweep, ty: &str, kind: &str) {
    let fetch = |first| {
        format!("cir.atomic.fetch {kind} relaxed syncscope(system) {first} %p, %b : (!cir.ptr<T>, T) -> T")
    };
    sweep.add(ty, &format!("%r = {}", fetch("fetch_first")), "T");
    sweep.add(ty, &format!("%r = {}", fetch("")), "T");
    sweep.add(ty, &format!("%new = {}\n %r = cir.load %p : !cir.ptr<T>, T", fetch("")), "T");
}

#[test]
fn floating_point_operations_agree() {
    let mut sweep = Sweep::default();
    for ty in FLOATS {
        for name in ["fadd", "fsub", "fmul", "fdiv", "frem", "copysign", "fminnum", "fmaxnum"] {
            sweep.add(ty, &format!("%r = cir.{name} %a, %b : T"), "T");
        }
        for name in ["fneg", "fabs", "sqrt", "floor", "ceil", "trunc", "round", "rint", "nearbyint"] {
            sweep.add(ty, &format!("%r = cir.{name} %a : T"), "T");
        }
        for predicate in ["lt", "le", "gt", "ge", "eq", "ne"] {
            sweep.add(ty, &format!("%r = cir.cmp {predicate} %a, %b : T"), BOOL);
        }
        for classes in (0..10).map(|class| 1 << class).chain([3, 504, 516]) {
            sweep.add(ty, &format!("%r = cir.is_fp_class %a, {classes} : (T) -> !cir.bool"), BOOL);
        }
        for from in INTEGERS {
            sweep.add(from, &format!("%r = cir.cast int_to_float %a : T -> {ty}"), ty);
        }
        sweep.add(ty, "%r = cir.fma %a, %b, %a : T", "T");
        sweep.add(ty, "%r = cir.cast float_to_bool %a : T -> !cir.bool", BOOL);
        sweep.add(ty, "%r = cir.atomic.xchg relaxed syncscope(system) %p, %b : (!cir.ptr<T>, T) -> T", "T");
        ["add", "sub"].into_iter().for_each(|kind| add_atomic_fetch(&mut sweep, ty, kind));
    }
    sweep.check();
}

/// Compares a program in tests/differential with what gcc makes of it.
fn compare_with_gcc(name: &str, flag_sets: &[&str]) {
    let workspace = Workspace::with(&[]);
    workspace.write(name, std::fs::read(repository().join("tests/differential").join(name)).unwrap());
    workspace.tool("gcc", &format!("-w {name} -o by_gcc -lm")).success();
    let expected = workspace.tool(workspace.path("by_gcc"), "").success();
    assert!(!expected.is_empty());
    for flags in flag_sets {
        assert_eq!(workspace.chevronc(&format!("run {flags} {name}")).success(), expected, "run {flags}");
        workspace.chevronc(&format!("{flags} {name} -o ours")).success();
        assert_eq!(workspace.tool(workspace.path("ours"), "").success(), expected, "built with {flags}");
    }
}

#[test]
fn memory_and_control_flow_are_as_gcc_has_them() {
    compare_with_gcc("memory.c", &["--backend=cranelift", "--backend=llvm", "-O2"]);
}

#[test]
fn flexible_arrays_are_as_gcc_has_them() {
    compare_with_gcc("flexible.c", &["--backend=cranelift", "-O2"]);
}

#[test]
fn inline_functions_in_c_define_the_symbols_that_gcc_does() {
    let source = "inline int plain(void) { return 1; }
                  extern inline int external(void) { return 2; }
                  inline int declared(void) { return 3; } int declared(void);
                  __attribute__((gnu_inline)) inline int gnu_plain(void) { return 4; }
                  int gnu_external(void);
                  __attribute__((gnu_inline)) extern inline int gnu_external(void) { return 5; }
                  int sum(void) { return plain() + external() + declared() + gnu_plain() + gnu_external(); }";
    let workspace = Workspace::with(&[("inline.c", source)]);
    workspace.tool("gcc", "-c inline.c -o gccs.o").success();
    workspace.chevronc("-c inline.c -o ours.o").success();
    let defined = |object| workspace.tool("nm", &format!("--defined-only --just-symbols {object}")).success();
    assert_eq!(defined("ours.o"), defined("gccs.o"));
}

#[test]
fn what_cranelift_lacks_goes_to_llvm_unnoticed() {
    compare_with_gcc("beyond_cranelift.c", &["", "-O2"]);
}

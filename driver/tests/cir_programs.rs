//! Vectors, complex numbers, assembly and aliases, from CIR text. gcc compiles the other half of each program.

use std::fmt::Write;

use crate::support::{Workspace, repository, test_file};

const BACK_ENDS: [&str; 3] = ["--backend=cranelift", "--backend=llvm", "-O2"];
const ALIASES: &str = "!s32i = !cir.int<s, 32> !ld = !cir.long_double<!cir.f80>";

/// Builds `ours.cir` with `flags`, links it with gcc's object of `theirs.c`, and returns what the program prints.
fn output(ours: &str, theirs: &str, flags: &str) -> String {
    let workspace = Workspace::with(&[("ours.cir", ours), ("theirs.c", theirs)]);
    workspace.tool("gcc", "-w -Wno-psabi -c theirs.c").success();
    workspace.chevronc(&format!("{flags} ours.cir theirs.o -o program")).success();
    workspace.tool(workspace.path("program"), "").success()
}

/// An element type in C and in CIR, and its bits.
type Element = (&'static str, &'static str, u32);

const INTEGERS: [Element; 5] = [
    ("signed char", "!cir.int<s, 8>", 8),
    ("unsigned short", "!cir.int<u, 16>", 16),
    ("int", "!cir.int<s, 32>", 32),
    ("unsigned", "!cir.int<u, 32>", 32),
    ("long", "!cir.int<s, 64>", 64),
];
const FLOATS: [Element; 2] = [("float", "!cir.float", 32), ("double", "!cir.double", 64)];

/// Each computes `%r` from `%a` and `%b`, which are `V`s of `E`s. An `M` has signed integers of the same size.
const FOR_ALL: [(&str, &str); 7] = [
    ("%m = cir.vec.cmp(lt, %a, %b) : V, M  %r = cir.cast bitcast %m : M -> V", "(V)(a < b)"),
    ("%m = cir.vec.cmp(ne, %a, %b) : V, M  %r = cir.cast bitcast %m : M -> V", "(V)(a != b)"),
    (
        "%m = cir.vec.cmp(ge, %a, %b) : V, M  %r = cir.vec.ternary(%m, %a, %b) : M, V",
        "(V)((M)a & (M)(a >= b) | (M)b & (M)(a < b))",
    ),
    (
        "%m = cir.cast bitcast %b : V -> M  %r = cir.vec.shuffle.dynamic %a : V, %m : M",
        "__builtin_shuffle(a, (M)b)",
    ),
    (
        "%i = cir.const #cir.int<0> : !s32i  %e = cir.vec.extract %a[%i : !s32i] : V  %r = cir.vec.splat %e : E, V",
        "a[0] - (V){}",
    ),
    (
        "%i = cir.const #cir.int<0> : !s32i  %e = cir.vec.extract %a[%i : !s32i] : V
         %r = cir.vec.insert %e, %b[%i : !s32i] : V",
        "(b[0] = a[0], b)",
    ),
    ("%r = cir.const #cir.zero : V", "(V){}"),
];
const FOR_INTEGERS: [(&str, &str); 8] = [
    ("%r = cir.sub %a, %b : V", "a - b"),
    ("%r = cir.mul %a, %b : V", "a * b"),
    ("%r = cir.div %a, %b : V", "a / b"),
    ("%r = cir.rem %a, %b : V", "a % b"),
    ("%n = cir.not %a : V  %r = cir.xor %n, %b : V", "~a ^ b"),
    ("%r = cir.minus %a : V", "-a"),
    ("%r = cir.shift(left, %a : V, %b : V) -> V", "a << b"),
    ("%r = cir.shift(right, %a : V, %b : V) -> V", "a >> b"),
];
const FOR_FLOATS: [(&str, &str); 4] = [
    ("%r = cir.fadd %a, %b : V", "a + b"),
    ("%n = cir.fneg %a : V  %r = cir.fdiv %n, %b : V", "-a / b"),
    (
        "%m = cir.cast float_to_int %a : V -> M  %r = cir.cast bitcast %m : M -> V",
        "(V)__builtin_convertvector(a, M)",
    ),
    (
        "%m = cir.cast bitcast %a : V -> M  %r = cir.cast int_to_float %m : M -> V",
        "__builtin_convertvector((M)a, V)",
    ),
];

/// CIR's functions, and C that checks them.
#[derive(Default)]
struct Checks {
    functions: String,
    checks: String,
    count: usize,
}

impl Checks {
    /// Eight vectors fill the registers, so the operands of a `padded` function are on the stack.
    fn add(
        &mut self,
        (c, element, bits): Element,
        length: u32,
        (operation, expression): (&str, &str),
        padded: bool,
    ) {
        let (name, vector) = (self.count, format!("!cir.vector<{length} x {element}>"));
        let mask = format!("!cir.vector<{length} x !cir.int<s, {bits}>>");
        let padding = if padded { 8 } else { 0 };
        let unused: String = (0..padding).map(|number| format!("%unused{number}: V, ")).collect();
        let function =
            format!("cir.func @case{name}({unused}%a: V, %b: V) -> V {{ {operation} cir.return %r : V }}\n");
        self.functions += &function.replace('V', &vector).replace('M', &mask).replace('E', element);
        writeln!(
            self.checks,
            r#"{{
              typedef {c} V __attribute__((vector_size({length} * sizeof({c}))));
              typedef __INT{bits}_TYPE__ M __attribute__((vector_size(sizeof(V))));
              V a, b, case{name}({}V, V);
              for (int i = 0; i < {length}; i++) a[i] = (i % 3 ? 7.5 * i : 4 - 3 * i), b[i] = (4 + i) % 7 + (i % 7 == 3);
              V ours = case{name}({}a, b), theirs = {expression};
              memcmp(&ours, &theirs, sizeof(V)) ? printf("wrong: %s, {length} x {c}\n", "{expression}") : right++;
            }}"#,
            "V, ".repeat(padding),
            "(V){}, ".repeat(padding),
        )
        .unwrap();
        self.count += 1;
    }

    fn assert_right(&self, back_ends: &[&str]) {
        let Checks { functions, checks, count } = self;
        let headers = "#include <stdio.h>\n#include <string.h>\n";
        let main = format!(r#"{headers}int main(void) {{ int right = 0; {checks} printf("%d", right); }}"#);
        for flags in back_ends {
            assert_eq!(
                output(&format!("{ALIASES} {functions}"), &main, flags),
                count.to_string(),
                "with {flags}"
            );
        }
    }
}

/// Cranelift declines an argument on the stack that has 16 bytes or more, and the driver turns to LLVM.
#[test]
fn vectors_are_computed_and_passed_as_by_gcc() {
    let (mut narrow, mut wide) = (Checks::default(), Checks::default());
    for (elements, operations) in [(&INTEGERS[..], &FOR_INTEGERS[..]), (&FLOATS, &FOR_FLOATS)] {
        for &element in elements {
            for length in [1, 2, 4, 8, 16] {
                let bytes = element.2 * length / 8;
                for &operation in operations.iter().chain(&FOR_ALL) {
                    (if bytes <= 16 { &mut narrow } else { &mut wide })
                        .add(element, length, operation, false);
                }
                (if bytes < 16 { &mut narrow } else { &mut wide }).add(element, length, operations[0], true);
            }
        }
    }
    narrow.assert_right(&BACK_ENDS);
    wide.assert_right(&["", "-O2"]);
}

/// Our function passes a value on to gcc's with eight more of its kind, and returns what comes back.
fn assert_relays(c_type: &str, cir_type: &str, attributes: &str, back_ends: &[&str]) {
    let (types, values) = (["!rec_T"; 9].join(", "), ["%a"; 8].join(", "));
    let ours = format!(
        "{ALIASES} !rec_T = {cir_type}
         module attributes {{{attributes}}} {{
           cir.func private @last({types}) -> !rec_T
           cir.func @relay(%a: !rec_T, %b: !rec_T) -> !rec_T {{
             %r = cir.call @last({values}, %b) : ({types}) -> !rec_T
             cir.return %r : !rec_T
           }}
         }}"
    );
    let theirs = format!(
        r#"#include <stdio.h>
           #include <string.h>
           #define VECTOR(bytes) __attribute__((vector_size(bytes)))
           typedef {c_type} T;
           static T a, b;
           // The last bytes of a long double are padding.
           static int is(T *found, T *wanted) {{
             for (int at = 0; at < sizeof(T); at += 16)
               if (memcmp((char *)found + at, (char *)wanted + at, sizeof(T) < 10 ? sizeof(T) : 10)) return 0;
             return 1;
           }}
           T relay(T, T);
           T last(T first, T _1, T _2, T _3, T _4, T _5, T _6, T _7, T other) {{
             printf("%d%d", is(&first, &a), is(&other, &b));
             return other;
           }}
           int main(void) {{
             for (int i = 0; i < sizeof(T); i++) ((char *)&a)[i] = 0x80 + i, ((char *)&b)[i] = 0xc0 + i;
             T back = relay(a, b);
             printf("%d", is(&back, &b));
           }}"#
    );
    for flags in back_ends {
        assert_eq!(output(&ours, &theirs, flags), "111", "{c_type} with {flags}");
    }
}

#[test]
fn structs_of_vectors_are_passed_as_by_gcc() {
    for (members, cir) in [
        ("float VECTOR(16) v;", "!cir.vector<4 x !cir.float>"),
        ("int VECTOR(8) v; float x, y;", "!cir.vector<2 x !s32i>, !cir.float, !cir.float"),
        ("char VECTOR(4) v; float x;", "!cir.vector<4 x !cir.int<s, 8>>, !cir.float"),
        ("double VECTOR(8) v; long n;", "!cir.vector<1 x !cir.double>, !cir.int<s, 64>"),
        ("float VECTOR(16) v[2];", "!cir.array<!cir.vector<4 x !cir.float> x 2>"),
        ("float VECTOR(32) v;", "!cir.vector<8 x !cir.float>"),
    ] {
        assert_relays(
            &format!("struct {{ {members} }}"),
            &format!("!cir.struct<\"T\" {{{cir}}}>"),
            "",
            &["", "-O2"],
        );
    }
}

#[test]
fn complex_numbers_are_passed_as_by_gcc() {
    let layout = "cir.record_layouts = {T = #cir.record_layout<arg_passing_kind = complex>}";
    for (c, part) in
        [("int", "!s32i"), ("float", "!cir.float"), ("double", "!cir.double"), ("long double", "!ld")]
    {
        assert_relays(
            &format!("_Complex {c}"),
            &format!("!cir.struct<\"T\" {{{part}, {part}}}>"),
            layout,
            &["", "-O2"],
        );
    }
    assert_relays("struct { long double x, y; }", "!cir.struct<\"T\" {!ld, !ld}>", "", &[""]);
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(repository().join("tests/cir").join(name)).unwrap()
}

#[test]
fn assembly_goes_through_llvm() {
    let main = r#"extern int in_assembly, compute(int, int, int *), printf(const char *, ...);
        int main(void) { int old, result = compute(5, 2, &old); printf("%d %d %d", result, old, in_assembly); }"#;
    for flags in ["", "-O2"] {
        assert_eq!(output(&text_of("assembly.cir"), main, flags), "7016 5 42");
    }
    let workspace = Workspace::with(&[("wrong.cir", &text_of("assembly.cir").replace("imul", "imull_all"))]);
    let message = workspace.chevronc("-c wrong.cir").failure(1);
    assert!(message.starts_with("wrong.cir:13:") && message.contains("imull_all"), "{message}");
}

#[test]
fn empty_assembly_needs_no_assembler() {
    let ours = r#"!s32i = !cir.int<s, 32> !pair = !cir.struct<{!s32i, !cir.double}>
        cir.func @through(%n: !s32i, %x: !cir.double, %out: !cir.ptr<!cir.double>) -> !s32i {
          %both = cir.asm(x86_att, out = [], in = [], in_out = [%n : !s32i, %x : !cir.double], {"" "=r,=x,0,1"}) -> !pair
          %y = cir.extract_member %both[1] : !pair -> !cir.double
          cir.store %y, %out : !cir.double, !cir.ptr<!cir.double>
          cir.asm(x86_att, out = [], in = [%out : !cir.ptr<!cir.double> (maybe_memory)], in_out = [], {"" "*m,~{memory}"}) side_effects
          %m = cir.extract_member %both[0] : !pair -> !s32i
          %same = cir.asm(x86_att, out = [], in = [], in_out = [%m : !s32i], {"" "=r,0"}) side_effects -> !s32i
          cir.return %same : !s32i
        }"#;
    let main = r#"int through(int, double, double *), printf(const char *, ...);
        int main(void) { double out; int n = through(3, 0.5, &out); printf("%d %g", n, out); }"#;
    for flags in BACK_ENDS {
        assert_eq!(output(ours, main, flags), "3 0.5");
    }
}

#[test]
fn every_device_takes_vectors_and_empty_assembly() {
    let (kernel, host) = (text_of("vectors.cir"), "x86_64-unknown-linux-gnu");
    for (triple, step, has_assembler) in [
        (host, "-c", false),
        ("nvptx64-nvidia-cuda", "-S", true),
        ("amdgcn-amd-amdhsa", "-S", true),
        ("spirv64-unknown-unknown", "-c", false),
    ] {
        let kernel = kernel.replace(host, triple);
        let with_comment = kernel.replace(r#"{"" "=r,=f,0,1"#, r#"{"/* here */" "=r,=r,0,1"#);
        let workspace = Workspace::with(&[("empty.cir", &kernel), ("comment.cir", &with_comment)]);
        for level in ["-O0", "-O2"] {
            workspace.chevronc(&format!("{step} {level} empty.cir -o out")).success();
            if triple.starts_with("spirv") {
                workspace.tool("spirv-val", "out").success();
            }
        }
        let finished = workspace.chevronc(&format!("{step} comment.cir -o -"));
        match has_assembler {
            true => assert!(finished.success().contains("here"), "{triple}"),
            false => assert!(finished.failure(1).starts_with("comment.cir:17:"), "{triple}"),
        }
    }
}

#[test]
fn what_is_printed_reads_back() {
    for name in ["cir/vectors.cir", "cir/assembly.cir", "cir/aliases.cir"] {
        let workspace = Workspace::with(&[]);
        let printed = workspace.chevronc(&format!("opt {}", test_file(name))).success();
        workspace.write("printed.cir", &printed);
        assert_eq!(workspace.chevronc("opt printed.cir").success(), printed);
    }
}

#[test]
fn an_alias_is_another_name_for_its_own_files_definition() {
    let main = r#"extern int count, same_count, *address, next(void), also_next(void), printf(const char *, ...);
        int hook(void) { return 7; }
        int main(void) {
          int default_hook(void), first = next(), second = also_next();
          printf("%d %d %d %d %d %d", first, second, same_count, *address, hook(), default_hook());
        }"#;
    let aliases = text_of("aliases.cir");
    assert_eq!(output(&aliases, main, ""), "1 2 2 2 7 -1");
    let workspace = Workspace::with(&[("aliases.cir", &aliases), ("main.c", main)]);
    for flags in BACK_ENDS {
        assert_eq!(workspace.chevronc(&format!("run {flags} aliases.cir main.c")).success(), "1 2 2 2 7 -1");
    }
}

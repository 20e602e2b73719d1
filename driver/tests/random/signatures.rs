//! Functions with random signatures and structs are called across compilers, in both directions, and every
//! value arrives.

use std::fmt::Write;

use fastrand::Rng;

use super::seeds;
use crate::support::{Workspace, compiler};

const FUNCTIONS_PER_SEED: usize = 30;
/// Floats come twice as often, since how they mix with integers decides the registers.
const SCALARS: [&str; 12] = [
    "_Bool",
    "signed char",
    "unsigned short",
    "int",
    "unsigned long",
    "char *",
    "float",
    "float",
    "double",
    "double",
    "__int128",
    "long double",
];
const ATTRIBUTES: [&str; 2] = ["__attribute__((packed))", "__attribute__((aligned(16)))"];

#[derive(Clone, Copy)]
struct Repertoire {
    scalars: &'static [&'static str],
    attributes: &'static [&'static str],
    /// The later arguments are read by `va_arg`.
    has_ellipsis: bool,
}

/// A C type, with the path and type of each scalar in it that holds a value.
#[derive(Clone)]
struct Shape {
    name: String,
    leaves: Vec<(String, &'static str)>,
}

struct Generator {
    random: Rng,
    repertoire: Repertoire,
    header: String,
    callees: String,
    calls: String,
    record_count: usize,
}

impl Generator {
    fn shape(&mut self, depth: u32) -> Shape {
        if self.random.u32(..3) > depth {
            return self.record(depth);
        }
        let scalar = *self.random.choice(self.repertoire.scalars).unwrap();
        Shape { name: scalar.to_owned(), leaves: vec![(String::new(), scalar)] }
    }

    fn record(&mut self, depth: u32) -> Shape {
        let is_union = self.random.u32(..6) == 0;
        let fields: Vec<Shape> =
            (0..self.random.u32(1..4)).map(|index| self.field(index, depth + 1)).collect();
        let attribute = self.repertoire.attributes.get(self.random.usize(..16)).unwrap_or(&"");
        self.record_count += 1;
        let name = format!("{} R{}", if is_union { "union" } else { "struct" }, self.record_count);
        let declarations: String = fields.iter().map(|field| format!("{}; ", field.name)).collect();
        writeln!(self.header, "{name} {{ {declarations}}} {attribute};").unwrap();
        let live =
            if is_union { std::slice::from_ref(self.random.choice(&fields).unwrap()) } else { &fields };
        Shape { name, leaves: live.iter().flat_map(|field| field.leaves.clone()).collect() }
    }

    /// Its `name` is its whole declaration.
    fn field(&mut self, index: u32, depth: u32) -> Shape {
        let Shape { name, leaves } = self.shape(depth);
        let (suffix, elements) = match self.random.u32(..6) {
            0 => ("[2]".to_owned(), &["[0]", "[1]"][..]),
            1 | 2 if name == "int" => (format!(" : {}", self.random.u32(8..=32)), &[""][..]),
            _ => (String::new(), &[""][..]),
        };
        let within =
            |element| leaves.iter().map(move |(path, ty)| (format!(".f{index}{element}{path}"), *ty));
        Shape { name: format!("{name} f{index}{suffix}"), leaves: elements.iter().flat_map(within).collect() }
    }

    /// Statements that define `variable` with random contents, and statements that check for those.
    fn value(&mut self, variable: &str, shape: &Shape) -> (String, String) {
        let (mut define, mut check) = (format!("{} {variable}; ", shape.name), String::new());
        for (path, ty) in &shape.leaves {
            let value = format!("({ty}){}L", self.random.i8(..));
            write!(define, "{variable}{path} = {value}; ").unwrap();
            write!(check, "CHECK({variable}{path} == {value}); ").unwrap();
        }
        (define, check)
    }

    fn function(&mut self, index: usize) {
        let count = self.random.usize(1..12);
        let mut fixed = if self.repertoire.has_ellipsis { self.random.usize(1..=count) } else { count };
        let shapes: Vec<Shape> = (0..count).map(|_| self.shape(0)).collect();
        let is_promoted =
            |shape: &Shape| ["_Bool", "signed char", "unsigned short", "float"].contains(&&*shape.name);
        fixed = fixed.max(shapes.iter().rposition(is_promoted).map_or(0, |last| count.min(last + 2)));

        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        let (mut caller, mut callee) = (String::new(), String::new());
        for (position, shape) in shapes.iter().enumerate() {
            let variable = format!("a{position}");
            let (define, check) = self.value(&variable, shape);
            if position == fixed {
                parameters.push("...".to_owned());
                write!(callee, "va_list list; va_start(list, a{}); ", fixed - 1).unwrap();
            }
            if position < fixed {
                parameters.push(format!("{} {variable}", shape.name));
            } else {
                write!(callee, "{0} {variable} = va_arg(list, {0}); ", shape.name).unwrap();
            }
            caller += &define;
            callee += &check;
            arguments.push(variable);
        }
        let result = self.shape(0);
        let (define, check) = self.value("result", &result);
        let head = format!("{} f{index}({})", result.name, parameters.join(", "));
        let call = format!("{} result = f{index}({});", result.name, arguments.join(", "));
        writeln!(self.header, "{head};").unwrap();
        writeln!(self.callees, "{head} {{ {callee}{define}return result; }}").unwrap();
        writeln!(self.calls, "{{ {caller}{call} {check}}}").unwrap();
    }
}

fn assert_values_arrive(seed: u64, repertoire: Repertoire, flag_sets: &[&str]) {
    let header = "#include <stdarg.h>\n#include <stdio.h>\n\
                  #define CHECK(fact) if (!(fact)) printf(\"%s:%d: %s\\n\", __FILE__, __LINE__, #fact)\n";
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        repertoire,
        header: header.to_owned(),
        callees: String::new(),
        calls: String::new(),
        record_count: 0,
    };
    (0..FUNCTIONS_PER_SEED).for_each(|index| generator.function(index));
    let Generator { header, callees, calls, .. } = generator;
    let callees = format!("{header}{callees}");
    let caller = format!("{header}int main(void) {{\n{calls}puts(\"done\");\n}}\n");
    let workspace = Workspace::with(&[("callees.c", &callees), ("caller.c", &caller)]);

    workspace.tool("gcc", "-w -c callees.c caller.c").success();
    for flags in flag_sets {
        for files in ["caller.c callees.o", "caller.o callees.c"] {
            let output = workspace.tool(compiler(), &format!("run -w {flags} {files}"));
            let is_right = output.status == Some(0) && output.stdout == "done\n";
            assert!(is_right, "seed {seed}, run {flags} {files}: {output:?}\n{callees}\n{caller}");
        }
    }
}

#[test]
fn values_arrive_through_cranelift() {
    // It leaves 16-byte alignment on the stack, `long double` and `va_arg` to LLVM.
    let repertoire =
        Repertoire { scalars: &SCALARS[..10], attributes: &ATTRIBUTES[..1], has_ellipsis: false };
    seeds(0..2).for_each(|seed| assert_values_arrive(seed, repertoire, &["--backend=cranelift"]));
}

#[test]
fn values_arrive_through_llvm() {
    for seed in seeds(0..2) {
        let repertoire =
            Repertoire { scalars: &SCALARS, attributes: &ATTRIBUTES, has_ellipsis: seed % 2 == 1 };
        assert_values_arrive(seed, repertoire, &["--backend=llvm", "-O2"]);
    }
}

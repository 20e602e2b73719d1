//! Random class hierarchies, whose members are defined partly by g++ and partly by chevronc, behave as when g++
//! defines them all. That takes the same layouts, vtables, VTTs, thunks and type information.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;

use super::seeds;
use crate::support::{Finished, Workspace, compiler};

const CLASSES_PER_SEED: usize = 16;
const MOST_SUBOBJECTS: usize = 14;
/// The first returns `this`, so its overriders are covariant.
const FUNCTIONS: [&str; 4] = ["self", "f", "g", "h"];
const SCALARS: [&str; 5] = ["char", "short", "int", "long", "alignas(16) char"];

const PRELUDE: &str = r#"#include <stdio.h>
#include <typeinfo>
extern char *start;
extern int fuel;
inline long at(const void *part) { return part ? (const char *)part - start : -1; }
inline void say(const char *what, const void *part) { printf("%s@%ld ", what, at(part)); }
inline void burn() { if (--fuel == 0) throw 0; }
"#;

const MAIN: &str = r#"#include <new>
alignas(64) char room[1 << 16];
char *start = room;
int fuel;
template <class T> void test() {
    printf("\nsize %zu, alignment %zu: ", sizeof(T), alignof(T));
    for (int limit = 0; limit < 6; limit += 2) try {
        fuel = limit;
        T *object = new (room) T;
        fuel = 0;
        object->show();
        T *copy = new (room + sizeof(T)) T(*object);
        object->~T();
        copy->show();
        copy->~T();
    } catch (int) {}
}
"#;

#[derive(Default)]
struct Class {
    /// Each with whether it is virtual.
    bases: Vec<(usize, bool)>,
    /// Itself and its non-virtual bases, direct or not, as often as each occurs.
    own_parts: Vec<usize>,
    virtual_bases: BTreeSet<usize>,
    declares: [bool; FUNCTIONS.len()],
    has_virtual_destructor: bool,
}

struct Generator {
    random: Rng,
    classes: Vec<Class>,
    header: String,
    /// The header's inline definitions, and those of the two units.
    definitions: [String; 3],
}

impl Generator {
    fn subobjects(&self, class: &Class) -> Vec<usize> {
        let shared = class.virtual_bases.iter().flat_map(|&base| &self.classes[base].own_parts);
        class.own_parts.iter().chain(shared).copied().collect()
    }

    /// Nothing if the bases that it has drawn would make the class ill-formed.
    fn draw_class(&mut self) -> Option<Class> {
        let index = self.classes.len();
        let mut class = Class { own_parts: vec![index], ..Class::default() };
        for _ in 0..self.random.usize(..4).min(index / 2) {
            let (base, is_virtual) = (self.random.usize(..index), self.random.bool());
            class.bases.push((base, is_virtual));
            class.virtual_bases.extend(&self.classes[base].virtual_bases);
            class.virtual_bases.extend(is_virtual.then_some(base));
            class.own_parts.extend(self.classes[base].own_parts.iter().filter(|_| !is_virtual));
        }
        let parts = self.subobjects(&class);
        let is_unique = |base: usize| parts.iter().filter(|&&part| part == base).count() == 1;
        let is_plain = self.random.u32(..4) == 0;
        for function in 0..FUNCTIONS.len() {
            let declaring: Vec<_> =
                parts[1..].iter().filter(|&&part| self.classes[part].declares[function]).collect();
            let hides_all = |&&part: &&usize| {
                let hidden = self.subobjects(&self.classes[part]);
                declaring.iter().all(|&&other| hidden.contains(&other) && is_unique(other))
            };
            let must_override = !declaring.is_empty() && !declaring.iter().any(hides_all);
            class.declares[function] = must_override || !is_plain && self.random.u32(..3) == 0;
            if function == 0 && class.declares[0] && !declaring.iter().all(|&&part| is_unique(part)) {
                return None;
            }
        }
        class.has_virtual_destructor = !is_plain && self.random.u32(..3) == 0;
        let direct: BTreeSet<_> =
            class.bases.iter().map(|&(base, _)| base).filter(|&base| is_unique(base)).collect();
        (direct.len() == class.bases.len() && parts.len() <= MOST_SUBOBJECTS).then_some(class)
    }

    /// Declares a member of the latest class, and defines it somewhere.
    fn member(&mut self, specifier: &str, result: &str, name: &str, body: &str) {
        let (class, home) = (self.classes.len() - 1, self.random.usize(..3));
        let inline = if home == 0 { "inline " } else { "" };
        writeln!(self.header, "    {inline}{specifier}{result}{name}();").unwrap();
        writeln!(self.definitions[home], "{result}C{class}::{name}() {{ {body} }}").unwrap();
    }

    /// Declares the fields of the latest class, and returns the statements that set and that show them.
    fn fields(&mut self) -> (String, String) {
        let (index, mut set, mut show) = (self.classes.len() - 1, String::new(), String::new());
        for field in 0..self.random.usize(..4).saturating_sub(1) {
            let part = self.random.usize(..4 * CLASSES_PER_SEED);
            if part < index.min(8) {
                writeln!(self.header, "    [[no_unique_address]] C{part} m{field};").unwrap();
                write!(show, "m{field}.show(); ").unwrap();
            } else {
                writeln!(self.header, "    {} m{field};", self.random.choice(SCALARS).unwrap()).unwrap();
                write!(set, "m{field} = {}; ", self.random.i8(..)).unwrap();
                write!(show, "printf(\"%d@%ld \", (int)m{field}, at(&m{field})); ").unwrap();
            }
        }
        (set, show)
    }

    fn add_class(&mut self) {
        let class = std::iter::repeat_with(|| self.draw_class()).flatten().next().unwrap();
        let (index, parts) = (self.classes.len(), self.subobjects(&class));
        let (bases, declares, has_virtual_destructor) =
            (class.bases.clone(), class.declares, class.has_virtual_destructor);
        self.classes.push(class);
        let spell = |&(base, is_virtual): &(usize, bool)| {
            format!("{}C{base}", if is_virtual { "virtual " } else { "" })
        };
        let list = bases.iter().map(spell).collect::<Vec<_>>().join(", ");
        writeln!(self.header, "struct C{index} {} {list} {{", if bases.is_empty() { "" } else { ":" })
            .unwrap();

        let (set, mut show) = self.fields();
        for (position, name) in FUNCTIONS.iter().enumerate() {
            if declares[position] {
                let result = if position == 0 { format!("C{index} *") } else { "void *".to_owned() };
                self.member(
                    "virtual ",
                    &result,
                    name,
                    &format!("say(\"C{index}::{name}\", this); return this;"),
                );
            }
            if parts.iter().any(|&part| self.classes[part].declares[position]) {
                write!(show, "say(\"result\", {name}()); ").unwrap();
            }
        }
        if declares.contains(&true) {
            let other = self.random.usize(..=index);
            show += "say(typeid(*this).name(), dynamic_cast<void *>(this)); ";
            if !parts.contains(&other) {
                write!(show, "if (fuel == 0) say(\"cast\", dynamic_cast<C{other} *>(this)); ").unwrap();
            }
        }
        bases.iter().for_each(|(base, _)| write!(show, "static_cast<C{base} *>(this)->show(); ").unwrap());
        self.member("", "void ", "show", &format!("say(\"C{index}\", this); {show}"));
        self.member("", "", &format!("C{index}"), &format!("{set}show(); burn();"));
        self.member(
            if has_virtual_destructor { "virtual " } else { "" },
            "",
            &format!("~C{index}"),
            "show();",
        );
        self.header += "};\n";
    }
}

/// The header and the two units.
fn program(seed: u64) -> [String; 3] {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        classes: Vec::new(),
        header: PRELUDE.to_owned(),
        definitions: Default::default(),
    };
    (0..CLASSES_PER_SEED).for_each(|_| generator.add_class());
    let Generator { header, definitions: [inline, first, second], .. } = generator;
    let tests: String = (0..CLASSES_PER_SEED).map(|class| format!("test<C{class}>(); ")).collect();
    let include = "#include \"classes.h\"\n";
    [
        header + &inline,
        format!("{include}{first}"),
        format!("{include}{second}{MAIN}int main() {{ {tests}}}\n"),
    ]
}

#[test]
fn hierarchies_mix_with_gcc() {
    let mut compared = 0;
    for seed in seeds(0..3) {
        let [header, first, second] = program(seed);
        let workspace =
            Workspace::with(&[("classes.h", &header), ("first.cpp", &first), ("second.cpp", &second)]);
        workspace.tool("g++", "-w -c first.cpp second.cpp").success();
        workspace.tool("g++", "first.o second.o -o expected").success();
        // For about one seed in forty, what g++ 12 builds on its own crashes.
        let Finished { status: Some(0), stdout: expected, .. } =
            workspace.tool(workspace.path("expected"), "")
        else {
            continue;
        };
        compared += 1;
        for files in ["first.cpp second.o", "second.cpp first.o", "-O2 first.cpp second.cpp"] {
            workspace.tool(compiler(), &format!("-w {files} -o mixed")).success();
            let output = workspace.tool(workspace.path("mixed"), "");
            assert!(
                output.stdout == expected,
                "seed {seed}, {files}:\n{header}\n{}\n{expected}",
                output.stdout
            );
        }
    }
    assert!(compared > 0);
}

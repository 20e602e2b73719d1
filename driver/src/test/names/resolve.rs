//! Finds the things in a listing whose names mean nothing, and which of them each use of a name stands for.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::listing::{self, Kind, Piece, Syntax};

/// PTX's virtual registers, and the local memory of a function. Each is followed by a number.
const PTX_STEMS: [&str; 9] = ["%p", "%rs", "%r", "%rd", "%rq", "%f", "%fd", "__local_depot", "prototype_"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(pub usize);

/// A value, a block, a register, a literal, a type or a metadata node.
pub struct Thing<'a> {
    /// Things with different sigils may have one name.
    pub sigil: char,
    /// As the text spells it, without a sigil or quotes.
    pub name: &'a str,
    /// What kind of thing it is. It never depends on a name that the compiler made up.
    pub stem: String,
    /// Its own name is as good as a new one.
    pub is_well_named: bool,
    /// The lines that can refer to it.
    pub scope: Range<usize>,
}

impl Thing<'_> {
    pub fn numbered(&self, number: usize) -> String {
        match number {
            _ if self.stem.is_empty() || self.sigil == PTX_SIGIL => format!("{}{number}", self.stem),
            0 => self.stem.clone(),
            _ => format!("{}.{number}", self.stem),
        }
    }
}

const PTX_SIGIL: char = ' ';

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Text(&'a str),
    Thing(ThingId),
}

pub struct Resolved<'a> {
    pub lines: Vec<Vec<Part<'a>>>,
    /// In order of appearance.
    pub things: Vec<Thing<'a>>,
}

/// The module, a function, or a region of CIR.
struct Scope<'a> {
    parent: usize,
    lines: Range<usize>,
    /// The stem of each value and block that it defines.
    definitions: HashMap<(char, &'a str), String>,
}

const MODULE: usize = 0;

struct Resolver<'a> {
    syntax: Syntax,
    scopes: Vec<Scope<'a>>,
    /// The types, literals and metadata, with their sigils.
    module_names: HashSet<&'a str>,
    ids: HashMap<(usize, char, &'a str), ThingId>,
    things: Vec<Thing<'a>>,
}

impl<'a> Resolved<'a> {
    pub fn of(text: &'a str, syntax: Syntax) -> Self {
        let lines: Vec<_> = text.lines().collect();
        let items = syntax.items(text);
        let own = items.iter().filter(|item| match item.kind {
            Kind::Symbol => item.is_private(),
            kind => matches!(kind, Kind::Definition | Kind::Metadata),
        });
        let mut resolver = Resolver {
            syntax,
            scopes: vec![Scope { parent: MODULE, lines: 0..lines.len(), definitions: HashMap::new() }],
            module_names: own.map(|item| item.name).collect(),
            ids: HashMap::new(),
            things: Vec::new(),
        };
        let scopes = resolver.find_scopes(&lines);
        let lines = lines.iter().zip(scopes).map(|(line, scope)| resolver.resolve(line, scope)).collect();
        Resolved { lines, things: resolver.things }
    }
}

impl<'a> Resolver<'a> {
    /// Returns the scope of each line. A line that opens a region is outside it, but a function has its own header.
    fn find_scopes(&mut self, lines: &[&'a str]) -> Vec<usize> {
        let mut current = MODULE;
        let mut scopes = Vec::new();
        for (index, &line) in lines.iter().enumerate() {
            // The braces that PTX puts around a call scope no register.
            let trimmed = if self.syntax == Syntax::Ir { line.trim_start() } else { line };
            if trimmed.starts_with('}') && current != MODULE {
                self.scopes[current].lines.end = index;
                current = self.scopes[current].parent;
            }
            let mut scope = current;
            let opens = match self.syntax {
                Syntax::Ir => line.ends_with('{') && !line.starts_with("module "),
                Syntax::Ptx => line == "{",
            };
            if opens {
                self.scopes.push(Scope {
                    parent: scope,
                    lines: index..lines.len(),
                    definitions: HashMap::new(),
                });
                current = self.scopes.len() - 1;
                if scope == MODULE {
                    scope = current;
                }
            }
            if self.syntax == Syntax::Ir && scope != MODULE {
                self.scopes[scope].definitions.extend(definitions(line));
            }
            scopes.push(scope);
        }
        scopes
    }

    fn resolve(&mut self, line: &'a str, scope: usize) -> Vec<Part<'a>> {
        if self.syntax == Syntax::Ir
            && scope != MODULE
            && let Some(label) = llvm_label(line)
        {
            return vec![self.local(scope, '%', label), Part::Text(":")];
        }
        let mut parts = Vec::new();
        for piece in self.syntax.pieces(line) {
            match (piece, self.syntax) {
                (Piece::Name(name), Syntax::Ir) => self.resolve_ir(name, scope, &mut parts),
                (Piece::Name(name), Syntax::Ptx) => parts.push(self.resolve_ptx(name, scope)),
                (other, _) => parts.push(Part::Text(other.text())),
            }
        }
        parts
    }

    fn resolve_ir(&mut self, name: &'a str, scope: usize, parts: &mut Vec<Part<'a>>) {
        let sigil = name.chars().next().unwrap_or_default();
        if self.module_names.contains(name) {
            let bare = listing::bare(name);
            let is_number = bare.bytes().all(|byte| byte.is_ascii_digit());
            let stem = if is_number { "" } else { listing::without_number(bare) };
            let (open, close) = if name.ends_with('"') { (&name[..2], "\"") } else { (&name[..1], "") };
            let thing = self.thing(MODULE, sigil, bare, stem, true);
            parts.extend([Part::Text(open), thing, Part::Text(close)]);
        } else if scope != MODULE && matches!(sigil, '%' | '^') {
            parts.extend([Part::Text(&name[..1]), self.local(scope, sigil, &name[1..])]);
        } else {
            parts.push(Part::Text(name));
        }
    }

    fn resolve_ptx(&mut self, name: &'a str, scope: usize) -> Part<'a> {
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
        if self.module_names.contains(name) {
            self.thing(MODULE, PTX_SIGIL, name, "_$_str", true)
        } else if name.starts_with("$L__BB") {
            self.thing(scope, PTX_SIGIL, name, "$L__BB_", true)
        } else if stem != name && (PTX_STEMS.contains(&stem) || stem.starts_with("$L__")) {
            self.thing(scope, PTX_SIGIL, name, stem, true)
        } else {
            Part::Text(name)
        }
    }

    /// The innermost definition counts. A name with none is LLVM's entry block, which has no label.
    fn local(&mut self, mut scope: usize, sigil: char, name: &'a str) -> Part<'a> {
        while !self.scopes[scope].definitions.contains_key(&(sigil, name))
            && self.scopes[scope].parent != MODULE
        {
            scope = self.scopes[scope].parent;
        }
        let stem =
            self.scopes[scope].definitions.get(&(sigil, name)).map_or("entry", String::as_str).to_owned();
        self.thing(scope, sigil, name, &stem, false)
    }

    fn thing(
        &mut self,
        scope: usize,
        sigil: char,
        name: &'a str,
        stem: &str,
        is_well_named: bool,
    ) -> Part<'a> {
        let id = self.ids.entry((scope, sigil, name)).or_insert_with(|| {
            let scope = self.scopes[scope].lines.clone();
            self.things.push(Thing { sigil, name, stem: stem.into(), is_well_named, scope });
            ThingId(self.things.len() - 1)
        });
        Part::Thing(*id)
    }
}

fn llvm_label(line: &str) -> Option<&str> {
    line.strip_suffix(':').filter(|label| !label.starts_with([' ', '^']))
}

/// The values and blocks that a line of a function defines, with their stems.
fn definitions(line: &str) -> Vec<((char, &str), String)> {
    if let Some(label) = llvm_label(line) {
        return vec![(('%', label), "bb".into())];
    }
    let line = line.trim_start();
    let (names, stem) = match line.split_once(" = ") {
        Some((results, operation)) if line.starts_with('%') => (results, stem_of_result(operation)),
        _ if line.starts_with('^') || line.starts_with("define ") || line.starts_with("cir.func ") => {
            (line, "arg".into())
        }
        _ => return Vec::new(),
    };
    let define = |name: &'_ str| match name.chars().next() {
        Some('%') => Some(('%', stem.clone())),
        Some('^') => Some(('^', "bb".into())),
        _ => None,
    };
    let names = Syntax::Ir.pieces(names).filter_map(Piece::name);
    names.filter_map(|name| define(name).map(|(sigil, stem)| ((sigil, &name[1..]), stem))).collect()
}

/// A variable's name in the source where CIR has it, and otherwise the operation's.
fn stem_of_result(operation: &str) -> String {
    let operation =
        ["tail ", "musttail ", "notail "].iter().fold(operation, |text, word| text.trim_start_matches(word));
    let opcode = operation.split([' ', '(']).next().unwrap_or_default();
    let stem = match (opcode, operation.split('"').nth(1)) {
        ("cir.alloca", Some(variable)) => variable,
        ("getelementptr", _) => "gep",
        _ => opcode.rsplit('.').next().unwrap_or_default(),
    };
    let is_plain = stem.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && stem.chars().all(|character| character.is_ascii_alphanumeric() || "_.".contains(character));
    if is_plain { stem.into() } else { "value".into() }
}

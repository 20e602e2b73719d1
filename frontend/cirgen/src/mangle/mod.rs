//! Symbol names, by the Itanium C++ ABI as clang 22 applies it.

mod arguments;
mod constraints;
mod expression;
mod names;
mod operators;
mod substitution;
mod tags;
mod types;

use std::fmt::{Display, Write};

use chevronc_sema::tree::{
    Definition, FunctionId, FunctionName, LanguageLinkage, Linkage, Owner, Program, RecordId, Signature,
    TemplateKind, TemplateParameter, Type, VariableId,
};

use names::Entity;
use substitution::Candidate;

use crate::variant::{Adjustment, Thunk};

const STUB_PREFIX: &str = "__device_stub__";

/// Which of a function's symbols is wanted. Most functions have only the plain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spelling {
    /// For a constructor or destructor, that of a complete object.
    Plain,
    /// The host function that launches a kernel.
    Stub,
    /// The constructor or destructor of a base.
    Base,
    /// The virtual destructor that also frees the object.
    Deleting,
}

impl Spelling {
    fn prefix(self) -> &'static str {
        if self == Self::Stub { STUB_PREFIX } else { "" }
    }
}

pub fn function(program: &Program, id: FunctionId, spelling: Spelling) -> String {
    // As with clang, a kernel's label names its stub.
    if let Some(label) = program[id].symbol.label {
        return label.to_owned();
    }
    if let Some(name) = unmangled_function_name(program, id) {
        return [spelling.prefix(), name].concat();
    }
    let mut mangler = Mangler::new(program, "_Z", program[id].owner);
    mangler.function_encoding(id, spelling);
    mangler.text
}

/// The variable has static or thread storage.
pub fn variable(program: &Program, id: VariableId) -> String {
    let variable = &program[id];
    if let Some(label) = variable.symbol.label {
        return label.to_owned();
    }
    let Some(name) = variable.name.map(|name| program.text(name)) else {
        return unnamed_variable(id);
    };
    if program.unit.language.is_cxx() && is_mangled_variable(program, id) {
        return mangled_variable(program, "_Z", id);
    }
    match (variable.owner, variable.ordinal) {
        (Owner::Function(owner), 0) => format!("{}.{name}", function(program, owner, Spelling::Plain)),
        (Owner::Function(owner), ordinal) => {
            format!("{}.{name}.{ordinal}", function(program, owner, Spelling::Plain))
        }
        _ => name.to_owned(),
    }
}

/// The flag that says whether a variable's dynamic initialiser has run.
pub fn guard(program: &Program, id: VariableId) -> String {
    mangled_variable(program, "_ZGV", id)
}

/// One of the temporaries whose lives `holder` extends.
pub fn temporary(program: &Program, holder: VariableId, position: u32) -> String {
    let mut mangler = Mangler::new(program, "_ZGR", program[holder].owner);
    mangler.name(Entity::Variable(holder));
    if let Some(previous) = position.checked_sub(1) {
        mangler.base_36(previous as usize);
    }
    mangler.push("_");
    mangler.text
}

/// The function that initialises a thread-local variable for the thread that calls it.
pub fn thread_initializer(program: &Program, id: VariableId) -> String {
    mangled_variable(program, "_ZTH", id)
}

pub fn vtable(program: &Program, class: RecordId) -> String {
    mangled_type(program, "_ZTV", program[class].ty)
}

pub fn vtt(program: &Program, class: RecordId) -> String {
    mangled_type(program, "_ZTT", program[class].ty)
}

/// The tables of `base` while it is built at this offset in a `complete` object.
pub fn construction_vtable(program: &Program, complete: RecordId, offset: u64, base: RecordId) -> String {
    let mut mangler = Mangler::new(program, "_ZTC", Owner::GLOBAL);
    mangler.ty(program[complete].ty);
    mangler.number(format_args!("{offset}_"));
    mangler.ty(program[base].ty);
    mangler.text
}

/// What `std::type_info::name` returns. The same text after `_ZTS` is that string's symbol, and after `_ZTI`
/// that of the `std::type_info`.
pub fn type_name(program: &Program, ty: Type) -> String {
    mangled_type(program, "", ty)
}

pub fn thunk(program: &Program, id: FunctionId, thunk: Thunk) -> String {
    let result = Some(thunk.result).filter(|result| !result.is_none());
    let mut mangler = Mangler::new(program, if result.is_some() { "_ZTc" } else { "_ZT" }, program[id].owner);
    for Adjustment { fixed, slot } in std::iter::once(thunk.this).chain(result) {
        mangler.push(if slot.is_some() { "v" } else { "h" });
        for offset in std::iter::once(fixed).chain(slot) {
            mangler.push(if offset < 0 { "n" } else { "" });
            mangler.number(offset.unsigned_abs());
            mangler.push("_");
        }
    }
    mangler.function_encoding(id, if thunk.deletes { Spelling::Deleting } else { Spelling::Plain });
    mangler.text
}

fn mangled_type(program: &Program, prefix: &str, ty: Type) -> String {
    let mut mangler = Mangler::new(program, prefix, Owner::GLOBAL);
    mangler.ty(ty);
    mangler.text
}

fn mangled_variable(program: &Program, prefix: &str, id: VariableId) -> String {
    let mut mangler = Mangler::new(program, prefix, program[id].owner);
    mangler.name(Entity::Variable(id));
    mangler.text
}

/// Such a variable is private to the unit, so any unique name will do.
fn unnamed_variable(id: VariableId) -> String {
    format!("__unnamed_{}", id.as_u32())
}

/// The name of `main` or of a function with C linkage.
fn unmangled_function_name<'a>(program: &Program<'a>, id: FunctionId) -> Option<&'a str> {
    let function = &program[id];
    let (FunctionName::Identifier(name), Owner::Namespace(_)) = (function.name, function.owner) else {
        return None;
    };
    let name = program.text(name);
    let has_c_linkage = function.language == LanguageLinkage::C && !function.is_static;
    let is_main = function.owner == Owner::GLOBAL && name == "main";
    (!program.unit.language.is_cxx() || has_c_linkage || is_main).then_some(name)
}

fn is_mangled_variable(program: &Program, id: VariableId) -> bool {
    let variable = &program[id];
    let is_plain = match variable.owner {
        Owner::GLOBAL if variable.language == LanguageLinkage::C => true,
        Owner::GLOBAL => {
            let implicit_tags =
                || Mangler::new(program, "", Owner::GLOBAL).implicit_tags(Definition::Variable(id));
            variable.instance.is_none() && variable.symbol.abi_tags.is_empty() && implicit_tags().is_empty()
        }
        Owner::Namespace(_) => variable.language == LanguageLinkage::C,
        Owner::Record(_) | Owner::Function(_) => false,
    };
    !is_plain || is_static_variable(program, id)
}

/// Whether the variable is internal by its own declaration, and not by where it stands.
fn is_static_variable(program: &Program, id: VariableId) -> bool {
    program[id].linkage == Linkage::Internal && shows_internal_linkage(program, program[id].owner)
}

/// Only members of namespaces are marked as internal, and an unnamed namespace says it already.
fn shows_internal_linkage(program: &Program, owner: Owner) -> bool {
    owners(program, owner).all(|owner| match owner {
        Owner::Namespace(id) => owner == Owner::GLOBAL || program[id].name.is_some(),
        Owner::Record(_) | Owner::Function(_) => false,
    })
}

/// `innermost`, and all that encloses it.
fn owners(program: &Program, innermost: Owner) -> impl Iterator<Item = Owner> {
    std::iter::successors(Some(innermost), |&owner| program.parent(owner))
}

/// Builds one symbol. Its methods are named after the productions of the ABI's grammar.
struct Mangler<'p, 'a> {
    program: &'p Program<'a>,
    text: String,
    /// What has been written so far and may be referred to by its position.
    candidates: Vec<Candidate>,
    /// Where the symbol's entity is declared.
    scope: Owner,
    /// Those of the function template whose signature is being written.
    template_parameters: &'a [TemplateParameter<'a>],
    /// How many parameter lists enclose what is being written.
    parameter_depth: u32,
    /// The ABI tags of all that has been written.
    seen_tags: Vec<&'a str>,
    /// The entities whose implicit tags this text is written to find. It leaves those tags out.
    awaiting_tags: Vec<Definition>,
}

impl<'p, 'a> Mangler<'p, 'a> {
    fn new(program: &'p Program<'a>, prefix: &str, scope: Owner) -> Self {
        const TYPICAL_LENGTH: usize = 64;
        let mut text = String::with_capacity(TYPICAL_LENGTH);
        text.push_str(prefix);
        Self {
            program,
            text,
            candidates: Vec::new(),
            scope,
            template_parameters: &[],
            parameter_depth: 0,
            seen_tags: Vec::new(),
            awaiting_tags: Vec::new(),
        }
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn number(&mut self, number: impl Display) {
        write!(self.text, "{number}").expect("a string takes any text");
    }

    /// `_` for the first of something, then `0_`, `1_` and so on.
    fn position(&mut self, position: u32) {
        if let Some(previous) = position.checked_sub(1) {
            self.number(previous);
        }
        self.push("_");
    }

    fn function_encoding(&mut self, id: FunctionId, spelling: Spelling) {
        self.name(Entity::Function(id, spelling));
        if unmangled_function_name(self.program, id).is_some() {
            return;
        }
        let function = &self.program[id];
        let signature = self.declared_signature(id);
        let has_result = !matches!(function.name, FunctionName::Constructor | FunctionName::Conversion);
        let own = function.instance.map(|instance| self.program[instance.template].parameters);
        let outer = std::mem::replace(&mut self.template_parameters, own.unwrap_or_default());
        if function.instance.is_some() && has_result {
            self.ty(signature.result);
        }
        self.parameters(signature);
        let constraints = function.instance.and_then(|instance| self.program[instance.template].constraints);
        self.requires_clause(constraints.and_then(|constraints| constraints.trailing));
        self.template_parameters = outer;
    }

    /// An instance is known by the signature of its template.
    fn declared_signature(&self, id: FunctionId) -> &'a Signature<'a> {
        let program = self.program;
        match program[id].instance.map(|instance| program[instance.template].kind) {
            Some(TemplateKind::Function(ty)) => program.types.signature(ty).expect("a function type"),
            _ => program.signature(id),
        }
    }
}

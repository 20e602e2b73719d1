//! The table of macros.
//!
//! Each name has two meanings: one for the bundled headers and one for everybody else. A user's
//! `#define` and `#undef` change only the second, so they cannot break a bundled header. The
//! meaning is chosen by where a name was written, so the same holds inside a bundled macro's body.

use std::ops::Range;

use chevronc_diagnostics::Location;

use super::Origin;
use super::builtin_macro::BuiltinMacro;
use crate::lexer::{Kind, Lexeme, Marks};
use crate::symbol::{Interner, Symbol};

/// The user's macros that bundled headers do see.
const SWITCHES: &[&str] = &[
    "NDEBUG",
    "CUDA_API_PER_THREAD_DEFAULT_STREAM",
    "HIP_API_PER_THREAD_DEFAULT_STREAM",
    "__HIP_API_PER_THREAD_DEFAULT_STREAM__",
    "_GNU_SOURCE",
    "_DEFAULT_SOURCE",
    "_POSIX_C_SOURCE",
    "_XOPEN_SOURCE",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MacroId(u32);

#[derive(Clone, Debug)]
pub(super) struct Macro {
    pub name: Symbol,
    /// Where the name is written in the definition.
    pub location: Location,
    pub origin: Origin,
    pub form: Form,
    /// A range of [`Macros::bodies`].
    pub body: Range<usize>,
    pub is_expanding: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Object,
    Function(Parameters),
    Builtin(BuiltinMacro),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Parameters {
    pub names: Vec<Symbol>,
    /// Whether the last name takes all remaining arguments.
    pub is_variadic: bool,
}

#[derive(Clone, Copy, Default)]
struct Meanings {
    for_users: Option<MacroId>,
    for_library: Option<MacroId>,
}

pub(super) struct Macros {
    /// Indexed by symbol, and only as long as it needs to be.
    meanings: Vec<Meanings>,
    definitions: Vec<Macro>,
    pub bodies: Vec<Lexeme>,
    switches: Vec<Symbol>,
    pub pragma_operator: Symbol,
    pub defined_operator: Symbol,
    pub variable_arguments: Symbol,
    pub optional_operator: Symbol,
}

impl Macros {
    pub fn new(symbols: &mut Interner) -> Self {
        Self {
            meanings: Vec::new(),
            definitions: Vec::new(),
            bodies: Vec::new(),
            switches: SWITCHES.iter().map(|name| symbols.intern(name)).collect(),
            pragma_operator: symbols.intern("_Pragma"),
            defined_operator: symbols.intern("defined"),
            variable_arguments: symbols.intern("__VA_ARGS__"),
            optional_operator: symbols.intern("__VA_OPT__"),
        }
    }

    /// The macro that a lexeme names, if any.
    #[inline]
    pub fn named_by(&self, lexeme: Lexeme) -> Option<MacroId> {
        let Kind::Identifier(name) = lexeme.kind else { return None };
        let meanings = self.meanings.get(name.index())?;
        if lexeme.marks.contains(Marks::FROM_LIBRARY) { meanings.for_library } else { meanings.for_users }
    }

    #[inline]
    pub fn get(&self, id: MacroId) -> &Macro {
        &self.definitions[id.0 as usize]
    }

    pub fn add(&mut self, definition: Macro) {
        let (name, origin) = (definition.name, definition.origin);
        self.definitions.push(definition);
        self.set(name, Some(MacroId(self.definitions.len() as u32 - 1)), origin);
    }

    /// Defines or undefines `name` on behalf of a file from `origin`.
    pub fn set(&mut self, name: Symbol, meaning: Option<MacroId>, origin: Origin) {
        if self.meanings.len() <= name.index() {
            self.meanings.resize(name.index() + 1, Meanings::default());
        }
        let is_outsider = |origin| matches!(origin, Origin::User | Origin::ThirdParty);
        let users_own =
            self.meanings[name.index()].for_users.is_some_and(|id| is_outsider(self.get(id).origin));
        let meanings = &mut self.meanings[name.index()];
        if !is_outsider(origin) || self.switches.contains(&name) {
            meanings.for_library = meaning;
        }
        // A bundled header cannot see the user's macro, so it could not have guarded against replacing it.
        if !(origin == Origin::Library && users_own) {
            meanings.for_users = meaning;
        }
    }

    /// Stops a macro from expanding until the returned marker has been read.
    pub fn begin_expansion(&mut self, id: MacroId) -> Kind {
        self.definitions[id.0 as usize].is_expanding = true;
        Kind::MacroEnd(id.0)
    }

    pub fn end_expansion(&mut self, index: u32) {
        self.definitions[index as usize].is_expanding = false;
    }

    /// Every macro that the user sees now.
    pub fn visible(&self) -> impl Iterator<Item = &Macro> {
        self.meanings.iter().filter_map(|meanings| Some(self.get(meanings.for_users?)))
    }

    pub fn are_alike(&self, first: &Macro, second: &Macro) -> bool {
        let essence = |definition: &Macro| {
            let body = self.bodies[definition.body.clone()].iter();
            body.map(|lexeme| (lexeme.kind, lexeme.marks - Marks::FROM_LIBRARY))
        };
        first.form == second.form && essence(first).eq(essence(second))
    }
}

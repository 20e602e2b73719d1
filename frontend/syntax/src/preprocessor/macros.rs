//! The table of macros.
//!
//! Each name has two meanings: one for the bundled headers and one for everybody else. A user's
//! `#define` and `#undef` change only the second, so they cannot break a bundled header. The
//! meaning is chosen by where a name was written, so the same holds inside a bundled macro's body.

use std::cell::RefCell;
use std::ops::Range;

use chevronc_diagnostics::{Layer, Location};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Origin;
use super::builtin_macro::BuiltinMacro;
use crate::lexer::{Kind, Lexeme, Marks};
use crate::symbol::{Interner, Symbol, SymbolSet};

/// The user's macros that bundled headers do see.
const SWITCHES: &[&str] = &[
    "NDEBUG",
    "CUDA_API_PER_THREAD_DEFAULT_STREAM",
    "HIP_API_PER_THREAD_DEFAULT_STREAM",
    "__HIP_API_PER_THREAD_DEFAULT_STREAM__",
    "__CHEVRONC_CUDA_RELEASE",
    "__CHEVRONC_HIP_MAJOR",
    "__CHEVRONC_HIP_MINOR",
    "__CHEVRONC_BARE_PRELUDE",
    "__CHEVRONC_NO_INITIALIZER_LIST",
    "__CHEVRONC_NO_MOVE_FORWARD",
    "NVRTC_GET_TYPE_NAME",
    "_GNU_SOURCE",
    "_DEFAULT_SOURCE",
    "_POSIX_C_SOURCE",
    "_XOPEN_SOURCE",
    "CUDA_NO_HALF",
    "CUDA_NO_BFLOAT16",
    "__CUDA_NO_HALF_CONVERSIONS__",
    "__CUDA_NO_HALF_OPERATORS__",
    "__CUDA_NO_HALF2_OPERATORS__",
    "__CUDA_NO_BFLOAT16_CONVERSIONS__",
    "__CUDA_NO_BFLOAT16_OPERATORS__",
    "__CUDA_NO_BFLOAT162_OPERATORS__",
    "__CUDA_FP16_DISABLE_IMPLICIT_INTEGER_CONVERTS_FOR_HOST_COMPILERS__",
    "__CUDA_BF16_DISABLE_IMPLICIT_INTEGER_CONVERTS_FOR_HOST_COMPILERS__",
    "__HIP_NO_HALF_CONVERSIONS__",
    "__HIP_NO_HALF_OPERATORS__",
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
    pub names: SmallVec<[Symbol; 4]>,
    /// Whether the last name takes all remaining arguments.
    pub is_variadic: bool,
}

/// Whose meaning of a name is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audience {
    Users,
    Library,
}

impl Audience {
    pub const BOTH: [Self; 2] = [Self::Users, Self::Library];

    #[inline]
    pub fn of(lexeme: Lexeme) -> Self {
        if lexeme.marks.contains(Marks::FROM_LIBRARY) { Self::Library } else { Self::Users }
    }
}

/// Indexed by [`Audience`].
type Meanings = [Option<MacroId>; 2];
/// For each audience, the names that have been looked up.
pub(super) type Reads = [SymbolSet; 2];

/// What a directive does to the table, on behalf of a file from some origin.
#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Define(MacroId),
    Undefine(Symbol, Origin),
    Save(Symbol, Audience),
    Restore(Symbol, Origin),
}

/// What a name means now, after the user has changed it at some point.
#[derive(Clone, Copy)]
pub(super) struct UserMeaning {
    pub name: Symbol,
    pub audience: Audience,
    pub meaning: Option<MacroId>,
}

pub(super) struct Macros {
    /// Indexed by symbol, and only as long as it needs to be.
    meanings: Vec<Meanings>,
    definitions: Vec<Macro>,
    pub bodies: Vec<Lexeme>,
    switches: Vec<Symbol>,
    /// What `#pragma push_macro` has put aside. No list is empty.
    saved: FxHashMap<Symbol, Vec<Option<MacroId>>>,
    /// For each audience, the names whose meanings have been changed outside the system's headers.
    changed_by_user: [SymbolSet; 2],
    log: Option<RefCell<Reads>>,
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
            saved: FxHashMap::default(),
            changed_by_user: Default::default(),
            log: None,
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
        self.look_up(name, Audience::of(lexeme))
    }

    #[inline]
    fn look_up(&self, name: Symbol, audience: Audience) -> Option<MacroId> {
        if let Some(log) = &self.log {
            log.borrow_mut()[audience as usize].insert(name);
        }
        self.meanings.get(name.index())?[audience as usize]
    }

    #[inline]
    pub fn get(&self, id: MacroId) -> &Macro {
        &self.definitions[id.0 as usize]
    }

    /// The definition takes effect with a [`Change::Define`].
    pub fn add(&mut self, definition: Macro) -> MacroId {
        self.definitions.push(definition);
        MacroId(self.definitions.len() as u32 - 1)
    }

    /// `layer` holds the directive.
    pub fn apply(&mut self, change: Change, layer: Layer) {
        match change {
            Change::Define(id) => self.set(self.get(id).name, Some(id), self.get(id).origin, layer),
            Change::Undefine(name, origin) => self.set(name, None, origin, layer),
            Change::Save(name, audience) => {
                let meaning = self.look_up(name, audience);
                self.saved.entry(name).or_default().push(meaning);
            }
            Change::Restore(name, origin) => {
                let Some(mut saved) = self.saved.remove(&name) else { return };
                self.set(name, saved.pop().flatten(), origin, layer);
                if !saved.is_empty() {
                    self.saved.insert(name, saved);
                }
            }
        }
    }

    /// The name that a change is about.
    pub fn subject(&self, change: Change) -> Symbol {
        match change {
            Change::Define(id) => self.get(id).name,
            Change::Undefine(name, _) | Change::Save(name, _) | Change::Restore(name, _) => name,
        }
    }

    fn set(&mut self, name: Symbol, meaning: Option<MacroId>, origin: Origin, layer: Layer) {
        if self.meanings.len() <= name.index() {
            self.meanings.resize((name.index() + 1).next_power_of_two(), Meanings::default());
        }
        let is_outsider = |origin| matches!(origin, Origin::User | Origin::ThirdParty);
        let for_users = self.meanings[name.index()][Audience::Users as usize];
        let is_users_own = for_users.is_some_and(|id| is_outsider(self.get(id).origin));
        for audience in Audience::BOTH {
            let applies = match audience {
                Audience::Library => !is_outsider(origin) || self.switches.contains(&name),
                // A bundled header cannot see the user's macro, so it could not have guarded against replacing it.
                Audience::Users => !(origin == Origin::Library && is_users_own),
            };
            if applies {
                self.meanings[name.index()][audience as usize] = meaning;
                if layer == Layer::User {
                    self.changed_by_user[audience as usize].insert(name);
                }
            }
        }
    }

    pub fn has_saved(&self) -> bool {
        !self.saved.is_empty()
    }

    pub fn user_meanings(&self) -> impl Iterator<Item = UserMeaning> {
        Audience::BOTH.into_iter().flat_map(move |audience| {
            self.changed_by_user[audience as usize].members().iter().map(move |&name| UserMeaning {
                name,
                audience,
                meaning: self.meanings[name.index()][audience as usize],
            })
        })
    }

    /// From now on, notes each name that is looked up.
    pub fn start_log(&mut self) {
        self.log = Some(RefCell::default());
    }

    pub fn end_log(&mut self) -> Reads {
        self.log.take().unwrap_or_default().into_inner()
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
        self.meanings.iter().filter_map(|meanings| Some(self.get(meanings[Audience::Users as usize]?)))
    }

    pub fn are_alike(&self, first: &Macro, second: &Macro) -> bool {
        let essence = |definition: &Macro| {
            let body = self.bodies[definition.body.clone()].iter();
            body.map(|lexeme| (lexeme.kind, lexeme.marks - Marks::FROM_LIBRARY))
        };
        first.form == second.form && essence(first).eq(essence(second))
    }
}

//! Where in the source an operation or a symbol came from, and the names that a module interns.

use std::cell::Cell;

use cranelift_entity::EntityRef;

use crate::{DebugId, FxIndexSet, id};

id! {
    /// An interned string: the name of a file, a stack slot, a member, a label or an intrinsic.
    Name, "name"
}

impl Name {
    pub const EMPTY: Name = Name(0);
}

#[derive(Clone, Debug)]
pub struct Names(FxIndexSet<Box<str>>);

impl Default for Names {
    fn default() -> Self {
        Names(FxIndexSet::from_iter(["".into()]))
    }
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        Name::new(self.0.get_index_of(text).unwrap_or_else(|| self.0.insert_full(text.into()).0))
    }

    /// Nothing for a name of another module that this one has no room for.
    pub fn get(&self, name: Name) -> Option<&str> {
        self.0.get_index(name.index()).map(|text| &**text)
    }
}

impl std::ops::Index<Name> for Names {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        &self.0[name.index()]
    }
}

/// A position in a source file. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub file: Name,
    pub line: u32,
    pub column: u32,
    /// The debug entry that the position lies in.
    pub scope: DebugId,
}

thread_local! {
    static CURRENT: Cell<Location> = const { Cell::new(Location::UNKNOWN) };
}

impl Location {
    pub const UNKNOWN: Location = Location { file: Name::EMPTY, line: 0, column: 0, scope: DebugId::NONE };

    pub fn new(file: Name, line: u32, column: u32) -> Location {
        Location { file, line, column, scope: DebugId::NONE }
    }

    /// The same position, where a debugger does not stop.
    pub fn without_scope(self) -> Location {
        Location { scope: DebugId::NONE, ..self }
    }

    pub fn is_known(self) -> bool {
        self.without_scope() != Location::UNKNOWN
    }

    /// Says where this thread is working, for the report of a panic.
    #[inline]
    pub fn mark_as_current(self) {
        CURRENT.set(self);
    }

    pub fn take_current() -> Option<Location> {
        Some(CURRENT.replace(Location::UNKNOWN)).filter(|location| location.is_known())
    }
}

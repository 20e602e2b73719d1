//! What a debugger is told about the source: its scopes, variables and types.
//!
//! A module has a table of entries only under `-g`. A [`Location`] names the entry that it lies in, so operations
//! keep their scopes through every pass that keeps their locations. An entry refers only to earlier ones.

use cranelift_entity::PrimaryMap;

use crate::{Location, Name, id, keywords};

id!(DebugId, "debug");

impl DebugId {
    /// As a scope, the whole unit. As a type, `void`.
    pub const NONE: DebugId = DebugId(0);
}

keywords! {
    pub enum DebugDetail {
        /// Functions and their lines.
        Lines,
        /// Variables and types too.
        Variables,
    }
}

keywords! {
    /// What an entry describes. Each says what it makes of the entry's `ty`, `parts` and `number`.
    pub enum DebugTag {
        /// The table's first entry, and no other.
        Unit,
        /// `number` is 1 if it is inline.
        Namespace,
        /// The scope of its symbol's location. `ty` is its result.
        Function,
        Block,
        /// The function or block `ty`, inlined by the call at the entry's location. With no `ty`, code that is a
        /// part of that call.
        Inlined,

        /// The scope of its symbol's location.
        Global,
        /// `cir.describe` gives its address.
        Variable,
        /// A variable, whose `number` counts from 1.
        Parameter,

        Boolean,
        Signed,
        Unsigned,
        SignedCharacter,
        UnsignedCharacter,
        Float,
        Pointer,
        Reference,
        Const,
        Volatile,
        /// `number` elements of `ty`, or -1 if that is unknown.
        Array,
        /// A function's type: `ty` is the result, and `parts` are the parameters.
        Signature,
        /// `ty` is the underlying type, and `parts` are the enumerators.
        Enumeration,
        /// `number` is its value.
        Enumerator,
        /// The members of this and of a union are the entries that lie in it.
        Struct,
        Union,
        /// A record that is only declared.
        Opaque,
        /// For this and the next two, `number` is the offset in bits.
        Member,
        BitField,
        Base,
    }
}

impl DebugTag {
    pub fn is_type(self) -> bool {
        (DebugTag::Boolean..=DebugTag::Opaque).contains(&self) && self != DebugTag::Enumerator
    }
}

#[derive(Clone, Debug)]
pub struct DebugEntry {
    pub tag: DebugTag,
    pub name: Name,
    /// Its scope is the entry that this one lies in.
    pub location: Location,
    pub ty: DebugId,
    pub parts: Vec<DebugId>,
    /// In bits.
    pub size: u64,
    pub number: i64,
}

impl DebugEntry {
    pub fn new(tag: DebugTag, name: Name, location: Location) -> DebugEntry {
        DebugEntry { tag, name, location, ty: DebugId::NONE, parts: Vec::new(), size: 0, number: 0 }
    }
}

#[derive(Clone, Debug)]
pub struct DebugTable {
    pub detail: DebugDetail,
    /// Where relative file names start.
    pub folder: String,
    entries: PrimaryMap<DebugId, DebugEntry>,
}

impl DebugTable {
    pub fn new(detail: DebugDetail, folder: String) -> DebugTable {
        let unit = DebugEntry::new(DebugTag::Unit, Name::EMPTY, Location::UNKNOWN);
        DebugTable { detail, folder, entries: PrimaryMap::from_iter([unit]) }
    }

    pub fn add(&mut self, entry: DebugEntry) -> DebugId {
        self.entries.push(entry)
    }

    /// The id that the next entry will have.
    pub fn end(&self) -> DebugId {
        self.entries.next_key()
    }

    /// All but the unit's own.
    pub fn iter(&self) -> impl Iterator<Item = (DebugId, &DebugEntry)> {
        self.entries.iter().skip(1)
    }
}

impl std::ops::Index<DebugId> for DebugTable {
    type Output = DebugEntry;

    fn index(&self, id: DebugId) -> &DebugEntry {
        &self.entries[id]
    }
}

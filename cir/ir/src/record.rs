//! Structs, classes and unions.
//!
//! A named record is identified by its name and may be completed later, so it can refer to itself. An
//! anonymous one is identified by its members. Members sit at their natural alignment, or back to back when
//! the record is packed; any other gap must be spelled as a padding member.

use crate::{Align, RecordLayout, Type, TypeId, Types, id, keywords};

id!(RecordId, "record");

keywords! {
    pub enum RecordKind { Struct, Class, Union }
}

keywords! {
    /// What a member is for. Calling conventions look only at data.
    pub enum MemberKind {
        Data,
        /// Data too: the storage of named bit-fields, which may lie at any offset.
        Bitfield,
        Pad,
        /// Storage for a member or a base that holds nothing.
        Empty,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub ty: TypeId,
    pub kind: MemberKind,
}

impl Member {
    pub fn data(ty: TypeId) -> Member {
        Member { ty, kind: MemberKind::Data }
    }

    pub fn pad(ty: TypeId) -> Member {
        Member { ty, kind: MemberKind::Pad }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RecordBody {
    pub members: Vec<Member>,
    pub packed: bool,
    /// What follows a union's storage member to fill its size.
    pub union_padding: Option<TypeId>,
}

impl RecordBody {
    /// Data members of these types, at their natural alignment.
    pub fn of(members: &[TypeId]) -> RecordBody {
        RecordBody { members: members.iter().copied().map(Member::data).collect(), ..RecordBody::default() }
    }
}

keywords! {
    #[derive(Default)]
    pub enum RecordPassing {
        #[default]
        CanPassInRegs,
        /// The class has a copy constructor or a destructor that must see its address.
        CannotPassInRegs,
        /// Its two members are the parts of a `_Complex` number, which a target may treat unlike a struct.
        Complex,
    }
}

/// What a calling convention must know about a named record, and cannot tell from its members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RecordAbi {
    pub passing: RecordPassing,
    /// The alignment in the source, where `alignas` or packing makes it differ from the natural one.
    pub alignment: Option<Align>,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub name: Option<Box<str>>,
    pub kind: RecordKind,
    pub abi: RecordAbi,
    definition: Option<(RecordBody, RecordLayout)>,
}

impl Record {
    /// `None` while the record is incomplete.
    pub fn body(&self) -> Option<&RecordBody> {
        self.definition.as_ref().map(|(body, _)| body)
    }

    pub fn layout(&self) -> Option<&RecordLayout> {
        self.definition.as_ref().map(|(_, layout)| layout)
    }

    pub fn members(&self) -> &[Member] {
        self.body().map_or(&[], |body| &body.members)
    }
}

impl Types {
    /// A new, incomplete record. If the name is taken, it gets a suffix: `Local`, `Local.0`, `Local.1`.
    pub fn new_record(&mut self, name: &str, kind: RecordKind) -> TypeId {
        let mut unique: Box<str> = name.into();
        while self.named_records.contains_key(&unique) {
            let suffix = self.name_suffixes.entry(name.into()).and_modify(|last| *last += 1).or_default();
            unique = format!("{name}.{suffix}").into();
        }
        let ty = self.add_record(Some(unique.clone()), kind);
        self.named_records.insert(unique, ty);
        ty
    }

    pub fn named_record(&self, name: &str) -> Option<TypeId> {
        self.named_records.get(name).copied()
    }

    /// Gives a record its members, which must all have a size.
    pub fn complete_record(&mut self, ty: TypeId, body: RecordBody) {
        let id = self.record_id(ty);
        let layout = self.lay_out(self.records[id].kind, &body);
        self.records[id].definition = Some((body, layout));
    }

    pub fn set_record_abi(&mut self, ty: TypeId, abi: RecordAbi) {
        let id = self.record_id(ty);
        self.records[id].abi = abi;
    }

    pub fn anonymous_record(&mut self, kind: RecordKind, body: RecordBody) -> TypeId {
        let key = (kind, body);
        if let Some(&ty) = self.anonymous_records.get(&key) {
            return ty;
        }
        let ty = self.add_record(None, kind);
        self.complete_record(ty, key.1.clone());
        self.anonymous_records.insert(key, ty);
        ty
    }

    /// The anonymous struct with these data members.
    pub fn tuple(&mut self, members: &[TypeId]) -> TypeId {
        self.anonymous_record(RecordKind::Struct, RecordBody::of(members))
    }

    pub fn as_record(&self, ty: TypeId) -> Option<&Record> {
        if let Type::Record(id) = self[ty] { Some(&self.records[id]) } else { None }
    }

    pub fn member_type(&self, record: TypeId, index: u32) -> Option<TypeId> {
        Some(self.as_record(record)?.members().get(index as usize)?.ty)
    }

    fn add_record(&mut self, name: Option<Box<str>>, kind: RecordKind) -> TypeId {
        let id = self.records.push(Record { name, kind, abi: RecordAbi::default(), definition: None });
        self.intern(Type::Record(id))
    }

    fn record_id(&self, ty: TypeId) -> RecordId {
        let Type::Record(id) = self[ty] else { panic!("{ty} is not a record") };
        id
    }
}

impl std::ops::Index<RecordId> for Types {
    type Output = Record;

    fn index(&self, id: RecordId) -> &Record {
        &self.records[id]
    }
}

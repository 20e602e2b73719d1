//! Describes the source's functions, globals and types for a debugger.
//!
//! Only the user's own functions are described, so stepping passes over stubs and over the bundled headers.

use chevronc_cir::{DebugDetail, DebugEntry, DebugId, DebugTag, Location, Name};
use chevronc_sema::tree::{
    EnumId, Extent, FunctionId, IntegerKind, MemorySpace, NamespaceId, Owner, Qualifiers, RecordId,
    RecordKey, Symbol, TagName, TagSpelling, TokenId, Type, TypeKind, VariableId,
};
use rustc_hash::FxHashMap;

use crate::generator::Generator;

/// The entries that have been made.
#[derive(Default)]
pub struct Descriptions {
    types: FxHashMap<Type, DebugId>,
    namespaces: FxHashMap<NamespaceId, DebugId>,
    functions: FxHashMap<FunctionId, DebugId>,
    /// Records whose members, which may lead back to them, are yet to be described.
    unfinished_records: Vec<(RecordId, DebugId)>,
}

impl Generator<'_> {
    pub fn describes_variables(&self) -> bool {
        self.module.debug.as_ref().is_some_and(|table| table.detail == DebugDetail::Variables)
    }

    /// [`DebugId::NONE`] if the function is not described.
    pub fn function_description(&mut self, id: FunctionId) -> DebugId {
        let function = &self.program[id];
        if self.module.debug.is_none() || self.is_stub(id) || self.program.unit.is_system(function.at) {
            return DebugId::NONE;
        }
        if let Some(&described) = self.descriptions.functions.get(&id) {
            return described;
        }
        let name = self.program.display_function(id);
        let entry = match self.describes_variables() {
            true => DebugEntry {
                ty: self.type_description(self.program.signature(id).result),
                ..self.member_entry(DebugTag::Function, &name, function.owner, function.at)
            },
            false => self.entry_at(DebugTag::Function, &name, DebugId::NONE, function.at),
        };
        let described = self.module.debug_mut().add(entry);
        self.descriptions.functions.insert(id, described);
        described
    }

    /// A device variable is described where it has its value. A shared one has no fixed address, so each function
    /// that uses it describes it.
    pub fn global_description(&mut self, id: VariableId) -> DebugId {
        let variable = &self.program[id];
        let is_here = match variable.space {
            MemorySpace::Host | MemorySpace::Managed => !self.is_device(),
            MemorySpace::Device | MemorySpace::Constant => self.is_device(),
            MemorySpace::Shared => false,
        };
        let is_named = variable.name.is_some() && !variable.is_automatic();
        if !self.describes_variables() || !is_here || !is_named || self.program.unit.is_system(variable.at) {
            return DebugId::NONE;
        }
        let mut ty = self.type_description(variable.ty);
        if variable.space == MemorySpace::Managed {
            // The symbol becomes a pointer to what the runtime allocates.
            ty = self.address_description(DebugTag::Reference, ty);
        }
        let name = self.program.display_variable(id);
        let mut entry = self.member_entry(DebugTag::Global, &name, variable.owner, variable.at);
        if let Owner::Function(function) = variable.owner {
            entry.location.scope = self.function_description(function);
        }
        self.module.debug_mut().add(DebugEntry { ty, ..entry })
    }

    pub fn entry_at(&mut self, tag: DebugTag, name: &str, scope: DebugId, at: TokenId) -> DebugEntry {
        DebugEntry::new(tag, self.module.names.intern(name), Location { scope, ..self.location(at) })
    }

    /// `qualified` is the member's name as messages spell it.
    fn member_entry(&mut self, tag: DebugTag, qualified: &str, owner: Owner, at: TokenId) -> DebugEntry {
        let scope = match owner {
            Owner::Namespace(namespace) => self.namespace_description(namespace),
            Owner::Record(record) => self.type_description(self.program[record].ty),
            Owner::Function(_) => DebugId::NONE,
        };
        let name = qualified.strip_prefix(&self.program.display_scope(owner)).unwrap_or(qualified);
        self.entry_at(tag, name, scope, at)
    }

    fn namespace_description(&mut self, id: NamespaceId) -> DebugId {
        let namespace = self.program[id];
        let Some(parent) = namespace.parent else { return DebugId::NONE };
        if let Some(&described) = self.descriptions.namespaces.get(&id) {
            return described;
        }
        let location = Location { scope: self.namespace_description(parent), ..Location::UNKNOWN };
        let entry = DebugEntry::new(DebugTag::Namespace, self.optional_name(namespace.name), location);
        let described =
            self.module.debug_mut().add(DebugEntry { number: namespace.is_inline.into(), ..entry });
        self.descriptions.namespaces.insert(id, described);
        described
    }

    fn optional_name(&mut self, name: Option<Symbol>) -> Name {
        name.map_or(Name::EMPTY, |name| self.module.names.intern(self.program.text(name)))
    }

    pub fn address_description(&mut self, tag: DebugTag, ty: DebugId) -> DebugId {
        self.module.debug_mut().add(DebugEntry { size: u64::BITS.into(), ..derived(tag, ty) })
    }

    pub fn type_description(&mut self, ty: Type) -> DebugId {
        if ty == Type::VOID {
            return DebugId::NONE;
        }
        if let Some(&described) = self.descriptions.types.get(&ty) {
            return described;
        }
        let entry = DebugEntry { size: self.size_of(ty).saturating_mul(8), ..self.type_entry(ty) };
        let is_record = matches!(entry.tag, DebugTag::Struct | DebugTag::Union);
        let described = self.module.debug_mut().add(entry);
        self.descriptions.types.insert(ty, described);
        if let Some(record) = self.program.types.record(ty).filter(|_| is_record) {
            self.descriptions.unfinished_records.push((record, described));
        }
        described
    }

    fn type_entry(&mut self, ty: Type) -> DebugEntry {
        let (kind, types) = (self.program.types.kind(ty), &self.program.types);
        match kind {
            TypeKind::Array(element, extent) => {
                // A debugger is not told the length of a variable-length array, and so cannot find its rows.
                let element = if types.is_variable_length(element) {
                    types.innermost_element(element)
                } else {
                    element
                };
                let number = match extent {
                    Extent::Known(length) if !types.is_variable_length(ty) => length as i64,
                    _ => -1,
                };
                let element = self.type_description(element.with(ty.qualifiers()));
                DebugEntry { number, ..derived(DebugTag::Array, element) }
            }
            _ if let Some((element, length)) = types.lanes(ty) => {
                let element = self.type_description(element.with(ty.qualifiers()));
                DebugEntry { number: length as i64, ..derived(DebugTag::Array, element) }
            }
            _ if ty.is_const() => {
                derived(DebugTag::Const, self.type_description(ty.without(Qualifiers::CONST)))
            }
            _ if ty.is_volatile() => derived(DebugTag::Volatile, self.type_description(ty.unqualified())),
            TypeKind::NullPointer => derived(DebugTag::Pointer, DebugId::NONE),
            TypeKind::Pointer(pointee) => derived(DebugTag::Pointer, self.type_description(pointee)),
            TypeKind::Reference(referent, _) => derived(DebugTag::Reference, self.type_description(referent)),
            TypeKind::Function(signature) => DebugEntry {
                parts: signature
                    .parameters
                    .iter()
                    .map(|&parameter| self.type_description(parameter))
                    .collect(),
                ..derived(DebugTag::Signature, self.type_description(signature.result))
            },
            TypeKind::Enum(id) => self.enumeration_entry(id),
            TypeKind::Record(id) => self.record_entry(id),
            _ => {
                let name = self.module.names.intern(&self.program.display_type(ty.unqualified()));
                DebugEntry::new(self.number_tag(ty), name, Location::UNKNOWN)
            }
        }
    }

    /// A pointer to a member is shown as the number that it is.
    fn number_tag(&self, ty: Type) -> DebugTag {
        match self.program.types.kind(ty) {
            TypeKind::Bool => DebugTag::Boolean,
            TypeKind::Float(_) => DebugTag::Float,
            TypeKind::Integer(IntegerKind::Char | IntegerKind::SignedChar) => DebugTag::SignedCharacter,
            TypeKind::Integer(IntegerKind::UnsignedChar) => DebugTag::UnsignedCharacter,
            _ if self.program.integer_shape(ty).is_some_and(|shape| !shape.is_signed()) => DebugTag::Unsigned,
            _ => DebugTag::Signed,
        }
    }

    fn enumeration_entry(&mut self, id: EnumId) -> DebugEntry {
        let enumeration = self.program[id];
        let mut parts = Vec::new();
        for &(name, value) in self.program.enumerators(id) {
            let entry =
                DebugEntry::new(DebugTag::Enumerator, self.optional_name(Some(name)), Location::UNKNOWN);
            parts.push(self.module.debug_mut().add(DebugEntry { number: value as i64, ..entry }));
        }
        let ty = self.type_description(enumeration.underlying);
        let TagName { spelling, owner, .. } = enumeration.name;
        let name = if let TagSpelling::Named(name) = spelling { self.program.text(name) } else { "" };
        DebugEntry { ty, parts, ..self.member_entry(DebugTag::Enumeration, name, owner, enumeration.at) }
    }

    fn record_entry(&mut self, id: RecordId) -> DebugEntry {
        let record = &self.program[id];
        let tag = match record.key {
            _ if record.layout.is_none() => DebugTag::Opaque,
            RecordKey::Union => DebugTag::Union,
            _ => DebugTag::Struct,
        };
        let name = match record.name.spelling {
            TagSpelling::Named(_) | TagSpelling::VaList => self.program.display_record_for_debugger(id),
            TagSpelling::Unnamed | TagSpelling::Closure(..) => String::new(),
        };
        self.member_entry(tag, &name, record.name.owner, record.at)
    }

    pub fn finish_record_descriptions(&mut self) {
        while let Some((id, scope)) = self.descriptions.unfinished_records.pop() {
            let (program, location) = (self.program, Location { scope, ..Location::UNKNOWN });
            // A debugger would need an expression to find a virtual base.
            for base in program[id].non_virtual_bases() {
                let (ty, number) = (self.type_description(program[base.record].ty), (base.offset * 8) as i64);
                self.module.debug_mut().add(DebugEntry { location, number, ..derived(DebugTag::Base, ty) });
            }
            let fields = program[id].fields.iter().map(|&field| &program[field]);
            for field in fields.filter(|field| field.name.is_some() || field.bit_width.is_none()) {
                let tag = if field.bit_width.is_some() { DebugTag::BitField } else { DebugTag::Member };
                let entry = DebugEntry {
                    ty: self.type_description(field.ty),
                    size: field.bit_width.map_or(self.size_of(field.ty).saturating_mul(8), u64::from),
                    number: field.bit_offset as i64,
                    ..DebugEntry::new(tag, self.optional_name(field.name), location)
                };
                self.module.debug_mut().add(entry);
            }
        }
    }
}

fn derived(tag: DebugTag, ty: DebugId) -> DebugEntry {
    DebugEntry { ty, ..DebugEntry::new(tag, Name::EMPTY, Location::UNKNOWN) }
}

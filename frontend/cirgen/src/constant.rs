//! Constants: what globals start with, and the private globals behind strings and constant aggregates.

use chevronc_cir::{
    self as cir, Align, ConstantId, ConstantValue, Linkage, Member, MemberKind, Symbol, SymbolId, TypeId,
};
use chevronc_sema::tree::{Address, AddressBase, Constant, Field, RecordId, TokenId, Type, TypeKind};

use crate::Mention;
use crate::generator::Generator;
use crate::types::SizeLimit;
use crate::virtual_table::{Object, SLOT_SIZE};

pub const NULL_FIELD_POINTER: i128 = -1;

/// Where a class lies in the complete object, which decides its vtable pointer.
#[derive(Clone, Copy)]
struct Position {
    complete: RecordId,
    offset: u64,
}

impl Generator<'_> {
    pub fn lower_constant(&mut self, constant: Constant, ty: Type, at: TokenId) -> ConstantId {
        let lowered = self.lower_type(ty);
        match constant {
            Constant::Zero => self.zero_constant(ty, at),
            Constant::String(_) if !self.check_size(lowered, SizeLimit::Initialized, at) => {
                self.module.zero_constant(lowered)
            }
            Constant::Integer(value) => self.integer_constant(lowered, value),
            Constant::Float(bits) => self.module.constants.intern(lowered, ConstantValue::Float(bits.0)),
            Constant::Address(address) => self.address_constant(address, lowered, at),
            Constant::FieldPointer(field) => {
                let Field { record, bit_offset, .. } = self.program[field];
                let offset = self.member_adjustment(ty, record) + (bit_offset / 8) as i64;
                self.module.int_constant(lowered, offset.into())
            }
            Constant::String(bytes) => self.text_constant(bytes, lowered),
            Constant::Aggregate(parts) => {
                let position = self.program.types.record(ty).map(|complete| Position { complete, offset: 0 });
                self.aggregate_constant(parts, ty, position, at)
            }
            Constant::MethodPointer(method) => self.method_pointer(method, ty, at),
        }
    }

    pub fn integer_constant(&mut self, ty: TypeId, value: i128) -> ConstantId {
        match self.module.types[ty] {
            cir::Type::Bool => self.module.bool_constant(value != 0),
            cir::Type::Pointer { .. } => {
                self.module.constants.intern(ty, ConstantValue::Pointer(value as u64))
            }
            _ => self.module.int_constant(ty, value),
        }
    }

    pub fn zero_constant(&mut self, ty: Type, at: TokenId) -> ConstantId {
        let lowered = self.lower_type(ty);
        if self.zero_has_no_bits_set(ty) {
            self.module.zero_constant(lowered)
        } else if self.is_aggregate(ty) {
            self.aggregate_constant(&[], ty, None, at)
        } else {
            self.module.int_constant(lowered, NULL_FIELD_POINTER)
        }
    }

    fn address_constant(&mut self, address: Address, ty: TypeId, at: TokenId) -> ConstantId {
        let symbol = match address.base {
            AddressBase::Null => return self.integer_constant(ty, address.offset.into()),
            AddressBase::Variable(variable) => self.refer_to_variable(variable, at),
            AddressBase::Function(function) => self.function_address(function, Mention::Constant, at),
            AddressBase::TypeInfo(described) => self.type_info(described, at),
            AddressBase::String(bytes, character_size) => {
                let character = match character_size {
                    1 => TypeId::S8,
                    2 => TypeId::U16,
                    _ => TypeId::S32,
                };
                self.string_literal(".str", bytes, character, at)
            }
        };
        self.module.address_constant(ty, symbol, address.offset)
    }

    /// With no `position`, the object is not constructed and has no vtable pointers.
    fn aggregate_constant(
        &mut self,
        parts: &[(u64, Constant)],
        ty: Type,
        position: Option<Position>,
        at: TokenId,
    ) -> ConstantId {
        let lowered = self.lower_type(ty);
        if !self.check_size(lowered, SizeLimit::Initialized, at) {
            return self.module.zero_constant(lowered);
        }
        let (value, parts) = match self.program.types.kind(ty) {
            TypeKind::Array(element, _) => {
                let elements = self.array_elements(parts, element, lowered, at);
                (ConstantValue::Array as fn(_) -> _, elements)
            }
            TypeKind::Record(record) => {
                (ConstantValue::Record as _, self.record_members(parts, record, position, at))
            }
            TypeKind::Complex(_) => (ConstantValue::Record as _, self.lane_constants(parts, ty, at)),
            TypeKind::Vector(_) => (ConstantValue::Vector as _, self.lane_constants(parts, ty, at)),
            kind => unreachable!("{kind:?} has no parts"),
        };
        if parts.iter().all(|&part| self.is_zero(part)) {
            return self.module.zero_constant(lowered);
        }
        self.module.constants.intern(lowered, value(parts.into()))
    }

    fn lane_constants(&mut self, parts: &[(u64, Constant)], ty: Type, at: TokenId) -> Vec<ConstantId> {
        let (element, length) = self.program.types.lanes(ty).expect("it is a complex number or a vector");
        let mut lanes = vec![self.zero_constant(element, at); length as usize];
        for &(index, part) in parts {
            lanes[index as usize] = self.lower_constant(part, element, at);
        }
        lanes
    }

    fn array_elements(
        &mut self,
        parts: &[(u64, Constant)],
        element: Type,
        array: TypeId,
        at: TokenId,
    ) -> Vec<ConstantId> {
        let (_, length) = self.module.types.elements(array).expect("an array lowers to an array");
        let given = parts.last().map_or(0, |&(last, _)| last + 1);

        let count = if self.zero_has_no_bits_set(element) { given } else { length };
        let mut elements = vec![self.zero_constant(element, at); count as usize];
        for &(index, part) in parts {
            elements[index as usize] = self.lower_constant(part, element, at);
        }
        elements
    }

    fn record_members(
        &mut self,
        parts: &[(u64, Constant)],
        id: RecordId,
        within: Option<Position>,
        at: TokenId,
    ) -> Vec<ConstantId> {
        let program = self.program;
        let record = &program[id];
        let ty = self.lower_type(record.ty);
        let members =
            self.module.types.as_record(ty).expect("a record lowers to a record").members().to_vec();
        let mut values: Vec<_> = members.iter().map(|member| self.module.zero_constant(member.ty)).collect();
        let mut unit_bytes = vec![Vec::new(); members.len()];

        if let Some(Position { complete, offset }) = within
            && record.is_dynamic()
            && record.as_base.primary.is_none()
        {
            let (table, slot) = self.address_point(Object::complete(complete), offset);
            values[0] = self.module.address_constant(members[0].ty, table, (slot * SLOT_SIZE) as i64);
        }

        // A union holds its one part, or else the zero of its first field.
        let union_field = self.is_union(record.ty).then(|| parts.first().map_or(0, |part| part.0 as usize));
        let mut parts = parts.iter().peekable();
        for (position, &field) in record.fields.iter().enumerate() {
            let field = &program[field];
            let given = parts.next_if(|part| part.0 == position as u64).map(|part| part.1);
            let Some(index) = self.records[&id].members[position] else { continue };
            let member = index as usize;
            if field.bit_width.is_none() {
                // A flexible array's elements lie outside the record.
                let given = given.filter(|_| self.module.types.size_of(members[member].ty) > 0);
                let whole = self.lower_constant(given.unwrap_or(Constant::Zero), field.ty, at);
                values[member] =
                    if field.may_overlap { self.cut_tail(whole, members[member].ty) } else { whole };
            } else if let Some(Constant::Integer(bits)) = given {
                let bytes = &mut unit_bytes[member];
                bytes.resize(self.module.types.size_of(members[member].ty) as usize, 0);
                insert_bits(bytes, self.module.types.member_offset(ty, index), field, bits);
            }
        }
        for base in 0..record.bases.len() + record.virtual_bases.len() {
            let (position, (base, offset)) = (record.fields.len() + base, record.base_at(base));
            let given = parts.next_if(|part| part.0 == position as u64).map_or(Constant::Zero, |part| part.1);
            if let Some(member) = self.records[&id].members[position] {
                let whole = match given {
                    Constant::Aggregate(parts) => {
                        let within = within.map(|outer| Position { offset: outer.offset + offset, ..outer });
                        self.aggregate_constant(parts, program[base].ty, within, at)
                    }
                    _ => self.zero_constant(program[base].ty, at),
                };
                values[member as usize] = self.cut_tail(whole, members[member as usize].ty);
            }
        }
        for (member, bytes) in unit_bytes.into_iter().enumerate().filter(|(_, bytes)| !bytes.is_empty()) {
            values[member] = self.bytes_constant(&bytes, members[member].ty);
        }
        match union_field {
            None => values,
            Some(field) => {
                let member = self.records[&id].members.get(field).copied().flatten();
                member.map(|member| values[member as usize]).into_iter().collect()
            }
        }
    }

    /// A base's value as `ty`, which is its own type or the same members without the tail padding.
    fn cut_tail(&mut self, whole: ConstantId, ty: TypeId) -> ConstantId {
        let cir::Constant { ty: whole_type, value } = self.module.constants[whole].clone();
        let values = match value {
            _ if whole_type == ty => return whole,
            ConstantValue::Record(values) => values,
            _ => return self.module.zero_constant(ty),
        };
        let members = |ty| self.module.types.as_record(ty).expect("a base is a record").members().to_vec();
        let (from, to) = (members(whole_type), members(ty));
        let mut data = values.iter().zip(from).filter(|(_, member)| member.kind != MemberKind::Pad);
        let value_of = |member: Member| match (member.kind != MemberKind::Pad).then(|| data.next()).flatten()
        {
            Some((&value, _)) => self.cut_tail(value, member.ty),
            None => self.module.zero_constant(member.ty),
        };
        let values = to.into_iter().map(value_of).collect();
        self.module.constants.intern(ty, ConstantValue::Record(values))
    }

    /// A struct's value, grown by the `array` that its flexible array member has been given.
    pub fn flexible_constant(&mut self, value: Constant, ty: Type, array: Type, at: TokenId) -> ConstantId {
        let id = self.program.types.record(ty).expect("only a struct has a flexible array");
        let parts = if let Constant::Aggregate(parts) = value { parts } else { &[] };
        let mut values = self.record_members(parts, id, None, at);
        let last = self.program[id].fields.len() - 1;
        let elements = parts.iter().find(|part| part.0 == last as u64).map_or(Constant::Zero, |part| part.1);
        let member = self.records[&id].members[last].expect("an array is a member") as usize;
        values[member] = self.lower_constant(elements, array, at);

        let lowered = self.lower_type(ty);
        let mut body =
            self.module.types.as_record(lowered).and_then(cir::Record::body).expect("it is complete").clone();
        body.members[member] = Member::data(self.lower_type(array));
        let grown = self.module.types.anonymous_record(cir::RecordKind::Struct, body);
        self.module.constants.intern(grown, ConstantValue::Record(values.into()))
    }

    /// The integer, or the array of integers, whose memory starts with `bytes`.
    fn bytes_constant(&mut self, bytes: &[u8], ty: TypeId) -> ConstantId {
        let Some((element, _)) = self.module.types.elements(ty) else {
            let value = bytes.iter().rev().fold(0, |value, &byte| value << 8 | i128::from(byte));
            return self.module.int_constant(ty, value);
        };
        let value = match self.module.types.size_of(element) as usize {
            1 => ConstantValue::Bytes(bytes.into()),
            size => ConstantValue::Array(
                bytes.chunks(size).map(|bytes| self.bytes_constant(bytes, element)).collect(),
            ),
        };
        self.module.constants.intern(ty, value)
    }

    /// An array of characters that starts with as much of `bytes` as fits.
    fn text_constant(&mut self, bytes: &[u8], array: TypeId) -> ConstantId {
        let fitting = &bytes[..bytes.len().min(self.module.types.size_of(array) as usize)];
        match fitting.iter().rposition(|&byte| byte != 0) {
            Some(last) => self.bytes_constant(&fitting[..=last], array),
            None => self.module.zero_constant(array),
        }
    }

    pub fn is_zero(&self, constant: ConstantId) -> bool {
        use ConstantValue::*;
        matches!(self.module.constants[constant].value, Zero | Bool(false) | Int(0) | Float(0) | Pointer(0))
    }

    /// The global that holds a literal's bytes. Equal literals share one.
    pub fn string_literal(&mut self, name: &str, bytes: &[u8], character: TypeId, at: TokenId) -> SymbolId {
        let length = bytes.len() as u64 / self.module.types.size_of(character);
        let array = self.module.types.array(character, length);
        let text = self.text_constant(bytes, array);
        if let Some(&symbol) = self.strings.get(&text) {
            return symbol;
        }
        let symbol = self.private_constant(name, text, self.module.types.align_of(character), at);
        self.strings.insert(text, symbol);
        symbol
    }

    pub fn private_constant(&mut self, name: &str, value: ConstantId, align: Align, at: TokenId) -> SymbolId {
        let mut symbol =
            Symbol::global(self.unused_name(name), self.module.constants[value].ty, self.location(at));
        symbol.align = Some(align);
        symbol.global_mut().initializer = Some(value);
        symbol.global_mut().constant = true;
        self.add_local_symbol(symbol, Linkage::Private)
    }
}

/// Sets a bit-field's bits in the bytes of its unit, which lies `unit_offset` bytes into the record.
fn insert_bits(bytes: &mut [u8], unit_offset: u64, field: &Field, bits: i128) {
    let first = (field.bit_offset - unit_offset * 8) as usize;
    for bit in 0..field.bit_width.unwrap_or(0).min(i128::BITS) as usize {
        bytes[(first + bit) / 8] |= ((bits >> bit & 1) as u8) << ((first + bit) % 8);
    }
}

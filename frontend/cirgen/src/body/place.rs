//! Places: the objects that glvalues denote, and the loads and stores that touch them.

use chevronc_cir::{Access, Align, Bitfield, IntType, Op, TypeId, ValueId};
use chevronc_sema::tree::{
    Conversion, Expression, ExpressionKind, Field, FieldId, Lifetime, Operand, TagSpelling, Type, VariableId,
};

use super::BodyGenerator;
use crate::Mention;
use crate::diag;
use crate::record::bytes_touched;

#[derive(Clone, Copy)]
pub struct Place {
    /// A generic pointer to the object, or to a bit-field's storage.
    pub address: ValueId,
    pub align: Align,
    pub volatile: bool,
    /// Of C's `_Atomic`.
    pub atomic: bool,
    pub role: Role,
    /// With the type of the field's value.
    pub bits: Option<(Bitfield, TypeId)>,
}

/// What an object that is being initialised, assigned or destroyed is to the one around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Whole,
    /// Its tail padding may hold other parts.
    Overlapping,
    /// So may a base's. If it has virtual bases, its constructors and destructor need its part of the VTT.
    Base {
        vtt: Option<ValueId>,
    },
}

impl Place {
    pub fn new(address: ValueId, align: Align) -> Self {
        Self { address, align, volatile: false, atomic: false, role: Role::Whole, bits: None }
    }

    #[must_use]
    pub fn qualified_as(self, ty: Type) -> Self {
        Self { volatile: ty.is_volatile(), atomic: ty.is_atomic() && self.bits.is_none(), ..self }
    }

    fn access(self) -> Access {
        Access { volatile: self.volatile, ..Access::aligned(self.align) }
    }
}

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn place(&mut self, glvalue: &Expression<'a>) -> Place {
        self.located(glvalue.at, |this| this.unqualified_place(glvalue)).qualified_as(glvalue.ty)
    }

    fn unqualified_place(&mut self, glvalue: &Expression<'a>) -> Place {
        use ExpressionKind::*;
        let ty = glvalue.ty;
        match glvalue.kind {
            _ if !glvalue.is_glvalue() => {
                self.temporary(glvalue, super::Temporary::Materialized(Lifetime::FullExpression))
            }
            Variable(variable) => self.variable_place(variable, ty),
            Function(function) => {
                let symbol = self.unit.function_address(function, Mention::Value, self.at);
                let pointee = self.unit.lower_type(ty);
                Place::new(self.symbol_address(symbol, pointee), Align::ONE)
            }
            String(bytes) => self.string_place(bytes, ty),
            Field(object, field) => {
                let object = self.place(object);
                let storage = self.field_storage(object, field);
                self.through_reference(storage, self.program[field].ty)
            }
            FieldThroughPointer(object, pointer) => {
                let object = self.place(object);
                let offset = self.value(pointer);
                let address = self.offset_by_bytes(object.address, offset);
                self.reinterpret(Place::new(address, object.align.min(self.unit.align_of(ty))), ty)
            }
            Index(pointer, index) => self.element_place(pointer, index, ty),
            Dereference(pointer) => self.pointee_place(pointer),
            Temporary(prvalue, lifetime) => self.temporary(prvalue, super::Temporary::Materialized(lifetime)),
            Convert(Conversion::ToBase, object) => {
                let place = self.place(object);
                self.base_place(place, object.ty, ty)
            }
            Convert(Conversion::ToDerived, object) => {
                let address = self.address(object);
                Place::new(self.derived_address(address, object.ty, ty), self.unit.align_behind_pointer(ty))
            }
            Convert(Conversion::Dynamic, object) => self.dynamic_cast_of_object(object, ty),
            TypeInfo(described) => self.type_info_place(described, ty),
            DynamicTypeInfo(object) => self.dynamic_type_info_place(object, ty),
            Throw(_) | CaughtException => self.exception_place(glvalue),
            Convert(Conversion::Identity | Conversion::Reinterpret | Conversion::Bits, operand) => {
                let place = self.place(operand);
                self.reinterpret(place, ty)
            }
            Assign(target, value) if self.unit.is_aggregate(ty) => self.assign_aggregate(target, value),
            Assign(..) | CompoundAssign(_) | Step(..) => self.update(glvalue).0,
            Conditional(condition, if_true, if_false) => self.conditional_place(condition, if_true, if_false),
            Comma(first, second) => {
                self.discard(first);
                self.place(second)
            }
            DefaultMember(initializer) => self.in_default_member(|this| this.place(initializer)),
            Call(call) => {
                let address = self.call(call, None).expect("a call that is a glvalue returns a reference");
                Place::new(address, self.unit.align_behind_pointer(ty))
            }
            kind => unreachable!("{kind:?} is not a glvalue"),
        }
    }

    /// The address of a glvalue, to bind a reference to or to take with `&`.
    pub fn address(&mut self, glvalue: &Expression<'a>) -> ValueId {
        let place = self.place(glvalue);
        if place.bits.is_some() {
            self.unit.report(glvalue.at, diag::BitFieldAddress);
        }
        self.reinterpret(Place { bits: None, ..place }, glvalue.ty).address
    }

    pub(super) fn variable_place(&mut self, id: VariableId, ty: Type) -> Place {
        let variable = &self.program[id];
        self.initialize_for_thread(id);
        let place = match variable.value {
            _ if variable.symbol.is_builtin => self.builtin_variable_place(id),
            // The reference itself need not exist on this side, or in this function.
            Some(address) if self.program.types.referent(variable.ty).is_some() => {
                Place::new(self.constant(address, variable.ty), self.unit.align_of(ty))
            }
            _ => {
                let storage = self.storage_of(id);
                self.through_reference(storage, variable.ty)
            }
        };
        // An array's length may have become known since this mention.
        self.reinterpret(place, ty)
    }

    /// What an object of type `declared` denotes: itself, or what it refers to.
    fn through_reference(&mut self, storage: Place, declared: Type) -> Place {
        match self.program.types.referent(declared) {
            Some(referent) => Place::new(self.load(storage), self.unit.align_behind_pointer(referent)),
            None => storage,
        }
    }

    pub(super) fn reinterpret(&mut self, place: Place, ty: Type) -> Place {
        if place.bits.is_some() {
            return place;
        }
        let pointee = self.unit.lower_type(ty);
        Place { address: self.build().cast_pointee(place.address, pointee), ..place }
    }

    fn string_place(&mut self, bytes: &[u8], array: Type) -> Place {
        let character = self.unit.lower_type(self.program.types.innermost_element(array));
        let name = match self.program.unit.spelling(self.at) {
            word @ ("__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__") => {
                &format!("{word}.{}", self.unit.module.symbols[self.symbol].name())
            }
            _ => ".str",
        };
        let symbol = self.unit.string_literal(name, bytes, character, self.at);
        let pointee = self.unit.lower_type(array);
        Place::new(self.symbol_address(symbol, pointee), self.unit.align_of(array))
    }

    /// Where a field is stored. For a reference, that is the pointer.
    pub(super) fn field_storage(&mut self, object: Place, id: FieldId) -> Place {
        let field = &self.program[id];
        let record = self.unit.lower_type(self.program[field.record].ty);
        let index = self.unit.records[&field.record].members[field.index as usize];
        let Some(index) = index.filter(|_| !field.may_overlap) else {
            let (offset, role) = (field.bit_offset / 8, Role::Overlapping);
            let address = self.displace(object.address, offset as i64);
            return self.reinterpret(
                Place { address, align: object.align.at_offset(offset), role, ..object },
                field.ty,
            );
        };
        let is_capture = matches!(self.program[field.record].name.spelling, TagSpelling::Closure(..));
        let name = field.name.filter(|_| !is_capture).map_or("", |name| self.program.text(name));
        let address = self.build().get_member(object.address, index, name);
        let offset = self.unit.module.types.member_offset(record, index);
        let member = Place { address, align: object.align.at_offset(offset), role: Role::Whole, ..object };
        if field.bit_width.is_some() { self.bitfield_place(member, offset, field, name) } else { member }
    }

    /// A unit that is no integer is accessed through just the bytes that the field touches.
    fn bitfield_place(&mut self, mut unit: Place, mut unit_offset: u64, field: &Field, name: &str) -> Place {
        let mut storage = self.build().pointee_of(unit.address);
        if self.unit.module.types.as_int(storage).is_none() {
            let bytes = bytes_touched(field);
            let bits = (bytes.end - bytes.start) * 8;
            if bits > IntType::MAX_BITS.into() {
                self.unit.report(field.at, diag::BitFieldSpan);
            }
            storage = self.unit.module.types.int(IntType::unsigned(bits.min(IntType::MAX_BITS.into()) as u8));
            let skipped = self.build().int(TypeId::S64, (bytes.start - unit_offset).into());
            let first_byte = self.offset_by_bytes(unit.address, skipped);
            unit.address = self.build().cast_pointee(first_byte, storage);
            unit.align = unit.align.at_offset(bytes.start - unit_offset);
            unit_offset = bytes.start;
        }
        let shape = self.program.integer_shape(field.ty).expect("a bit-field has an integer type");
        let bitfield = Bitfield {
            name: self.unit.module.names.intern(name),
            storage,
            width: field.bit_width.unwrap_or_default().min(shape.bits),
            offset: (field.bit_offset - unit_offset * 8) as u32,
            signed: shape.is_signed(),
        };
        Place { bits: Some((bitfield, self.unit.lower_type(field.ty))), ..unit }
    }

    /// Yields a pointer to bytes.
    pub fn offset_by_bytes(&mut self, address: ValueId, offset: ValueId) -> ValueId {
        let bytes = self.build().cast_pointee(address, TypeId::U8);
        self.build().ptr_stride(bytes, offset)
    }

    fn element_place(&mut self, pointer: Operand<'a>, index: Operand<'a>, element: Type) -> Place {
        let types = &self.program.types;
        // `index[pointer]` is evaluated as it is written.
        let early = (index.at < pointer.at && self.known_integer(index).is_none()).then(|| self.index(index));
        let array = match pointer.kind {
            ExpressionKind::Convert(Conversion::Decay, array) if !types.is_variable_length(array.ty) => array,
            _ => {
                let base = self.value(pointer);
                let stride = early.unwrap_or_else(|| self.index(index));
                return Place::new(
                    self.build().ptr_stride(base, stride),
                    self.unit.align_of_element(element),
                );
            }
        };
        let array = self.place(array);
        let position = self.known_integer(index).map_or(1, |position| position as u64);
        let align = array.align.at_offset(position.wrapping_mul(self.unit.size_of(element)));
        let index = early.unwrap_or_else(|| self.index(index));
        Place::new(self.build().get_element(array.address, index), align)
    }

    /// What a pointer points to. One made on the spot keeps the alignment of its object, which may be packed.
    pub(super) fn pointee_place(&mut self, pointer: Operand<'a>) -> Place {
        let pointee = self.program.types.pointee(pointer.ty).expect("only a pointer is dereferenced");
        let align = self.unit.align_behind_pointer(pointee);
        match pointer.kind {
            ExpressionKind::AddressOf(object) => {
                let object = self.place(object);
                self.reinterpret(object, pointee)
            }
            ExpressionKind::Convert(Conversion::Decay, array) => {
                let array = self.place(array);
                Place::new(self.decay(array, pointer.ty), array.align)
            }
            _ => Place::new(self.value(pointer), align),
        }
    }

    fn conditional_place(
        &mut self,
        condition: Operand<'a>,
        first: Operand<'a>,
        second: Operand<'a>,
    ) -> Place {
        if let Some(chosen) = self.chosen_arm(condition, first, second) {
            return self.place(chosen);
        }
        let ty = self.unit.lower_pointer_to(first.ty);
        let address = self.choose(condition, [first, second], ty, Self::address);
        Place::new(address, self.unit.align_behind_pointer(first.ty))
    }

    pub fn load(&mut self, place: Place) -> ValueId {
        if place.atomic {
            return self.load_atomic(place);
        }
        let (address, access) = (place.address, place.access());
        let Some((field, ty)) = place.bits else { return self.load_whole(address, access) };
        let integer = integer_for(ty);
        let bits = self.build().value(Op::GetBitfield { address, field: Box::new(field), access }, integer);
        self.convert(bits, ty)
    }

    /// Returns what the place then holds, which for a bit-field is `value` cut to its width.
    pub(super) fn store(&mut self, value: ValueId, place: Place) -> ValueId {
        if place.atomic {
            self.store_atomic(value, place);
            return value;
        }
        let (address, access) = (place.address, place.access());
        let Some((field, ty)) = place.bits else {
            self.store_whole(value, address, access);
            return value;
        };
        let integer = integer_for(ty);
        let value = self.convert(value, integer);
        let bits =
            self.build().value(Op::SetBitfield { address, value, field: Box::new(field), access }, integer);
        self.convert(bits, ty)
    }
}

/// The type in which a bit-field of type `ty` is read and written.
fn integer_for(ty: TypeId) -> TypeId {
    if ty == TypeId::BOOL { TypeId::U8 } else { ty }
}

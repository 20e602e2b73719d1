//! Conversions between scalar types.

use chevronc_cir::{CastKind, Op, Predicate, Type as CirType, TypeId, ValueId};
use chevronc_sema::tree::{Conversion, Operand, Type, TypeKind};

use super::{BodyGenerator, Place};
use crate::constant::NULL_FIELD_POINTER;

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn conversion(&mut self, conversion: Conversion, operand: Operand<'a>, to: Type) -> ValueId {
        match conversion {
            Conversion::Load => self.read(operand),
            Conversion::Decay => {
                let place = self.place(operand);
                self.decay(place, to)
            }
            Conversion::PointerToBool if self.is_member_pointer(operand.ty) => {
                let null = if self.unit.is_aggregate(operand.ty) { 0 } else { NULL_FIELD_POINTER };
                let (member, null) = (self.member_identity(operand), self.build().int(TypeId::S64, null));
                self.build().compare(Predicate::Ne, member, null)
            }
            Conversion::MemberPointer => {
                let (offset, null) = (self.value(operand), self.build().int(TypeId::S64, NULL_FIELD_POINTER));
                let adjusted = self.adjust_member_offset(offset, operand.ty, to);
                let is_null = self.build().compare(Predicate::Eq, offset, null);
                self.build().select(is_null, null, adjusted)
            }
            Conversion::ToBase => self.base_pointer(operand, to),
            Conversion::ToDerived => {
                self.unless_null(operand, to, |this, base| this.derived_address(base, operand.ty, to))
            }
            Conversion::Dynamic => self.dynamic_cast_of_pointer(operand, to),
            _ => {
                let (value, to) = (self.value(operand), self.unit.lower_type(to));
                self.convert(value, to)
            }
        }
    }

    fn is_member_pointer(&self, ty: Type) -> bool {
        matches!(self.program.types.kind(ty), TypeKind::MemberPointer { .. })
    }

    /// The part of a pointer to member that tells members apart.
    fn member_identity(&mut self, pointer: Operand<'a>) -> ValueId {
        if !self.unit.is_aggregate(pointer.ty) {
            return self.value(pointer);
        }
        let [method, _] = self.method_pointer_parts(pointer);
        method
    }

    /// Converts a pointer, which stays null if it is.
    pub(super) fn unless_null(
        &mut self,
        pointer: Operand<'a>,
        to: Type,
        convert: impl FnOnce(&mut Self, ValueId) -> ValueId,
    ) -> ValueId {
        let (pointer, to) = (self.value(pointer), self.unit.lower_type(to));
        self.map_pointer(pointer, to, convert)
    }

    /// Yields `convert(pointer)`, or a null `to` for a null pointer.
    pub fn map_pointer(
        &mut self,
        pointer: ValueId,
        to: TypeId,
        convert: impl FnOnce(&mut Self, ValueId) -> ValueId,
    ) -> ValueId {
        let condition = self.convert(pointer, TypeId::BOOL);
        let if_true = self.conditionally(|this| {
            this.yielding(|this| {
                let converted = convert(this, pointer);
                this.convert(converted, to)
            })
        });
        let if_false = self.yielding(|this| this.build().zero(to));
        self.build().value(Op::Ternary { condition, if_true, if_false }, to)
    }

    /// The address of an array's first element, or of a function, as a `pointer`.
    pub(super) fn decay(&mut self, place: Place, pointer: Type) -> ValueId {
        let ty = self.unit.lower_type(pointer);
        let mut builder = self.build();
        // A variable-length array's place points to its first element already.
        let is_array = builder.module.types.elements(builder.pointee_of(place.address)).is_some();
        if is_array && builder.type_of(place.address) != ty {
            let first = builder.decay(place.address);
            builder.bitcast(first, ty)
        } else {
            builder.bitcast(place.address, ty)
        }
    }

    /// Converts between any two of `bool`, integers, floats and pointers, as C does, or each element of a vector.
    pub fn convert(&mut self, value: ValueId, to: TypeId) -> ValueId {
        use CirType::*;
        let from = self.cursor.type_of(value);
        let types = &self.unit.module.types;
        let kind = match (&types[types.lane(from)], &types[types.lane(to)]) {
            _ if from == to => return value,
            (Bool, Int(_)) => CastKind::BoolToInt,
            (Bool, Float(_)) => CastKind::BoolToFloat,
            (Int(_), Bool) => CastKind::IntToBool,
            (Int(_), Int(_)) => CastKind::Integral,
            (Int(_), Float(_)) => CastKind::IntToFloat,
            (Float(_), Bool) => CastKind::FloatToBool,
            (Float(_), Int(_)) => CastKind::FloatToInt,
            (Float(from), Float(to_kind)) if from.bits() == to_kind.bits() => {
                let middle = match types[to] {
                    Vector { length, .. } => self.unit.module.types.vector(TypeId::FLOAT, length),
                    _ => TypeId::FLOAT,
                };
                return self.convert_through(value, middle, to);
            }
            (Float(_), Float(_)) => CastKind::Floating,
            (Pointer { .. }, Bool) => CastKind::PtrToBool,
            (Pointer { .. }, Int(_)) => CastKind::PtrToInt,
            (Pointer { .. }, Pointer { .. }) => CastKind::Bitcast,
            (Int(int), Pointer { .. }) if int.bits == 64 => CastKind::IntToPtr,
            (Bool | Int(_), Pointer { .. }) => return self.convert_through(value, TypeId::U64, to),
            (from, to) => unreachable!("sema never converts {from:?} to {to:?}"),
        };
        self.build().cast(kind, value, to)
    }

    fn convert_through(&mut self, value: ValueId, middle: TypeId, to: TypeId) -> ValueId {
        let value = self.convert(value, middle);
        self.convert(value, to)
    }
}

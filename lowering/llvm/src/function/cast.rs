//! Conversions between scalar types, and between vectors of them.

use chevronc_cir::{CastKind, FloatKind, TypeId, ValueId};
use inkwell::FloatPredicate;
use inkwell::values::InstructionOpcode as Opcode;

use super::Lowering;
use crate::builder::Value;

impl<'ctx> Lowering<'_, 'ctx> {
    pub(super) fn cast(&self, kind: CastKind, operand: ValueId, to: TypeId) -> Value<'ctx> {
        let (builder, from, value) = (&self.builder, self.body.type_of(operand), self.value(operand));
        let target = self.unit.types.value(to);
        let opcode = match kind {
            CastKind::Integral | CastKind::BoolToInt => {
                return builder.resize_int(value, self.is_signed(from), target);
            }
            CastKind::Floating => {
                return builder.resize(
                    [Opcode::FPExt, Opcode::FPTrunc],
                    self.bridge(value, from, to),
                    target,
                );
            }
            CastKind::IntToBool | CastKind::PtrToBool => return builder.is_nonzero(value),
            CastKind::FloatToBool => {
                return builder.compare_floats(FloatPredicate::UNE, value, value.get_type().const_zero());
            }
            CastKind::IntToPtr if value.is_vector_value() => Opcode::IntToPtr,
            CastKind::IntToPtr => {
                let address = builder.resize_int(value, self.is_signed(from), builder.int_type(64));
                return builder.cast(Opcode::IntToPtr, address, target);
            }
            CastKind::IntToFloat if self.is_signed(from) => Opcode::SIToFP,
            CastKind::IntToFloat | CastKind::BoolToFloat => Opcode::UIToFP,
            CastKind::FloatToInt if self.is_signed(to) => Opcode::FPToSI,
            CastKind::FloatToInt => Opcode::FPToUI,
            CastKind::PtrToInt => Opcode::PtrToInt,
            CastKind::AddressSpace => Opcode::AddrSpaceCast,
            CastKind::Bitcast | CastKind::ArrayToPtrdecay => Opcode::BitCast,
        };
        builder.cast(opcode, value, target)
    }

    /// LLVM has no conversion between the two 16-bit formats, but `float` holds either exactly.
    fn bridge(&self, value: Value<'ctx>, from: TypeId, to: TypeId) -> Value<'ctx> {
        let is_half = |ty| matches!(self.types.as_float(ty), Some(FloatKind::F16 | FloatKind::BF16));
        match is_half(from) && is_half(to) {
            true => self.builder.cast(Opcode::FPExt, value, self.unit.context.f32_type()),
            false => value,
        }
    }
}

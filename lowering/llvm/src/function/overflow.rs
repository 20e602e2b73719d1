//! Arithmetic that reports overflow.
//!
//! LLVM has an intrinsic for operands and a result of one type. OpenCL's drivers lack what that becomes in SPIR-V, so
//! there the check is spelled out.

use chevronc_cir::{BinaryKind, Op, Operation, Promise, TypeId, ValueId};
use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode as Opcode;

use super::Lowering;
use super::arithmetic::one;
use crate::builder::Value;
use crate::{Error, Result};

/// The wrapped result, and whether it differs from the exact one.
type Checked<'ctx> = (Value<'ctx>, Value<'ctx>);

impl<'ctx> Lowering<'_, 'ctx> {
    /// SPIR-V has no integers of 128 bits, which these checks need.
    pub(super) fn refuse_wide_overflow(&self, operation: &Operation) -> Result<()> {
        let (Op::Overflow { kind, left, right }, Some(result)) = (&operation.op, operation.results.first())
        else {
            return Ok(());
        };
        let types = [result, *left, *right].map(|value| self.body.type_of(value));
        let widens = types != [types[0]; 3] || *kind == BinaryKind::Mul && self.is_signed(types[0]);
        if self.unit.machine.is_opencl() && widens && types.iter().any(|&ty| self.types.size_of(ty) > 4) {
            let message = "spirv64 cannot check a signed product of 64 bits for overflow, nor arithmetic that mixes \
                           such a type with another";
            return Err(Error::at(operation.location, message));
        }
        Ok(())
    }

    pub(super) fn overflow(
        &self,
        kind: BinaryKind,
        left: ValueId,
        right: ValueId,
        ty: TypeId,
    ) -> Checked<'ctx> {
        let operands = [self.value(left), self.value(right)];
        match kind {
            _ if [left, right].iter().any(|&operand| self.body.type_of(operand) != ty) => {
                self.overflow_by_widening(kind, [left, right], ty)
            }
            _ if !self.unit.machine.is_opencl() => {
                let name = format!("llvm.{}{kind}.with.overflow", if self.is_signed(ty) { 's' } else { 'u' });
                let pair = self.builder.generic_intrinsic(&name, &operands);
                (self.builder.extract_field(pair, 0), self.builder.extract_field(pair, 1))
            }
            BinaryKind::Mul if self.is_signed(ty) => self.overflow_by_widening(kind, [left, right], ty),
            BinaryKind::Mul => self.overflow_by_division(operands, ty),
            _ => self.overflow_by_comparison(kind, operands, ty),
        }
    }

    /// In twice the width only a product of two huge unsigned numbers wraps, and then to one that `ty` cannot hold.
    fn overflow_by_widening(&self, kind: BinaryKind, operands: [ValueId; 2], ty: TypeId) -> Checked<'ctx> {
        let builder = &self.builder;
        let [left, right] = operands.map(|operand| self.types.size_of(self.body.type_of(operand)));
        let largest = self.types.size_of(ty).max(left).max(right);
        let wide = builder.int_type((16 * largest as u32).max(u64::BITS));
        let operands = operands.map(|operand| {
            builder.resize_int(self.value(operand), self.is_signed(self.body.type_of(operand)), wide)
        });
        let exact = self.binary(kind, ty, operands, Promise::None);
        let wrapped = builder.cast(Opcode::Trunc, exact, self.unit.types.value(ty));
        let widened = builder.resize_int(wrapped, self.is_signed(ty), wide);
        (wrapped, builder.compare(IntPredicate::NE, widened, exact))
    }

    /// A sum has overflowed if it lies on the wrong side of its first part, and a difference is such a part.
    fn overflow_by_comparison(
        &self,
        kind: BinaryKind,
        [left, right]: [Value<'ctx>; 2],
        ty: TypeId,
    ) -> Checked<'ctx> {
        let (builder, result) = (&self.builder, self.binary(kind, ty, [left, right], Promise::None));
        let (sum, part) = if kind == BinaryKind::Add { (result, left) } else { (left, result) };
        let below = if self.is_signed(ty) { IntPredicate::SLT } else { IntPredicate::ULT };
        let has_fallen = builder.compare(below, sum, part);
        let should_fall = builder.compare(below, right, right.get_type().const_zero());
        (result, builder.compare(IntPredicate::NE, has_fallen, should_fall))
    }

    /// Of an unsigned product.
    fn overflow_by_division(&self, [left, right]: [Value<'ctx>; 2], ty: TypeId) -> Checked<'ctx> {
        let (builder, llvm_type) = (&self.builder, left.get_type());
        let divisor = builder.select(builder.is_zero(left), one(llvm_type), left);
        let most = builder.binary(Opcode::UDiv, builder.not(llvm_type.const_zero()), divisor);
        let product = self.binary(BinaryKind::Mul, ty, [left, right], Promise::None);
        (product, builder.compare(IntPredicate::UGT, right, most))
    }
}

//! Arithmetic, comparisons and bit operations.

use chevronc_cir::{BinaryKind, BitKind, Predicate, ShiftDirection, TypeId, UnaryKind, ValueId};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self, InstBuilder, Value, types};

use super::Lowering;
use crate::{Result, needs_llvm};

impl Lowering<'_, '_> {
    /// `bits`, cut to the width of `ty`.
    pub(super) fn integer(&mut self, ty: ir::Type, bits: u128) -> Value {
        if ty != types::I128 {
            return self.ins().iconst(ty, (bits as u64 & u64::MAX >> (u64::BITS - ty.bits())) as i64);
        }
        let [low, high] = [bits, bits >> 64].map(|half| self.integer(types::I64, half));
        self.ins().iconcat(low, high)
    }

    pub(super) fn unary(&mut self, kind: UnaryKind, ty: TypeId, operand: Value) -> Result<Value> {
        let scalar = self.scalar(ty)?;
        let result = match kind {
            UnaryKind::Inc | UnaryKind::Dec => {
                let step = self.integer(scalar, if kind == UnaryKind::Inc { 1 } else { u128::MAX });
                self.ins().iadd(operand, step)
            }
            UnaryKind::Minus if scalar.is_float() => self.ins().fneg(operand),
            UnaryKind::Minus => self.ins().ineg(operand),
            UnaryKind::Not if ty == TypeId::BOOL => self.ins().icmp_imm_u(IntCC::Equal, operand, 0),
            UnaryKind::Not => self.ins().bnot(operand),
        };
        Ok(self.wrap(result, ty))
    }

    pub(super) fn binary(
        &mut self,
        kind: BinaryKind,
        ty: TypeId,
        left: Value,
        right: Value,
    ) -> Result<Value> {
        let (scalar, signed) = (self.scalar(ty)?, self.is_signed(ty));
        if scalar.is_float() {
            return self.float_binary(kind, left, right);
        }
        let result = match kind {
            BinaryKind::Add => self.ins().iadd(left, right),
            BinaryKind::Sub => self.ins().isub(left, right),
            BinaryKind::Mul => self.ins().imul(left, right),
            BinaryKind::Div if scalar == types::I128 => {
                self.call_library(if signed { "__divti3" } else { "__udivti3" }, &[left, right])?
            }
            BinaryKind::Rem if scalar == types::I128 => {
                self.call_library(if signed { "__modti3" } else { "__umodti3" }, &[left, right])?
            }
            BinaryKind::Div if signed => self.ins().sdiv(left, right),
            BinaryKind::Div => self.ins().udiv(left, right),
            BinaryKind::Rem if signed => self.ins().srem(left, right),
            BinaryKind::Rem => self.ins().urem(left, right),
            BinaryKind::And => self.ins().band(left, right),
            BinaryKind::Or => self.ins().bor(left, right),
            BinaryKind::Xor => self.ins().bxor(left, right),
            BinaryKind::Min | BinaryKind::Max => {
                let predicate = if kind == BinaryKind::Min { Predicate::Lt } else { Predicate::Gt };
                let left_wins = self.compare(predicate, ty, left, right);
                self.ins().select(left_wins, left, right)
            }
        };
        Ok(self.wrap(result, ty))
    }

    pub(super) fn overflow(
        &mut self,
        kind: BinaryKind,
        left: ValueId,
        right: ValueId,
        ty: TypeId,
    ) -> Result<(Value, Value)> {
        let types = [ty, self.body.type_of(left), self.body.type_of(right)];
        if !types.iter().all(|&ty| self.is_machine_word(ty)) {
            return needs_llvm("overflow checks on unusual widths");
        }
        if types != [ty; 3] {
            return self.mixed_overflow(kind, [left, right], ty);
        }
        let (left, right) = (self.value(left), self.value(right));
        Ok(match (kind, self.is_signed(ty)) {
            (BinaryKind::Add, true) => self.ins().sadd_overflow(left, right),
            (BinaryKind::Add, false) => self.ins().uadd_overflow(left, right),
            (BinaryKind::Sub, true) => self.ins().ssub_overflow(left, right),
            (BinaryKind::Sub, false) => self.ins().usub_overflow(left, right),
            (_, true) => self.ins().smul_overflow(left, right),
            (_, false) => self.ins().umul_overflow(left, right),
        })
    }

    /// Only a product of two huge unsigned words wraps in 128 bits, and then to a number that no word holds.
    fn mixed_overflow(
        &mut self,
        kind: BinaryKind,
        operands: [ValueId; 2],
        ty: TypeId,
    ) -> Result<(Value, Value)> {
        let [left, right] = operands.map(|operand| {
            self.resize(self.value(operand), self.is_signed(self.body.type_of(operand)), types::I128)
        });
        let exact = self.binary(kind, TypeId::S128, left, right)?;
        let wrapped = self.convert_int(exact, true, ty)?;
        let widened = self.resize(wrapped, self.is_signed(ty), types::I128);
        Ok((wrapped, self.ins().icmp(IntCC::NotEqual, widened, exact)))
    }

    fn is_machine_word(&self, ty: TypeId) -> bool {
        self.types.as_int(ty).is_some_and(|int| matches!(int.bits, 8 | 16 | 32 | 64))
    }

    pub(super) fn shift(
        &mut self,
        direction: ShiftDirection,
        ty: TypeId,
        value: Value,
        amount: Value,
    ) -> Result<Value> {
        self.scalar(ty)?;
        let amount = self.resize(amount, false, types::I32);
        let result = match direction {
            ShiftDirection::Left => self.ins().ishl(value, amount),
            ShiftDirection::Right if self.is_signed(ty) => self.ins().sshr(value, amount),
            ShiftDirection::Right => self.ins().ushr(value, amount),
        };
        Ok(self.wrap(result, ty))
    }

    pub(super) fn compare(&mut self, predicate: Predicate, ty: TypeId, left: Value, right: Value) -> Value {
        let (signed, float) = match predicate {
            Predicate::Lt => (IntCC::SignedLessThan, FloatCC::LessThan),
            Predicate::Le => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
            Predicate::Gt => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
            Predicate::Ge => (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual),
            Predicate::Eq => (IntCC::Equal, FloatCC::Equal),
            Predicate::Ne => (IntCC::NotEqual, FloatCC::NotEqual),
        };
        match (self.machine_type(left).is_float(), self.is_signed(ty)) {
            (true, _) => self.ins().fcmp(float, left, right),
            (_, true) => self.ins().icmp(signed, left, right),
            (_, false) => self.ins().icmp(signed.unsigned(), left, right),
        }
    }

    pub(super) fn bit(&mut self, kind: BitKind, ty: TypeId, operand: Value) -> Result<Value> {
        if !self.is_machine_word(ty) {
            return needs_llvm("bit counts on unusual widths");
        }
        Ok(match kind {
            BitKind::Clz => self.ins().clz(operand),
            BitKind::Ctz => self.ins().ctz(operand),
            BitKind::Ffs => {
                let zeros = self.ins().ctz(operand);
                let position = self.ins().iadd_imm_u(zeros, 1);
                self.ins().select(operand, position, operand)
            }
            BitKind::Parity => {
                let ones = self.ins().popcnt(operand);
                self.ins().band_imm_u(ones, 1)
            }
            BitKind::Popcount => self.ins().popcnt(operand),
            BitKind::Bitreverse => self.ins().bitrev(operand),
            BitKind::ByteSwap => self.ins().bswap(operand),
        })
    }
}

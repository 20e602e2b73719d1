//! Atomic operations that both read and write. Cranelift's are all sequentially consistent, which satisfies
//! every order and scope.

use chevronc_cir::{BinaryKind, FetchKind, TypeId, UnaryKind, ValueId};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, AtomicRmwOp, InstBuilder, Value, types};

use super::Lowering;
use super::memory::FLAGS;
use crate::{Result, needs_llvm};

impl Lowering<'_, '_> {
    /// The integer type through which a value is accessed atomically.
    pub(super) fn atomic_word(&self, ty: TypeId) -> Result<ir::Type> {
        match self.scalar(ty)?.as_int() {
            types::I128 => needs_llvm("atomic or volatile integers of 128 bits"),
            word => Ok(word),
        }
    }

    pub(super) fn atomic_fetch(
        &mut self,
        kind: FetchKind,
        address: ValueId,
        operand: ValueId,
        fetch_first: bool,
    ) -> Result<Value> {
        let ty = self.body.type_of(operand);
        let (word, address, operand) = (self.atomic_word(ty)?, self.value(address), self.value(operand));
        // x86-64 has no instruction that fetches and does anything but add.
        let old = match kind {
            FetchKind::Add if word == self.machine_type(operand) => {
                self.ins().atomic_rmw(word, FLAGS, AtomicRmwOp::Add, address, operand)
            }
            _ => self.retry_until_stored(kind, ty, address, operand)?,
        };
        if fetch_first { Ok(self.wrap(old, ty)) } else { self.changed_value(kind, ty, old, operand) }
    }

    /// Returns the value that was replaced.
    fn retry_until_stored(
        &mut self,
        kind: FetchKind,
        ty: TypeId,
        address: Value,
        operand: Value,
    ) -> Result<Value> {
        let word = self.atomic_word(ty)?;
        let (attempt, done) = (self.builder.create_block(), self.builder.create_block());
        let expected = self.builder.append_block_param(attempt, word);
        let first_guess = self.ins().atomic_load(word, FLAGS, address);
        self.ins().jump(attempt, &[first_guess.into()]);

        self.builder.switch_to_block(attempt);
        let old = self.reinterpret(expected, self.machine_type(operand));
        let new = self.changed_value(kind, ty, old, operand)?;
        let desired = self.reinterpret(new, word);
        let found = self.ins().atomic_cas(FLAGS, address, expected, desired);
        let is_stored = self.ins().icmp(IntCC::Equal, found, expected);
        self.ins().brif(is_stored, done, &[], attempt, &[found.into()]);

        self.builder.switch_to_block(done);
        Ok(old)
    }

    fn changed_value(&mut self, kind: FetchKind, ty: TypeId, old: Value, operand: Value) -> Result<Value> {
        let kind = match kind {
            FetchKind::Add => BinaryKind::Add,
            FetchKind::Sub => BinaryKind::Sub,
            FetchKind::And => BinaryKind::And,
            FetchKind::Or => BinaryKind::Or,
            FetchKind::Xor => BinaryKind::Xor,
            FetchKind::Min => BinaryKind::Min,
            FetchKind::Max => BinaryKind::Max,
            FetchKind::Nand => {
                let both = self.ins().band(old, operand);
                return self.unary(UnaryKind::Not, ty, both);
            }
            FetchKind::UincWrap => {
                let at_limit = self.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, old, operand);
                let (zero, next) =
                    (self.integer(self.machine_type(old), 0), self.unary(UnaryKind::Inc, ty, old)?);
                return Ok(self.ins().select(at_limit, zero, next));
            }
            FetchKind::UdecWrap => {
                // Zero wraps around to the largest number, so one comparison covers both of the resets.
                let previous = self.unary(UnaryKind::Dec, ty, old)?;
                return Ok(self.ins().umin(previous, operand));
            }
        };
        self.binary(kind, ty, old, operand)
    }

    pub(super) fn atomic_exchange(&mut self, address: ValueId, value: ValueId) -> Result<Value> {
        let (word, address, value) =
            (self.atomic_word(self.pointee(address))?, self.value(address), self.value(value));
        let new = self.reinterpret(value, word);
        let old = self.ins().atomic_rmw(word, FLAGS, AtomicRmwOp::Xchg, address, new);
        Ok(self.reinterpret(old, self.machine_type(value)))
    }

    pub(super) fn atomic_compare_exchange(
        &mut self,
        address: ValueId,
        expected: ValueId,
        desired: ValueId,
    ) -> Result<(Value, Value)> {
        let ty = self.pointee(address);
        let (word, address) = (self.atomic_word(ty)?, self.value(address));
        let [expected, desired] = [expected, desired].map(|value| self.reinterpret(self.value(value), word));
        let found = self.ins().atomic_cas(FLAGS, address, expected, desired);
        Ok((self.reinterpret(found, self.scalar(ty)?), self.ins().icmp(IntCC::Equal, found, expected)))
    }
}

//! Atomic operations that both read and write.

use chevronc_cir::{
    Architecture, Atomicity, BinaryKind, FetchKind, MemoryOrder, Op, Operation, Promise, TypeId, ValueId,
};
use inkwell::values::InstructionOpcode as Opcode;
use inkwell::{AtomicRMWBinOp as Change, IntPredicate};

use super::Lowering;
use super::arithmetic::one;
use crate::builder::Value;
use crate::gpu::nvptx_atomics::{self, Update};
use crate::{Error, Result};

impl<'ctx> Lowering<'_, 'ctx> {
    pub(super) fn refuse_narrow_atomic(&self, operation: &Operation) -> Result<()> {
        match operation.op {
            Op::AtomicFetch { address, .. }
            | Op::AtomicExchange { address, .. }
            | Op::AtomicCompareExchange { address, .. }
                if self.unit.machine.is_opencl() && self.types.size_of(self.pointee(address)) < 4 =>
            {
                Err(Error::at(
                    operation.location,
                    "atomic operations on fewer than 32 bits are not supported on spirv64",
                ))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn atomic_fetch(
        &self,
        kind: FetchKind,
        address: ValueId,
        value: ValueId,
        atomicity: Atomicity,
        fetch_first: bool,
    ) -> Value<'ctx> {
        let ty = self.body.type_of(value);
        let domain = self.domain(ty);
        let change = match kind {
            FetchKind::Add => domain.pick(Change::Add, Change::Add, Change::FAdd),
            FetchKind::Sub => domain.pick(Change::Sub, Change::Sub, Change::FSub),
            FetchKind::And => Change::And,
            FetchKind::Or => Change::Or,
            FetchKind::Xor => Change::Xor,
            FetchKind::Nand => Change::Nand,
            FetchKind::Min => domain.pick(Change::Min, Change::UMin, Change::FMin),
            FetchKind::Max => domain.pick(Change::Max, Change::UMax, Change::FMax),
            FetchKind::UincWrap => Change::UIncWrap,
            FetchKind::UdecWrap => Change::UDecWrap,
        };
        let needs_extension =
            self.is_float(ty) || matches!(kind, FetchKind::Nand | FetchKind::UincWrap | FetchKind::UdecWrap);
        let old = match needs_extension && self.unit.machine.is_opencl() {
            true => self.exchange_until_done(kind, address, value, atomicity),
            false => self.read_modify_write(change, address, value, atomicity),
        };
        if fetch_first { old } else { self.changed_value(kind, ty, old, self.value(value)) }
    }

    pub(super) fn atomic_exchange(
        &self,
        address: ValueId,
        value: ValueId,
        atomicity: Atomicity,
    ) -> Value<'ctx> {
        self.read_modify_write(Change::Xchg, address, value, atomicity)
    }

    fn read_modify_write(
        &self,
        change: Change,
        address: ValueId,
        value: ValueId,
        atomicity: Atomicity,
    ) -> Value<'ctx> {
        let ty = self.body.type_of(value);
        let value = self.widen_for_memory(self.value(value), ty);
        let (builder, address) = (&self.builder, self.value(address));
        let old = match self.unit.machine.architecture {
            Architecture::Nvptx => {
                nvptx_atomics::lower(builder, Update { change, address, value, atomicity })
            }
            _ => builder.read_modify_write(change, address, value, atomicity),
        };
        self.narrow_from_memory(old, ty)
    }

    /// An update that the target has no instruction for. A wrong first guess costs one more round.
    fn exchange_until_done(
        &self,
        kind: FetchKind,
        address: ValueId,
        operand: ValueId,
        atomicity: Atomicity,
    ) -> Value<'ctx> {
        let (builder, ty) = (&self.builder, self.body.type_of(operand));
        let bits = self.unit.types.int_of_size(self.types.size_of(ty));
        let before = builder.block();
        let round = builder.new_block_after(before);
        let after = builder.new_block_after(round);
        builder.jump(round);

        builder.enter(round);
        let guess = builder.phi(bits);
        let old = builder.cast(Opcode::BitCast, guess.as_basic_value(), self.llvm_type(operand));
        let new = builder.cast(Opcode::BitCast, self.changed_value(kind, ty, old, self.value(operand)), bits);
        let operands = [self.value(address), guess.as_basic_value(), new];
        let pair = builder.compare_exchange(operands, atomicity, MemoryOrder::Relaxed, false);
        guess.add_incoming(&[(&bits.const_zero(), before), (&builder.extract_field(pair, 0), round)]);
        builder.branch(builder.extract_field(pair, 1), after, round);

        builder.enter(after);
        old
    }

    /// What an atomic operation wrote, worked out again from what it read.
    fn changed_value(
        &self,
        kind: FetchKind,
        ty: TypeId,
        old: Value<'ctx>,
        operand: Value<'ctx>,
    ) -> Value<'ctx> {
        let builder = &self.builder;
        let apply = |kind| self.binary(kind, ty, [old, operand], Promise::None);
        match kind {
            FetchKind::Add => apply(BinaryKind::Add),
            FetchKind::Sub => apply(BinaryKind::Sub),
            FetchKind::And => apply(BinaryKind::And),
            FetchKind::Or => apply(BinaryKind::Or),
            FetchKind::Xor => apply(BinaryKind::Xor),
            FetchKind::Nand => builder.not(apply(BinaryKind::And)),
            FetchKind::Min => apply(BinaryKind::Min),
            FetchKind::Max => apply(BinaryKind::Max),
            FetchKind::UincWrap => {
                let next = builder.binary(Opcode::Add, old, one(old.get_type()));
                builder.select(
                    builder.compare(IntPredicate::UGE, old, operand),
                    old.get_type().const_zero(),
                    next,
                )
            }
            FetchKind::UdecWrap => {
                // Zero wraps around to the largest number, so one comparison covers both of the resets.
                let previous = builder.binary(Opcode::Sub, old, one(old.get_type()));
                builder.generic_intrinsic("llvm.umin", &[previous, operand])
            }
        }
    }

    /// `values` are the expected one and the desired one.
    pub(super) fn atomic_compare_exchange(
        &self,
        address: ValueId,
        values: [ValueId; 2],
        atomicity: Atomicity,
        failure_order: MemoryOrder,
        weak: bool,
    ) -> (Value<'ctx>, Value<'ctx>) {
        let (builder, types, ty) = (&self.builder, &self.unit.types, self.pointee(address));
        // LLVM compares only integers and pointers.
        let compared =
            if self.is_float(ty) { types.int_of_size(self.types.size_of(ty)) } else { types.memory(ty) };
        let [expected, desired] = values.map(|value| {
            builder.cast(Opcode::BitCast, self.widen_for_memory(self.value(value), ty), compared)
        });
        let pair = builder.compare_exchange(
            [self.value(address), expected, desired],
            atomicity,
            failure_order,
            weak,
        );
        let old = builder.cast(Opcode::BitCast, builder.extract_field(pair, 0), types.memory(ty));
        (self.narrow_from_memory(old, ty), builder.extract_field(pair, 1))
    }
}

//! Lowers a function's body: its blocks and branches here, and each family of operations in a file of its own.

mod address;
mod arithmetic;
mod asm;
mod atomic;
mod call;
mod cast;
mod debug;
mod exception;
mod memory;
mod overflow;

use chevronc_cir::{self as cir, BlockId, Body, Op, Operation, TypeId, ValueId};
use cranelift_entity::SecondaryMap;
use debug::Described;
use inkwell::basic_block::BasicBlock;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{FunctionValue, PhiValue};

use crate::builder::{Builder, Value, instruction};
use crate::constants::Constants;
use crate::unit::Unit;
use crate::{Error, Result, gpu, raw};

struct Lowering<'a, 'ctx> {
    unit: &'a Unit<'ctx>,
    types: &'ctx cir::Types,
    body: &'a Body,
    builder: Builder<'a, 'ctx>,
    /// `None` for the blocks that control never reaches, which are left out.
    blocks: SecondaryMap<BlockId, Option<BasicBlock<'ctx>>>,
    values: SecondaryMap<ValueId, Option<Value<'ctx>>>,
    described: Option<Described<'a, 'ctx>>,
}

pub fn lower(unit: &Unit, id: cir::SymbolId, body: &Body) -> Result<()> {
    let symbol = &unit.cir.symbols[id];
    let function = raw::as_function(unit.symbol(id)).expect("only a function has a body");
    let described = unit.debugging.as_ref().and_then(|debugging| {
        let entry = debugging.attach_to_function(function, symbol.location.scope)?;
        Some(Described::new(debugging, entry, body))
    });
    let mut lowering = Lowering {
        unit,
        types: &unit.cir.types,
        body,
        builder: Builder::new(unit),
        blocks: SecondaryMap::with_capacity(body.blocks.len()),
        values: SecondaryMap::with_capacity(body.values.len()),
        described,
    };
    // In this order a value is defined before its uses.
    let order = body.reverse_post_order(Body::ROOT);
    lowering.create_blocks(function, &order);
    lowering.create_stack_slots();
    lowering.create_slots_for_debugger();
    for block in order {
        lowering.builder.enter(lowering.block(block));
        lowering.copy_for_debugger(body[block].parameters.iter().copied());
        for &op in &body[block].ops {
            lowering.locate(&body[op]);
            lowering.operation(&body[op])?;
            lowering.copy_for_debugger(body[op].results.iter());
            lowering.note_milestone(&body[op]);
        }
    }
    Ok(())
}

impl<'ctx> Lowering<'_, 'ctx> {
    fn value(&self, value: ValueId) -> Value<'ctx> {
        self.values[value].expect("a definition dominates its uses")
    }

    fn values(&self, values: &[ValueId]) -> Vec<Value<'ctx>> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    fn block(&self, block: BlockId) -> BasicBlock<'ctx> {
        self.blocks[block].expect("the block is reachable")
    }

    fn llvm_type(&self, value: ValueId) -> BasicTypeEnum<'ctx> {
        self.unit.types.value(self.body.type_of(value))
    }

    fn pointee(&self, pointer: ValueId) -> TypeId {
        self.types.pointee(self.body.type_of(pointer)).expect("the value is a pointer")
    }

    fn is_signed(&self, ty: TypeId) -> bool {
        self.types.as_int(self.types.lane(ty)).is_some_and(|int| int.signed)
    }

    fn is_float(&self, ty: TypeId) -> bool {
        self.types.as_float(self.types.lane(ty)).is_some()
    }

    /// Makes the reachable blocks, in the order of the source, with a `phi` for each parameter.
    fn create_blocks(&mut self, function: FunctionValue<'ctx>, reachable: &[BlockId]) {
        let mut is_reachable = SecondaryMap::<BlockId, bool>::with_capacity(self.body.blocks.len());
        reachable.iter().for_each(|&block| is_reachable[block] = true);

        for &block in self.body[Body::ROOT].blocks.iter().filter(|&&block| is_reachable[block]) {
            let created = self.unit.context.append_basic_block(function, "");
            self.blocks[block] = Some(created);
            self.builder.enter(created);
            for (index, &parameter) in (0..).zip(&self.body[block].parameters) {
                self.values[parameter] = match block == self.body.entry() {
                    true => function.get_nth_param(index),
                    false => Some(self.builder.phi(self.llvm_type(parameter)).as_basic_value()),
                };
            }
        }
    }

    fn operation(&mut self, operation: &Operation) -> Result<()> {
        operation.location.mark_as_current();
        self.refuse_narrow_atomic(operation)?;
        self.refuse_wide_overflow(operation)?;
        let mut results = operation.results.iter();
        let first_value = match operation.op {
            Op::Overflow { .. } | Op::AtomicCompareExchange { .. } => {
                let (value, flag) = self.value_and_flag(&operation.op, operation.results.first());
                self.values[operation.results.get(1).expect("the operation yields a flag")] = Some(flag);
                Some(value)
            }
            Op::Call(ref call) => self.call(call),
            Op::Asm(ref asm) => self.asm(asm, operation),
            Op::Describe { variable, address } => {
                self.describe(variable, address, operation.location);
                None
            }
            Op::Exception(ref op) => self.exception(op, operation),
            Op::CallIntrinsic { name, ref arguments } => {
                self.call_intrinsic(&self.unit.cir.names[name], arguments, operation)?
            }
            Op::VaArg { list } => Some(self.variadic_argument(list, operation)?),
            Op::Gpu(op) => gpu::lower(&self.builder, op, &|operand| self.value(operand))
                .map_err(|lack| Error::at(operation.location, lack))?,
            ref op => match operation.results.first() {
                Some(result) => Some(self.compute(op, result)),
                None => {
                    self.perform(op);
                    None
                }
            },
        };
        if let Some(result) = results.next() {
            self.values[result] = first_value;
        }
        Ok(())
    }

    fn note_milestone(&self, operation: &Operation) {
        let Some(milestones) = &self.unit.milestones else { return };
        let mut milestones = milestones.borrow_mut();
        if let (Op::Alloca { count: None, .. }, Some(slot)) = (&operation.op, operation.results.first()) {
            // Fixed slots were all made at the start of the function.
            milestones.insert(instruction(self.value(slot)), operation.location);
        } else if let Some(last) = self.builder.block().get_last_instruction() {
            milestones.entry(last).or_insert(operation.location);
        }
    }

    fn value_and_flag(&self, op: &Op, result: Option<ValueId>) -> (Value<'ctx>, Value<'ctx>) {
        let ty = self.body.type_of(result.expect("the operation yields a value"));
        match *op {
            Op::Overflow { kind, left, right } => self.overflow(kind, left, right, ty),
            Op::AtomicCompareExchange { address, expected, desired, atomicity, failure_order, weak } => {
                self.atomic_compare_exchange(address, [expected, desired], atomicity, failure_order, weak)
            }
            _ => unreachable!("{op:?} yields no flag"),
        }
    }

    /// Lowers an operation that has one result.
    fn compute(&self, op: &Op, result: ValueId) -> Value<'ctx> {
        let (builder, ty) = (&self.builder, self.body.type_of(result));
        match *op {
            Op::Alloca { count: None, .. } => self.value(result),
            Op::Alloca { count: Some(count), align, .. } => self.dynamic_stack_slot(result, count, align),
            Op::Load { address, access } => self.load(address, access),
            Op::StackSave => self.stack_save(result),
            Op::GetBitfield { address, ref field, access } => self.get_bitfield(address, field, access, ty),
            Op::SetBitfield { address, value, ref field, access } => {
                self.set_bitfield(address, value, field, access, ty)
            }

            Op::GetGlobal { symbol } => self.get_global(symbol, result),
            Op::PtrStride { base, stride } => self.ptr_stride(base, stride),
            Op::PtrOffset { base, bytes } => {
                builder.element_address(builder.int_type(8), self.value(base), &[self.value(bytes)], 0)
            }
            Op::PtrDiff { left, right } => self.ptr_diff(left, right, result),
            Op::GetElement { base, index } => self.get_element(base, index),
            Op::GetMember { base, index, .. } => self.get_member(base, index),
            Op::GetRuntimeMember { base, member } => self.offset_by(self.value(base), self.value(member)),
            Op::BaseClassAddr { derived, offset, nonnull } => {
                self.base_class_address(derived, offset, nonnull)
            }

            Op::Const { value } => self.constant(value),
            Op::Unary { kind, operand, promise } => self.unary(kind, operand, promise),
            Op::Binary { kind, left, right, promise } => {
                self.binary(kind, ty, [self.value(left), self.value(right)], promise)
            }
            Op::Shift { direction, value, amount } => self.shift(direction, value, amount),
            Op::Cmp { predicate, left, right } => self.compare(predicate, left, right),
            Op::Cast { kind, operand } => self.cast(kind, operand, ty),
            Op::Select { condition, if_true, if_false } => {
                builder.select(self.value(condition), self.value(if_true), self.value(if_false))
            }
            Op::Bit { kind, operand, poison_zero } => self.bit(kind, self.value(operand), poison_zero),
            Op::Math { function, ref operands } => self.math(function, operands),
            Op::IsFpClass { operand, classes } => builder
                .generic_intrinsic("llvm.is.fpclass", &[self.value(operand), builder.i32(classes.into())]),
            Op::ExtractMember { record, index } => self.extract_member(record, index, ty),
            Op::InsertMember { record, index, value } => self.insert_member(record, index, value),
            Op::VecExtract { vector, index } => builder.extract_lane(self.value(vector), self.value(index)),
            Op::VecInsert { vector, index, value } => {
                builder.insert_lane(self.value(vector), self.value(index), self.value(value))
            }
            Op::VecSplat { value } => builder.splat(self.value(value), self.llvm_type(result)),
            Op::VecShuffle { first, second, ref indices } => {
                builder.shuffle(self.value(first), self.value(second), indices)
            }
            Op::Expect { value, expected } => {
                builder.generic_intrinsic("llvm.expect", &self.values(&[value, expected]))
            }

            Op::AtomicFetch { kind, address, value, atomicity, fetch_first } => {
                self.atomic_fetch(kind, address, value, atomicity, fetch_first)
            }
            Op::AtomicExchange { address, value, atomicity } => {
                self.atomic_exchange(address, value, atomicity)
            }
            _ => panic!("{op:?} reached the flat stage"),
        }
    }

    /// Lowers an operation that has no result.
    fn perform(&self, op: &Op) {
        let builder = &self.builder;
        match *op {
            Op::Store { value, address, access } => self.store(value, address, access),
            Op::Copy { source, destination, source_align, destination_align, volatile } => {
                self.copy([(destination, destination_align), (source, source_align)], volatile);
            }
            Op::MemCopy { destination, source, length, overlap } => {
                self.copy_bytes(
                    [destination, source, length].map(|operand| self.value(operand)),
                    overlap,
                    false,
                );
            }
            Op::MemSet { destination, byte, length } => {
                self.set_bytes([destination, byte, length].map(|operand| self.value(operand)), false);
            }
            Op::StackRestore { saved } => self.stack_restore(saved),
            Op::Assume { condition } => {
                _ = builder.call_intrinsic("llvm.assume", &[], &[self.value(condition)])
            }
            Op::VaStart { list } => self.change_variadic_list("llvm.va_start", &[list]),
            Op::VaEnd { list } => self.change_variadic_list("llvm.va_end", &[list]),
            Op::VaCopy { destination, source } => {
                self.change_variadic_list("llvm.va_copy", &[destination, source])
            }
            Op::AtomicFence { atomicity } => builder.fence(atomicity),

            Op::Return { value } => builder.return_with(value.map(|value| self.value(value))),
            Op::Br { target, ref arguments } => self.jump(target, arguments),
            Op::BrCond { condition, if_true, if_false } => {
                builder.branch(self.value(condition), self.block(if_true), self.block(if_false));
            }
            Op::SwitchFlat { value, default, ref cases } => {
                let constants = Constants::new(self.unit);
                let cases = cases.iter().map(|&(case, target)| (constants.value(case), self.block(target)));
                builder.switch(self.value(value), self.block(default), cases);
            }
            Op::Trap => {
                builder.call_intrinsic("llvm.trap", &[], &[]);
                builder.unreachable();
            }
            Op::Unreachable => builder.unreachable(),
            _ => panic!("{op:?} reached the flat stage"),
        }
    }

    fn jump(&self, target: BlockId, arguments: &[ValueId]) {
        for (&parameter, &argument) in self.body[target].parameters.iter().zip(arguments) {
            let phi = PhiValue::try_from(instruction(self.value(parameter))).expect("a parameter is a phi");
            phi.add_incoming(&[(&self.value(argument), self.builder.block())]);
        }
        self.builder.jump(self.block(target));
    }
}

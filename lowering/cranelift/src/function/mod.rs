//! Lowers a function's body: its blocks and branches here, and each family of operations in a file of its own.

mod address;
mod arithmetic;
mod asm;
mod atomic;
mod call;
mod cast;
mod float;
mod memory;
mod slots;
mod vector;

use chevronc_cir::{
    BlockId, Body, CastKind, ConstantId, Op, Operation, Symbol, SymbolId, SyncScope, TypeId, Types, ValueId,
};
use cranelift_codegen::ir::{self, Block, BlockArg, InstBuilder, TrapCode, Value};
use cranelift_entity::SecondaryMap;
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, FunctionBuilderContext, Switch, Variable};
use smallvec::SmallVec;

use crate::signature::signature;
use crate::unit::Unit;
use crate::{Result, data, needs_llvm, types};

const TRAP: TrapCode = TrapCode::unwrap_user(1);
/// LLVM's intrinsics that change only the speed.
const HINTS: [&str; 2] = ["prefetch", "x86.sse2.pause"];

struct Lowering<'a, 'unit> {
    unit: &'a mut Unit<'unit>,
    types: &'a Types,
    body: &'a Body,
    builder: FunctionBuilder<'a>,
    blocks: SecondaryMap<BlockId, Option<Block>>,
    values: SecondaryMap<ValueId, Option<Value>>,
    /// The stack slots that live in registers. They have no entry in `values`.
    variables: SecondaryMap<ValueId, Option<Variable>>,
    /// The values that are addresses of known functions, so that calls through them can be direct.
    functions: SecondaryMap<ValueId, Option<SymbolId>>,
}

pub fn lower(unit: &mut Unit, symbol: &Symbol, scratch: &mut FunctionBuilderContext) -> Result<ir::Function> {
    let types = &unit.cir.types;
    let ty = types.as_function(symbol.ty).expect("a function has a function type");
    let attributes = &symbol.as_function().expect("the symbol is a function").attributes;
    let body = symbol.body().expect("the function is a definition");
    let mut function = ir::Function::new();
    function.signature = signature(types, &ty.parameters, ty.result, attributes)?;

    let mut lowering = Lowering {
        unit,
        types,
        body,
        builder: FunctionBuilder::new(&mut function, scratch),
        blocks: SecondaryMap::with_capacity(body.blocks.len()),
        values: SecondaryMap::with_capacity(body.values.len()),
        variables: SecondaryMap::new(),
        functions: SecondaryMap::new(),
    };
    // In this order a value is defined before its uses.
    let order = body.reverse_post_order(Body::ROOT);
    lowering.create_blocks(&order)?;
    for block in order {
        lowering.builder.switch_to_block(lowering.block(block));
        if block == body.entry() {
            lowering.receive_parameters()?;
            lowering.create_stack_slots()?;
        }
        body[block].ops.iter().try_for_each(|&op| {
            body[op].location.mark_as_current();
            lowering.operation(&body[op])
        })?;
    }
    lowering.builder.seal_all_blocks();
    lowering.builder.finalize(lowering.unit.output.target_config());
    Ok(function)
}

impl<'a> Lowering<'a, '_> {
    fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    fn value(&self, value: ValueId) -> Value {
        self.values[value].expect("a definition dominates its uses")
    }

    fn block(&self, block: BlockId) -> Block {
        self.blocks[block].expect("the block is reachable")
    }

    fn machine_type(&self, value: Value) -> ir::Type {
        self.builder.func.dfg.value_type(value)
    }

    fn scalar(&self, ty: TypeId) -> Result<ir::Type> {
        types::scalar(self.types, ty)
    }

    fn is_aggregate(&self, ty: TypeId) -> bool {
        types::is_aggregate(self.types, ty)
    }

    fn is_signed(&self, ty: TypeId) -> bool {
        self.types.as_int(ty).is_some_and(|int| int.signed)
    }

    fn pointee(&self, pointer: ValueId) -> TypeId {
        self.types.pointee(self.body.type_of(pointer)).expect("the value is a pointer")
    }

    fn create_blocks(&mut self, reachable: &[BlockId]) -> Result<()> {
        for &block in reachable {
            let created = self.builder.create_block();
            self.blocks[block] = Some(created);
            if block == self.body.entry() {
                self.builder.append_block_params_for_function_params(created);
                continue;
            }
            for &parameter in &self.body[block].parameters {
                let ty = self.scalar(self.body.type_of(parameter))?;
                self.values[parameter] = Some(self.builder.append_block_param(created, ty));
            }
        }
        Ok(())
    }

    fn operation(&mut self, operation: &Operation) -> Result<()> {
        let Some(result) = operation.results.first() else { return self.perform(&operation.op) };
        let ty = self.body.type_of(result);
        let (value, flag) = match operation.op {
            Op::Alloca { count: None, .. } => return Ok(()),
            Op::Overflow { kind, left, right } => self.overflow(kind, left, right, ty)?,
            Op::AtomicCompareExchange { address, expected, desired, .. } => {
                self.atomic_compare_exchange(address, expected, desired)?
            }
            ref op => {
                self.functions[result] = self.function_named_by(op);
                self.values[result] = Some(self.compute(op, ty)?);
                return Ok(());
            }
        };
        self.values[result] = Some(value);
        self.values[operation.results.get(1).expect("the operation yields a flag")] = Some(flag);
        Ok(())
    }

    fn function_named_by(&self, op: &Op) -> Option<SymbolId> {
        match *op {
            Op::GetGlobal { symbol } => self.unit.cir.symbols[symbol].as_function().map(|_| symbol),
            Op::Cast { kind: CastKind::Bitcast, operand } => self.functions[operand],
            _ => None,
        }
    }

    /// Lowers an operation that has one result.
    fn compute(&mut self, op: &Op, ty: TypeId) -> Result<Value> {
        Ok(match *op {
            _ if self.is_lane_wise(op, ty) => self.lane_wise(op, ty)?,
            Op::Load { address, access } => self.load(address, access)?,
            Op::GetBitfield { address, ref field, access } => {
                self.get_bitfield(address, field, access, ty)?
            }
            Op::SetBitfield { address, value, ref field, access } => {
                self.set_bitfield(address, value, field, access)?
            }
            Op::ExtractMember { record, index } => self.extract_member(record, index, ty)?,
            Op::InsertMember { record, index, value } => self.insert_member(record, index, value)?,

            Op::GetGlobal { symbol } => self.symbol_address(symbol),
            Op::PtrStride { base, stride } => self.element_address(base, stride, self.pointee(base)),
            Op::PtrDiff { left, right } => self.ptr_diff(left, right, ty)?,
            Op::GetElement { base, index } => {
                self.element_address(base, index, self.types.pointee(ty).expect("the result is a pointer"))
            }
            Op::GetMember { base, index, .. } => {
                self.offset_by(self.value(base), self.types.member_offset(self.pointee(base), index) as i64)
            }
            Op::GetRuntimeMember { base, member } => self.element_address(base, member, TypeId::U8),
            Op::BaseClassAddr { derived, offset, nonnull } => {
                self.base_class_address(derived, offset, nonnull)
            }

            Op::Const { value } => self.constant(value)?,
            Op::Unary { kind, operand, .. } => self.unary(kind, ty, self.value(operand))?,
            Op::Binary { kind, left, right, .. } => {
                self.binary(kind, ty, self.value(left), self.value(right))?
            }
            Op::Shift { direction, value, amount } => {
                self.shift(direction, ty, self.value(value), self.value(amount))?
            }
            Op::Cmp { predicate, left, right } => {
                self.compare(predicate, self.body.type_of(left), self.value(left), self.value(right))
            }
            Op::Cast { kind, operand } => {
                self.cast(kind, self.value(operand), self.body.type_of(operand), ty)?
            }
            Op::Select { condition, if_true, if_false } => {
                let [condition, if_true, if_false] =
                    [condition, if_true, if_false].map(|value| self.value(value));
                self.ins().select(condition, if_true, if_false)
            }
            Op::Bit { kind, operand, .. } => self.bit(kind, ty, self.value(operand))?,
            Op::Math { function, ref operands } => {
                let operands: SmallVec<[Value; 3]> =
                    operands.iter().map(|&operand| self.value(operand)).collect();
                self.math(function, ty, &operands)?
            }
            Op::IsFpClass { operand, classes } => self.is_in_classes(self.value(operand), classes),
            Op::VecExtract { vector, index } => self.extract_lane(vector, index)?,
            Op::VecInsert { vector, index, value } => self.insert_lane(vector, index, value)?,
            Op::VecShuffle { first, second, ref indices } => self.shuffle([first, second], indices, ty)?,
            Op::Expect { value, .. } => self.value(value),

            Op::Call(ref call) => self.call(call)?.expect("the callee returns a value"),
            Op::Asm(ref asm) => self.asm(asm, ty)?.expect("the assembly has outputs"),
            Op::AtomicFetch { kind, address, value, fetch_first, .. } => {
                self.atomic_fetch(kind, address, value, fetch_first)?
            }
            Op::AtomicExchange { address, value, .. } => self.atomic_exchange(address, value)?,
            _ => return needs_llvm(missing_feature(op)),
        })
    }

    /// Lowers an operation that has no result.
    fn perform(&mut self, op: &Op) -> Result<()> {
        let target = self.unit.output.target_config();
        match *op {
            Op::Store { value, address, access } => self.store(value, address, access)?,
            Op::Copy { source, destination, .. } => {
                self.copy(
                    self.value(destination),
                    self.value(source),
                    self.types.size_of(self.pointee(source)),
                );
            }
            Op::MemCopy { destination, source, length, .. } => {
                self.builder.call_memmove(
                    target,
                    self.value(destination),
                    self.value(source),
                    self.value(length),
                );
            }
            Op::MemSet { destination, byte, length } => {
                self.builder.call_memset(
                    target,
                    self.value(destination),
                    self.value(byte),
                    self.value(length),
                );
            }
            Op::Assume { .. } | Op::VaEnd { .. } => {}
            Op::CallIntrinsic { name, .. } if HINTS.contains(&&self.unit.cir.names[name]) => {}
            Op::Call(ref call) => _ = self.call(call)?,
            Op::Asm(ref asm) => _ = self.asm(asm, TypeId::VOID)?,
            Op::AtomicFence { atomicity } if atomicity.scope == SyncScope::SingleThread => {
                _ = self.ins().sequence_point()
            }
            Op::AtomicFence { .. } => _ = self.ins().fence(),

            Op::Return { value } => self.return_with(value)?,
            Op::Br { target, ref arguments } => {
                let arguments: Vec<BlockArg> =
                    arguments.iter().map(|&value| self.value(value).into()).collect();
                let target = self.block(target);
                self.ins().jump(target, &arguments);
            }
            Op::BrCond { condition, if_true, if_false } => {
                let (condition, if_true, if_false) =
                    (self.value(condition), self.block(if_true), self.block(if_false));
                self.ins().brif(condition, if_true, &[], if_false, &[]);
            }
            Op::SwitchFlat { value, default, ref cases } => self.switch(self.value(value), default, cases),
            Op::Trap | Op::Unreachable => _ = self.ins().trap(TRAP),
            _ => return needs_llvm(missing_feature(op)),
        }
        Ok(())
    }

    fn switch(&mut self, value: Value, default: BlockId, cases: &[(ConstantId, BlockId)]) {
        let significant_bits = u128::MAX >> (u128::BITS - self.machine_type(value).bits());
        let mut switch = Switch::new();
        for &(case, target) in cases {
            switch.set_entry(data::bits(self.unit.cir, case) & significant_bits, self.block(target));
        }
        let default = self.block(default);
        switch.emit(&mut self.builder, value, default);
    }
}

fn missing_feature(op: &Op) -> &'static str {
    match op {
        Op::Alloca { .. } | Op::StackSave | Op::StackRestore { .. } => "variable-length arrays",
        Op::VaStart { .. } | Op::VaCopy { .. } | Op::VaArg { .. } => "functions that read variadic arguments",
        Op::PtrOffset { .. } => "vectorised kernels",
        Op::CallIntrinsic { .. } => "LLVM's intrinsics",
        Op::Gpu(_) => "code for a GPU",
        Op::Exception(_) => "code that catches exceptions or cleans up after them",
        _ => panic!("{op:?} reached the flat stage"),
    }
}

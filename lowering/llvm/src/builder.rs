//! Appends instructions. CIR's verifier has checked the types, so unlike inkwell's builder this one takes
//! any [`Value`] and cannot fail.

use chevronc_cir::{Align, Atomicity, MemoryOrder, SyncScope};
use inkwell::basic_block::BasicBlock;
use inkwell::builder::BuilderError;
use inkwell::intrinsics::Intrinsic;
use inkwell::llvm_sys::LLVMGEPNoWrapFlags;
use inkwell::types::{BasicType, BasicTypeEnum, FunctionType, VectorType};
use inkwell::values::{
    BasicMetadataValueEnum, BasicValue, BasicValueEnum, CallSiteValue, FunctionValue,
    InstructionOpcode as Opcode, InstructionValue, PhiValue,
};
use inkwell::{AtomicOrdering, AtomicRMWBinOp, FloatPredicate, IntPredicate};
use smallvec::SmallVec;

use crate::unit::Unit;
use crate::{debug, gpu, raw};

pub type Value<'ctx> = BasicValueEnum<'ctx>;

pub struct Builder<'a, 'ctx> {
    pub unit: &'a Unit<'ctx>,
    inner: inkwell::builder::Builder<'ctx>,
}

#[track_caller]
fn built<T>(result: Result<T, BuilderError>) -> T {
    result.expect("the builder is in a block, and the operands fit the instruction")
}

/// The instruction that has just been built for `value`, which cannot have been folded to a constant.
pub fn instruction(value: Value<'_>) -> InstructionValue<'_> {
    value.as_instruction_value().expect("the value is an instruction")
}

pub fn ordering(order: MemoryOrder) -> AtomicOrdering {
    match order {
        MemoryOrder::Relaxed => AtomicOrdering::Monotonic,
        MemoryOrder::Acquire => AtomicOrdering::Acquire,
        MemoryOrder::Release => AtomicOrdering::Release,
        MemoryOrder::AcqRel => AtomicOrdering::AcquireRelease,
        MemoryOrder::SeqCst => AtomicOrdering::SequentiallyConsistent,
    }
}

fn lane_bits(ty: BasicTypeEnum) -> u32 {
    match ty {
        BasicTypeEnum::VectorType(vector) => lane_bits(vector.get_element_type()),
        BasicTypeEnum::FloatType(float) => float.get_bit_width(),
        int => int.into_int_type().get_bit_width(),
    }
}

impl<'a, 'ctx> Builder<'a, 'ctx> {
    pub fn new(unit: &'a Unit<'ctx>) -> Self {
        Builder { unit, inner: unit.context.create_builder() }
    }

    pub fn bool(&self, value: bool) -> Value<'ctx> {
        self.unit.context.bool_type().const_int(value.into(), false).into()
    }

    pub fn i32(&self, value: i32) -> Value<'ctx> {
        self.unit.context.i32_type().const_int(value as u64, true).into()
    }

    pub fn i64(&self, value: i64) -> Value<'ctx> {
        self.unit.context.i64_type().const_int(value as u64, true).into()
    }

    pub fn int_type(&self, bits: u32) -> BasicTypeEnum<'ctx> {
        self.unit.types.int(bits).into()
    }

    // Control flow.

    pub fn block(&self) -> BasicBlock<'ctx> {
        self.inner.get_insert_block().expect("the builder is in a block")
    }

    pub fn enter(&self, block: BasicBlock<'ctx>) {
        self.inner.position_at_end(block);
    }

    pub fn locate(&self, location: debug::Node) {
        location.set_as_location(&self.inner);
    }

    pub fn new_block_after(&self, block: BasicBlock<'ctx>) -> BasicBlock<'ctx> {
        self.unit.context.insert_basic_block_after(block, "")
    }

    pub fn phi(&self, ty: BasicTypeEnum<'ctx>) -> PhiValue<'ctx> {
        built(self.inner.build_phi(ty, ""))
    }

    pub fn jump(&self, target: BasicBlock<'ctx>) {
        built(self.inner.build_unconditional_branch(target));
    }

    pub fn branch(&self, condition: Value<'ctx>, if_true: BasicBlock<'ctx>, if_false: BasicBlock<'ctx>) {
        built(self.inner.build_conditional_branch(condition.into_int_value(), if_true, if_false));
    }

    pub fn switch(
        &self,
        value: Value<'ctx>,
        default: BasicBlock<'ctx>,
        cases: impl Iterator<Item = (Value<'ctx>, BasicBlock<'ctx>)>,
    ) {
        let cases: Vec<_> = cases.map(|(case, target)| (case.into_int_value(), target)).collect();
        built(self.inner.build_switch(value.into_int_value(), default, &cases));
    }

    pub fn return_with(&self, value: Option<Value<'ctx>>) {
        built(self.inner.build_return(value.as_ref().map(|value| value as &dyn BasicValue)));
    }

    pub fn unreachable(&self) {
        built(self.inner.build_unreachable());
    }

    // Values.

    pub fn binary(&self, opcode: Opcode, left: Value<'ctx>, right: Value<'ctx>) -> Value<'ctx> {
        built(self.inner.build_binop(opcode, left, right, ""))
    }

    pub fn not(&self, operand: Value<'ctx>) -> Value<'ctx> {
        match operand {
            Value::VectorValue(vector) => built(self.inner.build_not(vector, "")).into(),
            int => built(self.inner.build_not(int.into_int_value(), "")).into(),
        }
    }

    pub fn negate_float(&self, operand: Value<'ctx>) -> Value<'ctx> {
        match operand {
            Value::VectorValue(vector) => built(self.inner.build_float_neg(vector, "")).into(),
            float => built(self.inner.build_float_neg(float.into_float_value(), "")).into(),
        }
    }

    pub fn compare(&self, predicate: IntPredicate, left: Value<'ctx>, right: Value<'ctx>) -> Value<'ctx> {
        let inner = &self.inner;
        match (left, right) {
            (Value::VectorValue(left), Value::VectorValue(right)) => {
                built(inner.build_int_compare(predicate, left, right, "")).into()
            }
            (Value::PointerValue(left), Value::PointerValue(right)) => {
                built(inner.build_int_compare(predicate, left, right, "")).into()
            }
            _ => built(inner.build_int_compare(predicate, left.into_int_value(), right.into_int_value(), ""))
                .into(),
        }
    }

    pub fn compare_floats(
        &self,
        predicate: FloatPredicate,
        left: Value<'ctx>,
        right: Value<'ctx>,
    ) -> Value<'ctx> {
        if let (Value::VectorValue(left), Value::VectorValue(right)) = (left, right) {
            return built(self.inner.build_float_compare(predicate, left, right, "")).into();
        }
        let (left, right) = (left.into_float_value(), right.into_float_value());
        built(self.inner.build_float_compare(predicate, left, right, "")).into()
    }

    pub fn is_zero(&self, value: Value<'ctx>) -> Value<'ctx> {
        self.compare(IntPredicate::EQ, value, value.get_type().const_zero())
    }

    pub fn is_nonzero(&self, value: Value<'ctx>) -> Value<'ctx> {
        self.compare(IntPredicate::NE, value, value.get_type().const_zero())
    }

    pub fn select(&self, condition: Value<'ctx>, if_true: Value<'ctx>, if_false: Value<'ctx>) -> Value<'ctx> {
        built(match condition {
            Value::VectorValue(lanes) => self.inner.build_select(lanes, if_true, if_false, ""),
            condition => self.inner.build_select(condition.into_int_value(), if_true, if_false, ""),
        })
    }

    /// A value that already has the type is returned as it is.
    pub fn cast(&self, opcode: Opcode, value: Value<'ctx>, ty: impl BasicType<'ctx>) -> Value<'ctx> {
        built(self.inner.build_cast(opcode, value, ty, ""))
    }

    /// Casts with `widen` or `narrow`, as the widths require.
    pub fn resize(
        &self,
        [widen, narrow]: [Opcode; 2],
        value: Value<'ctx>,
        ty: BasicTypeEnum<'ctx>,
    ) -> Value<'ctx> {
        self.cast(if lane_bits(value.get_type()) < lane_bits(ty) { widen } else { narrow }, value, ty)
    }

    pub fn resize_int(&self, value: Value<'ctx>, signed: bool, ty: BasicTypeEnum<'ctx>) -> Value<'ctx> {
        self.resize([if signed { Opcode::SExt } else { Opcode::ZExt }, Opcode::Trunc], value, ty)
    }

    pub fn resize_unsigned(&self, value: Value<'ctx>, bits: u32) -> Value<'ctx> {
        self.resize_int(value, false, self.int_type(bits))
    }

    pub fn extract_field(&self, record: Value<'ctx>, index: u32) -> Value<'ctx> {
        built(self.inner.build_extract_value(record.into_struct_value(), index, ""))
    }

    pub fn insert_field(&self, record: Value<'ctx>, index: u32, value: Value<'ctx>) -> Value<'ctx> {
        built(self.inner.build_insert_value(record.into_struct_value(), value, index, ""))
            .as_basic_value_enum()
    }

    pub fn extract_lane(&self, vector: Value<'ctx>, index: Value<'ctx>) -> Value<'ctx> {
        built(self.inner.build_extract_element(vector.into_vector_value(), index.into_int_value(), ""))
    }

    pub fn insert_lane(&self, vector: Value<'ctx>, index: Value<'ctx>, value: Value<'ctx>) -> Value<'ctx> {
        built(self.inner.build_insert_element(vector.into_vector_value(), value, index.into_int_value(), ""))
            .into()
    }

    pub fn splat(&self, value: Value<'ctx>, ty: BasicTypeEnum<'ctx>) -> Value<'ctx> {
        let first = self.insert_lane(raw::poison(ty), self.i32(0), value);
        self.shuffle(first, raw::poison(ty), &vec![0; ty.into_vector_type().get_size() as usize])
    }

    pub fn shuffle(&self, first: Value<'ctx>, second: Value<'ctx>, indices: &[u32]) -> Value<'ctx> {
        let indices: Vec<_> = indices.iter().map(|&index| self.i32(index as i32)).collect();
        let (first, second) = (first.into_vector_value(), second.into_vector_value());
        built(self.inner.build_shuffle_vector(first, second, VectorType::const_vector(&indices), "")).into()
    }

    // Memory.

    pub fn alloca(&self, ty: BasicTypeEnum<'ctx>, count: Option<Value<'ctx>>, align: Align) -> Value<'ctx> {
        let slot = match count {
            None => built(self.inner.build_alloca(ty, "")).into(),
            Some(count) => built(self.inner.build_array_alloca(ty, count.into_int_value(), "")).into(),
        };
        set_align(instruction(slot), align);
        slot
    }

    pub fn load(&self, ty: BasicTypeEnum<'ctx>, address: Value<'ctx>, align: Align) -> Value<'ctx> {
        let value = built(self.inner.build_load(ty, address.into_pointer_value(), ""));
        set_align(instruction(value), align);
        value
    }

    pub fn store(&self, value: Value<'ctx>, address: Value<'ctx>, align: Align) -> InstructionValue<'ctx> {
        let store = built(self.inner.build_store(address.into_pointer_value(), value));
        set_align(store, align);
        store
    }

    pub fn element_address(
        &self,
        pointee: BasicTypeEnum<'ctx>,
        base: Value<'ctx>,
        indices: &[Value<'ctx>],
        flags: LLVMGEPNoWrapFlags,
    ) -> Value<'ctx> {
        // Hand-written `offsetof` macros start from null, which is in the bounds of nothing.
        let flags = if raw::is_zero(base) { 0 } else { flags };
        raw::element_address(&self.inner, pointee, base, indices, flags)
    }

    pub fn read_modify_write(
        &self,
        operation: AtomicRMWBinOp,
        address: Value<'ctx>,
        value: Value<'ctx>,
        atomicity: Atomicity,
    ) -> Value<'ctx> {
        let old = raw::read_modify_write(&self.inner, operation, address, value, ordering(atomicity.order));
        self.set_scope(instruction(old), atomicity);
        // Without these promises, AMD's targets replace most operations with a loop of exchanges.
        if self.unit.machine.is_amd() && atomicity.scope != SyncScope::System {
            self.mark(old, "amdgpu.no.fine.grained.memory");
            self.mark(old, "amdgpu.no.remote.memory");
        }
        old
    }

    /// Takes the address, the expected value and the desired one. Yields the old value and a flag, as a pair.
    pub fn compare_exchange(
        &self,
        operands: [Value<'ctx>; 3],
        atomicity: Atomicity,
        failure_order: MemoryOrder,
        weak: bool,
    ) -> Value<'ctx> {
        let orderings = [atomicity.order, failure_order].map(ordering);
        let pair = raw::compare_exchange(&self.inner, operands, orderings, weak);
        self.set_scope(instruction(pair), atomicity);
        pair
    }

    pub fn fence(&self, atomicity: Atomicity) {
        match atomicity.order {
            MemoryOrder::Relaxed => {}
            _ if self.unit.machine.is_opencl() => gpu::spirv::fence(self, atomicity.scope),
            order => self.set_scope(built(self.inner.build_fence(ordering(order), false, "")), atomicity),
        }
    }

    pub fn set_scope(&self, atomic: InstructionValue<'ctx>, atomicity: Atomicity) {
        let scope = gpu::scope_name(self.unit.machine, atomicity.scope);
        raw::set_sync_scope(self.unit.llvm.get_context(), atomic, scope);
    }

    /// Attaches metadata that has no operands.
    pub fn mark(&self, value: Value<'ctx>, kind: &str) {
        let context = self.unit.context;
        let marked = instruction(value).set_metadata(context.metadata_node(&[]), context.get_kind_id(kind));
        marked.expect("the metadata is a node");
    }

    // Calls.

    pub fn call(
        &self,
        ty: FunctionType<'ctx>,
        callee: Value<'ctx>,
        arguments: &[Value<'ctx>],
    ) -> CallSiteValue<'ctx> {
        let arguments: SmallVec<[BasicMetadataValueEnum; 8]> =
            arguments.iter().map(|&value| value.into()).collect();
        built(self.inner.build_indirect_call(ty, callee.into_pointer_value(), &arguments, ""))
    }

    /// Calls a function that states no attributes for its parameters.
    pub fn call_directly(
        &self,
        function: FunctionValue<'ctx>,
        arguments: &[Value<'ctx>],
    ) -> Option<Value<'ctx>> {
        let site =
            self.call(function.get_type(), function.as_global_value().as_pointer_value().into(), arguments);
        site.set_call_convention(function.get_call_conventions());
        site.try_as_basic_value().basic()
    }

    pub fn invoke(
        &self,
        ty: FunctionType<'ctx>,
        callee: Value<'ctx>,
        arguments: &[Value<'ctx>],
        [normal, unwind]: [BasicBlock<'ctx>; 2],
    ) -> CallSiteValue<'ctx> {
        built(self.inner.build_indirect_invoke(
            ty,
            callee.into_pointer_value(),
            arguments,
            normal,
            unwind,
            "",
        ))
    }

    pub fn landing_pad(
        &self,
        ty: BasicTypeEnum<'ctx>,
        personality: FunctionValue<'ctx>,
        caught_types: &[Value<'ctx>],
        is_cleanup: bool,
    ) -> Value<'ctx> {
        built(self.inner.build_landing_pad(ty, personality, caught_types, is_cleanup, ""))
    }

    pub fn resume(&self, in_flight: Value<'ctx>) {
        built(self.inner.build_resume(in_flight));
    }

    /// `overloads` are the types that the intrinsic's full name ends in.
    pub fn call_intrinsic(
        &self,
        name: &str,
        overloads: &[BasicTypeEnum<'ctx>],
        arguments: &[Value<'ctx>],
    ) -> CallSiteValue<'ctx> {
        let function =
            Intrinsic::find(name).and_then(|found| found.get_declaration(&self.unit.llvm, overloads));
        let function = function.unwrap_or_else(|| panic!("LLVM has no intrinsic {name}"));
        self.call(function.get_type(), function.as_global_value().as_pointer_value().into(), arguments)
    }

    /// Calls an intrinsic that yields a value.
    pub fn intrinsic(
        &self,
        name: &str,
        overloads: &[BasicTypeEnum<'ctx>],
        arguments: &[Value<'ctx>],
    ) -> Value<'ctx> {
        self.call_intrinsic(name, overloads, arguments).try_as_basic_value().unwrap_basic()
    }

    /// Calls an intrinsic that yields a value and is overloaded on the type of its first argument.
    pub fn generic_intrinsic(&self, name: &str, arguments: &[Value<'ctx>]) -> Value<'ctx> {
        self.intrinsic(name, &[arguments[0].get_type()], arguments)
    }

    pub fn next_variadic_argument(&self, list: Value<'ctx>, ty: BasicTypeEnum<'ctx>) -> Value<'ctx> {
        built(self.inner.build_va_arg(list.into_pointer_value(), ty, ""))
    }
}

fn set_align(instruction: InstructionValue, align: Align) {
    instruction.set_alignment(align.bytes() as u32).expect("the instruction touches memory");
}

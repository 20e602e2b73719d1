//! Appends instructions. CIR's verifier has checked the types, so unlike inkwell's builder this one takes
//! any [`Value`] and cannot fail.

mod call;
mod memory;

use chevronc_cir::MemoryOrder;
use inkwell::basic_block::BasicBlock;
use inkwell::builder::BuilderError;
use inkwell::types::{BasicType, BasicTypeEnum, VectorType};
use inkwell::values::{BasicValue, BasicValueEnum, InstructionOpcode as Opcode, InstructionValue, PhiValue};
use inkwell::{AtomicOrdering, FloatPredicate, IntPredicate};

use crate::unit::Unit;
use crate::{debug, raw};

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
        let resized =
            self.resize([if signed { Opcode::SExt } else { Opcode::ZExt }, Opcode::Trunc], value, ty);
        // LLVM 22's back end for SPIR-V would join this with a later extension, into an `and` of two widths.
        let is_narrowed = lane_bits(ty) < lane_bits(value.get_type()) && !raw::is_constant(resized);
        if is_narrowed && self.unit.machine.is_opencl() { raw::freeze(&self.inner, resized) } else { resized }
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
}

//! Arithmetic, comparisons and bit operations, on scalars and vectors.

use chevronc_cir::{
    Architecture, BinaryKind, BitKind, MathFunction, Predicate, Promise, ShiftDirection, TypeId, UnaryKind,
    ValueId,
};
use inkwell::types::{BasicTypeEnum, VectorType};
use inkwell::values::{BasicValue, FastMathFlags, InstructionOpcode as Opcode};
use inkwell::{FloatPredicate, IntPredicate};

use super::Lowering;
use crate::builder::Value;

/// Classes of `llvm.is.fpclass`.
const NEGATIVE_ZERO: i32 = 1 << 5;
const POSITIVE_ZERO: i32 = 1 << 6;

/// What decides between LLVM's variants of one operation.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Domain {
    Signed,
    Unsigned,
    Float,
}

impl Domain {
    pub(super) fn pick<T>(self, signed: T, unsigned: T, float: T) -> T {
        match self {
            Domain::Signed => signed,
            Domain::Unsigned => unsigned,
            Domain::Float => float,
        }
    }
}

impl<'ctx> Lowering<'_, 'ctx> {
    pub(super) fn domain(&self, ty: TypeId) -> Domain {
        match (self.is_float(ty), self.is_signed(ty)) {
            (true, _) => Domain::Float,
            (_, true) => Domain::Signed,
            _ => Domain::Unsigned,
        }
    }

    pub(super) fn unary(&self, kind: UnaryKind, operand: ValueId, promise: Promise) -> Value<'ctx> {
        let (ty, operand) = (self.body.type_of(operand), self.value(operand));
        let llvm_type = operand.get_type();
        match kind {
            UnaryKind::Inc => self.binary(BinaryKind::Add, ty, [operand, one(llvm_type)], promise),
            UnaryKind::Dec => self.binary(BinaryKind::Sub, ty, [operand, one(llvm_type)], promise),
            UnaryKind::Minus if self.is_float(ty) => {
                with_promise(self.builder.negate_float(operand), promise)
            }
            UnaryKind::Minus => self.binary(BinaryKind::Sub, ty, [llvm_type.const_zero(), operand], promise),
            UnaryKind::Not => self.builder.not(operand),
        }
    }

    pub(super) fn binary(
        &self,
        kind: BinaryKind,
        ty: TypeId,
        operands: [Value<'ctx>; 2],
        promise: Promise,
    ) -> Value<'ctx> {
        let domain = self.domain(ty);
        let opcode = match kind {
            BinaryKind::Add => domain.pick(Opcode::Add, Opcode::Add, Opcode::FAdd),
            BinaryKind::Sub => domain.pick(Opcode::Sub, Opcode::Sub, Opcode::FSub),
            BinaryKind::Mul => domain.pick(Opcode::Mul, Opcode::Mul, Opcode::FMul),
            BinaryKind::Div => domain.pick(Opcode::SDiv, Opcode::UDiv, Opcode::FDiv),
            BinaryKind::Rem => domain.pick(Opcode::SRem, Opcode::URem, Opcode::FRem),
            BinaryKind::And => Opcode::And,
            BinaryKind::Or => Opcode::Or,
            BinaryKind::Xor => Opcode::Xor,
            BinaryKind::Min => {
                return self
                    .builder
                    .generic_intrinsic(domain.pick("llvm.smin", "llvm.umin", "llvm.minnum"), &operands);
            }
            BinaryKind::Max => {
                return self
                    .builder
                    .generic_intrinsic(domain.pick("llvm.smax", "llvm.umax", "llvm.maxnum"), &operands);
            }
        };
        with_promise(self.builder.binary(opcode, operands[0], operands[1]), promise)
    }

    pub(super) fn shift(&self, direction: ShiftDirection, value: ValueId, amount: ValueId) -> Value<'ctx> {
        let opcode = match direction {
            ShiftDirection::Left => Opcode::Shl,
            ShiftDirection::Right if self.is_signed(self.body.type_of(value)) => Opcode::AShr,
            ShiftDirection::Right => Opcode::LShr,
        };
        let amount = self.builder.resize_int(self.value(amount), false, self.llvm_type(value));
        self.builder.binary(opcode, self.value(value), amount)
    }

    pub(super) fn compare(&self, predicate: Predicate, left: ValueId, right: ValueId) -> Value<'ctx> {
        use {FloatPredicate as F, IntPredicate as I};
        let (signed, unsigned, float) = match predicate {
            Predicate::Lt => (I::SLT, I::ULT, F::OLT),
            Predicate::Le => (I::SLE, I::ULE, F::OLE),
            Predicate::Gt => (I::SGT, I::UGT, F::OGT),
            Predicate::Ge => (I::SGE, I::UGE, F::OGE),
            Predicate::Eq => (I::EQ, I::EQ, F::OEQ),
            Predicate::Ne => (I::NE, I::NE, F::UNE),
        };
        let domain = self.domain(self.body.type_of(left));
        let (left, right) = (self.value(left), self.value(right));
        match domain {
            Domain::Signed => self.builder.compare(signed, left, right),
            Domain::Unsigned => self.builder.compare(unsigned, left, right),
            Domain::Float => self.builder.compare_floats(float, left, right),
        }
    }

    pub(super) fn bit(&self, kind: BitKind, operand: Value<'ctx>, poison_zero: bool) -> Value<'ctx> {
        let (builder, ty) = (&self.builder, operand.get_type());
        match kind {
            BitKind::Clz => builder.generic_intrinsic("llvm.ctlz", &[operand, builder.bool(poison_zero)]),
            BitKind::Ctz => builder.generic_intrinsic("llvm.cttz", &[operand, builder.bool(poison_zero)]),
            BitKind::Ffs => {
                let position = builder.binary(Opcode::Add, self.bit(BitKind::Ctz, operand, true), one(ty));
                builder.select(builder.is_zero(operand), operand, position)
            }
            BitKind::Parity => {
                builder.binary(Opcode::And, self.bit(BitKind::Popcount, operand, false), one(ty))
            }
            BitKind::Popcount => builder.generic_intrinsic("llvm.ctpop", &[operand]),
            BitKind::Bitreverse if self.unit.machine.is_opencl() => {
                crate::gpu::spirv::reverse_bits(builder, operand)
            }
            BitKind::Bitreverse => builder.generic_intrinsic("llvm.bitreverse", &[operand]),
            BitKind::ByteSwap => builder.generic_intrinsic("llvm.bswap", &[operand]),
        }
    }

    pub(super) fn math(&self, function: MathFunction, operands: &[ValueId]) -> Value<'ctx> {
        let is_processor = self.unit.machine.architecture == Architecture::X86_64;
        let name = match function {
            MathFunction::Fabs => "llvm.fabs",
            MathFunction::Sqrt => "llvm.sqrt",
            MathFunction::Floor => "llvm.floor",
            MathFunction::Ceil => "llvm.ceil",
            MathFunction::Trunc => "llvm.trunc",
            MathFunction::Round => "llvm.round",
            MathFunction::Rint => "llvm.rint",
            MathFunction::Nearbyint => "llvm.nearbyint",
            MathFunction::Copysign => "llvm.copysign",
            MathFunction::Fminnum if is_processor => {
                return self.extreme(FloatPredicate::OLT, POSITIVE_ZERO, operands);
            }
            MathFunction::Fmaxnum if is_processor => {
                return self.extreme(FloatPredicate::OGT, NEGATIVE_ZERO, operands);
            }
            MathFunction::Fminnum => "llvm.minnum",
            MathFunction::Fmaxnum => "llvm.maxnum",
            MathFunction::Fma => "llvm.fma",
        };
        self.builder.generic_intrinsic(name, &self.values(operands))
    }

    /// Orders the zeros and ignores every NaN, as GPUs do. That is LLVM's `minimumnum`, but LLVM 22's code for x86 lets
    /// a NaN win over an operand that it knows to be a number.
    fn extreme(&self, beats: FloatPredicate, losing_zero: i32, operands: &[ValueId]) -> Value<'ctx> {
        let (builder, left, right) = (&self.builder, self.value(operands[0]), self.value(operands[1]));
        let right_is_losing_zero =
            builder.generic_intrinsic("llvm.is.fpclass", &[right, builder.i32(losing_zero)]);
        let is_tie = builder.compare_floats(FloatPredicate::OEQ, left, right);
        let wins_tie = builder.binary(Opcode::And, is_tie, right_is_losing_zero);
        let wins = builder.binary(Opcode::Or, builder.compare_floats(beats, left, right), wins_tie);
        let right_is_nan = builder.compare_floats(FloatPredicate::UNO, right, right);
        builder.select(builder.binary(Opcode::Or, wins, right_is_nan), left, right)
    }
}

pub(super) fn one(ty: BasicTypeEnum<'_>) -> Value<'_> {
    match ty {
        BasicTypeEnum::VectorType(vector) => {
            VectorType::const_vector(&vec![one(vector.get_element_type()); vector.get_size() as usize]).into()
        }
        int => int.into_int_type().const_int(1, false).into(),
    }
}

/// Dropping a promise is always safe, so one that the instruction has no flag for is dropped.
fn with_promise(value: Value<'_>, promise: Promise) -> Value<'_> {
    if let Some(instruction) = value.as_instruction_value() {
        _ = match promise {
            Promise::None => Ok(()),
            Promise::NoSignedWrap => instruction.set_no_signed_wrap_flag(true),
            Promise::NoUnsignedWrap => instruction.set_no_unsigned_wrap_flag(true),
            Promise::Contract => instruction.set_fast_math_flags(FastMathFlags::AllowContract),
        };
    }
    value
}

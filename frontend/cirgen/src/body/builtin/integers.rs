//! Bit operations, and arithmetic that reports overflow.

use chevronc_cir::{
    BinaryKind, BitKind, IntType, Op, Predicate, Promise, ShiftDirection, TypeId, UnaryKind, ValueId,
};
use chevronc_sema::tree::builtins::BitOperation;
use chevronc_sema::tree::{ArithmeticOperator, Operand, Type};

use crate::body::BodyGenerator;

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn bit_operation(&mut self, operation: BitOperation, operands: &[ValueId]) -> ValueId {
        let (operand, ty) = (operands[0], self.cursor.type_of(operands[0]));
        let kind = match operation {
            BitOperation::LeadingZeros => BitKind::Clz,
            BitOperation::TrailingZeros => BitKind::Ctz,
            BitOperation::FirstSet => BitKind::Ffs,
            BitOperation::Parity => BitKind::Parity,
            BitOperation::Popcount => BitKind::Popcount,
            BitOperation::Reverse => BitKind::Bitreverse,
            BitOperation::SwapBytes => BitKind::ByteSwap,
            BitOperation::RedundantSignBits => return self.redundant_sign_bits(operand),
            BitOperation::RotateLeft => return self.rotate(ShiftDirection::Left, operand, operands[1]),
            BitOperation::RotateRight => return self.rotate(ShiftDirection::Right, operand, operands[1]),
        };
        let poison_zero = matches!(kind, BitKind::Clz | BitKind::Ctz);
        let result = self.build().value(Op::Bit { kind, operand, poison_zero }, ty);
        let Some(&for_zero) = operands.get(1) else { return result };
        let (has_ones, count) = (self.convert(operand, TypeId::BOOL), self.convert(result, TypeId::S32));
        self.build().select(has_ones, count, for_zero)
    }

    fn int_type_of(&self, value: ValueId) -> IntType {
        self.unit.module.types.as_int(self.cursor.type_of(value)).expect("the value is an integer")
    }

    fn redundant_sign_bits(&mut self, number: ValueId) -> ValueId {
        let (ty, width) = (self.cursor.type_of(number), self.int_type_of(number).bits);
        let mut builder = self.build();
        let last = builder.int(ty, (width - 1).into());
        let signs = builder.shift(ShiftDirection::Right, number, last);
        let operand = builder.binary(BinaryKind::Xor, number, signs, Promise::None);
        let zeros = builder.value(Op::Bit { kind: BitKind::Clz, operand, poison_zero: false }, ty);
        builder.unary(UnaryKind::Dec, zeros, Promise::None)
    }

    /// Both back ends know this pair of shifts as a rotation.
    fn rotate(&mut self, direction: ShiftDirection, value: ValueId, count: ValueId) -> ValueId {
        let (ty, width) = (self.cursor.type_of(value), self.int_type_of(value).bits);
        let back =
            if direction == ShiftDirection::Left { ShiftDirection::Right } else { ShiftDirection::Left };
        let mut builder = self.build();
        let (mask, rest) =
            (builder.int(ty, (width - 1).into()), builder.unary(UnaryKind::Minus, count, Promise::None));
        let [stays, wraps] = [(direction, count), (back, rest)].map(|(direction, count)| {
            let count = builder.binary(BinaryKind::And, count, mask, Promise::None);
            builder.shift(direction, value, count)
        });
        builder.binary(BinaryKind::Or, stays, wraps, Promise::None)
    }

    pub(super) fn absolute(&mut self, number: ValueId) -> ValueId {
        let negated = self.build().unary(UnaryKind::Minus, number, Promise::None);
        let is_negative = self.is_below_zero(number);
        self.build().select(is_negative, negated, number)
    }

    pub(super) fn is_below_zero(&mut self, number: ValueId) -> ValueId {
        let ty = self.cursor.type_of(number);
        let zero = self.build().zero(ty);
        self.build().compare(Predicate::Lt, number, zero)
    }

    /// Returns whether the result overflowed.
    pub(super) fn store_wrapped(
        &mut self,
        operator: ArithmeticOperator,
        arguments: &[Operand<'a>],
    ) -> ValueId {
        let ty = self.program.types.pointee(arguments[2].ty).expect("sema requires a pointer");
        let (wrapped, overflows) = self.wrapped(operator, [arguments[0], arguments[1]], ty);
        let target = self.pointee_place(arguments[2]).qualified_as(ty);
        self.store(wrapped, target);
        overflows
    }

    pub(super) fn would_overflow(
        &mut self,
        operator: ArithmeticOperator,
        arguments: &[Operand<'a>],
    ) -> ValueId {
        let (_, overflows) = self.wrapped(operator, [arguments[0], arguments[1]], arguments[2].ty);
        self.discard(arguments[2]);
        overflows
    }

    fn wrapped(
        &mut self,
        operator: ArithmeticOperator,
        operands: [Operand<'a>; 2],
        ty: Type,
    ) -> (ValueId, ValueId) {
        let kind = match operator {
            ArithmeticOperator::Add => BinaryKind::Add,
            ArithmeticOperator::Subtract => BinaryKind::Sub,
            _ => BinaryKind::Mul,
        };
        let result = self.unit.lower_type(ty);
        // With one type throughout, the processor's flag gives the answer.
        let [left, right] = operands.map(|operand| {
            let value = self.value(operand);
            if self.always_fits(operand, ty) { self.convert(value, result) } else { value }
        });
        self.value_and_flag(Op::Overflow { kind, left, right }, result)
    }

    fn always_fits(&self, operand: Operand<'a>, ty: Type) -> bool {
        let [from, to] = [operand.ty, ty].map(|ty| self.program.integer_shape(ty).expect("it is an integer"));
        match self.known_integer(operand) {
            Some(known @ 0..) => to.holds(known),
            _ if from.signedness == to.signedness => from.bits <= to.bits,
            _ => to.is_signed() && from.bits < to.bits,
        }
    }

    /// The results of an operation that yields a `ty` and a `bool`.
    pub(super) fn value_and_flag(&mut self, op: Op, ty: TypeId) -> (ValueId, ValueId) {
        let op = self.build().append(op, &[ty, TypeId::BOOL]);
        let results = &self.cursor.body[op].results;
        results.first().zip(results.get(1)).expect("the operation has two results")
    }
}

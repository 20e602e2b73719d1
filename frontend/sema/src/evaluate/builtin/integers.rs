//! Bit operations, and arithmetic that reports overflow.

use crate::evaluate::reason::Locate;
use crate::evaluate::value::Value;
use crate::evaluate::{Evaluated, Evaluator};
use crate::tree::builtins::BitOperation;
use crate::tree::{ArithmeticOperator, IntegerShape, Operand, Type};

impl<'a> Evaluator<'_, 'a> {
    /// Nothing where the result is undefined.
    pub(super) fn bit_operation(
        &mut self,
        operation: BitOperation,
        arguments: &[Operand<'a>],
    ) -> Evaluated<Option<i128>> {
        use BitOperation::*;
        let width = self.shape(arguments[0].ty).at(arguments[0].at)?.bits;
        let (number, unused) = (self.integer(arguments[0])?, u128::BITS - width);
        let second = arguments.get(1).map(|second| self.integer(second)).transpose()?;
        let bits = (number as u128) << unused >> unused;
        let rotated_left =
            |count: u32| (bits << count | bits >> ((width - count) % width)) << unused >> unused;
        let count = second.map_or(0, |count| (count % i128::from(width)) as u32);
        let result = match operation {
            LeadingZeros | TrailingZeros if bits == 0 => return Ok(second),
            LeadingZeros => (bits.leading_zeros() - unused).into(),
            TrailingZeros => bits.trailing_zeros().into(),
            RedundantSignBits => (number.max(!number).leading_zeros() - unused - 1).into(),
            FirstSet if bits == 0 => 0,
            FirstSet => (bits.trailing_zeros() + 1).into(),
            Parity => (bits.count_ones() % 2).into(),
            Popcount => bits.count_ones().into(),
            Reverse => bits.reverse_bits() >> unused,
            SwapBytes => bits.swap_bytes() >> unused,
            RotateLeft => rotated_left(count),
            RotateRight => rotated_left((width - count) % width),
        };
        Ok(Some(result as i128))
    }

    /// Returns whether the result overflowed.
    pub(super) fn store_wrapped(
        &mut self,
        operator: ArithmeticOperator,
        operands: [Operand<'a>; 2],
        target: Operand<'a>,
    ) -> Evaluated<bool> {
        let ty = self.program().types.pointee(target.ty).expect("sema requires a pointer");
        let (wrapped, overflows) = self.wrapped(operator, operands, ty)?;
        self.store_through(target, Value::Integer(wrapped))?;
        Ok(overflows)
    }

    /// The result as a `ty`, and whether that differs from the exact one.
    pub(super) fn wrapped(
        &mut self,
        operator: ArithmeticOperator,
        [left, right]: [Operand<'a>; 2],
        ty: Type,
    ) -> Evaluated<(i128, bool)> {
        let shape = self.shape(ty).at(left.at)?;
        let (left, right) = (self.exact(left)?, self.exact(right)?);
        let (bits, exact) = match operator {
            ArithmeticOperator::Add => (left.bits().wrapping_add(right.bits()), left.plus(right)),
            ArithmeticOperator::Subtract => {
                (left.bits().wrapping_sub(right.bits()), left.plus(right.negated()))
            }
            _ => (left.bits().wrapping_mul(right.bits()), left.times(right)),
        };
        let wrapped = shape.wrap(bits);
        Ok((wrapped, exact != Some(Exact::of(wrapped, shape))))
    }

    fn exact(&mut self, operand: Operand<'a>) -> Evaluated<Exact> {
        Ok(Exact::of(self.integer(operand)?, self.shape(operand.ty).at(operand.at)?))
    }
}

/// A value of any integer type, which `i128` cannot hold.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Exact {
    is_negative: bool,
    magnitude: u128,
}

impl Exact {
    fn new(is_negative: bool, magnitude: u128) -> Self {
        Self { is_negative: is_negative && magnitude != 0, magnitude }
    }

    fn of(value: i128, shape: IntegerShape) -> Self {
        if shape.is_signed() {
            Self::new(value < 0, value.unsigned_abs())
        } else {
            Self::new(false, value as u128)
        }
    }

    fn bits(self) -> i128 {
        (if self.is_negative { self.magnitude.wrapping_neg() } else { self.magnitude }) as i128
    }

    fn negated(self) -> Self {
        Self::new(!self.is_negative, self.magnitude)
    }

    /// Nothing if no type holds the sum.
    fn plus(self, other: Self) -> Option<Self> {
        if self.is_negative == other.is_negative {
            return Some(Self::new(self.is_negative, self.magnitude.checked_add(other.magnitude)?));
        }
        let larger = if self.magnitude > other.magnitude { self } else { other };
        Some(Self::new(larger.is_negative, self.magnitude.abs_diff(other.magnitude)))
    }

    fn times(self, other: Self) -> Option<Self> {
        Some(Self::new(self.is_negative != other.is_negative, self.magnitude.checked_mul(other.magnitude)?))
    }
}

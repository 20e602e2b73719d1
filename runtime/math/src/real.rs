//! The notation of formulas: operators, access to bits, and sums that keep their rounding errors.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Shl, Shr, Sub};

use crate::number::{Comparison, Number, Operation, Precision, Shift};

#[derive(Clone, Copy)]
pub struct Real<N>(pub N);

pub struct ByPrecision<T> {
    pub single: T,
    pub double: T,
}

/// The number `head + tail`, to about 106 bits.
#[derive(Clone, Copy)]
pub struct Constant {
    pub head: f64,
    pub tail: f64,
}

/// The number `high + low`, which has more bits than either.
#[derive(Clone, Copy)]
pub struct Pair<N> {
    pub high: Real<N>,
    pub low: Real<N>,
}

/// A whole number, held in a sum so large that it is the low bits.
#[derive(Clone, Copy)]
pub struct Whole<N>(Real<N>);

/// What can stand on the right of an operator.
pub trait Operand<N>: Copy {
    fn beside(self, other: Real<N>) -> Real<N>;
}

impl<N: Number> Operand<N> for Real<N> {
    fn beside(self, _: Real<N>) -> Real<N> {
        self
    }
}

impl<N: Number> Operand<N> for f64 {
    fn beside(self, other: Real<N>) -> Real<N> {
        other.with_bits(other.pick((self as f32).to_bits().into(), self.to_bits()))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $operation:ident),*) => {$(
        impl<N: Number, Right: Operand<N>> $trait<Right> for Real<N> {
            type Output = Self;

            fn $method(self, right: Right) -> Self {
                Real(self.0.combine(Operation::$operation, right.beside(self).0))
            }
        }

        impl<N: Number> $trait<Real<N>> for f64 {
            type Output = Real<N>;

            fn $method(self, right: Real<N>) -> Real<N> {
                self.beside(right).$method(right)
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);
operators!(BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor);

impl<N: Number> Neg for Real<N> {
    type Output = Self;

    fn neg(self) -> Self {
        self ^ -0.0
    }
}

impl<N: Number> Shl<u32> for Real<N> {
    type Output = Self;

    fn shl(self, places: u32) -> Self {
        Real(self.0.shift(Shift::Left, places))
    }
}

impl<N: Number> Shr<u32> for Real<N> {
    type Output = Self;

    fn shr(self, places: u32) -> Self {
        Real(self.0.shift(Shift::Right, places))
    }
}

pub fn select<N: Number>(condition: N::Truth, if_true: Real<N>, if_false: impl Operand<N>) -> Real<N> {
    Real(N::select(condition, if_true.0, if_false.beside(if_true).0))
}

impl<N: Number> Real<N> {
    pub fn pick<T>(self, single: T, double: T) -> T {
        match self.0.precision() {
            Precision::Single => single,
            Precision::Double => double,
        }
    }

    /// Of the significand, without its leading one.
    pub fn fraction_bits(self) -> u32 {
        self.pick(f32::MANTISSA_DIGITS, f64::MANTISSA_DIGITS) - 1
    }

    pub fn constant(self, value: f64) -> Self {
        value.beside(self)
    }

    pub fn with_bits(self, bits: u64) -> Self {
        Real(self.0.with_bits(bits))
    }

    pub fn add_bits(self, other: impl Operand<N>) -> Self {
        Real(self.0.combine(Operation::AddBits, other.beside(self).0))
    }

    pub fn subtract_bits(self, other: impl Operand<N>) -> Self {
        Real(self.0.combine(Operation::SubtractBits, other.beside(self).0))
    }

    #[inline(always)]
    pub fn add_exact_product(self, left: Self, right: impl Operand<N>) -> Self {
        Real(self.0.add_exact_product(left.0, right.beside(self).0))
    }

    pub fn below(self, other: impl Operand<N>) -> N::Truth {
        self.0.compare(Comparison::Less, other.beside(self).0)
    }

    pub fn above(self, other: impl Operand<N>) -> N::Truth {
        other.beside(self).below(self)
    }

    pub fn equals(self, other: impl Operand<N>) -> N::Truth {
        self.0.compare(Comparison::Equal, other.beside(self).0)
    }

    pub fn is_number(self) -> N::Truth {
        self.equals(self)
    }

    /// Also for -0.
    pub fn has_minus_sign(self) -> N::Truth {
        !self.0.compare(Comparison::BitsBelow, self.constant(-0.0).0)
    }

    /// Whether it is finite and at least `least`, which is positive.
    pub fn is_finite_from(self, least: f64) -> N::Truth {
        let span = self.constant(f64::INFINITY).subtract_bits(least);
        self.subtract_bits(least).0.compare(Comparison::BitsBelow, span.0)
    }

    pub fn is_positive_normal(self) -> N::Truth {
        self.is_finite_from(self.pick(f32::MIN_POSITIVE.into(), f64::MIN_POSITIVE))
    }

    pub fn at_most(self, limit: impl Operand<N>) -> Self {
        select(self.below(limit), self, limit)
    }

    pub fn at_least(self, limit: impl Operand<N>) -> Self {
        select(self.above(limit), self, limit)
    }

    /// The sign bit alone.
    pub fn sign(self) -> Self {
        self & -0.0
    }

    pub fn abs(self) -> Self {
        self & self.with_bits(self.pick(i32::MAX as u64, i64::MAX as u64))
    }

    pub fn sqrt(self) -> Self {
        Real(self.0.sqrt())
    }

    pub fn to_double(self) -> Real<N::Double> {
        Real(self.0.to_double())
    }

    pub fn with_double(self, value: Real<N::Double>) -> Self {
        Real(self.0.with_double(value.0))
    }

    /// The leading `count` bits of the significand.
    pub fn leading(self, count: u32) -> Self {
        let dropped = self.fraction_bits() + 1 - count;
        self & self.with_bits(self.pick(u32::MAX.into(), u64::MAX) >> dropped << dropped)
    }

    /// The product of two of these is exact.
    pub fn leading_half(self) -> Self {
        self.leading(self.pick(12, 26))
    }

    /// The nearest whole number, for a magnitude below 2²² or 2⁵¹.
    pub fn round(self) -> Whole<N> {
        Whole(self + Whole::offset(self))
    }

    /// The exact sum, if `other` is the smaller or the sum has no error.
    pub fn add_smaller(self, other: Self) -> Pair<N> {
        let high = self + other;
        Pair { high, low: (self - high) + other }
    }

    #[inline(always)]
    pub fn polynomial(self, coefficients: ByPrecision<&[f64]>) -> Self {
        self.series(self.pick(coefficients.single, coefficients.double))
    }

    /// Horner's rule on pairs of terms, which halves the chain of operations that wait for each other. The first term
    /// is added by itself, since its rounding matters most.
    #[inline(always)]
    pub fn series(self, coefficients: &[f64]) -> Self {
        let term = |index: usize| match coefficients.get(index + 1) {
            Some(&next) => self * next + coefficients[index],
            None => self.constant(coefficients[index]),
        };
        let (square, pairs) = (self * self, coefficients.len() / 2);
        let mut sum = term(2 * pairs - 1);
        for pair in (0..pairs - 1).rev() {
            sum = sum * square + term(2 * pair + 1);
        }
        sum * self + coefficients[0]
    }
}

impl<N: Number> Whole<N> {
    fn offset(like: Real<N>) -> f64 {
        (3u64 << (like.fraction_bits() - 1)) as f64
    }

    /// The number in the low bits of `bits`, less `bias`.
    pub fn from_biased(bits: Real<N>, bias: f64) -> Real<N> {
        (bits | Self::offset(bits)) - (Self::offset(bits) + bias)
    }

    pub fn value(self) -> Real<N> {
        self.0 - Self::offset(self.0)
    }

    pub fn next(self) -> Self {
        Whole(self.0 + 1.0)
    }

    /// One of its bits, in the place of a sign and with nothing else.
    pub fn bit_as_sign(self, bit: u32) -> Real<N> {
        (self.0 << (self.0.pick(31, 63) - bit)).sign()
    }

    pub fn is_odd(self) -> N::Truth {
        self.bit_as_sign(0).has_minus_sign()
    }

    /// `value` times two to this power. Both `value` and the product are normal.
    pub fn scale(self, value: Real<N>) -> Real<N> {
        value.add_bits(self.0 << value.fraction_bits())
    }
}

impl<N: Number> Pair<N> {
    pub fn sum(self) -> Real<N> {
        self.high + self.low
    }
}

impl Constant {
    /// Its leading `count` bits, and the rest.
    #[inline(always)]
    pub fn split(self, count: u32) -> (f64, f64) {
        let high = Real(self.head).leading(count).0;
        (high, (self.head - high) + self.tail)
    }

    /// A part whose product with any exponent of the type is exact, and the rest.
    #[inline(always)]
    pub fn for_exponents<N: Number>(self, like: Real<N>) -> (f64, f64) {
        self.split(like.pick(16, 42))
    }

    /// A part whose product with a [`Real::leading_half`] is exact, and the rest.
    #[inline(always)]
    pub fn for_halves<N: Number>(self, like: Real<N>) -> (f64, f64) {
        self.split(like.pick(12, 26))
    }

    /// The nearest number of the type, and the rest.
    #[inline(always)]
    pub fn rounded<N: Number>(self, like: Real<N>) -> (f64, f64) {
        let high = like.pick((self.head as f32).into(), self.head);
        (high, (self.head - high) + self.tail)
    }
}

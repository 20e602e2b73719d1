//! The few operations that formulas are made of, and their meaning for `f32` and `f64`.

use std::ops::{BitAnd, BitOr, Not};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Precision {
    Single,
    Double,
}

#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// This and the rest take the bits of their operands as unsigned integers, which wrap around.
    AddBits,
    SubtractBits,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy)]
pub enum Comparison {
    Less,
    Equal,
    /// Of the bits, as unsigned integers.
    BitsBelow,
}

#[derive(Clone, Copy)]
pub enum Shift {
    Left,
    Right,
}

/// A floating-point value, or something that stands for one. Each operation rounds to nearest, by itself.
pub trait Number: Copy {
    type Truth: Copy + BitAnd<Output = Self::Truth> + BitOr<Output = Self::Truth> + Not<Output = Self::Truth>;
    type Double: Number<Truth = Self::Truth>;

    fn precision(self) -> Precision;
    /// A constant of the same type.
    fn with_bits(self, bits: u64) -> Self;
    fn combine(self, operation: Operation, other: Self) -> Self;
    /// `self + left * right`, where the product is exact. It may be fused, since that changes nothing.
    fn add_exact_product(self, left: Self, right: Self) -> Self {
        self.combine(Operation::Add, left.combine(Operation::Multiply, right))
    }
    fn compare(self, comparison: Comparison, other: Self) -> Self::Truth;
    fn shift(self, direction: Shift, places: u32) -> Self;
    fn select(condition: Self::Truth, if_true: Self, if_false: Self) -> Self;
    fn sqrt(self) -> Self;
    fn to_double(self) -> Self::Double;
    /// `value`, rounded to the same type.
    fn with_double(self, value: Self::Double) -> Self;
}

macro_rules! number {
    ($float:ty, $precision:ident) => {
        impl Number for $float {
            type Truth = bool;
            type Double = f64;

            fn precision(self) -> Precision {
                Precision::$precision
            }

            fn with_bits(self, bits: u64) -> Self {
                Self::from_bits(bits as _)
            }

            #[inline(always)]
            fn combine(self, operation: Operation, other: Self) -> Self {
                let (left, right) = (self.to_bits(), other.to_bits());
                match operation {
                    Operation::Add => self + other,
                    Operation::Subtract => self - other,
                    Operation::Multiply => self * other,
                    Operation::Divide => self / other,
                    Operation::AddBits => Self::from_bits(left.wrapping_add(right)),
                    Operation::SubtractBits => Self::from_bits(left.wrapping_sub(right)),
                    Operation::And => Self::from_bits(left & right),
                    Operation::Or => Self::from_bits(left | right),
                    Operation::Xor => Self::from_bits(left ^ right),
                }
            }

            #[inline(always)]
            fn compare(self, comparison: Comparison, other: Self) -> bool {
                match comparison {
                    Comparison::Less => self < other,
                    Comparison::Equal => self == other,
                    Comparison::BitsBelow => self.to_bits() < other.to_bits(),
                }
            }

            fn shift(self, direction: Shift, places: u32) -> Self {
                match direction {
                    Shift::Left => Self::from_bits(self.to_bits() << places),
                    Shift::Right => Self::from_bits(self.to_bits() >> places),
                }
            }

            fn select(condition: bool, if_true: Self, if_false: Self) -> Self {
                if condition { if_true } else { if_false }
            }

            fn sqrt(self) -> Self {
                <$float>::sqrt(self)
            }

            fn to_double(self) -> f64 {
                self as f64
            }

            fn with_double(self, value: f64) -> Self {
                value as Self
            }
        }
    };
}

number!(f32, Single);
number!(f64, Double);

//! Floating-point arithmetic at compile time, in each of the target's formats, rounded to nearest.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Sub};

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, FloatConvert, Status};

use crate::tree::builtins::{FloatClasses, MathFunction};
use crate::tree::{ArithmeticOperator, FloatBits, FloatKind, IntegerShape};

/// Evaluates `$body` with `$format` naming the software float of `$kind`.
macro_rules! in_format {
    ($kind:expr, $format:ident => $body:expr) => {
        in_format!($kind, $format => $body;
            BFloat16: BFloat, Half: Half, Float: Single, Double: Double, LongDouble: X87DoubleExtended)
    };
    ($kind:expr, $format:ident => $body:expr; $($variant:ident: $software:ident),*) => {
        match $kind {
            $(FloatKind::$variant => {
                type $format = rustc_apfloat::ieee::$software;
                $body
            })*
        }
    };
}

mod elementary;
mod exact;

impl FloatBits {
    pub const ZERO: Self = Self(0);

    /// `digits` is a decimal or hexadecimal literal that the lexer has checked, without its suffix.
    pub fn parse(digits: &str, kind: FloatKind) -> Self {
        // The standard library rounds correctly too, is far faster, and declines hexadecimal.
        let native = match kind {
            FloatKind::Float => digits.parse::<f32>().ok().map(Self::from),
            FloatKind::Double => digits.parse::<f64>().ok().map(Self::from),
            _ => None,
        };
        native.unwrap_or_else(|| {
            in_format!(kind, F => Self::of(digits.parse::<F>().expect("the lexer checks floating literals")))
        })
    }

    pub fn from_integer(value: i128, shape: IntegerShape, kind: FloatKind) -> Self {
        in_format!(kind, F => {
            Self::of(if shape.is_signed() { F::from_i128(value) } else { F::from_u128(value as u128) }.value)
        })
    }

    pub fn infinity(kind: FloatKind) -> Self {
        in_format!(kind, F => Self::of(F::INFINITY))
    }

    pub fn quiet_nan(payload: u128, kind: FloatKind) -> Self {
        in_format!(kind, F => Self::of(F::qnan(Some(payload))))
    }

    pub fn signaling_nan(payload: u128, kind: FloatKind) -> Self {
        in_format!(kind, F => Self::of(F::snan(Some(payload))))
    }

    pub fn convert(self, from: FloatKind, to: FloatKind) -> Self {
        match (from, to) {
            _ if from == to => self,
            (FloatKind::Double, FloatKind::Float) if !self.as_f64().is_nan() => (self.as_f64() as f32).into(),
            _ => Self::narrowed(self.widened(from), to),
        }
    }

    /// Rounds towards zero. Nothing if the result does not fit.
    pub fn to_integer(self, kind: FloatKind, shape: IntegerShape) -> Option<i128> {
        let (value, width) = (self.widened(kind), shape.bits as usize);
        let result = if shape.is_signed() {
            value.to_i128(width)
        } else {
            value.to_u128(width).map(|bits| bits as i128)
        };
        (!result.status.contains(Status::INVALID_OP)).then_some(result.value)
    }

    pub fn negated(self, kind: FloatKind) -> Self {
        Self(self.0 ^ sign_bit(kind))
    }

    pub fn absolute(self, kind: FloatKind) -> Self {
        Self(self.0 & !sign_bit(kind))
    }

    pub fn is_negative(self, kind: FloatKind) -> bool {
        self.0 & sign_bit(kind) != 0
    }

    /// Of either sign.
    pub fn is_zero(self, kind: FloatKind) -> bool {
        self.absolute(kind) == Self::ZERO
    }

    pub fn is_infinite(self, kind: FloatKind) -> bool {
        self.absolute(kind) == Self::infinity(kind)
    }

    pub fn class(self, kind: FloatKind) -> FloatClasses {
        use FloatClasses as Class;
        let (negative, positive) = in_format!(kind, F => match F::from_bits(self.0) {
            number if number.is_signaling() => return Class::SIGNALING_NAN,
            number if number.is_nan() => return Class::QUIET_NAN,
            number if number.is_infinite() => (Class::NEGATIVE_INFINITY, Class::POSITIVE_INFINITY),
            number if number.is_zero() => (Class::NEGATIVE_ZERO, Class::POSITIVE_ZERO),
            number if number.is_denormal() => (Class::NEGATIVE_SUBNORMAL, Class::POSITIVE_SUBNORMAL),
            _ => (Class::NEGATIVE_NORMAL, Class::POSITIVE_NORMAL),
        });
        if self.is_negative(kind) { negative } else { positive }
    }

    /// Nothing if either is a NaN.
    pub fn compare(self, other: Self, kind: FloatKind) -> Option<Ordering> {
        in_format!(kind, F => F::from_bits(self.0).partial_cmp(&F::from_bits(other.0)))
    }

    /// The operator is one that takes floats.
    pub fn arithmetic(self, operator: ArithmeticOperator, other: Self, kind: FloatKind) -> Self {
        // Which NaN an operation makes depends on the processor, so that is left to the software.
        let native = match kind {
            FloatKind::Float => {
                Some(apply(operator, self.as_f32(), other.as_f32())).filter(|x| !x.is_nan()).map(Self::from)
            }
            FloatKind::Double => {
                Some(apply(operator, self.as_f64(), other.as_f64())).filter(|x| !x.is_nan()).map(Self::from)
            }
            _ => None,
        };
        native.unwrap_or_else(|| {
            in_format!(kind, F => Self::of(apply(operator, F::from_bits(self.0), F::from_bits(other.0)).value))
        })
    }

    /// One whose operands and result all have the format `kind`. Nothing where the library would report an error.
    pub fn math_function(function: MathFunction, operands: &[Self], kind: FloatKind) -> Option<Self> {
        Self::exact_function(function, operands, kind)
            .or_else(|| Self::elementary_function(function, operands, kind))
    }

    fn narrowed(number: Quad, kind: FloatKind) -> Self {
        in_format!(kind, F => {
            let narrowed: F = number.convert(&mut false).value;
            Self::of(narrowed)
        })
    }

    fn of(value: impl Float) -> Self {
        Self(value.to_bits())
    }

    /// The same number in a format that holds every other exactly.
    fn widened(self, kind: FloatKind) -> Quad {
        in_format!(kind, F => F::from_bits(self.0).convert(&mut false).value)
    }

    fn as_f32(self) -> f32 {
        f32::from_bits(self.0 as u32)
    }

    fn as_f64(self) -> f64 {
        f64::from_bits(self.0 as u64)
    }
}

impl From<f32> for FloatBits {
    fn from(value: f32) -> Self {
        Self(value.to_bits().into())
    }
}

impl From<f64> for FloatBits {
    fn from(value: f64) -> Self {
        Self(value.to_bits().into())
    }
}

fn sign_bit(kind: FloatKind) -> u128 {
    in_format!(kind, F => 1 << (F::BITS - 1))
}

fn apply<T, R>(operator: ArithmeticOperator, left: T, right: T) -> R
where
    T: Add<Output = R> + Sub<Output = R> + Mul<Output = R> + Div<Output = R>,
{
    match operator {
        ArithmeticOperator::Add => left + right,
        ArithmeticOperator::Subtract => left - right,
        ArithmeticOperator::Multiply => left * right,
        ArithmeticOperator::Divide => left / right,
        _ => unreachable!("sema rejects {operator:?} of floats"),
    }
}

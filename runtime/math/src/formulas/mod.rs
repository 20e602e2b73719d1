//! The functions that have a formula. Each reduces its argument to a short interval, and evaluates a polynomial there.

mod angles;
mod error_function;
mod exponential;
mod hyperbolic;
mod logarithm;
mod power;
mod trigonometric;

use strum::{EnumString, IntoStaticStr};

use crate::number::Number;
use crate::real::Real;

/// Its text is C's name of the function for `double`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[rustfmt::skip]
pub enum Formula {
    Exp, Exp2, Exp10, Expm1, Log, Log2, Log10, Log1p, Pow, Cbrt, Hypot,
    Sin, Cos, Tan, Asin, Acos, Atan, Atan2,
    Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Erf, Erfc,
}

/// A result, and whether it is right. It never is for a NaN.
type Outcome<N> = (Real<N>, <N as Number>::Truth);

impl Formula {
    pub fn operand_count(self) -> usize {
        if matches!(self, Self::Pow | Self::Hypot | Self::Atan2) { 2 } else { 1 }
    }

    /// The result, and whether the formula holds for these operands.
    #[inline(always)]
    pub fn apply<N: Number>(self, operands: &[N]) -> (N, N::Truth) {
        let (x, y) = (Real(operands[0]), Real(operands[self.operand_count() - 1]));
        let (result, holds) = match self {
            Self::Exp => exponential::exp(x),
            Self::Exp2 => exponential::exp2(x),
            Self::Exp10 => exponential::exp10(x),
            Self::Expm1 => exponential::expm1(x),
            Self::Log => logarithm::log(x),
            Self::Log2 => logarithm::log2(x),
            Self::Log10 => logarithm::log10(x),
            Self::Log1p => logarithm::log1p(x),
            Self::Pow => power::pow(x, y),
            Self::Cbrt => power::cbrt(x),
            Self::Hypot => power::hypot(x, y),
            Self::Sin => trigonometric::sin(x),
            Self::Cos => trigonometric::cos(x),
            Self::Tan => trigonometric::tan(x),
            Self::Asin => angles::asin(x),
            Self::Acos => angles::acos(x),
            Self::Atan => angles::atan(x),
            Self::Atan2 => angles::atan2(x, y),
            Self::Sinh => hyperbolic::sinh(x),
            Self::Cosh => hyperbolic::cosh(x),
            Self::Tanh => hyperbolic::tanh(x),
            Self::Asinh => hyperbolic::asinh(x),
            Self::Acosh => hyperbolic::acosh(x),
            Self::Atanh => hyperbolic::atanh(x),
            Self::Erf => error_function::erf(x),
            Self::Erfc => error_function::erfc(x),
        };
        (result.0, holds)
    }
}

//! The math functions whose exact results are irrational.
//!
//! Each is worked out with many spare bits and then rounded, so it gives the nearest number of the type, as g++ does,
//! whatever the machine that we run on. The error and gamma functions come from the `libm` crate instead: they may be
//! off in the last place, and do not fold for `long double`.

use astro_float_num::{BigFloat, Consts, RoundingMode, Sign};
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use crate::tree::builtins::MathFunction;
use crate::tree::{FloatBits, FloatKind};

const WORKING_BITS: usize = 256;
/// Rounding to this many first makes a result exact if it should be, as that of `pow(10, 23)`, which is a tie.
const TRUSTED_BITS: usize = 128;
/// The last of the working bits do not matter, and to round them correctly could take any time.
const ROUGHLY: RoundingMode = RoundingMode::None;
/// Beyond two to this power, every function that grows exponentially has overflowed.
const LARGEST_GROWING_EXPONENT: i32 = 15;

impl FloatBits {
    /// Nothing for an operand that is not finite, and where the library would report an error.
    pub(super) fn elementary_function(
        function: MathFunction,
        operands: &[Self],
        kind: FloatKind,
    ) -> Option<Self> {
        use MathFunction::*;
        let numbers: Vec<_> = operands.iter().map(|operand| operand.widened(kind)).collect();
        if !numbers.iter().all(|number| number.is_finite()) {
            return None;
        }
        let is_odd = matches!(function, Sin | Tan | Asin | Atan | Sinh | Tanh | Asinh | Atanh | Sqrt | Cbrt);
        if numbers[0].is_zero() && (is_odd || matches!(function, Expm1 | Log1p)) {
            return Some(operands[0]);
        }
        if let Some(function) = special_function(function) {
            let argument = operands[0].convert(kind, FloatKind::Double).as_f64();
            let result = Self::from(function(argument)).convert(FloatKind::Double, kind);
            return (kind != FloatKind::LongDouble && result.is_ordinary(kind)).then_some(result);
        }
        let constants = &mut Consts::new().ok()?;
        let exact = match numbers[..] {
            [x] => unary(function, &big(x), constants)?,
            [y, x] if function == Atan2 => {
                let magnitude = angle(&big(y.abs()), &big(x), x.is_negative(), constants);
                return Self::nearest(magnitude, kind)
                    .map(|it| if y.is_negative() { it.negated(kind) } else { it });
            }
            [x, y] if function == Pow && x.is_zero() && x.is_negative() => {
                let magnitude = Self::nearest(power(&big(x), &big(y), constants)?, kind)?;
                return Some(if is_odd_integer(&big(y)) { magnitude.negated(kind) } else { magnitude });
            }
            [x, y] => binary(function, &big(x), &big(y), constants)?,
            _ => return None,
        };
        Self::nearest(exact, kind)
    }

    fn is_ordinary(self, kind: FloatKind) -> bool {
        self.is_zero(kind) || in_format!(kind, F => F::from_bits(self.0).is_normal())
    }

    /// Nothing if it overflows or underflows.
    fn nearest(mut number: BigFloat, kind: FloatKind) -> Option<Self> {
        if number.is_zero() {
            return Some(Self::ZERO);
        }
        number.set_precision(TRUSTED_BITS, RoundingMode::ToEven).ok()?;
        let (words, _, sign, exponent, _) = number.as_raw_parts()?;
        if exponent.abs() > Quad::MAX_EXP + Quad::PRECISION as i32 {
            return None;
        }
        let digits: String = words.iter().rev().map(|word| format!("{word:016x}")).collect();
        let magnitude = Self::parse(&format!("0x0.{digits}p{exponent}"), kind);
        let is_in_range = !magnitude.is_zero(kind) && magnitude.is_ordinary(kind);
        is_in_range.then(|| if sign == Sign::Neg { magnitude.negated(kind) } else { magnitude })
    }
}

fn special_function(function: MathFunction) -> Option<fn(f64) -> f64> {
    Some(match function {
        MathFunction::Erf => libm::erf,
        MathFunction::Erfc => libm::erfc,
        MathFunction::Lgamma => libm::lgamma,
        MathFunction::Tgamma => libm::tgamma,
        _ => return None,
    })
}

fn big(number: Quad) -> BigFloat {
    let mut exponent = 0;
    let fraction =
        number.abs().frexp(&mut exponent).scalbn(u128::BITS as i32).to_u128(u128::BITS as usize).value;
    let sign = if number.is_negative() && !number.is_zero() { Sign::Neg } else { Sign::Pos };
    BigFloat::from_words(&[fraction as u64, (fraction >> 64) as u64], sign, exponent)
}

fn whole(number: u8) -> BigFloat {
    BigFloat::from_u8(number, WORKING_BITS)
}

fn unary(function: MathFunction, x: &BigFloat, constants: &mut Consts) -> Option<BigFloat> {
    use MathFunction::*;
    let (bits, exponent) = (WORKING_BITS, x.exponent()?);
    // Next to one, a tiny number needs room for its own digits.
    let roomy = bits + exponent.min(0).unsigned_abs() as usize;
    Some(match function {
        Tanh if exponent > LARGEST_GROWING_EXPONENT => x.signum(),
        Expm1 if exponent > LARGEST_GROWING_EXPONENT && x.is_negative() => x.signum(),
        Exp | Expm1 | Sinh | Cosh if exponent > LARGEST_GROWING_EXPONENT => return None,
        Sin => x.sin(bits, ROUGHLY, constants),
        Cos => x.cos(bits, ROUGHLY, constants),
        Tan => x.tan(bits, ROUGHLY, constants),
        Asin => x.asin(bits, ROUGHLY, constants),
        Acos => x.acos(bits, ROUGHLY, constants),
        Atan => x.atan(bits, ROUGHLY, constants),
        Sinh => x.sinh(bits, ROUGHLY, constants),
        Cosh => x.cosh(bits, ROUGHLY, constants),
        Tanh => x.tanh(bits, ROUGHLY, constants),
        Asinh => x.asinh(bits, ROUGHLY, constants),
        Acosh => x.acosh(bits, ROUGHLY, constants),
        Atanh => x.atanh(bits, ROUGHLY, constants),
        Exp => x.exp(bits, ROUGHLY, constants),
        Exp2 => power(&whole(2), x, constants)?,
        Exp10 => power(&whole(10), x, constants)?,
        Expm1 => x.exp(roomy, ROUGHLY, constants).sub(&whole(1), bits, ROUGHLY),
        Log => x.ln(bits, ROUGHLY, constants),
        Log2 => x.log2(bits, ROUGHLY, constants),
        Log10 => x.log10(bits, ROUGHLY, constants),
        Log1p => x.add(&whole(1), roomy, ROUGHLY).ln(bits, ROUGHLY, constants),
        Sqrt => x.sqrt(bits, ROUGHLY),
        Cbrt => x.cbrt(bits, ROUGHLY),
        _ => return None,
    })
}

fn binary(function: MathFunction, x: &BigFloat, y: &BigFloat, constants: &mut Consts) -> Option<BigFloat> {
    let square = |number: &BigFloat| number.mul(number, WORKING_BITS, ROUGHLY);
    match function {
        MathFunction::Pow => power(x, y, constants),
        MathFunction::Hypot => {
            Some(square(x).add(&square(y), WORKING_BITS, ROUGHLY).sqrt(WORKING_BITS, ROUGHLY))
        }
        _ => None,
    }
}

fn power(base: &BigFloat, exponent: &BigFloat, constants: &mut Consts) -> Option<BigFloat> {
    if exponent.is_zero() {
        return Some(whole(1));
    }
    if base.is_zero() {
        return exponent.is_positive().then(|| whole(0));
    }
    if base.is_negative() && !exponent.is_int() {
        return None;
    }
    let logarithm = base.abs().ln(WORKING_BITS, ROUGHLY, constants).mul(exponent, WORKING_BITS, ROUGHLY);
    let magnitude = unary(MathFunction::Exp, &logarithm, constants)?;
    Some(if base.is_negative() && is_odd_integer(exponent) { magnitude.neg() } else { magnitude })
}

fn is_odd_integer(number: &BigFloat) -> bool {
    !number.is_zero() && number.is_int() && !number.div(&whole(2), WORKING_BITS, ROUGHLY).is_int()
}

/// The angle of a point that is not below the x axis. `is_left` tells the sign of a zero too.
fn angle(y: &BigFloat, x: &BigFloat, is_left: bool, constants: &mut Consts) -> BigFloat {
    let acute = match y.is_zero() {
        true => whole(0),
        false => y.div(&x.abs(), WORKING_BITS, ROUGHLY).atan(WORKING_BITS, ROUGHLY, constants),
    };
    if is_left { constants.pi(WORKING_BITS, ROUGHLY).sub(&acute, WORKING_BITS, ROUGHLY) } else { acute }
}

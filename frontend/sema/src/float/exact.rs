//! The math functions whose results need at most one rounding, which the software floats can do themselves.

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round as Direction, Status};

use crate::tree::builtins::MathFunction;
use crate::tree::{ArithmeticOperator, FloatBits, FloatKind};

impl FloatBits {
    /// Nothing where the library would report an error.
    pub(super) fn exact_function(function: MathFunction, operands: &[Self], kind: FloatKind) -> Option<Self> {
        use MathFunction::*;
        let is_nan = |number: Self| number.widened(kind).is_nan();
        let is_below = |left: Self, right: Self| left.compare(right, kind).is_some_and(|order| order.is_lt());
        let result = match (function, operands) {
            (Fabs, [x]) => return Some(x.absolute(kind)),
            (Copysign, [x, y]) if x.is_negative(kind) == y.is_negative(kind) => return Some(*x),
            (Copysign, [x, _]) => return Some(x.negated(kind)),
            (Fmin, &[x, y]) => return Some(if is_nan(x) || is_below(y, x) { y } else { x }),
            (Fmax, &[x, y]) => return Some(if is_nan(x) || is_below(x, y) { y } else { x }),
            (_, [x]) if let Some(direction) = rounding(function) => return Some(x.rounded(direction, kind)),
            (Fdim, &[x, y]) if is_below(y, x) || is_nan(x) || is_nan(y) => {
                x.arithmetic(ArithmeticOperator::Subtract, y, kind)
            }
            (Fdim, _) => Self::ZERO,
            (Logb, [x]) => Self::narrowed(Quad::from_i128(x.exponent(kind)?.into()).value, kind),
            (Fmod, [x, y]) => Self::narrowed(x.widened(kind).c_fmod(y.widened(kind)).value, kind),
            (Remainder, [x, y]) => Self::narrowed(x.widened(kind).ieee_rem(y.widened(kind)).value, kind),
            (Fma, &[x, y, z]) => in_format!(kind, F => {
                Self::of(F::from_bits(x.0).mul_add(F::from_bits(y.0), F::from_bits(z.0)).value)
            }),
            _ => return None,
        };
        result.widened(kind).is_finite().then_some(result)
    }

    /// The whole number that a rounding function gives.
    pub fn rounded_by(self, function: MathFunction, kind: FloatKind) -> Option<Self> {
        rounding(function).map(|direction| self.rounded(direction, kind))
    }

    fn rounded(self, direction: Direction, kind: FloatKind) -> Self {
        Self::narrowed(self.widened(kind).round_to_integral(direction).value, kind)
    }

    /// As `ilogb`, of a finite number that is not zero.
    pub fn exponent(self, kind: FloatKind) -> Option<i32> {
        let number = self.widened(kind);
        number.is_finite_non_zero().then(|| number.ilogb())
    }

    /// As `ldexp`. Nothing if the result overflows or loses digits.
    pub fn scaled(self, exponent: i128, kind: FloatKind) -> Option<Self> {
        const BEYOND_ANY_RANGE: i128 = 1 << 16;
        let exponent = exponent.clamp(-BEYOND_ANY_RANGE, BEYOND_ANY_RANGE) as i32;
        in_format!(kind, F => {
            let number = F::from_bits(self.0);
            let result = number.scalbn(exponent);
            result.scalbn(-exponent).bitwise_eq(number).then(|| Self::of(result))
        })
    }

    /// As `nextafter`. Nothing if the step overflows or underflows.
    pub fn next_towards(self, kind: FloatKind, (goal, goal_kind): (Self, FloatKind)) -> Option<Self> {
        let order = self.widened(kind).partial_cmp(&goal.widened(goal_kind))?;
        if order.is_eq() {
            return Some(goal.convert(goal_kind, kind));
        }
        in_format!(kind, F => {
            let number = F::from_bits(self.0);
            let next = if order.is_lt() { number.next_up() } else { number.next_down() };
            (next.status == Status::OK && next.value.is_normal()).then(|| Self::of(next.value))
        })
    }
}

/// Constants are folded in the default rounding mode.
fn rounding(function: MathFunction) -> Option<Direction> {
    use MathFunction::*;
    Some(match function {
        Ceil => Direction::TowardPositive,
        Floor => Direction::TowardNegative,
        Trunc => Direction::TowardZero,
        Round | Lround | Llround => Direction::NearestTiesToAway,
        Roundeven | Rint | Nearbyint | Lrint | Llrint => Direction::NearestTiesToEven,
        _ => return None,
    })
}

//! The error function and its complement.

use super::Outcome;
use super::exponential::{exp_in_range, exp_of_pair};
use crate::coefficients::{ERF, ERF_TAIL, ERFC};
use crate::number::Number;
use crate::real::{Pair, Real, select};

#[inline(always)]
pub fn erf<N: Number>(x: Real<N>) -> Outcome<N> {
    // From here on the result rounds to one.
    let magnitude = x.abs().at_most(x.pick(4.0, 6.0));
    let small = magnitude + magnitude * (magnitude * magnitude).polynomial(ERF);
    let large = 1.0 - exp_in_range((magnitude - 1.0).polynomial(ERF_TAIL));
    (select(magnitude.below(1.0), small, large) | x.sign(), x.is_number())
}

/// `(1 + 2x) exp(x²) erfc(x)` stays between 1 and 1.3, and is smooth in `x / (x + 4)`, as Shepherd and Laframboise found.
#[inline(always)]
pub fn erfc<N: Number>(x: Real<N>) -> Outcome<N> {
    let (normal_limit, zero_limit) = x.pick((9.1, 10.1), (26.5, 27.3));
    let magnitude = x.abs().at_most(normal_limit);
    let w = magnitude / (magnitude + 4.0);
    let scaled = (1.0 + w * (w - 0.5).polynomial(ERFC)) / (magnitude * 2.0 + 1.0);

    let high = magnitude.leading_half();
    let exponent = Pair { high: -(high * high), low: (high - magnitude) * (high + magnitude) };
    let tail = scaled * exp_of_pair(exponent);
    let is_normal = x.below(normal_limit);
    let result = select(is_normal, select(x.below(0.0), 2.0 - tail, tail), 0.0);
    (result, is_normal | x.above(zero_limit))
}

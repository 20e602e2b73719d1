//! The hyperbolic functions and their inverses, from exponentials and logarithms in forms that do not cancel.

use super::Outcome;
use super::exponential::{exp_in_range, expm1_in_range, normal_limit};
use super::logarithm::log1p_in_range;
use crate::coefficients::TANH;
use crate::number::Number;
use crate::real::{Real, select};

/// The square of a smaller number is finite in either precision.
const SQUARE_LIMIT: f64 = 1e19;

#[inline(always)]
pub fn sinh<N: Number>(x: Real<N>) -> Outcome<N> {
    let growth = expm1_in_range(x.abs());
    (((growth + growth / (growth + 1.0)) * 0.5) | x.sign(), x.abs().below(normal_limit(x)))
}

#[inline(always)]
pub fn cosh<N: Number>(x: Real<N>) -> Outcome<N> {
    let exponential = exp_in_range(x.abs());
    ((exponential + 1.0 / exponential) * 0.5, x.abs().below(normal_limit(x)))
}

#[inline(always)]
pub fn tanh<N: Number>(x: Real<N>) -> Outcome<N> {
    // From here on the result rounds to one.
    let magnitude = x.abs().at_most(20.0);
    let z = magnitude * magnitude;
    let small = magnitude + magnitude * z * z.polynomial(TANH);
    let large = 1.0 - 2.0 / (exp_in_range(magnitude + magnitude) + 1.0);
    (select(magnitude.below(0.875), small, large) | x.sign(), x.is_number())
}

#[inline(always)]
pub fn asinh<N: Number>(x: Real<N>) -> Outcome<N> {
    let z = x * x;
    (log1p_in_range(x.abs() + z / ((z + 1.0).sqrt() + 1.0)) | x.sign(), x.abs().below(SQUARE_LIMIT))
}

#[inline(always)]
pub fn acosh<N: Number>(x: Real<N>) -> Outcome<N> {
    let excess = x - 1.0;
    let root = (excess * excess + (excess + excess)).sqrt();
    (log1p_in_range(excess + root), x.below(SQUARE_LIMIT) & !x.below(1.0))
}

#[inline(always)]
pub fn atanh<N: Number>(x: Real<N>) -> Outcome<N> {
    let (magnitude, twice) = (x.abs(), x.abs() * 2.0);
    let logarithm = log1p_in_range(twice + twice * magnitude / (1.0 - magnitude));
    ((logarithm * 0.5) | x.sign(), magnitude.below(1.0))
}

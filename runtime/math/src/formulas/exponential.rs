//! Exponentials, as `2ⁿ exp(r)` for a whole `n` and an `r` within `ln(2) / 2`.

use super::Outcome;
use crate::coefficients::{EXP, EXPM1, LN_2, LN_10, LOG2_E, LOG10_2};
use crate::number::Number;
use crate::real::{Pair, Real, Whole, select};

/// The exponential of a smaller magnitude is a normal number.
pub fn normal_limit<N: Number>(like: Real<N>) -> f64 {
    like.pick(87.0, 708.0)
}

#[inline(always)]
pub fn exp<N: Number>(x: Real<N>) -> Outcome<N> {
    with_underflow(x, 1.0, exp_in_range(x))
}

#[inline(always)]
pub fn exp2<N: Number>(x: Real<N>) -> Outcome<N> {
    let n = x.round();
    let r = (x - n.value()) * LN_2.head;
    with_underflow(x, LN_2.head, n.scale(1.0 + (r + r * r * r.polynomial(EXP))))
}

#[inline(always)]
pub fn exp10<N: Number>(x: Real<N>) -> Outcome<N> {
    let n = (x * (1.0 / LOG10_2.head)).round();
    let (octave, octave_rest) = LOG10_2.for_exponents(x);
    let decimal = x.add_exact_product(n.value(), -octave);
    let high = decimal.leading_half();
    let low = (decimal - high) - n.value() * octave_rest;
    let (factor, factor_rest) = LN_10.for_halves(x);
    let r = Pair { high: high * factor, low: low * LN_10.head + high * factor_rest };
    with_underflow(x, LN_10.head, n.scale(exp_of_reduced(r)))
}

#[inline(always)]
pub fn expm1<N: Number>(x: Real<N>) -> Outcome<N> {
    let result = expm1_in_range(x.at_least(-40.0));
    (result | x.sign(), x.below(normal_limit(x)))
}

/// Kernels often ask for a result of zero, as in a masked softmax, so that must be quick. `x` times `log_of_base` is
/// the natural logarithm of the result.
#[inline(always)]
fn with_underflow<N: Number>(x: Real<N>, log_of_base: f64, result: Real<N>) -> Outcome<N> {
    let is_normal = x.abs().below(normal_limit(x) / log_of_base);
    let is_zero = x.below(x.pick(-104.0, -745.2) / log_of_base);
    (select(is_normal, result, 0.0), is_normal | is_zero)
}

#[inline(always)]
pub fn exp_in_range<N: Number>(x: Real<N>) -> Real<N> {
    let (n, r) = reduce(x, x);
    n.scale(exp_of_reduced(r))
}

#[inline(always)]
pub fn exp_of_pair<N: Number>(x: Pair<N>) -> Real<N> {
    let (n, r) = reduce(x.high, x.sum());
    n.scale(exp_of_reduced(Pair { high: r.high, low: r.low + x.low }))
}

#[inline(always)]
pub fn expm1_in_range<N: Number>(x: Real<N>) -> Real<N> {
    let (n, Pair { high, low }) = reduce(x, x);
    let (r, power) = (high + low, n.scale(x.constant(1.0)));
    let rest = low + r * r * r.polynomial(EXPM1);
    let first = (power - 1.0).add_smaller(power * high);
    first.high + (first.low + power * rest)
}

/// Takes from `x` the multiple of `ln(2)` that is nearest to `whole`.
#[inline(always)]
fn reduce<N: Number>(x: Real<N>, whole: Real<N>) -> (Whole<N>, Pair<N>) {
    let n = (whole * LOG2_E.head).round();
    let (octave, octave_rest) = LN_2.for_exponents(x);
    (n, Pair { high: x.add_exact_product(n.value(), -octave), low: n.value() * -octave_rest })
}

#[inline(always)]
fn exp_of_reduced<N: Number>(reduced: Pair<N>) -> Real<N> {
    let r = reduced.sum();
    1.0 + (reduced.high + (reduced.low + r * r * r.polynomial(EXP)))
}

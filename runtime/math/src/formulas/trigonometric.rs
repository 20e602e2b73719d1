//! The sine, cosine and tangent, from `x = n π/2 + r` with `r` within `π/4`.

use std::f64::consts::FRAC_2_PI;

use super::Outcome;
use crate::coefficients::{COS, HALF_PI_PIECES, SIN, TAN};
use crate::number::{Number, Precision};
use crate::real::{Pair, Real, Whole, select};

#[inline(always)]
pub fn sin<N: Number>(x: Real<N>) -> Outcome<N> {
    let (n, r) = reduce(x.abs());
    (sine_in_quadrant(n, r.high) ^ x.sign(), can_reduce(x))
}

#[inline(always)]
pub fn cos<N: Number>(x: Real<N>) -> Outcome<N> {
    let (n, r) = reduce(x.abs());
    (sine_in_quadrant(n.next(), r.high), can_reduce(x))
}

#[inline(always)]
pub fn tan<N: Number>(x: Real<N>) -> Outcome<N> {
    let (n, Pair { high: r, low }) = reduce(x.abs());
    let z = r * r;
    let tangent = Pair { high: r, low: r * z * z.polynomial(TAN) + low * (z + 1.0) };
    (select(n.is_odd(), -reciprocal(tangent), tangent.sum()) ^ x.sign(), can_reduce(x))
}

/// Only `double` has an error bound that calls for the step of Newton's method.
#[inline(always)]
fn reciprocal<N: Number>(x: Pair<N>) -> Real<N> {
    let estimate = 1.0 / x.sum();
    if estimate.0.precision() == Precision::Single {
        return estimate;
    }
    let (short, high) = (estimate.leading_half(), x.sum().leading_half());
    let low = (x.high - high) + x.low;
    short + estimate * ((1.0 - short * high) - short * low)
}

/// Whether `n` is short enough for exact products with the pieces of `π/2`.
fn can_reduce<N: Number>(x: Real<N>) -> N::Truth {
    x.abs().below(x.pick(12_800.0, 1e8))
}

/// Cody and Waite's method. The first two subtractions are exact.
#[inline(always)]
fn reduce<N: Number>(x: Real<N>) -> (Whole<N>, Pair<N>) {
    let pieces = x.pick(HALF_PI_PIECES.single, HALF_PI_PIECES.double);
    let whole = (x * FRAC_2_PI).round();
    let n = whole.value();
    let second = x.add_exact_product(n, -pieces[0]).add_exact_product(n, -pieces[1]);
    let third = second.add_exact_product(n, -pieces[2]);
    let lost = (second - third).add_exact_product(n, -pieces[2]);
    let fourth = third.add_smaller(n * -pieces[3]);
    (whole, Pair { high: fourth.high, low: lost + fourth.low })
}

#[inline(always)]
fn sine_in_quadrant<N: Number>(n: Whole<N>, r: Real<N>) -> Real<N> {
    let z = r * r;
    let sine = r + r * z * z.polynomial(SIN);
    let cosine = 1.0 + z * (z * z.polynomial(COS) - 0.5);
    select(n.is_odd(), cosine, sine) ^ n.bit_as_sign(1)
}

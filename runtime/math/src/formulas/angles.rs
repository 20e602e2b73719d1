//! The inverses of the sine, cosine and tangent.

use super::Outcome;
use crate::coefficients::{ASIN, ATAN, HALF_PI, PI};
use crate::number::Number;
use crate::real::{Constant, Pair, Real, select};

#[inline(always)]
pub fn asin<N: Number>(x: Real<N>) -> Outcome<N> {
    let (is_small, angle) = small_arcsine(x.abs());
    let result = select(is_small, angle.sum(), taken_from(HALF_PI, twice(angle)));
    (result | x.sign(), is_within_one(x))
}

#[inline(always)]
pub fn acos<N: Number>(x: Real<N>) -> Outcome<N> {
    let (is_small, angle) = small_arcsine(x.abs());
    let signed = Pair { high: angle.high ^ x.sign(), low: angle.low ^ x.sign() };
    let near_an_end = select(x.below(0.0), taken_from(PI, twice(angle)), twice(angle).sum());
    (select(is_small, taken_from(HALF_PI, signed), near_an_end), is_within_one(x))
}

#[inline(always)]
pub fn atan<N: Number>(x: Real<N>) -> Outcome<N> {
    (in_first_quadrant(x.abs(), x.constant(1.0)) | x.sign(), x.is_number())
}

#[inline(always)]
pub fn atan2<N: Number>(y: Real<N>, x: Real<N>) -> Outcome<N> {
    let angle = in_first_quadrant(y.abs(), x.abs());
    let (pi, pi_rest) = PI.rounded(x);
    let result = select(x.has_minus_sign(), pi - (angle - pi_rest), angle);
    (result | y.sign(), angle.is_number())
}

fn is_within_one<N: Number>(x: Real<N>) -> N::Truth {
    x.is_number() & !x.abs().above(1.0)
}

/// `asin(x)` if `x` is below a half, which the flag tells. Otherwise `acos(x) / 2`, which is `asin(√((1 - x) / 2))`.
#[inline(always)]
fn small_arcsine<N: Number>(x: Real<N>) -> (N::Truth, Pair<N>) {
    let is_small = x.below(0.5);
    let z = select(is_small, x * x, (1.0 - x) * 0.5);
    let sine = select(is_small, x, z.sqrt());
    (is_small, Pair { high: sine, low: sine * z * z.polynomial(ASIN) })
}

#[inline(always)]
fn in_first_quadrant<N: Number>(y: Real<N>, x: Real<N>) -> Real<N> {
    let is_steep = y.above(x);
    let slope = select(is_steep, x, y) / select(is_steep, y, x);
    let z = slope * slope;
    let angle = Pair { high: slope, low: slope * z * z.polynomial(ATAN) };
    select(is_steep, taken_from(HALF_PI, angle), angle.sum())
}

fn twice<N: Number>(angle: Pair<N>) -> Pair<N> {
    Pair { high: angle.high + angle.high, low: angle.low + angle.low }
}

#[inline(always)]
fn taken_from<N: Number>(whole: Constant, angle: Pair<N>) -> Real<N> {
    let (high, low) = whole.rounded(angle.high);
    (high - angle.high) - (angle.low - low)
}

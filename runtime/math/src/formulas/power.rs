//! Powers and roots.

use super::Outcome;
use super::exponential::{exp_of_pair, normal_limit};
use super::logarithm::decompose;
use crate::coefficients::{CBRT, POW_LOG, POWF_EXP2, POWF_LOG2, THREE_HALVES_LN_2};
use crate::number::{Number, Precision};
use crate::real::{Pair, Real, select};

/// Kernels often raise zero or a negative number to a power, so the formula covers both.
#[inline(always)]
pub fn pow<N: Number>(x: Real<N>, y: Real<N>) -> Outcome<N> {
    let base = x.abs();
    let (magnitude, is_in_range) = match x.0.precision() {
        Precision::Single => (single_power(base, y), y.abs().below(f64::INFINITY)),
        Precision::Double => double_power(base, y),
    };
    let nearest = y.round();
    let is_whole = nearest.value().equals(y) & y.abs().below(x.pick(4e6, 2e15));
    let has_real_power = is_whole | !x.has_minus_sign();
    let is_zero = x.equals(0.0) & y.above(0.0);
    let result = select(!is_zero, magnitude, 0.0) | (x & nearest.bit_as_sign(0));
    (result, has_real_power & (is_zero | (base.is_positive_normal() & is_in_range)))
}

/// `exp2(y log2(x))` in double precision, whose range leaves overflow and underflow to the last rounding.
#[inline(always)]
fn single_power<N: Number>(x: Real<N>, y: Real<N>) -> Real<N> {
    let (k, f) = decompose(x);
    let f = f.to_double();
    let s = f / (f + 2.0);
    let exponent = y.to_double() * (k.to_double() + s * (s * s).series(POWF_LOG2));
    let exponent = exponent.at_most(200.0).at_least(-200.0);
    let n = exponent.round();
    let r = exponent - n.value();
    x.with_double(n.scale(1.0 + r * r.series(POWF_EXP2)))
}

/// An exponent may be 708, so it needs ten more bits than the result.
#[inline(always)]
fn double_power<N: Number>(x: Real<N>, y: Real<N>) -> Outcome<N> {
    let logarithm = three_halves_of_log(x);
    let factor = y * (2.0 / 3.0);
    let factor_high = factor.leading_half();
    let factor_low = y.add_exact_product(factor_high, -1.5) * (2.0 / 3.0);
    let high = logarithm.high * factor_high;
    let low = logarithm.high * factor_low + logarithm.low * factor;
    (exp_of_pair(Pair { high, low }), high.abs().below(normal_limit(x)))
}

/// `1.5 ln(x)` to 64 bits, 26 of them in the high part. With that factor the series is `3s + s³ + ...`, and both
/// terms are exact for the first 17 bits of `s`.
#[inline(always)]
fn three_halves_of_log<N: Number>(x: Real<N>) -> Pair<N> {
    let (k, f) = decompose(x);
    let reciprocal = 1.0 / (f + 2.0);
    let (s_high, f_high) = ((f * reciprocal).leading(17), f.leading_half());
    let remainder = f.add_exact_product(s_high, -2.0).add_exact_product(-s_high, f_high);
    let s_low = remainder.add_exact_product(s_high, f_high - f) * reciprocal;
    let s = s_high + s_low;
    let (z, z_high) = (s * s, s_high * s_high);

    let (octave, octave_rest) = THREE_HALVES_LN_2.for_exponents(x);
    let terms = (s_high * 3.0).add_smaller(s_high * z_high);
    let total = (k * octave).add_smaller(terms.high);
    let slope = (z + s * s_high) + (z_high + 3.0);
    let small = (terms.low + total.low) + (s_low * slope + k * octave_rest);
    let rest = s * z * z * z.series(POW_LOG) + small;
    let high = (total.high + rest).leading_half();
    Pair { high, low: (total.high - high) + rest }
}

/// Newton's method, after a power of eight has been taken out.
#[inline(always)]
pub fn cbrt<N: Number>(x: Real<N>) -> Outcome<N> {
    let (k, f) = decompose(x.abs());
    let n = (k * (1.0 / 3.0)).round();
    let reduced = (k - n.value() * 3.0).round().scale(f + 1.0);
    let mut root = reduced.series(CBRT);
    for _ in 0..x.pick(2, 3) {
        root = root - (root - reduced / (root * root)) * (1.0 / 3.0);
    }
    let is_normal = x.abs().is_positive_normal();
    (select(is_normal, n.scale(root), 0.0) | x.sign(), is_normal | x.equals(0.0))
}

#[inline(always)]
pub fn hypot<N: Number>(x: Real<N>, y: Real<N>) -> Outcome<N> {
    let sum = x * x + y * y;
    (sum.sqrt(), sum.is_finite_from(x.pick(1e-30, 1e-290)) | (x | y).equals(0.0))
}

//! Logarithms, from `x = 2ᵏ (1 + f)` with `1 + f` between `√½` and `√2`, and `ln(1 + f) = 2 atanh(f / (2 + f))`.

use std::f64::consts::FRAC_1_SQRT_2;

use super::Outcome;
use crate::coefficients::{LN_2, LOG, LOG2_E, LOG10_2, LOG10_E};
use crate::number::Number;
use crate::real::{Constant, Real, Whole};

#[inline(always)]
pub fn log<N: Number>(x: Real<N>) -> Outcome<N> {
    let (k, f) = decompose(x);
    (natural(k, f, beyond_first_term(f)), x.is_positive_normal())
}

#[inline(always)]
pub fn log2<N: Number>(x: Real<N>) -> Outcome<N> {
    in_base(x, Constant { head: 1.0, tail: 0.0 }, LOG2_E)
}

#[inline(always)]
pub fn log10<N: Number>(x: Real<N>) -> Outcome<N> {
    in_base(x, LOG10_2, LOG10_E)
}

#[inline(always)]
pub fn log1p<N: Number>(x: Real<N>) -> Outcome<N> {
    (log1p_in_range(x) | x.sign(), (x + 1.0).is_positive_normal())
}

#[inline(always)]
pub fn log1p_in_range<N: Number>(x: Real<N>) -> Real<N> {
    let sum = x + 1.0;
    let lost = x - (sum - 1.0);
    let (k, f) = decompose(sum);
    natural(k, f, beyond_first_term(f) + lost / sum)
}

/// `k` and `f` of a positive normal number.
#[inline(always)]
pub fn decompose<N: Number>(x: Real<N>) -> (Real<N>, Real<N>) {
    // With this added to the bits, the exponent steps at √2 and not at 2.
    let shifted = x.add_bits(x.constant(1.0).subtract_bits(FRAC_1_SQRT_2));
    let k = Whole::from_biased(shifted >> x.fraction_bits(), x.pick(127.0, 1023.0));
    let fraction = shifted & x.with_bits((1 << x.fraction_bits()) - 1);
    (k, fraction.add_bits(FRAC_1_SQRT_2) - 1.0)
}

/// `ln(1 + f) - f`. Since `2s = f - f²/2 + s f²/2`, the rounding of `s` reaches only small terms.
#[inline(always)]
fn beyond_first_term<N: Number>(f: Real<N>) -> Real<N> {
    let s = f / (f + 2.0);
    let (z, half_square) = (s * s, f * f * 0.5);
    s * (half_square + z * z.polynomial(LOG)) - half_square
}

#[inline(always)]
fn natural<N: Number>(k: Real<N>, f: Real<N>, rest: Real<N>) -> Real<N> {
    let (octave, octave_rest) = LN_2.for_exponents(f);
    (f + (rest + k * octave_rest)).add_exact_product(k, octave)
}

/// The constants are the logarithms of 2 and of e in the base.
#[inline(always)]
fn in_base<N: Number>(x: Real<N>, of_two: Constant, of_e: Constant) -> Outcome<N> {
    let (k, f) = decompose(x);
    let high = f.leading_half();
    let low = (f - high) + beyond_first_term(f);
    let ((octave, octave_rest), (factor, factor_rest)) = (of_two.for_exponents(x), of_e.for_halves(x));
    let first = (k * octave).add_smaller(high * factor);
    let mut rest = first.low + high * factor_rest;
    if octave_rest != 0.0 {
        rest = rest + k * octave_rest;
    }
    (first.high + (low * of_e.head + rest), x.is_positive_normal())
}

//! The gamma function, by its recurrence from a value near `Γ(1)`. The `libm` crate's exceeds CUDA's error.

use crate::coefficients::RECIPROCAL_GAMMA;
use crate::real::Real;

/// Up to here the factorial is finite.
const LIMIT: f64 = 170.0;

pub fn tgamma(x: f64) -> f64 {
    let nearest = libm::rint(x);
    let is_pole = x == nearest && x <= 0.0;
    if is_pole || !(-LIMIT..LIMIT).contains(&x) {
        return libm::tgamma(x);
    }
    let (whole, offset) = (nearest as i32, x - nearest);
    let reciprocal = 1.0 + offset * Real(offset).series(RECIPROCAL_GAMMA).0;
    if whole > 0 {
        product(offset, 1..whole) / reciprocal
    } else {
        1.0 / (product(offset, whole..1) * reciprocal)
    }
}

/// Of `offset + step` for all steps, rounded once. Each factor is exact, as none is larger than the argument.
fn product(offset: f64, steps: std::ops::Range<i32>) -> f64 {
    let (mut high, mut low) = (1.0, 0.0);
    for step in steps {
        let factor = offset + f64::from(step);
        low = low * factor + libm::fma(high, factor, -(high * factor));
        high *= factor;
    }
    high + low
}

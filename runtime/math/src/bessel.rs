//! Bessel functions. The `libm` crate's lose their digits near a zero, where CUDA's keep them below 8.

use crate::coefficients::{J0_ZEROS, J1_ZEROS, Y0_ZEROS, Y1_ZEROS};
use crate::real::Constant;

/// A series is used within a third of its radius of convergence.
const TERMS: usize = 36;

pub fn j0(x: f64) -> f64 {
    near_zero(0.0, J0_ZEROS, x.abs()).unwrap_or_else(|| libm::j0(x))
}

pub fn j1(x: f64) -> f64 {
    x.signum() * near_zero(1.0, J1_ZEROS, x.abs()).unwrap_or_else(|| libm::j1(x.abs()))
}

pub fn y0(x: f64) -> f64 {
    near_zero(0.0, Y0_ZEROS, x).unwrap_or_else(|| libm::y0(x))
}

pub fn y1(x: f64) -> f64 {
    near_zero(1.0, Y1_ZEROS, x).unwrap_or_else(|| libm::y1(x))
}

/// Taylor's series around a zero, if one is near. Bessel's equation gives each coefficient from the four before it.
fn near_zero(order: f64, zeros: &[(Constant, f64)], x: f64) -> Option<f64> {
    let is_near = |zero: f64| (x - zero).abs() < (zero / 3.0).min(1.0);
    let &(Constant { head: zero, tail }, slope) = zeros.iter().find(|(zero, _)| is_near(zero.head))?;

    // The coefficient of the power k stands at k + 2.
    let mut coefficients = [0.0; TERMS + 2];
    coefficients[3] = slope;
    for power in 0..TERMS - 2 {
        let (k, earlier) = (power as f64, &coefficients[power..]);
        let sum = earlier[0]
            + 2.0 * zero * earlier[1]
            + (k * k + zero * zero - order * order) * earlier[2]
            + zero * (k + 1.0) * (2.0 * k + 1.0) * earlier[3];
        coefficients[power + 4] = -sum / (zero * zero * (k + 1.0) * (k + 2.0));
    }
    let distance = (x - zero) - tail;
    Some(coefficients[2..].iter().rev().fold(0.0, |sum, coefficient| sum * distance + coefficient))
}

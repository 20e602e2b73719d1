//! The functions for the arguments that formulas leave: the `libm` crate's, in double precision.

pub use libm::*;

/// The crate's gives a number for some negative arguments.
pub fn acosh(x: f64) -> f64 {
    if x < 1.0 { f64::NAN } else { libm::acosh(x) }
}

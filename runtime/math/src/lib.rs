//! The math library of the CPU device. Internal to chevronc.
//!
//! Each common function is a [`Formula`] without branches or tables, written once for any [`Number`]. The runtime's
//! [`symbols`] compute it with `f32` and `f64`, and the vectoriser computes it with vectors of CIR, which writes its
//! code into a kernel. Both do the same IEEE operations in the same order, so both give the same bits. No formula
//! needs a fused multiply-add, which some processors lack.
//!
//! A formula says for which arguments it holds. The others, and most functions without one, go to the `libm` crate.

mod bessel;
mod coefficients;
mod entry_points;
mod formulas;
mod gamma;
mod number;
mod rare;
mod real;

pub use entry_points::{PREFIX, has_function, symbols};
pub use formulas::Formula;
pub use number::{Comparison, Number, Operation, Precision, Shift};

//! Implicit conversions: which exist, how they rank, and the expressions that perform them.

mod scalar;
mod sequence;
mod user;

pub(crate) use sequence::{Rank, Sequence, Standard, UserConversions};

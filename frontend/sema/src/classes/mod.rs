//! Classes: their definitions, bases, fields, special members and virtual functions.

mod base;
mod comparison;
mod constructor;
mod defaulted;
mod field;
mod generated;
mod record;
mod special;
mod virtuals;

pub(crate) use defaulted::Derived;
pub(crate) use record::{Anonymous, RecordFacts};
pub(crate) use special::Special;

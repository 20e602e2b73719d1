//! From written types to interned ones, and the questions that the language asks about types.

mod address_space;
mod aligned;
mod attributes;
mod declarator;
mod kernel_bounds;
mod properties;
mod specifiers;
mod vector;

pub(crate) use aligned::AlignedTypedef;
pub(crate) use attributes::Attributes;
pub(crate) use declarator::Parameters;

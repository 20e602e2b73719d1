//! CIR, the only interface between chevronc's front end and its back ends.
//!
//! A [`Module`] owns interned [`Types`] and [`Constants`] and an ordered table of [`Symbols`]. A defined
//! [`Function`] owns a [`Body`]: tables of operations, values, blocks and regions, linked by 32-bit ids.
//! Bodies are written with a [`Cursor`] and its [`Builder`]. [`print()`] and [`parse()`] convert a module to and
//! from text, and [`verify()`] checks it.

mod attributes;
mod body;
mod builder;
mod constant;
mod copy;
mod cursor;
mod debug;
mod float;
mod flow;
mod known_addresses;
mod layout;
mod location;
mod module;
mod op;
mod parse;
mod print;
mod record;
mod symbol;
mod types;
mod verify;

#[cfg(test)]
mod tests;

pub use attributes::*;
pub use body::*;
pub use builder::*;
pub use constant::*;
pub use cursor::*;
pub use debug::*;
pub use known_addresses::KnownAddresses;
pub use layout::*;
pub use location::*;
pub use module::*;
pub use op::*;
pub use parse::{ParseError, parse};
pub use print::{Line, Locations, Origin, listing, print, print_in_parts, print_type};
pub use record::*;
pub use symbol::*;
pub use types::*;
pub use verify::{Verified, Violation, verify};

type FxIndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
type FxIndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;

/// Defines a typed 32-bit index.
macro_rules! id {
    ($(#[$documentation:meta])* $name:ident, $prefix:literal) => {
        $(#[$documentation])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    };
}

/// Defines an enum whose variants are words of the printed form, in snake case unless stated.
macro_rules! keywords {
    ($(#[$attribute:meta])* pub enum $name:ident $variants:tt) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
        $(#[$attribute])*
        #[strum(serialize_all = "snake_case")]
        pub enum $name $variants

        impl $crate::print::Emit for $name {
            fn emit(self, printer: &mut $crate::print::Printer) {
                <&str>::from(self).emit(printer);
            }
        }
    };
}

use {id, keywords};

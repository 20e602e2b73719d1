//! Turns syntax into a typed tree. Internal to chevronc.

mod bundled;
mod display;
mod float;
mod layout;
pub mod tree;

pub use bundled::bundled_header;

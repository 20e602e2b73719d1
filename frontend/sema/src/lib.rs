//! Turns syntax into a typed tree. Internal to chevronc.

mod bundled;
pub mod tree;

pub use bundled::bundled_header;

//! Turns syntax into a typed tree. Internal to chevronc.

mod bundled;
mod display;
mod evaluate;
mod float;
mod layout;
pub mod tree;

pub use bundled::bundled_header;
pub use evaluate::fold;

//! Turns syntax into a typed tree. Internal to chevronc.

mod bundled;
mod display;
mod entry;
mod evaluate;
mod float;
mod layout;
pub mod tree;

pub use bundled::bundled_header;
pub use entry::{DefaultStream, LaunchApi, Options, analyze};
pub use evaluate::fold;

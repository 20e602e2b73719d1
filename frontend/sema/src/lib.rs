//! Turns syntax into a typed tree. Internal to chevronc.

pub mod tree;

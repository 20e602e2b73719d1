//! What any pass may use: ways to read and change a module. Nothing here knows of a pass.

pub mod fold;
pub mod inline;
pub mod platform;
pub mod references;
pub mod rewrite;
pub mod spaces;
pub mod symbols;
pub mod tidy;
pub mod translate;

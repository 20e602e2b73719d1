//! What names mean: scopes, look-up, access, and the on-demand declarations of bundled headers.

mod access;
mod argument_dependent;
mod classify;
mod library;
mod lookup;
mod scope;
mod undeclared;

pub(crate) use access::Friend;
pub(crate) use library::Library;
pub(crate) use lookup::{Container, Interest};
pub(crate) use scope::{EVERYWHERE, Entities, Entity, HIDDEN, Key, ScopeId, ScopeKind, Scopes};

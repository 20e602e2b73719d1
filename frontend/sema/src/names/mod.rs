//! What names mean: scopes, look-up, access, and the on-demand declarations of bundled headers.

mod access;
mod classify;
mod library;
mod lookup;
mod scope;

pub(crate) use access::Friend;
pub(crate) use library::Library;
pub(crate) use lookup::{Container, Interest};
pub(crate) use scope::{EVERYWHERE, Entities, Entity, Key, ScopeId, ScopeKind, Scopes};

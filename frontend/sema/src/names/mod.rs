//! What names mean: scopes, look-up, access, and the on-demand declarations of system headers.

mod access;
mod argument_dependent;
mod classify;
mod dependence;
mod filter;
mod lazy;
mod lookup;
mod scope;
mod undeclared;

pub(crate) use access::Friend;
pub(crate) use dependence::Dependence;
pub(crate) use lazy::LazyDeclarations;
pub(crate) use lookup::{LookupKind, NestedName};
pub(crate) use scope::{EVERYWHERE, Entities, Entity, HIDDEN, Key, ScopeId, ScopeKind, Scopes};

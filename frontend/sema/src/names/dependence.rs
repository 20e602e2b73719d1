//! Whether a construct in an instance depended on its template's parameters.
//!
//! An instance is analysed as ordinary code, so its types no longer show this. Two rules of two-phase look-up need
//! it all the same: an unqualified name is not looked up in a dependent base, and only a dependent call sees the
//! functions that are declared after its template.
//!
//! So look-up keeps track. Every binding within a template starts out as dependent, and one that a look-up finds
//! taints the construct being analysed. A typedef or a variable whose declaration was not tainted is cleared:
//!
//! ```text
//! template <class T> struct Outer {
//!     using Base = Box<T>;          // finds T, so Base stays dependent
//!     using Plain = Box<int>;       // finds nothing dependent, so Plain is cleared
//!     struct A : Base {};           // a dependent base
//!     struct B : Plain {};          // an ordinary one
//! };
//! ```
//!
//! This errs towards "dependent": a value parameter taints a call even though it cannot change the argument's type.

use std::cell::Cell;

use super::EVERYWHERE;
use crate::prelude::*;

pub(crate) struct Dependence(Cell<bool>);

/// Code that the compiler writes counts as dependent, so that it sees every declaration.
impl Default for Dependence {
    fn default() -> Self {
        Self(Cell::new(true))
    }
}

impl Dependence {
    pub fn taint(&self) {
        self.0.set(true);
    }
}

impl Sema<'_> {
    /// The result of `work`, and whether it met a dependent name.
    #[inline]
    pub fn watching_dependence<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let outer = self.dependence.0.replace(false);
        let result = work(self);
        let is_dependent = self.dependence.0.get();
        self.dependence.0.set(outer || is_dependent);
        (result, is_dependent)
    }

    /// Runs `work`, which is no part of the construct being analysed.
    #[inline]
    pub fn apart_from_dependence<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.dependence.0.replace(true);
        let result = work(self);
        self.dependence.0.set(outer);
        result
    }

    /// The position up to which argument-dependent look-up sees declarations, for the call at `at`, whose arguments
    /// have just been analysed. Only a dependent call sees those that follow its template.
    pub(super) fn point_of_lookup(&self, at: TokenId) -> TokenId {
        if self.dependence.0.get() { EVERYWHERE } else { at }
    }
}

//! Regions, lexical scopes, and the cleanups that run when control leaves a scope.
//!
//! A cleanup wraps the rest of its region in a `cir.cleanup.scope`, so `break`, `goto` and `return` need not
//! know about it.

use chevronc_cir::{CleanupKind, Op, Position, RegionId, ValueId};

use super::BodyGenerator;

pub enum Cleanup {
    /// Frees a variable-length array, given the stack pointer from before it.
    RestoreStack(ValueId),
}

/// A cleanup whose `cir.cleanup.scope` is being filled.
pub struct OpenCleanup {
    cleanup: Cleanup,
    outer: Position,
}

impl BodyGenerator<'_, '_> {
    /// A region that `fill` generates. Its stack slots go to the enclosing scope.
    pub fn region(&mut self, fill: impl FnOnce(&mut Self)) -> RegionId {
        let outer = self.cursor.enter_region();
        let depth = self.cleanups.len();
        fill(self);
        self.close_cleanups(depth);
        self.build().leave_region(outer)
    }

    /// A region that holds its own stack slots.
    pub(super) fn scoped_region(&mut self, fill: impl FnOnce(&mut Self)) -> RegionId {
        self.region(|this| {
            let outer = std::mem::replace(&mut this.slot_block, this.cursor.position.block);
            fill(this);
            this.slot_block = outer;
        })
    }

    /// A region that yields what `compute` returns.
    pub(super) fn yielding(&mut self, compute: impl FnOnce(&mut Self) -> ValueId) -> RegionId {
        self.region(|this| {
            let value = Some(compute(this));
            this.build().effect(Op::Yield { value });
        })
    }

    pub(super) fn scope(&mut self, fill: impl FnOnce(&mut Self)) {
        let body = self.scoped_region(fill);
        self.build().effect(Op::Scope { body });
    }

    pub fn when(&mut self, condition: ValueId, fill: impl FnOnce(&mut Self)) {
        let then = self.region(fill);
        self.build().effect(Op::If { condition, then, otherwise: None });
    }

    pub(super) fn open_cleanup(&mut self, cleanup: Cleanup) {
        let outer = self.cursor.enter_region();
        self.cleanups.push(OpenCleanup { cleanup, outer });
    }

    /// Closes cleanups, innermost first, until `depth` of them are open.
    pub(super) fn close_cleanups(&mut self, depth: usize) {
        for OpenCleanup { cleanup, outer } in self.cleanups.split_off(depth).into_iter().rev() {
            let body = self.build().leave_region(outer);
            let cleanup = self.region(|this| match cleanup {
                Cleanup::RestoreStack(saved) => this.build().effect(Op::StackRestore { saved }),
            });
            self.build().effect(Op::CleanupScope { body, cleanup, kind: CleanupKind::Normal });
        }
    }
}

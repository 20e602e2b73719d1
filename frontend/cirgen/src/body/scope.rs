//! Regions and lexical scopes.

use chevronc_cir::{Op, RegionId, ValueId};

use super::BodyGenerator;

impl BodyGenerator<'_, '_> {
    /// A region that `fill` generates. Its stack slots go to the enclosing scope.
    pub fn region(&mut self, fill: impl FnOnce(&mut Self)) -> RegionId {
        let outer = self.cursor.enter_region();
        let depth = self.cleanups.depth();
        fill(self);
        self.close_cleanups(depth);
        // The way out of a region is no line of the source.
        let mut builder = self.build();
        builder.location = builder.location.without_scope();
        builder.leave_region(outer)
    }

    /// A region that holds its own stack slots.
    pub(super) fn scoped_region(&mut self, fill: impl FnOnce(&mut Self)) -> RegionId {
        self.region(|this| {
            let outer = std::mem::replace(&mut this.slot_block, this.cursor.position.block);
            let outer_scope = this.enter_debug_scope();
            fill(this);
            (this.slot_block, this.scopes.current) = (outer, outer_scope);
        })
    }

    /// A region that yields what `compute` returns.
    pub fn yielding(&mut self, compute: impl FnOnce(&mut Self) -> ValueId) -> RegionId {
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
}

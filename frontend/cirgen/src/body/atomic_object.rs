//! Reads and writes C's `_Atomic` objects. Every access is sequentially consistent, and goes through a copy on the
//! stack, so that a float or a struct is moved and compared as the word of its size.

use chevronc_cir::{Access, MemoryOrder, Op, Promise, SlotRole, UnaryKind, ValueId};
use chevronc_sema::tree::builtins::{Atomic, Passing};

use super::builtin::{LARGEST_WORD, Manner, everywhere};
use super::{BodyGenerator, Place};
use crate::diag;

impl BodyGenerator<'_, '_> {
    pub(super) fn load_atomic(&mut self, object: Place) -> ValueId {
        let copy = self.room_for(object);
        self.access_atomic(Atomic::Load(Passing::ByAddress), &[object.address, copy]);
        self.build().load(copy, Access::NATURAL)
    }

    pub(super) fn store_atomic(&mut self, value: ValueId, object: Place) {
        let copy = self.room_for(object);
        self.build().store(value, copy, Access::NATURAL);
        self.access_atomic(Atomic::Store(Passing::ByAddress), &[object.address, copy]);
    }

    /// Tries until no other thread has come between the read and the write. Returns the old value and the new.
    pub(super) fn modify_atomic(
        &mut self,
        object: Place,
        compute: &dyn Fn(&mut Self, ValueId) -> ValueId,
    ) -> (ValueId, ValueId) {
        let (old, new) = (self.room_for(object), self.room_for(object));
        self.access_atomic(Atomic::Load(Passing::ByAddress), &[object.address, old]);
        let condition = self.region(|this| {
            let value = this.build().load(old, Access::NATURAL);
            let value = this.wrapping(|this| compute(this, value));
            this.build().store(value, new, Access::NATURAL);
            let exchange = Atomic::CompareExchange(Passing::ByAddress);
            let is_stored = this.access_atomic(exchange, &[object.address, old, new]);
            let is_stored = is_stored.unwrap_or_else(|| this.build().bool(true));
            let condition = this.build().unary(UnaryKind::Not, is_stored, Promise::None);
            this.build().effect(Op::Condition { condition });
        });
        let body = self.region(|_| {});
        let mut builder = self.build();
        builder.effect(Op::While { condition, body });
        (builder.load(old, Access::NATURAL), builder.load(new, Access::NATURAL))
    }

    /// The arithmetic of a signed atomic object wraps around.
    fn wrapping(&mut self, generate: impl FnOnce(&mut Self) -> ValueId) -> ValueId {
        let outer = std::mem::replace(&mut self.wraps, true);
        let value = generate(self);
        self.wraps = outer;
        value
    }

    fn room_for(&mut self, object: Place) -> ValueId {
        let ty = self.build().pointee_of(object.address);
        self.raw_slot(ty, "atomic.tmp", self.unit.module.types.align_of(ty), SlotRole::Plain)
    }

    fn access_atomic(&mut self, atomic: Atomic, operands: &[ValueId]) -> Option<ValueId> {
        let ty = self.build().pointee_of(operands[0]);
        let size = self.unit.module.types.size_of(ty);
        if !size.is_power_of_two() || size > LARGEST_WORD {
            self.unit.report(self.at, diag::AtomicObjectSize(size));
            return None;
        }
        self.atomic_operation(atomic, operands, Manner::strong(everywhere(MemoryOrder::SeqCst)))
    }
}

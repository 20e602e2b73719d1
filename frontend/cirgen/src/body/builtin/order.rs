//! Memory orders, which an atomic built-in takes as numbers that need not be constants.

use chevronc_cir::MemoryOrder::{self, AcqRel, Acquire, Relaxed, Release, SeqCst};
use chevronc_cir::{Op, Predicate, TypeId, ValueId};
use chevronc_sema::tree::Operand;

use crate::body::BodyGenerator;

/// By the numbers of `__ATOMIC_RELAXED` and its like. The second is "consume", which every compiler strengthens.
const ORDERS: [MemoryOrder; 6] = [Relaxed, Acquire, Acquire, Release, AcqRel, SeqCst];

/// The orders that an operation can have besides `SeqCst`, which serves for any other.
pub(super) type WeakerOrders = &'static [MemoryOrder];

pub(super) const FOR_READING: WeakerOrders = &[Relaxed, Acquire];
pub(super) const FOR_WRITING: WeakerOrders = &[Relaxed, Release];
pub(super) const FOR_BOTH: WeakerOrders = &[Relaxed, Acquire, Release, AcqRel];

#[derive(Clone, Copy)]
pub(super) enum Order {
    Known(MemoryOrder),
    /// It is one of these if the number says so.
    Chosen(ValueId, WeakerOrders),
}

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn order(&mut self, argument: Operand<'a>, weaker: WeakerOrders) -> Order {
        if let Some(number) = self.folded_integer(argument) {
            let order = ORDERS.get(number as usize).filter(|order| weaker.contains(order));
            return Order::Known(order.copied().unwrap_or(SeqCst));
        }
        // `std::atomic` passes a parameter. The choice pays only where inlining will settle it.
        let number = self.value(argument);
        if self.unit.options.optimization_level > 0 {
            Order::Chosen(number, weaker)
        } else {
            Order::Known(SeqCst)
        }
    }

    /// Runs `generate` for each order that may be meant. It yields a `result`, unless that is `void`.
    pub(super) fn in_order(
        &mut self,
        order: Order,
        result: TypeId,
        generate: &impl Fn(&mut Self, MemoryOrder) -> Option<ValueId>,
    ) -> Option<ValueId> {
        let (number, first, rest) = match order {
            Order::Known(order) => return generate(self, order),
            Order::Chosen(_, []) => return generate(self, SeqCst),
            Order::Chosen(number, [first, rest @ ..]) => (number, *first, rest),
        };
        let wanted = ORDERS.iter().rposition(|&order| order == first).expect("every order has a number");
        let wanted = self.build().int(TypeId::S32, wanted as i128);
        let condition = self.build().compare(Predicate::Eq, number, wanted);
        let arms = [Order::Known(first), Order::Chosen(number, rest)];
        if result == TypeId::VOID {
            let [then, otherwise] =
                arms.map(|arm| self.region(|this| _ = this.in_order(arm, result, generate)));
            self.build().effect(Op::If { condition, then, otherwise: Some(otherwise) });
            return None;
        }
        let [if_true, if_false] = arms.map(|arm| {
            self.yielding(|this| this.in_order(arm, result, generate).expect("the operation has a result"))
        });
        Some(self.build().value(Op::Ternary { condition, if_true, if_false }, result))
    }
}

//! Reports the wrong uses of warp operations that the runtime finds on the general path: a deadlock, and a shuffle that
//! is wider than the warp. [`Meetings`](crate::cpu::vectorize::plan::Meetings) says where the first can happen.

use chevronc_cir::{BinaryKind, BitKind, CastKind, Op, Predicate, Promise, TypeId, UnaryKind, ValueId};

use super::Emitter;
use super::vectors::Vectors;
use crate::cpu::threads::publish_thread_index;
use crate::cpu::vectorize::plan::Variable;

impl Emitter<'_, '_> {
    pub(super) fn meeting(&mut self, id: ValueId, mask: ValueId) {
        if self.plan.meetings.may_follow_a_miss(self.step) {
            let stranded = self.read_mask(Variable::Stranded);
            let waiting_for_them = self.lanes_that_name(mask, stranded);
            self.report_deadlock(waiting_for_them);
        }
        if self.plan.meetings.is_missable(id) {
            self.note_absent_lanes(mask);
        }
    }

    pub(super) fn report_deadlock_at_barrier(&mut self) {
        if self.plan.meetings.may_follow_a_miss(self.step) {
            let running = self.code.bits(self.mask);
            self.report_deadlock(running);
        }
    }

    pub(super) fn report_wide_shuffle(&mut self, width: ValueId) {
        let (widths, warp_size) = (self.vector(width), self.plan.rows.lanes.into());
        let warp_size = self.code.splat_int(TypeId::S32, warp_size);
        let is_wider = self.code.compare(Predicate::Gt, widths, warp_size);
        let is_wider = self.code.only_in(self.mask, is_wider);
        let lanes = self.code.bits(is_wider);
        let (block, first) = (self.parameters.block, self.row.index[0]);
        if_any(&mut self.code, lanes, |code| {
            let lane = lowest(code, lanes);
            let width = code.extract(widths, lane, TypeId::S32);
            report(code, block, first, lane, "__chevronc_wide_shuffle", &[width]);
        });
    }

    /// Where lanes have different masks, the first that misses somebody speaks for the row.
    fn note_absent_lanes(&mut self, mask: ValueId) {
        let (masks, running) = (self.vector(mask), self.code.bits(self.mask));
        let others = self.code.unary(UnaryKind::Not, running, Promise::None);
        let absent = self.code.with_constant(BinaryKind::And, others, (1 << self.plan.rows.lanes) - 1);
        let missing_somebody = self.lanes_that_name(mask, absent);
        let slots = [Variable::Missed, Variable::Stranded].map(|variable| self.slots(variable)[0]);
        if_any(&mut self.code, missing_somebody, |code| {
            let lane = lowest(code, missing_somebody);
            let named = code.extract(masks, lane, TypeId::U64);
            for (lanes, slot) in [absent, running].into_iter().zip(slots) {
                let lanes = code.combine(BinaryKind::And, named, lanes);
                code.store_field(lanes, slot, 0);
            }
        });
    }

    /// The lanes in `waiting` wait for the stranded ones, which is a deadlock if those wait for one of them.
    fn report_deadlock(&mut self, waiting: ValueId) {
        let [missed, stranded] = [Variable::Missed, Variable::Stranded].map(|lanes| self.read_mask(lanes));
        let awaited = self.code.combine(BinaryKind::And, missed, waiting);
        // Lanes that left themselves out of their own mask were not waiting.
        let nobody = self.code.zero(TypeId::U64);
        let is_stranded = self.code.compare(Predicate::Ne, stranded, nobody);
        let awaited = self.code.only_in(is_stranded, awaited);
        let (block, first) = (self.parameters.block, self.row.index[0]);
        if_any(&mut self.code, awaited, |code| {
            let lane = lowest(code, stranded);
            report(code, block, first, lane, "__chevronc_deadlock", &[]);
        });
    }

    /// The running lanes whose `mask` names any of `lanes`.
    fn lanes_that_name(&mut self, mask: ValueId, lanes: ValueId) -> ValueId {
        let (masks, lanes) = (self.vector(mask), self.code.splat(lanes));
        let (named, nobody) =
            (self.code.combine(BinaryKind::And, masks, lanes), self.code.zeros(TypeId::U64));
        let names_any = self.code.compare(Predicate::Ne, named, nobody);
        let names_any = self.code.only_in(self.mask, names_any);
        self.code.bits(names_any)
    }
}

/// Runs `act` in the unusual case that `lanes` has a bit set.
fn if_any(code: &mut Vectors, lanes: ValueId, act: impl FnOnce(&mut Vectors)) {
    let nobody = code.zero(TypeId::U64);
    let is_empty = code.compare(Predicate::Eq, lanes, nobody);
    let is_empty = code.usually(is_empty);
    let act = |code: &mut Vectors| {
        act(code);
        None
    };
    code.either(is_empty, |_| None, act);
}

fn lowest(code: &mut Vectors, lanes: ValueId) -> ValueId {
    let lane = code.value(Op::Bit { kind: BitKind::Ctz, operand: lanes, poison_zero: true }, TypeId::U64);
    code.cast(CastKind::Integral, lane, TypeId::U32)
}

/// Calls the runtime as the thread in `lane` of the row that starts at `first`.
fn report(
    code: &mut Vectors,
    block: ValueId,
    first: ValueId,
    lane: ValueId,
    name: &str,
    arguments: &[ValueId],
) {
    let thread = code.combine(BinaryKind::Add, first, lane);
    publish_thread_index(code, block, 0, thread);
    code.call_library(name, arguments, TypeId::VOID);
    publish_thread_index(code, block, 0, first);
}

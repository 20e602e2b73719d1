//! Where a thread must let the other threads of its block run.
//!
//! Barriers and warp operations are *required* pauses. Two kinds are added so that programs which rely on how a
//! GPU schedules give a GPU's answer: lanes keep in step at each `volatile` access, and a loop that may be
//! waiting for another thread yields on each trip. Those are left out where a kernel cannot be made to hold them.

use chevronc_abi::Wait;
use chevronc_cir::{
    BarrierReduction, BlockId, Body, GpuOp, MatchKind, Module, Op, OpId, ShuffleKind, SymbolId, ValueId,
    VoteKind,
};
use cranelift_entity::{EntitySet, SecondaryMap};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::kernel::is_kernel;
use crate::support::inline::{callees, callees_first, inline_calls};
use crate::support::references::direct_callee;
use crate::support::rewrite::{edit, use_counts};
use crate::support::tidy::tidy;

/// The functions that can see another thread's store while they run, by an atomic or `volatile` read.
pub type Observers = EntitySet<SymbolId>;

#[derive(Default)]
pub struct Pauses {
    /// The operations to pause at, in order.
    pub at_ops: Vec<(OpId, Wait)>,
    pub in_loops: Vec<LoopPause>,
    pub observes: bool,
}

/// A pause on every way back to a loop's header.
pub struct LoopPause {
    pub header: BlockId,
    /// The last block that branches back.
    pub last: BlockId,
    pub wait: Wait,
}

/// How many operations of interest come before some block.
#[derive(Clone, Copy, Default)]
struct Tally {
    observations: u32,
    /// Operations whose effect depends on the lanes being in step.
    steps: u32,
}

impl Pauses {
    /// The body is flat and in source order, so a loop is a run of blocks whose last branches back to its first.
    pub fn find(body: &Body, observers: &Observers) -> Pauses {
        let (uses, slots) = (use_counts(body), own_slots(body));
        let mut pauses = Pauses::default();
        let mut tally = Tally::default();
        let mut before = SecondaryMap::new();
        let mut loops = IndexMap::new();
        for &block in &body[Body::ROOT].blocks {
            before[block] = Some(tally);
            for &id in &body[block].ops {
                let (op, results) = (&body[id].op, body[id].results);
                let wait = pause_at(op, &slots);
                let is_ignored = results.first().is_some() && results.iter().all(|result| uses[result] == 0);
                pauses.at_ops.extend(wait.map(|wait| (id, wait)));
                tally.observations += u32::from(!is_ignored && observes(op, wait, observers));
                tally.steps += u32::from(matches!(wait, Some(Wait::Step | Wait::ActiveMask)) && !reads(op));
            }
            for header in body.terminator(block).into_iter().flat_map(Op::successors) {
                if let Some(wait) = before[header].and_then(|start| loop_wait(start, tally)) {
                    loops.insert(header, LoopPause { header, last: block, wait });
                }
            }
        }
        Pauses { in_loops: loops.into_values().collect(), observes: tally.observations > 0, ..pauses }
    }

    pub fn is_empty(&self) -> bool {
        self.at_ops.is_empty() && self.in_loops.is_empty()
    }
}

/// Lanes that keep in step inside a loop must also start each trip together.
fn loop_wait(start: Tally, end: Tally) -> Option<Wait> {
    if end.steps > start.steps {
        Some(Wait::Step)
    } else {
        (end.observations > start.observations).then_some(Wait::Spin)
    }
}

fn own_slots(body: &Body) -> FxHashSet<ValueId> {
    let slots = body[body.entry()].ops.iter().filter(|&&op| matches!(body[op].op, Op::Alloca { .. }));
    slots.map(|&slot| body.result(slot)).collect()
}

fn pause_at(op: &Op, slots: &FxHashSet<ValueId>) -> Option<Wait> {
    match *op {
        Op::Gpu(op) => required_pause(op),
        Op::Load { address, access } | Op::Store { address, access, .. } if access.volatile => {
            (!slots.contains(&address)).then_some(Wait::Step)
        }
        Op::Copy { volatile: true, .. } => Some(Wait::Step),
        _ => None,
    }
}

fn reads(op: &Op) -> bool {
    matches!(op, Op::Load { .. })
}

fn observes(op: &Op, wait: Option<Wait>, observers: &Observers) -> bool {
    match op {
        Op::Load { access, .. } => access.atomicity.is_some() || wait.is_some(),
        Op::AtomicFetch { .. } | Op::AtomicExchange { .. } | Op::AtomicCompareExchange { .. } => true,
        _ => direct_callee(op).is_some_and(|callee| observers.contains(callee)),
    }
}

pub fn required_pause(op: GpuOp) -> Option<Wait> {
    Some(match op {
        GpuOp::Dimension { .. } | GpuOp::WarpSize | GpuOp::LaneId | GpuOp::Clock => return None,
        GpuOp::ActiveMask => Wait::ActiveMask,
        GpuOp::Barrier => Wait::Barrier,
        GpuOp::BarrierReduce { kind: BarrierReduction::Count, .. } => Wait::BarrierCount,
        GpuOp::BarrierReduce { kind: BarrierReduction::And, .. } => Wait::BarrierAnd,
        GpuOp::BarrierReduce { kind: BarrierReduction::Or, .. } => Wait::BarrierOr,
        GpuOp::WarpSync { .. } => Wait::WarpSync,
        GpuOp::Shuffle { kind: ShuffleKind::Index, .. } => Wait::ShuffleIndex,
        GpuOp::Shuffle { kind: ShuffleKind::Up, .. } => Wait::ShuffleUp,
        GpuOp::Shuffle { kind: ShuffleKind::Down, .. } => Wait::ShuffleDown,
        GpuOp::Shuffle { kind: ShuffleKind::Xor, .. } => Wait::ShuffleXor,
        GpuOp::Vote { kind: VoteKind::All, .. } => Wait::VoteAll,
        GpuOp::Vote { kind: VoteKind::Any, .. } => Wait::VoteAny,
        GpuOp::Vote { kind: VoteKind::Ballot, .. } => Wait::VoteBallot,
        GpuOp::Match { kind: MatchKind::Any, .. } => Wait::MatchAny,
        GpuOp::Match { kind: MatchKind::All, .. } => Wait::MatchAll,
    })
}

/// The first barrier or warp operation in a body.
pub fn first_required(body: &Body) -> Option<OpId> {
    let mut ops = body[Body::ROOT].blocks.iter().flat_map(|&block| &body[block].ops).copied();
    ops.find(|&op| matches!(body[op].op, Op::Gpu(op) if required_pause(op).is_some()))
}

/// Inlines every function that may pause, since only a kernel's own code can be cut.
pub fn bring_pauses_into_kernels(module: &mut Module) -> Observers {
    let mut observers = Observers::new();
    let mut pausing = SecondaryMap::new();
    for function in callees_first(module) {
        let Some(mut body) = module.symbols.take_body(function) else { continue };
        if callees(&body).any(|callee| Option::is_some(&pausing[callee])) {
            body = edit(module, body, |rewriter| inline_calls(rewriter, &pausing));
            tidy(&mut body);
        }
        let pauses = Pauses::find(&body, &observers);
        if pauses.observes {
            observers.insert(function);
        }
        let is_variadic = module.types.as_function(module.symbols[function].ty).is_some_and(|ty| ty.variadic);
        if !pauses.is_empty() && !is_variadic && !is_kernel(&module.symbols[function]) {
            pausing[function] = Some(body.clone());
        }
        module.symbols.set_body(function, body);
    }
    observers
}

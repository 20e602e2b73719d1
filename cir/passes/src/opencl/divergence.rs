//! Finds the kernels in which some threads may end while others still have a barrier ahead.

use chevronc_cir::{BlockId, Body, GpuOp, GridQuantity, Op, ValueId};
use cranelift_entity::{EntitySet, SecondaryMap};

pub fn is_barrier(op: &Op) -> bool {
    matches!(op, Op::Gpu(GpuOp::Barrier | GpuOp::BarrierReduce { .. }))
}

/// Whether threads may part at a branch that has a barrier ahead on one side, and none on another.
pub fn leaves_before_barrier(body: &Body) -> bool {
    let order = body.reverse_post_order(Body::ROOT);
    let before_barrier = blocks_before_barrier(body, &order);
    let is_fork = |branch: &&Op| {
        let mut sides = branch.successors().into_iter().map(|side| before_barrier.contains(side));
        sides.next().is_some_and(|first| sides.any(|other| other != first))
    };
    let forks: Vec<&Op> = order.iter().filter_map(|&block| body.terminator(block)).filter(is_fork).collect();
    !forks.is_empty() && {
        let varying = varying_values(body, &order);
        forks.iter().flat_map(|fork| fork.operands()).any(|condition| varying.contains(condition))
    }
}

fn blocks_before_barrier(body: &Body, order: &[BlockId]) -> EntitySet<BlockId> {
    let mut found = EntitySet::new();
    until_settled(|| {
        order.iter().rev().fold(false, |changed, &block| {
            let mut successors = body.terminator(block).into_iter().flat_map(Op::successors);
            let leads_to_one = body[block].ops.iter().any(|&op| is_barrier(&body[op].op))
                || successors.any(|successor| found.contains(successor));
            (leads_to_one && found.insert(block)) || changed
        })
    });
    found
}

/// The values that may differ between the threads of a block, and the slots that may hold one.
///
/// A value that is chosen by a branch, or kept in a slot whose address gets out, is taken to differ.
fn varying_values(body: &Body, order: &[BlockId]) -> EntitySet<ValueId> {
    let operations = || order.iter().flat_map(|&block| &body[block].ops).map(|&op| &body[op]);
    let mut varying = EntitySet::new();
    order[1..].iter().flat_map(|&block| &body[block].parameters).for_each(|&value| _ = varying.insert(value));
    // The slot that each address points into. An address varies if what it points to does.
    let mut slots = SecondaryMap::<ValueId, Option<ValueId>>::new();
    until_settled(|| {
        let mut changed = false;
        for operation in operations() {
            let (op, operands) = (&operation.op, operation.op.operands());
            let varies = is_source(op) || operands.iter().any(|&operand| varying.contains(operand));
            let mut affected: Vec<ValueId> = operation.results.iter().filter(|_| varies).collect();
            match (op, operation.results.first()) {
                (Op::Alloca { .. }, Some(slot)) => slots[slot] = Some(slot),
                (
                    Op::Cast { operand: base, .. } | Op::GetMember { base, .. } | Op::GetElement { base, .. },
                    Some(address),
                ) => {
                    slots[address] = slots[*base];
                }
                (Op::Load { .. }, _) => {}
                (Op::Store { value, address, .. }, _) => {
                    affected.extend(slots[*address].filter(|_| varies).into_iter().chain(slots[*value]))
                }
                (Op::Copy { destination, .. }, _) => affected.extend(slots[*destination].filter(|_| varies)),
                _ => affected.extend(operands.iter().filter_map(|&operand| slots[operand])),
            }
            affected.into_iter().for_each(|value| changed |= varying.insert(value));
        }
        changed
    });
    varying
}

fn is_source(op: &Op) -> bool {
    match op {
        Op::Gpu(GpuOp::Dimension { quantity, .. }) => *quantity == GridQuantity::ThreadId,
        Op::Gpu(op) => *op != GpuOp::WarpSize,
        _ => matches!(
            op,
            Op::Call(_)
                | Op::AtomicFetch { .. }
                | Op::AtomicExchange { .. }
                | Op::AtomicCompareExchange { .. }
        ),
    }
}

fn until_settled(mut changes: impl FnMut() -> bool) {
    while changes() {}
}

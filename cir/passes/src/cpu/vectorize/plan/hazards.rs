//! Finds the kernels whose threads would not get the general path's answer if they ran in step.

use chevronc_cir::{CastKind, Op, Predicate, ValueId};
use rustc_hash::FxHashSet;

use super::Flow;
use crate::cpu::vectorize::program::{End, Kind, Loop, Pause, Program, StepId};
use crate::cpu::vectorize::refusal::{Reason, Refusal};
use crate::cpu::vectorize::simplify::Meeting;

/// A loop that branches on what another thread stores may be waiting for a lane that cannot run until it ends.
pub fn refuse_waiting_loops(program: &Program) -> Result<(), Refusal> {
    for extent in program.loops().into_iter().filter(|&extent| !is_retry(program, extent)) {
        let values = extent.steps().flat_map(|step| program[step].values());
        let observed = following_from(program, values.filter(|&id| observes(&program[id].kind)).collect());
        let mut steps = extent.steps().map(|step| &program[step]);
        if let Some(step) =
            steps.find(|step| step.end.condition().is_some_and(|value| observed.contains(&value)))
        {
            return Err(Reason::WaitingLoop.at(step.location));
        }
    }
    Ok(())
}

fn observes(kind: &Kind) -> bool {
    match kind {
        Kind::Load { volatile, .. } => *volatile,
        Kind::Effect(op) => matches!(
            op,
            Op::Load { .. }
                | Op::AtomicFetch { .. }
                | Op::AtomicExchange { .. }
                | Op::AtomicCompareExchange { .. }
        ),
        _ => false,
    }
}

/// Adds all that is computed from these values, also by way of the thread's own arrays.
fn following_from(program: &Program, mut found: FxHashSet<ValueId>) -> FxHashSet<ValueId> {
    let mut has_changed = !found.is_empty();
    while std::mem::take(&mut has_changed) {
        for id in program.values() {
            let kind = &program[id].kind;
            if kind.operands().into_iter().any(|operand| found.contains(&operand)) {
                let array =
                    if let &Kind::Store { address, .. } = kind { program.origin(address) } else { id };
                has_changed |= found.insert(if matches!(program[array].kind, Kind::Storage { .. }) {
                    array
                } else {
                    id
                });
            }
        }
    }
    found
}

/// `do { assumed = old; old = atomicCAS(p, assumed, ...); } while (assumed != old);` waits for nobody: in each
/// trip the exchange fails only if another has succeeded.
fn is_retry(program: &Program, extent: Loop) -> bool {
    let bits = |mut value: ValueId| {
        while let Kind::Pure(Op::Cast { kind: CastKind::Bitcast | CastKind::Integral, operand }) =
            program[value].kind
        {
            value = operand;
        }
        value
    };
    let (header, &[last]) = (&program[extent.header], &program[extent.latch].predecessors[..]) else {
        return false;
    };
    let End::Branch { condition, if_false, .. } = program[last].end else { return false };
    let Kind::Pure(Op::Cmp { predicate: Predicate::Ne, left, right }) = program[condition].kind else {
        return false;
    };
    let retries = |assumed: ValueId, old: ValueId| {
        matches!(program[old].kind, Kind::Effect(Op::AtomicCompareExchange { expected, .. }) if bits(expected) == assumed)
            && header.phis.contains(&assumed)
            && bits(program.incoming(assumed, extent.header, extent.latch)) == old
    };
    !extent.contains(if_false) && (retries(bits(left), bits(right)) || retries(bits(right), bits(left)))
}

/// A barrier stops the whole row, so the lanes that are elsewhere must have nothing left to do but return.
pub fn refuse_parted_barriers(program: &Program, flow: &Flow) -> Result<(), Refusal> {
    let mut busy = FxHashSet::default();
    for (id, step) in program.steps.iter().rev() {
        if step.values().any(|node| program[node].kind.has_effect())
            || matches!(step.end, End::Pause(..) | End::Trap)
            || step.end.targets().into_iter().any(|target| target <= id || busy.contains(&target))
        {
            busy.insert(id);
        }
    }
    let is_parted = |id: StepId| flow.waiting(id).iter().any(|&elsewhere| busy.contains(&elsewhere));
    let mut barriers =
        program.steps.iter().filter(|(_, step)| matches!(step.end, End::Pause(Pause::Barrier, _)));
    barriers
        .find(|&(id, _)| is_parted(id))
        .map_or(Ok(()), |(_, step)| Err(Reason::PartedAtBarrier.at(step.location)))
}

/// Lanes may meet at two operations of one kind in the two arms of a branch, but a row runs one arm at a time.
pub fn refuse_parted_meetings(program: &Program, flow: &Flow, meetings: &[Meeting]) -> Result<(), Refusal> {
    for meeting in meetings {
        let ahead_of_others = below(program, flow.waiting(meeting.step).iter().copied().collect());
        let ahead = below(program, FxHashSet::from_iter([meeting.step]));
        let is_partner = |other: &Meeting| {
            other.wait == meeting.wait
                && ahead_of_others.contains(&other.step)
                && !ahead.contains(&other.step)
        };
        if meetings.iter().any(is_partner) {
            return Err(Reason::PartedAtMeeting.at(meeting.location));
        }
    }
    Ok(())
}

/// Adds the steps that these lead to without going round a loop.
fn below(program: &Program, mut found: FxHashSet<StepId>) -> FxHashSet<StepId> {
    for (id, step) in program.steps.iter() {
        if step.predecessors.iter().any(|&from| from < id && found.contains(&from)) {
            found.insert(id);
        }
    }
    found
}

//! Finds the kernels whose threads would not all come to a barrier or a warp operation if they ran in step.

use rustc_hash::FxHashSet;

use super::Flow;
use crate::cpu::vectorize::program::{End, Pause, Program, StepId};
use crate::cpu::vectorize::refusal::{Reason, Refusal};
use crate::cpu::vectorize::simplify::Meeting;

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

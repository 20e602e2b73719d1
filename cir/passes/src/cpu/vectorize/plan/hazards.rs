//! Finds the kernels whose threads would not all come to a barrier if they ran in step.

use rustc_hash::FxHashSet;

use super::Flow;
use crate::cpu::vectorize::program::{End, Pause, Program, StepId};
use crate::cpu::vectorize::refusal::{Reason, Refusal};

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

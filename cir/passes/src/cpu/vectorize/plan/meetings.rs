//! Finds the warp operations whose masks may name a lane that is not running.
//!
//! A thread waits at such a *meeting* for the lanes that it names, but a row cannot: it runs the operation with the
//! lanes that are there. What the absent ones do next decides whether that is right.
//!
//! | An absent lane | For threads | For a row |
//! |---|---|---|
//! | returns | the meeting goes on without it | the same |
//! | comes to an operation of the same kind, with the same mask | the two meet | the kernel is refused here |
//! | waits at a barrier, or at another operation, for a lane that missed it | a deadlock | [its code](crate::cpu::vectorize::emit) reports that |
//!
//! So `if (lane < 16) __syncwarp(); if (lane >= 16) __syncwarp();` takes the general path.

use chevronc_abi::Wait;
use chevronc_cir::{BinaryKind, CastKind, Module, Op, ValueId};
use cranelift_entity::{EntityRef, EntitySet};

use super::{Flow, Variable};
use crate::cpu::vectorize::program::{End, Kind, Loop, Pause, Program, StepId};
use crate::cpu::vectorize::refusal::{Reason, Refusal};

/// Conditions are compared to this depth.
const DEEPEST_COMPARISON: u32 = 6;

#[derive(Default)]
pub struct Meetings {
    /// The meetings whose absent lanes may go on to wait somewhere else.
    missable: EntitySet<ValueId>,
    /// The steps in which they may.
    after_a_miss: EntitySet<StepId>,
}

#[derive(Clone, Copy)]
struct Meeting {
    id: ValueId,
    step: StepId,
    wait: Wait,
    mask: ValueId,
}

impl Meetings {
    pub fn find(module: &Module, program: &Program, flow: &Flow) -> Result<Meetings, Refusal> {
        let all = all_meetings(program);
        let masks = Masks { module, program, flow, loops: program.loops() };
        let mut found = Meetings::default();
        for meeting in all.iter().filter(|&meeting| masks.may_name_absent_lane(meeting)) {
            let ahead = up_to_barriers(program, flow.waiting(meeting.step).iter().copied().collect());
            let others: Vec<_> = all.iter().filter(|other| ahead.contains(other.step)).collect();
            if others.iter().any(|other| other.wait == meeting.wait && masks.may_be_equal(meeting, other)) {
                return Err(Reason::PartedAtMeeting.at(program[meeting.id].location));
            }
            let barriers = ahead.iter().filter(|&step| ends_in_barrier(program, step));
            for step in barriers.chain(others.iter().map(|other| other.step)) {
                found.missable.insert(meeting.id);
                found.after_a_miss.insert(step);
            }
        }
        Ok(found)
    }

    pub fn is_missable(&self, meeting: ValueId) -> bool {
        self.missable.contains(meeting)
    }

    pub fn may_follow_a_miss(&self, step: StepId) -> bool {
        self.after_a_miss.contains(step)
    }

    /// What a row must keep at every pause.
    pub fn variables(&self) -> &'static [Variable] {
        if self.missable.is_empty() { &[] } else { &[Variable::Missed, Variable::Stranded] }
    }
}

fn all_meetings(program: &Program) -> Vec<Meeting> {
    let mut meetings = Vec::new();
    for (step, contents) in program.steps.iter() {
        for &id in &contents.nodes {
            if let Kind::Meeting { wait, mask } = program[id].kind {
                meetings.push(Meeting { id, step, wait, mask });
            }
        }
    }
    meetings
}

fn ends_in_barrier(program: &Program, step: StepId) -> bool {
    matches!(program[step].end, End::Pause(Pause::Barrier, _))
}

/// The steps that a lane can reach from these without passing a barrier.
fn up_to_barriers(program: &Program, mut pending: Vec<StepId>) -> EntitySet<StepId> {
    let mut found = EntitySet::new();
    while let Some(step) = pending.pop() {
        if found.insert(step) && !ends_in_barrier(program, step) {
            pending.extend(program[step].end.targets());
        }
    }
    found
}

/// What can be told of masks while compiling.
struct Masks<'a> {
    module: &'a Module,
    program: &'a Program,
    flow: &'a Flow,
    loops: Vec<Loop>,
}

impl Masks<'_> {
    fn may_be_equal(&self, one: &Meeting, other: &Meeting) -> bool {
        let [one, other] = [one, other].map(|meeting| self.program.constant(self.module, meeting.mask));
        one.zip(other).is_none_or(|(one, other)| one == other)
    }

    fn may_name_absent_lane(&self, meeting: &Meeting) -> bool {
        !self.flow.waiting(meeting.step).is_empty() && !self.names_only_running(meeting.mask, meeting.step)
    }

    fn names_only_running(&self, mask: ValueId, step: StepId) -> bool {
        match self.program[mask].kind {
            Kind::Ballot(vote) => self.voters_reach(mask, vote, step),
            Kind::Pure(Op::Cast { kind: CastKind::Integral, operand }) => {
                self.names_only_running(operand, step)
            }
            Kind::Pure(Op::Binary { kind: BinaryKind::And, left, right, .. }) => {
                self.names_only_running(left, step) || self.names_only_running(right, step)
            }
            _ => false,
        }
    }

    /// Whether all the lanes of a ballot run `step`: on the way, only those that voted no can turn off.
    fn voters_reach(&self, ballot: ValueId, vote: ValueId, step: StepId) -> bool {
        let mut above = (0..=step.index()).rev().map(StepId::new);
        let Some(start) = above.find(|&above| self.program[above].nodes.contains(&ballot)) else {
            return false;
        };
        let entered = self.loops.iter().filter(|extent| extent.contains(step) && !extent.contains(start));
        let end = entered.map(|extent| extent.latch.index() + 1).max().unwrap_or(step.index());
        let is_on_the_way = |source: StepId| (start.index()..end).contains(&source.index());
        self.flow.waiting(step).iter().all(|&elsewhere| {
            let mut sources =
                self.program[elsewhere].predecessors.iter().filter(|&&source| is_on_the_way(source));
            sources.all(|&source| {
                matches!(self.program[source].end, End::Branch { condition, if_false, .. }
                    if if_false == elsewhere && self.are_same(condition, vote, DEEPEST_COMPARISON))
            })
        })
    }

    /// Whether two nodes are the same arithmetic on the same values.
    fn are_same(&self, one: ValueId, other: ValueId, depth: u32) -> bool {
        match (&self.program[one].kind, &self.program[other].kind) {
            _ if one == other => true,
            _ if depth == 0 || self.program[one].ty != self.program[other].ty => false,
            (Kind::Input(first), Kind::Input(second)) => first == second,
            (Kind::Pure(first), Kind::Pure(second)) => {
                let without_operands = |op: &Op| {
                    let mut op = op.clone();
                    op.for_each_operand_mut(|operand| *operand = one);
                    op
                };
                let mut pairs = first.operands().into_iter().zip(second.operands());
                without_operands(first) == without_operands(second)
                    && pairs.all(|(first, second)| self.are_same(first, second, depth - 1))
            }
            _ => false,
        }
    }
}

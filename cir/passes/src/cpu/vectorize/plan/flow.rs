//! The order in which a row visits steps.
//!
//! A row always goes on to the earliest step at which any of its lanes stands. So lanes that a branch has parted
//! *wait* further down until the others catch up, and a branch on which all lanes agree stays a branch. Which steps
//! may have waiting lanes is known while compiling. This is the partial linearisation of Moll and Hack (2018).

use std::collections::BTreeSet;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use crate::cpu::vectorize::program::{End, Program, StepId};

pub struct Flow {
    /// Where lanes may be waiting while a step runs.
    waiting: SecondaryMap<StepId, BTreeSet<StepId>>,
    /// The steps that the row may come to with no lane.
    may_be_empty: EntitySet<StepId>,
    /// The earliest step that is run by just the same lanes, if it is another.
    leaders: SecondaryMap<StepId, Option<StepId>>,
}

/// Which lanes run a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Company {
    WholeRow,
    SameAs(StepId),
    /// Those that earlier steps have sent to it.
    Arrivals,
}

impl Flow {
    pub fn new(program: &Program) -> Flow {
        let mut leaders: SecondaryMap<StepId, Option<StepId>> = SecondaryMap::new();
        for step in program.steps.keys() {
            leaders[step] = opening_of(program, step).map(|opening| leaders[opening].unwrap_or(opening));
        }
        Flow { waiting: SecondaryMap::new(), may_be_empty: EntitySet::new(), leaders }
    }

    pub fn waiting(&self, step: StepId) -> &BTreeSet<StepId> {
        &self.waiting[step]
    }

    pub fn may_be_empty(&self, step: StepId) -> bool {
        self.may_be_empty.contains(step)
    }

    pub fn company(&self, step: StepId) -> Company {
        match self.leaders[step] {
            // Lanes that have returned wait at the last step, so if none waits, all are here.
            leader if self.waiting[leader.unwrap_or(step)].is_empty() => Company::WholeRow,
            Some(leader) => Company::SameAs(leader),
            None => Company::Arrivals,
        }
    }

    /// The step that follows when this one has sent lanes to `targets`.
    pub fn next(&self, step: StepId, targets: &[StepId]) -> Option<StepId> {
        self.waiting[step].first().into_iter().chain(targets).min().copied()
    }

    /// Passes on what is known of a step to those that may follow it. Returns whether any learned something.
    pub fn update(&mut self, step: StepId, end: End, parts_lanes: bool) -> bool {
        let targets = end.targets();
        let mut has_changed = self.may_be_empty(step) && self.follow(step, &[]);
        // A branch that parts the lanes sends some to both targets at once; any other sends all to one of them.
        for together in targets.chunks(if parts_lanes { 2 } else { 1 }) {
            has_changed |= self.follow(step, together);
        }
        has_changed
    }

    fn follow(&mut self, step: StepId, targets: &[StepId]) -> bool {
        let Some(next) = self.next(step, targets) else { return false };
        let others = self.waiting[step].iter().chain(targets).copied().filter(|&other| other != next);
        let news: Vec<_> = others.filter(|other| !self.waiting[next].contains(other)).collect();
        self.waiting[next].extend(&news);
        // Lanes are certain if this step sent all of its own there, or if a leader gathers all that it let out.
        let has_lanes = targets == [next] || self.leaders[next].is_some();
        (!has_lanes && self.may_be_empty.insert(next)) | !news.is_empty()
    }
}

/// The nearest earlier step such that the run from there to `closing` is entered only at the one and left only by
/// the other, as from the test of an `if` to the step after both its arms. The two are run by the same lanes.
fn opening_of(program: &Program, closing: StepId) -> Option<StepId> {
    let (mut earliest_source, mut earliest_target) = (closing, closing);
    for index in (0..closing.index()).rev() {
        let (opening, inside) = (StepId::new(index), StepId::new(index + 1));
        let (sources, targets) = (&program[inside].predecessors, program[opening].end.targets());
        if sources.iter().any(|&source| source >= closing) || targets.iter().any(|&target| target > closing) {
            return None;
        }
        earliest_source = sources.iter().copied().fold(earliest_source, StepId::min);
        earliest_target = targets.into_iter().fold(earliest_target, StepId::min);
        if earliest_source >= opening && earliest_target > opening {
            return Some(opening);
        }
    }
    None
}

//! Where a value is kept between the step that makes it and those that use it.

use std::collections::BTreeSet;

use chevronc_cir::{Module, ValueId};
use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{Company, Flow};
use crate::cpu::vectorize::program::{End, Kind, Loop, Node, Program, Step, StepId};

/// An expression of the kernel's arguments and indices is computed anew at each use if it has no more operations
/// than this. LLVM merges the copies, and a row has less to save at a barrier.
const LONGEST_RECOMPUTED: u32 = 24;

/// What a row keeps from one step to another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variable {
    Value(ValueId),
    /// The lanes that have been sent to a step, and wait for it to run.
    Arriving(StepId),
    /// The lanes that ran a step, for the steps that it leads.
    Entered(StepId),
    /// The lanes that were absent from the latest [meeting](super::meetings) that named any such.
    Missed,
    /// The lanes that came to that meeting.
    Stranded,
}

pub struct Lifetimes {
    recomputed: FxHashSet<ValueId>,
    /// The values that a step other than their own needs, with those steps.
    distant_uses: IndexMap<ValueId, Vec<StepId>>,
    definitions: SecondaryMap<ValueId, StepId>,
}

impl Lifetimes {
    /// Also gives each value that outlives a loop its [`Kind::Kept`].
    pub fn find(module: &Module, program: &mut Program) -> Lifetimes {
        let mut lifetimes = Lifetimes {
            recomputed: recomputed(module, program),
            distant_uses: IndexMap::new(),
            definitions: SecondaryMap::with_default(StepId::FIRST),
        };
        for (id, step) in program.steps.iter() {
            step.values().for_each(|value| lifetimes.definitions[value] = id);
        }
        lifetimes.keep_past_loops(program);
        program.for_each_use_mut(|step, &mut value| {
            if lifetimes.definitions[value] != step && !lifetimes.is_recomputed(value) {
                lifetimes.distant_uses.entry(value).or_default().push(step);
            }
        });
        lifetimes
    }

    pub fn is_recomputed(&self, value: ValueId) -> bool {
        self.recomputed.contains(&value)
    }

    pub fn outlives_its_step(&self, value: ValueId) -> bool {
        self.distant_uses.contains_key(&value)
    }

    fn keep_past_loops(&mut self, program: &mut Program) {
        let mut around: SecondaryMap<StepId, Vec<Loop>> = SecondaryMap::new();
        for extent in program.loops() {
            extent.steps().for_each(|step| around[step].push(extent));
        }
        let outermost_left = |step: StepId, value: ValueId| {
            let left = around[self.definitions[value]].iter().rfind(|extent| !extent.contains(step))?;
            (!self.is_recomputed(value)).then_some((value, left.header))
        };
        let mut kept = IndexMap::new();
        program.for_each_use_mut(|step, &mut value| {
            kept.extend(outermost_left(step, value).map(|key| (key, value)))
        });
        for (&(value, header), copy) in &mut kept {
            *copy = program.nodes.push(Node { kind: Kind::Kept { value, header }, ..program[value] });
        }
        program.for_each_use_mut(|step, value| {
            *value = outermost_left(step, *value).map_or(*value, |key| kept[&key])
        });
        for ((value, _), copy) in kept {
            self.definitions[copy] = self.definitions[value];
            program[self.definitions[copy]].nodes.push(copy);
        }
    }

    /// For each step that ends in a pause, what its running lanes and its waiting ones will need afterwards.
    pub fn across_pauses(&self, program: &Program, flow: &Flow) -> IndexMap<StepId, BTreeSet<Variable>> {
        let pauses = program.steps.iter().filter(|(_, step)| matches!(step.end, End::Pause(..)));
        let mut live = None;
        let needs = |(id, step): (StepId, &Step)| {
            let live = live.get_or_insert_with(|| self.live_at_starts(program));
            let mut needed = BTreeSet::new();
            for &ahead in flow.waiting(id).iter().chain(&step.end.targets()) {
                needed.extend(live[ahead].iter().chain(&program[ahead].phis).copied().map(Variable::Value));
                needed
                    .extend((flow.company(ahead) == Company::Arrivals).then_some(Variable::Arriving(ahead)));
            }
            let leader_passed = |later| match flow.company(later) {
                Company::SameAs(leader) if leader <= id && id < later => Some(Variable::Entered(leader)),
                _ => None,
            };
            needed.extend(program.steps.keys().filter_map(leader_passed));
            (id, needed)
        };
        pauses.map(needs).collect()
    }

    fn live_at_starts(&self, program: &Program) -> SecondaryMap<StepId, Vec<ValueId>> {
        let mut live: SecondaryMap<StepId, Vec<ValueId>> = SecondaryMap::new();
        for (&value, users) in &self.distant_uses {
            let mut pending = users.clone();
            while let Some(step) = pending.pop() {
                if step != self.definitions[value] && live[step].last() != Some(&value) {
                    live[step].push(value);
                    pending.extend(&program[step].predecessors);
                }
            }
        }
        live
    }
}

fn recomputed(module: &Module, program: &Program) -> FxHashSet<ValueId> {
    let mut lengths: SecondaryMap<ValueId, Option<u32>> = SecondaryMap::new();
    for id in program.values().filter(|&id| program.is_harmless(module, id)) {
        let operands = program[id].kind.operands();
        let length: Option<u32> = operands.iter().map(|&operand| lengths[operand]).sum();
        let length = length.map(|length| length + u32::from(!operands.is_empty()));
        lengths[id] = length.filter(|&length| length <= LONGEST_RECOMPUTED);
    }
    program.values().filter(|&id| lengths[id].is_some()).collect()
}

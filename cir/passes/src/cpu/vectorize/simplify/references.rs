//! Turns a load from one of two variables into a choice between their values.
//!
//! `std::max` returns a reference, which would otherwise keep both its arguments in memory.

use chevronc_cir::{Module, ValueId};
use rustc_hash::FxHashMap;

use super::places::Places;
use crate::cpu::vectorize::editor::{Change, Editor, rewrite};
use crate::cpu::vectorize::program::{End, Kind, Program, StepId};

/// Returns whether any load has moved.
pub fn load_before_choosing(module: &mut Module, program: &mut Program, places: &Places) -> bool {
    let mut moved = FxHashMap::default();
    for step in program.steps.keys() {
        for (load, addresses) in movable_loads(program, places, step) {
            let (ty, predecessors) = (program[load].ty, program[step].predecessors.clone());
            let load_in = |(from, address)| Editor::new(module, program, from).load(address, ty);
            let values = predecessors.into_iter().zip(addresses).map(load_in).collect();
            moved.insert(load, Editor::new(module, program, step).phi(step, values, ty));
        }
    }
    if !moved.is_empty() {
        rewrite(module, program, |_, id| moved.get(&id).map_or(Change::Keep, |&phi| Change::Replace(phi)));
    }
    !moved.is_empty()
}

/// The loads through a phi of the step that come before any store, each with the phi's operands.
fn movable_loads(program: &Program, places: &Places, id: StepId) -> Vec<(ValueId, Vec<ValueId>)> {
    let step = &program[id];
    let only_leads_here = |&from: &StepId| from < id && matches!(program[from].end, End::Jump(_));
    if !step.predecessors.iter().all(only_leads_here) {
        return Vec::new();
    }
    let early = step.nodes.iter().take_while(|&&node| !program[node].kind.has_effect());
    let through_phi = |&node: &ValueId| match program[node].kind {
        Kind::Load { address, volatile: false, .. } if step.phis.contains(&address) => {
            Some((node, program[address].kind.operands().into_vec()))
        }
        _ => None,
    };
    let may_be_slot =
        |&address: &ValueId| places.of[address].is_some() || matches!(program[address].kind, Kind::Phi(_));
    early.filter_map(through_phi).filter(|(_, addresses)| addresses.iter().any(may_be_slot)).collect()
}

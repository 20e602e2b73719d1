//! Rewrites a thread's program so that the planner can see which values the lanes of a row share.

mod copies;
mod places;
mod prefetch;
mod private;
mod promote;
mod references;
mod thread_numbers;
mod warp;

use chevronc_cir::{Module, SymbolId, ValueId};
pub use copies::is_read_only;
use cranelift_entity::{EntitySet, SecondaryMap};
use places::Places;

use super::Rows;
use super::editor::{Change, rewrite};
use super::program::{Kind, Program};
use super::refusal::Refusal;

/// Each success may show the next: a reference that becomes a value no longer hides the variable that it names.
pub fn turn_variables_into_values(module: &mut Module, program: &mut Program, kernel: SymbolId) {
    loop {
        tidy(module, program);
        let places = Places::find(module, program);
        let has_changed = promote::promote(module, program, &places)
            || references::load_before_choosing(module, program, &places)
            || copies::read_originals(module, program, &places, kernel)
            || copies::expand_short(module, program);
        if !has_changed {
            return;
        }
    }
}

/// Leaves no slot and no warp operation.
pub fn restate_for_rows(module: &mut Module, program: &mut Program, rows: Rows) -> Result<(), Refusal> {
    private::lay_out(module, program, rows.lanes)?;
    warp::expand(module, program, rows.lanes);
    thread_numbers::split(module, program, rows);
    tidy(module, program);
    prefetch::add(module, program);
    Ok(())
}

fn tidy(module: &mut Module, program: &mut Program) {
    remove_needless_phis(program);
    rewrite(module, program, |_, _| Change::Keep);
    remove_dead(program);
}

/// A phi whose operands are all one value, or itself, is that value.
fn remove_needless_phis(program: &mut Program) {
    let mut replacements: SecondaryMap<ValueId, Option<ValueId>> = SecondaryMap::new();
    let resolve = |replacements: &SecondaryMap<ValueId, Option<ValueId>>, value| {
        std::iter::successors(Some(value), |&value| replacements[value]).last().unwrap_or(value)
    };
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for step in program.steps.values_mut() {
            step.phis.retain(|&phi| {
                let operands = program.nodes[phi].kind.operands();
                let resolved = operands.into_iter().map(|operand| resolve(&replacements, operand));
                let mut others = resolved.filter(|&operand| operand != phi);
                let only = others.next().filter(|&first| others.all(|other| other == first));
                replacements[phi] = only;
                has_changed |= only.is_some();
                only.is_none()
            });
        }
    }
    program.for_each_use_mut(|_, value| *value = resolve(&replacements, *value));
}

fn remove_dead(program: &mut Program) {
    let conditions = program.steps.values().filter_map(|step| step.end.condition());
    let mut pending: Vec<_> =
        program.values().filter(|&id| program[id].kind.has_effect()).chain(conditions).collect();
    let mut live = EntitySet::new();
    while let Some(id) = pending.pop() {
        if live.insert(id) {
            pending.extend(Kind::operands(&program[id].kind));
        }
    }
    for step in program.steps.values_mut() {
        step.phis.retain(|&id| live.contains(id));
        step.nodes.retain(|&id| live.contains(id));
    }
}

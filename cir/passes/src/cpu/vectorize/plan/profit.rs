//! Finds the kernels whose vector code would be slow to run, or to compile.

use chevronc_cir::ValueId;
use rustc_hash::FxHashSet;

use super::{Flow, Shape, Shapes};
use crate::cpu::vectorize::program::{End, Field, Kind, Program};
use crate::cpu::vectorize::refusal::{Reason, Refusal};

/// Costs are for one thread, in scalar instructions.
const GATHER_COST: f64 = 8.0;
const ELEMENTARY_COST: f64 = 40.0;
const PAUSE_COST: f64 = 40.0;
const TRIPS_OF_A_LOOP: f64 = 8.0;
const SHARE_OF_LANES_IN_UNEVEN_LOOPS: f64 = 0.5;

/// LLVM takes about a second over this many accesses whose lanes lie apart, and over this many masks at once.
const MOST_SCATTERED_ACCESSES: usize = 256;
const MOST_WAITING_PLACES: usize = 64;
const WIDEST_RUN_STRIDE: i64 = Field::MOST as i64 * size_of::<u64>() as i64;

pub fn refuse_slow_to_compile(program: &Program, flow: &Flow, shapes: &Shapes) -> Result<(), Refusal> {
    if let Some((_, step)) =
        program.steps.iter().find(|&(id, _)| flow.waiting(id).len() > MOST_WAITING_PLACES)
    {
        return Err(Reason::ManyWays.at(step.location));
    }
    let is_scattered = |&id: &ValueId| match program[id].kind {
        Kind::Load { address, .. } | Kind::Store { address, .. } => match shapes[address] {
            Shape::Uniform => false,
            Shape::Linear { stride, .. } => !(0..=WIDEST_RUN_STRIDE).contains(&stride),
            Shape::Varying => true,
        },
        _ => false,
    };
    let one_too_many = program.values().filter(is_scattered).nth(MOST_SCATTERED_ACCESSES);
    one_too_many.map_or(Ok(()), |id| Err(Reason::ManyScattered.at(program[id].location)))
}

/// A kernel may spend its time following indices through memory, as a sparse product does. Gathering one element
/// for each lane costs more than loading them one by one, and such loops leave many lanes idle.
pub fn refuse_unprofitable(program: &Program, flow: &Flow, shapes: &Shapes) -> Result<(), Refusal> {
    let (loops, indirect) = (program.loops(), indirect_accesses(program, shapes));
    let (mut scalar, mut gathering) = (0.0, 0.0);
    for (id, step) in program.steps.iter() {
        let around = || loops.iter().filter(|extent| extent.contains(id));
        let trips = TRIPS_OF_A_LOOP.powi(around().count() as i32);
        let is_uneven = around().any(|extent| shapes.leave_apart(program, flow, id, extent.header));
        let busy_share = if is_uneven { SHARE_OF_LANES_IN_UNEVEN_LOOPS } else { 1.0 };
        let cost = |node: ValueId| {
            if matches!(program[node].kind, Kind::Elementary { .. }) { ELEMENTARY_COST } else { 1.0 }
        };
        let pause = if matches!(step.end, End::Pause(..)) { PAUSE_COST } else { 0.0 };
        scalar += trips * (pause + step.values().map(cost).sum::<f64>());
        gathering +=
            trips * GATHER_COST * step.values().filter(|node| indirect.contains(node)).count() as f64
                / busy_share;
    }
    let first = program.values().find(|node| indirect.contains(node)).filter(|_| gathering > scalar);
    first.map_or(Ok(()), |node| Err(Reason::Unprofitable.at(program[node].location)))
}

/// The loads and stores whose addresses follow from what each lane has loaded.
fn indirect_accesses(program: &Program, shapes: &Shapes) -> FxHashSet<ValueId> {
    let (mut loaded, mut indirect) = (FxHashSet::default(), FxHashSet::default());
    for id in program.values().filter(|&id| shapes[id] == Shape::Varying) {
        let kind = &program[id].kind;
        if matches!(kind, Kind::Load { address, .. } | Kind::Store { address, .. } if loaded.contains(address))
        {
            indirect.insert(id);
        }
        if matches!(kind, Kind::Load { .. }) || kind.operands().iter().any(|operand| loaded.contains(operand))
        {
            loaded.insert(id);
        }
    }
    indirect
}

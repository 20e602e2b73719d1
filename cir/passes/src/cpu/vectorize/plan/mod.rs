//! Works out how a row runs a thread's program: which values its lanes share, which step it takes next when they
//! disagree, and what it must remember while other rows have their turn.

mod flow;
mod hazards;
mod lifetimes;
mod meetings;
mod polling;
mod profit;
mod shape;

use chevronc_cir::{GridQuantity, Module, ValueId};

pub use flow::{Company, Flow};
pub use lifetimes::{Lifetimes, Variable};
pub use meetings::Meetings;
pub use shape::{Linearity, Shape, Shapes};

use super::Rows;
use super::program::{End, Input, Kind, Loop, Pause, Program, StepId};
use super::refusal::Refusal;

/// A step with more arithmetic than this is worth a test of whether any lane needs it.
const MOST_WASTED_NODES: usize = 8;

pub struct Plan {
    pub program: Program,
    pub rows: Rows,
    pub flow: Flow,
    pub shapes: Shapes,
    pub lifetimes: Lifetimes,
    pub meetings: Meetings,
}

impl Plan {
    pub fn new(module: &Module, mut program: Program, rows: Rows) -> Result<Plan, Refusal> {
        polling::refuse_waiting_loops(&program)?;
        let lifetimes = Lifetimes::find(module, &mut program);
        let (mut flow, mut shapes) = (Flow::new(&program), Shapes::new(&program));
        // Values decide which branches part the lanes, and those decide which phis mix values.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (id, step) in program.steps.iter() {
                has_changed |= shapes.update(module, &program, &flow, id);
                has_changed |= flow.update(id, step.end, shapes.parts_lanes(step.end));
            }
        }
        hazards::refuse_parted_barriers(&program, &flow)?;
        let meetings = Meetings::find(module, &program, &flow)?;
        profit::refuse_slow_to_compile(&program, &flow, &shapes)?;
        profit::refuse_unprofitable(&program, &flow, &shapes)?;
        take_turns_in_grid_stride_loops(module, &mut program, &shapes);
        Ok(Plan { program, rows, flow, shapes, lifetimes, meetings })
    }

    /// Where the row goes if no lane has come to this step. `None` if it runs the step whatever the mask.
    pub fn way_past(&self, module: &Module, id: StepId) -> Option<StepId> {
        let past = self.flow.next(id, &[]).filter(|_| self.flow.may_be_empty(id))?;
        let step = &self.program[id];
        let leads_there_anyway = (matches!(step.end, End::Jump(_)) || self.shapes.parts_lanes(step.end))
            && self.flow.next(id, &step.end.targets()) == Some(past);
        let work = || step.nodes.iter().filter(|&&node| !self.lifetimes.is_recomputed(node));
        let is_light = |&node: &ValueId| {
            self.program.is_harmless(module, node) || matches!(self.program[node].kind, Kind::Kept { .. })
        };
        let is_cheap = work().count() <= MOST_WASTED_NODES && work().all(is_light);
        (!(leads_there_anyway && is_cheap)).then_some(past)
    }

    pub fn has_pause(&self, wanted: impl Fn(Pause) -> bool) -> bool {
        self.program.steps.values().any(|step| matches!(step.end, End::Pause(pause, _) if wanted(pause)))
    }
}

/// A row that ran such a loop to its end would touch one cache line in each of many pages. With a turn after
/// each trip, the block walks through neighbouring lines.
fn take_turns_in_grid_stride_loops(module: &Module, program: &mut Program, shapes: &Shapes) {
    let from_grid_size =
        program.computed_from(module, |input| matches!(input, Input::Dimension(GridQuantity::GridDim, _)));
    for extent @ Loop { header, latch } in program.loops() {
        let strides = |&phi: &ValueId| {
            matches!(shapes[phi], Shape::Linear { .. })
                && from_grid_size.contains(&program.incoming(phi, header, latch))
        };
        let steps = || extent.steps().map(|step| &program[step]);
        let is_access = |node: ValueId| matches!(program[node].kind, Kind::Load { .. } | Kind::Store { .. });
        if program[header].phis.iter().any(strides)
            && steps().any(|step| step.values().any(is_access))
            && !steps().any(|step| matches!(step.end, End::Pause(..)))
        {
            program[latch].end = End::Pause(Pause::Turn, header);
        }
    }
}

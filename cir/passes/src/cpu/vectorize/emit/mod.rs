//! Writes a kernel's vector code from its plan.
//!
//! Whatever passes from one step to another goes through a stack slot, which LLVM turns into registers again.

mod arithmetic;
mod control;
mod entry;
mod lane_by_lane;
mod mathematics;
mod memory;
mod misuse;
mod permute;
mod rounds;
mod run;
mod variables;
mod vectors;

use chevronc_cir::{Axis, BlockId, GridQuantity, Op, TypeId, ValueId};
use cranelift_entity::PrimaryMap;
pub use entry::emit;
use rounds::{Frame, Round, Row};
use rustc_hash::FxHashMap;
use variables::Variables;
use vectors::Vectors;

use super::plan::Plan;
use super::program::{Input, Kind, Program, StepId};
use crate::cpu::context::{load_dimension, read_clock};

/// What the lanes of a row have for one value of the program. See [`super::plan::Shape`].
#[derive(Clone, Copy)]
enum Lanes {
    Same(ValueId),
    Linear {
        first: ValueId,
        stride: i64,
    },
    /// The vector `each` is always right, and `first` and `stride` describe it if `holds`.
    Likely {
        first: ValueId,
        stride: i64,
        holds: ValueId,
        each: ValueId,
    },
    Each(ValueId),
}

impl Lanes {
    fn first(self) -> ValueId {
        match self {
            Lanes::Same(first) | Lanes::Linear { first, .. } | Lanes::Likely { first, .. } => first,
            Lanes::Each(_) => unreachable!("nothing uniform or linear follows from a varying value"),
        }
    }

    fn vector(self, code: &mut Vectors) -> ValueId {
        match self {
            Lanes::Same(value) => code.splat(value),
            Lanes::Linear { first, stride } => code.series(first, stride),
            Lanes::Likely { each, .. } | Lanes::Each(each) => each,
        }
    }
}

/// The parameters of the function that is being written.
struct Parameters {
    block: ValueId,
    static_shared: ValueId,
    dynamic_shared: ValueId,
    frames: ValueId,
    arguments: Vec<ValueId>,
}

struct Emitter<'a, 'm> {
    code: Vectors<'a, 'm>,
    plan: &'a Plan,
    program: &'a Program,
    parameters: Parameters,
    round: Round,
    row: Row,
    frame: Frame,
    variables: Variables,
    labels: PrimaryMap<StepId, BlockId>,

    // The step that is being written.
    step: StepId,
    /// Its running lanes.
    mask: ValueId,
    /// The values that it has made or fetched.
    at_hand: FxHashMap<ValueId, Lanes>,
    /// The stores to the first fields of a record: the address's node, and the vector.
    held_fields: Vec<(ValueId, ValueId)>,
}

impl Emitter<'_, '_> {
    /// Call it before any branch within the step, since the answer is used again.
    fn lanes(&mut self, id: ValueId) -> Lanes {
        if let Some(&lanes) = self.at_hand.get(&id) {
            return lanes;
        }
        let lanes = match self.plan.lifetimes.is_recomputed(id) {
            true => self.compute(id).expect("what is used has a value"),
            false => self.read_value(id),
        };
        self.at_hand.insert(id, lanes);
        lanes
    }

    fn vector(&mut self, id: ValueId) -> ValueId {
        self.lanes(id).vector(&mut self.code)
    }

    fn node(&mut self, id: ValueId) {
        self.code.location = self.program[id].location;
        let Some(lanes) = self.compute(id) else { return };
        self.at_hand.insert(id, lanes);
        if self.plan.lifetimes.outlives_its_step(id) {
            let keeps_others = matches!(self.program[id].kind, Kind::Kept { header, .. }
                if self.plan.shapes.leave_apart(self.program, &self.plan.flow, self.step, header));
            self.write_value(id, lanes, keeps_others.then_some(self.mask));
        }
    }

    fn compute(&mut self, id: ValueId) -> Option<Lanes> {
        let node = &self.program[id];
        Some(match node.kind {
            Kind::Input(input) => self.input(input, node.ty),
            Kind::Pure(ref op) => self.pure(id, op),
            Kind::Elementary { formula, ref operands } => self.elementary(id, formula, operands),
            Kind::Kept { value, .. } => self.lanes(value),
            Kind::Storage { size, align, .. } => Lanes::Same(self.storage(id, size, align)),
            Kind::Load { address, volatile, field } => self.load(address, node.ty, volatile, field),
            Kind::Store { address, value, volatile, field } => {
                self.store(address, value, volatile, field);
                return None;
            }
            Kind::Prefetch(address) => {
                self.prefetch(address);
                return None;
            }
            Kind::Effect(ref op) => Lanes::Each(self.effect(op, node.ty)?),
            Kind::Once(ref op) => Lanes::Same(self.once(op)?),
            Kind::Meeting { mask, .. } => {
                self.meeting(id, mask);
                return None;
            }
            Kind::ShuffleWidth(width) => {
                self.report_wide_shuffle(width);
                return None;
            }
            Kind::Ballot(predicate) => Lanes::Same(self.ballot(predicate)),
            Kind::Permute { value, source } => self.permute(value, source),
            Kind::Tally(predicate) => {
                let counted = self.ballot(predicate);
                self.round.tally(&mut self.code, counted);
                return None;
            }
            Kind::Total => Lanes::Same(self.round.total(&mut self.code)),
            Kind::Phi(_) | Kind::Slot { .. } | Kind::Warp(_) => unreachable!("no step's nodes include these"),
        })
    }

    fn input(&mut self, input: Input, ty: TypeId) -> Lanes {
        Lanes::Same(match input {
            Input::Lane => return Lanes::Linear { first: self.code.zero(ty), stride: 1 },
            Input::Dimension(GridQuantity::ThreadId, Axis::X) => {
                return Lanes::Linear { first: self.row.index[0], stride: 1 };
            }
            Input::Dimension(GridQuantity::ThreadId, axis) => self.row.index[axis as usize],
            Input::Dimension(quantity, axis) => {
                load_dimension(&mut self.code, self.parameters.block, quantity, axis as usize)
            }
            Input::Argument(index) => self.parameters.arguments[index],
            Input::StaticShared => self.parameters.static_shared,
            Input::DynamicShared => self.parameters.dynamic_shared,
        })
    }

    fn once(&mut self, op: &Op) -> Option<ValueId> {
        match op {
            Op::AtomicFence { .. } => self.code.value_or_void(op.clone(), TypeId::VOID),
            _ => Some(read_clock(&mut self.code)),
        }
    }

    fn ballot(&mut self, predicate: ValueId) -> ValueId {
        let holds = self.vector(predicate);
        let holds = self.code.only_in(self.mask, holds);
        self.code.bits(holds)
    }
}

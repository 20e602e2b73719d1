//! How a value differs between the running lanes of a row.

use std::ops::Index;

use chevronc_cir::{Axis, BinaryKind, CastKind, GridQuantity, Module, Op, ShiftDirection, TypeId, ValueId};
use cranelift_entity::SecondaryMap;

use super::Flow;
use crate::cpu::vectorize::program::{End, Input, Kind, Loop, Program, StepId};

/// Small enough that a row's span fits in 32 bits.
const LARGEST_STRIDE: i64 = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Uniform,
    /// Each lane has `stride` more than the one before, in wrapping arithmetic. For a pointer it counts bytes.
    Linear {
        stride: i64,
        linearity: Linearity,
    },
    Varying,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Linearity {
    Certain,
    /// It was widened from a number that may wrap around in mid-row, as `i - 1` does for an `unsigned` 0. Each row
    /// has to test that.
    Likely,
}

impl Shape {
    fn linear(stride: i64, linearity: Linearity) -> Shape {
        match stride {
            0 if linearity == Linearity::Certain => Shape::Uniform,
            _ if stride == 0 || stride.unsigned_abs() > LARGEST_STRIDE as u64 => Shape::Varying,
            _ => Shape::Linear { stride, linearity },
        }
    }

    fn as_linear(self) -> Option<(i64, Linearity)> {
        match self {
            Shape::Uniform => Some((0, Linearity::Certain)),
            Shape::Linear { stride, linearity } => Some((stride, linearity)),
            Shape::Varying => None,
        }
    }

    /// A shape that describes both.
    fn merge(self, other: Shape) -> Shape {
        match self.as_linear().zip(other.as_linear()) {
            Some(((stride, one), (same, other))) if stride == same => Shape::linear(stride, one.max(other)),
            _ => Shape::Varying,
        }
    }
}

pub struct Shapes {
    /// `None` until the first pass has come to the value.
    known: SecondaryMap<ValueId, Option<Shape>>,
    loops: Vec<Loop>,
}

impl Index<ValueId> for Shapes {
    type Output = Shape;

    fn index(&self, id: ValueId) -> &Shape {
        self.known[id].as_ref().expect("a value stands before its uses")
    }
}

impl Shapes {
    pub fn new(program: &Program) -> Shapes {
        Shapes { known: SecondaryMap::new(), loops: program.loops() }
    }

    pub fn parts_lanes(&self, end: End) -> bool {
        end.condition().is_some_and(|condition| self[condition] != Shape::Uniform)
    }

    /// Whether lanes may have left a loop around `step` while others go round, up to the loop with this header.
    pub fn leave_apart(&self, program: &Program, flow: &Flow, step: StepId, header: StepId) -> bool {
        self.loops.iter().filter(|extent| extent.contains(step) && extent.header >= header).any(|extent| {
            let mut sources = flow.waiting(extent.latch).iter().flat_map(|&exit| &program[exit].predecessors);
            sources.any(|&source| extent.contains(source))
        })
    }

    /// Returns whether any of the step's values has a new shape. Shapes only ever grow more general.
    pub fn update(&mut self, module: &Module, program: &Program, flow: &Flow, step: StepId) -> bool {
        let mut has_changed = false;
        for id in program[step].values() {
            let found = self.shape_of(module, program, flow, step, id);
            let shape = Some(self.known[id].map_or(found, |earlier| earlier.merge(found)));
            has_changed |= std::mem::replace(&mut self.known[id], shape) != shape;
        }
        has_changed
    }

    fn shape_of(&self, module: &Module, program: &Program, flow: &Flow, step: StepId, id: ValueId) -> Shape {
        let is_uniform = |value: ValueId| self[value] == Shape::Uniform;
        let mixes_lanes =
            || program[step].predecessors.iter().any(|&from| flow.waiting(from).contains(&step));
        match &program[id].kind {
            Kind::Input(Input::Lane | Input::Dimension(GridQuantity::ThreadId, Axis::X)) => {
                Shape::linear(1, Linearity::Certain)
            }
            Kind::Phi(_) if mixes_lanes() => Shape::Varying,
            Kind::Phi(operands) => {
                let known = operands.iter().filter_map(|&operand| self.known[operand]);
                known.reduce(Shape::merge).expect("a step has a predecessor above it")
            }
            &Kind::Kept { header, .. } if self.leave_apart(program, flow, step, header) => Shape::Varying,
            &Kind::Kept { value, .. } => self[value],
            Kind::Effect(_) => Shape::Varying,
            Kind::Ballot(_) => Shape::Uniform,
            &Kind::Permute { source, .. } if is_uniform(source) => Shape::Uniform,
            kind if kind.operands().into_iter().all(is_uniform) => Shape::Uniform,
            Kind::Pure(op) => self.linear(module, program, op, program[id].ty).unwrap_or(Shape::Varying),
            _ => Shape::Varying,
        }
    }

    fn linear(&self, module: &Module, program: &Program, op: &Op, ty: TypeId) -> Option<Shape> {
        let sum = |left: ValueId, right: ValueId, sign: i64| {
            let ((left, one), (right, other)) = (self[left].as_linear()?, self[right].as_linear()?);
            Some(Shape::linear(left + sign * right, one.max(other)))
        };
        let constant = |value| i64::try_from(program.constant(module, value)?).ok();
        let scaled = |value: ValueId, factor: Option<i64>| {
            let (stride, linearity) = self[value].as_linear()?;
            Some(Shape::linear(stride.checked_mul(factor?)?, linearity))
        };
        match *op {
            Op::Binary { kind: BinaryKind::Add, left, right, .. }
            | Op::PtrStride { base: left, stride: right } => sum(left, right, 1),
            Op::Binary { kind: BinaryKind::Sub, left, right, .. } => sum(left, right, -1),
            Op::Binary { kind: BinaryKind::Mul, left, right, .. } => {
                scaled(left, constant(right)).or_else(|| scaled(right, constant(left)))
            }
            Op::Shift { direction: ShiftDirection::Left, value, amount } => {
                scaled(value, 2i64.checked_pow(constant(amount)?.try_into().ok()?))
            }
            Op::Cast { kind: CastKind::Integral | CastKind::PtrToInt | CastKind::IntToPtr, operand } => {
                let (stride, linearity) = self[operand].as_linear()?;
                match [program[operand].ty, ty].map(|ty| module.types.size_of(ty)) {
                    [4, 8] => Some(Shape::linear(stride, Linearity::Likely)),
                    [4 | 8, 4 | 8] => Some(Shape::linear(stride, linearity)),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

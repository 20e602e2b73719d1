//! Shows that the lanes of a row agree on `threadIdx.x / 32` and its kin, and count upwards in `threadIdx.x % 32`.
//!
//! A row starts at a multiple of its size. So a thread's number is the row's first, which the lanes share, plus the
//! lane, and dividing by another multiple concerns only the first.

use chevronc_abi::RowShape;
use chevronc_cir::{
    Axis, BinaryKind, CastKind, GridQuantity, Module, Op, Predicate, ShiftDirection, TypeId, ValueId,
};

use crate::cpu::vectorize::Rows;
use crate::cpu::vectorize::editor::{Change, Editor, rewrite};
use crate::cpu::vectorize::program::{Input, Kind, Program};

pub fn split(module: &mut Module, program: &mut Program, rows: Rows) {
    rewrite(module, program, |editor, id| {
        Splitter { editor, rows }.split(id).map_or(Change::Keep, Change::Replace)
    });
}

struct Splitter<'e, 'a> {
    editor: &'e mut Editor<'a>,
    rows: Rows,
}

/// Whether the result has the lane added to it.
#[derive(PartialEq)]
enum Outcome {
    Shared,
    Counting,
}

impl Splitter<'_, '_> {
    fn split(&mut self, id: ValueId) -> Option<ValueId> {
        let Kind::Pure(mut op) = self.editor.program[id].kind.clone() else { return None };
        let &[number, constant] = &op.operands()[..] else { return None };
        let outcome = self.outcome(&op, number, self.editor.constant(constant)?)?;
        self.is_thread_number(number).then_some(())?;

        let lane = self.editor.lane(self.editor.type_of(number));
        let first = self.editor.binary(BinaryKind::Sub, number, lane);
        op.for_each_operand_mut(|operand| *operand = if *operand == number { first } else { *operand });
        let shared = self.editor.pure(op, self.editor.type_of(id));
        Some(if outcome == Outcome::Counting {
            self.editor.binary(BinaryKind::Add, shared, lane)
        } else {
            shared
        })
    }

    fn outcome(&self, op: &Op, number: ValueId, constant: i128) -> Option<Outcome> {
        let lanes = i128::from(self.rows.lanes);
        let is_multiple = constant % lanes == 0;
        // Signed division rounds towards zero, which would part the lanes of a negative row.
        let divides =
            || is_multiple && (self.editor.type_of(number) == TypeId::U32 || self.is_natural(number));
        match *op {
            Op::Binary { kind: BinaryKind::Div, .. } if divides() => Some(Outcome::Shared),
            Op::Binary { kind: BinaryKind::Rem, .. } if divides() => Some(Outcome::Counting),
            Op::Binary { kind: BinaryKind::And, .. } if (constant + 1) % lanes == 0 => {
                Some(Outcome::Counting)
            }
            Op::Binary { kind: BinaryKind::And, .. }
            | Op::Cmp { predicate: Predicate::Lt | Predicate::Ge, .. } => {
                is_multiple.then_some(Outcome::Shared)
            }
            Op::Shift { direction: ShiftDirection::Right, .. } => {
                (constant >= lanes.ilog2().into()).then_some(Outcome::Shared)
            }
            _ => None,
        }
    }

    /// Whether it is the lane plus a multiple of the row's size, in 32 bits.
    fn is_thread_number(&self, value: ValueId) -> bool {
        self.is(value, GridQuantity::ThreadId, Axis::X)
            || self.either_way(value, BinaryKind::Add, |one, other| {
                self.is_multiple(other) && self.is_thread_number(one)
            })
    }

    fn is_multiple(&self, value: ValueId) -> bool {
        self.editor.constant(value).is_some_and(|number| number % i128::from(self.rows.lanes) == 0)
            || self.is_whole_rows(value)
            || self.either_way(value, BinaryKind::Mul, |one, _| {
                self.is_whole_rows(one) || self.editor.constant(one).is_some() && self.is_multiple(one)
            })
    }

    /// The runtime promises this of the launches whose rows are warps, and that `int` numbers their threads.
    fn is_whole_rows(&self, value: ValueId) -> bool {
        self.rows.shape == RowShape::Warp && self.is(value, GridQuantity::BlockDim, Axis::X)
    }

    /// Whether it is a thread's number in its block or in the grid, which is never negative.
    fn is_natural(&self, value: ValueId) -> bool {
        let is_outer = |value| {
            self.is(value, GridQuantity::BlockId, Axis::X) || self.is(value, GridQuantity::ThreadId, Axis::Y)
        };
        let is_start = |value| {
            self.either_way(value, BinaryKind::Mul, |one, other| is_outer(one) && self.is_whole_rows(other))
        };
        let is_own = |value| self.is(value, GridQuantity::ThreadId, Axis::X);
        is_own(value) || self.either_way(value, BinaryKind::Add, |one, other| is_own(one) && is_start(other))
    }

    fn is(&self, value: ValueId, quantity: GridQuantity, axis: Axis) -> bool {
        matches!(self.kind(value), Some(&Kind::Input(input)) if input == Input::Dimension(quantity, axis))
    }

    fn either_way(
        &self,
        value: ValueId,
        wanted: BinaryKind,
        holds: impl Fn(ValueId, ValueId) -> bool,
    ) -> bool {
        matches!(self.kind(value), Some(&Kind::Pure(Op::Binary { kind, left, right, .. }))
            if kind == wanted && (holds(left, right) || holds(right, left)))
    }

    /// What a 32-bit integer is, seen through changes of sign.
    fn kind(&self, value: ValueId) -> Option<&Kind> {
        let node = &self.editor.program[value];
        match node.kind {
            _ if !matches!(node.ty, TypeId::S32 | TypeId::U32) => None,
            Kind::Pure(Op::Cast { kind: CastKind::Integral, operand }) => self.kind(operand),
            ref kind => Some(kind),
        }
    }
}

//! Restates warp operations for a row that is a warp: a vote tests bits, and a shuffle permutes lanes.
//!
//! The results are those that the runtime gives on the general path.

use chevronc_cir::{
    BinaryKind, BitKind, GpuOp, Module, Op, Predicate, ShiftDirection, ShuffleKind, TypeId, ValueId, VoteKind,
};

use crate::cpu::vectorize::editor::{Change, Editor, rewrite};
use crate::cpu::vectorize::program::{Kind, Program};
use crate::offload::pauses::required_pause;

pub fn expand(module: &mut Module, program: &mut Program, lanes: u32) {
    rewrite(module, program, |editor, id| {
        let Kind::Warp(op) = editor.program[id].kind else { return Change::Keep };
        if let GpuOp::WarpSync { mask } | GpuOp::Shuffle { mask, .. } | GpuOp::Vote { mask, .. } = op {
            let wait = required_pause(op).expect("these operations wait");
            editor.add(Kind::Meeting { wait, mask }, TypeId::VOID);
        }
        Change::Replace(match op {
            GpuOp::LaneId => editor.lane(TypeId::U32),
            GpuOp::ActiveMask => {
                let always = editor.int(TypeId::BOOL, 1);
                editor.add(Kind::Ballot(always), TypeId::U64)
            }
            GpuOp::Vote { kind, mask, predicate } => vote(editor, kind, mask, predicate),
            GpuOp::Shuffle { kind, value, lane, width, .. } => {
                let source = source_lane(editor, kind, lane, width, lanes);
                permute(editor, value, source)
            }
            // The lanes of a row are always in step.
            _ => return Change::Remove,
        })
    });
}

fn vote(editor: &mut Editor, kind: VoteKind, mask: ValueId, predicate: ValueId) -> ValueId {
    let counted = if kind == VoteKind::All { editor.not(predicate) } else { predicate };
    let ballot = editor.add(Kind::Ballot(counted), TypeId::U64);
    let named = editor.binary(BinaryKind::And, ballot, mask);
    match kind {
        VoteKind::All => editor.compare_with_zero(Predicate::Eq, named),
        VoteKind::Any => editor.compare_with_zero(Predicate::Ne, named),
        VoteKind::Ballot => named,
    }
}

/// A shuffle works within groups of `width` lanes. A lane whose source lies outside keeps its own value.
fn source_lane(
    editor: &mut Editor,
    kind: ShuffleKind,
    operand: ValueId,
    width: ValueId,
    lanes: u32,
) -> ValueId {
    let operand = editor.resize(operand, TypeId::U32);
    let width = group_size(editor, width, lanes);
    let last = editor.with_constant(BinaryKind::Sub, width, 1);
    let lane = editor.lane(TypeId::U32);
    let within = editor.binary(BinaryKind::And, lane, last);
    let (source, is_inside) = match kind {
        ShuffleKind::Index => {
            let wanted = editor.binary(BinaryKind::And, operand, last);
            if editor.constant(width) == Some(lanes.into()) {
                return wanted;
            }
            let start = editor.binary(BinaryKind::Xor, lane, within);
            return editor.binary(BinaryKind::Or, start, wanted);
        }
        ShuffleKind::Up => {
            (editor.binary(BinaryKind::Sub, lane, operand), editor.compare(Predicate::Le, operand, within))
        }
        ShuffleKind::Down => {
            let room = editor.binary(BinaryKind::Xor, within, last);
            (editor.binary(BinaryKind::Add, lane, operand), editor.compare(Predicate::Le, operand, room))
        }
        // It may read from an earlier group, though not from a later one.
        ShuffleKind::Xor => {
            let source = editor.binary(BinaryKind::Xor, lane, operand);
            let end = editor.binary(BinaryKind::Or, lane, last);
            (source, editor.compare(Predicate::Le, source, end))
        }
    };
    editor.select(is_inside, source, lane)
}

/// A width that is no power of two, or too large, means the whole warp.
fn group_size(editor: &mut Editor, width: ValueId, lanes: u32) -> ValueId {
    let signed = editor.resize(width, TypeId::S32);
    if editor.constant(signed).is_none_or(|width| width > lanes.into()) {
        editor.add(Kind::ShuffleWidth(signed), TypeId::VOID);
    }
    let width = editor.resize(width, TypeId::U32);
    let (one, whole) = (editor.int(TypeId::U32, 1), editor.int(TypeId::U32, lanes.into()));
    let ones = match editor.constant(width) {
        Some(width) => editor.int(TypeId::U32, width.count_ones().into()),
        None => {
            editor.pure(Op::Bit { kind: BitKind::Popcount, operand: width, poison_zero: false }, TypeId::U32)
        }
    };
    let is_power_of_two = editor.compare(Predicate::Eq, ones, one);
    let limited = editor.binary(BinaryKind::Min, width, whole);
    editor.select(is_power_of_two, limited, whole)
}

/// A value of 64 bits travels in halves.
fn permute(editor: &mut Editor, value: ValueId, source: ValueId) -> ValueId {
    let bits = editor.bits(value);
    let mut half = |shift| {
        let half = editor.shift(ShiftDirection::Right, bits, shift);
        let half = editor.resize(half, TypeId::U32);
        let half = editor.add(Kind::Permute { value: half, source }, TypeId::U32);
        let half = editor.resize(half, editor.type_of(bits));
        (editor.shift(ShiftDirection::Left, half, shift), editor.type_of(bits))
    };
    let moved = match half(0) {
        (low, TypeId::U32) => low,
        (low, _) => {
            let (high, _) = half(32);
            editor.binary(BinaryKind::Or, low, high)
        }
    };
    editor.reinterpret(moved, editor.type_of(value))
}

//! Warp operations and combining barriers, from the few that a target has whose lanes run in step.
//!
//! On such a target a mask only filters a result, and never makes a lane wait.

use chevronc_cir::{
    Align, Atomicity, BarrierReduction, GpuOp, MatchKind, MemoryOrder, ShuffleKind, SyncScope, VoteKind,
};
use inkwell::module::Linkage;
use inkwell::values::InstructionOpcode as Opcode;
use inkwell::{AtomicRMWBinOp, IntPredicate};

use super::{Operands, shuffle_words};
use crate::builder::{Builder, Value};
use crate::raw;

const SHARED_SPACE: u16 = 3;

pub trait Lockstep {
    fn lane_id<'ctx>(builder: &Builder<'_, 'ctx>) -> Value<'ctx>;
    /// The 64-bit mask of the active lanes for which the predicate holds.
    fn ballot<'ctx>(builder: &Builder<'_, 'ctx>, predicate: Value<'ctx>) -> Value<'ctx>;
    /// Another lane's 32 bits.
    fn read_lane<'ctx>(builder: &Builder<'_, 'ctx>, word: Value<'ctx>, lane: Value<'ctx>) -> Value<'ctx>;
    /// Waits for the warp or the block, and orders its memory accesses.
    fn barrier(builder: &Builder, scope: SyncScope);
}

/// Lowers any operation but those that ask the target about its grid, its warps or its clock.
pub fn lower<'ctx, T: Lockstep>(
    builder: &Builder<'_, 'ctx>,
    op: GpuOp,
    operand: Operands<'_, 'ctx>,
) -> Option<Value<'ctx>> {
    Some(match op {
        GpuOp::Dimension { .. } | GpuOp::WarpSize | GpuOp::Clock => unreachable!("the target lowers {op:?}"),
        GpuOp::LaneId => T::lane_id(builder),
        GpuOp::ActiveMask => T::ballot(builder, builder.bool(true)),
        GpuOp::Barrier => {
            T::barrier(builder, SyncScope::Workgroup);
            return None;
        }
        GpuOp::BarrierReduce { kind, predicate } => match kind {
            BarrierReduction::Count => count_in_block::<T>(builder, operand(predicate)),
            BarrierReduction::And => {
                builder.is_zero(count_in_block::<T>(builder, builder.not(operand(predicate))))
            }
            BarrierReduction::Or => builder.is_nonzero(count_in_block::<T>(builder, operand(predicate))),
        },
        GpuOp::WarpSync { .. } => {
            T::barrier(builder, SyncScope::Wavefront);
            return None;
        }
        GpuOp::Shuffle { kind, value, lane, width, .. } => {
            let source = source_lane(builder, kind, T::lane_id(builder), operand(lane), operand(width));
            shuffle_words(builder, operand(value), |word| T::read_lane(builder, word, source))
        }
        GpuOp::Vote { kind, mask, predicate } => {
            let lanes_with =
                |predicate| builder.binary(Opcode::And, T::ballot(builder, predicate), operand(mask));
            match kind {
                VoteKind::All => builder.is_zero(lanes_with(builder.not(operand(predicate)))),
                VoteKind::Any => builder.is_nonzero(lanes_with(operand(predicate))),
                VoteKind::Ballot => lanes_with(operand(predicate)),
            }
        }
        GpuOp::Match { kind, mask, value } => match_lanes::<T>(builder, kind, operand(mask), operand(value)),
    })
}

/// Adds up the predicates in a word of shared memory.
fn count_in_block<'ctx, T: Lockstep>(builder: &Builder<'_, 'ctx>, predicate: Value<'ctx>) -> Value<'ctx> {
    const NAME: &str = "__chevronc_barrier_count";
    let (module, word) = (&builder.unit.llvm, builder.int_type(32));
    let counter = module.get_global(NAME).unwrap_or_else(|| {
        let counter = module.add_global(word, Some(SHARED_SPACE.into()), NAME);
        counter.set_linkage(Linkage::Internal);
        counter.set_initializer(&raw::undef(word));
        counter
    });
    let counter = counter.as_pointer_value().into();
    let relaxed = Atomicity::new(MemoryOrder::Relaxed, SyncScope::Workgroup);

    // A thread may still be reading the previous count.
    T::barrier(builder, SyncScope::Workgroup);
    builder.read_modify_write(AtomicRMWBinOp::Xchg, counter, builder.i32(0), relaxed);
    T::barrier(builder, SyncScope::Workgroup);
    // A constant addend lets LLVM make one addition of a whole warp's.
    let voting = builder.new_block_after(builder.block());
    let after = builder.new_block_after(voting);
    builder.branch(predicate, voting, after);
    builder.enter(voting);
    builder.read_modify_write(AtomicRMWBinOp::Add, counter, builder.i32(1), relaxed);
    builder.jump(after);
    builder.enter(after);
    T::barrier(builder, SyncScope::Workgroup);
    builder.load(word, counter, Align::new(4))
}

/// The lane that a shuffle reads: this one, if the chosen one is out of its segment's reach.
fn source_lane<'ctx>(
    builder: &Builder<'_, 'ctx>,
    kind: ShuffleKind,
    own: Value<'ctx>,
    lane: Value<'ctx>,
    width: Value<'ctx>,
) -> Value<'ctx> {
    let last_in_segment = builder.binary(Opcode::Sub, width, builder.i32(1));
    let position = builder.binary(Opcode::And, own, last_in_segment);
    let (source, in_reach) = match kind {
        ShuffleKind::Index => {
            let segment = builder.binary(Opcode::Sub, own, position);
            return builder.binary(Opcode::Or, segment, builder.binary(Opcode::And, lane, last_in_segment));
        }
        ShuffleKind::Up => {
            (builder.binary(Opcode::Sub, own, lane), builder.compare(IntPredicate::ULE, lane, position))
        }
        ShuffleKind::Down => {
            let room = builder.binary(Opcode::Sub, last_in_segment, position);
            (builder.binary(Opcode::Add, own, lane), builder.compare(IntPredicate::ULE, lane, room))
        }
        ShuffleKind::Xor => {
            let source = builder.binary(Opcode::Xor, own, lane);
            let segment_end = builder.binary(Opcode::Or, own, last_in_segment);
            (source, builder.compare(IntPredicate::ULE, source, segment_end))
        }
    };
    builder.select(in_reach, source, own)
}

fn match_lanes<'ctx, T: Lockstep>(
    builder: &Builder<'_, 'ctx>,
    kind: MatchKind,
    mask: Value<'ctx>,
    value: Value<'ctx>,
) -> Value<'ctx> {
    let active = T::ballot(builder, builder.bool(true));
    let matching = builder.binary(Opcode::And, lanes_with_same_value::<T>(builder, active, value), mask);
    match kind {
        MatchKind::Any => matching,
        MatchKind::All => {
            let taking_part = builder.binary(Opcode::And, active, mask);
            builder.select(builder.compare(IntPredicate::EQ, matching, taking_part), matching, builder.i64(0))
        }
    }
}

/// Each round takes the value of the lowest lane that is left and settles every lane that has it. All lanes
/// go round together, so the ballots see them all.
fn lanes_with_same_value<'ctx, T: Lockstep>(
    builder: &Builder<'_, 'ctx>,
    active: Value<'ctx>,
    value: Value<'ctx>,
) -> Value<'ctx> {
    let before = builder.block();
    let round = builder.new_block_after(before);
    let after = builder.new_block_after(round);
    builder.jump(round);

    builder.enter(round);
    let (unsettled, answer) = (builder.phi(active.get_type()), builder.phi(active.get_type()));
    let leader = builder.generic_intrinsic("llvm.cttz", &[unsettled.as_basic_value(), builder.bool(true)]);
    let leader = builder.resize_unsigned(leader, 32);
    let leaders_value = shuffle_words(builder, value, |word| T::read_lane(builder, word, leader));
    let is_same = builder.compare(IntPredicate::EQ, value, leaders_value);
    let same = T::ballot(builder, is_same);
    let next_answer = builder.select(is_same, same, answer.as_basic_value());
    let still_unsettled = builder.binary(Opcode::And, unsettled.as_basic_value(), builder.not(same));
    unsettled.add_incoming(&[(&active, before), (&still_unsettled, round)]);
    answer.add_incoming(&[(&builder.i64(0), before), (&next_answer, round)]);
    builder.branch(builder.is_nonzero(still_unsettled), round, after);

    builder.enter(after);
    next_answer
}

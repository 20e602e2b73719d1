//! GPU operations as AMDGCN's intrinsics, for wavefronts of 32 or 64 lanes and with no device library.
//!
//! The lanes of a wavefront run in step, so a mask only filters a result and never makes a lane wait.

use chevronc_cir::{
    Align, Atomicity, Axis, BarrierReduction, GpuOp, GridQuantity, MatchKind, MemoryOrder, ShuffleKind,
    SyncScope, VoteKind,
};
use inkwell::llvm_sys::LLVMGEPFlagInBounds;
use inkwell::module::Linkage;
use inkwell::values::InstructionOpcode as Opcode;
use inkwell::{AtomicRMWBinOp, IntPredicate};

use super::{Operands, shuffle_words};
use crate::builder::{Builder, Value};
use crate::raw;

const SHARED_SPACE: u16 = 3;
/// Where a kernel's implicit arguments hold three numbers each, from code object version 5 on.
const GRID_SIZE: ImplicitArgument = ImplicitArgument { offset: 0, size: 4 };
const BLOCK_SIZE: ImplicitArgument = ImplicitArgument { offset: 12, size: 2 };

struct ImplicitArgument {
    offset: u64,
    size: u64,
}

pub fn lower<'ctx>(
    builder: &Builder<'_, 'ctx>,
    op: GpuOp,
    operand: Operands<'_, 'ctx>,
) -> Option<Value<'ctx>> {
    Some(match op {
        GpuOp::Dimension { quantity, axis } => match quantity {
            GridQuantity::ThreadId => builder.intrinsic(&format!("llvm.amdgcn.workitem.id.{axis}"), &[], &[]),
            GridQuantity::BlockId => builder.intrinsic(&format!("llvm.amdgcn.workgroup.id.{axis}"), &[], &[]),
            GridQuantity::BlockDim => implicit_argument(builder, BLOCK_SIZE, axis),
            GridQuantity::GridDim => implicit_argument(builder, GRID_SIZE, axis),
        },
        GpuOp::WarpSize => builder.intrinsic("llvm.amdgcn.wavefrontsize", &[], &[]),
        GpuOp::LaneId => lane_id(builder),
        GpuOp::ActiveMask => ballot(builder, builder.bool(true)),
        GpuOp::Clock => builder.intrinsic("llvm.readcyclecounter", &[], &[]),
        GpuOp::Barrier => {
            block_barrier(builder);
            return None;
        }
        GpuOp::BarrierReduce { kind, predicate } => match kind {
            BarrierReduction::Count => count_in_block(builder, operand(predicate)),
            BarrierReduction::And => {
                builder.is_zero(count_in_block(builder, builder.not(operand(predicate))))
            }
            BarrierReduction::Or => builder.is_nonzero(count_in_block(builder, operand(predicate))),
        },
        GpuOp::WarpSync { .. } => {
            barrier(builder, "llvm.amdgcn.wave.barrier", SyncScope::Wavefront);
            return None;
        }
        GpuOp::Shuffle { kind, value, lane, width, .. } => {
            let source = source_lane(builder, kind, operand(lane), operand(width));
            let byte_address = builder.binary(Opcode::Shl, source, builder.i32(2));
            let permute = |word| builder.intrinsic("llvm.amdgcn.ds.bpermute", &[], &[byte_address, word]);
            shuffle_words(builder, operand(value), permute)
        }
        GpuOp::Vote { kind, mask, predicate } => {
            let lanes_with =
                |predicate| builder.binary(Opcode::And, ballot(builder, predicate), operand(mask));
            match kind {
                VoteKind::All => builder.is_zero(lanes_with(builder.not(operand(predicate)))),
                VoteKind::Any => builder.is_nonzero(lanes_with(operand(predicate))),
                VoteKind::Ballot => lanes_with(operand(predicate)),
            }
        }
        GpuOp::Match { kind, mask, value } => match_lanes(builder, kind, operand(mask), operand(value)),
    })
}

fn implicit_argument<'ctx>(
    builder: &Builder<'_, 'ctx>,
    argument: ImplicitArgument,
    axis: Axis,
) -> Value<'ctx> {
    let arguments = builder.intrinsic("llvm.amdgcn.implicitarg.ptr", &[], &[]);
    let offset = builder.i64((argument.offset + argument.size * axis as u64) as i64);
    let address = builder.element_address(builder.int_type(8), arguments, &[offset], LLVMGEPFlagInBounds);
    let number =
        builder.load(builder.unit.types.int_of_size(argument.size), address, Align::new(argument.size));
    builder.mark(number, "invariant.load");
    builder.resize_unsigned(number, 32)
}

/// Counts the lanes below this one, in the low half of the wavefront and then in the high half.
fn lane_id<'ctx>(builder: &Builder<'_, 'ctx>) -> Value<'ctx> {
    let low = builder.intrinsic("llvm.amdgcn.mbcnt.lo", &[], &[builder.i32(-1), builder.i32(0)]);
    builder.intrinsic("llvm.amdgcn.mbcnt.hi", &[], &[builder.i32(-1), low])
}

fn ballot<'ctx>(builder: &Builder<'_, 'ctx>, predicate: Value<'ctx>) -> Value<'ctx> {
    builder.intrinsic("llvm.amdgcn.ballot", &[builder.int_type(64)], &[predicate])
}

/// The hardware's barriers only wait. The fences order memory.
fn barrier(builder: &Builder, intrinsic: &str, scope: SyncScope) {
    builder.fence(Atomicity { order: MemoryOrder::Release, scope });
    builder.call_intrinsic(intrinsic, &[], &[]);
    builder.fence(Atomicity { order: MemoryOrder::Acquire, scope });
}

fn block_barrier(builder: &Builder) {
    barrier(builder, "llvm.amdgcn.s.barrier", SyncScope::Workgroup);
}

/// Adds up the predicates in a word of shared memory.
fn count_in_block<'ctx>(builder: &Builder<'_, 'ctx>, predicate: Value<'ctx>) -> Value<'ctx> {
    const NAME: &str = "__chevronc_barrier_count";
    let (module, word) = (&builder.unit.llvm, builder.int_type(32));
    let counter = module.get_global(NAME).unwrap_or_else(|| {
        let counter = module.add_global(word, Some(SHARED_SPACE.into()), NAME);
        counter.set_linkage(Linkage::Internal);
        counter.set_initializer(&raw::undef(word));
        counter
    });
    let counter = counter.as_pointer_value().into();
    let relaxed = Atomicity { order: MemoryOrder::Relaxed, scope: SyncScope::Workgroup };

    // A thread may still be reading the previous count.
    block_barrier(builder);
    builder.read_modify_write(AtomicRMWBinOp::Xchg, counter, builder.i32(0), relaxed);
    block_barrier(builder);
    builder.read_modify_write(AtomicRMWBinOp::Add, counter, builder.resize_unsigned(predicate, 32), relaxed);
    block_barrier(builder);
    builder.load(word, counter, Align::new(4))
}

/// The lane that a shuffle reads: this one, if the chosen one is out of its segment's reach.
fn source_lane<'ctx>(
    builder: &Builder<'_, 'ctx>,
    kind: ShuffleKind,
    lane: Value<'ctx>,
    width: Value<'ctx>,
) -> Value<'ctx> {
    let own = lane_id(builder);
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

fn match_lanes<'ctx>(
    builder: &Builder<'_, 'ctx>,
    kind: MatchKind,
    mask: Value<'ctx>,
    value: Value<'ctx>,
) -> Value<'ctx> {
    let active = ballot(builder, builder.bool(true));
    let matching = builder.binary(Opcode::And, lanes_with_same_value(builder, active, value), mask);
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
fn lanes_with_same_value<'ctx>(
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
    let leaders_value =
        builder.generic_intrinsic("llvm.amdgcn.readlane", &[value, builder.resize_unsigned(leader, 32)]);
    let is_same = builder.compare(IntPredicate::EQ, value, leaders_value);
    let same = ballot(builder, is_same);
    let next_answer = builder.select(is_same, same, answer.as_basic_value());
    let still_unsettled = builder.binary(Opcode::And, unsettled.as_basic_value(), builder.not(same));
    unsettled.add_incoming(&[(&active, before), (&still_unsettled, round)]);
    answer.add_incoming(&[(&builder.i64(0), before), (&next_answer, round)]);
    builder.branch(builder.is_nonzero(still_unsettled), round, after);

    builder.enter(after);
    next_answer
}

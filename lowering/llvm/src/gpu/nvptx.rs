//! GPU operations as NVVM's intrinsics. A warp has 32 lanes, so masks are cut and extended at the boundary.

use chevronc_cir::{Architecture, BarrierReduction, GpuOp, MatchKind, ShuffleKind, VoteKind};
use inkwell::values::InstructionOpcode as Opcode;

use super::{Lowered, Operands, read_register, shuffle_words};
use crate::builder::{Builder, Value};

const WARP_SIZE: i32 = 32;
const FIRST_GENERATION_WITH_MATCH: u32 = 70;

pub fn lower<'ctx>(builder: &Builder<'_, 'ctx>, op: GpuOp, operand: Operands<'_, 'ctx>) -> Lowered<'ctx> {
    let nvvm = |name: &str, arguments: &[Value<'ctx>]| {
        builder.intrinsic(&format!("llvm.nvvm.{name}"), &[], arguments)
    };
    let narrow_mask = |mask| builder.resize_unsigned(operand(mask), 32);
    let wide_mask = |mask| builder.resize_unsigned(mask, 64);
    let first_barrier = builder.i32(0);

    Ok(Some(match op {
        GpuOp::Dimension { quantity, axis } => read_register(builder, quantity, axis, Architecture::Nvptx),
        GpuOp::WarpSize => builder.i32(WARP_SIZE),
        GpuOp::LaneId => nvvm("read.ptx.sreg.laneid", &[]),
        GpuOp::ActiveMask => wide_mask(nvvm("activemask", &[])),
        GpuOp::Clock => nvvm("read.ptx.sreg.clock64", &[]),
        GpuOp::Barrier => {
            builder.call_intrinsic("llvm.nvvm.barrier.cta.sync.aligned.all", &[], &[first_barrier]);
            return Ok(None);
        }
        GpuOp::BarrierReduce { kind, predicate } => {
            let reduction = match kind {
                BarrierReduction::Count => "popc",
                BarrierReduction::And => "and",
                BarrierReduction::Or => "or",
            };
            nvvm(&format!("barrier.cta.red.{reduction}.aligned.all"), &[first_barrier, operand(predicate)])
        }
        GpuOp::WarpSync { mask } => {
            builder.call_intrinsic("llvm.nvvm.bar.warp.sync", &[], &[narrow_mask(mask)]);
            return Ok(None);
        }
        GpuOp::Shuffle { kind, mask, value, lane, width } => {
            let mode = match kind {
                ShuffleKind::Index => "idx",
                ShuffleKind::Up => "up",
                ShuffleKind::Down => "down",
                ShuffleKind::Xor => "bfly",
            };
            let (mask, segments) = (narrow_mask(mask), shuffle_segments(builder, kind, operand(width)));
            let name = format!("shfl.sync.{mode}.i32");
            shuffle_words(builder, operand(value), |word| nvvm(&name, &[mask, word, operand(lane), segments]))
        }
        GpuOp::Vote { kind, mask, predicate } => {
            let vote = nvvm(&format!("vote.{kind}.sync"), &[narrow_mask(mask), operand(predicate)]);
            if kind == VoteKind::Ballot { wide_mask(vote) } else { vote }
        }
        GpuOp::Match { kind, mask, value } => {
            if builder.unit.machine.nvidia_generation() < FIRST_GENERATION_WITH_MATCH {
                return Err(format!(
                    "matching across a warp needs sm_{FIRST_GENERATION_WITH_MATCH} or later"
                ));
            }
            let bits = operand(value).get_type().into_int_type().get_bit_width();
            let arguments = [narrow_mask(mask), operand(value)];
            wide_mask(match kind {
                MatchKind::Any => nvvm(&format!("match.any.sync.i{bits}"), &arguments),
                MatchKind::All => {
                    builder.extract_field(nvvm(&format!("match.all.sync.i{bits}p"), &arguments), 0)
                }
            })
        }
    }))
}

/// The last operand of `shfl`. Bits 8 to 12 say which bits of a lane's number select its segment, and bits 0
/// to 4 name the lane of the segment that a source may not lie beyond.
fn shuffle_segments<'ctx>(builder: &Builder<'_, 'ctx>, kind: ShuffleKind, width: Value<'ctx>) -> Value<'ctx> {
    let segment_bits = builder.binary(Opcode::Sub, builder.i32(WARP_SIZE), width);
    let limit = builder.i32(if kind == ShuffleKind::Up { 0 } else { WARP_SIZE - 1 });
    builder.binary(Opcode::Or, builder.binary(Opcode::Shl, segment_bits, builder.i32(8)), limit)
}

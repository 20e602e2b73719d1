//! GPU operations as the intrinsics of LLVM's SPIR-V target, which has none for shuffles and votes in kernels.

use chevronc_cir::{GpuOp, GridQuantity};

use super::Lowered;
use crate::builder::Builder;

pub fn lower<'ctx>(builder: &Builder<'_, 'ctx>, op: GpuOp) -> Lowered<'ctx> {
    let lacks = |what: &str| Err(format!("{what} not supported on spirv64"));
    match op {
        GpuOp::Dimension { quantity, axis } => {
            let name = match quantity {
                GridQuantity::ThreadId => "llvm.spv.thread.id.in.group",
                GridQuantity::BlockId => "llvm.spv.group.id",
                GridQuantity::BlockDim => "llvm.spv.workgroup.size",
                GridQuantity::GridDim => "llvm.spv.num.workgroups",
            };
            let number = builder.intrinsic(name, &[builder.int_type(64)], &[builder.i32(axis as i32)]);
            Ok(Some(builder.resize_unsigned(number, 32)))
        }
        GpuOp::WarpSize => Ok(Some(builder.intrinsic("llvm.spv.subgroup.max.size", &[], &[]))),
        GpuOp::LaneId => Ok(Some(builder.intrinsic("llvm.spv.subgroup.local.invocation.id", &[], &[]))),
        GpuOp::Barrier => {
            builder.call_intrinsic("llvm.spv.group.memory.barrier.with.group.sync", &[], &[]);
            Ok(None)
        }
        GpuOp::Clock => lacks("reading the clock is"),
        GpuOp::BarrierReduce { .. } => lacks("barriers that combine a predicate are"),
        GpuOp::ActiveMask
        | GpuOp::WarpSync { .. }
        | GpuOp::Shuffle { .. }
        | GpuOp::Vote { .. }
        | GpuOp::Match { .. } => lacks("warp operations are"),
    }
}

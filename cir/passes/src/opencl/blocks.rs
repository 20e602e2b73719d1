//! Makes OpenCL's subgroups the source's warps.
//!
//! A warp is 32 threads in the order of their indices, across rows. A device may start a subgroup with each row
//! instead. So if a module has warp operations, its blocks are launched as one row, and the indices are worked out.

use std::mem::offset_of;

use chevronc_abi::opencl::{Launch, WARP_SIZE};
use chevronc_cir::{Axis, BinaryKind, GpuOp, GridQuantity, Module, Op, Promise, Symbol, TypeId, ValueId};

use super::launch_variable;
use crate::offload::kernel::is_kernel;
use crate::support::rewrite::{Rewriter, any_op, replace_in_module};

const SUBGROUP_SIZE: &str = "intel_reqd_sub_group_size";

pub fn has_flat_blocks(kernel: &Symbol) -> bool {
    kernel.as_function().is_some_and(|function| function.attributes.target.contains_key(SUBGROUP_SIZE))
}

pub fn flatten_if_needed(module: &mut Module) {
    if !any_op(module, is_about_warps) {
        return;
    }
    for id in module.symbols.ids() {
        if is_kernel(&module.symbols[id]) {
            let attributes = &mut module.symbols[id].function_mut().attributes;
            attributes.target.insert(SUBGROUP_SIZE.into(), WARP_SIZE.to_string().into());
        }
    }
    let is_dimension = |op: &Op| matches!(op, Op::Gpu(GpuOp::Dimension { .. }));
    replace_in_module(module, is_dimension, |rewriter, op| {
        let value = match rewriter.body[op].op {
            Op::Gpu(GpuOp::Dimension { quantity: GridQuantity::BlockDim, axis }) => {
                block_size(rewriter, axis)
            }
            Op::Gpu(GpuOp::Dimension { quantity: GridQuantity::ThreadId, axis }) => {
                thread_index(rewriter, axis)
            }
            _ => return rewriter.place(op),
        };
        rewriter.replace_result(op, value);
    });
}

fn is_about_warps(op: &Op) -> bool {
    let Op::Gpu(op) = op else { return false };
    match op {
        GpuOp::LaneId
        | GpuOp::ActiveMask
        | GpuOp::WarpSync { .. }
        | GpuOp::Shuffle { .. }
        | GpuOp::Vote { .. }
        | GpuOp::Match { .. } => true,
        GpuOp::Dimension { .. }
        | GpuOp::WarpSize
        | GpuOp::Clock
        | GpuOp::Barrier
        | GpuOp::BarrierReduce { .. } => false,
    }
}

fn block_size(rewriter: &mut Rewriter, axis: Axis) -> ValueId {
    let launch = launch_variable(rewriter.module);
    let launch = rewriter.get_global(launch);
    rewriter.load_field(launch, offset_of!(Launch, block_size) + 4 * axis as usize, TypeId::U32)
}

fn thread_index(rewriter: &mut Rewriter, axis: Axis) -> ValueId {
    let in_row = GpuOp::Dimension { quantity: GridQuantity::ThreadId, axis: Axis::X };
    let mut index = rewriter.value(Op::Gpu(in_row), TypeId::U32);
    for &faster in &[Axis::X, Axis::Y][..axis as usize] {
        let size = block_size(rewriter, faster);
        index = rewriter.binary(BinaryKind::Div, index, size, Promise::None);
    }
    let size = block_size(rewriter, axis);
    rewriter.binary(BinaryKind::Rem, index, size, Promise::None)
}

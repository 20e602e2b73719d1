//! What GPU threads do, stated once for every device. Each back end gives these their meaning.
//!
//! A lane mask is a `u64` whatever the warp's size; bits past the last lane are ignored.

use crate::{Architecture, ValueId, keywords};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GpuOp {
    /// Yields a `u32`.
    Dimension {
        quantity: GridQuantity,
        axis: Axis,
    },
    /// Yields a `u32`.
    WarpSize,
    /// Yields a `u32`.
    LaneId,
    /// Yields the mask of the lanes that are executing it.
    ActiveMask,
    /// Yields the multiprocessor's cycle counter, a `u64`.
    Clock,
    /// Waits for the whole block, and orders its memory accesses.
    Barrier,
    /// A barrier that combines a `bool` from each thread: into a `u32` for `Count`, else into a `bool`.
    BarrierReduce {
        kind: BarrierReduction,
        predicate: ValueId,
    },
    WarpSync {
        mask: ValueId,
    },
    /// Yields another lane's `value`, an integer or a float of 32 or 64 bits. `lane` and `width` are 32-bit
    /// integers.
    Shuffle {
        kind: ShuffleKind,
        mask: ValueId,
        value: ValueId,
        lane: ValueId,
        width: ValueId,
    },
    /// Combines a `bool` from each lane: into a mask for `Ballot`, else into a `bool`.
    Vote {
        kind: VoteKind,
        mask: ValueId,
        predicate: ValueId,
    },
    /// Compares an integer of 32 or 64 bits across lanes, and yields a mask.
    Match {
        kind: MatchKind,
        mask: ValueId,
        value: ValueId,
    },
}

keywords! {
    /// `threadIdx`, `blockIdx`, `blockDim` and `gridDim`.
    pub enum GridQuantity { ThreadId, BlockId, BlockDim, GridDim }
}

impl GridQuantity {
    /// The intrinsic that reads it, without `llvm.`, where one does.
    pub fn intrinsic(self, axis: Axis, architecture: Architecture) -> Option<String> {
        let stem = match (architecture, self) {
            (Architecture::Nvptx, Self::ThreadId) => "nvvm.read.ptx.sreg.tid",
            (Architecture::Nvptx, Self::BlockId) => "nvvm.read.ptx.sreg.ctaid",
            (Architecture::Nvptx, Self::BlockDim) => "nvvm.read.ptx.sreg.ntid",
            (Architecture::Nvptx, Self::GridDim) => "nvvm.read.ptx.sreg.nctaid",
            (Architecture::Amdgpu, Self::ThreadId) => "amdgcn.workitem.id",
            (Architecture::Amdgpu, Self::BlockId) => "amdgcn.workgroup.id",
            _ => return None,
        };
        Some(format!("{stem}.{axis}"))
    }
}

keywords! {
    pub enum Axis { X, Y, Z }
}

keywords! {
    pub enum BarrierReduction { Count, And, Or }
}

keywords! {
    pub enum ShuffleKind { Index, Up, Down, Xor }
}

keywords! {
    pub enum VoteKind { All, Any, Ballot }
}

keywords! {
    pub enum MatchKind {
        /// The lanes that have this lane's value.
        Any,
        /// The given mask if all its lanes agree, and otherwise 0.
        All,
    }
}

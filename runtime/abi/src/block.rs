//! A block of GPU threads as it runs on one CPU thread: what a compiled kernel and the runtime tell each other.
//!
//! A kernel whose threads never wait for one another runs them all in one call of its entry. A *resumable*
//! kernel runs in rounds. In each, the entry takes every ready thread to the next place where it must wait, and
//! then the runtime works out which threads may go on, and with what results.
//!
//! A [vector entry](crate::VectorFacts) runs a whole block in one call, and its frames are those of rows.

use std::ffi::c_void;

/// `arguments[i]` points to the kernel's parameter `i`, at its alignment.
pub type KernelEntry = unsafe extern "C" fn(block: *mut Block, arguments: *const *const c_void);

/// The alignment of a block's shared memory and of its frames.
pub const AREA_ALIGNMENT: usize = 1024;

/// The spare bytes on each side of a block's static and of its dynamic shared memory. A vector entry may read them
/// and write them back.
pub const SHARED_MARGIN: usize = 4096;

#[repr(C)]
#[derive(Debug)]
pub struct Block {
    /// The running thread. The entry keeps it up to date, so a crash can be traced to a thread.
    pub thread_index: [u32; 3],
    pub block_index: [u32; 3],
    pub block_size: [u32; 3],
    pub grid_size: [u32; 3],
    pub static_shared: *mut u8,
    pub dynamic_shared: *mut u8,
    /// For a resumable kernel: one frame after another, where threads keep their variables between rounds.
    pub frames: *mut u8,
    /// For a resumable kernel: the threads, with x varying fastest, so that a warp is a run of them.
    pub threads: *mut Thread,
    pub thread_count: u32,
}

#[repr(C)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thread {
    pub index: [u32; 3],
    /// Where the thread goes on: 0 at the start. Places further down the kernel have higher numbers.
    pub resume: u32,
    pub wait: Wait,
    /// A shuffle's source lane, distance or bits.
    pub operand: u32,
    /// A shuffle's group size.
    pub width: u32,
    /// The runtime's count of the rounds for which it has held the thread back.
    pub rounds_held: u32,
    /// The lanes that a warp operation names.
    pub mask: u64,
    /// What the thread brings to the operation, and then the operation's result.
    pub value: u64,
}

impl Thread {
    /// A thread that is ready to start.
    pub fn new(index: [u32; 3]) -> Thread {
        Thread {
            index,
            resume: 0,
            wait: Wait::Ready,
            operand: 0,
            width: 0,
            rounds_held: 0,
            mask: 0,
            value: 0,
        }
    }
}

/// Why a thread has stopped.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Ready,
    Finished,

    // For every thread of the block that has not finished.
    Barrier,
    BarrierCount,
    BarrierAnd,
    BarrierOr,

    // For the lanes in `mask` that have not finished.
    WarpSync,
    ShuffleIndex,
    ShuffleUp,
    ShuffleDown,
    ShuffleXor,
    VoteAll,
    VoteAny,
    VoteBallot,
    MatchAny,
    MatchAll,

    // For the lanes that are further up the kernel, as if the warp had one program counter.
    /// Yields the lanes that arrive together.
    ActiveMask,
    /// Before a `volatile` access.
    Step,

    /// For nothing. The thread goes round a loop that may be waiting for another thread's store.
    Spin,
}

//! Runs blocks, one after another, on the current thread, and remembers which one is running for those who ask.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr;

use chevronc_abi::{AREA_ALIGNMENT, Block, SHARED_MARGIN, Thread};

use super::grid::Launch;
use super::misuse;
use super::rendezvous::{self, Progress};
use super::spaces::{self, BlockMemory};
use crate::kernel::output::Place;
use crate::kernel::{Area, Kernel, report};
use crate::memory::Address;
use crate::platform::{self, Escape, SignalStack};
use crate::properties::MAX_SHARED;
use crate::{check, device};

/// What a thread needs to run blocks. It is kept from one launch to the next.
#[derive(Default)]
struct Workspace {
    shared: Area,
    frames: Area,
    threads: Vec<Thread>,
    fresh_threads: Vec<Thread>,
    _signal_stack: SignalStack,
}

#[derive(Clone, Copy)]
struct Running {
    kernel: *const Kernel,
    launch_number: u64,
    /// How many threads run at once.
    lanes: u32,
    block: *mut Block,
    escape: *mut Escape,
}

thread_local! {
    static WORKSPACE: Cell<Option<Workspace>> = const { Cell::new(None) };
    static RUNNING: Cell<Option<Running>> = const { Cell::new(None) };
}

/// Runs blocks until the launch has none left, and returns how many this thread ran.
pub fn run_claimed(launch: &Launch) -> u64 {
    // A launch from an `atexit` handler finds the thread's workspace already gone.
    let mut workspace = WORKSPACE.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let mut block = workspace.prepare(launch);
    let mut escape = Escape::default();
    let running = Running {
        kernel: launch.kernel,
        launch_number: launch.number,
        lanes: launch.rows.map_or(1, |rows| rows.lanes),
        block: &raw mut block,
        escape: &raw mut escape,
    };

    launch.device.make_current();
    RUNNING.set(Some(running));
    spaces::CURRENT.set(BlockMemory {
        shared: block.static_shared as Address..workspace.shared.range().end,
        stack_top: running.block as Address,
        frames: workspace.frames.range(),
        arguments: launch.arguments.range(),
    });
    let mut count = 0;
    let batches = std::iter::from_fn(|| launch.claim_blocks());
    let indices = batches.flat_map(|positions| launch.configuration.grid.indices(positions));
    for index in indices.take_while(|_| device::require_healthy().is_ok()) {
        // SAFETY: `block` and `escape` outlive the loop, and the workspace was prepared for this launch.
        unsafe { run_block(launch, running, &mut workspace, index) };
        count += 1;
    }
    RUNNING.set(None);

    let _ = WORKSPACE.try_with(|slot| slot.set(Some(workspace)));
    count
}

impl Workspace {
    fn prepare(&mut self, launch: &Launch) -> Block {
        let (facts, configuration) = (&launch.kernel.facts, launch.configuration);
        let thread_count = configuration.block.count();

        // Room for more than was asked for, so that a kernel which strays past its arrays harms only itself.
        let dynamic_offset = (facts.shared_extent as usize).next_multiple_of(AREA_ALIGNMENT) + SHARED_MARGIN;
        let shared = self
            .shared
            .reserve(dynamic_offset + MAX_SHARED as usize + 2 * SHARED_MARGIN)
            .wrapping_add(SHARED_MARGIN);

        self.fresh_threads.clear();
        if launch.is_resumable() {
            self.fresh_threads.extend(
                (0..thread_count).map(|position| Thread::new(configuration.block.index_of(position))),
            );
        }
        let (frame_count, frame_size) = match launch.rows {
            Some(rows) => (rows.rows_in(configuration.block.0).into(), rows.frame_size),
            None => (thread_count, facts.frame_size),
        };
        Block {
            thread_index: [0; 3],
            block_index: [0; 3],
            block_size: configuration.block.0,
            grid_size: configuration.grid.0,
            static_shared: shared,
            dynamic_shared: shared.wrapping_add(dynamic_offset),
            frames: self.frames.reserve(frame_count as usize * frame_size as usize),
            threads: ptr::null_mut(),
            thread_count: thread_count as u32,
        }
    }
}

/// # Safety
/// The pointers of `running` are valid, and its block was prepared from this workspace for this launch.
unsafe fn run_block(launch: &Launch, running: Running, workspace: &mut Workspace, index: [u32; 3]) {
    let (kernel, block) = (launch.kernel, running.block);
    workspace.threads.clone_from(&workspace.fresh_threads);
    // SAFETY: the caller vouches for the pointers, and the block has the memory that the kernel's facts ask for.
    unsafe {
        (*block).block_index = index;
        check::kernel::begin_block(block, launch.arguments.range());
        loop {
            (*block).threads = workspace.threads.as_mut_ptr();
            let has_returned =
                platform::call_kernel(launch.entry, block, launch.arguments.as_ptr(), running.escape);
            if !has_returned || !launch.is_resumable() {
                return;
            }
            match rendezvous::release(&mut workspace.threads, kernel.facts.warp_size) {
                Progress::Running if device::require_healthy().is_ok() => {}
                Progress::Running | Progress::Finished => return,
                Progress::Stuck { thread } => {
                    (*block).thread_index = thread;
                    check::waits::stuck(&workspace.threads, thread, kernel.facts.warp_size);
                    misuse::deadlock();
                }
                Progress::WideShuffle { thread, width } => {
                    (*block).thread_index = thread;
                    misuse::wide_shuffle(width);
                }
            }
        }
    }
}

/// Gives the kernel that this thread is running, if any, with its block's and its thread's index.
pub fn with_current<T>(inspect: impl FnOnce(&Kernel, [u32; 3], [u32; 3]) -> T) -> Option<T> {
    // SAFETY: the pointers are valid for as long as `RUNNING` holds them.
    RUNNING.get().map(|running| unsafe {
        inspect(&*running.kernel, (*running.block).block_index, (*running.block).thread_index)
    })
}

/// How many threads after the current one are running with it, as the lanes of vectors.
pub fn companions() -> u32 {
    RUNNING.get().map_or(0, |running| {
        // SAFETY: the pointer is valid for as long as `RUNNING` holds it.
        let (width, first) = unsafe { ((*running.block).block_size[0], (*running.block).thread_index[0]) };
        running.lanes.min(width - first) - 1
    })
}

pub fn current_place() -> Place {
    let launch = RUNNING.get().map_or(u64::MAX, |running| running.launch_number);
    let [x, y, z] = with_current(|_, block, _| block).unwrap_or_default();
    Place { launch, block: [z, y, x] }
}

/// Leaves the kernel at once, as if its block had finished.
///
/// # Safety
/// A kernel called this, through no function that has anything left to drop.
pub unsafe fn abandon_block() -> ! {
    match RUNNING.get() {
        // SAFETY: a kernel is running, so `call_kernel` has filled in the escape and has not yet returned.
        Some(running) => unsafe { platform::leave_kernel(running.escape) },
        None => report::fault(format_args!("device code ran outside any kernel")),
    }
}

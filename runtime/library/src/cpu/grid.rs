//! Spreads the blocks of a launch over the calling thread and a pool of helpers.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use chevronc_abi::{KernelEntry, VectorFacts, VectorLevel};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::block;
use crate::device::Device;
use crate::kernel::{Arguments, Entries, Kernel, output};
use crate::launch::Configuration;
use crate::platform::float_modes;
use crate::{check, settings};

/// A launch that is expected to end sooner than this is not worth waking the helpers for.
const SMALL_LAUNCH_SECONDS: f64 = 100e-6;

/// A worker takes less than its part of what is left, since blocks differ in cost.
const SHARES_FOR_EACH_WORKER: u64 = 4;

/// As much as a program's main thread has.
const STACK_SIZE: usize = 8 << 20;

/// `None` if the system refuses to start threads, and then the calling thread does everything.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    ThreadPoolBuilder::new().num_threads(settings::threads() - 1).stack_size(STACK_SIZE).build().ok()
});

pub struct Launch<'a> {
    pub kernel: &'a Kernel,
    pub entry: KernelEntry,
    /// If that is the vector entry.
    pub rows: Option<VectorFacts>,
    pub configuration: &'a Configuration,
    pub arguments: Arguments,
    pub device: Device,
    /// Counts the program's launches.
    pub number: u64,
    next_block: AtomicU64,
    workers: u64,
}

impl Launch<'_> {
    /// Whether a block takes several calls of the entry.
    pub fn is_resumable(&self) -> bool {
        self.rows.is_none() && self.kernel.facts.resumable
    }
    /// Neighbouring blocks share cache lines, so the first batches are long. They shrink to single blocks, so that
    /// the workers end together.
    pub fn claim_blocks(&self) -> Option<Range<u64>> {
        let blocks = self.configuration.grid.count();
        let shares = if self.workers == 1 { 1 } else { SHARES_FOR_EACH_WORKER * self.workers };
        let end_of = |first: u64| (first < blocks).then(|| first + (blocks - first).div_ceil(shares));
        let first = self.next_block.fetch_update(Ordering::Relaxed, Ordering::Relaxed, end_of).ok()?;
        Some(first..end_of(first)?)
    }
}

/// Returns when every block has finished, or an assertion has failed.
///
/// # Safety
/// `arguments` holds the address of a value for each of the kernel's parameters.
pub unsafe fn run(
    kernel: &Kernel,
    entries: Entries,
    configuration: &Configuration,
    arguments: *const *const c_void,
) {
    let (blocks, block_size) = (configuration.grid.count(), configuration.block.count() as f64);
    let expected_seconds = kernel.tuning().seconds_per_thread.map(|cost| cost * block_size * blocks as f64);
    let is_small = expected_seconds.is_some_and(|seconds| seconds < SMALL_LAUNCH_SECONDS);
    let workers = if is_small || check::is_on() { 1 } else { blocks.min(settings::threads() as u64) };

    let suits = |(_, rows): &(KernelEntry, VectorFacts)| {
        rows.level <= VectorLevel::of_host() && rows.suits(configuration.grid.0[0], configuration.block.0[0])
    };
    let (entry, rows) = entries.vector.zip(kernel.facts.vector).filter(suits).unzip();

    let launch = Launch {
        kernel,
        entry: entry.unwrap_or(entries.general),
        rows,
        configuration,
        // SAFETY: the caller vouches for the arguments.
        arguments: unsafe { Arguments::copy(&kernel.facts.parameters, arguments) },
        device: Device::current(),
        number: output::number_launch(),
        next_block: AtomicU64::new(0),
        workers,
    };
    let take_part = || {
        let start = Instant::now();
        let blocks_run = float_modes::with_default(|| block::run_claimed(&launch));
        if blocks_run > 0 {
            kernel.tuning().seconds_per_thread =
                Some(start.elapsed().as_secs_f64() / block_size / blocks_run as f64);
        }
    };
    kernel.while_running(|| match (workers > 1).then(|| HELPERS.as_ref()).flatten() {
        None => take_part(),
        Some(helpers) => helpers.in_place_scope(|scope| {
            (1..workers).for_each(|_| scope.spawn(|_| take_part()));
            take_part();
        }),
    });
    launch.arguments.recycle();
}

//! Spreads the blocks of a launch over the calling thread and a pool of helpers.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use chevronc_abi::{KernelEntry, Parameter};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::block::{self, Area};
use super::{Kernel, output};
use crate::device::Device;
use crate::launch::Configuration;
use crate::{check, settings};

/// A launch that is expected to end sooner than this is not worth waking the helpers for.
const SMALL_LAUNCH_SECONDS: f64 = 100e-6;

/// As much as a program's main thread has.
const STACK_SIZE: usize = 8 << 20;

/// `None` if the system refuses to start threads, and then the calling thread does everything.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    ThreadPoolBuilder::new().num_threads(settings::threads() - 1).stack_size(STACK_SIZE).build().ok()
});

pub struct Launch<'a> {
    pub kernel: &'a Kernel,
    pub entry: KernelEntry,
    pub configuration: &'a Configuration,
    pub arguments: Arguments,
    pub device: Device,
    /// Counts the program's launches.
    pub number: u64,
    next_block: AtomicU64,
    /// How many blocks a worker takes at a time.
    batch: u64,
}

impl Launch<'_> {
    pub fn claim_blocks(&self) -> Option<Range<u64>> {
        let first = self.next_block.fetch_add(self.batch, Ordering::Relaxed);
        let end = (first + self.batch).min(self.configuration.grid.count());
        (first < end).then_some(first..end)
    }
}

/// Returns when every block has finished, or an assertion has failed.
///
/// # Safety
/// `arguments` holds the address of a value for each of the kernel's parameters.
pub unsafe fn run(
    kernel: &Kernel,
    entry: KernelEntry,
    configuration: &Configuration,
    arguments: *const *const c_void,
) {
    let (blocks, block_size) = (configuration.grid.count(), configuration.block.count() as f64);
    let expected_seconds = kernel.tuning().seconds_per_thread.map(|cost| cost * block_size * blocks as f64);
    let is_small = expected_seconds.is_some_and(|seconds| seconds < SMALL_LAUNCH_SECONDS);
    let workers = if is_small || check::is_on() { 1 } else { blocks.min(settings::threads() as u64) };

    let launch = Launch {
        kernel,
        entry,
        configuration,
        // SAFETY: the caller vouches for the arguments.
        arguments: unsafe { Arguments::copy(&kernel.facts.parameters, arguments) },
        device: Device::current(),
        number: output::number_launch(),
        next_block: AtomicU64::new(0),
        // Neighbouring blocks share cache lines, so a batch is long; blocks differ in cost, so there are many.
        batch: (blocks / (16 * workers)).max(1),
    };
    let take_part = || {
        let start = Instant::now();
        let blocks_run = block::run_claimed(&launch);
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
}

/// Aligned copies of a launch's arguments, which stay the same whatever the kernel does to the originals.
pub struct Arguments {
    addresses: Vec<usize>,
    values: Area,
}

impl Arguments {
    /// # Safety
    /// `originals` holds the address of a value for each parameter.
    pub unsafe fn copy(parameters: &[Parameter], originals: *const *const c_void) -> Self {
        let mut values = Area::default();
        let room = parameters.iter().map(|parameter| (parameter.size + parameter.alignment) as usize).sum();
        let mut next = values.reserve(room) as usize;
        let mut addresses = Vec::with_capacity(parameters.len());
        for (index, parameter) in parameters.iter().enumerate() {
            let address = next.next_multiple_of(parameter.alignment as usize);
            next = address + parameter.size as usize;
            // SAFETY: the caller vouches for the original, and there is room for each value with its padding.
            unsafe {
                originals.add(index).read().cast::<u8>().copy_to(address as *mut u8, parameter.size as usize)
            };
            addresses.push(address);
        }
        Self { addresses, values }
    }

    /// Where the copies lie.
    pub fn range(&self) -> Range<usize> {
        self.values.range()
    }

    pub fn addresses(&self) -> &[usize] {
        &self.addresses
    }

    pub fn as_ptr(&self) -> *const *const c_void {
        self.addresses.as_ptr().cast()
    }
}

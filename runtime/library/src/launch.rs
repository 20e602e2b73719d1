//! Launches and the questions that programs ask about kernels: what a GPU would refuse, and what fits on it at once.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::ManuallyDrop;

use chevronc_abi::Demand;
use smallvec::SmallVec;

use crate::device::{self, Device, model};
use crate::error::{Error, Result, require};
use crate::kernel::{Code, Kernel};
use crate::memory::Address;
use crate::properties::{MAX_GRID, MAX_THREADS};
use crate::stream::Stream;
use crate::vendor::Dim3;
use crate::{Dialect, check, cpu, registry, trace};

/// What stands between `<<<` and `>>>`.
#[derive(Clone, Copy)]
pub struct Configuration {
    pub grid: Dim3,
    pub block: Dim3,
    pub shared_bytes: usize,
    pub stream: Stream,
}

thread_local! {
    /// A stack, since a launch's arguments may launch too. It is never dropped, so that `atexit` handlers can launch.
    static PUSHED: ManuallyDrop<RefCell<SmallVec<[Configuration; 4]>>> = ManuallyDrop::default();
}

pub fn push(configuration: Configuration) {
    trace::pushed(&configuration);
    PUSHED.with(|stack| stack.borrow_mut().push(configuration));
}

pub fn pop() -> Option<Configuration> {
    PUSHED.with(|stack| stack.borrow_mut().pop())
}

/// # Safety
/// `arguments` is null, or holds the address of a value for each of the kernel's parameters.
pub unsafe fn launch(
    dialect: Dialect,
    handle: Address,
    configuration: Configuration,
    arguments: *const *const c_void,
) -> Result {
    device::require_healthy()?;
    let kernel = registry::kernel(handle).inspect_err(|&error| check::host::launch_failed(error))?;
    check(dialect, &kernel, &configuration)
        .and(require(!arguments.is_null() || kernel.facts.parameters.is_empty(), Error::InvalidValue))
        .inspect_err(|&error| trace::refused(error))
        .inspect_err(|&error| check::host::launch_failed(error))?;
    trace::running(&kernel, &configuration);
    // SAFETY: the caller vouches for the arguments.
    unsafe {
        match &kernel.code {
            Code::Cpu(entries) => check::kernel::around_launch(&kernel, &configuration, || {
                cpu::run(&kernel, *entries, &configuration, arguments)
            }),
            Code::OpenCl(function) => function.run(&kernel, &configuration, arguments),
        }
    }
    Ok(())
}

fn check(dialect: Dialect, kernel: &Kernel, configuration: &Configuration) -> Result {
    let Configuration { grid, block, shared_bytes, stream } = *configuration;
    let model = model::current(dialect);
    let max_grid = if dialect == Dialect::Cuda { MAX_GRID } else { [MAX_GRID[0]; 3] };
    let is_possible =
        grid.fits(max_grid) && block.fits(model.max_block) && block.count() <= MAX_THREADS.into();
    require(is_possible, Error::InvalidConfiguration)?;

    let beyond_bounds = if dialect == Dialect::Cuda { Error::InvalidValue } else { Error::LaunchFailure };
    require(block.count() <= max_threads(kernel).into(), beyond_bounds)?;
    require(kernel.facts.shared_size <= model.shared_opt_in, Error::InvalidValue)?;
    require(shared_bytes <= max_dynamic_shared(dialect, kernel) as usize, Error::InvalidValue)?;
    require(stream.state()?.device == Device::current() || dialect == Dialect::Hip, Error::InvalidHandle)
}

pub fn max_threads(kernel: &Kernel) -> u32 {
    match kernel.facts.max_threads {
        0 => MAX_THREADS,
        bound => bound.min(MAX_THREADS),
    }
}

pub fn max_dynamic_shared(dialect: Dialect, kernel: &Kernel) -> u32 {
    let default = model::current(dialect).shared_per_block.saturating_sub(kernel.facts.shared_size);
    kernel.tuning().max_dynamic_shared.unwrap_or(default)
}

const MAX_DYNAMIC_SHARED_ATTRIBUTE: u32 = 8;
const CARVEOUT_ATTRIBUTE: u32 = 9;

pub fn set_attribute(kernel: &Kernel, attribute: u32, value: i32) -> Result {
    // The dialects differ only in what a block has without asking.
    let room = model::current(Dialect::Cuda).shared_opt_in.saturating_sub(kernel.facts.shared_size) as i32;
    match attribute {
        MAX_DYNAMIC_SHARED_ATTRIBUTE if (0..=room).contains(&value) => {
            kernel.tuning().max_dynamic_shared = Some(value as u32);
        }
        CARVEOUT_ATTRIBUTE if (-1..=100).contains(&value) => kernel.tuning().carveout = Some(value),
        _ => return Err(Error::InvalidValue),
    }
    Ok(())
}

/// How many blocks a multiprocessor of the model would hold.
pub fn resident_blocks(
    dialect: Dialect,
    kernel: &Kernel,
    block_size: i32,
    shared_bytes: usize,
) -> Result<i32> {
    let threads = u32::try_from(block_size).ok().filter(|&threads| threads > 0).ok_or(Error::InvalidValue)?;
    if threads > max_threads(kernel) || shared_bytes > max_dynamic_shared(dialect, kernel) as usize {
        return Ok(0);
    }
    let demand = Demand {
        threads,
        warp_size: kernel.facts.warp_size,
        shared: kernel.facts.shared_size + shared_bytes as u32,
        carveout: kernel.tuning().carveout.and_then(|percentage| percentage.try_into().ok()),
    };
    Ok(model::current(dialect).resident_blocks_of(demand) as i32)
}

//! The CUDA and HIP runtime API, for a device made of the host's processor. Internal to chevronc.
//!
//! `api` holds the C entry points, each a line that calls the module for its subject; `cpu` and `opencl` run kernels,
//! and `kernel` has what is the same on both.
//!
//! Work given to a stream is done before the call returns, which is one of the orders that the vendors allow.

mod api;
mod check;
mod context;
mod copy;
mod cpu;
mod device;
mod error;
mod kernel;
mod launch;
mod memory;
mod mgpu;
mod module;
mod opencl;
mod platform;
mod properties;
mod registry;
mod rtc;
mod settings;
mod stream;
#[cfg(test)]
mod tests;
mod trace;
mod vendor;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use kernel::report::{FAULT_STATUS, TIMEOUT_STATUS};
pub use rtc::compiler::use_own_compiler;
pub use settings::{Settings, parse_count, parse_seconds, parse_size, start};

/// The name and address of every function that programs call, for code that is compiled in memory.
pub fn symbols() -> impl Iterator<Item = (&'static str, usize)> {
    api::symbols().chain(chevronc_math::symbols())
}

/// The prefix under which a function was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialect {
    Cuda,
    Hip,
}

/// A panic cannot leave a C entry point, so no one lives to see a poisoned lock.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

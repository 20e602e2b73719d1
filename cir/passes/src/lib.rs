//! Every pass from CIR to CIR, and the [`Pipeline`] that orders them.
//!
//! | From stage | Passes | To stage |
//! |---|---|---|
//! | `source` | `target-lowering`, `registration`, `call-conv-lowering` | `abi` |
//! | `abi` | `expand-printf`, `flatten`, `cpu-kernels` or `opencl-kernels` | `flat` |

mod checking;
mod convention;
mod cpu;
mod error;
mod flatten;
mod kernel_functions;
mod link;
mod opencl;
mod pipeline;
mod printf;
mod registration;

mod rewrite;
mod target;
#[cfg(test)]
mod tests;
mod trace;
mod translate;
mod uncaught;

pub use checking::{Lines, add_checks};
pub use cpu::link::PREFIX as DEVICE_PREFIX;
pub use cpu::{Remark, check_agreement};
pub use error::PassError;
pub use kernel_functions::{KernelFunction, Purpose};
pub use link::{Clash, first_use, keep_reachable, link};
pub use opencl::describe as describe_opencl;
pub use pipeline::{Event, Image, Options, Pass, Pipeline};
pub use registration::{MGPU_SECTION, MgpuImage};

pub use trace::add_tracing;

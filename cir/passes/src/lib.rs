//! Every pass from CIR to CIR, and the [`Pipeline`] that orders them.
//!
//! | From stage | Passes | To stage |
//! |---|---|---|
//! | `source` | `cxxabi-lowering`, `target-lowering`, `registration`, `call-conv-lowering` | `abi` |
//! | `abi` | `expand-printf`, `expand-vectors`, `expand-asm`, `define-arithmetic`, `flatten`, `cpu-kernels` or `opencl-kernels` | `flat` |
//!
//! The driver calls [`check_memory_limits`], [`add_checks`], [`add_tracing`], [`announce_gpu`], [`add_kernel_names`],
//! [`add_launch_guards`] and [`link()`] itself. What several passes need is in `support`, or in `offload` if it is about
//! kernels and device variables. Neither of the two uses a pass.

mod arithmetic;
mod asm;
mod checking;
mod convention;
mod cpu;
mod dynamic_cast;
mod error;
mod flatten;
mod kernel_names;
mod launch_guards;
mod link;
mod offload;
mod opencl;
mod options;
mod pass;
mod pipeline;
mod printf;
mod registration;
mod support;
mod target;
#[cfg(test)]
mod tests;
mod trace;
mod uncaught;
mod vectors;

pub use checking::{Lines, add_checks};
pub use cpu::{PREFIX as DEVICE_PREFIX, Remark};
pub use error::PassError;
pub use kernel_names::add_kernel_names;
pub use launch_guards::add_launch_guards;
pub use link::{Clash, first_use, keep_reachable, link};
pub use offload::agreement::check_agreement;
pub use offload::detached::{detach_from_host, name_statics_plainly};
pub use offload::kernel::is_kernel;
pub use offload::limits::check_memory_limits;
pub use offload::played::announce_gpu;
pub use offload::runtime_functions::{KernelFunction, Purpose};
pub use opencl::{LineMarks, describe as describe_opencl, mark_lines as mark_opencl_lines};
pub use options::{Image, MgpuImage, Options};
pub use pass::Pass;
pub use pipeline::{Event, Pipeline};
pub use registration::MGPU_SECTION;
pub use trace::add_tracing;

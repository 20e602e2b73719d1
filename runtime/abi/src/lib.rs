//! The layouts that compiled code and the runtime share. Internal to chevronc.

mod binaries;
mod block;
pub mod check;
mod export;
pub mod flat;
mod import;
mod kernel;
pub mod opencl;
pub mod spirv;
#[cfg(test)]
mod tests;
mod trace;

pub use binaries::{Binaries, Binary, Entry, EntryKind, Format, Property, PropertySet, Value};
pub use block::{AREA_ALIGNMENT, Block, KernelEntry, Thread, Wait};
pub use export::Exported;
pub use import::ImportError;
pub use kernel::{KernelFacts, Parameter};
pub use trace::Role;

/// The target of binaries whose kernels run on the host's processor.
pub const CPU_TARGET: &std::ffi::CStr = c"cpu";

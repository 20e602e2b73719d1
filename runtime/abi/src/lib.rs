//! The layouts that compiled code and the runtime share. Internal to chevronc.

mod binaries;
mod block;
pub mod check;
pub mod cpu_image;
mod export;
pub mod flat;
mod import;
mod kernel;
mod model;
mod names;
pub mod opencl;
pub mod rtc;
pub mod spirv;
#[cfg(test)]
mod tests;
mod trace;
mod vector;
mod wire;

pub use binaries::{Binaries, Binary, Entry, EntryKind, Format, Property, PropertySet, Value};
pub use block::{AREA_ALIGNMENT, Block, KernelEntry, SHARED_MARGIN, Thread, Wait};
pub use cpu_image::{CpuImage, CpuImageError};
pub use export::Exported;
pub use import::ImportError;
pub use kernel::{KernelFacts, Parameter};
pub use model::{Demand, MODELS, Model, PlayedGpu, Vendor, capability_of};
pub use names::{CPU_PREFIX, source_name, source_signature, without_unit_suffix};
pub use trace::Role;
pub use vector::{RowShape, VectorFacts, VectorLevel};

/// The target of binaries whose kernels run on the host's processor.
pub const CPU_TARGET: &std::ffi::CStr = c"cpu";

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
pub use trace::Role;
pub use vector::{RowShape, VectorFacts, VectorLevel};

/// The target of binaries whose kernels run on the host's processor.
pub const CPU_TARGET: &std::ffi::CStr = c"cpu";

/// The name of a `static` kernel or variable without the hash that relocatable device code adds to it.
pub fn without_unit_suffix(symbol: &str) -> &str {
    let rest = symbol.trim_end_matches(|digit: char| digit.is_ascii_hexdigit());
    let marks = [".intern.", ".static.", "__intern__", "__static__"];
    marks.iter().find_map(|mark| rest.strip_suffix(mark)).unwrap_or(symbol)
}

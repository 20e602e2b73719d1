//! What follows from a module's target.

use chevronc_cir::{Architecture, CallingConvention, Location, Module};

/// Whether the code comes from one of our own headers, so that a user knows only the line that called it.
pub fn is_bundled(module: &Module, location: Location) -> bool {
    module.names[location.file].starts_with("<chevronc>")
}

pub fn architecture(module: &Module) -> Architecture {
    module.target.architecture().expect("the verifier checks the triple")
}

/// SPIR-V for AMD's runtime follows AMDGPU's conventions instead.
pub fn is_opencl(module: &Module) -> bool {
    architecture(module) == Architecture::Spirv && !module.target.triple.ends_with("amdhsa")
}

pub fn kernel_convention(architecture: Architecture) -> CallingConvention {
    match architecture {
        Architecture::Nvptx => CallingConvention::PtxKernel,
        Architecture::Amdgpu => CallingConvention::AmdgpuKernel,
        Architecture::Spirv => CallingConvention::SpirKernel,
        Architecture::X86_64 => CallingConvention::C,
    }
}

/// The convention of a function that is not a kernel.
pub fn function_convention(architecture: Architecture) -> CallingConvention {
    if architecture == Architecture::Spirv { CallingConvention::SpirFunction } else { CallingConvention::C }
}

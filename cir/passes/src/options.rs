//! What the passes are told besides the module.

use std::path::PathBuf;

use chevronc_abi::{Binary, Model, VectorLevel};

#[derive(Clone, Debug)]
pub struct Options {
    pub image: Image,
    /// The GPU that the `cpu` device plays.
    pub model: &'static Model,
    /// 90 if its code is compiled as for `sm_90`.
    pub capability: Option<u32>,
    /// The lanes in a warp of the `cpu` device: 32 or 64.
    pub warp_size: u32,
    /// Gives the kernels of the `cpu` device vector entries that use these instructions.
    pub vectors: Option<VectorLevel>,
}

impl Default for Options {
    fn default() -> Self {
        Options { image: Image::None, model: &Model::CPU, capability: None, warp_size: 32, vectors: None }
    }
}

/// The device code that a host module registers, unless the module carries its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Image {
    /// Nothing is registered.
    #[default]
    None,
    /// Another object file supplies it.
    External,
    Bytes(Vec<u8>),
    /// It is read only if there is something to register.
    File(PathBuf),
    /// Images for our own descriptors, where they join the code of a `cpu` device.
    Described(Vec<Binary<()>>),
    /// An image to load through MLIR's interface, in place of the vendor's.
    Mgpu(MgpuImage),
}

impl Image {
    pub(crate) fn described(&self) -> &[Binary<()>] {
        if let Image::Described(binaries) = self { binaries } else { &[] }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MgpuImage {
    pub bytes: Vec<u8>,
    /// For PTX and SPIR-V, which are compiled when they are loaded: how much to optimise then.
    pub jit_level: Option<u8>,
}

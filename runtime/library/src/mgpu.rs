//! Loads bare images for MLIR's GPU runtime interface, by the size that the caller states.
//!
//! SPIR-V is full of zero bytes, so no length here ever comes from looking for one.

use chevronc_abi::{Binaries, spirv};

const ELF_MAGIC: &[u8] = b"\x7fELF";
const ELF_MACHINE: usize = 18;
const EM_AMDGPU: [u8; 2] = 224_u16.to_le_bytes();
const BUNDLE_MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const FATBIN_MAGIC: [u8; 4] = 0xBA55_ED50_u32.to_le_bytes();

#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    Empty,
    Unterminated,
    NotCompilable,
    Foreign,
    Spirv(spirv::SpirvError),
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Refusal::Empty => "the image has a size of zero",
            Refusal::Unterminated => "the image does not end in a NUL byte that its size includes",
            Refusal::NotCompilable => "an AMDGPU image cannot be compiled at run time; use mgpuModuleLoad",
            Refusal::Foreign => "the image is not SPIR-V, PTX, a cubin, a code object or a container of them",
            Refusal::Spirv(error) => return error.fmt(formatter),
        })
    }
}

/// An image that is used as it is. A GPU's own has no binaries for the devices here.
pub fn binary(image: &[u8]) -> Result<Option<Binaries>, Refusal> {
    match image {
        [] => Err(Refusal::Empty),
        _ if image.starts_with(&spirv::MAGIC) => described(image),
        _ if is_gpu_binary(image) => Ok(None),
        _ => Err(Refusal::Foreign),
    }
}

/// An image to compile, with its terminator.
pub fn source(terminated: &[u8]) -> Result<Option<Binaries>, Refusal> {
    let (&last, image) = terminated.split_last().ok_or(Refusal::Empty)?;
    match image {
        _ if is_for_amd(image) => Err(Refusal::NotCompilable),
        _ if last != 0 => Err(Refusal::Unterminated),
        [] => Err(Refusal::Empty),
        _ if image.starts_with(&spirv::MAGIC) => described(image),
        _ if is_ptx(image) => Ok(None),
        _ => Err(Refusal::Foreign),
    }
}

/// Whether the image is one that only a vendor's driver runs.
pub fn is_for_gpu(image: &[u8]) -> bool {
    is_gpu_binary(image) || is_ptx(image.strip_suffix(&[0]).unwrap_or(image))
}

fn is_gpu_binary(image: &[u8]) -> bool {
    [ELF_MAGIC, BUNDLE_MAGIC, &FATBIN_MAGIC].iter().any(|magic| image.starts_with(magic))
}

fn is_ptx(image: &[u8]) -> bool {
    image.windows(8).any(|word| word == b".version") && !image.contains(&0)
}

fn is_for_amd(image: &[u8]) -> bool {
    let is_code_object =
        image.starts_with(ELF_MAGIC) && image.get(ELF_MACHINE..ELF_MACHINE + 2) == Some(&EM_AMDGPU);
    is_code_object || image.starts_with(BUNDLE_MAGIC)
}

fn described(image: &[u8]) -> Result<Option<Binaries>, Refusal> {
    let binary = spirv::describe(image).map_err(Refusal::Spirv)?;
    Ok(Some(Binaries { binaries: vec![binary.with_addresses(|()| 0)] }))
}

//! Tells what a program has handed over as an image, and why it cannot be loaded if it cannot.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, OsStr, c_void};
use std::os::unix::ffi::OsStrExt;
use std::{fmt, fs, io};

use chevronc_abi::spirv::{self, SpirvError};
use chevronc_abi::{Binaries, Binary, CPU_TARGET, CpuImage, CpuImageError, Format, ImportError, flat};

use crate::device::model;
use crate::error::Error;
use crate::kernel::source_name;
use crate::mgpu;

/// Something that a device here can run.
pub enum Image {
    Cpu(CpuImage),
    /// SPIR-V, or code that is part of the program.
    Described(Binary),
}

#[derive(Debug)]
pub enum Unloadable {
    Null,
    Unreadable(io::Error),
    Unknown,
    ForGpu,
    UnsizedSpirv,
    Spirv(SpirvError),
    Cpu(CpuImageError),
    Descriptors(ImportError),
    /// The architecture of the code, and the GPU that is played.
    TooNew(String, String),
    Undefined(CString),
    ManagedWithoutStorage(CString),
    NoMemory(io::Error),
    /// What the registry has against it.
    Unsuited(String),
}

type Result<T> = std::result::Result<T, Unloadable>;

impl Image {
    /// The vendors' functions take no size, so only text and descriptors can be read whole.
    ///
    /// # Safety
    /// `start` is null, or points to valid descriptors or to bytes that end in a zero.
    pub unsafe fn at(start: *const c_void) -> Result<Self> {
        if start.is_null() {
            return Err(Unloadable::Null);
        }
        // SAFETY: descriptors too have a zero, in their version.
        let text = unsafe { CStr::from_ptr(start.cast()) }.to_bytes();
        if is_collection(text) {
            // SAFETY: the caller vouches for the descriptors.
            return Self::choose(unsafe { Binaries::import(start) }.map_err(Unloadable::Descriptors)?);
        }
        if text.starts_with(&spirv::MAGIC) { Err(Unloadable::UnsizedSpirv) } else { Self::of(text) }
    }

    pub fn in_file(path: &CStr) -> Result<Self> {
        Self::of(&fs::read(OsStr::from_bytes(path.to_bytes())).map_err(Unloadable::Unreadable)?)
    }

    /// Whether these bytes open something that only chevronc makes.
    pub fn is_own(bytes: &[u8]) -> bool {
        is_collection(bytes) || CpuImage::is_in(bytes)
    }

    /// # Safety
    /// If the bytes open descriptors, those are valid.
    pub unsafe fn sized(bytes: &[u8]) -> Result<Self> {
        let has_descriptors = is_collection(bytes) && bytes.len() >= size_of::<flat::Binaries>();
        // SAFETY: the caller vouches for the descriptors.
        if has_descriptors { unsafe { Self::at(bytes.as_ptr().cast()) } } else { Self::of(bytes) }
    }

    fn of(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(&spirv::MAGIC) {
            let binary = spirv::describe(bytes).map_err(Unloadable::Spirv)?;
            return Ok(Self::Described(binary.with_addresses(|()| 0)));
        }
        if !CpuImage::is_in(bytes) {
            return Err(if mgpu::is_for_gpu(bytes) { Unloadable::ForGpu } else { Unloadable::Unknown });
        }
        let image = CpuImage::from_text(bytes).map_err(Unloadable::Cpu)?;
        // A GPU that only follows from the program's own code stands for every later one too.
        let named = model::played().filter(|gpu| gpu.device.is_some() && !image.architecture.is_empty());
        match named {
            Some(gpu) if !gpu.model.runs(&image.architecture) => {
                Err(Unloadable::TooNew(image.architecture, gpu.name().to_owned()))
            }
            _ => Ok(Self::Cpu(image)),
        }
    }

    /// The first binary of a collection that can run here.
    fn choose(collection: Binaries) -> Result<Self> {
        let mut refusal = Unloadable::ForGpu;
        for binary in collection.binaries {
            let image = match binary.format {
                Format::Linked => Ok(Self::Described(binary)),
                Format::SpirV if !binary.entries.is_empty() => Ok(Self::Described(binary)),
                Format::SpirV => Self::of(&binary.bytes),
                _ if *binary.target == *CPU_TARGET || CpuImage::is_in(&binary.bytes) => {
                    Self::of(&binary.bytes)
                }
                _ => continue,
            };
            match image {
                Ok(image) => return Ok(image),
                Err(reason) => refusal = reason,
            }
        }
        Err(refusal)
    }
}

fn is_collection(bytes: &[u8]) -> bool {
    bytes.starts_with(&flat::MAGIC.to_le_bytes())
}

impl Unloadable {
    pub fn error(&self) -> Error {
        match self {
            Self::Null => Error::InvalidValue,
            Self::Unreadable(_) => Error::FileNotFound,
            Self::ForGpu | Self::TooNew(..) | Self::Unsuited(_) => Error::NoImageForDevice,
            Self::Undefined(_) => Error::UndefinedSymbol,
            Self::NoMemory(_) => Error::OutOfMemory,
            Self::Unknown
            | Self::UnsizedSpirv
            | Self::Spirv(_)
            | Self::Cpu(_)
            | Self::Descriptors(_)
            | Self::ManagedWithoutStorage(_) => Error::InvalidImage,
        }
    }

    /// Whether the code leaves out nothing that the user needs.
    pub fn is_plain(&self) -> bool {
        matches!(self, Self::Null | Self::Unreadable(_) | Self::Unknown)
    }
}

impl fmt::Display for Unloadable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => write!(formatter, "the image is null"),
            Self::Unreadable(error) => write!(formatter, "cannot read the image: {error}"),
            Self::Unknown => write!(formatter, "the image is of no known kind"),
            Self::ForGpu => write!(
                formatter,
                "the image has code only for a GPU, and this program's kernels run on the CPU; \
                 'chevronc --genco' makes one for the CPU"
            ),
            Self::UnsizedSpirv => write!(
                formatter,
                "SPIR-V does not state its size; load it from a file, or as a collection of <chevronc/images.h>"
            ),
            Self::Spirv(error) => error.fmt(formatter),
            Self::Cpu(error) => write!(formatter, "the image {error}"),
            Self::Descriptors(error) => error.fmt(formatter),
            Self::TooNew(code, gpu) => write!(formatter, "code for {code} does not run on {gpu}"),
            Self::Undefined(name) => {
                write!(formatter, "the image uses '{}', which it does not define", source_name(name))
            }
            Self::ManagedWithoutStorage(name) => write!(
                formatter,
                "the __managed__ variable '{}' lives on the host side, which the image lacks",
                name.to_string_lossy()
            ),
            Self::NoMemory(error) => write!(formatter, "cannot map the image: {error}"),
            Self::Unsuited(problem) => formatter.write_str(problem),
        }
    }
}

//! What the preprocessor is given.

use std::path::{Path, PathBuf};
use std::{fs, io};

use chevronc_diagnostics::{SourceText, WarningLevels};

use super::{CxxLibrary, HeaderCache};
use crate::unit::{Language, Standard};

/// The main file of a unit.
#[derive(Clone, Debug)]
pub struct Input {
    /// Names the file in messages; `#include "..."` looks beside it.
    pub path: PathBuf,
    pub text: SourceText,
}

impl Input {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<SourceText>) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    pub fn read(path: &Path) -> io::Result<Self> {
        Ok(Self::new(path, SourceText::decode(fs::read(path)?)))
    }
}

/// Finds a header that is embedded in the compiler, by the name that `#include` gives it.
pub type BundledHeaders = fn(&str) -> Option<&'static str>;

#[derive(Clone, Debug)]
pub struct Options {
    pub language: Language,
    /// Whether including a `hip/` header turns a CUDA unit into a HIP one.
    pub detects_hip: bool,
    /// Ignored where it belongs to the other language, so one set of flags serves `.c` and `.cu` files.
    pub standard: Option<Standard>,
    /// The device when its side is compiled; `None` on the host side.
    pub device: Option<Device>,
    /// Of all the NVIDIA architectures that the unit is compiled for, in rising order: 90 for `sm_90`.
    pub capabilities: Vec<u32>,
    /// Of the device that the host side is compiled with.
    pub warp_size: u32,
    pub prelude: Prelude,
    pub bundled_headers: BundledHeaders,
    pub cxx_library: Option<CxxLibrary>,
    pub has_exceptions: bool,
    pub has_rtti: bool,
    /// `-munsafe-fp-atomics`
    pub has_unsafe_float_atomics: bool,
    /// `-I`
    pub include_folders: Vec<PathBuf>,
    /// `-isystem`
    pub system_folders: Vec<PathBuf>,
    /// `-include`
    pub forced_includes: Vec<PathBuf>,
    /// Headers that are no files, each with the name that includes it. The user's `#include` finds these first.
    pub given_headers: Vec<(String, SourceText)>,
    /// `-D` and `-U`, in order.
    pub macros: Vec<MacroFlag>,
    pub warnings: WarningLevels,
    pub cache: Option<HeaderCache>,
    /// The time of compilation for `__DATE__` and `__TIME__`, in seconds since 1970.
    pub time: u64,
}

impl Options {
    /// The host side of a unit with no prelude, no bundled headers and no C++ library.
    pub fn new(language: Language) -> Self {
        Self {
            language,
            detects_hip: false,
            standard: None,
            device: None,
            capabilities: Vec::new(),
            warp_size: 32,
            prelude: Prelude::Nothing,
            bundled_headers: |_| None,
            cxx_library: None,
            has_exceptions: true,
            has_rtti: true,
            has_unsafe_float_atomics: false,
            include_folders: Vec::new(),
            system_folders: Vec::new(),
            forced_includes: Vec::new(),
            given_headers: Vec::new(),
            macros: Vec::new(),
            warnings: WarningLevels::default(),
            cache: None,
            time: 0,
        }
    }
}

/// What a unit sees before its first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prelude {
    Nothing,
    /// The declarations of the built-in functions, as under `-cc1`.
    Builtins,
    /// Those, and in CUDA and HIP also the runtime header and the macros that nvcc or hipcc define.
    Runtime,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Device {
    /// With the architecture that it plays, if any.
    Cpu {
        architecture: Option<String>,
    },
    /// Such as `sm_90` or `sm_90a`.
    Nvptx {
        architecture: String,
    },
    /// Such as `gfx90a` or `gfx90a:xnack+`, if one was named.
    Amdgpu {
        architecture: Option<String>,
        warp_size: u32,
    },
    Spirv,
}

impl Device {
    /// Of the GPU that this is or plays.
    pub fn architecture(&self) -> Option<&str> {
        match self {
            Self::Cpu { architecture } | Self::Amdgpu { architecture, .. } => architecture.as_deref(),
            Self::Nvptx { architecture } => Some(architecture),
            Self::Spirv => None,
        }
    }

    /// 90 for `sm_90` and `sm_90a`.
    pub fn capability(&self) -> Option<u32> {
        self.architecture()?.strip_prefix("sm_")?.trim_end_matches(['a', 'f']).parse().ok()
    }

    /// `gfx90a` for `gfx90a:xnack+`.
    pub fn amd_processor(&self) -> Option<&str> {
        self.architecture()?.split(':').next().filter(|name| name.starts_with("gfx"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroFlag {
    /// `NAME`, `NAME=VALUE` or `NAME(PARAMETERS)=VALUE`.
    Define(String),
    Undefine(String),
}

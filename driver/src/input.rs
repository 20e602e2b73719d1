//! The files on the command line, and what kind each is.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chevronc_diagnostics::SourceText;
use chevronc_syntax::Language;

use crate::failure::{Failure, reason};

const LANGUAGE_HELP: &str = "name it with -x cuda, -x hip, -x c++, -x c or -x cir; under 'run', the program's own arguments go after '--'";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Source(Language),
    /// CUDA, unless it includes a `hip/` header.
    GpuSource,
    Cir,
    /// An object, an archive or a shared library.
    LinkerInput,
}

impl Kind {
    /// Reads the value of `-x`.
    pub fn from_name(name: &str) -> Result<Self, String> {
        Ok(match name {
            "cuda" | "cu" => Self::Source(Language::Cuda),
            "hip" => Self::Source(Language::Hip),
            "c++" => Self::Source(Language::Cxx),
            "c" => Self::Source(Language::C),
            "cir" => Self::Cir,
            _ => return Err("the languages are cuda, hip, c++, c and cir".into()),
        })
    }

    fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension().and_then(OsStr::to_str)?;
        Some(match extension.to_ascii_lowercase().as_str() {
            // As in gcc, only the case tells this C++ from C.
            "c" if extension == "C" => Self::GpuSource,
            "cu" | "cuh" | "cpp" | "cc" | "cxx" | "c++" => Self::GpuSource,
            "hip" => Self::Source(Language::Hip),
            "c" => Self::Source(Language::C),
            "cir" => Self::Cir,
            "o" | "obj" | "a" | "so" => Self::LinkerInput,
            _ if path.file_name()?.to_string_lossy().contains(".so.") => Self::LinkerInput,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Input {
    /// `-` is standard input.
    pub path: PathBuf,
    pub kind: Kind,
}

impl Input {
    /// `stated` is what `-x` said. It does not apply to the linker's inputs.
    pub fn new(path: PathBuf, stated: Option<Kind>) -> Result<Self, Failure> {
        let kind = match Kind::from_path(&path) {
            Some(Kind::LinkerInput) => Some(Kind::LinkerInput),
            guessed => stated.or(guessed),
        };
        let unknown = || {
            // A command that was pasted from a slide has `–O2` for `-O2`.
            let advice = chevronc_syntax::lookalike_advice(&path.to_string_lossy());
            Failure::usage(format!("cannot tell the language of '{}'", path.display()))
                .with_help(advice.as_deref().unwrap_or(LANGUAGE_HELP))
        };
        Ok(Self { kind: kind.ok_or_else(unknown)?, path })
    }

    pub fn has_cuda_extension(&self) -> bool {
        let is_cuda =
            |extension: &OsStr| ["cu", "cuh"].iter().any(|cuda| extension.eq_ignore_ascii_case(cuda));
        self.path.extension().is_some_and(is_cuda)
    }

    pub fn is_standard_input(&self) -> bool {
        self.path == Path::new("-")
    }

    /// The name that messages and modules give it.
    pub fn name(&self) -> &Path {
        if self.is_standard_input() { Path::new("<stdin>") } else { &self.path }
    }

    pub fn read(&self) -> Result<SourceText, Failure> {
        let bytes = if self.is_standard_input() {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes).map(|_| bytes)
        } else {
            fs::read(&self.path)
        };
        let failure =
            |error| Failure::error(format!("cannot read '{}': {}", self.name().display(), reason(&error)));
        bytes.map(SourceText::decode).map_err(failure)
    }
}

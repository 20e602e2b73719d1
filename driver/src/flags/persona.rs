//! What changes when chevronc is called through a link named `nvcc` or `hipcc`. The flags are the same.

use std::env;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::LazyLock;

use chevronc_llvm::Optimization;
use chevronc_syntax::Language;

use super::response;
use crate::failure::Failure;
use crate::image::release::OWN_CUDA;
use crate::input::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Persona {
    Chevronc,
    Nvcc,
    Hipcc,
}

impl Persona {
    pub fn current() -> Self {
        static CURRENT: LazyLock<Persona> = LazyLock::new(|| {
            let called_as = env::args_os().next().unwrap_or_default();
            match Path::new(&called_as).file_name().map(OsStrExt::as_bytes) {
                Some(b"nvcc") => Persona::Nvcc,
                Some(b"hipcc") => Persona::Hipcc,
                _ => Persona::Chevronc,
            }
        });
        *CURRENT
    }

    /// What follows the program's name in `--version`. CMake and Makefiles look for these words of nvcc's.
    pub fn version(self) -> &'static str {
        static OF_NVCC: LazyLock<String> = LazyLock::new(|| {
            let (own, release) =
                (env!("CARGO_PKG_VERSION"), format!("{}.{}", OWN_CUDA.major, OWN_CUDA.minor));
            format!(
                "{own}, in place of nvcc: NVIDIA (R) Cuda compiler driver\n\
                 Cuda compilation tools, release {release}, V{release}.0"
            )
        });
        if self == Self::Nvcc { &OF_NVCC } else { env!("CARGO_PKG_VERSION") }
    }

    /// Adds what nvcc adds to a command line: its macros, and the flags in its environment variables.
    pub fn complete(self, arguments: &[OsString]) -> Result<Vec<OsString>, Failure> {
        if self != Self::Nvcc {
            return Ok(arguments.to_vec());
        }
        let macros: Vec<OsString> =
            version_macros().into_iter().chain(["-D__NVCC__".into()]).map(OsString::from).collect();
        let flags_in =
            |variable| response::split(env::var_os(variable).unwrap_or_default().as_bytes(), variable);
        Ok([&macros[..], &flags_in("NVCC_PREPEND_FLAGS")?, arguments, &flags_in("NVCC_APPEND_FLAGS")?]
            .concat())
    }

    /// The level without `-O`. hipcc optimises everything, and nvcc its kernels, which here are host code too.
    pub fn optimization(self, is_for_debugger: bool) -> Optimization {
        match self {
            Self::Hipcc => Optimization::O3,
            Self::Nvcc if !is_for_debugger => Optimization::O2,
            Self::Nvcc | Self::Chevronc => Optimization::O0,
        }
    }

    /// What a file that could be CUDA, HIP or C++ is taken for.
    pub fn kind_of_gpu_source(self, has_cuda_extension: bool) -> Kind {
        match self {
            Self::Hipcc => Kind::Source(Language::Hip),
            Self::Nvcc if !has_cuda_extension => Kind::Source(Language::Cxx),
            Self::Nvcc | Self::Chevronc => Kind::GpuSource,
        }
    }
}

/// The flags that tell a source which release of NVIDIA's compiler chevronc presents itself as.
pub fn version_macros() -> [String; 3] {
    let parts = [("MAJOR", OWN_CUDA.major), ("MINOR", OWN_CUDA.minor), ("BUILD", 0)];
    parts.map(|(part, number)| format!("-D__CUDACC_VER_{part}__={number}"))
}

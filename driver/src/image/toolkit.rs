//! Finds what the vendors and LLVM supply: device libraries, tools and runtimes.
//!
//! A folder that a flag names is the only place searched.

use std::env;
use std::path::{Path, PathBuf};

use chevronc_cir::{Architecture, Dialect, Target};
use chevronc_llvm::Library;

use crate::failure::Failure;
use crate::flags::ImageFlags;

const CUDA_VARIABLES: &[&str] = &["CUDA_PATH", "CUDA_HOME"];
const CUDA_FOLDERS: &[&str] = &["/usr/local/cuda", "/usr/lib/cuda", "/usr"];
const ROCM_VARIABLES: &[&str] = &["ROCM_PATH"];
const ROCM_FOLDERS: &[&str] = &["/opt/rocm", "/usr"];
const ROCM_BITCODE: &[&str] =
    &["amdgcn/bitcode", "lib/amdgcn/bitcode", "lib/x86_64-linux-gnu/amdgcn/bitcode"];
const RUNTIME_FOLDERS: &[&str] = &["lib64", "targets/x86_64-linux/lib", "lib", "lib/x86_64-linux-gnu"];

/// Something that has to be installed.
pub struct Supplier {
    pub name: &'static str,
    pub how_to_get: &'static str,
}

const LIBDEVICE: Supplier = Supplier {
    name: "NVIDIA's libdevice",
    how_to_get: "install the CUDA toolkit or conda-forge's cuda-nvcc-tools, and name its folder with --cuda-path",
};
const ROCM_LIBRARIES: Supplier = Supplier {
    name: "ROCm's OCML and OCKL",
    how_to_get: "install rocm-device-libs from Debian or conda-forge; --rocm-device-lib-path names its bitcode folder",
};
const PTXAS: Supplier = Supplier {
    name: "ptxas",
    how_to_get: "install the CUDA toolkit or conda-forge's cuda-nvcc-tools, and name its folder with --cuda-path; \
                 -S gives PTX without it",
};
const LLD: Supplier =
    Supplier { name: "ld.lld", how_to_get: "install Debian's lld-22; -S gives assembly without it" };
const CUDA_RUNTIME: Supplier = Supplier {
    name: "libcudart.so",
    how_to_get: "install the CUDA toolkit or conda-forge's cuda-cudart-dev, and name its folder with --cuda-path",
};
const HIP_RUNTIME: Supplier = Supplier {
    name: "libamdhip64.so",
    how_to_get: "install Debian's libamdhip64-dev, or name ROCm's folder with --rocm-path. To run on the CPU, \
                 compile the objects without --offload-arch",
};

pub struct Tool {
    pub path: PathBuf,
    pub how_to_get: &'static str,
}

impl Supplier {
    fn require(&self, found: Option<PathBuf>) -> Result<PathBuf, Failure> {
        found.ok_or_else(|| Failure::error(format!("{} was not found", self.name)).with_help(self.how_to_get))
    }

    fn tool(&self, found: Option<PathBuf>) -> Result<Tool, Failure> {
        self.require(found).map(|path| Tool { path, how_to_get: self.how_to_get })
    }
}

/// The library that defines a symbol, by the symbol's prefix.
pub fn supplier_of(symbol: &str) -> Option<Supplier> {
    match symbol {
        _ if symbol.starts_with("__nv_") => Some(LIBDEVICE),
        _ if symbol.starts_with("__ocml_") || symbol.starts_with("__ockl_") => Some(ROCM_LIBRARIES),
        _ => None,
    }
}

/// Those that exist: where a flag says, or else inside this build, or else where they are usually installed.
pub fn device_libraries(target: &Target, flags: &ImageFlags) -> Vec<Library> {
    let (names, is_named, folders): (&[&str], _, _) = match target.architecture() {
        Some(Architecture::Nvptx) => (
            &["libdevice.10.bc"],
            flags.cuda_path.is_some(),
            within(cuda_folders(flags), &["nvvm/libdevice"]),
        ),
        Some(Architecture::Amdgpu) => {
            let named = flags.rocm_device_lib_path.clone().map(|folder| vec![folder]);
            let is_named = named.is_some() || flags.rocm_path.is_some();
            (
                &["ocml.bc", "ockl.bc"],
                is_named,
                named.unwrap_or_else(|| within(rocm_folders(flags), ROCM_BITCODE)),
            )
        }
        _ => return Vec::new(),
    };
    let library = |name: &&str| {
        Library::packaged(name).filter(|_| !is_named).or_else(|| find(&folders, name).map(Library::File))
    };
    names.iter().filter_map(library).collect()
}

pub fn ptxas(flags: &ImageFlags) -> Result<Tool, Failure> {
    PTXAS.tool(flags.ptxas_path.clone().or_else(|| find(&within(cuda_folders(flags), &["bin"]), PTXAS.name)))
}

pub fn lld() -> Result<Tool, Failure> {
    LLD.tool(on_path("ld.lld-22").or_else(|| on_path(LLD.name)))
}

pub fn find_vendor_runtime(
    dialect: Dialect,
    flags: &ImageFlags,
    named: &[PathBuf],
) -> Result<PathBuf, Failure> {
    let (runtime, installations) = match dialect {
        Dialect::Cuda => (CUDA_RUNTIME, cuda_folders(flags)),
        Dialect::Hip => (HIP_RUNTIME, rocm_folders(flags)),
    };
    let folders = [named.to_vec(), within(installations, RUNTIME_FOLDERS)].concat();
    runtime.require(find(&folders, runtime.name).and_then(|file| std::path::absolute(file).ok()))
}

fn cuda_folders(flags: &ImageFlags) -> Vec<PathBuf> {
    let ptxas = flags.ptxas_path.clone().or_else(|| on_path(PTXAS.name));
    let around_ptxas = ptxas.and_then(|tool| Some(tool.canonicalize().ok()?.parent()?.parent()?.to_owned()));
    installations(flags.cuda_path.as_deref(), CUDA_VARIABLES, around_ptxas, CUDA_FOLDERS)
}

fn rocm_folders(flags: &ImageFlags) -> Vec<PathBuf> {
    installations(flags.rocm_path.as_deref(), ROCM_VARIABLES, None, ROCM_FOLDERS)
}

fn installations(
    named: Option<&Path>,
    variables: &[&str],
    likely: Option<PathBuf>,
    usual: &[&str],
) -> Vec<PathBuf> {
    if let Some(named) = named {
        return vec![named.to_owned()];
    }
    let variables = variables.iter().filter_map(env::var_os).filter(|value| !value.is_empty());
    variables.map(PathBuf::from).chain(likely).chain(usual.iter().map(PathBuf::from)).collect()
}

fn within(folders: Vec<PathBuf>, parts: &[&str]) -> Vec<PathBuf> {
    folders.iter().flat_map(|folder| parts.iter().map(|part| folder.join(part))).collect()
}

fn find(folders: &[PathBuf], name: &str) -> Option<PathBuf> {
    folders.iter().map(|folder| folder.join(name)).find(|file| file.is_file())
}

pub fn on_path(name: &str) -> Option<PathBuf> {
    find(&env::split_paths(&env::var_os("PATH")?).collect::<Vec<_>>(), name)
}

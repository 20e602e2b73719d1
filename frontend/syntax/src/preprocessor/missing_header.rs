//! Says why a header was not found, and what to do about it.

use std::path::Path;

use chevronc_diagnostics::Diagnostic;

use super::include::HeaderName;
use super::{CxxLibrary, search};
use crate::diag;
use crate::unit::Language;

/// How the headers of libraries from the GPU vendors begin, and the libraries' names.
const VENDOR_LIBRARIES: &[(&str, &str)] = &[
    ("cub/", "CUB"),
    ("cublas", "cuBLAS"),
    ("cuda/", "libcu++"),
    ("cudnn", "cuDNN"),
    ("cufft", "cuFFT"),
    ("curand", "cuRAND"),
    ("cusolver", "cuSOLVER"),
    ("cusparse", "cuSPARSE"),
    ("cutlass/", "CUTLASS"),
    ("hipblas", "hipBLAS"),
    ("hipcub/", "hipCUB"),
    ("hipfft", "hipFFT"),
    ("hiprand", "hipRAND"),
    ("hipsolver", "hipSOLVER"),
    ("hipsparse", "hipSPARSE"),
    ("nccl.h", "NCCL"),
    ("npp", "NPP"),
    ("nvToolsExt", "NVTX"),
    ("nvml.h", "NVML"),
    ("nvtx3/", "NVTX"),
    ("rocblas", "rocBLAS"),
    ("rocfft", "rocFFT"),
    ("rocprim/", "rocPRIM"),
    ("rocrand", "rocRAND"),
    ("rocsolver", "rocSOLVER"),
    ("rocsparse", "rocSPARSE"),
    ("thrust/", "Thrust"),
];

/// How the headers of the CUDA and HIP toolkits themselves begin.
const TOOLKIT_HEADERS: &[&str] = &["cooperative_groups", "cuComplex.h", "cuda_", "hip/", "mma.h"];

/// The same for libraries that are installed apart from any compiler.
const OTHER_LIBRARIES: &[(&str, &str)] = &[
    ("CL/", "OpenCL"),
    ("Eigen/", "Eigen"),
    ("GL/", "OpenGL"),
    ("boost/", "Boost"),
    ("helper_", "NVIDIA's cuda-samples (its Common folder)"),
    ("mpi.h", "MPI"),
    ("opencv2/", "OpenCV"),
    ("windows.h", "Windows"),
];

const CXX_HEADERS: &str = "algorithm any array atomic barrier bit bitset cassert cctype cerrno cfenv cfloat charconv \
    chrono cinttypes climits clocale cmath codecvt compare complex concepts condition_variable coroutine csetjmp \
    csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cuchar cwchar cwctype deque exception execution \
    expected filesystem format forward_list fstream functional future initializer_list iomanip ios iosfwd iostream \
    istream iterator latch limits list locale map mdspan memory memory_resource mutex new numbers numeric optional \
    ostream print queue random ranges ratio regex scoped_allocator semaphore set shared_mutex source_location span \
    sstream stack stdexcept stop_token streambuf string string_view syncstream system_error thread tuple \
    type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector version bits/stdc++.h";

const INSTALLATION_HELP: &str = "install the package g++ (Debian, Ubuntu), libstdc++-devel (Fedora) or \
    libstdcxx-devel_linux-64 (conda-forge), or name a GCC's folder with --gcc-toolchain";

fn library_of(header: &str, libraries: &[(&str, &'static str)]) -> Option<&'static str> {
    libraries.iter().find(|(start, _)| header.starts_with(start)).map(|&(_, library)| library)
}

fn belongs_to_toolkit(header: &str) -> bool {
    TOOLKIT_HEADERS.iter().any(|start| header.starts_with(start))
}

pub(super) fn belongs_to_vendor(header: &str) -> bool {
    belongs_to_toolkit(header) || library_of(header, VENDOR_LIBRARIES).is_some()
}

/// `folder` holds the file with the `#include`.
pub(super) fn error(
    name: &HeaderName,
    folder: &Path,
    language: Language,
    library: Option<&CxxLibrary>,
) -> Diagnostic {
    let header = name.text.as_str();
    let fatal = |reason| diag::HeaderNotFound(header.into(), reason).fatal_at(name.location);
    if let Some(spelling) = other_spelling(header, folder) {
        return fatal(None).with_help(format!("did you mean \"{spelling}\"?"));
    }
    if CXX_HEADERS.split(' ').any(|known| known == header) {
        return match library {
            _ if !language.is_cxx() => fatal(Some(diag::Absence::CxxHeaderInC)),
            Some(library) => fatal(Some(diag::Absence::LibraryTooOld(library.version.to_string())))
                .with_help("choose a newer one with --gcc-toolchain"),
            None => fatal(Some(diag::Absence::LibraryNotInstalled)).with_help(INSTALLATION_HELP),
        };
    }
    if let Some(library) = library_of(header, VENDOR_LIBRARIES) {
        return fatal(Some(diag::Absence::VendorLibrary(library.into())));
    }
    // Programs name their own headers `cuda_utils.h`, in quotes.
    if belongs_to_toolkit(header) && !(name.is_quoted && header.starts_with("cuda_")) {
        return fatal(Some(diag::Absence::Toolkit));
    }
    let error =
        fatal(library_of(header, OTHER_LIBRARIES).map(|library| diag::Absence::OtherLibrary(library.into())));
    error.with_help("name the folder that holds it with -I")
}

/// A file beside the includer that would be found in quotes, or on Windows.
fn other_spelling(header: &str, folder: &Path) -> Option<String> {
    let path = search::path_of(&header.replace('\\', "/"));
    let (parent, wanted) = (path.parent()?, path.file_name()?);
    let entries = Path::new(".").join(folder).join(parent).read_dir().ok()?;
    let files = entries.flatten().filter(|entry| entry.path().is_file()).map(|entry| entry.file_name());
    let found = files.filter(|name| name.eq_ignore_ascii_case(wanted)).min()?;
    Some(parent.join(found).to_string_lossy().into_owned())
}

//! The settings that change an analysis.

use crate::tree::Side;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub side: Side,
    pub launch_api: LaunchApi,
    pub default_stream: DefaultStream,
    /// Analyse every bundled declaration and body, used or not.
    pub checks_bundled_headers: bool,
    /// The code will be optimised, so the inline members of an `extern template` are worth instantiating.
    pub optimizes: bool,
    /// `-Wno-narrowing`: braces convert as `=` does.
    pub allows_narrowing: bool,
    /// NVRTC's `-default-device`: the user's functions and variables are the device's without a marker.
    pub defaults_to_device: bool,
    /// Where clang and nvcc differ on CUDA and HIP, follow clang.
    pub clang: Option<ClangRules>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LaunchApi {
    #[default]
    Modern,
    Legacy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DefaultStream {
    #[default]
    Shared,
    PerThread,
}

/// What clang's rules for CUDA and HIP depend on.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClangRules {
    /// `-fgpu-defer-diag`
    pub defers_overload_errors: bool,
    /// `-fgpu-exclude-wrong-side-overloads`
    pub excludes_wrong_side: bool,
    /// `-foffload-implicit-host-device-templates`
    pub templates_run_on_both_sides: bool,
    /// `-fno-cuda-host-device-constexpr`
    pub constexpr_stays_on_host: bool,
    pub has_relocatable_code: bool,
    pub is_for_nvptx: bool,
    pub cuda_major: Option<u32>,
}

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
    /// Device code that writes to `__constant__` memory gets a warning. clang accepts it, and nvcc does not.
    pub allows_constant_writes: bool,
    /// NVRTC's `-default-device`: the user's functions and variables are the device's without a marker.
    pub defaults_to_device: bool,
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

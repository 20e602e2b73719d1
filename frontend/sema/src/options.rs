//! The settings that change an analysis.

use crate::tree::Side;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub side: Side,
    pub launch_api: LaunchApi,
    pub default_stream: DefaultStream,
    /// Analyse every bundled declaration and body, used or not.
    pub checks_bundled_headers: bool,
    /// `-Wno-narrowing`: braces convert as `=` does.
    pub allows_narrowing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaunchApi {
    Modern,
    Legacy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefaultStream {
    Shared,
    PerThread,
}

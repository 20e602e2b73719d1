//! The crate's entry point, and the settings that change an analysis.

use chevronc_diagnostics::Diagnostic;
use chevronc_syntax::{Arena, Unit};

use crate::tree::{Program, Side};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub side: Side,
    pub launch_api: LaunchApi,
    pub default_stream: DefaultStream,
    /// Analyse every bundled declaration and body, used or not.
    pub checks_bundled_headers: bool,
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

pub fn analyze<'a>(unit: &'a Unit, arena: &'a Arena, options: Options) -> (Program<'a>, Vec<Diagnostic>) {
    (Program::new(unit, arena, options.side), vec![Diagnostic::error(None, "cannot analyse source code yet")])
}

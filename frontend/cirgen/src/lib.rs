//! Turns the typed tree into CIR. Internal to chevronc.

pub mod mangle;
mod options;

use chevronc_cir::Module;
use chevronc_diagnostics::Diagnostic;
use chevronc_sema::tree::Program;
pub use options::{LaunchInterface, Options};

/// Generates one side of a program that has no errors, at the `source` stage.
pub fn generate(_program: &Program, options: &Options) -> Result<Module, Vec<Diagnostic>> {
    Err(vec![Diagnostic::error(None, format!("cannot generate CIR for '{}' yet", options.name))])
}

//! Turns the typed tree into CIR. Internal to chevronc.
//!
//! `generator` chooses what to emit, `function` and `global` make the symbols, and `body` fills functions.
//! On the host a kernel becomes a `stub` and, in HIP, a `handle`; `kernel_address` decides which of the two
//! each mention of the kernel means, and `launch` emits `<<<...>>>`.

mod body;
mod constant;
mod function;
mod generator;
mod global;
mod handle;
mod kernel;
mod kernel_address;
mod launch;
mod linkage;
mod mangle;
mod options;
mod record;
mod sides;
mod signature;
mod startup;
mod stub;
mod types;

use chevronc_cir::Module;
use chevronc_diagnostics::Diagnostic;
use chevronc_sema::tree::Program;
use generator::Generator;
pub use kernel_address::{Decision, Meaning, Mention};
pub use options::{LaunchInterface, Options};

/// Generates one side of a program that has no errors, at the `source` stage.
pub fn generate(program: &Program, options: &Options) -> Result<Module, Vec<Diagnostic>> {
    generate_with_decisions(program, options).map(|(module, _)| module)
}

/// As [`generate`], and also says what each mention of a kernel on the host became.
pub fn generate_with_decisions(
    program: &Program,
    options: &Options,
) -> Result<(Module, Vec<Decision>), Vec<Diagnostic>> {
    Generator::new(program, options).run()
}

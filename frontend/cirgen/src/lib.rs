//! Turns the typed tree into CIR. Internal to chevronc.
//!
//! `generator` chooses what to emit, `function` and `global` make the symbols, and `body` fills functions.
//! On the host a kernel becomes a `stub` and, in HIP, a `handle`; `kernel_address` decides which of the two
//! each mention of the kernel means, and `launch` emits `<<<...>>>`.

mod account;
mod alias;
mod body;
mod constant;
mod debug;
mod diag;
mod embedded_bitcode;
mod function;
mod generator;
mod global;
mod handle;
mod kernel;
mod kernel_address;
mod kernel_linkage;
mod launch;
mod linkage;
mod mangle;
mod method_pointer;
mod options;
mod record;
mod sides;
mod signature;
mod startup;
mod stub;
mod thread_local;
mod type_info;
mod types;
mod variant;
mod virtual_table;
mod wrong_callee;

pub use account::{Account, Decision, DeviceVariable, Kernel, Parameter, ParameterShape};
use chevronc_cir::Module;
use chevronc_diagnostics::Diagnostic;
use chevronc_sema::tree::Program;
pub use diag::error_names;
use generator::Generator;
pub use kernel_address::{KernelAddress, Meaning, Mention};
pub use kernel_linkage::KernelLinkage;
pub use options::{LaunchInterface, Options};

pub struct Generated {
    /// At the `source` stage.
    pub module: Module,
    pub warnings: Vec<Diagnostic>,
    pub account: Account,
}

/// Generates one side of a program that has no errors.
pub fn generate(program: &Program, options: &Options) -> Result<Generated, Vec<Diagnostic>> {
    Generator::new(program, options).run()
}

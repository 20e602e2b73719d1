//! Lowers flat CIR to LLVM IR and machine code.
//!
//! The IR reads like upstream ClangIR's, and LLVM's verifier has accepted it before anything else sees it.

mod attributes;
mod builder;
mod constants;
mod function;
mod gpu;
mod jit;
mod listing;
mod machine;
mod raw;
mod startup;
mod symbols;
#[cfg(test)]
mod tests;
mod types;
mod unit;

use chevronc_cir::{Location, Module};

pub use crate::jit::load;
pub use crate::listing::listing;
use crate::machine::Machine;
pub use crate::startup::start;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub format: Format,
    pub optimization: Optimization,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// LLVM IR as text.
    Text,
    Bitcode,
    /// The target's assembly language, which for NVIDIA's GPUs is PTX.
    Assembly,
    Object,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Optimization {
    #[default]
    O0,
    O1,
    O2,
    O3,
}

/// Something in the module that its target cannot do.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// [`Location::UNKNOWN`] if no one line is to blame.
    pub location: Location,
    pub message: String,
}

impl Error {
    fn at(location: Location, message: impl Into<String>) -> Error {
        Error { location, message: message.into() }
    }

    fn general(message: impl Into<String>) -> Error {
        Error::at(Location::UNKNOWN, message)
    }
}

type Result<T> = std::result::Result<T, Error>;

/// Compiles a valid module at the `flat` stage to the contents of a file.
pub fn compile(module: &Module, options: &Options) -> Result<Vec<u8>> {
    let context = startup::new_context();
    let machine = Machine::new(&module.target, options.optimization)?;
    let llvm = unit::lower(&context, module, &machine)?;
    machine.emit(&llvm, options.format)
}

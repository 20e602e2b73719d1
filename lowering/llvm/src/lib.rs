//! Lowers flat CIR to LLVM IR and machine code.
//!
//! The IR reads like upstream ClangIR's, and LLVM's verifier has accepted it before any of LLVM's passes sees it.

mod assembly;
mod attributes;
mod builder;
mod constants;
mod debug;
mod dispatch;
mod function;
mod gpu;
mod image;
mod jit;
mod libraries;
mod listing;
mod machine;
mod ptx_version;
mod raw;
mod spirv_target;
mod startup;
mod symbols;
#[cfg(test)]
mod tests;
mod text;
mod types;
mod unit;

use std::borrow::Borrow;
use std::mem;

use chevronc_cir::{Architecture, Body, Location, Module, SymbolId};

pub use crate::jit::load;
pub use crate::libraries::Library;
pub use crate::listing::listing;
use crate::machine::Machine;
pub use crate::spirv_target::DEBUG_EXTENSION as SPIRV_DEBUG_EXTENSION;
pub use crate::startup::{on_fatal_error, start_in_background};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub format: Format,
    pub optimization: Optimization,
    /// Whether LLVM's verifier must accept the IR.
    pub verifies: bool,
    /// A process that is about to end is better off without.
    pub frees_memory: bool,
}

impl Options {
    pub fn new(format: Format, optimization: Optimization) -> Self {
        Self { format, optimization, verifies: true, frees_memory: true }
    }
}

/// What matters only to a module for a GPU.
#[derive(Clone, Debug, Default)]
pub struct GpuOptions {
    /// The libraries that the user names. With any, LLVM IR is linked as machine code always is.
    pub named_libraries: Vec<Library>,
    pub vendor_libraries: Vec<Library>,
    /// Relocatable device code may then use symbols of other units.
    pub is_linked_later: bool,

    pub has_debug_information: bool,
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
    pub undefined: Option<Undefined>,
}

/// A symbol that a GPU's image would lack.
#[derive(Clone, Debug)]
pub struct Undefined {
    pub name: String,
    /// The module's own symbol that is, or leads to, the missing one.
    pub wanted_by: Option<SymbolId>,
}

impl Error {
    fn at(location: Location, message: impl Into<String>) -> Error {
        Error { location, message: message.into(), undefined: None }
    }

    fn general(message: impl Into<String>) -> Error {
        Error::at(Location::UNKNOWN, message)
    }
}

type Result<T> = std::result::Result<T, Error>;

/// Compiles a valid module at the `flat` stage to the contents of a file.
pub fn compile(module: &Module, options: &Options) -> Result<Vec<u8>> {
    compile_with(module, options, &GpuOptions::default())
}

/// As [`compile`], but frees each body once LLVM has it, so that a large module is never in memory twice.
pub fn compile_and_empty(module: &mut Module, options: &Options) -> Result<Vec<u8>> {
    let bodies = module.symbols.take_bodies();
    compile_bodies(module, bodies, options, &GpuOptions::default())
}

pub fn compile_with(module: &Module, options: &Options, gpu: &GpuOptions) -> Result<Vec<u8>> {
    compile_bodies(module, module.symbols.bodies(), options, gpu)
}

fn compile_bodies(
    module: &Module,
    bodies: impl IntoIterator<Item = (SymbolId, impl Borrow<Body>)>,
    options: &Options,
    gpu: &GpuOptions,
) -> Result<Vec<u8>> {
    let is_only_printed = startup::is_only_printed(options.format, options.optimization)
        && module.target.architecture() == Some(Architecture::X86_64);
    let context = if is_only_printed { startup::context_for_printing() } else { startup::new_context() };
    let machine = Machine::for_module(module, options.optimization)?;
    let unit::Lowered { llvm, assembly, .. } = unit::lower_with(&context, module, bodies, &machine, None)?;
    if options.verifies || !is_only_printed {
        unit::verify(&llvm)?;
    }
    match options.format {
        _ if machine.architecture == Architecture::X86_64 => {}
        Format::Text | Format::Bitcode if gpu.named_libraries.is_empty() => {}
        Format::Text | Format::Bitcode => {
            libraries::link(&llvm, &machine, &gpu.named_libraries, &gpu.vendor_libraries)?;
        }
        Format::Assembly | Format::Object => image::complete(&llvm, module, &machine, gpu)?,
    }
    if gpu.has_debug_information && machine.is_opencl() {
        spirv_target::name_source_file(&llvm, &module.name);
    }
    let output = machine.emit(&llvm, options.format).map_err(|error| assembly.blame(error));
    // The context owns the module too.
    mem::forget(llvm);
    if !options.frees_memory {
        mem::forget(context);
    }
    output
}

//! Lowers flat CIR to x86-64 code with Cranelift, which compiles many times faster than LLVM.
//!
//! Cranelift lacks some things that C has: `long double`, `va_start`, variable-length arrays, thread-local
//! variables. A module that uses one is declined with [`NeedsLlvm`], and the caller turns to the other back end.

mod data;
mod exports;
mod function;
mod jit;
mod object;
mod signature;
mod types;
mod unit;
mod unwind;
mod workers;

use cranelift_codegen::CodegenError;
use cranelift_module::ModuleError;

pub use crate::jit::load;
pub use crate::object::compile;

/// The module uses something that only the LLVM back end can compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Cranelift cannot compile {feature}")]
pub struct NeedsLlvm {
    pub feature: &'static str,
}

type Result<T> = std::result::Result<T, NeedsLlvm>;

fn needs_llvm<T>(feature: &'static str) -> Result<T> {
    Err(NeedsLlvm { feature })
}

impl From<ModuleError> for NeedsLlvm {
    /// # Panics
    /// If the error shows that we gave Cranelift invalid input.
    fn from(error: ModuleError) -> NeedsLlvm {
        let feature = match error {
            ModuleError::Compilation(CodegenError::ImplLimitExceeded | CodegenError::CodeTooLarge) => {
                "a function this large"
            }
            ModuleError::Compilation(CodegenError::Unsupported(_)) => {
                "an instruction that it has no rule for"
            }
            ModuleError::Allocation { .. } => "data this large",
            ModuleError::IncompatibleDeclaration(_) => "a variable with the name of a library function",
            error => panic!("Cranelift rejects our code: {error:?}"),
        };
        NeedsLlvm { feature }
    }
}

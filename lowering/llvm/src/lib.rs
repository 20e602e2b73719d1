//! Lowers flat CIR to LLVM IR and machine code.

mod startup;

pub use startup::start;

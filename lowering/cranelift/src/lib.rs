//! Lowers flat CIR to machine code with Cranelift.

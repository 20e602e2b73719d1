//! Lowers CIR to LLVM IR and machine code. Internal to chevronc.

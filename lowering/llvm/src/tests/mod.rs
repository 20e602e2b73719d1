//! Tests from CIR text. LLVM's verifier judges every module, and its code generators most.

mod code;
mod gpu;
mod symbols;

use chevronc_cir::{Module, Target};

use crate::{Format, Optimization, Options, Result, compile};

const HOST: &str = Target::HOST_TRIPLE;
const NVIDIA: &str = "nvptx64-nvidia-cuda";
const AMD: &str = "amdgcn-amd-amdhsa";

const ALIASES: &str = "
    !s8i = !cir.int<s, 8>
    !u8i = !cir.int<u, 8>
    !s32i = !cir.int<s, 32>
    !u32i = !cir.int<u, 32>
    !s64i = !cir.int<s, 64>
    !u64i = !cir.int<u, 64>
    !void = !cir.void";

/// A flat module from the text of its symbols, which type aliases may precede.
fn module(triple: &str, text: &str) -> Module {
    let mut module = chevronc_cir::parse("test.cir", &format!("{ALIASES}{text}")).unwrap();
    module.stage = chevronc_cir::Stage::Flat;
    module.target = Target::new(triple);
    chevronc_cir::verify(&module).unwrap();
    module
}

fn emit(module: &Module, format: Format, optimization: Optimization) -> Result<String> {
    compile(module, &Options::new(format, optimization))
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn ir(module: &Module) -> String {
    emit(module, Format::Text, Optimization::O0).unwrap()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

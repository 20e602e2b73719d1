//! Our own device library for each family of GPUs: `assert`, the heap and `printf` in the target's terms, and a few
//! string functions.

use chevronc_cir::Architecture;

use super::Library;
use crate::machine::Machine;

const NVPTX: &str = include_str!("nvptx.ll");
const AMDGPU: &str = include_str!("amdgpu.ll");
const SPIRV: &str = include_str!("spirv.ll");
const STRINGS: &str = include_str!("strings.ll");

/// The last generation of AMD's GPUs whose wavefronts have 64 lanes by default.
const LAST_WIDE_GENERATION: u32 = 9;

pub fn library(machine: &Machine) -> Library {
    let contents = match machine.architecture {
        Architecture::Nvptx => NVPTX.as_bytes().into(),
        Architecture::Amdgpu => (AMDGPU.to_owned() + &amd_controls(machine)).into_bytes().into(),
        Architecture::Spirv => SPIRV.as_bytes().into(),
        Architecture::X86_64 => Vec::new().into(),
    };
    Library::Packaged { name: "chevronc's support code", contents }
}

pub fn strings(machine: &Machine) -> Library {
    let text = STRINGS
        .replace("GENERIC", machine.generic_pointer())
        .replace("CONVENTION", machine.function_convention());
    Library::Packaged { name: "chevronc's string functions", contents: text.into_bytes().into() }
}

/// The constants by which OCML and OCKL choose their code. ROCm keeps each value in a file of its own, and an
/// older release has no file for a newer GPU.
fn amd_controls(machine: &Machine) -> String {
    let [generation, minor, stepping] = machine.amd_version();
    let controls = [
        ("ABI_version", "i32", machine.code_object_version * 100),
        ("ISA_version", "i32", generation * 1000 + minor * 100 + stepping),
        ("wavefrontsize64", "i8", (generation <= LAST_WIDE_GENERATION).into()),
        ("correctly_rounded_sqrt32", "i8", 1),
        ("daz_opt", "i8", 0),
        ("finite_only_opt", "i8", 0),
        ("unsafe_math_opt", "i8", 0),
    ];
    controls
        .map(|(name, ty, value)| format!("@__oclc_{name} = addrspace(4) constant {ty} {value}\n"))
        .concat()
}

//! Chooses the version of PTX: the earliest that the GPU and the kernels allow, since a driver refuses any that is
//! later than itself. A version among the target's features, such as `+ptx85`, is a lower bound.
//!
//! The numbers are those of the release notes in NVIDIA's *Parallel Thread Execution ISA*.

use chevronc_cir::{FunctionFlag, Module, Op, Symbol};

use crate::machine::Machine;

/// New enough for every instruction that we emit, but for those that are named below.
const EARLIEST: u32 = 78;
const FIRST_WITH_RELAXED_ARRIVAL: u32 = 80;
const FIRST_WITH_LARGE_PARAMETERS: u32 = 81;
const SMALL_PARAMETERS: u64 = 4096;

/// The versions that instructions in inline assembly need. An instruction matches if its name and its suffixes
/// include all the words of a pattern.
const INSTRUCTIONS: &[(u32, &[&str])] = &[
    (80, &["s16x2", "u16x2", "min relu", "max relu", "elect", "bulk", "expect_tx", "complete_tx"]),
    (80, &["fence async", "mbarrier_init", "prefetch tensormap", "mbarrier cta", "mbarrier cluster"]),
    (80, &["mbarrier shared::cluster", "barrier relaxed", "barrier release", "barrier acquire"]),
    (81, &["atom v2", "atom v4", "atom v8", "red v2", "red v4", "red v8", "st async", "red async"]),
    (81, &["multimem", "cvt satfinite", "cvt e4m3x2", "cvt e5m2x2"]),
    (82, &["mmio"]),
    (83, &["b128", "tensormap replace", "tensormap cp_fenceproxy", "tensormap::generic"]),
    (84, &["mma e4m3", "mma e5m2", "b128 sys"]),
    (85, &["sp::ordered_metadata"]),
    (86, &["mbarrier relaxed"]),
];

/// 78 stands for 7.8.
pub fn for_processor(machine: &Machine) -> u32 {
    let suffix = machine.cpu.as_deref().and_then(|name| name.chars().last());
    let first = match (machine.nvidia_generation(), suffix) {
        (88 | 110, _) => 90,
        (103 | 121, _) | (_, Some('f')) => 88,
        (120, _) => 87,
        (100 | 101, _) => 86,
        (90, Some('a')) => 80,
        _ => EARLIEST,
    };
    let stated = machine.features.iter().filter_map(|feature| feature.strip_prefix("+ptx")?.parse().ok());
    stated.fold(first, u32::max)
}

pub fn for_kernels(module: &Module) -> u32 {
    let mut version = EARLIEST;
    for (_, symbol) in module.symbols.iter() {
        if parameter_bytes(module, symbol).is_some_and(|size| size > SMALL_PARAMETERS) {
            version = version.max(FIRST_WITH_LARGE_PARAMETERS);
        }
        for operation in symbol.body().into_iter().flat_map(|body| body.ops.values()) {
            version = version.max(for_operation(module, &operation.op));
        }
    }
    version
}

fn for_operation(module: &Module, op: &Op) -> u32 {
    match op {
        Op::Asm(asm) => for_assembly(&asm.template),
        &Op::CallIntrinsic { name, .. } if &module.names[name] == "nvvm.barrier.cluster.arrive.relaxed" => {
            FIRST_WITH_RELAXED_ARRIVAL
        }
        _ => EARLIEST,
    }
}

fn for_assembly(text: &str) -> u32 {
    let mut version = EARLIEST;
    for instruction in text.split(|letter: char| letter.is_whitespace() || "{};".contains(letter)) {
        let has = |word: &str| instruction.split('.').any(|part| part == word);
        for &(first, patterns) in INSTRUCTIONS {
            if patterns.iter().any(|pattern| pattern.split(' ').all(has)) {
                version = version.max(first);
            }
        }
    }
    version
}

/// Nothing unless the symbol is a kernel.
fn parameter_bytes(module: &Module, symbol: &Symbol) -> Option<u64> {
    let attributes = &symbol.as_function().filter(|it| it.attributes.has(FunctionFlag::Kernel))?.attributes;
    let mut end = 0;
    for (index, &ty) in module.types.as_function(symbol.ty)?.parameters.iter().enumerate() {
        let ty = attributes.parameter(index).indirection.map_or(ty, |(_, pointee)| pointee);
        end = module.types.source_align_of(ty).round_up(end) + module.types.size_of(ty);
    }
    Some(end)
}

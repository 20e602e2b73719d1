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
const FIRST_WITH_VECTOR_ATOMICS: u32 = 81;
const SMALL_PARAMETERS: u64 = 4096;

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
    // The headers write `atomicAdd` of a `float2` or a `float4` as assembly.
    let is_vector_atomic =
        |text: &str| text.contains("atom.") && (text.contains(".v2.") || text.contains(".v4."));
    match op {
        Op::Asm(asm) if is_vector_atomic(&asm.template) => FIRST_WITH_VECTOR_ATOMICS,
        &Op::CallIntrinsic { name, .. } if &module.names[name] == "nvvm.barrier.cluster.arrive.relaxed" => {
            FIRST_WITH_RELAXED_ARRIVAL
        }
        _ => EARLIEST,
    }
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

//! What the runtime must know of an image's kernels and variables.

use chevronc_abi::opencl::{ADDRESSES_KERNEL, Convention, LAUNCH_VARIABLE, Launch, Passing, WARP_SIZE};
use chevronc_abi::{Entry, EntryKind, KernelFacts, PropertySet};
use chevronc_cir::{
    Access, Body, CallingConvention, CastKind, Location, Module, Op, Symbol, SymbolId, TypeId,
};

use super::blocks::has_flat_blocks;
use crate::offload::descriptors::{c_name, variable_entry};
use crate::offload::kernel::{is_kernel, launch_bound, parameters};
use crate::offload::registered::defined_variables;
use crate::support::references::reachable;
use crate::support::rewrite::edit;
use crate::support::spaces::Spaces;

/// The entries and the property sets of a flat module for OpenCL.
pub fn describe(module: &Module) -> (Vec<Entry<()>>, Vec<PropertySet>) {
    let kernels = module.symbols.iter().filter(|(_, symbol)| is_kernel(symbol) && symbol.is_definition());
    let sets: Vec<_> = kernels.map(|(kernel, _)| properties(module, kernel)).collect();
    let kernel_entry =
        |set: &PropertySet| Entry { address: (), name: set.name.clone(), size: 0, kind: EntryKind::Kernel };
    let variables = variables(module).into_iter().map(|variable| variable.at(()));
    (sets.iter().map(kernel_entry).chain(variables).collect(), sets)
}

fn properties(module: &Module, kernel: SymbolId) -> PropertySet {
    let (symbol, spaces) = (&module.symbols[kernel], Spaces::of(module));
    let attributes = &symbol.as_function().expect("a kernel is a function").attributes;
    let types = &module.types.as_function(symbol.ty).expect("a kernel is a function").parameters;
    let takes_shared_memory =
        types.last().is_some_and(|&ty| module.types.address_space(ty) == Some(spaces.shared));
    let count = types.len() - usize::from(takes_shared_memory);
    let passing = |index: usize| match module.types.pointee(types[index]) {
        _ if attributes.parameter(index).indirection.is_some() => Passing::Reference,
        Some(_) => Passing::Pointer,
        None => Passing::Value,
    };

    let used = reachable(module, [kernel]).into_iter().map(|id| &module.symbols[id]);
    // The pointer to dynamic shared memory is ours, and has no place in the source.
    let shared = used.filter(|symbol| symbol.space() == spaces.shared && symbol.location.is_known());
    let shared_size = shared.map(|variable| module.types.size_of(variable.ty) as u32).sum();
    let facts = KernelFacts {
        shared_size,
        warp_size: WARP_SIZE,
        max_threads: launch_bound(symbol),
        parameters: parameters(module, kernel)[..count].to_vec(),
        ..KernelFacts::default()
    };
    let passing = (0..count).map(passing).collect();
    let convention = Convention { passing, takes_shared_memory, has_flat_blocks: has_flat_blocks(symbol) };
    convention.to_properties(&facts, c_name(symbol.name()))
}

fn variables(module: &Module) -> Vec<Entry<SymbolId>> {
    let launch = module.symbols.find(&LAUNCH_VARIABLE.to_string_lossy()).map(|address| Entry {
        address,
        name: LAUNCH_VARIABLE.to_owned(),
        size: size_of::<Launch>() as u64,
        kind: EntryKind::Variable,
    });
    defined_variables(module).iter().map(|variable| variable_entry(module, variable)).chain(launch).collect()
}

/// OpenCL has no way to ask for a variable, so a kernel tells.
pub fn add_addresses_kernel(module: &mut Module) {
    let variables = variables(module);
    if variables.is_empty() {
        return;
    }
    let answers = module.types.pointer_in(TypeId::U64, Spaces::of(module).global);
    let body = edit(module, Body::new(&[answers]), |rewriter| {
        let answers = rewriter.body.parameters()[0];
        for (index, variable) in (0..).zip(&variables) {
            // The runtime writes to it, whatever device code may do.
            rewriter.module.symbols[variable.address].global_mut().externally_initialized = true;
            let address = rewriter.get_global(variable.address);
            let address = rewriter.cast(CastKind::PtrToInt, address, TypeId::U64);
            let index = rewriter.int(TypeId::U64, index);
            let answer = rewriter.ptr_stride(answers, index);
            rewriter.store(address, answer, Access::NATURAL);
        }
        rewriter.effect(Op::Return { value: None });
    });
    let ty = module.types.function(&[answers], TypeId::VOID);
    let mut kernel = Symbol::function(ADDRESSES_KERNEL.to_string_lossy(), ty, Location::UNKNOWN);
    kernel.function_mut().attributes.convention = CallingConvention::SpirKernel;
    let kernel = module.symbols.add(kernel);
    module.symbols.set_body(kernel, body);
}

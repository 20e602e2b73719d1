//! What a launch must know of a kernel, on any device.

use chevronc_abi::Parameter;
use chevronc_cir::{FunctionFlag, Module, Symbol, SymbolId, TypeId};

pub fn is_kernel(symbol: &Symbol) -> bool {
    symbol.as_function().is_some_and(|function| function.attributes.has(FunctionFlag::Kernel))
}

pub fn parameters(module: &Module, kernel: SymbolId) -> Vec<Parameter> {
    let describe = |ty| Parameter {
        size: module.types.size_of(ty) as u32,
        alignment: module.types.source_align_of(ty).bytes() as u32,
    };
    argument_types(module, kernel).map(describe).collect()
}

/// The type of each value that the launch supplies. The kernel takes an aggregate by its address.
fn argument_types(module: &Module, kernel: SymbolId) -> impl Iterator<Item = TypeId> {
    let symbol = &module.symbols[kernel];
    let attributes = &symbol.as_function().expect("a kernel is a function").attributes;
    let parameters = &module.types.as_function(symbol.ty).expect("a kernel is a function").parameters;
    let supplied = |(index, &ty)| attributes.parameter(index).indirection.map_or(ty, |(_, pointee)| pointee);
    parameters.iter().enumerate().map(supplied)
}

/// Zero for none.
pub fn launch_bound(kernel: &Symbol) -> u32 {
    let bound = kernel.as_function().and_then(|function| function.attributes.target.get("nvvm.maxntid"));
    bound.and_then(|bound| bound.parse().ok()).unwrap_or(0)
}

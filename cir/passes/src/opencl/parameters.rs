//! A kernel's parameters, as OpenCL can set them.
//!
//! A `bool` arrives as a byte, and a function's address as a number. Dynamic shared memory is a last parameter. The
//! kernel leaves that in a shared variable, from which all of the `extern __shared__` arrays take their address.

use chevronc_cir::{
    Access, AddressSpace, CastKind, ConstantValue, Linkage, Location, Module, Op, ParameterAttributes,
    Symbol, SymbolId, TypeId, ValueId,
};

use crate::offload::kernel::is_kernel;
use crate::support::references::{SymbolSet, reachable};
use crate::support::rewrite::{Rewriter, edit, replace_in_module};
use crate::support::spaces::Spaces;
use crate::support::symbols::unused_name;

pub fn adapt(module: &mut Module) {
    let shared_pointer = redirect_dynamic_shared(module);
    for kernel in module.symbols.ids() {
        if !is_kernel(&module.symbols[kernel]) {
            continue;
        }
        let shared_pointer = shared_pointer.filter(|pointer| reachable(module, [kernel]).contains(pointer));
        let Some(body) = module.symbols.take_body(kernel) else { continue };
        let entry = body.entry();
        let body = edit(module, body, |rewriter| {
            rewriter.location = rewriter.module.symbols[kernel].location;
            rewriter.prepend(entry, |rewriter| {
                let old = std::mem::take(&mut rewriter.body[entry].parameters);
                old.into_iter()
                    .enumerate()
                    .for_each(|(index, value)| receive(rewriter, kernel, index, value));
                if let Some(variable) = shared_pointer {
                    let ty = rewriter.module.symbols[variable].ty;
                    let memory = rewriter.body.add_parameter(entry, ty);
                    let variable = rewriter.get_global(variable);
                    rewriter.store(memory, variable, Access::NATURAL);
                }
            });
        });
        let types: Vec<_> = body.parameters().iter().map(|&parameter| body.type_of(parameter)).collect();
        module.symbols[kernel].ty = module.types.function(&types, TypeId::VOID);
        module.symbols.set_body(kernel, body);
    }
}

fn receive(rewriter: &mut Rewriter, kernel: SymbolId, index: usize, value: ValueId) {
    let (ty, entry) = (rewriter.type_of(value), rewriter.body.entry());
    let (passed, conversion) = match rewriter.module.types.address_space(ty) {
        _ if ty == TypeId::BOOL => (TypeId::U8, CastKind::IntToBool),
        Some(AddressSpace::Default) => (TypeId::U64, CastKind::IntToPtr),
        _ => return rewriter.body[entry].parameters.push(value),
    };
    let parameter = rewriter.body.add_parameter(entry, passed);
    let converted = rewriter.cast(conversion, parameter, ty);
    rewriter.replace_value(value, converted);
    if let Some(attributes) =
        rewriter.module.symbols[kernel].function_mut().attributes.parameters.get_mut(index)
    {
        *attributes = ParameterAttributes::NONE;
    }
}

/// Returns the variable that points to the dynamic shared memory, if the module uses any.
fn redirect_dynamic_shared(module: &mut Module) -> Option<SymbolId> {
    let shared = Spaces::of(module).shared;
    let arrays =
        module.symbols.iter().filter(|(_, symbol)| symbol.space() == shared && !symbol.is_definition());
    let arrays: SymbolSet = arrays.map(|(id, _)| id).collect();
    if arrays.is_empty() {
        return None;
    }
    let ty = module.types.pointer_in(TypeId::U8, shared);
    let mut symbol = Symbol::global(unused_name(module, "__chevronc_dynamic_shared"), ty, Location::UNKNOWN);
    symbol.linkage = Linkage::Internal;
    symbol.global_mut().space = shared;
    symbol.global_mut().initializer = Some(module.constants.intern(ty, ConstantValue::Undef));
    let variable = module.symbols.add(symbol);

    let is_use = |op: &Op| matches!(op, Op::GetGlobal { symbol } if arrays.contains(symbol));
    replace_in_module(module, is_use, |rewriter, op| {
        let address = rewriter.get_global(variable);
        let memory = rewriter.load(address, Access::NATURAL);
        let ty = rewriter.type_of(rewriter.body.result(op));
        let array = rewriter.bitcast(memory, ty);
        rewriter.replace_result(op, array);
    });
    Some(variable)
}

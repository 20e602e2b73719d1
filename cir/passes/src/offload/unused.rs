//! Removes the device code that no launch, and no other unit, can reach.

use chevronc_cir::{Linkage, Module, Symbol};

use super::kernel::is_kernel;
use super::pauses::first_required;
use crate::support::references::reachable;

pub fn remove_unused(module: &mut Module) {
    // Another unit cannot use a function that has to be inlined.
    let is_exported = |symbol: &Symbol| {
        is_relocatable(module)
            && matches!(symbol.linkage, Linkage::External | Linkage::WeakOdr)
            && symbol.body().is_some_and(|body| first_required(body).is_none())
    };
    let is_root = |symbol: &Symbol| {
        let is_managed_pointer = symbol.as_global().is_some_and(|global| global.externally_initialized);
        symbol.is_definition() && (is_registered(symbol) || is_managed_pointer || is_exported(symbol))
    };
    let roots = module.symbols.iter().filter(|(_, symbol)| is_root(symbol)).map(|(id, _)| id);
    let used = reachable(module, roots);
    module.symbols.retain(|id, _| used.contains(&id));
}

fn is_registered(symbol: &Symbol) -> bool {
    is_kernel(symbol) || symbol.as_global().is_some_and(|global| global.registration.is_some())
}

pub fn is_relocatable(module: &Module) -> bool {
    module.offload.as_ref().is_some_and(|offload| offload.relocatable_device_code)
}

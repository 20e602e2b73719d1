//! Removes the device code that no launch, and no other unit, can reach.

use chevronc_cir::{Body, Linkage, Module, Op, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::kernel::is_kernel;
use super::pauses::first_required;
use crate::support::references::reachable;
use crate::support::rewrite::{for_each_body, use_counts};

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

/// A call through a local `constexpr` pointer is direct, but the pointer's first value still names the function.
/// This removes each address of a symbol that is only stored in a local variable which nothing else uses.
pub fn remove_unread_addresses(module: &mut Module) {
    for_each_body(module, |_, _, mut body| {
        let uses = use_counts(&body);
        let (mut slots, mut addresses) = (FxHashSet::default(), FxHashMap::default());
        let mut unread = FxHashSet::default();
        body.walk(Body::ROOT, &mut |id, operation| match operation.op {
            Op::Alloca { .. } if uses[body.result(id)] == 1 => {
                slots.insert(body.result(id));
            }
            Op::GetGlobal { .. } if uses[body.result(id)] == 1 => {
                addresses.insert(body.result(id), id);
            }
            Op::Store { address, value, .. } if slots.contains(&address) => {
                if let Some(&source) = addresses.get(&value) {
                    unread.extend([source, id]);
                }
            }
            _ => {}
        });
        for block in body.blocks.values_mut() {
            block.ops.retain(|op| !unread.contains(op));
        }
        body
    });
}

fn is_registered(symbol: &Symbol) -> bool {
    is_kernel(symbol) || symbol.as_global().is_some_and(|global| global.registration.is_some())
}

pub fn is_relocatable(module: &Module) -> bool {
    module.offload.as_ref().is_some_and(|offload| offload.relocatable_device_code)
}

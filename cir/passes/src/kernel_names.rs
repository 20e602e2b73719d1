//! Gives a CUDA kernel's own symbol to its stub, as a second name.
//!
//! nvcc calls a stub what the kernel is called, so a plain C++ file can declare the kernel as a function and launch it
//! by address. Our stubs have clang's names, and HIP's handles already bear the kernel's.

use chevronc_cir::{Dialect, Linkage, Module, Symbol};

use crate::offload::registered::defined_kernels;

/// `module` is a host module that has not been through registration.
pub fn add_kernel_names(module: &mut Module) {
    if module.offload.as_ref().is_none_or(|offload| offload.dialect != Dialect::Cuda) {
        return;
    }
    for kernel in defined_kernels(module) {
        let (stub, name) = (&module.symbols[kernel.stub], &module.names[kernel.device_name]);
        let taken = module.symbols.find(name);
        let is_plain_declaration = |it: &Symbol| it.ty == stub.ty && !it.is_definition();
        if stub.linkage.is_local() || taken.is_some_and(|id| !is_plain_declaration(&module.symbols[id])) {
            continue;
        }
        let mut alias = Symbol::function(name, stub.ty, stub.location);
        alias.aliasee = Some(kernel.stub);
        // Nothing in the module refers to the name, so it would otherwise be dropped.
        alias.linkage = if stub.linkage == Linkage::LinkonceOdr { Linkage::WeakOdr } else { stub.linkage };
        (alias.visibility, alias.dso_local) = (stub.visibility, stub.dso_local);
        match taken {
            Some(id) => module.symbols[id] = alias,
            None => _ = module.symbols.add(alias),
        }
    }
}

//! Makes a GPU's module complete before code is generated for it: a loader resolves nothing.

use chevronc_cir::{self as cir, Architecture, FunctionFlag};
use inkwell::GlobalVisibility;
use inkwell::module::{Linkage, Module};
use inkwell::passes::PassBuilderOptions;

use crate::libraries::{self, globals, make_internal, name_of};
use crate::machine::Machine;
use crate::{Error, GpuOptions, Result, Undefined, raw};

pub fn complete(llvm: &Module, cir: &cir::Module, machine: &Machine, options: &GpuOptions) -> Result<()> {
    let is_relocatable = cir.offload.as_ref().is_some_and(|offload| offload.relocatable_device_code);
    if !is_relocatable {
        keep_what_kernels_use(llvm, cir);
    }
    libraries::link(llvm, machine, &options.named_libraries, &options.vendor_libraries)?;
    if machine.architecture == Architecture::Amdgpu {
        bind_locally(llvm);
    }
    // Another unit may define a symbol of the program's, but not one that a library needs.
    let is_missing =
        |name: &String| !(is_relocatable && options.is_linked_later && cir.symbols.find(name).is_some());
    match libraries::undefined(llvm, machine).into_iter().find(is_missing) {
        None => Ok(()),
        Some(name) => Err(undefined(llvm, cir, name)),
    }
}

fn keep_what_kernels_use(llvm: &Module, cir: &cir::Module) {
    for (_, symbol) in cir.symbols.iter() {
        let is_helper = |function: &cir::Function| {
            !function.attributes.has(FunctionFlag::Kernel) && !function.attributes.convention.is_kernel()
        };
        if symbol.as_function().is_some_and(is_helper)
            && let Some(function) = llvm.get_function(symbol.name())
        {
            make_internal(function.as_global_value());
        }
    }
    raw::run_passes(llvm, c"globaldce", None, &PassBuilderOptions::create());
}

/// A code object is a shared library in which nothing can be interposed, and whose symbols the runtime looks up.
fn bind_locally(llvm: &Module) {
    for global in globals(llvm).filter(|global| !global.is_declaration()) {
        if !matches!(global.get_linkage(), Linkage::Internal | Linkage::Private | Linkage::Appending) {
            global.set_visibility(GlobalVisibility::Protected);
        }
    }
}

/// Follows the uses of a missing symbol back through the libraries, to one that the program names.
fn undefined(llvm: &Module, cir: &cir::Module, name: String) -> Error {
    let start = globals(llvm).find(|&global| name_of(global) == name);
    let callers = std::iter::successors(start, |&global| raw::some_caller(global));
    // The walk may go round in a recursive library.
    let mut callers = callers.take(llvm.get_functions().count() + 1);
    let wanted_by = callers.find_map(|global| cir.symbols.find(&name_of(global)));
    Error {
        undefined: Some(Undefined { name: name.clone(), wanted_by }),
        ..Error::general(format!("device code needs '{name}', which nothing defines"))
    }
}

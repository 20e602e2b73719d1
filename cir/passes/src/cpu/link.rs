//! Lets device code live in one program with the host's, which may define the same names.
//!
//! Device symbols get a reserved prefix. As on a GPU, they are local to their unit unless the unit is compiled
//! with `-fgpu-rdc`. What device code only declares with C linkage is the C library's or the runtime's, unless
//! it is marked `dso_local`.

use chevronc_abi::{KernelFacts, without_unit_suffix};
use chevronc_cir::{AddressSpace, Linkage, Module, Op, Symbol, SymbolId, Type, Visibility};
use rustc_hash::FxHashMap;

use super::is_kernel;
use super::pauses::first_required;
use super::references::{SymbolSet, add_references, reachable};
use crate::PassError;
use crate::link::keep_own_signature;
use crate::registration::external_image_name;
use crate::rewrite::edit;
use crate::translate::Translator;

pub const PREFIX: &str = "__chevronc_cpu.";

/// Opens the name of a C function's vector form.
pub const VECTOR_FUNCTION_PREFIX: &str = "_ZGV";

/// The functions that do something else in a kernel than on the host.
const RUNTIME_FUNCTIONS: [(&str, &str); 3] = [
    ("malloc", "__chevronc_malloc"),
    ("free", "__chevronc_free"),
    ("__assert_fail", "__chevronc_assert_fail"),
];

/// Whether some unit's device code defines it, rather than a library.
pub fn is_device_symbol(symbol: &Symbol) -> bool {
    let is_cxx = symbol.name().starts_with("_Z") && !symbol.name().starts_with(VECTOR_FUNCTION_PREFIX);
    symbol.is_definition() || symbol.dso_local || symbol.as_global().is_some() || is_cxx
}

fn is_relocatable(module: &Module) -> bool {
    module.offload.as_ref().is_some_and(|offload| offload.relocatable_device_code)
}

fn is_registered(symbol: &Symbol) -> bool {
    is_kernel(symbol) || symbol.as_global().is_some_and(|global| global.registration.is_some())
}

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

/// A unit lays out static `__shared__` variables for its own kernels. Under another unit's kernel they would overlap
/// that kernel's, so whatever leads to one stays in this unit.
pub fn keep_shared_memory_local(module: &mut Module, shared: &[String]) {
    let variables = shared.iter().filter_map(|name| module.symbols.find(name));
    let mut local: SymbolSet =
        variables.filter(|&variable| module.symbols[variable].is_definition()).collect();
    if local.is_empty() || !is_relocatable(module) {
        return;
    }
    let mut users: FxHashMap<SymbolId, Vec<SymbolId>> = FxHashMap::default();
    for user in module.symbols.ids() {
        let mut used = SymbolSet::default();
        add_references(module, user, &mut used);
        used.into_iter().for_each(|used| users.entry(used).or_default().push(user));
    }
    let mut next = 0;
    while let Some(&symbol) = local.get_index(next) {
        local.extend(users.remove(&symbol).unwrap_or_default());
        make_local(&mut module.symbols[symbol]);
        next += 1;
    }
}

/// `shared` names the declarations that need no definition.
pub fn refuse_undefined(module: &Module, shared: &[String]) -> Result<(), PassError> {
    let is_undefined = |symbol: &Symbol| {
        is_device_symbol(symbol)
            && !symbol.is_definition()
            && !shared.iter().any(|name| name == symbol.name())
    };
    match module.symbols.iter().find(|(_, symbol)| is_undefined(symbol)) {
        Some((_, symbol)) if !is_relocatable(module) => Err(PassError::at(
            symbol.location,
            format!(
                "device code uses '{}', which this file does not define; to use another file's, compile both \
                 with -fgpu-rdc",
                symbol.name()
            ),
        )),
        _ => Ok(()),
    }
}

pub fn rename(module: &mut Module, kernels: &[(SymbolId, KernelFacts)]) {
    let relocatable = is_relocatable(module);
    for id in module.symbols.ids() {
        let symbol = &mut module.symbols[id];
        if !is_device_symbol(symbol) {
            continue;
        }
        // A file-local variable is external on the device side only so that a GPU's loader can find it.
        let is_file_local = without_unit_suffix(symbol.name()) != symbol.name();
        if symbol.is_definition() && (!relocatable || is_file_local) {
            make_local(symbol);
        }
        symbol.comdat_name = None;
        let name = format!("{PREFIX}{}", symbol.name());
        module.symbols.rename(id, name);
    }
    kernels.iter().for_each(|&(kernel, _)| make_local(&mut module.symbols[kernel]));
    for (name, replacement) in RUNTIME_FUNCTIONS {
        if let Some(function) =
            module.symbols.find(name).filter(|_| module.symbols.find(replacement).is_none())
        {
            module.symbols.rename(function, replacement);
        }
    }
}

pub fn make_local(symbol: &mut Symbol) {
    if !symbol.linkage.is_local() {
        symbol.linkage = Linkage::Internal;
    }
    symbol.visibility = Visibility::Default;
    symbol.comdat = false;
    symbol.dso_local = true;
    symbol.private = true;
    symbol.retention = None;
}

/// Moves a lowered device module into its host module, whose registration code then finds the descriptors.
pub fn join(host: &mut Module, mut device: Module) {
    let image = device.offload.as_ref().map(|offload| external_image_name(offload.dialect));
    if let Some(descriptors) = image.and_then(|name| device.symbols.find(&name)) {
        make_local(&mut device.symbols[descriptors]);
    }
    let functions: Vec<_> =
        device.symbols.iter().filter_map(|(id, symbol)| symbol.body().map(|_| id)).collect();
    let same_space = |space: AddressSpace, _: &Type| space;
    let moved = Translator::new(&mut device, host, &same_space).move_symbols();
    for function in functions.into_iter().filter_map(|function| moved[function]) {
        let body = host.symbols.take_body(function).expect("the function has been moved");
        let is_call = |op: &Op| matches!(op, Op::Call(_));
        let body = edit(host, body, |rewriter| rewriter.replace_each(is_call, keep_own_signature));
        host.symbols.set_body(function, body);
    }
}

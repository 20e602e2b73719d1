//! Lets device code live in one program with the host's, which may define the same names.
//!
//! Device symbols get a reserved prefix. As on a GPU, they are local to their unit unless the unit is compiled
//! with `-fgpu-rdc`. What device code only declares with C linkage is the C library's or the runtime's, unless
//! it is marked `dso_local`.

use chevronc_abi::{KernelFacts, without_unit_suffix};
use chevronc_cir::{AddressSpace, Module, Op, Symbol, SymbolId, Type};
use rustc_hash::FxHashMap;

use crate::PassError;
use crate::link::keep_own_signature;
use crate::offload::descriptors::external_image_name;
use crate::offload::unused::is_relocatable;
use crate::support::references::{SymbolSet, add_references};
use crate::support::rewrite::edit;
use crate::support::symbols::make_local;
use crate::support::translate::Translator;

pub const PREFIX: &str = chevronc_abi::CPU_PREFIX;

/// The functions that do something else in a kernel than on the host.
const RUNTIME_FUNCTIONS: [(&str, &str); 3] = [
    ("malloc", "__chevronc_malloc"),
    ("free", "__chevronc_free"),
    ("__assert_fail", "__chevronc_assert_fail"),
];

/// Whether some unit's device code defines it, rather than a library.
pub fn is_device_symbol(symbol: &Symbol) -> bool {
    let is_cxx = symbol.name().starts_with("_Z");
    symbol.is_definition() || symbol.dso_local || symbol.as_global().is_some() || is_cxx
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

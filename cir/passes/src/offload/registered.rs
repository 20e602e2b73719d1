//! The kernels and variables that a unit makes known to the runtime.

use chevronc_cir::{DeviceVariableKind, Linkage, Module, Name, SymbolId};

/// Ends the name of the symbol that keeps a `__managed__` variable's first value.
pub const MANAGED_SUFFIX: &str = ".managed";

pub struct Kernel {
    pub stub: SymbolId,
    pub device_name: Name,
}

/// The kernels whose stubs this unit defines. One that is only declared is registered by its own unit.
pub fn defined_kernels(module: &Module) -> Vec<Kernel> {
    let defined = module.symbols.iter().filter(|(_, symbol)| symbol.is_definition());
    let own = defined.filter(|(_, symbol)| symbol.linkage != Linkage::AvailableExternally);
    own.filter_map(|(stub, symbol)| {
        Some(Kernel { stub, device_name: symbol.as_function()?.attributes.kernel_name? })
    })
    .collect()
}

/// HIP's handle bears the kernel's device name, unless an assembler label has given that to the stub.
pub fn handle_of(module: &Module, kernel: &Kernel) -> Option<SymbolId> {
    let name = &module.names[kernel.device_name];
    let holder = module.symbols.find(name)?;
    let handle = if holder == kernel.stub { module.symbols.find(&format!("{name}.1"))? } else { holder };
    module.symbols[handle].as_global().map(|_| handle)
}

pub struct Variable {
    /// On the host, the shadow.
    pub symbol: SymbolId,
    pub device_name: Name,
    pub kind: DeviceVariableKind,
}

/// The device variables that this unit defines. One that is only declared is registered by its own unit.
pub fn defined_variables(module: &Module) -> Vec<Variable> {
    let defined = module.symbols.iter().filter(|(_, symbol)| symbol.is_definition());
    defined
        .filter_map(|(id, symbol)| {
            let mark = symbol.as_global()?.registration.filter(|mark| !mark.external)?;
            Some(Variable { symbol: id, device_name: mark.device_name, kind: mark.kind })
        })
        .collect()
}

/// The pointer that registration has made for a `__managed__` variable.
pub fn managed_pointer(module: &Module, variable: SymbolId) -> SymbolId {
    let name = module.symbols[variable].name().strip_suffix(MANAGED_SUFFIX);
    name.and_then(|name| module.symbols.find(name)).expect("managed variables are split first")
}

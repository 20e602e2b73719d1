//! Lets a device module be loaded with no host side.

use chevronc_cir::{DeviceVariableKind, Module};

use super::descriptors::external_image_name;
use super::kernel::is_kernel;
use super::registered::{defined_variables, managed_pointer};

/// For a flat module of the `cpu` device. Aims the pointer of each `__managed__` variable at its first value, since no host side brings storage for it.
/// Returns the symbol of the descriptors, unless there is nothing to describe.
pub fn detach_from_host(module: &mut Module) -> Option<String> {
    for variable in defined_variables(module) {
        if variable.kind != DeviceVariableKind::Managed {
            continue;
        }
        let pointer = managed_pointer(module, variable.symbol);
        let address = module.address_constant(module.symbols[pointer].ty, variable.symbol, 0);
        module.symbols[pointer].global_mut().initializer = Some(address);
        let storage = module.symbols[variable.symbol].global_mut();
        (storage.constant, storage.externally_initialized) = (false, true);
    }
    let name = external_image_name(module.offload.as_ref()?.dialect);
    module.symbols.find(&name).map(|_| name)
}

/// Gives `static` kernels and variables at file scope the symbols that NVIDIA's compilers give them in a module, which
/// are those that they would have without `static`. Programs look them up so.
pub fn name_statics_plainly(module: &mut Module) {
    for id in module.symbols.ids() {
        let symbol = &module.symbols[id];
        let Some(rest) = symbol.name().strip_prefix("_ZL") else { continue };
        let is_variable = symbol.as_global().is_some_and(|global| global.registration.is_some());
        let name = match rest.trim_start_matches(|letter: char| letter.is_ascii_digit()) {
            _ if is_kernel(symbol) => format!("_Z{rest}"),
            name if is_variable && rest == format!("{}{name}", name.len()) => name.to_owned(),
            _ => continue,
        };
        if module.symbols.find(&name).is_some() {
            continue;
        }
        if is_variable {
            let device_name = module.names.intern(&name);
            module.symbols[id]
                .global_mut()
                .registration
                .iter_mut()
                .for_each(|mark| mark.device_name = device_name);
        }
        module.symbols.rename(id, name);
    }
}

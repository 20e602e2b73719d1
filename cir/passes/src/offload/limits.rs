//! Refuses static shared memory, constant memory and parameters that the GPU would not have room for, as ptxas does.
//!
//! Shared memory counts for each kernel, with that of the functions that it reaches. Constant memory counts for the
//! whole file. The error points to the variable with which the limit is passed.

use chevronc_abi::{Model, Vendor};
use chevronc_cir::{AddressSpace, DeviceVariableKind, Dialect, LanguageSpace, Module, Symbol};

use super::kernel::{is_kernel, parameters};
use super::needed::needed_by;
use super::registered::defined_variables;
use crate::PassError;
/// The bytes of a kernel's parameters on NVIDIA's GPUs: before compute capability 7.0, and since.
const SMALL_PARAMETERS: u32 = 4096;
const LARGE_PARAMETERS: u32 = 32764;

/// `module` is a device side as the front end made it, for `architecture`.
pub fn check_memory_limits(module: &Module, model: &Model, architecture: &str) -> Result<(), PassError> {
    let device = if model.vendor.is_some() { architecture } else { "a GPU" };
    check_shared(module, model, architecture, device)?;
    if model.vendor == Some(Vendor::Nvidia) {
        let limit = if model.version() < [7, 0] { SMALL_PARAMETERS } else { LARGE_PARAMETERS };
        check_parameters(module, limit, device)?;
    }
    // The CPU device reports a size of constant memory to HIP too, but AMD's GPUs have no such limit.
    let is_hip = module.offload.as_ref().is_some_and(|offload| offload.dialect == Dialect::Hip);
    if is_hip && model.vendor.is_none() {
        Ok(())
    } else {
        check_constant(module, model.constant_memory, device)
    }
}

fn check_shared(module: &Module, model: &Model, architecture: &str, device: &str) -> Result<(), PassError> {
    let limit = model.static_shared_limit(architecture);
    let is_static_shared = |symbol: &&Symbol| {
        symbol.is_definition() && symbol.space() == AddressSpace::Language(LanguageSpace::OffloadLocal)
    };
    // Following every kernel's calls takes time, and most files would fit even if one kernel used everything.
    let all = module.symbols.iter().map(|(_, symbol)| symbol).filter(is_static_shared);
    if excess(module, all, limit).is_none() {
        return Ok(());
    }
    for (id, kernel) in module.symbols.iter().filter(|(_, symbol)| is_kernel(symbol)) {
        let used = needed_by(module, id).into_iter().map(|id| &module.symbols[id]);
        let Some(Excess { variable, total }) = excess(module, used.filter(is_static_shared), limit) else {
            continue;
        };
        let mut message = format!(
            "the kernel '{}' uses {total} bytes of static shared memory, and {device} allows {limit}",
            kernel.name()
        );
        if total <= model.shared_opt_in.into() {
            message += "; dynamic shared memory can be larger";
        }
        return Err(PassError::at(variable.location, message));
    }
    Ok(())
}

fn check_parameters(module: &Module, limit: u32, device: &str) -> Result<(), PassError> {
    for (id, kernel) in
        module.symbols.iter().filter(|(_, symbol)| is_kernel(symbol) && symbol.is_definition())
    {
        let mut size = 0_u64;
        for parameter in parameters(module, id) {
            size = size.next_multiple_of(parameter.alignment.into()) + u64::from(parameter.size);
        }
        if size > limit.into() {
            let message = format!("this kernel's parameters take {size} bytes, and {device} allows {limit}");
            return Err(PassError::at(kernel.location, message));
        }
    }
    Ok(())
}

fn check_constant(module: &Module, limit: u32, device: &str) -> Result<(), PassError> {
    let variables = defined_variables(module).into_iter();
    let constants = variables.filter(|variable| variable.kind == DeviceVariableKind::Constant);
    match excess(module, constants.map(|variable| &module.symbols[variable.symbol]), limit) {
        Some(Excess { variable, total }) => Err(PassError::at(
            variable.location,
            format!("this file uses {total} bytes of constant memory, and {device} allows {limit}"),
        )),
        None => Ok(()),
    }
}

struct Excess<'a> {
    /// The first, in the order of the source, that does not fit.
    variable: &'a Symbol,
    total: u64,
}

/// Padding is not counted, so nothing is refused that some order of the variables would let fit.
fn excess<'a>(
    module: &Module,
    variables: impl Iterator<Item = &'a Symbol>,
    limit: u32,
) -> Option<Excess<'a>> {
    let mut variables: Vec<_> = variables.collect();
    variables.sort_by_key(|variable| (variable.location.line, variable.location.column));
    let (mut total, mut first) = (0_u64, None);
    for variable in variables {
        total = total.saturating_add(module.types.size_of(variable.ty));
        if total > limit.into() {
            first.get_or_insert(variable);
        }
    }
    Some(Excess { variable: first?, total })
}

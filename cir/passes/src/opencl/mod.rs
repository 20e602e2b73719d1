//! The `spirv64` device: restates in OpenCL's terms what a kernel takes for granted on a GPU.
//!
//! - [`parameters`] gives a kernel only parameters that OpenCL can set, and one more for dynamic shared memory.
//! - [`blocks`] lays a block out as one row where its threads form warps.
//! - [`faults`] lets a thread leave after a trap, since nothing can stop a kernel.
//! - [`exits`] lets a thread end while others wait at a barrier, where [`divergence`] finds that one may.
//! - [`describe`] lists kernels and variables for the runtime, which asks a kernel where the variables are.

mod blocks;
mod describe;
mod divergence;
mod exits;
mod faults;
mod lines;
mod parameters;

use chevronc_abi::opencl::{LAUNCH_VARIABLE, Launch};
use chevronc_cir::{Align, Linkage, Location, Module, Symbol, SymbolId, TypeId};
pub use describe::describe;
pub use lines::{LineMarks, mark_lines};

use crate::offload::unused::remove_unused;
use crate::support::platform::is_opencl;
use crate::support::spaces::Spaces;

/// What the support library sends to the host through the launch's variable.
const MESSAGE_FUNCTIONS: [&str; 3] = ["__ockl_printf_begin", faults::ASSERTION, faults::TRAP];

pub fn is_opencl_device(module: &Module) -> bool {
    module.is_device() && is_opencl(module)
}

/// The module's bodies are flat, and follow the calling convention.
pub fn lower_kernels(module: &mut Module) {
    remove_unused(module);
    faults::return_after_faults(module);
    exits::keep_threads_together(module);
    // What has been inlined everywhere is unused now.
    remove_unused(module);
    blocks::flatten_if_needed(module);
    parameters::adapt(module);
    if MESSAGE_FUNCTIONS.iter().any(|name| module.symbols.find(name).is_some()) {
        launch_variable(module);
    }
    describe::add_addresses_kernel(module);
    close(module);
}

/// The variable that holds the runtime's [`Launch`].
fn launch_variable(module: &mut Module) -> SymbolId {
    let name = LAUNCH_VARIABLE.to_string_lossy();
    module.symbols.find(&name).unwrap_or_else(|| {
        let ty = module.types.array(TypeId::U64, (size_of::<Launch>() / 8) as u64);
        let mut symbol = Symbol::global(name, ty, Location::UNKNOWN);
        symbol.align = Some(Align::new(8));
        let variable = symbol.global_mut();
        variable.space = Spaces::of(module).global;
        variable.initializer = Some(module.zero_constant(ty));
        variable.externally_initialized = true;
        module.symbols.add(symbol)
    })
}

/// An image is linked with no other, and SPIR-V has neither comdats nor weak symbols.
fn close(module: &mut Module) {
    let shared = Spaces::of(module).shared;
    for id in module.symbols.ids() {
        let symbol = &mut module.symbols[id];
        let is_set_from_outside = symbol.as_global().is_some_and(|global| global.externally_initialized);
        if is_set_from_outside {
            symbol.global_mut().constant = false;
        }
        if symbol.is_definition() {
            let is_entry =
                symbol.as_function().is_some_and(|function| function.attributes.convention.is_kernel());
            let is_visible = is_entry || (is_set_from_outside && symbol.space() != shared);
            symbol.linkage = if is_visible { Linkage::External } else { Linkage::Internal };
            (symbol.comdat, symbol.comdat_name, symbol.retention) = (false, None, None);
            symbol.visibility = Default::default();
        }
    }
}

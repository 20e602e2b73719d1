//! Where a kernel's handle is registered.
//!
//! The runtime files each kernel under the address that the host program has for it: HIP's handle, or CUDA's
//! stub. A launch or an attribute query with any other address finds nothing.

use chevronc_cir::{Dialect, Module, SymbolId, TypeId, ValueId};

use super::{Runtime, device_name};
use crate::offload::registered::{Kernel, handle_of};
use crate::support::rewrite::Rewriter;
use crate::support::symbols::untyped_address;

/// The symbol whose address stands for the kernel.
pub(super) fn registered_symbol(module: &Module, dialect: Dialect, kernel: &Kernel) -> SymbolId {
    match dialect {
        Dialect::Cuda => kernel.stub,
        Dialect::Hip => handle_of(module, kernel).unwrap_or(kernel.stub),
    }
}

pub(super) fn register(rewriter: &mut Rewriter, runtime: Runtime, binary: ValueId, kernels: &[Kernel]) {
    if kernels.is_empty() {
        return;
    }
    let function = runtime.name("RegisterFunction");
    let null = rewriter.zero(TypeId::VOID_POINTER);
    for kernel in kernels {
        rewriter.location = rewriter.module.symbols[kernel.stub].location;
        let name = device_name(rewriter, kernel.device_name);
        let symbol = registered_symbol(rewriter.module, runtime.dialect, kernel);
        let address = untyped_address(rewriter, symbol);
        let no_thread_limit = rewriter.int(TypeId::S32, -1);
        let arguments = [binary, address, name, name, no_thread_limit, null, null, null, null, null];
        rewriter.call_library(&function, &arguments, TypeId::S32);
    }
}

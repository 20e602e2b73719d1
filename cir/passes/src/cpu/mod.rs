//! The `cpu` device: turns a device module for the host's processor into ordinary code.
//!
//! Each kernel becomes an *entry* that runs the threads of one block ([`chevronc_abi::Block`]). Afterwards no GPU
//! operation and no address space is left, so a back end needs to know nothing of kernels.
//!
//! 1. [`pauses`] finds where a thread may have to wait, and [`inline`] brings those places into the kernels.
//! 2. [`entry`] wraps a kernel in a loop over threads. If it has pauses, [`cut`] makes each a place to leave and
//!    re-enter, and [`frame`] keeps each thread's variables in between.
//! 3. [`context`] answers thread indices and [`shared`] addresses from the block, which every function is given.
//! 4. Under `-O2`, [`vectorize`] has given most kernels a second, faster entry.
//! 5. [`descriptors`] lists kernels and variables for the runtime, and [`link`] keeps the names apart from the host's.

mod agreement;
mod area;
mod context;
mod cut;
mod debugging;
pub(crate) mod descriptors;
pub(crate) mod entry;
mod frame;
pub(crate) mod inline;
pub(crate) mod link;
mod pauses;
pub(crate) mod references;
mod shared;
mod vectorize;

pub use agreement::check_agreement;
use chevronc_abi::KernelFacts;
use chevronc_cir::{Architecture, FunctionFlag, Module, Symbol, SymbolId};
use context::Contexts;
use indexmap::IndexMap;
pub use link::join;
use pauses::Observers;
use shared::SharedMemory;
pub use vectorize::Remark;
use vectorize::Vectorizer;

use crate::target::{self, architecture};

use crate::{Options, PassError};

pub fn is_cpu_device(module: &Module) -> bool {
    module.is_device() && architecture(module) == Architecture::X86_64
}

/// The module's bodies are flat, and follow the calling convention.
pub fn lower_kernels(
    module: &mut Module,
    options: &Options,
    remarks: &mut Vec<Remark>,
) -> Result<(), PassError> {
    let shared_names = shared::variable_names(module);
    if !shared_names.is_empty() {
        target::merge_spaces(module);
    }
    let observers = inline::bring_pauses_into_kernels(module);
    link::keep_shared_memory_local(module, &shared_names);
    link::remove_unused(module);
    pauses::refuse_outside_kernels(module)?;
    link::refuse_undefined(module, &shared_names)?;

    let shared = SharedMemory::lay_out(module, &shared_names)?;
    let contexts = Contexts::new(module, &shared, options.warp_size);
    let vectorized = options.vectors.map_or_else(IndexMap::new, |level| {
        Vectorizer::new(level, options.warp_size, &shared).vectorize_kernels(module, remarks)
    });
    let mut kernels = Vec::new();
    for id in module.symbols.ids() {
        if !is_kernel(&module.symbols[id]) {
            contexts.pass_to_function(module, id);
        } else if module.symbols[id].is_definition() {
            let vector = vectorized.get(&id).map(|vectorized| vectorized.facts);
            kernels.push((id, KernelFacts { vector, ..lower_kernel(module, id, &observers, &contexts)? }));
        }
    }
    debugging::describe_positions(module, &kernels);
    shared.remove_variables(module)?;

    let binary = descriptors::describe(module, &kernels, &vectorized);
    link::rename(module, &kernels);
    descriptors::define(module, Some(binary), options.image.described());
    Ok(())
}

fn lower_kernel(
    module: &mut Module,
    kernel: SymbolId,
    observers: &Observers,
    contexts: &Contexts,
) -> Result<KernelFacts, PassError> {
    let max_threads = launch_bound(&module.symbols[kernel]);
    let parameters = entry::parameters(module, kernel);
    let frame_size = entry::build(module, kernel, observers, contexts)?;
    let shared = contexts.shared.of_kernel(kernel);
    Ok(KernelFacts {
        shared_size: shared.size,
        shared_extent: shared.extent,
        frame_size: frame_size.unwrap_or(0),
        resumable: frame_size.is_some(),
        warp_size: contexts.warp_size,
        max_threads,
        parameters,
        vector: None,
    })
}

/// Zero for none.
pub fn launch_bound(kernel: &Symbol) -> u32 {
    let bound = kernel.as_function().and_then(|function| function.attributes.target.get("nvvm.maxntid"));
    bound.and_then(|bound| bound.parse().ok()).unwrap_or(0)
}

pub fn is_kernel(symbol: &Symbol) -> bool {
    symbol.as_function().is_some_and(|function| function.attributes.has(FunctionFlag::Kernel))
}

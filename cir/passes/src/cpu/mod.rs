//! The `cpu` device: turns a device module for the host's processor into ordinary code.
//!
//! Each kernel becomes an *entry* that runs the threads of one block ([`chevronc_abi::Block`]). Afterwards no GPU
//! operation and no address space is left, so a back end needs to know nothing of kernels.
//!
//! 1. [`math`] settles what the math functions are, and [`bring_pauses_into_kernels`] inlines each place where a thread
//!    may have to wait.
//! 2. [`entry`] wraps a kernel in a loop over threads. If it has pauses, [`cut`] makes each a place to leave and
//!    re-enter, and [`frame`] keeps each thread's variables in between.
//! 3. [`context`] answers thread indices and [`shared`] addresses from the block, which every function is given.
//! 4. Under `-O2`, [`vectorize`] has given most kernels a second, faster entry.
//! 5. [`descriptors`] lists kernels and variables for the runtime, and [`link`] keeps the names apart from the host's.

mod area;
mod context;
mod cut;
mod debugging;
mod entry;
mod frame;
mod link;
mod math;
mod shared;
mod threads;
mod vectorize;

use chevronc_abi::{Binary, CPU_TARGET, Entry, EntryKind, Format, KernelFacts, Vendor};
use chevronc_cir::{Architecture, Module, SymbolId};
use context::Contexts;
use indexmap::IndexMap;
pub use link::{PREFIX, join};
use shared::SharedMemory;
pub use vectorize::Remark;
use vectorize::{Vectorized, Vectorizer};

use crate::offload::descriptors::{self, c_name, variable_entry};
use crate::offload::kernel::{is_kernel, launch_bound, parameters};
use crate::offload::pauses::{Observers, bring_pauses_into_kernels, first_required};
use crate::offload::registered::defined_variables;
use crate::offload::unused::{remove_unread_addresses, remove_unused};
use crate::support::platform::architecture;
use crate::{Options, PassError, target};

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
    math::bind_functions(module, options.model.vendor.unwrap_or(Vendor::Nvidia));
    let observers = bring_pauses_into_kernels(module);
    link::keep_shared_memory_local(module, &shared_names);
    remove_unused(module);
    if refuse_pauses_outside_kernels(module).is_err() {
        remove_unread_addresses(module);
        remove_unused(module);
        refuse_pauses_outside_kernels(module)?;
    }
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
            let facts = lower_kernel(module, id, &observers, &contexts)?;
            kernels.push((id, KernelFacts { vector, capability: options.capability, ..facts }));
        }
    }
    debugging::describe_positions(module, &kernels);
    shared.remove_variables(module)?;

    let binary = describe(module, &kernels, &vectorized);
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
    let parameters = parameters(module, kernel);
    let frame_size = entry::build(module, kernel, observers, contexts)?;
    let shared = contexts.shared.of_kernel(kernel);
    Ok(KernelFacts {
        shared_size: shared.size,
        shared_extent: shared.extent,
        frame_size: frame_size.unwrap_or(0),
        resumable: frame_size.is_some(),
        warp_size: contexts.warp_size,
        capability: None,
        max_threads,
        parameters,
        vector: None,
    })
}

/// After inlining, a function that is still needed and must pause is one that inlining could not reach.
fn refuse_pauses_outside_kernels(module: &Module) -> Result<(), PassError> {
    let functions = module.symbols.iter().filter(|(_, symbol)| !is_kernel(symbol));
    let mut pausing = functions.filter(|(_, symbol)| symbol.body().and_then(first_required).is_some());
    pausing.next().map_or(Ok(()), |(_, symbol)| {
        Err(PassError::at(
            symbol.location,
            "the cpu device cannot run a barrier or a warp operation in a function that is recursive, variadic \
             or called through a pointer",
        ))
    })
}

fn describe(
    module: &Module,
    kernels: &[(SymbolId, KernelFacts)],
    vectorized: &IndexMap<SymbolId, Vectorized>,
) -> Binary<SymbolId> {
    let name_of = |kernel: SymbolId| c_name(module.symbols[kernel].name());
    let entry = |kernel, address, kind| Entry { address, name: name_of(kernel), size: 0, kind };
    let general = kernels.iter().map(|&(kernel, _)| entry(kernel, kernel, EntryKind::Kernel));
    let vector =
        vectorized.iter().map(|(&kernel, vector)| entry(kernel, vector.entry, EntryKind::VectorKernel));
    let variables = defined_variables(module).into_iter().map(|variable| variable_entry(module, &variable));
    Binary {
        target: CPU_TARGET.to_owned(),
        format: Format::Linked,
        bytes: Vec::new(),
        entries: general.chain(vector).chain(variables).collect(),
        property_sets: kernels.iter().map(|(kernel, facts)| facts.to_properties(name_of(*kernel))).collect(),
    }
}

//! Lays out `__shared__` variables in the memory that the runtime gives each block.
//!
//! A variable that a function other than a kernel names has the same offset in every kernel. After those, each
//! kernel places its own. All `extern __shared__` arrays start at the launch's dynamic area.

use chevronc_cir::{Module, SymbolId};
use rustc_hash::FxHashMap;

use super::area::Area;
use crate::PassError;
use crate::offload::kernel::is_kernel;
use crate::support::references::{SymbolSet, add_references, reachable};
use crate::support::spaces::Spaces;

#[derive(Clone, Copy)]
pub enum Placement {
    Static(u32),
    Dynamic,
}

pub struct KernelShare {
    offsets: FxHashMap<SymbolId, u32>,
    /// The bytes that the kernel's variables need, as a GPU's tools would report them.
    pub size: u32,
    /// Where the last of them ends.
    pub extent: u32,
}

pub struct SharedMemory {
    variables: SymbolSet,
    common: FxHashMap<SymbolId, Placement>,
    kernels: FxHashMap<SymbolId, KernelShare>,
}

/// By name, since ids do not outlast the merging of address spaces.
pub fn variable_names(module: &Module) -> Vec<String> {
    let shared = Spaces::of(module).shared;
    let variables = module.symbols.iter().filter(|(_, symbol)| symbol.space() == shared);
    variables.map(|(_, symbol)| symbol.name().to_owned()).collect()
}

impl SharedMemory {
    pub fn lay_out(module: &Module, names: &[String]) -> Result<SharedMemory, PassError> {
        let variables: SymbolSet = names.iter().filter_map(|name| module.symbols.find(name)).collect();
        let (kernels, others): (Vec<_>, Vec<_>) =
            module.symbols.ids().into_iter().partition(|&id| is_kernel(&module.symbols[id]));
        let mut named_by_others = SymbolSet::default();
        others.into_iter().for_each(|id| add_references(module, id, &mut named_by_others));

        let mut memory =
            SharedMemory { variables, common: FxHashMap::default(), kernels: FxHashMap::default() };
        let mut common_area = Area::EMPTY;
        for &variable in &memory.variables {
            if !module.symbols[variable].is_definition() {
                memory.common.insert(variable, Placement::Dynamic);
            } else if named_by_others.contains(&variable) {
                memory
                    .common
                    .insert(variable, Placement::Static(reserve(module, &mut common_area, variable)?));
            }
        }
        for kernel in kernels {
            let share = memory.share(module, kernel, common_area)?;
            memory.kernels.insert(kernel, share);
        }
        Ok(memory)
    }

    fn share(&self, module: &Module, kernel: SymbolId, mut area: Area) -> Result<KernelShare, PassError> {
        let mut named = SymbolSet::default();
        if area.end() == 0 {
            add_references(module, kernel, &mut named);
        } else {
            named = reachable(module, [kernel]);
        }
        let (mut offsets, mut compact) = (FxHashMap::default(), Area::EMPTY);
        for variable in named.into_iter().filter(|symbol| self.variables.contains(symbol)) {
            match self.common.get(&variable) {
                Some(Placement::Dynamic) => continue,
                Some(Placement::Static(_)) => {}
                None => offsets.extend([(variable, reserve(module, &mut area, variable)?)]),
            }
            reserve(module, &mut compact, variable)?;
        }
        Ok(KernelShare { offsets, size: compact.end(), extent: area.end() })
    }

    pub fn of_kernel(&self, kernel: SymbolId) -> &KernelShare {
        &self.kernels[&kernel]
    }

    /// `None` for a symbol that is not in shared memory.
    pub fn placement(&self, kernel: Option<SymbolId>, symbol: SymbolId) -> Option<Placement> {
        let own = || self.kernels[&kernel?].offsets.get(&symbol).copied().map(Placement::Static);
        self.common.get(&symbol).copied().or_else(own)
    }

    /// Once code takes its addresses from the block, only a constant can still name a variable.
    pub fn remove_variables(&self, module: &mut Module) -> Result<(), PassError> {
        if self.variables.is_empty() {
            return Ok(());
        }
        module.symbols.retain(|id, _| !self.variables.contains(&id));
        for (id, symbol) in module.symbols.iter() {
            let mut named = SymbolSet::default();
            add_references(module, id, &mut named);
            if !named.is_disjoint(&self.variables) {
                let message = "the address of a __shared__ variable differs from block to block on the cpu \
                               device, so it cannot be a part of constant data";
                return Err(PassError::at(symbol.location, message));
            }
        }
        Ok(())
    }
}

fn reserve(module: &Module, area: &mut Area, variable: SymbolId) -> Result<u32, PassError> {
    let symbol = &module.symbols[variable];
    let align = symbol.align.unwrap_or_else(|| module.types.source_align_of(symbol.ty));
    area.reserve(module.types.size_of(symbol.ty), align, symbol.location)
}

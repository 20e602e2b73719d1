//! Compiles a module into this process's memory, where it stays until the process ends.

use std::mem::ManuallyDrop;

use chevronc_cir::{Align, Module, Symbol, SymbolId};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::Linkage;

use crate::unit::{Unit, global_align, instruction_set};
use crate::{Result, data, needs_llvm};

/// Cranelift writes the zeros of the data that it allocates. From this size on we allocate, so that the pages
/// a program never touches cost nothing.
const LARGE_ZEROED_SIZE: u64 = 1 << 16;
const PAGE: Align = Align::new(4096);

/// Returns the addresses of the `wanted` functions. `imports` has an address for each declaration.
pub fn load(module: &Module, imports: &[(SymbolId, usize)], wanted: &[SymbolId]) -> Result<Vec<usize>> {
    let processor = cranelift_native::builder().or(needs_llvm("code for this processor"))?;
    let isa = instruction_set(processor, false);
    let mut builder = JITBuilder::with_isa(isa.clone(), cranelift_module::default_libcall_names());
    for &(symbol, address) in imports {
        builder.symbol(module.symbols[symbol].name(), address as *const u8);
    }
    for (_, symbol) in module.symbols.iter().filter(|(_, symbol)| is_large_and_zeroed(module, symbol)) {
        builder.symbol(symbol.name(), allocate_zeroed(module, symbol)?);
    }

    // Dropping it would unmap the last page of writable data.
    let mut jit = ManuallyDrop::new(JITModule::new(builder));
    let linkage = |symbol: &Symbol| match symbol.is_definition() && !is_large_and_zeroed(module, symbol) {
        true if symbol.align > Some(PAGE) => needs_llvm("data that is aligned to more than a page"),
        true => Ok(Linkage::Local),
        false => Ok(Linkage::Import),
    };
    let symbols = Unit::lower(module, &*isa, &mut *jit, linkage)?.symbols;
    jit.finalize_definitions()?;
    Ok(wanted
        .iter()
        .map(|&function| jit.get_address(&symbols.target(function)).expose_provenance())
        .collect())
}

fn is_large_and_zeroed(module: &Module, symbol: &Symbol) -> bool {
    let Some(initializer) = symbol.as_global().and_then(|global| global.initializer) else { return false };
    module.types.size_of(symbol.ty) >= LARGE_ZEROED_SIZE && data::is_all_zero(module, initializer)
}

fn allocate_zeroed(module: &Module, global: &Symbol) -> Result<*const u8> {
    let (size, align) =
        (module.types.size_of(global.ty) as usize, global_align(module, global).bytes() as usize);
    // `vec!` would end the process if there were no room.
    Vec::<u8>::new().try_reserve_exact(size + align).or(needs_llvm("data this large"))?;
    let start = vec![0u8; size + align].leak().as_mut_ptr();
    Ok(start.wrapping_add(start.align_offset(align)))
}

//! Compiles a whole program into this process's memory, where it stays until the process ends.

use chevronc_cir::{Module, SymbolId};
use inkwell::module::Linkage;

use inkwell::values::GlobalValue;

use crate::machine::Machine;
use crate::{Error, Optimization, Result, raw, startup, unit};

/// Returns the addresses of the `wanted` functions. `imports` has an address for each declaration, which is
/// 0 for a weak one that nothing defines.
pub fn load(
    module: &Module,
    optimization: Optimization,
    imports: &[(SymbolId, usize)],
    wanted: &[SymbolId],
) -> Result<Vec<usize>> {
    let context = Box::leak(Box::new(startup::new_context()));
    let mut machine = Machine::new(&module.target, optimization)?;
    if machine.cpu.is_none() {
        machine.become_host();
    }

    let unit::Lowered { llvm, assembly, .. } = unit::lower(context, module, &machine)?;
    let name = |symbol: SymbolId| module.symbols[symbol].name();
    let find = |symbol| {
        let function = llvm.get_function(name(symbol)).map(|function| function.as_global_value());
        function.or_else(|| llvm.get_global(name(symbol)))
    };
    // Nothing else can call into the program, so LLVM may inline and drop whatever is not wanted.
    let definitions = module.symbols.iter().filter(|(_, symbol)| symbol.is_definition());
    definitions.filter_map(|(id, _)| find(id)).for_each(|global| set_linkage(global, Linkage::Internal));
    wanted.iter().filter_map(|&id| find(id)).for_each(|global| set_linkage(global, Linkage::External));
    for missing in imports.iter().filter(|(_, address)| *address == 0).filter_map(|&(id, _)| find(id)) {
        let address = missing.as_pointer_value();
        address.replace_all_uses_with(address.get_type().const_null());
    }
    // The caller runs the constructors. LLVM would run some of them now, and they would then run twice.
    llvm.get_global("llvm.global_ctors").into_iter().for_each(raw::delete_unused);
    machine.optimize(&llvm, machine.target_machine().as_ref())?;

    let engine = llvm.create_jit_execution_engine(machine.code_generation_level());
    let engine = engine.map_err(|error| Error::general(error.to_string()))?;
    for &(id, address) in imports {
        find(id).inspect(|global| engine.add_global_mapping(global, address));
    }
    let address = |&id| engine.get_function_address(name(id)).expect("a wanted function has been kept");
    let addresses = raw::catch_errors(llvm.get_context(), || wanted.iter().map(address).collect());
    std::mem::forget((engine, llvm));
    addresses.map_err(|message| assembly.blame(Error::general(message)))
}

fn set_linkage(global: GlobalValue, linkage: Linkage) {
    raw::leave_comdat(global);
    global.set_linkage(linkage);
}

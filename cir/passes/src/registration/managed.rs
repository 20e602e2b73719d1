//! A `__managed__` variable lives in memory that the runtime allocates, so code reaches it through a pointer.
//!
//! On both sides `@v` becomes that pointer, which the runtime sets, and `@v.managed` keeps the first value.

use chevronc_cir::{
    Access, Align, ConstantValue, DeviceVariableKind, Global, Module, Op, OpId, Symbol, SymbolId, SymbolKind,
};
use rustc_hash::FxHashMap;

use crate::PassError;
use crate::offload::registered::MANAGED_SUFFIX;
use crate::support::rewrite::{Rewriter, replace_in_module};
use crate::support::symbols::unused_name;

pub fn split_variables(module: &mut Module) -> Result<(), PassError> {
    let mut pointers = FxHashMap::default();
    let mut order = Vec::new();
    for id in module.symbols.ids() {
        order.push(id);
        if is_whole_managed_variable(module, id) {
            let pointer = split(module, id);
            pointers.insert(id, pointer);
            order.push(pointer);
        }
    }
    if pointers.is_empty() {
        return Ok(());
    }
    module.symbols.move_to_front(&order);
    let is_use = |op: &Op| matches!(op, Op::GetGlobal { symbol } if pointers.contains_key(symbol));
    replace_in_module(module, is_use, |rewriter, op| load_address(rewriter, op, &pointers));
    refuse_constant_addresses(module, &pointers)
}

fn is_whole_managed_variable(module: &Module, id: SymbolId) -> bool {
    let symbol = &module.symbols[id];
    let mark = symbol.as_global().and_then(|global| global.registration);
    mark.is_some_and(|mark| mark.kind == DeviceVariableKind::Managed)
        && symbol.name().strip_suffix(MANAGED_SUFFIX).and_then(|name| module.symbols.find(name)).is_none()
}

fn split(module: &mut Module, variable: SymbolId) -> SymbolId {
    let symbol = &module.symbols[variable];
    let (name, space) = (symbol.name().to_owned(), symbol.space());
    let ty = module.types.pointer_in(symbol.ty, space);
    let mut pointer = Symbol::global(name.as_str(), ty, symbol.location);
    pointer.linkage = symbol.linkage;
    pointer.visibility = symbol.visibility;
    pointer.dso_local = symbol.dso_local;
    pointer.private = symbol.private;
    pointer.retention = symbol.retention;
    let initializer = symbol.is_definition().then(|| module.zero_constant(ty));
    pointer.kind =
        SymbolKind::Global(Global { initializer, space, externally_initialized: true, ..Global::default() });
    module.symbols[variable].location = pointer.location.without_scope();
    module.symbols[variable].comdat_name = Some(name.as_str().into());
    module.symbols.rename(variable, unused_name(module, &format!("{name}{MANAGED_SUFFIX}")));
    module.symbols.add(pointer)
}

fn load_address(rewriter: &mut Rewriter, op: OpId, pointers: &FxHashMap<SymbolId, SymbolId>) {
    let Op::GetGlobal { symbol } = rewriter.body[op].op else { unreachable!("only uses are replaced") };
    // clang states the variable's alignment here. The pointer has no more than its own.
    let pointer = rewriter.get_global(pointers[&symbol]);
    let align = rewriter.module.symbols[symbol].align.map(|align| align.min(Align::new(8)));
    let address = rewriter.load(pointer, Access { align, ..Access::NATURAL });
    let ty = rewriter.type_of(rewriter.body.result(op));
    let address = rewriter.convert_pointer(address, ty);
    rewriter.replace_result(op, address);
}

fn refuse_constant_addresses(
    module: &Module,
    pointers: &FxHashMap<SymbolId, SymbolId>,
) -> Result<(), PassError> {
    for constant in module.constants.ids() {
        if let ConstantValue::GlobalView(view) = &module.constants[constant].value
            && let Some(&pointer) = pointers.get(&view.symbol)
        {
            let pointer = &module.symbols[pointer];
            let message = format!(
                "the address of the __managed__ variable '{}' is not a constant, so it cannot initialise static data",
                pointer.name()
            );
            return Err(PassError::at(pointer.location, message));
        }
    }
    Ok(())
}

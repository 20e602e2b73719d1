//! Adds symbols of the compiler's own to a module.

use chevronc_cir::{
    Body, ConstantId, Linkage, Location, Module, Op, Symbol, SymbolId, TypeId, ValueId, Visibility,
};

use super::rewrite::{Rewriter, edit};

/// A name like `wanted` that the module does not have: a program may define any name.
pub fn unused_name(module: &Module, wanted: &str) -> String {
    let candidates =
        std::iter::once(wanted.to_owned()).chain((1..).map(|number| format!("{wanted}.{number}")));
    candidates.into_iter().find(|name| module.symbols.find(name).is_none()).expect("the list has no end")
}

/// Adds a constant that only this module can name.
pub fn private_constant(module: &mut Module, name: &str, value: ConstantId) -> SymbolId {
    let mut symbol = Symbol::global(unused_name(module, name), module.constants[value].ty, Location::UNKNOWN);
    symbol.linkage = Linkage::Private;
    symbol.private = true;
    symbol.global_mut().constant = true;
    symbol.global_mut().initializer = Some(value);
    module.symbols.add(symbol)
}

pub fn internal_function(
    module: &mut Module,
    name: &str,
    parameters: &[TypeId],
    location: Location,
) -> SymbolId {
    let ty = module.types.function(parameters, TypeId::VOID);
    let mut symbol = Symbol::function(unused_name(module, name), ty, location);
    symbol.linkage = Linkage::Internal;
    symbol.private = true;
    module.symbols.add(symbol)
}

/// Gives a function that returns nothing the body that `fill` appends.
pub fn define(module: &mut Module, function: SymbolId, fill: impl FnOnce(&mut Rewriter)) {
    let Symbol { ty, location, .. } = module.symbols[function];
    let body = Body::new(&module.types.as_function(ty).expect("it is a function").parameters);
    let body = edit(module, body, |rewriter| {
        rewriter.location = location;
        fill(rewriter);
        rewriter.effect(Op::Return { value: None });
    });
    module.symbols.set_body(function, body);
}

pub fn untyped_address(rewriter: &mut Rewriter, symbol: SymbolId) -> ValueId {
    let address = rewriter.get_global(symbol);
    rewriter.bitcast(address, TypeId::VOID_POINTER)
}

pub fn make_local(symbol: &mut Symbol) {
    if !symbol.linkage.is_local() {
        symbol.linkage = Linkage::Internal;
    }
    symbol.visibility = Visibility::Default;
    symbol.comdat = false;
    symbol.dso_local = true;
    symbol.private = true;
    symbol.retention = None;
}

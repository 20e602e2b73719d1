//! Which symbols a symbol refers to.

use chevronc_cir::{Body, Callee, ConstantId, ConstantValue, Module, Op, SymbolId, VttSource};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// In the order in which they were found, so that what follows from it is the same in every run.
pub type SymbolSet = IndexSet<SymbolId, FxBuildHasher>;

/// Adds the symbols that a function's body, a variable's initializer or an alias names.
pub fn add_references(module: &Module, symbol: SymbolId, found: &mut SymbolSet) {
    let symbol = &module.symbols[symbol];
    found.extend(symbol.aliasee);
    if let Some(initializer) = symbol.as_global().and_then(|global| global.initializer) {
        add_from_constant(module, initializer, found);
    }
    let Some(body) = symbol.body() else { return };
    body.walk(Body::ROOT, &mut |_, operation| match &operation.op {
        Op::Const { value } => add_from_constant(module, *value, found),
        Op::GetGlobal { symbol } | Op::VttAddressPoint { table: VttSource::Symbol(symbol), .. } => {
            found.extend([*symbol])
        }
        Op::DynamicCast { cast, .. } => {
            found.extend([cast.runtime_function, cast.bad_cast_function]);
            cast.classes.into_iter().flatten().for_each(|class| add_from_constant(module, class, found));
        }
        Op::Exception(exception) => {
            exception.for_each_symbol(|&symbol| found.extend([symbol]));
            found.extend(direct_callee(&operation.op));
        }
        op => found.extend(direct_callee(op)),
    });
}

fn add_from_constant(module: &Module, constant: ConstantId, found: &mut SymbolSet) {
    match &module.constants[constant].value {
        ConstantValue::GlobalView(view) => found.extend([view.symbol]),
        ConstantValue::Array(parts) | ConstantValue::Record(parts) | ConstantValue::Vector(parts) => {
            parts.iter().for_each(|&part| add_from_constant(module, part, found));
        }
        _ => {}
    }
}

/// The roots, and all that they refer to at any remove.
pub fn reachable(module: &Module, roots: impl IntoIterator<Item = SymbolId>) -> SymbolSet {
    let mut found = SymbolSet::from_iter(roots);
    let mut next = 0;
    while let Some(&symbol) = found.get_index(next) {
        add_references(module, symbol, &mut found);
        next += 1;
    }
    found
}

pub fn direct_callee(op: &Op) -> Option<SymbolId> {
    match op.as_call()?.callee {
        Callee::Direct(callee) => Some(callee),
        Callee::Indirect(_) => None,
    }
}

//! Adds the aliases that other files can name to an object, as further symbols at their definitions' places.

use chevronc_cir::{Module, Visibility};
use cranelift_module::FuncOrDataId;
use cranelift_object::ObjectProduct;
use cranelift_object::object::write::Symbol;
use cranelift_object::object::{SymbolFlags, SymbolScope};

use crate::unit::Symbols;

pub fn add_aliases(product: &mut ObjectProduct, module: &Module, symbols: &Symbols) {
    for (_, alias) in module.symbols.iter().filter(|(_, symbol)| !symbol.linkage.is_local()) {
        let Some(aliasee) = alias.aliasee else { continue };
        let definition = product.object.symbol(match symbols.get(aliasee) {
            FuncOrDataId::Func(function) => product.function_symbol(function),
            FuncOrDataId::Data(data) => product.data_symbol(data),
        });
        let is_hidden = alias.visibility == Visibility::Hidden;
        let symbol = Symbol {
            name: alias.name().into(),
            scope: if is_hidden { SymbolScope::Linkage } else { SymbolScope::Dynamic },
            weak: alias.linkage != chevronc_cir::Linkage::External,
            flags: SymbolFlags::None,
            ..*definition
        };
        product.object.add_symbol(symbol);
    }
}

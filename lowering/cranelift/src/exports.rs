//! Adds to an object's symbol table what Cranelift's linkages cannot say: aliases, and every visibility.

use chevronc_cir::{Linkage, Module, Visibility};
use cranelift_module::FuncOrDataId;
use cranelift_object::ObjectProduct;
use cranelift_object::object::write::Symbol;
use cranelift_object::object::{SymbolFlags, SymbolScope, elf};

use crate::unit::Symbols;

pub fn complete(product: &mut ObjectProduct, module: &Module, symbols: &Symbols) {
    for (id, symbol) in module.symbols.iter() {
        if !symbol.is_definition()
            || symbol.linkage.is_local()
            || symbol.linkage == Linkage::AvailableExternally
        {
            continue;
        }
        let mut entry = match symbols.get(id) {
            FuncOrDataId::Func(function) => product.function_symbol(function),
            FuncOrDataId::Data(data) => product.data_symbol(data),
        };
        // So far an alias has only stood for its definition's entry.
        if symbol.aliasee.is_some() {
            let alias = Symbol {
                name: symbol.name().into(),
                scope: SymbolScope::Dynamic,
                weak: symbol.linkage != Linkage::External,
                flags: SymbolFlags::None,
                ..*product.object.symbol(entry)
            };
            entry = product.object.add_symbol(alias);
        }
        if let SymbolFlags::Elf { st_other, .. } = product.object.symbol_flags_mut(entry) {
            *st_other = match symbol.visibility {
                Visibility::Default => elf::STV_DEFAULT,
                Visibility::Hidden => elf::STV_HIDDEN,
                Visibility::Protected => elf::STV_PROTECTED,
            };
        }
    }
}

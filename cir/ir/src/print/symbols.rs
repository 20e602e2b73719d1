//! Globals and functions.

use super::aliases::Space;
use super::attributes::Dictionary;
use super::emit::{List, Quoted, Word};
use super::{Printer, emit};
use crate::{
    Body, ConstantId, ConstantValue, Function, FunctionType, Global, Linkage, ParameterAttributes, Symbol,
    SymbolKind, TypeId, Visibility,
};

impl<'m> Printer<'m> {
    pub(super) fn symbol(&mut self, symbol: &'m Symbol) {
        self.indent();
        match &symbol.kind {
            SymbolKind::Global(global) => self.global(symbol, global),
            SymbolKind::Function(function) => self.function(symbol, function),
        }
        self.end_line(symbol.location);
    }

    fn global(&mut self, symbol: &Symbol, global: &Global) {
        emit!(self, "cir.global", is_private(symbol).then_some(" \"private\""), visibility(symbol));
        emit!(self, global.constant.then_some(" constant"), " ", symbol.linkage);
        self.comdat(symbol);
        emit!(self, global.thread_local.then_some(" tls_dyn"));
        self.address_flags(symbol);
        emit!(self, Space(" ", global.space), " @", Word(symbol.name()));
        self.aliasee(symbol);
        match global.initializer {
            Some(initializer) if let Some(tables) = self.virtual_tables(symbol, initializer) => {
                emit!(self, " = #cir.vtable<{", List(tables.iter().copied()), "}> : ", symbol.ty)
            }
            Some(initializer) => emit!(self, " = ", initializer),
            None => emit!(self, " : ", symbol.ty),
        }
        self.placement(symbol);
        let dictionary = self.global_dictionary(global);
        emit!(self, with_retention(dictionary, symbol).after(" "));
    }

    /// A group of virtual tables is a record, which only the ABI's name for it tells from others.
    fn virtual_tables(&self, symbol: &Symbol, initializer: ConstantId) -> Option<&'m [ConstantId]> {
        let ConstantValue::Record(tables) = &self.module.constants[initializer].value else { return None };
        ["_ZTV", "_ZTC"].iter().any(|prefix| symbol.name().starts_with(prefix)).then_some(tables)
    }

    fn comdat(&mut self, symbol: &Symbol) {
        let name = symbol.comdat_name.as_deref().map(|name| ("(", Quoted(name), ")"));
        emit!(self, symbol.comdat.then_some((" comdat", name)));
    }

    fn function(&mut self, symbol: &Symbol, function: &'m Function) {
        emit!(self, "cir.func", function.inlining.map(|inlining| (" ", inlining)));
        self.comdat(symbol);
        emit!(self, (symbol.linkage != Linkage::External).then_some((" ", symbol.linkage)));
        emit!(self, is_private(symbol).then_some(" private"), visibility(symbol));
        self.address_flags(symbol);
        emit!(self, " @", Word(symbol.name()));
        self.body = function.body.as_deref();
        self.numbers = super::regions::Numbers::of(self.body);
        match self.module.types.as_function(symbol.ty) {
            Some(signature) => self.signature(signature, function),
            None => emit!(self, " : ", symbol.ty),
        }
        self.aliasee(symbol);
        self.convention(function.attributes.convention);
        self.placement(symbol);
        let mut dictionary = self.call_dictionary(&function.attributes, &[]);
        if let Some(execution) = &function.execution {
            dictionary.set(self, "cir.cl.kernel_execution_metadata", &**execution);
        }
        emit!(self, with_retention(dictionary, symbol).after(" attributes "));
        if self.body.is_some() {
            emit!(self, " ", Body::ROOT);
        }
    }

    fn signature(&mut self, signature: &FunctionType, function: &Function) {
        let names = self.body.map(Body::parameters);
        let parameters = signature.parameters.iter().enumerate().map(|(index, &ty)| {
            let name = names.and_then(|names| names.get(index)).map(|&name| (name, ": "));
            (name, ty, function.attributes.parameter(index))
        });
        emit!(self, "(", List(parameters));
        self.close_parameters(signature);
        if signature.result != TypeId::VOID {
            self.result(signature.result, function.attributes.result);
        }
    }

    pub(super) fn close_parameters(&mut self, signature: &FunctionType) {
        let ellipsis = if signature.parameters.is_empty() { "..." } else { ", ..." };
        emit!(self, signature.variadic.then_some(ellipsis), ")");
    }

    pub(super) fn result(&mut self, ty: TypeId, attributes: ParameterAttributes) {
        if attributes == ParameterAttributes::NONE {
            emit!(self, " -> ", ty);
        } else {
            emit!(self, " -> (", ty, attributes, ")");
        }
    }

    fn aliasee(&mut self, symbol: &Symbol) {
        emit!(self, symbol.aliasee.map(|aliasee| (" alias(", aliasee, ")")));
    }

    fn address_flags(&mut self, symbol: &Symbol) {
        emit!(self, symbol.dso_local.then_some(" dso_local"), symbol.unnamed_addr.then_some(" unnamed_addr"));
    }

    fn placement(&mut self, symbol: &Symbol) {
        emit!(self, symbol.align, symbol.section.as_deref().map(|name| (" section(", Quoted(name), ")")));
    }
}

fn is_private(symbol: &Symbol) -> bool {
    symbol.private || !symbol.is_definition()
}

fn visibility(symbol: &Symbol) -> Option<(&'static str, Visibility)> {
    (symbol.visibility != Visibility::Default).then_some((" ", symbol.visibility))
}

fn with_retention(mut dictionary: Dictionary, symbol: &Symbol) -> Dictionary {
    if let Some(retention) = symbol.retention {
        dictionary.flag(retention.into());
    }
    dictionary
}

//! Globals and functions, and references to them, which may come before their definitions.

use super::attributes::Key;
use super::regions::Spelled;
use super::{Parser, Result};
use crate::{
    Function, FunctionType, Global, Location, ParameterAttributes, Symbol, SymbolId, SymbolKind, Type, TypeId,
};

impl<'t> Parser<'t> {
    pub(super) fn symbol_use(&mut self) -> Result<SymbolId> {
        let start = self.offset;
        let name = self.after("@", Self::word_or_string)?;
        Ok(self.symbol_named(name, start))
    }

    /// The symbol with this name, or a placeholder that its definition will replace.
    pub(super) fn symbol_named(&mut self, name: String, offset: usize) -> SymbolId {
        self.module.symbols.find(&name).unwrap_or_else(|| {
            let id = self.module.symbols.add(Symbol::global(name, TypeId::VOID, Location::UNKNOWN));
            self.undefined_symbols.insert(id, offset);
            id
        })
    }

    pub(super) fn symbol(&mut self) -> Result<()> {
        let start = self.offset;
        let mut symbol = Symbol::global("", TypeId::VOID, Location::UNKNOWN);
        let id = if self.eat("cir.global") {
            self.global(&mut symbol)?
        } else if self.eat("cir.func") {
            self.function(&mut symbol)?
        } else {
            return self.expected("'cir.func' or 'cir.global'");
        };
        symbol.private &= symbol.is_definition();
        symbol.location = self.location(start)?;
        self.module.symbols.replace(id, symbol);
        self.symbol_order.push(id);
        Ok(())
    }

    fn defined_name(&mut self) -> Result<SymbolId> {
        let start = self.offset;
        let id = self.symbol_use()?;
        if self.undefined_symbols.swap_remove(&id).is_none() {
            return self.fail_at(start, format!("redefinition of '@{}'", self.module.symbols[id].name()));
        }
        Ok(id)
    }

    /// Reads one of the words that may precede the name of either kind of symbol, if one stands here.
    fn symbol_keyword(&mut self, symbol: &mut Symbol) -> Result<bool> {
        if let Some(linkage) = self.eat_keyword() {
            symbol.linkage = linkage;
        } else if let Some(visibility) = self.eat_keyword() {
            symbol.visibility = visibility;
        } else if self.flag("comdat", &mut symbol.comdat) {
            if self.is_at("(") {
                symbol.comdat_name = Some(self.between("(", Self::string, ")")?.into());
            }
        } else {
            return Ok(self.flag("private", &mut symbol.private)
                || self.flag("\"private\"", &mut symbol.private)
                || self.flag("dso_local", &mut symbol.dso_local)
                || self.flag("unnamed_addr", &mut symbol.unnamed_addr));
        }
        Ok(true)
    }

    fn flag(&mut self, token: &str, flag: &mut bool) -> bool {
        let found = self.eat(token);
        *flag |= found;
        found
    }

    fn placement(&mut self, symbol: &mut Symbol) -> Result<()> {
        symbol.align = self.align_clause()?;
        symbol.section = self.clause("section", Self::string)?.map(String::into);
        Ok(())
    }

    fn symbol_attribute(&mut self, key: &str, symbol: &mut Symbol) -> Result<Key> {
        match key {
            "alignment" => symbol.align = Some(self.after("=", Self::alignment)?),
            "cir.cl.kernel_execution_metadata" if symbol.as_function().is_some() => {
                symbol.function_mut().execution = Some(Box::new(self.kernel_execution()?))
            }
            _ if let Ok(retention) = key.parse() => symbol.retention = Some(retention),
            _ => {
                return match &mut symbol.kind {
                    SymbolKind::Global(global) => self.global_attribute(key, global),
                    SymbolKind::Function(function) => self.call_attribute(key, &mut function.attributes),
                };
            }
        }
        Ok(Key::Known)
    }

    fn global(&mut self, symbol: &mut Symbol) -> Result<SymbolId> {
        let mut global = Global::default();
        while self.symbol_keyword(symbol)?
            || self.flag("constant", &mut global.constant)
            || self.flag("tls_dyn", &mut global.thread_local)
        {}
        global.space = self.address_space()?;
        let id = self.defined_name()?;
        symbol.aliasee = self.clause("alias", Self::symbol_use)?;
        global.initializer = self.optional("=", Self::constant)?;
        symbol.ty = match global.initializer {
            Some(initializer) => self.module.constants[initializer].ty,
            None => self.after(":", Self::ty)?,
        };
        symbol.kind = SymbolKind::Global(global);
        self.placement(symbol)?;
        if self.is_at("{") {
            self.dictionary(|parser, key| parser.symbol_attribute(key, symbol))?;
        }
        Ok(id)
    }

    fn function(&mut self, symbol: &mut Symbol) -> Result<SymbolId> {
        let mut function = Function { inlining: self.eat_keyword(), ..Function::default() };
        while self.symbol_keyword(symbol)? {}
        let id = self.defined_name()?;
        let (parameters, variadic) = self.parameter_list(Self::parameter)?;
        let result;
        (result, function.attributes.result) =
            self.optional("->", Self::result)?.unwrap_or((TypeId::VOID, ParameterAttributes::NONE));
        function.attributes.parameters = parameters.iter().map(|parameter| parameter.attributes).collect();
        symbol.aliasee = self.clause("alias", Self::symbol_use)?;
        function.attributes.convention = self.clause("cc", Self::keyword)?.unwrap_or_default();
        let types = parameters.iter().map(|parameter| parameter.ty).collect();
        symbol.ty =
            self.module.types.intern(Type::Function(FunctionType { parameters: types, result, variadic }));
        symbol.kind = SymbolKind::Function(function);
        self.placement(symbol)?;
        if self.eat("attributes") {
            self.dictionary(|parser, key| parser.symbol_attribute(key, symbol))?;
        }
        if self.is_at("{") {
            let named = parameters.iter().map(|parameter| Some((parameter.name?, parameter.ty)));
            let Some(named) = named.collect::<Option<Vec<_>>>() else {
                return self.fail("a function with a body must name its parameters");
            };
            symbol.function_mut().body = Some(Box::new(self.body(&named)?));
        }
        Ok(id)
    }

    fn parameter(&mut self) -> Result<Parameter<'t>> {
        let name = self.is_at("%").then(|| self.between("", Self::value_name, ":")).transpose()?;
        let parameter = Parameter { name, ty: self.ty()?, attributes: self.parameter_attributes()? };
        self.location(self.offset)?;
        Ok(parameter)
    }

    /// `type`, `(type {attributes})`, or `()` for `void`.
    pub(super) fn result(&mut self) -> Result<(TypeId, ParameterAttributes)> {
        if !self.eat("(") {
            return Ok((self.ty()?, ParameterAttributes::NONE));
        }
        let ty = if self.is_at(")") { TypeId::VOID } else { self.ty()? };
        Ok((ty, self.between("", Self::parameter_attributes, ")")?))
    }
}

struct Parameter<'t> {
    name: Option<Spelled<'t>>,
    ty: TypeId,
    attributes: ParameterAttributes,
}

//! `alias` and `weakref`: functions and variables that are other names for a symbol.
//!
//! An alias is a symbol of its own, at the address of a definition in the same unit. A weak reference is only a
//! way to mention a symbol that may not exist.

use chevronc_cir::{self as cir, Architecture, SymbolId};
use chevronc_sema::tree::{Definition, ExecutionSpace, Linkage, SymbolAttributes, TokenId};

use crate::diag;
use crate::generator::Generator;
use crate::linkage::{Exposure, lower_linkage};
use crate::mangle::{self, Spelling};

impl<'a> Generator<'a> {
    pub fn define_aliases(&mut self) {
        for alias in self.aliases().filter(|&alias| self.defines_alias(alias)).collect::<Vec<_>>() {
            let (attributes, linkage, at) = self.declaration_of(alias);
            let Some(target) = self.definition_behind(alias).filter(|&target| self.defines_alias(target))
            else {
                // A function of both sides may have its definition on only one.
                if !matches!(alias, Definition::Function(id) if self.program[id].space == ExecutionSpace::HostDevice)
                {
                    self.report(at, diag::AliasWithoutDefinition);
                }
                continue;
            };
            let (symbol, target) = (self.symbol_of(alias), self.symbol_of(target));
            // Two names of one kernel have one stub and one handle.
            let handles = self.handles.get(&symbol).copied().zip(self.handles.get(&target).copied());
            for (symbol, target) in [(symbol, target)].into_iter().chain(handles) {
                let mut defined = self.module.symbols[symbol].clone();
                defined.aliasee = Some(target);
                let definition = Some(lower_linkage(linkage, attributes));
                self.expose(&mut defined, Exposure { definition, attributes, is_found_by_runtime: false });
                self.module.symbols[symbol] = defined;
            }
        }
    }

    /// Whether it can be an alias, or have one, on this side. Of device code only AMD's has aliases, for functions that
    /// are no kernels. Elsewhere the symbols stay undefined.
    fn defines_alias(&self, entity: Definition) -> bool {
        match entity {
            Definition::Function(id) if self.is_device() => {
                self.targets(Architecture::Amdgpu)
                    && self.exists_on_this_side(id)
                    && !self.is_device_kernel(id)
            }
            Definition::Function(id) => self.exists_on_this_side(id),
            Definition::Variable(_) => !self.is_device(),
        }
    }

    /// What a weak reference means: this unit's definition if it has one, or else a symbol that `declare` adds.
    pub fn weak_reference(
        &mut self,
        reference: Definition,
        declare: impl FnOnce(&mut Self, &str) -> SymbolId,
    ) -> SymbolId {
        if let Some(target) = self.definition_behind(reference) {
            return self.symbol_of(target);
        }
        let name = self.declaration_of(reference).0.aliasee.expect("a weak reference has a target");
        self.module.symbols.find(name).unwrap_or_else(|| {
            let symbol = declare(self, name);
            (self.module.symbols[symbol].linkage, self.module.symbols[symbol].dso_local) =
                (cir::Linkage::ExternWeak, false);
            symbol
        })
    }

    fn aliases(&self) -> impl Iterator<Item = Definition> {
        let is_alias = |symbol: &SymbolAttributes| symbol.aliasee.is_some() && !symbol.is_weak_reference;
        let functions = self.program.functions.iter().filter(move |(_, function)| is_alias(&function.symbol));
        let variables = self.program.variables.iter().filter(move |(_, variable)| is_alias(&variable.symbol));
        functions
            .map(|(id, _)| Definition::Function(id))
            .chain(variables.map(|(id, _)| Definition::Variable(id)))
    }

    /// Follows a chain of aliases to its end. Nothing if it has none, or is a cycle.
    fn definition_behind(&self, alias: Definition) -> Option<Definition> {
        let aliases: Vec<_> = self.aliases().collect();
        let mut current = alias;
        for _ in 0..=aliases.len() + 1 {
            let Some(name) = self.declaration_of(current).0.aliasee else { return Some(current) };
            current =
                *aliases.iter().chain(&self.program.definitions).find(|&&other| match (alias, other) {
                    (Definition::Function(_), Definition::Function(id)) => {
                        mangle::function(self.program, id, Spelling::Plain) == name
                    }
                    (Definition::Variable(_), Definition::Variable(id)) => {
                        mangle::variable(self.program, id) == name
                    }
                    _ => false,
                })?;
        }
        None
    }

    fn declaration_of(&self, entity: Definition) -> (&'a SymbolAttributes<'a>, Linkage, TokenId) {
        let program = self.program;
        match entity {
            Definition::Function(id) => (&program[id].symbol, program[id].linkage, program[id].at),
            Definition::Variable(id) => (&program[id].symbol, program[id].linkage, program[id].at),
        }
    }

    fn symbol_of(&mut self, entity: Definition) -> SymbolId {
        match entity {
            Definition::Function(id) => self.function_symbol(id),
            Definition::Variable(id) => self.variable_symbol(id),
        }
    }
}

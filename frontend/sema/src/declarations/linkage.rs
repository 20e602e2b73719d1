//! Settles linkage at the end of the unit: what no other unit can name is internal.

use chevronc_syntax::unit::SymbolPragma;

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn settle_linkage(&mut self) {
        self.program.unit.symbol_pragmas.iter().for_each(|&pragma| self.apply_symbol_pragma(pragma));
        for id in self.program.functions.keys() {
            let function = &self.program[id];
            if function.symbol.aliasee.is_some() {
                continue;
            }
            if function.body.is_none() {
                self.program[id].linkage = Linkage::External;
            } else if function.language == LanguageLinkage::Cxx && self.is_unique_function(id) {
                self.program[id].linkage = Linkage::Internal;
            } else if function.linkage == Linkage::External && self.functions[id].is_instantiated {
                self.program[id].linkage = Linkage::LinkonceOdr;
            } else if self.is_inline_definition(function) {
                self.program[id].linkage = Linkage::AvailableExternally;
            }
        }
        for id in self.program.variables.keys() {
            let variable = &self.program[id];
            if variable.symbol.aliasee.is_some() {
                (self.program[id].is_defined, self.program[id].value) = (false, None);
            } else if !variable.is_defined {
                self.program[id].linkage = Linkage::External;
            } else if !variable.is_automatic()
                && variable.language == LanguageLinkage::Cxx
                && self.is_unique_variable(id)
            {
                self.program[id].linkage = Linkage::Internal;
            }
        }
    }

    /// Wherever it stands, it applies to what has the name as its unmangled symbol.
    fn apply_symbol_pragma(&mut self, pragma: SymbolPragma) {
        let (SymbolPragma::Weak { name } | SymbolPragma::Renamed { name, .. }) = pragma;
        let (unit, is_c) = (self.program.unit, self.is_c());
        let functions = (self.program.functions.values_mut())
            .filter(|it| {
                it.name == FunctionName::Identifier(name) && (is_c || it.language == LanguageLinkage::C)
            })
            .map(|function| &mut function.symbol);
        let variables = (self.program.variables.values_mut())
            .filter(|it| {
                it.name == Some(name) && (it.owner == Owner::GLOBAL || it.language == LanguageLinkage::C)
            })
            .map(|variable| &mut variable.symbol);
        for symbol in functions.chain(variables) {
            match pragma {
                SymbolPragma::Weak { .. } => symbol.is_weak = true,
                SymbolPragma::Renamed { label, .. } => {
                    symbol.label = symbol.label.or(Some(unit.symbols.text(label)))
                }
            }
        }
    }

    /// In C, `inline` alone leaves the function's symbol to another unit. Nothing else defines a bundled one,
    /// and one that must be inlined needs no symbol.
    fn is_inline_definition(&self, function: &Function<'a>) -> bool {
        self.is_c()
            && function.linkage == Linkage::LinkonceOdr
            && function.attributes.inlining != Some(Inlining::Always)
            && !self.program.unit.is_library(function.at)
    }

    fn is_unique_function(&self, id: FunctionId) -> bool {
        let function = &self.program[id];
        function.linkage == Linkage::Internal
            || self.is_unique_member(function.owner, function.instance)
            || (!function.has_deduced_result && self.is_unique_type(function.ty))
    }

    fn is_unique_variable(&self, id: VariableId) -> bool {
        let variable = &self.program[id];
        variable.linkage == Linkage::Internal
            || self.is_unique_member(variable.owner, variable.instance)
            || self.is_unique_type(variable.ty)
    }

    fn is_unique_member(&self, owner: Owner, instance: Option<Instance<'a>>) -> bool {
        self.is_unique_owner(owner)
            || instance
                .is_some_and(|instance| instance.arguments.iter().any(|it| self.is_unique_argument(it)))
    }

    fn is_unique_argument(&self, argument: &TemplateArgument<'a>) -> bool {
        match *argument {
            TemplateArgument::Type(ty)
            | TemplateArgument::Integer(ty, _)
            | TemplateArgument::Field(ty, _) => self.is_unique_type(ty),
            TemplateArgument::Function(_, function) => self.is_unique_function(function),
            TemplateArgument::Variable(_, variable) => self.is_unique_variable(variable),
            TemplateArgument::Template(TemplateName::Known(id)) => {
                self.is_unique_owner(self.program[id].owner)
            }
            TemplateArgument::Pack(elements) => elements.iter().any(|it| self.is_unique_argument(it)),
            _ => false,
        }
    }

    fn is_unique_owner(&self, owner: Owner) -> bool {
        match owner {
            Owner::Namespace(id) => match self.program[id] {
                Namespace { parent: None, .. } => false,
                Namespace { name, parent: Some(parent), .. } => {
                    name.is_none() || self.is_unique_owner(Owner::Namespace(parent))
                }
            },
            Owner::Record(id)
                if let TagSpelling::Closure(_, Some(ClosureContext::Variable(variable))) =
                    self.program[id].name.spelling =>
            {
                self.is_unique_member(self.program[variable].owner, self.program[variable].instance)
            }
            // Any other lambda outside a function is known only by its position in this unit.
            Owner::Record(id)
                if let TagName { spelling: TagSpelling::Closure(..), owner: Owner::Namespace(_), .. } =
                    self.program[id].name =>
            {
                true
            }
            Owner::Record(id) => match self.program[id] {
                Record { name, instance: None, .. } => self.is_unique_owner(name.owner),
                Record { name, instance, .. } => {
                    *self.records[id].is_unique.get_or_init(|| self.is_unique_member(name.owner, instance))
                }
            },
            // The local types of an inline function or a template are the same in every unit.
            Owner::Function(id) => {
                let is_shared = self.program[id].is_inline || self.functions[id].is_instantiated;
                !is_shared || self.is_unique_function(id)
            }
        }
    }

    fn is_unique_type(&self, ty: Type) -> bool {
        self.type_mentions(ty, &|kind| match kind {
            TypeKind::Record(id) => self.is_unique_owner(Owner::Record(id)),
            TypeKind::Enum(id) => self.is_unique_owner(self.program[id].name.owner),
            _ => false,
        })
    }
}

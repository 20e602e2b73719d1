//! Tells the parser what a name is.

use ast::NameKind;

use super::{Container, Interest};
use crate::prelude::*;

impl<'a> ast::Names<'a> for Sema<'a> {
    fn classify(
        &mut self,
        qualifier: ast::Qualifier<'a>,
        symbol: Symbol,
        at: TokenId,
        within: ast::Qualifier<'a>,
    ) -> NameKind {
        let scope = match self.unevaluated(|sema| sema.container(within)) {
            Ok(Some(Container::Scope(home))) => self.scopes.enter(home, self.context.scope),
            _ => self.context.scope,
        };
        // Errors are dropped here, and met again when the finished syntax is analysed.
        let context = Context { scope, is_evaluated: false, ..self.context };
        self.in_context(context, |sema| sema.name_kind(qualifier, symbol, at))
    }
}

impl<'a> Sema<'a> {
    fn name_kind(&mut self, qualifier: ast::Qualifier<'a>, symbol: Symbol, at: TokenId) -> NameKind {
        let key = Key::Word(symbol);
        let found = match self.container(qualifier) {
            Ok(None) => self.lookup(key, at, Interest::WholePacks),
            Ok(Some(Container::Scope(scope))) if self.names_constructor(scope, symbol) => {
                return NameKind::Constructor;
            }
            Ok(Some(Container::Scope(scope))) => self.lookup_in(scope, key, at, Interest::Anything),
            Ok(Some(Container::Dependent(_))) | Err(_) => return NameKind::Dependent,
        };
        let Ok(found) = found else { return NameKind::Invalid };
        if found
            .iter()
            .any(|entity| matches!(entity, Entity::FunctionTemplate(_) | Entity::VariableTemplate(_)))
        {
            return NameKind::ValueTemplate;
        }
        match found.first() {
            None => NameKind::Undeclared,
            Some(Entity::Pack(pack)) => pack.kind,
            Some(Entity::Namespace(_)) => NameKind::Namespace,
            Some(&Entity::Tag(ty)) if self.template_of(ty).is_some() => NameKind::TypeTemplate,
            Some(Entity::Tag(_) | Entity::Alias(_)) => NameKind::Type,
            Some(Entity::TypeTemplate(_)) => NameKind::TypeTemplate,
            Some(_) => NameKind::Value,
        }
    }

    pub fn names_constructor(&self, scope: ScopeId, symbol: Symbol) -> bool {
        self.record_of_scope(scope).is_some_and(|record| self.records[record].own_name == Some(symbol))
    }
}

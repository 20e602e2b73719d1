//! Tells the parser what a name is.

use ast::NameKind;

use super::{LookupKind, NestedName};
use crate::prelude::*;

impl<'a> ast::Names<'a> for Sema<'a> {
    fn classify(
        &mut self,
        qualifier: ast::Qualifier<'a>,
        symbol: Symbol,
        at: TokenId,
        within: ast::Qualifier<'a>,
    ) -> ast::Classification {
        self.for_parser(within, |sema| {
            let (kind, is_dependent) = sema.watching_dependence(|sema| sema.name_kind(qualifier, symbol, at));
            ast::Classification { kind, is_dependent }
        })
    }

    fn may_be_current_instantiation(
        &mut self,
        qualifier: ast::Qualifier<'a>,
        within: ast::Qualifier<'a>,
    ) -> bool {
        let Some(class) = qualifier.segments.last() else { return false };
        let ast::Identifier::Plain(word) = class.id else { return false };
        self.for_parser(within, |sema| {
            match sema.lookup(Key::Word(word), class.at, LookupKind::NestedNames).as_deref() {
                Ok(&[Entity::Tag(ty) | Entity::Alias(ty)])
                    if let Some(record) = sema.program.types.record(ty) =>
                {
                    sema.scopes
                        .outwards(sema.context.scope)
                        .any(|scope| sema.record_of_scope(scope) == Some(record))
                }
                _ => false,
            }
        })
    }

    fn is_member_template(
        &mut self,
        object: &'a ast::Expression<'a>,
        operator: MemberOperator,
        symbol: Symbol,
    ) -> Option<bool> {
        self.for_parser(ast::Qualifier::default(), |sema| {
            let object = sema.member_object(object, operator).ok()?;
            let found = sema.find_member(object.ty, Key::Word(symbol), object.at).ok()?;
            Some(
                found
                    .iter()
                    .any(|it| matches!(it, Entity::FunctionTemplate(_) | Entity::VariableTemplate(_))),
            )
        })
    }
}

impl<'a> Sema<'a> {
    /// The parser only asks what kind of name this is. Errors are dropped here, and found again when the finished
    /// syntax is analysed.
    fn for_parser<T>(&mut self, within: ast::Qualifier<'a>, answer: impl FnOnce(&mut Self) -> T) -> T {
        let context = Context { is_evaluated: false, errors: ErrorMode::Probe, ..self.context };
        self.apart_from_dependence(|sema| {
            sema.in_context(context, |sema| {
                // In a class only a friend has a qualified name, and the rest of it still sees that class.
                if let Ok(Some(NestedName::Scope(home))) = sema.nested_name(within)
                    && sema.record_of_scope(sema.declaring_scope()).is_none()
                {
                    sema.context.scope = sema.scopes.enter(home, sema.context.scope);
                }
                answer(sema)
            })
        })
    }
    fn name_kind(&mut self, qualifier: ast::Qualifier<'a>, symbol: Symbol, at: TokenId) -> NameKind {
        let key = Key::Word(symbol);
        let found = match self.nested_name(qualifier) {
            Ok(None) => self.lookup(key, at, LookupKind::WholePacks),
            Ok(Some(NestedName::Scope(scope))) if self.names_constructor(scope, symbol) => {
                return NameKind::Constructor;
            }
            Ok(Some(NestedName::Scope(scope))) => self.lookup_in(scope, key, at, LookupKind::Anything),
            Ok(Some(NestedName::Dependent(_))) | Err(_) => return NameKind::Dependent,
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
            Some(Entity::Concept(_)) => NameKind::Concept,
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

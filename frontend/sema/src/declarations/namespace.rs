//! Namespaces, their aliases, and `using`.

use crate::names::{Container, Interest};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn namespace(
        &mut self,
        path: &[Symbol],
        is_inline: bool,
        attributes: &'a [ast::Attribute<'a>],
        body: TokenRange,
        at: TokenId,
    ) -> Result<()> {
        let ScopeKind::Namespace(mut namespace) = self.scopes[self.context.scope].kind else {
            bail!(self, at, "namespaces can only be defined in global or namespace scope");
        };
        if path.is_empty() {
            namespace = self.open_namespace(Namespace::new(None, Some(namespace), is_inline), at)?;
        }
        for &name in path {
            namespace = self.open_namespace(Namespace::new(Some(name), Some(namespace), is_inline), at)?;
        }
        self.apply_namespace_attributes(namespace, attributes, body)?;
        self.in_scope(self.scopes.of_namespace[namespace], |sema| sema.declarations(body));
        Ok(())
    }

    fn open_namespace(&mut self, namespace: Namespace<'a>, at: TokenId) -> Result<NamespaceId> {
        let outer = self.scopes.of_namespace[namespace.parent.unwrap_or(NamespaceId::GLOBAL)];
        let existing = match namespace.name {
            Some(name) => {
                self.previous_declaration(outer, name, at).and_then(|previous| match previous.entity {
                    Entity::Namespace(existing) => Some(existing),
                    _ => None,
                })
            }
            None => self.scopes[outer]
                .directives
                .iter()
                .map(|&(_, id)| id)
                .find(|&id| self.program[id].name.is_none()),
        };
        if let Some(existing) = existing {
            return Ok(existing);
        }

        let id = self.program.namespaces.push(namespace);
        let scope = self.scopes.open(outer, ScopeKind::Namespace(id));
        self.scopes.of_namespace.push(scope);
        if let Some(name) = namespace.name {
            self.declare_name(outer, name, Entity::Namespace(id), at)?;
        }
        if namespace.is_inline || namespace.name.is_none() {
            self.scopes.add_directive(outer, id, at);
        }
        Ok(id)
    }

    fn namespace_named(&mut self, name: &ast::Name<'a>) -> Result<NamespaceId> {
        match self.lookup_name(name, Interest::Containers)?[..] {
            [Entity::Namespace(namespace)] => Ok(namespace),
            _ => {
                bail!(self, name.last.at, "no namespace named '{}'", self.program.unit.spelling(name.last.at))
            }
        }
    }

    pub(super) fn namespace_alias(&mut self, alias: Symbol, name: &ast::Name<'a>, at: TokenId) -> Result<()> {
        let namespace = self.namespace_named(name).inspect_err(|_| self.declare_invalid(alias, at))?;
        self.declare_name(self.context.scope, alias, Entity::Namespace(namespace), at)
    }

    pub(super) fn using_directive(&mut self, name: &ast::Name<'a>) -> Result<()> {
        let namespace = self.namespace_named(name)?;
        self.scopes.add_directive(self.context.scope, namespace, name.last.at);
        Ok(())
    }

    pub(super) fn using_declaration(&mut self, name: &'a ast::Name<'a>) -> Result<()> {
        let (scope, key, at) = (self.context.scope, self.key_of(&name.last)?, name.last.at);
        let record = self.record_of_scope(scope);
        if let (Some(record), Some(base)) = (record, self.constructors_named(name)?) {
            return self.inherit_constructors(record, base, at);
        }
        let found = self.lookup_name(name, Interest::Anything)?;
        if found.is_empty() {
            let error = self.undeclared_name(name);
            self.scopes.bind(scope, key, Entity::Invalid, at);
            return Err(error);
        }
        for entity in found {
            if record.is_some_and(|record| self.records[record].access == Access::Public)
                && let Some(home) = self.class_of_member(entity)
            {
                self.records[home].exposed.push(entity);
            }
            match key {
                _ if self.scopes[scope].bindings(key).iter().any(|binding| binding.entity == entity) => {}
                Key::Word(word) if !entity.is_function() => self.declare_name(scope, word, entity, at)?,
                _ => self.scopes.bind(scope, key, entity, at),
            }
        }
        Ok(())
    }

    /// The class in `using Base::Base;`, which may go by a typedef's or a template parameter's name.
    fn constructors_named(&mut self, name: &'a ast::Name<'a>) -> Result<Option<RecordId>> {
        let (Some(class), Some(Container::Scope(scope))) =
            (name.qualifier.segments.last(), self.container(name.qualifier)?)
        else {
            return Ok(None);
        };
        let ast::Identifier::Plain(word) = name.last.id else { return Ok(None) };
        let repeats = matches!(class.id, ast::Identifier::Plain(class) if class == word)
            || self.names_constructor(scope, word);
        Ok(self.record_of_scope(scope).filter(|_| repeats))
    }

    fn class_of_member(&self, member: Entity<'a>) -> Option<RecordId> {
        match member {
            Entity::Field(field) => Some(self.program[field].record),
            _ => {
                if let Owner::Record(record) = self.owner_of_function(member)? {
                    Some(record)
                } else {
                    None
                }
            }
        }
    }
}

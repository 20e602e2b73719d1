//! Namespaces, their aliases, and `using`.

use crate::names::{LookupKind, NestedName};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn namespace(
        &mut self,
        path: &[ast::NamespaceName],
        attributes: &'a [ast::Attribute<'a>],
        body: TokenRange,
        at: TokenId,
    ) -> Result<()> {
        let ScopeKind::Namespace(mut namespace) = self.scopes[self.context.scope].kind else {
            bail!(self, at, diag::LocalNamespace);
        };
        for &ast::NamespaceName { name, is_inline } in path {
            namespace = self.open_namespace(Namespace::new(name, Some(namespace), is_inline), at)?;
        }
        self.apply_namespace_attributes(namespace, attributes, body)?;
        self.in_scope(self.scopes.of_namespace[namespace], |sema| sema.declarations(body));
        Ok(())
    }

    fn open_namespace(&mut self, namespace: Namespace<'a>, at: TokenId) -> Result<NamespaceId> {
        let outer = self.scopes.of_namespace[namespace.parent.unwrap_or(NamespaceId::GLOBAL)];
        let existing = match namespace.name {
            Some(name) => self.existing_namespace(outer, name),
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

    /// A definition may reopen a namespace that belongs to an inline one.
    fn existing_namespace(&self, scope: ScopeId, name: Symbol) -> Option<NamespaceId> {
        let own =
            self.scopes[scope].bindings(Key::Word(name)).iter().find_map(|binding| match binding.entity {
                Entity::Namespace(existing) => Some(existing),
                _ => None,
            });
        let mut inline = self.scopes[scope].directives.iter().map(|&(_, id)| id).filter(|&id| {
            self.program[id].is_inline
                && self.program[id].parent.map(Owner::Namespace) == Some(self.scopes[scope].owner)
        });
        own.or_else(|| inline.find_map(|id| self.existing_namespace(self.scopes.of_namespace[id], name)))
    }

    pub(super) fn using_enum(&mut self, name: &'a ast::Name<'a>) -> Result<()> {
        let (ty, at) = (self.named_type(name)?, name.last.at);
        let TypeKind::Enum(id) = self.kind(ty) else { bail!(self, at, diag::NotAnEnumeration(ty)) };
        let scope = self.enum_scope(id);
        for (key, binding) in self.scopes[scope].in_order() {
            if let Key::Word(word) = key {
                self.declare_name(self.context.scope, word, binding.entity, at)?;
            }
        }
        Ok(())
    }

    fn namespace_named(&mut self, name: &ast::Name<'a>) -> Result<NamespaceId> {
        match self.lookup_name(name, LookupKind::NestedNames)?[..] {
            [Entity::Namespace(namespace)] => Ok(namespace),
            _ => {
                bail!(self, name.last.at, diag::UnknownNamespace(name.last.at))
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
        let mut found = self.lookup_name(name, LookupKind::Anything)?;
        if let ast::Identifier::Conversion(to) = name.last.id {
            let to = self.type_id(to)?;
            found.retain(|&mut it| self.signature_of(it).result == to);
        }
        // A function hides a class of its name, as with `stat`, but both are brought in.
        if record.is_none() && found.first().is_some_and(|it| it.is_function()) {
            found.extend(self.lookup_name(name, LookupKind::Tags)?);
        }
        if found.is_empty() {
            let error = self.undeclared_name(name);
            self.scopes.bind(scope, key, Entity::Invalid, at);
            return Err(error);
        }
        for entity in found {
            if let Some((record, home)) = record.zip(self.class_of_member(entity)) {
                let access = self.records[record].access;
                self.records[home].exposed.push((entity, record, access));
            }
            match key {
                _ if self.scopes[scope].bindings(key).iter().any(|binding| binding.entity == entity) => {}
                Key::Word(word) if !entity.is_function() && !matches!(entity, Entity::Tag(_)) => {
                    self.declare_name(scope, word, entity, at)?
                }
                _ => self.scopes.bind(scope, key, entity, at),
            }
        }
        Ok(())
    }

    /// The class in `using Base::Base;`, which may go by a typedef's or a template parameter's name.
    fn constructors_named(&mut self, name: &'a ast::Name<'a>) -> Result<Option<RecordId>> {
        let (Some(class), Some(NestedName::Scope(scope))) =
            (name.qualifier.segments.last(), self.nested_name(name.qualifier)?)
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
            Entity::Variable(id) if let Owner::Record(record) = self.program[id].owner => Some(record),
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

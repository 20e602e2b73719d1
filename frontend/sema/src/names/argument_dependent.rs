//! Argument-dependent look-up, as [basic.lookup.argdep] describes it.

use super::{Friend, LookupKind};
use crate::prelude::*;
use crate::templates::flattened;

#[derive(Default)]
struct Associated {
    namespaces: SmallVec<[NamespaceId; 4]>,
    classes: SmallVec<[RecordId; 8]>,
    /// The classes whose bases and template arguments have been added as well.
    visited: SmallVec<[RecordId; 8]>,
}

impl<'a> Sema<'a> {
    /// Adds the functions called `key` that the arguments' namespaces declare, or their classes befriend.
    pub fn add_argument_dependent(&mut self, key: Key, arguments: &[Clause<'a>], found: &mut Entities<'a>) {
        let Some(last) = arguments.last() else { return };
        let at = self.point_of_lookup(last.at());
        let mut associated = Associated::default();
        for argument in arguments {
            match *argument {
                Clause::Value(value) => self.add_associated(value.ty, value.at, &mut associated),
                Clause::Overloads(overloads) => {
                    for &function in overloads.functions {
                        let signature = self.signature_of(function);
                        for &part in signature.parameters.iter().chain([&signature.result]) {
                            self.add_associated(part, overloads.at, &mut associated);
                        }
                    }
                }
                Clause::List(_) => {}
            }
        }
        let mut more = Entities::new();
        for namespace in associated.namespaces {
            self.collect_bindings(
                self.scopes.of_namespace[namespace],
                key,
                at,
                LookupKind::FreeFunctions,
                &mut more,
            );
        }
        let name = key.function_name();
        for &friend in associated.classes.iter().flat_map(|&class| &self.records[class].friends) {
            match friend {
                Friend::Function(id)
                    if self.program[id].name == name && self.program[id].instance.is_none() =>
                {
                    more.push(Entity::Function(id))
                }
                Friend::Template(id)
                    if self.program[id].name == name
                        && matches!(self.program[id].kind, TemplateKind::Function(_)) =>
                {
                    more.push(Entity::FunctionTemplate(id))
                }
                _ => {}
            }
        }
        for entity in more {
            if self.is_free_function(entity) && !found.contains(&entity) {
                found.push(entity);
            }
        }
    }

    /// Whether a block around this point declares a function called `key`.
    pub fn is_declared_in_block(&self, key: Key) -> bool {
        let mut scopes = self.scopes.outwards(self.context.scope).map(|scope| &self.scopes[scope]);
        scopes.any(|scope| scope.declares_function && !scope.bindings(key).is_empty())
    }

    fn add_associated(&mut self, ty: Type, at: TokenId, associated: &mut Associated) {
        match self.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) | TypeKind::Array(inner, _) => {
                self.add_associated(inner, at, associated)
            }
            TypeKind::MemberPointer { class, member } => {
                self.add_associated(class, at, associated);
                self.add_associated(member, at, associated);
            }
            TypeKind::Function(signature) => {
                for &part in signature.parameters.iter().chain([&signature.result]) {
                    self.add_associated(part, at, associated);
                }
            }
            TypeKind::Enum(id) => self.add_owner(self.program[id].name.owner, associated),
            TypeKind::Record(record) if !associated.visited.contains(&record) => {
                associated.visited.push(record);
                // Its bases and friends are known only once it is instantiated.
                self.is_complete(ty, at);
                self.add_class(record, associated);
                self.add_owner(self.program[record].name.owner, associated);
                for argument in flattened(self.program[record].instance.map_or(&[], |it| it.arguments)) {
                    match argument {
                        TemplateArgument::Type(argument) => self.add_associated(argument, at, associated),
                        TemplateArgument::Template(TemplateName::Known(template)) => {
                            self.add_owner(self.program[template].owner, associated)
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    /// Adds a class and its bases, but not their template arguments.
    fn add_class(&self, record: RecordId, associated: &mut Associated) {
        if !associated.classes.contains(&record) {
            associated.classes.push(record);
        }
        self.add_namespace_of(Owner::Record(record), &mut associated.namespaces);
        for base in self.bases_of(record) {
            self.add_class(base, associated);
        }
    }

    fn add_owner(&self, owner: Owner, associated: &mut Associated) {
        if let Owner::Record(outer) = owner
            && !associated.classes.contains(&outer)
        {
            associated.classes.push(outer);
        }
        self.add_namespace_of(owner, &mut associated.namespaces);
    }

    /// An inline namespace and its parent are associated together.
    fn add_namespace_of(&self, owner: Owner, namespaces: &mut SmallVec<[NamespaceId; 4]>) {
        let Owner::Namespace(namespace) = owner else {
            return self.add_namespace_of(self.program.parent(owner).unwrap_or(Owner::GLOBAL), namespaces);
        };
        if namespaces.contains(&namespace) {
            return;
        }
        namespaces.push(namespace);
        let directives = &self.scopes[self.scopes.of_namespace[namespace]].directives;
        for inner in directives.iter().map(|&(_, inner)| inner).chain([namespace]) {
            if let Namespace { is_inline: true, parent: Some(parent), .. } = self.program[inner]
                && (inner == namespace || parent == namespace)
            {
                self.add_namespace_of(Owner::Namespace(inner), namespaces);
                self.add_namespace_of(Owner::Namespace(parent), namespaces);
            }
        }
    }
}

//! Argument-dependent look-up.

use super::{EVERYWHERE, Friend, Interest};
use crate::prelude::*;
use crate::templates::flattened;

#[derive(Default)]
struct Associated {
    namespaces: SmallVec<[NamespaceId; 4]>,
    classes: SmallVec<[RecordId; 4]>,
}

impl<'a> Sema<'a> {
    /// Adds the functions called `key` that the arguments' namespaces declare, or their classes befriend.
    pub fn add_argument_dependent(&mut self, key: Key, arguments: &[Source<'a>], found: &mut Entities<'a>) {
        let mut associated = Associated::default();
        for argument in arguments {
            if let Source::Value(value) = argument {
                // Its bases and friends are known only once it is instantiated.
                self.is_complete(self.program.types.pointee(value.ty).unwrap_or(value.ty), value.at);
                self.add_associated(value.ty, &mut associated);
            }
        }
        let mut more = Entities::new();
        for namespace in associated.namespaces {
            self.collect(
                self.scopes.of_namespace[namespace],
                key,
                EVERYWHERE,
                Interest::FreeFunctions,
                &mut more,
            );
        }
        let friends = associated.classes.iter().flat_map(|&class| &self.records[class].friends);
        more.extend(friends.filter_map(|&friend| match friend {
            Friend::Function(id)
                if self.program[id].name == key.function_name() && self.program[id].instance.is_none() =>
            {
                Some(Entity::Function(id))
            }
            Friend::Template(id)
                if let Template { kind: TemplateKind::Function(_), name, .. } = self.program[id]
                    && name == key.function_name() =>
            {
                Some(Entity::FunctionTemplate(id))
            }
            _ => None,
        }));
        for entity in more {
            if self.is_free_function(entity) && !found.contains(&entity) {
                found.push(entity);
            }
        }
    }

    fn add_associated(&self, ty: Type, associated: &mut Associated) {
        match self.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) | TypeKind::Array(inner, _) => {
                self.add_associated(inner, associated)
            }
            TypeKind::Function(signature) => {
                for &part in signature.parameters.iter().chain([&signature.result]) {
                    self.add_associated(part, associated);
                }
            }
            TypeKind::Enum(id) => self.add_owner(self.program[id].name.owner, associated),
            TypeKind::Record(record) if !associated.classes.contains(&record) => {
                associated.classes.push(record);
                self.bases_of(record).for_each(|base| self.add_associated(self.program[base].ty, associated));
                for argument in
                    self.program[record].instance.iter().flat_map(|instance| flattened(instance.arguments))
                {
                    if let TemplateArgument::Type(argument) = argument {
                        self.add_associated(argument, associated);
                    }
                }
                self.add_owner(self.program[record].name.owner, associated);
            }
            _ => {}
        }
    }

    fn add_owner(&self, owner: Owner, associated: &mut Associated) {
        match owner {
            Owner::Record(outer) => self.add_associated(self.program[outer].ty, associated),
            _ => self.add_namespace_of(owner, &mut associated.namespaces),
        }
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

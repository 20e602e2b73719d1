//! ABI tags, with which libstdc++ keeps its two `std::string`s apart.
//!
//! A tag follows its entity's name, as `B5cxx11`. A function whose result has a tag takes that tag too, unless its
//! name or its parameters show it already, and so does a variable from its type: `std::string f()` is
//! `_Z1fB5cxx11v`. An inline namespace gives its tags to its members, where its own name stands for them.

use chevronc_sema::tree::{Definition, FunctionName, Owner, Type, TypeKind};

use super::names::Entity;
use super::{Mangler, Spelling};

impl<'p, 'a> Mangler<'p, 'a> {
    pub(super) fn abi_tags(&mut self, entity: Entity<'a>) {
        let program = self.program;
        let (written, implicit) = match entity {
            Entity::Namespace(id) => return self.seen_tags.extend(program[id].abi_tags),
            Entity::Record(id) => (program[id].symbol.abi_tags, Vec::new()),
            Entity::Function(id, _) => {
                (program[id].symbol.abi_tags, self.implicit_tags(Definition::Function(id)))
            }
            Entity::Variable(id) => {
                (program[id].symbol.abi_tags, self.implicit_tags(Definition::Variable(id)))
            }
            Entity::Enum(_) | Entity::Field(_) | Entity::Template(_) | Entity::Specialization(_) => return,
        };
        let mut tags = implicit;
        tags.extend(written);
        tags.sort_unstable();
        tags.dedup();
        for tag in tags {
            self.push("B");
            self.source_name(tag);
            self.seen_tags.push(tag);
        }
    }

    /// The tags that the entity's type has and its name lacks. They are found by mangling both on the side.
    pub(super) fn implicit_tags(&self, entity: Definition) -> Vec<&'a str> {
        let Some(ty) = self.unmangled_type(entity).filter(|_| !self.awaiting_tags.contains(&entity)) else {
            return Vec::new();
        };
        let mut tags = self.tags_seen_by(entity, |mangler| mangler.ty(ty));
        if !tags.is_empty() {
            let shown = self.tags_seen_by(entity, |mangler| match entity {
                Definition::Function(id) => mangler.function_encoding(id, Spelling::Plain),
                Definition::Variable(id) => mangler.name(Entity::Variable(id)),
            });
            tags.retain(|tag| !shown.contains(tag));
        }
        tags
    }

    /// The type that a symbol leaves out, if it could have tags.
    fn unmangled_type(&self, entity: Definition) -> Option<Type> {
        let program = self.program;
        let ty = match entity {
            Definition::Function(id) if program[id].instance.is_some() => return None,
            Definition::Function(id) if program[id].name == FunctionName::Conversion => return None,
            Definition::Function(id) => program.signature(id).result,
            Definition::Variable(id) => program[id].ty,
        };
        let is_scalar =
            program.integer_shape(ty).is_some() && !matches!(program.types.kind(ty), TypeKind::Enum(_));
        (!ty.is_void() && !is_scalar).then_some(ty)
    }

    fn tags_seen_by(&self, entity: Definition, write: impl FnOnce(&mut Mangler<'p, 'a>)) -> Vec<&'a str> {
        let mut mangler = Mangler::new(self.program, "", Owner::GLOBAL);
        mangler.awaiting_tags = [&self.awaiting_tags[..], &[entity]].concat();
        write(&mut mangler);
        mangler.seen_tags
    }
}

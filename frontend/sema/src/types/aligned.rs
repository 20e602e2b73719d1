//! Typedefs with an `aligned` attribute.
//!
//! The alignment is no part of the type: as with g++, a template's argument loses it. It applies where the
//! typedef's name is written, to a variable, a field, another typedef or an `alignof`. A pointer does not show
//! which name it was made with, so one that lowers an alignment lowers it behind every such pointer in the unit.

use crate::names::{LookupKind, NestedName};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct AlignedTypedef {
    scope: ScopeId,
    ty: Type,
    alignment: u32,
}

impl<'a> Sema<'a> {
    pub fn align_typedef(
        &mut self,
        name: Symbol,
        ty: Type,
        alignment: Option<u32>,
        at: TokenId,
    ) -> Result<()> {
        let Some(alignment) = alignment else { return Ok(()) };
        // An instruction for vectors faults on an address that is less aligned than it assumes.
        let is_trusted = self.program.unit.is_system(at) && !self.is_vector(ty);
        if !is_trusted && alignment < self.alignment_of(ty, at)? {
            let element = self.program.types.innermost_element(ty).unqualified();
            let least = self.program.lowered_alignments.entry(element).or_insert(alignment);
            *least = alignment.min(*least);
        }
        let typedef = AlignedTypedef { scope: self.declaring_scope(), ty, alignment };
        self.aligned_typedefs.entry(name).or_default().push(typedef);
        Ok(())
    }

    /// The alignment that a declaration takes from the typedef that it names, as itself or as an array of it.
    pub fn typedef_alignment(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        declarator: &ast::Declarator<'a>,
    ) -> Option<u32> {
        let ast::TypeSpecifier::Named(name) = specifiers.ty else { return None };
        let ast::Identifier::Plain(word) = name.last.id else { return None };
        let typedefs = self.aligned_typedefs.get(&word)?.clone();
        if !declarator.derivations.iter().all(|derivation| matches!(derivation, ast::Derivation::Array(..))) {
            return None;
        }
        let mut attributes = specifiers.attributes.iter().chain(declarator.attributes);
        if attributes.any(|it| matches!(self.attribute_name(it), "mode" | "vector_size" | "ext_vector_type"))
        {
            return None;
        }
        let [Entity::Alias(ty)] = self.lookup_name(name, LookupKind::Anything).ok()?[..] else { return None };
        let searched: Vec<_> = match self.nested_name(name.qualifier).ok()? {
            Some(NestedName::Scope(scope)) => vec![scope],
            _ => self.scopes.outwards(self.context.scope).collect(),
        };
        // With no such scope, the name comes from a base or through a using-directive.
        let declares = |&scope: &ScopeId| {
            self.scopes[scope].bindings(Key::Word(word)).iter().any(|it| it.entity == Entity::Alias(ty))
        };
        let home = searched.into_iter().find(declares);
        let found =
            typedefs.iter().find(|typedef| typedef.ty == ty && home.is_none_or(|home| home == typedef.scope));
        found.map(|typedef| typedef.alignment)
    }

    /// The same for `using name = id;`, with what its own attributes ask for.
    pub fn alias_alignment(&mut self, id: &'a ast::TypeId<'a>) -> Result<Option<u32>> {
        let own = self.alignment_in(&[id.specifiers.attributes, id.declarator.attributes])?;
        Ok(own.or_else(|| self.typedef_alignment(id.specifiers, &id.declarator)))
    }

    /// An instance of an alias template is only a type, so it has nowhere to keep an alignment.
    pub fn refuse_aligned_alias_template(&self, id: &ast::TypeId<'a>) -> Result<()> {
        let mut attributes = id.specifiers.attributes.iter().chain(id.declarator.attributes);
        match attributes
            .find(|it| self.attribute_name(it) == "aligned" && !self.program.unit.is_system(it.at))
        {
            Some(attribute) => bail!(self, attribute.at, diag::UnsupportedAlignedAliasTemplate),
            None => Ok(()),
        }
    }

    /// What `alignof` and `alignas` make of a type as it is written.
    pub fn written_alignment(&mut self, id: &'a ast::TypeId<'a>, at: TokenId) -> Result<u32> {
        let ty = self.known_type(id)?;
        let natural = self.alignment_of(ty, at)?;
        Ok(self.typedef_alignment(id.specifiers, &id.declarator).unwrap_or(natural))
    }
}

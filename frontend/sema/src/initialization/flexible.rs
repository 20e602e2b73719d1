//! GNU's initialisers of flexible array members. The variable grows to hold the elements.

use crate::prelude::*;

impl<'a> Program<'a> {
    /// The type, with its length, of the elements that a struct's initialiser gives its flexible array member.
    pub fn flexible_part(&self, initializer: Operand<'a>) -> Option<Type> {
        let ExpressionKind::Aggregate(aggregate) = initializer.kind else { return None };
        let &(index, part) = aggregate.parts.last()?;
        let field = self[self.types.record(initializer.ty)?].fields[index as usize];
        let is_flexible = matches!(self.types.kind(self[field].ty), TypeKind::Array(_, Extent::Unknown));
        (is_flexible && self.layout_of(part.ty)?.size > 0).then_some(part.ty)
    }
}

impl<'a> Sema<'a> {
    pub fn has_flexible_array(&self, ty: Type) -> bool {
        let last = self.program.types.record(ty).and_then(|record| self.program[record].fields.last());
        last.is_some_and(|&field| {
            matches!(self.kind(self.program[field].ty), TypeKind::Array(_, Extent::Unknown))
        })
    }
}

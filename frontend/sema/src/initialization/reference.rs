//! Binding references, and extending the lives of the temporaries that they bind to.

use super::Style;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn bind_reference(
        &mut self,
        reference: Type,
        value: Operand<'a>,
        style: Style,
    ) -> Result<Operand<'a>> {
        let referent = self.program.types.without_reference(reference);
        if let Some(base) = self.program.types.record(referent)
            && self.is_base_of(referent, value.ty, value.at)
            && self.binds_directly(reference, value)
        {
            self.check_base_access(value.ty, referent, value.at)?;
            return self.as_base(self.materialized(value), base);
        }
        if self.is_reference_related(referent, value.ty) || self.is_base_of(referent, value.ty, value.at) {
            if !self.binds_directly(reference, value) {
                return Err(self.binding_error(reference, value));
            }
            let value = if self.is_bit_field(value) { self.rvalue(value)? } else { value };
            if value.is_glvalue() {
                return Ok(value);
            }
            let ty = value.ty.with(referent.qualifiers());
            return Ok(self.alloc(Expression { ty, ..*self.materialized(value) }));
        }
        let converted = match self.is_record(referent) || self.is_record(value.ty) {
            true => self.convert_by_user(value, reference, style)?,
            false if self.accepts_rvalues(reference) => self.initialize_scalar(referent, value)?,
            false => return Err(self.binding_error(reference, value)),
        };
        self.bind_reference(reference, converted, style)
    }

    fn binding_error(&self, reference: Type, value: Operand<'a>) -> Error {
        let what = match value.category {
            Category::Lvalue if self.is_bit_field(value) => "a bit-field",
            Category::Lvalue => "an lvalue",
            _ => "a temporary",
        };
        let (reference, ty) = (self.quoted(reference), self.quoted(value.ty));
        self.error(value.at, format!("reference of type {reference} cannot bind to {what} of type {ty}"))
    }

    /// A variable's initialiser, with each temporary that it binds a reference to living as long as the variable.
    pub fn extend_temporaries(&mut self, initializer: Operand<'a>, storage: Storage) -> Result<Operand<'a>> {
        let kind = match initializer.kind {
            ExpressionKind::Temporary(value, _) => {
                let value = self.extend_temporaries(value, storage)?;
                let value = self.alloc(Expression { ty: initializer.ty, ..*value });
                match storage {
                    Storage::Automatic => ExpressionKind::Temporary(value, Lifetime::Block),
                    _ => ExpressionKind::Variable(self.hidden_static(value)?),
                }
            }
            ExpressionKind::Field(object, field) if !self.is_reference(self.program[field].ty) => {
                ExpressionKind::Field(self.extend_temporaries(object, storage)?, field)
            }
            ExpressionKind::Convert(conversion @ (Conversion::Identity | Conversion::ToBase), inner)
                if initializer.is_glvalue() =>
            {
                ExpressionKind::Convert(conversion, self.extend_temporaries(inner, storage)?)
            }
            ExpressionKind::Index(pointer, index)
                if let ExpressionKind::Convert(Conversion::Decay, array) = pointer.kind =>
            {
                let array = self.extend_temporaries(array, storage)?;
                ExpressionKind::Index(self.converted(Conversion::Decay, array, pointer.ty), index)
            }
            ExpressionKind::Aggregate(&aggregate)
                if let (Some(_), [(_, first), length]) =
                    (self.listed_type(initializer.ty), aggregate.parts)
                    && let ExpressionKind::Convert(_, array) = first.kind =>
            {
                let array = self.extend_temporaries(array, storage)?;
                let parts = [(0, self.rvalue(array)?), *length];
                ExpressionKind::Aggregate(
                    self.alloc(Aggregate { parts: self.alloc_slice(&parts), ..aggregate }),
                )
            }
            ExpressionKind::Aggregate(&aggregate)
                if aggregate.parts.iter().any(|(_, part)| part.is_glvalue()) =>
            {
                let parts = self.map_slice(aggregate.parts, |sema, (index, part)| {
                    Ok((index, sema.extend_temporaries(part, storage)?))
                })?;
                ExpressionKind::Aggregate(self.alloc(Aggregate { parts, ..aggregate }))
            }
            _ => return Ok(initializer),
        };
        Ok(self.alloc(Expression { kind, ..*initializer }))
    }
}

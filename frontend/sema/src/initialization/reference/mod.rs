//! Binding references.

mod extension;

use super::InitializationStyle;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn bind_reference(
        &mut self,
        reference: Type,
        value: Operand<'a>,
        style: InitializationStyle,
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
            Category::Lvalue if self.is_bit_field(value) => diag::ValueKind::BitField,
            Category::Lvalue => diag::ValueKind::Lvalue,
            _ => diag::ValueKind::Temporary,
        };
        self.error(value.at, diag::ReferenceBinding(reference, what, value.ty))
    }
}

//! The lengths of variable-length arrays. A hidden variable holds each, and a lambda that needs one captures a copy.

use super::Captured;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// The value of the hidden variable `length`, which may belong to an enclosing function.
    pub fn variable_length(&mut self, length: VariableId, at: TokenId) -> Result<Operand<'a>> {
        let is_foreign =
            self.context.function.is_some_and(|it| self.program[length].owner != Owner::Function(it));
        if !is_foreign || !self.context.is_evaluated {
            return self.rvalue(self.variable(length, at));
        }
        if let Some(record) = self.context.closure
            && self.records[record].is_being_defined
            && !self.closure(record).is_convertible
        {
            self.capture_length(record, length, at)?;
        }
        match self.existing_capture(Captured::Variable(length), at) {
            Some(field) => self.rvalue(field),
            None => bail!(self, at, diag::UnsupportedOuterArrayLength),
        }
    }

    /// Captures each length that a capture of this type needs. A generic lambda could not do so later.
    pub(super) fn capture_lengths(&mut self, record: RecordId, ty: Type, at: TokenId) -> Result<()> {
        match self.kind(ty) {
            TypeKind::Array(element, Extent::Variable(length)) => {
                self.capture_length(record, length, at)?;
                self.capture_lengths(record, element, at)
            }
            TypeKind::Array(inner, _) | TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) => {
                self.capture_lengths(record, inner, at)
            }
            _ => Ok(()),
        }
    }

    fn capture_length(&mut self, record: RecordId, length: VariableId, at: TokenId) -> Result<()> {
        let subject = Captured::Variable(length);
        if self.closure(record).position_of(subject).is_none() {
            let outer = self.closure(record).outer;
            let value = self.in_context(outer, |sema| sema.variable_length(length, at))?;
            self.push_capture(record, subject, Type::SIZE, value)?;
        }
        Ok(())
    }
}

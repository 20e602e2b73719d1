//! Whether the constraints of inline assembly agree with its operands and its result.

use super::expectations::Typing;
use super::{Check, require};
use crate::{Asm, Constraint, TypeId};

impl Typing<'_> {
    pub(super) fn asm(&self, asm: &Asm) -> Check<TypeId> {
        let taken: Vec<_> = asm.constraints().filter(|constraint| constraint.takes_operand()).collect();
        let given = asm.operands().count();
        require!(given == taken.len(), "the constraints call for {} operands, not {given}", taken.len());
        for (constraint, operand) in taken.into_iter().zip(asm.operands()) {
            let is_in_memory = constraint == Constraint::Memory;
            require!(
                operand.is_in_memory == is_in_memory,
                "an operand is 'maybe_memory' just if its constraint has a '*'"
            );
            if is_in_memory {
                self.pointee(operand.value)?;
            }
        }
        let tied = asm.tied_inputs();
        let parts = match self.verifier.module.types.as_record(self.stated) {
            Some(record) if tied.len() > 1 => record.members().iter().map(|member| member.ty).collect(),
            _ if self.stated == TypeId::VOID => Vec::new(),
            _ => vec![self.stated],
        };
        require!(
            parts.len() == tied.len(),
            "the constraints call for {} results, not {}",
            tied.len(),
            parts.len()
        );
        for (input, ty) in tied.into_iter().zip(parts) {
            input.map_or(Ok(()), |input| self.has("an input that is tied to an output", input, ty))?;
        }
        Ok(self.stated)
    }
}

//! Inline assembly that has no instructions. Cranelift has no assembler for the rest.

use chevronc_cir::{Access, Asm, TypeId};
use cranelift_codegen::ir::{InstBuilder, Value};

use super::Lowering;
use crate::{Result, needs_llvm};

impl Lowering<'_, '_> {
    /// Each output is the input that is tied to it. One that has none may have any value.
    pub(super) fn asm(&mut self, asm: &Asm, ty: TypeId) -> Result<Option<Value>> {
        if !asm.is_empty() {
            return needs_llvm("inline assembly");
        }
        self.ins().sequence_point();
        let inputs = asm.tied_inputs();
        match inputs[..] {
            [] => return Ok(None),
            [Some(input)] => return Ok(Some(self.value(input))),
            _ => {}
        }
        let outputs = self.temporary(ty)?;
        for (index, input) in (0..).zip(inputs) {
            let Some(input) = input else { continue };
            let member = self.offset_by(outputs, self.types.member_offset(ty, index) as i64);
            self.store_as(self.body.type_of(input), self.value(input), member, Access::NATURAL)?;
        }
        self.load_as(ty, outputs, Access::NATURAL).map(Some)
    }
}

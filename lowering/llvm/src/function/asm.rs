//! Inline assembly, which LLVM takes as a call.

use chevronc_cir::{Asm, AsmFlavor, Operation};
use inkwell::InlineAsmDialect;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::{AnyType, BasicMetadataTypeEnum, BasicType};

use super::Lowering;
use crate::builder::Value;

impl<'ctx> Lowering<'_, 'ctx> {
    pub(super) fn asm(&self, asm: &Asm, operation: &Operation) -> Option<Value<'ctx>> {
        self.unit.assembly.borrow_mut().add(asm, operation.location);
        let (context, operands) = (self.unit.context, operation.op.operands());
        let parameters: Vec<BasicMetadataTypeEnum> =
            operands.iter().map(|&operand| self.llvm_type(operand).into()).collect();
        let ty = match operation.results.first() {
            Some(result) => self.llvm_type(result).fn_type(&parameters, false),
            None => context.void_type().fn_type(&parameters, false),
        };
        let dialect = match asm.flavor {
            AsmFlavor::Att => InlineAsmDialect::ATT,
            AsmFlavor::Intel => InlineAsmDialect::Intel,
        };
        let (template, constraints) = (asm.template.clone(), asm.constraints.clone());
        let (aligns_stack, can_throw) = (false, false);
        let code = context.create_inline_asm(
            ty,
            template,
            constraints,
            asm.side_effects,
            aligns_stack,
            Some(dialect),
            can_throw,
        );

        let site = self.builder.call(ty, code.into(), &self.values(&operands));
        site.add_attribute(AttributeLoc::Function, self.unit.attribute("nounwind"));
        if self.unit.cir.is_device() {
            site.add_attribute(AttributeLoc::Function, self.unit.attribute("convergent"));
            if !asm.side_effects && !asm.touches_memory() {
                site.add_attribute(AttributeLoc::Function, self.unit.no_memory_access());
            }
        }
        for (index, operand) in (0..).zip(asm.operands()).filter(|(_, operand)| operand.is_in_memory) {
            let object = self.unit.types.memory(self.pointee(operand.value)).as_any_type_enum();
            let attribute =
                context.create_type_attribute(Attribute::get_named_enum_kind_id("elementtype"), object);
            site.add_attribute(AttributeLoc::Param(index), attribute);
        }
        site.try_as_basic_value().basic()
    }
}

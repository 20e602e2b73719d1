//! Calls of functions and intrinsics, and unwinding.

use inkwell::attributes::AttributeLoc;
use inkwell::basic_block::BasicBlock;
use inkwell::intrinsics::Intrinsic;
use inkwell::types::{BasicTypeEnum, FunctionType};
use inkwell::values::{BasicMetadataValueEnum, CallSiteValue, FunctionValue};
use smallvec::SmallVec;

use super::{Builder, Value, built};

impl<'ctx> Builder<'_, 'ctx> {
    pub fn call(
        &self,
        ty: FunctionType<'ctx>,
        callee: Value<'ctx>,
        arguments: &[Value<'ctx>],
    ) -> CallSiteValue<'ctx> {
        let arguments: SmallVec<[BasicMetadataValueEnum; 8]> =
            arguments.iter().map(|&value| value.into()).collect();
        built(self.inner.build_indirect_call(ty, callee.into_pointer_value(), &arguments, ""))
    }

    /// Calls a function that states no attributes for its parameters.
    pub fn call_directly(
        &self,
        function: FunctionValue<'ctx>,
        arguments: &[Value<'ctx>],
    ) -> Option<Value<'ctx>> {
        let site =
            self.call(function.get_type(), function.as_global_value().as_pointer_value().into(), arguments);
        site.set_call_convention(function.get_call_conventions());
        site.try_as_basic_value().basic()
    }

    /// Inline assembly that has effects of its own.
    pub fn assembly(
        &self,
        ty: FunctionType<'ctx>,
        template: String,
        constraints: String,
        operands: &[Value<'ctx>],
    ) -> CallSiteValue<'ctx> {
        let (has_effects, aligns_stack, can_throw) = (true, false, false);
        let context = self.unit.context;
        let code =
            context.create_inline_asm(ty, template, constraints, has_effects, aligns_stack, None, can_throw);
        self.call(ty, code.into(), operands)
    }

    /// Inline assembly that only computes a value, so that LLVM may move, merge or drop it.
    pub fn pure_assembly(
        &self,
        ty: FunctionType<'ctx>,
        template: String,
        constraints: String,
        operands: &[Value<'ctx>],
    ) -> Value<'ctx> {
        let (has_effects, aligns_stack, can_throw) = (false, false, false);
        let context = self.unit.context;
        let code =
            context.create_inline_asm(ty, template, constraints, has_effects, aligns_stack, None, can_throw);
        let site = self.call(ty, code.into(), operands);
        for attribute in
            [self.unit.no_memory_access(), self.unit.attribute("nounwind"), self.unit.attribute("willreturn")]
        {
            site.add_attribute(AttributeLoc::Function, attribute);
        }
        site.try_as_basic_value().unwrap_basic()
    }

    pub fn invoke(
        &self,
        ty: FunctionType<'ctx>,
        callee: Value<'ctx>,
        arguments: &[Value<'ctx>],
        [normal, unwind]: [BasicBlock<'ctx>; 2],
    ) -> CallSiteValue<'ctx> {
        built(self.inner.build_indirect_invoke(
            ty,
            callee.into_pointer_value(),
            arguments,
            normal,
            unwind,
            "",
        ))
    }

    pub fn landing_pad(
        &self,
        ty: BasicTypeEnum<'ctx>,
        personality: FunctionValue<'ctx>,
        caught_types: &[Value<'ctx>],
        is_cleanup: bool,
    ) -> Value<'ctx> {
        built(self.inner.build_landing_pad(ty, personality, caught_types, is_cleanup, ""))
    }

    pub fn resume(&self, in_flight: Value<'ctx>) {
        built(self.inner.build_resume(in_flight));
    }

    /// `overloads` are the types that the intrinsic's full name ends in.
    pub fn call_intrinsic(
        &self,
        name: &str,
        overloads: &[BasicTypeEnum<'ctx>],
        arguments: &[Value<'ctx>],
    ) -> CallSiteValue<'ctx> {
        let function =
            Intrinsic::find(name).and_then(|found| found.get_declaration(&self.unit.llvm, overloads));
        let function = function.unwrap_or_else(|| panic!("LLVM has no intrinsic {name}"));
        self.call(function.get_type(), function.as_global_value().as_pointer_value().into(), arguments)
    }

    /// Calls an intrinsic that yields a value.
    pub fn intrinsic(
        &self,
        name: &str,
        overloads: &[BasicTypeEnum<'ctx>],
        arguments: &[Value<'ctx>],
    ) -> Value<'ctx> {
        self.call_intrinsic(name, overloads, arguments).try_as_basic_value().unwrap_basic()
    }

    /// Calls an intrinsic that yields a value and is overloaded on the type of its first argument.
    pub fn generic_intrinsic(&self, name: &str, arguments: &[Value<'ctx>]) -> Value<'ctx> {
        self.intrinsic(name, &[arguments[0].get_type()], arguments)
    }

    pub fn next_variadic_argument(&self, list: Value<'ctx>, ty: BasicTypeEnum<'ctx>) -> Value<'ctx> {
        built(self.inner.build_va_arg(list.into_pointer_value(), ty, ""))
    }
}

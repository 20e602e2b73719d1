//! Calls of functions and of LLVM's intrinsics, and a variadic function's view of its arguments.

use chevronc_cir::{Architecture, Call, Callee, Operation, Type, ValueId};
use inkwell::intrinsics::Intrinsic;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::types::{BasicTypeEnum, FunctionType};
use inkwell::values::{CallSiteValue, FunctionValue};

use super::Lowering;
use crate::attributes::calling_convention;
use crate::builder::Value;
use crate::{Error, Result, dispatch, gpu};

impl<'ctx> Lowering<'_, 'ctx> {
    pub(super) fn call(&self, call: &Call) -> Option<Value<'ctx>> {
        if let Callee::Indirect(pointer) = call.callee
            && self.unit.machine.is_opencl()
        {
            let ty = self.unit.types.function(self.pointee(pointer));
            return dispatch::call(&self.builder, ty, self.value(pointer), &self.values(&call.arguments));
        }
        self.call_with(call, |ty, callee, arguments| self.builder.call(ty, callee, arguments))
    }

    /// `build` appends the instruction.
    pub(super) fn call_with(
        &self,
        call: &Call,
        build: impl FnOnce(FunctionType<'ctx>, Value<'ctx>, &[Value<'ctx>]) -> CallSiteValue<'ctx>,
    ) -> Option<Value<'ctx>> {
        let (ty, callee) = match call.callee {
            Callee::Direct(function) => {
                (self.unit.cir.symbols[function].ty, self.unit.symbol(function).as_pointer_value().into())
            }
            Callee::Indirect(pointer) => (self.pointee(pointer), self.value(pointer)),
        };
        let site = build(self.unit.types.function(ty), callee, &self.values(&call.arguments));
        site.set_call_convention(calling_convention(call.attributes.convention));
        self.unit
            .for_each_attribute(&call.attributes, |place, attribute| site.add_attribute(place, attribute));
        site.try_as_basic_value().basic()
    }

    pub(super) fn call_intrinsic(
        &self,
        name: &str,
        arguments: &[ValueId],
        operation: &Operation,
    ) -> Result<Option<Value<'ctx>>> {
        let result = operation.results.first().map(|result| self.llvm_type(result));
        let operands = self.values(arguments);
        let restated = gpu::retired::lower(&self.builder, name, &operands)
            .or_else(|| gpu::amdgpu::clamping_conversion(&self.builder, name, &operands, result));
        if restated.is_some() {
            return Ok(restated);
        }
        let parameters: Vec<_> = arguments.iter().map(|&argument| self.llvm_type(argument)).collect();
        let function = self
            .declare_intrinsic(&format!("llvm.{name}"), &parameters, result)
            .ok_or_else(|| Error::at(operation.location, format!("LLVM has no intrinsic 'llvm.{name}'")))?;
        let callee = function.as_global_value().as_pointer_value().into();
        Ok(self.builder.call(function.get_type(), callee, &operands).try_as_basic_value().basic())
    }

    /// Of LLVM's interfaces only the parser can work out an intrinsic's type suffixes from its signature, so
    /// it is asked to read a declaration. That is slow, and reading a register does without.
    fn declare_intrinsic(
        &self,
        name: &str,
        parameters: &[BasicTypeEnum<'ctx>],
        result: Option<BasicTypeEnum<'ctx>>,
    ) -> Option<FunctionValue<'ctx>> {
        let is_identifier = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
        let intrinsic = Intrinsic::find(name).filter(|_| is_identifier)?;
        if !intrinsic.is_overloaded()
            && parameters.is_empty()
            && let Some(known) = intrinsic.get_declaration(&self.unit.llvm, &[])
            && known.count_params() == 0
            && known.get_type().get_return_type() == result
        {
            return Some(known);
        }
        let spell = |ty: &BasicTypeEnum| ty.print_to_string().to_string();
        let result = result.as_ref().map_or("void".to_owned(), spell);
        let parameters: Vec<String> = parameters.iter().map(spell).collect();
        let declaration = format!("declare {result} @{name}({})", parameters.join(", "));

        let text = MemoryBuffer::create_from_memory_range_copy(declaration.as_bytes(), name);
        let parsed = self.unit.context.create_module_from_ir(text).ok()?;
        let function = parsed.get_first_function()?;
        let (module, full_name) = (&self.unit.llvm, function.get_name().to_str().ok()?);
        Some(
            module
                .get_function(full_name)
                .unwrap_or_else(|| module.add_function(full_name, function.get_type(), None)),
        )
    }

    pub(super) fn change_variadic_list(&self, intrinsic: &str, lists: &[ValueId]) {
        self.builder.call_intrinsic(intrinsic, &[self.llvm_type(lists[0])], &self.values(lists));
    }

    pub(super) fn variadic_argument(&self, list: ValueId, operation: &Operation) -> Result<Value<'ctx>> {
        let result = operation.results.first().expect("`va_arg` yields a value");
        let ty = self.body.type_of(result);
        let is_scalar = matches!(self.types[ty], Type::Int(_) | Type::Float(_) | Type::Pointer { .. });
        if self.unit.machine.architecture != Architecture::X86_64 {
            return Err(Error::at(operation.location, "va_arg is not supported in device code"));
        }
        if !is_scalar || self.types.size_of(ty) > 8 {
            return Err(Error::at(
                operation.location,
                "va_arg is supported only for scalars of up to 64 bits",
            ));
        }
        Ok(self.builder.next_variadic_argument(self.value(list), self.llvm_type(result)))
    }
}

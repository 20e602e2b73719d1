//! Calls that become LLVM's intrinsics, which is how code reaches an instruction that only one target has.

use chevronc_cir::{Architecture, TypeId, ValueId};
use chevronc_sema::tree::builtins::Devices;
use chevronc_sema::tree::{FunctionId, Operand};

use crate::body::BodyGenerator;
use crate::diag;

impl<'a> BodyGenerator<'_, 'a> {
    /// What follows the prefix in a declaration's `asm("llvm.NAME")`.
    pub fn labelled_intrinsic(&self, id: FunctionId) -> Option<&'a str> {
        let (function, signature) = (&self.program[id], self.program.signature(id));
        let name = function.symbol.label?.strip_prefix("llvm.").filter(|_| function.body.is_none())?;
        let mut types = signature.parameters.iter().chain([&signature.result]);
        types.all(|&ty| !self.unit.is_aggregate(ty)).then_some(name)
    }

    pub fn call_labelled_intrinsic(
        &mut self,
        name: &str,
        id: FunctionId,
        arguments: &[Operand<'a>],
    ) -> Option<ValueId> {
        self.unit.check_function_side(id, self.at);
        self.check_device_has(id);
        let operands = self.intrinsic_operands(arguments);
        let result = self.program.signature(id).result;
        let result = if result.is_void() { TypeId::VOID } else { self.unit.lower_type(result) };
        self.intrinsic(name, &operands, result)
    }

    fn check_device_has(&mut self, id: FunctionId) {
        let Some(devices) = self.program.builtin(id).and_then(|entry| entry.devices) else { return };
        let target = &self.unit.options.target;
        let is_there = match target.architecture() {
            Some(Architecture::Nvptx) => devices.has_nvidia(self.unit.compute_capability()),
            Some(Architecture::Amdgpu) => devices.has_amd(target.cpu.as_deref()),
            Some(Architecture::Spirv) if target.amd_code_object_version().is_some() => devices.has_amd(None),
            _ => devices == Devices::All,
        };
        let needed = match devices {
            _ if is_there => return,
            Devices::Nvidia(0) => diag::NeededGpu::Nvidia,
            Devices::Nvidia(capability) => diag::NeededGpu::NvidiaSince(capability),
            Devices::Amd([]) | Devices::All => diag::NeededGpu::Amd,
            Devices::Amd(families) => diag::NeededGpu::AmdFamilies(families.join(", ")),
        };
        self.unit.reject_on_device(self.at, diag::DeviceLacksBuiltin(id, needed));
    }

    /// Many intrinsics take some operands only as literals, so every constant becomes one.
    fn intrinsic_operands(&mut self, arguments: &[Operand<'a>]) -> Vec<ValueId> {
        arguments.iter().map(|&argument| self.literal_or_value(argument)).collect()
    }

    fn literal_or_value(&mut self, argument: Operand<'a>) -> ValueId {
        let Some(number) = self.folded_integer(argument).filter(|_| !argument.is_glvalue()) else {
            return self.value_or_address(argument);
        };
        match self.unit.lower_type(argument.ty) {
            TypeId::BOOL => self.build().bool(number != 0),
            ty => self.build().int(ty, number),
        }
    }
}

//! The rules of the two sides: what host and device code may call and name, and what a kernel may be.
//!
//! A `__host__ __device__` function may mention either side. Whether that is a mistake depends on the
//! sides that it is emitted for, so those errors come from CIR generation.

use crate::prelude::*;

/// How well a callee suits the calling code. Best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Preference {
    Native,
    /// From a `__host__ __device__` function, one for the side being compiled.
    SameSide,
    HostDevice,
    WrongSide,
    Never,
}

impl ExecutionSpace {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Host => "__host__",
            Self::Device => "__device__",
            Self::HostDevice => "__host__ __device__",
            Self::Kernel => "__global__",
        }
    }
}

impl MemorySpace {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Host => "__host__",
            Self::Device => "__device__",
            Self::Shared => "__shared__",
            Self::Constant => "__constant__",
            Self::Managed => "__managed__",
        }
    }
}

impl<'a> Sema<'a> {
    /// Where a function with no marker runs. One that a system header defines for every unit, as an inline function
    /// or a template, may run on the device if its body can: CIR generation tells, if the device ever needs it.
    pub fn implicit_space(
        &self,
        is_constexpr: bool,
        is_defined_in_header: bool,
        at: TokenId,
    ) -> ExecutionSpace {
        let unit = self.program.unit;
        let is_portable = is_constexpr
            || (is_defined_in_header && unit.is_system(at) && !unit.is_library(at))
            || self.defaults_to_device(at);
        if unit.language.is_gpu() && is_portable { ExecutionSpace::HostDevice } else { ExecutionSpace::Host }
    }

    pub fn defaults_to_device(&self, at: TokenId) -> bool {
        self.options.defaults_to_device && !self.program.unit.is_system(at)
    }

    /// `sizeof` and `decltype` run nothing, so they may mention either side.
    fn caller(&self) -> ExecutionSpace {
        if self.context.is_evaluated { self.context.space } else { ExecutionSpace::HostDevice }
    }

    pub fn preference(&self, callee: FunctionId) -> Preference {
        // A kernel is launched from the host, and its address may be taken on either side.
        let callee_side = match self.program[callee].space {
            _ if self.functions[callee].is_consteval => return Preference::HostDevice,
            ExecutionSpace::HostDevice => return Preference::HostDevice,
            ExecutionSpace::Kernel => return Preference::Native,
            ExecutionSpace::Host => Side::Host,
            ExecutionSpace::Device => Side::Device,
        };
        match self.caller() {
            ExecutionSpace::HostDevice if callee_side == self.preferred_side() => Preference::SameSide,
            ExecutionSpace::HostDevice => Preference::WrongSide,
            caller if caller.runs_on(callee_side) => Preference::Native,
            _ => Preference::Never,
        }
    }

    /// Within a function of one side, an unevaluated operand means the same in both compilations.
    fn preferred_side(&self) -> Side {
        match self.context.space {
            ExecutionSpace::Device | ExecutionSpace::Kernel => Side::Device,
            ExecutionSpace::Host if self.context.function.is_some() => Side::Host,
            _ => self.options.side,
        }
    }

    /// An out-of-line definition may add the device to a member's sides, and a class template's are read late.
    pub fn settle_sides(&mut self, callee: FunctionId) {
        if self.infers_space(callee) {
            self.settle_defaulted(callee);
        }
        let may_change =
            self.program.unit.language.is_gpu() && self.program[callee].space == ExecutionSpace::Host;
        if may_change
            && self.caller() != ExecutionSpace::Host
            && let Some(key) = self.definition_key(callee)
        {
            self.apply_member_definitions(self.program[callee].owner, key);
        }
    }

    pub fn check_function_side(&mut self, function: FunctionId, at: TokenId) -> Result<()> {
        self.settle_sides(function);
        if self.preference(function) == Preference::Never {
            self.fail_if_emitted(self.wrong_side_error(function, at))
        } else {
            Ok(())
        }
    }

    pub fn wrong_side_error(&self, callee: FunctionId, at: TokenId) -> Error {
        let Function { space, at: declared_at, .. } = self.program[callee];
        let caller = self.context.function.map_or(diag::Caller::Initializer, diag::Caller::Function);
        let help = match (self.program.unit.is_system(declared_at), space) {
            (true, ExecutionSpace::Host) => Note::OnlyOnHost(callee),
            (true, _) => Note::OnlyOnDevice(callee),
            (false, _) => Note::DeclareForBothSides(callee),
        };
        self.error(at, diag::WrongSideFunction(space, callee, self.context.space, caller))
            .with_note(declared_at, Note::FunctionDeclaredHere(callee))
            .with_help(help)
    }

    pub fn check_not_kernel(&self, function: FunctionId, at: TokenId) -> Result<()> {
        if self.program[function].space != ExecutionSpace::Kernel || !self.context.is_evaluated {
            return Ok(());
        }
        let help = match self.context.space.runs_on(Side::Host) {
            true => Note::LaunchKernel(function),
            false => Note::ShareDeviceFunction,
        };
        Err(self.error(at, diag::UnconfiguredKernelCall(function)).with_help(help))
    }

    pub fn check_is_kernel(&self, function: FunctionId, at: TokenId) -> Result<()> {
        if self.program[function].space == ExecutionSpace::Kernel {
            return Ok(());
        }
        Err(self
            .error(at, diag::LaunchOfNonKernel(function))
            .with_note(self.program[function].at, Note::DeclaredHere))
    }

    pub fn check_kernel_declaration(&self, kernel: &Function<'a>) -> Result<()> {
        let signature = self.program.types.signature(kernel.ty).expect("a function has a function type");
        if !signature.result.is_void() && !self.has_placeholder(signature.result) {
            bail!(self, kernel.at, diag::KernelReturnType(kernel.ty));
        }
        if kernel.has_this {
            bail!(self, kernel.at, diag::KernelIsMethod(kernel.name));
        }
        if signature.arity == Arity::Variadic {
            bail!(self, kernel.at, diag::VariadicKernel);
        }
        Ok(())
    }

    pub fn check_variable_side(&mut self, id: VariableId, at: TokenId) -> Result<()> {
        let variable = &self.program[id];
        if variable.is_automatic() || !self.context.is_evaluated {
            return Ok(());
        }
        let caller = self.context.space;
        let is_constant = variable.value.is_some() && (variable.is_constexpr || variable.ty.is_const());
        if variable.space == MemorySpace::Host && !is_constant {
            return self.check_host_variable(id, at);
        }
        if variable.symbol.is_builtin && caller == ExecutionSpace::Host {
            bail!(self, at, diag::BuiltinVariableOnHost(at));
        }
        if !matches!(variable.space, MemorySpace::Host | MemorySpace::Shared) && caller.runs_on(Side::Host) {
            self.program[id].is_used_by_host = true;
        }
        Ok(())
    }

    fn check_host_variable(&mut self, id: VariableId, at: TokenId) -> Result<()> {
        let (caller, is_device) = (self.context.space, self.options.side == Side::Device);
        let error = |sema: &Self| {
            sema.error(at, diag::HostVariableOnDevice(at, caller))
                .with_note(sema.program[id].at, Note::HostVariableDeclaredHere)
        };
        // clang leaves the device's mistakes to the device's compilation.
        if !caller.runs_on(Side::Host) && (is_device || !self.follows_clang()) {
            return Err(error(self));
        }
        if is_device && self.is_in_undecided_function() {
            self.foresee(error(self));
        }
        Ok(())
    }

    /// The host holds only a shadow of a device variable, which is good for nothing but its address.
    pub fn check_read_side(&mut self, glvalue: Operand<'a>) {
        if let Some(variable) = self.shadow_in(glvalue).filter(|&id| !self.program[id].ty.is_const()) {
            self.warn(Warning::DeviceVariableOnHost, glvalue.at, WarningText::DeviceVariableRead(variable));
        }
    }

    pub fn check_write_side(&mut self, target: Operand<'a>, at: TokenId) -> Result<()> {
        if let Some(variable) = self.shadow_in(target) {
            self.warn(Warning::DeviceVariableOnHost, at, WarningText::DeviceVariableWritten(variable));
        }
        let is_in_constant_memory =
            root_variable(target).filter(|&id| self.program[id].space == MemorySpace::Constant);
        if let Some(variable) = is_in_constant_memory.filter(|_| !self.caller().runs_on(Side::Host)) {
            let problem = diag::ConstantMemoryWrite(variable);
            if !self.follows_clang() {
                let help = Note::WriteFromHost;
                return Err(self.error(at, problem).with_help(help));
            }
            self.warn(Warning::ConstantWrite, at, problem);
        }
        Ok(())
    }

    fn shadow_in(&self, glvalue: Operand<'a>) -> Option<VariableId> {
        let is_device_only =
            |&id: &VariableId| !matches!(self.program[id].space, MemorySpace::Host | MemorySpace::Managed);
        (self.caller() == ExecutionSpace::Host)
            .then(|| root_variable(glvalue))
            .flatten()
            .filter(is_device_only)
    }
}

/// The variable that a glvalue is, or is part of.
fn root_variable(glvalue: Operand<'_>) -> Option<VariableId> {
    match glvalue.kind {
        ExpressionKind::Variable(variable) => Some(variable),
        ExpressionKind::Field(object, _)
        | ExpressionKind::Index(
            &Expression { kind: ExpressionKind::Convert(Conversion::Decay, object), .. },
            _,
        ) => root_variable(object),
        _ => None,
    }
}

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

impl Target {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Host => "__host__",
            Self::Device => "__device__",
            Self::HostDevice => "__host__ __device__",
            Self::Kernel => "__global__",
        }
    }
}

impl<'a> Sema<'a> {
    /// Where a function with no marker runs. One that a system header defines for every unit, as an inline function
    /// or a template, may run on the device if its body can: CIR generation tells, if the device ever needs it.
    pub fn unwritten_target(&self, is_constexpr: bool, is_defined_in_header: bool, at: TokenId) -> Target {
        let unit = self.program.unit;
        let is_portable =
            is_constexpr || (is_defined_in_header && unit.is_system(at) && !unit.is_library(at));
        if unit.language.is_gpu() && is_portable { Target::HostDevice } else { Target::Host }
    }

    /// `sizeof` and `decltype` run nothing, so they may mention either side.
    fn caller(&self) -> Target {
        if self.context.is_evaluated { self.context.target } else { Target::HostDevice }
    }

    pub fn preference(&self, callee: FunctionId) -> Preference {
        // A kernel is launched from the host, and its address may be taken on either side.
        let callee_side = match self.program[callee].target {
            Target::HostDevice => return Preference::HostDevice,
            Target::Kernel => return Preference::Native,
            Target::Host => Side::Host,
            Target::Device => Side::Device,
        };
        match self.caller() {
            Target::HostDevice if callee_side == self.preferred_side() => Preference::SameSide,
            Target::HostDevice => Preference::WrongSide,
            caller if caller.runs_on(callee_side) => Preference::Native,
            _ => Preference::Never,
        }
    }

    /// Within a function of one side, an unevaluated operand means the same in both compilations.
    fn preferred_side(&self) -> Side {
        match self.context.target {
            Target::Device | Target::Kernel => Side::Device,
            Target::Host if self.context.function.is_some() => Side::Host,
            _ => self.options.side,
        }
    }

    /// An out-of-line definition may add the device to a member's sides, and a class template's are read late.
    pub fn settle_sides(&mut self, callee: FunctionId) {
        let may_change = self.program.unit.language.is_gpu() && self.program[callee].target == Target::Host;
        if may_change
            && self.caller() != Target::Host
            && let Some(key) = self.definition_key(callee)
        {
            self.apply_member_definitions(self.program[callee].owner, key);
        }
    }

    pub fn check_function_side(&mut self, function: FunctionId, at: TokenId) -> Result<()> {
        self.settle_sides(function);
        if self.preference(function) == Preference::Never {
            Err(self.wrong_side_error(function, at))
        } else {
            Ok(())
        }
    }

    pub fn wrong_side_error(&self, callee: FunctionId, at: TokenId) -> Error {
        let (name, target) = (self.program.display_function(callee), self.program[callee].target);
        let caller = match self.context.function {
            Some(function) => format!("function '{}'", self.program.display_function(function)),
            None => "initializer".to_owned(),
        };
        let message = format!(
            "reference to {} function '{name}' in {} {caller}",
            target.spelling(),
            self.context.target.spelling()
        );
        let help = match (self.program.unit.is_system(self.program[callee].at), target) {
            (true, Target::Host) => {
                format!("'{name}' exists only on the host: call it there, and pass its result")
            }
            (true, _) => format!("'{name}' exists only on the device: call it from a kernel"),
            (false, _) => format!("declare '{name}' as __host__ __device__ to use it on both sides"),
        };
        self.error(at, message)
            .with_note(self.location(self.program[callee].at), "declared here")
            .with_help(help)
    }

    pub fn check_not_kernel(&self, function: FunctionId, at: TokenId) -> Result<()> {
        if self.program[function].target != Target::Kernel || !self.context.is_evaluated {
            return Ok(());
        }
        let name = self.program.display_function(function);
        let help = match self.context.target.runs_on(Side::Host) {
            true => format!("launch it with a grid and a block: {name}<<<blocks, threads>>>(...)"),
            false => "move the code that the kernels share into a __device__ function".to_owned(),
        };
        Err(self.error(at, format!("call to global function '{name}' not configured")).with_help(help))
    }

    pub fn check_is_kernel(&self, function: FunctionId, at: TokenId) -> Result<()> {
        if self.program[function].target == Target::Kernel {
            return Ok(());
        }
        let name = self.program.display_function(function);
        Err(self
            .error(at, format!("kernel call to non-global function '{name}'"))
            .with_note(self.location(self.program[function].at), "declared here")
            .with_help(format!("declare '{name}' as __global__, or call it without <<<...>>>")))
    }

    pub fn check_kernel_declaration(&self, kernel: &Function<'a>) -> Result<()> {
        let signature = self.program.types.signature(kernel.ty).expect("a function has a function type");
        if !signature.result.is_void() && !self.has_placeholder(signature.result) {
            let message =
                format!("kernel function type {} must have void return type", self.quoted(kernel.ty));
            return Err(self
                .error(kernel.at, message)
                .with_help("return results through a pointer to device memory"));
        }
        if kernel.has_this {
            bail!(self, kernel.at, "a kernel must be a free function or a static member function");
        }
        if signature.arity == Arity::Variadic {
            bail!(self, kernel.at, "a kernel cannot be variadic");
        }
        Ok(())
    }

    pub fn check_variable_side(&mut self, id: VariableId, at: TokenId) -> Result<()> {
        let variable = &self.program[id];
        if variable.is_automatic() || !self.context.is_evaluated {
            return Ok(());
        }
        let (name, caller) = (self.program.unit.spelling(at), self.context.target);
        let is_constant = variable.value.is_some() && (variable.is_constexpr || variable.ty.is_const());
        if variable.space == MemorySpace::Host && !caller.runs_on(Side::Host) && !is_constant {
            let message =
                format!("reference to __host__ variable '{name}' in {} function", caller.spelling());
            return Err(self
                .error(at, message)
                .with_note(self.location(variable.at), "declared here")
                .with_help("pass its value as a kernel argument, or declare it __device__, __constant__ or constexpr"));
        }
        if variable.symbol.is_builtin && caller == Target::Host {
            let error =
                self.error(at, format!("reference to __device__ variable '{name}' in __host__ function"));
            return Err(error.with_help("it has a value only in a __global__ or __device__ function"));
        }
        if !matches!(variable.space, MemorySpace::Host | MemorySpace::Shared) && caller.runs_on(Side::Host) {
            self.program[id].is_used_by_host = true;
        }
        Ok(())
    }

    /// The host holds only a shadow of a device variable, which is good for nothing but its address.
    pub fn check_read_side(&mut self, glvalue: Operand<'a>) {
        if let Some(variable) = self.shadow_in(glvalue).filter(|&id| !self.program[id].ty.is_const()) {
            let name = self.program.display_variable(variable);
            let message =
                format!("device variable '{name}' cannot be read on the host; copy it with MemcpyFromSymbol");
            self.warn(Warning::DeviceVariableOnHost, glvalue.at, message);
        }
    }

    pub fn check_write_side(&mut self, target: Operand<'a>, at: TokenId) -> Result<()> {
        if let Some(variable) = self.shadow_in(target) {
            let name = self.program.display_variable(variable);
            self.warn(
                Warning::DeviceVariableOnHost,
                at,
                format!(
                    "device variable '{name}' cannot be written on the host; copy to it with MemcpyToSymbol"
                ),
            );
        }
        let is_in_constant_memory =
            root_variable(target).filter(|&id| self.program[id].space == MemorySpace::Constant);
        if let Some(variable) = is_in_constant_memory.filter(|_| !self.caller().runs_on(Side::Host)) {
            let name = self.program.display_variable(variable);
            let message = format!("device code cannot write to __constant__ variable '{name}'");
            if !self.options.allows_constant_writes {
                let help = "declare it __device__, or set it from the host with MemcpyToSymbol";
                return Err(self.error(at, message).with_help(help));
            }
            self.warn(Warning::ConstantWrite, at, message);
        }
        Ok(())
    }

    fn shadow_in(&self, glvalue: Operand<'a>) -> Option<VariableId> {
        let is_device_only =
            |&id: &VariableId| !matches!(self.program[id].space, MemorySpace::Host | MemorySpace::Managed);
        (self.caller() == Target::Host).then(|| root_variable(glvalue)).flatten().filter(is_device_only)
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

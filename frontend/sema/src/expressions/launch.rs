//! Kernel launches: `callee<<<grid, block, bytes, stream>>>(arguments)`.
//!
//! A launch calls the runtime's function that pushes the configuration, and then the kernel. The tree
//! keeps whether the callee names the kernel, because in HIP any other callee's value is a handle.

use super::Overloads;
use crate::names::{EVERYWHERE, LookupKind};
use crate::prelude::*;
use crate::{DefaultStream, LaunchApi};

impl<'a> Sema<'a> {
    pub(super) fn launch(&mut self, launch: &'a ast::Launch<'a>, at: TokenId) -> Result<Operand<'a>> {
        if !self.program.unit.language.is_gpu() {
            bail!(self, at, diag::LaunchOutsideGpuLanguage);
        }
        if self.context.function.is_some() && !self.context.space.runs_on(Side::Host) {
            bail!(self, at, diag::UnsupportedDeviceLaunch);
        }
        let configure = self.configuration(launch.configuration, at)?;
        let (callee, arguments) = self.callee_and_arguments(launch.callee, launch.arguments)?;
        let (call, object) = match callee {
            Clause::Overloads(overloads) => (self.named_launch(overloads, arguments)?, overloads.object),
            _ => (self.launch_through(callee, arguments)?, None),
        };
        let kernel = if let Callee::Direct(kernel) = call.callee { Some(kernel) } else { None };
        self.program.kernel_mentions.push((kernel, at));
        let launch =
            self.prvalue(ExpressionKind::Launch(self.alloc(Launch { configure, call })), Type::VOID, at);
        Ok(self.after_object(object, launch))
    }

    fn named_launch(&mut self, overloads: &Overloads<'a>, arguments: &[Clause<'a>]) -> Result<Call<'a>> {
        let at = overloads.at;
        if let [Entity::Function(only)] = *overloads.functions {
            self.check_is_kernel(only, at)?;
        }
        let (kernel, _) = self.resolve_call(overloads, arguments)?;
        self.check_is_kernel(kernel, at)?;
        let arguments = self.prepare_call(kernel, arguments, at)?;
        if !overloads.has_ampersand {
            return Ok(Call::new(Callee::Direct(kernel), arguments));
        }
        let designator = self.function_designator(kernel, at)?;
        Ok(Call::new(Callee::Indirect(self.address_of(designator, at)), arguments))
    }

    fn launch_through(&mut self, callee: Clause<'a>, arguments: &[Clause<'a>]) -> Result<Call<'a>> {
        let callee = self.value_of(callee)?;
        let at = callee.at;
        let callee = if self.is_record(callee.ty) { self.scalar_operand(callee)? } else { callee };
        let (call, result) = self.call_through(callee, arguments, at)?;
        if let Callee::Direct(function) = call.callee {
            self.check_is_kernel(function, at)?;
        }
        if !result.is_void() {
            bail!(self, at, diag::LaunchOfNonVoid(result));
        }
        Ok(call)
    }

    fn configuration(&mut self, arguments: ast::Arguments<'a>, at: TokenId) -> Result<Operand<'a>> {
        if !(2..=4).contains(&arguments.len()) {
            bail!(self, at, diag::LaunchConfigurationCount(diag::Amount::of(arguments.len(), 2)));
        }
        let push = self.runtime_function(self.configure_function_name(), at)?;
        let (expected, arguments) = (self.program.signature(push).parameters.len(), self.clauses(arguments)?);
        if arguments.len() > expected || arguments.len() < self.required_arguments(push) {
            return Err(self.arity_error(expected, arguments.len(), at));
        }
        self.call_function(push, None, arguments, at)
    }

    pub fn configure_function_name(&self) -> &'static str {
        match (self.options.launch_api, self.program.unit.language == Language::Hip) {
            (LaunchApi::Modern, true) => "__hipPushCallConfiguration",
            (LaunchApi::Modern, false) => "__cudaPushCallConfiguration",
            (LaunchApi::Legacy, true) => "hipConfigureCall",
            (LaunchApi::Legacy, false) => "cudaConfigureCall",
        }
    }

    /// Finds the function that the stub of the kernel at `at` will call.
    pub fn require_launch_function(&mut self, at: TokenId) -> Result<()> {
        let is_needed = self.options.side == Side::Host && self.options.launch_api == LaunchApi::Modern;
        if is_needed && self.program.launch_function.is_none() {
            let name = match (self.options.default_stream, self.program.unit.language == Language::Hip) {
                (DefaultStream::Shared, true) => "hipLaunchKernel",
                (DefaultStream::Shared, false) => "cudaLaunchKernel",
                (DefaultStream::PerThread, true) => "hipLaunchKernel_spt",
                (DefaultStream::PerThread, false) => "cudaLaunchKernel_ptsz",
            };
            self.program.launch_function = Some(self.runtime_function(name, at)?);
        }
        Ok(())
    }

    pub fn runtime_function(&mut self, name: &str, at: TokenId) -> Result<FunctionId> {
        let found = match self.known_symbol(name) {
            Some(symbol) => {
                self.lookup_in(ScopeId::GLOBAL, Key::Word(symbol), EVERYWHERE, LookupKind::Anything)?
            }
            None => Entities::new(),
        };
        let function =
            found.iter().find_map(|entity| if let Entity::Function(id) = entity { Some(*id) } else { None });
        function.ok_or_else(|| self.error(at, diag::MissingRuntimeFunction(name.into())))
    }
}

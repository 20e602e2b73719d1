//! The declarations that clang refuses, though nvcc takes them.

use super::SpaceOrigin;
use crate::declarations::Declared;
use crate::prelude::*;
use crate::statements::is_host_register;
use crate::types::Attributes;

const FIRST_CUDA_WITH_ALIASES: u32 = 10;
/// The one register that clang knows NVPTX to have.
const NVPTX_REGISTER: &str = "r0";

impl<'a> Sema<'a> {
    pub fn check_as_clang(&self, declared: &Declared<'a>, attributes: &Attributes<'a>) -> Result<()> {
        let Some(rules) = self.clang_rules() else { return Ok(()) };
        let is_alias = attributes.symbol.aliasee.is_some() && !attributes.symbol.is_weak_reference;
        if is_alias && rules.is_for_nvptx && rules.cuda_major.is_some_and(|it| it < FIRST_CUDA_WITH_ALIASES) {
            bail!(self, declared.at, diag::AliasInOldCuda);
        }
        if let Some(signature) = self.program.types.signature(declared.ty) {
            return self.check_configure_function(declared, signature.result);
        }
        let is_extern_shared =
            attributes.space == Some(MemorySpace::Shared) && declared.has_storage(ast::StorageClass::Extern);
        let has_no_length = matches!(self.kind(declared.ty), TypeKind::Array(_, Extent::Unknown));
        if is_extern_shared && !has_no_length && !rules.has_relocatable_code {
            bail!(self, declared.at, diag::ExternSharedVariable(declared.key));
        }
        let register = attributes.symbol.label.filter(|_| declared.has_storage(ast::StorageClass::Automatic));
        let Some(register) = register.map(|name| name.trim_start_matches('%')) else { return Ok(()) };
        let space = attributes.space.unwrap_or(self.default_space());
        let is_unknown = match (self.options.side, space) {
            (Side::Host, MemorySpace::Host) => !is_host_register(register),
            (Side::Host, _) | (Side::Device, MemorySpace::Host) => false,
            (Side::Device, _) => rules.is_for_nvptx && register != NVPTX_REGISTER,
        };
        if is_unknown {
            bail!(self, declared.at, diag::AsmUnknownRegister(register.into()));
        }
        Ok(())
    }

    /// A launch tests the result of the function that takes its configuration.
    fn check_configure_function(&self, declared: &Declared<'a>, result: Type) -> Result<()> {
        let is_configure = declared.home == ScopeId::GLOBAL
            && matches!(declared.key, Key::Word(name) if self.text(name) == self.configure_function_name());
        if is_configure && (result.is_void() || self.is_record(result)) {
            bail!(self, declared.at, diag::ConfigureResultNotScalar(declared.key));
        }
        Ok(())
    }

    /// A `__host__ __device__` function has no overload that differs only in its side, and all its declarations say
    /// the same. The earlier one is at `at`.
    pub fn check_sides_agree(
        &self,
        declared: &Declared<'a>,
        earlier: ExecutionSpace,
        at: TokenId,
    ) -> Result<()> {
        let Some(rules) = self.clang_rules() else { return Ok(()) };
        let unit = self.program.unit;
        let is_exempt = unit.is_system(at)
            || unit.is_system(declared.at)
            || rules.templates_run_on_both_sides
            || matches!(declared.syntax.definition, ast::Definition::Default);
        if is_exempt {
            return Ok(());
        }
        let implied = self.implicit_space(declared.specifiers.is_constexpr, false, declared.at);
        let written = self.written_space(&declared.attribute_lists())?;
        let later = written.or(self.space_by_clang(declared, false)).unwrap_or(implied);
        let covers_both_sides = |space| matches!(space, ExecutionSpace::HostDevice | ExecutionSpace::Kernel);
        if later != earlier && (covers_both_sides(later) || covers_both_sides(earlier)) {
            return Err(self.conflict(declared.at, diag::SideOverload(later, declared.key, earlier), at));
        }
        Ok(())
    }

    /// clang checks a variable that is marked for the device on both sides, whether or not its function is emitted.
    pub fn check_device_variables(&mut self) {
        for id in self.program.variables.keys().filter(|_| self.follows_clang()).collect::<Vec<_>>() {
            let variable = self.program[id];
            // A plain `static` in device code is left to CIR generation.
            let may_be_unmarked = match (variable.owner, self.options.side) {
                _ if variable.space != MemorySpace::Device => false,
                (Owner::Function(function), Side::Host) => !self.program[function].space.runs_on(Side::Host),
                (Owner::Function(_), Side::Device) => true,
                _ => false,
            };
            let is_checked =
                variable.space != MemorySpace::Host && variable.is_defined && !variable.is_constexpr;
            if is_checked && !may_be_unmarked && self.program.needs_code_on_device(&variable) {
                let is_shared = variable.space == MemorySpace::Shared;
                let problem = if is_shared { diag::SharedInitializer } else { diag::DynamicDeviceVariable };
                self.report(self.error(variable.at, problem));
            }
        }
    }

    /// A specialisation names only a template with the same markers.
    pub fn has_markers(&self, instance: FunctionId, written: ExecutionSpace) -> bool {
        let is_marked = self.functions[instance].space_origin == SpaceOrigin::Written;
        let marked = if is_marked { self.program[instance].space } else { ExecutionSpace::Host };
        marked == written || self.program[instance].instance.is_none() || !self.follows_clang()
    }

    /// A kernel cannot reach the host's stack, so a lambda that refers to it must not be emitted for the device.
    pub fn defer_reference_capture(&mut self, call: Entity<'a>, name: Symbol, at: TokenId) {
        if let (Entity::Function(call), Side::Device) = (call, self.options.side) {
            self.defer_to(call, self.error(at, diag::EmittedReferenceCapture(name)));
        }
    }
}

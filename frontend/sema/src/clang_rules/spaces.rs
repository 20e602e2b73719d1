//! Where clang lets a function run that does not say so itself, and how that weighs in overload resolution.

use crate::declarations::Declared;
use crate::gpu::Preference;
use crate::prelude::*;

/// How a function comes by its execution space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SpaceOrigin {
    Written,
    /// It follows from the declaration, as for a `constexpr` function.
    Implied,
    /// A defaulted constructor or assignment runs where those of its parts do.
    Inferred,
}

impl<'a> Sema<'a> {
    /// Where a function or a function template with no marker runs, if clang's rules decide that.
    pub fn space_by_clang(&self, declared: &Declared<'a>, is_template: bool) -> Option<ExecutionSpace> {
        let rules = self.clang_rules()?;
        let is_lambda =
            self.record_of_scope(declared.home).is_some_and(|it| self.records[it].closure.is_some());
        let is_variadic = declared.syntax.declarator.function_suffix().is_some_and(|it| it.is_variadic);
        let stays_on_host =
            rules.constexpr_stays_on_host || is_variadic || self.has_system_device_overload(declared);
        if self.program.unit.forces_both_sides(declared.at)
            || (is_template && rules.templates_run_on_both_sides)
        {
            return Some(ExecutionSpace::HostDevice);
        }
        let is_bundled = self.program.unit.is_library(declared.at);
        (declared.specifiers.is_constexpr && stays_on_host && !is_lambda && !is_bundled)
            .then_some(ExecutionSpace::Host)
    }

    /// A system header may give the device its own version of what a library then declares `constexpr`.
    fn has_system_device_overload(&self, declared: &Declared<'a>) -> bool {
        let parameters = |ty| self.program.types.signature(ty).map(|signature| signature.parameters);
        self.scopes[declared.home].bindings(declared.key).iter().any(|binding| {
            let Entity::Function(id) = binding.entity else { return false };
            let Function { space, at, ty, .. } = self.program[id];
            space == ExecutionSpace::Device
                && self.program.unit.is_system(at)
                && parameters(ty) == parameters(declared.ty)
        })
    }

    pub fn space_origin(&self, declared: &Declared<'a>) -> Result<SpaceOrigin> {
        let is_defaulted = matches!(declared.syntax.definition, ast::Definition::Default);
        Ok(match self.written_space(&declared.attribute_lists())? {
            Some(_) => SpaceOrigin::Written,
            None if is_defaulted && !declared.specifiers.is_constexpr => SpaceOrigin::Inferred,
            None => SpaceOrigin::Implied,
        })
    }

    pub fn infers_space(&self, id: FunctionId) -> bool {
        self.follows_clang()
            && self.functions[id].space_origin == SpaceOrigin::Inferred
            && self.program[id].name != FunctionName::Destructor
    }

    /// Confines a defaulted member to the side of its `callees`. Returns false if they need different sides.
    pub fn infer_space(&mut self, id: FunctionId, callees: &[FunctionId]) -> bool {
        let mut spaces = callees.iter().map(|&callee| self.program[callee].space);
        let Some(first) = spaces.find(|&space| space != ExecutionSpace::HostDevice) else { return true };
        if spaces.any(|space| space != first && space != ExecutionSpace::HostDevice) {
            return false;
        }
        self.program[id].space = first;
        true
    }

    /// clang calls a lone method or built-in without overload resolution, so its side matters only if the call is emitted.
    pub fn needs_no_resolution(&self, functions: &[Entity<'a>]) -> bool {
        let &[Entity::Function(only)] = functions else { return false };
        self.follows_clang() && (self.program[only].has_this || self.program[only].symbol.is_builtin)
    }

    /// Whether this candidate rules out those for the other side, however well they fit.
    pub fn excludes_wrong_side(&self, candidate: FunctionId, preference: Preference) -> bool {
        if preference != Preference::HostDevice {
            return preference == Preference::SameSide;
        }
        // A library's `constexpr` code must mean on the device what it means on the host.
        let is_unmarked = |id: FunctionId| self.functions[id].space_origin != SpaceOrigin::Written;
        let is_library_code = self.options.side == Side::Device
            && self.context.function.is_some_and(is_unmarked)
            && is_unmarked(candidate);
        self.clang_rules().is_some_and(|rules| rules.excludes_wrong_side) && !is_library_code
    }
}

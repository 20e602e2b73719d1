//! The host and device rules that only matter for code that is emitted.
//!
//! Sema checks host functions and device functions. A `__host__ __device__` function may mention what one
//! side lacks, as long as that side never needs the function, so its check waits until here.

use chevronc_cir::SymbolId;
use chevronc_diagnostics::{Diagnostic, Note};
use chevronc_sema::tree::{Arity, Definition, FunctionId, MemorySpace, Target, TokenId, VariableId};

use crate::generator::Generator;

/// A longer chain of callers is cut short.
const MOST_CALLERS_SHOWN: usize = 10;

/// Where one function mentions another.
#[derive(Clone, Copy)]
pub struct Reference {
    from: FunctionId,
    at: TokenId,
}

impl Generator<'_> {
    /// The symbol of a function that emitted code mentions.
    pub fn refer_to_function(&mut self, id: FunctionId, at: TokenId) -> SymbolId {
        self.note_reference(id, at);
        self.function_symbol(id)
    }

    /// Emitted code mentions the function, or one of its variants.
    pub fn note_reference(&mut self, id: FunctionId, at: TokenId) {
        self.check_function_side(id, at);
        if let (None, Some(Definition::Function(from))) = (self.functions[id], self.current) {
            self.first_references[id].get_or_insert(Reference { from, at });
        }
    }

    pub fn check_function_side(&mut self, id: FunctionId, at: TokenId) {
        if self.exists_on_this_side(id) {
            return;
        }
        let function = &self.program[id];
        let name = self.identifier(id).map_or_else(|| self.program.display_function(id), str::to_owned);
        let what = format!("{} function '{name}'", qualifier(function.target));
        let error = self.wrong_side(&what, &name, at, function.at);
        let help = if function.symbol.is_builtin || self.program.unit.is_system(function.at) {
            self.guard_advice()
        } else {
            format!("declare '{name}' __host__ __device__, or {}", self.guard_advice())
        };
        self.report_with_callers(error, at, help);
    }

    /// The symbol of a static variable that emitted code mentions.
    pub fn refer_to_variable(&mut self, id: VariableId, at: TokenId) -> SymbolId {
        self.check_variable_side(id, at);
        self.variable_symbol(id)
    }

    pub fn check_variable_side(&mut self, id: VariableId, at: TokenId) {
        let variable = &self.program[id];
        let name = variable.name.map_or("", |name| self.program.text(name));
        let is_reference = self.program.types.referent(variable.ty).is_some();
        let is_copyable =
            variable.value.is_some() && (variable.ty.is_const() || is_reference || name.is_empty());
        let (owner, help) = if self.is_device() && variable.space == MemorySpace::Host && !is_copyable {
            (Target::Host, format!("pass '{name}' as an argument, or declare it __device__ or constexpr"))
        } else if !self.is_device() && variable.symbol.is_builtin {
            (Target::Device, self.guard_advice())
        } else {
            return;
        };
        let error =
            self.wrong_side(&format!("{} variable '{name}'", qualifier(owner)), name, at, variable.at);
        self.report_with_callers(error, at, help);
    }

    pub fn check_definition_on_device(&mut self, id: FunctionId) {
        if self.program.signature(id).arity == Arity::Variadic {
            self.reject_on_device(self.program[id].at, "variadic functions", "use overloads or a template");
        }
    }

    /// Reports a feature that only the host has, if this is the device.
    pub fn reject_on_device(&mut self, at: TokenId, feature: &str, help: &str) {
        if self.is_device() {
            let error = self.error(at, format!("device code does not support {feature}"));
            self.report_with_callers(error, at, help.to_owned());
        }
    }

    fn wrong_side(&self, what: &str, name: &str, at: TokenId, declared_at: TokenId) -> Diagnostic {
        let context = match self.current {
            Some(Definition::Function(function)) => {
                format!("{} function", qualifier(self.program[function].target))
            }
            _ => "global initializer".to_owned(),
        };
        let error = self.error(at, format!("reference to {what} in {context}"));
        if self.program.unit.is_library(declared_at) {
            return error;
        }
        error.with_note(self.program.unit.location(declared_at), format!("'{name}' declared here"))
    }

    pub fn guard_advice(&self) -> String {
        let directive = if self.is_device() { "#ifndef" } else { "#ifdef" };
        let name = if self.is_hip() { "__HIP_DEVICE_COMPILE__" } else { "__CUDA_ARCH__" };
        format!("put this code under '{directive} {name}'")
    }

    /// Adds the calls that made this side need the current function. The user can change only their own code, so
    /// an error in a system header is shown at their call.
    pub fn report_with_callers(&mut self, mut error: Diagnostic, at: TokenId, help: String) {
        let (program, unit) = (self.program, self.program.unit);
        let reference_to = |function: FunctionId| {
            let is_needed_by_callers =
                program[function].target == Target::HostDevice || unit.is_system(program[function].at);
            self.first_references[function]
                .filter(|reference| reference.from != function && is_needed_by_callers)
        };
        let first = if let Some(Definition::Function(function)) = self.current {
            reference_to(function)
        } else {
            None
        };
        // A function that was first reached through a vtable may close a cycle.
        let references = || {
            std::iter::successors(first, |reference| reference_to(reference.from))
                .take(program.functions.len())
        };
        let own_call = references().find(|reference| unit.is_system(at) && !unit.is_system(reference.at));
        if let Some(call) = own_call {
            let message = "the error is here, within a system header".to_owned();
            error.notes.insert(0, Note::new(error.location.replace(unit.location(call.at)), message));
        }
        for Reference { from, at } in references().take(MOST_CALLERS_SHOWN) {
            error =
                error.with_note(unit.location(at), format!("called by '{}'", program.display_function(from)));
        }
        self.errors.insert(if own_call.is_some() { error } else { error.with_help(help) });
    }
}

fn qualifier(target: Target) -> &'static str {
    match target {
        Target::Host => "__host__",
        Target::Device => "__device__",
        Target::HostDevice => "__host__ __device__",
        Target::Kernel => "__global__",
    }
}

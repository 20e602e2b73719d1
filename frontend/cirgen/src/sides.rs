//! The host and device rules that only matter for code that is emitted.
//!
//! Sema checks host functions and device functions. A `__host__ __device__` function may mention what one
//! side lacks, as long as that side never needs the function, so its check waits until here.

use chevronc_cir::SymbolId;
use chevronc_diagnostics::{Diagnostic, Note, Spell};
use chevronc_sema::tree::{
    Definition, ExecutionSpace, FunctionId, FunctionName, MemorySpace, Program, TokenId, VariableId,
};

use crate::diag;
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
        let callee = match function.name {
            FunctionName::Identifier(name) => diag::Callee::Plain(name),
            _ => diag::Callee::Qualified(id),
        };
        let (space, user, guard) = (function.space, self.user(), self.guard());
        let problem = if function.symbol.is_builtin || self.program.unit.is_system(function.at) {
            diag::EmittedCallOfSystemFunction(space, callee.clone(), user, guard)
        } else {
            diag::EmittedCallOfUserFunction(space, callee.clone(), user, guard)
        };
        self.report_wrong_side(at, problem, callee, function.at);
    }

    /// The symbol of a static variable that emitted code mentions.
    pub fn refer_to_variable(&mut self, id: VariableId, at: TokenId) -> SymbolId {
        self.check_variable_side(id, at);
        self.variable_symbol(id)
    }

    pub fn check_variable_side(&mut self, id: VariableId, at: TokenId) {
        let variable = &self.program[id];

        let is_reference = self.program.types.referent(variable.ty).is_some();
        let is_copyable =
            variable.value.is_some() && (variable.ty.is_const() || is_reference || variable.name.is_none());
        let problem = if self.is_device() && variable.space == MemorySpace::Host && !is_copyable {
            diag::EmittedHostVariable(variable.name, self.user())
        } else if !self.is_device() && variable.symbol.is_builtin {
            diag::EmittedBuiltinVariable(variable.name, self.user(), self.guard())
        } else {
            return;
        };
        self.report_wrong_side(at, problem, variable.name, variable.at);
    }

    /// Reports a feature that only the host has, if this is the device.
    pub fn reject_on_device(&mut self, at: TokenId, problem: diag::Problem) {
        if self.is_device() {
            self.report_with_callers(self.error(at, problem), at);
        }
    }

    fn report_wrong_side(
        &mut self,
        at: TokenId,
        problem: diag::Problem,
        name: impl for<'p> Spell<Program<'p>>,
        declared_at: TokenId,
    ) {
        let (mut error, unit) = (self.error(at, problem), self.program.unit);
        if !unit.is_library(declared_at) {
            error = error.with_note(
                unit.location(declared_at),
                format!("'{}' declared here", name.spell(self.program)),
            );
        }
        self.report_with_callers(error, at);
    }

    fn user(&self) -> diag::User {
        match self.current {
            Some(Definition::Function(function)) => diag::User::Function(self.program[function].space),
            _ => diag::User::Initializer,
        }
    }

    pub fn guard(&self) -> diag::Guard {
        match (self.is_hip(), self.is_device()) {
            (false, true) => diag::Guard::CudaHost,
            (false, false) => diag::Guard::CudaDevice,
            (true, true) => diag::Guard::HipHost,
            (true, false) => diag::Guard::HipDevice,
        }
    }

    /// Adds the calls that made this side need the current function. The user can change only their own code, so
    /// an error in a system header is shown at their call.
    fn report_with_callers(&mut self, mut error: Diagnostic, at: TokenId) {
        let help: Vec<Note> = error.notes.extract_if(.., |note| note.location.is_none()).collect();
        let (program, unit) = (self.program, self.program.unit);
        let reference_to = |function: FunctionId| {
            let is_needed_by_callers =
                program[function].space == ExecutionSpace::HostDevice || unit.is_system(program[function].at);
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
        if own_call.is_none() {
            error.notes.extend(help);
        }
        self.errors.insert(error);
    }
}

//! Errors that count only if their function is emitted for the side being compiled.
//!
//! ```text
//! inline __host__ __device__ void check() { throw 1; }  // an error on the device,
//! __global__ void kernel() { check(); }                 // but only because of this call
//! ```
//!
//! Each use of a function is noted. At the end of the unit, a search from the functions that are always emitted finds
//! the others, and their errors are reported with the chain of callers.

use std::collections::VecDeque;

use crate::prelude::*;

#[derive(Default)]
pub(crate) struct Deferred {
    /// By the function that has them, or by none for the initialisers of globals.
    uses: FxHashMap<Option<FunctionId>, Vec<(FunctionId, TokenId)>>,
    errors: Vec<(FunctionId, Error)>,
    /// CIR generation finds these too, and knows better what is emitted. They count only if it will not run.
    foreseen: Vec<(FunctionId, Error)>,
}

/// For each function that is emitted, the use that makes it so. A root has none.
type Callers = FxHashMap<FunctionId, Option<(FunctionId, TokenId)>>;

impl Sema<'_> {
    pub fn note_use(&mut self, used: FunctionId, at: TokenId) {
        if self.follows_clang() && self.context.space.runs_on(self.options.side) {
            self.deferred.uses.entry(self.context.function).or_default().push((used, at));
        }
    }

    /// Fails at once outside a function, or under the driver's rules.
    pub fn fail_if_emitted(&mut self, error: Error) -> Result<()> {
        match self.context.function {
            Some(function) if self.can_defer() => {
                self.defer_to(function, error);
                Ok(())
            }
            _ => Err(error),
        }
    }

    pub fn defer_to(&mut self, function: FunctionId, error: Error) {
        self.deferred.errors.push((function, error));
    }

    /// Whether this is a `__host__ __device__` function, which may turn out to be emitted for this side.
    pub fn is_in_undecided_function(&self) -> bool {
        self.can_defer()
            && self.context.function.is_some()
            && self.context.space == ExecutionSpace::HostDevice
    }

    pub fn foresee(&mut self, error: Error) {
        self.deferred.foreseen.extend(self.context.function.map(|function| (function, error)));
    }

    pub fn foresee_wrong_side(&mut self, callee: FunctionId, at: TokenId) {
        let space = self.program[callee].space;
        if self.is_in_undecided_function()
            && space != ExecutionSpace::Kernel
            && !space.runs_on(self.options.side)
        {
            self.foresee(self.wrong_side_error(callee, at));
        }
    }

    /// Under `-fgpu-defer-diag`, puts off the failure of a call that might succeed on the other side. The function
    /// loses the statement, so its result and its value must not be needed.
    pub fn defer_overload_error(&mut self, error: Error) -> Error {
        let is_asked =
            self.can_defer() && self.clang_rules().is_some_and(|rules| rules.defers_overload_errors);
        let Some(function) = self.context.function.filter(|_| is_asked) else { return error };
        if self.program[function].is_constexpr || self.program[function].has_deduced_result {
            return error;
        }
        self.defer_to(function, error);
        Error::Reported
    }

    fn can_defer(&self) -> bool {
        self.follows_clang() && self.context.errors == ErrorMode::Report && self.context.is_evaluated
    }

    pub fn report_deferred(&mut self) {
        let Deferred { uses, errors, foreseen } = std::mem::take(&mut self.deferred);
        if errors.is_empty() && foreseen.is_empty() {
            return;
        }
        let callers = self.emitted_functions(&uses);
        self.report_in_emitted(errors, &callers);
        if self.reports.diagnostics.iter().any(|diagnostic| diagnostic.is_error()) {
            self.report_in_emitted(foreseen, &callers);
        }
    }

    fn emitted_functions(&self, uses: &FxHashMap<Option<FunctionId>, Vec<(FunctionId, TokenId)>>) -> Callers {
        let uses_in = |user| uses.get(&user).into_iter().flatten().copied();
        let exists = |id: FunctionId| self.program[id].space.runs_on(self.options.side);
        let always = self.program.functions.keys().filter(|&id| {
            let Function { linkage, space, .. } = self.program[id];
            space == ExecutionSpace::Kernel || matches!(linkage, Linkage::External | Linkage::WeakOdr)
        });
        let mut waiting: VecDeque<_> = always.chain(uses_in(None).map(|(used, _)| used)).collect();
        waiting.retain(|&id| exists(id));
        let mut callers: Callers = waiting.iter().map(|&root| (root, None)).collect();
        while let Some(caller) = waiting.pop_front() {
            for (used, at) in uses_in(Some(caller)) {
                if exists(used) && !callers.contains_key(&used) {
                    callers.insert(used, Some((caller, at)));
                    waiting.push_back(used);
                }
            }
        }
        callers
    }

    fn report_in_emitted(&mut self, errors: Vec<(FunctionId, Error)>, callers: &Callers) {
        for (function, mut error) in errors {
            let Some(&first) = callers.get(&function) else { continue };
            for (caller, at) in std::iter::successors(first, |(caller, _)| callers[caller]) {
                error = error.with_note(at, Note::CalledBy(caller));
            }
            self.report(error);
        }
    }
}

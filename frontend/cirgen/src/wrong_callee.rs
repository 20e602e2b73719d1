//! Warns of a call or a launch through a pointer that is known to hold the wrong kind of address.
//!
//! A kernel and an ordinary function have the same type, so the language allows both mistakes.

use chevronc_cir::{KnownAddresses, SymbolId, ValueId};
use chevronc_diagnostics::{Diagnostic, Warning};
use chevronc_sema::tree::{ExecutionSpace, FunctionId, TokenId};
use rustc_hash::FxHashMap;

use crate::body::BodyGenerator;
use crate::generator::Generator;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Call,
    Launch,
}

pub struct IndirectCallee {
    purpose: Purpose,
    caller: SymbolId,
    pointer: ValueId,
    at: TokenId,
}

impl BodyGenerator<'_, '_> {
    /// The pointer is checked once the module is whole, since it may come from a table that is defined later.
    pub fn check_callee_later(&mut self, pointer: ValueId, purpose: Purpose) {
        let can_go_wrong = purpose == Purpose::Launch || self.unit.is_hip() && !self.unit.is_device();
        if can_go_wrong && !self.program.unit.is_system(self.at) {
            let callee = IndirectCallee { purpose, caller: self.symbol, pointer, at: self.at };
            self.unit.indirect_callees.push(callee);
        }
    }
}

impl Generator<'_> {
    pub fn callee_warnings(&self) -> Vec<Diagnostic> {
        if self.indirect_callees.is_empty() {
            return Vec::new();
        }
        let functions = self.functions_by_address();
        let mut warnings = Vec::new();
        for callees in self.indirect_callees.chunk_by(|first, second| first.caller == second.caller) {
            let Some(body) = self.module.symbols[callees[0].caller].body() else { continue };
            let known = KnownAddresses::new(&self.module, body);
            for callee in callees {
                let is_wrong = |symbol: &SymbolId| {
                    let is_kernel = functions
                        .get(symbol)
                        .is_some_and(|&id| self.program[id].space == ExecutionSpace::Kernel);
                    match callee.purpose {
                        Purpose::Call => is_kernel && self.module.symbols[*symbol].as_global().is_some(),
                        // Another file may define as a kernel what this one declares as a plain function.
                        Purpose::Launch => !is_kernel && self.module.symbols[*symbol].is_definition(),
                    }
                };
                // A pointer that may also hold a right address is taken to be chosen with care.
                let symbols = known.of(callee.pointer);
                if !symbols.is_empty() && symbols.iter().all(is_wrong) {
                    warnings.extend(self.warning(callee, functions.get(&symbols[0]).copied()));
                }
            }
        }
        warnings
    }

    /// The function that each function symbol and each handle stands for.
    fn functions_by_address(&self) -> FxHashMap<SymbolId, FunctionId> {
        let symbols = self.functions.iter().filter_map(|(function, &symbol)| Some((symbol?, function)));
        symbols
            .flat_map(|(symbol, function)| [(symbol, function), (self.handle_of(symbol), function)])
            .collect()
    }

    fn warning(&self, callee: &IndirectCallee, function: Option<FunctionId>) -> Option<Diagnostic> {
        let unit = self.program.unit;
        let Some(function) = function else {
            let message = "launch through a pointer to data, which is not a kernel";
            let help = "pass the kernel's address itself, not the address of a variable that holds it";
            return Some(unit.warning(Warning::WrongCallee, callee.at, message)?.with_help(help));
        };
        let name = self.program.display_function(function);
        let (message, help) = match callee.purpose {
            Purpose::Call => (
                format!("call through the address of the kernel '{name}' would jump into data"),
                "in HIP a kernel's address is that of its handle, which is not code; launch it with <<<...>>>"
                    .to_owned(),
            ),
            Purpose::Launch => (
                format!("launch through a pointer to '{name}', which is not a kernel"),
                format!("declare '{name}' as __global__, or call the pointer without <<<...>>>"),
            ),
        };
        let warning = unit.warning(Warning::WrongCallee, callee.at, message)?;
        let declared = unit.location(self.program[function].at);
        Some(warning.with_note(declared, format!("'{name}' declared here")).with_help(help))
    }
}

//! The warnings that come from reading finished functions: formats, conditions, flow and unused variables.
//!
//! Each analysis aims to warn only where clang does, and keeps quiet when it cannot be sure. Only the user's own
//! functions are read, and each on the side that runs it, since its text may be written for that side alone.

mod condition;
mod flow;
mod format;
mod format_string;
mod unused;

use chevronc_diagnostics::{Diagnostic, Warning};
use rustc_hash::FxHashSet;

use crate::tree::walk::{Node, walk};
use crate::tree::{Definition, ExpressionKind, Program, TokenId};

/// The program must have no errors. The warnings are in the order of the source.
pub(crate) fn check(program: &Program) -> Vec<Diagnostic> {
    let mut findings = Findings { program, places: FxHashSet::default(), diagnostics: Vec::new() };
    for &definition in &program.definitions {
        let Definition::Function(id) = definition else { continue };
        let function = &program[id];
        let Some(body) = function.body else { continue };
        if program.unit.is_system(function.at) || !function.space.runs_on(program.side) {
            continue;
        }
        for statement in body.statements {
            walk(program, Node::Statement(statement), &mut |node| match node {
                Node::Statement(statement) => condition::check(&mut findings, statement),
                Node::Expression(expression) => {
                    if let ExpressionKind::Call(call) = expression.kind {
                        format::check(&mut findings, call);
                    }
                }
            });
        }
        flow::check(&mut findings, id, body);
        unused::check(&mut findings, body);
    }
    findings.diagnostics.sort_by_key(|&(at, _)| at);
    findings.diagnostics.into_iter().map(|(_, diagnostic)| diagnostic).collect()
}

struct Findings<'p, 'a> {
    program: &'p Program<'a>,
    /// The instances of a template share its tokens, and so its warnings.
    places: FxHashSet<(Warning, TokenId)>,
    diagnostics: Vec<(TokenId, Diagnostic)>,
}

impl Findings<'_, '_> {
    fn warn(&mut self, warning: Warning, at: TokenId, message: impl Into<String>, help: Option<&str>) {
        let Some(diagnostic) = self.program.unit.warning(warning, at, message) else { return };
        if self.places.insert((warning, at)) {
            let diagnostic = match help {
                Some(help) => diagnostic.with_help(help),
                None => diagnostic,
            };
            self.diagnostics.push((at, diagnostic));
        }
    }
}

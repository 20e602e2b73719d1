//! `#if` and its family, and the detection of include guards.

use chevronc_diagnostics::{Diagnostic, Location};

use super::Preprocessor;
use crate::diag;
use crate::lexer::{Kind, Lexeme};
use crate::token::Punctuator;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Expression,
    Defined,
    Undefined,
}

/// An `#if` whose `#endif` has not been reached.
pub(super) struct Conditional {
    pub location: Location,
    has_else: bool,
    /// The macro's name in an `#ifndef` that opens its file and so far has no other branch.
    guard: Option<Lexeme>,
}

impl Preprocessor<'_> {
    pub(super) fn open_conditional(&mut self, hash: Lexeme, test: Test) {
        let (is_true, undefined_name) = self.test(test);
        let is_first = !std::mem::replace(&mut self.file.has_conditional, true);
        let guard = undefined_name.filter(|_| is_first && self.file.lexer.is_first(hash.location));
        self.file.conditionals.push(Conditional { location: hash.location, has_else: false, guard });
        if !is_true {
            self.skip_branches(hash.location, Self::is_branch_taken);
        }
    }

    /// Obeys an `#elif` or `#else` that ends the branch being read.
    pub(super) fn leave_taken_branch(&mut self, name: Lexeme) -> Result<(), Diagnostic> {
        self.begin_branch(name)?;
        self.skip_branches(name.location, |_, _| false);
        Ok(())
    }

    pub(super) fn close_conditional(&mut self, name: Lexeme) -> Result<(), Diagnostic> {
        let conditional = self.file.conditionals.pop();
        let conditional =
            conditional.ok_or_else(|| diag::DirectiveWithoutIf("endif".into()).at(name.location))?;
        self.end_directive("endif");
        if let (Some(guard), Some(header)) = (conditional.guard, self.file.header)
            && self.file.lexer.is_exhausted()
        {
            self.headers.content_mut(header).guard = Some(guard);
        }
        Ok(())
    }

    /// Reads the rest of the line. Also returns the macro's name if the test is that one is undefined.
    fn test(&mut self, test: Test) -> (bool, Option<Lexeme>) {
        self.try_test(test).unwrap_or_else(|error| {
            self.report(error);
            self.file.lexer.skip_line();
            (false, None)
        })
    }

    fn try_test(&mut self, test: Test) -> Result<(bool, Option<Lexeme>), Diagnostic> {
        if test == Test::Expression {
            let line = self.rest_of_line();
            return Ok((self.evaluate(&line)?, self.name_tested_for_absence(&line)));
        }
        let (_, name) = self.macro_name()?;
        self.end_directive(if test == Test::Defined { "ifdef" } else { "ifndef" });
        let is_defined = self.macros.named_by(name).is_some();
        Ok(if test == Test::Defined { (is_defined, None) } else { (!is_defined, Some(name)) })
    }

    fn evaluate(&mut self, line: &[Lexeme]) -> Result<bool, Diagnostic> {
        let (extent, message_count) = (self.sources.extent(self.current_layer()), self.diagnostics.len());
        self.expansion.is_in_condition = true;
        let outcome = self.reading(line, Self::condition);
        self.expansion.is_in_condition = false;
        // Only a message can still refer to these expansions.
        if outcome.is_ok() && self.diagnostics.len() == message_count {
            self.sources.forget_expansions(extent);
        }
        outcome
    }

    /// The `X` of `!defined X` or `!defined(X)`.
    fn name_tested_for_absence(&self, line: &[Lexeme]) -> Option<Lexeme> {
        let (not, defined, name) = match *line {
            [not, defined, name] => (not, defined, name),
            [not, defined, open, name, _] if open.is(Punctuator::LeftParenthesis) => (not, defined, name),
            _ => return None,
        };
        (not.is(Punctuator::Exclamation) && defined.kind == Kind::Identifier(self.macros.defined_operator))
            .then_some(name)
    }

    fn begin_branch(&mut self, name: Lexeme) -> Result<(), Diagnostic> {
        let directive = name.spelling(&self.symbols);

        let conditional = self
            .file
            .conditionals
            .last_mut()
            .ok_or_else(|| diag::DirectiveWithoutIf(directive.into()).at(name.location))?;
        if conditional.has_else {
            return Err(diag::DirectiveAfterElse(directive.into()).at(name.location));
        }
        conditional.has_else = directive == "else";
        conditional.guard = None;
        Ok(())
    }

    fn is_branch_taken(&mut self, test: Option<Test>) -> bool {
        match test {
            Some(test) => self.test(test).0,
            None => {
                self.end_directive("else");
                true
            }
        }
    }

    fn note_skipped(&mut self, start: Location, end: Location) {
        if self.waiting_files.is_empty() {
            self.skipped.push(start..end);
        }
    }

    /// Skips to the `#endif`, or to a branch that `takes` accepts. It is given no test for `#else`.
    fn skip_branches(&mut self, start: Location, takes: fn(&mut Self, Option<Test>) -> bool) {
        let mut depth = 0usize;
        while self.file.lexer.skip_to_directive() {
            let name = self.next_in_line();
            let test = match (self.spelling(name), depth) {
                ("elif", 0) => Some(Test::Expression),
                ("elifdef", 0) => Some(Test::Defined),
                ("elifndef", 0) => Some(Test::Undefined),
                ("else", 0) => None,
                ("endif", 0) => {
                    self.note_skipped(start, name.location);
                    return self.close_conditional(name).unwrap_or_else(|error| self.report(error));
                }
                (other, _) => {
                    depth += usize::from(matches!(other, "if" | "ifdef" | "ifndef"));
                    depth -= usize::from(other == "endif");
                    continue;
                }
            };
            match self.begin_branch(name) {
                Ok(()) if takes(self, test) => return self.note_skipped(start, name.location),
                Ok(()) => {}
                Err(error) => self.report(error),
            }
        }
    }
}

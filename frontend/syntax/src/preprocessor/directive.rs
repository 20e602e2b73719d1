//! Dispatches on a directive's name, and obeys the small ones: `#line`, `#error` and `#warning`.

use chevronc_diagnostics::{Diagnostic, Severity, Warning};

use super::conditional::Test;
use super::include::Lookup;
use super::{Origin, Preprocessor};
use crate::lexer::{self, Kind, Lexeme};
use crate::{diag, literal, spelling};

impl Preprocessor<'_> {
    /// Obeys the directive whose `#` has just been read.
    pub(super) fn directive(&mut self, hash: Lexeme) {
        let name = self.next_in_line();
        let outcome = match self.spelling(name) {
            "" => Ok(()),
            "define" => self.define(),
            "undef" => self.undefine(),
            "if" => return self.open_conditional(hash, Test::Expression),
            "ifdef" => return self.open_conditional(hash, Test::Defined),
            "ifndef" => return self.open_conditional(hash, Test::Undefined),
            "elif" | "elifdef" | "elifndef" | "else" => self.leave_taken_branch(name),
            "endif" => self.close_conditional(name),
            "include" => self.include(name, Lookup::First),
            "include_next" => self.include(name, Lookup::Next),
            "pragma" => self.pragma_directive(hash),
            "line" => self.line(name),
            "error" => Err(self.message(name, Severity::Error)),
            "warning" => {
                let warning = self.message(name, Severity::Warning);
                return self.warn_anywhere(Warning::Directive, warning);
            }
            "ident" | "sccs" => return self.file.lexer.skip_line(),
            _ if matches!(name.kind, Kind::Number(_)) => self.line_marker(name),
            "embed" | "import" => {
                Err(diag::UnsupportedDirective(self.spelling(name).into()).at(name.location))
            }
            other => Err(diag::InvalidDirective(other.into()).at(name.location)),
        };
        if let Err(diagnostic) = outcome {
            self.report(diagnostic);
            self.file.lexer.skip_line();
        }
    }

    pub(super) fn next_in_line(&mut self) -> Lexeme {
        self.file.lexer.next_in_line(&mut self.symbols)
    }

    pub(super) fn rest_of_line(&mut self) -> Vec<Lexeme> {
        std::iter::from_fn(|| Some(self.next_in_line()).filter(|lexeme| !lexeme.is_end())).collect()
    }

    pub(super) fn end_directive(&mut self, name: &str) {
        let extra = self.next_in_line();
        if !extra.is_end() {
            self.warn(
                Warning::ExtraTokens,
                Diagnostic::warning(extra.location, format!("extra tokens at end of #{name} directive")),
            );
            self.file.lexer.skip_line();
        }
    }

    fn message(&mut self, name: Lexeme, severity: Severity) -> Diagnostic {
        let line = self.rest_of_line();
        let text = if line.is_empty() {
            format!("#{}", self.spelling(name))
        } else {
            lexer::spell(&line, &self.symbols)
        };
        diag::user_message(
            severity,
            name.location,
            String::from_utf8_lossy(&spelling::to_bytes(&text)).into(),
        )
    }

    fn line(&mut self, name: Lexeme) -> Result<(), Diagnostic> {
        let line = self.rest_of_line();
        let line = self.expand_all(&line);
        self.renumber(line.first().copied().unwrap_or(name), line.get(1).copied())
    }

    /// `# 12 "file" 3`, as `-E` prints it. The 3 says that the lines are a system header's.
    fn line_marker(&mut self, number: Lexeme) -> Result<(), Diagnostic> {
        let line = self.rest_of_line();
        if self.run.is_none() && !line.is_empty() {
            let is_system = line[1..].iter().any(|&flag| self.spelling(flag) == "3");
            self.file.origin = if is_system { Origin::ThirdParty } else { Origin::User };
        }
        self.renumber(number, line.first().copied())
    }

    fn renumber(&mut self, number: Lexeme, file: Option<Lexeme>) -> Result<(), Diagnostic> {
        let line = self.spelling(number).parse();
        let line = line.map_err(|_| diag::InvalidLineNumber.at(number.location))?;
        let invalid = |file: Lexeme| diag::InvalidLineFile.at(file.location);
        let file = file.map(|file| self.string_value(file).ok_or_else(|| invalid(file))).transpose()?;
        self.spoil_run();
        if let Some(next_line) = self.file.lexer.next_line() {
            self.sources.renumber(next_line, line, file.as_deref());
        }
        Ok(())
    }

    pub(super) fn string_value(&self, lexeme: Lexeme) -> Option<String> {
        let Kind::String(symbol) = lexeme.kind else { return None };
        Some(literal::string([self.symbols.text(symbol)]).ok()?.to_string_lossy())
    }
}

//! `#pragma` and `_Pragma`. Pragmas that are only hints, such as `unroll`, are dropped.

use chevronc_diagnostics::{Diagnostic, Severity, Warning, WarningLevels};

use super::macros::{Audience, Change};
use super::packing::Packing;
use super::{Contraction, Origin, Preprocessor};
use crate::diag;
use crate::lexer::{self, Kind, Lexeme, Lexer, Marks};
use crate::symbol::Symbol;
use crate::token::Punctuator;
use crate::unit::{PragmaVisibility, Settings, SymbolPragma};

/// How the pragmas start that would change a layout, a symbol or a result, and that chevronc does not obey.
const UNSUPPORTED: &[&str] = &[
    "align",
    "clang attribute",
    "clang section",
    "ms_struct on",
    "options align",
    "scalar_storage_order",
    "STDC FENV_ROUND",
];

#[derive(Default)]
pub(super) struct Pragmas {
    pub packing: Packing,
    visibilities: Vec<PragmaVisibility>,
    /// How many `force_cuda_host_device` regions are open.
    forced_regions: u32,
    pub warnings: WarningLevels,
    saved_warnings: Vec<WarningLevels>,
    pub on_symbols: Vec<SymbolPragma>,
    /// What the latest pragma has said, until the output has taken note of it.
    pub contraction: Option<Contraction>,
    has_warned_of_openmp: bool,
}

impl Pragmas {
    pub fn new(warnings: WarningLevels) -> Self {
        Self { warnings, ..Self::default() }
    }

    /// Whether every setting that a header can see is as it was at the start of the unit.
    pub fn are_at_rest(&self) -> bool {
        self.packing == Packing::default() && self.visibilities.is_empty() && self.forced_regions == 0
    }

    pub fn settings(&self) -> Settings {
        Settings {
            packing: self.packing.limit,
            visibility: self.visibilities.last().copied(),
            forces_both_sides: self.forced_regions > 0,
        }
    }
}

impl Preprocessor<'_> {
    pub(super) fn pragma_directive(&mut self, hash: Lexeme) -> Result<(), Diagnostic> {
        let line = self.rest_of_line();
        self.pragma(hash, &line)
    }

    pub(super) fn pragma_operator(&mut self, operator: Lexeme) {
        let outcome = match self.pragma_operand(operator) {
            Some(line) => self.pragma(operator, &line),
            None => Err(diag::PragmaOperatorWithoutString.at(operator.location)),
        };
        outcome.unwrap_or_else(|diagnostic| self.report(diagnostic));
    }

    fn pragma_operand(&mut self, operator: Lexeme) -> Option<Vec<Lexeme>> {
        self.take_if(Self::next_expanded, |next| next.is(Punctuator::LeftParenthesis))?;
        let string = self.take_if(Self::next_expanded, |next| matches!(next.kind, Kind::String(_)))?;
        self.take_if(Self::next_expanded, |next| next.is(Punctuator::RightParenthesis))?;
        let text = self.string_value(string)?;
        let mut lexer =
            Lexer::new(text.into(), operator.location, self.standard, string.marks & Marks::FROM_LIBRARY);
        let lexemes = std::iter::repeat_with(|| lexer.next_in_line(&mut self.symbols));
        let lexemes = lexemes.take_while(|lexeme| !lexeme.is_end());
        Some(lexemes.map(|lexeme| Lexeme { location: operator.location, ..lexeme }).collect())
    }

    fn pragma(&mut self, start: Lexeme, line: &[Lexeme]) -> Result<(), Diagnostic> {
        let Some((&name, operands)) = line.split_first() else { return Ok(()) };
        match (self.spelling(name), operands.first().map(|&operand| self.spelling(operand))) {
            ("once", _) => {
                if let Some(header) = self.file.header {
                    self.headers.content_mut(header).is_once = true;
                }
                return Ok(());
            }
            ("push_macro", _) => return self.push_macro(name, operands),
            ("pop_macro", _) => return self.pop_macro(name, operands),
            ("message", _) | ("GCC" | "clang", Some("warning")) => {
                let warning = self.pragma_message(name, operands, Severity::Warning);
                self.warn_anywhere(Warning::PragmaMessages, warning);
                return Ok(());
            }
            ("GCC" | "clang", Some("error")) => {
                return Err(self.pragma_message(name, operands, Severity::Error));
            }
            ("GCC" | "clang", Some("system_header")) => {
                if self.file.origin == Origin::User && self.file.header.is_some() {
                    self.file.origin = Origin::ThirdParty;
                }
                return Ok(());
            }
            ("GCC" | "clang", Some("diagnostic")) => self.diagnostic(&operands[1..]),
            ("GCC", Some("visibility")) => self.visibility(name, &operands[1..])?,
            ("STDC", Some("FP_CONTRACT")) | ("clang", Some("fp")) => self.contraction(operands),
            ("clang", Some("force_cuda_host_device")) => self.force_both_sides(name, &operands[1..]),
            ("weak" | "redefine_extname", _) => self.symbol_pragma(name, operands)?,
            ("pack", _) => {
                let operands = self.expand_all(operands);
                self.pack(name, &operands)?;
                self.pass_on(start, &[&[name], &operands[..]].concat());
                return Ok(());
            }
            ("omp", _) if !self.pragmas.has_warned_of_openmp && self.file.origin == Origin::User => {
                self.pragmas.has_warned_of_openmp = true;
                let message = "OpenMP pragmas are ignored: their code runs on one thread";
                self.warn(Warning::SourceUsesOpenmp, Diagnostic::warning(name.location, message));
            }
            _ => self.check_support(line)?,
        }
        self.pass_on(start, line);
        Ok(())
    }

    fn check_support(&self, line: &[Lexeme]) -> Result<(), Diagnostic> {
        let starts_line = |start: &&&str| {
            let mut words = line.iter().map(|&lexeme| self.spelling(lexeme));
            start.split(' ').all(|word| words.next() == Some(word))
        };
        match UNSUPPORTED.iter().find(starts_line) {
            Some(start) => Err(diag::UnsupportedPragma(start.to_string()).at(line[0].location)),
            None => Ok(()),
        }
    }

    /// Leaves a pragma among the lexemes, for `-E` to print and to mark where settings change.
    fn pass_on(&mut self, start: Lexeme, line: &[Lexeme]) {
        let text = lexer::spell(line, &self.symbols);
        let kind = Kind::Pragma(self.symbols.intern(&text));
        self.pending.push(start.replaced_by(kind));
    }

    fn pragma_message(&mut self, name: Lexeme, operands: &[Lexeme], severity: Severity) -> Diagnostic {
        let operands = self.expand_all(operands);
        let message: String = operands.into_iter().filter_map(|operand| self.string_value(operand)).collect();
        diag::user_message(severity, name.location, message)
    }

    fn push_macro(&mut self, pragma: Lexeme, operands: &[Lexeme]) -> Result<(), Diagnostic> {
        let name = self.quoted_macro_name(pragma, operands)?;
        self.change_macro(Change::Save(name, Audience::of(pragma)));
        Ok(())
    }

    fn pop_macro(&mut self, pragma: Lexeme, operands: &[Lexeme]) -> Result<(), Diagnostic> {
        let name = self.quoted_macro_name(pragma, operands)?;
        self.change_macro(Change::Restore(name, self.file.origin));
        Ok(())
    }

    fn quoted_macro_name(&mut self, pragma: Lexeme, operands: &[Lexeme]) -> Result<Symbol, Diagnostic> {
        if let Some(&[string]) = parenthesized(operands)
            && let Some(name) = self.string_value(string)
        {
            return Ok(self.symbols.intern(&name));
        }
        Err(diag::PragmaWithoutString(self.spelling(pragma).into()).at(pragma.location))
    }

    /// `push(hidden)` or `pop`.
    fn visibility(&mut self, pragma: Lexeme, operands: &[Lexeme]) -> Result<(), Diagnostic> {
        let words: Vec<_> = operands.iter().map(|&operand| operand.spelling(&self.symbols)).collect();
        let stack = &mut self.pragmas.visibilities;
        match words[..] {
            ["push", "(", "default", ")", ..] => stack.push(PragmaVisibility::Default),
            ["push", "(", "hidden" | "internal", ")", ..] => stack.push(PragmaVisibility::Hidden),
            ["push", "(", "protected", ")", ..] => stack.push(PragmaVisibility::Protected),
            ["pop", ..] => {
                stack.pop().ok_or_else(|| diag::UnmatchedVisibilityPop.at(pragma.location))?;
            }
            _ => {
                return Err(diag::MalformedVisibility.at(pragma.location));
            }
        }
        Ok(())
    }

    /// `begin` or `end`. nvcc ignores this pragma, so a mistake in it is no error.
    fn force_both_sides(&mut self, pragma: Lexeme, operands: &[Lexeme]) {
        self.spoil_run();
        match operands.first().map(|&operand| self.spelling(operand)) {
            Some("begin") => self.pragmas.forced_regions += 1,
            Some("end") if self.pragmas.forced_regions > 0 => self.pragmas.forced_regions -= 1,
            _ => {
                let message =
                    "'#pragma clang force_cuda_host_device' takes 'begin', and later 'end'; it is ignored";
                self.warn(Warning::IgnoredPragmas, Diagnostic::warning(pragma.location, message));
            }
        }
    }

    /// `push`, `pop`, or a level and a flag. What a system header says here is about its own code, which gets no
    /// warnings anyway.
    fn diagnostic(&mut self, operands: &[Lexeme]) {
        let Some(&action) = operands.first().filter(|_| self.file.origin == Origin::User) else { return };
        let flag = operands.get(1).and_then(|&flag| self.string_value(flag)).unwrap_or_default();
        let name = flag.strip_prefix("-W").unwrap_or_default();
        let Pragmas { warnings, saved_warnings, .. } = &mut self.pragmas;
        match action.spelling(&self.symbols) {
            "push" => saved_warnings.push(*warnings),
            "pop" => *warnings = saved_warnings.pop().unwrap_or(self.options.warnings),
            "ignored" => warnings.set(name, None),
            "warning" => warnings.set(name, Some(Severity::Warning)),
            "error" | "fatal" => warnings.set(name, Some(Severity::Error)),
            _ => {}
        }
    }

    fn symbol_pragma(&mut self, pragma: Lexeme, operands: &[Lexeme]) -> Result<(), Diagnostic> {
        use Kind::Identifier;
        let kinds: Vec<_> = self.expand_all(operands).iter().map(|operand| operand.kind).collect();
        let word = self.spelling(pragma);
        let parsed = match (word, &kinds[..]) {
            ("weak", &[Identifier(name)]) => SymbolPragma::Weak { name },
            ("redefine_extname", &[Identifier(name), Identifier(label)]) => {
                SymbolPragma::Renamed { name, label }
            }
            ("weak", [_, Kind::Punctuator(Punctuator::Equal), ..]) => {
                return Err(diag::UnsupportedWeakAlias.at(pragma.location));
            }
            _ => return Err(diag::MalformedPragma(word.into()).at(pragma.location)),
        };
        self.pragmas.on_symbols.push(parsed);
        Ok(())
    }
}

/// What stands between a leading `(` and the first `)`.
pub(super) fn parenthesized(lexemes: &[Lexeme]) -> Option<&[Lexeme]> {
    let closing = lexemes.iter().position(|lexeme| lexeme.is(Punctuator::RightParenthesis))?;
    lexemes[0].is(Punctuator::LeftParenthesis).then(|| &lexemes[1..closing])
}

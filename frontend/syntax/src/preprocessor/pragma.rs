//! `#pragma` and `_Pragma`. Pragmas that are only hints, such as `unroll`, are dropped.

use chevronc_diagnostics::{Diagnostic, Severity};
use rustc_hash::FxHashMap;

use super::Preprocessor;
use super::macros::MacroId;
use crate::lexer::{self, Kind, Lexeme, Marks};
use crate::literal::{self, Number};
use crate::symbol::Symbol;
use crate::token::Punctuator;

#[derive(Default)]
pub(super) struct Pragmas {
    pub packing: Option<u32>,
    /// Each with the label that it was pushed under.
    saved_packings: Vec<(Option<Symbol>, Option<u32>)>,
    saved_macros: FxHashMap<Symbol, Vec<Option<MacroId>>>,
    has_warned_of_openmp: bool,
}

impl Preprocessor<'_> {
    pub(super) fn pragma_directive(&mut self, hash: Lexeme) -> Result<(), Diagnostic> {
        let line = self.rest_of_line();
        self.pragma(hash, &line)
    }

    pub(super) fn pragma_operator(&mut self, operator: Lexeme) {
        let outcome = match self.pragma_operand(operator) {
            Some(line) => self.pragma(operator, &line),
            None => Err(Diagnostic::error(operator.location, "_Pragma takes a parenthesized string literal")),
        };
        outcome.unwrap_or_else(|diagnostic| self.report(diagnostic));
    }

    fn pragma_operand(&mut self, operator: Lexeme) -> Option<Vec<Lexeme>> {
        self.take_if(Self::next_expanded, |next| next.is(Punctuator::LeftParenthesis))?;
        let string = self.take_if(Self::next_expanded, |next| matches!(next.kind, Kind::String(_)))?;
        self.take_if(Self::next_expanded, |next| next.is(Punctuator::RightParenthesis))?;
        let text = self.string_value(string)?;
        let mut lexer = self.lexer_for("<_Pragma>", text.into(), string.marks & Marks::FROM_LIBRARY, None)?;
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
            ("message", _) => return Err(self.pragma_message(name, operands, Severity::Warning)),
            ("GCC" | "clang", Some("warning")) => {
                return Err(self.pragma_message(name, operands, Severity::Warning));
            }
            ("GCC" | "clang", Some("error")) => {
                return Err(self.pragma_message(name, operands, Severity::Error));
            }
            ("weak" | "redefine_extname" | "scalar_storage_order", _) => {
                let message = format!("'#pragma {}' is not supported", self.spelling(name));
                return Err(Diagnostic::error(name.location, message));
            }
            ("pack", _) => {
                let operands = self.expand_all(operands);
                self.pack(name, &operands)?;
                self.pass_on(start, &[&[name], &operands[..]].concat());
                return Ok(());
            }
            ("omp", _) if !self.pragmas.has_warned_of_openmp => {
                self.pragmas.has_warned_of_openmp = true;
                let message = "OpenMP pragmas are ignored: their code runs on one thread";
                self.warn(Diagnostic::warning(name.location, message));
            }
            _ => {}
        }
        self.pass_on(start, line);
        Ok(())
    }

    /// Leaves a pragma among the lexemes, for `-E` to print and to mark where packing changes.
    fn pass_on(&mut self, start: Lexeme, line: &[Lexeme]) {
        let text = lexer::spell(line, &self.symbols);
        let kind = Kind::Pragma(self.symbols.intern(&text));
        self.pending.push(start.replaced_by(kind));
    }

    fn pragma_message(&mut self, name: Lexeme, operands: &[Lexeme], severity: Severity) -> Diagnostic {
        let operands = self.expand_all(operands);
        let message: String = operands.into_iter().filter_map(|operand| self.string_value(operand)).collect();
        Diagnostic::new(severity, name.location, message)
    }

    fn push_macro(&mut self, pragma: Lexeme, operands: &[Lexeme]) -> Result<(), Diagnostic> {
        let name = self.quoted_macro_name(pragma, operands)?;
        let meaning = self.macros.named_by(Lexeme { kind: Kind::Identifier(name), ..pragma });
        self.pragmas.saved_macros.entry(name).or_default().push(meaning);
        Ok(())
    }

    fn pop_macro(&mut self, pragma: Lexeme, operands: &[Lexeme]) -> Result<(), Diagnostic> {
        let name = self.quoted_macro_name(pragma, operands)?;
        if let Some(meaning) = self.pragmas.saved_macros.get_mut(&name).and_then(Vec::pop) {
            self.macros.set(name, meaning, self.file.origin);
        }
        Ok(())
    }

    fn quoted_macro_name(&mut self, pragma: Lexeme, operands: &[Lexeme]) -> Result<Symbol, Diagnostic> {
        if let Some(&[string]) = parenthesized(operands)
            && let Some(name) = self.string_value(string)
        {
            return Ok(self.symbols.intern(&name));
        }
        let message = format!("'#pragma {}' requires a parenthesized string", self.spelling(pragma));
        Err(Diagnostic::error(pragma.location, message))
    }

    /// `pack()`, `pack(N)`, `pack(push[, label][, N])` and `pack(pop[, label][, N])`.
    fn pack(&mut self, pragma: Lexeme, operands: &[Lexeme]) -> Result<(), Diagnostic> {
        let malformed = || {
            Diagnostic::error(pragma.location, "malformed '#pragma pack'")
                .with_help("write pack(N), pack(), pack(push, N) or pack(pop), where N is 1, 2, 4, 8 or 16")
        };
        let inside = parenthesized(operands).ok_or_else(malformed)?;
        let mut items: Vec<_> = inside.iter().copied().filter(|item| !item.is(Punctuator::Comma)).collect();
        let alignment = items.pop_if(|last| matches!(last.kind, Kind::Number(_)));
        let alignment =
            alignment.map(|number| self.pack_alignment(number).ok_or_else(malformed)).transpose()?;
        let label = match items[..] {
            [] | [_] => None,
            [_, Lexeme { kind: Kind::Identifier(label), .. }] => Some(label),
            _ => return Err(malformed()),
        };
        match items.first().map(|&action| self.spelling(action)) {
            None => self.pragmas.packing = None,
            Some("push") => self.pragmas.saved_packings.push((label, self.pragmas.packing)),
            Some("pop") => self.pop_packing(pragma, label),
            Some(_) => return Err(malformed()),
        }
        if let Some(alignment) = alignment {
            self.pragmas.packing = Some(alignment).filter(|&bytes| bytes != 0);
        }
        Ok(())
    }

    fn pack_alignment(&self, number: Lexeme) -> Option<u32> {
        let Ok(Number::Integer(integer)) = literal::number(self.spelling(number)) else { return None };
        matches!(integer.value, 0 | 1 | 2 | 4 | 8 | 16).then_some(integer.value as u32)
    }

    fn pop_packing(&mut self, pragma: Lexeme, label: Option<Symbol>) {
        let saved = &mut self.pragmas.saved_packings;
        match saved.iter().rposition(|&(pushed_as, _)| label.is_none() || pushed_as == label) {
            Some(index) => {
                self.pragmas.packing = saved[index].1;
                saved.truncate(index);
            }
            None => {
                self.warn(Diagnostic::warning(pragma.location, "'#pragma pack(pop)' has no matching push"))
            }
        }
    }
}

/// What stands between a leading `(` and the first `)`.
fn parenthesized(lexemes: &[Lexeme]) -> Option<&[Lexeme]> {
    let closing = lexemes.iter().position(|lexeme| lexeme.is(Punctuator::RightParenthesis))?;
    lexemes[0].is(Punctuator::LeftParenthesis).then(|| &lexemes[1..closing])
}

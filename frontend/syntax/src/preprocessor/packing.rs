//! `#pragma pack`.

use chevronc_diagnostics::{Diagnostic, Warning};

use super::Preprocessor;
use super::pragma::parenthesized;
use crate::diag;
use crate::lexer::{Kind, Lexeme};
use crate::literal::{self, Number};
use crate::symbol::Symbol;
use crate::token::Punctuator;

#[derive(Default, PartialEq, Eq)]
pub(super) struct Packing {
    /// The greatest alignment of a field, in bytes.
    pub limit: Option<u32>,
    /// Each with the label that it was pushed under.
    saved: Vec<(Option<Symbol>, Option<u32>)>,
}

impl Preprocessor<'_> {
    /// `pack()`, `pack(N)`, `pack(push[, label][, N])` and `pack(pop[, label][, N])`.
    pub(super) fn pack(&mut self, pragma: Lexeme, operands: &[Lexeme]) -> Result<(), Diagnostic> {
        let malformed = || diag::MalformedPack.at(pragma.location);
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
            None => self.pragmas.packing.limit = None,
            Some("push") => self.pragmas.packing.saved.push((label, self.pragmas.packing.limit)),
            Some("pop") => self.pop_packing(pragma, label),
            Some(_) => return Err(malformed()),
        }
        if let Some(alignment) = alignment {
            self.pragmas.packing.limit = Some(alignment).filter(|&bytes| bytes != 0);
        }
        Ok(())
    }

    fn pack_alignment(&self, number: Lexeme) -> Option<u32> {
        let Ok(Number::Integer(integer)) = literal::number(self.spelling(number)) else { return None };
        matches!(integer.value, 0 | 1 | 2 | 4 | 8 | 16).then_some(integer.value as u32)
    }

    fn pop_packing(&mut self, pragma: Lexeme, label: Option<Symbol>) {
        let saved = &mut self.pragmas.packing.saved;
        match saved.iter().rposition(|&(pushed_as, _)| label.is_none() || pushed_as == label) {
            Some(index) => {
                self.pragmas.packing.limit = saved[index].1;
                saved.truncate(index);
            }
            None => self.warn(
                Warning::IgnoredPragmas,
                Diagnostic::warning(pragma.location, "'#pragma pack(pop)' has no matching push"),
            ),
        }
    }
}

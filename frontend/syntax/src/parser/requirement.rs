//! The parts of a requires-expression. Each is a few tokens around an expression or a type.

use super::error::Parsed;
use super::item::{Item, Tree};
use super::name::Usage;
use super::terminal::Entry;
use crate::Punctuator::*;
use crate::ast::{Requirement, TokenRange};
use crate::{Keyword, TokenId, diag};

impl<'a> Item<'a, '_> {
    /// Parses the requirement that starts the item, and gives its end.
    pub(super) fn requirement(&self) -> Parsed<(Tree<'a>, TokenId)> {
        let (tokens, start) = (self.tokens, self.range.start);
        let end = tokens.skip_through(Semicolon, start, self.range.end);
        if !tokens.is(end.previous(), Semicolon) {
            return Err(self.failure(end, diag::ExpectedSemicolon(diag::SemicolonPlace::Requirement)));
        }
        let range = TokenRange { start, end: end.previous() };
        let requirement = if tokens.is(start, LeftBrace) {
            self.compound_requirement(range)?
        } else if tokens.is(start, Keyword::Requires) {
            let constraint = TokenRange { start: start.next(), ..range };
            Requirement::Nested(self.run(Entry::Expression, constraint)?.0.expression())
        } else if tokens.is(start, Keyword::Typename) && self.read_name(start, Usage::Any)?.end == range.end {
            Requirement::Type(self.run(Entry::Type, range)?.0.type_id())
        } else {
            let value = self.run(Entry::Expression, range)?.0.expression();
            Requirement::Expression { value, is_noexcept: false, constraint: None }
        };
        Ok((Tree::Requirement(self.keep(requirement)), end))
    }

    /// `{ value } noexcept -> Concept`
    fn compound_requirement(&self, range: TokenRange) -> Parsed<Requirement<'a>> {
        let tokens = self.tokens;
        let value = self.run(Entry::Expression, tokens.contents(range.start))?.0.expression();
        let after_braces = tokens.after(range.start);
        let mut at = tokens.skip(after_braces, Keyword::Noexcept);
        let is_noexcept = at > after_braces;
        let mut constraint = None;
        if tokens.is(at, Arrow) {
            let reading = self.read_name(at.next(), Usage::Any)?;
            constraint = Some(reading.name);
            at = reading.end;
        }
        if at != range.end {
            return Err(self.failure(at, diag::ExpectedSemicolon(diag::SemicolonPlace::Requirement)));
        }
        Ok(Requirement::Expression { value, is_noexcept, constraint })
    }
}

//! Matches a unit's brackets, and finds the likely culprit when they do not match.

use std::ops::Range;

use chevronc_diagnostics::{Diagnostic, NamedError};

use crate::Punctuator::*;
use crate::{Keyword, Punctuator, TokenId, TokenKind, Unit, diag};

/// Later phases recurse over the tree, so its depth must fit their stack.
pub const DEEPEST_NESTING: usize = 1024;

/// Gives each opening bracket's partner, up to the first mistake.
pub fn match_all(unit: &Unit) -> (Vec<TokenId>, Option<Diagnostic>) {
    let mut matcher = Matcher { unit, closers: vec![TokenId(0); unit.tokens.len()] };
    let error = matcher.run().err();
    (matcher.closers, error)
}

struct Matcher<'a> {
    unit: &'a Unit,
    closers: Vec<TokenId>,
}

impl Matcher<'_> {
    fn run(&mut self) -> Result<(), Diagnostic> {
        let mut open = Vec::new();
        let mut start = 0;
        for run in &self.unit.header_runs {
            self.scan(start..run.tokens.start.index(), &mut open)?;
            for [opener, closer] in run.bracket_pairs() {
                self.closers[opener.index()] = closer;
            }
            start = run.tokens.end.index();
        }
        self.scan(start..self.unit.tokens.len(), &mut open)?;
        let end = TokenId::new(self.unit.tokens.len() - 1);
        open.pop().map_or(Ok(()), |(opener, wanted)| Err(self.unclosed(opener, wanted, end)))
    }

    /// `open` holds each bracket that is still open, with the one that would close it.
    fn scan(&mut self, range: Range<usize>, open: &mut Vec<(TokenId, Punctuator)>) -> Result<(), Diagnostic> {
        for (index, token) in range.clone().zip(&self.unit.tokens[range]) {
            let TokenKind::Punctuator(punctuator) = token.kind else { continue };
            let at = TokenId::new(index);
            match punctuator {
                LeftParenthesis => open.push((at, RightParenthesis)),
                LeftBracket => open.push((at, RightBracket)),
                LeftBrace => open.push((at, RightBrace)),
                RightParenthesis | RightBracket | RightBrace => match open.pop() {
                    Some((opener, wanted)) if wanted == punctuator => self.closers[opener.index()] = at,
                    None | Some((_, RightBrace)) => return Err(self.extraneous(at)),
                    Some((opener, wanted)) => return Err(self.unclosed(opener, wanted, at)),
                },
                _ => continue,
            }
            if open.len() > DEEPEST_NESTING {
                return Err(self.error(at, diag::NestingLimit(diag::Nesting::Brackets(DEEPEST_NESTING))));
            }
        }
        Ok(())
    }

    fn error(&self, at: TokenId, problem: diag::ParserError) -> Diagnostic {
        problem.to_diagnostic(Some(self.unit.location(at)), self.unit)
    }

    fn extraneous(&self, at: TokenId) -> Diagnostic {
        let error = self.error(at, diag::ExtraneousBracket(at));
        let culprit =
            self.pairs(TokenId(0), at).filter(|&(opener, closer)| self.shift(opener, closer) > 0).last();
        match culprit {
            Some((_, closer)) if self.unit[at].kind == RightBrace.into() => {
                error.with_note(self.unit.location(closer), "by its indentation, this '}' may lack a '{'")
            }
            _ => error,
        }
    }

    fn unclosed(&self, mut opener: TokenId, wanted: Punctuator, mut at: TokenId) -> Diagnostic {
        if wanted == RightBrace {
            // Each `}` after the missing one closes the wrong block, so it stands too far left.
            let shifted = self.pairs(opener, at).filter(|&(opener, closer)| self.shift(opener, closer) < 0);
            (opener, at) = shifted.min_by_key(|&(_, closer)| closer).unwrap_or((opener, at));
        } else {
            at = self.end_of_statement(opener, at);
        }
        self.error(at, diag::UnclosedBracket(wanted))
            .with_note(self.unit.location(opener), format!("to match this '{}'", self.unit.spelling(opener)))
    }

    /// The first `;` or block before `limit` that the bracket at `opener` should not reach past.
    fn end_of_statement(&self, opener: TokenId, limit: TokenId) -> TokenId {
        let mut allowed = if self.unit[opener.previous()].kind == Keyword::For.into() { 2 } else { 0 };
        let mut at = opener.next();
        while at < limit {
            let closer = self.closers[at.index()].max(at);
            match self.unit[at].kind {
                TokenKind::Punctuator(Semicolon) if allowed == 0 => break,
                TokenKind::Punctuator(Semicolon) => allowed -= 1,
                TokenKind::Punctuator(LeftBrace) if self.unit[closer].starts_line() => break,
                _ => {}
            }
            at = closer.next();
        }
        at
    }

    /// The pairs of braces that open between two tokens.
    fn pairs(&self, start: TokenId, end: TokenId) -> impl Iterator<Item = (TokenId, TokenId)> {
        let pairs = (start.0..end.0).map(TokenId).map(|opener| (opener, self.closers[opener.index()]));
        pairs.filter(|&(opener, closer)| closer > opener && self.unit[opener].kind == LeftBrace.into())
    }

    /// How far a closing brace stands to the right of the line that opens its block.
    fn shift(&self, opener: TokenId, closer: TokenId) -> i64 {
        if !self.unit[closer].starts_line() || self.unit.is_system(closer) {
            return 0;
        }
        let mut first = opener;
        let mut depth = 0;
        // A header that spans lines counts from its first.
        while first.0 > 0 && !(self.unit[first].starts_line() && depth <= 0) {
            first = first.previous();
            depth += i32::from(self.unit[first].kind == RightParenthesis.into());
            depth -= i32::from(self.unit[first].kind == LeftParenthesis.into());
        }
        let column = |at| i64::from(self.unit.sources.position(self.unit.location(at)).column);
        column(closer) - column(first)
    }
}

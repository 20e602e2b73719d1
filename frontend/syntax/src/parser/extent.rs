//! Finds where a statement ends from its tokens alone, so that it can be left for later or given up on.
//!
//! Nothing here checks the syntax: a mistake is reported when the statement is parsed.

use super::brackets::DEEPEST_NESTING;
use super::error::Parsed;
use super::item::Item;
use super::tokens::Tokens;
use crate::Punctuator::*;
use crate::ast::TokenRange;
use crate::{Keyword, Punctuator, TokenId, TokenKind, diag};

impl Item<'_, '_> {
    /// The end of the statement that starts `range`, with its labels.
    pub(super) fn statement_end(&self, range: TokenRange) -> Parsed<TokenId> {
        // After `else`, the range holds just this statement. Skipping it again for each link of an
        // `else if` chain would be quadratic.
        if self.tokens.is(range.start.previous(), Keyword::Else) {
            return Ok(range.end);
        }
        self.tokens.skip_statement(range.start, range.end, 0).ok_or_else(|| {
            self.failure(range.start, diag::NestingLimit(diag::Nesting::Statements(DEEPEST_NESTING)))
        })
    }
}

impl Tokens<'_> {
    pub fn is_label(&self, at: TokenId) -> bool {
        self.is(at.next(), Colon) && self.identifier(at).is_some()
    }

    /// Whether a statement that starts at `at` ends with a substatement, and so with no token of its own.
    pub fn has_substatements(&self, at: TokenId) -> bool {
        use Keyword::*;
        matches!(self.keyword(self.skip_attributes(at)), Some(If | While | For | Switch | Try))
    }

    /// Gives `None` if statements nest too deeply.
    fn skip_statement(&self, mut at: TokenId, limit: TokenId, mut depth: usize) -> Option<TokenId> {
        while depth <= DEEPEST_NESTING {
            at = self.skip_attributes(at);
            if at >= limit {
                return Some(limit);
            }
            let next = at.next();
            at = match self.kind(at) {
                TokenKind::Punctuator(LeftBrace) => return Some(self.after(at)),
                TokenKind::Keyword(Keyword::If) => {
                    let then = self.skip(self.skip(next, Keyword::Constexpr), LeftParenthesis);
                    let end = self.skip_statement(then, limit, depth + 1)?;
                    if end == limit || !self.is(end, Keyword::Else) {
                        return Some(end);
                    }
                    end.next()
                }
                TokenKind::Keyword(Keyword::While | Keyword::For | Keyword::Switch) => {
                    depth += 1;
                    self.skip(next, LeftParenthesis)
                }
                TokenKind::Keyword(Keyword::Do) => {
                    let end = self.skip_statement(next, limit, depth + 1)?;
                    return Some(self.skip_through(Semicolon, end, limit));
                }
                TokenKind::Keyword(Keyword::Try) => {
                    return Some(self.skip_handlers(self.skip(next, LeftBrace)));
                }
                TokenKind::Keyword(Keyword::Case) => self.skip_case_label(next, limit),
                TokenKind::Keyword(Keyword::Default) => self.skip(next, Colon),
                TokenKind::Keyword(Keyword::Else) => next,
                _ if self.is_label(at) => next.next(),
                _ => return Some(self.skip_through(Semicolon, at, limit)),
            };
        }
        None
    }

    pub fn skip_handlers(&self, mut at: TokenId) -> TokenId {
        while self.is(at, Keyword::Catch) {
            at = self.skip(self.skip(at.next(), LeftParenthesis), LeftBrace);
        }
        at
    }

    /// `range` starts after the `try`.
    pub fn function_try_block_end(&self, range: TokenRange) -> TokenId {
        let body =
            if self.is(range.start, Colon) { self.member_initializers_end(range) } else { range.start };
        self.skip_handlers(self.skip(body, LeftBrace))
    }

    pub fn skip_case_label(&self, mut at: TokenId, limit: TokenId) -> TokenId {
        let mut colons = 1;
        while colons > 0 && at < limit {
            match self.punctuator(at) {
                Some(Question) => colons += 1,
                Some(Colon) => colons -= 1,
                Some(Semicolon) => break,
                _ => {}
            }
            at = self.after(at);
        }
        at
    }

    /// Steps to just after the next `last` that is outside all brackets, or after its partner.
    pub fn skip_through(&self, last: Punctuator, mut at: TokenId, limit: TokenId) -> TokenId {
        while at < limit && !self.is(at, last) {
            at = self.after(at);
        }
        self.after(at).min(limit)
    }

    /// The `,`, `;` or closing bracket that ends the default argument or member initialiser at `at`.
    pub fn initializer_end(&self, mut at: TokenId, limit: TokenId) -> TokenId {
        while at < limit {
            at = match self.punctuator(at) {
                Some(Comma | Semicolon | RightParenthesis | RightBrace) => break,
                Some(Less) if self.may_name_template(at.previous()) => {
                    self.arguments_end(at).unwrap_or(at.next())
                }
                _ => self.after(at),
            };
        }
        at
    }

    /// As [`Self::skip_angles`], but `a < b, c = d > e` is two initialisers.
    fn arguments_end(&self, open: TokenId) -> Option<TokenId> {
        let end = self.skip_angles(open)?;
        let mut at = open;
        while at < end {
            if self.is(at, Equal) && !self.is(at.previous(), Greater) {
                return None;
            }
            at = self.after(at);
        }
        Some(end)
    }

    /// The end of the requires-clause whose expression starts at `at`: primaries that `&&` and `||` join.
    pub fn requires_clause_end(&self, mut at: TokenId) -> TokenId {
        loop {
            at = match self.kind(at) {
                TokenKind::Keyword(Keyword::Requires) => {
                    self.skip(self.skip(at.next(), LeftParenthesis), LeftBrace)
                }
                _ if self.starts_name(at) => self.skip_name(at).1,
                _ => self.after(at),
            };
            if !matches!(self.punctuator(at), Some(AmpersandAmpersand | PipePipe)) {
                return at;
            }
            at = at.next();
        }
    }

    /// The start of the last segment of the name at `at`, and the name's end. Each `<` is taken to open template
    /// arguments, and the name stops at one that nothing closes.
    pub fn skip_name(&self, at: TokenId) -> (TokenId, TokenId) {
        let mut at = self.skip(self.skip(at, Keyword::Typename), ColonColon);
        loop {
            let last = self.skip(at, Keyword::Template);
            at = self.skip(last, Tilde);
            at = match self.kind(at) {
                TokenKind::Keyword(Keyword::Operator) => self.skip_operator(at.next()),
                TokenKind::Keyword(Keyword::Decltype) => self.after(at.next()),
                TokenKind::Identifier(_) if self.type_trait(at).is_some() => self.after(at.next()),
                TokenKind::Identifier(_) => at.next(),
                _ => at,
            };
            if self.is(at, Less) {
                at = self.skip_angles(at).unwrap_or(at);
            }
            if !self.is(at, ColonColon) || self.is(at.next(), Star) {
                return (last, at);
            }
            at = at.next();
        }
    }

    /// Steps over what follows the keyword `operator`.
    fn skip_operator(&self, mut at: TokenId) -> TokenId {
        if let Some((_, end)) = self.overloaded_operator(at) {
            return end;
        }
        while !matches!(self.kind(at), TokenKind::Punctuator(LeftParenthesis | Semicolon) | TokenKind::End) {
            at = match self.kind(at) {
                TokenKind::Punctuator(Less) => self.skip_angles(at).unwrap_or(at.next()),
                TokenKind::Keyword(Keyword::Decltype) => self.after(at.next()),
                _ => self.after(at),
            };
        }
        at
    }

    /// The body that follows a constructor's initialisers. Any other `{` among them follows a name.
    pub fn member_initializers_end(&self, range: TokenRange) -> TokenId {
        let mut at = range.start;
        while at < range.end && !self.is(at, Semicolon) {
            let follows_name = self.identifier(at.previous()).is_some() || self.is(at.previous(), Greater);
            if self.is(at, Keyword::Decltype) {
                at = self.skip(self.after(at.next()), LeftBrace);
                continue;
            }
            if self.is(at, LeftBrace) && !follows_name {
                break;
            }
            at = self.after(at);
        }
        at
    }
}

//! A unit's tokens with their brackets matched, and the questions about them that need no look-up.

use chevronc_diagnostics::Diagnostic;

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::brackets;
use crate::Punctuator::*;
use crate::ast::{TokenRange, Trait};
use crate::{Keyword, Punctuator, Symbol, TokenId, TokenKind, Unit};

pub struct Tokens<'a> {
    pub unit: &'a Unit,
    /// For an opening bracket, the bracket that closes it; for any other token, zero.
    closers: Vec<TokenId>,
    pub bracket_error: Option<Diagnostic>,
    override_word: Option<Symbol>,
    final_word: Option<Symbol>,
    traits: FxHashMap<Symbol, Trait>,
}

impl From<Punctuator> for TokenKind {
    fn from(punctuator: Punctuator) -> Self {
        Self::Punctuator(punctuator)
    }
}

impl From<Keyword> for TokenKind {
    fn from(keyword: Keyword) -> Self {
        Self::Keyword(keyword)
    }
}

impl<'a> Tokens<'a> {
    pub fn new(unit: &'a Unit) -> Self {
        let (closers, bracket_error) = brackets::match_all(unit);
        let (override_word, final_word) = (unit.symbols.get("override"), unit.symbols.get("final"));
        let traits = Trait::iter()
            .filter(|&it| unit.language.is_cxx() || it == Trait::BuiltinBitCast)
            .filter_map(|it| Some((unit.symbols.get(it.spelling())?, it)))
            .collect();
        Self { unit, closers, bracket_error, override_word, final_word, traits }
    }

    pub fn all(&self) -> TokenRange {
        TokenRange { start: TokenId(0), end: TokenId::new(self.unit.tokens.len() - 1) }
    }

    pub fn is_cxx(&self) -> bool {
        self.unit.language.is_cxx()
    }

    pub fn is_cxx20(&self) -> bool {
        self.is_cxx() && self.unit.standard.year() >= 2020
    }

    /// The trait whose word stands at `at`, before its operands.
    #[inline]
    pub fn type_trait(&self, at: TokenId) -> Option<Trait> {
        if !self.is(at.next(), LeftParenthesis) {
            return None;
        }
        let found = *self.traits.get(&self.identifier(at)?)?;
        (!matches!(self.punctuator(at.previous()), Some(ColonColon | Dot | Arrow))).then_some(found)
    }

    /// Looking ahead may run past the last token, where there is only [`TokenKind::End`].
    #[inline]
    pub fn kind(&self, at: TokenId) -> TokenKind {
        self.unit.tokens.get(at.index()).map_or(TokenKind::End, |token| token.kind)
    }

    #[inline]
    pub fn is(&self, at: TokenId, kind: impl Into<TokenKind>) -> bool {
        self.kind(at) == kind.into()
    }

    #[inline]
    pub fn punctuator(&self, at: TokenId) -> Option<Punctuator> {
        if let TokenKind::Punctuator(punctuator) = self.kind(at) { Some(punctuator) } else { None }
    }

    #[inline]
    pub fn keyword(&self, at: TokenId) -> Option<Keyword> {
        if let TokenKind::Keyword(keyword) = self.kind(at) { Some(keyword) } else { None }
    }

    #[inline]
    pub fn identifier(&self, at: TokenId) -> Option<Symbol> {
        if let TokenKind::Identifier(symbol) = self.kind(at) { Some(symbol) } else { None }
    }

    pub fn is_word(&self, at: TokenId) -> bool {
        matches!(self.kind(at), TokenKind::Identifier(_) | TokenKind::Keyword(_))
    }

    pub fn is_string(&self, at: TokenId) -> bool {
        matches!(self.kind(at), TokenKind::String(_))
    }

    /// The suffix that the `""` of a literal operator at `string` introduces, and the token after it.
    pub fn literal_suffix(&self, string: TokenId) -> Option<(Symbol, TokenId)> {
        match self.unit.spelling(string).strip_prefix("\"\"")? {
            // The suffix of `operator""if` is a keyword.
            "" if self.is_word(string.next()) => {
                Some((self.unit.symbols.get(self.unit.spelling(string.next()))?, string.next().next()))
            }
            "" => None,
            suffix => Some((self.unit.symbols.get(suffix)?, string.next())),
        }
    }

    /// Whether `at` is this punctuator, with no space before it.
    pub fn is_joined(&self, at: TokenId, punctuator: Punctuator) -> bool {
        self.is(at, punctuator) && self.unit[at].touches_previous()
    }

    /// The next token, or for an opening bracket, the token after its partner.
    #[inline]
    pub fn after(&self, at: TokenId) -> TokenId {
        self.closers.get(at.index()).map_or(at, |&closer| closer.max(at)).next()
    }

    /// What stands between the opening bracket `open` and its partner.
    pub fn contents(&self, open: TokenId) -> TokenRange {
        TokenRange { start: open.next(), end: self.after(open).previous() }
    }

    /// Steps over the token at `at`, and what it brackets, if it is of this kind.
    #[inline]
    pub fn skip(&self, at: TokenId, kind: impl Into<TokenKind>) -> TokenId {
        if self.is(at, kind) { self.after(at) } else { at }
    }

    pub fn skip_strings(&self, mut at: TokenId) -> TokenId {
        while self.is_string(at) {
            at = at.next();
        }
        at
    }

    /// The end of the attribute that starts at `at`. `__extension__` and `_Noreturn` count as attributes.
    #[inline]
    pub fn attribute_end(&self, at: TokenId) -> Option<TokenId> {
        match self.kind(at) {
            TokenKind::Keyword(Keyword::Attribute | Keyword::Alignas | Keyword::Declspec) => {
                Some(self.skip(at.next(), LeftParenthesis))
            }
            TokenKind::Keyword(Keyword::Extension | Keyword::Noreturn) => Some(at.next()),
            TokenKind::Punctuator(LeftBracket) if self.is(at.next(), LeftBracket) => Some(self.after(at)),
            _ => None,
        }
    }

    #[inline]
    pub fn skip_attributes(&self, mut at: TokenId) -> TokenId {
        while let Some(end) = self.attribute_end(at) {
            at = end;
        }
        at
    }

    /// Whether `at` is `override` or `final`, which are keywords only where nothing else would fit.
    #[inline]
    pub fn is_virtual_specifier(&self, at: TokenId) -> bool {
        let word = self.identifier(at);
        word.is_some() && (word == self.override_word || word == self.final_word)
    }

    /// Whether `auto` or `decltype(auto)` stands at `at`.
    pub fn is_placeholder(&self, at: TokenId) -> bool {
        self.is(at, Keyword::Auto)
            || (self.is(at, Keyword::Decltype) && self.is(at.next().next(), Keyword::Auto))
    }

    pub fn is_final(&self, at: TokenId) -> bool {
        self.final_word.is_some() && self.identifier(at) == self.final_word
    }

    /// Where a class's bases or body would start, given the end of its name.
    pub fn skip_final(&self, at: TokenId) -> TokenId {
        let is_final = self.is_final(at) && matches!(self.punctuator(at.next()), Some(LeftBrace | Colon));
        if is_final && self.is_cxx() { at.next() } else { at }
    }

    #[inline]
    pub fn starts_name(&self, at: TokenId) -> bool {
        match self.kind(at) {
            TokenKind::Identifier(_) | TokenKind::Keyword(Keyword::Operator | Keyword::Typename) => true,
            TokenKind::Keyword(Keyword::Decltype) => {
                let end = self.after(at.next());
                self.is(end, ColonColon) || (self.may_be_base(at, end) && !self.is_placeholder(at))
            }
            TokenKind::Punctuator(ColonColon) => {
                !matches!(self.keyword(at.next()), Some(Keyword::New | Keyword::Delete))
            }
            _ => false,
        }
    }

    /// Whether the tokens from `start` to `end` have the neighbours of an entry in a list of bases.
    fn may_be_base(&self, start: TokenId, end: TokenId) -> bool {
        use Keyword::{Private, Protected, Public, Virtual};
        matches!(self.punctuator(end), Some(LeftBrace | Comma | Ellipsis))
            && matches!(
                self.kind(start.previous()),
                TokenKind::Punctuator(Colon | Comma)
                    | TokenKind::Keyword(Public | Protected | Private | Virtual)
            )
    }

    /// Whether the `>` at `at` ends a template's list, as opposed to starting `>=`.
    pub fn closes_angle(&self, at: TokenId) -> bool {
        let ends_type = match self.kind(at.previous()) {
            TokenKind::Keyword(_) | TokenKind::Punctuator(Star | Ampersand | Ellipsis) => true,
            _ => self.is(at.previous(), Greater) && self.is_joined(at, Greater),
        };
        ends_type || !self.is_joined(at.next(), Equal)
    }

    /// Whether a `<` after the token at `at` could open a template's list.
    pub fn may_name_template(&self, at: TokenId) -> bool {
        use Keyword::{ConstCast, DynamicCast, ReinterpretCast, StaticCast, Template};
        matches!(
            self.kind(at),
            TokenKind::Identifier(_)
                | TokenKind::Keyword(Template | StaticCast | ConstCast | ReinterpretCast | DynamicCast)
        )
    }

    /// Guesses the end of the template list that opens at `open`, taking `name <` to open another.
    pub fn skip_angles(&self, open: TokenId) -> Option<TokenId> {
        let (mut at, mut depth) = (open.next(), 1);
        while depth > 0 {
            match self.kind(at) {
                TokenKind::Keyword(Keyword::Operator)
                    if let Some((_, end)) = self.overloaded_operator(at.next()) =>
                {
                    at = end;
                    continue;
                }
                TokenKind::Punctuator(LessEqual) if self.is_three_way(at) => at = at.next(),
                // A comparison was taken for a list, and this is the body of its declaration.
                TokenKind::Punctuator(LeftBrace) if self.is_word(self.after(at)) => return None,
                TokenKind::Punctuator(Less) if self.may_name_template(at.previous()) => depth += 1,
                TokenKind::Punctuator(Greater) if self.closes_angle(at) => depth -= 1,
                TokenKind::Punctuator(Semicolon | RightParenthesis | RightBracket | RightBrace)
                | TokenKind::End => {
                    return None;
                }
                _ => {}
            }
            at = self.after(at);
        }
        Some(at)
    }
}

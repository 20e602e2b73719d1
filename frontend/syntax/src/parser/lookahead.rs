//! Chooses between two readings of the same tokens, by the standard's rule: what can be a declaration
//! or a type is one.
//!
//! The first name or keyword nearly always decides. Only `T(` needs more, and then the declarator that
//! it might start is skipped, without building anything.

use super::error::Parsed;
use super::item::{Context, Item};
use super::name::{Role, Usage};
use super::terminal::Terminal;
use crate::Punctuator::*;
use crate::ast::Identifier;
use crate::{Keyword, Punctuator, TokenId, TokenKind};

/// What the first tokens of a construct reveal.
enum Opening {
    Value,
    Type,
    /// One type specifier and then a `(`, which stands at this token.
    Either(TokenId),
}

/// Whether the declarator in question has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    Required,
    Optional,
    Forbidden,
}

impl<'a> Item<'a, '_> {
    /// Whether the statement or clause at `at` is a declaration.
    pub(super) fn is_declaration(&self, at: TokenId) -> Parsed<bool> {
        let tokens = self.tokens;
        if let Some(Keyword::Using | Keyword::Namespace | Keyword::StaticAssert | Keyword::Template) =
            tokens.keyword(tokens.skip_attributes(at))
        {
            return Ok(true);
        }
        self.decide(at, Naming::Required, |mut start| {
            loop {
                let Some(end) = self.skip_declarator(start, Naming::Required)? else { return Ok(false) };
                let end = tokens.skip(end, LeftParenthesis);
                match tokens.kind(end) {
                    TokenKind::Punctuator(Comma) => start = end.next(),
                    TokenKind::Punctuator(Semicolon | Equal | LeftBrace | Colon) => return Ok(true),
                    kind => return Ok(kind == Keyword::Asm.into()),
                }
            }
        })
    }

    pub(super) fn is_declaring_condition(&self, at: TokenId) -> Parsed<bool> {
        self.decide(at, Naming::Required, |open| {
            self.is_declarator(open, Naming::Required, &[Equal, LeftBrace, Colon])
        })
    }

    /// Whether the parentheses that open just before `at` hold a type.
    pub(super) fn is_type_operand(&self, at: TokenId) -> Parsed<bool> {
        let after = self.tokens.kind(at.next().next());
        let is_followed_by_operand = self.tokens.is(at.next(), RightParenthesis)
            && matches!(after, TokenKind::Identifier(_) | TokenKind::Number(_));
        if is_followed_by_operand && self.tokens.identifier(at).is_some() {
            // In `(unknown) x`, the complaint should be about the type.
            return Ok(self.read_name(at, Usage::Any)?.role != Role::Value);
        }
        let takes_any_type = self.tokens.is(at.previous().previous(), Keyword::Typeid);
        self.decide(at, Naming::Forbidden, |open| {
            // Nothing is cast to a function type, so `(T())` is a value.
            Ok((takes_any_type || !self.opens_parameters(open)?)
                && self.is_declarator(open, Naming::Forbidden, &[RightParenthesis])?)
        })
    }

    pub(super) fn is_type_argument(&self, at: TokenId) -> Parsed<bool> {
        const FOLLOWERS: &[Punctuator] = &[Comma, Greater, Ellipsis, Arrow, RightParenthesis];
        self.decide(at, Naming::Forbidden, |open| self.is_declarator(open, Naming::Forbidden, FOLLOWERS))
    }

    pub(super) fn is_certainly_type(&self, at: TokenId) -> Parsed<bool> {
        self.decide(at, Naming::Forbidden, |_| Ok(false))
    }

    /// Whether the `(` at `open`, which follows a declarator's name, starts no initialiser.
    pub(super) fn is_function(&self, open: TokenId) -> Parsed<bool> {
        let tokens = self.tokens;
        if !tokens.is_cxx() {
            return Ok(true);
        }
        // A member has no such initialiser, and none is followed by a body.
        Ok(matches!(self.context, Context::Class(_))
            || tokens.is(tokens.after(open), LeftBrace)
            || self.opens_parameters(open)?)
    }

    pub(super) fn opens_parameters(&self, open: TokenId) -> Parsed<bool> {
        let first = open.next();
        if matches!(self.tokens.punctuator(first), Some(RightParenthesis | Ellipsis)) {
            return Ok(
                self.tokens.identifier(first.next()).is_none() || self.tokens.is(first, RightParenthesis)
            );
        }
        self.decide(first, Naming::Optional, |declarator| {
            if let Some(&known) = self.parameter_lists.borrow().get(&open) {
                return Ok(known);
            }
            let answer = self.continues_parameters(declarator)?;
            self.parameter_lists.borrow_mut().insert(open, answer);
            Ok(answer)
        })
    }

    /// Goes through would-be parameters, from the declarator of one, until any of them decides.
    fn continues_parameters(&self, mut declarator: TokenId) -> Parsed<bool> {
        loop {
            let Some(end) = self.skip_declarator(declarator, Naming::Optional)? else { return Ok(false) };
            if !self.tokens.is(end, Comma) {
                return Ok(matches!(self.tokens.punctuator(end), Some(RightParenthesis | Equal | Ellipsis)));
            }
            match self.opening(end.next(), Naming::Optional)? {
                Opening::Type => return Ok(true),
                Opening::Value => return Ok(self.tokens.is(end.next(), Ellipsis)),
                Opening::Either(next) => declarator = next,
            }
        }
    }

    /// Whether the declaration at `at` is of a function that has no result type.
    pub(super) fn has_no_type(&self, mut at: TokenId) -> Parsed<bool> {
        if self.is_old_c() {
            return self.has_implicit_int(at);
        }
        let tokens = self.tokens;
        at = tokens.skip_attributes(at);
        while let Some(Terminal::Modifier(_)) = tokens.keyword(at).and_then(Terminal::specifier) {
            let has_condition = tokens.is(at, Keyword::Explicit) && tokens.is(at.next(), LeftParenthesis);
            at = tokens.skip_attributes(if has_condition { tokens.after(at.next()) } else { at.next() });
        }
        if !tokens.is_cxx() || !tokens.starts_name(at) {
            return Ok(tokens.is(at, Tilde) && tokens.is_cxx());
        }
        let reading = self.read_name(at, Usage::Any)?;
        let open = tokens.skip_attributes(reading.end);
        let symbol = match reading.name.last.id {
            Identifier::Conversion(_) | Identifier::Destructor(_) => return Ok(true),
            Identifier::Plain(symbol) if tokens.is(open, LeftParenthesis) => symbol,
            _ => return Ok(false),
        };
        if let Some(class) = reading.name.qualifier.segments.last() {
            return Ok(matches!(class.id, Identifier::Plain(class) if class == symbol));
        }
        let is_guide = reading.role == Role::Type && tokens.is(tokens.after(open), Arrow);
        // `S (*next)();` and `S (S::*next)();` declare pointers.
        Ok(is_guide
            || self.context == Context::Class(Some(symbol)) && self.skip_pointer(open.next())?.is_none())
    }

    /// Whether a body, bases or an underlying type stand at `at`, after the name of a class or enum.
    pub(super) fn is_tag_definition(&self, key: Keyword, at: TokenId) -> Parsed<bool> {
        let tokens = self.tokens;
        Ok(match tokens.punctuator(at) {
            Some(LeftBrace) => true,
            // `enum E : 3` is a bit-field.
            Some(Colon) if key == Keyword::Enum && tokens.starts_name(at.next()) => {
                self.read_name(at.next(), Usage::Any)?.role != Role::Value
            }
            Some(Colon) if key == Keyword::Enum => {
                tokens.is_word(at.next()) && !tokens.is(at.next(), Keyword::Sizeof)
            }
            Some(Colon) => tokens.is_cxx(),
            _ => false,
        })
    }

    /// Answers from the opening tokens if it can, and otherwise asks `tie_break` about the `(`.
    #[inline]
    fn decide(
        &self,
        at: TokenId,
        naming: Naming,
        tie_break: impl FnOnce(TokenId) -> Parsed<bool>,
    ) -> Parsed<bool> {
        match self.opening(at, naming)? {
            Opening::Value => Ok(false),
            Opening::Type => Ok(true),
            Opening::Either(open) => tie_break(open),
        }
    }

    fn opening(&self, at: TokenId, naming: Naming) -> Parsed<Opening> {
        let tokens = self.tokens;
        let at = tokens.skip_attributes(at);
        let end = if tokens.starts_name(at) {
            let reading = self.read_name(at, Usage::Any)?;
            match reading.role {
                Role::Type => reading.end,
                Role::Concept if reading.end < self.range.end && tokens.is_placeholder(reading.end) => {
                    return Ok(Opening::Type);
                }
                Role::Undeclared if self.was_meant_as_type(reading.end, naming) => return Ok(Opening::Type),
                Role::Dependent if self.was_meant_as_type(reading.end, Naming::Forbidden) => {
                    return Ok(Opening::Type);
                }
                _ => return Ok(Opening::Value),
            }
        } else {
            match tokens.keyword(at) {
                Some(Keyword::Decltype | Keyword::Typeof) => tokens.after(at.next()),
                Some(
                    Keyword::Struct
                    | Keyword::Class
                    | Keyword::Union
                    | Keyword::Enum
                    | Keyword::BitInt
                    | Keyword::Auto,
                ) => return Ok(Opening::Type),
                keyword => match keyword.and_then(Terminal::specifier) {
                    Some(Terminal::BuiltinType(_)) => at.next(),
                    Some(_) => return Ok(Opening::Type),
                    None => return Ok(Opening::Value),
                },
            }
        };
        Ok(match tokens.punctuator(end) {
            Some(LeftParenthesis) if tokens.is_cxx() => Opening::Either(end),
            Some(LeftBrace) => Opening::Value,
            _ => Opening::Type,
        })
    }

    /// Whether what follows an unknown name shows that it should have been a type. This only picks
    /// the better of two errors.
    fn was_meant_as_type(&self, end: TokenId, naming: Naming) -> bool {
        let tokens = self.tokens;
        let mut at = end;
        while matches!(tokens.punctuator(at), Some(Star | Ampersand)) {
            at = at.next();
        }
        match tokens.kind(at) {
            TokenKind::Keyword(keyword) => {
                matches!(Terminal::specifier(keyword), Some(Terminal::Qualifier(_)))
            }
            TokenKind::Identifier(_) => at == end || naming != Naming::Forbidden,
            TokenKind::Punctuator(RightParenthesis | Comma | Greater) => at > end,
            _ => false,
        }
    }

    fn is_declarator(&self, at: TokenId, naming: Naming, followers: &[Punctuator]) -> Parsed<bool> {
        let follower = self.skip_declarator(at, naming)?.and_then(|end| self.tokens.punctuator(end));
        Ok(follower.is_some_and(|follower| followers.contains(&follower)))
    }

    fn skip_declarator(&self, at: TokenId, naming: Naming) -> Parsed<Option<TokenId>> {
        let tokens = self.tokens;
        let mut at = tokens.skip(self.skip_pointers(at)?, Ellipsis);
        if tokens.starts_name(at) && naming != Naming::Forbidden {
            let reading = self.read_name(at, Usage::Any)?;
            // `T(ns::x);` and `T(f<1>);` could only be errors as declarations.
            if reading.name.as_identifier().is_none() && reading.role != Role::Type {
                return Ok(None);
            }
            at = reading.end;
        } else if tokens.is(at, LeftParenthesis)
            && (naming == Naming::Required || !self.opens_parameters(at)?)
        {
            if self.skip_declarator(at.next(), naming)? != Some(tokens.contents(at).end) {
                return Ok(None);
            }
            at = tokens.after(at);
        } else if naming == Naming::Required {
            return Ok(None);
        }
        loop {
            at = tokens.skip_attributes(at);
            at = match tokens.punctuator(at) {
                Some(LeftBracket) => tokens.after(at),
                Some(LeftParenthesis) if self.opens_parameters(at)? => {
                    self.skip_function_qualifiers(tokens.after(at))
                }
                _ => return Ok(Some(at)),
            };
        }
    }

    fn skip_function_qualifiers(&self, at: TokenId) -> TokenId {
        let tokens = self.tokens;
        let mut at = self.skip_qualifiers(at);
        let is_reference = matches!(tokens.punctuator(at), Some(Ampersand | AmpersandAmpersand));
        let ends_type = matches!(tokens.punctuator(at.next()), Some(Comma | Greater));
        if is_reference && (ends_type || tokens.is(at.next(), Keyword::Noexcept)) {
            at = at.next();
        }
        match tokens.keyword(at) {
            Some(Keyword::Noexcept | Keyword::Throw) => tokens.skip(at.next(), LeftParenthesis),
            _ => at,
        }
    }

    fn skip_qualifiers(&self, mut at: TokenId) -> TokenId {
        at = self.tokens.skip_attributes(at);
        while let Some(Keyword::Const | Keyword::Volatile | Keyword::Restrict) = self.tokens.keyword(at) {
            at = self.tokens.skip_attributes(at.next());
        }
        at
    }

    pub(super) fn skip_pointers(&self, at: TokenId) -> Parsed<TokenId> {
        let mut at = self.tokens.skip_attributes(at);
        while let Some(end) = self.skip_pointer(at)? {
            at = self.skip_qualifiers(end);
        }
        Ok(at)
    }

    fn skip_pointer(&self, at: TokenId) -> Parsed<Option<TokenId>> {
        if self.tokens.starts_name(at) {
            let reading = self.read_name(at, Usage::Any)?;
            return Ok((reading.role == Role::MemberPointer).then_some(reading.end));
        }
        Ok(matches!(self.tokens.punctuator(at), Some(Star | Ampersand | AmpersandAmpersand))
            .then(|| at.next()))
    }

    /// Skips the specifiers after `new` or `operator`, where nothing else marks the end of the type.
    pub(super) fn skip_type_specifiers(&self, at: TokenId) -> Parsed<TokenId> {
        let tokens = self.tokens;
        let mut at = self.skip_qualifiers(at);
        if let Some(Keyword::Struct | Keyword::Class | Keyword::Union | Keyword::Enum) = tokens.keyword(at) {
            at = at.next();
        }
        if tokens.starts_name(at) {
            at = self.read_name(at, Usage::Any)?.end;
        } else if let Some(Keyword::Decltype | Keyword::Typeof) = tokens.keyword(at) {
            at = tokens.after(at.next());
        }
        while let Some(Terminal::BuiltinType(_) | Terminal::Qualifier(_)) =
            tokens.keyword(at).and_then(Terminal::specifier)
        {
            at = at.next();
        }
        Ok(at)
    }
}

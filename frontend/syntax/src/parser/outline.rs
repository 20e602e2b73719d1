//! Finds where a declaration ends and what it declares, from its tokens alone.
//!
//! With no look-up, this rests on shape: the first name is the type, and each `name <` opens template
//! arguments. That is right for bundled headers, and good enough to carry on after an error.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::terminal::Terminal;
use super::tokens::Tokens;
use crate::Punctuator::*;
use crate::ast::{Identifier, TokenRange};
use crate::{Keyword, Symbol, TokenId, TokenKind};

pub struct Outline {
    pub names: SmallVec<[TokenRange; 2]>,
    pub end: TokenId,
    /// Whether the declaration does nothing but declare these names, and its shape left no doubt.
    pub is_clear: bool,
}

impl Tokens<'_> {
    /// The outline of the declaration that starts `range`.
    pub fn outline(&self, range: TokenRange) -> Outline {
        let outline = Outline { names: SmallVec::new(), end: range.end, is_clear: true };
        let mut outliner = Outliner { tokens: self, at: range.start, limit: range.end, outline };
        outliner.declaration();
        Outline { end: outliner.at.min(range.end), ..outliner.outline }
    }

    /// The first identifier of the name at `at`, if that is a word or an operator.
    pub fn first_identifier<'a>(&self, at: TokenId) -> Option<Identifier<'a>> {
        let at = self.skip(at, ColonColon);
        match self.kind(at) {
            TokenKind::Identifier(symbol) => Some(Identifier::Plain(symbol)),
            TokenKind::Keyword(Keyword::Operator) if self.is_string(at.next()) => {
                Some(Identifier::LiteralOperator(self.literal_suffix(at.next())?.0))
            }
            TokenKind::Keyword(Keyword::Operator) => {
                Some(Identifier::Operator(self.overloaded_operator(at.next())?.0))
            }
            _ => None,
        }
    }

    pub fn is_plain_c_declaration(&self, range: TokenRange) -> bool {
        use Keyword::{Class, Enum, Extern, Struct, Template, Typedef, Union};
        let kinds = (self.skip_attributes(range.start).0..range.end.0).map(|at| self.kind(TokenId(at)));
        let mut kinds = kinds.take_while(|&kind| kind != Semicolon.into());
        matches!(kinds.next(), Some(TokenKind::Keyword(Extern | Typedef)))
            && !kinds.any(|kind| {
                matches!(
                    kind,
                    TokenKind::Keyword(Struct | Class | Union | Enum | Template)
                        | TokenKind::Punctuator(LeftBrace | Equal | Less)
                )
            })
    }

    pub fn is_qualified(&self, name: TokenRange) -> bool {
        (name.start.0..name.end.0).any(|index| self.is(TokenId(index), ColonColon))
    }

    /// The names of the templates that are declared in any class.
    pub fn member_templates(&self) -> FxHashSet<Symbol> {
        let mut symbols = FxHashSet::default();
        let all = self.all();
        let mut class_end = all.start;
        for at in (all.start.0..all.end.0).map(TokenId) {
            match self.kind(at) {
                TokenKind::Punctuator(LeftBrace) if at >= class_end && !self.opens_namespace(at) => {
                    class_end = self.after(at);
                }
                TokenKind::Keyword(Keyword::Template) if at < class_end && self.is(at.next(), Less) => {
                    let names = self.outline(TokenRange { start: at, end: class_end }).names;
                    symbols.extend(names.first().and_then(|name| self.identifier(name.start)));
                }
                _ => {}
            }
        }
        symbols
    }

    fn opens_namespace(&self, brace: TokenId) -> bool {
        let mut at = brace.previous();
        while at.0 > 0 && (self.identifier(at).is_some() || self.is(at, ColonColon)) {
            at = at.previous();
        }
        self.is(at, Keyword::Namespace) || self.is_string(at)
    }
}

struct Outliner<'t, 'a> {
    tokens: &'t Tokens<'a>,
    at: TokenId,
    limit: TokenId,
    outline: Outline,
}

impl Outliner<'_, '_> {
    fn step(&mut self) {
        self.at = self.tokens.after(self.at);
    }

    fn take(&mut self, kind: impl Into<TokenKind>) -> bool {
        let start = self.at;
        self.at = self.tokens.skip(start, kind);
        self.at > start
    }

    fn skip_attributes(&mut self) {
        self.at = self.tokens.skip_attributes(self.at);
    }

    fn skip_template_list(&mut self) {
        if self.tokens.is(self.at, Less) {
            let end = self.tokens.skip_angles(self.at);
            self.outline.is_clear &= end.is_some();
            self.at = end.unwrap_or(self.at.next());
        }
    }

    fn declaration(&mut self) {
        self.heads();
        match self.tokens.kind(self.at) {
            TokenKind::Keyword(Keyword::Using) => self.using(),
            TokenKind::Keyword(Keyword::Public | Keyword::Protected | Keyword::Private) => {
                self.step();
                self.take(Colon);
            }
            TokenKind::Keyword(Keyword::Namespace | Keyword::StaticAssert | Keyword::Asm)
            | TokenKind::Punctuator(LeftBrace) => self.give_up(),
            _ if self.tokens.has_substatements(self.at) => self.give_up(),
            _ => {
                self.specifiers();
                while self.declarator() {}
            }
        }
    }

    fn heads(&mut self) {
        loop {
            self.skip_attributes();
            let next = self.at.next();
            match self.tokens.keyword(self.at) {
                Some(Keyword::Template) => {
                    self.step();
                    self.skip_template_list();
                }
                Some(Keyword::Extern) if self.tokens.is_string(next) => self.at = next.next(),
                Some(Keyword::Extern | Keyword::Inline) => self.step(),
                _ => return,
            }
        }
    }

    /// Steps past the next block or `;`.
    fn give_up(&mut self) {
        self.outline.is_clear = false;
        while self.at < self.limit && !self.take(LeftBrace) && !self.take(Semicolon) {
            self.step();
        }
    }

    fn using(&mut self) {
        self.step();
        self.outline.is_clear &= !self.tokens.is(self.at, Keyword::Namespace);
        while self.tokens.starts_name(self.at) {
            let last = self.name().1;
            self.outline.names.push(TokenRange { start: last, end: self.at });
            if !self.take(Comma) {
                break;
            }
        }
        self.at = self.tokens.skip_through(Semicolon, self.at, self.limit);
    }

    /// Steps over a name, and gives its range and the start of its last segment.
    fn name(&mut self) -> (TokenRange, TokenId) {
        let start = self.at;
        self.take(Keyword::Typename);
        self.take(ColonColon);
        loop {
            self.take(Keyword::Template);
            let last = self.at;
            self.take(Tilde);
            if self.take(Keyword::Operator) {
                self.operator();
            } else if self.take(Keyword::Decltype) || self.tokens.identifier(self.at).is_some() {
                self.step();
            }
            self.skip_template_list();
            if self.tokens.is(self.at.next(), Star) || !self.take(ColonColon) {
                return (TokenRange { start, end: self.at }, last);
            }
        }
    }

    fn operator(&mut self) {
        match self.tokens.overloaded_operator(self.at) {
            Some((_, end)) => self.at = end,
            None => {
                while self.at < self.limit
                    && !matches!(self.tokens.punctuator(self.at), Some(LeftParenthesis | Semicolon))
                {
                    self.step();
                }
            }
        }
    }

    fn specifiers(&mut self) {
        let (mut has_type, mut is_typedef) = (false, false);
        loop {
            self.skip_attributes();
            if self.tokens.starts_name(self.at) {
                if has_type {
                    return;
                }
                let name = self.name().0;
                // A name that is followed by parameters is a constructor's, and no type.
                let is_pointer = matches!(self.tokens.punctuator(self.at.next()), Some(Star | Ampersand));
                let is_nested = is_pointer || self.tokens.is(self.tokens.after(self.at), LeftParenthesis);
                if self.tokens.is(self.at, LeftParenthesis) && !is_nested {
                    self.at = name.start;
                    return;
                }
                has_type = true;
                continue;
            }
            let Some(keyword) = self.tokens.keyword(self.at) else { return };
            self.step();
            match keyword {
                Keyword::Struct | Keyword::Class | Keyword::Union | Keyword::Enum => {
                    self.tag(keyword, is_typedef)
                }
                Keyword::Decltype | Keyword::Typeof | Keyword::BitInt => _ = self.take(LeftParenthesis),
                _ if matches!(Terminal::specifier(keyword), Some(Terminal::BuiltinType(_))) => {}
                _ => {
                    is_typedef |= keyword == Keyword::Typedef;
                    continue;
                }
            }
            has_type = true;
        }
    }

    fn tag(&mut self, key: Keyword, is_typedef: bool) {
        let is_scoped = key == Keyword::Enum && (self.take(Keyword::Class) || self.take(Keyword::Struct));
        self.skip_attributes();
        if self.tokens.starts_name(self.at) {
            let name = self.name().0;
            self.at = self.tokens.skip_final(self.at);
            // `typedef struct S *P;` is the usual way to declare an opaque `S`.
            if is_typedef || matches!(self.tokens.punctuator(self.at), Some(LeftBrace | Colon | Semicolon)) {
                self.outline.names.push(name);
            }
        }
        if self.take(Colon) {
            while self.at < self.limit
                && !matches!(self.tokens.punctuator(self.at), Some(LeftBrace | Semicolon))
            {
                self.step_in_expression();
            }
        }
        if key == Keyword::Enum && !is_scoped && self.tokens.is(self.at, LeftBrace) {
            self.enumerators();
        }
        self.take(LeftBrace);
    }

    fn enumerators(&mut self) {
        let TokenRange { mut start, end } = self.tokens.contents(self.at);
        while start < end {
            self.outline.names.push(TokenRange { start, end: start.next() });
            start = self.tokens.skip_through(Comma, start, end);
        }
    }

    /// Steps over one token, or over what seem to be template arguments, whose commas end nothing.
    fn step_in_expression(&mut self) {
        let is_list = self.tokens.is(self.at, Less) && self.tokens.is_word(self.at.previous());
        match is_list.then(|| self.tokens.skip_angles(self.at)).flatten() {
            Some(end) => self.at = end,
            None => self.step(),
        }
    }

    /// Steps over a declarator and its definition, and says whether another follows.
    fn declarator(&mut self) -> bool {
        let mut is_function = self.declarator_name();
        while self.at < self.limit {
            match self.tokens.kind(self.at) {
                TokenKind::Punctuator(Comma) => return self.take(Comma),
                TokenKind::Punctuator(Semicolon) => return !self.take(Semicolon),
                TokenKind::Punctuator(Equal) => is_function = false,
                TokenKind::Punctuator(Colon) if is_function => {
                    self.at =
                        self.tokens.member_initializers_end(TokenRange { start: self.at, end: self.limit });
                    continue;
                }
                TokenKind::Punctuator(LeftBrace) if is_function => {
                    self.at = self.tokens.skip_handlers(self.tokens.after(self.at));
                    return false;
                }
                _ => {}
            }
            self.step_in_expression();
        }
        self.outline.is_clear = false;
        false
    }

    /// Steps to the end of a declarator's name, and says whether parameters follow it.
    fn declarator_name(&mut self) -> bool {
        let start = self.at;
        loop {
            self.skip_attributes();
            match self.tokens.kind(self.at) {
                TokenKind::Punctuator(Star | Ampersand | AmpersandAmpersand | LeftParenthesis)
                | TokenKind::Keyword(Keyword::Const | Keyword::Volatile | Keyword::Restrict) => {
                    self.at = self.at.next()
                }
                _ if self.tokens.starts_name(self.at) || self.tokens.is(self.at, Tilde) => {
                    let name = self.name().0;
                    // Otherwise it was the class of a pointer to member.
                    if !self.take(ColonColon) {
                        self.outline.names.push(name);
                        self.skip_attributes();
                        return self.tokens.is(self.tokens.skip(self.at, RightParenthesis), LeftParenthesis);
                    }
                }
                _ => {
                    self.at = start;
                    return false;
                }
            }
        }
    }
}

//! Finds where a declaration ends and what it declares, from its tokens alone.
//!
//! With no look-up, this rests on shape: the first name is the type, and each `name <` opens template
//! arguments. Where that reading does not add up, the outline says that it is unclear, and the declaration is
//! parsed in full. An unclear outline is still good enough to carry on after an error.

use smallvec::SmallVec;

use super::terminal::Terminal;
use super::tokens::Tokens;
use crate::Punctuator::*;
use crate::ast::{Identifier, TokenRange};
use crate::{Keyword, TokenId, TokenKind};

pub struct Outline {
    pub names: SmallVec<[OutlinedName; 2]>,
    pub end: TokenId,
    /// Whether the declaration does nothing but declare these names, and its shape left no doubt.
    pub is_clear: bool,
    pub traits: Traits,
}

#[derive(Clone, Copy)]
pub struct OutlinedName {
    pub range: TokenRange,
    /// The start of its last segment.
    pub last: TokenId,
}

bitflags::bitflags! {
    /// What the shape of a declaration shows.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u32 {
        /// It has a template head with parameters.
        const TEMPLATE = 1;
        /// `template <>`
        const SPECIALIZATION = 1 << 1;
        /// `template` with no parameter list.
        const INSTANTIATION = 1 << 2;
        const EXTERN = 1 << 3;
        const STATIC = 1 << 4;
        const INLINE = 1 << 5;
        const CONSTEXPR = 1 << 6;
        /// A typedef or a `using`.
        const ALIAS = 1 << 7;
        const FRIEND = 1 << 8;
        const VIRTUAL = 1 << 9;
        /// It declares a class or an enumeration.
        const TAG = 1 << 10;
        const FUNCTION = 1 << 11;
        const VARIABLE = 1 << 12;
        /// It has a function's body or an initialiser.
        const DEFINITION = 1 << 13;
        /// An attribute or an inline static member makes it count even if nothing names it.
        const EFFECT = 1 << 14;
        const GUIDE = 1 << 15;
        /// `T x(y);`, which is a variable if `y` is a value.
        const DOUBTFUL_FUNCTION = 1 << 16;
    }
}

impl Outline {
    /// Whether a program that never names what this namespace-scope declaration declares is the same without it.
    pub fn is_inert(&self) -> bool {
        let has = |traits| self.traits.intersects(traits);
        if has(Traits::INSTANTIATION) {
            has(Traits::EXTERN)
        } else if has(Traits::TEMPLATE | Traits::ALIAS)
            || (has(Traits::SPECIALIZATION) && !has(Traits::DEFINITION | Traits::EFFECT))
        {
            true
        } else if has(Traits::EFFECT | Traits::DOUBTFUL_FUNCTION) {
            false
        } else if has(Traits::VARIABLE) {
            has(Traits::CONSTEXPR) || (has(Traits::EXTERN) && !has(Traits::DEFINITION))
        } else {
            !has(Traits::DEFINITION) || has(Traits::STATIC | Traits::INLINE | Traits::CONSTEXPR)
        }
    }
}

impl Tokens<'_> {
    /// The outline of the declaration that starts `range`.
    pub fn outline(&self, range: TokenRange) -> Outline {
        let outline =
            Outline { names: SmallVec::new(), end: range.end, is_clear: true, traits: Traits::empty() };
        let mut outliner = Outliner { tokens: self, at: range.start, limit: range.end, outline };
        outliner.declaration();
        Outline { end: outliner.at.min(range.end), ..outliner.outline }
    }

    /// The identifier of the segment at `at`. A destructor counts as its class, and a conversion has none.
    pub fn outlined_identifier<'a>(&self, at: TokenId) -> Option<Identifier<'a>> {
        match self.kind(self.skip(at, Tilde)) {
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

    fn note(&mut self, traits: Traits) {
        self.outline.traits |= traits;
    }

    fn skip_attributes(&mut self) {
        let end = self.tokens.skip_attributes(self.at);
        for at in (self.at.0..end.0).map(TokenId) {
            if self.tokens.identifier(at).is_some()
                && let "constructor" | "destructor" | "used" | "alias" | "ifunc" =
                    self.tokens.unit.spelling(at).trim_matches('_')
            {
                self.note(Traits::EFFECT);
            }
        }
        self.at = end;
    }

    fn declaration(&mut self) {
        self.heads();
        match self.tokens.kind(self.at) {
            TokenKind::Keyword(Keyword::Using) => self.using(),
            TokenKind::Keyword(Keyword::Concept) => {
                self.step();
                let name = self.name();
                self.outline.names.push(name);
                self.at = self.tokens.skip_through(Semicolon, self.at, self.limit);
            }
            TokenKind::Keyword(Keyword::Public | Keyword::Protected | Keyword::Private) => {
                self.step();
                self.take(Colon);
            }
            TokenKind::Keyword(Keyword::StaticAssert) => {
                self.outline.is_clear = false;
                self.at = self.tokens.skip_through(Semicolon, self.at, self.limit);
            }
            TokenKind::Keyword(Keyword::Namespace | Keyword::Asm) | TokenKind::Punctuator(LeftBrace) => {
                self.give_up()
            }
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
                Some(Keyword::Template) if self.tokens.is(next, Less) => {
                    let is_empty = self.tokens.is(next.next(), Greater);
                    self.note(if is_empty { Traits::SPECIALIZATION } else { Traits::TEMPLATE });
                    let end = self.tokens.skip_angles(next);
                    self.outline.is_clear &= end.is_some();
                    self.at = end.unwrap_or(next.next());
                    continue;
                }
                Some(Keyword::Requires) => {
                    self.at = self.tokens.requires_clause_end(next);
                    continue;
                }
                Some(Keyword::Template) => self.note(Traits::INSTANTIATION),
                Some(Keyword::Extern) => self.note(Traits::EXTERN),
                Some(Keyword::Inline) => self.note(Traits::INLINE),
                _ => return,
            }
            self.at = self.tokens.skip_strings(next);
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
        self.note(Traits::ALIAS);
        self.outline.is_clear &= self.tokens.starts_name(self.at);
        while self.tokens.starts_name(self.at) {
            let last = self.name().last;
            self.outline.names.push(OutlinedName { range: TokenRange { start: last, end: self.at }, last });
            if !self.take(Comma) {
                break;
            }
        }
        self.at = self.tokens.skip_through(Semicolon, self.at, self.limit);
    }

    fn name(&mut self) -> OutlinedName {
        let start = self.at;
        let (last, end) = self.tokens.skip_name(start);
        self.outline.is_clear &= !self.tokens.is(end, Less);
        self.at = end;
        OutlinedName { range: TokenRange { start, end }, last }
    }

    fn specifiers(&mut self) {
        let mut has_type = false;
        loop {
            self.skip_attributes();
            if self.tokens.starts_name(self.at) {
                if has_type {
                    return;
                }
                let name = self.name();
                // A name that is followed by parameters is a constructor's, and no type.
                let open = self.tokens.skip_attributes(self.at);
                if self.tokens.is(open, LeftParenthesis) && !self.nests_declarator(open) {
                    // In `typedef T (name);`, shape alone takes `T` for the name.
                    self.outline.is_clear &= !self.outline.traits.intersects(Traits::ALIAS | Traits::STATIC);
                    if self.tokens.is(self.tokens.after(open), Arrow) {
                        self.note(Traits::GUIDE);
                    }
                    self.at = name.range.start;
                    return;
                }
                has_type = true;
                continue;
            }
            let Some(keyword) = self.tokens.keyword(self.at) else { return };
            self.step();
            match keyword {
                Keyword::Struct | Keyword::Class | Keyword::Union | Keyword::Enum => self.tag(keyword),
                Keyword::Decltype | Keyword::Typeof | Keyword::BitInt | Keyword::Atomic => {
                    self.take(LeftParenthesis);
                }
                _ if matches!(Terminal::specifier(keyword), Some(Terminal::BuiltinType(_))) => {}
                _ => {
                    self.modifier(keyword);
                    continue;
                }
            }
            has_type = true;
        }
    }

    /// Whether the `(` at `open`, after the first name, looks like `T (*p)` or `T (f)()`.
    fn nests_declarator(&self, open: TokenId) -> bool {
        matches!(self.tokens.punctuator(open.next()), Some(Star | Ampersand))
            || matches!(self.tokens.punctuator(self.tokens.after(open)), Some(LeftParenthesis | LeftBracket))
                && self.tokens.attribute_end(self.tokens.after(open)).is_none()
    }

    fn modifier(&mut self, keyword: Keyword) {
        match keyword {
            Keyword::Typedef => self.note(Traits::ALIAS),
            Keyword::Extern => self.note(Traits::EXTERN),
            Keyword::Static => self.note(Traits::STATIC),
            Keyword::Inline => self.note(Traits::INLINE),
            Keyword::Constexpr | Keyword::Consteval => self.note(Traits::CONSTEXPR),
            Keyword::Friend => self.note(Traits::FRIEND),
            Keyword::Virtual => self.note(Traits::VIRTUAL),
            Keyword::Explicit => _ = self.take(LeftParenthesis),
            _ => {}
        }
    }

    fn tag(&mut self, key: Keyword) {
        let is_scoped = key == Keyword::Enum && (self.take(Keyword::Class) || self.take(Keyword::Struct));
        self.skip_attributes();
        let own_name = self.tokens.kind(self.at);
        if self.tokens.starts_name(self.at) {
            let name = self.name();
            self.at = self.tokens.skip_final(self.at);
            // `typedef struct S *P;` is the usual way to declare an opaque `S`.
            let is_typedef = self.outline.traits.contains(Traits::ALIAS) && name.last == name.range.start;
            if is_typedef || matches!(self.tokens.punctuator(self.at), Some(LeftBrace | Colon | Semicolon)) {
                self.outline.names.push(name);
                self.note(Traits::TAG);
            }
        }
        if self.take(Colon) {
            while self.at < self.limit
                && !matches!(self.tokens.punctuator(self.at), Some(LeftBrace | Semicolon))
            {
                self.step_in_expression();
            }
        }
        if self.tokens.is(self.at, LeftBrace) {
            self.note(Traits::TAG);
            match key {
                Keyword::Enum if !is_scoped => self.enumerators(),
                Keyword::Enum => {}
                _ if self.outline.traits.contains(Traits::TEMPLATE) => {}
                _ => self.class_body(own_name),
            }
            self.step();
        }
    }

    fn enumerators(&mut self) {
        let TokenRange { mut start, end } = self.tokens.contents(self.at);
        while start < end {
            self.outline
                .names
                .push(OutlinedName { range: TokenRange { start, end: start.next() }, last: start });
            start = self.tokens.initializer_end(start, end).next();
        }
    }

    /// Looks for the members that reach outside their class.
    fn class_body(&mut self, own_name: TokenKind) {
        let TokenRange { start: mut at, end } = self.tokens.contents(self.at);
        while at < end {
            match self.tokens.keyword(at) {
                // In C, a tag that is defined within a struct belongs to the file.
                Some(Keyword::Struct | Keyword::Union | Keyword::Enum) if !self.tokens.is_cxx() => {
                    let defines =
                        [at.next(), at.next().next()].iter().any(|&it| self.tokens.is(it, LeftBrace));
                    self.outline.is_clear &= !defines;
                }
                Some(Keyword::Inline)
                    if [at.previous(), at.next()].iter().any(|&it| self.tokens.is(it, Keyword::Static)) =>
                {
                    let traits = self.tokens.outline(TokenRange { start: at, end }).traits;
                    if traits.contains(Traits::VARIABLE) && !traits.contains(Traits::CONSTEXPR) {
                        self.note(Traits::EFFECT);
                    }
                }
                Some(Keyword::Friend)
                    if self.defines_unrelated_friend(TokenRange { start: at, end }, own_name) =>
                {
                    self.note(Traits::EFFECT);
                }
                _ => {}
            }
            at = self.tokens.after(at);
        }
    }

    /// Whether `member` defines a function that can be called without any use of its class.
    fn defines_unrelated_friend(&self, member: TokenRange, class: TokenKind) -> bool {
        let friend = self.tokens.outline(member);
        let Some(name) = friend.names.first().filter(|it| self.tokens.identifier(it.last).is_some()) else {
            return false;
        };
        let parameters = name.range.end.0..self.tokens.after(name.range.end).0;
        friend.traits.contains(Traits::FUNCTION | Traits::DEFINITION)
            && !parameters.map(TokenId).any(|at| self.tokens.kind(at) == class)
    }

    /// Steps over one token, or over what seem to be template arguments, whose commas end nothing.
    fn step_in_expression(&mut self) {
        let is_list = self.tokens.is(self.at, Less) && self.tokens.may_name_template(self.at.previous());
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
                TokenKind::Punctuator(Equal) => {
                    if !self.tokens.is(self.at.next(), Keyword::Delete) {
                        self.note(Traits::DEFINITION);
                    }
                    is_function = false;
                }
                TokenKind::Punctuator(Colon) if is_function => {
                    self.at =
                        self.tokens.member_initializers_end(TokenRange { start: self.at, end: self.limit });
                    continue;
                }
                TokenKind::Punctuator(LeftBrace) => {
                    self.note(Traits::DEFINITION);
                    if is_function {
                        self.at = self.tokens.skip_handlers(self.tokens.after(self.at));
                        return false;
                    }
                }
                TokenKind::Keyword(Keyword::Requires) if is_function => {
                    self.at = self.tokens.requires_clause_end(self.at.next());
                    continue;
                }
                TokenKind::Keyword(Keyword::Attribute) => {
                    self.skip_attributes();
                    continue;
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
        let mut is_nested_pointer = false;
        loop {
            self.skip_attributes();
            match self.tokens.kind(self.at) {
                TokenKind::Punctuator(LeftParenthesis) => {
                    self.at = self.at.next();
                    is_nested_pointer = matches!(self.tokens.punctuator(self.at), Some(Star | Ampersand));
                }
                TokenKind::Punctuator(Star | Ampersand | AmpersandAmpersand)
                | TokenKind::Keyword(Keyword::Const | Keyword::Volatile | Keyword::Restrict) => {
                    self.at = self.at.next()
                }
                _ if self.tokens.starts_name(self.at) || self.tokens.is(self.at, Tilde) => {
                    let name = self.name();
                    if self.take(ColonColon) {
                        // That was the class of a pointer to member.
                        is_nested_pointer = true;
                        continue;
                    }
                    self.outline.names.push(name);
                    self.skip_attributes();
                    let open =
                        if is_nested_pointer { self.at } else { self.tokens.skip(self.at, RightParenthesis) };
                    let is_function = self.tokens.is(open, LeftParenthesis) && self.may_hold_parameters(open);
                    self.note(if is_function { Traits::FUNCTION } else { Traits::VARIABLE });
                    return is_function;
                }
                _ => {
                    self.at = start;
                    return false;
                }
            }
        }
    }

    /// `T x(1)` is a variable. Only look-up could tell about `T x(y)`, which then must not be put off.
    fn may_hold_parameters(&mut self, open: TokenId) -> bool {
        let tokens = self.tokens;
        let first = tokens.skip_attributes(open.next());
        if tokens.starts_name(first) {
            let end = tokens.skip_name(first).1;
            let may_be_value = !tokens.is_word(end)
                && !matches!(tokens.punctuator(end), Some(Star | Ampersand | AmpersandAmpersand | Ellipsis));
            let is_declared = self.outline.traits.intersects(Traits::EXTERN | Traits::CONSTEXPR);
            if may_be_value && !is_declared && tokens.is_cxx() && tokens.is(tokens.after(open), Semicolon) {
                self.note(Traits::DOUBTFUL_FUNCTION);
            }
            return true;
        }
        match tokens.kind(first) {
            TokenKind::Keyword(
                Keyword::True | Keyword::False | Keyword::Nullptr | Keyword::New | Keyword::Sizeof,
            ) => false,
            TokenKind::Keyword(_) | TokenKind::Punctuator(RightParenthesis | Ellipsis) => true,
            _ => false,
        }
    }
}

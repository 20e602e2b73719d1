//! Reads a whole name, such as `typename a::B<int>::template c<T>`, and finds out what it is.

use smallvec::SmallVec;

use super::error::Parsed;
use super::item::Item;
use super::terminal::Entry;
use crate::Punctuator::*;
use crate::ast::{Identifier, MemberOperator, Name, NameKind, Qualifier, Segment, TokenRange};
use crate::{Keyword, Symbol, TokenId, TokenKind, diag};

const MOST_QUALIFIERS: usize = 256;

#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub name: &'a Name<'a>,
    pub role: Role,
    pub end: TokenId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Type,
    Value,
    Undeclared,
    Dependent,
    Concept,
    /// The name of a class, followed by `::*`.
    MemberPointer,
}

/// What is known about a name before it is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Any,
    /// It follows a type or a class key, so nobody needs to know what it is.
    Declared,
    /// It follows `.` or `->`.
    Member,
    /// Nothing could be compared here, so each `<` opens template arguments.
    NoExpression,
    /// It follows `typename`, which says all that there is to know.
    Typename,
}

impl<'a> Item<'a, '_> {
    #[inline]
    pub(super) fn read_name(&self, at: TokenId, usage: Usage) -> Parsed<Reading<'a>> {
        if let Some((last_at, reading)) = self.last_word.get()
            && last_at == at
        {
            return Ok(reading);
        }
        let end = at.next();
        match self.tokens.identifier(at) {
            Some(symbol)
                if !(matches!(self.tokens.punctuator(end), Some(ColonColon | Less))
                    && self.tokens.is_cxx())
                    && self.tokens.type_trait(at).is_none() =>
            {
                let last = Segment { at, id: Identifier::Plain(symbol), arguments: None };
                let name = self.keep(Name { qualifier: Qualifier::default(), last });
                let role = match usage {
                    Usage::Declared | Usage::Member => Role::Value,
                    _ => role_of(self.classify(name.qualifier, symbol, at)),
                };
                self.last_word.set(Some((at, Reading { name, role, end })));
                Ok(Reading { name, role, end })
            }
            _ => self.remembered_long_name(at, usage),
        }
    }

    fn remembered_long_name(&self, at: TokenId, usage: Usage) -> Parsed<Reading<'a>> {
        if let Some(&reading) = self.long_names.borrow().get(&at) {
            return Ok(reading);
        }
        let reading = self.long_name(at, usage)?;
        // `i < n` ends up here too, and costs less to read again than to remember.
        if reading.end > at.next() {
            self.long_names.borrow_mut().insert(at, reading);
        }
        Ok(reading)
    }

    fn long_name(&self, start: TokenId, usage: Usage) -> Parsed<Reading<'a>> {
        let tokens = self.tokens;
        let has_typename = tokens.is(start, Keyword::Typename);
        let usage = if has_typename { Usage::Typename } else { usage };
        let mut at = tokens.skip(start, Keyword::Typename);
        let mut qualifier = Qualifier { is_global: tokens.is(at, ColonColon), segments: &[] };
        at = tokens.skip(at, ColonColon);
        let mut segments = SmallVec::<[Segment<'a>; 4]>::new();
        loop {
            let (last, role, end) = self.segment(qualifier, at, usage)?;
            let is_scope =
                matches!(last.id, Identifier::Plain(_) | Identifier::Decltype(_) | Identifier::Trait(..));
            let (role, end) = if !(is_scope && tokens.is(end, ColonColon)) {
                (if has_typename { Role::Type } else { role }, end)
            } else if tokens.is(end.next(), Star) {
                (Role::MemberPointer, end.next().next())
            } else {
                if segments.len() == MOST_QUALIFIERS {
                    return Err(
                        self.failure(at, diag::NestingLimit(diag::Nesting::Qualifiers(MOST_QUALIFIERS)))
                    );
                }
                segments.push(last);
                qualifier.segments = self.parser.arena.alloc_slice_copy(&segments);
                at = end.next();
                continue;
            };
            return Ok(Reading { name: self.keep(Name { qualifier, last }), role, end });
        }
    }

    fn segment(
        &self,
        qualifier: Qualifier<'a>,
        start: TokenId,
        usage: Usage,
    ) -> Parsed<(Segment<'a>, Role, TokenId)> {
        let at = self.tokens.skip(self.tokens.skip(start, Keyword::Template), Keyword::Inline);
        let has_template = self.tokens.is(start, Keyword::Template);
        let (id, mut end) = self.identifier(qualifier, at)?;
        let follows = self.tokens.punctuator(end);
        let (role, has_arguments) = match id {
            Identifier::Plain(_) if follows == Some(ColonColon) => (Role::Type, false),
            Identifier::Plain(_) if usage == Usage::Typename && !qualifier.segments.is_empty() => {
                (Role::Type, follows == Some(Less))
            }
            Identifier::Decltype(_) => (Role::Type, false),
            Identifier::Trait(found, _) => (if found.gives_type() { Role::Type } else { Role::Value }, false),
            Identifier::Plain(symbol) if usage == Usage::Member && qualifier.is_empty() => (
                Role::Value,
                follows == Some(Less) && (has_template || self.is_member_template_id(symbol, at)),
            ),
            Identifier::Plain(symbol) => {
                let kind = self.classify(qualifier, symbol, at);
                let is_forced = matches!(usage, Usage::NoExpression | Usage::Typename);
                let has_arguments = follows == Some(Less)
                    && (has_template || self.takes_arguments(qualifier, at, kind, is_forced)?);
                // `T::template X` with no arguments is a template's argument, and those are held as types.
                let is_bare_template = has_template && !has_arguments && kind == NameKind::Dependent;
                (if is_bare_template { Role::Type } else { role_of(kind) }, has_arguments)
            }
            _ => (Role::Value, follows == Some(Less)),
        };
        let mut arguments = None;
        if has_arguments {
            let (tree, after) = self.run_from(Entry::TemplateArguments, end)?;
            (arguments, end) = (Some(tree.template_arguments()), after);
        }
        Ok((Segment { at, id, arguments }, role, end))
    }

    fn identifier(&self, qualifier: Qualifier<'a>, at: TokenId) -> Parsed<(Identifier<'a>, TokenId)> {
        let tokens = self.tokens;
        let next = at.next();
        match tokens.kind(at) {
            TokenKind::Identifier(_) if let Some(found) = tokens.type_trait(at) => {
                let (operands, end) = self.run_from(Entry::AttributeArguments, next)?;
                Ok((Identifier::Trait(found, operands.operands()), end))
            }
            TokenKind::Identifier(symbol) => Ok((Identifier::Plain(symbol), next)),
            TokenKind::Punctuator(Tilde) => match tokens.identifier(next) {
                Some(class) => Ok((Identifier::Destructor(class), next.next())),
                None => Err(self.expected(next, diag::Wanted::DestructorName)),
            },
            TokenKind::Keyword(Keyword::Decltype)
                if qualifier.is_empty() && tokens.is(next, LeftParenthesis) =>
            {
                let (operand, _) = self.run(Entry::Expression, tokens.contents(next))?;
                Ok((Identifier::Decltype(operand.expression()), tokens.after(next)))
            }
            TokenKind::Keyword(Keyword::Operator) => match tokens.overloaded_operator(next) {
                Some((operator, end)) => Ok((Identifier::Operator(operator), end)),
                None if tokens.is_string(next) => self.literal_operator(next),
                None => self.conversion(qualifier, next),
            },
            _ => Err(self.expected(at, diag::Wanted::UnqualifiedId)),
        }
    }

    fn literal_operator(&self, string: TokenId) -> Parsed<(Identifier<'a>, TokenId)> {
        let (suffix, end) = self
            .tokens
            .literal_suffix(string)
            .ok_or_else(|| self.expected(string, diag::Wanted::LiteralSuffix))?;
        Ok((Identifier::LiteralOperator(suffix), end))
    }

    /// Reads the type in `operator const T *`, where `T` may be a member of the qualifier's class.
    fn conversion(&self, qualifier: Qualifier<'a>, start: TokenId) -> Parsed<(Identifier<'a>, TokenId)> {
        let outer = self.within.get();
        if !qualifier.is_empty() {
            self.within.set(qualifier);
        }
        let first = self.tokens.skip(start, Keyword::Const);
        if self.tokens.starts_name(first) {
            // Only a type fits here, and the class that would confirm it may not be known yet.
            let reading = Reading { role: Role::Type, ..self.read_name(first, Usage::NoExpression)? };
            self.long_names.borrow_mut().insert(first, reading);
            self.last_word.set(Some((first, reading)));
        }
        let end = self.skip_pointers(self.skip_type_specifiers(start)?)?;
        let result = self.run(Entry::Type, TokenRange { start, end });
        self.within.set(outer);
        Ok((Identifier::Conversion(result?.0.type_id()), end))
    }

    /// Whether the `<` after the identifier at `at` opens its template arguments.
    fn takes_arguments(
        &self,
        qualifier: Qualifier<'a>,
        at: TokenId,
        kind: NameKind,
        is_forced: bool,
    ) -> Parsed<bool> {
        match kind {
            NameKind::TypeTemplate | NameKind::ValueTemplate | NameKind::Concept | NameKind::Constructor => {
                Ok(true)
            }
            // Argument-dependent look-up may yet find a template.
            NameKind::Undeclared if qualifier.is_empty() && self.is_call_with_arguments(at) => Ok(true),
            NameKind::Dependent if is_forced => Ok(true),
            NameKind::Invalid => Ok(is_forced || self.looks_like_arguments(at.next())?),
            NameKind::Value | NameKind::Namespace => Ok(false),
            NameKind::Type => Err(self.not_a_template(qualifier, at, kind)),
            _ if is_forced || self.looks_like_arguments(at.next())? => {
                Err(self.not_a_template(qualifier, at, kind))
            }
            _ => Ok(false),
        }
    }

    /// Whether what the `<` at `open` starts could hardly be a comparison.
    fn looks_like_arguments(&self, open: TokenId) -> Parsed<bool> {
        let tokens = self.tokens;
        let first = open.next();
        let mut last = first;
        while tokens.is(last.next(), Comma) && tokens.punctuator(last).is_none() {
            last = last.next().next();
        }
        // `a < b >> 1` and `f(a < b, c > d)` are sound comparisons.
        let after = last.next().next();
        let is_closed = tokens.is(last.next(), Greater)
            && (matches!(tokens.punctuator(after), Some(LeftParenthesis | ColonColon))
                || tokens.opens_launch(after)
                || tokens.is_word(after) && (last == first || tokens.is(after.next(), Semicolon)));
        Ok(is_closed || tokens.is(first, Greater) || self.is_certainly_type(first)?)
    }

    /// C++20 reads `f<T>(x)` as a call even where no `f` is declared. A launch is never read so.
    fn is_call_with_arguments(&self, name: TokenId) -> bool {
        let tokens = self.tokens;
        tokens.is_cxx20()
            && tokens.skip_angles(name.next()).is_some_and(|end| tokens.is(end, LeftParenthesis))
    }

    /// Whether `object.name <` starts template arguments. The object's class decides, where the tokens allow both.
    fn is_member_template_id(&self, symbol: Symbol, at: TokenId) -> bool {
        let tokens = self.tokens;
        let end = tokens.skip_angles(at.next());
        if end.is_some_and(|end| tokens.is(end, ColonColon)) {
            return true;
        }
        let is_called = end.is_some_and(|end| tokens.is(end, LeftParenthesis) || tokens.opens_launch(end));
        let may_be_arguments = is_called
            || (at.0..self.range.end.0)
                .map(TokenId)
                .take_while(|&it| !tokens.is(it, Semicolon))
                .any(|it| tokens.is(it, Greater));
        let operator =
            if tokens.is(at.previous(), Dot) { MemberOperator::Dot } else { MemberOperator::Arrow };
        let object = self.object.get().filter(|_| may_be_arguments);
        let answer =
            object.and_then(|object| self.names.borrow_mut().is_member_template(object, operator, symbol));
        answer.unwrap_or(is_called)
    }

    /// The name at `at`, if it is a member of a class that depends on template parameters. Any template
    /// heads at the start of the item are parsed first, since the name may use their parameters.
    pub(super) fn dependent_member(&self, at: TokenId) -> Option<&'a Name<'a>> {
        let mut head = self.range.start;
        while self.tokens.is(head, Keyword::Template) {
            // A head that uses the class's members does not parse yet, but the name seldom needs it.
            let Ok((_, end)) = self.run_from(Entry::Declaration, head) else { break };
            head = end;
            if self.tokens.is(head, Keyword::Requires) {
                head = self.tokens.requires_clause_end(head.next());
            }
        }
        let name = self.read_name(at, Usage::NoExpression).ok()?.name;
        let class = name.qualifier.segments.last()?;
        let ((Identifier::Plain(symbol), _) | (_, Identifier::Plain(symbol))) = (name.last.id, class.id)
        else {
            return None;
        };
        (self.classify(name.qualifier, symbol, name.last.at) == NameKind::Dependent).then_some(name)
    }

    /// The only word of a name that may have nothing else.
    pub(super) fn word(&self, name: &Name<'a>) -> Parsed<(TokenId, Symbol)> {
        let symbol =
            name.as_identifier().ok_or_else(|| self.expected(name.last.at, diag::Wanted::Identifier))?;
        Ok((name.last.at, symbol))
    }
}

fn role_of(kind: NameKind) -> Role {
    match kind {
        NameKind::Type | NameKind::TypeTemplate | NameKind::Constructor => Role::Type,
        NameKind::Value | NameKind::ValueTemplate | NameKind::Namespace => Role::Value,
        NameKind::Undeclared | NameKind::Invalid => Role::Undeclared,
        NameKind::Dependent => Role::Dependent,
        NameKind::Concept => Role::Concept,
    }
}

//! C before prototypes: K&R definitions, and the `int` that C89 lets a declaration leave out.

use super::error::Parsed;
use super::item::{Context, Item};
use super::name::{Role, Usage};
use super::terminal::{Entry, Terminal};
use crate::Punctuator::*;
use crate::ast::{
    DeclarationKind, Definition, FunctionSuffix, Parameter, Specifiers, TokenRange, TypeSpecifier,
};
use crate::unit::Standard;
use crate::{Keyword, TokenId, diag};

impl<'a> Item<'a, '_> {
    pub(super) fn allows_implicit_int(&self) -> bool {
        self.tokens.unit.standard == Standard::C89
    }

    /// Until C23, gcc takes an implicit `int` with a warning. We do so for the definitions of functions.
    pub(super) fn is_old_c(&self) -> bool {
        !self.tokens.is_cxx() && self.tokens.unit.standard.year() < 2023
    }

    /// Whether the specifiers at `at` end without a type, as in `static count;` and `main() {`.
    pub(super) fn has_implicit_int(&self, mut at: TokenId) -> Parsed<bool> {
        let tokens = self.tokens;
        let is_typeless = |keyword| {
            keyword == Keyword::Auto
                || matches!(
                    Terminal::specifier(keyword),
                    Some(Terminal::Modifier(_) | Terminal::Qualifier(_))
                )
        };
        at = tokens.skip_attributes(at);
        while tokens.keyword(at).is_some_and(is_typeless) {
            at = tokens.skip_attributes(at.next());
        }
        if tokens.identifier(at).is_none() {
            return Ok(tokens.is(at, Star) && self.allows_implicit_int());
        }
        if !self.allows_implicit_int() && !self.starts_definition(at.next())? {
            return Ok(false);
        }
        let follower = tokens.punctuator(at.next());
        Ok(matches!(follower, Some(LeftParenthesis | LeftBracket | Comma | Semicolon | Equal))
            && self.read_name(at, Usage::Any)?.role != Role::Type)
    }

    fn starts_definition(&self, open: TokenId) -> Parsed<bool> {
        Ok(self.tokens.is(open, LeftParenthesis)
            && (self.tokens.is(self.tokens.after(open), LeftBrace) || self.is_old_style_definition(open)?))
    }

    /// Whether the `(` at `open` holds only the names of the parameters, and a definition follows.
    pub(super) fn is_old_style_definition(&self, open: TokenId) -> Parsed<bool> {
        let (tokens, first) = (self.tokens, open.next());
        if tokens.is_cxx()
            || tokens.identifier(first).is_none()
            || !matches!(tokens.punctuator(first.next()), Some(Comma | RightParenthesis))
        {
            return Ok(false);
        }
        let next = tokens.skip_attributes(self.declarator_end(open));
        let is_definition =
            (tokens.is_word(next) && !tokens.is(next, Keyword::Asm)) || tokens.is(next, LeftBrace);
        Ok(is_definition && self.read_name(first, Usage::Any)?.role != Role::Type)
    }

    /// Whether the item from `start` to `at` is one, and so goes on past any `;` to the end of its body.
    pub(super) fn is_in_old_style_definition(&self, start: TokenId, at: TokenId) -> bool {
        let mut opens = (start.0..at.0).map(TokenId).filter(|&open| self.tokens.is(open, LeftParenthesis));
        self.context == Context::Namespace
            && opens.any(|open| self.is_old_style_definition(open).unwrap_or(false))
    }

    /// The parameters that the `(` at `open` names, and the declarations that have given them their types.
    pub(super) fn old_style_parameters(&self, open: TokenId) -> Parsed<(&'a FunctionSuffix<'a>, TokenRange)> {
        let (mut declared, declarations) = self.parameter_declarations(self.declarator_end(open))?;
        let (tokens, names) = (self.tokens, self.tokens.contents(open));
        let mut parameters = Vec::new();
        let mut at = names.start;
        while at < names.end {
            let Some(name) = tokens.identifier(at) else {
                return Err(self.expected(at, diag::Wanted::Identifier));
            };
            let parameter = match declared.iter().position(|it| it.declarator.identifier() == Some(name)) {
                Some(position) => declared.remove(position),
                None => self.undeclared_parameter(at)?,
            };
            parameters.push(&*self.keep(parameter));
            at = at.next();
            if at < names.end && !tokens.is(at, Comma) {
                return Err(self.expected(at, diag::Wanted::Token(RightParenthesis)));
            }
            at = at.next();
        }
        if let Some(stray) = declared.first() {
            let at = stray.declarator.at;
            return Err(self.failure(at, diag::UnlistedParameter(at)));
        }
        let suffix = self.parameters(&parameters, false);
        suffix.is_old_style = true;
        Ok((suffix, declarations))
    }

    fn parameter_declarations(&self, start: TokenId) -> Parsed<(Vec<Parameter<'a>>, TokenRange)> {
        let (mut parameters, mut end) = (Vec::new(), start);
        while !self.tokens.is(self.tokens.skip_attributes(end), LeftBrace) {
            let (tree, next) = self.run_from(Entry::Declaration, end)?;
            match tree.declaration().kind {
                DeclarationKind::Simple(specifiers, list)
                    if list.iter().all(|it| matches!(it.definition, Definition::None)) =>
                {
                    parameters.extend(list.iter().map(|it| Parameter {
                        specifiers,
                        declarator: it.declarator,
                        default: None,
                    }));
                }
                _ => return Err(self.expected(end, diag::Wanted::Parameter)),
            }
            end = next;
        }
        Ok((parameters, TokenRange { start, end }))
    }

    fn undeclared_parameter(&self, at: TokenId) -> Parsed<Parameter<'a>> {
        if !self.is_old_c() {
            return Err(self.failure(at, diag::UndeclaredParameter(at)));
        }
        let specifiers = self.keep(Specifiers { ty: TypeSpecifier::ImplicitInt, ..Specifiers::at(at) });
        let name = self.named_declarator(self.read_name(at, Usage::Any)?.name);
        Ok(*self.parameter(specifiers, at, name))
    }

    /// In `int (*pick(which))() int which; {`, the declarator goes on after the list of names.
    fn declarator_end(&self, open: TokenId) -> TokenId {
        let mut at = open;
        while let Some(LeftParenthesis | LeftBracket | RightParenthesis) = self.tokens.punctuator(at) {
            at = self.tokens.after(at);
        }
        at
    }
}

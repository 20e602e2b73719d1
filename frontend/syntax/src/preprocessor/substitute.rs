//! Builds a macro's replacement from its body and arguments: parameters, `#`, `##` and `__VA_OPT__`.

use std::ops::Range;

use chevronc_diagnostics::{ExpansionId, Layer};

use super::Preprocessor;
use super::expand::Arguments;
use super::macros::{Form, MacroId};
use crate::diag;
use crate::lexer::{self, Kind, Lexeme, Marks};
use crate::token::Punctuator;

struct Substitution<'a> {
    name: Lexeme,
    expansion: ExpansionId,
    arguments: &'a mut Arguments,
    /// The parameter that takes the variable arguments.
    variable_parameter: Option<u32>,
    result: &'a mut Vec<Lexeme>,
}

impl Preprocessor<'_> {
    pub(super) fn replace(
        &mut self,
        id: MacroId,
        name: Lexeme,
        arguments: &mut Arguments,
        result: &mut Vec<Lexeme>,
    ) {
        let definition = self.macros.get(id);
        let variable_parameter = match &definition.form {
            Form::Function(parameters) if parameters.is_variadic => Some(parameters.names.len() as u32 - 1),
            _ => None,
        };
        let body = definition.body.clone();
        let expansion = self.sources.add_expansion(definition.location, name.location);
        if definition.location.layer() == Layer::User && !self.expansion.is_in_condition {
            self.spoil_run();
        }
        let mut substitution = Substitution { name, expansion, arguments, variable_parameter, result };
        if self.may_produce(body.len(), name) {
            self.substitute(body, &mut substitution);
        }
    }

    fn substitute(&mut self, mut body: Range<usize>, substitution: &mut Substitution) {
        // When `##` precedes the item: whether its left operand came to anything.
        let mut left_operand: Option<bool> = None;
        let mut spacing = Marks::empty();
        while let Some(index) = body.next() {
            let item = self.macros.bodies[index];
            if left_operand.is_none() && spacing.is_empty() && is_copied(item) {
                let location = self.sources.add_expanded_token(item.location, substitution.expansion);
                substitution.result.push(Lexeme { location, ..item });
                continue;
            }
            let start = substitution.result.len();
            let is_pasted = left_operand.is_some() || item.marks.contains(Marks::PASTES);
            self.append_item(item, is_pasted, &mut body, substitution);
            let is_present = substitution.result.len() > start;

            if left_operand == Some(true) && substitution.follows_comma_with_variable_part(item, start) {
                // GNU's `, ## __VA_ARGS__` pastes nothing. It drops the comma if nothing can follow it.
                if substitution.arguments.omits_variable_part {
                    substitution.result.pop();
                }
                left_operand = item.marks.contains(Marks::PASTES).then_some(is_present);
                continue;
            }
            spacing |= item.marks;
            if is_present {
                substitution.result[start].set_spacing(std::mem::take(&mut spacing));
                if left_operand == Some(true) {
                    self.paste(substitution.result, start);
                }
            }
            left_operand =
                item.marks.contains(Marks::PASTES).then_some(is_present || left_operand == Some(true));
        }
    }

    /// `rest` is what follows `item` in the body.
    fn append_item(
        &mut self,
        item: Lexeme,
        is_pasted: bool,
        rest: &mut Range<usize>,
        substitution: &mut Substitution,
    ) {
        let start = substitution.result.len();
        let is_stringified = item.marks.contains(Marks::STRINGIFIED);
        match item.kind {
            Kind::Parameter(index) => {
                let arguments = &mut *substitution.arguments;
                let range = if is_pasted || is_stringified {
                    arguments.each[index as usize].written.clone()
                } else {
                    self.expanded_argument(arguments, index as usize)
                };
                if self.may_produce(range.len(), substitution.name) {
                    substitution.result.extend_from_slice(&arguments.lexemes[range]);
                }
            }
            Kind::Optional(length) => {
                let content = rest.start..rest.start + length as usize;
                rest.start = content.end;
                let last = substitution.arguments.each.len() - 1;
                if !self.expanded_argument(substitution.arguments, last).is_empty() {
                    self.substitute(content, substitution);
                }
            }
            _ => {
                let location = self.sources.add_expanded_token(item.location, substitution.expansion);
                substitution.result.push(Lexeme { location, marks: item.marks - Marks::PASTES, ..item });
            }
        }
        if is_stringified {
            let text = self.stringify(&substitution.result[start..]);
            self.check_made_token(&text, substitution.name);
            let kind = Kind::String(self.symbols.intern(&text));
            let location = self.sources.add_expanded_token(item.location, substitution.expansion);
            substitution.result.truncate(start);
            substitution.result.push(Lexeme { kind, location, marks: Marks::empty() });
        }
    }

    fn stringify(&self, lexemes: &[Lexeme]) -> String {
        let mut text = String::from('"');
        for (index, &lexeme) in lexemes.iter().enumerate() {
            if index > 0 && lexeme.is_spaced() {
                text.push(' ');
            }
            match lexeme.kind {
                Kind::String(_) | Kind::Character(_) => push_escaped(&mut text, self.spelling(lexeme)),
                _ => text.push_str(self.spelling(lexeme)),
            }
        }
        // A lone backslash at the end would escape the closing quote, so it is dropped, as in gcc and clang.
        if (text.len() - text.trim_end_matches('\\').len()) % 2 == 1 {
            text.pop();
        }
        text + "\""
    }

    /// Joins the lexeme at `index` to the one before it.
    fn paste(&mut self, result: &mut Vec<Lexeme>, index: usize) {
        let (left, right) = (result[index - 1], result[index]);
        // A literal's suffix is a token of its own, which touches the literal.
        if let (Kind::String(_) | Kind::Character(_), Kind::Identifier(_)) = (left.kind, right.kind)
            && self.language.is_cxx()
        {
            result[index].marks = (right.marks - Marks::SPACING) | Marks::PAINTED;
            return;
        }
        let text = [self.spelling(left), self.spelling(right)].concat();
        self.check_made_token(&text, left);
        let Some((kind, marks)) = lexer::single_token(&text, self.standard, &mut self.symbols) else {
            return self.report(diag::InvalidPaste(text).at(left.location));
        };
        result[index - 1] = left.replaced_by(kind);
        result[index - 1].marks |= marks | (left.marks & right.marks & Marks::FROM_LIBRARY);
        result.remove(index);
    }
}

impl Substitution<'_> {
    fn follows_comma_with_variable_part(&self, item: Lexeme, start: usize) -> bool {
        self.variable_parameter.is_some_and(|index| item.kind == Kind::Parameter(index))
            && !item.marks.contains(Marks::STRINGIFIED)
            && self.result[start - 1].is(Punctuator::Comma)
    }
}

/// Whether an item of a body stands for itself, as most do.
fn is_copied(item: Lexeme) -> bool {
    !matches!(item.kind, Kind::Parameter(_) | Kind::Optional(_)) && !item.marks.contains(Marks::PASTES)
}

/// Appends `content` as it is written inside a string literal.
pub(super) fn push_escaped(text: &mut String, content: &str) {
    for character in content.chars() {
        match character {
            '"' | '\\' => text.extend(['\\', character]),
            '\n' => text.push_str("\\n"),
            '\r' => text.push_str("\\r"),
            _ => text.push(character),
        }
    }
}

/// The string literal whose value is `content`.
pub(super) fn quoted(content: &str) -> String {
    let mut text = String::from('"');
    push_escaped(&mut text, content);
    text + "\""
}

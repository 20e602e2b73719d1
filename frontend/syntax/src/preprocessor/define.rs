//! `#define` and `#undef`. A body's parameters, `#`, `##` and `__VA_OPT__` are resolved here, once.

use chevronc_diagnostics::{Diagnostic, Warning};

use super::macros::{Change, Form, Macro, Parameters};
use super::{Origin, Preprocessor};
use crate::diag;
use crate::lexer::{Kind, Lexeme, Marks};
use crate::symbol::Symbol;
use crate::token::Punctuator;

impl Preprocessor<'_> {
    pub(super) fn define(&mut self) -> Result<(), Diagnostic> {
        let (name, written) = self.changed_macro_name()?;
        let mut first = self.next_in_line();
        let mut parameters = None;
        if first.is(Punctuator::LeftParenthesis) && !first.is_spaced() {
            parameters = Some(self.parameters()?);
            first = self.next_in_line();
        }
        first.set_spacing(Marks::empty());
        let start = self.macros.bodies.len();
        self.body(first, parameters.as_ref(), None)?;
        let definition = Macro {
            name,
            location: written.location,
            origin: self.file.origin,
            form: parameters.map_or(Form::Object, Form::Function),
            body: start..self.macros.bodies.len(),
            is_expanding: false,
        };
        self.check_redefinition(written, &definition);
        let id = self.macros.add(definition);
        self.change_macro(Change::Define(id));
        Ok(())
    }

    pub(super) fn undefine(&mut self) -> Result<(), Diagnostic> {
        let (name, _) = self.changed_macro_name()?;
        self.change_macro(Change::Undefine(name, self.file.origin));
        self.end_directive("undef");
        Ok(())
    }

    pub(super) fn change_macro(&mut self, change: Change) {
        self.macros.apply(change, self.file.lexer.location().layer());
        self.journal_change(change);
    }

    pub(super) fn macro_name(&mut self) -> Result<(Symbol, Lexeme), Diagnostic> {
        let lexeme = self.next_in_line();
        match lexeme.kind {
            Kind::Identifier(name) => Ok((name, lexeme)),
            Kind::End => Err(diag::MissingMacroName.at(lexeme.location)),
            _ => Err(diag::InvalidMacroName.at(lexeme.location)),
        }
    }

    fn changed_macro_name(&mut self) -> Result<(Symbol, Lexeme), Diagnostic> {
        let (name, lexeme) = self.macro_name()?;
        if name == self.macros.defined_operator {
            return Err(diag::MacroNamedDefined.at(lexeme.location));
        }
        Ok((name, lexeme))
    }

    /// Only a clash between the user's own macros is worth a warning: the implicit runtime header
    /// brings in names such as `M_PI` that the user never asked for.
    fn check_redefinition(&mut self, name: Lexeme, definition: &Macro) {
        if self.file.origin != Origin::User {
            return;
        }
        let Some(previous) = self.macros.named_by(name).map(|id| self.macros.get(id)) else { return };
        if previous.origin == Origin::User && !self.macros.are_alike(previous, definition) {
            let warning =
                Diagnostic::warning(name.location, format!("'{}' macro redefined", self.spelling(name)));
            self.warn(
                Warning::MacroRedefined,
                warning.with_note(previous.location, "previous definition is here"),
            );
        }
    }

    /// Reads what follows the `(`.
    fn parameters(&mut self) -> Result<Parameters, Diagnostic> {
        let mut parameters = Parameters::default();
        loop {
            let mut lexeme = self.next_in_line();
            match lexeme.kind {
                Kind::Punctuator(Punctuator::RightParenthesis) if parameters.names.is_empty() => {}
                Kind::Punctuator(Punctuator::Ellipsis) => {
                    parameters.names.push(self.macros.variable_arguments)
                }
                Kind::Identifier(name) if parameters.names.contains(&name) => {
                    return Err(
                        diag::DuplicateMacroParameter(self.spelling(lexeme).into()).at(lexeme.location)
                    );
                }
                Kind::Identifier(name) => {
                    parameters.names.push(name);
                    lexeme = self.next_in_line();
                }
                _ => return Err(diag::InvalidMacroParameter.at(lexeme.location)),
            }
            if lexeme.is(Punctuator::Ellipsis) {
                parameters.is_variadic = true;
                lexeme = self.next_in_line();
            }
            if lexeme.is(Punctuator::RightParenthesis) {
                return Ok(parameters);
            }
            if parameters.is_variadic || !lexeme.is(Punctuator::Comma) {
                return Err(diag::UnclosedMacroParameters.at(lexeme.location));
            }
        }
    }

    /// Stores the lexemes from `lexeme` to the end of the line, or to the `)` that closes `optional`.
    fn body(
        &mut self,
        mut lexeme: Lexeme,
        parameters: Option<&Parameters>,
        optional: Option<Lexeme>,
    ) -> Result<(), Diagnostic> {
        let mut previous: Option<usize> = None;
        let mut open_paste = None;
        let mut depth = 0;
        loop {
            match (lexeme.kind, optional) {
                (Kind::End, None) => break,
                (Kind::End, Some(optional)) => {
                    return Err(diag::UnclosedVaOpt.at(optional.location));
                }
                (Kind::Punctuator(Punctuator::RightParenthesis), Some(_)) if depth == 0 => break,
                (Kind::Punctuator(Punctuator::RightParenthesis), _) => depth -= 1,
                (Kind::Punctuator(Punctuator::LeftParenthesis), _) => depth += 1,
                _ => {}
            }
            if lexeme.is(Punctuator::HashHash) {
                let left = previous.ok_or_else(|| diag::PasteAtStart.at(lexeme.location))?;
                self.macros.bodies[left].marks |= Marks::PASTES;
                open_paste = Some(lexeme.location);
            } else {
                previous = Some(self.macros.bodies.len());
                if open_paste.take().is_some() {
                    lexeme.set_spacing(Marks::empty());
                }
                self.body_item(lexeme, parameters, optional)?;
            }
            lexeme = self.next_in_line();
        }
        match open_paste {
            Some(location) => Err(diag::PasteAtEnd.at(location)),
            None => Ok(()),
        }
    }

    fn body_item(
        &mut self,
        mut lexeme: Lexeme,
        parameters: Option<&Parameters>,
        optional: Option<Lexeme>,
    ) -> Result<(), Diagnostic> {
        let Some(parameters) = parameters else {
            self.macros.bodies.push(lexeme);
            return Ok(());
        };
        if lexeme.is(Punctuator::Hash) {
            lexeme = lexeme.replaced_by(self.next_in_line().kind);
            lexeme.marks |= Marks::STRINGIFIED;
        }
        if lexeme.kind == Kind::Identifier(self.macros.optional_operator) && parameters.is_variadic {
            if optional.is_some() {
                return Err(diag::NestedVaOpt.at(lexeme.location));
            }
            return self.optional(lexeme, parameters);
        }
        match parameters.names.iter().position(|&name| lexeme.kind == Kind::Identifier(name)) {
            Some(index) => lexeme.kind = Kind::Parameter(index as u32),
            None if lexeme.marks.contains(Marks::STRINGIFIED) => {
                return Err(diag::StringizedNonParameter.at(lexeme.location));
            }
            None => {}
        }
        self.macros.bodies.push(lexeme);
        Ok(())
    }

    fn optional(&mut self, operator: Lexeme, parameters: &Parameters) -> Result<(), Diagnostic> {
        if !self.next_in_line().is(Punctuator::LeftParenthesis) {
            return Err(diag::UnopenedVaOpt.at(operator.location));
        }
        let index = self.macros.bodies.len();
        self.macros.bodies.push(operator);
        let first = self.next_in_line();
        self.body(first, Some(parameters), Some(operator))?;
        self.macros.bodies[index].kind = Kind::Optional((self.macros.bodies.len() - index - 1) as u32);
        Ok(())
    }
}

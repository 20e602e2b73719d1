//! `__builtin_LINE` and its kin. In a default argument or member initialiser they describe its use.

use builtins::SourceFact;

use crate::expressions::{Element, List};
use crate::names::{EVERYWHERE, LookupKind};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn source_fact(&mut self, fact: SourceFact, at: TokenId) -> Result<Operand<'a>> {
        let unit = self.program.unit;
        let position = unit.sources.position(unit.location(self.context.call_site.unwrap_or(at)));
        let file = unit.sources.name(position.file);
        let text = match fact {
            SourceFact::Line => return Ok(self.integer(Type::UNSIGNED, position.line.into(), at)),
            SourceFact::Column => return Ok(self.integer(Type::UNSIGNED, position.column.into(), at)),
            SourceFact::Location => return self.source_location(at),
            SourceFact::File => file,
            SourceFact::FileName => file.rsplit('/').next().unwrap_or(file),
            SourceFact::Function => return self.function_text("__func__", at),
        };
        let array = self.string_of(&[text.as_bytes(), &[0]].concat(), IntegerKind::Char, at);
        self.text_pointer(array)
    }

    fn function_text(&mut self, variable: &str, at: TokenId) -> Result<Operand<'a>> {
        let array = self.function_name_string(variable, at).expect("the language predefines the variable");
        self.text_pointer(array)
    }

    /// A `const char *`, in C too.
    fn text_pointer(&mut self, array: Operand<'a>) -> Result<Operand<'a>> {
        let pointer = self.program.types.pointer_to(Type::CHAR.with(Qualifiers::CONST));
        self.copy_initialize(pointer, Clause::Value(array))
    }

    /// The address of a constant `std::source_location::__impl`, which holds the file, the function, the line and
    /// the column.
    fn source_location(&mut self, at: TokenId) -> Result<Operand<'a>> {
        let Some(ty) = self.source_location_type() else {
            bail!(self, at, diag::SourceLocationWithoutHeader);
        };
        let parts = [
            self.source_fact(SourceFact::File, at)?,
            self.function_text("__PRETTY_FUNCTION__", at)?,
            self.source_fact(SourceFact::Line, at)?,
            self.source_fact(SourceFact::Column, at)?,
        ];
        let elements =
            self.alloc_slice(&parts.map(|part| Element { designators: &[], clause: Clause::Value(part) }));
        let list = Clause::List(self.alloc(List { at, elements }));
        let value = self.copy_initialize(ty.with(Qualifiers::CONST), list)?;
        let variable = self.hidden_static(value)?;
        Ok(self.address_of(self.variable(variable, at), at))
    }

    fn source_location_type(&mut self) -> Option<Type> {
        let Entity::Tag(class) = self.standard_name("source_location")? else { return None };
        let scope = self.records[self.program.types.record(class)?].scope;
        let key = Key::Word(self.known_symbol("__impl")?);
        match self.lookup_in(scope, key, EVERYWHERE, LookupKind::Tags).ok()?[..] {
            [Entity::Tag(ty)] => Some(ty),
            _ => None,
        }
    }
}

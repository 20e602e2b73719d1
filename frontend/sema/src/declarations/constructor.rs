//! What a constructor does before its body: it initialises the fields, or delegates.

use super::Anonymous;
use crate::prelude::*;

/// The fields that a constructor names, with their initialisers.
type Named<'a> = Vec<(FieldId, ast::Initializer<'a>, TokenId)>;

impl<'a> Sema<'a> {
    /// The class and the object of the method being analysed.
    pub(super) fn own_object(&mut self, at: TokenId) -> (RecordId, Operand<'a>) {
        let record = self.context.object.and_then(|object| self.program.types.record(object));
        let object = record.and_then(|record| self.implicit_object(record, at));
        record.zip(object).expect("the function is a method")
    }

    pub(super) fn constructor_prologue(&mut self, initializers: Option<TokenRange>, at: TokenId) {
        let (record, object) = self.own_object(at);
        let (mut named, errors_before) = (Named::new(), self.reports.error_count);
        let mut cursor = initializers.unwrap_or(TokenRange { start: at, end: at });
        while !cursor.is_empty() {
            let result = self.member_initializer(record, &mut cursor, &mut named);
            if let Some(Some(delegation)) = self.recover(result) {
                return self.push_statement(StatementKind::Delegate(delegation), at);
            }
        }
        if self.reports.error_count == errors_before {
            self.initialize_fields(record, object, &named);
        }
    }

    /// Adds the next initialiser to `named`, unless it delegates.
    fn member_initializer(
        &mut self,
        record: RecordId,
        cursor: &mut TokenRange,
        named: &mut Named<'a>,
    ) -> Result<Option<Operand<'a>>> {
        let syntax = self
            .parser
            .clone()
            .member_initializer(cursor, self)
            .map_err(|error| Error::New(error.diagnostic))?;
        let (ty, at) = (self.program[record].ty, syntax.name.last.at);
        let member = syntax.name.as_identifier().map(|name| self.members(record, Key::Word(name)));
        match member.as_deref() {
            Some(&[Entity::Field(field)]) if named.iter().any(|&(other, ..)| other == field) => {
                bail!(
                    self,
                    at,
                    "multiple initializations given for member '{}'",
                    self.program.unit.spelling(at)
                )
            }
            Some(&[Entity::Field(field)]) => named.push((field, syntax.initializer, at)),
            _ if self.named_type(syntax.name).is_ok_and(|named| named == ty) => {
                if !named.is_empty() || !cursor.is_empty() {
                    bail!(self, at, "an initializer for a delegating constructor must appear alone");
                }
                let initializer = self.analyze_initializer(syntax.initializer)?;
                return self.initialize(ty, initializer, at).map(Some);
            }
            _ if self.records[record].has_errors => return Err(Error::Reported),
            _ => bail!(
                self,
                at,
                "member initializer '{}' does not name a data member",
                self.program.unit.spelling(at)
            ),
        }
        Ok(None)
    }

    pub(super) fn initialize_fields(&mut self, record: RecordId, object: Operand<'a>, named: &Named<'a>) {
        let is_union = self.program[record].key == RecordKey::Union;
        let holds_named =
            |sema: &Self, field| named.iter().any(|&(inner, ..)| sema.own_field(record, inner) == field);
        let fields = self.program[record].fields.clone();
        let has_active_member = is_union && fields.iter().any(|&field| holds_named(self, field));
        for field in fields {
            if has_active_member && !holds_named(self, field) {
                continue;
            }
            let inner = self.program.types.record(self.program[field].ty);
            if let Some(inner) =
                inner.filter(|&inner| matches!(self.records[inner].anonymous, Some(Anonymous::Field(_))))
            {
                self.initialize_fields(inner, self.field(object, field, object.at), named);
                continue;
            }
            let value = self.field_value(field, named, object.at);
            if let Some(Some(value)) = self.recover(value) {
                self.push_statement(StatementKind::InitializeField { object, field, value }, value.at);
            }
        }
    }

    fn field_value(&mut self, field: FieldId, named: &Named<'a>, at: TokenId) -> Result<Option<Operand<'a>>> {
        let Field { ty, record, name, .. } = self.program[field];
        if let Some(&(_, syntax, at)) = named.iter().find(|&&(other, ..)| other == field) {
            let initializer = self.analyze_initializer(syntax)?;
            return self.initialize(ty, initializer, at).map(Some);
        }
        if let Some(value) = self.default_member(field)? {
            return Ok(Some(value));
        }
        if self.program[record].key == RecordKey::Union {
            return Ok(None);
        }
        if let Some(name) =
            name.filter(|_| self.is_reference(ty) || (ty.is_const() && self.element_record(ty).is_none()))
        {
            bail!(
                self,
                at,
                "this constructor must initialize the reference or const member '{}'",
                self.text(name)
            );
        }
        self.default_initialize(ty, at)
    }

    /// The field's default initialiser, analysed for the code that uses it.
    pub fn default_member(&mut self, field: FieldId) -> Result<Option<Operand<'a>>> {
        let Field { ty, at, record, .. } = self.program[field];
        let defaults = &self.records[record].default_members;
        let Some(&(_, syntax)) = defaults.iter().find(|&&(other, _)| other == field) else { return Ok(None) };
        let mut named = record;
        while let Some(Anonymous::Field(outer)) = self.records[named].anonymous {
            named = self.program[outer].record;
        }
        let context = Context {
            scope: self.records[record].scope,
            object: Some(self.program[named].ty),
            ..self.context
        };
        self.in_context(context, |sema| {
            let initializer = sema.analyze_initializer(syntax)?;
            sema.initialize(ty, initializer, at).map(Some)
        })
    }
}

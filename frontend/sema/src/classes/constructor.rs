//! What a constructor does before its body: it initialises the bases and fields, or delegates.

use super::Anonymous;
use crate::initialization::Initializer;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Member {
    Base(RecordId),
    Field(FieldId),
    /// The constructor delegates.
    Whole,
}

/// The members that a constructor names, with their initialisers.
pub(super) type Named<'a> = Vec<(Member, Initializer<'a>, TokenId)>;

impl<'a> Sema<'a> {
    /// The class and the object of the method being analysed.
    pub(super) fn own_object(&mut self, at: TokenId) -> (RecordId, Operand<'a>) {
        let object = self.context.object.expect("the function is a method");
        (self.program.types.record(object).expect("its object is a class"), self.object_of_type(object, at))
    }

    pub fn constructor_prologue(&mut self, initializers: Option<TokenRange>, at: TokenId) {
        let (mut named, errors_before) = (Named::new(), self.reports.error_count);
        let mut cursor = initializers.unwrap_or(TokenRange { start: at, end: at });
        while !cursor.is_empty() {
            let result = self.member_initializer(&mut cursor, &mut named);
            self.recover(result);
        }
        match named[..] {
            _ if self.reports.error_count > errors_before => {}
            [(Member::Whole, initializer, at)] => {
                let (_, object) = self.own_object(at);
                let value = self.initialize(object.ty, initializer, at);
                self.recover(value)
                    .into_iter()
                    .for_each(|value| self.push_statement(StatementKind::Delegate(value), at));
            }
            _ => self.initialize_members(&named, at),
        }
    }

    fn member_initializer(&mut self, cursor: &mut TokenRange, named: &mut Named<'a>) -> Result<()> {
        let syntax = self
            .parser
            .clone()
            .member_initializer(cursor, self)
            .map_err(|error| Error::Syntax(error.diagnostic))?;
        let at = syntax.name.last.at;
        let analyze = |sema: &mut Self| {
            Ok((sema.member_named(syntax.name)?, sema.analyze_initializer(syntax.initializer)?))
        };
        for (member, initializer) in self.expand_if(syntax.is_pack, at, analyze)? {
            if named.iter().any(|&(other, ..)| other == member) {
                bail!(self, at, diag::DuplicateMemberInitializer(at));
            }
            if named.first().is_some_and(|&(first, ..)| [first, member].contains(&Member::Whole)) {
                bail!(self, at, diag::DelegationNotAlone);
            }
            named.push((member, initializer, at));
        }
        Ok(())
    }

    fn member_named(&mut self, name: &'a ast::Name<'a>) -> Result<Member> {
        let ((record, _), at) = (self.own_object(name.last.at), name.last.at);
        if let Some(&[Entity::Field(field)]) =
            name.as_identifier().map(|word| self.declared_members(record, Key::Word(word))).as_deref()
        {
            return Ok(Member::Field(field));
        }
        // A parameter may share its name with a base, and does not hide it here.
        let outside = self.scopes[self.context.scope].parent.unwrap_or(ScopeId::GLOBAL);
        match self.in_scope(outside, |sema| sema.named_type(name)).map(|ty| self.program.types.record(ty)) {
            Ok(Some(class)) if class == record => Ok(Member::Whole),
            Ok(Some(class))
                if self.bases_of(record).any(|base| base == class)
                    || self.program[record].virtual_base_offset(class).is_some() =>
            {
                Ok(Member::Base(class))
            }
            _ if self.records[record].has_errors => Err(Error::Reported),
            _ => bail!(self, at, diag::UnknownMemberInitializer(at)),
        }
    }

    /// The bases that a constructor initialises, in order, each with its position for [`Record::base_at`].
    pub(super) fn constructed_bases(&self, record: RecordId) -> Vec<(u32, RecordId)> {
        let record = &self.program[record];
        let shared = (record.bases.len() as u32..).zip(record.constructed_virtual_bases());
        let direct = (0..).zip(&record.bases).filter(|(_, base)| !base.is_virtual);
        let shared = shared.map(|(position, base)| (position, base.record));
        shared.chain(direct.map(|(position, base)| (position, base.record))).collect()
    }

    pub(super) fn initialize_members(&mut self, named: &Named<'a>, at: TokenId) {
        self.initialize_subobjects(named, at, |sema, base| {
            let &(_, initializer, at) = named.iter().find(|&&(member, ..)| member == Member::Base(base))?;
            Some(sema.initialize(sema.program[base].ty, initializer, at))
        });
    }

    /// `base_value` gives nothing for a base that is default-initialised.
    pub(super) fn initialize_subobjects(
        &mut self,
        named: &Named<'a>,
        at: TokenId,
        mut base_value: impl FnMut(&mut Self, RecordId) -> Option<Result<Operand<'a>>>,
    ) {
        let (record, object) = self.own_object(at);
        for (position, base) in self.constructed_bases(record) {
            let value = match base_value(self, base) {
                Some(value) => value.map(Some),
                None => self.default_initialize(self.program[base].ty, at),
            };
            if let Some(Some(value)) = self.recover(value) {
                self.push_statement(StatementKind::InitializeBase(position, value), value.at);
            }
        }
        self.initialize_fields(record, object, named);
    }

    fn initialize_fields(&mut self, record: RecordId, object: Operand<'a>, named: &Named<'a>) {
        let is_union = self.program[record].key == RecordKey::Union;
        let holds_named = |sema: &Self, field| {
            named.iter().any(|&(member, ..)| matches!(member, Member::Field(inner) if sema.own_field(record, inner) == field))
        };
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
        if let Some(&(_, initializer, at)) =
            named.iter().find(|&&(member, ..)| member == Member::Field(field))
        {
            return self.initialize(ty, initializer, at).map(Some);
        }
        if let Some(value) = self.default_member(field, at)? {
            return Ok(Some(value));
        }
        if self.program[record].key == RecordKey::Union {
            return Ok(None);
        }
        if let Some(name) =
            name.filter(|_| self.is_reference(ty) || (ty.is_const() && self.element_record(ty).is_none()))
        {
            bail!(self, at, diag::UninitializedMember(name));
        }
        self.default_initialize(ty, at)
    }

    /// The field's default initialiser, analysed for the code that uses it.
    pub fn default_member(&mut self, field: FieldId, used_at: TokenId) -> Result<Option<Operand<'a>>> {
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
            closure: None,
            call_site: self.context.call_site.or(Some(used_at)),
            initialized: Some(ClosureContext::Field(field)),
            ..self.context
        };
        self.in_context(context, |sema| {
            let initializer = sema.analyze_initializer(syntax)?;
            sema.initialize(ty, initializer, at).map(Some)
        })
    }
}

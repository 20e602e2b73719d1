//! Member access: `.`, `->`, implicit `this`, and the fields of anonymous structs and unions.

use crate::classes::Anonymous;
use crate::names::{LookupKind, NestedName};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn member(
        &mut self,
        object: &'a ast::Expression<'a>,
        operator: MemberOperator,
        name: &'a ast::Name<'a>,
    ) -> Result<Clause<'a>> {
        let (object, key, at) =
            (self.member_object(object, operator)?, self.key_of(&name.last)?, name.last.at);
        if let Some(components) = self.swizzle(object, key, at)? {
            return Ok(Clause::Value(components));
        }
        let class = self.qualifying_class(object.ty, name.qualifier)?;
        let mut found = self.find_member(class, key, at)?;
        if let ast::Identifier::Conversion(to) = name.last.id {
            let to = self.known_type(to)?;
            found.retain(
                |&mut it| !matches!(it, Entity::Function(id) if self.program.signature(id).result != to),
            );
        }
        if found.is_empty() {
            bail!(self, at, diag::NoSuchConversionFunction(class));
        }
        if key != Key::Conversion {
            self.check_inherited_access(class, key, at)?;
        }
        if let [field @ Entity::Field(_)] = found[..] {
            self.check_protected_object(field, object.ty, at)?;
        }
        let object = match self.program.types.record(class) {
            Some(class) => self.as_base(object, class)?,
            None => object,
        };
        self.named_clause(&found, name, Some(object))
    }

    /// The glvalue before a `.` or a `->`.
    pub fn member_object(
        &mut self,
        syntax: &'a ast::Expression<'a>,
        operator: MemberOperator,
    ) -> Result<Operand<'a>> {
        let object = self.expression(syntax)?;
        match operator {
            MemberOperator::Dot => Ok(self.materialized(object)),
            MemberOperator::Arrow => self.arrow_target(object, syntax.at),
        }
    }

    /// The class in `object.Class::member`, which the object's own scope may name too.
    pub(super) fn qualifying_class(&mut self, object: Type, qualifier: ast::Qualifier<'a>) -> Result<Type> {
        let Some(record) = self.program.types.record(object).filter(|_| !qualifier.is_empty()) else {
            return Ok(object);
        };
        let nested_name = self
            .nested_name(qualifier)
            .or_else(|_| self.in_scope(self.records[record].scope, |sema| sema.nested_name(qualifier)))?;
        match nested_name {
            Some(NestedName::Scope(scope)) if let Some(class) = self.record_of_scope(scope) => {
                Ok(self.program[class].ty)
            }
            Some(NestedName::Dependent(_)) => Err(Error::Dependent),
            _ => Ok(object),
        }
    }

    /// The members of an object's class that are called `key`: never none.
    pub fn find_member(&mut self, object: Type, key: Key, at: TokenId) -> Result<Entities<'a>> {
        let Some(record) = self.program.types.record(object) else {
            if self.is_pointer(object) {
                bail!(self, at, diag::DotOnPointer(object.unqualified()));
            }
            bail!(self, at, diag::MemberOfNonClass(object.unqualified()));
        };
        if !self.records[record].is_being_defined {
            self.require_complete(object, at, diag::TypeUse::MemberAccess)?;
        }

        let scope = self.records[record].scope;
        let found = self.lookup_in(scope, key, at, LookupKind::Anything)?;
        match found.is_empty() {
            true if self.records[record].has_errors => Err(Error::Reported),
            true => Err(self.undeclared(Some(NestedName::Scope(scope)), key, at)),
            false => Ok(found),
        }
    }

    fn arrow_target(&mut self, mut base: Operand<'a>, at: TokenId) -> Result<Operand<'a>> {
        for calls in 0.. {
            self.check_limit(Limit::ArrowChain, calls, at)?;
            match self.overloaded_operator(Operator::Arrow, &[Clause::Value(base)], at)? {
                Some(next) => base = next,
                None => break,
            }
        }
        if self.is_record(base.ty) {
            bail!(self, at, diag::ArrowOnClass(base.ty.unqualified()));
        }
        let pointer = self.rvalue(base)?;
        match self.program.types.pointee(pointer.ty) {
            Some(pointee) => Ok(self.lvalue(ExpressionKind::Dereference(pointer), pointee, at)),
            None => bail!(self, at, diag::ArrowOnNonPointer(pointer.ty)),
        }
    }

    /// A field that a name found, of `object` or else of whatever holds it implicitly.
    pub(super) fn named_field(
        &mut self,
        field: FieldId,
        object: Option<Operand<'a>>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let holder = self.object_holding(field, object, at)?;
        Ok(self.field(holder, field, at))
    }

    /// The object that has `field` as its own, which may be an anonymous member of `object`.
    fn object_holding(
        &mut self,
        field: FieldId,
        object: Option<Operand<'a>>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let record = self.program[field].record;
        match (self.records[record].anonymous, object) {
            (Some(Anonymous::Field(outer)), _) => self.named_field(outer, object, at),
            (Some(Anonymous::Variable(variable)), _) => self.use_variable(variable, at),
            (None, Some(object)) => self.as_base(object, record),
            (None, None) => match self.implicit_object(record, at)? {
                Some(object) => self.as_base(object, record),
                None if !self.context.is_evaluated => {
                    Ok(self.lvalue(ExpressionKind::Uninitialized, self.program[record].ty, at))
                }
                None => bail!(self, at, diag::FieldWithoutObject(at)),
            },
        }
    }

    /// The field of `record` itself that is, or anonymously contains, `field`.
    pub fn own_field(&self, record: RecordId, field: FieldId) -> FieldId {
        match self.records[self.program[field].record].anonymous {
            Some(Anonymous::Field(outer)) if self.program[field].record != record => {
                self.own_field(record, outer)
            }
            _ => field,
        }
    }

    /// The field that a designator or a member initialiser names.
    pub fn field_named(&mut self, object: Type, name: Symbol, at: TokenId) -> Result<FieldId> {
        match self.find_member(object, Key::Word(name), at)?[..] {
            [Entity::Field(field)] => Ok(field),
            _ => bail!(self, at, diag::NotAField(name, object)),
        }
    }

    /// `object.*pointer`. For a method, only a call can take the result.
    pub(super) fn through_member_pointer(
        &mut self,
        object: Operand<'a>,
        pointer: Operand<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (object, pointer) = (self.materialized(object), self.rvalue(pointer)?);
        match self.kind(pointer.ty) {
            TypeKind::MemberPointer { class, member }
                if let (Some(class), true) =
                    (self.program.types.record(class), self.is_record(object.ty)) =>
            {
                self.is_complete(object.ty, at);
                self.check_base_access(object.ty, self.program[class].ty, at)?;
                let kind = ExpressionKind::FieldThroughPointer(self.as_base(object, class)?, pointer);
                Ok(self.node(kind, self.add_qualifiers(member, object.ty.qualifiers()), object.category, at))
            }
            _ => bail!(self, at, diag::MemberPointerMismatch(pointer.ty, object.ty)),
        }
    }
}

//! Special member functions: which a class has, whether they are trivial, and the bodies of generated ones.

use super::{BodySource, FunctionFacts};
use crate::prelude::*;

const ASSIGNMENT: Key = Key::Operator(Operator::Binary(BinaryOperator::Assign));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Special {
    DefaultConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
}

/// Which operations exist and need no code of their own.
#[derive(Clone, Copy)]
pub(crate) struct Triviality {
    creates: bool,
    copies: bool,
    assigns: bool,
}

impl Triviality {
    pub const ALL: Self = Self { creates: true, copies: true, assigns: true };

    fn of(&mut self, special: Special) -> &mut bool {
        match special {
            Special::DefaultConstructor => &mut self.creates,
            Special::CopyConstructor | Special::MoveConstructor => &mut self.copies,
            Special::CopyAssignment | Special::MoveAssignment => &mut self.assigns,
        }
    }
}

impl<'a> Sema<'a> {
    pub(super) fn special_kind(&self, id: FunctionId) -> Option<Special> {
        let Function { owner: Owner::Record(record), name, instance: None, .. } = self.program[id] else {
            return None;
        };
        let first = self.program.signature(id).parameters.first().copied();
        let is_own =
            |&ty: &Type| self.program.types.without_reference(ty).unqualified() == self.program[record].ty;
        let moves = first
            .filter(is_own)
            .map(|ty| matches!(self.kind(ty), TypeKind::Reference(_, ReferenceKind::Rvalue)));
        match (name, self.required_arguments(id), moves) {
            (FunctionName::Constructor, 0, _) => Some(Special::DefaultConstructor),
            (FunctionName::Constructor, 1, Some(false)) => Some(Special::CopyConstructor),
            (FunctionName::Constructor, 1, Some(true)) => Some(Special::MoveConstructor),
            (_, _, Some(false)) if name == ASSIGNMENT.function_name() => Some(Special::CopyAssignment),
            (_, _, Some(true)) if name == ASSIGNMENT.function_name() => Some(Special::MoveAssignment),
            _ => None,
        }
    }

    pub fn is_implicit(&self, entity: Entity<'a>) -> bool {
        matches!(entity, Entity::Function(id) if matches!(self.functions[id].source, Some(BodySource::Implicit)))
    }

    pub fn is_user_provided(&self, id: FunctionId) -> bool {
        !matches!(
            self.functions[id].source,
            Some(BodySource::Implicit | BodySource::Defaulted | BodySource::Deleted)
        )
    }

    /// What kind of special member a function is, if calling it does no more than copy bytes.
    pub fn trivial_special(&self, id: FunctionId) -> Option<Special> {
        let Owner::Record(record) = self.program[id].owner else { return None };
        let mut fields = self.records[record].field_triviality;
        self.functions[id].special.filter(|&special| !self.is_user_provided(id) && *fields.of(special))
    }

    /// A struct as C has them: nothing runs when one is made.
    pub fn is_plain(&self, record: RecordId) -> bool {
        self.records[record].is_aggregate && self.records[record].triviality.creates
    }

    /// Whether a copy needs neither code nor overload resolution.
    pub fn is_copied_as_bytes(&self, record: RecordId) -> bool {
        self.records[record].triviality.copies
            && self
                .members(record, Key::Constructor)
                .iter()
                .all(|entity| matches!(entity, Entity::Function(_)))
    }

    fn special_members(&self, record: RecordId) -> SmallVec<[(Special, FunctionId); 5]> {
        let members =
            self.members(record, Key::Constructor).into_iter().chain(self.members(record, ASSIGNMENT));
        let special = |entity| {
            if let Entity::Function(id) = entity { Some((self.functions[id].special?, id)) } else { None }
        };
        members.filter_map(special).collect()
    }

    /// Works out, when a class's members are all declared, what kind of class it is.
    pub(super) fn settle_special_members(&mut self, record: RecordId) {
        let mut fields =
            Triviality { creates: self.records[record].default_members.is_empty(), ..Triviality::ALL };
        let (mut is_trivial_for_calls, mut is_aggregate) = (true, true);
        for field in self.program[record].fields.iter().map(|&field| &self.program[field]) {
            is_aggregate &= field.access == Access::Public;
            fields.creates &= !self.is_reference(field.ty);
            if let Some(inner) = self.element_record(field.ty) {
                let Triviality { creates, copies, assigns } = self.records[inner].triviality;
                fields.creates &= creates;
                fields.copies &= copies;
                fields.assigns &= assigns;
                is_trivial_for_calls &= self.program[inner].is_trivial_for_calls;
            }
        }
        let (constructors, specials) = (self.members(record, Key::Constructor), self.special_members(record));
        let mut own = fields;
        own.creates &=
            constructors.is_empty() || specials.iter().any(|&(kind, _)| kind == Special::DefaultConstructor);
        for &(special, id) in &specials {
            *own.of(special) &= matches!(self.functions[id].source, Some(BodySource::Defaulted));
            let is_copy = matches!(special, Special::CopyConstructor | Special::MoveConstructor);
            is_trivial_for_calls &= !(is_copy && self.is_user_provided(id));
        }
        is_aggregate &= constructors
            .iter()
            .all(|&entity| matches!(entity, Entity::Function(id) if !self.is_user_provided(id)));
        self.program[record].is_trivial_for_calls = is_trivial_for_calls;
        let facts = &mut self.records[record];
        (facts.triviality, facts.field_triviality, facts.is_aggregate) = (own, fields, is_aggregate);
    }

    /// Declares the special members that a class gets without asking. Few classes ever need them.
    pub fn declare_implicit_members(&mut self, record: RecordId) {
        use Special::*;
        if self.records[record].is_being_defined
            || std::mem::replace(&mut self.records[record].has_implicit_members, true)
        {
            return;
        }
        let declared = self.special_members(record);
        let has_any = |kinds: &[Special]| declared.iter().any(|(kind, _)| kinds.contains(kind));
        let is_move_only = has_any(&[MoveConstructor, MoveAssignment]);
        let mut field_types = self.program[record].fields.iter().map(|&field| self.program[field].ty);
        let is_unassignable = field_types.any(|ty| ty.is_const() || self.is_reference(ty));
        let source = |is_deleted| if is_deleted { BodySource::Deleted } else { BodySource::Implicit };
        if self.members(record, Key::Constructor).is_empty() {
            self.declare_implicit(record, DefaultConstructor, BodySource::Implicit);
        }
        if !has_any(&[CopyConstructor]) {
            self.declare_implicit(record, CopyConstructor, source(is_move_only));
        }
        if !has_any(&[CopyAssignment]) {
            self.declare_implicit(record, CopyAssignment, source(is_move_only || is_unassignable));
        }
        if !is_move_only && !has_any(&[CopyConstructor, CopyAssignment]) {
            self.declare_implicit(record, MoveConstructor, BodySource::Implicit);
            self.declare_implicit(record, MoveAssignment, source(is_unassignable));
        }
    }

    fn declare_implicit(&mut self, record: RecordId, special: Special, source: BodySource<'a>) {
        let Record { ty: class, at, .. } = self.program[record];
        let types = &mut self.program.types;
        let parameter = match special {
            Special::DefaultConstructor => None,
            Special::CopyConstructor | Special::CopyAssignment => {
                Some(types.reference_to(class.with(Qualifiers::CONST), ReferenceKind::Lvalue))
            }
            Special::MoveConstructor | Special::MoveAssignment => {
                Some(types.reference_to(class, ReferenceKind::Rvalue))
            }
        };
        let (key, result) = match special {
            Special::CopyAssignment | Special::MoveAssignment => {
                (ASSIGNMENT, types.reference_to(class, ReferenceKind::Lvalue))
            }
            _ => (Key::Constructor, Type::VOID),
        };
        let parameters = self.alloc_slice(parameter.as_slice());
        let ty = self.function_of(Signature {
            result,
            parameters,
            arity: Arity::Fixed,
            qualifiers: Qualifiers::NONE,
            reference: None,
        });
        let id = self.program.functions.push(Function {
            name: key.function_name(),
            owner: Owner::Record(record),
            at,
            ty,
            target: Target::HostDevice,
            linkage: Linkage::Discardable,
            language: LanguageLinkage::Cxx,
            access: Access::Public,
            has_this: true,
            is_static: false,
            is_inline: true,
            is_constexpr: true,
            virtuality: None,
            has_deduced_result: false,
            instance: None,
            attributes: FunctionAttributes::default(),
            symbol: SymbolAttributes::default(),
            body: None,
        });
        self.functions.push(FunctionFacts {
            source: Some(source),
            special: Some(special),
            ..FunctionFacts::new(ty)
        });
        self.scopes.bind(self.records[record].scope, key, Entity::Function(id), at);
    }

    /// The body of an implicit or defaulted member: the same operation on each field.
    pub(super) fn generated_body(&mut self, id: FunctionId) -> Result<Body<'a>> {
        let at = self.program[id].at;
        let (record, object) = self.own_object(at);
        let Some(&parameter_type) = self.program.signature(id).parameters.first() else {
            self.initialize_fields(record, object, &Vec::new());
            return Ok(Body {
                named_result: None,
                parameters: &[],
                statements: self.take_statements(0),
                closing_brace: at,
            });
        };
        if self.program[record].key == RecordKey::Union && self.trivial_special(id).is_none() {
            bail!(self, at, "a union cannot be copied when one of its members needs code to copy it");
        }
        let parameter =
            self.program.variables.push(self.plain_variable(parameter_type, Storage::Parameter, at));
        let other = self.result_of(ExpressionKind::Variable(parameter), parameter_type, at);
        let is_constructor = self.program[id].name == FunctionName::Constructor;
        for field in self.program[record].fields.clone() {
            let (declared, from) = (self.program[field], self.field(other, field, at));
            match is_constructor {
                _ if declared.name.is_none() && declared.bit_width.is_some() => {}
                true => {
                    let value = self.copy_of(declared.ty, from)?;
                    self.push_statement(StatementKind::InitializeField { object, field, value }, at);
                }
                false => self.assign_each(self.field(object, field, at), from)?,
            }
        }
        if !is_constructor {
            self.push_statement(StatementKind::Return(Some(object)), at);
        }
        Ok(Body {
            named_result: None,
            parameters: self.alloc_slice(&[parameter]),
            statements: self.take_statements(0),
            closing_brace: at,
        })
    }

    fn copy_of(&mut self, ty: Type, from: Operand<'a>) -> Result<Operand<'a>> {
        let Some(element) = self.program.types.element(ty) else {
            return self.direct_initialize(ty, &[Source::Value(from)], from.at);
        };
        if self.element_record(ty).is_none_or(|record| self.records[record].triviality.copies) {
            return Ok(self.converted(Conversion::Load, from, ty));
        }
        let elements: Vec<_> = (0..).zip(self.elements_of(from)?).collect();
        let parts =
            self.map_slice(&elements, |sema, (index, from)| Ok((index, sema.copy_of(element, from)?)))?;
        Ok(self.prvalue(
            ExpressionKind::Aggregate(self.alloc(Aggregate { bases: &[], parts, filler: None })),
            ty,
            from.at,
        ))
    }

    fn assign_each(&mut self, to: Operand<'a>, from: Operand<'a>) -> Result<()> {
        let assignment = if !self.is_array(to.ty) {
            self.binary(BinaryOperator::Assign, Source::Value(to), Source::Value(from), to.at)?
        } else if self.element_record(to.ty).is_none_or(|record| self.records[record].triviality.assigns) {
            self.lvalue(
                ExpressionKind::Assign(to, self.converted(Conversion::Load, from, to.ty)),
                to.ty,
                to.at,
            )
        } else {
            let mut pairs = self.elements_of(to)?.into_iter().zip(self.elements_of(from)?);
            return pairs.try_for_each(|(to, from)| self.assign_each(to, from));
        };
        self.push_statement(StatementKind::Expression(assignment), to.at);
        Ok(())
    }

    fn elements_of(&mut self, array: Operand<'a>) -> Result<Vec<Operand<'a>>> {
        let TypeKind::Array(element, Extent::Known(length)) = self.kind(array.ty) else {
            return Ok(Vec::new());
        };
        let (first, ty, at) = (self.rvalue(array)?, element.with(array.ty.qualifiers()), array.at);
        let index =
            |index: u64| ExpressionKind::Index(first, self.integer(Type::DIFFERENCE, index.into(), at));
        Ok((0..length).map(|position| self.node(index(position), ty, array.category, at)).collect())
    }
}

//! Special member functions: which a class has, and whether they are trivial.

use crate::declarations::BodySource;
use crate::prelude::*;

const ASSIGNMENT: Key = Key::Operator(Operator::Binary(BinaryOperator::Assign));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Special {
    DefaultConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

/// Which operations exist and need no code of their own.
#[derive(Clone, Copy)]
pub(crate) struct Triviality {
    pub creates: bool,
    pub copies: bool,
    pub assigns: bool,
}

impl Triviality {
    pub const ALL: Self = Self { creates: true, copies: true, assigns: true };

    fn of(&mut self, special: Special) -> Option<&mut bool> {
        Some(match special {
            Special::Destructor => return None,
            Special::DefaultConstructor => &mut self.creates,
            Special::CopyConstructor | Special::MoveConstructor => &mut self.copies,
            Special::CopyAssignment | Special::MoveAssignment => &mut self.assigns,
        })
    }
}

impl<'a> Sema<'a> {
    pub fn special_kind(&self, id: FunctionId) -> Option<Special> {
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
            (FunctionName::Destructor, ..) => Some(Special::Destructor),
            (FunctionName::Constructor, 0, _) => Some(Special::DefaultConstructor),
            (FunctionName::Constructor, 1, Some(false)) => Some(Special::CopyConstructor),
            (FunctionName::Constructor, 1, Some(true)) => Some(Special::MoveConstructor),
            (_, _, Some(false)) if name == ASSIGNMENT.function_name() => Some(Special::CopyAssignment),
            (_, _, Some(true)) if name == ASSIGNMENT.function_name() => Some(Special::MoveAssignment),
            _ => None,
        }
    }

    /// A constructor such as `A(A)`, which would have to call itself to make its argument.
    pub fn copies_by_value(&self, id: FunctionId) -> bool {
        let Function { owner: Owner::Record(record), name: FunctionName::Constructor, .. } = self.program[id]
        else {
            return false;
        };
        let first = self.program.signature(id).parameters.first();
        first.is_some_and(|ty| ty.unqualified() == self.program[record].ty)
            && self.required_arguments(id) <= 1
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
        self.functions[id]
            .special
            .filter(|&special| !self.is_user_provided(id) && fields.of(special).is_some_and(|it| *it))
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
        let members = [Key::Constructor, ASSIGNMENT, Key::Destructor]
            .into_iter()
            .flat_map(|key| self.own_members(record, key));
        let special = |entity| {
            if let Entity::Function(id) = entity { Some((self.functions[id].special?, id)) } else { None }
        };
        members.filter_map(special).collect()
    }

    /// Without those that using-declarations bring from its bases.
    fn own_members(&self, record: RecordId, key: Key) -> Entities<'a> {
        let mut members = self.members(record, key);
        members.retain(|&mut member| self.owner_of_function(member) == Some(Owner::Record(record)));
        members
    }

    /// What the bases and fields allow a generated member to be.
    fn subobject_triviality(&self, record: RecordId) -> Triviality {
        let is_simple = !self.program[record].is_polymorphic;
        let creates = is_simple && self.records[record].default_members.is_empty();
        let start = Triviality { creates, copies: is_simple, assigns: is_simple };
        self.subobject_types(record).into_iter().fold(start, |all, ty| {
            let one = self.element_record(ty).map_or(Triviality::ALL, |inner| self.records[inner].triviality);
            Triviality {
                creates: all.creates && one.creates && !self.is_reference(ty),
                copies: all.copies && one.copies,
                assigns: all.assigns && one.assigns,
            }
        })
    }

    /// Works out, when a class's members are all declared, what kind of class it is.
    pub(super) fn settle_special_members(&mut self, record: RecordId) {
        let (specials, subobjects) = (self.special_members(record), self.subobject_triviality(record));
        let mut own = subobjects;
        own.creates &= self.own_members(record, Key::Constructor).is_empty()
            || specials.iter().any(|&(kind, _)| kind == Special::DefaultConstructor);
        for &(special, id) in &specials {
            own.of(special)
                .into_iter()
                .for_each(|it| *it &= matches!(self.functions[id].source, Some(BodySource::Defaulted)));
        }
        let provides = |kinds: &[Special]| {
            specials.iter().any(|&(kind, id)| kinds.contains(&kind) && self.is_user_provided(id))
        };
        let entry = &self.program[record];
        let parts: Vec<_> =
            self.subobject_types(record).into_iter().filter_map(|ty| self.element_record(ty)).collect();
        let is_simple = !entry.is_polymorphic && entry.destructor.is_none();
        let mut deletions = (specials.iter())
            .filter(|(kind, _)| matches!(kind, Special::CopyConstructor | Special::MoveConstructor))
            .map(|&(_, id)| matches!(self.functions[id].source, Some(BodySource::Deleted)));
        let is_immovable = deletions.next() == Some(true) && deletions.all(|is_deleted| is_deleted);
        let is_trivial_for_calls = is_simple
            && !is_immovable
            && !provides(&[Special::CopyConstructor, Special::MoveConstructor])
            && parts.iter().all(|&part| self.program[part].is_trivial_for_calls);
        let is_aggregate = self.is_aggregate_class(record);
        let is_plain_old_data = is_simple
            && is_aggregate
            && own.creates
            && entry.bases.is_empty()
            && !provides(&[Special::CopyAssignment])
            && parts.iter().all(|&part| self.program[part].is_plain_old_data);
        (self.program[record].is_trivial_for_calls, self.program[record].is_plain_old_data) =
            (is_trivial_for_calls, is_plain_old_data);
        let facts = &mut self.records[record];
        (facts.triviality, facts.field_triviality, facts.is_aggregate) = (own, subobjects, is_aggregate);
    }

    fn is_aggregate_class(&self, record: RecordId) -> bool {
        let Record { bases, fields, is_polymorphic, .. } = &self.program[record];
        let mut accesses = bases
            .iter()
            .map(|base| base.access)
            .chain(fields.iter().map(|&field| self.program[field].access));
        let is_harmless =
            |entity: &Entity<'a>| matches!(*entity, Entity::Function(id) if !self.is_user_provided(id));
        !is_polymorphic
            && accesses.all(|access| access == Access::Public)
            && self.members(record, Key::Constructor).iter().all(is_harmless)
    }

    /// Whether some base or field has no way to do what the special member would ask of it.
    fn is_impossible(&mut self, record: RecordId, special: Special) -> bool {
        let is_assignment = matches!(special, Special::CopyAssignment | Special::MoveAssignment);
        let (at, scope) = (self.program[record].at, self.records[record].scope);
        self.subobject_types(record).into_iter().any(|ty| {
            if is_assignment && (ty.is_const() || self.is_reference(ty)) {
                return true;
            }
            let Some(inner) = self.element_record(ty) else { return false };
            if special == Special::DefaultConstructor
                || self.records[inner].triviality.of(special).is_some_and(|it| *it)
            {
                return false;
            }
            let (ty, other) = (self.program[inner].ty, self.special_parameter(inner, special));
            let other = other.map(|other| Source::Value(self.placeholder(other, at)));
            let attempt = |sema: &mut Self| match other {
                Some(other) if is_assignment => sema.binary(
                    BinaryOperator::Assign,
                    Source::Value(sema.lvalue(ExpressionKind::Uninitialized, ty, at)),
                    other,
                    at,
                ),
                _ => sema.direct_initialize(ty, other.as_slice(), at),
            };
            self.elsewhere(scope, |sema| sema.unevaluated(attempt)).is_err()
        })
    }

    fn special_parameter(&mut self, record: RecordId, special: Special) -> Option<Type> {
        let (class, kind) = match special {
            Special::DefaultConstructor | Special::Destructor => return None,
            Special::CopyConstructor | Special::CopyAssignment => {
                (self.program[record].ty.with(Qualifiers::CONST), ReferenceKind::Lvalue)
            }
            Special::MoveConstructor | Special::MoveAssignment => {
                (self.program[record].ty, ReferenceKind::Rvalue)
            }
        };
        Some(self.program.types.reference_to(class, kind))
    }

    /// Declares the special members that a class gets without asking. Few classes ever need them.
    pub fn declare_implicit_members(&mut self, record: RecordId) {
        use Special::*;
        if self.records[record].is_being_defined
            || std::mem::replace(&mut self.records[record].has_implicit_members, true)
        {
            return;
        }
        let mut declared = self.special_members(record);
        declared.retain(|&mut (_, id)| !self.is_implicit(Entity::Function(id)));
        let has_any = |kinds: &[Special]| declared.iter().any(|(kind, _)| kinds.contains(kind));
        let is_move_only = has_any(&[MoveConstructor, MoveAssignment]);
        let is_closure = self.records[record].closure.is_some();
        let has_no_constructor = self.own_members(record, Key::Constructor).is_empty();
        let has_moves = !is_move_only && !has_any(&[CopyConstructor, CopyAssignment, Destructor]);
        let wanted = [
            (DefaultConstructor, has_no_constructor, is_closure),
            (CopyConstructor, !has_any(&[CopyConstructor]), is_move_only),
            (CopyAssignment, !has_any(&[CopyAssignment]), is_move_only || is_closure),
            (MoveConstructor, has_moves, false),
            (MoveAssignment, has_moves && !is_closure, false),
        ];
        for (special, _, is_deleted) in wanted.into_iter().filter(|&(_, is_wanted, _)| is_wanted) {
            match (is_deleted || self.is_impossible(record, special), special) {
                // A move that cannot be made leaves the copy to be chosen.
                (true, MoveConstructor | MoveAssignment) => {}
                (is_deleted, _) => {
                    self.declare_implicit(
                        record,
                        special,
                        if is_deleted { BodySource::Deleted } else { BodySource::Implicit },
                    );
                }
            }
        }
    }

    pub(super) fn declare_implicit(
        &mut self,
        record: RecordId,
        special: Special,
        source: BodySource<'a>,
    ) -> FunctionId {
        let Record { ty: class, at, .. } = self.program[record];
        let (key, result) = match special {
            Special::CopyAssignment | Special::MoveAssignment => {
                (ASSIGNMENT, self.program.types.reference_to(class, ReferenceKind::Lvalue))
            }
            Special::Destructor => (Key::Destructor, Type::VOID),
            _ => (Key::Constructor, Type::VOID),
        };
        let parameter = self.special_parameter(record, special);
        let parameters = self.alloc_slice(parameter.as_slice());
        let signature = Signature {
            result,
            parameters,
            arity: Arity::Fixed,
            qualifiers: Qualifiers::NONE,
            reference: None,
        };
        let id = self.add_generated(record, key.function_name(), signature, source);
        self.functions[id].special = Some(special);
        self.scopes.bind(self.records[record].scope, key, Entity::Function(id), at);
        if special == Special::Destructor {
            self.program[id].attributes.never_throws = true;
            self.settle_virtuality(id, key, false).expect("destructors all return nothing");
        }
        id
    }
}

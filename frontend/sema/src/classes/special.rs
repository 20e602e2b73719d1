//! Special member functions: which a class has, and what kind of class they make it.
//!
//! Most classes never need their implicit members, so those are declared on demand, and `defaulted` works out what one
//! does only when overload resolution meets it. When a class is completed it gets just a summary, [`Triviality`], which
//! lets the common case skip all of that.

use crate::declarations::{BodySource, PendingExceptions};
use crate::prelude::*;

pub(super) const ASSIGNMENT: Key = Key::Operator(Operator::Binary(BinaryOperator::Assign));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Special {
    DefaultConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

impl Special {
    pub(super) fn key(self) -> Key {
        match self {
            Self::DefaultConstructor | Self::CopyConstructor | Self::MoveConstructor => Key::Constructor,
            Self::CopyAssignment | Self::MoveAssignment => ASSIGNMENT,
            Self::Destructor => Key::Destructor,
        }
    }

    pub fn moves(self) -> bool {
        matches!(self, Self::MoveConstructor | Self::MoveAssignment)
    }
}

/// The special operations that are known to be public, trivial and not deleted. False means only "not known", and
/// overload resolution then decides.
#[derive(Clone, Copy)]
pub(crate) struct Triviality {
    pub creates: bool,
    /// From a `const` lvalue and from an rvalue, as is `assigns`.
    pub(super) copies: bool,
    pub assigns: bool,
    destroys: bool,
}

impl Triviality {
    pub const ALL: Self = Self { creates: true, copies: true, assigns: true, destroys: true };

    pub(super) fn of(&mut self, special: Special) -> &mut bool {
        match special {
            Special::Destructor => &mut self.destroys,
            Special::DefaultConstructor => &mut self.creates,
            Special::CopyConstructor | Special::MoveConstructor => &mut self.copies,
            Special::CopyAssignment | Special::MoveAssignment => &mut self.assigns,
        }
    }
}

type SpecialMembers = SmallVec<[(Special, FunctionId); 6]>;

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
            Some(
                BodySource::Implicit
                    | BodySource::Defaulted
                    | BodySource::Deleted
                    | BodySource::Comparison(_)
            )
        )
    }

    /// A struct as C has them: nothing runs when one is made.
    pub fn is_plain(&self, record: RecordId) -> bool {
        self.records[record].is_aggregate && self.records[record].triviality.creates
    }

    /// Whether a copy needs neither code nor overload resolution.
    pub fn is_copied_as_bytes(&self, record: RecordId) -> bool {
        self.records[record].triviality.copies && !self.has_template_under(record, Key::Constructor)
    }

    fn has_template_under(&self, record: RecordId, key: Key) -> bool {
        let bindings = self.scopes[self.records[record].scope].bindings(key);
        bindings.iter().any(|binding| matches!(binding.entity, Entity::FunctionTemplate(_)))
    }

    fn special_members(&self, record: RecordId) -> SpecialMembers {
        let mut members = SpecialMembers::new();
        for key in [Key::Constructor, ASSIGNMENT, Key::Destructor] {
            for entity in self.own_members(record, key) {
                if let Entity::Function(id) = entity {
                    members.extend(self.functions[id].special.map(|special| (special, id)));
                }
            }
        }
        members
    }

    /// Without those that using-declarations bring from its bases.
    fn own_members(&self, record: RecordId, key: Key) -> Entities<'a> {
        let mut members = self.declared_members(record, key);
        members.retain(|&mut member| self.owner_of_function(member) == Some(Owner::Record(record)));
        members
    }

    /// The special members that count for the class's properties.
    fn eligible_members(&mut self, record: RecordId) -> SpecialMembers {
        let mut members = self.special_members(record);
        members.retain(|&mut (_, id)| self.is_eligible(id));
        members
    }

    /// Of the members that differ only in their constraints, the most constrained one that is satisfied is eligible.
    pub fn is_eligible(&mut self, id: FunctionId) -> bool {
        let Function { owner: Owner::Record(record), name, ty, .. } = self.program[id] else { return true };
        let rivals = Key::of_function(name).map(|key| self.declared_members(record, key)).unwrap_or_default();
        self.is_function_satisfied(id)
            && !rivals.into_iter().any(|rival| {
                matches!(rival, Entity::Function(other) if other != id
                && self.program[other].ty == ty
                && self.is_function_satisfied(other)
                && self.order_functions_by_constraints(other, id).is_lt())
            })
    }

    /// Of several destructors with constraints, one is the class's and the others are forgotten.
    pub(super) fn select_destructor(&mut self, record: RecordId) {
        let prospective = self.declared_members(record, Key::Destructor);
        if prospective.len() < 2 {
            return;
        }
        let best =
            prospective.into_iter().find(|&it| matches!(it, Entity::Function(id) if self.is_eligible(id)));
        if let Some(best) = best {
            self.scopes.keep_only(self.records[record].scope, Key::Destructor, best);
        }
    }

    /// What the bases and fields are sure to allow a generated member to be.
    fn subobject_triviality(&self, record: RecordId) -> Triviality {
        let is_simple = !self.program[record].is_dynamic();
        let creates = is_simple && self.records[record].default_members.is_empty();
        let mut all = Triviality { creates, copies: is_simple, assigns: is_simple, destroys: true };
        if self.is_c() {
            return all;
        }
        for ty in self.subobject_types(record) {
            let one = self.element_record(ty).map_or(Triviality::ALL, |inner| self.records[inner].triviality);
            let is_fixed = ty.is_const() || self.is_reference(ty);
            all.creates &= one.creates && one.destroys && !is_fixed;
            all.copies &= one.copies
                && one.destroys
                && !matches!(self.kind(ty), TypeKind::Reference(_, ReferenceKind::Rvalue));
            all.assigns &= one.assigns && !is_fixed;
            all.destroys &= one.destroys;
        }
        // A `mutable` member is copied from an lvalue that is not `const`, which a template may take.
        for &field in self.program[record].fields.iter().filter(|&&field| self.program[field].is_mutable) {
            if let Some(inner) = self.element_record(self.program[field].ty) {
                all.copies &= !self.has_template_under(inner, Key::Constructor);
                all.assigns &= !self.has_template_under(inner, ASSIGNMENT);
            }
        }
        all
    }

    fn own_triviality(
        &self,
        record: RecordId,
        specials: &SpecialMembers,
        subobjects: Triviality,
    ) -> Triviality {
        let has = |kind| specials.iter().any(|&(special, _)| special == kind);
        let mut own = subobjects;
        own.creates &=
            has(Special::DefaultConstructor) || self.own_members(record, Key::Constructor).is_empty();
        for &(special, id) in specials {
            let (facts, signature) = (&self.functions[id], self.program.signature(id));
            let takes_const = signature.parameters.iter().all(|&ty| self.accepts_rvalues(ty));
            *own.of(special) &= matches!(facts.source, Some(BodySource::Defaulted))
                && self.program[id].access == Access::Public
                && takes_const
                && signature.reference.is_none()
                && !facts.is_explicit
                && facts.explicit_if.is_none()
                && (special == Special::Destructor
                    || !matches!(facts.exceptions, PendingExceptions::Condition(..)))
                && facts.requires.is_none();
        }
        // A move deletes the implicit copies. With no move, a template may take an rvalue.
        let declares_move = has(Special::MoveConstructor) || has(Special::MoveAssignment);
        let has_implicit_moves = specials.iter().all(|&(special, _)| special == Special::DefaultConstructor);
        for (copy, moving) in [
            (Special::CopyConstructor, Special::MoveConstructor),
            (Special::CopyAssignment, Special::MoveAssignment),
        ] {
            *own.of(copy) &= (has(copy) || !declares_move)
                && (has(moving) || has_implicit_moves || !self.has_template_under(record, copy.key()));
        }
        own
    }

    /// Works out, when a class's members are all declared, what kind of class it is.
    pub(super) fn settle_special_members(&mut self, record: RecordId) {
        let (specials, subobjects) = (self.special_members(record), self.subobject_triviality(record));
        let own = self.own_triviality(record, &specials, subobjects);
        let is_aggregate = self.is_aggregate_class(record);
        let facts = &mut self.records[record];
        (facts.triviality, facts.field_triviality, facts.is_aggregate) = (own, subobjects, is_aggregate);
        self.program[record].is_plain_old_data = self.is_plain_old_data(record, &specials);
    }

    /// C++03's POD, by which the ABI decides whether tail padding may be reused.
    fn is_plain_old_data(&self, record: RecordId, specials: &SpecialMembers) -> bool {
        let entry = &self.program[record];
        let is_plain_field = |&id: &FieldId| {
            let Field { ty, access, .. } = self.program[id];
            access == Access::Public
                && !self.is_reference(ty)
                && self.element_record(ty).is_none_or(|inner| self.program[inner].is_plain_old_data)
        };
        let provides_assignment =
            specials.iter().any(|&(kind, id)| kind == Special::CopyAssignment && self.is_user_provided(id));
        !entry.is_polymorphic
            && entry.bases.is_empty()
            && entry.destructor.is_none()
            && self.records[record].default_members.is_empty()
            && !provides_assignment
            && !self.provides_constructor(record)
            && entry.fields.iter().all(is_plain_field)
    }

    fn provides_constructor(&self, record: RecordId) -> bool {
        let is_harmless = |entity: &Entity<'a>| matches!(*entity, Entity::Function(id) if !self.is_user_provided(id) && !self.functions[id].is_explicit);
        !self.declared_members(record, Key::Constructor).iter().all(is_harmless)
    }

    fn is_aggregate_class(&self, record: RecordId) -> bool {
        let entry = &self.program[record];
        let declares_constructor = !self.declared_members(record, Key::Constructor).is_empty();
        !entry.is_dynamic()
            && entry.bases.iter().all(|base| base.access == Access::Public)
            && entry.fields.iter().all(|&field| self.program[field].access == Access::Public)
            && !(declares_constructor && (self.is_cxx20() || self.provides_constructor(record)))
    }

    /// Decides whether a class that has just been laid out travels in registers. By the Itanium ABI its destructor
    /// and every copy or move constructor must be trivial or deleted, and one of the constructors must be left.
    pub(super) fn settle_passing(&mut self, record: RecordId) {
        let entry = &self.program[record];
        let is_trivial = if entry.is_dynamic() || entry.destructor.is_some() {
            false
        } else {
            self.records[record].triviality.copies
                || self.has_only_trivial(record, &[Special::CopyConstructor, Special::MoveConstructor])
        };
        self.program[record].is_trivial_for_calls = is_trivial;
    }

    /// Whether the class has a member of one of these kinds that is not deleted, and each such member is trivial.
    pub fn has_only_trivial(&mut self, record: RecordId, kinds: &[Special]) -> bool {
        let is_wanted = |&mut (kind, _): &mut (Special, FunctionId)| kinds.contains(&kind);
        let mut members = self.special_members(record);
        members.retain(is_wanted);
        if members.iter().any(|&(_, id)| self.is_user_provided(id) && self.functions[id].requires.is_none()) {
            return false;
        }
        self.declare_implicit_members(record);
        let mut members = self.eligible_members(record);
        members.retain(is_wanted);
        members.retain(|&mut (_, id)| !self.is_deleted(id));
        !members.is_empty() && members.iter().all(|&(_, id)| self.trivial_special(id).is_some())
    }

    /// [class.prop]. As with gcc and clang, a class whose copies are all deleted is trivially copyable if its parts are.
    pub fn is_trivially_copyable(&mut self, record: RecordId) -> bool {
        let Triviality { copies, assigns, destroys, .. } = self.records[record].triviality;
        if copies && assigns && destroys {
            return true;
        }
        if self.program[record].is_dynamic()
            || self.program[record].destructor.is_some_and(|it| !self.is_deleted(it))
        {
            return false;
        }
        self.declare_implicit_members(record);
        for (kind, id) in self.eligible_members(record) {
            let is_trivial = match self.functions[id].source {
                _ if matches!(kind, Special::DefaultConstructor | Special::Destructor) => true,
                Some(BodySource::Deleted) => true,
                _ => self.settle_defaulted(id).is_some_and(|derived| derived.is_trivial),
            };
            if !is_trivial {
                return false;
            }
        }
        true
    }

    fn special_parameter(&mut self, record: RecordId, special: Special) -> Option<Type> {
        let class = self.program[record].ty;
        let (class, kind) = match special {
            Special::DefaultConstructor | Special::Destructor => return None,
            Special::MoveConstructor | Special::MoveAssignment => (class, ReferenceKind::Rvalue),
            _ if self.parts_copy_constants(record, special) => {
                (class.with(Qualifiers::CONST), ReferenceKind::Lvalue)
            }
            _ => (class, ReferenceKind::Lvalue),
        };
        Some(self.program.types.reference_to(class, kind))
    }

    /// False if some part's only copy takes a `X &`.
    fn parts_copy_constants(&self, record: RecordId, special: Special) -> bool {
        self.subobject_types(record).into_iter().filter_map(|ty| self.element_record(ty)).all(|part| {
            let mut copies = self.special_members(part);
            copies.retain(|&mut (kind, _)| kind == special);
            let takes_constant = |&(_, id): &(Special, FunctionId)| {
                let ty = self.program.signature(id).parameters[0];
                self.program.types.referent(ty).is_none_or(Type::is_const)
            };
            match copies.is_empty() {
                true => self.records[part].triviality.copies || self.parts_copy_constants(part, special),
                false => copies.iter().any(takes_constant),
            }
        })
    }

    /// Declares the special members that a class gets without asking.
    pub fn declare_implicit_members(&mut self, record: RecordId) {
        use Special::*;
        let facts = &mut self.records[record];
        if facts.is_being_defined || std::mem::replace(&mut facts.has_implicit_members, true) {
            return;
        }
        let mut declared = self.special_members(record);
        declared.retain(|&mut (_, id)| !self.is_implicit(Entity::Function(id)));
        let has_any = |kinds: &[Special]| declared.iter().any(|(kind, _)| kinds.contains(kind));
        let is_move_only = has_any(&[MoveConstructor, MoveAssignment]);
        // C++20 lets a lambda with no captures be made and assigned as any empty class.
        let closure = self.records[record].closure.as_ref();
        let is_sealed = closure.is_some_and(|closure| !(closure.is_convertible && self.is_cxx20()));
        let has_moves = !is_move_only && !has_any(&[CopyConstructor, CopyAssignment, Destructor]);
        let wanted = [
            (DefaultConstructor, self.own_members(record, Key::Constructor).is_empty(), is_sealed),
            (CopyConstructor, !has_any(&[CopyConstructor]), is_move_only),
            (CopyAssignment, !has_any(&[CopyAssignment]), is_move_only || is_sealed),
            (MoveConstructor, has_moves, false),
            (MoveAssignment, has_moves && !is_sealed, false),
        ];
        for (special, is_wanted, is_deleted) in wanted {
            if is_wanted {
                self.declare_implicit(
                    record,
                    special,
                    if is_deleted { BodySource::Deleted } else { BodySource::Implicit },
                );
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
        let key = special.key();
        let result = match key {
            ASSIGNMENT => self.program.types.reference_to(class, ReferenceKind::Lvalue),
            _ => Type::VOID,
        };
        let parameter = self.special_parameter(record, special);
        let signature = Signature::new(result, self.alloc_slice(parameter.as_slice()));
        let id = self.add_generated(record, key.function_name(), signature, source);
        self.functions[id].special = Some(special);
        self.functions[id].exceptions = PendingExceptions::Implicit;
        self.scopes.bind(self.records[record].scope, key, Entity::Function(id), at);
        if special == Special::Destructor {
            self.settle_virtuality(id, key, false).expect("destructors all return nothing");
        }
        id
    }
}

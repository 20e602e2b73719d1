//! What an implicit or defaulted special member does: whether it is deleted, and whether it is trivial.
//!
//! Both follow from overload resolution on each base and field, as [class.default.ctor], [class.copy.ctor],
//! [class.copy.assign] and [class.dtor] describe. The functions that it selects also decide `noexcept`.

use super::Special;
use crate::declarations::BodySource;
use crate::overload::Candidates;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Derived<'a> {
    is_deleted: bool,
    pub(super) is_trivial: bool,
    /// The members of its parts that it calls.
    pub callees: &'a [FunctionId],
}

/// A base, or the field with the given id.
#[derive(Clone, Copy)]
struct Subobject {
    ty: Type,
    field: Option<FieldId>,
}

impl<'a> Sema<'a> {
    pub fn is_deleted(&mut self, id: FunctionId) -> bool {
        match self.functions[id].source {
            Some(BodySource::Deleted) => true,
            Some(BodySource::Comparison(_)) => self.is_comparison_deleted(id),
            _ => self.settle_defaulted(id).is_some_and(|derived| derived.is_deleted),
        }
    }

    /// What kind of special member a function is, if calling it does no more than copy bytes. The function has been
    /// through overload resolution, or [`Self::is_deleted`] has been asked.
    pub fn trivial_special(&self, id: FunctionId) -> Option<Special> {
        let facts = &self.functions[id];
        facts.special.filter(|&special| {
            special != Special::Destructor && facts.derived.is_some_and(|it| it.is_trivial)
        })
    }

    /// As [`Self::trivial_special`], for a call. One that is declared to throw stays a call where `noexcept` may ask.
    pub fn elided_special(&mut self, id: FunctionId) -> Option<Special> {
        self.trivial_special(id).filter(|_| self.context.is_evaluated || self.never_throws(id))
    }

    /// Nothing unless the function is implicit, inherited, or defaulted where it is first declared, and its class is complete.
    pub fn settle_defaulted(&mut self, id: FunctionId) -> Option<Derived<'a>> {
        let facts = &self.functions[id];
        let special = match facts.source? {
            BodySource::Implicit | BodySource::Defaulted => facts.special?,
            // It treats all but the base that it comes from as a default constructor does.
            BodySource::Inherited(_) => Special::DefaultConstructor,
            _ => return None,
        };
        let Owner::Record(record) = self.program[id].owner else { return None };
        if facts.derived.is_some() || self.records[record].is_being_defined {
            return facts.derived;
        }
        let is_ordinary = self.program[id].virtuality.is_none() && facts.special.is_some();
        let takes_const = self.program.signature(id).parameters.iter().all(|&ty| self.accepts_rvalues(ty));
        let derived = if *{ self.records[record].field_triviality }.of(special) && takes_const && is_ordinary
        {
            Derived { is_deleted: false, is_trivial: true, callees: &[] }
        } else {
            // A constructor template of some part may ask about this very member while it is being worked out.
            self.functions[id].derived = Some(Derived { is_deleted: false, is_trivial: false, callees: &[] });
            self.switch_context(self.records[record].scope, |sema| {
                sema.context =
                    Context { is_evaluated: false, errors: ErrorMode::Substitution, ..sema.context };
                sema.derive_special(id, record, special)
            })
        };
        self.functions[id].derived = Some(derived);
        Some(derived)
    }

    fn derive_special(&mut self, id: FunctionId, record: RecordId, special: Special) -> Derived<'a> {
        let is_union = self.program[record].key == RecordKey::Union;
        let has_initializers =
            special == Special::DefaultConstructor && !self.records[record].default_members.is_empty();
        let is_dynamic = special != Special::Destructor && self.program[record].is_dynamic();
        let mut is_trivial = !has_initializers && !is_dynamic && self.program[id].virtuality.is_none();
        let mut is_deleted = special == Special::Destructor && self.cannot_free(id, record);
        let mut callees = Vec::new();
        for part in self.subobjects_for(record, special) {
            if let Some(callee) = self.heir_constructor(id, part) {
                is_deleted |= self.is_deleted(callee);
                callees.push(callee);
                continue;
            }
            let Ok(callee) = self.member_for_subobject(id, special, part) else {
                is_deleted = true;
                continue;
            };
            let Some(callee) = callee else { continue };
            let is_callee_trivial = match special {
                Special::Destructor => self.destructor_of(part.ty).is_none(),
                _ => self.trivial_special(callee).is_some(),
            };
            is_trivial &= is_callee_trivial;
            // A union does not know which of its members is there to be handled.
            is_deleted |= is_union && !is_callee_trivial && !has_initializers;
            if !is_union {
                callees.push(callee);
            }
        }
        if self.infers_space(id) {
            is_deleted |= !self.infer_space(id, &callees);
        }
        Derived { is_deleted, is_trivial, callees: self.alloc_slice(&callees) }
    }

    /// The constructor of `part` that `id` passes its arguments to, if `id` is inherited through that part.
    fn heir_constructor(&mut self, id: FunctionId, part: Subobject) -> Option<FunctionId> {
        let Some(BodySource::Inherited(inherited)) = self.functions[id].source else { return None };
        let base = self.program.types.record(part.ty).filter(|_| part.field.is_none())?;
        if !self.is_heir(base, inherited) {
            return None;
        }
        Some(self.own_constructor(base, inherited))
    }

    /// A virtual destructor also calls its class's `operator delete`.
    fn cannot_free(&mut self, destructor: FunctionId, record: RecordId) -> bool {
        let Function { virtuality, at, .. } = self.program[destructor];
        virtuality.is_some()
            && !self.visible_members(record, Key::Operator(Operator::Delete)).is_empty()
            && self.deallocator(Operator::Delete, self.program[record].ty, Some(record), at).is_ok_and(
                |found| self.is_deleted(found) || self.check_access(Entity::Function(found), at).is_err(),
            )
    }

    fn subobjects_for(&self, record: RecordId, special: Special) -> Vec<Subobject> {
        let fields = &self.program[record].fields;
        let mut bases = match special {
            Special::CopyAssignment | Special::MoveAssignment => {
                self.bases_of(record).map(|base| self.program[base].ty).collect()
            }
            _ => {
                let mut types = self.subobject_types(record);
                types.truncate(types.len() - fields.len());
                types
            }
        };
        let fields = fields.iter().map(|&id| Subobject { ty: self.program[id].ty, field: Some(id) });
        bases.drain(..).map(|ty| Subobject { ty, field: None }).chain(fields).collect()
    }

    /// The function that `id` calls for one of its parts, if any. An error means that `id` is deleted.
    fn member_for_subobject(
        &mut self,
        id: FunctionId,
        special: Special,
        part: Subobject,
    ) -> Result<Option<FunctionId>> {
        let at = self.program[id].at;
        let field = part.field.map(|field| self.program[field]);
        let has_initializer = field.zip(part.field).is_some_and(|(field, id)| {
            self.records[field.record].default_members.iter().any(|&(other, _)| other == id)
        });
        let is_default = special == Special::DefaultConstructor;
        let Some(class) = self.element_record(part.ty) else {
            let is_fixed = part.ty.is_const() || self.is_reference(part.ty);
            let is_in_union = field.is_some_and(|field| self.program[field.record].key == RecordKey::Union);
            let is_impossible = match special {
                Special::DefaultConstructor => is_fixed && !has_initializer && !is_in_union,
                Special::CopyConstructor => {
                    matches!(self.kind(part.ty), TypeKind::Reference(_, ReferenceKind::Rvalue))
                }
                Special::CopyAssignment | Special::MoveAssignment => is_fixed,
                Special::MoveConstructor | Special::Destructor => false,
            };
            return if is_impossible { Err(Error::Rejected) } else { Ok(None) };
        };
        if special == Special::Destructor {
            return self.check_destructor(class, at).map(Some);
        }
        if special.key() == Key::Constructor && self.records[class].anonymous.is_none() {
            self.check_destructor(class, at)?;
        }
        if is_default && has_initializer {
            return Ok(None);
        }
        let ty = self.program.types.innermost_element(part.ty);
        let source =
            self.program.signature(id).parameters.first().filter(|_| !is_default).map(|&parameter| {
                let inherited = self.program.types.without_reference(parameter).qualifiers();
                let is_mutable = field.is_some_and(|field| field.is_mutable);
                let ty = ty.with(if is_mutable { inherited.without(Qualifiers::CONST) } else { inherited });
                let category = if special.moves() { Category::Xvalue } else { Category::Lvalue };
                Clause::Value(self.node(ExpressionKind::Uninitialized, ty, category, at))
            });
        self.declare_implicit_members(class);
        let object =
            (special.key() != Key::Constructor).then(|| self.lvalue(ExpressionKind::Uninitialized, ty, at));
        let mut candidates = Candidates::new(at);
        self.add_candidates(
            &mut candidates,
            &self.declared_members(class, special.key()),
            object,
            source.as_slice(),
        );
        let callee = self.best_candidate(&candidates).map_err(|_| Error::Rejected)?;
        self.check_access(Entity::Function(callee), at)?;
        let leaves_constant_unset = is_default
            && ty.is_const()
            && self.trivial_special(callee).is_some()
            && !self.program[class].as_base.is_empty;
        if self.is_deleted(callee) || leaves_constant_unset { Err(Error::Rejected) } else { Ok(Some(callee)) }
    }

    /// A class's destructor, trivial or not, provided that the code being analysed may call it.
    pub fn check_destructor(&mut self, record: RecordId, at: TokenId) -> Result<FunctionId> {
        let destructor = match self.declared_members(record, Key::Destructor)[..] {
            [Entity::Function(id), ..] => id,
            _ => self.declare_implicit(record, Special::Destructor, BodySource::Implicit),
        };
        self.check_access(Entity::Function(destructor), at)?;
        self.check_not_deleted(destructor, at).map(|()| destructor)
    }
}

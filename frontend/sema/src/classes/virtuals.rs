//! Virtual functions: what each overrides, which classes are abstract, and what a vtable needs.

use super::Special;
use crate::declarations::{BodySource, PendingExceptions};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// Makes a new method virtual if it says so or overrides one that is.
    pub fn settle_virtuality(&mut self, id: FunctionId, key: Key, is_written: bool) -> Result<()> {
        let Function { owner, has_this, instance, at, .. } = self.program[id];
        let record = match owner {
            Owner::Record(record) if has_this && instance.is_none() && key != Key::Constructor => record,
            _ if is_written => {
                bail!(self, at, diag::InvalidVirtual)
            }
            _ => return Ok(()),
        };
        let mut overrides = Vec::new();
        self.find_overridden(record, id, &mut overrides);
        if is_written || !overrides.is_empty() {
            self.program[id].virtuality =
                Some(Virtual { overrides: self.alloc_slice(&overrides), is_pure: false, is_deleted: false });
            self.program[record].virtuals.push(id);
            self.program[record].is_polymorphic = true;
        }
        overrides.into_iter().try_for_each(|overridden| self.check_covariance(id, overridden))
    }

    /// An error in `override` or `final` leaves the method declared, so that its uses bring no further errors.
    pub fn check_virtual_specifiers(&mut self, id: FunctionId, specifiers: ast::VirtualSpecifiers) {
        let ast::VirtualSpecifiers { override_at, final_at } = specifiers;
        let Function { owner, virtuality, at, .. } = self.program[id];
        self.functions[id].is_final = final_at.is_some();
        // The function that it overrides may be in a base that had an error.
        if matches!(owner, Owner::Record(record) if self.records[record].has_errors) {
            return;
        }
        let Some(Virtual { overrides, .. }) = virtuality else {
            if let Some(word) = override_at.or(final_at) {
                self.report(self.error(word, diag::NonVirtualSpecifier(word)));
            }
            return;
        };

        let error = match overrides.iter().find(|&&overridden| self.functions[overridden].is_final) {
            Some(&overridden) => self
                .error(at, diag::OverridesFinal(id))
                .with_note(self.program[overridden].at, Note::Overridden),
            None if overrides.is_empty() && override_at.is_some() => {
                self.error(at, diag::OverridesNothing(id))
            }
            None => return,
        };
        self.report(error);
    }

    fn find_overridden(&self, record: RecordId, id: FunctionId, overrides: &mut Vec<FunctionId>) {
        for base in self.bases_of(record).filter(|&base| self.program[base].is_polymorphic) {
            match self.program[base]
                .virtuals
                .iter()
                .find(|&&other| self.program.have_same_virtual_signature(id, other))
            {
                Some(overridden) if overrides.contains(overridden) => {}
                Some(&overridden) => overrides.push(overridden),
                None => self.find_overridden(base, id, overrides),
            }
        }
    }

    fn check_covariance(&mut self, id: FunctionId, overridden: FunctionId) -> Result<()> {
        let (at, own, base) = (
            self.program[id].at,
            self.program.signature(id).result,
            self.program.signature(overridden).result,
        );
        let is_covariant = match (self.kind(own), self.kind(base)) {
            (TypeKind::Pointer(own), TypeKind::Pointer(base))
            | (TypeKind::Reference(own, _), TypeKind::Reference(base, _)) => {
                own.unqualified() == base.unqualified() || self.is_base_of(base, own, at)
            }
            _ => false,
        };
        if own != base && !is_covariant {
            return Err(self.conflict(at, diag::OverriderReturnType(own, base), self.program[overridden].at));
        }
        Ok(())
    }

    /// An overrider must keep the promise not to throw. The conditions of a class that `is_nested` in an unfinished
    /// one cannot be evaluated yet.
    pub(super) fn check_overrider_exceptions(&mut self, record: RecordId, is_nested: bool) {
        if self.records[record].has_errors || self.program.unit.is_system(self.program[record].at) {
            return;
        }
        for id in self.program[record].virtuals.clone() {
            for &overridden in self.program[id].virtuality.map_or(&[][..], |it| it.overrides) {
                let has_condition = [id, overridden]
                    .iter()
                    .any(|&it| matches!(self.functions[it].exceptions, PendingExceptions::Condition(..)));
                if (is_nested && has_condition) || self.functions[overridden].is_nothrow_by_attribute {
                    continue;
                }
                if self.never_throws(overridden) && !self.never_throws(id) && !self.is_deleted(id) {
                    let error = self.error(self.program[id].at, diag::OverriderMayThrow(id));
                    self.report(error.with_note(self.program[overridden].at, Note::Overridden));
                }
            }
        }
    }

    /// The pure functions that nothing in the class overrides.
    pub fn pure_functions(&self, record: RecordId) -> Vec<FunctionId> {
        self.program[record].pure_functions.clone()
    }

    /// Checks that each virtual function has one final overrider, and notes those that are pure.
    fn settle_overriders(&mut self, record: RecordId) {
        let hierarchy = Hierarchy::new(&self.program, record);
        let (mut pure, mut ambiguous) = (Vec::new(), None);
        for index in hierarchy.indices() {
            for &function in &self.program[hierarchy[index].class].virtuals {
                match hierarchy.final_overriders(index, function)[..] {
                    [only] if only.function == function && self.is_pure(function) => pure.push(function),
                    [one, other, ..] => ambiguous = ambiguous.or(Some((function, [one, other]))),
                    _ => {}
                }
            }
        }
        self.program[record].pure_functions = pure;
        let Some((function, overriders)) = ambiguous else { return };
        let error = overriders.iter().fold(
            self.error(self.program[record].at, diag::AmbiguousFinalOverrider(function, record)),
            |error, overrider| error.with_note(self.program[overrider.function].at, Note::Overrider),
        );
        self.report(error);
    }

    fn is_pure(&self, function: FunctionId) -> bool {
        self.program[function].virtuality.is_some_and(|it| it.is_pure)
    }

    /// The first virtual function that the class leaves to one unit to define. An instance of a template has none.
    fn key_function(&self, record: RecordId) -> Option<FunctionId> {
        let is_key = |&id: &FunctionId| {
            self.functions[id].source.is_none()
                && !self.program[id].is_inline
                && !self.is_pure(id)
                && self.program[id].space.runs_on(Side::Host)
        };
        let virtuals = self.program[record].virtuals.iter().copied();
        virtuals.filter(|_| !self.is_templated(Owner::Record(record))).find(is_key)
    }

    /// As [`Self::require_complete`], for an object that is about to be made.
    pub fn require_concrete(&mut self, ty: Type, at: TokenId, usage: diag::TypeUse) -> Result<()> {
        self.require_complete(ty, at, usage)?;
        match self.element_record(ty).and_then(|record| self.program[record].pure_functions.first().copied())
        {
            Some(pure) => Err(self
                .error(at, diag::AbstractType(usage, ty))
                .with_note(self.program[pure].at, Note::PureFunction)),
            None => Ok(()),
        }
    }

    /// A constructor, a destructor or a virtual function may bring its class's vtable with it. The host can leave
    /// the vtable to another unit, but the device cannot.
    pub fn mark_vtable_used(&mut self, record: RecordId, at: TokenId) {
        let Record { key_function, linkage, .. } = self.program[record];
        if self.context.function.is_some() && self.context.function == self.program[record].destructor {
            self.mark_deallocator_used(record, at);
        }
        match key_function {
            _ if self.options.side == Side::Device => self.want_virtual_functions(record, at),
            _ if linkage == Linkage::AvailableExternally => {}
            // If this unit defines the key function, analysing that body marks the vtable again.
            Some(key) if self.context.function != Some(key) => self.mark_function_used(key, at),
            _ => self.want_virtual_functions(record, at),
        }
    }

    /// A virtual destructor also frees its object.
    fn mark_deallocator_used(&mut self, record: RecordId, at: TokenId) {
        let Record { ty, destructor, .. } = self.program[record];
        if destructor.is_some_and(|destructor| self.program[destructor].virtuality.is_some()) {
            let found =
                self.unevaluated(|sema| sema.deallocator(Operator::Delete, ty, Some(record), at)).ok();
            self.program[record].deallocator = found;
            found.into_iter().for_each(|deallocator| self.mark_function_used(deallocator, at));
        }
    }

    fn want_virtual_functions(&mut self, record: RecordId, at: TokenId) {
        if !self.program[record].is_polymorphic
            || std::mem::replace(&mut self.records[record].wants_vtable, true)
        {
            return;
        }
        let Record { virtuals, bases, .. } = &self.program[record];
        let (functions, bases) = (virtuals.clone(), bases.clone());
        functions.into_iter().for_each(|function| self.mark_function_used(function, at));
        bases.into_iter().for_each(|base| self.want_virtual_functions(base.record, at));
    }

    /// `template class` makes this unit define the vtable, and `extern template class` leaves it to another.
    pub fn instantiate_vtable(&mut self, record: RecordId, linkage: Linkage, at: TokenId) {
        if self.is_templated(Owner::Record(record)) && self.program[record].linkage != Linkage::WeakOdr {
            self.program[record].linkage = linkage;
        }
        if linkage == Linkage::WeakOdr {
            self.mark_vtable_used(record, at);
        }
    }

    /// Notes that an object of type `ty` may have to be destroyed.
    pub fn mark_destructor_used(&mut self, ty: Type, at: TokenId) {
        if let Some(destructor) = self.destructor_of(ty).filter(|_| self.context.is_evaluated) {
            // Code generation must know whether the call needs a landing pad.
            self.never_throws(destructor);
            self.mark_function_used(destructor, at);
        }
    }

    /// For a variable or a `delete`, which certainly destroy.
    pub fn use_destructor(&mut self, ty: Type, at: TokenId) -> Result<()> {
        let Some(destructor) = self.destructor_of(ty) else { return Ok(()) };
        self.check_access(Entity::Function(destructor), at)?;
        self.check_function_side(destructor, at)?;
        self.use_function(destructor, at)?;
        self.mark_destructor_used(ty, at);
        Ok(())
    }

    pub fn destructor_of(&self, ty: Type) -> Option<FunctionId> {
        self.program[self.element_record(ty)?].destructor
    }

    /// Settles, when a class's members are all declared, its destructor and with that its virtual functions.
    pub(super) fn settle_destructor(&mut self, record: RecordId) {
        self.choose_destructor(record);
        if self.program[record].is_polymorphic {
            for id in self.program[record].virtuals.clone() {
                let is_deleted = matches!(self.functions[id].source, Some(BodySource::Deleted));
                self.program[id]
                    .virtuality
                    .iter_mut()
                    .for_each(|virtuality| virtuality.is_deleted = is_deleted);
            }
            self.settle_overriders(record);
            self.program[record].key_function = self.key_function(record);
        }
    }

    /// Decides whether destroying the class runs code.
    fn choose_destructor(&mut self, record: RecordId) {
        let key = self.program[record].key;
        let has_work = key != RecordKey::Union
            && self.subobject_types(record).into_iter().any(|ty| self.destructor_of(ty).is_some());
        let destructor = match self.declared_members(record, Key::Destructor)[..] {
            [Entity::Function(id), ..] => id,
            _ if has_work => self.declare_implicit(record, Special::Destructor, BodySource::Implicit),
            _ => return,
        };
        let is_virtual = self.program[destructor].virtuality.is_some();
        let is_defaulted = matches!(self.functions[destructor].source, Some(BodySource::Defaulted));
        if has_work || is_virtual || !is_defaulted {
            self.program[record].destructor = Some(destructor);
        }
    }

    /// The types of the bases and fields that a class's constructors may initialise.
    pub fn subobject_types(&self, record: RecordId) -> Vec<Type> {
        let record = &self.program[record];
        let shared = record.constructed_virtual_bases().iter().map(|base| base.record);
        let bases = shared.chain(record.non_virtual_bases().map(|base| base.record));
        let fields = record.fields.iter().map(|&field| self.program[field].ty);
        bases.map(|base| self.program[base].ty).chain(fields).collect()
    }
}

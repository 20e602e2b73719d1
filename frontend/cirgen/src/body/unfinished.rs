//! Undoes what has been done towards an object when an exception interrupts its initialisation.

use chevronc_cir::{Access, CleanupKind, Op, SlotRole, TypeId, ValueId};
use chevronc_sema::tree::{Expression, Type};

use super::aggregate::Count;
use super::{BodyGenerator, Cleanup, Place};

/// An array that is being initialised.
#[derive(Clone, Copy)]
pub struct Elements {
    pub first: Place,
    pub element: Type,
    /// If finished elements may have to be destroyed: a slot that points to the one that is under way.
    progress: Option<ValueId>,
}

impl BodyGenerator<'_, '_> {
    /// The cleanup lasts to the end of the innermost [`Self::all_or_nothing`], or else of the function.
    pub fn undo_on_exception(&mut self, cleanup: Cleanup) {
        if self.has_exceptions() {
            self.open_cleanup_of_kind(cleanup, None, CleanupKind::Eh);
        }
    }

    /// `part` has just been initialised with `value`. If that is a glvalue, the part is only a reference.
    pub(super) fn finish_part(&mut self, part: Place, value: &Expression) {
        if !value.is_glvalue() && self.unit.destructor_of(value.ty).is_some() {
            self.undo_on_exception(Cleanup::Destroy(part, value.ty));
        }
    }

    /// Temporaries outlive the undoing, so they are cleaned up as those of a conditional are.
    pub fn all_or_nothing(&mut self, initialize: impl FnOnce(&mut Self)) {
        if !self.has_exceptions() {
            return initialize(self);
        }
        let body = self.conditionally(|this| this.region(initialize));
        self.build().effect(Op::Scope { body });
    }

    /// Initialises a record or an array of type `ty`, or some elements of that type.
    pub(super) fn part_by_part(&mut self, ty: Type, initialize: impl FnOnce(&mut Self)) {
        if self.unit.destructor_of(ty).is_some() { self.all_or_nothing(initialize) } else { initialize(self) }
    }

    pub(super) fn element_by_element(
        &mut self,
        first: Place,
        element: Type,
        initialize: impl FnOnce(&mut Self, Elements),
    ) {
        self.part_by_part(element, |this| {
            let needs_progress = this.has_exceptions() && this.unit.destructor_of(element).is_some();
            let progress = needs_progress.then(|| {
                let pointer = this.cursor.type_of(first.address);
                let align = this.unit.module.types.align_of(pointer);
                this.raw_slot(pointer, "array.progress", align, SlotRole::Plain)
            });
            let elements = Elements { first, element, progress };
            if needs_progress {
                this.begin_element(elements, first.address);
                this.undo_on_exception(Cleanup::DestroyFinished(elements));
            }
            initialize(this, elements);
        });
    }

    /// Notes that the elements before `address` are finished.
    pub(super) fn begin_element(&mut self, elements: Elements, address: ValueId) {
        if let Some(progress) = elements.progress {
            self.build().store(address, progress, Access::NATURAL);
        }
    }

    pub(super) fn destroy_finished(&mut self, Elements { first, element, progress }: Elements) {
        let left = self.build().load(progress.expect("the elements are tracked"), Access::NATURAL);
        let count = self.build().value(Op::PtrDiff { left, right: first.address }, TypeId::S64);
        self.destroy_elements(first, element, count, Count::Any);
    }
}

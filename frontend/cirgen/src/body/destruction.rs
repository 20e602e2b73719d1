//! Destroys objects: in the reverse order of their construction, part by part.

use chevronc_cir::{TypeId, ValueId};
use chevronc_sema::tree::{RecordId, RecordKey, Statement, Step, Type};

use super::aggregate::Count;
use super::{BodyGenerator, Cleanup, Place};

impl<'a> BodyGenerator<'_, 'a> {
    pub fn destroy(&mut self, object: Place, ty: Type) {
        let Some(destructor) = self.unit.destructor_of(ty) else { return };
        if self.program.types.record(ty).is_some() {
            let invocation = self.invocation_on(object, destructor);
            self.invoke(invocation, &[], None);
        } else if self.unit.size_of(ty) > 0 {
            let one = self.build().int(TypeId::U64, 1);
            self.destroy_elements(object, ty, one, Count::AtLeastOne);
        }
    }

    /// Destroys `length` objects of type `ty`, which may be arrays themselves.
    pub(super) fn destroy_elements(&mut self, first: Place, ty: Type, length: ValueId, count: Count) {
        let class = self.program.types.innermost_element(ty);
        let pointer = self.unit.lower_pointer_to(class);
        let end = self.build().ptr_stride(first.address, length);
        let [start, end] = [first.address, end].map(|address| self.convert(address, pointer));
        let align = first.align.at_offset(self.unit.size_of(class));
        let can_throw =
            self.unit.destructor_of(class).is_some_and(|it| !self.program[it].attributes.never_throws);
        self.destroy_range(Place::new(start, align), class, end, count, can_throw);
    }

    /// If it `outlasts_exception`, a destructor that throws does not spare the elements before its own.
    pub(super) fn destroy_range(
        &mut self,
        first: Place,
        class: Type,
        end: ValueId,
        count: Count,
        outlasts_exception: bool,
    ) {
        self.for_each_element(first.address, end, count, Step::Decrement, |this, address| {
            if outlasts_exception {
                this.undo_on_exception(Cleanup::DestroyBefore(first, class, address));
            }
            this.destroy(Place::new(address, first.align), class)
        });
    }

    /// The bases and fields are destroyed as cleanups, so that every way out of the body destroys them.
    pub(super) fn destructor_body(&mut self, class: RecordId, statements: &[Statement<'a>]) {
        let record = &self.program[class];
        self.install_virtual_tables(class);
        let shared = if self.vtt.is_some() { 0 } else { record.constructed_virtual_bases().len() };
        let direct = (0..record.bases.len()).filter(|&position| !record.bases[position].is_virtual);
        for position in (record.bases.len()..).take(shared).chain(direct) {
            if self.program[record.base_at(position).0].destructor.is_some() {
                let object = self.this_object(class);
                let (base, ty) = self.base_part(object, class, position);
                self.open_cleanup(Cleanup::Destroy(base, ty), None);
            }
        }
        for &field in record.fields.iter().filter(|_| record.key != RecordKey::Union) {
            let ty = self.program[field].ty;
            let is_anonymous_union = self.program[field].name.is_none() && self.unit.is_union(ty);
            if self.unit.destructor_of(ty).is_some() && !is_anonymous_union {
                let object = self.this_object(class);
                let field = self.field_storage(object, field);
                self.open_cleanup(Cleanup::Destroy(field, ty), None);
            }
        }
        self.statements(statements);
    }
}

//! Where the lives of objects end: with their scope, with their full-expression, or by a destructor's call.

use super::memory::ObjectId;
use super::place::Place;
use super::reason::Locate;
use super::subobject::{Part, array_length};
use super::value::Value;
use super::{Evaluated, Evaluator, Reason};
use crate::tree::{FunctionId, Lifetime, Operand, RecordId, RecordKey, TokenId, Type};

/// An object that is fully initialised, and has a destructor to run.
#[derive(Clone, Copy)]
pub(super) struct Cleanup<'a> {
    place: Place<'a>,
    lifetime: Lifetime,
    at: TokenId,
}

impl<'a> Evaluator<'_, 'a> {
    /// Ends the lives of the objects that `run` makes. After a failure no destructor runs.
    pub(super) fn scoped<T>(&mut self, run: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        let (objects, locals, cleanups) = (self.objects.len(), self.locals.len(), self.cleanups.len());
        let mut result = run(self);
        while self.cleanups.len() > cleanups
            && let Some(Cleanup { place, at, .. }) = self.cleanups.pop()
        {
            result = result.and_then(|value| self.destroy(place, at).map(|()| value));
        }
        self.objects.truncate(objects);
        self.locals.truncate(locals);
        result
    }

    /// Ends the lives of the temporaries that `run` makes, but for those that a reference extends.
    pub(super) fn full_expression<T>(&mut self, run: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        let (objects, cleanups) = (self.objects.len(), self.cleanups.len());
        let value = run(self)?;
        for index in (cleanups..self.cleanups.len()).rev() {
            if self.cleanups[index].lifetime == Lifetime::FullExpression {
                let Cleanup { place, at, .. } = self.cleanups.remove(index);
                self.destroy(place, at)?;
            }
        }
        self.release_temporaries(objects);
        Ok(value)
    }

    /// A new object of type `ty`, which `initializer` has initialised.
    pub(super) fn materialize(
        &mut self,
        ty: Type,
        initializer: Operand<'a>,
        lifetime: Lifetime,
    ) -> Evaluated<ObjectId> {
        let object = self.create(ty, lifetime).at(initializer.at)?;
        let place = Place::of_object(object, ty);
        self.initialize(place, initializer)?;
        self.destroy_later(place, lifetime, initializer.at);
        Ok(object)
    }

    pub(super) fn destroy_later(&mut self, place: Place<'a>, lifetime: Lifetime, at: TokenId) {
        if self.destructor_of(place.ty).is_some() {
            self.cleanups.push(Cleanup { place, lifetime, at });
        }
    }

    /// That of a class, or of an array's elements.
    pub(super) fn destructor_of(&self, ty: Type) -> Option<FunctionId> {
        let program = self.program();
        program[program.types.record(program.types.innermost_element(ty))?].destructor
    }

    pub(super) fn destroy(&mut self, place: Place<'a>, at: TokenId) -> Evaluated<()> {
        let ty = place.object_type(self.program());
        let Some(destructor) = self.destructor_of(ty) else { return Ok(()) };
        if let Some(class) = self.program().types.record(ty) {
            self.while_changing(place, |this| this.destroy_class(place, class, destructor, at))?;
        }
        for position in (0..array_length(self.program(), ty).unwrap_or(0)).rev() {
            self.destroy(self.part_place(place, position).at(at)?, at)?;
        }
        self.write(place, Value::Uninitialized).at(at)
    }

    fn destroy_class(
        &mut self,
        place: Place<'a>,
        class: RecordId,
        destructor: FunctionId,
        at: TokenId,
    ) -> Evaluated<()> {
        if !self.program()[class].virtual_bases.is_empty() {
            return Err(Reason::NotLiteral(self.program()[class].ty)).at(at);
        }
        let this = place.address(self.program());
        self.with_dynamic_type(this, class, |evaluator| {
            evaluator.call_destructor(destructor, this, at)?;
            evaluator.destroy_fields(place, class, at)
        })?;
        for position in (0..self.program()[class].bases.len()).rev() {
            self.destroy(place.part(self.program(), Part::of_base(self.program(), class, position)), at)?;
        }
        Ok(())
    }

    /// A union does not know which of its members to destroy.
    fn destroy_fields(&mut self, place: Place<'a>, class: RecordId, at: TokenId) -> Evaluated<()> {
        let is_union = |this: &Self, class: RecordId| this.program()[class].key == RecordKey::Union;
        if is_union(self, class) {
            return Ok(());
        }
        for position in (0..self.program()[class].fields.len()).rev() {
            let program = self.program();
            let field = program[class].fields[position];
            let is_anonymous_union = program[field].name.is_none()
                && program.types.record(program[field].ty).is_some_and(|inner| is_union(self, inner));
            if !is_anonymous_union {
                self.destroy(place.member(program, field), at)?;
            }
        }
        Ok(())
    }
}

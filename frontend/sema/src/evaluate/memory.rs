//! The objects of an evaluation, and reading and writing through places.

use super::place::Place;
use super::subobject::{Origin, Walk, fitted};
use super::value::{Base, Pointer, Value};
use super::{Evaluator, Reason};
use crate::tree::{AddressBase, FieldId, Lifetime, MemorySpace, Type, TypeKind, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ObjectId {
    slot: u32,
    /// Tells the object from later ones in the same slot, so that a dangling pointer is noticed.
    serial: u32,
}

pub(super) struct Object<'a> {
    serial: u32,
    ty: Type,
    lifetime: Lifetime,
    value: Value<'a>,
}

/// No object has this serial.
const DEAD: u32 = 0;

/// Where the value of a whole object that this evaluation has made is kept.
#[derive(Clone, Copy)]
enum Slot {
    Stack(usize),
    Heap { allocation: usize, element: usize },
}

impl<'a> Evaluator<'_, 'a> {
    /// Makes an uninitialised object whose life will end within the evaluation.
    pub(super) fn create(&mut self, ty: Type, lifetime: Lifetime) -> Result<ObjectId, Reason> {
        match self.destructor_of(ty) {
            Some(destructor) if !self.program()[destructor].is_constexpr => Err(Reason::NotLiteral(ty)),
            _ => Ok(self.allocate(ty, Value::Uninitialized, lifetime)),
        }
    }

    pub(super) fn allocate(&mut self, ty: Type, value: Value<'a>, lifetime: Lifetime) -> ObjectId {
        self.objects_made += 1;
        self.objects.push(Object { serial: self.objects_made, ty, lifetime, value });
        ObjectId { slot: self.objects.len() as u32 - 1, serial: self.objects_made }
    }

    pub(super) fn value_of(&self, id: ObjectId) -> &Value<'a> {
        &self.objects[id.slot as usize].value
    }

    /// Moves the value out of an object that is no longer needed.
    pub(super) fn take(&mut self, id: ObjectId) -> Value<'a> {
        std::mem::replace(&mut self.objects[id.slot as usize].value, Value::Uninitialized)
    }

    /// Objects that live longer may lie among them on the stack, so they keep their slots.
    pub(super) fn release_temporaries(&mut self, first_slot: usize) {
        for object in &mut self.objects[first_slot..] {
            if object.lifetime == Lifetime::FullExpression {
                object.serial = DEAD;
            }
        }
    }

    pub(super) fn has_parts(&self, ty: Type) -> bool {
        matches!(
            self.program().types.kind(ty),
            TypeKind::Record(_) | TypeKind::Array(..) | TypeKind::Complex(_) | TypeKind::Vector(_)
        )
    }

    /// Copying such an object reads no memory, so it need not be a constant.
    fn holds_nothing(&self, ty: Type) -> bool {
        match self.program().types.kind(ty) {
            TypeKind::Record(record) => self.program()[record].as_base.is_empty,
            kind => kind == TypeKind::NullPointer,
        }
    }

    pub(super) fn read(&mut self, place: Place<'a>) -> Result<Value<'a>, Reason> {
        let ty = place.object_type(self.program());
        if self.holds_nothing(ty) {
            return Ok(Value::Zero);
        }
        let value = match place.pointer.base {
            Base::Outside(AddressBase::String(bytes, width)) if !place.is_out_of_bounds => {
                self.read_character(bytes, width, place)?
            }
            _ => self.inspect(place, |walk, value, origin| walk.read(value, origin))?,
        };
        match value {
            Value::Zero => Ok(Value::zero(self.program(), ty)),
            Value::Uninitialized if !self.has_parts(ty) => Err(Reason::Uninitialized),
            Value::Parts(_) => self.charge(value.part_count()).map(|()| value),
            value => Ok(value),
        }
    }

    /// Gives `look` the value of the whole object that `place` lies in, and the way from there to `place`.
    pub(super) fn inspect<T>(
        &mut self,
        place: Place<'a>,
        look: impl FnOnce(Walk<'_, 'a>, &Value<'a>, Origin) -> Result<T, Reason>,
    ) -> Result<T, Reason> {
        if let Some(slot) = self.slot(place)? {
            let (walk, value) = self.walk_from(slot, place)?;
            return look(walk, value, Origin::Evaluation);
        }
        let Base::Outside(AddressBase::Variable(id)) = place.pointer.base else {
            return Err(Reason::UnknownObject);
        };
        let value = self.known_value(id)?;
        look(Walk::new(self.program(), self.program()[id].ty, place)?, &value, Origin::Program)
    }

    /// Checks that an operator may change the place. It can activate only the members of unions that it has `named`.
    pub(super) fn check_target(&mut self, place: Place<'a>, named: &[FieldId]) -> Result<(), Reason> {
        let (slot, base) = (self.slot(place)?.ok_or(Reason::Modification)?, place.pointer.base);
        // A temporary's `const` may be only that of the reference that is bound to it.
        let is_const = matches!(base, Base::Object(id)
            if self.objects[id.slot as usize].ty.is_const() && self.locals.iter().any(|&(_, local)| local == id));
        let (walk, whole) = self.walk_from(slot, place)?;
        match walk.is_const_target(whole, is_const, named) {
            Ok(true) if !self.changing.contains(&base) => Err(Reason::ConstTarget),
            // The `std::string` of libstdc++ 12 activates its buffer through a reference.
            Err(Reason::InactiveTarget(_)) if self.is_in_library() => Ok(()),
            result => result.map(drop),
        }
    }

    /// Runs `run`, which initialises or destroys `place`, and so may change it even if it is `const`.
    pub(super) fn while_changing<T>(&mut self, place: Place<'a>, run: impl FnOnce(&mut Self) -> T) -> T {
        self.changing.push(place.pointer.base);
        let result = run(self);
        self.changing.pop();
        result
    }

    /// Checks that a pointer is within its whole object, or just past it.
    pub(super) fn check_bounds(&self, pointer: Pointer) -> Result<(), Reason> {
        let size_of = |ty| self.program().layout_of(ty).map(|layout| layout.size);
        let size = match pointer.base {
            Base::Object(id) => self
                .objects
                .get(id.slot as usize)
                .filter(|it| it.serial == id.serial)
                .and_then(|it| size_of(it.ty)),
            Base::Heap(index) => {
                self.heap[index].values.as_ref().map(|it| it.len() as u64 * self.heap[index].stride)
            }
            Base::Outside(AddressBase::Variable(id)) if self.is_strict() => size_of(self.program()[id].ty),
            Base::Outside(AddressBase::String(bytes, _)) if self.is_strict() => Some(bytes.len() as u64),
            _ => None,
        };
        if size.is_some_and(|size| pointer.offset as u64 > size) { Err(Reason::OutOfBounds) } else { Ok(()) }
    }

    /// Whether C++ requires a constant here. Any other static variable may hold an address such as `table - 1`.
    fn is_strict(&self) -> bool {
        self.is_manifest
            && self.program().unit.language.is_cxx()
            && self.subject.is_none_or(|(id, _)| self.program()[id].is_constexpr)
    }

    /// Returns what a scalar now holds, which for a bit-field may be less than it was given.
    pub(super) fn assign(&mut self, place: Place<'a>, value: Value<'a>) -> Result<Value<'a>, Reason> {
        let value = fitted(self.program(), place.field, value)?;
        *self.open(place)? = value.clone();
        Ok(value)
    }

    pub(super) fn write(&mut self, place: Place<'a>, value: Value<'a>) -> Result<(), Reason> {
        *self.open(place)? = fitted(self.program(), place.field, value)?;
        Ok(())
    }

    /// Makes `value` that of each element of an array that has not been written to.
    pub(super) fn fill(&mut self, array: Place<'a>, value: Value<'a>) -> Result<(), Reason> {
        let slot = self.slot(array)?.ok_or(Reason::Modification)?;
        let (walk, whole) = self.walk_from(slot, array)?;
        walk.open(whole)?.thaw(walk.program, array.object_type(walk.program)).rest = value;
        Ok(())
    }

    pub(super) fn open(&mut self, place: Place<'a>) -> Result<&mut Value<'a>, Reason> {
        let slot = self.slot(place)?.ok_or(Reason::Modification)?;
        let (walk, whole) = self.walk_from(slot, place)?;
        walk.open(whole)
    }

    fn walk_from(
        &mut self,
        slot: Slot,
        mut place: Place<'a>,
    ) -> Result<(Walk<'_, 'a>, &mut Value<'a>), Reason> {
        let (ty, value) = match slot {
            Slot::Stack(index) => (self.objects[index].ty, &mut self.objects[index].value),
            Slot::Heap { allocation, element } => {
                let allocation = &mut self.heap[allocation];
                place.pointer.offset %= allocation.stride as i64;
                let values = allocation.values.as_mut().ok_or(Reason::Freed)?;
                (allocation.element, values.get_mut(element).ok_or(Reason::OutOfBounds)?)
            }
        };
        Ok((Walk::new(self.definitions.program(), ty, place)?, value))
    }

    /// Where the place's object is kept, if this evaluation made it.
    fn slot(&self, place: Place) -> Result<Option<Slot>, Reason> {
        if place.is_out_of_bounds {
            return Err(Reason::OutOfBounds);
        }
        let id = match (place.pointer.base, self.subject) {
            (Base::NULL, _) => return Err(Reason::NullAccess),
            (Base::Object(id), _) => id,
            (Base::Heap(allocation), _) => {
                let element = (place.pointer.offset as u64 / self.heap[allocation].stride) as usize;
                return Ok(Some(Slot::Heap { allocation, element }));
            }
            (Base::Outside(AddressBase::Variable(variable)), Some((subject, id))) if variable == subject => {
                id
            }
            _ => return Ok(None),
        };
        let is_alive = self.objects.get(id.slot as usize).is_some_and(|object| object.serial == id.serial);
        if is_alive { Ok(Some(Slot::Stack(id.slot as usize))) } else { Err(Reason::LifetimeEnded) }
    }

    /// The value of a variable that nothing can change.
    pub(super) fn known_value(&mut self, id: VariableId) -> Result<Value<'a>, Reason> {
        if !self.is_immutable(id) {
            return Err(Reason::Unreadable(id));
        }
        self.definitions.require_variable(id);
        let variable = &self.program()[id];
        let is_erroneous =
            variable.ty.is_error() || variable.initializer.is_some_and(|value| value.ty.is_error());
        variable.value.map(Value::from).ok_or(if is_erroneous {
            Reason::Erroneous
        } else {
            Reason::Unreadable(id)
        })
    }

    fn is_immutable(&self, id: VariableId) -> bool {
        let program = self.program();
        let variable = &program[id];
        if variable.is_constexpr || variable.ty.is_error() || program.types.referent(variable.ty).is_some() {
            return true;
        }
        // A compound literal at C's file scope can only be read by the initialiser that it stands in.
        if variable.name.is_none() && !program.unit.language.is_cxx() {
            return true;
        }
        // The host may copy to a table in device memory, whether it is `const` or not.
        let is_device_table = variable.space != MemorySpace::Host && self.has_parts(variable.ty);
        variable.ty.is_const() && !variable.ty.is_volatile() && !variable.symbol.is_weak && !is_device_table
    }

    fn read_character(&self, bytes: &'a [u8], width: u8, place: Place) -> Result<Value<'a>, Reason> {
        let program = self.program();
        let offset = u64::try_from(place.pointer.offset).ok().filter(|&offset| offset < bytes.len() as u64);
        let (offset, width) = (offset.ok_or(Reason::OutOfBounds)?, u64::from(width));
        let is_character = matches!(program.types.kind(place.ty), TypeKind::Integer(_))
            && program.layout_of(place.ty).is_some_and(|layout| layout.size == width);
        if !is_character || offset % width != 0 {
            return Err(Reason::Reinterpreted(place.ty.unqualified()));
        }
        Ok(Value::String(bytes).part(program, offset / width, place.ty).into_owned())
    }
}

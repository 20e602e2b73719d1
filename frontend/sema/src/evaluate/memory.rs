//! The objects of an evaluation, their lifetimes, and reading and writing through places.

use super::place::Place;
use super::subobject::{Origin, Walk, fitted};
use super::value::{Base, Value};
use super::{Evaluator, Reason};
use crate::tree::{AddressBase, MemorySpace, Type, TypeKind, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ObjectId {
    slot: u32,
    /// Tells the object from later ones in the same slot, so that a dangling pointer is noticed.
    serial: u32,
}

pub(super) struct Object<'a> {
    serial: u32,
    ty: Type,
    value: Value<'a>,
}

impl<'a> Evaluator<'_, 'a> {
    /// Makes an uninitialised object whose life will end within the evaluation. Destructors never run.
    pub(super) fn create(&mut self, ty: Type) -> Result<ObjectId, Reason> {
        let program = self.program();
        match program.types.record(program.types.innermost_element(ty)) {
            Some(class) if program[class].destructor.is_some() => Err(Reason::NotLiteral(ty)),
            _ => Ok(self.allocate(ty, Value::Uninitialized)),
        }
    }

    pub(super) fn allocate(&mut self, ty: Type, value: Value<'a>) -> ObjectId {
        self.objects_made = self.objects_made.wrapping_add(1);
        self.objects.push(Object { serial: self.objects_made, ty, value });
        ObjectId { slot: self.objects.len() as u32 - 1, serial: self.objects_made }
    }

    /// Moves the value out of an object that is no longer needed.
    pub(super) fn take(&mut self, id: ObjectId) -> Value<'a> {
        std::mem::replace(&mut self.objects[id.slot as usize].value, Value::Uninitialized)
    }

    /// Ends the lives of the objects that `run` makes.
    pub(super) fn scoped<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let (objects, locals) = (self.objects.len(), self.locals.len());
        let result = run(self);
        self.objects.truncate(objects);
        self.locals.truncate(locals);
        result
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
        let value = match (self.slot(place)?, place.pointer.base) {
            (Some(slot), _) => {
                let object = &self.objects[slot];
                Walk::new(self.program(), object.ty, place)?.read(&object.value, Origin::Evaluation)?
            }
            (None, Base::Outside(AddressBase::Variable(id))) => {
                let value = self.known_value(id)?;
                Walk::new(self.program(), self.program()[id].ty, place)?.read(&value, Origin::Program)?
            }
            (None, Base::Outside(AddressBase::String(bytes, width))) => {
                self.read_character(bytes, width, place)?
            }
            (None, _) => return Err(Reason::UnknownObject),
        };
        match value {
            Value::Zero => Ok(Value::zero(self.program(), ty)),
            Value::Uninitialized if !self.has_parts(ty) => Err(Reason::Uninitialized),
            Value::Parts(_) => self.charge(value.part_count()).map(|()| value),
            value => Ok(value),
        }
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
        let (program, object) = (self.definitions.program(), &mut self.objects[slot]);
        let elements = Walk::new(program, object.ty, array)?.open(&mut object.value)?;
        elements.thaw(program, array.object_type(program)).rest = value;
        Ok(())
    }

    pub(super) fn open(&mut self, place: Place<'a>) -> Result<&mut Value<'a>, Reason> {
        let slot = self.slot(place)?.ok_or(Reason::Modification)?;
        let object = &mut self.objects[slot];
        Walk::new(self.definitions.program(), object.ty, place)?.open(&mut object.value)
    }

    /// Where the place's object is kept, if this evaluation made it.
    fn slot(&self, place: Place) -> Result<Option<usize>, Reason> {
        if place.is_out_of_bounds {
            return Err(Reason::OutOfBounds);
        }
        let id = match (place.pointer.base, self.subject) {
            (Base::NULL, _) => return Err(Reason::NullAccess),
            (Base::Object(id), _) => id,
            (Base::Outside(AddressBase::Variable(variable)), Some((subject, id))) if variable == subject => {
                id
            }
            _ => return Ok(None),
        };
        let is_alive = self.objects.get(id.slot as usize).is_some_and(|object| object.serial == id.serial);
        if is_alive { Ok(Some(id.slot as usize)) } else { Err(Reason::LifetimeEnded) }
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

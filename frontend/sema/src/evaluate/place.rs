//! Evaluates glvalues to the places that they denote, without reading them.

use super::memory::ObjectId;
use super::reason::Locate;
use super::subobject::{Part, array_length};
use super::value::{Base, Pointer, Value};
use super::{Evaluated, Evaluator, Reason};
use crate::tree::{AddressBase, Conversion, ExpressionKind, FieldId, Operand, Program, Type, VariableId};

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub pointer: Pointer<'a>,
    /// Of what `pointer` points at.
    pub ty: Type,
    /// The place is this field of that record. An address alone would not tell apart bit-fields, or the
    /// members of a union.
    pub field: Option<FieldId>,
    /// An array was indexed past its ends on the way here. The address is usable, but not the object.
    pub is_out_of_bounds: bool,
}

impl<'a> Place<'a> {
    pub fn at(pointer: Pointer<'a>, ty: Type) -> Self {
        Self { pointer, ty, field: None, is_out_of_bounds: false }
    }

    pub fn of_object(id: ObjectId, ty: Type) -> Self {
        Self::at(Base::Object(id).start(), ty)
    }

    pub fn of_variable(id: VariableId, ty: Type) -> Self {
        Self::outside(AddressBase::Variable(id), ty)
    }

    fn outside(base: AddressBase<'a>, ty: Type) -> Self {
        Self::at(Base::Outside(base).start(), ty)
    }

    pub fn address(self, program: &Program) -> Pointer<'a> {
        self.pointer.advanced(self.field.map_or(0, |field| Part::of_field(program, field).offset as i64))
    }

    pub fn object_type(self, program: &Program) -> Type {
        self.field.map_or(self.ty, |field| program[field].ty)
    }

    pub fn part(self, program: &Program, part: Part) -> Self {
        let pointer = self.address(program);
        match part.field {
            Some(field) => {
                Self { pointer, ty: program[program[field].record].ty, field: Some(field), ..self }
            }
            None => Self { pointer: pointer.advanced(part.offset as i64), ty: part.ty, field: None, ..self },
        }
    }

    pub fn member(self, program: &Program, field: FieldId) -> Self {
        self.part(program, Part::of_field(program, field))
    }
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn place(&mut self, expression: Operand<'a>) -> Evaluated<Place<'a>> {
        let (ty, at) = (expression.ty, expression.at);
        self.charge(1).at(at)?;
        match expression.kind {
            _ if ty.is_error() => Err(Reason::Erroneous).at(at),
            ExpressionKind::Variable(id) => self.variable(id, ty).at(at),
            ExpressionKind::Function(id) => Ok(Place::outside(AddressBase::Function(id), ty)),
            ExpressionKind::String(bytes) => {
                let width = Part::at(self.program(), ty, 1).at(at)?.offset;
                Ok(Place::outside(AddressBase::String(bytes, width as u8), ty))
            }
            ExpressionKind::Field(object, field) => {
                let place = self.place(object)?.member(self.program(), field);
                self.through_reference(place).at(at)
            }
            ExpressionKind::FieldThroughPointer(object, field) => {
                let (address, Value::FieldPointer(field)) = (self.pointer(object)?, self.value(field)?)
                else {
                    return Err(Reason::NullAccess).at(at);
                };
                let home = self.program()[self.program()[field].record].ty;
                let address = address.advanced(self.class_distance(object.ty, home).at(at)?);
                Ok(Place::at(address, home).member(self.program(), field))
            }
            ExpressionKind::Index(pointer, index) => self.element(pointer, index, ty),
            ExpressionKind::Temporary(value, lifetime) => {
                Ok(Place::of_object(self.materialize(ty, value, lifetime)?, ty))
            }
            ExpressionKind::DefaultMember(value) => self.in_default_member(|this| this.place(value)),
            ExpressionKind::Convert(Conversion::Dynamic, operand) => {
                let object = self.pointer(operand)?;
                match self.dynamic_cast(object, operand.ty, ty).at(at)? {
                    Pointer { base: Base::NULL, .. } => Err(Reason::FailedCast(ty)).at(at),
                    found => Ok(Place::at(found, ty)),
                }
            }
            ExpressionKind::TypeInfo(described) => Ok(Place::outside(AddressBase::TypeInfo(described), ty)),
            ExpressionKind::DynamicTypeInfo(operand) => {
                let object = self.pointer(operand)?;
                Ok(Place::outside(
                    AddressBase::TypeInfo(self.most_derived(object, operand.ty).at(at)?.ty),
                    ty,
                ))
            }
            ExpressionKind::Throw(_) => Err(Reason::Throw).at(at),
            ExpressionKind::Convert(Conversion::Identity, operand) => self.place(operand),
            ExpressionKind::Convert(Conversion::ToBase | Conversion::ToDerived, operand) => {
                let distance = self.class_distance(operand.ty, ty).at(at)?;
                Ok(Place::at(self.pointer(operand)?.advanced(distance), ty))
            }
            ExpressionKind::Convert(Conversion::Reinterpret, operand)
            | ExpressionKind::Dereference(operand) => Ok(Place::at(self.pointer(operand)?, ty)),
            ExpressionKind::Assign(..) | ExpressionKind::CompoundAssign(_) | ExpressionKind::Step(..) => {
                self.update(expression).map(|(place, _)| place)
            }
            ExpressionKind::Conditional(..) | ExpressionKind::Comma(..) => {
                let result = self.deciding_operand(expression)?;
                self.place(result)
            }
            ExpressionKind::Call(call) => Ok(Place::at(self.call(call, None, at)?.pointer().at(at)?, ty)),
            _ => Err(Reason::InvalidExpression).at(at),
        }
    }

    fn variable(&mut self, id: VariableId, ty: Type) -> Result<Place<'a>, Reason> {
        let declared = self.program()[id].ty;
        if let Some(object) = self.local(id) {
            return self.through_reference(Place::of_object(object, declared));
        }
        if self.program().types.referent(declared).is_none() {
            return Ok(Place::of_variable(id, ty));
        }
        let referent = self.known_value(id).and_then(|value| value.pointer());
        Ok(Place::at(referent.unwrap_or(Base::Referent(id).start()), ty))
    }

    fn through_reference(&mut self, place: Place<'a>) -> Result<Place<'a>, Reason> {
        match self.program().types.referent(place.object_type(self.program())) {
            Some(referent) if place.pointer.base == Base::Unknown => {
                Ok(Place::at(Base::Unknown.start(), referent))
            }
            Some(referent) => Ok(Place::at(self.read(place)?.pointer()?, referent)),
            None => Ok(place),
        }
    }

    fn element(&mut self, pointer: Operand<'a>, index: Operand<'a>, ty: Type) -> Evaluated<Place<'a>> {
        let (first, length) = match pointer.kind {
            ExpressionKind::Convert(Conversion::Decay, array) => {
                (self.place(array)?, array_length(self.program(), array.ty))
            }
            _ => (Place::at(self.pointer(pointer)?, ty), None),
        };
        let position = self.integer(index)?;
        let start = first.address(self.program());
        let element = self.offset(start, pointer.ty, position).at(index.at)?;
        let overruns = length.is_some_and(|length| !(0..length.into()).contains(&position));
        Ok(Place { is_out_of_bounds: first.is_out_of_bounds || overruns, ..Place::at(element, ty) })
    }
}

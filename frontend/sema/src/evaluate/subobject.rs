//! Finds the part of an object that a place denotes.
//!
//! A pointer is an object and a count of bytes, as a linker sees it. An access walks down from the whole
//! object until it meets a part of the place's type at that offset, and is not constant if there is none.

use super::Reason;
use super::place::Place;
use super::value::Value;
use crate::tree::{Extent, Field, FieldId, IntegerShape, Program, RecordId, RecordKey, Type, TypeKind};

/// A field of a record, or an element of an array.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub position: u64,
    pub ty: Type,
    /// In bytes, from the start of the record or array.
    pub offset: u64,
    pub field: Option<FieldId>,
}

impl Part {
    pub fn at(program: &Program, whole: Type, position: u64) -> Result<Self, Reason> {
        match program.types.kind(whole) {
            TypeKind::Record(record) => {
                Ok(Self::of_field(program, program[record].fields[position as usize]))
            }
            TypeKind::Array(ty, _) => {
                let stride = program.layout_of(ty).ok_or(Reason::InvalidExpression)?.size;
                Ok(Self { position, ty, offset: position.wrapping_mul(stride), field: None })
            }
            _ => Err(Reason::Erroneous),
        }
    }

    pub fn of_field(program: &Program, id: FieldId) -> Self {
        let field = &program[id];
        Self { position: field.index.into(), ty: field.ty, offset: field.bit_offset / 8, field: Some(id) }
    }
}

/// The length of an array, if it is known.
pub(super) fn array_length(program: &Program, ty: Type) -> Option<u64> {
    if let TypeKind::Array(_, Extent::Known(length)) = program.types.kind(ty) { Some(length) } else { None }
}

/// What is left of `value` once it is stored in `field`, which may be a bit-field.
pub(super) fn fitted<'a>(
    program: &Program,
    field: Option<FieldId>,
    value: Value<'a>,
) -> Result<Value<'a>, Reason> {
    let Some((ty, Some(bits))) = field.map(|field| (program[field].ty, program[field].bit_width)) else {
        return Ok(value);
    };
    let shape = program.integer_shape(ty).ok_or(Reason::Erroneous)?;
    Ok(Value::Integer(IntegerShape { bits: bits.clamp(1, shape.bits), ..shape }.wrap(value.integer()?)))
}

/// Whether the object was made by this evaluation. Otherwise its `mutable` fields may have changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Evaluation,
    Program,
}

/// The remainder of a walk: a record or array's type, and what to find in it.
#[derive(Clone, Copy)]
pub(super) struct Walk<'p, 'a> {
    program: &'p Program<'a>,
    whole: Type,
    offset: u64,
    wanted: Type,
    /// The field of `wanted` to finish with.
    field: Option<FieldId>,
}

impl<'p, 'a> Walk<'p, 'a> {
    pub fn new(program: &'p Program<'a>, whole: Type, place: Place) -> Result<Self, Reason> {
        let offset = u64::try_from(place.pointer.offset).map_err(|_| Reason::OutOfBounds)?;
        Ok(Self { program, whole, offset, wanted: place.ty, field: place.field })
    }

    pub fn read(self, value: &Value<'a>, origin: Origin) -> Result<Value<'a>, Reason> {
        let Some((part, rest)) = self.next(value)? else { return Ok(value.clone()) };
        if let Some(field) = part.field {
            let Field { record, is_mutable, .. } = self.program[field];
            if is_mutable && origin == Origin::Program {
                return Err(Reason::Mutable(field));
            }
            if let Some(active) = self.active_member(record, value).filter(|&active| active != field) {
                return Err(Reason::InactiveMember(active));
            }
        }
        rest.read(&value.part(self.program, part.position, part.ty), origin)
    }

    /// The part to be written to. Each union on the way makes it, or what holds it, the active member.
    pub fn open<'v>(self, value: &'v mut Value<'a>) -> Result<&'v mut Value<'a>, Reason> {
        let Some((part, rest)) = self.next(value)? else { return Ok(value) };
        let replaces_member = part.field.is_some_and(|field| {
            self.active_member(self.program[field].record, value).is_some_and(|active| active != field)
        });
        if replaces_member {
            *value = Value::Uninitialized;
        }
        let parts = value.thaw(self.program, self.whole);
        rest.open(parts.written.entry(part.position).or_insert_with(|| parts.rest.clone()))
    }

    /// The part of `value` to enter and the walk within it, or nothing on arrival.
    fn next(self, value: &Value) -> Result<Option<(Part, Self)>, Reason> {
        if self.offset == 0 && self.is_wanted_type() {
            let Some(field) = self.field else { return Ok(None) };
            let part = Part::of_field(self.program, field);
            return Ok(Some((part, Self { whole: part.ty, wanted: part.ty, field: None, ..self })));
        }
        let part = match self.program.types.kind(self.whole) {
            TypeKind::Array(..) => Some(self.element()?),
            TypeKind::Record(record) if self.program[record].key == RecordKey::Union => {
                self.union_member(record, value)
            }
            TypeKind::Record(record) => self.struct_member(record),
            _ => None,
        };
        let part = part.ok_or_else(|| self.failure())?;
        Ok(Some((part, self.within(part))))
    }

    fn within(self, part: Part) -> Self {
        Self { whole: part.ty, offset: self.offset - part.offset, ..self }
    }

    /// Pointers of any type hold the same values, and a conversion may have added qualifiers deep in one.
    fn is_wanted_type(self) -> bool {
        let types = &self.program.types;
        self.whole.unqualified() == self.wanted.unqualified()
            || (types.pointee(self.whole).is_some() && types.pointee(self.wanted).is_some())
    }

    fn failure(self) -> Reason {
        let is_inside = self.program.layout_of(self.whole).is_some_and(|layout| self.offset < layout.size);
        if is_inside { Reason::Reinterpreted(self.wanted.unqualified()) } else { Reason::OutOfBounds }
    }

    fn element(self) -> Result<Part, Reason> {
        let stride = Part::at(self.program, self.whole, 1)?.offset;
        let position = self.offset.checked_div(stride).unwrap_or(0);
        if array_length(self.program, self.whole).is_some_and(|length| position >= length) {
            return Err(Reason::OutOfBounds);
        }
        Part::at(self.program, self.whole, position)
    }

    fn struct_member(self, record: RecordId) -> Option<Part> {
        let fields = &self.program[record].fields;
        let started = fields.partition_point(|&field| self.program[field].bit_offset / 8 <= self.offset);
        self.addressable(*fields[..started].last()?)
    }

    /// The active member if the place lies in it, and otherwise the first that the place lies in.
    fn union_member(self, record: RecordId, value: &Value) -> Option<Part> {
        let members = self.program[record].fields.iter().copied();
        let candidates = self.active_member(record, value).into_iter().chain(members);
        candidates.filter_map(|field| self.addressable(field)).find(|&part| self.within(part).can_arrive())
    }

    fn can_arrive(self) -> bool {
        self.next(&Value::Zero).is_ok_and(|next| next.is_none_or(|(_, rest)| rest.can_arrive()))
    }

    fn addressable(self, field: FieldId) -> Option<Part> {
        self.program[field].bit_width.is_none().then(|| Part::of_field(self.program, field))
    }

    fn active_member(self, record: RecordId, value: &Value) -> Option<FieldId> {
        let record = &self.program[record];
        if record.key != RecordKey::Union {
            return None;
        }
        value.active_member().map(|position| record.fields[position as usize])
    }
}

//! Finds the part of an object that a place denotes.
//!
//! A pointer is an object and a count of bytes, as a linker sees it. An access walks down from the whole
//! object until it meets a part of the place's type at that offset, and is not constant if there is none.

use smallvec::SmallVec;

use super::Reason;
use super::place::Place;
use super::value::Value;
use crate::tree::{
    Extent, Field, FieldId, IntegerShape, Program, RecordId, RecordKey, Type, TypeKind, VectorType,
};

/// A field or base of a record, or an element of an array.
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
                Ok(match (position as usize).checked_sub(program[record].fields.len()) {
                    Some(base) => Self::of_base(program, record, base),
                    None => Self::of_field(program, program[record].fields[position as usize]),
                })
            }
            TypeKind::Array(ty, _)
            | TypeKind::Complex(ty)
            | TypeKind::Vector(VectorType { element: ty, .. }) => {
                let stride = program.layout_of(ty).ok_or(Reason::InvalidExpression)?.size;
                Ok(Self { position, ty, offset: position.wrapping_mul(stride), field: None })
            }
            _ => Err(Reason::Erroneous),
        }
    }

    pub fn of_base(program: &Program, derived: RecordId, index: usize) -> Self {
        let (base, offset) = program[derived].base_at(index);
        let position = (program[derived].fields.len() + index) as u64;
        Self { position, ty: program[base].ty, offset, field: None }
    }

    pub fn of_field(program: &Program, id: FieldId) -> Self {
        let field = &program[id];
        Self { position: field.index.into(), ty: field.ty, offset: field.bit_offset / 8, field: Some(id) }
    }
}

/// The length of an array, if it is known.
pub(super) fn array_length(program: &Program, ty: Type) -> Option<u64> {
    if let TypeKind::Array(_, Extent::Known(length)) = program.types.kind(ty) {
        Some(length)
    } else {
        program.types.lanes(ty).map(|(_, length)| length)
    }
}

/// A `mutable` field that a copy of an object of type `ty` would read.
fn mutable_field(program: &Program, ty: Type) -> Option<FieldId> {
    let class = &program[program.types.record(program.types.innermost_element(ty))?];
    let is_empty = |ty| program.types.record(ty).is_some_and(|inner| program[inner].as_base.is_empty);
    let mut fields = class.fields.iter().copied().filter(|&field| !is_empty(program[field].ty));
    fields
        .find_map(|field| {
            if program[field].is_mutable { Some(field) } else { mutable_field(program, program[field].ty) }
        })
        .or_else(|| class.bases.iter().find_map(|base| mutable_field(program, program[base.record].ty)))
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
    pub program: &'p Program<'a>,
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
        let Some((part, rest)) = self.next(value)? else {
            return match origin {
                Origin::Program if let Some(field) = mutable_field(self.program, self.whole) => {
                    Err(Reason::Mutable(field))
                }
                _ => Ok(value.clone()),
            };
        };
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

    /// Whether the place is `const`, given whether the whole is. Fails if it lies in an inactive member of a union
    /// that is not among those `named`.
    pub fn is_const_target(
        self,
        value: &Value<'a>,
        is_const: bool,
        named: &[FieldId],
    ) -> Result<bool, Reason> {
        let Some((part, rest)) = self.next(value)? else { return Ok(is_const) };
        if let Some(field) = part.field
            && let Some(active) = self.active_member(self.program[field].record, value)
            && active != field
        {
            return if named.contains(&field) { Ok(is_const) } else { Err(Reason::InactiveTarget(active)) };
        }
        let is_const = match part.field {
            Some(field) => part.ty.is_const() || (is_const && !self.program[field].is_mutable),
            None => is_const,
        };
        rest.is_const_target(&value.part(self.program, part.position, part.ty), is_const, named)
    }

    /// The type of the object that the wanted class is, or is a base of, and its offset in there.
    pub fn most_derived(self, value: &Value<'a>) -> Result<(Type, u64), Reason> {
        Ok(self.innermost_member(value)?.unwrap_or((self.whole, self.offset)))
    }

    /// The last field or element on the way, and the offset that remains there.
    fn innermost_member(self, value: &Value<'a>) -> Result<Option<(Type, u64)>, Reason> {
        let Some((part, rest)) = self.next(value)? else { return Ok(None) };
        let is_base = part.field.is_none() && self.program.types.record(self.whole).is_some();
        let inner = rest.innermost_member(&value.part(self.program, part.position, part.ty))?;
        Ok(inner.or((!is_base).then_some((rest.whole, rest.offset))))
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
        if self.has_arrived() {
            let Some(field) = self.field else { return Ok(None) };
            let part = Part::of_field(self.program, field);
            return Ok(Some((part, Self { whole: part.ty, wanted: part.ty, field: None, ..self })));
        }
        let part = match self.candidates(value)[..] {
            [only] => Some(only),
            ref several => several.iter().copied().find(|&part| self.within(part).can_arrive()),
        };
        let part = part.ok_or_else(|| self.failure())?;
        Ok(Some((part, self.within(part))))
    }

    fn within(self, part: Part) -> Self {
        Self { whole: part.ty, offset: self.offset - part.offset, ..self }
    }

    /// Pointers of any type hold the same values, and a conversion may have added qualifiers deep in one.
    fn has_arrived(self) -> bool {
        let types = &self.program.types;
        let are_pointers = || types.pointee(self.whole).is_some() && types.pointee(self.wanted).is_some();
        self.offset == 0 && (self.whole.unqualified() == self.wanted.unqualified() || are_pointers())
    }

    fn failure(self) -> Reason {
        let is_inside = self.program.layout_of(self.whole).is_some_and(|layout| self.offset < layout.size);
        if is_inside { Reason::Reinterpreted(self.wanted.unqualified()) } else { Reason::OutOfBounds }
    }

    /// The parts that the place may lie in. A union's active member comes first.
    fn candidates(self, value: &Value) -> SmallVec<[Part; 2]> {
        let program = self.program;
        let Some(record) = program.types.record(self.whole) else {
            return self.element().into_iter().collect();
        };
        let fields = &program[record].fields;
        if program[record].key == RecordKey::Union {
            let members = self.active_member(record, value).into_iter().chain(fields.iter().copied());
            return members.filter_map(|field| self.addressable(field)).collect();
        }
        let fields = if program[record].as_base.has_overlapping_fields {
            fields
        } else {
            let started = fields.partition_point(|&field| program[field].bit_offset / 8 <= self.offset);
            &fields[started.saturating_sub(1)..started]
        };
        let fields = fields.iter().filter_map(|&field| self.addressable(field));
        let bases = (0..program[record].bases.len()).map(|index| Part::of_base(program, record, index));
        fields.chain(bases).filter(|part| part.offset <= self.offset).collect()
    }

    fn element(self) -> Option<Part> {
        let stride = Part::at(self.program, self.whole, 1).ok()?.offset;
        let position = self.offset.checked_div(stride).unwrap_or(0);
        let is_inside = array_length(self.program, self.whole).is_none_or(|length| position < length);
        Part::at(self.program, self.whole, position).ok().filter(|_| is_inside)
    }

    fn can_arrive(self) -> bool {
        self.has_arrived() || self.candidates(&Value::Zero).iter().any(|&part| self.within(part).can_arrive())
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

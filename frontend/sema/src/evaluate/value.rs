//! Values during an evaluation. Unlike constants they can change, be uninitialised, and point at locals.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Reason;
use super::memory::ObjectId;
use crate::tree::{
    AddressBase, Constant, FieldId, FloatBits, FunctionId, Program, Type, TypeKind, VariableId,
};

#[derive(Clone, Debug)]
pub(super) enum Value<'a> {
    Uninitialized,
    /// Of any type in memory. As an operand it is `void`, `nullptr` or a null pointer to member.
    Zero,
    Integer(i128),
    Float(FloatBits),
    /// Also a reference, and a 64-bit integer that was cast from a pointer.
    Pointer(Pointer<'a>),
    FieldPointer(FieldId),
    MethodPointer(FunctionId),
    /// An array of characters that has not been written to.
    String(&'a [u8]),
    /// A record or an array that has not been written to.
    Frozen(&'a [(u64, Constant<'a>)]),
    Parts(Box<Parts<'a>>),
}

/// The fields of a record or the elements of an array. It is sparse, so a huge array costs nothing.
#[derive(Clone, Debug)]
pub(super) struct Parts<'a> {
    pub written: BTreeMap<u64, Value<'a>>,
    /// The value of each part that is not in `written`.
    pub rest: Value<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pointer<'a> {
    pub base: Base<'a>,
    /// In bytes.
    pub offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Base<'a> {
    /// Something that exists without this evaluation. It may be an automatic variable.
    Outside(AddressBase<'a>),
    Object(ObjectId),
    /// By its position among the evaluation's allocations.
    Heap(usize),
    /// What a reference of the function around the expression is bound to. It is equal to itself.
    Referent(VariableId),
    /// Any other object that is only known at run time, such as `*this`.
    Unknown,
}

impl<'a> Base<'a> {
    pub const NULL: Self = Self::Outside(AddressBase::Null);

    pub const fn start(self) -> Pointer<'a> {
        Pointer { base: self, offset: 0 }
    }
}

impl Pointer<'_> {
    pub fn advanced(self, bytes: i64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

impl<'a> From<Constant<'a>> for Value<'a> {
    fn from(constant: Constant<'a>) -> Self {
        match constant {
            Constant::Zero => Self::Zero,
            Constant::Integer(value) => Self::Integer(value),
            Constant::Float(value) => Self::Float(value),
            Constant::Address(address) => {
                Self::Pointer(Base::Outside(address.base).start().advanced(address.offset))
            }
            Constant::FieldPointer(field) => Self::FieldPointer(field),
            Constant::String(bytes) => Self::String(bytes),
            Constant::Aggregate(parts) => Self::Frozen(parts),
            Constant::MethodPointer(method) => Self::MethodPointer(method),
        }
    }
}

impl<'a> Value<'a> {
    pub fn zero(program: &Program, ty: Type) -> Self {
        match program.types.kind(ty) {
            TypeKind::Bool | TypeKind::Integer(_) | TypeKind::BitInt(_) | TypeKind::Enum(_) => {
                Self::Integer(0)
            }
            TypeKind::Float(_) => Self::Float(FloatBits::ZERO),
            TypeKind::Pointer(_) => Self::Pointer(Base::NULL.start()),
            _ => Self::Zero,
        }
    }

    pub fn integer(&self) -> Result<i128, Reason> {
        match self {
            Self::Integer(value) => Ok(*value),
            Self::Pointer(_) => Err(Reason::AddressAsNumber),
            _ => Err(Reason::Erroneous),
        }
    }

    pub fn float(&self) -> Result<FloatBits, Reason> {
        if let Self::Float(value) = self { Ok(*value) } else { Err(Reason::Erroneous) }
    }

    pub fn pointer(&self) -> Result<Pointer<'a>, Reason> {
        match *self {
            Self::Pointer(pointer) => Ok(pointer),
            Self::Zero => Ok(Base::NULL.start()),
            Self::Integer(value) => Ok(Base::NULL.start().advanced(value as i64)),
            _ => Err(Reason::Erroneous),
        }
    }

    /// The field or element at `position`, which is of type `ty`.
    pub fn part(&self, program: &Program, position: u64, ty: Type) -> Cow<'_, Self> {
        match self {
            Self::Parts(parts) => Cow::Borrowed(parts.written.get(&position).unwrap_or(&parts.rest)),
            Self::Frozen(parts) => {
                let found = parts.binary_search_by_key(&position, |&(position, _)| position);
                Cow::Owned(found.map_or(Self::Zero, |index| parts[index].1.into()))
            }
            Self::String(bytes) => Cow::Owned(character(program, bytes, position, ty)),
            uniform => Cow::Borrowed(uniform),
        }
    }

    /// Makes a record or an array of type `ty` ready to be written to.
    pub fn thaw(&mut self, program: &Program, ty: Type) -> &mut Parts<'a> {
        if !matches!(self, Self::Parts(_)) {
            let written = match (&*self, program.types.element(ty)) {
                (Self::Frozen(parts), _) => {
                    parts.iter().map(|&(position, part)| (position, part.into())).collect()
                }
                (Self::String(bytes), Some(element)) => (0..(bytes.len() / width(program, element)) as u64)
                    .map(|position| (position, character(program, bytes, position, element)))
                    .collect(),
                _ => BTreeMap::new(),
            };
            let rest = if matches!(self, Self::Uninitialized) { Self::Uninitialized } else { Self::Zero };
            *self = Self::Parts(Box::new(Parts { written, rest }));
        }
        let Self::Parts(parts) = self else { unreachable!("the value has just been split into parts") };
        parts
    }

    /// The position of a union's active member. A union that is all zero does not say which it is.
    pub fn active_member(&self) -> Option<u64> {
        match self {
            Self::Parts(parts) => parts.written.keys().next().copied(),
            Self::Frozen(parts) => parts.first().map(|&(position, _)| position),
            _ => None,
        }
    }

    /// How many values a copy of this one makes.
    pub fn part_count(&self) -> u64 {
        match self {
            Self::Parts(parts) => parts.written.values().chain([&parts.rest]).map(Self::part_count).sum(),
            _ => 1,
        }
    }

    pub fn points_into(&self, base: Base) -> bool {
        match self {
            Self::Pointer(pointer) => pointer.base == base,
            Self::Parts(parts) => {
                parts.written.values().chain([&parts.rest]).any(|part| part.points_into(base))
            }
            _ => false,
        }
    }
}

fn width(program: &Program, character: Type) -> usize {
    program.layout_of(character).map_or(1, |layout| layout.size as usize)
}

/// Characters past the end of `bytes` are zero.
fn character<'a>(program: &Program, bytes: &[u8], position: u64, ty: Type) -> Value<'a> {
    let bytes = bytes.chunks(width(program, ty)).nth(position as usize).unwrap_or_default();
    let unit = bytes.iter().rev().fold(0, |unit, &byte| unit << 8 | i128::from(byte));
    Value::Integer(program.integer_shape(ty).map_or(unit, |shape| shape.wrap(unit)))
}

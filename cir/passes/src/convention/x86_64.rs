//! The System V convention for x86-64 (section 3.2.3 of its psABI), without AVX.
//!
//! The psABI decides which registers hold a value. Among the LLVM types that would reach those registers, this
//! picks the ones that clang picks. Where the two compilers pass a vector differently, it follows gcc.

use std::ops::Range;

use chevronc_cir::{
    AddressSpace, Align, FloatKind, Indirection, IntType, MemberKind, RecordPassing, Type, TypeId, Types,
};
use smallvec::smallvec;

use super::plan::{Passing, Piece, Pieces, Plan, Signature};
use super::shape::{data_members, single_element, stored_members};

pub const EIGHTBYTE: u64 = 8;
pub const INTEGER_REGISTERS: u64 = 6;
pub const SSE_REGISTERS: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    None,
    Integer,
    Sse,
    /// The upper half of the SSE register that holds the eightbyte before.
    SseUp,
    X87,
    X87Up,
    Memory,
}

impl Class {
    fn merge(self, other: Class) -> Class {
        match (self, other) {
            _ if self == other => self,
            (Class::None, class) | (class, Class::None) => class,
            (Class::Memory, _) | (_, Class::Memory) => Class::Memory,
            (Class::Integer, _) | (_, Class::Integer) => Class::Integer,
            (Class::X87 | Class::X87Up, _) | (_, Class::X87 | Class::X87Up) => Class::Memory,
            _ => Class::Sse,
        }
    }
}

/// The classes of a value's two eightbytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classes(pub [Class; 2]);

impl Classes {
    const MEMORY: Classes = Classes([Class::Memory; 2]);

    pub fn of(types: &Types, ty: TypeId) -> Classes {
        if types.size_of(ty) > 2 * EIGHTBYTE {
            return Classes::MEMORY;
        }
        let mut classes = Classes([Class::None; 2]);
        classes.add(types, ty, 0);
        match classes.0 {
            [Class::Memory, _] | [_, Class::Memory] => Classes::MEMORY,
            [low, Class::X87Up] if low != Class::X87 => Classes::MEMORY,
            [low, Class::SseUp] if low != Class::Sse => Classes([low, Class::Sse]),
            _ => classes,
        }
    }

    pub fn count(self, class: Class) -> u64 {
        self.0.iter().filter(|&&own| own == class).count() as u64
    }

    /// The x87's registers hold results, but no arguments.
    pub fn is_argument_in_memory(self) -> bool {
        matches!(self.0[0], Class::Memory | Class::X87)
    }

    fn add(&mut self, types: &Types, ty: TypeId, offset: u64) {
        let size = types.size_of(ty);
        if !offset.is_multiple_of(types.source_align_of(ty).bytes()) {
            *self = Classes::MEMORY;
        }
        match types[ty] {
            _ if size == 0 => {}
            Type::Array { element, length } => {
                (0..length)
                    .for_each(|index| self.add(types, element, offset + index * types.size_of(element)));
            }
            Type::Record(_) => data_members(types, ty).for_each(|(at, member)| match member.kind {
                MemberKind::Bitfield => self.mark(offset + at, types.size_of(member.ty), [Class::Integer; 2]),
                _ => self.add(types, member.ty, offset + at),
            }),
            Type::Float(FloatKind::LongDouble) => self.mark(offset, size, [Class::X87, Class::X87Up]),
            Type::Vector { element, length: 1 } if types.as_float(element).is_some() => {
                *self = Classes::MEMORY
            }
            Type::Vector { element, .. } if size < EIGHTBYTE && types.as_float(element).is_none() => {
                self.mark(offset, size, [Class::Integer; 2])
            }
            Type::Float(_) | Type::Vector { .. } => self.mark(offset, size, [Class::Sse, Class::SseUp]),
            _ => self.mark(offset, size, [Class::Integer; 2]),
        }
    }

    /// Gives the first of `classes` to the eightbyte where a scalar starts, and the second to one that it reaches.
    fn mark(&mut self, offset: u64, size: u64, classes: [Class; 2]) {
        let touched = (offset / EIGHTBYTE) as usize..=((offset + size - 1) / EIGHTBYTE).min(1) as usize;
        for (own, class) in self.0[touched].iter_mut().zip(classes) {
            *own = own.merge(class);
        }
    }
}

struct FreeRegisters {
    integer: u64,
    sse: u64,
}

pub fn plan(types: &mut Types, signature: &Signature) -> Plan {
    let result = result(types, signature.result);
    let address = u64::from(matches!(result, Passing::Memory { .. }));
    let mut free = FreeRegisters { integer: INTEGER_REGISTERS - address, sse: SSE_REGISTERS };
    Plan { result, arguments: signature.arguments.iter().map(|&ty| argument(types, ty, &mut free)).collect() }
}

fn result(types: &mut Types, ty: TypeId) -> Passing {
    if ty == TypeId::VOID {
        return Passing::Direct(None);
    }
    match Classes::of(types, ty) {
        // The psABI's class COMPLEX_X87, whose parts come back in %st0 and %st1.
        _ if is_complex_long_double(types, ty) => Passing::Pieces(
            data_members(types, ty).map(|(offset, part)| Piece { ty: part.ty, offset }).collect(),
        ),
        Classes::MEMORY => in_memory(Indirection::StructReturn, ty, types.source_align_of(ty)),
        classes => in_registers(types, ty, classes),
    }
}

fn is_complex_long_double(types: &Types, ty: TypeId) -> bool {
    types.as_record(ty).is_some_and(|record| record.abi.passing == RecordPassing::Complex)
        && types.member_type(ty, 0) == Some(TypeId::LONG_DOUBLE)
}

fn argument(types: &mut Types, ty: TypeId, free: &mut FreeRegisters) -> Passing {
    let classes = Classes::of(types, ty);
    let (integer, sse) = (classes.count(Class::Integer), classes.count(Class::Sse));
    if classes.is_argument_in_memory() || integer > free.integer || sse > free.sse {
        return on_stack(types, ty, free);
    }
    free.integer -= integer;
    free.sse -= sse;
    in_registers(types, ty, classes)
}

fn on_stack(types: &mut Types, ty: TypeId, free: &FreeRegisters) -> Passing {
    let (size, align) = (types.size_of(ty), stack_align(types, ty));
    let is_native = match types[ty] {
        Type::Record(_) | Type::Array { .. } => false,
        Type::Vector { .. } => size == 2 * EIGHTBYTE,
        Type::Int(int) => !int.bit_precise,
        _ => true,
    };
    if is_native {
        // LLVM runs out of registers at the same argument.
        Passing::promoted(types, ty)
    } else if free.integer == 0 && align.bytes() == EIGHTBYTE && size <= EIGHTBYTE {
        Passing::one_piece(unsigned(types, size))
    } else {
        in_memory(Indirection::ByValue, ty, align)
    }
}

pub fn stack_align(types: &Types, ty: TypeId) -> Align {
    types.source_align_of(ty).max(Align::new(EIGHTBYTE))
}

fn in_memory(indirection: Indirection, ty: TypeId, align: Align) -> Passing {
    Passing::Memory { indirection, ty, align, space: AddressSpace::Default, is_constant: false }
}

fn in_registers(types: &mut Types, ty: TypeId, classes: Classes) -> Passing {
    let is_split = match types[ty] {
        Type::Record(_) | Type::Array { .. } => true,
        Type::Vector { .. } => types.size_of(ty) <= EIGHTBYTE,
        Type::Int(int) => int.bit_precise && int.bits > 32,
        _ => false,
    };
    if is_split { Passing::Pieces(pieces(types, ty, classes)) } else { Passing::promoted(types, ty) }
}

fn pieces(types: &mut Types, ty: TypeId, classes: Classes) -> Pieces {
    let whole = match classes.0 {
        [Class::X87, _] => Some(TypeId::LONG_DOUBLE),
        [_, Class::SseUp] => single_element(types, ty).or_else(|| Some(types.vector(TypeId::DOUBLE, 2))),
        _ => scalar_at(types, ty, 0).filter(|&first| first == TypeId::S128 || first == TypeId::U128),
    };
    if let Some(ty) = whole {
        return smallvec![Piece { ty, offset: 0 }];
    }
    let piece = |(class, offset)| match class {
        Class::Integer => Some(Piece { ty: integer_piece(types, ty, offset), offset }),
        Class::Sse => Some(Piece { ty: sse_piece(types, ty, offset), offset }),
        _ => None,
    };
    let mut pieces: Pieces = classes.0.into_iter().zip([0, EIGHTBYTE]).filter_map(piece).collect();
    // As a pair, the two must lie an eightbyte apart.
    if let [low, high] = &mut pieces[..]
        && types.align_of(high.ty).round_up(types.size_of(low.ty)) != EIGHTBYTE
    {
        low.ty = if classes.0[0] == Class::Sse { TypeId::DOUBLE } else { TypeId::U64 };
    }
    pieces
}

/// The integer or pointer that is alone in the eightbyte, or else an integer that covers what is left of `ty`.
fn integer_piece(types: &mut Types, ty: TypeId, offset: u64) -> TypeId {
    let scalar =
        scalar_at(types, ty, offset).map(|scalar| if scalar == TypeId::BOOL { TypeId::U8 } else { scalar });
    let stands_alone = |&scalar: &TypeId| match types[scalar] {
        Type::Pointer { .. } => true,
        Type::Int(IntType { bits: bits @ (8 | 16 | 32 | 64), .. }) => {
            !has_data_in(types, ty, offset + u64::from(bits / 8)..offset + EIGHTBYTE)
        }
        _ => false,
    };
    let left = types.size_of(ty) - offset;
    scalar.filter(stands_alone).unwrap_or_else(|| unsigned(types, left.min(EIGHTBYTE)))
}

fn sse_piece(types: &mut Types, ty: TypeId, offset: u64) -> TypeId {
    let float_at = |at: u64| {
        let scalar = scalar_at(types, ty, offset + at)?;
        types.as_float(scalar).map(|_| scalar)
    };
    let Some(first) = float_at(0).filter(|&first| types.size_of(first) < EIGHTBYTE) else {
        return TypeId::DOUBLE;
    };
    let is_half = types.size_of(first) == 2;
    match (float_at(2).filter(|_| is_half), float_at(4)) {
        (None, None) => first,
        (Some(_), None) => types.vector(first, 2),
        (Some(_), Some(_)) => types.vector(first, 4),
        (None, Some(TypeId::FLOAT)) if !is_half => types.vector(first, 2),
        (None, Some(_)) => types.vector(TypeId::F16, 4),
    }
}

fn unsigned(types: &mut Types, bytes: u64) -> TypeId {
    types.int(IntType::unsigned(bytes as u8 * 8))
}

/// The scalar or vector that starts `offset` bytes into the LLVM type that stands for `ty`.
fn scalar_at(types: &Types, ty: TypeId, offset: u64) -> Option<TypeId> {
    match types[ty] {
        _ if offset >= types.size_of(ty) => None,
        Type::Array { element, .. } => scalar_at(types, element, offset % types.size_of(element)),
        Type::Record(_) => {
            let (at, member) = stored_members(types, ty).into_iter().rfind(|&(at, _)| at <= offset)?;
            // clang counts all of a bit-field's declared type as data, which is as a rule the whole piece.
            scalar_at(types, member.ty, offset - at).filter(|_| member.kind != MemberKind::Bitfield)
        }
        _ => (offset == 0).then_some(ty),
    }
}

fn has_data_in(types: &Types, ty: TypeId, bytes: Range<u64>) -> bool {
    let within = |part, at: u64| {
        has_data_in(types, part, bytes.start.saturating_sub(at)..bytes.end.saturating_sub(at))
    };
    match types[ty] {
        _ if bytes.is_empty() || bytes.start >= types.size_of(ty) => false,
        Type::Array { element, length } => {
            (0..length).any(|index| within(element, index * types.size_of(element)))
        }
        Type::Record(_) => data_members(types, ty).any(|(at, member)| within(member.ty, at)),
        _ => true,
    }
}

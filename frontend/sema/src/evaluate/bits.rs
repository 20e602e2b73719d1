//! `__builtin_bit_cast`: a value is laid out as it would be in memory, and read back as another type.

use super::subobject::{Part, array_length};
use super::value::Value;
use super::{Evaluator, Reason};
use crate::tree::{FloatBits, FloatKind, IntegerShape, Program, RecordKey, Type, TypeKind};

/// Least significant first. Padding, and what was never initialised, is unknown.
type Bits = [Option<bool>];

const SIZE_LIMIT: u64 = 1 << 20;
const X87_WIDTH: usize = 80;

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn bit_cast(&mut self, value: &Value<'a>, from: Type, to: Type) -> Result<Value<'a>, Reason> {
        let size = Some(self.size_of(from)?).filter(|&size| size <= SIZE_LIMIT).ok_or(Reason::TooLarge)?;
        self.charge(size)?;
        let mut bits = vec![None; size as usize * 8];
        encode(self.program(), value, from, &mut bits)?;
        match decode(self.program(), to, &bits)? {
            Value::Uninitialized => Err(Reason::Uninitialized),
            value => Ok(value),
        }
    }
}

fn encode(program: &Program, value: &Value, ty: Type, bits: &mut Bits) -> Result<(), Reason> {
    let Some(width) = number_width(program, ty, bits.len()) else {
        for (part, range) in parts(program, ty)? {
            encode(program, &value.part(program, part.position, part.ty), part.ty, &mut bits[range])?;
        }
        return Ok(());
    };
    let number = match *value {
        Value::Uninitialized => return Ok(()),
        Value::Zero => 0,
        Value::Float(number) => number.0,
        _ => value.integer()? as u128,
    };
    for (position, bit) in bits[..width].iter_mut().enumerate() {
        *bit = Some(number >> position & 1 == 1);
    }
    Ok(())
}

fn decode<'a>(program: &Program, ty: Type, bits: &Bits) -> Result<Value<'a>, Reason> {
    let Some(width) = number_width(program, ty, bits.len()) else {
        let mut whole = Value::Zero;
        for (part, range) in parts(program, ty)? {
            whole.thaw(program, ty).written.insert(part.position, decode(program, part.ty, &bits[range])?);
        }
        return Ok(whole);
    };
    let number =
        bits[..width].iter().rev().try_fold(0, |number: u128, &bit| Some(number << 1 | u128::from(bit?)));
    match (number, program.integer_shape(ty)) {
        (None, _) => Ok(Value::Uninitialized),
        (Some(number), None) => Ok(Value::Float(FloatBits(number))),
        (Some(2..), _) if ty.unqualified() == Type::BOOL => Err(Reason::Overflow(ty)),
        (Some(number), Some(shape)) => Ok(Value::Integer(
            IntegerShape { bits: shape.bits.min(width as u32), ..shape }.wrap(number as i128),
        )),
    }
}

/// How many of the `room` bits that an integer or a float takes up hold its value.
fn number_width(program: &Program, ty: Type, room: usize) -> Option<usize> {
    match program.types.float(ty) {
        Some(FloatKind::LongDouble) => Some(X87_WIDTH),
        Some(_) => Some(room),
        None => program.integer_shape(ty).map(|_| room.min(u128::BITS as usize)),
    }
}

/// The parts of an array or a struct, each with its bits. Pointers and unions have none that a constant may see.
fn parts(program: &Program, ty: Type) -> Result<Vec<(Part, std::ops::Range<usize>)>, Reason> {
    let count = match program.types.kind(ty) {
        TypeKind::Array(..) => array_length(program, ty).unwrap_or(0),
        TypeKind::Record(id) if program[id].key != RecordKey::Union && !program[id].is_dynamic() => {
            (program[id].fields.len() + program[id].bases.len()) as u64
        }
        _ => return Err(Reason::HiddenBits(ty)),
    };
    let mut parts = Vec::new();
    for position in 0..count {
        let part = Part::at(program, ty, position)?;
        let (start, width) = match part.field.map(|field| &program[field]) {
            Some(field) if field.bit_width.is_some() && field.name.is_none() => continue,
            Some(field) if let Some(width) = field.bit_width => (field.bit_offset, width.into()),
            _ => (part.offset * 8, program.layout_of(part.ty).map_or(0, |layout| layout.size * 8)),
        };
        parts.push((part, start as usize..(start + width) as usize));
    }
    Ok(parts)
}

//! Sees any type as the scalars that cover its bytes.

use chevronc_cir::{FloatKind, RecordKind, Type, TypeId, Types, ValueId};

use crate::cpu::vectorize::program::{Kind, Program};

/// A larger object is copied by each thread for itself.
const MOST_LEAVES: usize = 256;
/// Up to here, a gather and a scatter for each leaf keep up with `memcpy`.
pub const FEW_LEAVES: usize = 16;

#[derive(Clone, Copy)]
pub struct Leaf {
    pub offset: u64,
    /// As memory holds it, so never `bool`.
    pub ty: TypeId,
}

/// The type that stands for `ty` in a thread's program, if it is a scalar that vectors can hold.
pub fn scalar(types: &Types, ty: TypeId) -> Option<TypeId> {
    match types[ty] {
        Type::Bool | Type::Float(FloatKind::F16 | FloatKind::Float | FloatKind::Double) => Some(ty),
        Type::Int(int) if !int.bit_precise && int.bits.is_power_of_two() && int.bits >= 8 => Some(ty),
        Type::Pointer { .. } => Some(TypeId::VOID_POINTER),
        _ => None,
    }
}

pub fn in_memory(scalar: TypeId) -> TypeId {
    if scalar == TypeId::BOOL { TypeId::U8 } else { scalar }
}

/// `None` if there are too many.
pub fn leaves(types: &Types, ty: TypeId) -> Option<Vec<Leaf>> {
    let mut found = Vec::new();
    let is_small = types.size_of(ty) <= MOST_LEAVES as u64 * types.size_of(TypeId::U64);
    is_small.then(|| add_leaves(types, ty, 0, &mut found))?;
    (found.len() <= MOST_LEAVES).then_some(found)
}

/// How many leaves a copy or a fill may have and still be taken apart. A slot's leaves can then become values.
pub fn most_in_copy(program: &Program, operands: &[ValueId]) -> usize {
    let is_in_slot = |&address: &ValueId| matches!(program[program.origin(address)].kind, Kind::Slot { .. });
    if operands.iter().any(is_in_slot) { MOST_LEAVES } else { FEW_LEAVES }
}

fn add_leaves(types: &Types, ty: TypeId, start: u64, found: &mut Vec<Leaf>) {
    if let Some(scalar) = scalar(types, ty) {
        return found.push(Leaf { offset: start, ty: in_memory(scalar) });
    }
    let parts: Vec<(u64, TypeId)> = match (types.elements(ty), types.as_record(ty)) {
        (Some((element, length)), _) if types.size_of(element) > 0 => {
            (0..length).map(|index| (index * types.size_of(element), element)).collect()
        }
        (_, Some(record)) if record.kind != RecordKind::Union => (0..)
            .zip(record.members())
            .map(|(index, member)| (types.member_offset(ty, index), member.ty))
            .collect(),
        _ => Vec::new(),
    };
    let mut end = start;
    for (offset, part) in parts {
        found.extend(words(end, start + offset));
        add_leaves(types, part, start + offset, found);
        end = start + offset + types.size_of(part);
    }
    found.extend(words(end, start + types.size_of(ty)));
}

/// Integers that cover bytes of which nothing more is known.
pub fn words(start: u64, end: u64) -> impl Iterator<Item = Leaf> {
    let (ty, size) = if (start | end).is_multiple_of(4) { (TypeId::U32, 4) } else { (TypeId::U8, 1) };
    (start..end).step_by(size).map(move |offset| Leaf { offset, ty })
}

//! Sizes and alignments, by the x86-64 System V ABI. Every device uses the host's layout.

mod empty;
mod record;

use crate::tree::{Extent, FloatKind, IntegerShape, Layout, Program, RecordId, Type, TypeKind};

/// Objects are smaller than this many bytes, so that an offset in bits fits in 64.
const SIZE_LIMIT: u64 = 1 << 61;

const POINTER: Layout = Layout::scalar(8);

impl Layout {
    const fn scalar(size: u32) -> Self {
        Self { size: size as u64, alignment: size }
    }

    fn of_bit_int(shape: IntegerShape) -> Self {
        let size = shape.bits.div_ceil(8).next_power_of_two();
        Self { size: size.into(), alignment: size.min(8) }
    }
}

impl Program<'_> {
    /// Nothing for `void`, a function, and a type that is incomplete, of variable length, dependent,
    /// erroneous or too large. A reference is laid out as a pointer.
    pub fn layout_of(&self, ty: Type) -> Option<Layout> {
        let layout = match self.types.kind(ty) {
            TypeKind::Bool => Layout::scalar(1),
            TypeKind::Integer(kind) => Layout::scalar(IntegerShape::of(kind).bits / 8),
            TypeKind::BitInt(shape) => Layout::of_bit_int(shape),
            TypeKind::Float(FloatKind::BFloat16 | FloatKind::Half) => Layout::scalar(2),
            TypeKind::Float(FloatKind::Float) => Layout::scalar(4),
            TypeKind::Float(FloatKind::Double) => Layout::scalar(8),
            TypeKind::Float(FloatKind::LongDouble) => Layout::scalar(16),
            TypeKind::MemberPointer { member, .. } if self.types.signature(member).is_some() => {
                Layout { size: 2 * POINTER.size, ..POINTER }
            }
            TypeKind::NullPointer
            | TypeKind::Pointer(_)
            | TypeKind::Reference(..)
            | TypeKind::MemberPointer { .. } => POINTER,
            TypeKind::Array(element, Extent::Known(length)) => {
                let element = self.layout_of(element)?;
                Layout { size: element.size.checked_mul(length)?, ..element }
            }
            TypeKind::Record(record) => self[record].layout?,
            TypeKind::Enum(id) => self.layout_of(self[id].underlying)?,
            _ => return None,
        };
        (layout.size < SIZE_LIMIT).then_some(layout)
    }

    /// Where `base` lies in `derived`, which may be the same class.
    pub fn base_offset(&self, derived: RecordId, base: RecordId) -> Option<u64> {
        let bases = &self[derived].bases;
        if derived == base {
            return Some(0);
        }
        let direct = bases.iter().find(|direct| direct.record == base).map(|direct| direct.offset);
        direct.or_else(|| {
            bases.iter().find_map(|direct| Some(direct.offset + self.base_offset(direct.record, base)?))
        })
    }

    /// How far an object's address moves when it is seen as one of its bases, or as a derived class.
    pub fn class_distance(&self, from: RecordId, to: RecordId) -> Option<i64> {
        let offset = |derived, base| self.base_offset(derived, base).map(|offset| offset as i64);
        offset(from, to).or_else(|| Some(-offset(to, from)?))
    }
}

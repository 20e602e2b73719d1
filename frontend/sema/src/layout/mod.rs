//! Sizes and alignments, by the x86-64 System V ABI. Every device uses the host's layout.

mod empty;
mod record;

use crate::tree::{Extent, FloatKind, IntegerShape, Layout, Program, Type, TypeKind};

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
}

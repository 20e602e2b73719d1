//! Sizes and alignments, by the x86-64 System V ABI. Every device uses the host's layout.

mod empty;
mod hierarchy;
mod primary;
mod record;

pub use hierarchy::{Hierarchy, Overrider, Subobject, SubobjectIndex};

use crate::tree::{Extent, FloatKind, IntegerShape, Layout, Program, RecordId, Type, TypeKind};

/// Objects are smaller than this many bytes, so that an offset in bits fits in 64.
const SIZE_LIMIT: u64 = 1 << 61;

/// An `_Atomic` object that one instruction might access is aligned to its size.
const LARGEST_ATOMIC_WORD: u64 = 16;

const POINTER: Layout = Layout::scalar(8);

/// The way from a class to one of its bases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BaseOffset {
    /// The virtual base to find first, which the object's vtable locates.
    pub within: Option<RecordId>,
    /// In bytes, from there or else from the start of the class.
    pub bytes: u64,
}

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
            TypeKind::Complex(part) => {
                let part = self.layout_of(part)?;
                Layout { size: 2 * part.size, ..part }
            }
            TypeKind::Vector(vector) => Layout::scalar(
                self.layout_of(vector.element)?.size as u32 * vector.length.next_power_of_two(),
            ),
            TypeKind::Enum(id) => self.layout_of(self[id].underlying)?,
            _ => return None,
        };
        let is_word = layout.size.is_power_of_two() && layout.size <= LARGEST_ATOMIC_WORD;
        if ty.is_atomic() && is_word && self.types.element(ty).is_none() {
            return Some(Layout { alignment: layout.alignment.max(layout.size as u32), ..layout });
        }
        (layout.size < SIZE_LIMIT).then_some(layout)
    }

    /// Where `base` lies in `derived`, which may be the same class.
    pub fn locate_base(&self, derived: RecordId, base: RecordId) -> Option<BaseOffset> {
        if derived == base {
            return Some(BaseOffset::default());
        }
        let bases = &self[derived].bases;
        let direct = bases.iter().find(|direct| direct.record == base);
        direct.into_iter().chain(bases).find_map(|direct| {
            let inner = self.locate_base(direct.record, base)?;
            Some(match inner.within {
                Some(_) => inner,
                None if direct.is_virtual => BaseOffset { within: Some(direct.record), ..inner },
                None => BaseOffset { bytes: direct.offset + inner.bytes, ..inner },
            })
        })
    }

    /// As [`Self::locate_base`], for a base that lies at the same offset in every object.
    pub fn base_offset(&self, derived: RecordId, base: RecordId) -> Option<u64> {
        self.locate_base(derived, base).filter(|found| found.within.is_none()).map(|found| found.bytes)
    }

    /// How far an object's address moves when it is seen as one of its bases, or as a derived class.
    pub fn class_distance(&self, from: RecordId, to: RecordId) -> Option<i64> {
        let offset = |derived, base| self.base_offset(derived, base).map(|offset| offset as i64);
        offset(from, to).or_else(|| Some(-offset(to, from)?))
    }
}

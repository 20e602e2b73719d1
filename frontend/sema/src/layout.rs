//! Sizes, alignments and field offsets, by the x86-64 System V ABI. Every device uses the host's layout.

use crate::tree::{
    Extent, Field, FloatKind, IntegerShape, Layout, Program, Record, RecordId, RecordKey, Type, TypeKind,
};

/// Objects are smaller than this many bytes, so that an offset in bits fits in 64.
const SIZE_LIMIT: u64 = 1 << 61;

const POINTER: Layout = Layout::scalar(8);
const EMPTY: Layout = Layout { size: 0, alignment: 1 };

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

    /// Completes a record whose fields are all declared.
    pub(crate) fn lay_out(&mut self, id: RecordId) {
        let mut builder = RecordBuilder::new(&self[id]);
        for position in 0..self[id].fields.len() {
            let field = self[id].fields[position];
            self[field].bit_offset = builder.place(&self[field], self.field_layout(self[field].ty));
        }
        // A class with only zero-length arrays is not empty, and keeps its size of zero.
        let is_empty_class = self.unit.language.is_cxx()
            && self[id].fields.iter().all(|&field| self[field].bit_width == Some(0));
        self[id].layout = Some(builder.finish(is_empty_class.into()));
    }

    /// A flexible array takes no room, nor does a field whose error has been reported.
    fn field_layout(&self, ty: Type) -> Layout {
        let layout = match self.types.kind(ty) {
            TypeKind::Array(element, Extent::Unknown) => {
                self.layout_of(element).map(|element| Layout { size: 0, ..element })
            }
            _ => self.layout_of(ty),
        };
        layout.unwrap_or(EMPTY)
    }
}

/// Places fields one after another. Positions are in bits, and wide enough never to overflow.
struct RecordBuilder {
    is_union: bool,
    is_packed: bool,
    packing: Option<u32>,
    end: u128,
    alignment: u32,
}

impl RecordBuilder {
    fn new(record: &Record) -> Self {
        Self {
            is_union: record.key == RecordKey::Union,
            is_packed: record.is_packed,
            packing: record.packing,
            end: 0,
            alignment: record.minimum_alignment.unwrap_or(1),
        }
    }

    /// Returns the field's offset in bits.
    fn place(&mut self, field: &Field, layout: Layout) -> u64 {
        let next = if self.is_union { 0 } else { self.end };
        let (start, width) = match field.bit_width {
            Some(0) => (align(next, requested_alignment(field, layout.alignment)), 0),
            Some(width) => (self.place_bit_field(field, layout, next, width), width.into()),
            None => (self.place_ordinary_field(field, layout, next), bits(layout.size)),
        };
        self.end = self.end.max(start + width);
        start as u64
    }

    fn place_ordinary_field(&mut self, field: &Field, layout: Layout, next: u128) -> u128 {
        let natural = if self.packs(field) { 1 } else { layout.alignment };
        let alignment = self.capped(requested_alignment(field, natural));
        self.alignment = self.alignment.max(alignment);
        align(next, alignment)
    }

    fn place_bit_field(&mut self, field: &Field, layout: Layout, next: u128, width: u32) -> u128 {
        // For a bit-field, `#pragma pack` overrides the attribute.
        let natural = if self.packs(field) && self.packing.is_none() { 1 } else { layout.alignment };
        let alignment = self.capped(requested_alignment(field, natural));
        if field.name.is_some() {
            self.alignment = self.alignment.max(alignment);
        }
        let may_straddle = self.packs(field) || self.packing.is_some();
        let straddles = next % bits(alignment.into()) + u128::from(width) > bits(layout.size);
        if straddles && !may_straddle {
            return align(next, alignment);
        }
        match field.minimum_alignment {
            Some(requested) if self.capped(requested) == requested => align(next, requested),
            _ => next,
        }
    }

    fn packs(&self, field: &Field) -> bool {
        self.is_packed || field.is_packed
    }

    fn capped(&self, alignment: u32) -> u32 {
        self.packing.map_or(alignment, |packing| alignment.min(packing))
    }

    fn finish(self, minimum_size: u64) -> Layout {
        let size = align(self.end.max(bits(minimum_size)), self.alignment) / 8;
        Layout { size: size.min(SIZE_LIMIT.into()) as u64, alignment: self.alignment }
    }
}

fn requested_alignment(field: &Field, natural: u32) -> u32 {
    natural.max(field.minimum_alignment.unwrap_or(1))
}

fn bits(bytes: u64) -> u128 {
    u128::from(bytes) * 8
}

fn align(position: u128, alignment: u32) -> u128 {
    position.next_multiple_of(bits(alignment.into()))
}

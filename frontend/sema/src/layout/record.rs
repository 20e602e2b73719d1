//! Places the bases and fields of a record: by System V's rules for C, and Itanium's for C++.

use super::{POINTER, SIZE_LIMIT};
use crate::tree::{BaseLayout, Extent, Field, Layout, Program, Record, RecordId, RecordKey, Type, TypeKind};

const NOTHING: Layout = Layout { size: 0, alignment: 1 };

impl Program<'_> {
    /// Completes a record whose bases and members are all declared.
    pub(crate) fn lay_out(&mut self, id: RecordId) {
        let record = &self[id];
        let primary = record.bases.iter().position(|base| self[base.record].is_polymorphic);
        let mut builder = RecordBuilder::new(self, record);
        if record.is_polymorphic && primary.is_none() {
            builder.place_vtable_pointer();
        }
        let others = (0..record.bases.len()).filter(|&position| Some(position) != primary);
        let base_offsets: Vec<_> = (primary.into_iter().chain(others))
            .map(|position| (position, builder.place_base(record.bases[position].record)))
            .collect();
        let field_offsets: Vec<_> =
            record.fields.iter().map(|&field| (field, builder.place_field(&self[field]))).collect();
        let (layout, as_base) = builder.finish(primary);

        for (position, offset) in base_offsets {
            self[id].bases[position].offset = offset;
        }
        for (field, bit_offset) in field_offsets {
            self[field].bit_offset = bit_offset;
        }
        self[id].layout = Some(layout);
        self[id].as_base = as_base;
    }

    /// A flexible array takes no room, nor does a part whose error has been reported.
    fn part_layout(&self, ty: Type) -> Layout {
        let layout = match self.types.kind(ty) {
            TypeKind::Array(element, Extent::Unknown) => {
                self.layout_of(element).map(|element| Layout { size: 0, ..element })
            }
            _ => self.layout_of(ty),
        };
        layout.unwrap_or(NOTHING)
    }
}

/// Places parts one after another. Positions are in bits, and wide enough never to overflow.
struct RecordBuilder<'p, 'a> {
    program: &'p Program<'a>,
    record: &'p Record<'a>,
    /// With their offsets in bytes.
    placed_bases: Vec<(Type, u64)>,
    data_end: u128,
    /// An empty base may lie beyond the data.
    empty_bases_end: u128,
    alignment: u32,
}

impl<'p, 'a> RecordBuilder<'p, 'a> {
    fn new(program: &'p Program<'a>, record: &'p Record<'a>) -> Self {
        let alignment = record.minimum_alignment.unwrap_or(1);
        Self { program, record, placed_bases: Vec::new(), data_end: 0, empty_bases_end: 0, alignment }
    }

    fn place_vtable_pointer(&mut self) {
        self.require_alignment(if self.record.is_packed { 1 } else { POINTER.alignment });
        self.data_end = bits(POINTER.size);
    }

    /// Returns the base's offset in bytes.
    fn place_base(&mut self, id: RecordId) -> u64 {
        let base = &self.program[id];
        let layout = self.program.part_layout(base.ty);
        let start = if base.as_base.is_empty && self.is_free(base.ty, 0) {
            self.alignment = self.alignment.max(layout.alignment);
            0
        } else {
            let alignment = self.require_alignment(layout.alignment);
            self.first_free(base.ty, self.data_end, alignment)
        };
        if base.as_base.is_empty {
            self.empty_bases_end = self.empty_bases_end.max(start + bits(layout.size));
        } else {
            self.data_end = start + bits(base.as_base.size);
        }
        self.placed_bases.push((base.ty, bytes(start)));
        bytes(start)
    }

    /// Returns the field's offset in bits.
    fn place_field(&mut self, field: &Field) -> u64 {
        let layout = self.program.part_layout(field.ty);
        let next = if self.record.key == RecordKey::Union { 0 } else { self.data_end };
        let (start, width) = match field.bit_width {
            Some(0) => (align(next, requested_alignment(field, layout.alignment)), 0),
            Some(width) => (self.place_bit_field(field, layout, next, width), width.into()),
            None => {
                let natural = if self.packs(field) { 1 } else { layout.alignment };
                let alignment = self.require_alignment(requested_alignment(field, natural));
                (self.first_free(field.ty, next, alignment), bits(layout.size))
            }
        };
        self.data_end = self.data_end.max(start + width);
        start as u64
    }

    fn place_bit_field(&mut self, field: &Field, layout: Layout, next: u128, width: u32) -> u128 {
        // For a bit-field, `#pragma pack` overrides the attribute.
        let natural = if self.packs(field) && self.record.packing.is_none() { 1 } else { layout.alignment };
        let alignment = self.capped(requested_alignment(field, natural));
        if field.name.is_some() {
            self.require_alignment(alignment);
        }
        let may_straddle = self.packs(field) || self.record.packing.is_some();
        let straddles = next % bits(alignment.into()) + u128::from(width) > bits(layout.size);
        if straddles && !may_straddle {
            return align(next, alignment);
        }
        match field.minimum_alignment {
            Some(requested) if self.capped(requested) == requested => align(next, requested),
            _ => next,
        }
    }

    fn first_free(&self, ty: Type, next: u128, alignment: u32) -> u128 {
        let mut start = align(next, alignment);
        while bytes(start) < SIZE_LIMIT && !self.is_free(ty, start) {
            start += bits(alignment.into());
        }
        start
    }

    fn is_free(&self, ty: Type, start: u128) -> bool {
        !self.placed_bases.iter().any(|&base| self.program.share_an_address(base, (ty, bytes(start))))
    }

    /// A packed record does not misalign a class that runs code, unless that class is packed too.
    fn packs(&self, field: &Field) -> bool {
        let class = self.program.types.record(field.ty).map(|class| &self.program[class]);
        field.is_packed
            || (self.record.is_packed && class.is_none_or(|class| class.is_plain_old_data || class.is_packed))
    }

    fn capped(&self, alignment: u32) -> u32 {
        self.record.packing.map_or(alignment, |packing| alignment.min(packing))
    }

    /// Returns as much of `alignment` as the record grants.
    fn require_alignment(&mut self, alignment: u32) -> u32 {
        let granted = self.capped(alignment);
        self.alignment = self.alignment.max(granted);
        granted
    }

    fn finish(self, primary: Option<usize>) -> (Layout, BaseLayout) {
        let Self { program, record, alignment, .. } = self;
        // A class with only zero-length arrays is not empty, and keeps its size of zero.
        let is_empty = program.unit.language.is_cxx()
            && !record.is_polymorphic
            && record.bases.iter().all(|base| program[base.record].as_base.is_empty)
            && record.fields.iter().all(|&field| program[field].bit_width == Some(0));
        let end = self.data_end.max(self.empty_bases_end);
        let size = bytes(align(end.max(bits(is_empty.into())), alignment));
        let as_base = BaseLayout {
            size: if record.is_plain_old_data { size } else { bytes(end) },
            is_empty,
            primary: primary.map(|position| position as u32),
        };
        (Layout { size, alignment }, as_base)
    }
}

fn requested_alignment(field: &Field, natural: u32) -> u32 {
    natural.max(field.minimum_alignment.unwrap_or(1))
}

fn bits(bytes: u64) -> u128 {
    u128::from(bytes) * 8
}

/// Rounds up, and stops at the size that is too large.
fn bytes(bits: u128) -> u64 {
    bits.div_ceil(8).min(SIZE_LIMIT.into()) as u64
}

fn align(position: u128, alignment: u32) -> u128 {
    position.next_multiple_of(bits(alignment.into()))
}

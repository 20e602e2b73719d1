//! Places the bases and fields of a record: by System V's rules for C, and Itanium's for C++.

use super::empty::Placed;
use super::primary::{Holder, Sharing};
use super::{POINTER, SIZE_LIMIT};
use crate::tree::{
    BaseLayout, Extent, Field, Layout, PrimaryBase, Program, Record, RecordId, RecordKey, Type, TypeKind,
};

const NOTHING: Layout = Layout { size: 0, alignment: 1 };

impl Program<'_> {
    /// Completes a record whose bases and members are all declared.
    pub(crate) fn lay_out(&mut self, id: RecordId) {
        let (record, sharing) = (&self[id], self.share_vtable_pointers(id));
        let mut builder = RecordBuilder::new(self, record, &sharing);
        match sharing.primary {
            Some(PrimaryBase::Direct(base)) => builder.place_base(Holder::Direct(base)),
            Some(PrimaryBase::Virtual(base)) => builder.place_base(Holder::Virtual(base)),
            None if record.is_dynamic() => builder.place_vtable_pointer(),
            None => {}
        }
        for base in record.non_virtual_bases() {
            if sharing.primary != Some(PrimaryBase::Direct(base.record)) {
                builder.place_base(Holder::Direct(base.record));
            }
        }
        let field_offsets: Vec<_> =
            record.fields.iter().map(|&field| (field, builder.place_field(&self[field]))).collect();
        let non_virtual = Layout { size: bytes(builder.end()), alignment: builder.alignment };
        for &base in &sharing.separate {
            builder.place_base(Holder::Virtual(base));
        }
        let (layout, as_base) = builder.finish(non_virtual);

        for (placed, offset) in builder.base_offsets {
            self[id].set_base_offset(placed, offset);
        }
        for (field, bit_offset) in field_offsets {
            self[field].bit_offset = bit_offset;
        }
        self[id].layout = Some(layout);
        self[id].as_base = as_base;
    }

    /// Whether the field may lie anywhere, as an empty base may.
    pub fn takes_no_room(&self, field: &Field) -> bool {
        field.may_overlap && self.types.record(field.ty).is_some_and(|class| self[class].as_base.is_empty)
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

impl Record<'_> {
    fn set_base_offset(&mut self, placed: Holder, offset: u64) {
        let (class, is_virtual) = (placed.class(), matches!(placed, Holder::Virtual(_)));
        if let Some(base) = self.bases.iter_mut().find(|it| it.record == class && it.is_virtual == is_virtual)
        {
            base.offset = offset;
        }
        if let Some(base) = self.virtual_bases.iter_mut().find(|it| it.record == class && is_virtual) {
            base.offset = offset;
        }
    }
}

/// Places parts one after another. Positions are in bits, and wide enough never to overflow.
struct RecordBuilder<'p, 'a> {
    program: &'p Program<'a>,
    record: &'p Record<'a>,
    sharing: &'p Sharing,
    /// In bytes.
    base_offsets: Vec<(Holder, u64)>,
    /// The parts that take no room, and the others that an empty part could meet.
    empty_parts: Vec<Placed>,
    solid_parts: Vec<Placed>,
    data_end: u128,
    /// An empty part may lie beyond the data.
    empty_parts_end: u128,
    /// So may the tail padding of a `[[no_unique_address]]` field.
    padding_end: u128,
    alignment: u32,
}

/// Whether a part has bytes of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Room {
    None,
    Own,
}

impl<'p, 'a> RecordBuilder<'p, 'a> {
    fn new(program: &'p Program<'a>, record: &'p Record<'a>, sharing: &'p Sharing) -> Self {
        Self {
            program,
            record,
            sharing,
            base_offsets: Vec::new(),
            empty_parts: Vec::new(),
            solid_parts: Vec::new(),
            data_end: 0,
            empty_parts_end: 0,
            padding_end: 0,
            alignment: record.minimum_alignment.unwrap_or(1),
        }
    }

    fn place_vtable_pointer(&mut self) {
        self.require_alignment(if self.record.is_packed { 1 } else { POINTER.alignment });
        self.data_end = bits(POINTER.size);
    }

    /// A base brings with it the virtual bases that share its vtable pointers.
    fn place_base(&mut self, holder: Holder) {
        let (program, class) = (self.program, holder.class());
        let Record { ty, as_base, .. } = program[class];
        let held: Vec<_> = self.sharing.held.iter().filter(|held| held.1 == holder).copied().collect();
        let mut parts = vec![Placed::base(ty, 0)];
        parts.extend(held.iter().map(|&(base, _, offset)| Placed::base(program[base].ty, offset)));

        let room = if as_base.is_empty { Room::None } else { Room::Own };
        let start = if room == Room::None && self.is_free(&parts, room, 0) {
            self.alignment = self.alignment.max(as_base.alignment);
            0
        } else {
            let alignment = self.require_alignment(as_base.alignment.max(1));
            self.first_free(&parts, room, self.data_end, alignment)
        };
        let size = if room == Room::None { program.part_layout(ty).size } else { as_base.size };
        self.occupy(&parts, room, start, size);
        self.base_offsets.push((holder, bytes(start)));
        for (base, _, offset) in held {
            self.base_offsets.push((Holder::Virtual(base), bytes(start) + offset));
        }
    }

    /// Returns the field's offset in bits.
    fn place_field(&mut self, field: &Field) -> u64 {
        let layout = self.program.part_layout(field.ty);
        let next = if self.record.key == RecordKey::Union { 0 } else { self.data_end };
        let (start, width) = match field.bit_width {
            Some(0) => (align(next, requested_alignment(field, layout.alignment)), 0),
            Some(width) => (self.place_bit_field(field, layout, next, width), width.into()),
            None => return self.place_whole_field(field, layout, next) as u64,
        };
        self.data_end = self.data_end.max(start + width);
        start as u64
    }

    fn place_whole_field(&mut self, field: &Field, layout: Layout, next: u128) -> u128 {
        let program = self.program;
        let natural = if self.packs(field) { 1 } else { layout.alignment };
        let alignment = self.require_alignment(requested_alignment(field, natural));
        let holds_classes = program.types.record(program.types.innermost_element(field.ty)).is_some();
        let placed =
            (holds_classes && self.record.key != RecordKey::Union).then_some(Placed::whole(field.ty, 0));
        let room = if program.takes_no_room(field) { Room::None } else { Room::Own };
        let start = if room == Room::None && self.is_free(placed.as_slice(), room, 0) {
            0
        } else {
            self.first_free(placed.as_slice(), room, next, alignment)
        };
        let size = match program.types.record(field.ty) {
            Some(class) if field.may_overlap && room == Room::Own => program[class].as_base.data_size,
            _ => layout.size,
        };
        self.occupy(placed.as_slice(), room, start, size);
        self.padding_end = self.padding_end.max(start + bits(layout.size));
        start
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

    fn first_free(&self, parts: &[Placed], room: Room, next: u128, alignment: u32) -> u128 {
        let mut start = align(next, alignment);
        while bytes(start) < SIZE_LIMIT && !self.is_free(parts, room, start) {
            start += bits(alignment.into());
        }
        start
    }

    fn is_free(&self, parts: &[Placed], room: Room, start: u128) -> bool {
        let solid = if room == Room::None { &self.solid_parts[..] } else { &[] };
        let mut others = self.empty_parts.iter().chain(solid);
        !others.any(|&other| {
            parts.iter().any(|part| self.program.share_an_address(other, part.moved(bytes(start))))
        })
    }

    fn occupy(&mut self, parts: &[Placed], room: Room, start: u128, size: u64) {
        let (placed, end) = match room {
            Room::None => (&mut self.empty_parts, &mut self.empty_parts_end),
            Room::Own => (&mut self.solid_parts, &mut self.data_end),
        };
        placed.extend(parts.iter().map(|part| part.moved(bytes(start))));
        *end = (*end).max(start + bits(size));
    }

    fn end(&self) -> u128 {
        self.data_end.max(self.empty_parts_end)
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

    fn finish(&self, non_virtual: Layout) -> (Layout, BaseLayout) {
        let &Self { program, record, alignment, .. } = self;
        let fields = || record.fields.iter().map(|&field| &program[field]);
        // A class with only zero-length arrays is not empty, and keeps its size of zero.
        let is_empty = program.unit.language.is_cxx()
            && !record.is_dynamic()
            && record.bases.iter().all(|base| program[base.record].as_base.is_empty)
            && fields().all(|field| field.bit_width == Some(0) || program.takes_no_room(field));
        let has_overlapping_fields = fields().any(|field| field.may_overlap);
        let size = bytes(align(self.end().max(self.padding_end).max(bits(is_empty.into())), alignment));
        let keeps_tail = record.is_plain_old_data && !record.is_dynamic() && !has_overlapping_fields;
        let base_size = if keeps_tail { size } else { non_virtual.size };
        let as_base = BaseLayout {
            size: base_size,
            alignment: non_virtual.alignment,
            data_size: base_size.max(bytes(self.data_end)),
            is_empty,
            has_overlapping_fields,
            primary: self.sharing.primary,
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

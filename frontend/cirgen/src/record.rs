//! Gives each record CIR members that reproduce the layout that sema computed.
//!
//! Adjacent bit-fields share a member, and gaps that natural alignment does not explain become padding.

use std::ops::Range;

use chevronc_cir::{Align, IntType, Member, MemberKind, RecordAbi, RecordBody, RecordKind, TypeId};
use chevronc_sema::tree::{Field, Layout, RecordId, RecordKey};

use crate::generator::Generator;
use crate::types::alignment;

/// Bit-fields are merged up to the size of a register.
const WIDEST_UNIT: u64 = 8;

pub struct LoweredRecord {
    /// Which member holds each field. A bit-field of no width has none.
    pub members: Vec<Option<u32>>,
    pub zero_has_no_bits_set: bool,
}

/// A member to be: one field, or some adjacent bit-fields.
struct Storage {
    offset: u64,
    ty: TypeId,
    fields: Range<usize>,
}

/// The bytes that hold a bit-field's bits.
pub fn bytes_touched(field: &Field) -> Range<u64> {
    field.bit_offset / 8..(field.bit_offset + u64::from(field.bit_width.unwrap_or(0))).div_ceil(8)
}

impl Generator<'_> {
    pub fn name_record(&mut self, id: RecordId) -> TypeId {
        let kind = match self.program[id].key {
            RecordKey::Struct => RecordKind::Struct,
            RecordKey::Class => RecordKind::Class,
            RecordKey::Union => RecordKind::Union,
        };
        self.unfinished_records.push(id);
        self.module.types.new_record(&self.program.display_record(id), kind)
    }

    pub fn finish_records(&mut self) {
        while let Some(record) = self.unfinished_records.pop() {
            self.finish_record(record);
        }
    }

    fn finish_record(&mut self, id: RecordId) {
        let program = self.program;
        let record = &program[id];
        let Some(layout) = record.layout.filter(|_| !self.records.contains_key(&id)) else { return };
        let fields: Vec<&Field> = record.fields.iter().map(|&field| &program[field]).collect();
        for field in &fields {
            if let Some(inner) = program.types.record(program.types.innermost_element(field.ty)) {
                self.finish_record(inner);
            }
        }

        let mut members = vec![None; fields.len()];
        let body = if record.key == RecordKey::Union {
            self.union_body(&fields, layout, &mut members)
        } else {
            self.struct_body(&fields, layout, &mut members)
        };
        let ty = self.name_type(record.ty);
        self.module.types.complete_record(ty, body);
        let alignment = Some(alignment(layout)).filter(|&align| align != self.module.types.align_of(ty));
        self.module.types.set_record_abi(ty, RecordAbi { alignment, ..RecordAbi::default() });

        let zero_has_no_bits_set = fields.iter().all(|field| self.zero_has_no_bits_set(field.ty));
        self.records.insert(id, LoweredRecord { members, zero_has_no_bits_set });
    }

    fn struct_body(&mut self, fields: &[&Field], layout: Layout, indices: &mut [Option<u32>]) -> RecordBody {
        let storages = self.struct_storages(fields, layout);
        let types = &self.module.types;
        let natural = storages.iter().map(|storage| types.align_of(storage.ty)).max().unwrap_or(Align::ONE);
        let is_misaligned =
            |storage: &Storage| !storage.offset.is_multiple_of(types.align_of(storage.ty).bytes());
        let packed = natural > alignment(layout) || storages.iter().any(is_misaligned);

        let mut members = Vec::with_capacity(storages.len());
        let mut end = 0;
        let unless_packed = |align| if packed { Align::ONE } else { align };
        for Storage { offset, ty, fields: held } in storages {
            if unless_packed(self.module.types.align_of(ty)).round_up(end) != offset {
                members.push(Member::pad(self.bytes_type(offset - end)));
            }
            indices[held.clone()].fill(Some(members.len() as u32));
            members.push(Member { ty, kind: member_kind(&fields[held]) });
            end = offset + self.module.types.size_of(ty);
        }
        if unless_packed(natural).round_up(end) != layout.size {
            members.push(Member::pad(self.bytes_type(layout.size - end)));
        }
        RecordBody { members, packed, union_padding: None }
    }

    fn struct_storages(&mut self, fields: &[&Field], layout: Layout) -> Vec<Storage> {
        let mut storages = Vec::with_capacity(fields.len());
        let mut first = 0;
        while let Some(field) = fields.get(first) {
            let offset = field.bit_offset / 8;
            let mut next = first + 1;
            match field.bit_width {
                None => storages.push(Storage { offset, ty: self.name_type(field.ty), fields: first..next }),
                Some(0) => {}
                Some(_) => {
                    next = first + fields_in_unit(&fields[first..]);
                    let size = bytes_touched(fields[next - 1]).end - offset;
                    let limit = fields.get(next).map_or(layout.size, |next| next.bit_offset / 8);
                    let ty = self.unit_type(offset, size, limit, layout);
                    storages.push(Storage { offset, ty, fields: first..next });
                }
            }
            first = next;
        }
        storages
    }

    /// An integer that covers `size` bytes at `offset`, if an aligned one ends by `limit`; otherwise bytes.
    fn unit_type(&mut self, offset: u64, size: u64, limit: u64, layout: Layout) -> TypeId {
        let widened = size.next_power_of_two();
        let is_aligned = alignment(layout).at_offset(offset).bytes() >= widened;
        if widened <= WIDEST_UNIT && offset + widened <= limit && is_aligned {
            self.module.types.int(IntType::unsigned(widened as u8 * 8))
        } else {
            self.bytes_type(size)
        }
    }

    fn union_body(&mut self, fields: &[&Field], layout: Layout, indices: &mut [Option<u32>]) -> RecordBody {
        let mut members = Vec::with_capacity(fields.len());
        for (field, index) in fields.iter().zip(indices) {
            let ty = match field.bit_width {
                None => self.name_type(field.ty),
                Some(0) => continue,
                Some(_) => self.unit_type(0, bytes_touched(field).end, layout.size, layout),
            };
            *index = Some(members.len() as u32);
            members.push(Member { ty, kind: member_kind(&[field]) });
        }
        let types = &self.module.types;
        let layouts = members.iter().map(|member| (types.align_of(member.ty), types.size_of(member.ty)));
        let (natural, size) = layouts.max().unwrap_or((Align::ONE, 0));
        let union_padding = (size < layout.size).then(|| self.bytes_type(layout.size - size));
        RecordBody { members, packed: natural > alignment(layout), union_padding }
    }

    fn bytes_type(&mut self, count: u64) -> TypeId {
        if count == 1 { TypeId::U8 } else { self.module.types.array(TypeId::U8, count) }
    }
}

fn member_kind(held: &[&Field]) -> MemberKind {
    match held[0].bit_width {
        None => MemberKind::Data,
        Some(_) if held.iter().any(|field| field.name.is_some()) => MemberKind::Bitfield,
        Some(_) => MemberKind::Pad,
    }
}

/// How many bit-fields, from the first, share a member. Two that share a byte always do.
fn fields_in_unit(fields: &[&Field]) -> usize {
    let start = bytes_touched(fields[0]).start;
    let joins = |pair: &&[&Field]| {
        let (previous, bytes) = (bytes_touched(pair[0]), bytes_touched(pair[1]));
        let fits = bytes.start == previous.end && bytes.end - start <= WIDEST_UNIT;
        pair[1].bit_width.is_some_and(|width| width > 0) && (bytes.start < previous.end || fits)
    };
    1 + fields.windows(2).take_while(joins).count()
}

//! Gives each record CIR members that reproduce the layout that sema computed.
//!
//! Adjacent bit-fields share a member, and gaps that natural alignment does not explain become padding.
//! An empty base has no member, and a base whose tail padding is reused has a type without it, `Name.base`.
//! That type also leaves out the virtual bases. A `[[no_unique_address]]` field is treated as a base is.

use std::ops::Range;
use std::rc::Rc;

use chevronc_cir::{Align, IntType, Member, MemberKind, RecordAbi, RecordBody, RecordKind, TypeId};
use chevronc_sema::tree::{Field, Layout, PrimaryBase, Record, RecordId, RecordKey};

use crate::generator::Generator;
use crate::types::{alignment, part_types};

/// Bit-fields are merged up to the size of a register.
const WIDEST_UNIT: u64 = 8;

pub struct LoweredRecord {
    /// Which member holds each field, each direct base and each virtual base. What takes no room has none.
    pub members: Vec<Option<u32>>,

    pub zero_has_no_bits_set: bool,
    /// Without the virtual bases.
    storages: Rc<[Storage]>,
    without_tail: Option<TypeId>,
}

/// A member to be: the virtual table's pointer, a base, a field, or some adjacent bit-fields.
struct Storage {
    offset: u64,
    member: Member,
    /// Its class, if the next member may start in its tail padding.
    base: Option<RecordId>,
    /// Its positions in [`LoweredRecord::members`].
    parts: Range<usize>,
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

        record.bases.iter().for_each(|base| self.finish_record(base.record));

        let mut members = vec![None; fields.len() + record.bases.len() + record.virtual_bases.len()];
        let (body, storages) = if record.key == RecordKey::Union {
            (self.union_body(&fields, layout, &mut members), Vec::new())
        } else {
            let mut storages = self.inherited_storages(record);
            storages.extend(self.field_storages(record, &fields, layout));
            let non_virtual = storages.len();
            storages.extend(self.virtual_base_storages(record));
            let body = self.struct_body(&storages, layout, &mut members);
            storages.truncate(non_virtual);
            (body, storages)
        };
        let ty = self.name_type(record.ty);
        self.module.types.complete_record(ty, body);
        let alignment = Some(alignment(layout)).filter(|&align| align != self.module.types.align_of(ty));
        self.module.types.set_record_abi(ty, RecordAbi { alignment, ..RecordAbi::default() });

        let zero_has_no_bits_set = part_types(program, id).all(|part| self.zero_has_no_bits_set(part));
        let storages = storages.into();
        self.records
            .insert(id, LoweredRecord { members, zero_has_no_bits_set, storages, without_tail: None });
    }

    fn without_tail(&mut self, id: RecordId) -> TypeId {
        let lowered = &self.records[&id];
        if let Some(ty) = lowered.without_tail {
            return ty;
        }
        let (storages, mut indices) = (lowered.storages.clone(), lowered.members.clone());
        let body = self.struct_body(
            &storages,
            Layout { size: self.program[id].as_base.size, alignment: 1 },
            &mut indices,
        );
        let name = format!("{}.base", self.program.display_record(id));
        let ty = self.module.types.new_record(&name, RecordKind::Struct);
        self.module.types.complete_record(ty, body);
        self.records.entry(id).and_modify(|lowered| lowered.without_tail = Some(ty));
        ty
    }

    fn struct_body(
        &mut self,
        storages: &[Storage],
        layout: Layout,
        indices: &mut [Option<u32>],
    ) -> RecordBody {
        let limits = storages.iter().skip(1).map(|next| next.offset).chain([layout.size]);
        let fit = |(storage, limit): (&Storage, u64)| match storage.base {
            Some(base) if storage.offset + self.module.types.size_of(storage.member.ty) > limit => {
                Member::data(self.without_tail(base))
            }
            _ => storage.member,
        };
        let fitted: Vec<Member> = storages.iter().zip(limits).map(fit).collect();

        let aligns: Vec<Align> = fitted.iter().map(|member| self.module.types.align_of(member.ty)).collect();
        let natural = aligns.iter().copied().max().unwrap_or(Align::ONE);
        let is_misaligned =
            |(storage, align): (&Storage, &Align)| !storage.offset.is_multiple_of(align.bytes());
        let packed = natural > alignment(layout) || storages.iter().zip(&aligns).any(is_misaligned);

        let mut members = Vec::with_capacity(storages.len());
        let mut end = 0;
        let unless_packed = |align| if packed { Align::ONE } else { align };
        for ((storage, member), align) in storages.iter().zip(fitted).zip(aligns) {
            if unless_packed(align).round_up(end) != storage.offset {
                members.push(Member::pad(self.bytes_type(storage.offset - end)));
            }
            indices[storage.parts.clone()].fill(Some(members.len() as u32));
            members.push(member);
            end = storage.offset + self.module.types.size_of(member.ty);
        }
        if unless_packed(natural).round_up(end) != layout.size {
            members.push(Member::pad(self.bytes_type(layout.size - end)));
        }
        RecordBody { members, packed, union_padding: None }
    }

    /// What comes before the fields, in the order of memory.
    fn inherited_storages(&mut self, record: &Record) -> Vec<Storage> {
        let mut storages = Vec::new();
        if record.is_dynamic() && !matches!(record.as_base.primary, Some(PrimaryBase::Direct(_))) {
            let member = Member::data(self.module.types.pointer(TypeId::VOID_POINTER));
            storages.push(Storage { offset: 0, member, base: None, parts: 0..0 });
        }
        for position in (0..record.bases.len()).filter(|&position| !record.bases[position].is_virtual) {
            storages.extend(self.base_storage(record, position));
        }
        storages.sort_by_key(|storage| storage.offset);
        storages
    }

    /// A nearly empty one is only a vtable pointer, which it may share, so it is left as padding.
    fn virtual_base_storages(&mut self, record: &Record) -> Vec<Storage> {
        let mut storages = Vec::new();
        for (position, base) in (record.bases.len()..).zip(&record.virtual_bases) {
            if !self.program.is_nearly_empty(base.record) {
                storages.extend(self.base_storage(record, position));
            }
        }
        storages.sort_by_key(|storage| storage.offset);
        storages
    }

    fn base_storage(&mut self, record: &Record, position: usize) -> Option<Storage> {
        let (class, offset) = record.base_at(position);
        let (base, part) = (&self.program[class], record.fields.len() + position);
        if base.as_base.is_empty {
            return None;
        }
        let ty =
            if base.virtual_bases.is_empty() { self.name_type(base.ty) } else { self.without_tail(class) };
        Some(Storage { offset, member: Member::data(ty), base: Some(class), parts: part..part + 1 })
    }

    fn field_storages(&mut self, record: &Record, fields: &[&Field], layout: Layout) -> Vec<Storage> {
        let mut storages = Vec::with_capacity(fields.len());
        let mut next = 0;
        while let Some(field) = fields.get(next) {
            let (first, offset) = (next, field.bit_offset / 8);
            next += 1;
            let ty = match field.bit_width {
                None if self.program.takes_no_room(field) => continue,
                None => self.name_type(field.ty),
                Some(0) => continue,
                Some(_) => {
                    next = first + fields_in_unit(&fields[first..]);
                    let end = bytes_touched(fields[next - 1]).end;
                    let tail = if record.is_plain_old_data { record.as_base.size } else { end };
                    let following = fields[next..].iter().find(|field| !self.program.takes_no_room(field));
                    self.unit_type(
                        offset,
                        end - offset,
                        following.map_or(tail, |it| it.bit_offset / 8),
                        layout,
                    )
                }
            };
            let member = Member { ty, kind: member_kind(&fields[first..next]) };
            let base = self.program.types.record(field.ty).filter(|_| field.may_overlap);
            storages.push(Storage { offset, member, base, parts: first..next });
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

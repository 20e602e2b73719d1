//! Sizes, alignments and member offsets. Every device uses the host's layout, which is x86-64's.

use crate::{IntType, RecordBody, RecordKind, Type, TypeId, Types};

const POINTER_BYTES: u64 = 8;

/// An alignment: a power of two, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align {
    log2: u8,
}

impl Align {
    pub const ONE: Align = Align { log2: 0 };

    /// # Panics
    /// If `bytes` is not a power of two.
    pub const fn new(bytes: u64) -> Align {
        assert!(bytes.is_power_of_two(), "an alignment is a power of two");
        Align { log2: bytes.trailing_zeros() as u8 }
    }

    pub const fn bytes(self) -> u64 {
        1 << self.log2
    }

    /// What is known of an address `offset` bytes past one with this alignment.
    pub fn at_offset(self, offset: u64) -> Align {
        Align { log2: self.log2.min(offset.trailing_zeros() as u8) }
    }

    pub fn round_up(self, size: u64) -> u64 {
        size.checked_next_multiple_of(self.bytes()).unwrap_or(u64::MAX)
    }
}

/// Sizes saturate, so that an absurd type can be reported and never wraps around to a plausible one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The distance between array elements.
    pub size: u64,
    pub align: Align,
}

impl Layout {
    fn scalar(size: u64) -> Layout {
        Layout { size, align: Align::new(size) }
    }

    fn int(int: IntType) -> Layout {
        let size = u64::from(int.bits.div_ceil(8)).next_power_of_two();
        Layout { size, align: Align::new(if int.bit_precise { size.min(8) } else { size }) }
    }
}

#[derive(Clone, Debug)]
pub struct RecordLayout {
    pub whole: Layout,
    pub offsets: Box<[u64]>,
    /// The member that stands for a union in memory: the most aligned, and of those the largest.
    pub union_storage: Option<u32>,
}

impl Types {
    /// `None` for `void`, functions, incomplete records and arrays of those.
    pub fn layout(&self, ty: TypeId) -> Option<Layout> {
        Some(match self[ty] {
            Type::Void | Type::Function(_) => return None,
            Type::Bool => Layout::scalar(1),
            Type::Int(int) => Layout::int(int),
            Type::Float(kind) => Layout::scalar(u64::from(kind.bits() / 8).next_power_of_two()),
            Type::Pointer { .. } | Type::DataMember { .. } => Layout::scalar(POINTER_BYTES),
            Type::Array { element, length } => {
                let element = self.layout(element)?;
                Layout { size: element.size.saturating_mul(length), align: element.align }
            }
            Type::Vector { element, length } => {
                Layout::scalar((self.layout(element)?.size * u64::from(length)).next_power_of_two())
            }
            Type::Record(id) => self[id].layout()?.whole,
        })
    }

    /// # Panics
    /// If the type has no [`layout`](Types::layout).
    pub fn size_of(&self, ty: TypeId) -> u64 {
        self.sized(ty).size
    }

    /// The natural alignment, which places the type within a record.
    pub fn align_of(&self, ty: TypeId) -> Align {
        self.sized(ty).align
    }

    /// The alignment that the source gives the type: the natural one, unless a record states another.
    pub fn source_align_of(&self, ty: TypeId) -> Align {
        match self[ty] {
            Type::Array { element, .. } => self.source_align_of(element),
            Type::Record(id) => self[id].abi.alignment.unwrap_or_else(|| self.align_of(ty)),
            _ => self.align_of(ty),
        }
    }

    pub fn member_offset(&self, record: TypeId, index: u32) -> u64 {
        let layout = self.as_record(record).and_then(|record| record.layout());
        layout.expect("only a complete record has members").offsets[index as usize]
    }

    /// The byte offset of the subobject that `path` leads to through arrays and records, if it leads to one.
    pub fn path_offset(&self, mut ty: TypeId, path: &[i64]) -> Option<i64> {
        let mut offset = 0i64;
        for &index in path {
            let step = if let Some((element, _)) = self.elements(ty) {
                ty = element;
                index.checked_mul(self.layout(element)?.size.try_into().ok()?)?
            } else {
                let (record, index) = (ty, index.try_into().ok()?);
                ty = self.member_type(record, index)?;
                self.member_offset(record, index).try_into().ok()?
            };
            offset = offset.checked_add(step)?;
        }
        Some(offset)
    }

    fn sized(&self, ty: TypeId) -> Layout {
        self.layout(ty).unwrap_or_else(|| panic!("{:?} has no size", self[ty]))
    }

    pub(crate) fn lay_out(&self, kind: RecordKind, body: &RecordBody) -> RecordLayout {
        let members = body.members.iter().map(|member| self.sized(member.ty));
        if kind != RecordKind::Union {
            return sequence(members, body.packed);
        }
        // `max_by_key` keeps the last of equals, and the first is wanted.
        let storage = members.enumerate().rev().max_by_key(|(_, member)| (member.align, member.size));
        let padding = body.union_padding.map(|padding| self.sized(padding));
        RecordLayout {
            whole: sequence(storage.map(|(_, member)| member).into_iter().chain(padding), body.packed).whole,
            offsets: vec![0; body.members.len()].into(),
            union_storage: storage.map(|(index, _)| index as u32),
        }
    }
}

fn sequence(members: impl Iterator<Item = Layout>, packed: bool) -> RecordLayout {
    let (mut end, mut align) = (0, Align::ONE);
    let place = |member: Layout| {
        let member_align = if packed { Align::ONE } else { member.align };
        let offset = member_align.round_up(end);
        end = offset.saturating_add(member.size);
        align = align.max(member_align);
        offset
    };
    let offsets = members.map(place).collect();
    RecordLayout { whole: Layout { size: align.round_up(end), align }, offsets, union_storage: None }
}

//! An empty class may take no room, but two objects of one class may never have the same address.

use crate::tree::{Extent, Program, RecordId, Type, TypeKind};

/// A base, a field or an element, at an offset in bytes.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    ty: Type,
    offset: u64,
    /// A base leaves its virtual bases to the object around it.
    is_base: bool,
}

impl Placed {
    pub fn base(ty: Type, offset: u64) -> Self {
        Self { ty, offset, is_base: true }
    }

    pub fn whole(ty: Type, offset: u64) -> Self {
        Self { ty, offset, is_base: false }
    }

    pub fn moved(self, bytes: u64) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }
}

impl Program<'_> {
    /// Whether the two parts of a record would put two objects of one class at one address. Parts that
    /// hold data never overlap, so it takes an empty one.
    pub(super) fn share_an_address(&self, first: Placed, second: Placed) -> bool {
        self.is_empty_and_meets(first, second) || self.is_empty_and_meets(second, first)
    }

    fn is_empty_and_meets(&self, part: Placed, other: Placed) -> bool {
        let Some(class) = self.types.record(part.ty).filter(|&class| self[class].as_base.is_empty) else {
            return false;
        };
        self.has_subobject(other, class, part.offset)
            || self.parts_of(class, part).any(|inner| self.is_empty_and_meets(inner, other))
    }

    /// Whether the object is, or holds, one of class `wanted` at `address`.
    fn has_subobject(&self, object: Placed, wanted: RecordId, address: u64) -> bool {
        let (start, size) = (object.offset, self.layout_of(object.ty).map_or(0, |layout| layout.size));
        if !(start..start + size).contains(&address) {
            return false;
        }
        match self.types.kind(object.ty) {
            TypeKind::Array(element, Extent::Known(length)) => {
                let stride = size / length;
                self.has_subobject(
                    Placed::whole(element, address - (address - start) % stride),
                    wanted,
                    address,
                )
            }
            TypeKind::Record(class) => {
                (class == wanted && start == address)
                    || self.parts_of(class, object).any(|part| self.has_subobject(part, wanted, address))
            }
            _ => false,
        }
    }

    fn parts_of(&self, class: RecordId, object: Placed) -> impl Iterator<Item = Placed> {
        let record = &self[class];
        let virtual_bases = if object.is_base { &[][..] } else { &record.virtual_bases };
        let bases = record.non_virtual_bases().map(|base| (base.record, base.offset));
        let bases = bases.chain(virtual_bases.iter().map(|base| (base.record, base.offset)));
        let bases = bases.map(|(base, offset)| Placed::base(self[base].ty, offset));
        let fields =
            record.fields.iter().map(|&field| Placed::whole(self[field].ty, self[field].bit_offset / 8));
        bases.chain(fields).map(move |part| part.moved(object.offset))
    }
}

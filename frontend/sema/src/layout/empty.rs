//! An empty base takes no room, but two objects of one class may never have the same address.

use crate::tree::{Extent, Program, RecordId, Type, TypeKind};

/// An object's type, and its offset in bytes.
type Placed = (Type, u64);

impl Program<'_> {
    /// Whether the two parts of a record would put two objects of one class at one address. Parts that
    /// hold data never overlap, so it takes an empty one.
    pub(super) fn share_an_address(&self, first: Placed, second: Placed) -> bool {
        self.is_empty_and_meets(first, second) || self.is_empty_and_meets(second, first)
    }

    fn is_empty_and_meets(&self, (ty, offset): Placed, other: Placed) -> bool {
        let Some(class) = self.types.record(ty).filter(|&class| self[class].as_base.is_empty) else {
            return false;
        };
        self.has_subobject(other, class, offset)
            || (self[class].bases.iter())
                .any(|base| self.is_empty_and_meets((self[base.record].ty, offset + base.offset), other))
    }

    /// Whether the object is, or holds, one of class `wanted` at `address`.
    fn has_subobject(&self, (ty, start): Placed, wanted: RecordId, address: u64) -> bool {
        let size = self.layout_of(ty).map_or(0, |layout| layout.size);
        if !(start..start + size).contains(&address) {
            return false;
        }
        let holds = |ty, offset: u64| self.has_subobject((ty, start + offset), wanted, address);
        match self.types.kind(ty) {
            TypeKind::Array(element, Extent::Known(length)) => {
                let stride = size / length;
                holds(element, (address - start) / stride * stride)
            }
            TypeKind::Record(id) => {
                (id == wanted && start == address)
                    || self[id].bases.iter().any(|base| holds(self[base.record].ty, base.offset))
                    || self[id].fields.iter().any(|&field| holds(self[field].ty, self[field].bit_offset / 8))
            }
            _ => false,
        }
    }
}

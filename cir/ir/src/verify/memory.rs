//! The types of the operations that reach memory or compute addresses.

use super::expectations::Typing;
use super::{Check, require};
use crate::{Access, Bitfield, MemoryOrder, Type, TypeId, ValueId};

impl Typing<'_> {
    /// The type that a load or a store moves. An atomic one cannot have the order `opposite`.
    pub(super) fn accessed(&self, address: ValueId, access: Access, opposite: MemoryOrder) -> Check<TypeId> {
        let ty = self.pointee(address)?;
        let Some(atomicity) = access.atomicity else { return Ok(ty) };
        let order = atomicity.order;
        require!(
            order != opposite && order != MemoryOrder::AcqRel,
            "this access cannot have the order '{order}'"
        );
        self.scalar(ty)
    }

    pub(super) fn atomic(&self, address: ValueId, value: ValueId) -> Check<TypeId> {
        self.has("the value", value, self.pointee(address)?)?;
        self.scalar(self.of(value))
    }

    pub(super) fn memory_range(&self, start: ValueId, length: ValueId) -> Check<TypeId> {
        self.pointee(start)?;
        self.has("the length", length, TypeId::U64).map(|_| TypeId::VOID)
    }

    pub(super) fn bitfield(&self, address: ValueId, field: &Bitfield, value: TypeId) -> Check<TypeId> {
        self.pointee(address)?;
        let storage_bits =
            self.verifier.module.types.as_int(self.integer(field.storage)?).map_or(0, |int| int.bits);
        let fits = field.width > 0 && field.offset.saturating_add(field.width) <= storage_bits.into();
        require!(fits, "the bit-field does not lie within its storage");
        self.integer_or_bool(value)
    }

    /// Pointer arithmetic counts `void` and functions as one byte.
    pub(super) fn steps_over(&self, ty: TypeId) -> Check {
        match self.verifier.module.types[ty] {
            Type::Void | Type::Function(_) => Ok(()),
            _ => self.verifier.sized(ty).map(drop),
        }
    }

    /// The result points into the object at `base`, to a `part` if one is given.
    pub(super) fn part_address(&self, base: ValueId, part: Option<TypeId>) -> Check<TypeId> {
        let (pointee, space) = self.pointer(self.stated)?;
        require!(
            space == self.pointer(self.of(base))?.1,
            "the result is in another address space than the operand"
        );
        self.verifier.same("what the result points to", pointee, part.unwrap_or(pointee))?;
        Ok(self.stated)
    }
}

//! Reads loads, stores and copies as those of scalars, and takes aggregates apart.

use std::ops::Range;

use chevronc_cir::{Align, BinaryKind, Bitfield, IntType, Op, Overlap, ShiftDirection, TypeId, ValueId};
use smallvec::smallvec;

use super::leaves::{self, FEW_LEAVES, Leaf};
use super::{Parts, Reader};
use crate::cpu::vectorize::program::{Field, Kind};
use crate::cpu::vectorize::refusal::Reason;
use crate::cpu::vectorize::simplify::is_read_only;

fn fields(leaves: &[Leaf]) -> impl Iterator<Item = (Leaf, Field)> {
    let count = leaves.len() as u32;
    let are_alike = count <= Field::MOST && leaves.iter().all(|leaf| leaf.ty == leaves[0].ty);
    leaves
        .iter()
        .zip(0..)
        .map(move |(&leaf, index)| (leaf, if are_alike { Field { index, count } } else { Field::ALONE }))
}

impl Reader<'_> {
    pub(super) fn slot(&mut self, ty: TypeId, align: Align) -> ValueId {
        let types = &self.editor.module.types;
        let slot = Kind::Slot { size: types.size_of(ty), align: align.max(types.align_of(ty)) };
        self.editor.add(slot, TypeId::VOID_POINTER)
    }

    pub(super) fn leaves(&self, ty: TypeId) -> Result<Vec<Leaf>, Reason> {
        leaves::leaves(&self.editor.module.types, ty).ok_or(Reason::LargeArrays)
    }

    pub(super) fn load(&mut self, address: ValueId, ty: TypeId, volatile: bool) -> Result<Parts, Reason> {
        let parts = self.load_leaves(address, &self.leaves(ty)?, volatile);
        Ok(self.as_value(parts, ty))
    }

    /// `value` is the kernel's.
    pub(super) fn store(&mut self, address: ValueId, value: ValueId, volatile: bool) -> Result<(), Reason> {
        let (leaves, parts) = (self.leaves(self.body.type_of(value))?, self.as_leaves(value));
        self.store_leaves(address, &leaves, &parts, volatile);
        Ok(())
    }

    pub(super) fn copy(
        &mut self,
        destination: ValueId,
        source: ValueId,
        volatile: bool,
    ) -> Result<(), Reason> {
        let ty = self.pointee(destination);
        let (destination, source) = (self.value(destination)?, self.value(source)?);
        let is_table = is_read_only(self.editor.module, self.editor.program, self.kernel, source);
        // A long copy of an argument or a table is kept whole, in the hope that it need not be made.
        let most = if is_table {
            FEW_LEAVES
        } else {
            leaves::most_in_copy(self.editor.program, &[destination, source])
        };
        match self.leaves(ty) {
            Ok(leaves) if leaves.len() <= most => {
                let parts = self.load_leaves(source, &leaves, volatile);
                self.store_leaves(destination, &leaves, &parts, volatile);
            }
            _ => {
                let length = self.editor.int(TypeId::U64, self.editor.module.types.size_of(ty).into());
                let copy = Op::MemCopy { destination, source, length, overlap: Overlap::Allowed };
                self.editor.add(Kind::Effect(copy), TypeId::VOID);
            }
        }
        Ok(())
    }

    fn load_leaves(&mut self, base: ValueId, leaves: &[Leaf], volatile: bool) -> Parts {
        let load = |(leaf, field): (Leaf, Field)| {
            let address = self.editor.offset(base, leaf.offset);
            self.editor.add(Kind::Load { address, volatile, field }, leaf.ty)
        };
        fields(leaves).map(load).collect()
    }

    fn store_leaves(&mut self, base: ValueId, leaves: &[Leaf], parts: &[ValueId], volatile: bool) {
        for ((leaf, field), &value) in fields(leaves).zip(parts) {
            let address = self.editor.offset(base, leaf.offset);
            self.editor.add(Kind::Store { address, value, volatile, field }, TypeId::VOID);
        }
    }

    fn as_value(&mut self, leaves: Parts, ty: TypeId) -> Parts {
        if ty == TypeId::BOOL { smallvec![self.editor.resize(leaves[0], ty)] } else { leaves }
    }

    fn as_leaves(&mut self, value: ValueId) -> Parts {
        let parts = self.values[value].clone();
        if self.body.type_of(value) == TypeId::BOOL {
            smallvec![self.editor.resize(parts[0], TypeId::U8)]
        } else {
            parts
        }
    }

    pub(super) fn extract_member(&mut self, record: ValueId, index: u32) -> Result<Parts, Reason> {
        let (range, ty) = self.member(self.body.type_of(record), index)?;
        Ok(self.as_value(self.values[record][range].into(), ty))
    }

    pub(super) fn insert_member(
        &mut self,
        record: ValueId,
        index: u32,
        value: ValueId,
    ) -> Result<Parts, Reason> {
        let (range, _) = self.member(self.body.type_of(record), index)?;
        let mut parts = self.values[record].clone();
        parts[range].copy_from_slice(&self.as_leaves(value));
        Ok(parts)
    }

    /// Which of a record's leaves are a member's, and the member's type.
    fn member(&self, record: TypeId, index: u32) -> Result<(Range<usize>, TypeId), Reason> {
        let types = &self.editor.module.types;
        let ty = types.member_type(record, index).expect("the member exists");
        let first =
            self.leaves(record)?.partition_point(|leaf| leaf.offset < types.member_offset(record, index));
        Ok((first..first + self.leaves(ty)?.len(), ty))
    }

    pub(super) fn get_bitfield(
        &mut self,
        address: ValueId,
        field: &Bitfield,
        ty: TypeId,
    ) -> Result<ValueId, Reason> {
        let storage = self.load_storage(address, field)?;
        Ok(self.extract_bits(storage, field, ty))
    }

    /// Returns the value that the field then has.
    pub(super) fn set_bitfield(
        &mut self,
        address: ValueId,
        value: ValueId,
        field: &Bitfield,
    ) -> Result<ValueId, Reason> {
        let old = self.load_storage(address, field)?;
        let mask = ((u128::MAX >> (u128::BITS - field.width)) << field.offset) as i128;
        let others = self.editor.with_constant(BinaryKind::And, old, !mask);
        let bits = self.editor.resize(value, field.storage);
        let bits = self.editor.shift(ShiftDirection::Left, bits, field.offset.into());
        let bits = self.editor.with_constant(BinaryKind::And, bits, mask);
        let new = self.editor.binary(BinaryKind::Or, others, bits);
        self.editor.store(address, new);
        Ok(self.extract_bits(new, field, self.editor.type_of(value)))
    }

    fn load_storage(&mut self, address: ValueId, field: &Bitfield) -> Result<ValueId, Reason> {
        let ty = leaves::scalar(&self.editor.module.types, field.storage).ok_or(Reason::Type)?;
        Ok(self.editor.load(address, ty))
    }

    fn extract_bits(&mut self, storage: ValueId, field: &Bitfield, ty: TypeId) -> ValueId {
        let bits = self.editor.module.types.size_of(field.storage) as u8 * 8;
        let view = self.editor.module.types.int(IntType { signed: field.signed, bits, bit_precise: false });
        let unused = u64::from(u32::from(bits) - field.width);
        let storage = self.editor.resize(storage, view);
        let at_top = self.editor.shift(ShiftDirection::Left, storage, unused - u64::from(field.offset));
        let value = self.editor.shift(ShiftDirection::Right, at_top, unused);
        self.editor.resize(value, ty)
    }
}

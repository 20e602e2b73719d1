//! Loads, stores, copies and bit-fields, and the constants and aggregates that live in memory.

use chevronc_cir::{Access, Bitfield, ConstantId, ConstantValue, TypeId, ValueId};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value, types};
use smallvec::SmallVec;

use super::Lowering;
use crate::types::{POINTER, chunks};
use crate::{Result, data, needs_llvm};

/// A bad address is the program's fault, and needs no trap code.
pub const FLAGS: MemFlagsData = MemFlagsData::new().with_notrap();
const LARGEST_INLINE_COPY: u64 = 64;

impl Lowering<'_, '_> {
    pub(super) fn load(&mut self, address: ValueId, access: Access) -> Result<Value> {
        self.refuse_packed_vector(self.pointee(address))?;
        match self.variables[address] {
            Some(variable) => Ok(self.builder.use_var(variable)),
            None => self.load_as(self.pointee(address), self.value(address), access),
        }
    }

    pub(super) fn load_as(&mut self, ty: TypeId, address: Value, access: Access) -> Result<Value> {
        if self.is_aggregate(ty) {
            return self.duplicate(ty, address, access);
        }
        let (scalar, is_ordered) = (self.scalar(ty)?, access.volatile || access.atomicity.is_some());
        let value = match self.odd_size(ty) {
            // Cranelift merges and drops other loads. On x86-64 an atomic one is an ordinary move.
            None if is_ordered => {
                let word = self.atomic_word(ty)?;
                let bits = self.ins().atomic_load(word, FLAGS, address);
                self.reinterpret(bits, scalar)
            }
            None => self.ins().load(scalar, FLAGS, address, 0),
            Some(_) if is_ordered => return needs_llvm("volatile integers of odd sizes"),
            Some(size) => chunks(size).fold(self.integer(scalar, 0), |value, (offset, chunk)| {
                let part = self.ins().load(chunk, FLAGS, address, offset);
                let part = self.ins().uextend(scalar, part);
                let part = self.ins().ishl_imm_u(part, i64::from(offset) * 8);
                self.ins().bor(value, part)
            }),
        };
        Ok(self.wrap(value, ty))
    }

    pub(super) fn store(&mut self, value: ValueId, address: ValueId, access: Access) -> Result<()> {
        self.refuse_packed_vector(self.pointee(address))?;
        match self.variables[address] {
            Some(variable) => self.builder.def_var(variable, self.value(value)),
            None => {
                self.store_as(self.body.type_of(value), self.value(value), self.value(address), access)?
            }
        }
        Ok(())
    }

    pub(super) fn store_as(
        &mut self,
        ty: TypeId,
        value: Value,
        address: Value,
        access: Access,
    ) -> Result<()> {
        if self.is_aggregate(ty) {
            self.copy(address, value, self.touched_size(ty));
        } else if let Some(size) = self.odd_size(ty) {
            for (offset, chunk) in chunks(size) {
                let part = self.ins().ushr_imm_u(value, i64::from(offset) * 8);
                let part = self.ins().ireduce(chunk, part);
                self.ins().store(FLAGS, part, address, offset);
            }
        } else if access.volatile || access.atomicity.is_some() {
            let word = self.atomic_word(ty)?;
            let bits = self.reinterpret(value, word);
            self.ins().atomic_store(FLAGS, bits, address);
        } else {
            self.ins().store(FLAGS, value, address, 0);
        }
        Ok(())
    }

    /// The bytes that an integer such as `u24` touches, which are fewer than its register has.
    fn odd_size(&self, ty: TypeId) -> Option<u64> {
        let int = self.types.as_int(ty).filter(|int| !int.bit_precise && int.bits % 8 == 0)?;
        (!int.bits.is_power_of_two()).then_some(u64::from(int.bits / 8))
    }

    /// The bytes that a load or store touches. A vector of three leaves its padding alone.
    fn touched_size(&self, ty: TypeId) -> u64 {
        let elements = self.types.elements(ty);
        elements
            .map_or_else(|| self.types.size_of(ty), |(element, length)| self.types.size_of(element) * length)
    }

    /// The two may be the same object.
    pub(super) fn copy(&mut self, destination: Value, source: Value, size: u64) {
        if size > LARGEST_INLINE_COPY {
            let size = self.integer(POINTER, size.into());
            return self.builder.call_memmove(self.unit.output.target_config(), destination, source, size);
        }
        let parts: SmallVec<[(Value, i32); 8]> = chunks(size)
            .map(|(offset, chunk)| (self.ins().load(chunk, FLAGS, source, offset), offset))
            .collect();
        for (part, offset) in parts {
            self.ins().store(FLAGS, part, destination, offset);
        }
    }

    fn duplicate(&mut self, ty: TypeId, source: Value, access: Access) -> Result<Value> {
        if access.volatile {
            return needs_llvm("volatile aggregates");
        }
        let temporary = self.temporary(ty)?;
        self.copy(temporary, source, self.touched_size(ty));
        Ok(temporary)
    }

    pub(super) fn constant(&mut self, constant: ConstantId) -> Result<Value> {
        let module = self.unit.cir;
        let ty = module.constants[constant].ty;
        if self.is_aggregate(ty) {
            let data = self.unit.constant_data(constant)?;
            return Ok(self.data_address(data, false));
        }
        if let ConstantValue::GlobalView(view) = &module.constants[constant].value {
            let symbol = self.symbol_address(view.symbol);
            return Ok(self.offset_by(symbol, module.view_offset(view)));
        }
        let bits = data::bits(module, constant);
        Ok(match self.scalar(ty)? {
            types::F32 => self.ins().f32const(f32::from_bits(bits as u32)),
            types::F64 => self.ins().f64const(f64::from_bits(bits as u64)),
            int => self.integer(int, bits),
        })
    }

    pub(super) fn extract_member(&mut self, record: ValueId, index: u32, ty: TypeId) -> Result<Value> {
        let offset = self.types.member_offset(self.body.type_of(record), index);
        let member = self.offset_by(self.value(record), offset as i64);
        self.load_as(ty, member, Access::NATURAL)
    }

    pub(super) fn insert_member(&mut self, record: ValueId, index: u32, value: ValueId) -> Result<Value> {
        let ty = self.body.type_of(record);
        let changed = self.duplicate(ty, self.value(record), Access::NATURAL)?;
        let member = self.offset_by(changed, self.types.member_offset(ty, index) as i64);
        self.store_as(self.body.type_of(value), self.value(value), member, Access::NATURAL)?;
        Ok(changed)
    }

    pub(super) fn get_bitfield(
        &mut self,
        address: ValueId,
        field: &Bitfield,
        access: Access,
        ty: TypeId,
    ) -> Result<Value> {
        let storage = self.load_as(field.storage, self.value(address), access)?;
        let bits = self.extract_bits(storage, field.offset, field.width, field.signed);
        self.convert_int(bits, field.signed, ty)
    }

    pub(super) fn set_bitfield(
        &mut self,
        address: ValueId,
        value: ValueId,
        field: &Bitfield,
        access: Access,
    ) -> Result<Value> {
        let (address, ty, storage) =
            (self.value(address), self.body.type_of(value), self.scalar(field.storage)?);
        let value = self.resize(self.value(value), self.is_signed(ty), storage);
        let old = self.load_as(field.storage, address, access)?;
        let mask = self.integer(storage, u128::MAX >> (u128::BITS - field.width) << field.offset);
        let in_place = self.ins().ishl_imm_u(value, i64::from(field.offset));
        let (bits, others) = (self.ins().band(in_place, mask), self.ins().band_not(old, mask));
        let new = self.ins().bor(others, bits);
        self.store_as(field.storage, new, address, access)?;
        let held = self.extract_bits(value, 0, field.width, field.signed);
        self.convert_int(held, field.signed, ty)
    }
}

//! Copies and clears the bytes of records and arrays.

use chevronc_cir::{Op, Overlap, TypeId, ValueId};
use chevronc_sema::tree::{BaseLayout, Constant, Type};

use super::{BodyGenerator, Place, Role};

impl BodyGenerator<'_, '_> {
    /// How many bytes may be written, if `object` is a part that must not be written whole.
    pub(super) fn bytes_of_base(&self, object: Place, ty: Type) -> Option<u64> {
        let BaseLayout { size, data_size, is_empty, .. } =
            self.program[self.program.types.record(ty)?].as_base;
        let size = match object.role {
            Role::Whole => return None,
            Role::Overlapping => data_size,
            Role::Base { .. } => size,
        };
        Some(if is_empty { 0 } else { size }).filter(|&size| size < self.unit.size_of(ty))
    }

    pub(super) fn copy(&mut self, source: Place, destination: Place, ty: Type) {
        if source.atomic || destination.atomic {
            let value = self.load(source);
            self.store(value, destination);
            return;
        }
        let bytes_of_base = self.bytes_of_base(destination, ty);
        let mut builder = self.build();
        match bytes_of_base {
            Some(0) => {}
            Some(length) => {
                let [source, destination] =
                    [source, destination].map(|place| builder.bitcast(place.address, TypeId::VOID_POINTER));
                let length = builder.int(TypeId::U64, length.into());
                builder.effect(Op::MemCopy { destination, source, length, overlap: Overlap::Allowed });
            }
            None => {
                let pointer = builder.type_of(destination.address);
                let source_address = builder.bitcast(source.address, pointer);
                builder.effect(Op::Copy {
                    source: source_address,
                    destination: destination.address,
                    source_align: Some(source.align),
                    destination_align: Some(destination.align),
                    volatile: source.volatile || destination.volatile,
                });
            }
        }
    }

    pub(super) fn clear(&mut self, object: Place, ty: Type) {
        self.copy_constant(object, Constant::Zero, ty, "__const.null");
    }

    /// Gives an aggregate a constant value. Unless that is all zeros, it comes from a global called `name`.
    pub(super) fn copy_constant(&mut self, object: Place, constant: Constant, ty: Type, name: &str) {
        let value = self.unit.lower_constant(constant, ty, self.at);
        if !self.unit.is_zero(value) {
            let symbol = self.unit.private_constant(name, value, object.align, self.at);
            let address = self.symbol_address(symbol, self.unit.module.constants[value].ty);
            return self.copy(Place::new(address, object.align), object, ty);
        }

        let is_empty =
            self.program.types.record(ty).is_some_and(|record| self.program[record].as_base.is_empty);
        if !is_empty {
            let size = self.bytes_of_base(object, ty).unwrap_or(self.unit.size_of(ty));
            let length = self.build().int(TypeId::U64, size.into());
            self.clear_bytes(object.address, length);
        }
    }

    pub(super) fn clear_bytes(&mut self, address: ValueId, length: ValueId) {
        let mut builder = self.build();
        let destination = builder.bitcast(address, TypeId::VOID_POINTER);
        let byte = builder.zero(TypeId::U8);
        builder.effect(Op::MemSet { destination, byte, length });
    }
}

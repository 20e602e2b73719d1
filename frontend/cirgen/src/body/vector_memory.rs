//! A vector of three elements takes the room of four. AMD's GPUs move it as one of four, unless they have an
//! instruction for its size.

use chevronc_cir::{Access, Architecture, ConstantValue, Op, Type, TypeId, ValueId};

use super::BodyGenerator;

/// The bytes of each element, for which `dwordx3` moves three.
const WORD_SIZE: u64 = 4;

impl BodyGenerator<'_, '_> {
    /// Loads an object that is no bit-field.
    pub(super) fn load_whole(&mut self, address: ValueId, access: Access) -> ValueId {
        let Some((ty, wide)) = self.widening(address) else { return self.build().load(address, access) };
        let address = self.build().cast_pointee(address, wide);
        let value = self.build().load(address, access);
        self.resize_vector(value, ConstantValue::Poison, ty)
    }

    pub(super) fn store_whole(&mut self, mut value: ValueId, mut address: ValueId, access: Access) {
        if let Some((_, wide)) = self.widening(address) {
            value = self.resize_vector(value, ConstantValue::Undef, wide);
            address = self.build().cast_pointee(address, wide);
        }
        self.build().store(value, address, access);
    }

    /// The type at `address` and the one that it is moved as, if they differ.
    fn widening(&mut self, address: ValueId) -> Option<(TypeId, TypeId)> {
        let types = &self.unit.module.types;
        let ty = types.pointee(self.cursor.type_of(address))?;
        let Type::Vector { element, length: 3 } = types[ty] else { return None };
        if !self.unit.targets(Architecture::Amdgpu) || types.size_of(element) == WORD_SIZE {
            return None;
        }
        Some((ty, self.unit.module.types.intern(Type::Vector { element, length: 4 })))
    }

    fn resize_vector(&mut self, first: ValueId, filler: ConstantValue, ty: TypeId) -> ValueId {
        let filler = self.unit.module.constants.intern(self.cursor.type_of(first), filler);
        let (_, length) = self.unit.module.types.elements(ty).expect("it is a vector");
        let second = self.build().constant(filler);
        self.build().value(Op::VecShuffle { first, second, indices: (0..length as u32).collect() }, ty)
    }
}

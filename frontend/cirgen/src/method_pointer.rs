//! Pointers to member functions, as the Itanium ABI lays them out.
//!
//! One is two words. The first is the method's address, which is even, or one more than the byte offset of
//! a virtual method's slot. The second is added to `this`.

use chevronc_cir::{
    self as cir, Access, Align, BinaryKind, ConstantId, ConstantValue, Op, Promise, TypeId, ValueId,
};
use chevronc_sema::tree::{FunctionId, Operand, TokenId, TypeKind};

use crate::body::{BodyGenerator, Invocation};
use crate::generator::Generator;
use crate::virtual_table::SLOT_SIZE;

const VIRTUAL_BIT: i128 = 1;

/// Keeps [`VIRTUAL_BIT`] clear in every method's address.
pub const METHOD_ALIGN: Align = Align::new(2);

impl Generator<'_> {
    pub fn method_pointer(&mut self, method: FunctionId, at: TokenId) -> ConstantId {
        let first = if self.program[method].virtuality.is_some() {
            let offset = self.virtual_slot(method, None) * SLOT_SIZE;
            self.module.int_constant(TypeId::S64, i128::from(offset) + VIRTUAL_BIT)
        } else {
            let symbol = self.refer_to_function(method, at);

            self.module.address_constant(TypeId::S64, symbol, 0)
        };
        let words = [first, self.module.zero_constant(TypeId::S64)];
        let ty = self.module.types.tuple(&[TypeId::S64; 2]);
        self.module.constants.intern(ty, ConstantValue::Record(words.into()))
    }
}

impl<'a> BodyGenerator<'_, 'a> {
    pub fn method_pointer_parts(&mut self, pointer: Operand<'a>) -> [ValueId; 2] {
        let pointer = self.aggregate_in_memory(pointer);
        [(0, "method"), (1, "adjustment")].map(|(index, name)| {
            let word = self.build().get_member(pointer.address, index, name);
            self.build().load(word, Access::aligned(pointer.align))
        })
    }

    pub fn invocation_through_member(&mut self, object: Operand<'a>, pointer: Operand<'a>) -> Invocation<'a> {
        let TypeKind::MemberPointer { member, .. } = self.program.types.kind(pointer.ty) else {
            unreachable!("the callee is a pointer to member");
        };
        let object = self.address(object);
        let [method, adjustment] = self.method_pointer_parts(pointer);
        let this = self.offset_by_bytes(object, adjustment);

        let bit = self.build().int(TypeId::S64, VIRTUAL_BIT);
        let is_virtual = self.build().binary(BinaryKind::And, method, bit, Promise::None);
        let condition = self.convert(is_virtual, TypeId::BOOL);
        let if_true = self.yielding(|generator| {
            let table = generator.virtual_table_of(this);
            let offset = generator.build().binary(BinaryKind::Sub, method, bit, Promise::None);
            let slot = generator.offset_by_bytes(table, offset);
            let slot = generator.build().cast_pointee(slot, TypeId::VOID_POINTER);
            generator.build().load(slot, Access::NATURAL)
        });
        let if_false = self.yielding(|generator| generator.convert(method, TypeId::VOID_POINTER));
        let address = self.build().value(Op::Ternary { condition, if_true, if_false }, TypeId::VOID_POINTER);
        Invocation {
            callee: cir::Callee::Indirect(address),
            signature: self.program.types.signature(member).expect("the member is a function"),
            function: None,
            leading: vec![this],
        }
    }
}

//! Pointers to member functions, as the Itanium ABI lays them out.
//!
//! One is two words. The first is the method's address, which is even, or one more than the byte offset of
//! a virtual method's slot. The second is added to `this`.

use chevronc_cir::{
    self as cir, Access, Align, BinaryKind, ConstantId, ConstantValue, Op, Predicate, Promise, TypeId,
    ValueId,
};
use chevronc_sema::tree::{FunctionId, Operand, Owner, RecordId, TokenId, Type, TypeKind};

use crate::body::{BodyGenerator, Invocation, Place};
use crate::generator::Generator;
use crate::virtual_table::SLOT_SIZE;

const VIRTUAL_BIT: i128 = 1;
const WORDS: [(u32, &str); 2] = [(0, "method"), (1, "adjustment")];

/// Keeps [`VIRTUAL_BIT`] clear in every method's address.
pub const METHOD_ALIGN: Align = Align::new(2);

impl Generator<'_> {
    /// Where a pointer to member of type `pointer` finds the members of `home`.
    pub fn member_adjustment(&self, pointer: Type, home: RecordId) -> i64 {
        let class = self.program.types.member_class(pointer).expect("the type is a pointer to member");
        self.program.class_distance(class, home).expect("one class derives from the other")
    }

    pub fn method_pointer(&mut self, method: FunctionId, ty: Type, at: TokenId) -> ConstantId {
        let Owner::Record(home) = self.program[method].owner else { unreachable!("a method is a member") };
        let adjustment = self.member_adjustment(ty, home);
        let first = if self.program[method].virtuality.is_some() {
            let offset = self.virtual_slot(method, None) * SLOT_SIZE;
            self.module.int_constant(TypeId::S64, i128::from(offset) + VIRTUAL_BIT)
        } else {
            let symbol = self.refer_to_function(method, at);

            self.module.address_constant(TypeId::S64, symbol, 0)
        };
        let words = [first, self.module.int_constant(TypeId::S64, adjustment.into())];
        let ty = self.module.types.tuple(&[TypeId::S64; 2]);
        self.module.constants.intern(ty, ConstantValue::Record(words.into()))
    }
}

impl<'a> BodyGenerator<'_, 'a> {
    pub fn method_pointer_parts(&mut self, pointer: Operand<'a>) -> [ValueId; 2] {
        let pointer = self.aggregate_in_memory(pointer);
        WORDS.map(|(index, name)| {
            let word = self.build().get_member(pointer.address, index, name);
            self.build().load(word, Access::aligned(pointer.align))
        })
    }

    /// Adds to an offset in a pointer to member what converting the pointer from `from` to `to` needs.
    pub fn adjust_member_offset(&mut self, offset: ValueId, from: Type, to: Type) -> ValueId {
        let from = self.program.types.member_class(from).expect("the type is a pointer to member");
        let adjustment = self.unit.member_adjustment(to, from);
        let adjustment = self.build().int(TypeId::S64, adjustment.into());
        self.build().binary(BinaryKind::Add, offset, adjustment, Promise::None)
    }

    pub fn convert_method_pointer(&mut self, pointer: Operand<'a>, result: Place, to: Type) {
        let [method, adjustment] = self.method_pointer_parts(pointer);
        let words = [method, self.adjust_member_offset(adjustment, pointer.ty, to)];
        for ((index, name), word) in WORDS.into_iter().zip(words) {
            let address = self.build().get_member(result.address, index, name);
            self.build().store(word, address, Access::aligned(result.align));
        }
    }

    /// Zero exactly when the two are equal. A null pointer's adjustment means nothing.
    pub fn method_pointer_difference(&mut self, left: Operand<'a>, right: Operand<'a>) -> ValueId {
        let (left, right) = (self.method_pointer_parts(left), self.method_pointer_parts(right));
        let mut build = self.build();
        let [method, adjustment] =
            [0, 1].map(|word| build.binary(BinaryKind::Xor, left[word], right[word], Promise::None));
        let zero = build.zero(TypeId::S64);
        let is_null = build.compare(Predicate::Eq, left[0], zero);
        let adjustment = build.select(is_null, zero, adjustment);
        build.binary(BinaryKind::Or, method, adjustment, Promise::None)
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

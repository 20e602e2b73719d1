//! What depends on an object's dynamic type: virtual calls, `dynamic_cast` and `typeid`.

use chevronc_cir::{self as cir, Access, Op, Promise, TypeId, UnaryKind, ValueId};
use chevronc_sema::tree::{ExpressionKind, FunctionId, Operand, RecordId, Type};

use super::{BodyGenerator, Invocation, Place};
use crate::variant::Variant;
use crate::virtual_table::{OFFSET_TO_TOP_SLOT, TYPE_INFO_SLOT};

/// Tells `__dynamic_cast` that nothing is known of how the two classes are related.
const NO_HINT: i128 = -1;

impl<'a> BodyGenerator<'_, 'a> {
    /// Makes `class` the dynamic type of `*this`.
    pub(super) fn install_virtual_tables(&mut self, class: RecordId) {
        if !self.program[class].is_polymorphic {
            return;
        }
        let symbol = self.unit.virtual_table(class);
        let (object, slots) = (self.this(), self.symbol_address(symbol, TypeId::VOID_POINTER));
        for (offset, first_slot) in self.unit.address_points(class) {
            let pointer = self.displace(object, offset as i64);
            let mut builder = self.build();
            let first_slot = builder.int(TypeId::S64, first_slot.into());
            let table = builder.ptr_stride(slots, first_slot);
            let ty = builder.type_of(table);
            let pointer = builder.cast_pointee(pointer, ty);
            builder.store(table, pointer, Access::NATURAL);
        }
    }

    pub fn virtual_table_of(&mut self, object: ValueId) -> ValueId {
        let mut builder = self.build();
        let table = builder.module.types.pointer(TypeId::VOID_POINTER);
        let pointer = builder.cast_pointee(object, table);
        builder.load(pointer, Access::NATURAL)
    }

    fn virtual_slot(&mut self, object: ValueId, slot: i64) -> ValueId {
        let table = self.virtual_table_of(object);
        let mut builder = self.build();
        let slot = builder.int(TypeId::S64, slot.into());
        let entry = builder.ptr_stride(table, slot);
        builder.load(entry, Access::NATURAL)
    }

    pub(super) fn virtual_invocation(
        &mut self,
        object: ValueId,
        function: FunctionId,
        variant: Option<Variant>,
    ) -> Invocation<'a> {
        self.unit.check_function_side(function, self.at);
        let slot = self.unit.virtual_slot(function, variant);
        Invocation {
            callee: cir::Callee::Indirect(self.virtual_slot(object, slot as i64)),
            signature: self.program.signature(function),
            function: Some(function),
            leading: vec![object],
        }
    }

    /// `object` is not null. Each type is a class or a pointer to one, or `to` is `void *`.
    pub(super) fn dynamic_cast(&mut self, object: ValueId, from: Type, to: Type) -> ValueId {
        let object = self.convert(object, TypeId::VOID_POINTER);
        let [Some(from), Some(to)] = [from, to].map(|ty| self.unit.class_behind(ty)) else {
            let offset = self.virtual_slot(object, OFFSET_TO_TOP_SLOT);
            let offset = self.convert(offset, TypeId::S64);
            return self.offset_by_bytes(object, offset);
        };
        self.unit.reject_on_device(self.at, "dynamic_cast", "use static_cast, or a virtual function");
        let [from, to] = [from, to].map(|class| self.type_info_address(self.program[class].ty));
        let hint = self.build().int(TypeId::S64, NO_HINT);
        self.call_runtime("__dynamic_cast", &[object, from, to, hint], TypeId::VOID_POINTER)
            .expect("it has a result")
    }

    pub(super) fn dynamic_cast_of_object(&mut self, object: Operand<'a>, to: Type) -> Place {
        let address = self.address(object);
        let found = self.dynamic_cast(address, object.ty, to);
        self.throw_if_null(found, "__cxa_bad_cast");
        self.reinterpret(Place::new(found, self.unit.align_of(to)), to)
    }

    fn throw_if_null(&mut self, pointer: ValueId, thrower: &str) {
        let is_object = self.convert(pointer, TypeId::BOOL);
        let is_null = self.build().unary(UnaryKind::Not, is_object, Promise::None);
        self.when(is_null, |this| {
            this.call_runtime(thrower, &[], TypeId::VOID);
            this.build().effect(Op::Unreachable);
        });
    }

    /// The address of a type's `std::type_info`, as a `void *`.
    pub(super) fn type_info_address(&mut self, ty: Type) -> ValueId {
        let symbol = self.unit.type_info(ty, self.at);
        self.symbol_address(symbol, TypeId::VOID)
    }

    pub(super) fn type_info_place(&mut self, described: Type, type_info: Type) -> Place {
        let address = self.type_info_address(described);
        self.as_type_info(address, type_info)
    }

    pub(super) fn dynamic_type_info_place(&mut self, object: Operand<'a>, type_info: Type) -> Place {
        let address = self.address(object);
        if matches!(object.kind, ExpressionKind::Dereference(_)) {
            self.throw_if_null(address, "__cxa_bad_typeid");
        }
        let address = self.virtual_slot(address, TYPE_INFO_SLOT);
        self.as_type_info(address, type_info)
    }

    fn as_type_info(&mut self, address: ValueId, type_info: Type) -> Place {
        self.unit.reject_on_device(self.at, "typeid", "tell types apart with a virtual function");
        self.reinterpret(Place::new(address, self.unit.align_of(type_info)), type_info)
    }
}

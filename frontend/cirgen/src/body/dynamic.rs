//! What depends on an object's dynamic type: virtual calls, `dynamic_cast` and `typeid`.

use chevronc_cir::{
    self as cir, Access, DynamicCast, DynamicCastKind, Op, Promise, TypeId, UnaryKind, ValueId, VttSource,
};
use chevronc_sema::tree::{self, ExpressionKind, FunctionId, Operand, Program, RecordId, Type};

use super::{BodyGenerator, Invocation, Place};
use crate::diag;
use crate::variant::Variant;
use crate::virtual_table::{OFFSET_TO_TOP_SLOT, Object, SLOT_SIZE, TYPE_INFO_SLOT, Tables, Vtt};

// What `__dynamic_cast` is told of its source class, unless that is one public base of its target at a fixed offset.
const MAY_BE_VIRTUAL_BASE: i64 = -1;
const IS_NO_PUBLIC_BASE: i64 = -2;
const IS_REPEATED_BASE: i64 = -3;

impl<'a> BodyGenerator<'_, 'a> {
    /// Makes `class` the dynamic type of `*this`.
    pub(super) fn install_virtual_tables(&mut self, class: RecordId) {
        if !self.program[class].is_dynamic() {
            return;
        }
        let (object, this) = (Object::complete(class), self.this());
        let tables = Tables::new(self.program, object);
        let entries =
            self.vtt.map(|_| Vtt::new(self.program, class).own_entries(&tables)).unwrap_or_default();
        for (position, index) in tables.pointers().enumerate() {
            let (place, offset) = (tables.hierarchy[index].place, tables.offset_of(index));
            // The class's own pointer is set first, and then leads to the virtual bases.
            let pointer = match place.within.filter(|_| self.vtt.is_some()) {
                Some(base) => {
                    let base = self.virtual_base_address(this, class, base);
                    self.displace(base, place.bytes as i64)
                }
                None => self.displace(this, offset as i64),
            };
            let table = match self.vtt.zip(entries.get(position).copied().flatten()) {
                Some((vtt, entry)) => {
                    let entry = self.vtt_entry(VttSource::Address(vtt), entry);
                    self.build().load(entry, Access::NATURAL)
                }
                None => {
                    let (symbol, slot) = self.unit.address_point(object, offset);
                    let slots = self.symbol_address(symbol, TypeId::VOID_POINTER);
                    self.slot_address(slots, slot as i64)
                }
            };
            let mut builder = self.build();
            let ty = builder.type_of(table);
            let pointer = builder.cast_pointee(pointer, ty);
            builder.store(table, pointer, Access::NATURAL);
        }
    }

    pub(super) fn vtt_entry(&mut self, table: VttSource, entry: u64) -> ValueId {
        let ty = match table {
            VttSource::Symbol(_) => self.unit.module.types.pointer(TypeId::VOID_POINTER),
            VttSource::Address(part) => self.cursor.type_of(part),
        };
        self.build().value(Op::VttAddressPoint { table, offset: entry as u32 }, ty)
    }

    fn slot_address(&mut self, table: ValueId, slot: i64) -> ValueId {
        let mut builder = self.build();
        let slot = builder.int(TypeId::S64, slot.into());
        builder.ptr_stride(table, slot)
    }

    /// Moves an object's address by the offset that its vtable holds this many bytes from the address point.
    pub fn displace_by_slot(&mut self, object: ValueId, bytes: i64) -> ValueId {
        let moved = self.offset_by_slot(object, bytes / SLOT_SIZE as i64);
        self.convert(moved, self.cursor.type_of(object))
    }

    /// Yields a pointer to bytes.
    fn offset_by_slot(&mut self, object: ValueId, slot: i64) -> ValueId {
        let offset = self.virtual_slot(object, slot);
        let offset = self.convert(offset, TypeId::S64);
        self.offset_by_bytes(object, offset)
    }

    pub fn virtual_table_of(&mut self, object: ValueId) -> ValueId {
        let mut builder = self.build();
        let table = builder.module.types.pointer(TypeId::VOID_POINTER);
        let pointer = builder.cast_pointee(object, table);
        builder.load(pointer, Access::NATURAL)
    }

    fn virtual_slot(&mut self, object: ValueId, slot: i64) -> ValueId {
        let table = self.virtual_table_of(object);
        let entry = self.slot_address(table, slot);
        self.build().load(entry, Access::NATURAL)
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

    pub(super) fn complete_object(&mut self, object: ValueId) -> ValueId {
        let first_byte = self.offset_by_slot(object, OFFSET_TO_TOP_SLOT);
        self.convert(first_byte, TypeId::VOID_POINTER)
    }

    pub(super) fn dynamic_cast_of_pointer(&mut self, pointer: Operand<'a>, to: Type) -> ValueId {
        if self.unit.class_behind(to).is_none() {
            return self.unless_null(pointer, to, |this, object| this.complete_object(object));
        }
        let object = self.value(pointer);
        self.dynamic_cast(DynamicCastKind::Ptr, object, [pointer.ty, to])
    }

    pub(super) fn dynamic_cast_of_object(&mut self, object: Operand<'a>, to: Type) -> Place {
        let address = self.address(object);
        let found = self.dynamic_cast(DynamicCastKind::Ref, address, [object.ty, to]);
        Place::new(found, self.unit.align_behind_pointer(to))
    }

    /// Each type is a class or a pointer to one.
    fn dynamic_cast(&mut self, kind: DynamicCastKind, object: ValueId, types: [Type; 2]) -> ValueId {
        self.need_type_information(diag::DeviceDynamicCast);
        let (program, unit, at) = (self.program, &mut *self.unit, self.at);
        let [from, to] = types.map(|ty| unit.class_behind(ty).expect("it is a class"));
        let info = unit.module.types.pointer(TypeId::U8);
        let classes = (!unit.is_device()).then(|| {
            [from, to].map(|class| {
                let symbol = unit.type_info(program[class].ty, at);
                unit.module.address_constant(info, symbol, 0)
            })
        });
        let search = unit
            .module
            .types
            .function(&[TypeId::VOID_POINTER, info, info, TypeId::S64], TypeId::VOID_POINTER);
        let throw = unit.module.types.function(&[], TypeId::VOID);
        let cast = DynamicCast {
            kind,
            classes,
            runtime_function: unit.runtime_function("__dynamic_cast", search, at),
            bad_cast_function: unit.runtime_function("__cxa_bad_cast", throw, at),
            offset_hint: unit.module.int_constant(TypeId::S64, cast_hint(program, from, to).into()),
        };
        let ty = unit.lower_pointer_to(program[to].ty);
        self.build().value(Op::DynamicCast { object, cast: Box::new(cast) }, ty)
    }

    fn throw_if_null(&mut self, pointer: ValueId, thrower: &str) {
        let is_object = self.convert(pointer, TypeId::BOOL);
        let is_null = self.build().unary(UnaryKind::Not, is_object, Promise::None);
        self.when(is_null, |this| {
            this.call_runtime(thrower, &[], TypeId::VOID);
            this.build().effect(Op::Unreachable);
        });
    }

    fn need_type_information(&mut self, problem: diag::Problem) {
        if !self.unit.options.allows_device_type_information {
            self.unit.reject_on_device(self.at, problem);
        }
    }

    /// The address of a type's `std::type_info`. The device has none, and gets null.
    pub(super) fn type_info_address(&mut self, ty: Type) -> ValueId {
        if self.unit.is_device() {
            let pointer = self.unit.module.types.pointer(TypeId::U8);
            return self.build().zero(pointer);
        }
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
        self.need_type_information(diag::DeviceTypeid);
        self.reinterpret(Place::new(address, self.unit.align_of(type_info)), type_info)
    }
}

fn cast_hint(program: &Program, from: RecordId, to: RecordId) -> i64 {
    if from == to {
        return 0;
    }
    let mut hint = IS_NO_PUBLIC_BASE;
    for base in program[to].bases.iter().filter(|base| base.access == tree::Access::Public) {
        hint = match cast_hint(program, from, base.record) {
            IS_NO_PUBLIC_BASE => hint,
            inner if inner == MAY_BE_VIRTUAL_BASE || base.is_virtual => return MAY_BE_VIRTUAL_BASE,
            inner if inner == IS_REPEATED_BASE || hint != IS_NO_PUBLIC_BASE => IS_REPEATED_BASE,
            offset => offset + base.offset as i64,
        };
    }
    hint
}

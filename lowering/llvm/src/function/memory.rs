//! Stack slots, loads, stores, copies and bit-fields, and the aggregates that pass through them.

use chevronc_cir::{
    Access, Align, Architecture, Atomicity, Bitfield, Body, ConstantId, MemoryOrder, Op, Overlap, Type,
    TypeId, ValueId,
};
use inkwell::attributes::AttributeLoc;
use inkwell::module::Linkage;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{CallSiteValue, InstructionOpcode as Opcode, InstructionValue};

use super::Lowering;
use crate::Optimization;
use crate::builder::{Value, instruction, ordering};
use crate::constants::{Constants, integer};
use crate::raw;

/// LLVM stores an aggregate one scalar at a time, so a larger constant is copied from a global instead.
const LARGEST_STORED_CONSTANT: u64 = 32;
const FIRST_GENERATION_WITH_ORDERS: u32 = 70;

impl<'ctx> Lowering<'_, 'ctx> {
    /// Puts every slot of a fixed size at the top of the function, where LLVM makes it once per call.
    pub(super) fn create_stack_slots(&mut self) {
        self.builder.enter(self.block(self.body.entry()));
        let mut slots = Vec::new();
        self.body.walk(Body::ROOT, &mut |op, operation| {
            if let Op::Alloca { align, count: None, .. } = operation.op {
                let slot = self.body.result(op);
                slots.push((
                    slot,
                    self.builder.alloca(self.unit.types.memory(self.pointee(slot)), None, align),
                ));
            }
        });
        for (slot, address) in slots {
            self.values[slot] = Some(self.builder.cast(Opcode::AddrSpaceCast, address, self.llvm_type(slot)));
        }
    }

    pub(super) fn dynamic_stack_slot(&self, slot: ValueId, count: ValueId, align: Align) -> Value<'ctx> {
        let address =
            self.builder.alloca(self.unit.types.memory(self.pointee(slot)), Some(self.value(count)), align);
        self.builder.cast(Opcode::AddrSpaceCast, address, self.llvm_type(slot))
    }

    pub(super) fn stack_save(&self, result: ValueId) -> Value<'ctx> {
        let saved = self.builder.intrinsic("llvm.stacksave", &[self.stack_pointer_type()], &[]);
        self.builder.cast(Opcode::AddrSpaceCast, saved, self.llvm_type(result))
    }

    pub(super) fn stack_restore(&self, saved: ValueId) {
        let ty = self.stack_pointer_type();
        let saved = self.builder.cast(Opcode::AddrSpaceCast, self.value(saved), ty);
        self.builder.call_intrinsic("llvm.stackrestore", &[ty], &[saved]);
    }

    fn stack_pointer_type(&self) -> BasicTypeEnum<'ctx> {
        self.unit.context.ptr_type(self.unit.machine.stack_space().into()).into()
    }

    pub(super) fn widen_for_memory(&self, value: Value<'ctx>, ty: TypeId) -> Value<'ctx> {
        match self.types[ty] {
            Type::Bool | Type::Int(_) => {
                self.builder.resize_int(value, self.is_signed(ty), self.unit.types.memory(ty))
            }
            _ => value,
        }
    }

    pub(super) fn narrow_from_memory(&self, value: Value<'ctx>, ty: TypeId) -> Value<'ctx> {
        self.builder.cast(Opcode::Trunc, value, self.unit.types.value(ty))
    }

    pub(super) fn load(&self, address: ValueId, access: Access) -> Value<'ctx> {
        self.ordered(access, |access| self.load_as(self.pointee(address), self.value(address), access))
    }

    fn load_as(&self, ty: TypeId, address: Value<'ctx>, access: Access) -> Value<'ctx> {
        let value = self.builder.load(self.unit.types.memory(ty), address, self.align(ty, access.align));
        self.qualify(instruction(value), access);
        self.narrow_from_memory(value, ty)
    }

    pub(super) fn store(&self, value: ValueId, address: ValueId, access: Access) {
        let ty = self.body.type_of(value);
        self.ordered(access, |access| self.store_as(ty, self.value(value), self.value(address), access));
    }

    /// Before Volta, PTX has only relaxed loads and stores, so fences must give the order.
    fn ordered<T>(&self, access: Access, perform: impl FnOnce(Access) -> T) -> T {
        let machine = self.unit.machine;
        let needs_fences = |_: &Atomicity| {
            machine.architecture == Architecture::Nvptx
                && machine.nvidia_generation() < FIRST_GENERATION_WITH_ORDERS
        };
        let Some(atomicity) = access.atomicity.filter(needs_fences) else { return perform(access) };
        self.builder.fence(atomicity);
        let relaxed = Atomicity { order: MemoryOrder::Relaxed, ..atomicity };
        let result = perform(Access { atomicity: Some(relaxed), ..access });
        self.builder.fence(atomicity);
        result
    }

    fn store_as(&self, ty: TypeId, value: Value<'ctx>, address: Value<'ctx>, access: Access) {
        let align = self.align(ty, access.align);
        let is_aggregate = value.is_array_value() || value.is_struct_value();
        if is_aggregate && raw::is_constant(value) && self.types.size_of(ty) > LARGEST_STORED_CONSTANT {
            return self.store_large_constant(ty, value, address, align, access.volatile);
        }
        self.qualify(self.builder.store(self.widen_for_memory(value, ty), address, align), access);
    }

    fn store_large_constant(
        &self,
        ty: TypeId,
        value: Value<'ctx>,
        address: Value<'ctx>,
        align: Align,
        volatile: bool,
    ) {
        let size = self.builder.i64(self.types.size_of(ty) as i64);
        if raw::is_zero(value) {
            let fill = self.set_bytes([address, self.builder.int_type(8).const_zero(), size], volatile);
            self.align_arguments(fill, &[align]);
        } else {
            let source = self.constant_in_memory(value, align);
            let copy = self.copy_bytes([address, source, size], Overlap::Disjoint, volatile);
            self.align_arguments(copy, &[align, align]);
        }
    }

    fn align(&self, ty: TypeId, stated: Option<Align>) -> Align {
        stated.unwrap_or_else(|| self.types.align_of(ty))
    }

    fn qualify(&self, load_or_store: InstructionValue<'ctx>, access: Access) {
        // The back end for SPIR-V forgets that an access is atomic.
        if access.volatile || (access.atomicity.is_some() && self.unit.machine.is_opencl()) {
            load_or_store.set_volatile(true).expect("loads and stores can be volatile");
        }
        if let Some(atomicity) = access.atomicity {
            load_or_store.set_atomic_ordering(ordering(atomicity.order)).expect("the order suits the access");
            self.builder.set_scope(load_or_store, atomicity);
        }
    }

    /// A constant that only memory can hold, such as a union's other member, is loaded from there.
    pub(super) fn constant(&self, constant: ConstantId) -> Value<'ctx> {
        let ty = self.unit.cir.constants[constant].ty;
        let value = Constants::new(self.unit).value(constant);
        if value.get_type() == self.unit.types.value(ty) {
            return value;
        }
        self.load_as(ty, self.constant_in_memory(value, self.types.align_of(ty)), Access::NATURAL)
    }

    fn constant_in_memory(&self, value: Value<'ctx>, align: Align) -> Value<'ctx> {
        let space = self.unit.machine.global_space().into();
        let global = self.unit.llvm.add_global(value.get_type(), Some(space), "__const");
        global.set_initializer(&value);
        global.set_linkage(Linkage::Private);
        global.set_constant(true);
        global.set_unnamed_addr(true);
        global.set_alignment(align.bytes() as u32);
        global.as_pointer_value().into()
    }

    /// Takes the destination, then the source.
    pub(super) fn copy(&self, ends: [(ValueId, Option<Align>); 2], volatile: bool) {
        let [(destination, _), (source, _)] = ends;
        let ty = self.pointee(destination);
        let aligns = ends.map(|(_, align)| self.align(ty, align));
        if !volatile && self.is_copied_as_vector(ty, aligns) {
            let words = self.unit.context.i32_type().vec_type(4).into();
            let value = self.builder.load(words, self.value(source), aligns[1]);
            self.builder.store(value, self.value(destination), aligns[0]);
            return;
        }
        let size = self.builder.i64(self.types.size_of(ty) as i64);
        let copy =
            self.copy_bytes([self.value(destination), self.value(source), size], Overlap::Disjoint, volatile);
        self.align_arguments(copy, &aligns);
    }

    /// LLVM turns a `memcpy` into PTX that moves 8 bytes at a time, which would halve the speed of a `float4`.
    fn is_copied_as_vector(&self, ty: TypeId, aligns: [Align; 2]) -> bool {
        let machine = self.unit.machine;
        machine.architecture == Architecture::Nvptx
            && machine.optimization > Optimization::O0
            && self.types.size_of(ty) == 16
            && aligns.iter().all(|align| align.bytes() >= 16)
    }

    pub(super) fn copy_bytes(
        &self,
        [destination, source, length]: [Value<'ctx>; 3],
        overlap: Overlap,
        volatile: bool,
    ) -> CallSiteValue<'ctx> {
        let name = if overlap == Overlap::Allowed { "llvm.memmove" } else { "llvm.memcpy" };
        let overloads = [destination.get_type(), source.get_type(), length.get_type()];
        self.builder.call_intrinsic(
            name,
            &overloads,
            &[destination, source, length, self.builder.bool(volatile)],
        )
    }

    pub(super) fn set_bytes(
        &self,
        [destination, byte, length]: [Value<'ctx>; 3],
        volatile: bool,
    ) -> CallSiteValue<'ctx> {
        let overloads = [destination.get_type(), length.get_type()];
        self.builder.call_intrinsic(
            "llvm.memset",
            &overloads,
            &[destination, byte, length, self.builder.bool(volatile)],
        )
    }

    fn align_arguments(&self, call: CallSiteValue<'ctx>, aligns: &[Align]) {
        for (index, align) in (0..).zip(aligns) {
            call.set_alignment_attribute(AttributeLoc::Param(index), align.bytes() as u32);
        }
    }

    pub(super) fn extract_member(&self, record: ValueId, index: u32, ty: TypeId) -> Value<'ctx> {
        let field = self.unit.types.field_index(self.body.type_of(record), index);
        self.narrow_from_memory(self.builder.extract_field(self.value(record), field), ty)
    }

    pub(super) fn insert_member(&self, record: ValueId, index: u32, value: ValueId) -> Value<'ctx> {
        let field = self.unit.types.field_index(self.body.type_of(record), index);
        let value = self.widen_for_memory(self.value(value), self.body.type_of(value));
        self.builder.insert_field(self.value(record), field, value)
    }

    pub(super) fn get_bitfield(
        &self,
        address: ValueId,
        field: &Bitfield,
        access: Access,
        ty: TypeId,
    ) -> Value<'ctx> {
        self.extract_bits(self.load_as(field.storage, self.value(address), access), field.offset, field, ty)
    }

    pub(super) fn set_bitfield(
        &self,
        address: ValueId,
        value: ValueId,
        field: &Bitfield,
        access: Access,
        ty: TypeId,
    ) -> Value<'ctx> {
        let (builder, address) = (&self.builder, self.value(address));
        let storage = self.unit.types.value(field.storage).into_int_type();
        let signed = self.is_signed(self.body.type_of(value));
        let value = builder.resize_int(self.value(value), signed, storage.into());
        let mut stored = value;
        if field.width < storage.get_bit_width() {
            let mask = (u128::MAX >> (u128::BITS - field.width)) as i128;
            let old = self.load_as(field.storage, address, access);
            let others = builder.binary(Opcode::And, old, integer(storage, !(mask << field.offset)));
            let bits = builder.binary(Opcode::And, value, integer(storage, mask));
            stored = builder.binary(Opcode::Or, others, self.shift_by(Opcode::Shl, bits, field.offset));
        }
        self.store_as(field.storage, stored, address, access);
        self.extract_bits(value, 0, field, ty)
    }

    fn extract_bits(&self, storage: Value<'ctx>, offset: u32, field: &Bitfield, ty: TypeId) -> Value<'ctx> {
        let unused = storage.get_type().into_int_type().get_bit_width() - field.width;
        let at_top = self.shift_by(Opcode::Shl, storage, unused - offset);
        let bits = self.shift_by(if field.signed { Opcode::AShr } else { Opcode::LShr }, at_top, unused);
        self.builder.resize_int(bits, field.signed, self.unit.types.value(ty))
    }

    fn shift_by(&self, opcode: Opcode, value: Value<'ctx>, bits: u32) -> Value<'ctx> {
        match bits {
            0 => value,
            _ => self.builder.binary(opcode, value, integer(value.get_type().into_int_type(), bits.into())),
        }
    }
}

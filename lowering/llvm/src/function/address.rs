//! The addresses of globals, elements, members and base classes.

use chevronc_cir::{RecordKind, SymbolId, ValueId};
use inkwell::llvm_sys::{LLVMGEPFlagInBounds as IN_BOUNDS, LLVMGEPFlagNUW as FORWARDS};
use inkwell::values::{BasicValue, InstructionOpcode as Opcode};

use super::Lowering;
use crate::builder::Value;

impl<'ctx> Lowering<'_, 'ctx> {
    pub(super) fn get_global(&self, symbol: SymbolId, result: ValueId) -> Value<'ctx> {
        let mut address = self.unit.address_of(self.unit.symbol(symbol)).into();
        if self.unit.cir.symbols[symbol].as_global().is_some_and(|global| global.thread_local) {
            address = self.builder.generic_intrinsic("llvm.threadlocal.address", &[address]);
        }
        self.builder.cast(Opcode::AddrSpaceCast, address, self.llvm_type(result))
    }

    pub(super) fn ptr_stride(&self, base: ValueId, stride: ValueId) -> Value<'ctx> {
        let element = self.unit.types.memory(self.pointee(base));
        self.builder.element_address(element, self.value(base), &[self.index(stride)], IN_BOUNDS)
    }

    pub(super) fn get_element(&self, base: ValueId, index: ValueId) -> Value<'ctx> {
        let array = self.unit.types.memory(self.pointee(base));
        self.builder.element_address(
            array,
            self.value(base),
            &[self.builder.i64(0), self.index(index)],
            IN_BOUNDS,
        )
    }

    /// LLVM would extend a narrow index by its sign, whatever its type in the source.
    fn index(&self, index: ValueId) -> Value<'ctx> {
        let signed = self.is_signed(self.body.type_of(index));
        self.builder.resize_int(self.value(index), signed, self.builder.int_type(64))
    }

    pub(super) fn get_member(&self, base: ValueId, member: u32) -> Value<'ctx> {
        let record = self.pointee(base);
        if self.types.as_record(record).is_some_and(|record| record.kind == RecordKind::Union) {
            return self.value(base);
        }
        let indices =
            [0, self.unit.types.field_index(record, member) as i32].map(|index| self.builder.i32(index));
        self.builder.element_address(
            self.unit.types.memory(record),
            self.value(base),
            &indices,
            IN_BOUNDS | FORWARDS,
        )
    }

    pub(super) fn offset_by(&self, base: Value<'ctx>, bytes: Value<'ctx>) -> Value<'ctx> {
        self.builder.element_address(self.builder.int_type(8), base, &[bytes], IN_BOUNDS)
    }

    pub(super) fn base_class_address(&self, derived: ValueId, offset: u64, nonnull: bool) -> Value<'ctx> {
        let derived = self.value(derived);
        if offset == 0 {
            return derived;
        }
        let base = self.offset_by(derived, self.builder.i64(offset as i64));
        if nonnull { base } else { self.builder.select(self.builder.is_zero(derived), derived, base) }
    }

    pub(super) fn ptr_diff(&self, left: ValueId, right: ValueId, result: ValueId) -> Value<'ctx> {
        let (builder, ty) = (&self.builder, self.llvm_type(result).into_int_type());
        let element_size = self.types.layout(self.pointee(left)).map_or(1, |layout| layout.size);
        let [left, right] =
            [left, right].map(|pointer| builder.cast(Opcode::PtrToInt, self.value(pointer), ty));
        let bytes = builder.binary(Opcode::Sub, left, right);
        if element_size <= 1 {
            return bytes;
        }
        let elements = builder.binary(Opcode::SDiv, bytes, ty.const_int(element_size, false).into());
        if let Some(division) = elements.as_instruction_value() {
            division.set_exact_flag(true).expect("a division can be exact");
        }
        elements
    }
}

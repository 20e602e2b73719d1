//! The addresses of symbols, elements, members and base classes.

use chevronc_cir::{SymbolId, TypeId, ValueId};
use cranelift_codegen::ir::{FuncRef, GlobalValueData, InstBuilder, Value};
use cranelift_module::{DataId, FuncId, FuncOrDataId};

use super::Lowering;
use crate::Result;
use crate::types::POINTER;

impl Lowering<'_, '_> {
    pub(super) fn symbol_address(&mut self, symbol: SymbolId) -> Value {
        let is_near = self.unit.is_near(symbol);
        match self.unit.symbols.get(symbol) {
            FuncOrDataId::Data(data) => self.data_address(data, is_near),
            FuncOrDataId::Func(function) => {
                let function = self.import_function(function, is_near);
                self.ins().func_addr(POINTER, function)
            }
        }
    }

    pub(super) fn data_address(&mut self, data: DataId, is_near: bool) -> Value {
        let global = self.unit.output.declare_data_in_func(data, self.builder.func);
        if let GlobalValueData::Symbol { colocated, .. } = &mut self.builder.func.global_values[global] {
            *colocated = is_near;
        }
        self.ins().symbol_value(POINTER, global)
    }

    pub(super) fn import_function(&mut self, function: FuncId, is_near: bool) -> FuncRef {
        let imported = self.unit.output.declare_func_in_func(function, self.builder.func);
        self.builder.func.dfg.ext_funcs[imported].colocated = is_near;
        imported
    }

    pub(super) fn offset_by(&mut self, base: Value, bytes: i64) -> Value {
        if bytes == 0 { base } else { self.ins().iadd_imm_s(base, bytes) }
    }

    pub(super) fn element_address(&mut self, base: ValueId, index: ValueId, element: TypeId) -> Value {
        let (base, stride) = (self.value(base), self.stride(element));
        let index = self.resize(self.value(index), self.is_signed(self.body.type_of(index)), POINTER);
        let offset = self.ins().imul_imm_s(index, stride);
        self.ins().iadd(base, offset)
    }

    pub(super) fn ptr_diff(&mut self, left: ValueId, right: ValueId, ty: TypeId) -> Result<Value> {
        let stride = self.stride(self.pointee(left)).max(1);
        let (left, right) = (self.value(left), self.value(right));
        let bytes = self.ins().isub(left, right);
        let elements = self.ins().sdiv_imm_s(bytes, stride);
        self.convert_int(elements, true, ty)
    }

    /// GNU C strides over `void` and functions by bytes.
    fn stride(&self, element: TypeId) -> i64 {
        self.types.layout(element).map_or(1, |layout| layout.size as i64)
    }

    pub(super) fn base_class_address(&mut self, derived: ValueId, offset: u64, nonnull: bool) -> Value {
        let derived = self.value(derived);
        let base = self.offset_by(derived, offset as i64);
        if nonnull { base } else { self.ins().select(derived, base, derived) }
    }
}

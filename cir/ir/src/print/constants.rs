//! Constants, each followed by its type.

use super::emit::{List, Quoted};
use super::{Emit, Printer, emit};
use crate::{Constant, ConstantId, ConstantValue, Displacement, GlobalView, TypeId};

impl Emit for ConstantId {
    fn emit(self, printer: &mut Printer) {
        let Constant { ty, ref value } = printer.module.constants[self];
        match value {
            ConstantValue::Bool(value) => return printer.bool_alias(*value),
            ConstantValue::Int(_) => emit!(printer, "#cir.int<", Digits(self), ">"),
            ConstantValue::Float(bits) => {
                let text = printer.module.types.as_float(ty).map(|kind| kind.spell(*bits));
                emit!(printer, "#cir.fp<", text.as_deref(), ">");
            }
            ConstantValue::Pointer(0) => emit!(printer, "#cir.ptr<null>"),
            ConstantValue::Pointer(address) => emit!(printer, "#cir.ptr<", *address as i64, " : i64>"),
            ConstantValue::Zero => emit!(printer, "#cir.zero"),
            ConstantValue::Undef => emit!(printer, "#cir.undef"),
            ConstantValue::Poison => emit!(printer, "#cir.poison"),
            ConstantValue::Array(elements) => {
                emit!(printer, "#cir.const_array<[", List(elements.iter().copied()), "]");
                printer.close_array(ty, elements.len());
            }
            ConstantValue::Bytes(bytes) => printer.bytes(ty, bytes),
            ConstantValue::Record(members) => {
                emit!(printer, "#cir.const_record<{", List(members.iter().copied()), "}>");
            }
            ConstantValue::Vector(lanes) => {
                emit!(printer, "#cir.const_vector<[", List(lanes.iter().copied()), "]>");
            }
            ConstantValue::GlobalView(view) => emit!(printer, view),
            ConstantValue::DataMember(None) => emit!(printer, "#cir.data_member<null>"),
            ConstantValue::DataMember(Some(index)) => emit!(printer, "#cir.data_member<", *index, ">"),
        }
        emit!(printer, " : ", ty);
    }
}

/// The bare value of an integer constant.
pub(super) struct Digits(pub ConstantId);

impl Emit for Digits {
    fn emit(self, printer: &mut Printer) {
        match printer.module.constants[self.0] {
            Constant { ty, value: ConstantValue::Int(value) } => match printer.module.types.as_int(ty) {
                Some(int) if !int.signed => emit!(printer, value as u128),
                _ => emit!(printer, value),
            },
            _ => emit!(printer, self.0),
        }
    }
}

impl Emit for &GlobalView {
    fn emit(self, printer: &mut Printer) {
        match &self.displacement {
            Displacement::Bytes(0) => emit!(printer, "#cir.global_view<", self.symbol, ">"),
            Displacement::Bytes(offset) => {
                emit!(printer, "#cir.global_offset<", self.symbol, ", ", *offset, ">")
            }
            Displacement::Path(path) => {
                let indices = List(path.iter().map(|&index| (index, " : i32")));
                emit!(printer, "#cir.global_view<", self.symbol, ", [", indices, "]>");
            }
        }
    }
}

impl Printer<'_> {
    fn bytes(&mut self, ty: TypeId, bytes: &[u8]) {
        let (element, length) = self.module.types.elements(ty).unwrap_or((ty, 0));
        // The inner type means nothing. Upstream gives the text's length in string literals, and the array's
        // in the unsigned strings that it makes for registration.
        let stated = if element == TypeId::U8 { length } else { bytes.len() as u64 };
        emit!(self, "#cir.const_array<", Quoted(bytes), " : !cir.array<", element, " x ", stated, ">");
        self.close_array(ty, bytes.len());
    }

    fn close_array(&mut self, ty: TypeId, given: usize) {
        let is_partial = self.module.types.elements(ty).is_some_and(|(_, length)| (given as u64) < length);
        emit!(self, is_partial.then_some(", trailing_zeros"), ">");
    }
}

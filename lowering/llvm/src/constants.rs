//! LLVM's constants for CIR's.
//!
//! A constant in memory always has the size of its CIR type, but not always that type's LLVM form: a union
//! holds whichever member was initialised, and a long run of zeros is not spelled out.

use std::cell::Cell;

use chevronc_cir::{ConstantId, ConstantValue, Displacement, GlobalView, RecordKind, Type, TypeId};
use inkwell::llvm_sys::{LLVMGEPFlagInBounds, LLVMGEPFlagNUW};
use inkwell::types::{BasicTypeEnum, IntType, PointerType, VectorType};
use inkwell::values::PointerValue;

use crate::builder::Value;
use crate::raw;
use crate::unit::Unit;

/// More zeros than this at the end of an array become one `zeroinitializer`.
const MOST_SPELLED_ZEROS: u64 = 1024;

pub struct Constants<'a, 'ctx> {
    unit: &'a Unit<'ctx>,
    used_placeholder: Cell<bool>,
}

impl<'a, 'ctx> Constants<'a, 'ctx> {
    pub fn new(unit: &'a Unit<'ctx>) -> Self {
        Constants { unit, used_placeholder: Cell::new(false) }
    }

    /// Whether null stood in for a global that is not declared yet, so that only the types made so far are
    /// right.
    pub fn used_placeholder(&self) -> bool {
        self.used_placeholder.get()
    }

    pub fn value(&self, id: ConstantId) -> Value<'ctx> {
        self.lower(id, self.unit.types.value(self.unit.cir.constants[id].ty))
    }

    pub fn in_memory(&self, id: ConstantId) -> Value<'ctx> {
        let constant = &self.unit.cir.constants[id];
        // In a table, the back end for SPIR-V mistypes the conversion of a function's number to a pointer.
        if let ConstantValue::GlobalView(view) = &constant.value
            && let Some(number) =
                self.unit.symbols[view.symbol].and_then(|symbol| self.unit.number_of(symbol))
        {
            return number.into();
        }
        self.lower(id, self.unit.types.memory(constant.ty))
    }

    fn lower(&self, id: ConstantId, llvm_type: BasicTypeEnum<'ctx>) -> Value<'ctx> {
        let cir = self.unit.cir;
        let ty = cir.constants[id].ty;
        match &cir.constants[id].value {
            ConstantValue::Bool(value) => integer(llvm_type.into_int_type(), (*value).into()),
            ConstantValue::Int(value) => integer(llvm_type.into_int_type(), *value),
            ConstantValue::Float(bits) => raw::constant_float(llvm_type.into_float_type(), *bits),
            ConstantValue::Pointer(0) | ConstantValue::Zero => llvm_type.const_zero(),
            ConstantValue::Pointer(address) => {
                let address = self.unit.context.i64_type().const_int(*address, false);
                address.const_to_pointer(llvm_type.into_pointer_type()).into()
            }
            ConstantValue::Undef => raw::undef(llvm_type),
            ConstantValue::Poison => raw::poison(llvm_type),
            ConstantValue::Array(elements) => self.array(ty, elements),
            ConstantValue::Bytes(bytes) => self.data_array(ty, bytes.to_vec()),
            ConstantValue::Record(members) => self.record(ty, members),
            ConstantValue::Vector(lanes) => {
                let lanes: Vec<Value> = lanes.iter().map(|&lane| self.value(lane)).collect();
                VectorType::const_vector(&lanes).into()
            }
            ConstantValue::GlobalView(view) => self.view(view, llvm_type),
            ConstantValue::DataMember(member) => {
                let Type::DataMember { class, .. } = cir.types[ty] else { panic!("{ty} has no member") };
                let offset = member.map_or(-1, |member| cir.types.member_offset(class, member).into());
                integer(llvm_type.into_int_type(), offset)
            }
        }
    }

    fn view(&self, view: &GlobalView, llvm_type: BasicTypeEnum<'ctx>) -> Value<'ctx> {
        let Some(symbol) = self.unit.symbols[view.symbol] else {
            self.used_placeholder.set(true);
            return llvm_type.const_zero();
        };
        let base = self.unit.address_of(symbol).into();
        let offset = self.unit.cir.view_offset(view);
        let size =
            self.unit.cir.types.layout(self.unit.cir.symbols[view.symbol].ty).map_or(0, |layout| layout.size);
        let is_part =
            matches!(view.displacement, Displacement::Path(_)) && (0..size as i64).contains(&offset);
        let flags = if is_part { LLVMGEPFlagInBounds | LLVMGEPFlagNUW } else { 0 };
        let address = raw::constant_offset(self.unit.llvm.get_context(), base, offset, flags);
        match llvm_type {
            BasicTypeEnum::IntType(int) => address.into_pointer_value().const_to_int(int).into(),
            pointer => in_space(address.into_pointer_value(), pointer.into_pointer_type()),
        }
    }

    fn array(&self, ty: TypeId, elements: &[ConstantId]) -> Value<'ctx> {
        let (element_type, _) = self.unit.cir.types.elements(ty).expect("the type is an array");
        if let Some(bytes) = self.plain_bytes(element_type, elements) {
            return self.data_array(ty, bytes);
        }
        let element = self.unit.types.memory(element_type);
        let mut elements: Vec<Value> = elements.iter().map(|&element| self.in_memory(element)).collect();
        elements.resize(self.spelled_length(ty, elements.len() as u64) as usize, element.const_zero());
        let spelled = match elements.iter().all(|value| value.get_type() == element) {
            true => raw::constant_array(element, &elements),
            false => self.unit.context.const_struct(&elements, true).into(),
        };
        self.with_zeros(ty, spelled, elements.len() as u64)
    }

    /// The bytes of a table of numbers, which spare LLVM an object for each element.
    fn plain_bytes(&self, element_type: TypeId, elements: &[ConstantId]) -> Option<Vec<u8>> {
        let cir = self.unit.cir;
        let size = cir.types.size_of(element_type) as usize;
        let is_plain = match cir.types[element_type] {
            Type::Int(int) => matches!(int.bits, 8 | 16 | 32 | 64),
            Type::Float(kind) => kind.bits() <= 64,
            _ => false,
        };
        if !is_plain {
            return None;
        }
        let mut bytes = Vec::with_capacity(elements.len() * size);
        for &element in elements {
            let bits = match cir.constants[element].value {
                ConstantValue::Int(value) => value as u128,
                ConstantValue::Float(bits) => bits,
                _ => return None,
            };
            bytes.extend(&bits.to_le_bytes()[..size]);
        }
        Some(bytes)
    }

    fn data_array(&self, ty: TypeId, mut bytes: Vec<u8>) -> Value<'ctx> {
        let (element, _) = self.unit.cir.types.elements(ty).expect("the type is an array");
        let element_size = self.unit.cir.types.size_of(element);
        let length = self.spelled_length(ty, bytes.len() as u64 / element_size);
        bytes.resize((length * element_size) as usize, 0);
        self.with_zeros(ty, raw::constant_data_array(self.unit.types.memory(element), &bytes), length)
    }

    fn spelled_length(&self, array: TypeId, given: u64) -> u64 {
        let (_, length) = self.unit.cir.types.elements(array).expect("the type is an array");
        if length - given > MOST_SPELLED_ZEROS { given } else { length }
    }

    /// A whole array, from its first `count` elements.
    fn with_zeros(&self, array: TypeId, first: Value<'ctx>, count: u64) -> Value<'ctx> {
        let (element, length) = self.unit.cir.types.elements(array).expect("the type is an array");
        let zeros = raw::array_type(self.unit.types.memory(element), length - count).const_zero();
        match count {
            0 => zeros,
            _ if count == length => first,
            _ => self.unit.context.const_struct(&[first, zeros], true).into(),
        }
    }

    fn record(&self, ty: TypeId, members: &[ConstantId]) -> Value<'ctx> {
        let (cir, types) = (&self.unit.cir.types, &self.unit.types);
        let members: Vec<Value> = members.iter().map(|&member| self.in_memory(member)).collect();
        let declared = types.memory(ty).into_struct_type();
        if members.iter().map(Value::get_type).eq(declared.get_field_types_iter()) {
            return declared.const_named_struct(&members).into();
        }

        let is_union = cir.as_record(ty).is_some_and(|record| record.kind == RecordKind::Union);
        let zeros = |count| (count > 0).then(|| types.bytes(count).const_zero());
        let (mut fields, mut end) = (Vec::new(), 0);
        for (index, member) in (0..).zip(members) {
            let offset = if is_union { 0 } else { cir.member_offset(ty, index) };
            fields.extend(zeros(offset - end));
            fields.push(member);
            end = offset + types.size_of(member.get_type());
        }
        fields.extend(zeros(cir.size_of(ty) - end));
        self.unit.context.const_struct(&fields, true).into()
    }
}

/// `value`, cut to the width of `ty`.
pub fn integer(ty: IntType<'_>, value: i128) -> Value<'_> {
    ty.const_int_arbitrary_precision(&[value as u64, (value >> 64) as u64]).into()
}

/// A constant address, as seen from the address space of `ty`.
pub fn in_space<'ctx>(address: PointerValue<'ctx>, ty: PointerType<'ctx>) -> Value<'ctx> {
    if address.get_type() == ty { address.into() } else { address.const_address_space_cast(ty).into() }
}

//! LLVM's types for CIR's.
//!
//! A type has two forms: as a value, and in memory, where `bool` and `_BitInt` fill whole bytes. CIR's layout
//! rules: a record that LLVM would lay out differently becomes a packed one with explicit gaps.

use std::cell::OnceCell;
use std::num::NonZeroU32;

use chevronc_cir::{self as cir, FloatKind, Record, RecordKind, Type, TypeId};
use cranelift_entity::EntityRef;
use inkwell::AddressSpace;
use inkwell::context::Context;
use inkwell::targets::TargetData;
use inkwell::types::{
    BasicMetadataTypeEnum, BasicType, BasicTypeEnum, FloatType, FunctionType, IntType, StructType,
};

use crate::raw;

pub struct Types<'ctx> {
    context: &'ctx Context,
    cir: &'ctx cir::Types,
    pub layout: TargetData,
    in_memory: Vec<OnceCell<BasicTypeEnum<'ctx>>>,
}

impl<'ctx> Types<'ctx> {
    pub fn new(context: &'ctx Context, cir: &'ctx cir::Types, data_layout: &str) -> Self {
        let in_memory = vec![OnceCell::new(); cir.ids().len()];
        Types { context, cir, layout: TargetData::create(data_layout), in_memory }
    }

    pub fn value(&self, ty: TypeId) -> BasicTypeEnum<'ctx> {
        match self.cir[ty] {
            Type::Bool => self.context.bool_type().into(),
            Type::Int(int) => self.int(int.bits.into()).into(),
            _ => self.memory(ty),
        }
    }

    /// A type with no size counts as a byte, which is how GNU C strides over `void` and functions.
    pub fn memory(&self, ty: TypeId) -> BasicTypeEnum<'ctx> {
        *self.in_memory[ty.index()].get_or_init(|| match self.cir[ty] {
            Type::Void | Type::Function(_) => self.context.i8_type().into(),
            // The storage of bit-fields may have an odd number of bytes, and its neighbours are not its own.
            Type::Int(int) if !int.bit_precise && int.bits % 8 == 0 => self.value(ty),
            Type::Bool | Type::Int(_) | Type::DataMember { .. } => self.int_of_size(self.cir.size_of(ty)),
            Type::Float(kind) => self.float(kind).into(),
            Type::Pointer { space, .. } => self.context.ptr_type(address_space(space)).into(),
            Type::Array { element, length } => raw::array_type(self.memory(element), length),
            Type::Vector { element, length } => match self.value(element) {
                BasicTypeEnum::FloatType(lane) => lane.vec_type(length).into(),
                BasicTypeEnum::PointerType(lane) => lane.vec_type(length).into(),
                lane => lane.into_int_type().vec_type(length).into(),
            },
            Type::Record(id) => self.record(&self.cir[id]).into(),
        })
    }

    pub fn function(&self, ty: TypeId) -> FunctionType<'ctx> {
        let function = self.cir.as_function(ty).expect("the type is a function's");
        let parameters: Vec<BasicMetadataTypeEnum> =
            function.parameters.iter().map(|&parameter| self.value(parameter).into()).collect();
        match function.result {
            TypeId::VOID => self.context.void_type().fn_type(&parameters, function.variadic),
            result => self.value(result).fn_type(&parameters, function.variadic),
        }
    }

    pub fn int(&self, bits: u32) -> IntType<'ctx> {
        let bits = NonZeroU32::new(bits).expect("an integer has bits");
        self.context.custom_width_int_type(bits).expect("LLVM has integers of every width that CIR has")
    }

    pub fn int_of_size(&self, bytes: u64) -> BasicTypeEnum<'ctx> {
        self.int(bytes as u32 * 8).into()
    }

    pub fn bytes(&self, count: u64) -> BasicTypeEnum<'ctx> {
        raw::array_type(self.context.i8_type().into(), count)
    }

    pub fn size_of(&self, ty: BasicTypeEnum) -> u64 {
        self.layout.get_abi_size(&ty)
    }

    /// The field of LLVM's struct that holds a member.
    pub fn field_index(&self, record: TypeId, member: u32) -> u32 {
        if self.has_explicit_gaps(record) { member * 2 } else { member }
    }

    pub fn has_explicit_gaps(&self, record: TypeId) -> bool {
        let members = self.cir.as_record(record).map_or(0, |record| record.members().len());
        self.memory(record).into_struct_type().count_fields() as usize != members
    }

    fn float(&self, kind: FloatKind) -> FloatType<'ctx> {
        match kind {
            FloatKind::F16 => self.context.f16_type(),
            FloatKind::BF16 => self.context.bf16_type(),
            FloatKind::Float => self.context.f32_type(),
            FloatKind::Double => self.context.f64_type(),
            FloatKind::LongDouble => self.context.x86_f80_type(),
            FloatKind::F128 => self.context.f128_type(),
        }
    }

    fn record(&self, record: &Record) -> StructType<'ctx> {
        let fields = record.body().zip(record.layout()).map(|(body, layout)| {
            let (fields, offsets) = match record.kind {
                RecordKind::Union => self.union_fields(body, layout),
                _ => (
                    body.members.iter().map(|member| self.memory(member.ty)).collect(),
                    layout.offsets.to_vec(),
                ),
            };
            if self.lays_out_as(&fields, body.packed, &offsets, layout.whole.size) {
                (fields, body.packed)
            } else {
                (self.with_explicit_gaps(&fields, &offsets, layout.whole.size), true)
            }
        });
        let Some(name) = &record.name else {
            let (fields, packed) = fields.expect("an anonymous record is complete");
            return self.context.struct_type(&fields, packed);
        };
        let named = self.context.opaque_struct_type(&format!("{}.{name}", record.kind));
        if let Some((fields, packed)) = fields {
            named.set_body(&fields, packed);
        }
        named
    }

    fn union_fields(
        &self,
        body: &cir::RecordBody,
        layout: &cir::RecordLayout,
    ) -> (Vec<BasicTypeEnum<'ctx>>, Vec<u64>) {
        let storage = layout.union_storage.map(|index| body.members[index as usize].ty);
        let storage_size = storage.map_or(0, |storage| self.cir.size_of(storage));
        // A value has no bytes in its gaps, and another member of the union may keep data there.
        let storage = storage.map(|storage| match self.has_gaps(storage) {
            false => self.memory(storage),
            true => {
                let word = self.cir.align_of(storage).bytes().min(16);
                raw::array_type(self.int_of_size(word), storage_size / word)
            }
        });
        let padding = body.union_padding.map(|padding| (self.memory(padding), storage_size));
        storage.map(|storage| (storage, 0)).into_iter().chain(padding).unzip()
    }

    fn has_gaps(&self, ty: TypeId) -> bool {
        match self.cir[ty] {
            Type::Float(kind) => kind == FloatKind::LongDouble,
            Type::Array { element, .. } => self.has_gaps(element),
            Type::Vector { length, .. } => !length.is_power_of_two(),
            Type::Record(id) => {
                let members = self.cir[id].members();
                let filled: u64 = members.iter().map(|member| self.cir.size_of(member.ty)).sum();
                filled != self.cir.size_of(ty) || members.iter().any(|member| self.has_gaps(member.ty))
            }
            _ => false,
        }
    }

    fn lays_out_as(&self, fields: &[BasicTypeEnum<'ctx>], packed: bool, offsets: &[u64], size: u64) -> bool {
        let candidate = self.context.struct_type(fields, packed);
        let agrees = |(index, &offset)| self.layout.offset_of_element(&candidate, index) == Some(offset);
        self.size_of(candidate.into()) == size && (0..).zip(offsets).all(agrees)
    }

    /// Follows every field with an array of bytes, perhaps empty, so that member `i` is field `2i`.
    fn with_explicit_gaps(
        &self,
        fields: &[BasicTypeEnum<'ctx>],
        offsets: &[u64],
        size: u64,
    ) -> Vec<BasicTypeEnum<'ctx>> {
        let ends = offsets.iter().skip(1).chain([&size]);
        let with_gap = |((&field, start), end): ((&BasicTypeEnum<'ctx>, &u64), &u64)| {
            [field, self.bytes(end - start - self.size_of(field))]
        };
        fields.iter().zip(offsets).zip(ends).flat_map(with_gap).collect()
    }
}

pub fn address_space(space: cir::AddressSpace) -> AddressSpace {
    match space {
        cir::AddressSpace::Default => AddressSpace::default(),
        cir::AddressSpace::Target(number) => number.try_into().expect("an address space has 24 bits"),
        cir::AddressSpace::Language(space) => panic!("the address space {space} reached the flat stage"),
    }
}

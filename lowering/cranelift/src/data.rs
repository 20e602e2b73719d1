//! Constants as bytes and relocations.

use chevronc_cir::{Align, ConstantId, ConstantValue, Module, Type};
use cranelift_module::DataDescription;

use crate::unit::Symbols;
use crate::{Result, needs_llvm};

pub fn is_all_zero(module: &Module, constant: ConstantId) -> bool {
    use ConstantValue::*;
    match &module.constants[constant].value {
        Zero | Undef | Poison | Bool(false) | Int(0) | Float(0) | Pointer(0) => true,
        Array(parts) | Record(parts) | Vector(parts) => parts.iter().all(|&part| is_all_zero(module, part)),
        _ => false,
    }
}

/// The bits of a constant that is neither an aggregate nor an address.
pub fn bits(module: &Module, constant: ConstantId) -> u128 {
    let constant = &module.constants[constant];
    match (&constant.value, &module.types[constant.ty]) {
        (&ConstantValue::Bool(value), _) => value.into(),
        (&ConstantValue::Int(value), _) => value as u128,
        (&ConstantValue::Float(bits), _) => bits,
        (&ConstantValue::Pointer(address), _) => address.into(),
        (&ConstantValue::DataMember(member), &Type::DataMember { class, .. }) => {
            member.map_or(u128::MAX, |member| module.types.member_offset(class, member).into())
        }
        (ConstantValue::Zero | ConstantValue::Undef | ConstantValue::Poison, _) => 0,
        (value, _) => unreachable!("{value:?} is not a number"),
    }
}

pub fn describe(
    module: &Module,
    symbols: &Symbols,
    constant: ConstantId,
    align: Align,
) -> Result<DataDescription> {
    let size = module.types.size_of(module.constants[constant].ty) as usize;
    let mut description = DataDescription::new();
    description.set_align(align.bytes());
    if is_all_zero(module, constant) {
        description.define_zeroinit(size);
        return Ok(description);
    }
    if u32::try_from(size).is_err() {
        return needs_llvm("a constant this large");
    }
    let mut writer = Writer { module, symbols, bytes: vec![0; size], description };
    writer.write(constant, 0);
    writer.description.define(writer.bytes.into());
    Ok(writer.description)
}

struct Writer<'a> {
    module: &'a Module,
    symbols: &'a Symbols,
    bytes: Vec<u8>,
    description: DataDescription,
}

impl Writer<'_> {
    fn write(&mut self, constant: ConstantId, offset: usize) {
        let (module, ty) = (self.module, self.module.constants[constant].ty);
        match &module.constants[constant].value {
            ConstantValue::Zero | ConstantValue::Undef | ConstantValue::Poison => {}
            ConstantValue::Bytes(bytes) => self.bytes[offset..][..bytes.len()].copy_from_slice(bytes),
            ConstantValue::Array(elements) | ConstantValue::Vector(elements) => {
                let (element, _) = module.types.elements(ty).expect("the type has elements");
                let stride = module.types.size_of(element) as usize;
                for (index, &element) in elements.iter().enumerate() {
                    self.write(element, offset + index * stride);
                }
            }
            ConstantValue::Record(members) => {
                for (index, &member) in (0..).zip(members) {
                    self.write(member, offset + module.types.member_offset(ty, index) as usize);
                }
            }
            ConstantValue::GlobalView(view) => {
                let target = self.description.import_global_value(self.symbols.target(view.symbol));
                self.description.write_data_addr(offset as u32, target, module.view_offset(view));
            }
            _ => {
                let size = module.types.size_of(ty) as usize;
                self.bytes[offset..][..size].copy_from_slice(&bits(module, constant).to_le_bytes()[..size]);
            }
        }
    }
}

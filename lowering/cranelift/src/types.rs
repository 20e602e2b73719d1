//! How a value of each CIR type is held.
//!
//! A scalar is one Cranelift value. An integer of an odd width sits in the next larger type, always extended
//! by its signedness, and `bool` is a byte that is 0 or 1. A record, an array or a vector is the address of
//! memory that does not change while the value is in use.

use chevronc_cir::{FloatKind, Type, TypeId, Types};
use cranelift_codegen::ir::{self, types};

use crate::{Result, needs_llvm};

pub const POINTER: ir::Type = types::I64;

pub fn is_aggregate(types: &Types, ty: TypeId) -> bool {
    matches!(types[ty], Type::Record(_) | Type::Array { .. } | Type::Vector { .. })
}

pub fn scalar(types: &Types, ty: TypeId) -> Result<ir::Type> {
    match types[ty] {
        Type::Bool | Type::Int(_) | Type::Pointer { .. } | Type::DataMember { .. } => {
            Ok(int_of_size(types.size_of(ty)))
        }
        Type::Float(FloatKind::Float) => Ok(types::F32),
        Type::Float(FloatKind::Double) => Ok(types::F64),
        Type::Float(_) => needs_llvm("floating-point types other than float and double"),
        _ => needs_llvm("this use of a vector or a record"),
    }
}

pub fn int_of_size(bytes: u64) -> ir::Type {
    ir::Type::int_with_byte_size(bytes as u16).expect("an integer has 1, 2, 4, 8 or 16 bytes")
}

/// Splits `size` bytes into the fewest integers of up to 64 bits, each with its offset.
pub fn chunks(size: u64) -> impl Iterator<Item = (i32, ir::Type)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let bytes = 1 << (size - offset).min(8).checked_ilog2()?;
        offset += bytes;
        Some(((offset - bytes) as i32, int_of_size(bytes)))
    })
}

//! Cranelift's signatures for calls and functions.
//!
//! The calling-convention pass has already split records into registers, so each parameter is one piece. Only
//! a result can be a pair.

use chevronc_cir::{CallAttributes, Extension, Indirection, ParameterAttributes, Type, TypeId, Types};
use cranelift_codegen::ir::{self, AbiParam, ArgumentPurpose, Signature, types};
use cranelift_codegen::isa::CallConv;
use smallvec::{SmallVec, smallvec};

use crate::types::{POINTER, is_aggregate, scalar};
use crate::{Result, needs_llvm};

const INTEGER_REGISTERS: u32 = 6;
const FLOAT_REGISTERS: u32 = 8;
pub const STACK_WORD: u64 = 8;

/// A part of a value that travels in one register.
#[derive(Clone, Copy)]
pub struct Piece {
    pub offset: i32,
    pub ty: TypeId,
}

/// `arguments` are the types of what is passed, which for a variadic function are more than its parameters.
pub fn signature(
    types: &Types,
    arguments: &[TypeId],
    result: TypeId,
    attributes: &CallAttributes,
) -> Result<Signature> {
    let mut signature = Signature::new(CallConv::SystemV);
    let mut usage = Usage::default();
    for (index, &ty) in arguments.iter().enumerate() {
        let attributes = attributes.parameter(index);
        signature.params.push(match attributes.indirection {
            Some((Indirection::ByValue, object)) => usage.copy_to_stack(types, object, attributes)?,
            Some((Indirection::StructReturn, _)) if index == 0 && result == TypeId::VOID => {
                usage.pass(AbiParam::special(POINTER, ArgumentPurpose::StructReturn))?
            }
            _ => usage.pass(extended(register_type(types, ty)?, attributes))?,
        });
    }
    for piece in result_pieces(types, result)? {
        signature.returns.push(extended(register_type(types, piece.ty)?, attributes.result));
    }
    Ok(signature)
}

pub fn result_pieces(types: &Types, result: TypeId) -> Result<SmallVec<[Piece; 2]>> {
    let Some(record) = types.as_record(result) else {
        return Ok(if result == TypeId::VOID {
            smallvec![]
        } else {
            smallvec![Piece { offset: 0, ty: result }]
        });
    };
    if record.members().len() > 2 {
        return needs_llvm("a result of more than two parts");
    }
    let piece = |(index, member): (u32, &chevronc_cir::Member)| Piece {
        offset: types.member_offset(result, index) as i32,
        ty: member.ty,
    };
    Ok((0..).zip(record.members()).map(piece).collect())
}

/// The type in which a piece is passed. A short vector travels as the bits of a floating-point register.
pub fn register_type(types: &Types, ty: TypeId) -> Result<ir::Type> {
    match (&types[ty], types.size_of(ty)) {
        (Type::Vector { .. }, 4) => Ok(types::F32),
        (Type::Vector { .. }, 8) => Ok(types::F64),
        (Type::Vector { .. }, 16) => Ok(types::F64X2),
        _ if is_aggregate(types, ty) => needs_llvm("an aggregate argument"),
        _ => scalar(types, ty),
    }
}

fn extended(ty: ir::Type, attributes: ParameterAttributes) -> AbiParam {
    match attributes.extension {
        None => AbiParam::new(ty),
        Some(Extension::Sign) => AbiParam::new(ty).sext(),
        Some(Extension::Zero) => AbiParam::new(ty).uext(),
    }
}

/// Follows where the arguments go, to notice the rare ones that Cranelift would place unlike other compilers.
#[derive(Default)]
struct Usage {
    integer_registers: u32,
    float_registers: u32,
    stack: u64,
}

impl Usage {
    fn pass(&mut self, parameter: AbiParam) -> Result<AbiParam> {
        let ty = parameter.value_type;
        let (used, needed, available) = match ty.is_int() {
            true => (&mut self.integer_registers, ty.bytes().div_ceil(8), INTEGER_REGISTERS),
            false => (&mut self.float_registers, 1, FLOAT_REGISTERS),
        };
        if *used + needed <= available {
            *used += needed;
        } else if u64::from(ty.bytes()) <= STACK_WORD {
            self.stack += STACK_WORD;
        } else {
            return needs_llvm("a 128-bit argument on the stack");
        }
        Ok(parameter)
    }

    fn copy_to_stack(
        &mut self,
        types: &Types,
        object: TypeId,
        attributes: ParameterAttributes,
    ) -> Result<AbiParam> {
        let align = attributes.align.unwrap_or_else(|| types.source_align_of(object)).bytes();
        if align > 16 || !self.stack.is_multiple_of(align) {
            return needs_llvm("an over-aligned argument on the stack");
        }
        let size = types.size_of(object).next_multiple_of(STACK_WORD);
        self.stack += size;
        let size = u32::try_from(size).or(needs_llvm("an argument this large"))?;
        Ok(AbiParam::special(POINTER, ArgumentPurpose::StructArgument(size)))
    }
}

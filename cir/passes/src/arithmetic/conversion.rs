//! Conversions from floats to integers, as the PTX manual defines `cvt.rzi`.
//!
//! A value beyond the integer's range gives the nearest end of it. A NaN gives 0, except that on NVIDIA's GPUs it gives
//! just the top bit if either type has 64 bits. The vendors' compilers reach a type narrower than `int` through one of
//! 32 bits, so `(unsigned char)300.0f` is 44 and `(unsigned char)-1.0f` is 0.

use chevronc_abi::Vendor;
use chevronc_cir::{Architecture, CastKind, IntType, Op, Predicate, TypeId, ValueId};

use super::{in_each_lane, int_in_each_lane, shaped_like};
use crate::support::platform::architecture;
use crate::support::rewrite::Rewriter;

/// The operand and `ty` may be vectors.
pub fn clamping_cast(rewriter: &mut Rewriter, operand: ValueId, ty: TypeId, vendor: Vendor) -> ValueId {
    let types = &mut rewriter.module.types;
    let int = types.as_int(types.lane(ty)).expect("the result is an integer");
    let int = IntType { bits: int.bits.max(32), ..int };
    let wide = types.int(int);
    let wide = shaped_like(rewriter, ty, wide);
    let operand = at_least_float(rewriter, operand);
    let whole = match instruction(rewriter, operand, wide) {
        Some(name) => {
            let name = rewriter.module.names.intern(&name);
            rewriter.value(Op::CallIntrinsic { name, arguments: [operand].into() }, wide)
        }
        None => clamp(rewriter, operand, wide, int, vendor),
    };
    rewriter.cast(CastKind::Integral, whole, ty)
}

/// The limits of the integers do not fit a float of 16 bits.
fn at_least_float(rewriter: &mut Rewriter, operand: ValueId) -> ValueId {
    let ty = rewriter.type_of(operand);
    if lane_bits(rewriter, ty) >= 32 {
        return operand;
    }
    let float = shaped_like(rewriter, ty, TypeId::FLOAT);
    rewriter.cast(CastKind::Floating, operand, float)
}

/// The intrinsic for a GPU's own conversion, which clamps already.
fn instruction(rewriter: &Rewriter, operand: ValueId, ty: TypeId) -> Option<String> {
    let from = match rewriter.type_of(operand) {
        TypeId::FLOAT => "f",
        TypeId::DOUBLE => "d",
        _ => return None,
    };
    let to = match ty {
        TypeId::S32 => "i",
        TypeId::U32 => "ui",
        TypeId::S64 => "ll",
        TypeId::U64 => "ull",
        _ => return None,
    };
    match (architecture(rewriter.module), ty) {
        (Architecture::Nvptx, _) => Some(format!("nvvm.{from}2{to}.rz")),
        (Architecture::Amdgpu, TypeId::S32) => Some("fptosi.sat".to_owned()),
        (Architecture::Amdgpu, TypeId::U32) => Some("fptoui.sat".to_owned()),
        _ => None,
    }
}

fn clamp(rewriter: &mut Rewriter, operand: ValueId, ty: TypeId, int: IntType, vendor: Vendor) -> ValueId {
    let float = rewriter.type_of(operand);
    let top_bit = 1 << (int.bits - 1);
    // Both limits are powers of two or zero, so every float holds them exactly.
    let beyond = 2f64.powi(i32::from(int.bits) - i32::from(int.signed));
    let least = if int.signed { -beyond } else { 0.0 };
    let [least, beyond] = [least, beyond].map(|limit| {
        let lane = rewriter.module.types.lane(float);
        let limit = rewriter.float(lane, limit);
        in_each_lane(rewriter, float, limit)
    });

    let is_above_least = rewriter.compare(Predicate::Gt, operand, least);
    let raised = rewriter.select(is_above_least, operand, least);
    let whole = rewriter.cast(CastKind::FloatToInt, raised, ty);
    let is_too_large = rewriter.compare(Predicate::Ge, operand, beyond);
    let greatest = int_in_each_lane(rewriter, ty, if int.signed { !top_bit } else { -1 });
    let clamped = rewriter.select(is_too_large, greatest, whole);

    // So far a NaN has given the least value.
    let gives_top_bit = vendor == Vendor::Nvidia && (int.bits == 64 || lane_bits(rewriter, float) == 64);
    if gives_top_bit == int.signed {
        return clamped;
    }
    let is_nan = rewriter.compare(Predicate::Ne, operand, operand);
    let for_nan = int_in_each_lane(rewriter, ty, if gives_top_bit { top_bit } else { 0 });
    rewriter.select(is_nan, for_nan, clamped)
}

fn lane_bits(rewriter: &Rewriter, ty: TypeId) -> u32 {
    let types = &rewriter.module.types;
    types.as_float(types.lane(ty)).expect("the operand is a float").bits()
}

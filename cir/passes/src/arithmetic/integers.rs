//! Shifts and divisions that have a value for all operands, which may be vectors.

use chevronc_abi::Vendor;
use chevronc_cir::{
    BinaryKind, CastKind, ConstantValue, IntType, Op, Predicate, Promise, ShiftDirection, TypeId, ValueId,
};
use cranelift_entity::SecondaryMap;

use super::{int_in_each_lane, shaped_like};
use crate::support::rewrite::Rewriter;

pub type Constants = SecondaryMap<ValueId, Option<i128>>;

/// The values that are integer constants, converted or not. Most amounts and divisors are, and need no guard.
pub fn constants(rewriter: &Rewriter) -> Constants {
    let mut known = Constants::new();
    for operation in rewriter.body.ops.values() {
        let number = match operation.op {
            Op::Const { value } => match rewriter.module.constants[value].value {
                ConstantValue::Int(number) => Some(number),
                _ => None,
            },
            Op::Cast { kind: CastKind::Integral, operand } => known[operand],
            _ => None,
        };
        if let Some((number, result)) = number.zip(operation.results.first()) {
            known[result] =
                rewriter.module.types.as_int(rewriter.type_of(result)).map(|int| int.wrap(number));
        }
    }
    known
}

/// Both vendors read the amount as an `unsigned`. From the width on, NVIDIA's GPUs have shifted every bit out, and
/// AMD's start again at zero.
pub fn shift(
    rewriter: &mut Rewriter,
    direction: ShiftDirection,
    value: ValueId,
    amount: ValueId,
    vendor: Vendor,
) -> ValueId {
    let ty = rewriter.type_of(value);
    let int = lane_type(rewriter, ty);
    let unsigned = shaped_like(rewriter, ty, TypeId::U32);
    let amount = rewriter.cast(CastKind::Integral, amount, unsigned);
    let last = int_in_each_lane(rewriter, unsigned, i128::from(int.bits) - 1);
    if vendor == Vendor::Amd && int.bits.is_power_of_two() {
        let amount = rewriter.binary(BinaryKind::And, amount, last, Promise::None);
        return rewriter.shift(direction, value, amount);
    }
    if direction == ShiftDirection::Right && int.signed {
        let amount = rewriter.binary(BinaryKind::Min, amount, last, Promise::None);
        return rewriter.shift(direction, value, amount);
    }
    let leaves_some = rewriter.compare(Predicate::Le, amount, last);
    let (shifted, zero) = (rewriter.shift(direction, value, amount), rewriter.zero(ty));
    rewriter.select(leaves_some, shifted, zero)
}

/// No manual promises a value for a zero divisor. This is the one that `ptxas`'s code gives for 32 bits. The least
/// signed number, divided by -1, wraps around.
pub fn divide(rewriter: &mut Rewriter, kind: BinaryKind, dividend: ValueId, divisor: ValueId) -> ValueId {
    let ty = rewriter.type_of(dividend);
    let [zero, one, all_ones] = [0, 1, -1].map(|number| int_in_each_lane(rewriter, ty, number));
    let is_zero = rewriter.compare(Predicate::Eq, divisor, zero);
    let mut safe_divisor = rewriter.select(is_zero, one, divisor);
    let mut dividend = dividend;
    if lane_type(rewriter, ty).signed {
        let is_minus_one = rewriter.compare(Predicate::Eq, divisor, all_ones);
        let negated = rewriter.binary(BinaryKind::Sub, zero, dividend, Promise::None);
        dividend = rewriter.select(is_minus_one, negated, dividend);
        safe_divisor = rewriter.select(is_minus_one, one, safe_divisor);
    }
    let result = rewriter.binary(kind, dividend, safe_divisor, Promise::None);
    rewriter.select(is_zero, all_ones, result)
}

fn lane_type(rewriter: &Rewriter, ty: TypeId) -> IntType {
    let types = &rewriter.module.types;
    types.as_int(types.lane(ty)).expect("the operands are integers")
}

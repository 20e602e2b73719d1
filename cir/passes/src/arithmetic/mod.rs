//! `define-arithmetic`: gives device code a GPU's answer where C++ promises none.
//!
//! LLVM assumes that such operands never occur, and the processors differ on them. So each operation is restated in
//! ones whose operands are always in range, and every back end then agrees at every `-O`.
//!
//! | Operation | Beyond C++'s range |
//! |---|---|
//! | [a float to an integer](conversion) | clamps |
//! | [a shift](integers::shift) | NVIDIA clamps the amount, and AMD takes its low bits |
//! | [a division](integers::divide) | by zero, the quotient and the remainder have every bit set |
//! | counting the zeros of 0 | gives the width |
//!
//! For the `cpu` device, which has several ways to run one kernel, no choice is left to the optimiser at all: signed
//! arithmetic wraps around, and [`contraction`] picks the operations that fuse.

mod contraction;
mod conversion;
mod integers;

use chevronc_abi::{Model, Vendor};
use chevronc_cir::{Architecture, BinaryKind, Body, CastKind, Module, Op, OpId, Promise, TypeId, ValueId};
pub use conversion::clamping_cast;

use crate::support::platform::architecture;
use crate::support::rewrite::{Rewriter, edit, for_each_body};

/// `played` is the GPU that the `cpu` device plays.
pub fn define(module: &mut Module, played: &Model) {
    let is_cpu = architecture(module) == Architecture::X86_64;
    let is_amd = if is_cpu { played.is_amd() } else { module.target.amd_code_object_version().is_some() };
    let vendor = if is_amd { Vendor::Amd } else { Vendor::Nvidia };
    for_each_body(module, |module, _, mut body| {
        if is_cpu {
            body = contraction::fuse(module, body);
        }
        withdraw_promises(&mut body, is_cpu);
        if !body.ops.values().any(|operation| may_be_undefined(&operation.op)) {
            return body;
        }
        edit(module, body, |rewriter| {
            let known = integers::constants(rewriter);
            rewriter.replace_each(may_be_undefined, |rewriter, op| restate(rewriter, op, &known, vendor));
        })
    });
}

fn withdraw_promises(body: &mut Body, is_cpu: bool) {
    for operation in body.ops.values_mut() {
        match &mut operation.op {
            Op::Bit { poison_zero, .. } => *poison_zero = false,
            Op::Unary { promise, .. } | Op::Binary { promise, .. } if is_cpu => *promise = Promise::None,
            _ => {}
        }
    }
}

fn may_be_undefined(op: &Op) -> bool {
    matches!(
        op,
        Op::Cast { kind: CastKind::FloatToInt, .. }
            | Op::Shift { .. }
            | Op::Binary { kind: BinaryKind::Div | BinaryKind::Rem, .. }
    )
}

fn restate(rewriter: &mut Rewriter, op: OpId, known: &integers::Constants, vendor: Vendor) {
    let ty = rewriter.type_of(rewriter.body.result(op));
    let Some(int) = rewriter.module.types.as_int(rewriter.module.types.lane(ty)) else {
        return rewriter.place(op);
    };
    let result = match rewriter.body[op].op {
        Op::Cast { operand, .. } => clamping_cast(rewriter, operand, ty, vendor),
        Op::Shift { direction, value, amount }
            if known[amount].is_none_or(|amount| !(0..int.bits.into()).contains(&amount)) =>
        {
            integers::shift(rewriter, direction, value, amount, vendor)
        }
        Op::Binary { kind, left, right, .. } if matches!(known[right], None | Some(0 | -1)) => {
            integers::divide(rewriter, kind, left, right)
        }
        _ => return rewriter.place(op),
    };
    rewriter.replace_result(op, result);
}

/// The type with this element, and as many lanes as `shape` has.
fn shaped_like(rewriter: &mut Rewriter, shape: TypeId, element: TypeId) -> TypeId {
    let types = &mut rewriter.module.types;
    types.elements(shape).map_or(element, |(_, length)| types.vector(element, length as u32))
}

fn int_in_each_lane(rewriter: &mut Rewriter, ty: TypeId, number: i128) -> ValueId {
    let lane = rewriter.module.types.lane(ty);
    let scalar = rewriter.int(lane, number);
    in_each_lane(rewriter, ty, scalar)
}

fn in_each_lane(rewriter: &mut Rewriter, ty: TypeId, value: ValueId) -> ValueId {
    if rewriter.type_of(value) == ty { value } else { rewriter.value(Op::VecSplat { value }, ty) }
}

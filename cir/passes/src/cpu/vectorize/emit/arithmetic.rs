//! Computes a value once for the row if its shape allows, and otherwise in a vector.

use chevronc_cir::{BinaryKind, CastKind, Op, Predicate, TypeId, ValueId};

use super::vectors::Vectors;
use super::{Emitter, Lanes};
use crate::cpu::vectorize::plan::{Linearity, Shape};

impl Emitter<'_, '_> {
    pub(super) fn pure(&mut self, id: ValueId, op: &Op) -> Lanes {
        let ty = self.program[id].ty;
        match self.plan.shapes[id] {
            Shape::Uniform => Lanes::Same(self.for_first_lane(op, ty)),
            Shape::Linear { stride, linearity: Linearity::Certain } => {
                Lanes::Linear { first: self.for_first_lane(op, ty), stride }
            }
            Shape::Linear { stride, linearity: Linearity::Likely } => Lanes::Likely {
                first: self.for_first_lane(op, ty),
                stride,
                holds: self.stays_linear(op, ty),
                each: self.for_each(id, op),
            },
            Shape::Varying => Lanes::Each(self.for_each(id, op)),
        }
    }

    fn for_first_lane(&mut self, op: &Op, ty: TypeId) -> ValueId {
        let mut op = op.clone();
        op.for_each_operand_mut(|operand| *operand = self.lanes(*operand).first());
        match op {
            // The first lane need not be running, so its address may lie outside the object.
            Op::PtrStride { base, stride } => self.code.value(Op::PtrOffset { base, bytes: stride }, ty),
            op => self.code.value(op, ty),
        }
    }

    fn stays_linear(&mut self, op: &Op, ty: TypeId) -> ValueId {
        let mut holds = self.code.bool(true);
        for operand in op.operands() {
            let (lanes, from) = (self.lanes(operand), self.program[operand].ty);
            if let Lanes::Likely { holds: so_far, .. } = lanes {
                holds = self.code.combine(BinaryKind::And, holds, so_far);
            }
            let is_widened = self.code.module.types.size_of(from) < self.code.module.types.size_of(ty);
            if let (Lanes::Linear { first, stride } | Lanes::Likely { first, stride, .. }, true) =
                (lanes, is_widened)
            {
                let fits = row_does_not_wrap(&mut self.code, first, stride);
                holds = self.code.combine(BinaryKind::And, holds, fits);
            }
        }
        holds
    }

    fn for_each(&mut self, id: ValueId, op: &Op) -> ValueId {
        let ty = self.program[id].ty;
        let mut op = op.clone();
        op.for_each_operand_mut(|operand| *operand = self.vector(*operand));
        let is_integer = self.code.module.types.as_int(ty).is_some();
        match op {
            Op::PtrStride { base, stride } => {
                let stride = self.code.convert(CastKind::Integral, stride, ty);
                self.code.combine(BinaryKind::Add, base, stride)
            }
            Op::Cast { kind, operand } => {
                let kind = match kind {
                    CastKind::PtrToInt | CastKind::IntToPtr => CastKind::Integral,
                    CastKind::PtrToBool => CastKind::IntToBool,
                    kind => kind,
                };
                self.code.convert(kind, operand, ty)
            }
            Op::Binary { kind, left, right, .. }
                if is_integer && !self.program.is_harmless(self.code.module, id) =>
            {
                divide(&mut self.code, self.mask, kind, [left, right], ty)
            }
            op => {
                let ty = self.code.vector_type(ty);
                self.code.value(op, ty)
            }
        }
    }
}

/// Whether the last lane's number is as far from `first`, of 32 bits, as it would be in 64.
fn row_does_not_wrap(code: &mut Vectors, first: ValueId, stride: i64) -> ValueId {
    let ty = code.type_of(first);
    let (least, most) =
        if ty == TypeId::S32 { (i32::MIN.into(), i32::MAX.into()) } else { (0, u32::MAX.into()) };
    let span = stride * i64::from(code.lanes - 1);
    let (predicate, end): (_, i64) = if span > 0 { (Predicate::Le, most) } else { (Predicate::Ge, least) };
    let limit = code.int(ty, (end - span).into());
    code.compare(predicate, first, limit)
}

/// No instruction divides vectors of integers, but the quotient of two 32-bit numbers is exact through `double`.
/// Dividing lane by lane serves for the rest. No running lane's divisor is 0 or -1.
fn divide(
    code: &mut Vectors,
    mask: ValueId,
    kind: BinaryKind,
    [left, right]: [ValueId; 2],
    ty: TypeId,
) -> ValueId {
    let ones = code.splat_int(ty, 1);
    let (left, right) = (code.only_in(mask, left), code.select(mask, right, ones));
    let is_wide = code.module.types.size_of(ty) > 4;
    let narrow = if is_wide { TypeId::S32 } else { ty };
    let through_doubles = |code: &mut Vectors| {
        let [dividend, divisor] = [left, right].map(|operand| {
            let operand = code.convert(CastKind::Integral, operand, narrow);
            code.convert(CastKind::IntToFloat, operand, TypeId::DOUBLE)
        });
        let quotient = code.combine(BinaryKind::Div, dividend, divisor);
        let quotient = code.convert(CastKind::FloatToInt, quotient, narrow);
        let quotient = code.convert(CastKind::Integral, quotient, ty);
        if kind == BinaryKind::Div {
            return Some(quotient);
        }
        let whole = code.combine(BinaryKind::Mul, quotient, right);
        Some(code.combine(BinaryKind::Sub, left, whole))
    };
    if !is_wide {
        return through_doubles(code).expect("there is a result");
    }
    let (both, high_bits) =
        (code.combine(BinaryKind::Or, left, right), code.splat_int(ty, !i128::from(i32::MAX)));
    let (high, zeros) = (code.combine(BinaryKind::And, both, high_bits), code.zeros(ty));
    let is_large = code.compare(Predicate::Ne, high, zeros);
    let all_fit = code.none(is_large);
    let all_fit = code.usually(all_fit);
    code.either(all_fit, through_doubles, |code| Some(code.combine(kind, left, right)))
        .expect("both have a result")
}

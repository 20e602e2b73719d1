//! Fuses a product with the sum or difference that is its only use, where `-ffp-contract=fast` allows it.
//!
//! Variables are still in memory here, so the two are parts of one expression. In `a * b + c * d` the first product
//! fuses.

use chevronc_cir::{BinaryKind, Body, MathFunction, Module, Op, Promise, UnaryKind, ValueId};
use rustc_hash::FxHashMap;

use crate::support::rewrite::{Rewriter, edit, use_counts};

pub fn fuse(module: &mut Module, body: Body) -> Body {
    if !body.ops.values().any(|operation| is_sum(&operation.op)) {
        return body;
    }
    let products = products_used_once(&body);
    edit(module, body, |rewriter| {
        rewriter.replace_each(is_sum, |rewriter, op| {
            let Op::Binary { kind, left, right, .. } = rewriter.body[op].op else {
                unreachable!("only sums are replaced")
            };
            let operands = match (products.get(&left), products.get(&right)) {
                (Some(&[a, b]), _) => [a, b, with_sign(rewriter, kind, right)],
                (None, Some(&[a, b])) => [with_sign(rewriter, kind, a), b, left],
                (None, None) => return rewriter.place(op),
            };
            let ty = rewriter.type_of(left);
            let fused =
                rewriter.value(Op::Math { function: MathFunction::Fma, operands: operands.into() }, ty);
            rewriter.replace_result(op, fused);
        });
    })
}

fn is_sum(op: &Op) -> bool {
    matches!(op, Op::Binary { kind: BinaryKind::Add | BinaryKind::Sub, promise: Promise::Contract, .. })
}

fn products_used_once(body: &Body) -> FxHashMap<ValueId, [ValueId; 2]> {
    let uses = use_counts(body);
    let mut products = FxHashMap::default();
    body.walk(Body::ROOT, &mut |op, operation| {
        if let Op::Binary { kind: BinaryKind::Mul, left, right, promise: Promise::Contract } = operation.op
            && uses[body.result(op)] == 1
        {
            products.insert(body.result(op), [left, right]);
        }
    });
    products
}

fn with_sign(rewriter: &mut Rewriter, kind: BinaryKind, value: ValueId) -> ValueId {
    if kind == BinaryKind::Sub { rewriter.unary(UnaryKind::Minus, value, Promise::None) } else { value }
}

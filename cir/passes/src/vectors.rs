//! Restates the operations of GNU's vectors in the few that the back ends know.
//!
//! GNU C has no vectors of `bool`: a comparison gives integers that are 0 or -1, and a condition is any integers.

use chevronc_cir::{
    BinaryKind, CastKind, Module, Op, OpId, Predicate, Promise, Type, TypeId, UnaryKind, ValueId,
};

use crate::support::rewrite::{Rewriter, any_op, replace_in_module};

pub fn is_needed(module: &Module) -> bool {
    let has_vectors = module.types.ids().any(|ty| matches!(module.types[ty], Type::Vector { .. }));
    has_vectors && any_op(module, Op::is_compound_vector_operation)
}

pub fn expand(module: &mut Module) {
    replace_in_module(module, Op::is_compound_vector_operation, expand_operation);
}

fn expand_operation(rewriter: &mut Rewriter, op: OpId) {
    let ty = rewriter.type_of(rewriter.body.result(op));
    let result = match rewriter.body[op].op.clone() {
        Op::VecCreate { elements } => create(rewriter, ty, &elements),
        Op::VecCmp { predicate, left, right } => {
            let holds = rewriter.compare(predicate, left, right);
            let ones = rewriter.cast(CastKind::BoolToInt, holds, ty);
            rewriter.unary(UnaryKind::Minus, ones, Promise::None)
        }
        Op::VecTernary { condition, if_true, if_false } => {
            let integers = rewriter.type_of(condition);
            let zeros = rewriter.zero(integers);
            let holds = rewriter.compare(Predicate::Ne, condition, zeros);
            rewriter.select(holds, if_true, if_false)
        }
        Op::VecShuffleDynamic { vector, indices } => shuffle(rewriter, vector, indices),
        _ => unreachable!("only these are replaced"),
    };
    rewriter.replace_result(op, result);
}

fn create(rewriter: &mut Rewriter, ty: TypeId, elements: &[ValueId]) -> ValueId {
    let mut vector = rewriter.zero(ty);
    for (position, &value) in (0..).zip(elements) {
        let index = rewriter.int(TypeId::U32, position);
        vector = rewriter.value(Op::VecInsert { vector, index, value }, ty);
    }
    vector
}

fn shuffle(rewriter: &mut Rewriter, vector: ValueId, indices: ValueId) -> ValueId {
    let ty = rewriter.type_of(vector);
    let (_, length) = rewriter.module.types.elements(ty).expect("the operand is a vector");
    let mut elements = Vec::new();
    for position in 0..length {
        let position = rewriter.int(TypeId::U32, position.into());
        let index = extract(rewriter, indices, position);
        let index = rewriter.cast(CastKind::Integral, index, TypeId::U32);
        let index = rewriter.with_constant(BinaryKind::Rem, index, length.into());
        elements.push(extract(rewriter, vector, index));
    }
    create(rewriter, ty, &elements)
}

fn extract(rewriter: &mut Rewriter, vector: ValueId, index: ValueId) -> ValueId {
    let element = rewriter.module.types.lane(rewriter.type_of(vector));
    rewriter.value(Op::VecExtract { vector, index }, element)
}

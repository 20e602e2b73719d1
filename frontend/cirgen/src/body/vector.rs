//! The operations that only vectors have. Arithmetic takes them as it takes numbers.

use chevronc_cir::{MathFunction, Op, ValueId};
use chevronc_sema::tree::{Aggregate, Operand, Type, VectorOperation};

use super::BodyGenerator;
use super::arithmetic::predicate;

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn vector_operation(
        &mut self,
        operation: VectorOperation,
        operands: &[Operand<'a>],
        ty: Type,
    ) -> ValueId {
        use VectorOperation::*;
        let operands: Vec<_> = operands.iter().map(|operand| self.value(operand)).collect();
        let ty = self.unit.lower_type(ty);
        let op = match (operation, &operands[..]) {
            (Convert, &[vector]) => return self.convert(vector, ty),
            (Bitcast, &[value]) => return self.build().bitcast(value, ty),
            (Splat, &[value]) => Op::VecSplat { value },
            (Compare(comparison), &[left, right]) => {
                Op::VecCmp { predicate: predicate(comparison), left, right }
            }
            (Select, &[condition, if_true, if_false]) => Op::VecTernary { condition, if_true, if_false },
            (Shuffle(indices), &[first @ second] | &[first, second]) => {
                Op::VecShuffle { first, second, indices: indices.into() }
            }
            (DynamicShuffle, &[vector, indices]) => Op::VecShuffleDynamic { vector, indices },
            (SquareRoot, _) => Op::Math { function: MathFunction::Sqrt, operands: operands.into() },
            _ => unreachable!("sema gives {operation:?} its operands"),
        };
        self.build().value(op, ty)
    }

    pub(super) fn vector_from_elements(&mut self, aggregate: &Aggregate<'a>, ty: Type) -> ValueId {
        let ty = self.unit.lower_type(ty);
        let (element, length) = self.unit.module.types.elements(ty).expect("no other scalar has parts");
        let mut elements = vec![None; length as usize];
        for &(position, part) in aggregate.parts {
            elements[position as usize] = Some(self.value(part));
        }
        let elements =
            elements.into_iter().map(|given| given.unwrap_or_else(|| self.build().zero(element))).collect();
        self.build().value(Op::VecCreate { elements }, ty)
    }
}

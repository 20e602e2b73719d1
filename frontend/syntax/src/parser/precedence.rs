//! Groups a chain of binary operators by their precedence. All of them group from the left.

use super::item::{Item, List};
use crate::TokenId;
use crate::ast::{ArithmeticOperator, BinaryOperator, Comparison, Expression, LogicalOperator};

/// An operator that waits for its right operand. In a chain, each binds tighter than the one before.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub left: &'a Expression<'a>,
    pub at: TokenId,
    pub operator: BinaryOperator,
}

impl<'a> Item<'a, '_> {
    pub(super) fn extend_chain(&self, chain: List<'a, Link<'a>>, mut next: Link<'a>) -> List<'a, Link<'a>> {
        while let Some(&last) =
            chain.last().filter(|last| tightness(last.operator) >= tightness(next.operator))
        {
            next.left = self.binary(last.left, last.at, last.operator, next.left);
            chain.pop();
        }
        chain.push(next);
        chain
    }

    pub(super) fn end_chain(&self, chain: &[Link<'a>], last: &'a Expression<'a>) -> &'a Expression<'a> {
        chain.iter().rfold(last, |right, link| self.binary(link.left, link.at, link.operator, right))
    }
}

fn tightness(operator: BinaryOperator) -> u8 {
    use ArithmeticOperator::*;
    use BinaryOperator::*;
    match operator {
        Comma | Assign | CompoundAssign(_) => unreachable!("the grammar groups these"),
        Logical(LogicalOperator::Or) => 0,
        Logical(LogicalOperator::And) => 1,
        Arithmetic(Or) => 2,
        Arithmetic(Xor) => 3,
        Arithmetic(And) => 4,
        Compare(Comparison::Equal | Comparison::NotEqual) => 5,
        Compare(_) => 6,
        ThreeWay => 7,
        Arithmetic(ShiftLeft | ShiftRight) => 8,
        Arithmetic(Add | Subtract) => 9,
        Arithmetic(Multiply | Divide | Remainder) => 10,
        DotStar | ArrowStar => 11,
    }
}

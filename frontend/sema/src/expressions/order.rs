//! The order of evaluation of an overloaded operator's operands, which is that of the built-in operator.

use crate::prelude::*;

impl<'a> Sema<'a> {
    /// `call` stands for an expression that is written with `operator`.
    pub(super) fn in_operator_order(&self, operator: Operator, call: Operand<'a>) -> Operand<'a> {
        let is_assignment =
            matches!(operator, Operator::Binary(BinaryOperator::Assign | BinaryOperator::CompoundAssign(_)));
        match call.kind {
            ExpressionKind::Call(&inner) if is_assignment => {
                let kind = ExpressionKind::Call(self.alloc(Call { order: Order::RightToLeft, ..inner }));
                self.alloc(Expression { kind, ..*call })
            }
            _ => call,
        }
    }
}

//! The two-letter codes of operators, in function names and in expressions.

use chevronc_sema::tree::{ArithmeticOperator, BinaryOperator, Comparison, LogicalOperator, Operator, Step};

/// The count of operands tells `-x` from `x - y`.
pub(super) fn code(operator: Operator, operands: usize) -> &'static str {
    match operator {
        Operator::Binary(BinaryOperator::Arithmetic(operator)) if operands == 1 => unary_code(operator),
        Operator::Binary(operator) => binary_code(operator),
        Operator::Step(Step::Increment) => "pp",
        Operator::Step(Step::Decrement) => "mm",
        Operator::Complement => "co",
        Operator::Not => "nt",
        Operator::Call => "cl",
        Operator::Index => "ix",
        Operator::Arrow => "pt",
        Operator::New => "nw",
        Operator::NewArray => "na",
        Operator::Delete => "dl",
        Operator::DeleteArray => "da",
    }
}

pub(super) fn binary_code(operator: BinaryOperator) -> &'static str {
    match operator {
        BinaryOperator::Arithmetic(operator) => arithmetic_codes(operator).0,
        BinaryOperator::CompoundAssign(operator) => arithmetic_codes(operator).1,
        BinaryOperator::Compare(Comparison::Equal) => "eq",
        BinaryOperator::Compare(Comparison::NotEqual) => "ne",
        BinaryOperator::Compare(Comparison::Less) => "lt",
        BinaryOperator::Compare(Comparison::LessEqual) => "le",
        BinaryOperator::Compare(Comparison::Greater) => "gt",
        BinaryOperator::Compare(Comparison::GreaterEqual) => "ge",
        BinaryOperator::Logical(LogicalOperator::And) => "aa",
        BinaryOperator::Logical(LogicalOperator::Or) => "oo",
        BinaryOperator::Assign => "aS",
        BinaryOperator::ThreeWay => "ss",
        BinaryOperator::Comma => "cm",
        BinaryOperator::DotStar => "ds",
        BinaryOperator::ArrowStar => "pm",
    }
}

fn unary_code(operator: ArithmeticOperator) -> &'static str {
    match operator {
        ArithmeticOperator::Add => "ps",
        ArithmeticOperator::Subtract => "ng",
        ArithmeticOperator::Multiply => "de",
        ArithmeticOperator::And => "ad",
        _ => arithmetic_codes(operator).0,
    }
}

/// The codes of `op` and of `op=`.
fn arithmetic_codes(operator: ArithmeticOperator) -> (&'static str, &'static str) {
    match operator {
        ArithmeticOperator::Add => ("pl", "pL"),
        ArithmeticOperator::Subtract => ("mi", "mI"),
        ArithmeticOperator::Multiply => ("ml", "mL"),
        ArithmeticOperator::Divide => ("dv", "dV"),
        ArithmeticOperator::Remainder => ("rm", "rM"),
        ArithmeticOperator::ShiftLeft => ("ls", "lS"),
        ArithmeticOperator::ShiftRight => ("rs", "rS"),
        ArithmeticOperator::And => ("an", "aN"),
        ArithmeticOperator::Or => ("or", "oR"),
        ArithmeticOperator::Xor => ("eo", "eO"),
    }
}

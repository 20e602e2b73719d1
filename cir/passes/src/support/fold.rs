//! Arithmetic on integer constants. The caller wraps a result to its type.

use chevronc_cir::{BinaryKind, Predicate};

pub fn apply(kind: BinaryKind, left: i128, right: i128) -> Option<i128> {
    Some(match kind {
        BinaryKind::Add => left.wrapping_add(right),
        BinaryKind::Sub => left.wrapping_sub(right),
        BinaryKind::Mul => left.wrapping_mul(right),
        BinaryKind::Div => left.checked_div(right)?,
        BinaryKind::Rem => left.checked_rem(right)?,
        BinaryKind::And => left & right,
        BinaryKind::Or => left | right,
        BinaryKind::Xor => left ^ right,
        BinaryKind::Min => left.min(right),
        BinaryKind::Max => left.max(right),
    })
}

pub fn holds(predicate: Predicate, left: i128, right: i128) -> bool {
    match predicate {
        Predicate::Lt => left < right,
        Predicate::Le => left <= right,
        Predicate::Gt => left > right,
        Predicate::Ge => left >= right,
        Predicate::Eq => left == right,
        Predicate::Ne => left != right,
    }
}

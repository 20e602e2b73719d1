//! Special values, classification, and quiet comparisons.

use std::cmp::Ordering;

use crate::evaluate::reason::Locate;
use crate::evaluate::value::Value;
use crate::evaluate::{Evaluated, Evaluator, Reason};
use crate::tree::builtins::{Builtin, FloatClasses};
use crate::tree::{Comparison, FloatBits, FloatKind, Operand, Type};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn float_builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Operand<'a>],
        result: Type,
    ) -> Evaluated<Option<Value<'a>>> {
        Ok(match (builtin, arguments, self.program().types.float(result)) {
            (Builtin::Math(function), ..) => self.math(function, arguments, result)?,
            (Builtin::Infinity, [], Some(kind)) => Some(Value::Float(FloatBits::infinity(kind))),
            (Builtin::QuietNan, [payload], Some(kind)) => nan_payload(&self.narrow_text(payload)?)
                .map(|it| Value::Float(FloatBits::quiet_nan(it, kind))),
            (Builtin::SignalingNan, [payload], Some(kind)) => nan_payload(&self.narrow_text(payload)?)
                .map(|it| Value::Float(FloatBits::signaling_nan(it, kind))),
            _ => self.float_question(builtin, arguments)?.map(Value::Integer),
        })
    }

    fn float_question(&mut self, builtin: Builtin, arguments: &[Operand<'a>]) -> Evaluated<Option<i128>> {
        Ok(Some(match (builtin, arguments) {
            (Builtin::IsInClasses(classes), [number]) => classes.contains(self.class_of(number)?).into(),
            (Builtin::IsInGivenClasses, [number, classes]) => {
                (i128::from(self.class_of(number)?.bits()) & self.integer(classes)? != 0).into()
            }
            (Builtin::Classify, [answers @ .., number]) => {
                let class = self.class_of(number)?;
                let category = FloatClasses::CATEGORIES.iter().position(|category| category.contains(class));
                self.integer(answers[category.expect("every class is in a category")])?
            }
            (Builtin::InfinitySign, [number]) => match self.class_of(number)? {
                FloatClasses::NEGATIVE_INFINITY => -1,
                class => (class == FloatClasses::POSITIVE_INFINITY).into(),
            },
            (Builtin::SignBit, [number]) => {
                let (number, kind) = self.float(number)?;
                number.is_negative(kind).into()
            }
            (Builtin::Compare(_) | Builtin::IsLessOrGreater | Builtin::IsUnordered, [left, right]) => {
                let ((left, kind), (right, _)) = (self.float(left)?, self.float(right)?);
                holds(builtin, left.compare(right, kind)).into()
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn float(&mut self, operand: Operand<'a>) -> Evaluated<(FloatBits, FloatKind)> {
        let kind = self.program().types.float(operand.ty).ok_or(Reason::InvalidExpression).at(operand.at)?;
        Ok((self.value(operand)?.float().at(operand.at)?, kind))
    }

    fn class_of(&mut self, operand: Operand<'a>) -> Evaluated<FloatClasses> {
        self.float(operand).map(|(number, kind)| number.class(kind))
    }
}

fn holds(comparison: Builtin, order: Option<Ordering>) -> bool {
    let Some(order) = order else { return comparison == Builtin::IsUnordered };
    match comparison {
        Builtin::Compare(Comparison::Less) => order.is_lt(),
        Builtin::Compare(Comparison::LessEqual) => order.is_le(),
        Builtin::Compare(Comparison::Greater) => order.is_gt(),
        Builtin::Compare(Comparison::GreaterEqual) => order.is_ge(),
        Builtin::IsLessOrGreater => order.is_ne(),
        _ => false,
    }
}

/// The argument of `nan` is empty, or an integer as C writes one.
fn nan_payload(text: &[u8]) -> Option<u128> {
    let (digits, radix) = match text {
        [] => return Some(0),
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    u128::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
}

//! Classification, quiet comparisons, and the math functions that only move a sign.

use chevronc_cir::{self as cir, BinaryKind, Op, Predicate, Promise, TypeId, ValueId};
use chevronc_sema::tree::Operand;
use chevronc_sema::tree::builtins::{Builtin, FloatClasses, MathFunction};

use crate::body::BodyGenerator;
use crate::body::arithmetic::predicate;

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn float_operation(&mut self, builtin: Builtin, operands: &[ValueId]) -> ValueId {
        match (builtin, operands) {
            (Builtin::Math(MathFunction::Fabs), _) => self.math(cir::MathFunction::Fabs, operands),
            (Builtin::Math(MathFunction::Copysign), _) => self.math(cir::MathFunction::Copysign, operands),
            (Builtin::Math(MathFunction::Logb), &[number]) => self.exponent(number),
            (Builtin::IsInClasses(classes), &[number]) => self.is_in_classes(number, classes),
            (Builtin::Classify, &[ref answers @ .., last, number]) => {
                let cases = FloatClasses::CATEGORIES.into_iter().zip(answers.iter().copied());
                self.by_class(number, cases, last)
            }
            (Builtin::InfinitySign, &[number]) => {
                let [below, finite, above] = [-1, 0, 1].map(|sign| self.build().int(TypeId::S32, sign));
                let cases =
                    [(FloatClasses::NEGATIVE_INFINITY, below), (FloatClasses::POSITIVE_INFINITY, above)];
                self.by_class(number, cases, finite)
            }
            (Builtin::SignBit, &[number]) => {
                let ty = self.cursor.type_of(number);
                let one = self.build().float(ty, 1.0);
                let sign = self.math(cir::MathFunction::Copysign, &[one, number]);
                self.is_below_zero(sign)
            }
            (Builtin::Compare(comparison), &[left, right]) => {
                self.build().compare(predicate(comparison), left, right)
            }
            (Builtin::IsLessOrGreater, &[left, right]) => {
                let [less, greater] =
                    [Predicate::Lt, Predicate::Gt].map(|it| self.build().compare(it, left, right));
                self.build().binary(BinaryKind::Or, less, greater, Promise::None)
            }
            (Builtin::IsUnordered, &[left, right]) => {
                let [left, right] = [left, right].map(|number| self.is_in_classes(number, FloatClasses::NAN));
                self.build().binary(BinaryKind::Or, left, right, Promise::None)
            }
            _ => unreachable!("sema leaves no call of {builtin:?} with these operands"),
        }
    }

    pub(super) fn is_in_given_classes(&mut self, arguments: &[Operand<'a>]) -> ValueId {
        let (number, mask) = (self.value(arguments[0]), self.constant_argument(arguments[1]));
        self.is_in_classes(number, FloatClasses::from_bits_truncate(mask as u16))
    }

    fn math(&mut self, function: cir::MathFunction, operands: &[ValueId]) -> ValueId {
        let ty = self.cursor.type_of(operands[0]);
        self.build().value(Op::Math { function, operands: operands.into() }, ty)
    }

    /// `logb`, whose significand lies in [1, 2) where that of `frexp` lies in [0.5, 1).
    fn exponent(&mut self, number: ValueId) -> ValueId {
        let ty = self.cursor.type_of(number);
        let pair = self.unit.module.types.tuple(&[ty, TypeId::S32]);
        let record = self.intrinsic("frexp", &[number], pair).expect("it has a result");
        let mut builder = self.build();
        let above = builder.value(Op::ExtractMember { record, index: 1 }, TypeId::S32);
        let step = builder.int(TypeId::S32, -1);
        let exponent = builder.binary(BinaryKind::Add, above, step, Promise::None);
        let exponent = self.convert(exponent, ty);
        let magnitude = self.math(cir::MathFunction::Fabs, &[number]);
        let mut builder = self.build();
        let [zero, infinity, lowest] =
            [0.0, f64::INFINITY, f64::NEG_INFINITY].map(|value| builder.float(ty, value));
        let is_finite = builder.compare(Predicate::Lt, magnitude, infinity);
        let unless_zero = builder.select(is_finite, exponent, magnitude);
        let is_zero = builder.compare(Predicate::Eq, number, zero);
        builder.select(is_zero, lowest, unless_zero)
    }

    fn is_in_classes(&mut self, operand: ValueId, classes: FloatClasses) -> ValueId {
        self.build().value(Op::IsFpClass { operand, classes: classes.bits() }, TypeId::BOOL)
    }

    /// The answer of the case that `number` is in.
    fn by_class(
        &mut self,
        number: ValueId,
        cases: impl IntoIterator<Item = (FloatClasses, ValueId)>,
        otherwise: ValueId,
    ) -> ValueId {
        let mut result = otherwise;
        for (classes, answer) in cases {
            let applies = self.is_in_classes(number, classes);
            result = self.build().select(applies, answer, result);
        }
        result
    }
}

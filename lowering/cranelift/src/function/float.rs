//! Floating-point arithmetic, with the answers that LLVM gives on x86-64.

use chevronc_cir::{BinaryKind, MathFunction, TypeId};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, Value, types};

use super::Lowering;
use crate::Result;

impl Lowering<'_, '_> {
    pub(super) fn float_binary(&mut self, kind: BinaryKind, left: Value, right: Value) -> Result<Value> {
        Ok(match kind {
            BinaryKind::Add => self.ins().fadd(left, right),
            BinaryKind::Sub => self.ins().fsub(left, right),
            BinaryKind::Mul => self.ins().fmul(left, right),
            BinaryKind::Div => self.ins().fdiv(left, right),
            BinaryKind::Rem => self.call_math_library(["fmodf", "fmod"], &[left, right])?,
            BinaryKind::Min => self.extreme(FloatCC::LessThan, left, right),
            BinaryKind::Max => self.extreme(FloatCC::GreaterThan, left, right),
            BinaryKind::And | BinaryKind::Or | BinaryKind::Xor => unreachable!("'{kind}' takes no floats"),
        })
    }

    pub(super) fn math(&mut self, function: MathFunction, ty: TypeId, operands: &[Value]) -> Result<Value> {
        self.scalar(ty)?;
        let first = operands[0];
        Ok(match function {
            MathFunction::Fabs => self.ins().fabs(first),
            MathFunction::Sqrt => self.ins().sqrt(first),
            MathFunction::Floor => self.ins().floor(first),
            MathFunction::Ceil => self.ins().ceil(first),
            MathFunction::Trunc => self.ins().trunc(first),
            MathFunction::Round => self.call_math_library(["roundf", "round"], operands)?,
            MathFunction::Rint | MathFunction::Nearbyint => self.ins().nearest(first),
            MathFunction::Copysign => self.ins().fcopysign(first, operands[1]),
            MathFunction::Fminnum => self.extreme(FloatCC::LessThan, first, operands[1]),
            MathFunction::Fmaxnum => self.extreme(FloatCC::GreaterThan, first, operands[1]),
            MathFunction::Fma => self.ins().fma(first, operands[1], operands[2]),
        })
    }

    fn call_math_library(&mut self, [float, double]: [&str; 2], operands: &[Value]) -> Result<Value> {
        self.call_library(if self.machine_type(operands[0]) == types::F32 { float } else { double }, operands)
    }

    /// C's `fmin` and `fmax` prefer a number to a NaN, and Cranelift's do the opposite. Like a GPU's, Cranelift's
    /// put -0 below +0.
    fn extreme(&mut self, beats: FloatCC, left: Value, right: Value) -> Value {
        let winner = match beats {
            FloatCC::LessThan => self.ins().fmin(left, right),
            _ => self.ins().fmax(left, right),
        };
        let [left_is_nan, right_is_nan] = [left, right].map(|it| self.ins().fcmp(FloatCC::Unordered, it, it));
        let winner = self.ins().select(right_is_nan, left, winner);
        self.ins().select(left_is_nan, right, winner)
    }

    /// Each class is a range of bit patterns: of the magnitude for NaNs, and of the whole number otherwise.
    pub(super) fn is_in_classes(&mut self, number: Value, classes: u16) -> Value {
        let ty = self.machine_type(number);
        let word = ty.as_int();
        let smallest_normal =
            1u128 << (if ty == types::F32 { f32::MANTISSA_DIGITS } else { f64::MANTISSA_DIGITS } - 1);
        let sign = 1 << (ty.bits() - 1);
        let infinity = sign - smallest_normal;
        let first_quiet = infinity + smallest_normal / 2;

        let bits = self.reinterpret(number, word);
        let magnitude = self.ins().fabs(number);
        let magnitude = self.reinterpret(magnitude, word);
        let nans = [infinity + 1..first_quiet, first_quiet..sign].map(|range| (magnitude, range));
        let positive = [0..1, 1..smallest_normal, smallest_normal..infinity, infinity..infinity + 1];
        let negative = positive.clone().map(|range| sign + range.start..sign + range.end);
        let numbers = negative.into_iter().rev().chain(positive).map(|range| (bits, range));

        let mut found = self.integer(types::I8, 0);
        for (class, (pattern, range)) in nans.into_iter().chain(numbers).enumerate() {
            if classes & 1 << class != 0 {
                let (start, length) =
                    (self.integer(word, range.start), self.integer(word, range.end - range.start));
                let distance = self.ins().isub(pattern, start);
                let is_inside = self.ins().icmp(IntCC::UnsignedLessThan, distance, length);
                found = self.ins().bor(found, is_inside);
            }
        }
        found
    }
}

//! The functions of the math library whose vector forms round differently from their scalar ones.

use chevronc_abi::VectorLevel;
use chevronc_cir::{BinaryKind, MathFunction, Name, Op, Predicate, Promise, TypeId, UnaryKind, ValueId};

use super::vectors::Vectors;
use super::{Emitter, Lanes};
use crate::cpu::link::VECTOR_FUNCTION_PREFIX;
use crate::cpu::vectorize::plan::Shape;

impl Emitter<'_, '_> {
    /// glibc's `libmvec` takes one register at a time, under a name from the vector function ABI of x86-64.
    pub(super) fn elementary(&mut self, id: ValueId, name: Name, operands: &[ValueId]) -> Lanes {
        let (ty, name) = (self.program[id].ty, self.code.module.names[name].to_owned());
        if self.plan.shapes[id] == Shape::Uniform {
            let arguments: Vec<_> = operands.iter().map(|&operand| self.lanes(operand).first()).collect();
            return Lanes::Same(
                self.code.call_library(&name, &arguments, ty).expect("the function has a result"),
            );
        }
        let level = self.plan.rows.level;
        let length = level.register_bytes() / self.code.module.types.size_of(ty) as u32;
        let instruction_set = match level {
            VectorLevel::Sse2 => 'b',
            VectorLevel::Avx2 => 'd',
            VectorLevel::Avx512 => 'e',
        };
        let name = format!(
            "{VECTOR_FUNCTION_PREFIX}{instruction_set}N{length}{}_{name}",
            "v".repeat(operands.len())
        );
        // Every function is quick at this point, where a stray value might take its slow path.
        let harmless = self.code.float(ty, 0.5);
        let harmless = self.code.splat(harmless);
        let pieces_of = |&operand: &ValueId| {
            let each = self.vector(operand);
            let each = self.code.select(self.mask, each, harmless);
            self.code.split(each, length)
        };
        let pieces: Vec<Vec<ValueId>> = operands.iter().map(pieces_of).collect();
        let call = |index: usize| {
            let arguments: Vec<_> = pieces.iter().map(|pieces| pieces[index]).collect();
            let ty = self.code.type_of(arguments[0]);
            self.code.call_library(&name, &arguments, ty).expect("the function has a result")
        };
        let results: Vec<_> = (0..pieces[0].len()).map(call).collect();
        Lanes::Each(self.code.join(&results))
    }

    pub(super) fn reciprocal_root(&mut self, operand: ValueId) -> Lanes {
        let one = self.code.float(TypeId::FLOAT, 1.0);
        let exact = |code: &mut Vectors, one, operand| {
            let root = math(code, MathFunction::Sqrt, &[operand]);
            code.combine(BinaryKind::Div, one, root)
        };
        if let Lanes::Same(operand) = self.lanes(operand) {
            return Lanes::Same(exact(&mut self.code, one, operand));
        }
        let (ones, operands) = (self.code.splat(one), self.vector(operand));
        // The estimates of older instructions are too rough for one step, and take subnormal numbers for zero.
        Lanes::Each(match self.plan.rows.level {
            VectorLevel::Avx512 => refined_estimate(&mut self.code, ones, operands),
            VectorLevel::Avx2 | VectorLevel::Sse2 => exact(&mut self.code, ones, operands),
        })
    }
}

/// One step of Newton's method from an estimate of 14 bits: `y + y / 2 * (1 - x * y * y)`.
fn refined_estimate(code: &mut Vectors, ones: ValueId, operands: ValueId) -> ValueId {
    let registers = code.split(operands, u16::BITS);
    let estimate = |register| {
        let (ty, every_lane) = (code.type_of(register), code.int(TypeId::U16, -1));
        code.intrinsic("x86.avx512.rsqrt14.ps.512", &[register, register, every_lane], ty)
    };
    let estimates: Vec<_> = registers.into_iter().filter_map(estimate).collect();
    let estimates = code.join(&estimates);

    let roots = code.combine(BinaryKind::Mul, operands, estimates);
    let roots = code.unary(UnaryKind::Minus, roots, Promise::None);
    let errors = math(code, MathFunction::Fma, &[roots, estimates, ones]);
    let half = code.float(TypeId::FLOAT, 0.5);
    let halves = code.splat(half);
    let halves = code.combine(BinaryKind::Mul, estimates, halves);
    let refined = math(code, MathFunction::Fma, &[halves, errors, estimates]);
    // For zero and infinity the estimate is exact, and the step gives NaN.
    let is_number = code.compare(Predicate::Eq, roots, roots);
    code.select(is_number, refined, estimates)
}

fn math(code: &mut Vectors, function: MathFunction, operands: &[ValueId]) -> ValueId {
    let ty = code.type_of(operands[0]);
    code.value(Op::Math { function, operands: operands.into() }, ty)
}

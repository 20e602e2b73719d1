//! The built-ins that take vectors, and the one that makes a complex number.

use super::BuiltinCall;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// `__builtin_complex(real, imaginary)`
    pub(super) fn complex_from_parts(
        &mut self,
        site: BuiltinCall,
        arguments: &[Clause<'a>],
    ) -> Result<Operand<'a>> {
        let [real, imaginary] = self.exact_arguments(site, arguments)?;
        let real = self
            .argument_satisfying(site, real, diag::ExpectedOperand::Float, |sema, it| sema.is_float(it.ty))?;
        let imaginary = self.argument_like(site, imaginary, real)?;
        Ok(self.complex(real, imaginary, site.at))
    }

    /// `__builtin_shufflevector(first, second, indices...)`. An index of -1 takes any element.
    pub(super) fn constant_shuffle(
        &mut self,
        site: BuiltinCall,
        arguments: &[Clause<'a>],
    ) -> Result<Operand<'a>> {
        let &[first, second, ref indices @ ..] = arguments else {
            return Err(self.arity_error(3, arguments.len(), site.at));
        };
        if indices.is_empty() {
            return self.dynamic_shuffle(site, arguments);
        }
        let first = self.vector_argument(site, first)?;
        let second = self.argument_like(site, second, first)?;
        let count = 2 * i128::from(self.vector_of(first).length);
        let positions = self.map_slice(indices, |sema, index| {
            let index = sema.value_of(index)?;
            let index = sema.integral_value(index)?;
            match sema.integer_of(index, diag::ConstantRole::ShuffleIndex)? {
                position if (-1..count).contains(&position) => Ok(position.max(0) as u32),
                _ => bail!(sema, index.at, diag::ShuffleIndex(count - 1)),
            }
        })?;
        Ok(self.shuffled(&[first, second], positions, site.at))
    }

    /// `__builtin_shuffle(vector, indices)` or `__builtin_shuffle(first, second, indices)`
    pub(super) fn dynamic_shuffle(
        &mut self,
        site: BuiltinCall,
        arguments: &[Clause<'a>],
    ) -> Result<Operand<'a>> {
        let (first, second, indices) = match *arguments {
            [first, indices] => (first, None, indices),
            [first, second, indices] => (first, Some(second), indices),
            _ => return Err(self.arity_error(arguments.len().clamp(2, 3), arguments.len(), site.at)),
        };
        let (first, at) = (self.vector_argument(site, first)?, site.at);
        let wanted = diag::ExpectedOperand::Mask;
        let indices =
            self.argument_satisfying(site, indices, wanted, |sema, it| sema.is_mask_for(it, first))?;
        let pick = |sema: &Self, vector, indices| {
            sema.vector_operation(VectorOperation::DynamicShuffle, &[vector, indices], first.ty, at)
        };
        let Some(second) = second else { return Ok(pick(self, first, indices)) };
        let second = self.argument_like(site, second, first)?;
        self.evaluating_once(indices, |sema, indices| {
            let length = sema.integer(Type::INT, sema.vector_of(first).length.into(), at);
            let and = BinaryOperator::Arithmetic(ArithmeticOperator::And);
            let is_second = sema.binary(and, Clause::Value(indices), Clause::Value(length), at)?;
            sema.select([is_second, pick(sema, second, indices), pick(sema, first, indices)], at)
        })
    }

    /// `__builtin_elementwise_sqrt(vector)`
    pub(super) fn square_roots(
        &mut self,
        site: BuiltinCall,
        arguments: &[Clause<'a>],
    ) -> Result<Operand<'a>> {
        let [vector] = self.exact_arguments(site, arguments)?;
        let vector =
            self.argument_satisfying(site, vector, diag::ExpectedOperand::FloatVector, |sema, it| {
                sema.program.types.vector(it.ty).is_some_and(|vector| sema.is_float(vector.element))
            })?;
        Ok(self.vector_operation(VectorOperation::SquareRoot, &[vector], vector.ty, site.at))
    }

    fn vector_argument(&mut self, site: BuiltinCall, argument: Clause<'a>) -> Result<Operand<'a>> {
        self.argument_satisfying(site, argument, diag::ExpectedOperand::Vector, |sema, it| {
            sema.is_vector(it.ty)
        })
    }

    fn argument_like(
        &mut self,
        site: BuiltinCall,
        argument: Clause<'a>,
        first: Operand<'a>,
    ) -> Result<Operand<'a>> {
        self.argument_satisfying(site, argument, diag::ExpectedOperand::LikeFirst, |_, it| it.ty == first.ty)
    }

    /// The argument as a prvalue. `wanted` says what `fits` asks of it.
    fn argument_satisfying(
        &mut self,
        site: BuiltinCall,
        argument: Clause<'a>,
        wanted: diag::ExpectedOperand,
        fits: impl FnOnce(&Self, Operand<'a>) -> bool,
    ) -> Result<Operand<'a>> {
        let value = self.value_of(argument)?;
        let value = self.scalar_operand(value)?;
        if fits(self, value) { Ok(value) } else { Err(self.wrong_argument(site, argument, wanted)) }
    }
}

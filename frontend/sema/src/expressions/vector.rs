//! The operators of vectors, which work on each element. A scalar operand stands for a vector full of it.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn vector_operation(
        &self,
        operation: VectorOperation<'a>,
        operands: &[Operand<'a>],
        ty: Type,
        at: TokenId,
    ) -> Operand<'a> {
        self.prvalue(ExpressionKind::Vector(self.alloc(operation), self.alloc_slice(operands)), ty, at)
    }

    pub(super) fn vector_of(&self, value: Operand<'a>) -> VectorType {
        self.program.types.vector(value.ty).expect("the caller has checked the type")
    }

    /// The elements of a constant are spelled out, so that it can initialise a static variable.
    pub(super) fn splat(&self, scalar: Operand<'a>, ty: Type) -> Operand<'a> {
        let vector = self.program.types.vector(ty).expect("the caller has checked the type");
        let (scalar, at) = (self.convert_arithmetic(scalar, vector.element), scalar.at);
        let kind = match crate::fold(&self.program, scalar) {
            Some(Constant::Integer(value)) => ExpressionKind::Integer(value),
            Some(Constant::Float(bits)) => ExpressionKind::Float(bits),
            _ => return self.vector_operation(VectorOperation::Splat, &[scalar], ty, at),
        };
        self.of_lanes(ty, &vec![self.prvalue(kind, vector.element, at); vector.length as usize], at)
    }

    /// Whether two vectors of different types convert to each other with no cast.
    pub(super) fn are_lax_vectors(&self, left: Type, right: Type) -> bool {
        let types = &self.program.types;
        let Some((one, other)) = types.vector(left).zip(types.vector(right)) else { return false };
        let are_integers = !self.is_float(one.element) && !self.is_float(other.element);
        (one.element, one.length) == (other.element, other.length)
            || (are_integers && !(one.is_extended && other.is_extended) && self.have_one_size(left, right))
    }

    /// A prvalue as an operand beside a vector of type `ty`.
    fn beside_vector(&self, value: Operand<'a>, ty: Type) -> Option<Operand<'a>> {
        let (vector, ty) = (self.program.types.vector(ty)?, ty.unqualified());
        if value.ty == ty {
            Some(value)
        } else if self.are_lax_vectors(value.ty, ty) {
            Some(self.vector_operation(VectorOperation::Bitcast, &[value], ty, value.at))
        } else {
            let fits =
                self.is_integral(value.ty) || (self.is_float(value.ty) && self.is_float(vector.element));
            fits.then(|| self.splat(value, ty))
        }
    }

    /// Two prvalues, at least one of which is a vector, as vectors of one type.
    pub(super) fn common_vectors(&self, left: Operand<'a>, right: Operand<'a>) -> Option<[Operand<'a>; 2]> {
        let ty = if self.is_vector(left.ty) { left.ty } else { right.ty };
        Some([self.beside_vector(left, ty)?, self.beside_vector(right, ty)?])
    }

    pub(super) fn vector_unary(
        &mut self,
        operator: UnaryOperator,
        value: Operand<'a>,
        at: TokenId,
    ) -> Option<Operand<'a>> {
        match operator {
            UnaryOperator::Plus => Some(value),
            UnaryOperator::Minus => Some(self.prvalue(ExpressionKind::Negate(value), value.ty, at)),
            UnaryOperator::Complement if !self.is_float(self.vector_of(value).element) => {
                Some(self.prvalue(ExpressionKind::Not(value), value.ty, at))
            }
            UnaryOperator::Not => {
                Some(self.compare_vectors(Comparison::Equal, [value, self.zero(value.ty, at)], at))
            }
            _ => None,
        }
    }

    /// Nothing if the operator does not apply to these prvalues, at least one of which is a vector.
    pub(super) fn vector_binary(
        &mut self,
        operator: BinaryOperator,
        left: Operand<'a>,
        right: Operand<'a>,
        at: TokenId,
    ) -> Option<Operand<'a>> {
        let (operator, left, right) = match operator {
            BinaryOperator::Arithmetic(operator) => (operator, left, right),
            BinaryOperator::Compare(comparison) => {
                return Some(self.compare_vectors(comparison, self.common_vectors(left, right)?, at));
            }
            // Both operands are evaluated.
            BinaryOperator::Logical(operator) if self.is_vector(left.ty) && self.is_vector(right.ty) => {
                let [left, right] = [left, right].map(|value| {
                    self.compare_vectors(Comparison::NotEqual, [value, self.zero(value.ty, at)], at)
                });
                let is_and = operator == LogicalOperator::And;
                (if is_and { ArithmeticOperator::And } else { ArithmeticOperator::Or }, left, right)
            }
            _ => return None,
        };
        let [left, right] = self.common_vectors(left, right)?;
        (operator.takes_floats() || !self.is_float(self.vector_of(left).element))
            .then(|| self.prvalue(ExpressionKind::Arithmetic(operator, left, right), left.ty, at))
    }

    fn compare_vectors(
        &mut self,
        comparison: Comparison,
        operands: [Operand<'a>; 2],
        at: TokenId,
    ) -> Operand<'a> {
        use IntegerKind::*;
        let vector = self.vector_of(operands[0]);
        let signed = [SignedChar, Short, Int, Long, Int128].map(Type::integer);
        let element = signed.into_iter().find(|&ty| self.have_one_size(ty, vector.element));
        let element = element.expect("an element has the size of some integer");
        let ty = self.program.types.intern(TypeKind::Vector(VectorType { element, ..vector }));
        self.vector_operation(VectorOperation::Compare(comparison), &operands, ty, at)
    }

    /// `condition ? then : otherwise`, where the condition is a vector. All three are evaluated.
    pub(super) fn select(&mut self, operands: [Operand<'a>; 3], at: TokenId) -> Result<Operand<'a>> {
        let [condition, then, otherwise] = operands;
        let (condition, mut then, otherwise) =
            (self.rvalue(condition)?, self.rvalue(then)?, self.rvalue(otherwise)?);
        let mask = self.vector_of(condition);
        if self.is_arithmetic(then.ty) && self.is_arithmetic(otherwise.ty) {
            let common = self.common_arithmetic(self.promoted_type(then), self.promoted_type(otherwise));
            let element = if self.is_float(common) || self.have_one_size(common, mask.element) {
                common
            } else {
                mask.element
            };
            let ty = self.program.types.intern(TypeKind::Vector(VectorType { element, ..mask }));
            then = self.splat(then, ty);
        }
        match self.common_vectors(then, otherwise) {
            Some([then, otherwise]) if self.is_mask_for(condition, then) => {
                Ok(self.vector_operation(VectorOperation::Select, &[condition, then, otherwise], then.ty, at))
            }
            _ => {
                bail!(self, at, diag::VectorConditionMismatch(operands[0].ty, operands[1].ty, operands[2].ty))
            }
        }
    }

    /// Whether `mask` is a vector of integers with the shape of `vector`.
    pub(super) fn is_mask_for(&self, mask: Operand<'a>, vector: Operand<'a>) -> bool {
        let length = self.vector_of(vector).length;
        self.program.types.vector(mask.ty).is_some_and(|it| !self.is_float(it.element) && it.length == length)
            && self.have_one_size(mask.ty, vector.ty)
    }

    /// `__builtin_convertvector(value, ty)`
    pub(super) fn convert_vector(
        &mut self,
        value: &'a ast::Expression<'a>,
        ty: &'a ast::TypeId<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (value, ty) = (self.expression(value)?, self.known_type(ty)?);
        let [from, to] = [value.ty, ty].map(|ty| self.program.types.vector(ty).map(|vector| vector.length));
        if from.is_none() || from != to {
            bail!(self, at, diag::VectorLengthMismatch(value.ty, ty));
        }
        let value = self.rvalue(value)?;
        Ok(self.vector_operation(VectorOperation::Convert, &[value], ty, at))
    }
}

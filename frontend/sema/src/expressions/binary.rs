//! The built-in binary operators, but for assignments.

use crate::conversions::Rank;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn binary(
        &mut self,
        operator: BinaryOperator,
        left: Clause<'a>,
        right: Clause<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        if let Some(call) = self.overloaded_operator(Operator::Binary(operator), &[left, right], at)? {
            return Ok(call);
        }
        let left = self.value_of(left)?;
        let right = match operator {
            BinaryOperator::Assign => return self.assign(left, right, at),
            BinaryOperator::Compare(_) => self.compared_with(right, left.ty)?,
            _ => self.value_of(right)?,
        };
        let has_vector = self.is_vector(left.ty) || self.is_vector(right.ty);
        let has_complex = self.is_complex(left.ty) || self.is_complex(right.ty);
        let result = match operator {
            BinaryOperator::Arithmetic(_) | BinaryOperator::Compare(_) | BinaryOperator::Logical(_)
                if has_vector =>
            {
                let (left, right) = (self.scalar_operand(left)?, self.scalar_operand(right)?);
                self.vector_binary(operator, left, right, at)
            }
            BinaryOperator::Arithmetic(_) | BinaryOperator::Compare(_) if has_complex => {
                let (left, right) = (self.scalar_operand(left)?, self.scalar_operand(right)?);
                self.complex_binary(operator, left, right, at)?
            }
            BinaryOperator::Arithmetic(operator) => {
                let (left, right) = (self.scalar_operand(left)?, self.scalar_operand(right)?);
                self.arithmetic(operator, left, right, at)?
            }
            BinaryOperator::Compare(comparison) => {
                let (left, right) = (self.scalar_operand(left)?, self.scalar_operand(right)?);
                let (left, right) = (self.as_pointer_like(left, right)?, self.as_pointer_like(right, left)?);
                let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
                let is_unordered =
                    |ty| matches!(self.kind(ty), TypeKind::NullPointer | TypeKind::MemberPointer { .. });
                let is_refused = is_ordering && (is_unordered(left.ty) || is_unordered(right.ty));
                let operands = self.with_common_type(left, right, at).filter(|_| !is_refused);
                operands.map(|(left, right)| {
                    self.truth_value(ExpressionKind::Compare(comparison, left, right), at)
                })
            }
            BinaryOperator::ThreeWay => {
                let (left, right) = (self.scalar_operand(left)?, self.scalar_operand(right)?);
                self.three_way(left, right, at)?
            }
            BinaryOperator::Logical(operator) => {
                let (left, right) = (self.condition_value(left)?, self.condition_value(right)?);
                Some(self.truth_value(ExpressionKind::Logical(operator, left, right), at))
            }
            BinaryOperator::CompoundAssign(operator) => self.compound_assign(operator, left, right, at)?,
            BinaryOperator::Comma => {
                let right = if self.is_c() { self.rvalue(right)? } else { right };
                Some(self.comma(left, right, at))
            }
            BinaryOperator::DotStar => Some(self.through_member_pointer(left, right, at)?),
            BinaryOperator::ArrowStar => {
                let object = self.unary(UnaryOperator::Dereference, left, at)?;
                Some(self.through_member_pointer(object, right, at)?)
            }
            BinaryOperator::Assign => None,
        };
        result.ok_or_else(|| self.invalid_operands(operator, left, right, at))
    }

    fn invalid_operands(
        &self,
        operator: BinaryOperator,
        left: Operand<'a>,
        right: Operand<'a>,
        at: TokenId,
    ) -> Error {
        let error = self.error(at, diag::InvalidBinaryOperands(left.ty, right.ty));
        let is_shift = operator == BinaryOperator::Arithmetic(ArithmeticOperator::ShiftLeft);
        match left.kind {
            ExpressionKind::Function(id) if is_shift && self.program[id].space == ExecutionSpace::Kernel => {
                error.with_help(Note::ThreeChevrons)
            }
            _ => error,
        }
    }

    /// A pointer on the left chooses among overloads on the right.
    fn compared_with(&mut self, right: Clause<'a>, left: Type) -> Result<Operand<'a>> {
        if let Clause::Overloads(overloads) = right
            && let Some(function) = self.overload_for(overloads, left)
        {
            return self.chosen_overload(overloads, function);
        }
        self.value_of(right)
    }

    /// Nothing if the operator does not apply to these prvalues.
    fn arithmetic(
        &mut self,
        operator: ArithmeticOperator,
        left: Operand<'a>,
        right: Operand<'a>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        use ArithmeticOperator::{Add, Subtract};
        Ok(match (operator, self.is_pointer(left.ty), self.is_pointer(right.ty)) {
            (Add, true, false) => self.pointer_offset(Step::Increment, left, right, at)?,
            (Add, false, true) => self.pointer_offset(Step::Increment, right, left, at)?,
            (Subtract, true, false) => self.pointer_offset(Step::Decrement, left, right, at)?,
            (Subtract, true, true) => self.pointer_difference(left, right, at)?,
            _ => self.computation_type(operator, self.promoted_type(left), right).map(|(ty, right)| {
                let left = self.convert_arithmetic(left, ty);
                self.prvalue(ExpressionKind::Arithmetic(operator, left, right), ty, at)
            }),
        })
    }

    /// The type in which `operator` combines a promoted `left` with `right`, and `right` made ready for it.
    pub(super) fn computation_type(
        &self,
        operator: ArithmeticOperator,
        left: Type,
        right: Operand<'a>,
    ) -> Option<(Type, Operand<'a>)> {
        let is_accepted = |ty| self.is_integral(ty) || (operator.takes_floats() && self.is_float(ty));
        if !is_accepted(left) || !is_accepted(right.ty) {
            return None;
        }
        if operator.is_shift() {
            return Some((left, self.promote(right)));
        }
        let ty = self.common_arithmetic(left, self.promoted_type(right));
        Some((ty, self.convert_arithmetic(right, ty)))
    }

    pub fn pointer_offset(
        &mut self,
        step: Step,
        pointer: Operand<'a>,
        count: Operand<'a>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let count = self.offset_count(pointer.ty, count, at)?;
        Ok(count.map(|count| self.prvalue(ExpressionKind::Offset(step, pointer, count), pointer.ty, at)))
    }

    pub(super) fn offset_count(
        &mut self,
        pointer: Type,
        count: Operand<'a>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let pointee = self.steppable_pointee(pointer, at)?;
        self.is_integral(count.ty).then(|| self.scaled_count(self.promote(count), pointee)).transpose()
    }

    pub(super) fn steppable_pointee(&mut self, pointer: Type, at: TokenId) -> Result<Type> {
        let pointee = self.program.types.pointee(pointer).expect("the caller has a pointer");
        if self.context.errors.is_substitution() || (!pointee.is_void() && !self.is_function(pointee)) {
            self.require_complete(pointee, at, diag::TypeUse::PointerArithmetic)?;
        }
        Ok(pointee)
    }

    fn pointer_difference(
        &mut self,
        left: Operand<'a>,
        right: Operand<'a>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let (pointee, other) = (self.steppable_pointee(left.ty, at)?, self.steppable_pointee(right.ty, at)?);
        if !self.are_compatible(pointee.unqualified(), other.unqualified()) {
            return Ok(None);
        }
        let difference = self.prvalue(ExpressionKind::PointerDifference(left, right), Type::DIFFERENCE, at);
        Ok(Some(match self.dynamic_length(pointee, at)? {
            Some(length) => self.in_difference_type(ArithmeticOperator::Divide, difference, length),
            None => difference,
        }))
    }

    /// Two scalar prvalues converted to one type, as comparisons and `?:` need.
    pub(super) fn with_common_type(
        &mut self,
        left: Operand<'a>,
        right: Operand<'a>,
        at: TokenId,
    ) -> Option<(Operand<'a>, Operand<'a>)> {
        let ty = if self.is_arithmetic(left.ty) && self.is_arithmetic(right.ty) {
            self.common_arithmetic(self.promoted_type(left), self.promoted_type(right))
        } else if self.is_vector(left.ty) || self.is_vector(right.ty) {
            return self.common_vectors(left, right).map(Into::into);
        } else if let Some(part) = self.common_part(left, right) {
            self.complex_of(part)
        } else if left.ty == right.ty && (self.is_enum(left.ty) || self.is_nullable(left.ty)) {
            left.ty
        } else {
            self.composite_pointer(left, right).or_else(|| self.mismatched_pointer(left.ty, right.ty, at))?
        };
        self.convert_related(left, ty).ok().zip(self.convert_related(right, ty).ok())
    }

    fn composite_pointer(&mut self, left: Operand<'a>, right: Operand<'a>) -> Option<Type> {
        for (pointer, other) in [(left, right), (right, left)] {
            if self.is_nullable(pointer.ty) && self.is_null_constant(other) {
                return Some(pointer.ty);
            }
        }
        let at = left.at;
        if let Some((_, derived)) = self.related_member_classes(left.ty, right.ty, at) {
            let types = &self.program.types;
            return [left.ty, right.ty]
                .into_iter()
                .find(|&ty| types.member_class(ty) == types.record(derived));
        }
        for (from, to) in [(left, right), (right, left)] {
            if self.standard_conversion(from, to.ty) == Some(Rank::Qualification) {
                return Some(to.ty);
            }
        }
        let (left, right) = (self.program.types.pointee(left.ty)?, self.program.types.pointee(right.ty)?);
        let qualifiers = left.qualifiers() | right.qualifiers();
        let pointee = if left.is_void() || right.is_void() {
            Type::VOID.with(qualifiers)
        } else if self.is_base_of(left, right, at) {
            left.with(qualifiers)
        } else if self.is_base_of(right, left, at) {
            right.with(qualifiers)
        } else {
            self.combined_qualifiers(left, right)?
        };
        Some(self.program.types.pointer_to(pointee))
    }

    /// [expr.type]: the least qualified type that pointers to two similar types both convert to a pointer to.
    fn combined_qualifiers(&mut self, left: Type, right: Type) -> Option<Type> {
        let qualifiers = left.qualifiers() | right.qualifiers();
        if left.unqualified() == right.unqualified() {
            return Some(left.with(qualifiers));
        }
        let inner =
            self.combined_qualifiers(self.program.types.pointee(left)?, self.program.types.pointee(right)?)?;
        Some(self.program.types.pointer_to(inner).with(qualifiers | Qualifiers::CONST))
    }

    /// C lets a pointer meet any other pointer, or an integer.
    fn mismatched_pointer(&mut self, left: Type, right: Type, at: TokenId) -> Option<Type> {
        let pointer = [left, right].into_iter().find(|&ty| self.is_c() && self.is_pointer(ty))?;
        if ![left, right].into_iter().all(|ty| self.is_pointer(ty) || self.is_integral(ty)) {
            return None;
        }
        self.warn(Warning::IncompatiblePointerTypes, at, WarningText::DistinctOperandTypes(left, right));
        Some(pointer)
    }
}

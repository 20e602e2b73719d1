//! The conditional operator.

use crate::conversions::UserConversions;
use crate::initialization::InitializationStyle;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn conditional(
        &mut self,
        condition: &'a ast::Expression<'a>,
        then: Option<&'a ast::Expression<'a>>,
        otherwise: &'a ast::Expression<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let condition = self.expression(condition)?;
        if let Some(then) = then {
            if self.is_vector(condition.ty) {
                let operands = [condition, self.expression(then)?, self.expression(otherwise)?];
                return self.select(operands, at);
            }
            let condition = self.condition_value(condition)?;
            let (then, otherwise) = (self.expression(then)?, self.expression(otherwise)?);
            return self.build_conditional(condition, then, otherwise, at);
        }
        // GNU's `a ?: b` is `a ? a : b`, with `a` evaluated once.
        let stays = self.is_record(condition.ty)
            || !(self.is_c()
                || self.is_bit_field(condition)
                || self.is_array(condition.ty)
                || self.is_function(condition.ty));
        let first = if stays { condition } else { self.rvalue(condition)? };
        self.evaluating_once(first, |sema, first| {
            let (condition, otherwise) = (sema.condition_value(first)?, sema.expression(otherwise)?);
            sema.build_conditional(condition, first, otherwise, at)
        })
    }

    /// Applies `update` to each arm of a conditional that may denote a bit-field, since no address can stand for it.
    pub(super) fn for_each_arm(
        &self,
        target: Operand<'a>,
        update: &impl Fn(Operand<'a>) -> Operand<'a>,
    ) -> Operand<'a> {
        match target.kind {
            ExpressionKind::Conditional(condition, then, otherwise) => {
                let (then, otherwise) =
                    (self.for_each_arm(then, update), self.for_each_arm(otherwise, update));
                self.node(
                    ExpressionKind::Conditional(condition, then, otherwise),
                    then.ty,
                    then.category,
                    target.at,
                )
            }
            ExpressionKind::Comma(first, second) => {
                self.comma(first, self.for_each_arm(second, update), target.at)
            }
            _ => update(target),
        }
    }

    pub(super) fn is_choice_of_bit_fields(&self, target: Operand<'a>) -> bool {
        match target.kind {
            ExpressionKind::Conditional(..) => self.is_bit_field(target),
            ExpressionKind::Comma(_, second) => self.is_choice_of_bit_fields(second),
            _ => false,
        }
    }

    fn build_conditional(
        &mut self,
        condition: Operand<'a>,
        then: Operand<'a>,
        otherwise: Operand<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let Some((then, otherwise)) = self.matching_arms(then, otherwise, at)? else {
            bail!(self, at, diag::IncompatibleArms(then.ty, otherwise.ty));
        };
        Ok(self.node(ExpressionKind::Conditional(condition, then, otherwise), then.ty, then.category, at))
    }

    fn matching_arms(
        &mut self,
        left: Operand<'a>,
        right: Operand<'a>,
        at: TokenId,
    ) -> Result<Option<(Operand<'a>, Operand<'a>)>> {
        let like = |throw: Operand<'a>, other: Operand<'a>| {
            self.node(throw.kind, other.ty, other.category, throw.at)
        };
        match (left.kind, right.kind) {
            (ExpressionKind::Throw(_), _) => return Ok(Some((like(left, right), right))),
            (_, ExpressionKind::Throw(_)) => return Ok(Some((left, like(right, left)))),
            _ => {}
        }
        let (left, right) = (self.as_base_of(left, right)?, self.as_base_of(right, left)?);
        if left.ty.is_void() || right.ty.is_void() {
            let is_allowed = self.is_c() || left.ty.is_void() == right.ty.is_void();
            return Ok(is_allowed.then(|| (self.discarded(left), self.discarded(right))));
        }
        let is_same_type = left.ty.unqualified() == right.ty.unqualified();

        if is_same_type && left.is_glvalue() && left.category == right.category && !self.is_c() {
            let ty = left.ty.with(right.ty.qualifiers());
            return Ok(Some((
                self.with_category(left, ty, left.category),
                self.with_category(right, ty, left.category),
            )));
        }
        // One arm may be a class that converts to a reference to the other.
        for (arm, other) in [(left, right), (right, left)] {
            if self.is_record(arm.ty)
                && !is_same_type
                && other.category == Category::Lvalue
                && let Some(bound) = self.as_lvalue_of(arm, other.ty)
            {
                return if std::ptr::eq(arm, left) {
                    self.matching_arms(bound, right, at)
                } else {
                    self.matching_arms(left, bound, at)
                };
            }
        }
        if let Some(ty) = self.class_arm_type(left, right) {
            let (left, right) = (
                self.copy_initialize(ty, Clause::Value(left))?,
                self.copy_initialize(ty, Clause::Value(right))?,
            );
            return Ok(Some((
                self.alloc(Expression { ty, ..*left }),
                self.alloc(Expression { ty, ..*right }),
            )));
        }
        let (left, right) = (self.scalar_operand(left)?, self.scalar_operand(right)?);
        if left.ty == right.ty && !self.is_c() {
            return Ok(Some((left, right)));
        }
        Ok(self.with_common_type(left, right, at))
    }

    fn as_lvalue_of(&mut self, arm: Operand<'a>, ty: Type) -> Option<Operand<'a>> {
        let reference = self.program.types.reference_to(ty, ReferenceKind::Lvalue);
        let (function, _) = self.user_conversion(arm, reference, InitializationStyle::Copy).ok()?;
        let referent = self.program.types.referent(self.program.signature(function).result)?;
        (referent.unqualified() == ty.unqualified())
            .then(|| self.call_function(function, Some(arm), &[], arm.at).ok())?
    }

    /// A glvalue of a class that derives from the other arm's becomes that base.
    fn as_base_of(&mut self, arm: Operand<'a>, other: Operand<'a>) -> Result<Operand<'a>> {
        match self.program.types.record(other.ty) {
            Some(base) if arm.is_glvalue() && self.is_base_of(other.ty, arm.ty, arm.at) => {
                self.as_base(arm, base)
            }
            _ => Ok(arm),
        }
    }

    /// The class of one arm, if the other converts to it and not the reverse.
    fn class_arm_type(&mut self, left: Operand<'a>, right: Operand<'a>) -> Option<Type> {
        let (left_type, right_type) = (left.ty.unqualified(), right.ty.unqualified());
        if !self.is_record(left_type) && !self.is_record(right_type) {
            return None;
        }
        let mut converts =
            |from, to| self.conversion_sequence(Clause::Value(from), to, UserConversions::Allowed).is_some();
        let ty = match (converts(right, left_type), converts(left, right_type)) {
            _ if left_type == right_type => left_type,
            (true, false) => left_type,
            (false, true) => right_type,
            _ => return None,
        };
        let qualifiers = if left_type == right_type {
            left.ty.qualifiers() | right.ty.qualifiers()
        } else {
            Qualifiers::NONE
        };
        self.is_record(ty).then_some(ty.with(qualifiers))
    }

    pub fn discarded(&self, value: Operand<'a>) -> Operand<'a> {
        if value.ty == Type::VOID && !value.is_glvalue() {
            return value;
        }
        self.converted(Conversion::Discard, value, Type::VOID)
    }
}

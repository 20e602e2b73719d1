//! The built-in assignments, increments and decrements.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn assign(
        &mut self,
        target: Operand<'a>,
        clause: Clause<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        if self.swizzled(target).is_some() {
            return self.assign_components(None, target, clause, at);
        }
        self.check_modifiable(target, at)?;
        let value = self.copy_initialize(target.ty.unqualified(), clause)?;
        self.build_update(target, value, at, |_, target, value| ExpressionKind::Assign(target, value))
    }

    pub(super) fn compound_assign(
        &mut self,
        operator: ArithmeticOperator,
        target: Operand<'a>,
        value: Operand<'a>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        if self.is_record(target.ty) || (self.is_enum(target.ty) && !self.is_c()) {
            return Ok(None);
        }
        if self.swizzled(target).is_some() {
            return self.assign_components(Some(operator), target, Clause::Value(value), at).map(Some);
        }
        self.check_modifiable(target, at)?;
        let value = self.scalar_operand(value)?;
        if self.has_lanes(target.ty) || self.has_lanes(value.ty) {
            return self.spelled_out_update(operator, target, value, at).map(Some);
        }
        let plan = match operator {
            ArithmeticOperator::Add | ArithmeticOperator::Subtract if self.is_pointer(target.ty) => {
                self.offset_count(target.ty, value, at)?.map(|count| (target.ty.unqualified(), count))
            }
            _ => self.computation_type(operator, self.promoted_type(target), value),
        };
        let Some((computation, value)) = plan else { return Ok(None) };
        self.build_update(target, value, at, |sema, target, value| {
            ExpressionKind::CompoundAssign(sema.alloc(CompoundAssign {
                operator,
                target,
                value,
                computation,
            }))
        })
        .map(Some)
    }

    pub fn increment_or_decrement(
        &mut self,
        step: Step,
        fixity: Fixity,
        target: Operand<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let operands = [Clause::Value(target), Clause::Value(self.integer(Type::INT, 0, at))];
        let arity = if fixity == Fixity::Postfix { 2 } else { 1 };
        if let Some(call) = self.overloaded_operator(Operator::Step(step), &operands[..arity], at)? {
            return Ok(call);
        }
        if self.has_lanes(target.ty) {
            self.check_modifiable(target, at)?;
            return self.step_lanes(step, fixity, target, at);
        }
        let is_number = self.is_arithmetic(target.ty)
            && (self.is_c()
                || !(self.is_enum(target.ty)
                    || target.ty.unqualified() == Type::BOOL && self.context.errors.is_substitution()));
        if !is_number && !self.is_pointer(target.ty) {
            bail!(self, at, diag::InvalidIncrement(step, target.ty));
        }
        self.check_modifiable(target, at)?;
        if !is_number {
            let pointee = self.steppable_pointee(target.ty, at)?;
            if self.program.types.is_variable_length(pointee) {
                return self.step_over_variable_length(step, fixity, target, at);
            }
        }
        let stepped = |target: Operand<'a>| {
            let kind = ExpressionKind::Step(step, fixity, target);
            match fixity {
                Fixity::Prefix => self.update_result(kind, target, at),
                Fixity::Postfix => self.prvalue(kind, target.ty, at),
            }
        };
        Ok(if self.is_choice_of_bit_fields(target) {
            self.for_each_arm(target, &stepped)
        } else {
            stepped(target)
        })
    }

    /// `p += 1`, and for the postfix form `(p += 1) - 1`, since only those forms carry a stride.
    fn step_over_variable_length(
        &mut self,
        step: Step,
        fixity: Fixity,
        target: Operand<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (forwards, back) = match step {
            Step::Increment => (ArithmeticOperator::Add, ArithmeticOperator::Subtract),
            Step::Decrement => (ArithmeticOperator::Subtract, ArithmeticOperator::Add),
        };
        let one = Clause::Value(self.integer(Type::INT, 1, at));
        let stepped =
            self.binary(BinaryOperator::CompoundAssign(forwards), Clause::Value(target), one, at)?;
        match fixity {
            Fixity::Prefix => Ok(stepped),
            Fixity::Postfix => self.binary(BinaryOperator::Arithmetic(back), Clause::Value(stepped), one, at),
        }
    }

    /// The assignment that `kind` makes of a target and a value.
    fn build_update(
        &mut self,
        target: Operand<'a>,
        value: Operand<'a>,
        at: TokenId,
        kind: impl Fn(&Self, Operand<'a>, Operand<'a>) -> ExpressionKind<'a>,
    ) -> Result<Operand<'a>> {
        if !self.is_choice_of_bit_fields(target) {
            return Ok(self.update_result(kind(self, target, value), target, at));
        }
        self.evaluating_once(value, |sema, value| {
            Ok(sema.for_each_arm(target, &|arm| sema.update_result(kind(sema, arm, value), arm, at)))
        })
    }

    pub(super) fn update_result(
        &self,
        kind: ExpressionKind<'a>,
        target: Operand<'a>,
        at: TokenId,
    ) -> Operand<'a> {
        if self.is_c() { self.prvalue(kind, target.ty, at) } else { self.lvalue(kind, target.ty, at) }
    }

    fn check_modifiable(&mut self, target: Operand<'a>, at: TokenId) -> Result<()> {
        if target.category != Category::Lvalue || self.is_function(target.ty) {
            bail!(self, at, diag::NotAssignable);
        }
        if self.is_array(target.ty) {
            bail!(self, at, diag::ArrayAssignment(target.ty));
        }
        if target.ty.is_const() {
            let ExpressionKind::Variable(variable) = target.kind else {
                bail!(self, at, diag::ReadOnlyAssignment(target.ty));
            };
            return Err(self
                .error(at, diag::ConstAssignment(target.at, target.ty))
                .with_note(self.program[variable].at, Note::NameDeclaredHere(target.at)));
        }
        self.check_write_side(target, at)?;
        self.require_complete(target.ty, at, diag::TypeUse::Assignment)
    }
}

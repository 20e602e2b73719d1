//! Overloaded operators, as [over.match.oper] describes them.
//!
//! The built-in operators take part as one candidate: the one that fits the operands best, once each class among them
//! has gone through its conversion to a scalar.

use crate::conversions::{Sequence, UserConversions};
use crate::names::LookupKind;
use crate::overload::{Candidates, Failure, Form};
use crate::prelude::*;

const ASSIGN: Operator = Operator::Binary(BinaryOperator::Assign);
const EQUAL: Operator = Operator::Binary(BinaryOperator::Compare(Comparison::Equal));
const THREE_WAY: Operator = Operator::Binary(BinaryOperator::ThreeWay);

impl<'a> Sema<'a> {
    /// The call that `operator` stands for, or nothing if the built-in one applies.
    pub(super) fn overloaded_operator(
        &mut self,
        operator: Operator,
        operands: &[Clause<'a>],
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let is_user_type = |kind| matches!(kind, TypeKind::Record(_) | TypeKind::Enum(_));
        if self.is_c() || !self.operand_types(operands).any(|ty| is_user_type(self.kind(ty))) {
            return Ok(None);
        }
        let mut candidates = Candidates::new(at);
        self.add_operators(&mut candidates, operator, operands, at)?;
        self.add_rewritten_operators(&mut candidates, operator, operands, at)?;
        self.call_best_operator(candidates, operator, operands, at)
    }

    /// `left operator right` by way of `==` or `<=>`, as a defaulted `!=` or `<` has it.
    pub fn rewritten_comparison(
        &mut self,
        operator: BinaryOperator,
        left: Operand<'a>,
        right: Operand<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (operator, operands) = (Operator::Binary(operator), [Clause::Value(left), Clause::Value(right)]);
        let mut candidates = Candidates::new(at);
        self.add_rewritten_operators(&mut candidates, operator, &operands, at)?;
        self.call_best_operator(candidates, operator, &operands, at)?.ok_or(Error::Rejected)
    }

    fn call_best_operator(
        &mut self,
        mut candidates: Candidates<'a>,
        operator: Operator,
        operands: &[Clause<'a>],
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        // C++17's `operator==` often ties with its own reversal. gcc and clang let it win.
        if let Err(Failure::Ambiguous) = self.best_viable(&candidates) {
            candidates.drop_reversed();
        }
        let is_member_only = is_member_only(operator);
        let best = match self.best_viable(&candidates) {
            Ok(best) => best,
            Err(Failure::NoneViable) if !is_member_only || candidates.is_empty() => {
                return self.update_through_conversion(operator, operands, at);
            }
            // A class with an `operator[]` of its own may still convert to a pointer, and one with an `operator()` to a function.
            Err(Failure::NoneViable) if matches!((operator, operands[0]), (Operator::Index | Operator::Call, Clause::Value(object)) if self.converts_to_pointer(object)) =>
            {
                return Ok(None);
            }
            Err(Failure::Ambiguous) if self.builtin_beats_all(&candidates, operator, operands) => {
                return Ok(None);
            }
            Err(failure) => {
                let subject = |sema: &Self| {
                    let operands = operands.iter().map(|&operand| sema.describe_clause(operand)).collect();
                    diag::Resolving::Operator(operator, diag::Operands(operands))
                };
                return Err(self.resolution_error(
                    &candidates,
                    failure,
                    subject,
                    &operands[usize::from(is_member_only)..],
                ));
            }
        };
        let (function, form) = (best.function, best.form);
        let may_lose =
            !best.is_exact() || form != Form::AsWritten || self.program[function].instance.is_some();
        if may_lose && self.builtin_beats_all(&candidates, operator, operands) {
            return Ok(None);
        }
        let reversed;
        let operands = if form == Form::Reversed {
            reversed = [operands[1], operands[0]];
            &reversed
        } else {
            operands
        };
        let call = match operands[0] {
            // `operator()` and `operator[]` may be static.
            Clause::Value(object) if self.program[function].has_this || is_member_only => {
                self.call_function(function, Some(object), &operands[1..], at)?
            }
            _ => self.call_function(function, None, operands, at)?,
        };
        match operator {
            Operator::Binary(written) if form != Form::AsWritten => {
                self.finish_rewritten(written, form, call).map(Some)
            }
            _ => Ok(Some(self.in_operator_order(operator, call))),
        }
    }

    /// `++object` or `object += value`, where the object converts to a reference to a number.
    fn update_through_conversion(
        &mut self,
        operator: Operator,
        operands: &[Clause<'a>],
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let (Operator::Step(_) | Operator::Binary(BinaryOperator::CompoundAssign(_)), Clause::Value(object)) =
            (operator, operands[0])
        else {
            return Ok(None);
        };
        let Ok(conversion) = self.scalar_conversion(object) else { return Ok(None) };
        if !self.is_reference(self.program.signature(conversion).result) {
            return Ok(None);
        }
        let target = self.call_function(conversion, Some(object), &[], at)?;
        match operator {
            Operator::Step(step) => self
                .increment_or_decrement(
                    step,
                    if operands.len() == 2 { Fixity::Postfix } else { Fixity::Prefix },
                    target,
                    at,
                )
                .map(Some),
            Operator::Binary(operator) => {
                self.binary(operator, Clause::Value(target), operands[1], at).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Turns the result of `==` or `<=>` into that of the operator that was written.
    fn finish_rewritten(
        &mut self,
        written: BinaryOperator,
        form: Form,
        call: Operand<'a>,
    ) -> Result<Operand<'a>> {
        let at = call.at;
        if let BinaryOperator::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual)) = written {
            if call.ty.unqualified() != Type::BOOL {
                bail!(self, at, diag::RewrittenEqualityNotBool(call.ty));
            }
            return if comparison == Comparison::Equal {
                Ok(call)
            } else {
                self.unary(UnaryOperator::Not, call, at)
            };
        }
        let (call, zero) = (Clause::Value(call), Clause::Value(self.integer(Type::INT, 0, at)));
        if form == Form::Reversed {
            self.binary(written, zero, call, at)
        } else {
            self.binary(written, call, zero, at)
        }
    }

    fn converts_to_pointer(&mut self, object: Operand<'a>) -> bool {
        self.scalar_conversion(object)
            .is_ok_and(|conversion| self.is_pointer(self.program.signature(conversion).result))
    }

    fn operand_types(&self, operands: &[Clause<'a>]) -> impl Iterator<Item = Type> {
        operands
            .iter()
            .filter_map(|operand| if let Clause::Value(value) = operand { Some(value.ty) } else { None })
    }

    fn add_operators(
        &mut self,
        candidates: &mut Candidates<'a>,
        operator: Operator,
        operands: &[Clause<'a>],
        at: TokenId,
    ) -> Result<()> {
        if let Clause::Value(object) = operands[0]
            && let Some(record) = self.program.types.record(object.ty)
            && (self.records[record].is_being_defined || self.is_complete(object.ty, at))
            && !self.is_volatile_store(operator, object, record)
        {
            if operator == ASSIGN {
                self.declare_implicit_members(record);
            }
            let members = self.visible_members(record, Key::Operator(operator));
            let base = self.class_declaring(record, Key::Operator(operator)).filter(|&base| base != record);
            candidates.object_base = base.map(|base| self.program[base].ty);
            self.add_candidates(candidates, &members, Some(object), &operands[1..]);
        }
        if !is_member_only(operator) {
            let functions = self.free_operators(operator, operands, at)?;
            self.add_candidates(candidates, &functions, None, operands);
        }
        Ok(())
    }

    /// As in C, a plain struct can be stored through a `volatile` pointer.
    fn is_volatile_store(&self, operator: Operator, object: Operand<'a>, record: RecordId) -> bool {
        operator == ASSIGN
            && object.ty.is_volatile()
            && !self.context.errors.is_substitution()
            && self.declared_members(record, Key::Operator(ASSIGN)).iter().all(|&one| self.is_implicit(one))
    }

    fn add_rewritten_operators(
        &mut self,
        candidates: &mut Candidates<'a>,
        operator: Operator,
        operands: &[Clause<'a>],
        at: TokenId,
    ) -> Result<()> {
        let base = match operator {
            _ if !self.is_cxx20() => return Ok(()),
            Operator::Binary(BinaryOperator::Compare(Comparison::Equal | Comparison::NotEqual)) => EQUAL,
            Operator::Binary(BinaryOperator::Compare(_) | BinaryOperator::ThreeWay) => THREE_WAY,
            _ => return Ok(()),
        };
        if base != operator {
            candidates.form = Form::Rewritten;
            self.add_operators(candidates, base, operands, at)?;
        }
        // With operands that are alike, a reversed candidate only ties with itself.
        if let [Clause::Value(left), Clause::Value(right)] = *operands
            && (left.ty, left.category) == (right.ty, right.category)
        {
            return Ok(());
        }
        candidates.form = Form::Reversed;
        self.add_operators(candidates, base, &[operands[1], operands[0]], at)
    }

    fn free_operators(
        &mut self,
        operator: Operator,
        operands: &[Clause<'a>],
        at: TokenId,
    ) -> Result<Entities<'a>> {
        let key = Key::Operator(operator);
        let mut found = self.lookup(key, at, LookupKind::FreeFunctions)?;
        self.add_argument_dependent(key, operands, &mut found);
        if !self.operand_types(operands).any(|ty| self.is_record(ty)) {
            found.retain(|&mut function| self.takes_enumeration(function, operands));
        }
        Ok(found)
    }

    /// With no class among the operands, an operator must be one for an operand's own enumeration.
    fn takes_enumeration(&self, function: Entity<'a>, operands: &[Clause<'a>]) -> bool {
        let signature = self.signature_of(function);
        signature.parameters.iter().zip(self.operand_types(operands)).any(|(&parameter, operand)| {
            let parameter = self.program.types.without_reference(parameter).unqualified();
            let is_any_type = matches!(self.kind(parameter), TypeKind::Parameter(_) | TypeKind::Member(..));
            self.is_enum(operand) && (parameter == operand.unqualified() || is_any_type)
        })
    }

    fn builtin_beats_all(
        &mut self,
        candidates: &Candidates<'a>,
        operator: Operator,
        operands: &[Clause<'a>],
    ) -> bool {
        self.builtin_sequences(operator, operands)
            .is_some_and(|builtin| candidates.viable().all(|it| self.is_builtin_better(&builtin, it)))
    }

    /// How the built-in arithmetic operator or comparison would convert the operands, if it takes them.
    fn builtin_sequences(
        &mut self,
        operator: Operator,
        operands: &[Clause<'a>],
    ) -> Option<SmallVec<[Sequence; 2]>> {
        let is_comparison = match operator {
            Operator::Binary(BinaryOperator::Compare(_) | BinaryOperator::ThreeWay) => true,
            Operator::Binary(BinaryOperator::Arithmetic(
                ArithmeticOperator::And | ArithmeticOperator::Multiply,
            )) if operands.len() == 1 => return None,
            Operator::Binary(BinaryOperator::Arithmetic(_)) | Operator::Complement => false,
            _ => return None,
        };
        let mut scalars = SmallVec::<[Type; 2]>::new();
        for &operand in operands {
            let Clause::Value(value) = operand else { return None };
            let mut ty = value.ty;
            if self.is_record(ty) {
                let conversion = self.scalar_conversion(value).ok()?;
                ty = self.program.types.without_reference(self.program.signature(conversion).result);
            }
            scalars.push(self.decayed(ty).unqualified());
        }
        let is_one_type = is_comparison
            && scalars[0] == scalars[1]
            && (self.is_enum(scalars[0]) || !self.is_arithmetic(scalars[0]));
        if !is_one_type && !scalars.iter().all(|&ty| self.is_arithmetic(ty)) {
            return None;
        }
        let sequence = |(&operand, &ty): (&Clause<'a>, &Type)| {
            self.conversion_sequence(
                operand,
                if is_one_type { ty } else { self.promoted(ty) },
                UserConversions::Allowed,
            )
        };
        operands.iter().zip(&scalars).map(sequence).collect()
    }
}

fn is_member_only(operator: Operator) -> bool {
    matches!(operator, ASSIGN | Operator::Call | Operator::Index | Operator::Arrow)
}

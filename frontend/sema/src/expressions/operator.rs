//! Overloaded operators.

use crate::names::Interest;
use crate::overload::{Candidates, Failure};
use crate::prelude::*;

const ASSIGN: Operator = Operator::Binary(BinaryOperator::Assign);

impl<'a> Sema<'a> {
    /// The call that `operator` stands for, or nothing if the built-in one applies.
    pub(super) fn overloaded_operator(
        &mut self,
        operator: Operator,
        operands: &[Source<'a>],
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let is_user_type = |kind| matches!(kind, TypeKind::Record(_) | TypeKind::Enum(_));
        if self.is_c() || !self.operand_types(operands).any(|ty| is_user_type(self.kind(ty))) {
            return Ok(None);
        }
        let mut candidates = Candidates::new(at);
        let object = self.add_member_operators(&mut candidates, operator, operands, at);
        let is_member_only = matches!(operator, ASSIGN | Operator::Call | Operator::Index | Operator::Arrow);
        if !is_member_only {
            let functions = self.free_operators(operator, operands, at)?;
            self.add_candidates(&mut candidates, &functions, None, operands);
        }
        match self.best_candidate(&candidates) {
            Ok(function) if self.program[function].has_this => {
                let call = self.call_function(function, object, &operands[1..], at)?;
                Ok(Some(self.in_operator_order(operator, call)))
            }
            Ok(function) => {
                let call = self.call_function(function, None, operands, at)?;
                Ok(Some(self.in_operator_order(operator, call)))
            }
            Err(Failure::NoneViable) if !is_member_only || candidates.is_empty() => Ok(None),
            Err(failure) => {
                let types: Vec<_> = operands.iter().map(|&operand| self.describe(operand)).collect();
                let subject = format!("'operator{}' with {}", operator.spelling(), types.join(" and "));
                Err(self.resolution_error(
                    &candidates,
                    failure,
                    &subject,
                    &operands[usize::from(is_member_only)..],
                ))
            }
        }
    }

    fn operand_types(&self, operands: &[Source<'a>]) -> impl Iterator<Item = Type> {
        operands
            .iter()
            .filter_map(|operand| if let Source::Value(value) = operand { Some(value.ty) } else { None })
    }

    fn add_member_operators(
        &mut self,
        candidates: &mut Candidates<'a>,
        operator: Operator,
        operands: &[Source<'a>],
        at: TokenId,
    ) -> Option<Operand<'a>> {
        let Source::Value(object) = operands[0] else { return None };
        let record = self.program.types.record(object.ty).filter(|_| self.is_complete(object.ty, at))?;
        if operator == ASSIGN {
            // As in C, a plain struct can be stored through a `volatile` pointer.
            if object.ty.is_volatile()
                && self.members(record, Key::Operator(ASSIGN)).iter().all(|&one| self.is_implicit(one))
            {
                return None;
            }
            self.declare_implicit_members(record);
        }
        self.add_candidates(
            candidates,
            &self.visible_members(record, Key::Operator(operator)),
            Some(object),
            &operands[1..],
        );
        Some(object)
    }

    fn free_operators(
        &mut self,
        operator: Operator,
        operands: &[Source<'a>],
        at: TokenId,
    ) -> Result<Entities<'a>> {
        let key = Key::Operator(operator);
        let mut found = self.lookup(key, at, Interest::FreeFunctions)?;
        self.add_argument_dependent(key, operands, &mut found);
        if !self.operand_types(operands).any(|ty| self.is_record(ty)) {
            found.retain(|&mut function| self.takes_enumeration(function, operands));
        }
        Ok(found)
    }

    /// With no class among the operands, an operator must be one for an operand's own enumeration.
    fn takes_enumeration(&self, function: Entity<'a>, operands: &[Source<'a>]) -> bool {
        let signature = self.signature_of(function);
        signature.parameters.iter().zip(self.operand_types(operands)).any(|(&parameter, operand)| {
            let parameter = self.program.types.without_reference(parameter).unqualified();
            let is_any_type = matches!(self.kind(parameter), TypeKind::Parameter(_));
            self.is_enum(operand) && (parameter == operand.unqualified() || is_any_type)
        })
    }
}

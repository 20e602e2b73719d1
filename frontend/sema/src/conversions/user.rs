//! Conversions through a constructor or a conversion function.

use super::{Sequence, Standard, UserConversions};
use crate::initialization::InitializationStyle;
use crate::overload::{Candidates, Failure};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// The function that converts `value` to `to`, and for a conversion function, what its result then needs.
    pub fn user_conversion(
        &mut self,
        value: Operand<'a>,
        to: Type,
        style: InitializationStyle,
    ) -> std::result::Result<(FunctionId, Option<Standard>), Failure> {
        let start =
            || Candidates::new(value.at).with_user_conversions(UserConversions::Forbidden).with_style(style);
        let object = self.program.types.without_reference(to);
        // [over.match.ref]: a result that the reference binds to directly comes before any temporary.
        if self.is_reference(to) && self.is_record(value.ty) {
            let mut candidates = start();
            for function in self.conversion_functions(value, style) {
                self.add_conversion_candidate(&mut candidates, function, value, to, true);
            }
            if let Ok(function) = self.best_candidate(&candidates) {
                return Ok((function, candidates.result_conversion(function)));
            }
        }
        let mut candidates = start();
        if let Some(record) = self.program.types.record(object)
            && self.accepts_rvalues(to)
            && self.is_complete(object, value.at)
        {
            // Whatever the reference's style, its temporary is copy-initialised.
            let constructors = self.callable_in_style(
                self.declared_members(record, Key::Constructor),
                InitializationStyle::Copy,
            );
            self.add_candidates(&mut candidates, &constructors, None, &[Clause::Value(value)]);
        }
        self.declare_generic_conversion(value, to);
        for function in self.conversion_functions(value, style) {
            self.add_conversion_candidate(&mut candidates, function, value, to, false);
        }
        let function = self.best_candidate(&candidates)?;
        Ok((function, candidates.result_conversion(function)))
    }

    pub fn conversion_functions(&mut self, value: Operand<'a>, style: InitializationStyle) -> Entities<'a> {
        match self.program.types.record(value.ty) {
            Some(record) if self.is_complete(value.ty, value.at) => {
                let functions = self.visible_members(record, Key::Conversion);
                self.callable_in_style(functions, style)
            }
            _ => Entities::new(),
        }
    }

    /// Copy-initialisation does not see `explicit` functions.
    pub fn callable_in_style(&self, mut functions: Entities<'a>, style: InitializationStyle) -> Entities<'a> {
        functions.retain(|&mut function| style != InitializationStyle::Copy || !self.is_explicit(function));
        functions
    }

    fn add_conversion_candidate(
        &mut self,
        candidates: &mut Candidates<'a>,
        entity: Entity<'a>,
        value: Operand<'a>,
        to: Type,
        must_bind_directly: bool,
    ) -> Option<()> {
        if must_bind_directly {
            let result = self.kind(self.signature_of(entity).result);
            let is_lvalue = |kind| matches!(kind, TypeKind::Reference(_, ReferenceKind::Lvalue));
            (is_lvalue(result) == is_lvalue(self.kind(to))).then_some(())?;
        }
        let function = match entity {
            Entity::Function(function) => function,
            Entity::FunctionTemplate(template) => self.deduce_conversion(template, to, value.at)?,
            _ => return None,
        };
        if self.program[function].has_deduced_result {
            self.define_function_now(function, value.at);
        }
        let result = self.unevaluated_operand(self.program.signature(function).result, value.at);
        let referent = self.program.types.without_reference(to);
        if must_bind_directly
            && !self.is_reference_related(referent, result.ty)
            && !self.is_base_of(referent, result.ty, value.at)
        {
            return None;
        }
        let result = Clause::Value(result);
        let Sequence::Standard(after) = self.conversion_sequence(result, to, UserConversions::Forbidden)?
        else {
            return None;
        };
        if self.is_function_satisfied(function)
            && self.settle_explicit(function)
            && after.rank > super::Rank::Qualification
        {
            return None;
        }
        self.add_candidates(candidates, &[Entity::Function(function)], Some(value), &[]);
        candidates.set_result_conversion(function, after);
        Some(())
    }

    /// Applies the user-defined conversion from `value` towards `to`. A standard one may have to follow.
    pub fn convert_by_user(
        &mut self,
        value: Operand<'a>,
        to: Type,
        style: InitializationStyle,
    ) -> Result<Operand<'a>> {
        let (from, at) = (value.ty, value.at);
        match self.user_conversion(value, to, style) {
            Ok((function, None)) => self.call_constructor(
                self.program.types.without_reference(to),
                function,
                &[Clause::Value(value)],
                at,
            ),
            Ok((function, Some(_))) => self.call_function(function, Some(value), &[], at),
            Err(Failure::Ambiguous) => {
                bail!(self, at, diag::AmbiguousConversion(from, to))
            }
            Err(Failure::WrongSide(function)) => Err(self.wrong_side_error(function, at)),
            Err(Failure::NoneViable) => {
                bail!(self, at, diag::NoUserConversion(from, to))
            }
        }
    }

    /// The conversion by which a class becomes the operand of a built-in operator.
    pub fn scalar_conversion(&mut self, operand: Operand<'a>) -> std::result::Result<FunctionId, Failure> {
        let mut functions = self.conversion_functions(operand, InitializationStyle::Copy);
        functions.retain(|&mut entity| match entity {
            Entity::Function(function) => {
                !self.is_record(self.program.types.without_reference(self.program.signature(function).result))
            }
            _ => false,
        });
        let mut candidates = Candidates::new(operand.at).with_style(InitializationStyle::Copy);
        self.add_candidates(&mut candidates, &functions, Some(operand), &[]);
        self.best_candidate(&candidates)
    }

    /// A class that is compared with the pointer `other` may have a conversion template that gives its type.
    pub fn as_pointer_like(&mut self, operand: Operand<'a>, other: Operand<'a>) -> Result<Operand<'a>> {
        let converts = self.is_record(operand.ty)
            && self.is_pointer(other.ty)
            && self.user_conversion(operand, other.ty, InitializationStyle::Copy).is_ok();
        if converts { self.copy_initialize(other.ty, Clause::Value(operand)) } else { Ok(operand) }
    }

    /// The prvalue that a built-in operator takes: a class goes through its conversion to a scalar.
    /// One that has no single such conversion is left as it is, for the operator to refuse.
    pub fn scalar_operand(&mut self, operand: Operand<'a>) -> Result<Operand<'a>> {
        if !self.is_record(operand.ty) {
            return self.rvalue(operand);
        }
        match self.scalar_conversion(operand) {
            Ok(function) => {
                let result = self.call_function(function, Some(operand), &[], operand.at)?;
                self.rvalue(result)
            }
            Err(Failure::WrongSide(function)) => Err(self.wrong_side_error(function, operand.at)),
            Err(_) => Ok(operand),
        }
    }
}

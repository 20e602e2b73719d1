//! Chooses a function from an overloaded name that is not being called.

use crate::expressions::Overloads;
use crate::prelude::*;
use crate::templates::Contender;

impl<'a> Sema<'a> {
    /// The overload whose type is the one that `target` is, points to or refers to.
    pub fn overload_for(&mut self, overloads: &Overloads<'a>, target: Type) -> Option<FunctionId> {
        let target = self.program.types.without_reference(target);
        let wanted = match self.kind(target) {
            TypeKind::Pointer(wanted) | TypeKind::MemberPointer { member: wanted, .. } => wanted,
            _ => target,
        };
        if !self.is_function(wanted) {
            return None;
        }
        let plain = self.with_exceptions(wanted, Exceptions::MayThrow);
        let mut matching: SmallVec<[FunctionId; 2]> = (overloads.functions.iter())
            .filter_map(|&entity| match (entity, overloads.arguments) {
                (Entity::Function(function), None) => {
                    if self.program[function].has_deduced_result {
                        self.define_function_now(function, overloads.at);
                    }
                    (self.program[function].ty == plain && self.is_function_satisfied(function))
                        .then_some(function)
                }
                (Entity::FunctionTemplate(template), written) => {
                    self.deduce_from_type(template, written.unwrap_or_default(), wanted, overloads.at)
                }
                _ => None,
            })
            .collect();
        matching.retain(|&mut function| plain == wanted || self.never_throws(function));
        self.best_of_one_type(&matching)
    }

    /// The function that a name means with no type to choose by.
    pub fn only_overload(&mut self, overloads: &Overloads<'a>) -> Result<FunctionId> {
        let mut functions = SmallVec::<[FunctionId; 2]>::new();
        let mut failure = None;
        let arguments = overloads.arguments.or(self.is_replaceable(overloads).then_some(&[]));
        for &entity in overloads.functions {
            match (entity, arguments) {
                (Entity::Function(function), None) if self.is_function_satisfied(function) => {
                    functions.push(function)
                }
                (Entity::FunctionTemplate(template), Some(written)) => {
                    let errors = if self.context.errors.is_quiet() {
                        ErrorMode::Substitution
                    } else {
                        ErrorMode::ExplainedSubstitution
                    };
                    match self.with_errors(errors, |sema| {
                        sema.instance_without_deduction(template, written, overloads.at)
                    }) {
                        Ok(function) => functions.push(function),
                        Err(error) => failure = Some(error),
                    }
                }
                _ => {}
            }
        }
        let has_one_type =
            functions.windows(2).all(|pair| self.program[pair[0]].ty == self.program[pair[1]].ty);
        match (self.best_of_one_type(&functions).filter(|_| has_one_type), failure) {
            (Some(function), _) => {
                if self.program[function].has_deduced_result {
                    self.define_function_now(function, overloads.at);
                }
                Ok(function)
            }
            _ if self.context.errors.is_quiet() => Err(Error::Rejected),
            (None, Some(error)) if overloads.functions.len() == 1 => Err(error),
            _ => {
                bail!(self, overloads.at, diag::UnresolvedOverloadSet(overloads.key))
            }
        }
    }

    /// The bundled headers make templates of some of the vendors' plain functions, so that programs can define their
    /// own. The name of one, such as `rsqrtf`, still means that function.
    fn is_replaceable(&self, overloads: &Overloads<'a>) -> bool {
        let &[Entity::FunctionTemplate(template)] = overloads.functions else { return false };
        let template = &self.program[template];
        self.program.unit.is_library(template.at)
            && matches!(template.parameters, [TemplateParameter::Value(..)])
    }

    pub fn best_of_one_type(&mut self, functions: &[FunctionId]) -> Option<FunctionId> {
        let whole = |function| Contender { function, arity: None, is_reversed: false };
        let mut is_better = |one, other| {
            let order = self.order_by_specificity(whole(one), whole(other));
            order.then_with(|| self.order_by_origin(one, other)).is_lt()
        };
        functions
            .iter()
            .copied()
            .find(|&one| functions.iter().all(|&other| one == other || is_better(one, other)))
    }
}

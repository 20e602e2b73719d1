//! Says why overload resolution failed.

use super::{Candidates, Failure, Rejection};
use crate::prelude::*;

/// A name such as `operator+` has dozens of candidates, and the first few are the useful ones.
const MOST_NOTES: usize = 6;

impl<'a> Sema<'a> {
    pub fn resolution_error(
        &mut self,
        candidates: &Candidates<'a>,
        failure: Failure,
        subject: impl FnOnce(&Self) -> diag::Resolving,
        arguments: &[Clause<'a>],
    ) -> Error {
        if self.context.errors.is_quiet() {
            return Error::Rejected;
        }
        let (at, subject) = (candidates.at, subject(self));
        let mut notes: Vec<(TokenId, Note)> = Vec::new();
        let error = match (failure, &candidates.rejected[..]) {
            (Failure::WrongSide(function), _) if !self.follows_clang() => {
                return self.wrong_side_error(function, at);
            }
            (_, [(_, Rejection::Deduction(Error::Reported))]) => return Error::Reported,
            (Failure::Ambiguous, _) => {
                let note = |function: FunctionId| {
                    let Function { at, ty, .. } = self.program[function];
                    (at, Note::Candidate(ty))
                };
                notes.extend(candidates.viable.iter().map(|candidate| note(candidate.function)));
                self.error(at, diag::AmbiguousCall(subject))
            }
            (Failure::NoneViable | Failure::WrongSide(_), rejected) => {
                for (entity, rejection) in rejected {
                    if notes.len() < MOST_NOTES && (!self.is_implicit(*entity) || rejected.len() <= 3) {
                        let explained = self.explained_rejection(candidates, *entity, rejection, arguments);
                        notes.push(self.rejection_note(
                            *entity,
                            explained.as_ref().unwrap_or(rejection),
                            arguments,
                        ));
                    }
                }
                self.error(at, diag::NoMatchingFunction(subject))
            }
        };
        let error =
            notes.into_iter().take(MOST_NOTES).fold(error, |error, (at, note)| error.with_note(at, note));
        if self.may_depend_on_side(candidates) { self.defer_overload_error(error) } else { error }
    }

    /// Whether some candidate is for the other side, or for both.
    fn may_depend_on_side(&self, candidates: &Candidates<'a>) -> bool {
        let is_for_both = |entity| match entity {
            Entity::Function(id) => self.program[id].space == ExecutionSpace::HostDevice,
            Entity::FunctionTemplate(id) => self.templates[id].space == ExecutionSpace::HostDevice,
            _ => false,
        };
        candidates.viable().any(|candidate| is_for_both(Entity::Function(candidate.function)))
            || (candidates.rejected.iter()).any(|(entity, rejection)| {
                matches!(rejection, Rejection::WrongSide(_)) || is_for_both(*entity)
            })
    }

    /// Deduction does not keep the cause of a failure, so one that a note will show is run again.
    fn explained_rejection(
        &mut self,
        candidates: &Candidates<'a>,
        entity: Entity<'a>,
        rejection: &Rejection,
        arguments: &[Clause<'a>],
    ) -> Option<Rejection> {
        let (Entity::FunctionTemplate(template), Rejection::Deduction(Error::Rejected)) = (entity, rejection)
        else {
            return None;
        };
        let written = candidates.template_arguments.unwrap_or_default();
        self.with_errors(ErrorMode::ExplainedSubstitution, |sema| {
            sema.deduce_call(template, written, arguments, candidates.users, candidates.at).err()
        })
    }

    fn rejection_note(
        &self,
        entity: Entity<'a>,
        rejection: &Rejection,
        arguments: &[Clause<'a>],
    ) -> (TokenId, Note) {
        let (at, signature) = match entity {
            Entity::Function(function) => (self.program[function].at, self.program.signature(function)),
            Entity::FunctionTemplate(template) => {
                (self.program[template].at, self.template_signature(template))
            }
            _ => unreachable!("only functions are candidates"),
        };
        let note = match *rejection {
            Rejection::Arity => match signature.parameters.len() {
                1 => Note::WrongArity(diag::Parameters::One, arguments.len()),
                count => Note::WrongArity(diag::Parameters::Other(count), arguments.len()),
            },
            Rejection::Object => Note::WrongObject,
            Rejection::Argument(index, ty) => match arguments.get(index) {
                Some(&argument) => Note::NoArgumentConversion(self.describe_clause(argument), ty, index + 1),
                None => Note::NoConversion(ty),
            },
            Rejection::Mismatch(index) => {
                let given = arguments
                    .get(index)
                    .map_or(diag::Found::Signature, |&argument| self.describe_clause(argument));
                Note::DeductionMismatch(index + 1, given)
            }
            Rejection::Deduction(Error::New(ref cause)) => Note::FailedSubstitution(cause.problem.clone()),
            Rejection::Deduction(_) => Note::FailedDeduction,
            Rejection::Unsatisfied => Note::UnsatisfiedConstraints,
            Rejection::Explicit => Note::ExplicitCandidate,
            Rejection::DeletedMove => Note::DeletedMove,
            Rejection::CopiesByValue => Note::CopiesByValue,
            Rejection::WrongSide(function) => {
                Note::WrongSide(self.program[function].space, self.context.space)
            }
        };
        (at, note)
    }
}

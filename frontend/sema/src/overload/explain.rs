//! Says why overload resolution failed.

use super::{Candidates, Failure, Rejection};
use crate::prelude::*;

/// A name such as `operator+` has dozens of candidates, and the first few are the useful ones.
const MOST_NOTES: usize = 6;

impl<'a> Sema<'a> {
    /// `subject` is what was being resolved: "call to 'f'".
    pub fn resolution_error(
        &mut self,
        candidates: &Candidates<'a>,
        failure: Failure,
        subject: impl FnOnce(&Self) -> String,
        arguments: &[Source<'a>],
    ) -> Error {
        if self.context.errors.is_quiet() {
            return Error::Rejected;
        }
        let (at, subject) = (candidates.at, subject(self));
        let mut notes: Vec<(TokenId, String)> = Vec::new();
        let error = match (failure, &candidates.rejected[..]) {
            (Failure::WrongSide(function), _) => return self.wrong_side_error(function, at),
            (_, [(_, Rejection::Deduction(Error::Reported))]) => return Error::Reported,
            (Failure::Ambiguous, _) => {
                let note = |function: FunctionId| {
                    let Function { at, ty, .. } = self.program[function];
                    (at, format!("candidate of type {}", self.quoted(ty)))
                };
                notes.extend(candidates.viable.iter().map(|candidate| note(candidate.function)));
                self.error(at, format!("{subject} is ambiguous"))
            }
            (Failure::NoneViable, rejected) => {
                for (entity, rejection) in rejected {
                    if notes.len() < MOST_NOTES && (!self.is_implicit(*entity) || rejected.len() <= 3) {
                        let explained = self.explained(candidates, *entity, rejection, arguments);
                        notes.push(self.rejection_note(
                            *entity,
                            explained.as_ref().unwrap_or(rejection),
                            arguments,
                        ));
                    }
                }
                self.error(at, format!("no matching function for {subject}"))
            }
        };
        notes
            .into_iter()
            .take(MOST_NOTES)
            .fold(error, |error, (at, note)| error.with_note(self.location(at), note))
    }

    /// Deduction does not put its failures into words, so one that a note will show is run again.
    fn explained(
        &mut self,
        candidates: &Candidates<'a>,
        entity: Entity<'a>,
        rejection: &Rejection,
        arguments: &[Source<'a>],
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
        arguments: &[Source<'a>],
    ) -> (TokenId, String) {
        let (at, signature) = match entity {
            Entity::Function(function) => (self.program[function].at, self.program.signature(function)),
            Entity::FunctionTemplate(template) => {
                (self.program[template].at, self.template_signature(template))
            }
            _ => unreachable!("only functions are candidates"),
        };
        let reason = match rejection {
            Rejection::Arity => {
                let (takes, given) = (signature.parameters.len(), arguments.len());
                format!(
                    "it has {takes} parameter{}, and the call gives {given}",
                    if takes == 1 { "" } else { "s" }
                )
            }
            Rejection::Object => "the method's qualifiers do not allow this object".to_owned(),
            &Rejection::Argument(index, ty) => match arguments.get(index) {
                Some(&argument) => {
                    let (from, to) = (self.describe(argument), self.quoted(ty));
                    format!("no known conversion from {from} to {to} for argument {}", index + 1)
                }
                None => format!("no known conversion to {}", self.quoted(ty)),
            },
            &Rejection::Mismatch(index) => {
                let given =
                    arguments.get(index).map_or("its type".to_owned(), |&argument| self.describe(argument));
                format!(
                    "argument {} ({given}) does not fit the template, or conflicts with an earlier one",
                    index + 1
                )
            }
            Rejection::Deduction(Error::New(cause)) => cause.message.clone(),
            Rejection::Deduction(_) => "its template arguments could not be deduced".to_owned(),
            Rejection::Unsatisfied => "its constraints are not satisfied".to_owned(),
            Rejection::Explicit => "it is explicit".to_owned(),
            Rejection::DeletedMove => "a base or a member cannot be moved".to_owned(),
            Rejection::CopiesByValue => "it would take its own class by value".to_owned(),
            Rejection::WrongSide(_) => "it cannot be called from this side".to_owned(),
        };
        (at, format!("candidate not viable: {reason}"))
    }
}

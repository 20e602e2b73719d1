//! Which of two declarations is the more constrained, as [temp.constr.order] describes it.
//!
//! A constraint is normalised by replacing each concept with its definition, until only `&&`, `||` and atoms remain.
//! Two atoms are identical if they are the same expression in the source, reached with the same arguments. So with
//!
//! ```text
//! template <class T> concept Integral = is_integral_v<T>;
//! template <class T> concept Signed = Integral<T> && is_signed_v<T>;
//! ```
//!
//! `Signed<T>` subsumes `Integral<T>`, but `is_integral_v<T> && true` does not, since that is another expression.
//!
//! `P` subsumes `Q` if it implies each clause of `Q`'s conjunctive normal form. Neither holds a negation, so it does
//! exactly when it is false once the clause's atoms are false and all others are true.

use std::cmp::Ordering;

use super::constraint::concept_of;
use super::{ExplicitArgument, Pattern, TrailingClause};
use crate::names::LookupKind;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(super) enum Normal<'a> {
    Atom(Atom<'a>),
    All(&'a [Normal<'a>]),
    Any(&'a [Normal<'a>]),
}

/// An expression's position, and the arguments of the concept that it stands in.
type Atom<'a> = (TokenId, &'a [TemplateArgument<'a>]);

impl<'a> Normal<'a> {
    fn subsumes(self, other: Self) -> bool {
        other.clauses().iter().all(|clause| !self.holds_without(clause))
    }

    fn clauses(self) -> Vec<Vec<Atom<'a>>> {
        match self {
            Self::Atom(atom) => vec![vec![atom]],
            Self::All(parts) => parts.iter().flat_map(|part| part.clauses()).collect(),
            Self::Any(parts) => {
                let mut clauses = vec![Vec::new()];
                for part in parts {
                    let more = part.clauses();
                    clauses = clauses
                        .iter()
                        .flat_map(|one| more.iter().map(|other| [&one[..], other].concat()))
                        .collect();
                }
                clauses
            }
        }
    }

    fn holds_without(self, false_atoms: &[Atom<'a>]) -> bool {
        match self {
            Self::Atom(atom) => !false_atoms.contains(&atom),
            Self::All(parts) => parts.iter().all(|part| part.holds_without(false_atoms)),
            Self::Any(parts) => parts.iter().any(|part| part.holds_without(false_atoms)),
        }
    }

    /// `Less` when `self` is the more constrained.
    fn order(self, other: Self) -> Ordering {
        other.subsumes(self).cmp(&self.subsumes(other))
    }
}

impl<'a> Sema<'a> {
    /// `Less` when `one` is the more constrained.
    pub(super) fn order_by_constraints(&mut self, one: Pattern<'a>, other: Pattern<'a>) -> Ordering {
        match (one.is_constrained(), other.is_constrained()) {
            (true, true) => self.normalize_pattern(one).order(self.normalize_pattern(other)),
            (one, other) => other.cmp(&one),
        }
    }

    /// The same for two functions that are no templates.
    pub fn order_functions_by_constraints(&mut self, one: FunctionId, other: FunctionId) -> Ordering {
        match (self.functions[one].requires, self.functions[other].requires) {
            (Some(one), Some(other)) => self.normalize_trailing(one).order(self.normalize_trailing(other)),
            (one, other) => other.is_some().cmp(&one.is_some()),
        }
    }

    fn normalize_pattern(&mut self, pattern: Pattern<'a>) -> Normal<'a> {
        let scope = self.scope_with_stand_ins(pattern.head);
        let mut parts = Vec::new();
        self.switch_context(scope, |sema| {
            sema.context.errors = ErrorMode::Substitution;
            for parameter in pattern.head.parameters {
                let (Some(name), Some(ty)) = (concept_of(parameter), sema.stand_in_for(parameter)) else {
                    continue;
                };
                let normal = sema
                    .type_constraint(name, ExplicitArgument::Type(ty))
                    .and_then(|(concept, written)| sema.normalize_concept(concept, &written, name.last.at));
                parts.push(normal.unwrap_or(Normal::Atom((name.last.at, &[]))));
            }
            parts.extend(pattern.head.requires.map(|range| sema.normalize_clause(range)));
        });
        parts.extend(pattern.trailing_clause(scope).map(|clause| self.normalize_trailing(clause)));
        Normal::All(self.alloc_slice(&parts))
    }

    fn normalize_trailing(&mut self, clause: TrailingClause<'a>) -> Normal<'a> {
        let normal = self.switch_context(clause.scope, |sema| {
            sema.in_sfinae_context(|sema| {
                sema.within_clause(clause, |sema| Ok(sema.normalize_clause(clause.range)))
            })
        });
        normal.unwrap_or(Normal::Atom((clause.range.start, &[])))
    }

    fn normalize_clause(&mut self, range: TokenRange) -> Normal<'a> {
        match self.parse_expression(range) {
            Ok(constraint) => self.normalize(constraint, &[]),
            Err(_) => Normal::Atom((range.start, &[])),
        }
    }

    fn normalize(
        &mut self,
        constraint: &'a ast::Expression<'a>,
        arguments: &'a [TemplateArgument<'a>],
    ) -> Normal<'a> {
        let constraint = constraint.without_parentheses();
        let atom = Normal::Atom((constraint.at, arguments));
        match constraint.kind {
            ast::ExpressionKind::Binary(BinaryOperator::Logical(operator), left, right) => {
                let parts = [self.normalize(left, arguments), self.normalize(right, arguments)];
                let parts = self.alloc_slice(&parts);
                if operator == LogicalOperator::And { Normal::All(parts) } else { Normal::Any(parts) }
            }
            ast::ExpressionKind::Name(name) if let Some(concept) = self.concept_named(name) => self
                .written_arguments(name.last.arguments.unwrap_or_default())
                .and_then(|written| self.normalize_concept(concept, written, constraint.at))
                .unwrap_or(atom),
            _ => atom,
        }
    }

    /// A concept is a member of a namespace, so a qualifier that has template arguments need not be instantiated.
    fn concept_named(&mut self, name: &'a ast::Name<'a>) -> Option<TemplateId> {
        if name.last.arguments.is_none() || name.qualifier.segments.iter().any(|it| it.arguments.is_some()) {
            return None;
        }
        match self.lookup_name(name, LookupKind::Anything).ok()?[..] {
            [Entity::Concept(concept)] => Some(concept),
            _ => None,
        }
    }

    fn normalize_concept(
        &mut self,
        concept: TemplateId,
        written: &[ExplicitArgument<'a>],
        at: TokenId,
    ) -> Result<Normal<'a>> {
        let arguments = self.complete_arguments(concept, written, at)?;
        let instance = Instance { template: concept, arguments };
        if let Some(&known) = self.constraints.normal_forms.get(&instance) {
            return Ok(known);
        }
        let (head, constraint) = self.definition_of_concept(concept);
        let normal = self.substituting(head, arguments, |sema| Ok(sema.normalize(constraint, arguments)))?;
        self.constraints.normal_forms.insert(instance, normal);
        Ok(normal)
    }
}

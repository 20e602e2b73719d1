//! Records a function template's constraints, which are part of its instances' symbols.

use chevronc_syntax::{Keyword, Punctuator, TokenKind};

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn record_constraints(&mut self, template: TemplateId) {
        let pattern = self.templates[template].declarations[0];
        if self.program[template].constraints.is_some() || !pattern.is_constrained() {
            return;
        }
        let scope = self.scope_with_stand_ins(pattern.head);
        let mut concepts = Vec::new();
        for parameter in pattern.head.parameters {
            let concept = self.concept_on(parameter, scope);
            concepts.push(concept.map(|it| Instance { arguments: &it.arguments[1..], ..it }));
        }
        // Where an outer template's arguments are known, analysis could instantiate what the clause guards.
        let is_nested = self.scopes[pattern.head.scope].is_templated;
        let (leading, trailing) = self.switch_context(scope, |sema| {
            sema.context = Context { is_evaluated: false, errors: ErrorMode::Probe, ..sema.context };
            let structure =
                |sema: &mut Self, range| if is_nested { None } else { sema.clause_structure(range) };
            let leading = pattern
                .head
                .requires
                .map(|range| structure(sema, range).unwrap_or(RequiresClause::Tokens(range)));
            let trailing = pattern.trailing_clause(scope).map(|clause| {
                let found = sema.within_clause(clause, |sema| Ok(structure(sema, clause.range)));
                found.ok().flatten().unwrap_or(RequiresClause::Tokens(clause.range))
            });
            (leading, trailing)
        });
        let concepts = self.alloc_slice(&concepts);
        self.program[template].constraints =
            Some(self.alloc(WrittenConstraints { concepts, leading, trailing }));
    }

    /// Nothing if the clause may hold a requires-expression or a lambda, whose structure is not kept.
    fn clause_structure(&mut self, range: TokenRange) -> Option<RequiresClause<'a>> {
        let is_opaque = |at| {
            matches!(
                self.program.unit[TokenId(at)].kind,
                TokenKind::Keyword(Keyword::Requires) | TokenKind::Punctuator(Punctuator::LeftBracket)
            )
        };
        if (range.start.0..range.end.0).any(is_opaque) {
            return None;
        }
        let syntax = self.parse_expression(range).ok()?;
        let structure = self.dependent_expression(syntax).ok()?;
        Some(RequiresClause::Expression(self.alloc(structure)))
    }
}

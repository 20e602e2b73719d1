//! `-Wunused-variable` and `-Wunused-but-set-variable`, for the locals of a function.
//!
//! The tree says which variables the code uses. It does not hold every mention, though: `sizeof x` and a constant
//! in an array's bound are folded away, and the discarded branch of an `if constexpr` is never parsed. So a variable
//! that the tree does not use is excused if its name is spelled again in its scope. That can hide a warning, when
//! the name means something else there, but can never raise one.

use chevronc_diagnostics::Warning;
use chevronc_syntax::{Punctuator, TokenKind};
use rustc_hash::FxHashMap;

use super::Findings;
use crate::tree::walk::{Node, unconverted, walk};
use crate::tree::*;

#[derive(Clone, Copy, Default)]
struct Uses {
    all: usize,
    /// Those that are the target of a statement such as `x = 1;`.
    assignments: usize,
}

pub(super) fn check<'a>(findings: &mut Findings<'_, 'a>, body: &Body<'a>) {
    let program = findings.program;
    let warnings = [Warning::UnusedVariable, Warning::UnusedButSetVariable];
    if !warnings.iter().any(|&warning| program.unit.warns(warning, body.closing_brace)) {
        return;
    }
    let mut locals = Vec::new();
    let mut uses: FxHashMap<VariableId, Uses> = FxHashMap::default();
    for statement in body.statements {
        walk(program, Node::Statement(statement), &mut |node| match node {
            Node::Expression(&Expression { kind: ExpressionKind::Variable(id), .. }) => {
                uses.entry(id).or_default().all += 1;
            }
            Node::Expression(_) => {}
            Node::Statement(statement) => match statement.kind {
                StatementKind::Declare(id) => locals.push(id),
                StatementKind::Expression(Expression { kind: ExpressionKind::Assign(target, _), .. }) => {
                    if let ExpressionKind::Variable(id) = target.kind {
                        uses.entry(id).or_default().assignments += 1;
                    }
                }
                // A handler's variable is there for its type.
                StatementKind::Try(_, handlers) => {
                    for handler in handlers.iter().filter(|handler| handler.ty.is_some()) {
                        if let Some(&Statement { kind: StatementKind::Declare(id), .. }) =
                            handler.body.first()
                        {
                            uses.entry(id).or_default().all += 1;
                        }
                    }
                }
                _ => {}
            },
        });
    }
    for id in locals {
        check_local(findings, &program[id], uses.get(&id).copied().unwrap_or_default());
    }
}

fn check_local(findings: &mut Findings, variable: &Variable, uses: Uses) {
    let program = findings.program;
    let Some(name) = variable.name else { return };
    if uses.all > uses.assignments
        || is_excused(program, variable)
        || later_spellings(program.unit, name, variable.at) > uses.assignments
    {
        return;
    }
    let name = program.text(name);
    if uses.assignments == 0 {
        findings.warn(Warning::UnusedVariable, variable.at, format!("unused variable '{name}'"), None);
    } else if holds_only_its_value(program, variable) {
        let message = format!("variable '{name}' is set but never used");
        findings.warn(Warning::UnusedButSetVariable, variable.at, message, None);
    }
}

/// An assignment to any other variable may be seen from elsewhere, as one to a proxy object is.
fn holds_only_its_value(program: &Program, variable: &Variable) -> bool {
    let may_refer = matches!(program.types.kind(variable.ty), TypeKind::Reference(..) | TypeKind::Record(_));
    variable.is_automatic() && !variable.ty.is_volatile() && !may_refer
}

fn is_excused(program: &Program, variable: &Variable) -> bool {
    variable.symbol.may_be_unused
        || variable.symbol.is_used
        || variable.symbol.cleanup.is_some()
        // A macro may be a library's, whose user could do nothing about it.
        || program.unit.location(variable.at).is_in_macro()
        || is_structured_binding(program.unit, variable.at)
        || may_exist_for_its_effects(program, variable)
}

/// A lock guard is used by being made and destroyed.
fn may_exist_for_its_effects(program: &Program, variable: &Variable) -> bool {
    let is_reference = program.types.referent(variable.ty).is_some();
    let initializer = variable.initializer.map(unconverted);
    if is_reference {
        let mut makes_an_object = false;
        if let Some(initializer) = initializer {
            walk(program, Node::Expression(initializer), &mut |node| {
                if let Node::Expression(&Expression { kind: ExpressionKind::Temporary(..), ty, .. }) = node {
                    makes_an_object |= program.types.record(program.types.innermost_element(ty)).is_some();
                }
            });
        }
        return makes_an_object;
    }
    let Some(record) = program.types.record(program.types.innermost_element(variable.ty)) else {
        return false;
    };
    let is_plain =
        |value: Operand| matches!(value.kind, ExpressionKind::Aggregate(Aggregate { filler: None, .. }));
    program[record].destructor.is_some() || !initializer.is_none_or(is_plain)
}

/// All of the names in `auto [a, b]` must be written, whichever are wanted.
fn is_structured_binding(unit: &Unit, mut at: TokenId) -> bool {
    while unit[at.previous()].kind == TokenKind::Punctuator(Punctuator::Comma) {
        at = at.previous().previous();
    }
    unit[at.previous()].kind == TokenKind::Punctuator(Punctuator::LeftBracket)
}

/// How often `name` is spelled, other than as a member, from its declaration to the end of the block around it.
fn later_spellings(unit: &Unit, name: Symbol, declared_at: TokenId) -> usize {
    use Punctuator::{Arrow, ColonColon, Dot, LeftBrace, RightBrace};
    let mut count = 0;
    let mut depth = 0;
    let mut at = declared_at;
    loop {
        let follows_an_object = matches!(unit[at].kind, TokenKind::Punctuator(Dot | Arrow | ColonColon));
        at = at.next();
        match unit[at].kind {
            TokenKind::Identifier(word) if word == name && !follows_an_object => count += 1,
            TokenKind::Punctuator(LeftBrace) => depth += 1,
            TokenKind::Punctuator(RightBrace) if depth > 0 => depth -= 1,
            TokenKind::Punctuator(RightBrace) | TokenKind::End => return count,
            _ => {}
        }
    }
}

//! `-Wparentheses`: an assignment as a condition, as in `if (count = 0)`.

use chevronc_diagnostics::Warning;
use chevronc_syntax::{Keyword, Punctuator, TokenKind};

use super::Findings;
use crate::tree::walk::unconverted;
use crate::tree::{ExpressionKind, Statement, StatementKind, TokenId, Unit};

pub(super) fn check(findings: &mut Findings, statement: &Statement) {
    use StatementKind::{DoWhile, For, If, While};
    let condition = match statement.kind {
        If(branch) => Some(branch.condition),
        While(repeated) | DoWhile(repeated) | For(repeated) => repeated.condition,
        _ => None,
    };
    let Some(condition) = condition else { return };
    let value = unconverted(condition.value);
    let unit = findings.program.unit;
    // A macro may be a library's, whose user could do nothing about it.
    if matches!(value.kind, ExpressionKind::Assign(..))
        && !unit.location(value.at).is_in_macro()
        && !has_own_parentheses(unit, value.at)
    {
        let help = "write '==' to compare, or put the assignment in parentheses to keep it";
        findings.warn(Warning::Parentheses, value.at, "an assignment is used as a condition", Some(help));
    }
}

/// The tree keeps no parentheses, so this looks for the innermost pair around the operator at `at`, and asks
/// whether that is the statement's own.
fn has_own_parentheses(unit: &Unit, mut at: TokenId) -> bool {
    let mut depth = 0;
    while at.index() > 0 {
        at = at.previous();
        match unit[at].kind {
            TokenKind::Punctuator(Punctuator::RightParenthesis) => depth += 1,
            TokenKind::Punctuator(Punctuator::LeftParenthesis) if depth == 0 => break,
            TokenKind::Punctuator(Punctuator::LeftParenthesis) => depth -= 1,
            _ => {}
        }
    }
    !matches!(unit[at.previous()].kind, TokenKind::Keyword(Keyword::If | Keyword::While | Keyword::For))
}

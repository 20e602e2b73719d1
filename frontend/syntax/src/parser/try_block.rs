//! Takes apart the function try block of a constructor or destructor, which is no ordinary statement.

use super::{Parser, SyntaxError};
use crate::ast::{FunctionSuffix, Names, TokenRange};
use crate::{Keyword, Punctuator, TokenId};

/// `try : member_initializers { statements } handlers`
pub struct FunctionTryBlock<'a> {
    pub member_initializers: Option<TokenRange>,
    pub statements: TokenRange,
    /// What stands in the parentheses of each `catch`, and in its braces.
    pub handlers: Vec<(&'a FunctionSuffix<'a>, TokenRange)>,
}

impl<'a> Parser<'a> {
    /// `range` starts with the `try`. Gives nothing if it is not of that form.
    pub fn function_try_block(
        &self,
        range: TokenRange,
        names: &mut dyn Names<'a>,
    ) -> Result<Option<FunctionTryBlock<'a>>, SyntaxError> {
        let tokens = &self.tokens;
        let inside = |at: TokenId, open: Punctuator| tokens.is(at, open).then(|| tokens.contents(at));
        let rest = TokenRange { start: range.start.next().next(), ..range };
        let member_initializers = (tokens.is(range.start.next(), Punctuator::Colon))
            .then(|| TokenRange { end: tokens.member_initializers_end(rest), ..rest });
        let open = member_initializers.map_or(range.start.next(), |initializers| initializers.end);
        let Some(statements) = inside(open, Punctuator::LeftBrace) else { return Ok(None) };
        let (mut handlers, mut at) = (Vec::new(), statements.end.next());
        while at < range.end && tokens.is(at, Keyword::Catch) {
            let Some(caught) = inside(at.next(), Punctuator::LeftParenthesis) else { return Ok(None) };
            let Some(body) = inside(caught.end.next(), Punctuator::LeftBrace) else { return Ok(None) };
            handlers.push((self.parameters(caught, names)?, body));
            at = body.end.next();
        }
        Ok((!handlers.is_empty()).then_some(FunctionTryBlock { member_initializers, statements, handlers }))
    }
}

//! The function try blocks of constructors and destructors, which also cover the bases and fields.

use crate::prelude::*;
use crate::tree::walk::{Node, walk};

impl<'a> Sema<'a> {
    /// Adds the initialisers and the statements to the body, and gives the handlers. `range` starts with the `try`.
    pub fn structor_try_block(&mut self, id: FunctionId, range: TokenRange) -> Result<&'a [Handler<'a>]> {
        let (at, is_constructor) = (range.start, self.program[id].name == FunctionName::Constructor);
        self.check_exceptions_allowed(at)?;
        let parts = self
            .parser
            .clone()
            .function_try_block(range, self)
            .map_err(|error| Error::Syntax(error.diagnostic))?;
        let Some(parts) = parts else { bail!(self, at, diag::IncompleteFunctionTryBlock) };
        self.body.tried = Some(TokenRange { start: at, end: parts.statements.end });
        match parts.member_initializers {
            initializers if is_constructor => self.constructor_prologue(initializers, self.program[id].at),
            Some(initializers) => {
                bail!(self, initializers.start, diag::MemberInitializersOutsideConstructor)
            }
            None => {}
        }
        self.body.protected = Some(parts.statements);
        let block = self.block(parts.statements);
        self.body.tried = None;
        self.push_statement(StatementKind::Block(block), at);
        let handlers = self.map_slice(&parts.handlers, |sema, (caught, body)| {
            let parameter = match (caught.parameters, caught.is_variadic) {
                ([], true) => None,
                ([parameter], false) => Some(parameter),
                _ => bail!(sema, body.start.previous(), diag::HandlerParameters),
            };
            Ok(ast::Handler { parameter, body })
        })?;
        let handlers = self.handlers(handlers)?;
        self.map_slice(handlers, |sema, handler| sema.rethrowing(handler, is_constructor, at))
    }

    /// [except.handle]: the object is gone, so a handler that reaches its end throws the exception again.
    fn rethrowing(&mut self, handler: Handler<'a>, is_constructor: bool, at: TokenId) -> Result<Handler<'a>> {
        let mut first_return = None;
        for statement in handler.body {
            walk(&self.program, Node::Statement(statement), &mut |node| {
                if let Node::Statement(&Statement { kind: StatementKind::Return(_), at }) = node {
                    first_return.get_or_insert(at);
                }
            });
        }
        if let Some(at) = first_return.filter(|_| is_constructor) {
            bail!(self, at, diag::ReturnFromConstructorHandler);
        }
        let rethrow = StatementKind::Expression(self.prvalue(ExpressionKind::Throw(None), Type::VOID, at));
        let body = [handler.body, &[Statement { kind: rethrow, at }]].concat();
        Ok(Handler { body: self.alloc_slice(&body), ..handler })
    }
}

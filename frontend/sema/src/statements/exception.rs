//! `try`, `throw` and `noexcept`. Only the host has exceptions.

use crate::initialization::Initializer;
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn check_exceptions_allowed(&mut self, at: TokenId) -> Result<()> {
        let problem = diag::ExceptionOnDevice(at, self.context.space);
        if self.is_in_undecided_function()
            && self.options.side == Side::Device
            && !self.program.unit.is_system(at)
        {
            return self.fail_if_emitted(self.error(at, problem));
        }
        if self.context.space.runs_on(Side::Host) || !self.context.is_evaluated {
            return Ok(());
        }
        Err(self.error(at, problem))
    }

    pub(super) fn try_statement(
        &mut self,
        body: TokenRange,
        handlers: &'a [ast::Handler<'a>],
        at: TokenId,
    ) -> Result<StatementKind<'a>> {
        self.check_exceptions_allowed(at)?;
        // The device has no exceptions, so a library's handler could never run there.
        if self.options.side == Side::Device && self.program.unit.is_system(at) {
            return Ok(StatementKind::Block(self.block(body)));
        }
        let outer = self.body.protected.replace(body);
        let outer_tried = self.body.tried.replace(body);
        let body = self.block(body);
        self.body.tried = outer_tried;
        let handlers = self.handlers(handlers);
        self.body.protected = outer;
        Ok(StatementKind::Try(body, handlers?))
    }

    pub(super) fn handlers(&mut self, handlers: &'a [ast::Handler<'a>]) -> Result<&'a [Handler<'a>]> {
        if let Some(early) = handlers.iter().rev().skip(1).find(|handler| handler.parameter.is_none()) {
            bail!(self, early.body.start.previous(), diag::CatchAllNotLast);
        }
        self.map_slice(handlers, |sema, handler| sema.in_block(|sema| sema.handler(handler)))
    }

    fn handler(&mut self, syntax: ast::Handler<'a>) -> Result<Handler<'a>> {
        self.body.protected = Some(syntax.body);
        let (body, ty) = self.collect_statements(|sema| {
            let ty = syntax.parameter.map(|parameter| sema.handler_variable(parameter)).transpose()?;
            sema.statements(syntax.body);
            Ok::<_, Error>(ty)
        });
        let caught = ty?;
        let copy = caught.and_then(|(_, variable)| self.program[variable?].initializer);
        let copy_can_throw = copy.is_some_and(|copy| self.can_throw(copy));
        Ok(Handler { ty: caught.map(|(ty, _)| ty), body, copy_can_throw })
    }

    /// Gives the type that the handler catches, and its variable.
    fn handler_variable(&mut self, parameter: &'a ast::Parameter<'a>) -> Result<(Type, Option<VariableId>)> {
        let (name, at, ty) =
            (parameter.declarator.identifier(), parameter.declarator.at, self.parameter_type(parameter)?);
        let caught = self.program.types.without_reference(ty).unqualified();
        self.require_complete(caught, at, diag::TypeUse::Catch)?;
        if name.is_none() && !self.is_record(ty) {
            return Ok((caught, None));
        }

        let exception = match self.is_pointer(caught) {
            true => self.with_category(
                self.materialized(self.prvalue(ExpressionKind::CaughtException, caught, at)),
                caught,
                Category::Lvalue,
            ),
            false => self.lvalue(ExpressionKind::CaughtException, caught, at),
        };
        let variable = Variable { name, ..self.plain_variable(ty, Storage::Automatic, at) };
        let variable = self.define_local(variable, Initializer::Copy(Clause::Value(exception)))?;
        Ok((caught, Some(variable)))
    }

    pub fn throw(&mut self, operand: Option<&'a ast::Expression<'a>>, at: TokenId) -> Result<Operand<'a>> {
        self.check_exceptions_allowed(at)?;

        let Some(operand) = operand else {
            return Ok(self.prvalue(ExpressionKind::Throw(None), Type::VOID, at));
        };
        let value = self.expression(operand)?;
        let ty = self.decayed(value.ty).unqualified();
        self.require_concrete(ty, at, diag::TypeUse::Throw)?;
        let local = self.movable_local(Clause::Value(value), ty).filter(|&local| {
            self.body.tried.is_none_or(|block| (block.start..block.end).contains(&self.program[local].at))
        });
        let exception = self.move_or_copy(ty, Clause::Value(value), local, at)?;
        self.mark_destructor_used(ty, at);
        Ok(self.prvalue(ExpressionKind::Throw(Some(exception)), Type::VOID, at))
    }

    pub fn noexcept_operator(
        &mut self,
        operand: &'a ast::Expression<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let operand = self.unevaluated(|sema| sema.expression(operand))?;
        let never_throws = !self.can_throw(operand);
        Ok(self.integer(Type::BOOL, never_throws.into(), at))
    }
}

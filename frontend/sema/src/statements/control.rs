//! `if`, `switch` and the loops. A body is analysed even when its head has an error.

use super::OpenSwitch;
use crate::prelude::*;

type Convert<'a> = fn(&mut Sema<'a>, Operand<'a>) -> Result<Operand<'a>>;

impl<'a> Sema<'a> {
    /// The caller has opened the scope of the statement's head.
    pub(super) fn control_statement(&mut self, syntax: &'a ast::Statement<'a>) -> Result<StatementKind<'a>> {
        use ast::StatementKind as Syntax;
        Ok(match syntax.kind {
            Syntax::If(statement) if statement.is_constexpr => self.constexpr_if(statement)?,
            Syntax::If(&ast::If { setup, condition, then, otherwise, .. }) => {
                let condition = self.condition(setup, condition, Self::condition_value);
                let (then, otherwise) =
                    (self.substatement(then), otherwise.map(|range| self.substatement(range)));
                StatementKind::If(self.alloc(If { condition: condition?, then, otherwise }))
            }
            Syntax::Switch { setup, condition, body } => self.switch(setup, condition, body)?,
            Syntax::While { condition, body } => {
                let (condition, body) =
                    (self.condition(None, condition, Self::condition_value), self.loop_body(body));
                StatementKind::While(self.alloc(Loop {
                    setup: &[],
                    condition: Some(condition?),
                    step: None,
                    body,
                }))
            }
            Syntax::DoWhile { body, condition } => {
                let body = self.loop_body(body);
                let condition =
                    self.condition(None, ast::Condition::Expression(condition), Self::condition_value)?;
                StatementKind::DoWhile(self.alloc(Loop {
                    setup: &[],
                    condition: Some(condition),
                    step: None,
                    body,
                }))
            }
            Syntax::For(statement) => self.for_loop(statement)?,
            Syntax::RangeFor { setup, variable, range, body } => {
                self.range_for(setup, variable, range, body)?
            }
            _ => unreachable!("the statement has no head"),
        })
    }

    /// Reports its own error, so that the errors of the body come after it.
    fn condition(
        &mut self,
        setup: Option<&'a ast::Statement<'a>>,
        condition: ast::Condition<'a>,
        convert: Convert<'a>,
    ) -> Result<Condition<'a>> {
        let (declarations, value) = self.collect_statements(|sema| {
            setup.map(|setup| sema.statement(setup)).transpose()?;
            let value = match condition {
                ast::Condition::Expression(expression) => sema.expression(expression)?,
                ast::Condition::Declaration(declaration) => sema.condition_variable(declaration)?,
            };
            convert(sema, value)
        });
        Ok(Condition { declarations, value: self.recover(value).ok_or(Error::Reported)? })
    }

    fn condition_variable(&mut self, declaration: &'a ast::Declaration<'a>) -> Result<Operand<'a>> {
        let errors_before = self.reports.error_count;
        self.local_declaration(declaration)?;
        match self.body.statements.last() {
            _ if self.reports.error_count > errors_before => Err(Error::Reported),
            Some(&Statement { kind: StatementKind::Declare(variable), at }) => {
                Ok(self.variable(variable, at))
            }
            _ => bail!(self, declaration.at, diag::InvalidConditionDeclaration),
        }
    }

    /// The branch that is not taken is never parsed.
    fn constexpr_if(&mut self, syntax: &'a ast::If<'a>) -> Result<StatementKind<'a>> {
        let (block, result) = self.collect_statements(|sema| {
            let condition = sema.condition(syntax.setup, syntax.condition, Self::condition_value)?;
            sema.body.statements.extend(condition.declarations);
            let holds = sema.integer_of(condition.value, diag::ConstantRole::IfConstexpr)? != 0;
            if let Some(taken) = if holds { Some(syntax.then) } else { syntax.otherwise } {
                let taken = sema.substatement(taken);
                sema.body.statements.extend(taken);
            }
            Ok(())
        });
        result.map(|()| StatementKind::Block(block))
    }

    pub(super) fn loop_body(&mut self, body: TokenRange) -> Block<'a> {
        self.body.loop_depth += 1;
        let body = self.substatement(body);
        self.body.loop_depth -= 1;
        body
    }

    fn for_loop(&mut self, syntax: &'a ast::For<'a>) -> Result<StatementKind<'a>> {
        let (setup, result) =
            self.collect_statements(|sema| syntax.setup.map(|setup| sema.statement(setup)).transpose());
        self.recover(result);
        let condition =
            syntax.condition.map(|condition| self.condition(None, condition, Self::condition_value));
        let step = syntax.step.map(|step| self.expression(step)).transpose();
        let step = self.recover(step).flatten();
        let body = self.loop_body(syntax.body);
        Ok(StatementKind::For(self.alloc(Loop { setup, condition: condition.transpose()?, step, body })))
    }

    fn switch(
        &mut self,
        setup: Option<&'a ast::Statement<'a>>,
        condition: ast::Condition<'a>,
        body: TokenRange,
    ) -> Result<StatementKind<'a>> {
        let condition = self.condition(setup, condition, |sema, value| {
            let value = sema.integral_value(value)?;
            Ok(sema.promote(value))
        });
        let ty = condition.as_ref().ok().map(|condition| condition.value.ty);
        self.body.switches.push(OpenSwitch {
            start: self.jump_point(body.start),
            ty,
            cases: Default::default(),
            default: None,
        });
        let body = self.substatement(body);
        self.body.switches.pop();
        Ok(StatementKind::Switch(self.alloc(Switch { condition: condition?, body })))
    }

    pub(super) fn case(
        &mut self,
        first: &'a ast::Expression<'a>,
        last: Option<&'a ast::Expression<'a>>,
        at: TokenId,
    ) -> Result<StatementKind<'a>> {
        let OpenSwitch { ty, start, .. } = *self.open_switch(at)?;
        let ty = ty.ok_or(Error::Reported)?;
        self.check_jump(start, self.jump_point(at), at);
        let first = self.case_value(first, ty)?;
        let last = last.map_or(Ok(first), |last| self.case_value(last, ty))?;
        if last < first {
            bail!(self, at, diag::EmptyCaseRange);
        }
        let cases = &mut self.open_switch(at)?.cases;
        if let Some((_, &(_, previous))) =
            cases.range(..=last).next_back().filter(|(_, (end, _))| *end >= first)
        {
            let error = self.error(at, diag::DuplicateCase(first));
            return Err(error.with_note(previous, Note::PreviousCase));
        }
        cases.insert(first, (last, at));
        Ok(StatementKind::Case { first, last })
    }

    fn case_value(&mut self, syntax: &'a ast::Expression<'a>, ty: Type) -> Result<i128> {
        let value = self.expression(syntax)?;
        let value = self.integral_value(value)?;
        let value = self.copy_initialize(ty, Clause::Value(value))?;
        self.integer_of(value, diag::ConstantRole::Case)
    }

    pub(super) fn default_case(&mut self, at: TokenId) -> Result<StatementKind<'a>> {
        let start = self.open_switch(at)?.start;
        self.check_jump(start, self.jump_point(at), at);
        match self.open_switch(at)?.default.replace(at) {
            Some(previous) => {
                Err(self.error(at, diag::DuplicateDefault).with_note(previous, Note::PreviousDefault))
            }
            None => Ok(StatementKind::Default),
        }
    }

    fn open_switch(&mut self, at: TokenId) -> Result<&mut OpenSwitch<'a>> {
        if self.body.switches.is_empty() {
            bail!(self, at, diag::CaseOutsideSwitch(at));
        }
        Ok(self.body.switches.last_mut().expect("there is a switch"))
    }
}

//! Runs the statements of `constexpr` functions.
//!
//! A `switch` walks its body while *seeking* a label: statements are entered but have no effect until
//! the label is met, however deeply it is nested.

use super::place::Place;
use super::reason::Locate;
use super::value::Value;
use super::{Evaluated, Evaluator, Reason};
use crate::tree::{
    Block, Condition, If, Lifetime, Loop, Operand, Statement, StatementKind, Switch, TokenId, VariableId,
};

/// Where control is, before or after a statement.
pub(super) enum Flow<'a> {
    Next,
    Seeking(Label),
    Break,
    Continue,
    Return(Value<'a>),
}

#[derive(Clone, Copy)]
pub(super) enum Label {
    Case(i128),
    Default,
}

impl<'a> Evaluator<'_, 'a> {
    /// Runs statements in the current scope.
    pub(super) fn run(&mut self, statements: Block<'a>) -> Evaluated<Flow<'a>> {
        self.resume(statements, Flow::Next)
    }

    pub(super) fn statement_expression(
        &mut self,
        statements: Block<'a>,
        result: Option<Operand<'a>>,
        at: TokenId,
    ) -> Evaluated<Value<'a>> {
        self.scoped(|this| match this.run(statements)? {
            Flow::Next => result.map_or(Ok(Value::Zero), |result| this.value(result)),
            _ => Err(Reason::InvalidExpression).at(at),
        })
    }

    fn resume(&mut self, statements: Block<'a>, mut flow: Flow<'a>) -> Evaluated<Flow<'a>> {
        for statement in statements {
            flow = match flow {
                Flow::Next => self.execute(statement)?,
                Flow::Seeking(label) => self.seek(statement, label)?,
                _ => break,
            };
        }
        Ok(flow)
    }

    fn block(&mut self, statements: Block<'a>, flow: Flow<'a>) -> Evaluated<Flow<'a>> {
        self.scoped(|this| this.resume(statements, flow))
    }

    fn execute(&mut self, statement: &Statement<'a>) -> Evaluated<Flow<'a>> {
        let at = statement.at;
        self.step(at)?;
        match statement.kind {
            // Nothing is thrown in a constant expression, so no handler runs.
            StatementKind::Block(statements) | StatementKind::Try(statements, _) => {
                self.block(statements, Flow::Next)
            }
            StatementKind::If(branch) => self.scoped(|this| this.branch(branch)),
            StatementKind::While(parts) | StatementKind::For(parts) => self.scoped(|this| {
                this.run(parts.setup)?;
                this.repeat(parts, None, at)
            }),
            StatementKind::DoWhile(parts) => self.repeat(parts, Some(Flow::Next), at),
            StatementKind::Switch(switch) => self.scoped(|this| this.switch(switch)),
            StatementKind::Declare(variable) => self.define(variable, at).map(|()| Flow::Next),
            StatementKind::Break => Ok(Flow::Break),
            StatementKind::Continue => Ok(Flow::Continue),
            StatementKind::Return(value) => self.return_value(value).map(Flow::Return),
            _ => self.full_expression(|this| this.execute_simple(statement)).map(|()| Flow::Next),
        }
    }

    /// Runs a statement that control passes straight through.
    fn execute_simple(&mut self, statement: &Statement<'a>) -> Evaluated<()> {
        match statement.kind {
            StatementKind::Expression(expression) => self.discard(expression),
            StatementKind::InitializeField { object, field, value } => {
                let place = self.place(object)?.member(self.program(), field);
                self.initialize(place, value)
            }
            StatementKind::InitializeBase(position, value) => {
                let place = self.base_of_this(position);
                self.initialize(place, value)
            }
            StatementKind::Delegate(value) => self.initialize(Place::at(self.frame.this, value.ty), value),
            StatementKind::Case { .. } | StatementKind::Default | StatementKind::Label(_) => Ok(()),
            _ => Err(Reason::InvalidStatement).at(statement.at),
        }
    }

    fn seek(&mut self, statement: &Statement<'a>, label: Label) -> Evaluated<Flow<'a>> {
        let seeking = Flow::Seeking(label);
        match (statement.kind, label) {
            (StatementKind::Case { first, last }, Label::Case(value)) if (first..=last).contains(&value) => {
                Ok(Flow::Next)
            }
            (StatementKind::Default, Label::Default) => Ok(Flow::Next),
            (StatementKind::Declare(variable), _) if self.program()[variable].is_automatic() => {
                self.declare(variable).at(statement.at)?;
                Ok(seeking)
            }
            (StatementKind::Block(statements), _) => self.block(statements, seeking),
            (StatementKind::If(branch), _) => match self.block(branch.then, seeking)? {
                Flow::Seeking(_) => self.block(branch.otherwise.unwrap_or_default(), Flow::Seeking(label)),
                flow => Ok(flow),
            },
            (StatementKind::While(parts) | StatementKind::DoWhile(parts) | StatementKind::For(parts), _) => {
                self.scoped(|this| {
                    this.resume(parts.setup, Flow::Seeking(label))?;
                    this.repeat(parts, Some(seeking), statement.at)
                })
            }
            _ => Ok(seeking),
        }
    }

    fn discard(&mut self, expression: Operand<'a>) -> Evaluated<()> {
        self.scoped(|this| this.value(expression).map(drop))
    }

    fn declare(&mut self, variable: VariableId) -> Result<Place<'a>, Reason> {
        let ty = self.program()[variable].ty;
        let object = self.create(ty, Lifetime::Block)?;
        self.locals.push((variable, object));
        Ok(Place::of_object(object, ty))
    }

    /// Unlike a declaration, this leaves the initialiser's temporaries to the full-expression around it.
    pub(super) fn keep(&mut self, id: VariableId, at: TokenId) -> Evaluated<()> {
        let initializer = self.program()[id].initializer.ok_or(Reason::Erroneous).at(at)?;
        let place = self.declare(id).at(at)?;
        self.initialize(place, initializer)
    }

    fn define(&mut self, id: VariableId, at: TokenId) -> Evaluated<()> {
        let variable = &self.program()[id];
        let (initializer, value) = (variable.initializer, variable.value);
        if !variable.is_automatic() {
            let runs_code = initializer.is_some() && value.is_none();
            return if runs_code { Err(Reason::InvalidStatement).at(at) } else { Ok(()) };
        }
        if variable.dynamic_length.is_some() {
            return Err(Reason::InvalidStatement).at(at);
        }
        let place = self.declare(id).at(at)?;
        match (value, initializer) {
            (Some(value), _) => self.write(place, value.into()).at(at)?,
            (None, Some(initializer)) => self.full_expression(|this| this.initialize(place, initializer))?,
            (None, None) => {}
        }
        self.destroy_later(place, Lifetime::Block, at);
        Ok(())
    }

    fn return_value(&mut self, value: Option<Operand<'a>>) -> Evaluated<Value<'a>> {
        match (value, self.frame.result) {
            (Some(value), Some(result)) => self.initialize(result, value).map(|()| Value::Zero),
            (Some(value), None) => self.value(value),
            (None, _) => Ok(Value::Zero),
        }
    }

    fn test(&mut self, condition: Condition<'a>) -> Evaluated<i128> {
        self.run(condition.declarations)?;
        self.full_expression(|this| this.integer(condition.value))
    }

    fn branch(&mut self, branch: &If<'a>) -> Evaluated<Flow<'a>> {
        let taken = if self.test(branch.condition)? != 0 { Some(branch.then) } else { branch.otherwise };
        self.run(taken.unwrap_or_default())
    }

    fn switch(&mut self, switch: &Switch<'a>) -> Evaluated<Flow<'a>> {
        let value = self.test(switch.condition)?;
        let mut flow = self.block(switch.body, Flow::Seeking(Label::Case(value)))?;
        if let Flow::Seeking(_) = flow {
            flow = self.block(switch.body, Flow::Seeking(Label::Default))?;
        }
        Ok(if let Flow::Seeking(_) | Flow::Break = flow { Flow::Next } else { flow })
    }

    /// With an `entry`, the first pass starts in the body and skips the test.
    fn repeat(&mut self, parts: &Loop<'a>, mut entry: Option<Flow<'a>>, at: TokenId) -> Evaluated<Flow<'a>> {
        loop {
            match self.scoped(|this| this.iterate(parts, entry.take()))? {
                Flow::Next => self.step(at)?,
                Flow::Break => return Ok(Flow::Next),
                flow => return Ok(flow),
            }
        }
    }

    fn iterate(&mut self, parts: &Loop<'a>, entry: Option<Flow<'a>>) -> Evaluated<Flow<'a>> {
        if let (None, Some(condition)) = (&entry, parts.condition)
            && self.test(condition)? == 0
        {
            return Ok(Flow::Break);
        }
        match self.block(parts.body, entry.unwrap_or(Flow::Next))? {
            Flow::Next | Flow::Continue => {
                parts.step.map_or(Ok(()), |step| self.discard(step)).map(|()| Flow::Next)
            }
            flow => Ok(flow),
        }
    }
}

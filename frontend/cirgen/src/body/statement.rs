//! Statements. Control flow stays structured, as it is in the source.

use chevronc_cir::{Access, Op, RegionId};
use chevronc_sema::tree::{Block, Condition, If, Loop, Operand, Statement, StatementKind, Symbol};

use super::switch::is_case_label;
use super::{BodyGenerator, Outcome, Place};

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn statements(&mut self, statements: &[Statement<'a>]) {
        let (plain, labelled) =
            statements.split_at(statements.iter().position(is_case_label).unwrap_or(statements.len()));
        for statement in plain {
            self.located(statement.at, |this| this.statement(statement));
        }
        self.cases(labelled);
    }

    fn statement(&mut self, statement: &Statement<'a>) {
        match statement.kind {
            StatementKind::Block(block) => self.block(block),
            StatementKind::Expression(expression) => self.discard(expression),
            StatementKind::Declare(variable) => self.declare(variable),
            StatementKind::InitializeField { object, field, value } => {
                let object = self.place(object);
                let field = self.field_storage(object, field);
                self.initialize(field, value);
            }
            StatementKind::Delegate(construction) => {
                let object = Place::new(self.this(), self.unit.align_of(construction.ty));
                self.initialize(object, construction);
            }
            StatementKind::If(statement) => self.scope(|this| this.if_statement(statement)),
            StatementKind::While(statement) => self.scope(|this| {
                let (condition, body) = (this.loop_condition(statement.condition), this.loop_body(statement));
                this.build().effect(Op::While { condition, body });
            }),
            StatementKind::DoWhile(statement) => self.scope(|this| {
                let (body, condition) = (this.loop_body(statement), this.loop_condition(statement.condition));
                this.build().effect(Op::DoWhile { body, condition });
            }),
            StatementKind::For(statement) => self.scope(|this| this.for_statement(statement)),
            StatementKind::Switch(statement) => self.scope(|this| this.switch(statement)),
            StatementKind::Case { .. } | StatementKind::Default => unreachable!("`cases` takes the labels"),
            StatementKind::Label(name) => self.label(name),
            StatementKind::Goto(name) => {
                let label = self.unit.module.names.intern(self.program.text(name));
                self.build().effect(Op::Goto { label });
            }
            StatementKind::Break => self.build().effect(Op::Break),
            StatementKind::Continue => self.build().effect(Op::Continue),
            StatementKind::Return(value) => self.return_statement(value),
            _ => todo!(),
        }
    }

    fn block(&mut self, block: Block<'a>) {
        if !block.is_empty() {
            self.scope(|this| this.statements(block));
        }
    }

    fn if_statement(&mut self, statement: &If<'a>) {
        let &If { condition, then, otherwise } = statement;
        self.statements(condition.declarations);
        if let Some(known) = self.known_integer(condition.value) {
            let otherwise = otherwise.unwrap_or_default();
            let (taken, skipped) = if known != 0 { (then, otherwise) } else { (otherwise, then) };
            if !can_be_jumped_into(skipped) {
                return self.statements(taken);
            }
        }
        let condition = self.value(condition.value);
        let then = self.scoped_region(|this| this.statements(then));
        let otherwise = otherwise.map(|block| self.scoped_region(|this| this.statements(block)));
        self.build().effect(Op::If { condition, then, otherwise });
    }

    fn for_statement(&mut self, statement: &Loop<'a>) {
        self.statements(statement.setup);
        let condition = self.loop_condition(statement.condition);
        let body = self.loop_body(statement);
        let step = self.region(|this| statement.step.into_iter().for_each(|step| this.discard(step)));
        self.build().effect(Op::For { condition, body, step });
    }

    fn loop_condition(&mut self, condition: Option<Condition<'a>>) -> RegionId {
        self.region(|this| {
            let condition = match condition {
                Some(condition) => {
                    this.statements(condition.declarations);
                    this.value(condition.value)
                }
                None => this.build().bool(true),
            };
            this.build().effect(Op::Condition { condition });
        })
    }

    fn loop_body(&mut self, statement: &Loop<'a>) -> RegionId {
        self.region(|this| this.block(statement.body))
    }

    fn label(&mut self, name: Symbol) {
        let name = self.unit.module.names.intern(self.program.text(name));
        let mut builder = self.build();
        let target = builder.new_block();
        builder.terminate(Op::Br { target, arguments: Box::new([]) });
        builder.switch_to(target);
        builder.effect(Op::Label { name });
    }

    fn return_statement(&mut self, value: Option<Operand<'a>>) {
        let value = match (value, self.result) {
            (Some(value), Outcome::Value(slot)) if !value.ty.is_void() => {
                self.initialize(slot, value);
                Some(self.build().load(slot.address, Access::NATURAL))
            }
            (Some(value), Outcome::InPlace(object)) => {
                self.initialize(object, value);
                None
            }
            _ => {
                value.into_iter().for_each(|value| self.discard(value));
                return self.return_nothing();
            }
        };
        self.build().effect(Op::Return { value });
    }
}

/// Whether a `goto` or a `switch` might lead into the statements.
fn can_be_jumped_into(statements: Block) -> bool {
    use StatementKind::*;
    statements.iter().any(|statement| match statement.kind {
        Label(_) | Case { .. } | Default => true,
        Block(block) => can_be_jumped_into(block),
        If(inner) => can_be_jumped_into(inner.then) || inner.otherwise.is_some_and(can_be_jumped_into),
        While(inner) | DoWhile(inner) | For(inner) => can_be_jumped_into(inner.body),
        Switch(inner) => can_be_jumped_into(inner.body),
        _ => false,
    })
}

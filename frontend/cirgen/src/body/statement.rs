//! Statements. Control flow stays structured, as it is in the source.

use chevronc_cir::{Access, Name, Op};
use chevronc_sema::tree::{Block, If, Label, Operand, Statement, StatementKind};

use super::switch::is_case_label;
use super::{BodyGenerator, NamedResult, Outcome};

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
            StatementKind::Block(block) => self.with_atomic_options(|this| this.block(block)),
            StatementKind::Expression(expression) => self.full_expression(|this| this.discard(expression)),
            StatementKind::Declare(variable) => self.declare(variable),
            StatementKind::InitializeBase(position, value) => self.base_initializer(position as usize, value),
            StatementKind::InitializeField { object, field, value } => {
                self.field_initializer(object, field, value)
            }
            StatementKind::Delegate(construction) => self.delegate(construction),
            StatementKind::If(statement) => self.scope(|this| this.if_statement(statement)),
            StatementKind::While(statement) => self.scope(|this| this.while_loop(statement)),
            StatementKind::DoWhile(statement) => self.scope(|this| this.do_while_loop(statement)),
            StatementKind::For(statement) => self.scope(|this| this.for_loop(statement)),
            StatementKind::Switch(statement) => self.scope(|this| this.switch(statement)),
            StatementKind::Case { .. } | StatementKind::Default => unreachable!("`cases` takes the labels"),
            StatementKind::Label(label) => self.label(label),
            StatementKind::Asm(asm) => self.full_expression(|this| this.asm(asm)),
            StatementKind::Goto(label) => {
                let label = self.label_name(label);
                self.build().effect(Op::Goto { label });
            }
            StatementKind::Break => self.build().effect(Op::Break),
            StatementKind::Continue => self.build().effect(Op::Continue),
            StatementKind::Return(value) => self.return_statement(value),
            StatementKind::Try(body, handlers) => self.try_statement(|this| this.statements(body), handlers),
        }
    }

    pub(super) fn block(&mut self, block: Block<'a>) {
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
        let condition = self.full_value(condition.value);
        let then = self.scoped_region(|this| this.statements(then));
        let otherwise = otherwise.map(|block| self.scoped_region(|this| this.statements(block)));
        self.build().effect(Op::If { condition, then, otherwise });
    }

    fn label_name(&mut self, label: Label) -> Name {
        let names = &mut self.unit.module.names;
        match label {
            Label::Named(name) => names.intern(self.program.text(name)),
            Label::Local(name, at) => names.intern(&format!("{}.{}", self.program.text(name), at.0)),
            Label::Dispatch => names.intern("goto.dispatch"),
        }
    }

    fn label(&mut self, label: Label) {
        let name = self.label_name(label);
        let mut builder = self.build();
        let target = builder.new_block();
        builder.terminate(Op::Br { target, arguments: Box::new([]) });
        builder.switch_to(target);
        builder.effect(Op::Label { name });
    }

    fn return_statement(&mut self, value: Option<Operand<'a>>) {
        match (value, self.result, self.named_result) {
            (_, _, Some(NamedResult { is_owned, .. })) => {
                is_owned.into_iter().for_each(|flag| self.set_flag(flag, false))
            }
            (Some(value), Outcome::Value(result) | Outcome::InPlace(result), _) if !value.ty.is_void() => {
                self.full_expression(|this| this.initialize(result, value));
            }
            _ => {
                value.into_iter().for_each(|value| self.full_expression(|this| this.discard(value)));
                return self.return_nothing();
            }
        }
        let value = match self.result {
            Outcome::Value(slot) => Some(self.build().load(slot.address, Access::NATURAL)),
            Outcome::InPlace(_) | Outcome::Nothing => None,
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

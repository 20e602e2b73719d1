//! Loops.

use chevronc_cir::{Access, Op, Promise, RegionId, UnaryKind, ValueId};
use chevronc_sema::tree::{Condition, Loop, Statement, StatementKind};

use super::BodyGenerator;

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn while_loop(&mut self, statement: &Loop<'a>) {
        if let Some(condition) = self.condition_with_cleanups(statement) {
            return self.loop_around_condition(statement, condition);
        }
        let (condition, body) = (self.loop_condition(statement), self.loop_body(statement));
        self.build().effect(Op::While { condition, body });
    }

    pub(super) fn do_while_loop(&mut self, statement: &Loop<'a>) {
        let (body, condition) = (self.loop_body(statement), self.loop_condition(statement));
        self.build().effect(Op::DoWhile { body, condition });
    }

    pub(super) fn for_loop(&mut self, statement: &Loop<'a>) {
        self.statements(statement.setup);
        if let Some(condition) = self.condition_with_cleanups(statement) {
            return self.loop_around_condition(statement, condition);
        }
        let (condition, body) = (self.loop_condition(statement), self.loop_body(statement));
        let step = self.region(|this| this.loop_step(statement));
        self.build().effect(Op::For { condition, body, step });
    }

    fn loop_condition(&mut self, statement: &Loop<'a>) -> RegionId {
        self.condition_region(|this| match statement.condition {
            Some(condition) => this.test(condition),
            None => this.build().bool(true),
        })
    }

    fn condition_region(&mut self, compute: impl FnOnce(&mut Self) -> ValueId) -> RegionId {
        self.region(|this| {
            let condition = compute(this);
            this.build().effect(Op::Condition { condition });
        })
    }

    fn test(&mut self, condition: Condition<'a>) -> ValueId {
        self.statements(condition.declarations);
        self.full_value(condition.value)
    }

    fn loop_body(&mut self, statement: &Loop<'a>) -> RegionId {
        self.region(|this| this.block(statement.body))
    }

    fn loop_step(&mut self, statement: &Loop<'a>) {
        if let Some(step) = statement.step {
            self.full_expression(|this| this.discard(step));
        }
    }

    /// The condition, if it declares something that may have to be destroyed at the end of each round.
    fn condition_with_cleanups(&self, statement: &Loop<'a>) -> Option<Condition<'a>> {
        let may_need_cleanup = |declaration: &Statement| {
            let StatementKind::Declare(variable) = declaration.kind else { return false };
            let ty = self.program[variable].ty;
            self.unit.destructor_of(ty).is_some() || self.program.types.referent(ty).is_some()
        };
        statement.condition.filter(|condition| condition.declarations.iter().any(may_need_cleanup))
    }

    /// A cleanup cannot reach from a loop's condition to its step, so the round moves inside another loop:
    ///
    /// ```text
    /// while (true) {
    ///   if (!condition) break;
    ///   for (unfinished = true; unfinished; step, unfinished = false) body;
    ///   if (unfinished) break;
    /// }
    /// ```
    fn loop_around_condition(&mut self, statement: &Loop<'a>, condition: Condition<'a>) {
        let always = self.condition_region(|this| this.build().bool(true));
        let round = self.region(|this| {
            let holds = this.test(condition);
            let fails = this.build().unary(UnaryKind::Not, holds, Promise::None);
            this.when(fails, |this| this.build().effect(Op::Break));

            let unfinished = this.raised_flag("round.unfinished");
            let condition = this.condition_region(|this| this.build().load(unfinished, Access::NATURAL));
            let body = this.loop_body(statement);
            let step = this.region(|this| {
                this.loop_step(statement);
                this.set_flag(unfinished, false);
            });
            this.build().effect(Op::For { condition, body, step });
            let has_broken = this.build().load(unfinished, Access::NATURAL);
            this.when(has_broken, |this| this.build().effect(Op::Break));
        });
        self.build().effect(Op::While { condition: always, body: round });
    }
}

//! Writes each step: finds its lanes, skips it if there are none, and sends them on at its end.

use chevronc_cir::{BinaryKind, Op, Promise, TypeId, UnaryKind, ValueId};

use super::{Emitter, Lanes};
use crate::cpu::vectorize::plan::{Company, Variable};
use crate::cpu::vectorize::program::{End, Pause, StepId};

/// A way out of the current step, with what it gives to the target's phis.
struct Edge {
    target: StepId,
    values: Vec<(ValueId, Lanes)>,
}

impl Emitter<'_, '_> {
    pub(super) fn step(&mut self, id: StepId) {
        let step = &self.program[id];
        self.code.switch_to(self.labels[id]);
        self.step = id;
        self.at_hand.clear();
        self.mask = self.enter();
        if let Some(past) = self.plan.way_past(self.code.module, id) {
            let (condition, if_true) = (self.code.any(self.mask), self.code.new_block());
            self.code.effect(Op::BrCond { condition, if_true, if_false: self.labels[past] });
            self.code.switch_to(if_true);
        }
        for &node in &step.nodes {
            if !self.plan.lifetimes.is_recomputed(node) {
                self.node(node);
            }
        }
        self.code.location = step.location;
        self.end(step.end);
    }

    fn enter(&mut self) -> ValueId {
        match self.plan.flow.company(self.step) {
            Company::WholeRow => self.row.mask,
            Company::SameAs(leader) => self.read_mask(Variable::Entered(leader)),
            Company::Arrivals => self.take_arrivals(),
        }
    }

    fn take_arrivals(&mut self) -> ValueId {
        let (mask, nobody) = (self.read_mask(Variable::Arriving(self.step)), self.code.zeros(TypeId::BOOL));
        self.write_mask(Variable::Arriving(self.step), nobody);
        self.write_mask(Variable::Entered(self.step), mask);
        mask
    }

    fn end(&mut self, end: End) {
        let edges: Vec<Edge> = end.targets().into_iter().map(|target| self.edge(target)).collect();
        match end {
            End::Jump(target) => {
                self.send(&edges[0], self.mask);
                self.go_on(&[target]);
            }
            End::Pause(pause, target) => {
                self.send(&edges[0], self.mask);
                if pause == Pause::Barrier {
                    self.report_deadlock_at_barrier();
                }
                self.pause(pause);
                self.go_on(&[target]);
            }
            End::Branch { condition, .. } => match self.lanes(condition) {
                Lanes::Same(condition) => self.branch(condition, &edges),
                condition => self.part(condition, &edges),
            },
            End::Return => self.finish_row(),
            End::Trap => self.code.effect(Op::Trap),
            End::Unreachable => self.code.effect(Op::Unreachable),
        }
    }

    fn edge(&mut self, target: StepId) -> Edge {
        let program = self.program;
        let value_of = |&phi: &ValueId| (phi, self.lanes(program.incoming(phi, target, self.step)));
        Edge { target, values: program[target].phis.iter().map(value_of).collect() }
    }

    fn branch(&mut self, condition: ValueId, edges: &[Edge]) {
        let arms @ [if_true, if_false] = [(); 2].map(|()| self.code.new_block());
        self.code.effect(Op::BrCond { condition, if_true, if_false });
        for (arm, edge) in arms.into_iter().zip(edges) {
            self.code.switch_to(arm);
            self.send(edge, self.mask);
            self.go_on(&[edge.target]);
        }
    }

    fn part(&mut self, condition: Lanes, edges: &[Edge]) {
        let holds = condition.vector(&mut self.code);
        let fails = self.code.unary(UnaryKind::Not, holds, Promise::None);
        for (takers, edge) in [holds, fails].into_iter().zip(edges) {
            let mask = self.code.only_in(self.mask, takers);
            self.send(edge, mask);
        }
        self.go_on(&[edges[0].target, edges[1].target]);
    }

    fn send(&mut self, edge: &Edge, mut mask: ValueId) {
        let joins_others = self.plan.flow.waiting(self.step).contains(&edge.target);
        for &(phi, lanes) in &edge.values {
            self.write_value(phi, lanes, joins_others.then_some(mask));
        }
        if self.plan.flow.company(edge.target) != Company::Arrivals {
            return;
        }
        if joins_others {
            let others = self.read_mask(Variable::Arriving(edge.target));
            mask = self.code.combine(BinaryKind::Or, others, mask);
        }
        self.write_mask(Variable::Arriving(edge.target), mask);
    }

    fn go_on(&mut self, targets: &[StepId]) {
        let next = self.plan.flow.next(self.step, targets).expect("there is a target");
        self.code.branch(self.labels[next]);
    }
}

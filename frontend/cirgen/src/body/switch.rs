//! `switch`. The typed tree has labels among the statements; CIR wants each label to hold what follows it.

use chevronc_cir::{CaseKind, ConstantId, Op, TypeId};
use chevronc_sema::tree::{Statement, StatementKind, Switch};

use super::BodyGenerator;

pub fn is_case_label(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Case { .. } | StatementKind::Default)
}

fn single_value(statement: &Statement) -> Option<i128> {
    match statement.kind {
        StatementKind::Case { first, last } if first == last => Some(first),
        _ => None,
    }
}

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn switch(&mut self, switch: &Switch<'a>) {
        self.statements(switch.condition.declarations);
        let mut value = self.full_value(switch.condition.value);
        // An enumeration that is scoped is not promoted, and may be based on `bool`.
        if self.cursor.type_of(value) == TypeId::BOOL {
            value = self.convert(value, TypeId::S32);
        }
        let outer = self.switch_type.replace(self.cursor.type_of(value));
        let body = self.region(|this| this.statements(switch.body));
        self.switch_type = outer;
        self.build().effect(Op::Switch { value, body });
    }

    /// Generates statements that start with a label of the innermost switch.
    pub(super) fn cases(&mut self, mut statements: &[Statement<'a>]) {
        while let Some(label) = statements.first() {
            let label_count = statements.iter().map_while(single_value).count().max(1);
            let (labels, rest) = statements.split_at(label_count);
            let (held, rest) = rest.split_at(rest.iter().position(is_case_label).unwrap_or(rest.len()));
            self.located(label.at, |this| {
                let (kind, values) = this.case_values(labels);
                let body = this.region(|this| this.statements(held));
                this.build().effect(Op::Case { kind, values, body });
            });
            statements = rest;
        }
    }

    fn case_values(&mut self, labels: &[Statement]) -> (CaseKind, Box<[ConstantId]>) {
        let (kind, values) = match labels[0].kind {
            StatementKind::Case { first, last } if first != last => (CaseKind::Range, vec![first, last]),
            StatementKind::Case { first, .. } if labels.len() == 1 => (CaseKind::Equal, vec![first]),
            StatementKind::Case { .. } => (CaseKind::Anyof, labels.iter().filter_map(single_value).collect()),
            _ => (CaseKind::Default, Vec::new()),
        };
        let ty = self.switch_type.expect("sema allows a label only in a switch");
        (kind, values.into_iter().map(|value| self.unit.module.int_constant(ty, value)).collect())
    }
}

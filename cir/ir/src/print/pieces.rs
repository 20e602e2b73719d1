//! The pieces that the syntax of many operations shares.

use super::emit::List;
use super::{Emit, Printer, emit};
use crate::{Access, Atomicity, Operation, SlotRole, ValueId};

/// The type of a value.
pub(super) struct Of(pub ValueId);

impl Emit for Of {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, printer.body().type_of(self.0));
    }
}

/// `%value : type`
pub(super) struct Typed(pub ValueId);

impl Emit for Typed {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, self.0, " : ", Of(self.0));
    }
}

/// ` %a, %b`: all of an operation's operands.
pub(super) struct Operands<'a>(pub &'a Operation);

impl Emit for Operands<'_> {
    fn emit(self, printer: &mut Printer) {
        let operands = self.0.op.operands();
        emit!(printer, (!operands.is_empty()).then_some(" "), List(operands));
    }
}

/// ` : (operand types) -> result types`
pub(super) struct Signature<'a>(pub &'a Operation);

impl Emit for Signature<'_> {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, " : (", List(self.0.op.operands().into_iter().map(Of)), ") -> ");
        let results = List(self.0.results.iter().map(Of));
        match self.0.results.iter().len() {
            1 => emit!(printer, results),
            _ => emit!(printer, "(", results, ")"),
        }
    }
}

impl Emit for Atomicity {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, " ", self.order, " syncscope(", self.scope, ")");
    }
}

impl Emit for Access {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, self.deref.then_some(" deref"), self.volatile.then_some(" volatile"), self.align);
        if let Some(Atomicity { order, scope }) = self.atomicity {
            emit!(printer, " syncscope(", scope, ") atomic(", order, ")");
        }
    }
}

impl Emit for SlotRole {
    fn emit(self, printer: &mut Printer) {
        match self {
            SlotRole::Plain => {}
            SlotRole::Initialized => emit!(printer, " init"),
            SlotRole::Constant => emit!(printer, " init const"),
        }
    }
}

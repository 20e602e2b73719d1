//! The pieces that the syntax of many operations shares.

use super::emit::List;
use super::{Emit, Printer, emit};
use crate::{Access, AtomicHints, Atomicity, Operation, SlotRole, SyncScope, ValueId};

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
        emit!(printer, " ", self.order, ScopeOf(self));
    }
}

/// ` syncscope(scope)`
pub(super) struct ScopeOf(pub Atomicity);

impl Emit for ScopeOf {
    fn emit(self, printer: &mut Printer) {
        let Atomicity { scope, has_hip_scope, .. } = self.0;
        match SyncScope::OF_HIP.into_iter().find(|&(_, known)| has_hip_scope && known == scope) {
            Some((name, _)) => emit!(printer, " syncscope(", name, ")"),
            None => emit!(printer, " syncscope(", scope, ")"),
        }
    }
}

impl Emit for AtomicHints {
    fn emit(mut self, printer: &mut Printer) {
        let keys = self.entries().into_iter().filter(|(_, is_set)| **is_set).map(|(key, _)| key);
        emit!(printer, " {", List(keys), "}");
    }
}

impl Emit for Access {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, self.deref.then_some(" deref"), self.volatile.then_some(" volatile"), self.align);
        if let Some(atomicity) = self.atomicity {
            emit!(printer, ScopeOf(atomicity), " atomic(", atomicity.order, ")");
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

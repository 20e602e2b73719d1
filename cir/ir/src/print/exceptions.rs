//! The syntax of the operations that throw and catch.

use super::emit::List;
use super::pieces::{Of, Typed};
use super::{Printer, emit};
use crate::{ExceptionOp, Handler, Operation, TypeId};

impl Printer<'_> {
    pub(super) fn exception(&mut self, op: &ExceptionOp, operation: &Operation) {
        let result = operation.results.first().map(Of);
        match *op {
            ExceptionOp::Allocate { size } => emit!(self, "alloc.exception ", size, " -> ", result),
            ExceptionOp::Throw { object, type_info, destructor } => {
                emit!(self, "throw ", Typed(object), ", ", type_info, destructor.map(|name| (", ", name)));
            }
            ExceptionOp::Rethrow => emit!(self, "throw"),
            ExceptionOp::Try { body, ref handlers } => {
                emit!(self, "try ", body);
                handlers.iter().for_each(|&handler| self.handler(handler));
            }
            ExceptionOp::BeginCatch => emit!(self, "begin_catch : ", result),
            ExceptionOp::EndCatch => emit!(self, "end_catch"),
            ExceptionOp::TryCall { ref call, normal, unwind } => {
                emit!(self, "try_");
                self.call(call, (" ", List([normal, unwind])), operation);
            }
            ExceptionOp::LandingPad(ref clauses) => {
                emit!(self, "eh.inflight_exception", clauses.others.map(|others| (" ", others)));
                emit!(self, " [", List(clauses.type_infos.iter().copied()), "]");
            }
            ExceptionOp::Selector { type_info } => emit!(self, "eh.typeid ", type_info),
            ExceptionOp::Resume { exception, selector } => {
                emit!(self, "resume.flat ", exception, ", ", selector);
            }
        }
    }

    fn handler(&mut self, Handler { type_info, body }: Handler) {
        match type_info {
            Some(type_info) => {
                emit!(self, " catch [type #cir.global_view<", type_info, "> : !cir.ptr<", TypeId::U8, ">] ");
            }
            None => emit!(self, " catch all "),
        }
        emit!(self, body);
    }
}

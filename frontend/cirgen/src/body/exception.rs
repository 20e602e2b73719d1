//! `throw` and `try`.
//!
//! The device has neither. What a system header would throw there stops the kernel instead, so that the likes
//! of `std::array::at` serve both sides, and its handlers are left out. With `-fno-exceptions` the host is treated alike.

use chevronc_cir::{self as cir, Align, ExceptionOp, Op, TypeId, ValueId};
use chevronc_sema::tree::{Expression, ExpressionKind, Handler, Operand};

use super::{BodyGenerator, Cleanup, Place};
use crate::diag;

/// What `__cxa_allocate_exception` gives.
const EXCEPTION_ALIGN: Align = Align::new(16);

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn has_exceptions(&self) -> bool {
        self.unit.module.exceptions && !self.unit.is_device()
    }

    fn reject_exceptions(&mut self, keyword: diag::ExceptionKeyword) {
        if self.unit.is_device() {
            self.unit.reject_on_device(self.at, diag::DeviceException(keyword, self.unit.guard()));
        } else {
            self.unit.report(self.at, diag::ExceptionsDisabled(keyword));
        }
    }

    pub(super) fn throw(&mut self, exception: Option<Operand<'a>>) {
        if !self.has_exceptions() {
            if !self.program.unit.is_system(self.at) {
                self.reject_exceptions(diag::ExceptionKeyword::Throw);
            }
            return self.build().effect(Op::Trap);
        }
        let op = exception.map_or(ExceptionOp::Rethrow, |exception| self.prepare_throw(exception));
        self.build().effect(Op::Exception(op));
        self.build().effect(Op::Unreachable);
    }

    fn prepare_throw(&mut self, exception: Operand<'a>) -> ExceptionOp {
        let (ty, at) = (exception.ty, self.at);
        if self.unit.align_of(ty) > EXCEPTION_ALIGN {
            self.unit.report(at, diag::OveralignedException);
        }
        let (size, pointer) = (self.unit.size_of(ty), self.unit.lower_pointer_to(ty));
        let object = self.build().value(Op::Exception(ExceptionOp::Allocate { size }), pointer);
        self.all_or_nothing(|this| {
            this.undo_on_exception(Cleanup::FreeException(object));
            this.initialize(Place::new(object, EXCEPTION_ALIGN), exception);
        });
        let destructor =
            self.unit.destructor_of(ty).map(|destructor| self.unit.refer_to_function(destructor, at));
        ExceptionOp::Throw { object, type_info: self.unit.type_info(ty, at), destructor }
    }

    pub(super) fn try_if_handled(&mut self, body: impl FnOnce(&mut Self), handlers: &[Handler<'a>]) {
        if handlers.is_empty() { body(self) } else { self.try_statement(body, handlers) }
    }

    pub(super) fn try_statement(&mut self, body: impl FnOnce(&mut Self), handlers: &[Handler<'a>]) {
        if !self.has_exceptions() && self.program.unit.is_system(self.at) {
            return self.scope(body);
        }
        if !self.has_exceptions() {
            return self.reject_exceptions(diag::ExceptionKeyword::Try);
        }
        let body = self.scoped_region(body);
        let handlers = handlers.iter().map(|handler| self.handler(handler)).collect();
        self.build().effect(Op::Exception(ExceptionOp::Try { body, handlers }));
    }

    fn handler(&mut self, handler: &Handler<'a>) -> cir::Handler {
        let body = self.scoped_region(|this| {
            this.caught =
                Some(this.build().value(Op::Exception(ExceptionOp::BeginCatch), TypeId::VOID_POINTER));
            this.open_cleanup(Cleanup::EndCatch, None);
            let (copy, rest) = handler.body.split_at(handler.copy_can_throw.into());
            if handler.copy_can_throw {
                let is_copying = this.raised_flag("catch.copying");
                this.open_cleanup_of_kind(Cleanup::Terminate, Some(is_copying), cir::CleanupKind::Eh);
                this.statements(copy);
                this.set_flag(is_copying, false);
            }
            this.statements(rest);
        });
        cir::Handler { type_info: handler.ty.map(|ty| self.unit.type_info(ty, self.at)), body }
    }

    /// A `throw` in an arm of a conditional, or a caught pointer.
    pub(super) fn exception_value(&mut self, prvalue: &Expression<'a>) -> ValueId {
        let ty = self.unit.lower_type(prvalue.ty);
        self.exception_as(prvalue, ty)
    }

    /// A `throw` in an arm of a conditional, or a caught object.
    pub(super) fn exception_place(&mut self, glvalue: &Expression<'a>) -> Place {
        let pointer = self.unit.lower_pointer_to(glvalue.ty);
        Place::new(self.exception_as(glvalue, pointer), self.unit.align_of(glvalue.ty))
    }

    fn exception_as(&mut self, expression: &Expression<'a>, ty: TypeId) -> ValueId {
        if let ExpressionKind::Throw(exception) = expression.kind {
            self.throw(exception);
            return self.build().zero(ty);
        }
        let caught = self.caught.expect("only a handler's variable is made of the exception");
        self.build().bitcast(caught, ty)
    }
}

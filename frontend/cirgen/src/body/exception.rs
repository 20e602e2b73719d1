//! `throw` and `try`.

use chevronc_cir::ValueId;
use chevronc_sema::tree::{Block, Expression, Handler, Operand};

use super::{BodyGenerator, Place};

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn throw(&mut self, _exception: Option<Operand<'a>>) {
        self.unit.report(self.at, "exceptions are not supported");
    }

    pub(super) fn try_statement(&mut self, _body: Block<'a>, _handlers: &[Handler<'a>]) {
        self.throw(None);
    }

    /// A `throw` in an arm of a conditional, or a handler's exception, as a scalar prvalue.
    pub(super) fn exception_value(&mut self, prvalue: &Expression<'a>) -> ValueId {
        let place = self.exception_place(prvalue);
        self.load(place)
    }

    /// The same as a glvalue.
    pub(super) fn exception_place(&mut self, glvalue: &Expression<'a>) -> Place {
        self.throw(None);
        self.slot(glvalue.ty, "exception")
    }
}

//! The types of the operations that throw and catch, and the edges that lead to landing pads.

use super::expectations::Typing;
use super::{Check, require};
use crate::{BlockId, Body, ExceptionOp, Op, Stage, TypeId};

impl Typing<'_> {
    pub(super) fn exception(&self, op: &ExceptionOp) -> Check<TypeId> {
        let module = self.verifier.module;
        require!(!module.is_device(), "device code has no exceptions");
        require!(op.is_flat() || module.stage != Stage::Flat, "the operation remains at the flat stage");
        let mut symbols = Vec::new();
        op.for_each_symbol(|&symbol| symbols.push(symbol));
        symbols.into_iter().try_for_each(|symbol| self.verifier.referenced(symbol).map(drop))?;
        Ok(match *op {
            ExceptionOp::Allocate { .. } | ExceptionOp::BeginCatch => {
                self.pointer(self.stated).map(|_| self.stated)?
            }
            ExceptionOp::Throw { object, .. } => self.pointee(object).map(|_| TypeId::VOID)?,
            ExceptionOp::Try { ref handlers, .. } => {
                require!(module.exceptions, "'cir.try' needs 'exceptions = true' in the module's options");
                let all_are_reached =
                    handlers.iter().rev().skip(1).all(|handler| handler.type_info.is_some());
                require!(all_are_reached, "'catch all' is not the last handler");
                TypeId::VOID
            }
            ExceptionOp::Rethrow | ExceptionOp::EndCatch => TypeId::VOID,
            ExceptionOp::TryCall { ref call, .. } => {
                require!(module.stage != Stage::Source, "'cir.try_call' comes after the calling convention");
                self.call(call)?
            }
            ExceptionOp::LandingPad(ref clauses) => {
                require!(
                    clauses.catches() || clauses.others.is_some(),
                    "no exception stops at the landing pad"
                );
                TypeId::VOID_POINTER
            }
            ExceptionOp::Selector { .. } => TypeId::U32,
            ExceptionOp::Resume { exception, selector } => {
                self.has("the exception", exception, TypeId::VOID_POINTER)?;
                self.has("the selector", selector, TypeId::U32).map(|()| TypeId::VOID)?
            }
        })
    }
}

/// A call unwinds to a landing pad, and nothing else leads to one.
pub(super) fn check_unwinding(body: &Body, terminator: &Op) -> Check {
    let is_pad = |block: BlockId| {
        let first = body[block].ops.first().map(|&first| &body[first].op);
        matches!(first, Some(Op::Exception(ExceptionOp::LandingPad(_))))
    };
    let mut targets = terminator.successors();
    if let Op::Exception(ExceptionOp::TryCall { .. }) = terminator {
        require!(targets.pop().is_some_and(is_pad), "a call unwinds to a block that is no landing pad");
    }
    require!(!targets.into_iter().any(is_pad), "a branch leads to a landing pad");
    Ok(())
}

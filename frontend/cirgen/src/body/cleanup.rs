//! Cleanups: what must run when control leaves a scope or a full-expression, by whichever way.
//!
//! A cleanup wraps the rest of its region in a `cir.cleanup.scope`, so `break`, `goto` and `return` need not
//! know about it. A temporary in one arm of a conditional outlives the arm's region, so its cleanup wraps the
//! whole conditional, and runs only if the arm has raised a flag.

use chevronc_cir::{Access, Align, CleanupKind, ExceptionOp, Op, Position, SlotRole, TypeId, ValueId};
use chevronc_sema::tree::{Expression, FunctionId, Lifetime, Type};

use super::aggregate::Count;
use super::allocation::Deallocation;
use super::unfinished::Elements;
use super::{BodyGenerator, Invocation, Place};

#[derive(Clone)]
pub enum Cleanup {
    /// Frees a variable-length array, given the stack pointer from before it.
    RestoreStack(ValueId),
    Destroy(Place, Type),
    /// Destroys a variable-length array, given how many fixed-size elements it has.
    DestroyElements(Place, Type, ValueId),
    EndCatch,
    /// Calls the function of a `cleanup` attribute with its variable's address.
    Call(FunctionId, ValueId),

    // These undo what an exception has interrupted.
    DestroyFinished(Elements),
    /// Destroys the elements from the first up to one whose destructor has thrown.
    DestroyBefore(Place, Type, ValueId),
    Terminate,
    Deallocate(Deallocation),
    FreeException(ValueId),
    /// Lets a static variable be initialised again, given its guard.
    AbortGuard(ValueId),
}

#[derive(Clone)]
struct Guarded {
    cleanup: Cleanup,
    /// A slot that holds whether to run it. With none, it always runs.
    flag: Option<ValueId>,
}

#[derive(Default)]
pub struct Cleanups {
    /// Those whose `cir.cleanup.scope` is being filled, each with the position to return to.
    open: Vec<(Guarded, CleanupKind, Position)>,
    expression: FullExpression,
}

#[derive(Default)]
struct FullExpression {
    /// Inside a conditional: the temporaries that its arms have made so far.
    conditional: Option<Vec<(Guarded, Lifetime)>>,
    /// Temporaries that live to the end of the block.
    extended: Vec<Guarded>,
}

impl Cleanups {
    pub fn depth(&self) -> usize {
        self.open.len()
    }
}

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn open_cleanup(&mut self, cleanup: Cleanup, flag: Option<ValueId>) {
        let kind = if self.has_exceptions() { CleanupKind::All } else { CleanupKind::Normal };
        self.open_cleanup_of_kind(cleanup, flag, kind);
    }

    pub(super) fn open_cleanup_of_kind(
        &mut self,
        cleanup: Cleanup,
        flag: Option<ValueId>,
        kind: CleanupKind,
    ) {
        let outer = self.cursor.enter_region();
        self.cleanups.open.push((Guarded { cleanup, flag }, kind, outer));
    }

    /// Closes cleanups, innermost first, until `depth` of them are open.
    pub(super) fn close_cleanups(&mut self, depth: usize) {
        for (Guarded { cleanup, flag }, kind, outer) in self.cleanups.open.split_off(depth).into_iter().rev()
        {
            let body = self.build().leave_region(outer);
            let cleanup = self.region(|this| match flag {
                None => this.run_cleanup(cleanup),
                Some(flag) => {
                    let is_raised = this.build().load(flag, Access::NATURAL);
                    this.when(is_raised, |this| this.run_cleanup(cleanup));
                }
            });
            self.build().effect(Op::CleanupScope { body, cleanup, kind });
        }
    }

    fn run_cleanup(&mut self, cleanup: Cleanup) {
        match cleanup {
            Cleanup::RestoreStack(saved) => self.build().effect(Op::StackRestore { saved }),
            Cleanup::Destroy(object, ty) => self.destroy(object, ty),
            Cleanup::DestroyElements(first, ty, length) => {
                self.destroy_elements(first, ty, length, Count::Any)
            }
            Cleanup::EndCatch => self.build().effect(Op::Exception(ExceptionOp::EndCatch)),
            Cleanup::Call(function, address) => {
                let Invocation { callee, signature, .. } = self.invocation_of(function);
                let parameter = self.unit.lower_type(signature.parameters[0]);
                let address = self.convert(address, parameter);
                let signature = self.unit.lower_signature(signature, Some(function));
                self.emit_call(callee, signature, vec![address]);
            }
            Cleanup::DestroyFinished(elements) => self.destroy_finished(elements),
            Cleanup::DestroyBefore(first, class, end) => {
                self.destroy_range(first, class, end, Count::Any, false)
            }
            Cleanup::Terminate => _ = self.call_runtime("_ZSt9terminatev", &[], TypeId::VOID),
            Cleanup::Deallocate(deallocation) => self.deallocate(deallocation),
            Cleanup::FreeException(object) => {
                let object = self.convert(object, TypeId::VOID_POINTER);
                self.call_runtime("__cxa_free_exception", &[object], TypeId::VOID);
            }
            Cleanup::AbortGuard(guard) => _ = self.call_runtime("__cxa_guard_abort", &[guard], TypeId::VOID),
        }
    }

    /// Runs `generate`, and then destroys the temporaries that it made.
    pub fn full_expression(&mut self, generate: impl FnOnce(&mut Self)) {
        let depth = self.cleanups.depth();
        let outer = std::mem::take(&mut self.cleanups.expression);
        generate(self);
        self.close_cleanups(depth);
        for Guarded { cleanup, flag } in std::mem::replace(&mut self.cleanups.expression, outer).extended {
            self.open_cleanup(cleanup, flag);
        }
    }

    /// The value of a full-expression. It leaves the cleanups' regions, if there are any, through memory.
    pub(super) fn full_value(&mut self, prvalue: &Expression<'a>) -> ValueId {
        let depth = self.cleanups.depth();
        let (mut value, mut slot) = (None, None);
        self.full_expression(|this| {
            let computed = *value.insert(this.value(prvalue));
            if this.cleanups.depth() > depth {
                let spill = *slot.insert(this.slot(prvalue.ty, "tmp"));
                this.store(computed, spill);
            }
        });
        slot.map(|slot| self.load(slot)).or(value).expect("the expression has been generated")
    }

    pub(super) fn clean_up_temporary(&mut self, cleanup: Cleanup, lifetime: Lifetime) {
        let flag = self.cleanups.expression.conditional.is_some().then(|| self.raised_flag("cleanup.cond"));
        match &mut self.cleanups.expression.conditional {
            Some(waiting) => waiting.push((Guarded { cleanup, flag }, lifetime)),
            None => self.start_lifetime(Guarded { cleanup, flag }, lifetime),
        }
    }

    fn start_lifetime(&mut self, guarded: Guarded, lifetime: Lifetime) {
        match lifetime {
            Lifetime::FullExpression => self.open_cleanup(guarded.cleanup, guarded.flag),
            Lifetime::Block => {
                // Its own cleanup starts only after the full-expression, the rest of which may throw.
                if self.has_exceptions() {
                    self.open_cleanup_of_kind(guarded.cleanup.clone(), guarded.flag, CleanupKind::Eh);
                }
                self.cleanups.expression.extended.push(guarded);
            }
        }
    }

    /// Builds regions that may not run. The operation that holds them must be appended next.
    pub fn conditionally<T>(&mut self, build_regions: impl FnOnce(&mut Self) -> T) -> T {
        if self.cleanups.expression.conditional.is_some() {
            return build_regions(self);
        }
        self.cleanups.expression.conditional = Some(Vec::new());
        let regions = build_regions(self);
        let waiting = self.cleanups.expression.conditional.take().unwrap_or_default();
        for flag in waiting.iter().filter_map(|(guarded, _)| guarded.flag) {
            self.set_flag(flag, false);
        }
        for (guarded, lifetime) in waiting {
            self.start_lifetime(guarded, lifetime);
        }
        regions
    }

    /// A new `bool` slot, set to true here.
    pub(super) fn raised_flag(&mut self, name: &str) -> ValueId {
        let flag = self.raw_slot(TypeId::BOOL, name, Align::ONE, SlotRole::Plain);
        self.set_flag(flag, true);
        flag
    }

    pub fn set_flag(&mut self, flag: ValueId, value: bool) {
        let value = self.build().bool(value);
        self.build().store(value, flag, Access::NATURAL);
    }
}

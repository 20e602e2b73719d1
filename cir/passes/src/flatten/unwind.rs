//! The way of an exception through a function: from a call to a landing pad, through cleanups, to a handler.
//!
//! Each construct that an exception must stop at is a *stop*. Its code is made only if a call in it may throw,
//! and stands at the function's end, apart from the normal path. A cleanup's code is copied for that, so the
//! normal path is what it would be with no exceptions.

use chevronc_cir::{
    BlockId, Clauses, ExceptionOp, Handler, Op, OpId, Predicate, RegionId, SymbolId, TypeId, Unmatched,
    ValueId,
};

use super::{Exit, Flattener};

pub struct Stop {
    /// Those of this stop and of all around it.
    clauses: Clauses,
    /// Where an exception arrives, from `pad` or from a stop further in. It takes an [`InFlight`].
    entry: Option<BlockId>,
    pad: Option<BlockId>,
}

#[derive(Clone, Copy)]
pub struct InFlight {
    exception: ValueId,
    selector: ValueId,
}

const IN_FLIGHT_TYPES: [TypeId; 2] = [TypeId::VOID_POINTER, TypeId::U32];

impl Flattener<'_, '_> {
    /// Places a call, which ends its block if an exception from it must stop in this function.
    pub(super) fn call(&mut self, op: OpId) {
        self.rewriter.place(op);
        if self.throwers.is_some_and(|throwers| throwers.may_throw(&self.rewriter.body[op].op)) {
            self.watch_last_call();
        }
    }

    fn watch_last_call(&mut self) {
        let Some(stop) = self.stops.last_mut() else { return };
        let unwind = *stop.pad.get_or_insert_with(|| self.rewriter.new_block());
        let normal = self.rewriter.new_block();
        let block = self.rewriter.position.block;
        let last = *self.rewriter.body[block].ops.last().expect("a call has just been placed");
        let op = &mut self.rewriter.body[last].op;
        let Op::Call(call) = std::mem::replace(op, Op::Unreachable) else { unreachable!("it is a call") };
        *op = Op::Exception(ExceptionOp::TryCall { call, normal, unwind });
        self.start(normal);
    }

    pub(super) fn exception(&mut self, op: OpId, exception: ExceptionOp) {
        match exception {
            ExceptionOp::Try { body, handlers } => self.try_and_catch(body, &handlers),
            ExceptionOp::Allocate { size } => {
                let size = self.rewriter.int(TypeId::U64, size.into());
                self.address_from_runtime(op, "__cxa_allocate_exception", size);
            }
            ExceptionOp::Throw { object, type_info, destructor } => {
                let object = self.rewriter.bitcast(object, TypeId::VOID_POINTER);
                let arguments =
                    [object, self.address_or_null(Some(type_info)), self.address_or_null(destructor)];
                self.call_throwing_runtime("__cxa_throw", &arguments);
            }
            ExceptionOp::Rethrow => self.call_throwing_runtime("__cxa_rethrow", &[]),
            ExceptionOp::BeginCatch => {
                let caught = self.caught.expect("the verifier checks that it is in a handler");
                self.address_from_runtime(op, "__cxa_begin_catch", caught.exception);
            }
            ExceptionOp::EndCatch => self.call_throwing_runtime("__cxa_end_catch", &[]),
            _ => self.rewriter.place(op),
        }
    }

    fn address_from_runtime(&mut self, op: OpId, function: &str, argument: ValueId) {
        let address = self.rewriter.call_library(function, &[argument], TypeId::VOID_POINTER);
        let ty = self.rewriter.type_of(self.rewriter.body.result(op));
        let address = self.rewriter.bitcast(address.expect("it returns a pointer"), ty);
        self.rewriter.replace_result(op, address);
    }

    fn call_throwing_runtime(&mut self, function: &str, arguments: &[ValueId]) {
        self.rewriter.call_library(function, arguments, TypeId::VOID);
        self.watch_last_call();
    }

    fn address_or_null(&mut self, symbol: Option<SymbolId>) -> ValueId {
        let Some(symbol) = symbol else { return self.rewriter.zero(TypeId::VOID_POINTER) };
        let address = self.rewriter.get_global(symbol);
        self.rewriter.bitcast(address, TypeId::VOID_POINTER)
    }

    /// Lays out code that no exception may leave.
    pub(super) fn or_terminate(&mut self, lay_out: impl FnOnce(&mut Self)) {
        let clauses = Clauses { type_infos: Vec::new(), others: Some(Unmatched::Terminate) };
        self.with_stop(clauses, lay_out, |this, in_flight| {
            // Catching it lets the terminate handler say what it was.
            this.rewriter.call_library("__cxa_begin_catch", &[in_flight.exception], TypeId::VOID_POINTER);
            this.rewriter.call_library("_ZSt9terminatev", &[], TypeId::VOID);
            this.rewriter.effect(Op::Unreachable);
        });
    }

    /// Lays out code that an exception leaves by way of a copy of `cleanup`.
    pub(super) fn with_unwinding_cleanup(&mut self, cleanup: RegionId, lay_out: impl FnOnce(&mut Self)) {
        let mut clauses = self.outer_clauses();
        clauses.others.get_or_insert(Unmatched::Cleanup);
        self.with_stop(clauses, lay_out, |this, in_flight| {
            let (cleanup, onward) = (this.rewriter.body.copy_region(cleanup), this.rewriter.new_block());
            this.enter(cleanup);
            this.or_terminate(|this| this.region(cleanup, this.yield_to(onward)));
            this.start(onward);
            this.unwind_further(in_flight);
        });
    }

    fn try_and_catch(&mut self, body: RegionId, handlers: &[Handler]) {
        let end = self.rewriter.new_block();
        let exit = self.yield_to(end);
        let mut clauses = match handlers.last() {
            Some(Handler { type_info: None, .. }) => {
                Clauses { type_infos: Vec::new(), others: Some(Unmatched::CatchAll) }
            }
            _ => self.outer_clauses(),
        };
        clauses.type_infos.splice(0..0, handlers.iter().filter_map(|handler| handler.type_info));
        self.enter(body);
        if handlers.is_empty() {
            self.region(body, exit);
        } else {
            self.with_stop(
                clauses,
                |this| this.region(body, exit),
                |this, in_flight| this.choose_handler(handlers, in_flight, exit),
            );
        }
        self.start(end);
    }

    fn choose_handler(&mut self, handlers: &[Handler], in_flight: InFlight, exit: Exit) {
        let outer = self.caught.replace(in_flight);
        for &Handler { type_info, body } in handlers {
            let (if_true, if_false) = (self.entry_of(body), self.rewriter.new_block());
            let terminator =
                type_info.map_or(Op::Br { target: if_true, arguments: [].into() }, |type_info| {
                    let selector =
                        self.rewriter.value(Op::Exception(ExceptionOp::Selector { type_info }), TypeId::U32);
                    let condition = self.rewriter.compare(Predicate::Eq, in_flight.selector, selector);
                    Op::BrCond { condition, if_true, if_false }
                });
            self.rewriter.effect(terminator);
            self.region(body, exit);
            self.start(if_false);
        }
        self.caught = outer;
        self.unwind_further(in_flight);
    }

    fn outer_clauses(&self) -> Clauses {
        self.stops.last().map(|stop| stop.clauses.clone()).unwrap_or_default()
    }

    /// Runs `lay_out`, which ends its last block. If an exception may come out of that code, runs `receive`.
    fn with_stop(
        &mut self,
        clauses: Clauses,
        lay_out: impl FnOnce(&mut Self),
        receive: impl FnOnce(&mut Self, InFlight),
    ) {
        if self.throwers.is_none() {
            return lay_out(self);
        }
        let location = self.rewriter.location;
        self.stops.push(Stop { clauses, entry: None, pad: None });
        lay_out(self);

        let normal_path = std::mem::take(&mut self.order);
        self.rewriter.location = location;
        self.fill_landing_pad();
        if let Some(entry) = self.stops.pop().and_then(|stop| stop.entry) {
            let [exception, selector] = IN_FLIGHT_TYPES.map(|ty| self.rewriter.body.add_parameter(entry, ty));
            self.start(entry);
            receive(self, InFlight { exception, selector });
        }
        self.unwinding_paths.extend(std::mem::replace(&mut self.order, normal_path));
    }

    fn fill_landing_pad(&mut self) {
        let Some(Stop { pad: Some(pad), clauses, .. }) = self.stops.last_mut() else { return };
        let (pad, op) = (*pad, ExceptionOp::LandingPad(Box::new(std::mem::take(clauses))));
        self.start(pad);
        let op = self.rewriter.append(Op::Exception(op), &IN_FLIGHT_TYPES);
        let results = self.rewriter.body[op].results;
        let [exception, selector] = [0, 1].map(|index| results.get(index).expect("it has two results"));
        self.unwind_further(InFlight { exception, selector });
    }

    /// Ends the current block with a jump to the innermost stop, or out of the function.
    fn unwind_further(&mut self, InFlight { exception, selector }: InFlight) {
        let terminator = match self.stops.last_mut() {
            Some(stop) => Op::Br {
                target: *stop.entry.get_or_insert_with(|| self.rewriter.new_block()),
                arguments: [exception, selector].into(),
            },
            None => Op::Exception(ExceptionOp::Resume { exception, selector }),
        };
        self.rewriter.effect(terminator);
    }
}

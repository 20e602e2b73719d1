//! Turns structured control flow into one region of blocks and branches.
//!
//! Afterwards every block is reachable, blocks stand in source order, and slots of a fixed size are at the top
//! of the entry block. Operations are moved, and only a cleanup is ever copied: once, for exceptions.

mod cleanup;
mod switch;
mod throwers;

mod unwind;

use chevronc_cir::{
    BlockId, Body, CastKind, CleanupKind, ConstantValue, Displacement, FunctionFlag, GlobalView, Module,
    Name, Op, OpId, RegionId, SymbolId, TypeId, ValueId, VttSource,
};
use cleanup::{Cleanup, Destination};
use rustc_hash::{FxHashMap, FxHashSet};
use switch::Cases;
use throwers::Throwers;

use unwind::{InFlight, Stop};

use crate::support::rewrite::{Rewriter, any_op, edit, for_each_body};
use crate::support::tidy::tidy;

pub fn flatten_module(module: &mut Module) {
    let throwers = Throwers::of(module);
    for_each_body(module, |module, id, body| {
        let mut body =
            edit(module, body, |rewriter| Flattener::new(rewriter, throwers.as_ref()).function(id));
        tidy(&mut body);
        body
    });
}

pub fn is_flat(module: &Module) -> bool {
    let is_structured = |op: &Op| match op {
        Op::Goto { .. } | Op::Label { .. } | Op::VttAddressPoint { .. } => true,
        Op::Exception(op) => !op.is_flat(),
        _ => !op.regions().is_empty(),
    };
    !any_op(module, is_structured)
}

/// Where a region's own terminators go.
#[derive(Clone, Copy)]
enum Exit {
    /// The function's region has none.
    None,
    Yield(Destination),
    Condition {
        body: BlockId,
        end: BlockId,
    },
}

struct Label {
    block: BlockId,
    /// How many labels had been passed before this one, once it has been passed.
    rank: Option<usize>,
}

struct Flattener<'r, 'm> {
    rewriter: &'r mut Rewriter<'m>,
    /// The finished function's blocks.
    order: Vec<BlockId>,
    /// Slots, and the casts that make their addresses generic. A jump may bypass the place where they stand.
    hoisted: Vec<OpId>,
    slots: FxHashSet<ValueId>,
    breaks: Vec<Destination>,
    continues: Vec<Destination>,
    switches: Vec<Cases>,
    cleanups: Vec<Cleanup>,
    labels: FxHashMap<Name, Label>,
    labels_passed: usize,
    /// Holds the function's result while cleanups run.
    result_slot: Option<ValueId>,

    throwers: Option<&'r Throwers>,
    stops: Vec<Stop>,
    /// The blocks that only an exception leads to.
    unwinding_paths: Vec<BlockId>,
    /// What the innermost handler has been given.
    caught: Option<InFlight>,
}

impl<'r, 'm> Flattener<'r, 'm> {
    fn new(rewriter: &'r mut Rewriter<'m>, throwers: Option<&'r Throwers>) -> Self {
        Flattener {
            rewriter,
            order: Vec::new(),
            hoisted: Vec::new(),
            slots: FxHashSet::default(),
            breaks: Vec::new(),
            continues: Vec::new(),
            switches: Vec::new(),
            cleanups: Vec::new(),
            labels: FxHashMap::default(),
            labels_passed: 0,
            result_slot: None,
            throwers,
            stops: Vec::new(),
            unwinding_paths: Vec::new(),
            caught: None,
        }
    }

    fn function(mut self, id: SymbolId) {
        let entry = self.rewriter.body.entry();
        let symbol = &self.rewriter.module.symbols[id];
        if symbol.as_function().is_some_and(|function| function.attributes.has(FunctionFlag::NoThrow)) {
            self.rewriter.location = symbol.location;
            self.or_terminate(|this| this.region(Body::ROOT, Exit::None));
        } else {
            self.region(Body::ROOT, Exit::None);
        }
        self.order.append(&mut self.unwinding_paths);
        self.rewriter.body[entry].ops.splice(0..0, self.hoisted);
        self.rewriter.body[Body::ROOT].blocks = self.order;
    }

    /// Lays out a region's blocks. The caller has made the branch to the first.
    fn region(&mut self, region: RegionId, exit: Exit) {
        for block in self.rewriter.body[region].blocks.clone() {
            let ops = std::mem::take(&mut self.rewriter.body[block].ops);
            self.start(block);
            for op in ops {
                self.rewriter.location = self.rewriter.body[op].location;
                self.operation(op, exit);
            }
        }
    }

    fn operation(&mut self, op: OpId, exit: Exit) {
        match (&self.rewriter.body[op].op, exit) {
            (Op::Alloca { count: None, .. }, _) => self.hoist(op),
            (Op::Cast { kind: CastKind::AddressSpace, operand }, _) if self.slots.contains(operand) => {
                self.hoist(op);
            }
            (&Op::Scope { body }, _) => self.scope(op, body),
            (&Op::CleanupScope { body, cleanup, kind: CleanupKind::Eh }, _) => {
                self.exception_cleanup_scope(body, cleanup)
            }
            (&Op::CleanupScope { body, cleanup, kind }, _) => {
                self.hoist_from_cleanup(cleanup);
                self.cleanup_scope(body, cleanup, kind)
            }
            (&Op::VttAddressPoint { table, offset }, _) => self.vtt_entry(op, table, offset),
            (Op::Call(_), _) => self.call(op),
            (Op::Exception(exception), _) => self.exception(op, exception.clone()),
            (&Op::If { condition, then, otherwise }, _) => self.choice(op, condition, then, otherwise),
            (&Op::Ternary { condition, if_true, if_false }, _) => {
                self.choice(op, condition, if_true, Some(if_false));
            }
            (&Op::While { condition, body }, _) => self.loop_testing_first(condition, body, None),
            (&Op::For { condition, body, step }, _) => self.loop_testing_first(condition, body, Some(step)),
            (&Op::DoWhile { body, condition }, _) => self.loop_testing_last(body, condition),
            (&Op::Switch { value, body }, _) => self.switch(value, body),
            (&Op::Case { kind, ref values, body }, _) => {
                self.add_case(kind, values.to_vec(), body);
                self.scope(op, body);
            }
            (&Op::Label { name }, _) => self.label(name),
            (&Op::Yield { value }, Exit::Yield(destination)) => self.leave(destination, value),
            (&Op::Condition { condition }, Exit::Condition { body, end }) => {
                self.rewriter.effect(Op::BrCond { condition, if_true: body, if_false: end });
            }
            (Op::Break, _) => self.leave(innermost(&self.breaks), None),
            (Op::Continue, _) => self.leave(innermost(&self.continues), None),
            (&Op::Goto { label }, _) => self.leave(Destination::Label(label), None),
            (&Op::Return { value }, _) if !self.cleanups.is_empty() => self.return_through_cleanups(value),
            _ => self.rewriter.place(op),
        }
    }

    fn hoist(&mut self, op: OpId) {
        self.slots.insert(self.rewriter.body.result(op));
        self.hoisted.push(op);
    }

    /// A cleanup and its copy for exceptions share their slots, which go before the others, as upstream's do.
    fn hoist_from_cleanup(&mut self, cleanup: RegionId) {
        let entry = self.entry_of(cleanup);
        let body = &mut self.rewriter.body;
        let count = body[entry]
            .ops
            .iter()
            .take_while(|&&op| matches!(body[op].op, Op::Alloca { count: None, .. }))
            .count();
        let slots: Vec<_> = body[entry].ops.drain(..count).collect();
        self.slots.extend(slots.iter().map(|&op| body.result(op)));
        self.hoisted.splice(0..0, slots);
    }

    fn vtt_entry(&mut self, op: OpId, table: VttSource, offset: u32) {
        let rewriter = &mut *self.rewriter;
        let entry = match table {
            VttSource::Symbol(symbol) => {
                let view = GlobalView { symbol, displacement: Displacement::Path([offset.into()].into()) };
                let ty = rewriter.type_of(rewriter.body.result(op));
                let entry = rewriter.module.constants.intern(ty, ConstantValue::GlobalView(view));
                rewriter.constant(entry)
            }
            VttSource::Address(first) => {
                let offset = rewriter.int(TypeId::S64, offset.into());
                rewriter.ptr_stride(first, offset)
            }
        };
        rewriter.replace_result(op, entry);
    }

    fn scope(&mut self, op: OpId, body: RegionId) {
        let end = self.block_for_result(op);
        self.enter(body);
        self.region(body, self.yield_to(end));
        self.start(end);
    }

    fn choice(&mut self, op: OpId, condition: ValueId, then: RegionId, otherwise: Option<RegionId>) {
        let end = self.block_for_result(op);
        let if_true = self.entry_of(then);
        let if_false = otherwise.map_or(end, |region| self.entry_of(region));
        self.rewriter.effect(Op::BrCond { condition, if_true, if_false });
        for region in std::iter::once(then).chain(otherwise) {
            self.region(region, self.yield_to(end));
        }
        self.start(end);
    }

    fn loop_testing_first(&mut self, condition: RegionId, body: RegionId, step: Option<RegionId>) {
        let end = self.rewriter.new_block();
        self.enter(condition);
        self.region(condition, Exit::Condition { body: self.entry_of(body), end });
        self.loop_body(body, self.entry_of(step.unwrap_or(condition)), end);
        if let Some(step) = step {
            self.region(step, self.yield_to(self.entry_of(condition)));
        }
        self.start(end);
    }

    fn loop_testing_last(&mut self, body: RegionId, condition: RegionId) {
        let end = self.rewriter.new_block();
        self.enter(body);
        self.loop_body(body, self.entry_of(condition), end);
        self.region(condition, Exit::Condition { body: self.entry_of(body), end });
        self.start(end);
    }

    fn loop_body(&mut self, body: RegionId, next: BlockId, end: BlockId) {
        self.breaks.push(self.destination(end));
        self.continues.push(self.destination(next));
        self.region(body, self.yield_to(next));
        self.continues.pop();
        self.breaks.pop();
    }

    fn label(&mut self, name: Name) {
        let rank = self.labels_passed;
        self.labels_passed += 1;
        let label = self.label_named(name);
        label.rank = Some(rank);
        let block = label.block;
        self.rewriter.branch(block);
        self.start(block);
    }

    fn label_named(&mut self, name: Name) -> &mut Label {
        self.labels.entry(name).or_insert_with(|| Label { block: self.rewriter.new_block(), rank: None })
    }

    /// The block that follows `op`. It takes over the operation's result as its parameter.
    fn block_for_result(&mut self, op: OpId) -> BlockId {
        let block = self.rewriter.new_block();
        self.rewriter.body[block].parameters = self.rewriter.body[op].results.iter().collect();
        block
    }

    fn start(&mut self, block: BlockId) {
        self.order.push(block);
        self.rewriter.switch_to(block);
    }

    fn enter(&mut self, region: RegionId) {
        let entry = self.entry_of(region);
        self.rewriter.branch(entry);
    }

    fn entry_of(&self, region: RegionId) -> BlockId {
        self.rewriter.body[region].blocks[0]
    }

    fn destination(&self, block: BlockId) -> Destination {
        Destination::Block { block, depth: self.cleanups.len() }
    }

    fn yield_to(&self, block: BlockId) -> Exit {
        Exit::Yield(self.destination(block))
    }
}

fn innermost(destinations: &[Destination]) -> Destination {
    *destinations.last().expect("the verifier checks that a jump has a target")
}

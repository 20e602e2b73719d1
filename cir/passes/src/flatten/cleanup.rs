//! Jumps, and the cleanups that they pass on their way.
//!
//! A cleanup's code exists once. Every exit from its scope branches there with a number for its destination,
//! and a switch at the cleanup's end sends it on, perhaps into the next cleanup.

use chevronc_cir::{Access, BlockId, CleanupKind, Location, Name, Op, RegionId, TypeId, ValueId};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Exit, Flattener};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Destination {
    /// A block that lies within `depth` cleanup scopes.
    Block {
        block: BlockId,
        depth: usize,
    },
    Label(Name),
    Return,
}

/// A block that lacks its terminator, because the cleanup that it must run has not been laid out.
struct Departure {
    block: BlockId,
    location: Location,
    destination: Destination,
}

pub struct Cleanup {
    departures: Vec<Departure>,
    /// Labels of this rank and later ones, if passed by the scope's end, are inside it.
    first_label: usize,
}

impl Flattener<'_, '_> {
    /// Ends the current block with a jump. A yielded value never passes a cleanup.
    pub(super) fn leave(&mut self, destination: Destination, value: Option<ValueId>) {
        let depth = self.cleanups.len();
        let stays_inside = matches!(destination, Destination::Block { depth: inside, .. } if inside == depth);
        match self.cleanups.last_mut() {
            Some(cleanup) if !stays_inside => cleanup.departures.push(Departure {
                block: self.rewriter.position.block,
                location: self.rewriter.location,
                destination,
            }),
            _ => self.arrive(destination, value),
        }
    }

    fn arrive(&mut self, destination: Destination, value: Option<ValueId>) {
        let terminator = match destination {
            Destination::Block { block, .. } => {
                Op::Br { target: block, arguments: value.into_iter().collect() }
            }
            Destination::Label(name) => Op::Br { target: self.label_named(name).block, arguments: [].into() },
            Destination::Return => {
                Op::Return { value: self.result_slot.map(|slot| self.rewriter.load(slot, Access::NATURAL)) }
            }
        };
        self.rewriter.effect(terminator);
    }

    pub(super) fn return_through_cleanups(&mut self, value: Option<ValueId>) {
        if let Some(value) = value {
            let slot = *self.result_slot.get_or_insert_with(|| {
                let ty = self.rewriter.type_of(value);
                let align = self.rewriter.module.types.align_of(ty);
                self.rewriter.stack_slot(ty, "cleanup.result", align)
            });
            self.rewriter.store(value, slot, Access::NATURAL);
        }
        self.leave(Destination::Return, None);
    }

    pub(super) fn exception_cleanup_scope(&mut self, body: RegionId, cleanup: RegionId) {
        let end = self.rewriter.new_block();
        self.enter(body);
        self.with_unwinding_cleanup(cleanup, |this| this.region(body, this.yield_to(end)));
        self.start(end);
    }

    pub(super) fn cleanup_scope(&mut self, body: RegionId, cleanup: RegionId, kind: CleanupKind) {
        let end = self.rewriter.new_block();
        let exit = self.yield_to(end);
        let mut departures = Vec::new();
        let mut lay_out = |this: &mut Self| departures = this.scope_body(body, exit);
        if kind == CleanupKind::All {
            self.with_unwinding_cleanup(cleanup, lay_out);
        } else {
            lay_out(self);
        }
        self.run_cleanup(cleanup, &departures);
        self.start(end);
    }

    /// Lays out what a cleanup covers, and returns the jumps that leave it.
    fn scope_body(&mut self, body: RegionId, exit: Exit) -> Vec<Departure> {
        self.cleanups.push(Cleanup { departures: Vec::new(), first_label: self.labels_passed });
        self.enter(body);
        self.region(body, exit);
        let scope = self.cleanups.pop().expect("it was pushed above");
        self.settle_inner_gotos(scope)
    }

    /// Completes the jumps to labels that turned out to be in the scope, and returns those that leave it.
    fn settle_inner_gotos(&mut self, scope: Cleanup) -> Vec<Departure> {
        let mut departures = scope.departures;
        departures.retain(|departure| {
            let Destination::Label(name) = departure.destination else { return true };
            let inside = self.label_named(name).rank.is_some_and(|rank| rank >= scope.first_label);
            if inside {
                self.resume(departure);
                self.arrive(departure.destination, None);
            }
            !inside
        });
        departures
    }

    fn resume(&mut self, departure: &Departure) {
        self.rewriter.switch_to(departure.block);
        self.rewriter.location = departure.location;
    }

    fn run_cleanup(&mut self, cleanup: RegionId, departures: &[Departure]) {
        let destinations: IndexSet<Destination, FxBuildHasher> =
            departures.iter().map(|departure| departure.destination).collect();
        let (entry, onward) = (self.rewriter.new_block(), self.rewriter.new_block());
        let choice = (destinations.len() > 1).then(|| self.rewriter.body.add_parameter(entry, TypeId::U32));
        for departure in departures {
            self.resume(departure);
            let number = destinations.get_index_of(&departure.destination).filter(|_| choice.is_some());
            let number = number.map(|number| self.rewriter.int(TypeId::U32, number as i128));
            self.rewriter.effect(Op::Br { target: entry, arguments: number.into_iter().collect() });
        }
        self.start(entry);
        self.enter(cleanup);
        self.region(cleanup, Exit::Yield(self.destination(onward)));
        self.start(onward);
        match (choice, destinations.first()) {
            (Some(choice), _) => self.dispatch(choice, destinations.into_iter().collect()),
            (None, Some(&only)) => self.leave(only, None),
            (None, None) => self.rewriter.effect(Op::Unreachable),
        }
    }

    fn dispatch(&mut self, choice: ValueId, destinations: Vec<Destination>) {
        let blocks: Vec<_> = destinations.iter().map(|_| self.rewriter.new_block()).collect();
        let number = |(number, &block)| (self.rewriter.module.int_constant(TypeId::U32, number), block);
        let cases = (1..).zip(&blocks[1..]).map(number).collect();
        self.rewriter.effect(Op::SwitchFlat { value: choice, default: blocks[0], cases });
        for (block, destination) in blocks.into_iter().zip(destinations) {
            self.start(block);
            self.leave(destination, None);
        }
    }
}

//! Follows a launch: its blocks, the variables that its code names, and each access that its threads make.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use chevronc_abi::Block;
use chevronc_abi::check::{Action, Manner, Storage, Strength};

use super::objects::{Extent, ObjectId, Space, byte_count};
use super::order::Order;
use super::races::Rewrite;
use super::report::{Actor, Problem, Report};
use super::shadow::{DAWN, Past, Record};
use super::site::Site;
use super::timeline::{Launch, Queue};
use super::{Checker, Tick, holding, host, is_on, when_on, with};
use crate::kernel::Kernel;
use crate::launch::Configuration;
use crate::memory::{Address, Kind};

#[derive(Clone, Copy)]
pub struct Access {
    pub address: Address,
    /// The pointer or variable from which the address was computed.
    pub origin: Address,
    pub size: usize,
    pub manner: Manner,
    pub site: Site,
}

impl Access {
    /// Such as `read of 4 bytes`.
    pub(super) fn describe(&self) -> String {
        let verb = match self.manner.action {
            Action::Read => "read",
            Action::Write => "write",
            Action::Update => "atomic update",
        };
        format!("{verb} of {}", byte_count(self.size))
    }
}

#[derive(Default)]
pub(super) struct Strand {
    /// The user's line that last called into a header, or waited.
    pub caller: Site,
    /// Its local arrays whose addresses may be anywhere, the newest last.
    pub locals: Vec<Extent>,
    pub has_returned_early: bool,
}

#[derive(Default)]
pub(super) struct Grid {
    /// The address of the running [`Block`], which lies on the stack above the kernel's frames.
    block: Address,
    pub frames: Range<Address>,
    pub arguments: Range<Address>,
    /// Every access before this tick happened before the launch.
    settled: Tick,
    pub order: Order,
    pub strands: Vec<Strand>,
    shared: Vec<ObjectId>,
    /// The block has made an atomic update, which may have told it that other blocks are done.
    pub has_taken_ticket: bool,
    pub rewrite: Option<Rewrite>,
}

impl Grid {
    #[inline]
    pub fn block(&self) -> &Block {
        // SAFETY: only a running block leads here, and it was announced by `begin_block`.
        unsafe { &*(self.block as *const Block) }
    }

    #[inline]
    pub fn number_of(&self, [x, y, z]: [u32; 3]) -> u32 {
        let [width, height, _] = self.block().block_size;
        x + width * (y + height * z)
    }

    #[inline]
    pub fn thread(&self) -> u32 {
        self.number_of(self.block().thread_index)
    }

    pub fn strand(&mut self) -> &mut Strand {
        let thread = self.thread();
        &mut self.strands[thread as usize]
    }

    pub fn stack_top(&self) -> Address {
        self.block
    }
}

/// Calls `run`, which runs every block on this thread if checking is on.
pub fn around_launch(kernel: &Arc<Kernel>, configuration: &Configuration, run: impl FnOnce()) {
    if !is_on() {
        return run();
    }
    holding(|| {
        with(|checker| checker.begin_launch(kernel, configuration));
        run();
        with(Checker::end_launch);
    });
}

pub fn begin_block(block: *const Block, arguments: Range<Address>) {
    when_on(|checker| {
        let (site, start) = (checker.timeline.current().site, checker.timeline.begin_block());
        let frame_size = checker.timeline.launch().kernel.facts.frame_size as usize;
        let grid = &mut checker.grid;
        grid.block = block as Address;
        let frames = grid.block().frames as Address;
        grid.frames = frames..frames + frame_size * grid.strands.len();
        grid.arguments = arguments;
        grid.has_taken_ticket = false;
        grid.order.begin_block(start);
        for strand in &mut grid.strands {
            (strand.caller, strand.has_returned_early) = (site, false);
            strand.locals.clear();
        }
    });
}

/// Returns the address to use, which for a wrong access is a harmless one.
#[inline]
pub fn access(mut access: Access) -> Address {
    with(|checker| checker.access(&mut access))
}

/// An access to a local variable that the compiler could name.
#[inline]
pub fn local_access(access: Access, size: usize, made_at: Site) -> Address {
    let extent = Extent { start: access.origin, size, made_at };
    if extent.holds(access.address, access.size) || access.size == 0 {
        return access.address;
    }
    with(|checker| {
        let site = access.site.or(checker.grid.strand().caller);
        checker.refuse_local(Access { site, ..access }, extent)
    })
}

pub fn declare(start: Address, size: usize, storage: Storage, made_at: &'static chevronc_abi::check::Site) {
    with(|checker| {
        if checker.objects[ObjectId(made_at.recent.load(Ordering::Relaxed))].extent.start != start {
            let id = checker.declare(Extent { start, size, made_at: Some(made_at) }, storage);
            made_at.recent.store(id.0, Ordering::Relaxed);
        }
    });
}

pub fn declare_local(start: Address, size: usize, made_at: Site) {
    with(|checker| {
        let locals = &mut checker.grid.strand().locals;
        if !locals.iter().rev().any(|local| local.start == start && local.size == size) {
            locals.push(Extent { start, size, made_at });
        }
    });
}

pub fn count_locals() -> usize {
    with(|checker| checker.grid.strand().locals.len())
}

pub fn keep_locals(count: usize) {
    with(|checker| checker.grid.strand().locals.truncate(count));
}

pub fn set_caller(site: Site) {
    with(|checker| checker.grid.strand().caller = site);
}

pub fn zero_divisor(site: Site) {
    with(|checker| {
        let site = site.or(checker.grid.strand().caller);
        checker.report_here(Problem::DivisionByZero, site, |report| {
            report.saying("an integer is divided by zero, which gives an unspecified value".to_owned())
        });
    });
}

pub fn return_early() {
    with(|checker| checker.grid.strand().has_returned_early = true);
}

pub fn fence_block() {
    with(|checker| checker.grid.order.fence_block(checker.grid.thread(), checker.timeline.advance()));
}

pub fn fence_device() {
    with(|checker| checker.grid.order.fence_device(checker.grid.thread(), checker.timeline.advance()));
}

/// Follows a `volatile` read, because other threads may run between the check of such a read and the read.
pub fn observed(address: Address) {
    with(|checker| checker.grid.order.acquire(checker.grid.thread(), address));
}

impl Checker {
    fn begin_launch(&mut self, kernel: &Arc<Kernel>, configuration: &Configuration) {
        let launch =
            Launch { kernel: kernel.clone(), configuration: *configuration, block_starts: Vec::new() };
        let threads = configuration.block.count() as usize;
        self.grid.settled =
            self.timeline.begin(Queue::of(configuration.stream), host::caller(), Some(launch));
        self.grid.order = Order::new(self.timeline.now, threads, kernel.facts.warp_size);
        self.grid.strands.resize_with(threads, Strand::default);
    }

    fn end_launch(&mut self) {
        self.judge_rewrite();
        self.grid.shared.drain(..).for_each(|id| self.objects.remove(id));
        self.grid.block = 0;
    }

    /// The line that the runtime is working for.
    pub(super) fn caller(&mut self) -> Site {
        if self.grid.block == 0 { host::caller() } else { self.grid.strand().caller }
    }

    fn declare(&mut self, mut extent: Extent, storage: Storage) -> ObjectId {
        let space = match storage {
            Storage::Global => Space::Region(Kind::Variable),
            Storage::Constant => Space::Constant,
            Storage::Shared | Storage::DynamicShared => Space::Shared,
        };
        if let Some(id) = self.objects.starting_at(extent.start) {
            // Registration has told of the variable, but not what it is called or whether it is constant.
            let object = &mut self.objects[id];
            object.extent.made_at = object.extent.made_at.or(extent.made_at);
            if space == Space::Constant {
                object.space = space;
            }
            return id;
        }
        if storage == Storage::DynamicShared {
            extent.size = self.timeline.launch().configuration.shared_bytes;
        }
        let id = self.objects.add(extent, space);
        self.grid.shared.extend((space == Space::Shared).then_some(id));
        id
    }

    #[inline]
    fn access(&mut self, access: &mut Access) -> Address {
        if self.grid.rewrite.is_some() {
            self.judge_rewrite();
        }
        let thread = self.grid.thread();
        access.site = access.site.or_else(|| self.grid.strands[thread as usize].caller);
        let id = match self.locate(access) {
            Ok(id) => id,
            Err(address) => return address,
        };
        let Manner { action, strength, is_aggregate, .. } = access.manner;
        let is_atomic = matches!(strength, Strength::Atomic | Strength::CompareAndSwap);
        if is_atomic {
            self.grid.order.acquire(thread, access.address);
            self.grid.has_taken_ticket |= action == Action::Update;
        }

        let site = self.sites.number(access.site);
        let now = Record::new(self.timeline.now, thread, site, strength, action != Action::Read);
        let (object, order) = (&mut self.objects[id], &self.grid.order);
        let (birth, settled) = match object.space {
            Space::Shared => (order.block_start, order.phase_start),
            _ => (DAWN, self.grid.settled),
        };
        let past =
            Past { birth, settled, precedes: |earlier| order.precedes(earlier, thread, &self.timeline) };
        let findings = object.shadow.visit(object.extent.bytes(access.address, access.size), now, &past);

        let is_unwritten = if is_aggregate { !findings.has_written } else { findings.has_unwritten };
        if is_unwritten && action != Action::Write && object.space.starts_unwritten() {
            self.report_unwritten(access, id);
        }
        if let Some(rival) = findings.rival {
            self.meet_rival(access, id, now, rival);
        }
        if strength != Strength::Plain && action != Action::Read {
            self.grid.order.release(thread, access.address, self.timeline.now);
        }
        access.address
    }

    #[cold]
    fn report_unwritten(&self, access: &Access, id: ObjectId) {
        let object = &self.objects[id];
        self.report_here(Problem::UninitializedRead, access.site, |report| {
            let spot = object.spot(access.address);
            object.introduce(
                report.saying(format!("{} at {spot}, which nothing has written", access.describe())),
            )
        });
    }

    /// Reports something that the running thread does.
    pub(super) fn report_here(&self, problem: Problem, site: Site, word: impl FnOnce(Report) -> Report) {
        problem.report([site, None], |report| word(report.by(self.actor(self.grid.block().thread_index))));
    }

    pub(super) fn actor(&self, thread: [u32; 3]) -> Option<Actor> {
        let kernel = self.timeline.launch().kernel.name().to_owned();
        Some(Actor { kernel, block: self.grid.block().block_index, thread })
    }
}

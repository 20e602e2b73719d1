//! The runtime's copies and fills: their bounds, their direction, and their place in a stream.

use std::cell::Cell;

use chevronc_abi::check::Strength;

use super::objects::{Extent, ObjectId, Space, byte_count};
use super::races::noun;
use super::report::Problem;
use super::shadow::{DAWN, Past, Record};
use super::site::{self, Site};
use super::timeline::Queue;
use super::{Checker, Tick, heap, host, is_on, when_on};
use crate::copy::{Rows, Side};
use crate::memory::{self, Address, Kind, LEAST_MARGIN};
use crate::stream::Stream;
use crate::vendor;

/// How the program asked for the copy in hand.
#[derive(Clone, Copy)]
struct Request {
    stream: Stream,
    is_blocking: bool,
}

thread_local! {
    static REQUEST: Cell<Request> = const { Cell::new(Request { stream: Stream::DEFAULT, is_blocking: false }) };
    /// The host variables that the call in hand was given, by the line of that call.
    static VARIABLES: Cell<[Option<(Site, Extent)>; 2]> = const { Cell::new([None; 2]) };
}

pub fn in_stream<T>(stream: Stream, work: impl FnOnce() -> T) -> T {
    as_requested(|request| Request { stream, ..request }, work)
}

pub fn blocking<T>(work: impl FnOnce() -> T) -> T {
    as_requested(|request| Request { is_blocking: true, ..request }, work)
}

fn as_requested<T>(change: impl FnOnce(Request) -> Request, work: impl FnOnce() -> T) -> T {
    if !is_on() {
        return work();
    }
    let outer = REQUEST.replace(change(REQUEST.get()));
    let outcome = work();
    REQUEST.set(outer);
    outcome
}

/// The call that follows is given a pointer into this variable of the host's.
pub fn pass_variable(start: Address, size: usize, made_at: Site) {
    VARIABLES.set([Some((host::caller(), Extent { start, size, made_at })), VARIABLES.get()[0]]);
}

/// One end of a copy, and where the program says that it is.
#[derive(Clone, Copy)]
pub struct End {
    pub rows: Rows,
    pub side: Side,
}

/// Returns whether the copy may be made. A fill has no source.
pub fn allow(to: End, from: Option<End>, extent: vendor::Extent) -> bool {
    let mut is_sound = true;
    when_on(|checker| {
        let (what, variables) = (if from.is_some() { "copy" } else { "fill" }, VARIABLES.take());
        for (end, role) in [(Some(to), "destination"), (from, "source")] {
            is_sound &= end.is_none_or(|end| checker.check_end(end, extent, what, role, &variables));
        }
        if is_sound {
            checker.follow_copy(to.rows, from.map(|from| from.rows), extent);
        }
    });
    is_sound
}

/// A copy to or from a symbol names more bytes than the variable has.
pub fn overruns_variable(variable: Address, offset: usize, size: usize) {
    when_on(|checker| {
        if let Some(id) = checker.objects.starting_at(variable) {
            checker.report_overrun(id, variable.wrapping_add(offset), size, "copy");
        }
    });
}

impl Checker {
    fn check_end(
        &self,
        End { rows, side }: End,
        extent: vendor::Extent,
        what: &str,
        role: &str,
        variables: &[Option<(Site, Extent)>],
    ) -> bool {
        let (start, size, site) = (rows.start(), rows.span(extent), host::caller());
        let contradiction =
            |is, should_be| format!("the {role} of this {what} is {is}, where {should_be} is expected");
        if start == 0 {
            let message = format!("the {role} of this {what} is a null pointer");
            Problem::NullPointer.report([site, None], |report| report.saying(message));
            return false;
        }
        let beside = || self.objects.near(start, LEAST_MARGIN).filter(|_| side == Side::Device);
        let Some(id) = self.objects.containing(start).or_else(beside) else {
            if side == Side::Device {
                Problem::CopyDirection.report([site, None], |report| {
                    report.saying(contradiction("host memory", "device memory"))
                });
                return false;
            }
            let is_meant = |(call, variable): &&(Site, Extent)| {
                site::line_key(*call) == site::line_key(site) && variable.contains(start)
            };
            let variable =
                variables.iter().flatten().find(is_meant).map(|&(_, variable)| (variable, "host variable"));
            let owner = variable.or_else(|| Some((heap::containing(start)?, heap::NOUN)));
            return owner.is_none_or(|(owner, noun)| fits_host_memory(&owner, noun, start, size));
        };
        let object = &self.objects[id];
        if object.freed_at.is_some() {
            Problem::UseAfterFree.report([site, None], |report| {
                object.introduce(
                    report.saying(format!("the {role} of this {what}, {}, has been freed", object.name())),
                )
            });
        } else if side == Side::Host && object.space.is_device_only() {
            let message = contradiction(&object.name(), "host memory");
            Problem::CopyDirection.report([site, None], |report| object.introduce(report.saying(message)));
        } else if !object.extent.holds(start, size) {
            self.report_overrun(id, start, size, what);
        } else {
            return true;
        }
        false
    }

    fn report_overrun(&self, id: ObjectId, start: Address, size: usize, what: &str) {
        let object = &self.objects[id];
        Problem::CopyOverrun.report([host::caller(), None], |report| {
            object.introduce(report.saying(overrun(what, start, size, &object.extent, &object.name())))
        });
    }

    fn follow_copy(&mut self, to: Rows, from: Option<Rows>, extent: vendor::Extent) {
        let Request { stream, is_blocking } = REQUEST.get();
        let queue = Queue::of(stream);
        let [target, source] = [Some(to), from].map(|rows| self.objects.containing(rows?.start()));
        if is_blocking {
            // A blocking copy between devices waits for both.
            let regions =
                [Some(to), from].into_iter().flatten().filter_map(|rows| memory::find(rows.start()));
            let devices = regions.map(|region| region.device);
            devices.filter(|&it| it != queue.device).for_each(|device| self.timeline.wait_for_device(device));
        }
        let settled = self.timeline.begin(queue, host::caller(), None);
        for (rows, id, writes) in [(from, source, false), (Some(to), target, true)] {
            if let (Some(rows), Some(id)) = (rows, id) {
                rows.each(extent)
                    .for_each(|row| self.touch(id, row as Address, extent.width, writes, settled));
            }
        }
        if let (Some(from), Some(source), Some(target)) = (from, source, target) {
            for (to, from) in to.each(extent).zip(from.each(extent)) {
                self.carry_unwritten((target, to as Address), (source, from as Address), extent.width);
            }
        }
        if let (Some(from), Some(source), None) = (from, source, target) {
            self.check_fetched(source, from.start(), from.span(extent));
        }
        // The vendors return early from a copy or a fill that stays on the device, and never from one that ends in
        // pageable memory.
        let is_on_device =
            |id: Option<ObjectId>| id.is_some_and(|id| self.objects[id].space.is_device_only());
        let stays_on_device = is_on_device(target) && (from.is_none() || is_on_device(source));
        if target.is_none() || (is_blocking && !stays_on_device) {
            self.timeline.wait_for_queue(queue);
        }
    }

    fn touch(&mut self, id: ObjectId, address: Address, size: usize, writes: bool, settled: Tick) {
        let (site, timeline) = (host::caller(), &self.timeline);
        let now = Record::new(timeline.now, 0, self.sites.number(site), Strength::Plain, writes);
        let object = &mut self.objects[id];
        let bytes = object.extent.bytes(address, size);
        if writes && settled == timeline.now {
            return object.shadow.overwrite(bytes, now);
        }
        let past = Past { birth: DAWN, settled, precedes: |earlier| timeline.precedes_current(earlier) };
        let Some(rival) = object.shadow.visit(bytes, now, &past).rival else { return };
        let object = &self.objects[id];
        Problem::UnorderedStreams.report([site, self.sites.get(rival.site())], |report| {
            let (verb, name, other) =
                (if writes { "write to" } else { "read of" }, object.name(), noun(rival));
            let message = format!("this {verb} {name} races with {other}; nothing orders the two streams");
            object.introduce(self.show_rival(report.saying(message), rival))
        });
    }

    /// Correct programs fetch buffers that are only partly filled, and a failed launch has a report of its own.
    fn check_fetched(&self, id: ObjectId, start: Address, size: usize) {
        let object = &self.objects[id];
        if object.space.starts_unwritten()
            && !self.has_failed_launch
            && object.shadow.is_unwritten(object.extent.bytes(start, size))
        {
            Problem::UninitializedRead.report([host::caller(), None], |report| {
                let (size, spot) = (byte_count(size), object.spot(start));
                object.introduce(
                    report.saying(format!("a copy of {size} at {spot}, which nothing has written")),
                )
            });
        }
    }

    fn carry_unwritten(
        &mut self,
        (target, to): (ObjectId, Address),
        (source, from): (ObjectId, Address),
        size: usize,
    ) {
        let source = &self.objects[source];
        if !source.space.starts_unwritten() || self.objects[target].space != Space::Region(Kind::Device) {
            return;
        }
        let bytes = source.extent.bytes(from, size);
        for run in source.shadow.unwritten_runs(bytes.clone()) {
            let target = &mut self.objects[target];
            let copied = target.extent.bytes(to + (run.start - bytes.start), run.len());
            target.shadow.overwrite(copied, Record::default());
        }
    }
}

fn fits_host_memory(owner: &Extent, noun: &str, start: Address, size: usize) -> bool {
    let fits = owner.holds(start, size);
    if !fits {
        Problem::CopyOverrun.report([host::caller(), None], |report| {
            owner.introduce(noun, report.saying(overrun("copy", start, size, owner, &owner.name(noun))))
        });
    }
    fits
}

fn overrun(what: &str, start: Address, size: usize, extent: &Extent, name: &str) -> String {
    let (size, offset, room) = (byte_count(size), extent.offset(start), byte_count(extent.size));
    format!("a {what} of {size} at offset {offset} overruns {name}, which has {room}")
}

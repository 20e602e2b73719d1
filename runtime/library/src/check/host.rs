//! What the host does: its own accesses, its allocations, its waits, and the errors that it leaves unread.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use chevronc_abi::check::{Action, Strength};

use super::kernel::Access;
use super::objects::{Extent, ObjectId, Space, byte_count};
use super::races::noun;
use super::report::{Problem, Report};
use super::shadow::Record;
use super::site::{self, Site};
use super::timeline::Queue;
use super::{Checker, when_on, with};
use crate::device::Device;
use crate::error::{self, Code, Error};
use crate::memory::{Address, Kind, Region, Storage};
use crate::stream::{Event, Stream};

const PAGE_SHIFT: u32 = 12;
const PAGE_COUNT: usize = 1 << 22;

/// Marks the pages that have ever held an object, by the low bits of their numbers. It spares the host's accesses
/// to its own memory the lock.
static PAGES: [AtomicBool; PAGE_COUNT] = [const { AtomicBool::new(false) }; PAGE_COUNT];

thread_local! {
    /// The user's line that last called the runtime or a header.
    static CALLER: Cell<Site> = const { Cell::new(None) };
    /// That line launches with `<<<>>>`, which has no result to read.
    static IS_LAUNCHING: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn caller() -> Site {
    CALLER.get()
}

pub fn set_caller(site: Site) {
    CALLER.set(site);
    IS_LAUNCHING.set(false);
}

pub fn set_launcher(site: Site) {
    CALLER.set(site);
    IS_LAUNCHING.set(true);
}

#[inline]
pub fn access(access: Access) {
    let is_marked = |address: Address| PAGES[(address >> PAGE_SHIFT) % PAGE_COUNT].load(Ordering::Relaxed);
    if (is_marked(access.address) || is_marked(access.origin)) && access.size > 0 {
        with(|checker| checker.host_access(Access { site: access.site.or_else(caller), ..access }));
    }
}

/// The host has a stand-in for each device variable, which holds nothing.
pub fn stand_in_access(site: Site) {
    Problem::DevicePointerOnHost.report([site, None], |report| {
        let name = site::subject(site).unwrap_or_default();
        report.saying(format!(
            "the host uses device variable '{name}', which only a copy to or from the symbol reaches"
        ))
    });
}

pub fn added(Region { start, size, kind, .. }: Region) {
    when_on(|checker| {
        let pages = start >> PAGE_SHIFT..=(start + size) >> PAGE_SHIFT;
        pages.for_each(|page| PAGES[page % PAGE_COUNT].store(true, Ordering::Relaxed));
        let is_variable = matches!(kind, Kind::Variable | Kind::ManagedVariable);
        let made_at = if is_variable { None } else { checker.caller() };
        checker.objects.add(Extent { start, size, made_at }, Space::Region(kind));
    });
}

/// Takes over the storage, which is simply freed when checking is off.
pub fn removed(start: Address, storage: Option<Storage>) {
    when_on(|checker| {
        let site = checker.caller();
        match (checker.objects.starting_at(start), storage) {
            (Some(id), Some(storage)) => checker.objects.retire(id, storage, site),
            (Some(id), None) => checker.objects.remove(id),
            (None, _) => {}
        }
    });
}

/// The program has tried to free something that it cannot, or not in that way.
pub fn refused_release(address: Address) {
    when_on(|checker| {
        let site = checker.caller();
        let Some(object) = checker.objects.containing(address).map(|id| &checker.objects[id]) else {
            let message = "this frees a pointer that the runtime did not allocate";
            return Problem::InvalidFree.report([site, None], |report| report.saying(message.to_owned()));
        };
        let (problem, message) = match object.freed_at {
            Some(_) => (Problem::DoubleFree, format!("{} is freed a second time", object.name())),
            None if address != object.extent.start => {
                (Problem::InvalidFree, format!("this frees a pointer to {}", object.spot(address)))
            }
            None => (Problem::InvalidFree, format!("this function cannot free {}", object.name())),
        };
        problem.report([site, None], |report| object.introduce(report.saying(message)));
    });
}

pub fn wait_for_device() {
    when_on(|checker| checker.timeline.wait_for_device(Device::current()));
}

pub fn wait_for_stream(stream: Stream) {
    when_on(|checker| checker.timeline.wait_for_queue(Queue::of(stream)));
}

pub fn wait_for_event(event: Event) {
    when_on(|checker| checker.timeline.wait_for_event(event));
}

pub fn record(event: Event, stream: Stream) {
    when_on(|checker| checker.timeline.record(event, Queue::of(stream)));
}

pub fn hold_until(stream: Stream, event: Event) {
    when_on(|checker| checker.timeline.hold_until(Queue::of(stream), event));
}

pub fn launch_failed(error: Error) {
    when_on(|checker| {
        checker.has_failed_launch = true;
        if IS_LAUNCHING.get() {
            checker.unread_failures.push((caller(), error));
        }
    });
}

pub fn error_read() {
    when_on(|checker| checker.unread_failures.clear());
}

impl Checker {
    fn host_access(&self, access: Access) {
        let recent = ObjectId(access.site.map_or(0, |site| site.recent.load(Ordering::Relaxed)));
        let known = Some(recent).filter(|&id| self.objects[id].extent.contains(access.address));
        // Registered memory may be a part of something larger.
        let is_whole = |id: ObjectId| self.objects[id].space != Space::Region(Kind::Registered);
        let meant = || self.objects.containing(access.origin).filter(|&id| is_whole(id));
        let Some(id) = known.or_else(|| self.objects.containing(access.address)).or_else(meant) else {
            return;
        };
        access.site.inspect(|site| site.recent.store(id.0, Ordering::Relaxed));
        let object = &self.objects[id];
        let word = |report: Report, ending: &str| {
            report.saying(format!(
                "the host's {} at {}{ending}",
                access.describe(),
                object.spot(access.address)
            ))
        };
        if object.freed_at.is_some() {
            Problem::UseAfterFree.report([access.site, None], |report| {
                object.introduce(word(report, ", which has been freed"))
            });
        } else if object.space.is_device_only() {
            Problem::DevicePointerOnHost.report([access.site, None], |report| {
                object.introduce(word(report, ", which only a GPU can reach"))
            });
        } else if !object.extent.holds(access.address, access.size) && is_whole(id) {
            Problem::OutOfBounds.report([access.site, None], |report| {
                object.introduce(word(report, " does not fit within it"))
            });
        } else if let Some(rival) = self.unfinished_rival(&access, id) {
            Problem::MissingSynchronization.report([access.site, self.sites.get(rival.site())], |report| {
                let ending = format!(" races with {} that the host has not waited for", noun(rival));
                object.introduce(self.show_rival(word(report, &ending), rival))
            });
        }
    }

    fn unfinished_rival(&self, access: &Access, id: ObjectId) -> Option<Record> {
        if self.timeline.is_idle() {
            return None;
        }
        let object = &self.objects[id];
        let size = access.size.min(object.extent.end() - access.address);
        object.shadow.records(object.extent.bytes(access.address, size)).find(|record| {
            let is_signal = access.manner.strength != Strength::Plain && record.strength() != Strength::Plain;
            (record.wrote() || access.manner.action != Action::Read)
                && !is_signal
                && !self.timeline.precedes_host(*record)
        })
    }

    pub(super) fn report_loose_ends(&mut self) {
        for (site, error) in self.unread_failures.drain(..) {
            let reason = error::description(error as Code).to_string_lossy();
            Problem::UnreadLaunchError.report([site, None], |report| {
                report.saying(format!("this launch fails ({reason}), and the program never reads the error"))
            });
        }
        for object in self.objects.live() {
            if matches!(object.space, Space::Region(Kind::Device | Kind::Managed | Kind::Pinned | Kind::Heap))
            {
                Problem::Leak.report([object.extent.made_at, None], |report| {
                    report.saying(format!(
                        "{} of {} is never freed",
                        object.name(),
                        byte_count(object.extent.size)
                    ))
                });
            }
        }
    }
}

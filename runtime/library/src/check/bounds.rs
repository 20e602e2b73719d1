//! Finds the object that a kernel's access is meant for, and refuses an access that does not fit it.
//!
//! A refused access goes to scratch memory, so that the program can go on and show its other bugs.

use std::cell::RefCell;
use std::sync::atomic::Ordering;

use chevronc_abi::AREA_ALIGNMENT;
use chevronc_abi::check::Action;

use super::kernel::Access;
use super::objects::{Extent, ObjectId, Space, byte_count};
use super::report::{Problem, Report};
use super::{Checker, heap};
use crate::kernel::report::fault;
use crate::memory::{Address, LEAST_MARGIN};
use crate::properties::MAX_SHARED;

/// No object lies below this address.
const NULL_ZONE: Address = 1 << 16;
const LARGEST_SCRATCH: usize = 64 << 20;

impl Checker {
    /// An error is the address to use for an access that needs no more checks: a private one, or a wrong one.
    #[inline]
    pub(super) fn locate(&mut self, access: &Access) -> Result<ObjectId, Address> {
        let mut id = ObjectId(access.site.map_or(0, |site| site.recent.load(Ordering::Relaxed)));
        let extent = &self.objects[id].extent;
        if !extent.holds(access.address, access.size) || !extent.contains(access.origin) || access.size == 0 {
            id = self.search(access)?;
            access.site.inspect(|site| site.recent.store(id.0, Ordering::Relaxed));
        }
        let object = &self.objects[id];
        let is_aligned = access.address.trailing_zeros() >= access.manner.alignment_log2.into();
        let changes_constant = object.space == Space::Constant && access.manner.action != Action::Read;
        if object.freed_at.is_some() || !is_aligned || changes_constant {
            return Err(self.refuse(access, id));
        }
        Ok(id)
    }

    fn search(&mut self, access: &Access) -> Result<ObjectId, Address> {
        let Access { address, origin, size, .. } = *access;
        if size == 0 {
            return Err(address);
        }
        if self.is_private(origin) {
            return Err(self.check_private(access));
        }
        let reached =
            self.objects.containing(address).filter(|&id| self.objects[id].extent.holds(address, size));
        let meant = match access.manner.is_in_variable {
            true => self.objects.starting_at(origin),
            false => self.objects.containing(origin),
        };
        if let Some(id) = reached {
            let extent = &self.objects[id].extent;
            let is_from_end = origin == extent.end() && !access.manner.is_in_variable;
            if meant.is_none_or(|meant| meant == id) || is_from_end {
                return Ok(id);
            }
        }
        let near = |address| self.objects.near(address, self.reach_from(address));
        Err(match meant.or_else(|| near(origin)).or_else(|| near(address)) {
            Some(id) => self.refuse(access, id),
            None => self.refuse_stray(access),
        })
    }

    /// How far from an object an address can be and still be nobody else's.
    fn reach_from(&self, address: Address) -> usize {
        let block = self.grid.block();
        let shared = block.static_shared as Address - AREA_ALIGNMENT
            ..block.dynamic_shared as Address + MAX_SHARED as usize;
        if shared.contains(&address) { shared.len() } else { LEAST_MARGIN }
    }

    fn is_private(&self, address: Address) -> bool {
        let stack = &raw const address as Address..self.grid.stack_top();
        [&stack, &self.grid.frames, &self.grid.arguments].iter().any(|range| range.contains(&address))
    }

    /// A pointer into a local array must stay within it.
    fn check_private(&mut self, access: &Access) -> Address {
        let locals = &self.grid.strands[self.grid.thread() as usize].locals;
        let mut candidates =
            locals.iter().filter(|local| (local.start..=local.end()).contains(&access.origin));
        if candidates.any(|local| local.holds(access.address, access.size)) {
            return access.address;
        }
        match locals.iter().rfind(|local| local.contains(access.origin)) {
            Some(&local) => self.refuse_local(*access, local),
            None if self.is_private(access.address) => access.address,
            None => self.refuse_stray(access),
        }
    }

    #[cold]
    pub(super) fn refuse_local(&self, access: Access, local: Extent) -> Address {
        const NOUN: &str = "local variable";
        self.report_here(Problem::OutOfBounds, access.site, |report| {
            local.introduce(NOUN, out_of_bounds(report, &access, &local, &local.name(NOUN)))
        });
        scratch(&access)
    }

    #[cold]
    fn refuse(&self, access: &Access, id: ObjectId) -> Address {
        let object = &self.objects[id];
        let alignment = 1usize << access.manner.alignment_log2;
        let problem = match object.freed_at {
            Some(_) => Problem::UseAfterFree,
            None if !object.extent.holds(access.address, access.size) => Problem::OutOfBounds,
            None if !access.address.is_multiple_of(alignment) => Problem::Misaligned,
            None => Problem::WriteToConstant,
        };
        self.report_here(problem, access.site, |report| {
            let what = format!("{} at {}", access.describe(), object.spot(access.address));
            object.introduce(match problem {
                Problem::UseAfterFree => report.saying(format!("{what}, which has been freed")),
                Problem::OutOfBounds => out_of_bounds(report, access, &object.extent, &object.name()),
                Problem::Misaligned => report.saying(format!("{what} is not aligned to {alignment} bytes")),
                _ => report.saying(format!("{what}, which a kernel cannot change")),
            })
        });
        scratch(access)
    }

    #[cold]
    fn refuse_stray(&self, access: &Access) -> Address {
        let is_null = access.origin < NULL_ZONE;
        let problem = if is_null { Problem::NullPointer } else { Problem::HostPointerInKernel };
        self.report_here(problem, access.site, |report| {
            let through = |what: &str| report.saying(format!("{} through {what}", access.describe()));
            match heap::containing(access.origin) {
                Some(block) => block.introduce(heap::NOUN, through("a pointer to host memory")),
                None if is_null => through("a null pointer"),
                None => through("a pointer to host memory, or to nothing"),
            }
        });
        scratch(access)
    }
}

fn out_of_bounds(report: Report, access: &Access, extent: &Extent, name: &str) -> Report {
    let (offset, size) = (extent.offset(access.address), byte_count(extent.size));
    report.saying(format!("{} at offset {offset} is outside {name}, which has {size}", access.describe()))
}

/// Zeroed memory. It is never freed, since a thread may pause before it uses the address.
fn scratch(access: &Access) -> Address {
    thread_local! {
        static SCRATCH: RefCell<&'static mut [u8]> = RefCell::default();
    }
    if access.size > LARGEST_SCRATCH {
        fault(format_args!("cannot go on after a wrong {}", access.describe()));
    }
    SCRATCH.with_borrow_mut(|bytes| {
        if bytes.len() < access.size + AREA_ALIGNMENT {
            *bytes = vec![0; 2 * access.size + AREA_ALIGNMENT].leak();
        }
        let start = bytes.as_ptr().align_offset(AREA_ALIGNMENT);
        bytes[start..][..access.size].fill(0);
        bytes[start..].as_mut_ptr() as Address
    })
}

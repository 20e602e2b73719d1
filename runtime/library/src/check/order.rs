//! Happens-before among the threads of one launch.
//!
//! Blocks run one after another, so a tick says which block made an access and between which of its barriers.
//! Warp operations order the lanes that meet in them. A fence and then an atomic write *release* what came before
//! the fence, and an atomic read of that place *acquires* every release up to the one that it sees.

use std::collections::BTreeMap;

use super::Tick;
use super::shadow::Record;
use super::timeline::Timeline;
use crate::cpu::lanes_in;
use crate::memory::Address;

/// Whose accesses a fence covers. A warp's lanes count as one, since they often leave the fence to one of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Party {
    Block,
    Warp(u32),
    /// By `__threadfence_block`.
    WarpWithinBlock(u32),
}

struct Release {
    /// It covers the party's accesses before this tick.
    fence: Tick,
    at: Tick,
}

#[derive(Clone, Copy, Default)]
struct Warp {
    /// When all its lanes last met.
    met: Tick,
    fence: Tick,
    block_fence: Tick,
}

#[derive(Default)]
pub struct Order {
    launch_start: Tick,
    pub block_start: Tick,
    /// When the block last passed a barrier.
    pub phase_start: Tick,
    warp_shift: u32,
    warps: Vec<Warp>,
    /// For each thread and each lane of its warp, when the two last met. Empty until part of a warp meets.
    meetings: Vec<Tick>,
    /// For each thread, the latest release that it has seen.
    acquired: Vec<Tick>,
    /// The accesses of the block before this tick are covered by a fence.
    fence: Tick,
    /// By the start of the block, in the order of time.
    releases: BTreeMap<(Tick, Party), Vec<Release>>,
    latest_releases: BTreeMap<Address, Tick>,
}

impl Order {
    pub fn new(launch_start: Tick, threads: usize, warp_size: u32) -> Self {
        Self {
            launch_start,
            warp_shift: warp_size.ilog2(),
            warps: vec![Warp::default(); threads.div_ceil(warp_size as usize)],
            acquired: vec![0; threads],
            ..Self::default()
        }
    }

    /// The ticks that earlier blocks left here are too small to order anything.
    pub fn begin_block(&mut self, start: Tick) {
        (self.block_start, self.phase_start) = (start, start);
        self.acquired.fill(0);
    }

    pub fn warp_of(&self, thread: u32) -> u32 {
        thread >> self.warp_shift
    }

    /// Whether an access happened before what `thread` does now.
    #[inline]
    pub fn precedes(&self, earlier: Record, thread: u32, timeline: &Timeline) -> bool {
        let tick = earlier.tick();
        if tick < self.launch_start {
            return timeline.precedes_current(earlier);
        }
        let is_own_block = tick >= self.block_start;
        (is_own_block
            && (tick < self.phase_start || earlier.thread() == thread || self.has_met(earlier, thread)))
            || (self.acquired[thread as usize] > tick && self.has_acquired(earlier, thread, timeline))
    }

    #[inline]
    fn has_met(&self, earlier: Record, thread: u32) -> bool {
        let (warp, tick) = (self.warp_of(thread), earlier.tick());
        self.warp_of(earlier.thread()) == warp
            && (tick < self.warps[warp as usize].met
                || self.meetings.get(self.meeting(thread, earlier.thread())).is_some_and(|&met| tick < met))
    }

    fn meeting(&self, thread: u32, other: u32) -> usize {
        (thread << self.warp_shift | other & ((1 << self.warp_shift) - 1)) as usize
    }

    fn has_acquired(&self, earlier: Record, thread: u32, timeline: &Timeline) -> bool {
        let (launch, warp) = (timeline.launch(), self.warp_of(earlier.thread()));
        let block = launch.block_starts[launch.block_at(earlier.tick())];
        let within_block = (block == self.block_start).then_some(Party::WarpWithinBlock(warp));
        let parties = [Party::Block, Party::Warp(warp)].into_iter().chain(within_block);
        parties.filter_map(|party| self.releases.get(&(block, party))).any(|releases| {
            let first = releases.get(releases.partition_point(|release| release.fence <= earlier.tick()));
            first.is_some_and(|release| release.at <= self.acquired[thread as usize])
        })
    }

    pub fn pass_barrier(&mut self, now: Tick) {
        if self.warps.iter().any(|warp| warp.fence > self.phase_start) {
            self.fence = now;
        }
        self.phase_start = now;
        if !self.latest_releases.is_empty() {
            let latest = self.acquired.iter().copied().max().unwrap_or(0);
            self.acquired.fill(latest);
        }
    }

    /// `first` is the warp's first thread. `is_whole` says that no other lane is still running.
    pub fn meet(&mut self, first: u32, lanes: u64, is_whole: bool, now: Tick) {
        let threads = || lanes_in(lanes).map(|lane| first + lane as u32);
        if !self.latest_releases.is_empty() {
            let latest = threads().map(|thread| self.acquired[thread as usize]).max().unwrap_or(0);
            threads().for_each(|thread| self.acquired[thread as usize] = latest);
        }
        if is_whole {
            self.warps[(first >> self.warp_shift) as usize].met = now;
            return;
        }
        self.meetings.resize(self.acquired.len() << self.warp_shift, 0);
        for lane in 0..1 << self.warp_shift {
            let heard = threads().map(|thread| self.meetings[self.meeting(thread, lane)]).max().unwrap_or(0);
            for thread in threads() {
                let meeting = self.meeting(thread, lane);
                self.meetings[meeting] = if lanes >> lane & 1 != 0 { now } else { heard };
            }
        }
    }

    pub fn fence_block(&mut self, thread: u32, now: Tick) {
        self.warps[(thread >> self.warp_shift) as usize].block_fence = now;
    }

    pub fn fence_device(&mut self, thread: u32, now: Tick) {
        self.warps[(thread >> self.warp_shift) as usize].fence = now;
        self.fence = self.phase_start;
    }

    #[inline]
    pub fn acquire(&mut self, thread: u32, address: Address) {
        if let Some(&latest) = self.latest_releases.get(&address) {
            self.acquired[thread as usize] = self.acquired[thread as usize].max(latest);
        }
    }

    #[inline]
    pub fn release(&mut self, thread: u32, address: Address, now: Tick) {
        let number = self.warp_of(thread);
        let warp = self.warps[number as usize];
        let fences = [
            (Party::Block, self.fence),
            (Party::Warp(number), warp.fence),
            (Party::WarpWithinBlock(number), warp.block_fence),
        ];
        for (party, fence) in fences.into_iter().filter(|&(_, fence)| fence > self.block_start) {
            let releases = self.releases.entry((self.block_start, party)).or_default();
            if releases.last().is_none_or(|last| last.fence < fence) {
                releases.push(Release { fence, at: now });
            }
            self.latest_releases.insert(address, now);
        }
    }
}

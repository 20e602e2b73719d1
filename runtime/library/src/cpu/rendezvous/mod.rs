//! Between two rounds of a resumable kernel: decides which of a block's threads go on, and gives them the
//! results of the barriers and warp operations that they wait at.

mod exchange;
#[cfg(test)]
mod tests;

use chevronc_abi::{Thread, Wait};
pub use exchange::{is_shuffle, lanes_in, source_lane};

use crate::check;

/// Lockstep holds a lane back for at most this many rounds, in case the lanes behind it are waiting for it.
const PATIENCE: u32 = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Some threads are ready for another round.
    Running,
    Finished,
    /// No thread can go on. This one waits in a warp operation for a lane that waits for something else.
    Stuck {
        thread: [u32; 3],
    },
    /// This thread shuffles among more lanes than a warp has.
    WideShuffle {
        thread: [u32; 3],
        width: i32,
    },
}

pub fn release(threads: &mut [Thread], warp_size: u32) -> Progress {
    let waits_for_lanes = |thread: &&Thread| thread.wait != Wait::Finished && !is_barrier(thread.wait);
    let Some(thread) = threads.iter().find(waits_for_lanes).map(|thread| thread.index) else {
        return release_barrier(threads);
    };
    for lane in threads.iter().filter(|lane| is_shuffle(lane.wait) && lane.width as i32 > warp_size as i32) {
        if !check::waits::wide_shuffle(lane, warp_size) {
            return Progress::WideShuffle { thread: lane.index, width: lane.width as i32 };
        }
    }
    let mut released = false;
    for warp in threads.chunks_mut(warp_size as usize) {
        released |= release_lanes(warp, warp_size);
    }
    if released { Progress::Running } else { Progress::Stuck { thread } }
}

fn is_barrier(wait: Wait) -> bool {
    matches!(wait, Wait::Barrier | Wait::BarrierCount | Wait::BarrierAnd | Wait::BarrierOr)
}

/// Every thread has finished or is at a barrier.
fn release_barrier(threads: &mut [Thread]) -> Progress {
    check::waits::barrier(threads);
    let (mut waiting, mut agreeing) = (0, 0);
    for thread in threads.iter().filter(|thread| thread.wait != Wait::Finished) {
        waiting += 1;
        agreeing += u64::from(thread.value != 0);
    }
    for thread in threads.iter_mut().filter(|thread| thread.wait != Wait::Finished) {
        thread.value = match thread.wait {
            Wait::BarrierAnd => u64::from(agreeing == waiting),
            Wait::BarrierOr => u64::from(agreeing != 0),
            _ => agreeing,
        };
        thread.wait = Wait::Ready;
    }
    if waiting == 0 { Progress::Finished } else { Progress::Running }
}

/// Returns whether any lane may go on.
fn release_lanes(warp: &mut [Thread], warp_size: u32) -> bool {
    release_exchanges(warp, warp_size);
    release_lockstep(warp);
    for lane in warp.iter_mut().filter(|lane| lane.wait == Wait::Spin) {
        lane.wait = Wait::Ready;
    }
    warp.iter().any(|lane| lane.wait == Wait::Ready)
}

fn release_exchanges(warp: &mut [Thread], warp_size: u32) {
    let live = lanes_where(warp, |lane| lane.wait != Wait::Finished);
    let mut undecided = lanes_where(warp, |lane| exchange::names_lanes(lane.wait));
    while undecided != 0 {
        let Thread { wait, mask, .. } = warp[undecided.trailing_zeros() as usize];
        let named = mask & live;
        let arrived = lanes_where(warp, |lane| lane.wait == wait && lane.mask & live == named);
        // Lanes that left themselves out of their own mask have nobody to wait for.
        if named & !arrived == 0 || named & arrived == 0 {
            check::waits::meeting(warp, arrived, warp_size);
            exchange::complete(warp, arrived, named & arrived, warp_size);
        }
        undecided &= !arrived;
    }
}

/// Of the lanes that keep in step, those furthest up the kernel go first. So lanes that a branch has parted
/// meet again after it, as they do on a GPU whose warps have one program counter.
fn release_lockstep(warp: &mut [Thread]) {
    let keeps_step = |lane: &Thread| matches!(lane.wait, Wait::Step | Wait::ActiveMask);
    let Some(first) = warp.iter().filter(|lane| keeps_step(lane)).min_by_key(|lane| lane.resume) else {
        return;
    };
    let Thread { resume, wait, .. } = *first;
    // A spinning lane may be waiting for the very store that a `Step` precedes.
    let holds_back =
        |lane: &Thread| lane.wait == Wait::Ready || (lane.wait, wait) == (Wait::Spin, Wait::ActiveMask);
    let is_due = !warp.iter().any(|lane| holds_back(lane) && lane.resume < resume);
    let going = lanes_where(warp, |lane| {
        keeps_step(lane) && ((is_due && lane.resume == resume) || lane.rounds_held >= PATIENCE)
    });
    let together = lanes_where(warp, |lane| keeps_step(lane) && lane.resume == resume) & going;
    for (number, lane) in warp.iter_mut().enumerate().filter(|(_, lane)| keeps_step(lane)) {
        let own = 1 << number;
        lane.rounds_held += 1;
        if going & own != 0 {
            lane.value = if together & own != 0 { together } else { own };
            lane.wait = Wait::Ready;
            lane.rounds_held = 0;
        }
    }
}

pub fn lanes_where(warp: &[Thread], holds: impl Fn(&Thread) -> bool) -> u64 {
    warp.iter().enumerate().fold(0, |lanes, (number, lane)| lanes | u64::from(holds(lane)) << number)
}

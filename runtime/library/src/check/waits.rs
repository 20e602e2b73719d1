//! Barriers and warp operations: the order that they bring, and the threads that fail to come.

use chevronc_abi::{Thread, Wait};

use super::report::Problem;
use super::site::Site;
use super::{Checker, is_on, when_on};
use crate::cpu::{is_shuffle, lanes_in, lanes_where, misuse, source_lane};

/// Every thread of the block has finished or is at a barrier.
pub fn barrier(threads: &[Thread]) {
    when_on(|checker| {
        let mut waiting = threads.iter().filter(|thread| thread.wait != Wait::Finished);
        let Some(first) = waiting.next() else { return };
        if let Some(other) = waiting.find(|thread| thread.resume != first.resume) {
            checker.report_divergence(first, other);
        }
        checker.grid.order.pass_barrier(checker.timeline.advance());
    });
}

/// These lanes are about to complete a warp operation together.
pub fn meeting(warp: &[Thread], arrived: u64, warp_size: u32) {
    when_on(|checker| {
        let first = checker.grid.number_of(warp[0].index);
        let finished = lanes_where(warp, |lane| lane.wait == Wait::Finished);
        if finished != 0 {
            checker.check_mask(warp, arrived, finished, warp_size);
        }
        let is_whole = (arrived | finished).count_ones() as usize == warp.len();
        checker.grid.order.meet(first, arrived, is_whole, checker.timeline.advance());
    });
}

/// Returns whether it has reported the shuffle, so that the program may go on.
pub fn wide_shuffle(lane: &Thread, warp_size: u32) -> bool {
    when_on(|checker| {
        Problem::WideShuffle.report([checker.site_of(lane), None], |report| {
            let message = misuse::describe_wide_shuffle(lane.width as i32, warp_size);
            report.saying(message).by(checker.actor(lane.index))
        });
    });
    is_on()
}

/// No thread can go on, and the one with this index waits in a warp operation.
pub fn stuck(threads: &[Thread], index: [u32; 3], warp_size: u32) {
    when_on(|checker| {
        let number = checker.grid.number_of(index) as usize;
        let warp = threads.chunks(warp_size as usize).nth(number / warp_size as usize).unwrap_or(threads);
        let waiter = &threads[number];
        let elsewhere = lanes_where(warp, |lane| {
            lane.wait != Wait::Finished && (lane.wait, lane.mask) != (waiter.wait, waiter.mask)
        });
        if let Some(lane) = lanes_in(elsewhere & waiter.mask).next() {
            checker.report_absence(waiter, lane, &warp[lane]);
        }
    });
}

impl Checker {
    fn site_of(&self, thread: &Thread) -> Site {
        self.grid.strands[self.grid.number_of(thread.index) as usize].caller
    }

    fn report_divergence(&self, first: &Thread, other: &Thread) {
        Problem::DivergentBarrier.report([self.site_of(first), self.site_of(other)], |report| {
            report
                .saying("the threads of a block wait at different barriers".to_owned())
                .by(self.actor(first.index))
                .note(self.site_of(other), "another thread waits here".to_owned())
                .by(self.actor(other.index))
        });
    }

    /// A GPU does not wait for a lane that has returned, so a mask may name one that left by an early `return`,
    /// as long as nobody takes its value. A lane that merely went round a shuffle or a vote might still be running.
    fn check_mask(&self, warp: &[Thread], arrived: u64, finished: u64, warp_size: u32) {
        let strands = &self.grid.strands[self.grid.number_of(warp[0].index) as usize..];
        for number in lanes_in(arrived).filter(|&number| warp[number].wait != Wait::WarpSync) {
            let lane = &warp[number];
            let source = is_shuffle(lane.wait).then(|| source_lane(lane, number as u32, warp_size) as usize);
            let is_missed = |&other: &usize| source == Some(other) || !strands[other].has_returned_early;
            if let Some(absent) = lanes_in(lane.mask & finished).find(is_missed) {
                return self.report_absence(lane, absent, &warp[absent]);
            }
        }
    }

    fn report_absence(&self, waiter: &Thread, lane: usize, absent: &Thread) {
        Problem::AbsentLane.report([self.site_of(waiter), None], |report| {
            let mask = if self.timeline.launch().kernel.facts.warp_size == 32 {
                waiter.mask as u32 as u64
            } else {
                waiter.mask
            };
            let report = report.saying(format!("the mask {mask:#x} names lane {lane}, which never arrives"));
            let report = report.by(self.actor(waiter.index));
            match absent.wait {
                Wait::Finished => report,
                _ => report
                    .note(self.site_of(absent), "that lane waits here".to_owned())
                    .by(self.actor(absent.index)),
            }
        });
    }
}

//! Decides what to make of two conflicting accesses that nothing orders, and words the report.
#![allow(unsafe_code)]

use chevronc_abi::check::Strength;
use smallvec::SmallVec;

use super::Checker;
use super::kernel::Access;
use super::objects::{ObjectId, Space};
use super::report::{Problem, Report};
use super::shadow::Record;

#[derive(Clone, Copy)]
struct Race {
    access: Access,
    object: ObjectId,
    now: Record,
    rival: Record,
}

/// A store that races with another store. It is harmless if it turns out to leave the same value.
pub struct Rewrite {
    race: Race,
    before: SmallVec<[u8; 16]>,
}

impl Checker {
    #[cold]
    pub(super) fn meet_rival(&mut self, access: &Access, object: ObjectId, now: Record, rival: Record) {
        let race = Race { access: *access, object, now, rival };
        if !now.is_store() || !rival.is_store() {
            self.report_race(race);
        } else if now.strength() == Strength::Plain {
            self.grid.rewrite = Some(Rewrite { race, before: SmallVec::from_slice(contents(access)) });
        }
    }

    /// Called before the next access, when the store has been made.
    pub(super) fn judge_rewrite(&mut self) {
        if let Some(Rewrite { race, before }) = self.grid.rewrite.take()
            && *before != *contents(&race.access)
        {
            self.report_race(race);
        }
    }

    fn classify(&self, Race { object, now, rival, .. }: Race) -> Option<(Problem, &'static str)> {
        let (order, launch) = (&self.grid.order, self.timeline.launch());
        let volatile = [now, rival].map(|record| record.strength() == Strength::Volatile);
        let is_earlier_launch = rival.tick() < self.timeline.current().start;
        let is_own_block = !is_earlier_launch && launch.block_at(rival.tick()) == launch.block_at(now.tick());
        let is_own_warp = is_own_block && order.warp_of(rival.thread()) == order.warp_of(now.thread());
        Some(match volatile {
            [true, _] | [_, true] if is_own_warp => {
                (Problem::WarpLockstep, "the lanes of a warp need not run in step without __syncwarp")
            }
            // This is how blocks raise a flag without atomics. After an atomic, it is data that lacks its fence.
            [true, true] if self.objects[object].space != Space::Shared && !self.grid.has_taken_ticket => {
                return None;
            }
            _ if is_own_warp => (Problem::DataRace, "no __syncwarp or barrier lies between them"),
            _ if is_own_block => (Problem::DataRace, "no barrier lies between them"),
            _ if is_earlier_launch => (Problem::UnorderedStreams, "nothing orders the two streams"),
            _ => (Problem::DataRace, "nothing orders the two blocks"),
        })
    }

    fn report_race(&self, race: Race) {
        let Some((problem, reason)) = self.classify(race) else { return };
        let (access, object) = (race.access, &self.objects[race.object]);
        let sites = [access.site, self.sites.get(race.rival.site())];
        // Each line of an unrolled tail races with each other, and one repair mends them all.
        let identity =
            if problem == Problem::WarpLockstep { [self.timeline.current().site, None] } else { sites };
        problem.report_as(identity, access.site, |report| {
            let (what, spot, other) = (access.describe(), object.spot(access.address), noun(race.rival));
            let report = report.saying(format!("{what} at {spot} races with {other}; {reason}"));
            object.introduce(self.show_rival(report.by(self.timeline.current().actor(race.now)), race.rival))
        });
    }

    /// Adds notes on the other access, and on its launch if that is not the one in hand.
    pub(super) fn show_rival(&self, report: Report, rival: Record) -> Report {
        let Some(work) = self.timeline.work_at(rival.tick()) else { return report };
        let report =
            report.note(self.sites.get(rival.site()), format!("the other access is {}", noun(rival)));
        let report = report.by(work.actor(rival));
        let is_running = self.grid.stack_top() != 0 && work.start == self.timeline.current().start;
        match work.launch.is_some() && !is_running {
            true => report.note(work.site, "that kernel is launched here".to_owned()),
            false => report,
        }
    }
}

pub fn noun(record: Record) -> &'static str {
    match record.wrote() {
        true if record.is_store() => "a write",
        true => "an atomic write",
        false => "a read",
    }
}

fn contents(access: &Access) -> &[u8] {
    // SAFETY: the access lies within an object, whose memory stays allocated for a while even if it is freed.
    unsafe { std::slice::from_raw_parts(access.address as *const u8, access.size) }
}

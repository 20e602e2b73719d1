//! What barriers and warp operations give each lane.

use chevronc_abi::{Thread, Wait};

use super::{PATIENCE, Progress, release};

/// Threads that wait with a full mask, each bringing 100 plus its number.
fn waiting(count: u32, wait: Wait) -> Vec<Thread> {
    let thread = |x| Thread { wait, mask: u64::MAX, value: u64::from(100 + x), ..Thread::new([x, 0, 0]) };
    (0..count).map(thread).collect()
}

fn values(threads: &[Thread]) -> Vec<u64> {
    threads.iter().map(|thread| thread.value).collect()
}

fn ready(threads: &[Thread]) -> Vec<u32> {
    threads.iter().filter(|thread| thread.wait == Wait::Ready).map(|thread| thread.index[0]).collect()
}

#[test]
fn a_barrier_combines_the_threads_that_have_not_finished() {
    for (wait, expected) in [(Wait::BarrierCount, 2), (Wait::BarrierAnd, 0), (Wait::BarrierOr, 1)] {
        let mut threads = waiting(4, wait);
        threads[0].wait = Wait::Finished;
        threads[1].value = 0;
        assert_eq!(release(&mut threads, 32), Progress::Running);
        assert_eq!((ready(&threads), values(&threads[1..])), (vec![1, 2, 3], vec![expected; 3]));
    }
    assert_eq!(release(&mut waiting(4, Wait::Finished), 32), Progress::Finished);
}

#[test]
fn shuffles_stay_within_their_groups() {
    for (wait, operand, sources) in [
        (Wait::ShuffleIndex, 5, [1, 1, 1, 1, 5, 5, 5, 5]),
        (Wait::ShuffleUp, 1, [0, 0, 1, 2, 4, 4, 5, 6]),
        (Wait::ShuffleDown, 2, [2, 3, 2, 3, 6, 7, 6, 7]),
        (Wait::ShuffleXor, 4, [0, 1, 2, 3, 0, 1, 2, 3]),
    ] {
        let mut threads = waiting(8, wait);
        threads.iter_mut().for_each(|thread| (thread.operand, thread.width) = (operand, 4));
        release(&mut threads, 32);
        assert_eq!(values(&threads), sources.map(|source| 100 + source), "{wait:?}");
    }
}

#[test]
fn a_warp_has_32_or_64_lanes() {
    for (warp_size, last) in [(32, 0xff), (64, 0xff_ffff_ffff)] {
        let mut threads = waiting(40, Wait::VoteBallot);
        release(&mut threads, warp_size);
        assert_eq!(threads[39].value, last);
    }
}

#[test]
fn lanes_match_by_value() {
    let mut threads = waiting(4, Wait::MatchAny);
    threads[3].value = 100;
    release(&mut threads, 32);
    assert_eq!(values(&threads), [0b1001, 0b0010, 0b0100, 0b1001]);
}

#[test]
fn an_operation_waits_for_the_lanes_that_it_names() {
    let mut threads = waiting(4, Wait::WarpSync);
    threads[..2].iter_mut().for_each(|thread| thread.mask = 0b11);
    assert_eq!(release(&mut threads, 32), Progress::Running);
    assert_eq!(ready(&threads), [0, 1]);

    threads[..2].iter_mut().for_each(|thread| thread.wait = Wait::Barrier);
    assert_eq!(release(&mut threads, 32), Progress::Stuck { thread: [2, 0, 0] });
}

#[test]
fn lanes_that_are_behind_go_first() {
    let mut threads = waiting(4, Wait::ActiveMask);
    threads.iter_mut().zip([2, 1, 2, 1]).for_each(|(thread, resume)| thread.resume = resume);
    release(&mut threads, 32);
    assert_eq!((ready(&threads), threads[1].value), (vec![1, 3], 0b1010));
}

#[test]
fn a_lane_is_not_held_back_for_ever() {
    let mut threads = waiting(2, Wait::Step);
    threads[1].resume = 1;
    for _ in 0..PATIENCE {
        release(&mut threads, 32);
        assert_eq!(ready(&threads), [0]);
        threads[0].wait = Wait::Step;
    }
    release(&mut threads, 32);
    assert_eq!(ready(&threads), [0, 1]);
}

//! The results of shuffles, votes and matches.

use chevronc_abi::{Thread, Wait};

const MOST_LANES: usize = 64;

/// Whether the operation waits for the lanes in its mask.
pub fn names_lanes(wait: Wait) -> bool {
    (Wait::WarpSync as u32..=Wait::MatchAll as u32).contains(&(wait as u32))
}

pub fn is_shuffle(wait: Wait) -> bool {
    matches!(wait, Wait::ShuffleIndex | Wait::ShuffleUp | Wait::ShuffleDown | Wait::ShuffleXor)
}

/// Completes one operation for the lanes that have `arrived` at it. Only `members` contribute to a vote.
pub fn complete(warp: &mut [Thread], arrived: u64, members: u64, warp_size: u32) {
    let mut values = [0; MOST_LANES];
    lanes_in(arrived).for_each(|lane| values[lane] = warp[lane].value);
    let members_where = |holds: &dyn Fn(u64) -> bool| {
        lanes_in(members).filter(|&lane| holds(values[lane])).fold(0, |lanes, lane| lanes | 1 << lane)
    };
    let ballot = members_where(&|value| value != 0);
    for number in lanes_in(arrived) {
        let lane = &mut warp[number];
        let alike = || members_where(&|value| value == values[number]);
        lane.value = match lane.wait {
            Wait::VoteAll => u64::from(ballot == members),
            Wait::VoteAny => u64::from(ballot != 0),
            Wait::VoteBallot => ballot,
            Wait::MatchAny => alike(),
            Wait::MatchAll if alike() == members => lane.mask,
            Wait::MatchAll | Wait::WarpSync => 0,
            _ => values[source_lane(lane, number as u32, warp_size) as usize],
        };
        lane.wait = Wait::Ready;
    }
}

/// A shuffle works within groups of `width` lanes. A lane whose source lies outside keeps its own value.
pub fn source_lane(lane: &Thread, number: u32, warp_size: u32) -> u32 {
    let width = if lane.width.is_power_of_two() { lane.width.min(warp_size) } else { warp_size };
    let start = number & !(width - 1);
    let source = match lane.wait {
        Wait::ShuffleUp => number.checked_sub(lane.operand).filter(|&source| source >= start),
        Wait::ShuffleDown => number.checked_add(lane.operand),
        // It may read from an earlier group, though not from a later one.
        Wait::ShuffleXor => Some(number ^ lane.operand),
        _ => Some(start + lane.operand % width),
    };
    source.filter(|&source| source < start + width).unwrap_or(number)
}

pub fn lanes_in(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (lanes != 0).then(|| lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lowest
    })
}

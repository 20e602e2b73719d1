//! Finds the loops of a flat body, whose blocks are in the order of the source.

use std::collections::BTreeMap;

use chevronc_cir::{BlockId, Body, Op};
use cranelift_entity::SecondaryMap;

use crate::cpu::vectorize::refusal::{Reason, Refusal};

pub struct Loops {
    pub positions: SecondaryMap<BlockId, usize>,
    /// From the position of each loop's first block to that of its last. Loops nest, and never overlap.
    pub extents: BTreeMap<usize, usize>,
}

pub fn find(body: &Body) -> Result<Loops, Refusal> {
    let blocks = &body[Body::ROOT].blocks;
    let mut positions = SecondaryMap::new();
    blocks.iter().enumerate().for_each(|(position, &block)| positions[block] = position);
    let branches = || {
        let targets = |block| body.terminator(block).into_iter().flat_map(Op::successors);
        blocks.iter().flat_map(move |&block| targets(block).map(move |target| (block, target)))
    };
    let ends = |(from, to): (BlockId, BlockId)| (positions[from], positions[to]);

    let ways_back = branches().map(ends).filter(|(from, to)| to <= from);
    let last_ways_back: BTreeMap<usize, usize> = ways_back.map(|(from, to)| (to, from)).collect();
    let mut extents = BTreeMap::new();
    for (&first, &last) in last_ways_back.iter().rev() {
        let last = extents.range(first..=last).map(|(_, &inner_last)| inner_last).fold(last, usize::max);
        extents.insert(first, last);
    }

    let enters_midway = |&branch: &(BlockId, BlockId)| {
        let (from, to) = ends(branch);
        from < to && extents.range(from + 1..to).any(|(_, &last)| to <= last)
    };
    if let Some((block, _)) = branches().find(enters_midway) {
        let branch = *body[block].ops.last().expect("a block ends in a terminator");
        return Err(Reason::JumpIntoLoop.at(body[branch].location));
    }
    Ok(Loops { positions, extents })
}

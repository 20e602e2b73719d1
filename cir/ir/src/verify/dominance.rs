//! Which blocks of a region dominate which, by the iterative algorithm of Cooper, Harvey and Kennedy.

use cranelift_entity::SecondaryMap;

use crate::{BlockId, Body, RegionId};

/// A block's place in a preorder of the dominator tree, and how many blocks it dominates.
#[derive(Clone, Copy)]
struct Subtree {
    start: u32,
    size: u32,
}

/// Covers every region that has been added. Blocks that no branch reaches have no entry.
#[derive(Default)]
pub(super) struct Dominance {
    subtrees: SecondaryMap<BlockId, Option<Subtree>>,
    rank: SecondaryMap<BlockId, u32>,
}

impl Dominance {
    /// The region's branches must stay within it.
    pub(super) fn add_region(&mut self, body: &Body, region: RegionId) {
        if body[region].blocks.len() < 2 {
            return;
        }
        let order = body.reverse_post_order(region);
        (0..).zip(&order).for_each(|(rank, &block)| self.rank[block] = rank);
        let mut predecessors = vec![Vec::new(); order.len()];
        for (rank, &block) in order.iter().enumerate() {
            successors(body, block)
                .for_each(|successor| predecessors[self.rank[successor] as usize].push(rank));
        }
        let parents = immediate_dominators(&predecessors);

        // A block comes after its dominator in the order, so one sweep each way sizes and places the subtrees.
        let mut sizes = vec![1; order.len()];
        for rank in (1..order.len()).rev() {
            sizes[parents[rank]] += sizes[rank];
        }
        let mut next_child = vec![0; order.len()];
        for (rank, &block) in order.iter().enumerate() {
            let start = next_child[parents[rank]];
            next_child[parents[rank]] += sizes[rank];
            next_child[rank] = start + 1;
            self.subtrees[block] = Some(Subtree { start, size: sizes[rank] });
        }
    }

    /// For two different blocks of one region. Everything dominates a block that cannot be reached.
    pub(super) fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let Some(inner) = self.subtrees[block] else { return true };
        self.subtrees[dominator]
            .is_some_and(|outer| (outer.start..outer.start + outer.size).contains(&inner.start))
    }
}

fn successors(body: &Body, block: BlockId) -> impl Iterator<Item = BlockId> {
    body.terminator(block).map(|terminator| terminator.successors()).unwrap_or_default().into_iter()
}

/// Blocks are numbered in reverse postorder, and each list of predecessors is ascending.
fn immediate_dominators(predecessors: &[Vec<usize>]) -> Vec<usize> {
    // A block's first predecessor comes before it, which gives a tree to refine.
    let mut parents: Vec<usize> =
        predecessors.iter().map(|list| list.first().copied().unwrap_or(0)).collect();
    parents[0] = 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for block in 1..predecessors.len() {
            // Latest first, so that a chain of branches to one block is climbed once.
            let common =
                predecessors[block].iter().rev().copied().reduce(|a, b| common_ancestor(&parents, a, b));
            let parent = common.expect("a reached block has a predecessor");
            changed |= std::mem::replace(&mut parents[block], parent) != parent;
        }
    }
    parents
}

fn common_ancestor(parents: &[usize], mut a: usize, mut b: usize) -> usize {
    while a != b {
        if a > b { a = parents[a] } else { b = parents[b] }
    }
    a
}

//! The order in which control reaches a region's blocks.

use cranelift_entity::EntitySet;

use crate::{BlockId, Body, Op, RegionId};

impl Body {
    /// The blocks that branches reach from the region's first, each after the blocks that dominate it.
    pub fn reverse_post_order(&self, region: RegionId) -> Vec<BlockId> {
        let visit = |block| (block, self.terminator(block).map(Op::successors).unwrap_or_default());
        let mut order = Vec::new();
        let mut seen = EntitySet::new();
        let mut path = Vec::new();
        if let Some(&first) = self[region].blocks.first() {
            seen.insert(first);
            path.push(visit(first));
        }
        while let Some((block, unvisited)) = path.last_mut() {
            match unvisited.pop() {
                Some(successor) if seen.insert(successor) => path.push(visit(successor)),
                Some(_) => {}
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }
}

//! Removes the blocks of a flat function that are unreachable, and joins those that merely follow each other.

use chevronc_cir::{BlockId, Body, Op};
use cranelift_entity::SecondaryMap;

pub fn tidy(body: &mut Body) {
    let entries = count_entries(body);
    let mut kept: Vec<BlockId> = Vec::new();
    for block in std::mem::take(&mut body[Body::ROOT].blocks) {
        match (entries[block], kept.last()) {
            (0, _) => {}
            (1, Some(&previous)) if falls_into(body, previous, block) => {
                let ops = std::mem::take(&mut body[block].ops);
                body[previous].ops.pop();
                body[previous].ops.extend(ops);
            }
            _ => kept.push(block),
        }
    }
    body[Body::ROOT].blocks = kept;
}

/// How many ways lead into each block from the function's start.
fn count_entries(body: &Body) -> SecondaryMap<BlockId, u32> {
    let mut entries = SecondaryMap::with_capacity(body.blocks.len());
    let mut pending = vec![body.entry()];
    while let Some(block) = pending.pop() {
        entries[block] += 1;
        if entries[block] == 1 {
            pending.extend(body.terminator(block).into_iter().flat_map(Op::successors));
        }
    }
    entries
}

fn falls_into(body: &Body, from: BlockId, to: BlockId) -> bool {
    matches!(body.terminator(from), Some(Op::Br { target, arguments }) if *target == to && arguments.is_empty())
}

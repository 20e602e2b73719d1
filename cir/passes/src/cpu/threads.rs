//! The parts from which every kind of entry builds its loops over a block's threads.

use std::mem::offset_of;

use chevronc_abi::Block;
use chevronc_cir::{Access, BinaryKind, BlockId, Op, Predicate, TypeId, ValueId};

use crate::support::rewrite::Rewriter;

/// A loop from zero up to a limit, which is at least one.
pub struct Counter {
    header: BlockId,
    pub value: ValueId,
    limit: ValueId,
}

impl Counter {
    /// Moves into the loop's body.
    pub fn open(rewriter: &mut Rewriter, limit: ValueId) -> Counter {
        let header = rewriter.new_block();
        let zero = rewriter.zero(TypeId::U32);
        rewriter.effect(Op::Br { target: header, arguments: [zero].into() });
        rewriter.switch_to(header);
        Counter { header, value: rewriter.body.add_parameter(header, TypeId::U32), limit }
    }

    /// Ends the body, and moves past the loop.
    pub fn close(&self, rewriter: &mut Rewriter) {
        self.close_by(rewriter, 1);
    }

    pub fn close_by(&self, rewriter: &mut Rewriter, step: u32) {
        let next = rewriter.with_constant(BinaryKind::Add, self.value, step.into());
        let condition = rewriter.compare(Predicate::Lt, next, self.limit);
        let (again, end) = (rewriter.new_block(), rewriter.new_block());
        rewriter.effect(Op::BrCond { condition, if_true: again, if_false: end });
        rewriter.switch_to(again);
        rewriter.effect(Op::Br { target: self.header, arguments: [next].into() });
        rewriter.switch_to(end);
    }
}

/// The store is `volatile` because a crash report reads it at any moment.
pub fn publish_thread_index(rewriter: &mut Rewriter, block: ValueId, axis: usize, index: ValueId) {
    let offset = offset_of!(Block, thread_index) + axis * size_of::<u32>();
    let address = rewriter.at_offset(block, offset as u64, TypeId::U32);
    rewriter.store(index, address, Access { volatile: true, ..Access::NATURAL });
}

pub fn redirect_returns(rewriter: &mut Rewriter, code: &[BlockId], target: BlockId) {
    for &block in code {
        let last = *rewriter.body[block].ops.last().expect("a block ends in a terminator");
        if matches!(rewriter.body[last].op, Op::Return { .. }) {
            rewriter.body[last].op = Op::Br { target, arguments: [].into() };
        }
    }
}

//! Lets a thread return while others of its block go on to a barrier, as it may on a GPU.
//!
//! In OpenCL every work-item must reach the same barrier. So a kernel with such a return gets a single one, in a loop:
//! in each round a thread runs to its next barrier or to its end, and the loop lasts until all have ended.

use chevronc_cir::{
    Access, BarrierReduction, BlockId, Body, GpuOp, Module, Op, OpId, Predicate, Promise, TypeId, UnaryKind,
    ValueId,
};
use cranelift_entity::SecondaryMap;

use super::divergence::{is_barrier, leaves_before_barrier};
use crate::offload::kernel::is_kernel;
use crate::offload::pauses::bring_pauses_into_kernels;
use crate::support::rewrite::{Rewriter, edit, for_each_body};

const ENDED: i128 = 0;

/// The slots and the block through which every thread passes between two rounds.
struct Meeting {
    block: BlockId,
    /// Where the thread goes on: [`ENDED`], or one more than an index in `resumptions`.
    place: ValueId,
    vote: ValueId,
    votes: ValueId,
    resumptions: Vec<BlockId>,
}

pub fn keep_threads_together(module: &mut Module) {
    bring_pauses_into_kernels(module);
    for_each_body(module, |module, function, body| {
        if is_kernel(&module.symbols[function]) && leaves_before_barrier(&body) {
            edit(module, body, run_in_rounds)
        } else {
            body
        }
    });
}

fn run_in_rounds(rewriter: &mut Rewriter) {
    let (entry, blocks) = (rewriter.body.entry(), rewriter.body[Body::ROOT].blocks.clone());
    rewriter.switch_to(entry);
    let start = rewriter.new_block();
    let is_slot = |body: &Body, op: OpId| matches!(body[op].op, Op::Alloca { count: None, .. });
    let (slots, code) = std::mem::take(&mut rewriter.body[entry].ops)
        .into_iter()
        .partition(|&op| is_slot(&rewriter.body, op));
    (rewriter.body[entry].ops, rewriter.body[start].ops) = (slots, code);

    let mut meeting = Meeting {
        block: rewriter.new_block(),
        place: slot(rewriter, TypeId::U32),
        vote: slot(rewriter, TypeId::BOOL),
        votes: slot(rewriter, TypeId::U32),
        resumptions: vec![start],
    };
    meeting.go(rewriter, ENDED + 1, None);
    for &block in std::iter::once(&start).chain(&blocks[1..]) {
        rewriter.switch_to(block);
        for op in std::mem::take(&mut rewriter.body[block].ops) {
            meeting.place_or_cut(rewriter, op);
        }
    }
    meeting.finish(rewriter);
    rewriter.apply_replacements();
    keep_values_in_slots(rewriter);
}

impl Meeting {
    fn place_or_cut(&mut self, rewriter: &mut Rewriter, op: OpId) {
        rewriter.location = rewriter.body[op].location;
        match rewriter.body[op].op {
            Op::Return { .. } => self.go(rewriter, ENDED, None),
            Op::Gpu(GpuOp::BarrierReduce { kind, predicate }) => {
                // All agree if none disagrees, and a thread that has ended takes no side.
                let is_and = kind == BarrierReduction::And;
                let vote =
                    if is_and { rewriter.unary(UnaryKind::Not, predicate, Promise::None) } else { predicate };
                self.wait(rewriter, Some(vote));
                let (votes, none) = (rewriter.load(self.votes, Access::NATURAL), rewriter.zero(TypeId::U32));
                let result = match kind {
                    BarrierReduction::Count => votes,
                    BarrierReduction::And => rewriter.compare(Predicate::Eq, votes, none),
                    BarrierReduction::Or => rewriter.compare(Predicate::Ne, votes, none),
                };
                rewriter.replace_result(op, result);
            }
            ref other if is_barrier(other) => self.wait(rewriter, None),
            _ => rewriter.place(op),
        }
    }

    fn wait(&mut self, rewriter: &mut Rewriter, vote: Option<ValueId>) {
        let after = rewriter.new_block();
        self.resumptions.push(after);
        self.go(rewriter, self.resumptions.len() as i128, vote);
        rewriter.switch_to(after);
    }

    fn go(&self, rewriter: &mut Rewriter, place: i128, vote: Option<ValueId>) {
        let (place, vote) = (rewriter.int(TypeId::U32, place), vote.unwrap_or_else(|| rewriter.bool(false)));
        rewriter.store(place, self.place, Access::NATURAL);
        rewriter.store(vote, self.vote, Access::NATURAL);
        rewriter.branch(self.block);
    }

    fn finish(self, rewriter: &mut Rewriter) {
        let reduce = |kind, predicate| Op::Gpu(GpuOp::BarrierReduce { kind, predicate });
        let (resume, end) = (rewriter.new_block(), rewriter.new_block());
        rewriter.switch_to(self.block);
        let vote = rewriter.load(self.vote, Access::NATURAL);
        let votes = rewriter.value(reduce(BarrierReduction::Count, vote), TypeId::U32);
        rewriter.store(votes, self.votes, Access::NATURAL);
        let (place, ended) = (rewriter.load(self.place, Access::NATURAL), rewriter.int(TypeId::U32, ENDED));
        let is_running = rewriter.compare(Predicate::Ne, place, ended);
        let condition = rewriter.value(reduce(BarrierReduction::Or, is_running), TypeId::BOOL);
        rewriter.effect(Op::BrCond { condition, if_true: resume, if_false: end });

        rewriter.switch_to(resume);
        let case = |(place, block)| (rewriter.module.int_constant(TypeId::U32, place), block);
        let cases = (ENDED + 1..).zip(self.resumptions).map(case).collect();
        rewriter.effect(Op::SwitchFlat { value: place, default: self.block, cases });
        rewriter.switch_to(end);
        rewriter.effect(Op::Return { value: None });
    }
}

/// A round may start between a value's definition and its use. LLVM makes values of these slots again.
fn keep_values_in_slots(rewriter: &mut Rewriter) {
    let blocks = rewriter.body[Body::ROOT].blocks[1..].to_vec();
    let mut homes = SecondaryMap::<ValueId, Option<BlockId>>::new();
    for &block in &blocks {
        let results = rewriter.body[block].ops.iter().flat_map(|&op| rewriter.body[op].results.iter());
        results
            .chain(rewriter.body[block].parameters.iter().copied())
            .for_each(|value| homes[value] = Some(block));
    }
    let mut slots = SecondaryMap::<ValueId, Option<ValueId>>::new();
    for &block in &blocks {
        for value in rewriter.body[block]
            .ops
            .iter()
            .flat_map(|&op| rewriter.body[op].op.operands())
            .collect::<Vec<_>>()
        {
            if homes[value].is_some_and(|home| home != block) && slots[value].is_none() {
                let ty = rewriter.type_of(value);
                slots[value] = Some(slot(rewriter, ty));
            }
        }
    }
    let save = |rewriter: &mut Rewriter, value: ValueId| {
        slots[value].into_iter().for_each(|slot| rewriter.store(value, slot, Access::NATURAL));
    };
    for block in blocks {
        rewriter.switch_to(block);
        let ops = std::mem::take(&mut rewriter.body[block].ops);
        rewriter.body[block].parameters.clone().into_iter().for_each(|parameter| save(rewriter, parameter));
        for op in ops {
            let mut changed = rewriter.body[op].op.clone();
            changed.for_each_operand_mut(|operand| {
                if let Some(slot) = slots[*operand].filter(|_| homes[*operand] != Some(block)) {
                    *operand = rewriter.load(slot, Access::NATURAL);
                }
            });
            rewriter.body[op].op = changed;
            rewriter.place(op);
            rewriter.body[op].results.iter().for_each(|result| save(rewriter, result));
        }
    }
}

fn slot(rewriter: &mut Rewriter, ty: TypeId) -> ValueId {
    let align = rewriter.module.types.align_of(ty);
    rewriter.stack_slot(ty, "kept", align)
}

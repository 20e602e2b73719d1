//! Cuts a kernel at its pauses.
//!
//! At a pause a thread notes in its [`Thread`] what it waits for and where it resumes, and the entry goes on to
//! the next thread. In a later round a switch on that number leads back in. No code is duplicated, so any control
//! flow works: barriers in loops, under conditions and after early returns.

use std::mem::offset_of;

use chevronc_abi::{Block, Thread, Wait};
use chevronc_cir::{BinaryKind, BlockId, Body, CastKind, GpuOp, Op, OpId, Predicate, TypeId, ValueId};
use rustc_hash::FxHashMap;

use super::context::load_triple;
use super::frame;
use super::threads::{Counter, publish_thread_index, redirect_returns};
use crate::PassError;
use crate::offload::pauses::{LoopPause, Pauses};
use crate::support::rewrite::Rewriter;

/// Until the frame is laid out, `before` branches straight to `after`, as one thread sees it.
#[derive(Clone, Copy)]
pub struct Cut {
    pub before: BlockId,
    pub after: BlockId,
}

/// Wraps `code` in a loop over the block's ready threads. Returns the thread's index and the size of its frame.
pub fn run_ready_threads(
    rewriter: &mut Rewriter,
    code: Vec<BlockId>,
    block: ValueId,
    pauses: Pauses,
) -> Result<([ValueId; 3], u32), PassError> {
    let location = rewriter.location;
    let threads = rewriter.load_field(block, offset_of!(Block, threads), TypeId::VOID_POINTER);
    let frames = rewriter.load_field(block, offset_of!(Block, frames), TypeId::VOID_POINTER);
    let count = rewriter.load_field(block, offset_of!(Block, thread_count), TypeId::U32);
    let counter = Counter::open(rewriter, count);
    let thread = element(rewriter, threads, counter.value, size_of::<Thread>() as u32);
    let (dispatch, finish, next) = (rewriter.new_block(), rewriter.new_block(), rewriter.new_block());
    skip_unless_ready(rewriter, thread, dispatch, next);

    let Cutter { code, cuts, .. } =
        Cutter { rewriter, thread, code: Vec::new(), cuts: Vec::new() }.cut(code, pauses);
    let frame = rewriter.body.values.push(TypeId::VOID_POINTER);
    let frame_size = frame::keep_across_cuts(rewriter, &code, &cuts, frame)?;
    for cut in &cuts {
        let branch = *rewriter.body[cut.before].ops.last().expect("a block ends in a terminator");
        rewriter.body[branch].op = Op::Br { target: next, arguments: [].into() };
    }
    redirect_returns(rewriter, &code, finish);
    rewriter.location = location;

    rewriter.switch_to(dispatch);
    let index = load_triple(rewriter, thread, offset_of!(Thread, index));
    (0..3).for_each(|axis| publish_thread_index(rewriter, block, axis, index[axis]));
    let own_frame = element(rewriter, frames, counter.value, frame_size);
    rewriter.replace_value(frame, own_frame);
    resume(rewriter, thread, code[0], &cuts);

    rewriter.switch_to(finish);
    set_wait(rewriter, thread, Wait::Finished);
    rewriter.branch(next);
    let order = &mut rewriter.body[Body::ROOT].blocks;
    order.splice(order.len() - 2..order.len() - 2, code);
    rewriter.switch_to(next);
    counter.close(rewriter);
    rewriter.effect(Op::Return { value: None });
    Ok((index, frame_size))
}

fn element(rewriter: &mut Rewriter, array: ValueId, index: ValueId, stride: u32) -> ValueId {
    let index = rewriter.cast(CastKind::Integral, index, TypeId::U64);
    let offset = rewriter.with_constant(BinaryKind::Mul, index, stride.into());
    rewriter.ptr_stride(array, offset)
}

fn skip_unless_ready(rewriter: &mut Rewriter, thread: ValueId, if_true: BlockId, if_false: BlockId) {
    let wait = rewriter.load_field(thread, offset_of!(Thread, wait), TypeId::U32);
    let ready = rewriter.int(TypeId::U32, Wait::Ready as i128);
    let condition = rewriter.compare(Predicate::Eq, wait, ready);
    rewriter.effect(Op::BrCond { condition, if_true, if_false });
}

fn resume(rewriter: &mut Rewriter, thread: ValueId, start: BlockId, cuts: &[Cut]) {
    let value = rewriter.load_field(thread, offset_of!(Thread, resume), TypeId::U32);
    let case = |(number, cut): (i128, &Cut)| (rewriter.module.int_constant(TypeId::U32, number), cut.after);
    let cases = (1..).zip(cuts).map(case).collect();
    rewriter.effect(Op::SwitchFlat { value, default: start, cases });
}

fn set_wait(rewriter: &mut Rewriter, thread: ValueId, wait: Wait) {
    let wait = rewriter.int(TypeId::U32, wait as i128);
    rewriter.store_field(wait, thread, offset_of!(Thread, wait));
}

struct Cutter<'r, 'm> {
    rewriter: &'r mut Rewriter<'m>,
    thread: ValueId,
    /// The kernel's blocks, in source order.
    code: Vec<BlockId>,
    /// In source order too, which is what lets the runtime tell which lanes are behind.
    cuts: Vec<Cut>,
}

impl Cutter<'_, '_> {
    fn cut(mut self, blocks: Vec<BlockId>, pauses: Pauses) -> Self {
        let at_ops: FxHashMap<_, _> = pauses.at_ops.into_iter().collect();
        let mut latches = FxHashMap::default();
        let mut after_block: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut by_header: FxHashMap<_, _> =
            pauses.in_loops.into_iter().map(|pause| (pause.header, pause)).collect();
        for block in blocks {
            if let Some(pause) = by_header.remove(&block) {
                let latch = self.detached_block();
                latches.insert(block, latch);
                after_block.entry(pause.last).or_default().push((latch, pause));
            }
            self.cut_block(block, &at_ops, &latches);
            for (latch, pause) in after_block.remove(&block).into_iter().flatten().rev() {
                self.fill_latch(latch, &pause);
            }
        }
        self
    }

    /// `latches` has the loops whose headers have been passed, so a branch to one of those goes back.
    fn cut_block(
        &mut self,
        block: BlockId,
        at_ops: &FxHashMap<OpId, Wait>,
        latches: &FxHashMap<BlockId, BlockId>,
    ) {
        let ops = std::mem::take(&mut self.rewriter.body[block].ops);
        self.start(block);
        for op in ops {
            let operation = &mut self.rewriter.body[op];
            operation.op.for_each_successor_mut(|target| *target = *latches.get(target).unwrap_or(target));
            self.rewriter.location = self.rewriter.body[op].location;
            match (at_ops.get(&op), &self.rewriter.body[op].op) {
                (Some(&wait), &Op::Gpu(exchange)) => self.exchange(op, exchange, wait),
                (Some(&wait), _) => {
                    self.pause(wait);
                    self.rewriter.place(op);
                }
                (None, _) => self.rewriter.place(op),
            }
        }
    }

    /// All ways back pass one pause, which is numbered after those in the loop.
    fn fill_latch(&mut self, latch: BlockId, pause: &LoopPause) {
        self.start(latch);
        let body = &mut self.rewriter.body;
        let parameters = body[pause.header].parameters.clone();
        let arguments =
            parameters.into_iter().map(|value| body.add_parameter(latch, body.type_of(value))).collect();
        self.pause(pause.wait);
        self.rewriter.effect(Op::Br { target: pause.header, arguments });
    }

    /// Hands the operands to the runtime, and after the pause takes the result from it.
    fn exchange(&mut self, op: OpId, exchange: GpuOp, wait: Wait) {
        let (mask, value) = match exchange {
            GpuOp::BarrierReduce { predicate, .. } => (None, Some(predicate)),
            GpuOp::WarpSync { mask } => (Some(mask), None),
            GpuOp::Vote { mask, predicate: value, .. } | GpuOp::Match { mask, value, .. } => {
                (Some(mask), Some(value))
            }
            GpuOp::Shuffle { mask, value, lane, width, .. } => {
                self.rewriter.store_field(lane, self.thread, offset_of!(Thread, operand));
                self.rewriter.store_field(width, self.thread, offset_of!(Thread, width));
                (Some(mask), Some(value))
            }
            _ => (None, None),
        };
        if let Some(mask) = mask {
            self.rewriter.store_field(mask, self.thread, offset_of!(Thread, mask));
        }
        if let Some(value) = value {
            let bits = self.rewriter.widen_bits(value);
            self.rewriter.store_field(bits, self.thread, offset_of!(Thread, value));
        }
        self.pause(wait);
        if let Some(result) = self.rewriter.body[op].results.first() {
            let bits = self.rewriter.load_field(self.thread, offset_of!(Thread, value), TypeId::U64);
            let ty = self.rewriter.type_of(result);
            let value = self.rewriter.narrow_bits(bits, ty);
            self.rewriter.replace_value(result, value);
        }
    }

    fn pause(&mut self, wait: Wait) {
        let cut = Cut { before: self.rewriter.position.block, after: self.detached_block() };
        self.cuts.push(cut);
        let number = self.rewriter.int(TypeId::U32, self.cuts.len() as i128);
        self.rewriter.store_field(number, self.thread, offset_of!(Thread, resume));
        set_wait(self.rewriter, self.thread, wait);
        self.rewriter.branch(cut.after);
        self.start(cut.after);
    }

    fn detached_block(&mut self) -> BlockId {
        self.rewriter.body.blocks.push(chevronc_cir::Block::default())
    }

    fn start(&mut self, block: BlockId) {
        self.code.push(block);
        self.rewriter.switch_to(block);
    }
}

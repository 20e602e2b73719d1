//! The loops that run a block: in each *round*, every row goes on to its next pause.
//!
//! At a pause a row saves its variables in its *frame*, with the number of the place where it resumes. Rows that
//! stand at a barrier go on in the first round after one in which no row merely took a turn.

use std::collections::BTreeSet;
use std::mem::offset_of;

use chevronc_abi::{Block, RowShape};
use chevronc_cir::{
    Access, Align, BinaryKind, BitKind, BlockId, CastKind, Op, Predicate, Promise, TypeId, UnaryKind, ValueId,
};
use cranelift_entity::PrimaryMap;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::vectors::{UNALIGNED, VECTOR_ALIGN, Vectors};
use super::{Emitter, Parameters};
use crate::cpu::context::load_triple;
use crate::cpu::threads::{Counter, publish_thread_index};
use crate::cpu::vectorize::plan::{Plan, Variable};
use crate::cpu::vectorize::program::{Pause, StepId};

/// No thread's index has other bits. Knowing that, LLVM drops most tests for wrapping.
const INDEX_BITS: i128 = 1023;

/// The resume number of a row that has returned. The start is 0.
const FINISHED: i128 = -1;

/// The slots that a block's rows share.
pub struct Round {
    is_first: ValueId,
    /// Some row has paused in this round.
    is_unfinished: ValueId,
    /// Some row has taken a turn in this round.
    is_under_way: ValueId,
    is_released: ValueId,
    tally: ValueId,
    total: ValueId,
    next_frame: ValueId,
}

pub struct Row {
    /// Of its first thread.
    pub index: [ValueId; 3],
    /// The lanes that are threads of the block.
    pub mask: ValueId,
    frame: ValueId,
    /// Leads to the next row.
    end: BlockId,
}

pub struct Frame {
    size: u64,
    align: Align,
    /// By the slot that is saved.
    saved_slots: FxHashMap<ValueId, u64>,
    /// By the node. Without pauses these are on the stack, where LLVM can see all their uses.
    arrays: FxHashMap<ValueId, Array>,
    needed: IndexMap<StepId, BTreeSet<Variable>>,
    /// From number 1 on.
    resumptions: Vec<BlockId>,
}

#[derive(Clone, Copy)]
enum Array {
    OnStack(ValueId),
    InFrame(u64),
}

/// Fills a function whose cursor is in its empty first block. Returns the size of a row's frame.
pub fn run_block<'a>(mut code: Vectors<'a, '_>, plan: &'a Plan, parameters: Parameters) -> u32 {
    let location = code.location;
    let round = Round::new(&mut code);
    let sizes = load_triple(&mut code, parameters.block, offset_of!(Block, block_size));
    let next_round = round.open(&mut code, parameters.frames);
    let [z, y, x] = [2, 1, 0].map(|axis| {
        let counter = Counter::open(&mut code, sizes[axis]);
        publish_thread_index(&mut code, parameters.block, axis, counter.value);
        counter
    });
    let row = Row::new(&mut code, &round, [x.value, y.value, z.value], sizes[0], plan.rows.shape);
    let start = code.position.block;
    let labels: PrimaryMap<StepId, BlockId> = plan.program.steps.keys().map(|_| code.new_block()).collect();

    let (program, mask, frame) = (&plan.program, row.mask, Frame::new(plan));

    let mut emitter = Emitter {
        code,
        plan,
        program,
        parameters,
        round,
        row,
        frame,
        variables: IndexMap::new(),
        labels,
        step: StepId::FIRST,
        mask,
        at_hand: FxHashMap::default(),
        held_fields: Vec::new(),
    };
    program.steps.keys().for_each(|step| emitter.step(step));
    emitter.code.location = location;
    emitter.code.switch_to(start);
    emitter.start_row();

    let Emitter { mut code, round, row, frame, .. } = emitter;
    let frame_size = if frame.pauses() { frame.align.round_up(frame.size) } else { 0 };
    code.switch_to(row.end);
    let next_frame = code.at_offset(row.frame, frame_size, TypeId::VOID);
    code.store(next_frame, round.next_frame, Access::NATURAL);
    [(x, plan.rows.lanes), (y, 1), (z, 1)]
        .iter()
        .for_each(|(counter, step)| counter.close_by(&mut code, *step));
    round.close(&mut code, next_round);
    frame_size as u32
}

fn set(code: &mut Vectors, flag: ValueId, truth: bool) {
    let truth = code.bool(truth);
    code.store(truth, flag, Access::NATURAL);
}

impl Round {
    fn new(code: &mut Vectors) -> Round {
        let mut slot = |ty, name| {
            let (slot, zero) = (code.stack_slot(ty, name, Align::new(8)), code.zero(ty));
            code.store(zero, slot, Access::NATURAL);
            slot
        };
        let round = Round {
            is_first: slot(TypeId::BOOL, "is_first"),
            is_unfinished: slot(TypeId::BOOL, "is_unfinished"),
            is_under_way: slot(TypeId::BOOL, "is_under_way"),
            is_released: slot(TypeId::BOOL, "is_released"),
            tally: slot(TypeId::U64, "tally"),
            total: slot(TypeId::U64, "total"),
            next_frame: slot(TypeId::VOID_POINTER, "next_frame"),
        };
        set(code, round.is_first, true);
        round
    }

    fn open(&self, code: &mut Vectors, frames: ValueId) -> BlockId {
        let start = code.new_block();
        code.branch(start);
        code.switch_to(start);
        set(code, self.is_unfinished, false);
        set(code, self.is_under_way, false);
        code.store(frames, self.next_frame, Access::NATURAL);
        start
    }

    fn close(&self, code: &mut Vectors, start: BlockId) {
        let [is_unfinished, is_under_way, tally] =
            [self.is_unfinished, self.is_under_way, self.tally].map(|slot| code.load(slot, Access::NATURAL));
        let is_released = code.unary(UnaryKind::Not, is_under_way, Promise::None);
        let carried = code.only_in(is_under_way, tally);
        for (value, slot) in [(is_released, self.is_released), (tally, self.total), (carried, self.tally)] {
            code.store(value, slot, Access::NATURAL);
        }
        set(code, self.is_first, false);
        let end = code.new_block();
        code.effect(Op::BrCond { condition: is_unfinished, if_true: start, if_false: end });
        code.switch_to(end);
        code.effect(Op::Return { value: None });
    }

    /// Counts the lanes whose bits are set.
    pub fn tally(&self, code: &mut Vectors, lanes: ValueId) {
        let count =
            code.value(Op::Bit { kind: BitKind::Popcount, operand: lanes, poison_zero: false }, TypeId::U64);
        let before = code.load(self.tally, Access::NATURAL);
        let sum = code.combine(BinaryKind::Add, before, count);
        code.store(sum, self.tally, Access::NATURAL);
    }

    pub fn total(&self, code: &mut Vectors) -> ValueId {
        let total = code.load(self.total, Access::NATURAL);
        code.cast(CastKind::Integral, total, TypeId::U32)
    }
}

impl Row {
    fn new(
        code: &mut Vectors,
        round: &Round,
        counters: [ValueId; 3],
        width: ValueId,
        shape: RowShape,
    ) -> Row {
        let index = counters.map(|counter| code.with_constant(BinaryKind::And, counter, INDEX_BITS));
        let mask = match shape {
            RowShape::Warp => {
                let always = code.bool(true);
                code.splat(always)
            }
            RowShape::Run => {
                let (columns, width) = (code.series(index[0], 1), code.splat(width));
                code.compare(Predicate::Lt, columns, width)
            }
        };
        Row { index, mask, frame: code.load(round.next_frame, Access::NATURAL), end: code.new_block() }
    }
}

impl Frame {
    /// It starts with the resume number.
    fn new(plan: &Plan) -> Frame {
        Frame {
            size: size_of::<u32>() as u64,
            align: VECTOR_ALIGN,
            saved_slots: FxHashMap::default(),
            arrays: FxHashMap::default(),
            needed: plan.lifetimes.across_pauses(&plan.program, &plan.flow),
            resumptions: Vec::new(),
        }
    }

    fn pauses(&self) -> bool {
        !self.needed.is_empty()
    }

    fn reserve(&mut self, size: u64, align: Align) -> u64 {
        let offset = align.round_up(self.size);
        (self.size, self.align) = (offset + size, self.align.max(align));
        offset
    }
}

impl Emitter<'_, '_> {
    fn start_row(&mut self) {
        self.clear_variables();
        let first = self.labels[StepId::FIRST];
        if !self.frame.pauses() {
            return self.code.branch(first);
        }
        let (condition, resume) =
            (self.code.load(self.round.is_first, Access::NATURAL), self.code.new_block());
        self.code.effect(Op::BrCond { condition, if_true: first, if_false: resume });
        self.code.switch_to(resume);
        let value = self.code.load_field(self.row.frame, 0, TypeId::U32);
        let case = |(number, &block)| (self.code.module.int_constant(TypeId::U32, number), block);
        let cases = (1..).zip(&self.frame.resumptions).map(case).collect();
        self.code.effect(Op::SwitchFlat { value, default: self.row.end, cases });
    }

    pub(super) fn finish_row(&mut self) {
        if self.frame.pauses() {
            self.set_resume_number(FINISHED);
        }
        self.code.branch(self.row.end);
    }

    /// Leaves for the next row, and moves the cursor to where this one comes back.
    pub(super) fn pause(&mut self, pause: Pause) {
        let mut needed = self.frame.needed[&self.step].clone();
        needed.extend(self.plan.meetings.variables());
        let slots: Vec<_> = needed.into_iter().flat_map(|variable| self.slots(variable)).collect();
        for &slot in &slots {
            let (value, place) = (self.code.load(slot, Access::NATURAL), self.place_in_frame(slot));
            self.code.store(value, place, UNALIGNED);
        }
        let resumption = self.code.new_block();
        self.frame.resumptions.push(resumption);
        self.set_resume_number(self.frame.resumptions.len() as i128);
        if pause == Pause::Turn {
            set(&mut self.code, self.round.is_under_way, true);
        }
        self.leave_unfinished();

        self.code.switch_to(resumption);
        if pause == Pause::Barrier && self.plan.has_pause(|pause| pause == Pause::Turn) {
            self.stay_unless_released();
        }
        for &slot in &slots {
            let place = self.place_in_frame(slot);
            let value = self.code.load(place, UNALIGNED);
            self.code.store(value, slot, Access::NATURAL);
        }
    }

    fn stay_unless_released(&mut self) {
        let condition = self.code.load(self.round.is_released, Access::NATURAL);
        let [if_true, if_false] = [(); 2].map(|()| self.code.new_block());
        self.code.effect(Op::BrCond { condition, if_true, if_false });
        self.code.switch_to(if_false);
        self.leave_unfinished();
        self.code.switch_to(if_true);
    }

    fn leave_unfinished(&mut self) {
        set(&mut self.code, self.round.is_unfinished, true);
        self.code.branch(self.row.end);
    }

    fn set_resume_number(&mut self, number: i128) {
        let number = self.code.int(TypeId::U32, number);
        self.code.store_field(number, self.row.frame, 0);
    }

    fn place_in_frame(&mut self, slot: ValueId) -> ValueId {
        let ty = self.code.pointee_of(slot);
        let (size, align) = (self.code.module.types.size_of(ty), self.code.module.types.align_of(ty));
        let known = self.frame.saved_slots.get(&slot).copied();
        let offset = known.unwrap_or_else(|| self.frame.reserve(size, align.min(VECTOR_ALIGN)));
        self.frame.saved_slots.insert(slot, offset);
        self.code.at_offset(self.row.frame, offset, ty)
    }

    /// The address of a [`Kind::Storage`](crate::cpu::vectorize::program::Kind::Storage).
    pub(super) fn storage(&mut self, id: ValueId, size: u64, align: Align) -> ValueId {
        let align = align.max(VECTOR_ALIGN);
        let array = self.frame.arrays.get(&id).copied().unwrap_or_else(|| {
            if self.frame.pauses() {
                return Array::InFrame(self.frame.reserve(size, align));
            }
            let ty = self.code.module.types.array(TypeId::U8, size);
            Array::OnStack(self.code.stack_slot(ty, "arrays", align))
        });
        self.frame.arrays.insert(id, array);
        match array {
            Array::OnStack(slot) => self.code.cast_pointee(slot, TypeId::VOID),
            Array::InFrame(offset) => self.code.at_offset(self.row.frame, offset, TypeId::VOID),
        }
    }
}

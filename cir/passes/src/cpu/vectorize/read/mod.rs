//! Restates a kernel as the [`Program`] of one thread. This file gives its blocks their steps.

mod call;
mod halves;
mod inliner;
pub mod leaves;
mod loops;
mod memory;
mod operation;

use chevronc_abi::VectorLevel;
use chevronc_cir::{
    Align, BarrierReduction, BlockId, Body, ConstantId, Location, Module, Op, OpId, Predicate, SymbolId,
    TypeId, ValueId,
};
use cranelift_entity::{PrimaryMap, SecondaryMap};
pub use inliner::Inliner;
use loops::Loops;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::editor::Editor;
use super::program::{End, Input, Kind, Pause, Program, Step, StepId};
use super::refusal::{Reason, Refusal};
use crate::cpu::shared::SharedMemory;
use crate::support::platform::is_bundled;

/// What stands for a value of the kernel: one node for a scalar, and one for each leaf of an aggregate.
type Parts = SmallVec<[ValueId; 1]>;

/// The steps that a block of the kernel is reached by.
#[derive(Clone, Copy)]
struct Doors {
    own: StepId,
    /// These two differ from `own` for a loop's first block.
    from_above: StepId,
    from_below: StepId,
}

struct Reader<'a> {
    editor: Editor<'a>,
    body: &'a Body,
    kernel: SymbolId,
    shared: &'a SharedMemory,
    warp_size: u32,
    level: VectorLevel,
    loops: Loops,
    /// By the position of the block.
    doors: Vec<Doors>,
    /// The position of the block that is being read.
    position: usize,
    exit: StepId,
    /// Steps are made before their places are known.
    order: Vec<StepId>,
    values: SecondaryMap<ValueId, Parts>,
    /// A block's parameter travels in a slot, which becomes a phi like any variable.
    parameter_slots: FxHashMap<ValueId, ValueId>,
}

pub fn read(
    module: &mut Module,
    kernel: SymbolId,
    body: &Body,
    shared: &SharedMemory,
    warp_size: u32,
    level: VectorLevel,
) -> Result<Program, Refusal> {
    let loops = loops::find(body)?;
    let location = module.symbols[kernel].location;
    let mut program = Program::default();
    let [first, exit] = [(); 2].map(|()| new_step(&mut program, location));
    let doors = (0..body[Body::ROOT].blocks.len()).map(|position| {
        let own = new_step(&mut program, location);
        let is_header = loops.extents.contains_key(&position);
        let [from_above, from_below] =
            [(); 2].map(|()| if is_header { new_step(&mut program, location) } else { own });
        Doors { own, from_above, from_below }
    });
    let mut reader = Reader {
        doors: doors.collect(),
        editor: Editor::new(module, &mut program, first),
        body,
        kernel,
        shared,
        warp_size,
        level,
        loops,
        position: 0,
        exit,
        order: vec![first],
        values: SecondaryMap::new(),
        parameter_slots: FxHashMap::default(),
    };
    reader.blocks().map_err(|reason| reason.at(reader.editor.location))?;
    let order = reader.order;
    put_in_order(&mut program, &order);
    Ok(program)
}

fn new_step(program: &mut Program, location: Location) -> StepId {
    let step =
        Step { phis: Vec::new(), nodes: Vec::new(), end: End::Return, predecessors: Vec::new(), location };
    program.steps.push(step)
}

fn put_in_order(program: &mut Program, order: &[StepId]) {
    let mut places = SecondaryMap::with_default(StepId::FIRST);
    program.steps.keys().zip(order).for_each(|(place, &step)| places[step] = place);
    let mut steps: Vec<_> = std::mem::take(&mut program.steps).into_iter().collect();
    steps.sort_by_key(|&(step, _)| places[step]);
    program.steps = PrimaryMap::from_iter(steps.into_iter().map(|(_, step)| step));
    for id in program.steps.keys() {
        match &mut program[id].end {
            End::Jump(target) | End::Pause(_, target) => *target = places[*target],
            End::Branch { if_true, if_false, .. } => {
                (*if_true, *if_false) = (places[*if_true], places[*if_false])
            }
            End::Return | End::Trap | End::Unreachable => {}
        }
        program[id].end.targets().into_iter().for_each(|target| program[target].predecessors.push(id));
    }
}

impl Reader<'_> {
    fn blocks(&mut self) -> Result<(), Reason> {
        let blocks = &self.body[Body::ROOT].blocks;
        self.parameters(&blocks[1..])?;
        self.end(End::Jump(self.doors[0].from_above));
        let mut open_loops: Vec<(Doors, usize)> = Vec::new();
        for (position, &block) in blocks.iter().enumerate() {
            let doors = self.doors[position];
            if let Some(&last) = self.loops.extents.get(&position) {
                self.pass_through(doors.from_above, doors.own);
                open_loops.push((doors, last));
            }
            self.position = position;
            self.block(block)?;
            while let Some((header, _)) = open_loops.pop_if(|(_, last)| *last == position) {
                self.pass_through(header.from_below, header.own);
            }
        }
        self.start(self.exit);
        Ok(())
    }

    fn parameters(&mut self, later_blocks: &[BlockId]) -> Result<(), Reason> {
        for (index, &parameter) in self.body.parameters().iter().enumerate() {
            let ty = self.scalar_type(parameter)?;
            self.values[parameter] = smallvec![self.editor.add(Kind::Input(Input::Argument(index)), ty)];
        }
        for &parameter in later_blocks.iter().flat_map(|&block| &self.body[block].parameters) {
            let slot = self.slot(self.body.type_of(parameter), Align::ONE);
            self.parameter_slots.insert(parameter, slot);
        }
        Ok(())
    }

    fn block(&mut self, block: BlockId) -> Result<(), Reason> {
        self.start(self.doors[self.position].own);
        let parameters = if self.position == 0 { &[][..] } else { &self.body[block].parameters };
        for &parameter in parameters {
            let slot = self.parameter_slots[&parameter];
            self.values[parameter] = self.load(slot, self.body.type_of(parameter), false)?;
        }
        let (&terminator, ops) = self.body[block].ops.split_last().expect("a block ends in a terminator");
        ops.iter().try_for_each(|&op| self.operation(op))?;
        self.terminator(terminator)
    }

    fn terminator(&mut self, op: OpId) -> Result<(), Reason> {
        self.move_to(op);
        match self.body[op].op {
            Op::Br { target, ref arguments } => {
                for (parameter, &argument) in self.body[target].parameters.iter().zip(arguments) {
                    self.store(self.parameter_slots[parameter], argument, false)?;
                }
                self.end(End::Jump(self.door_to(target)));
            }
            Op::BrCond { condition, if_true, if_false } => {
                self.branch(self.value(condition)?, self.door_to(if_true), self.door_to(if_false));
            }
            Op::SwitchFlat { value, default, ref cases } => self.switch(self.value(value)?, cases, default),
            Op::Return { .. } => self.end(End::Jump(self.exit)),
            Op::Trap => self.end(End::Trap),
            Op::Unreachable => self.end(End::Unreachable),
            _ => return Err(Reason::Operation),
        }
        Ok(())
    }

    /// A chain of tests. LLVM makes a table of it again if all lanes have the same value.
    fn switch(&mut self, value: ValueId, cases: &[(ConstantId, BlockId)], default: BlockId) {
        for &(case, target) in cases {
            let case = self.editor.pure(Op::Const { value: case }, self.editor.type_of(value));
            let matches = self.editor.compare(Predicate::Eq, value, case);
            let next = new_step(self.editor.program, self.editor.location);
            self.branch(matches, self.door_to(target), next);
            self.start(next);
        }
        self.end(End::Jump(self.door_to(default)));
    }

    fn barrier(&mut self) {
        let next = new_step(self.editor.program, self.editor.location);
        self.end(End::Pause(Pause::Barrier, next));
        self.start(next);
    }

    fn counting_barrier(&mut self, kind: BarrierReduction, predicate: ValueId) -> ValueId {
        let counted = if kind == BarrierReduction::And { self.editor.not(predicate) } else { predicate };
        self.editor.add(Kind::Tally(counted), TypeId::VOID);
        self.barrier();
        let total = self.editor.add(Kind::Total, TypeId::U32);
        match kind {
            BarrierReduction::Count => total,
            BarrierReduction::And => self.editor.compare_with_zero(Predicate::Eq, total),
            BarrierReduction::Or => self.editor.compare_with_zero(Predicate::Ne, total),
        }
    }

    /// Code from a bundled header stays at the user's line, which is the one for a remark to show.
    fn move_to(&mut self, op: OpId) {
        let location = self.body[op].location;
        if !is_bundled(self.editor.module, location) {
            self.editor.location = location;
        }
    }

    fn door_to(&self, block: BlockId) -> StepId {
        let position = self.loops.positions[block];
        let doors = self.doors[position];
        if position > self.position { doors.from_above } else { doors.from_below }
    }

    fn branch(&mut self, condition: ValueId, if_true: StepId, if_false: StepId) {
        self.end(if if_true == if_false {
            End::Jump(if_true)
        } else {
            End::Branch { condition, if_true, if_false }
        });
    }

    fn pass_through(&mut self, step: StepId, target: StepId) {
        self.start(step);
        self.end(End::Jump(target));
    }

    fn start(&mut self, step: StepId) {
        self.order.push(step);
        self.editor.step = step;
    }

    fn end(&mut self, end: End) {
        let step = &mut self.editor.program[self.editor.step];
        (step.end, step.location) = (end, self.editor.location);
    }

    fn scalar_type(&self, value: ValueId) -> Result<TypeId, Reason> {
        leaves::scalar(&self.editor.module.types, self.body.type_of(value)).ok_or(Reason::Type)
    }

    /// The node for a scalar of the kernel.
    fn value(&self, value: ValueId) -> Result<ValueId, Reason> {
        self.scalar_type(value).map(|_| self.values[value][0])
    }
}

//! What one thread does, in a form that is easy to run for many.
//!
//! Every value is a scalar, every pointer a `void *`, and every address a pointer plus bytes. Steps stand in the
//! order of the source. A loop is a run of them that is entered only at its first, the header, and gone round
//! only from its last, the latch. Every other branch leads forwards, and only the last step returns.

use std::ops::{Index, IndexMut};

use chevronc_abi::Wait;
use chevronc_cir::{
    Align, Axis, BinaryKind, CastKind, ConstantValue, GpuOp, GridQuantity, Location, Module, Op, TypeId,
    ValueId,
};
use chevronc_math::Formula;
use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

/// A step's place in the program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StepId(u32);
entity_impl!(StepId, "step");

impl StepId {
    pub const FIRST: StepId = StepId(0);
}

#[derive(Default)]
pub struct Program {
    /// Those that no step lists are dead.
    pub nodes: PrimaryMap<ValueId, Node>,
    pub steps: PrimaryMap<StepId, Step>,
}

#[derive(Clone)]
pub struct Node {
    pub kind: Kind,
    /// `void` for a node with no result.
    pub ty: TypeId,
    pub location: Location,
}

#[derive(Clone)]
pub enum Kind {
    Input(Input),
    /// Arithmetic, a cast, a constant or an address.
    Pure(Op),
    /// A function of the math library, such as `expf`.
    Elementary {
        formula: Formula,
        operands: SmallVec<[ValueId; 2]>,
    },
    /// One value for each of the step's predecessors.
    Phi(Vec<ValueId>),
    /// The value that a thread last computed, for use after the loop with this header.
    Kept {
        value: ValueId,
        header: StepId,
    },

    /// A thread's own memory.
    Slot {
        size: u64,
        align: Align,
    },
    /// The memory of one slot for all lanes.
    Storage {
        size: u64,
        align: Align,
        arrangement: Arrangement,
    },
    Load {
        address: ValueId,
        volatile: bool,
        field: Field,
    },
    Store {
        address: ValueId,
        value: ValueId,
        volatile: bool,
        field: Field,
    },
    /// Brings the row's lines into the cache, if they are neighbours.
    Prefetch(ValueId),
    /// What each thread must do by itself: an atomic operation, a call or a long copy. Its pointers are typed.
    Effect(Op),
    /// What a row does once for all its lanes: a fence, or a look at the clock.
    Once(Op),

    /// Stands until the size of a row is known.
    Warp(GpuOp),
    /// Where a thread would wait for the lanes in `mask`, a `u64`. A row waits for nobody.
    Meeting {
        wait: Wait,
        mask: ValueId,
    },
    /// Reports a shuffle among this many lanes, if a warp has fewer.
    ShuffleWidth(ValueId),
    /// The running lanes for which this holds, as a `u64`.
    Ballot(ValueId),
    /// The `u32` that the lane numbered `source` has, or 0 if that lane is not running.
    Permute {
        value: ValueId,
        source: ValueId,
    },
    /// Counts the thread if this holds.
    Tally(ValueId),
    /// The count of the block's threads before the barrier just passed.
    Total,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Argument(usize),
    Dimension(GridQuantity, Axis),
    /// The thread's place in its row, as any integer type.
    Lane,
    StaticShared,
    DynamicShared,
}

/// An access's place among the like ones that move a whole record, such as a `float4`. They stand together.
#[derive(Clone, Copy)]
pub struct Field {
    pub index: u32,
    pub count: u32,
}

impl Field {
    pub const ALONE: Field = Field { index: 0, count: 1 };
    /// Up to this many elements apart, a wide access and a shuffle beat a gather.
    pub const MOST: u32 = 4;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrangement {
    /// One lane's slot after another's.
    Apart,
    /// Each element once for every lane, so that a row's access to one element is one vector.
    Interleaved,
}

pub struct Step {
    pub phis: Vec<ValueId>,
    pub nodes: Vec<ValueId>,
    pub end: End,
    pub predecessors: Vec<StepId>,
    /// Of the end.
    pub location: Location,
}

#[derive(Clone, Copy)]
pub enum End {
    Jump(StepId),
    /// The targets differ.
    Branch {
        condition: ValueId,
        if_true: StepId,
        if_false: StepId,
    },
    /// Lets the block's other rows run, and then jumps.
    Pause(Pause, StepId),
    Return,
    Trap,
    Unreachable,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    Barrier,
    /// Waits for nothing.
    Turn,
}

#[derive(Clone, Copy)]
pub struct Loop {
    pub header: StepId,
    pub latch: StepId,
}

impl Loop {
    pub fn contains(self, step: StepId) -> bool {
        (self.header..=self.latch).contains(&step)
    }

    pub fn steps(self) -> impl Iterator<Item = StepId> {
        (self.header.index()..=self.latch.index()).map(StepId::new)
    }
}

impl Kind {
    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut ValueId)) {
        match self {
            Kind::Input(_) | Kind::Slot { .. } | Kind::Storage { .. } | Kind::Total => {}
            Kind::Pure(op) | Kind::Effect(op) | Kind::Once(op) => op.for_each_operand_mut(visit),
            Kind::Warp(gpu) => {
                let mut op = Op::Gpu(*gpu);
                op.for_each_operand_mut(visit);
                if let Op::Gpu(changed) = op {
                    *gpu = changed;
                }
            }
            Kind::Elementary { operands, .. } => operands.iter_mut().for_each(visit),
            Kind::Phi(operands) => operands.iter_mut().for_each(visit),
            Kind::Kept { value, .. }
            | Kind::Load { address: value, .. }
            | Kind::Prefetch(value)
            | Kind::Meeting { mask: value, .. }
            | Kind::ShuffleWidth(value)
            | Kind::Ballot(value)
            | Kind::Tally(value) => visit(value),
            Kind::Store { address: first, value: second, .. }
            | Kind::Permute { value: first, source: second } => {
                visit(first);
                visit(second);
            }
        }
    }

    pub fn operands(&self) -> SmallVec<[ValueId; 4]> {
        let mut operands = SmallVec::new();
        self.clone().for_each_operand_mut(|operand| operands.push(*operand));
        operands
    }

    /// Whether it must run even if nothing uses its result.
    pub fn has_effect(&self) -> bool {
        match self {
            Kind::Once(op) => matches!(op, Op::AtomicFence { .. }),
            Kind::Store { .. } | Kind::Effect(_) | Kind::Tally(_) => true,
            Kind::Warp(_) | Kind::Meeting { .. } | Kind::ShuffleWidth(_) => true,
            _ => false,
        }
    }
}

impl End {
    pub fn targets(self) -> SmallVec<[StepId; 2]> {
        match self {
            End::Jump(target) | End::Pause(_, target) => smallvec![target],
            End::Branch { if_true, if_false, .. } => smallvec![if_true, if_false],
            End::Return | End::Trap | End::Unreachable => smallvec![],
        }
    }

    pub fn condition(self) -> Option<ValueId> {
        if let End::Branch { condition, .. } = self { Some(condition) } else { None }
    }
}

impl Step {
    pub fn values(&self) -> impl Iterator<Item = ValueId> {
        self.phis.iter().chain(&self.nodes).copied()
    }
}

impl Program {
    /// The live nodes, in order.
    pub fn values(&self) -> impl Iterator<Item = ValueId> {
        self.steps.values().flat_map(Step::values)
    }

    /// Inner loops come before those around them.
    pub fn loops(&self) -> Vec<Loop> {
        let closed_by = |(latch, step): (StepId, &Step)| {
            step.end
                .targets()
                .into_iter()
                .find(|&target| target <= latch)
                .map(|header| Loop { header, latch })
        };
        self.steps.iter().filter_map(closed_by).collect()
    }

    /// Whether the threads of a warp work together, by name or through `volatile` memory.
    pub fn relies_on_warps(&self) -> bool {
        self.values().any(|id| {
            matches!(
                self[id].kind,
                Kind::Warp(_) | Kind::Load { volatile: true, .. } | Kind::Store { volatile: true, .. }
            )
        })
    }

    /// The value of an integer or `bool` constant.
    pub fn constant(&self, module: &Module, id: ValueId) -> Option<i128> {
        let Kind::Pure(Op::Const { value }) = self[id].kind else { return None };
        match module.constants[value].value {
            ConstantValue::Int(number) => Some(number),
            ConstantValue::Bool(truth) => Some(truth.into()),
            _ => None,
        }
    }

    /// Whether the node may run at any time, and for lanes that have no need of it.
    pub fn is_harmless(&self, module: &Module, id: ValueId) -> bool {
        match self[id].kind {
            Kind::Pure(Op::Binary { kind: BinaryKind::Div | BinaryKind::Rem, right, .. }) => {
                self.constant(module, right).is_some_and(|divisor| divisor > 0)
            }
            Kind::Pure(_) | Kind::Input(_) | Kind::Storage { .. } => true,
            _ => false,
        }
    }

    /// The `wanted` inputs, and what follows from them by harmless arithmetic.
    pub fn computed_from(&self, module: &Module, wanted: impl Fn(Input) -> bool) -> FxHashSet<ValueId> {
        let mut found = FxHashSet::default();
        for id in self.values().filter(|&id| self.is_harmless(module, id)) {
            let follows = match &self[id].kind {
                &Kind::Input(input) => wanted(input),
                kind => kind.operands().iter().any(|operand| found.contains(operand)),
            };
            found.extend(follows.then_some(id));
        }
        found
    }

    /// The pointer that an address was computed from.
    pub fn origin(&self, mut address: ValueId) -> ValueId {
        while let Kind::Pure(
            Op::PtrStride { base, .. } | Op::Cast { kind: CastKind::Bitcast, operand: base },
        ) = self[address].kind
        {
            address = base;
        }
        address
    }

    /// What a phi of `step` yields to a thread that comes from `predecessor`.
    pub fn incoming(&self, phi: ValueId, step: StepId, predecessor: StepId) -> ValueId {
        let Kind::Phi(operands) = &self[phi].kind else { unreachable!("a step's phis are phis") };
        let position = self[step].predecessors.iter().position(|&other| other == predecessor);
        operands[position.expect("the step is a predecessor")]
    }

    /// Visits each use of a value, with the step that needs it. A phi's operand is needed by its predecessor.
    pub fn for_each_use_mut(&mut self, mut visit: impl FnMut(StepId, &mut ValueId)) {
        for (id, step) in self.steps.iter_mut() {
            for &phi in &step.phis {
                let mut predecessors = step.predecessors.iter();
                self.nodes[phi].kind.for_each_operand_mut(|operand| {
                    visit(*predecessors.next().expect("each operand has a predecessor"), operand);
                });
            }
            for &node in &step.nodes {
                self.nodes[node].kind.for_each_operand_mut(|operand| visit(id, operand));
            }
            if let End::Branch { condition, .. } = &mut step.end {
                visit(id, condition);
            }
        }
    }
}

impl Index<ValueId> for Program {
    type Output = Node;

    fn index(&self, id: ValueId) -> &Node {
        &self.nodes[id]
    }
}

impl IndexMut<ValueId> for Program {
    fn index_mut(&mut self, id: ValueId) -> &mut Node {
        &mut self.nodes[id]
    }
}

impl Index<StepId> for Program {
    type Output = Step;

    fn index(&self, id: StepId) -> &Step {
        &self.steps[id]
    }
}

impl IndexMut<StepId> for Program {
    fn index_mut(&mut self, id: StepId) -> &mut Step {
        &mut self.steps[id]
    }
}

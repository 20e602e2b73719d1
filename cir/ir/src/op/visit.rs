//! Uniform access to any operation's operands, regions and successors.
//!
//! Each list is written once, as a macro that serves both shared and mutable references.

use smallvec::SmallVec;

use crate::{
    Asm, AsmOperand, BlockId, Call, Callee, ExceptionOp, GpuOp, Handler, Op, RegionId, ValueId, VttSource,
};

macro_rules! each {
    ($visit:ident: $($item:expr),*) => {{ $($visit($item);)* }};
}

macro_rules! all {
    ($visit:ident: $items:expr) => {
        for item in $items {
            $visit(item);
        }
    };
}

macro_rules! visit_operands {
    ($op:expr, $visit:ident $(, $mutable:tt)?) => {
        match $op {
            Op::Load { address: a, .. }
            | Op::StackRestore { saved: a }
            | Op::Describe { address: a, .. }
            | Op::GetBitfield { address: a, .. }
            | Op::GetMember { base: a, .. }
            | Op::BaseClassAddr { derived: a, .. }
            | Op::DynamicCast { object: a, .. }
            | Op::VttAddressPoint { table: VttSource::Address(a), .. }
            | Op::Unary { operand: a, .. }
            | Op::Cast { operand: a, .. }
            | Op::Bit { operand: a, .. }
            | Op::IsFpClass { operand: a, .. }
            | Op::ExtractMember { record: a, .. }
            | Op::VecSplat { value: a }
            | Op::Assume { condition: a }
            | Op::VaStart { list: a }
            | Op::VaEnd { list: a }
            | Op::VaArg { list: a }
            | Op::Exception(ExceptionOp::Throw { object: a, .. })
            | Op::Gpu(GpuOp::BarrierReduce { predicate: a, .. } | GpuOp::WarpSync { mask: a })
            | Op::If { condition: a, .. }
            | Op::Ternary { condition: a, .. }
            | Op::Switch { value: a, .. }
            | Op::Condition { condition: a }
            | Op::BrCond { condition: a, .. }
            | Op::SwitchFlat { value: a, .. } => $visit(a),
            Op::Store { value: a, address: b, .. }
            | Op::Copy { source: a, destination: b, .. }
            | Op::SetBitfield { address: a, value: b, .. }
            | Op::PtrStride { base: a, stride: b }
            | Op::PtrDiff { left: a, right: b }
            | Op::GetElement { base: a, index: b }
            | Op::GetRuntimeMember { base: a, member: b }
            | Op::Binary { left: a, right: b, .. }
            | Op::Overflow { left: a, right: b, .. }
            | Op::Shift { value: a, amount: b, .. }
            | Op::Cmp { left: a, right: b, .. }
            | Op::InsertMember { record: a, value: b, .. }
            | Op::VecExtract { vector: a, index: b }
            | Op::VecShuffle { first: a, second: b, .. }
            | Op::VecCmp { left: a, right: b, .. }
            | Op::VecShuffleDynamic { vector: a, indices: b }
            | Op::PtrOffset { base: a, bytes: b }
            | Op::Expect { value: a, expected: b }
            | Op::VaCopy { destination: a, source: b }
            | Op::Exception(ExceptionOp::Resume { exception: a, selector: b })
            | Op::AtomicFetch { address: a, value: b, .. }
            | Op::AtomicExchange { address: a, value: b, .. }
            | Op::Gpu(GpuOp::Vote { mask: a, predicate: b, .. } | GpuOp::Match { mask: a, value: b, .. }) => {
                each!($visit: a, b)
            }
            Op::MemCopy { destination: a, source: b, length: c, .. }
            | Op::MemSet { destination: a, byte: b, length: c }
            | Op::Select { condition: a, if_true: b, if_false: c }
            | Op::VecTernary { condition: a, if_true: b, if_false: c }
            | Op::VecInsert { vector: a, index: b, value: c }
            | Op::AtomicCompareExchange { address: a, expected: b, desired: c, .. } => each!($visit: a, b, c),
            Op::Gpu(GpuOp::Shuffle { mask, value, lane, width, .. }) => each!($visit: mask, value, lane, width),
            Op::Alloca { count: value, .. } | Op::Yield { value } | Op::Return { value } => all!($visit: value),
            Op::Math { operands: arguments, .. }
            | Op::CallIntrinsic { arguments, .. }
            | Op::VecCreate { elements: arguments }
            | Op::Printf { arguments }
            | Op::Br { arguments, .. } => all!($visit: arguments),
            Op::Call(call) | Op::Exception(ExceptionOp::TryCall { call, .. }) => {
                let Call { callee, arguments, .. } = &$($mutable)? **call;
                if let Callee::Indirect(pointer) = callee {
                    $visit(pointer);
                }
                all!($visit: arguments)
            }
            Op::Asm(asm) => {
                let Asm { outputs, inputs, in_outs, .. } = &$($mutable)? **asm;
                for AsmOperand { value, .. } in [outputs, inputs, in_outs].into_iter().flatten() {
                    $visit(value);
                }
            }
            Op::StackSave
            | Op::GetGlobal { .. }
            | Op::VttAddressPoint { table: VttSource::Symbol(_), .. }
            | Op::Const { .. }
            | Op::AtomicFence { .. }
            | Op::Gpu(
                GpuOp::Dimension { .. }
                | GpuOp::WarpSize
                | GpuOp::LaneId
                | GpuOp::ActiveMask
                | GpuOp::Clock
                | GpuOp::Barrier,
            )
            | Op::Exception(_)
            | Op::Scope { .. }
            | Op::CleanupScope { .. }
            | Op::While { .. }
            | Op::DoWhile { .. }
            | Op::For { .. }
            | Op::Case { .. }
            | Op::Label { .. }
            | Op::Break
            | Op::Continue
            | Op::Goto { .. }
            | Op::Trap
            | Op::Unreachable => {}
        }
    };
}

macro_rules! visit_regions {
    ($op:expr, $visit:ident) => {
        match $op {
            Op::Scope { body } | Op::Switch { body, .. } | Op::Case { body, .. } => $visit(body),
            Op::CleanupScope { body: a, cleanup: b, .. }
            | Op::Ternary { if_true: a, if_false: b, .. }
            | Op::While { condition: a, body: b }
            | Op::DoWhile { body: a, condition: b } => each!($visit: a, b),
            Op::For { condition, body, step } => each!($visit: condition, body, step),
            Op::Exception(ExceptionOp::Try { body, handlers }) => {
                $visit(body);
                for Handler { body, .. } in handlers {
                    $visit(body);
                }
            }
            Op::If { then, otherwise, .. } => {
                $visit(then);
                if let Some(otherwise) = otherwise {
                    $visit(otherwise);
                }
            }
            _ => {}
        }
    };
}

macro_rules! visit_successors {
    ($op:expr, $visit:ident) => {
        match $op {
            Op::Br { target, .. } => $visit(target),
            Op::BrCond { if_true, if_false, .. } => each!($visit: if_true, if_false),
            Op::Exception(ExceptionOp::TryCall { normal, unwind, .. }) => each!($visit: normal, unwind),
            Op::SwitchFlat { default, cases, .. } => {
                $visit(default);
                for (_, target) in cases {
                    $visit(target);
                }
            }
            _ => {}
        }
    };
}

// `all!` loops over options as it does over lists.
#[allow(for_loops_over_fallibles)]
impl Op {
    /// Visits the values that the operation itself uses, not those used inside its regions.
    pub fn for_each_operand(&self, mut visit: impl FnMut(ValueId)) {
        let mut visit = |operand: &ValueId| visit(*operand);
        visit_operands!(self, visit)
    }

    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut ValueId)) {
        visit_operands!(self, visit, mut)
    }

    pub fn operands(&self) -> SmallVec<[ValueId; 4]> {
        let mut operands = SmallVec::new();
        self.for_each_operand(|operand| operands.push(operand));
        operands
    }

    /// In printed order.
    pub fn regions(&self) -> SmallVec<[RegionId; 3]> {
        let mut regions = SmallVec::new();
        self.for_each_region(|region| regions.push(region));
        regions
    }

    /// In printed order.
    #[inline]
    pub fn for_each_region(&self, mut visit: impl FnMut(RegionId)) {
        let mut visit = |region: &RegionId| visit(*region);
        visit_regions!(self, visit)
    }

    pub fn for_each_region_mut(&mut self, mut visit: impl FnMut(&mut RegionId)) {
        visit_regions!(self, visit)
    }

    /// The blocks that a branch may go to, with repeats.
    pub fn successors(&self) -> SmallVec<[BlockId; 2]> {
        let mut successors = SmallVec::new();
        let mut visit = |block: &BlockId| successors.push(*block);
        visit_successors!(self, visit);
        successors
    }

    pub fn for_each_successor_mut(&mut self, mut visit: impl FnMut(&mut BlockId)) {
        visit_successors!(self, visit)
    }

    #[inline]
    pub fn is_terminator(&self) -> bool {
        matches!(
            self,
            Op::Yield { .. }
                | Op::Condition { .. }
                | Op::Break
                | Op::Continue
                | Op::Goto { .. }
                | Op::Return { .. }
                | Op::Br { .. }
                | Op::BrCond { .. }
                | Op::SwitchFlat { .. }
                | Op::Exception(ExceptionOp::TryCall { .. } | ExceptionOp::Resume { .. })
                | Op::Trap
                | Op::Unreachable
        )
    }
}

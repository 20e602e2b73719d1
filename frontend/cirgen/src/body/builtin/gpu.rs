//! Barriers, warp operations and the atomic updates of `chevronc/device_builtins.h`.

use chevronc_cir::{
    BarrierReduction, GpuOp, MatchKind, Op, ShuffleKind, SyncScope, TypeId, ValueId, VoteKind,
};
use chevronc_sema::tree::Operand;
use chevronc_sema::tree::builtins::{Atomic, GpuOperation};

use crate::body::BodyGenerator;
use crate::body::thread_position::AXES;

/// By the numbers of `__CHEVRONC_SCOPE_BLOCK` and its like.
const SCOPES: [SyncScope; 3] = [SyncScope::Workgroup, SyncScope::Device, SyncScope::System];

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn gpu_operation(
        &mut self,
        operation: GpuOperation,
        arguments: &[Operand<'a>],
    ) -> Option<ValueId> {
        use GpuOperation::*;
        if let Atomic(atomic) = operation {
            return self.scoped_atomic(atomic, arguments);
        }
        let operands = self.operands(arguments);
        let (op, ty) = match (operation, &operands[..]) {
            (Barrier, []) => (GpuOp::Barrier, TypeId::VOID),
            (BarrierCount, &[predicate]) => (self.reduction(BarrierReduction::Count, predicate), TypeId::U32),
            (BarrierAnd, &[predicate]) => (self.reduction(BarrierReduction::And, predicate), TypeId::BOOL),
            (BarrierOr, &[predicate]) => (self.reduction(BarrierReduction::Or, predicate), TypeId::BOOL),
            (ActiveLanes, []) => (GpuOp::ActiveMask, TypeId::U64),
            (BlockSize(axis), []) => return Some(self.block_size(AXES[usize::from(axis)])),
            (Clock, []) => (GpuOp::Clock, TypeId::U64),
            (WarpBarrier, &[mask]) => (GpuOp::WarpSync { mask }, TypeId::VOID),
            (Ballot, &[mask, predicate]) => {
                (GpuOp::Vote { kind: VoteKind::Ballot, mask, predicate }, TypeId::U64)
            }
            (VoteAll, &[mask, predicate]) => {
                (GpuOp::Vote { kind: VoteKind::All, mask, predicate }, TypeId::BOOL)
            }
            (VoteAny, &[mask, predicate]) => {
                (GpuOp::Vote { kind: VoteKind::Any, mask, predicate }, TypeId::BOOL)
            }
            (MatchAny, &[mask, value]) => {
                (GpuOp::Match { kind: MatchKind::Any, mask, value: self.bits_of(value) }, TypeId::U64)
            }
            (_, &[mask, value, lane, width]) => {
                let kind = match operation {
                    ShuffleUp => ShuffleKind::Up,
                    ShuffleDown => ShuffleKind::Down,
                    ShuffleXor => ShuffleKind::Xor,
                    _ => ShuffleKind::Index,
                };
                (GpuOp::Shuffle { kind, mask, value, lane, width }, self.cursor.type_of(value))
            }
            _ => unreachable!("the bundled headers declare each built-in with these parameters"),
        };
        self.build().value_or_void(Op::Gpu(op), ty)
    }

    fn reduction(&mut self, kind: BarrierReduction, predicate: ValueId) -> GpuOp {
        GpuOp::BarrierReduce { kind, predicate: self.convert(predicate, TypeId::BOOL) }
    }

    fn bits_of(&mut self, value: ValueId) -> ValueId {
        match self.cursor.type_of(value) {
            TypeId::FLOAT => self.build().bitcast(value, TypeId::U32),
            TypeId::DOUBLE => self.build().bitcast(value, TypeId::U64),
            _ => value,
        }
    }

    fn scoped_atomic(&mut self, atomic: Atomic, arguments: &[Operand<'a>]) -> Option<ValueId> {
        let (scope, arguments) = arguments.split_last().expect("an atomic built-in takes a scope");
        let scope = self.known_integer(scope).and_then(|scope| SCOPES.get(scope as usize));
        // The widest scope is never wrong.
        self.relaxed_atomic(atomic, *scope.unwrap_or(&SyncScope::System), arguments)
    }
}

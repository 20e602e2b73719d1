//! Built-in functions. The bundled headers declare them, and [`Builtin::named`] says what each
//! one is. One that is not listed there is a call of the C library.

use chevronc_cir::{
    Align, Atomicity, BarrierReduction, BitKind, FetchKind, GpuOp, MatchKind, MathFunction, MemoryOrder, Op,
    Overlap, ShuffleKind, SlotRole, SyncScope, TypeId, ValueId, VoteKind,
};
use chevronc_sema::tree::{FunctionId, LanguageLinkage, Operand};

use super::BodyGenerator;

/// By the numbers of `__CHEVRONC_SCOPE_BLOCK` and its like.
const SCOPES: [SyncScope; 3] = [SyncScope::Workgroup, SyncScope::Device, SyncScope::System];

const LARGEST_SCALAR_ALIGN: Align = Align::new(16);

#[derive(Clone, Copy)]
pub enum Builtin {
    /// Its operands are its arguments.
    Plain(Operation),
    /// Its last argument is a scope.
    Atomic(Atomic),
    Infinity,
    NotANumber,
    Printf,
}

#[derive(Clone, Copy)]
pub enum Operation {
    Expect,
    Assume,
    Trap,
    Unreachable,
    Alloca,
    CopyMemory(Overlap),
    SetMemory,
    Bit(BitKind),
    Absolute,
    Fence(SyncScope),
    /// One with no operands.
    Gpu(GpuOp),
    BarrierReduce(BarrierReduction),
    WarpSync,
    Vote(VoteKind),
    MatchAny,
    Shuffle(ShuffleKind),
}

#[derive(Clone, Copy)]
pub enum Atomic {
    Fetch(FetchKind),
    Exchange,
    CompareExchange,
}

impl Builtin {
    fn named(name: &str) -> Option<Self> {
        use self::Atomic::*;
        use Builtin::*;
        use Operation::*;
        Some(match name {
            "__builtin_expect" => Plain(Expect),
            "__builtin_assume" => Plain(Assume),
            "__builtin_trap" => Plain(Trap),
            "__builtin_unreachable" => Plain(Unreachable),

            "__builtin_alloca" => Plain(Alloca),
            "__builtin_memcpy" => Plain(CopyMemory(Overlap::Disjoint)),
            "__builtin_memmove" => Plain(CopyMemory(Overlap::Allowed)),
            "__builtin_memset" => Plain(SetMemory),

            "__builtin_popcount" | "__builtin_popcountl" | "__builtin_popcountll" => {
                Plain(Bit(BitKind::Popcount))
            }
            "__builtin_clz" | "__builtin_clzl" | "__builtin_clzll" => Plain(Bit(BitKind::Clz)),
            "__builtin_ctz" | "__builtin_ctzl" | "__builtin_ctzll" => Plain(Bit(BitKind::Ctz)),
            "__builtin_ffs" | "__builtin_ffsl" | "__builtin_ffsll" => Plain(Bit(BitKind::Ffs)),
            "__builtin_parity" | "__builtin_parityl" | "__builtin_parityll" => Plain(Bit(BitKind::Parity)),
            "__builtin_bswap16" | "__builtin_bswap32" | "__builtin_bswap64" => Plain(Bit(BitKind::ByteSwap)),
            "__builtin_bitreverse32" | "__builtin_bitreverse64" => Plain(Bit(BitKind::Bitreverse)),

            "__builtin_fabs" | "__builtin_fabsf" => Plain(Absolute),
            "__builtin_inf" | "__builtin_inff" | "__builtin_infl" => Infinity,
            "__builtin_huge_val" | "__builtin_huge_valf" | "__builtin_huge_vall" => Infinity,
            "__builtin_nan" | "__builtin_nanf" | "__builtin_nanl" => NotANumber,

            "__syncthreads" => Plain(Gpu(GpuOp::Barrier)),
            "__syncthreads_count" => Plain(BarrierReduce(BarrierReduction::Count)),
            "__syncthreads_and" => Plain(BarrierReduce(BarrierReduction::And)),
            "__syncthreads_or" => Plain(BarrierReduce(BarrierReduction::Or)),
            "__threadfence_block" => Plain(Fence(SyncScope::Workgroup)),
            "__threadfence" => Plain(Fence(SyncScope::Device)),
            "__threadfence_system" | "__sync_synchronize" => Plain(Fence(SyncScope::System)),

            "__chevronc_active_lanes" => Plain(Gpu(GpuOp::ActiveMask)),
            "__chevronc_warp_barrier" => Plain(WarpSync),
            "__chevronc_vote_ballot" => Plain(Vote(VoteKind::Ballot)),
            "__chevronc_vote_all" => Plain(Vote(VoteKind::All)),
            "__chevronc_vote_any" => Plain(Vote(VoteKind::Any)),
            "__chevronc_match_any" => Plain(MatchAny),
            "__chevronc_shuffle_index" => Plain(Shuffle(ShuffleKind::Index)),
            "__chevronc_shuffle_up" => Plain(Shuffle(ShuffleKind::Up)),
            "__chevronc_shuffle_down" => Plain(Shuffle(ShuffleKind::Down)),
            "__chevronc_shuffle_xor" => Plain(Shuffle(ShuffleKind::Xor)),

            "__chevronc_atomic_exchange" => Atomic(Exchange),
            "__chevronc_atomic_compare_exchange" => Atomic(CompareExchange),
            "__chevronc_atomic_add" => Atomic(Fetch(FetchKind::Add)),
            "__chevronc_atomic_sub" => Atomic(Fetch(FetchKind::Sub)),
            "__chevronc_atomic_min" => Atomic(Fetch(FetchKind::Min)),
            "__chevronc_atomic_max" => Atomic(Fetch(FetchKind::Max)),
            "__chevronc_atomic_and" => Atomic(Fetch(FetchKind::And)),
            "__chevronc_atomic_or" => Atomic(Fetch(FetchKind::Or)),
            "__chevronc_atomic_xor" => Atomic(Fetch(FetchKind::Xor)),
            "__chevronc_atomic_increment" => Atomic(Fetch(FetchKind::UincWrap)),
            "__chevronc_atomic_decrement" => Atomic(Fetch(FetchKind::UdecWrap)),

            "clock64" => Plain(Gpu(GpuOp::Clock)),
            "printf" => Printf,
            _ => return None,
        })
    }
}

impl<'a> BodyGenerator<'_, 'a> {
    /// The device's `printf` is built in even when a program declares it for itself.
    pub(super) fn builtin(&self, id: FunctionId) -> Option<Builtin> {
        let function = &self.program[id];
        if function.symbol.is_builtin {
            return Builtin::named(self.unit.identifier(id)?);
        }
        let is_external =
            self.unit.is_device() && function.language == LanguageLinkage::C && function.body.is_none();
        (is_external && self.unit.identifier(id) == Some("printf")).then_some(Builtin::Printf)
    }

    pub(super) fn call_builtin(
        &mut self,
        builtin: Builtin,
        id: FunctionId,
        arguments: &[Operand<'a>],
    ) -> Option<ValueId> {
        self.unit.check_function_side(id, self.at);
        let result = self.unit.lower_type(self.program.signature(id).result);
        let value = match builtin {
            Builtin::Plain(operation) => {
                let operands = self.operands(arguments);
                self.builtin_operation(operation, &operands)?
            }
            Builtin::Atomic(atomic) => self.atomic(atomic, arguments),
            Builtin::Infinity => self.build().float(result, f64::INFINITY),
            Builtin::NotANumber => self.build().float(result, f64::NAN),
            Builtin::Printf => {
                let arguments = self.operands(arguments).into();
                self.build().value(Op::Printf { arguments }, TypeId::S32)
            }
        };
        Some(self.convert(value, result))
    }

    fn operands(&mut self, arguments: &[Operand<'a>]) -> Vec<ValueId> {
        let operand = |&argument: &Operand<'a>| {
            if !self.unit.is_aggregate(argument.ty) {
                return self.value(argument);
            }
            self.unit.report(argument.at, "cannot pass a class object to printf in device code");
            self.build().zero(TypeId::S32)
        };
        arguments.iter().map(operand).collect()
    }

    fn builtin_operation(&mut self, operation: Operation, operands: &[ValueId]) -> Option<ValueId> {
        use Operation::*;
        let type_of = |index: usize| self.cursor.type_of(operands[index]);
        let (op, ty) = match (operation, operands) {
            (Expect, &[value, expected]) => (Op::Expect { value, expected }, type_of(0)),
            (Assume, &[condition]) => {
                (Op::Assume { condition: self.convert(condition, TypeId::BOOL) }, TypeId::VOID)
            }
            (Trap, []) => (Op::Trap, TypeId::VOID),
            (Unreachable, []) => (Op::Unreachable, TypeId::VOID),
            (Alloca, &[size]) => {
                self.unit.reject_on_device(self.at, "alloca", "use an array of constant length");
                let name = self.unit.module.names.intern("bi_alloca");
                let op = Op::Alloca {
                    name,
                    align: LARGEST_SCALAR_ALIGN,
                    role: SlotRole::Plain,
                    count: Some(size),
                };
                (op, self.unit.module.types.pointer(TypeId::U8))
            }
            (CopyMemory(overlap), &[destination, source, length]) => {
                self.build().effect(Op::MemCopy { destination, source, length, overlap });
                return Some(destination);
            }
            (SetMemory, &[destination, byte, length]) => {
                let byte = self.convert(byte, TypeId::U8);
                self.build().effect(Op::MemSet { destination, byte, length });
                return Some(destination);
            }
            (Bit(kind), &[operand]) => (
                Op::Bit { kind, operand, poison_zero: matches!(kind, BitKind::Clz | BitKind::Ctz) },
                type_of(0),
            ),
            (Absolute, [_]) => {
                (Op::Math { function: MathFunction::Fabs, operands: operands.into() }, type_of(0))
            }
            (Fence(scope), []) => {
                (Op::AtomicFence { atomicity: Atomicity { order: MemoryOrder::SeqCst, scope } }, TypeId::VOID)
            }
            (Gpu(GpuOp::Barrier), []) => (Op::Gpu(GpuOp::Barrier), TypeId::VOID),
            (Gpu(query), []) => (Op::Gpu(query), TypeId::U64),
            (BarrierReduce(kind), &[predicate]) => {
                let predicate = self.convert(predicate, TypeId::BOOL);
                let ty = if kind == BarrierReduction::Count { TypeId::U32 } else { TypeId::BOOL };
                (Op::Gpu(GpuOp::BarrierReduce { kind, predicate }), ty)
            }
            (WarpSync, &[mask]) => (Op::Gpu(GpuOp::WarpSync { mask }), TypeId::VOID),
            (Vote(kind), &[mask, predicate]) => {
                let ty = if kind == VoteKind::Ballot { TypeId::U64 } else { TypeId::BOOL };
                (Op::Gpu(GpuOp::Vote { kind, mask, predicate }), ty)
            }
            (MatchAny, &[mask, value]) => {
                let value = self.bits_of(value);
                (Op::Gpu(GpuOp::Match { kind: MatchKind::Any, mask, value }), TypeId::U64)
            }
            (Shuffle(kind), &[mask, value, lane, width]) => {
                (Op::Gpu(GpuOp::Shuffle { kind, mask, value, lane, width }), type_of(1))
            }
            _ => unreachable!("the bundled headers declare each built-in with these parameters"),
        };
        self.build().value_or_void(op, ty)
    }

    fn bits_of(&mut self, value: ValueId) -> ValueId {
        match self.cursor.type_of(value) {
            TypeId::FLOAT => self.build().bitcast(value, TypeId::U32),
            TypeId::DOUBLE => self.build().bitcast(value, TypeId::U64),
            _ => value,
        }
    }

    /// Yields the old value.
    fn atomic(&mut self, atomic: Atomic, arguments: &[Operand<'a>]) -> ValueId {
        let (scope, arguments) = arguments.split_last().expect("an atomic built-in takes a scope");
        // The widest scope is never wrong.
        let scope = self
            .known_integer(scope)
            .and_then(|scope| SCOPES.get(scope as usize))
            .unwrap_or(&SyncScope::System);
        let atomicity = Atomicity { order: MemoryOrder::Relaxed, scope: *scope };
        let operands = self.operands(arguments);
        let (address, value) = (operands[0], operands[operands.len() - 1]);
        let ty = self.cursor.type_of(value);
        let mut builder = self.build();
        match atomic {
            Atomic::Fetch(kind) => {
                builder.value(Op::AtomicFetch { kind, address, value, atomicity, fetch_first: true }, ty)
            }
            Atomic::Exchange => builder.value(Op::AtomicExchange { address, value, atomicity }, ty),
            Atomic::CompareExchange => {
                let (expected, failure_order) = (operands[1], MemoryOrder::Relaxed);
                let op = Op::AtomicCompareExchange {
                    address,
                    expected,
                    desired: value,
                    atomicity,
                    failure_order,
                    weak: false,
                };
                let op = builder.append(op, &[ty, TypeId::BOOL]);
                builder.body.result(op)
            }
        }
    }
}

//! Built-in functions that are operations. The others are ordinary calls of the C library.

mod atomic;
mod block_size;
mod floats;
mod gpu;
mod integers;
mod intrinsic;
mod order;
mod scope;

use chevronc_cir::{
    Align, Architecture, Atomicity, BinaryKind, MemoryOrder, Op, Overlap, Predicate, Promise, SlotRole,
    SyncScope, TypeId, UnaryKind, ValueId,
};
use chevronc_sema::tree::builtins::{Atomic, Builtin, HostOperation, MathFunction, ScopeNumbers};
use chevronc_sema::tree::{Constant, FunctionId, LanguageLinkage, Operand, Type};

pub(super) use self::atomic::{LARGEST_WORD, Manner, everywhere};
use self::scope::sync_scope;
use super::BodyGenerator;
use crate::diag;

const LARGEST_SCALAR_ALIGN: Align = Align::new(16);

impl<'a> BodyGenerator<'_, 'a> {
    /// Nothing for a function that is simply called. `alloca` and the device's `printf` are built in even when a
    /// program declares them for itself.
    pub(super) fn builtin(&self, id: FunctionId) -> Option<Builtin> {
        let (function, is_device) = (&self.program[id], self.unit.is_device());
        let Some(entry) = self.program.builtin(id) else {
            let is_external = function.language == LanguageLinkage::C && function.body.is_none();
            return match (
                self.unit.identifier(id).filter(|_| is_external)?,
                self.program.signature(id).parameters,
            ) {
                ("printf", _) if is_device => Some(Builtin::Printf),
                ("alloca", &[Type::SIZE]) => Some(Builtin::Alloca),
                _ => None,
            };
        };
        let is_operation = match entry.builtin {
            // AMD's code may be linked with no math library.
            Builtin::Math(MathFunction::Logb) => self.unit.module.target.amd_code_object_version().is_some(),
            Builtin::Math(function) => matches!(function, MathFunction::Fabs | MathFunction::Copysign),
            Builtin::Printf | Builtin::Abort => is_device || entry.symbol.is_none(),
            Builtin::Library | Builtin::Text(_) | Builtin::QuietNan | Builtin::SignalingNan => false,
            _ => true,
        };
        is_operation.then_some(entry.builtin)
    }

    pub(super) fn call_builtin(
        &mut self,
        builtin: Builtin,
        id: FunctionId,
        arguments: &[Operand<'a>],
    ) -> Option<ValueId> {
        self.unit.check_function_side(id, self.at);
        let result = self.program.signature(id).result;
        let within = |scope| Manner::strong(Atomicity::new(MemoryOrder::SeqCst, scope));
        let value = match builtin {
            Builtin::Atomic(atomic) => self.ordered_atomic(atomic, within(SyncScope::System), arguments)?,
            Builtin::Scoped(atomic, numbers) => {
                let (&scope, arguments) = arguments.split_last().expect("sema requires a scope");
                let atomicity = Atomicity {
                    has_hip_scope: numbers == ScopeNumbers::Hip,
                    volatile: self.program.types.pointee(arguments[0].ty).is_some_and(Type::is_volatile),
                    ..Atomicity::new(MemoryOrder::SeqCst, self.numbered_scope(numbers, scope))
                };
                let is_weak = self.unit.identifier(id).is_some_and(|name| name.ends_with("_weak"));
                self.ordered_atomic(atomic, Manner::strong(atomicity).weak_if(is_weak), arguments)?
            }
            Builtin::NamedUpdate(update) => {
                let scope = self.named_scope(arguments[3]);
                self.ordered_atomic(Atomic::FetchAnd(update), within(scope), &arguments[..3])?
            }
            Builtin::Relaxed(atomic, scope) => self.relaxed_atomic(atomic, sync_scope(scope), arguments)?,
            Builtin::Sync(atomic) => self.sync_atomic(atomic, arguments)?,
            Builtin::Fence(scope) => return self.fence(sync_scope(scope), arguments.first().copied()),
            Builtin::ScopedFence(numbers) => {
                let scope = self.numbered_scope(numbers, arguments[1]);
                return self.fence(scope, Some(arguments[0]));
            }
            Builtin::NamedFence => {
                let scope = self.named_scope(arguments[1]);
                return self.fence(scope, Some(arguments[0]));
            }
            Builtin::Gpu(operation) => self.gpu_operation(operation, arguments)?,
            Builtin::Host(operation) => self.host_operation(operation, arguments)?,
            Builtin::Prefetch => return self.prefetch(arguments),
            Builtin::Overflow(operator) => self.store_wrapped(operator, arguments),
            Builtin::WouldOverflow(operator) => self.would_overflow(operator, arguments),
            Builtin::IsInGivenClasses => self.is_in_given_classes(arguments),
            _ => {
                let operands = self.operands(arguments);
                self.builtin_operation(builtin, &operands)?
            }
        };
        if result.is_void() {
            return None;
        }
        let result = self.unit.lower_type(result);
        Some(self.convert(value, result))
    }

    fn operands(&mut self, arguments: &[Operand<'a>]) -> Vec<ValueId> {
        let operand = |&argument: &Operand<'a>| {
            if !self.unit.is_aggregate(argument.ty) {
                return self.value(argument);
            }
            let callee = if self.unit.is_device() {
                diag::VariadicBuiltin::DevicePrintf
            } else {
                diag::VariadicBuiltin::Other
            };
            self.unit.report(argument.at, diag::ClassPassedToBuiltin(callee));
            self.build().zero(TypeId::S32)
        };
        arguments.iter().map(operand).collect()
    }

    /// One whose operands are its arguments.
    fn builtin_operation(&mut self, builtin: Builtin, operands: &[ValueId]) -> Option<ValueId> {
        let (op, ty) = match (builtin, operands) {
            (Builtin::Identity, &[address, alignment]) if self.unit.is_device() => {
                self.assume_aligned(address, alignment);
                return Some(address);
            }
            (Builtin::Identity, &[value, ..]) => return Some(value),
            (Builtin::Nothing, _) => return None,
            (Builtin::Expect, &[value, expected, ..]) => (Op::Expect { value, expected }, TypeId::S64),
            (Builtin::Assume, &[condition]) => (Op::Assume { condition }, TypeId::VOID),
            (Builtin::Trap | Builtin::Abort, []) => (Op::Trap, TypeId::VOID),
            (Builtin::Unreachable, []) => (Op::Unreachable, TypeId::VOID),
            (Builtin::IsConstantEvaluated, []) => return Some(self.build().bool(false)),
            (Builtin::Alloca, &[size]) => {
                self.unit.reject_on_device(self.at, diag::DeviceAlloca);
                let (name, role) = (self.unit.module.names.intern("bi_alloca"), SlotRole::Plain);
                let op = Op::Alloca { name, align: LARGEST_SCALAR_ALIGN, role, count: Some(size) };
                (op, self.unit.module.types.pointer(TypeId::U8))
            }
            (Builtin::CopyMemory | Builtin::MoveMemory, &[destination, source, length]) => {
                let overlap =
                    if builtin == Builtin::CopyMemory { Overlap::Disjoint } else { Overlap::Allowed };
                self.build().effect(Op::MemCopy { destination, source, length, overlap });
                return Some(destination);
            }
            (Builtin::SetMemory, &[destination, byte, length]) => {
                let byte = self.convert(byte, TypeId::U8);
                self.build().effect(Op::MemSet { destination, byte, length });
                return Some(destination);
            }
            (Builtin::Printf, _) => (Op::Printf { arguments: operands.into() }, TypeId::S32),
            (Builtin::Bit(operation), _) => return Some(self.bit_operation(operation, operands)),
            (Builtin::Absolute, &[number]) => return Some(self.absolute(number)),
            (Builtin::IsLockFree, &[size, address]) => return Some(self.is_lock_free(size, address)),
            _ => return Some(self.float_operation(builtin, operands)),
        };
        self.build().value_or_void(op, ty)
    }

    /// The promise lets a GPU merge neighbouring loads. On the `cpu` device it would gain nothing.
    fn assume_aligned(&mut self, address: ValueId, alignment: ValueId) {
        if !self.unit.targets(Architecture::Nvptx) && !self.unit.targets(Architecture::Amdgpu) {
            return;
        }
        let address = self.convert(address, TypeId::U64);
        let mut builder = self.build();
        let low_bits = builder.unary(UnaryKind::Dec, alignment, Promise::None);
        let excess = builder.binary(BinaryKind::And, address, low_bits, Promise::None);
        let zero = builder.zero(TypeId::U64);
        let condition = builder.compare(Predicate::Eq, excess, zero);
        builder.effect(Op::Assume { condition });
    }

    fn host_operation(&mut self, operation: HostOperation, arguments: &[Operand<'a>]) -> Option<ValueId> {
        let (name, result) = match operation {
            HostOperation::FrameAddress => ("frameaddress", TypeId::VOID_POINTER),
            HostOperation::ReturnAddress => ("returnaddress", TypeId::VOID_POINTER),
            HostOperation::DebugTrap => ("debugtrap", TypeId::VOID),
            HostOperation::Pause => ("x86.sse2.pause", TypeId::VOID),
            HostOperation::CycleCounter => ("readcyclecounter", TypeId::U64),
        };
        let levels: Vec<_> = arguments.iter().map(|&level| self.constant_argument(level)).collect();
        let levels: Vec<_> = levels.into_iter().map(|level| self.build().int(TypeId::U32, level)).collect();
        self.intrinsic(name, &levels, result)
    }

    /// It is only a hint, which unoptimised code and kernels do without.
    fn prefetch(&mut self, arguments: &[Operand<'a>]) -> Option<ValueId> {
        const MOST_LOCAL: i128 = 3;
        const DATA_CACHE: i128 = 1;
        let address = self.value(arguments[0]);
        if self.unit.is_device() || self.unit.options.optimization_level == 0 {
            return None;
        }
        let for_writing = arguments.get(1).map_or(0, |&it| self.constant_argument(it).clamp(0, 1));
        let locality =
            arguments.get(2).map_or(MOST_LOCAL, |&it| self.constant_argument(it).clamp(0, MOST_LOCAL));
        let [for_writing, locality, cache] =
            [for_writing, locality, DATA_CACHE].map(|number| self.build().int(TypeId::S32, number));
        self.intrinsic("prefetch", &[address, for_writing, locality, cache], TypeId::VOID)
    }

    fn intrinsic(&mut self, name: &str, arguments: &[ValueId], result: TypeId) -> Option<ValueId> {
        let name = self.unit.module.names.intern(name);
        self.build().value_or_void(Op::CallIntrinsic { name, arguments: arguments.into() }, result)
    }

    fn folded_integer(&self, argument: Operand<'a>) -> Option<i128> {
        match chevronc_sema::fold(self.program, argument)? {
            Constant::Integer(integer) => Some(integer),
            _ => None,
        }
    }

    fn constant_argument(&self, argument: Operand<'a>) -> i128 {
        self.folded_integer(argument).expect("sema requires a constant")
    }
}

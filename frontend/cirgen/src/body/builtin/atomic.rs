//! The `__atomic` and `__sync` functions.
//!
//! As with GCC, an object of 1, 2, 4, 8 or 16 bytes is taken to be aligned to its size and is handled as one integer.
//! Any other goes to libatomic.

use chevronc_cir::{
    Access, Align, Atomicity, BinaryKind, FetchKind, IntType, MemoryOrder, Op, Predicate, Promise, SyncScope,
    Type, TypeId, UnaryKind, ValueId,
};
use chevronc_sema::tree::Operand;
use chevronc_sema::tree::builtins::{Atomic, Passing, Update};

use super::order::{FOR_BOTH, FOR_READING, FOR_WRITING, Order};
use crate::body::BodyGenerator;
use crate::diag;

/// The most bytes that an operation takes without a lock, on every target.
const LARGEST_LOCK_FREE: u64 = 8;
pub const LARGEST_WORD: u64 = 16;

/// How an operation is ordered, and how a comparing one may fail.
#[derive(Clone, Copy)]
pub struct Manner {
    atomicity: Atomicity,
    failure_order: MemoryOrder,
    weak: bool,
}

impl Manner {
    /// `atomicity` is relaxed or sequentially consistent.
    pub fn strong(atomicity: Atomicity) -> Self {
        Self { atomicity, failure_order: atomicity.order, weak: false }
    }

    #[must_use]
    pub fn weak_if(self, weak: bool) -> Self {
        Self { weak, ..self }
    }
}

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn sync_atomic(&mut self, atomic: Atomic, arguments: &[Operand<'a>]) -> Option<ValueId> {
        let order = if atomic == Atomic::Clear { MemoryOrder::Release } else { MemoryOrder::SeqCst };
        let operands = self.operands(arguments);
        self.check_atomic_size(operands[0]);
        self.atomic_operation(atomic, &operands, Manner::strong(everywhere(order)))
    }

    pub(super) fn relaxed_atomic(
        &mut self,
        atomic: Atomic,
        scope: SyncScope,
        arguments: &[Operand<'a>],
    ) -> Option<ValueId> {
        let operands = self.operands(arguments);
        self.atomic_operation(atomic, &operands, Manner::strong(Atomicity::new(MemoryOrder::Relaxed, scope)))
    }

    /// `manner` has all but the orders, which are among the arguments.
    pub(super) fn ordered_atomic(
        &mut self,
        atomic: Atomic,
        manner: Manner,
        arguments: &[Operand<'a>],
    ) -> Option<ValueId> {
        let is_comparing = matches!(atomic, Atomic::CompareExchange(_));
        let (objects, modes) = arguments.split_at(if is_comparing { 3 } else { arguments.len() - 1 });
        let mut operands = self.operands(objects);
        if let Atomic::TestAndSet | Atomic::Clear = atomic {
            operands[0] = self.build().cast_pointee(operands[0], TypeId::U8);
        }
        let size = self.check_atomic_size(operands[0]);
        if !size.is_power_of_two() || size > LARGEST_WORD {
            return self.call_libatomic(atomic, size, &operands, modes);
        }
        let (order, manner) = self.orders_of(atomic, manner, modes);
        let result = match atomic {
            Atomic::CompareExchange(_) | Atomic::TestAndSet => TypeId::BOOL,
            Atomic::Load(Passing::ByAddress) | Atomic::Exchange(Passing::ByAddress) => TypeId::VOID,
            Atomic::Store(_) | Atomic::Clear => TypeId::VOID,
            _ => self.build().pointee_of(operands[0]),
        };
        self.in_order(order, result, &|this, order| {
            this.atomic_operation(
                atomic,
                &operands,
                Manner { atomicity: Atomicity { order, ..manner.atomicity }, ..manner },
            )
        })
    }

    /// What is not known is taken in its strongest form.
    fn orders_of(&mut self, atomic: Atomic, mut manner: Manner, modes: &[Operand<'a>]) -> (Order, Manner) {
        let order = match (atomic, modes) {
            (_, &[.., success, failure]) => {
                if let &[weak, _, _] = modes {
                    match self.folded_integer(weak) {
                        Some(known) => manner.weak = known != 0,
                        None => self.discard(weak),
                    }
                }
                let success = self.order(success, FOR_BOTH);
                if let Order::Known(order) = self.order(failure, FOR_READING) {
                    manner.failure_order = order;
                }
                success
            }
            (Atomic::Load(_), _) => self.order(modes[0], FOR_READING),
            (Atomic::Store(_) | Atomic::Clear, _) => self.order(modes[0], FOR_WRITING),
            _ => self.order(modes[0], FOR_BOTH),
        };
        (order, manner)
    }

    /// Returns the size of the object at `address`.
    fn check_atomic_size(&mut self, address: ValueId) -> u64 {
        let object = self.build().pointee_of(address);
        let size = self.unit.module.types.size_of(object);
        if !size.is_power_of_two() || size > LARGEST_LOCK_FREE {
            self.unit.reject_on_device(self.at, diag::DeviceAtomicSize(size));
        }
        size
    }

    pub fn atomic_operation(
        &mut self,
        atomic: Atomic,
        operands: &[ValueId],
        manner: Manner,
    ) -> Option<ValueId> {
        use Passing::{ByAddress, ByValue};
        let (address, atomicity) = (operands[0], manner.atomicity);
        match (atomic, &operands[1..]) {
            (Atomic::Load(ByValue), _) => return Some(self.atomic_load(address, atomicity)),
            (Atomic::Store(ByValue), &[value, ..]) => self.atomic_store(value, address, atomicity),
            (Atomic::Exchange(ByValue), &[value, ..]) => {
                return Some(self.exchange(address, value, atomicity));
            }
            (Atomic::Load(ByAddress), &[output]) => {
                let address = self.as_word(address);
                let value = self.atomic_load(address, atomicity);
                self.store_word(value, output);
            }
            (Atomic::Store(ByAddress), &[input]) => {
                let (value, address) = (self.load_word(input), self.as_word(address));
                self.atomic_store(value, address, atomicity);
            }
            (Atomic::Exchange(ByAddress), &[input, output]) => {
                let (value, address) = (self.load_word(input), self.as_word(address));
                let old = self.exchange(address, value, atomicity);
                self.store_word(old, output);
            }
            (Atomic::CompareExchange(passing), &[expected, desired]) => {
                return Some(self.compare_exchange(passing, [address, expected, desired], manner));
            }
            (Atomic::CompareAndSwap | Atomic::TryCompareAndSwap, &[expected, desired, ..]) => {
                let (old, is_stored) = self.compare_and_swap([address, expected, desired], manner);
                return Some(if atomic == Atomic::CompareAndSwap { old } else { is_stored });
            }
            (Atomic::FetchAnd(update) | Atomic::AndFetch(update), &[value, ..]) => {
                let fetch_first = matches!(atomic, Atomic::FetchAnd(_));
                return Some(self.fetch(update, [address, value], atomicity, fetch_first));
            }
            (Atomic::TestAndSet, _) => {
                let set = self.build().int(TypeId::U8, 1);
                let old = self.exchange(address, set, atomicity);
                return Some(self.convert(old, TypeId::BOOL));
            }
            (Atomic::Clear, _) => {
                let ty = self.build().pointee_of(address);
                let zero = self.build().zero(ty);
                self.atomic_store(zero, address, atomicity);
            }
            _ => unreachable!("sema gives {atomic:?} its operands"),
        }
        None
    }

    fn atomic_load(&mut self, address: ValueId, atomicity: Atomicity) -> ValueId {
        let access = self.atomic_access(address, atomicity);
        self.build().load(address, access)
    }

    fn atomic_store(&mut self, value: ValueId, address: ValueId, atomicity: Atomicity) {
        let access = self.atomic_access(address, atomicity);
        self.build().store(value, address, access);
    }

    fn atomic_access(&mut self, address: ValueId, atomicity: Atomicity) -> Access {
        let ty = self.build().pointee_of(address);
        let align = Align::new(self.unit.module.types.size_of(ty));
        Access { atomicity: Some(atomicity), volatile: atomicity.volatile, ..Access::aligned(align) }
    }

    fn exchange(&mut self, address: ValueId, value: ValueId, atomicity: Atomicity) -> ValueId {
        let ty = self.cursor.type_of(value);
        let atomicity = Atomicity { hints: self.atomic_hints(atomicity.scope, false), ..atomicity };
        self.build().value(Op::AtomicExchange { address, value, atomicity }, ty)
    }

    /// Returns the old value, and whether it was replaced.
    fn compare_and_swap(
        &mut self,
        [address, expected, desired]: [ValueId; 3],
        manner: Manner,
    ) -> (ValueId, ValueId) {
        let Manner { atomicity, failure_order, weak } = manner;
        let op = Op::AtomicCompareExchange { address, expected, desired, atomicity, failure_order, weak };
        self.value_and_flag(op, self.cursor.type_of(desired))
    }

    /// The expected value is written only on failure: after a success, another thread may own it.
    fn compare_exchange(
        &mut self,
        passing: Passing,
        [address, expected, desired]: [ValueId; 3],
        manner: Manner,
    ) -> ValueId {
        let operands = match passing {
            Passing::ByValue => [address, self.build().load(expected, Access::NATURAL), desired],
            Passing::ByAddress => [self.as_word(address), self.load_word(expected), self.load_word(desired)],
        };
        let (old, is_stored) = self.compare_and_swap(operands, manner);
        let condition = self.build().unary(UnaryKind::Not, is_stored, Promise::None);
        let then = self.region(|this| this.store_word(old, expected));
        self.build().effect(Op::If { condition, then, otherwise: None });
        is_stored
    }

    fn fetch(
        &mut self,
        update: Update,
        [address, value]: [ValueId; 2],
        atomicity: Atomicity,
        fetch_first: bool,
    ) -> ValueId {
        let kind = match update {
            Update::Add => FetchKind::Add,
            Update::Subtract => FetchKind::Sub,
            Update::And => FetchKind::And,
            Update::Or => FetchKind::Or,
            Update::Xor => FetchKind::Xor,
            Update::Nand => FetchKind::Nand,
            Update::Minimum => FetchKind::Min,
            Update::Maximum => FetchKind::Max,
            Update::Increment => FetchKind::UincWrap,
            Update::Decrement => FetchKind::UdecWrap,
        };
        let object = self.build().pointee_of(address);
        let is_number = matches!(self.unit.module.types[object], Type::Int(_) | Type::Float(_));
        let address = if is_number { address } else { self.as_word(address) };
        let ty = self.build().pointee_of(address);
        let value = self.convert(value, ty);
        let adds_floats = kind == FetchKind::Add && ty == TypeId::FLOAT;
        let atomicity = Atomicity { hints: self.atomic_hints(atomicity.scope, adds_floats), ..atomicity };
        let result = self.build().value(Op::AtomicFetch { kind, address, value, atomicity, fetch_first }, ty);
        self.convert(result, object)
    }

    /// The same address, as that of an unsigned integer of its object's size.
    fn as_word(&mut self, address: ValueId) -> ValueId {
        let object = self.build().pointee_of(address);
        let types = &mut self.unit.module.types;
        let word = types.int(IntType::unsigned((8 * types.size_of(object)) as u8));
        self.build().cast_pointee(address, word)
    }

    fn own_alignment(&mut self, address: ValueId) -> Access {
        let object = self.build().pointee_of(address);
        Access::aligned(self.unit.module.types.align_of(object))
    }

    fn load_word(&mut self, address: ValueId) -> ValueId {
        let (access, address) = (self.own_alignment(address), self.as_word(address));
        self.build().load(address, access)
    }

    fn store_word(&mut self, word: ValueId, address: ValueId) {
        let (access, ty) = (self.own_alignment(address), self.cursor.type_of(word));
        let address = self.build().cast_pointee(address, ty);
        self.build().store(word, address, access);
    }

    /// Its functions take the size, then the generic built-in's arguments. They are never weak.
    fn call_libatomic(
        &mut self,
        atomic: Atomic,
        size: u64,
        addresses: &[ValueId],
        modes: &[Operand<'a>],
    ) -> Option<ValueId> {
        let mut modes = self.operands(modes);
        let (name, result) = match atomic {
            Atomic::Load(_) => ("__atomic_load", TypeId::VOID),
            Atomic::Store(_) => ("__atomic_store", TypeId::VOID),
            Atomic::Exchange(_) => ("__atomic_exchange", TypeId::VOID),
            _ => {
                modes.remove(0);
                ("__atomic_compare_exchange", TypeId::BOOL)
            }
        };
        let mut arguments = vec![self.build().int(TypeId::U64, size.into())];
        arguments.extend(addresses.iter().map(|&address| self.convert(address, TypeId::VOID_POINTER)));
        arguments.extend(modes);
        self.call_runtime(name, &arguments, result)
    }

    pub(super) fn fence(&mut self, scope: SyncScope, order: Option<Operand<'a>>) -> Option<ValueId> {
        let order = order.map_or(Order::Known(MemoryOrder::SeqCst), |order| self.order(order, FOR_BOTH));
        self.in_order(order, TypeId::VOID, &|this, order| {
            if order != MemoryOrder::Relaxed {
                this.build().effect(Op::AtomicFence { atomicity: Atomicity::new(order, scope) });
            }
            None
        })
    }

    /// The size is a small power of two, and the address a multiple of it.
    pub(super) fn is_lock_free(&mut self, size: ValueId, address: ValueId) -> ValueId {
        let address = self.convert(address, TypeId::U64);
        let mut builder = self.build();
        let (zero, largest) = (builder.zero(TypeId::U64), builder.int(TypeId::U64, LARGEST_LOCK_FREE.into()));
        let low_bits = builder.unary(UnaryKind::Dec, size, Promise::None);
        let both = builder.binary(BinaryKind::Or, size, address, Promise::None);
        let excess = builder.binary(BinaryKind::And, both, low_bits, Promise::None);
        let is_aligned = builder.compare(Predicate::Eq, excess, zero);
        let is_small = builder.compare(Predicate::Lt, low_bits, largest);
        builder.binary(BinaryKind::And, is_aligned, is_small, Promise::None)
    }
}

pub fn everywhere(order: MemoryOrder) -> Atomicity {
    Atomicity::new(order, SyncScope::System)
}

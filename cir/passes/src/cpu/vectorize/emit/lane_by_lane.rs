//! What each running lane does by itself, in the order of threads: atomic operations, calls and long copies.

use chevronc_cir::{
    Access, Atomicity, BinaryKind, BitKind, CastKind, FetchKind, MemoryOrder, Op, Predicate, TypeId, ValueId,
};

use super::memory::Owner;
use super::vectors::{VECTOR_ALIGN, Vectors};
use super::{Emitter, Lanes};
use crate::cpu::threads::publish_thread_index;

/// An operand with its type.
type Operand = (Lanes, TypeId);

/// An atomic operation that is plain arithmetic once nobody else can interfere.
#[derive(Clone, Copy)]
struct Update {
    kind: BinaryKind,
    yields_old: bool,
}

impl Emitter<'_, '_> {
    pub(super) fn effect(&mut self, op: &Op, ty: TypeId) -> Option<ValueId> {
        let operand = |id: ValueId| (self.lanes(id), self.program[id].ty);
        let operands: Vec<Operand> = op.operands().into_iter().map(operand).collect();
        if let Op::AtomicFetch { kind, address, atomicity, fetch_first, .. } = *op
            && let Some(update) = Update::of(&self.code, kind, fetch_first, ty)
        {
            if self.owner(address) == Owner::Block {
                let apply = |code: &mut Vectors, operands: &[ValueId], _| {
                    Some(update.apply(code, operands[0], operands[1]))
                };
                return each_lane(&mut self.code, self.mask, &operands, ty, apply);
            }
            if let (Lanes::Same(address), _) = operands[0] {
                return update.apply_together(&mut self.code, self.mask, address, operands[1], atomicity);
            }
        }
        let (block, first) = (self.parameters.block, self.row.index[0]);
        each_lane(&mut self.code, self.mask, &operands, ty, |code, operands, lane| {
            if !matches!(op, Op::Call(_)) {
                return perform(code, op, operands, ty);
            }
            // A failed assertion names its thread.
            let lane = code.cast(CastKind::Integral, lane, TypeId::U32);
            let thread = code.combine(BinaryKind::Add, first, lane);
            publish_thread_index(code, block, 0, thread);
            let result = perform(code, op, operands, ty);
            publish_thread_index(code, block, 0, first);
            result
        })
    }
}

fn perform(code: &mut Vectors, op: &Op, operands: &[ValueId], ty: TypeId) -> Option<ValueId> {
    let (mut op, mut operands) = (op.clone(), operands.iter());
    op.for_each_operand_mut(|operand| *operand = *operands.next().expect("the operands are the same"));
    if !matches!(op, Op::AtomicCompareExchange { .. }) {
        return code.value_or_void(op, ty);
    }
    let exchange = code.append(op, &[ty, TypeId::BOOL]);
    Some(code.body.result(exchange))
}

impl Update {
    fn of(code: &Vectors, kind: FetchKind, yields_old: bool, ty: TypeId) -> Option<Update> {
        let is_integer = code.module.types.as_int(ty).is_some();
        let kind = match kind {
            FetchKind::Add => BinaryKind::Add,
            FetchKind::Sub => BinaryKind::Sub,
            FetchKind::And => BinaryKind::And,
            FetchKind::Or => BinaryKind::Or,
            FetchKind::Xor => BinaryKind::Xor,
            FetchKind::Min if is_integer => BinaryKind::Min,
            FetchKind::Max if is_integer => BinaryKind::Max,
            _ => return None,
        };
        Some(Update { kind, yields_old })
    }

    fn apply(self, code: &mut Vectors, address: ValueId, operand: ValueId) -> ValueId {
        let old = code.load(address, Access::NATURAL);
        let new = code.combine(self.kind, old, operand);
        code.store(new, address, Access::NATURAL);
        if self.yields_old { old } else { new }
    }

    /// The lanes update a copy, and one exchange puts it back.
    fn apply_together(
        self,
        code: &mut Vectors,
        mask: ValueId,
        address: ValueId,
        operand: Operand,
        atomicity: Atomicity,
    ) -> Option<ValueId> {
        let (ty, [attempt, done]) = (operand.1, [(); 2].map(|()| code.new_block()));
        let copy = code.stack_slot(ty, "copy", VECTOR_ALIGN);
        code.branch(attempt);
        code.switch_to(attempt);
        let relaxed = Atomicity { order: MemoryOrder::Relaxed, ..atomicity };
        let expected = code.load(address, Access { atomicity: Some(relaxed), ..Access::NATURAL });
        code.store(expected, copy, Access::NATURAL);
        let results = each_lane(code, mask, &[operand], ty, |code, operands, _| {
            Some(self.apply(code, copy, operands[0]))
        });
        let (desired, failure_order) = (code.load(copy, Access::NATURAL), MemoryOrder::Relaxed);
        let exchange =
            Op::AtomicCompareExchange { address, expected, desired, atomicity, failure_order, weak: true };
        let exchange = code.append(exchange, &[ty, TypeId::BOOL]);
        let condition = code.body[exchange].results.get(1).expect("an exchange tells whether it succeeded");
        code.effect(Op::BrCond { condition, if_true: done, if_false: attempt });
        code.switch_to(done);
        results
    }
}

/// Loops over the lanes of `mask`, of which there is at least one. `act` gets a lane's operands and its number.
pub(super) fn each_lane(
    code: &mut Vectors,
    mask: ValueId,
    operands: &[Operand],
    result: TypeId,
    act: impl FnOnce(&mut Vectors, &[ValueId], ValueId) -> Option<ValueId>,
) -> Option<ValueId> {
    let sources: Vec<_> = operands.iter().map(|&(lanes, ty)| Source::new(code, lanes, ty)).collect();
    let results = (result != TypeId::VOID).then(|| LaneArray::new(code, result));
    let [target, again, end] = [(); 3].map(|()| code.new_block());
    let all = code.bits(mask);
    code.effect(Op::Br { target, arguments: [all].into() });

    code.switch_to(target);
    let left = code.body.add_parameter(target, TypeId::U64);
    let lane = code.value(Op::Bit { kind: BitKind::Ctz, operand: left, poison_zero: true }, TypeId::U64);
    let operands: Vec<_> = sources.iter().map(|source| source.get(code, lane)).collect();
    if let Some((value, results)) = act(code, &operands, lane).zip(results) {
        results.set(code, lane, value);
    }
    let below = code.with_constant(BinaryKind::Sub, left, 1);
    let (rest, nobody) = (code.combine(BinaryKind::And, left, below), code.zero(TypeId::U64));
    let condition = code.compare(Predicate::Ne, rest, nobody);
    code.effect(Op::BrCond { condition, if_true: again, if_false: end });
    code.switch_to(again);
    code.effect(Op::Br { target, arguments: [rest].into() });
    code.switch_to(end);
    results.map(|results| results.read(code))
}

enum Source {
    Same(ValueId),
    Each(LaneArray),
}

impl Source {
    fn new(code: &mut Vectors, lanes: Lanes, ty: TypeId) -> Source {
        if let Lanes::Same(value) = lanes {
            return Source::Same(value);
        }
        let (array, vector) = (LaneArray::new(code, ty), lanes.vector(code));
        array.write(code, vector);
        Source::Each(array)
    }

    fn get(&self, code: &mut Vectors, lane: ValueId) -> ValueId {
        match *self {
            Source::Same(value) => value,
            Source::Each(array) => {
                let address = array.element(code, lane);
                code.load(address, Access::NATURAL)
            }
        }
    }
}

/// A vector in memory, where a lane can be picked at run time. A `bool` takes a byte there.
#[derive(Clone, Copy)]
struct LaneArray {
    slot: ValueId,
    ty: TypeId,
}

impl LaneArray {
    fn new(code: &mut Vectors, ty: TypeId) -> LaneArray {
        let vector = code.vector_type(if ty == TypeId::BOOL { TypeId::U8 } else { ty });
        let align = code.module.types.align_of(vector);
        LaneArray { slot: code.stack_slot(vector, "lanes", align), ty }
    }

    fn write(self, code: &mut Vectors, vector: ValueId) {
        let stored = code.pointee_of(self.slot);
        let vector = code.cast(CastKind::BoolToInt, vector, stored);
        code.store(vector, self.slot, Access::NATURAL);
    }

    fn read(self, code: &mut Vectors) -> ValueId {
        let stored = code.load(self.slot, Access::NATURAL);
        code.convert(CastKind::IntToBool, stored, self.ty)
    }

    fn set(self, code: &mut Vectors, lane: ValueId, value: ValueId) {
        let address = self.element(code, lane);
        code.store(value, address, Access::NATURAL);
    }

    fn element(self, code: &mut Vectors, lane: ValueId) -> ValueId {
        let elements = code.cast_pointee(self.slot, self.ty);
        code.ptr_stride(elements, lane)
    }
}

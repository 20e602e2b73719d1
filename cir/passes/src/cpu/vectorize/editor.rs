//! Adds nodes to a thread's program, and works out at once those whose operands are constants.

use chevronc_cir::{
    BinaryKind, CastKind, IntType, Location, Module, Op, Predicate, Promise, ShiftDirection, TypeId, ValueId,
};
use cranelift_entity::SecondaryMap;

use super::program::{Field, Input, Kind, Node, Program, StepId};
use crate::support::fold::{apply, holds};

pub struct Editor<'a> {
    pub module: &'a mut Module,
    pub program: &'a mut Program,
    /// New nodes go at the end of this step.
    pub step: StepId,
    pub location: Location,
}

pub enum Change {
    Keep,
    Remove,
    Replace(ValueId),
}

/// Visits the nodes other than phis, in order. A node's operands have been replaced before `change` sees it.
pub fn rewrite(
    module: &mut Module,
    program: &mut Program,
    mut change: impl FnMut(&mut Editor, ValueId) -> Change,
) {
    let mut replacements: SecondaryMap<ValueId, Option<ValueId>> = SecondaryMap::new();
    for step in program.steps.keys() {
        let nodes = std::mem::take(&mut program[step].nodes);
        let mut editor = Editor::new(module, program, step);
        for id in nodes {
            let node = &mut editor.program[id];
            node.kind.for_each_operand_mut(|operand| *operand = replacements[*operand].unwrap_or(*operand));
            editor.location = node.location;
            replacements[id] = match change(&mut editor, id) {
                Change::Keep => editor.fold_or_place(id),
                Change::Remove => None,
                Change::Replace(value) => Some(value),
            };
        }
    }
    program.for_each_use_mut(|_, value| *value = replacements[*value].unwrap_or(*value));
}

impl<'a> Editor<'a> {
    pub fn new(module: &'a mut Module, program: &'a mut Program, step: StepId) -> Self {
        let location = program[step].location;
        Editor { module, program, step, location }
    }

    pub fn type_of(&self, value: ValueId) -> TypeId {
        self.program[value].ty
    }

    pub fn constant(&self, value: ValueId) -> Option<i128> {
        self.program.constant(self.module, value)
    }

    pub fn add(&mut self, kind: Kind, ty: TypeId) -> ValueId {
        let id = self.program.nodes.push(Node { kind, ty, location: self.location });
        self.fold_or_place(id).unwrap_or(id)
    }

    /// Adds a phi to any step.
    pub fn phi(&mut self, step: StepId, operands: Vec<ValueId>, ty: TypeId) -> ValueId {
        let id = self.program.nodes.push(Node { kind: Kind::Phi(operands), ty, location: self.location });
        self.program[step].phis.push(id);
        id
    }

    pub fn pure(&mut self, op: Op, ty: TypeId) -> ValueId {
        self.add(Kind::Pure(op), ty)
    }

    /// An integer, wrapped to its type, or a `bool`.
    pub fn int(&mut self, ty: TypeId, number: i128) -> ValueId {
        let value = match ty {
            TypeId::BOOL => self.module.bool_constant(number != 0),
            _ => self.module.int_constant(ty, number),
        };
        self.pure(Op::Const { value }, ty)
    }

    pub fn zero(&mut self, ty: TypeId) -> ValueId {
        let value = self.module.zero_constant(ty);
        self.pure(Op::Const { value }, ty)
    }

    pub fn lane(&mut self, ty: TypeId) -> ValueId {
        self.add(Kind::Input(Input::Lane), ty)
    }

    /// Integers wrap: a lane that is not running computes with anything.
    pub fn binary(&mut self, kind: BinaryKind, left: ValueId, right: ValueId) -> ValueId {
        self.pure(Op::Binary { kind, left, right, promise: Promise::None }, self.type_of(left))
    }

    pub fn with_constant(&mut self, kind: BinaryKind, left: ValueId, right: i128) -> ValueId {
        let right = self.int(self.type_of(left), right);
        self.binary(kind, left, right)
    }

    pub fn shift(&mut self, direction: ShiftDirection, value: ValueId, bits: u64) -> ValueId {
        let ty = self.type_of(value);
        let amount = self.int(ty, bits.into());
        self.pure(Op::Shift { direction, value, amount }, ty)
    }

    pub fn compare(&mut self, predicate: Predicate, left: ValueId, right: ValueId) -> ValueId {
        self.pure(Op::Cmp { predicate, left, right }, TypeId::BOOL)
    }

    pub fn compare_with_zero(&mut self, predicate: Predicate, value: ValueId) -> ValueId {
        let zero = self.zero(self.type_of(value));
        self.compare(predicate, value, zero)
    }

    pub fn not(&mut self, value: ValueId) -> ValueId {
        self.with_constant(BinaryKind::Xor, value, -1)
    }

    pub fn select(&mut self, condition: ValueId, if_true: ValueId, if_false: ValueId) -> ValueId {
        self.pure(Op::Select { condition, if_true, if_false }, self.type_of(if_true))
    }

    pub fn cast(&mut self, kind: CastKind, operand: ValueId, ty: TypeId) -> ValueId {
        if self.type_of(operand) == ty { operand } else { self.pure(Op::Cast { kind, operand }, ty) }
    }

    /// Converts among integers and `bool`.
    pub fn resize(&mut self, value: ValueId, ty: TypeId) -> ValueId {
        let kind = match (self.type_of(value), ty) {
            (TypeId::BOOL, _) => CastKind::BoolToInt,
            (_, TypeId::BOOL) => CastKind::IntToBool,
            _ => CastKind::Integral,
        };
        self.cast(kind, value, ty)
    }

    pub fn unsigned_of_size(&mut self, bytes: u64) -> TypeId {
        self.module.types.int(IntType::unsigned(bytes as u8 * 8))
    }

    /// The value's bits as an unsigned integer.
    pub fn bits(&mut self, value: ValueId) -> ValueId {
        let ty = self.type_of(value);
        let unsigned = self.unsigned_of_size(self.module.types.size_of(ty));
        match ty {
            TypeId::VOID_POINTER => self.cast(CastKind::PtrToInt, value, unsigned),
            _ if self.module.types.as_float(ty).is_some() => self.cast(CastKind::Bitcast, value, unsigned),
            _ => self.resize(value, unsigned),
        }
    }

    /// The `ty` that has the same bits.
    pub fn reinterpret(&mut self, value: ValueId, ty: TypeId) -> ValueId {
        if self.type_of(value) == ty {
            return value;
        }
        let bits = self.bits(value);
        match ty {
            TypeId::VOID_POINTER => self.cast(CastKind::IntToPtr, bits, ty),
            _ if self.module.types.as_float(ty).is_some() => self.cast(CastKind::Bitcast, bits, ty),
            _ => self.resize(bits, ty),
        }
    }

    /// The address `index` elements of `size` bytes past `base`.
    pub fn advance(&mut self, base: ValueId, index: ValueId, size: u64) -> ValueId {
        let index = self.resize(index, TypeId::S64);
        let stride = self.with_constant(BinaryKind::Mul, index, size.into());
        self.pure(Op::PtrStride { base, stride }, TypeId::VOID_POINTER)
    }

    pub fn offset(&mut self, base: ValueId, bytes: u64) -> ValueId {
        let bytes = self.int(TypeId::S64, bytes.into());
        self.advance(base, bytes, 1)
    }

    pub fn load(&mut self, address: ValueId, ty: TypeId) -> ValueId {
        self.add(Kind::Load { address, volatile: false, field: Field::ALONE }, ty)
    }

    pub fn store(&mut self, address: ValueId, value: ValueId) {
        self.add(Kind::Store { address, value, volatile: false, field: Field::ALONE }, TypeId::VOID);
    }

    /// Returns what stands for the node, if something simpler does.
    fn fold_or_place(&mut self, id: ValueId) -> Option<ValueId> {
        let ty = self.type_of(id);
        let folded = match &self.program[id].kind {
            Kind::Pure(op) => match self.evaluate(op, ty) {
                Some(number) => Some(self.int(ty, number)),
                None => self.unchanged_operand(op, ty),
            },
            _ => None,
        };
        if folded.is_none() {
            self.program[self.step].nodes.push(id);
        }
        folded
    }

    fn evaluate(&self, op: &Op, ty: TypeId) -> Option<i128> {
        // An `i128` cannot tell how the widest unsigned numbers compare.
        let known = |value| self.constant(value).filter(|_| self.type_of(value) != TypeId::U128);
        match *op {
            Op::Cast { kind: CastKind::Integral | CastKind::BoolToInt | CastKind::IntToBool, operand } => {
                known(operand)
            }
            Op::Binary { kind, left, right, .. } => apply(kind, known(left)?, known(right)?),
            Op::Cmp { predicate, left, right } => Some(holds(predicate, known(left)?, known(right)?).into()),
            Op::Shift { direction, value, amount } => {
                let bits = i128::from(self.module.types.as_int(ty)?.bits);
                let (value, amount) =
                    (known(value)?, known(amount).filter(|amount| (0..bits).contains(amount))?);
                Some(if direction == ShiftDirection::Left { value << amount } else { value >> amount })
            }
            _ => None,
        }
    }

    fn unchanged_operand(&self, op: &Op, ty: TypeId) -> Option<ValueId> {
        let is = |value, number| self.constant(value) == Some(number);
        match *op {
            Op::PtrStride { base, stride } if is(stride, 0) => Some(base),
            Op::Shift { value, amount, .. } if is(amount, 0) => Some(value),
            Op::Binary { kind: BinaryKind::Mul, left, right, .. } if is(right, 1) => Some(left),
            Op::Select { condition, if_true, if_false } => {
                self.constant(condition).map(|truth| if truth == 0 { if_false } else { if_true })
            }
            Op::Cast { kind, operand } => {
                let Kind::Pure(Op::Cast { kind: inner, operand }) = self.program[operand].kind else {
                    return None;
                };
                let is_undone = matches!(
                    (inner, kind),
                    (CastKind::BoolToInt, CastKind::IntToBool) | (CastKind::Bitcast, CastKind::Bitcast)
                );
                (is_undone && self.type_of(operand) == ty).then_some(operand)
            }
            _ => None,
        }
    }
}

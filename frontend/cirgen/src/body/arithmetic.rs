//! Arithmetic and comparisons on numbers and pointers.

use chevronc_cir::{
    BinaryKind, Op, Predicate, Promise, ShiftDirection, Type as CirType, TypeId, UnaryKind, ValueId,
};
use chevronc_sema::tree::{ArithmeticOperator, Comparison, Operand, Step};

use super::BodyGenerator;

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn arithmetic(
        &mut self,
        operator: ArithmeticOperator,
        left: ValueId,
        right: ValueId,
    ) -> ValueId {
        use ArithmeticOperator::*;
        let kind = match operator {
            ShiftLeft => return self.build().shift(ShiftDirection::Left, left, right),
            ShiftRight => return self.build().shift(ShiftDirection::Right, left, right),
            Add => BinaryKind::Add,
            Subtract => BinaryKind::Sub,
            Multiply => BinaryKind::Mul,
            Divide => BinaryKind::Div,
            Remainder => BinaryKind::Rem,
            And => BinaryKind::And,
            Or => BinaryKind::Or,
            Xor => BinaryKind::Xor,
        };
        let promise = match self.promise(left) {
            Promise::NoSignedWrap if !matches!(operator, Add | Subtract | Multiply) => Promise::None,
            promise => promise,
        };
        self.build().binary(kind, left, right, promise)
    }

    /// Types narrower than `int` are computed in `int` and cut back, so they may wrap.
    pub(super) fn promise(&self, operand: ValueId) -> Promise {
        match self.unit.module.types[self.cursor.type_of(operand)] {
            CirType::Int(int) if int.signed && int.bits >= 32 && !self.wraps => Promise::NoSignedWrap,
            CirType::Float(_) if self.contracts_floats() => Promise::Contract,
            _ => Promise::None,
        }
    }

    fn contracts_floats(&self) -> bool {
        self.unit.options.contracts_floats && !self.program.unit.forbids_contraction(self.at)
    }

    pub(super) fn negate(&mut self, operand: Operand<'a>) -> ValueId {
        let operand = self.value(operand);
        let promise = self.promise(operand);
        self.build().unary(UnaryKind::Minus, operand, promise)
    }

    /// A subscript or a pointer's offset, as a 64-bit integer.
    pub(super) fn index(&mut self, index: Operand<'a>) -> ValueId {
        if let Some(known) = self.known_integer(index) {
            return self.build().int(TypeId::S64, known);
        }
        let index = self.value(index);
        if self.cursor.type_of(index) == TypeId::U64 { index } else { self.convert(index, TypeId::S64) }
    }

    pub(super) fn offset(&mut self, step: Step, pointer: ValueId, count: ValueId) -> ValueId {
        let stride = match step {
            Step::Increment => count,
            Step::Decrement => {
                let count = self.convert(count, TypeId::S64);
                self.build().unary(UnaryKind::Minus, count, Promise::None)
            }
        };
        self.build().ptr_stride(pointer, stride)
    }

    pub(super) fn pointer_difference(&mut self, left: Operand<'a>, right: Operand<'a>) -> ValueId {
        let [left, right] = [left, right].map(|operand| {
            let pointer = self.value(operand);
            let mut builder = self.build();
            let has_size = builder.module.types.layout(builder.pointee_of(pointer)).is_some();
            if has_size { pointer } else { builder.cast_pointee(pointer, TypeId::U8) }
        });
        self.build().value(Op::PtrDiff { left, right }, TypeId::S64)
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: Operand<'a>,
        right: Operand<'a>,
    ) -> ValueId {
        let (left, right) = if self.unit.is_aggregate(left.ty) {
            (self.method_pointer_difference(left, right), self.build().zero(TypeId::S64))
        } else {
            (self.value(left), self.value(right))
        };
        self.build().compare(predicate(comparison), left, right)
    }
}

pub(super) fn predicate(comparison: Comparison) -> Predicate {
    match comparison {
        Comparison::Equal => Predicate::Eq,
        Comparison::NotEqual => Predicate::Ne,
        Comparison::Less => Predicate::Lt,
        Comparison::LessEqual => Predicate::Le,
        Comparison::Greater => Predicate::Gt,
        Comparison::GreaterEqual => Predicate::Ge,
    }
}

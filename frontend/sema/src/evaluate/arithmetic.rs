//! Operators and conversions on scalar values.
//!
//! Integer overflow is not constant. Floats follow IEEE 754 throughout, since C lets `1.0 / 0.0`
//! initialise a static variable.

use std::cmp::Ordering;

use super::value::{Base, Pointer, Value};
use super::{Evaluator, Reason};
use crate::tree::{
    AddressBase, ArithmeticOperator, Comparison, Conversion, FloatBits, IntegerShape, Owner, Type,
};

type Outcome<'a> = Result<Value<'a>, Reason>;

impl<'a> Evaluator<'_, 'a> {
    /// `ty` is the left operand's, and may be a pointer.
    pub(super) fn arithmetic(
        &self,
        operator: ArithmeticOperator,
        left: &Value<'a>,
        right: &Value<'a>,
        ty: Type,
    ) -> Outcome<'a> {
        let types = &self.program().types;
        match (left, right, types.float(ty)) {
            (&Value::Integer(left), &Value::Integer(right), _) => {
                integer_arithmetic(operator, left, right, self.shape(ty)?, ty).map(Value::Integer)
            }
            (_, _, Some(kind)) => Ok(Value::Float(left.float()?.arithmetic(operator, right.float()?, kind))),
            _ if types.pointee(ty).is_some() => {
                let count = right.integer()?;
                let count = if operator == ArithmeticOperator::Add { count } else { count.wrapping_neg() };
                self.offset(left.pointer()?, ty, count).map(Value::Pointer)
            }
            _ => self.address_arithmetic(operator, left, right, ty),
        }
    }

    /// What a linker can do to an address that has been cast to an integer.
    fn address_arithmetic(
        &self,
        operator: ArithmeticOperator,
        left: &Value<'a>,
        right: &Value<'a>,
        ty: Type,
    ) -> Outcome<'a> {
        match (operator, left, right) {
            (ArithmeticOperator::Add, &Value::Pointer(address), &Value::Integer(bytes))
            | (ArithmeticOperator::Add, &Value::Integer(bytes), &Value::Pointer(address)) => {
                Ok(Value::Pointer(address.advanced(bytes as i64)))
            }
            (ArithmeticOperator::Subtract, &Value::Pointer(address), &Value::Integer(bytes)) => {
                Ok(Value::Pointer(address.advanced(bytes.wrapping_neg() as i64)))
            }
            (ArithmeticOperator::Subtract, &Value::Pointer(left), &Value::Pointer(right)) => {
                Ok(Value::Integer(self.shape(ty)?.wrap(distance(left, right)?.into())))
            }
            _ => Err(Reason::AddressAsNumber),
        }
    }

    /// Moves a pointer of type `ty` by `count` elements.
    pub(super) fn offset(&self, pointer: Pointer<'a>, ty: Type, count: i128) -> Result<Pointer<'a>, Reason> {
        let moved = pointer.advanced((count as i64).wrapping_mul(self.stride(ty)?));
        self.check_bounds(moved).map(|()| moved)
    }

    pub(super) fn pointer_difference(&self, left: &Value, right: &Value, ty: Type) -> Outcome<'a> {
        let count = distance(left.pointer()?, right.pointer()?)?.checked_div(self.stride(ty)?);
        Ok(Value::Integer(count.ok_or(Reason::DivisionByZero)?.into()))
    }

    pub(super) fn negate(&self, operand: &Value<'a>, ty: Type) -> Outcome<'a> {
        match self.program().types.float(ty) {
            Some(kind) => Ok(Value::Float(operand.float()?.negated(kind))),
            None => self.arithmetic(ArithmeticOperator::Subtract, &Value::Integer(0), operand, ty),
        }
    }

    pub(super) fn invert(&self, operand: &Value, ty: Type) -> Outcome<'a> {
        Ok(Value::Integer(self.shape(ty)?.wrap(!operand.integer()?)))
    }

    pub(super) fn compare(
        &self,
        comparison: Comparison,
        left: &Value,
        right: &Value,
        ty: Type,
    ) -> Outcome<'a> {
        let ordering = match (left, right, self.program().types.float(ty)) {
            (_, _, Some(kind)) => left.float()?.compare(right.float()?, kind),
            (Value::Integer(left), Value::Integer(right), _) if self.shape(ty)?.is_signed() => {
                Some(left.cmp(right))
            }
            (&Value::Integer(left), &Value::Integer(right), _) => Some((left as u128).cmp(&(right as u128))),
            (Value::FieldPointer(left), Value::FieldPointer(right), _) => Some(left.cmp(right)),
            (Value::MethodPointer(left), Value::MethodPointer(right), _) => Some(left.cmp(right)),
            (Value::FieldPointer(_) | Value::MethodPointer(_), ..)
            | (_, Value::FieldPointer(_) | Value::MethodPointer(_), _) => None,
            _ => self.order_pointers(comparison, left.pointer()?, right.pointer()?)?,
        };
        let holds = match comparison {
            Comparison::Equal => ordering.is_some_and(Ordering::is_eq),
            Comparison::NotEqual => !ordering.is_some_and(Ordering::is_eq),
            Comparison::Less => ordering.is_some_and(Ordering::is_lt),
            Comparison::LessEqual => ordering.is_some_and(Ordering::is_le),
            Comparison::Greater => ordering.is_some_and(Ordering::is_gt),
            Comparison::GreaterEqual => ordering.is_some_and(Ordering::is_ge),
        };
        Ok(Value::Integer(holds.into()))
    }

    /// Pointers into different objects are unequal, and have no order.
    fn order_pointers(
        &self,
        comparison: Comparison,
        left: Pointer,
        right: Pointer,
    ) -> Result<Option<Ordering>, Reason> {
        if left.base == Base::NULL && right.base == Base::NULL {
            return Ok(Some((left.offset as u64).cmp(&(right.offset as u64))));
        }
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if is_equality && left.base != right.base && self.is_distinct(left) && self.is_distinct(right) {
            return Ok(None);
        }
        Ok(Some(distance(left, right)?.cmp(&0)))
    }

    /// Whether the pointer is sure to differ from those with another base.
    fn is_distinct(&self, pointer: Pointer) -> bool {
        match pointer.base {
            Base::Outside(AddressBase::Null) => pointer.offset == 0,
            Base::Outside(AddressBase::Variable(id)) => !self.program()[id].symbol.is_weak,
            Base::Outside(AddressBase::Function(id)) => !self.program()[id].symbol.is_weak,
            Base::Outside(_) | Base::Object(_) | Base::Heap(_) => true,
            Base::Referent(_) | Base::Unknown => false,
        }
    }

    pub(super) fn convert(
        &self,
        conversion: Conversion,
        value: Value<'a>,
        from: Type,
        to: Type,
    ) -> Outcome<'a> {
        match (conversion, &value) {
            (Conversion::Discard, _) => Ok(Value::Zero),
            (Conversion::Identity, _)
            | (Conversion::Pointer, Value::FieldPointer(_) | Value::MethodPointer(_)) => Ok(value),
            (Conversion::Pointer, Value::Zero) => Ok(Value::zero(self.program(), to)),
            (Conversion::Pointer | Conversion::IntegerToPointer, _) => value.pointer().map(Value::Pointer),
            (Conversion::PointerToBool, _) => self.compare(Comparison::NotEqual, &value, &Value::Zero, from),
            (Conversion::PointerToInteger, _) => self.address_to_integer(value.pointer()?, to),
            (Conversion::ToBase | Conversion::ToDerived, Value::Pointer(pointer))
                if *pointer != Base::NULL.start() =>
            {
                let types = &self.program().types;
                let classes = types.pointee(from).zip(types.pointee(to)).ok_or(Reason::Erroneous)?;
                Ok(Value::Pointer(pointer.advanced(self.class_distance(classes.0, classes.1)?)))
            }
            (Conversion::ToBase | Conversion::ToDerived, Value::Pointer(_) | Value::Zero) => Ok(value),
            (Conversion::ToBase | Conversion::ToDerived, _) => Err(Reason::InvalidExpression),
            (Conversion::MemberPointer, _) => self.convert_member_pointer(value, from, to),
            (Conversion::Arithmetic, _) => self.convert_arithmetic(value, from, to),
            (
                Conversion::Load
                | Conversion::Decay
                | Conversion::Reinterpret
                | Conversion::Bits
                | Conversion::Dynamic,
                _,
            ) => Err(Reason::InvalidExpression),
        }
    }

    pub(super) fn convert_arithmetic(&self, value: Value<'a>, from: Type, to: Type) -> Outcome<'a> {
        let program = self.program();
        let (from, to) = (from.unqualified(), to.unqualified());
        if from == to {
            return Ok(value);
        }
        if to == Type::BOOL {
            return self.compare(Comparison::NotEqual, &value, &Value::zero(program, from), from);
        }
        match (&value, program.types.float(from), program.types.float(to)) {
            (&Value::Pointer(address), None, None) => self.address_to_integer(address, to),
            (_, None, None) => Ok(Value::Integer(self.shape(to)?.wrap(value.integer()?))),
            (_, None, Some(kind)) => {
                Ok(Value::Float(FloatBits::from_integer(value.integer()?, self.shape(from)?, kind)))
            }
            (_, Some(source), Some(target)) => Ok(Value::Float(value.float()?.convert(source, target))),
            (_, Some(kind), None) => value
                .float()?
                .to_integer(kind, self.shape(to)?)
                .map(Value::Integer)
                .ok_or(Reason::Overflow(to)),
        }
    }

    /// Between two types, one of which is a base of the other.
    pub(super) fn class_distance(&self, from: Type, to: Type) -> Result<i64, Reason> {
        let program = self.program();
        let classes = program.types.record(from).zip(program.types.record(to));
        classes.and_then(|(from, to)| program.class_distance(from, to)).ok_or(Reason::Erroneous)
    }

    /// A pointer to member names only its member, which is not enough where a class has one base twice.
    fn convert_member_pointer(&self, value: Value<'a>, from: Type, to: Type) -> Outcome<'a> {
        let program = self.program();
        let home = match value {
            Value::FieldPointer(field) => program[field].record,
            Value::MethodPointer(method) if let Owner::Record(home) = program[method].owner => home,
            _ => return Ok(value),
        };
        let classes = program.types.member_class(from).zip(program.types.member_class(to));
        let (from, to) = classes.ok_or(Reason::Erroneous)?;
        match [(to, from), (from, home), (to, home)].map(|(from, to)| program.class_distance(from, to)) {
            [Some(step), Some(before), Some(after)] if step + before == after => Ok(value),
            _ => Err(Reason::InvalidExpression),
        }
    }

    fn address_to_integer(&self, address: Pointer<'a>, ty: Type) -> Outcome<'a> {
        let shape = self.shape(ty)?;
        match address.base {
            Base::NULL => Ok(Value::Integer(shape.wrap((address.offset as u64).into()))),
            _ if shape.bits == u64::BITS => Ok(Value::Pointer(address)),
            _ => Err(Reason::AddressAsNumber),
        }
    }

    pub(super) fn shape(&self, ty: Type) -> Result<IntegerShape, Reason> {
        self.program().integer_shape(ty).ok_or(Reason::Erroneous)
    }

    fn stride(&self, pointer: Type) -> Result<i64, Reason> {
        let program = self.program();
        let pointee = program.types.pointee(pointer).ok_or(Reason::Erroneous)?;
        if pointee.is_void() || program.types.signature(pointee).is_some() {
            return Ok(1);
        }
        program.layout_of(pointee).map(|layout| layout.size as i64).ok_or(Reason::InvalidExpression)
    }
}

/// In bytes.
fn distance(to: Pointer, from: Pointer) -> Result<i64, Reason> {
    let is_known = to.base == from.base && to.base != Base::Unknown;
    if is_known { Ok(to.offset.wrapping_sub(from.offset)) } else { Err(Reason::UnrelatedPointers) }
}

fn integer_arithmetic(
    operator: ArithmeticOperator,
    left: i128,
    right: i128,
    shape: IntegerShape,
    ty: Type,
) -> Result<i128, Reason> {
    use ArithmeticOperator::*;
    match operator {
        Divide | Remainder if right == 0 => return Err(Reason::DivisionByZero),
        ShiftLeft | ShiftRight if right < 0 => return Err(Reason::NegativeShift),
        ShiftLeft | ShiftRight if right >= shape.bits.into() => return Err(Reason::WideShift(ty)),
        _ => {}
    }
    let signed = |result: Option<i128>| result.filter(|&result| shape.holds(result));
    let unsigned =
        |operation: fn(u128, u128) -> u128| Some(shape.wrap(operation(left as u128, right as u128) as i128));
    let result = match (operator, shape.is_signed()) {
        (Add, true) => signed(left.checked_add(right)),
        (Subtract, true) => signed(left.checked_sub(right)),
        (Multiply, true) => signed(left.checked_mul(right)),
        (Divide, true) => signed(left.checked_div(right)),
        (Remainder, true) => signed(left.checked_div(right)).map(|_| left % right),
        (ShiftRight, true) => Some(left >> right),
        (Add, false) => unsigned(u128::wrapping_add),
        (Subtract, false) => unsigned(u128::wrapping_sub),
        (Multiply, false) => unsigned(u128::wrapping_mul),
        (Divide, false) => unsigned(u128::wrapping_div),
        (Remainder, false) => unsigned(u128::wrapping_rem),
        (ShiftRight, false) => unsigned(|value, count| value >> count),
        // Bits may be shifted into or past the sign, as GNU C and C++20 allow.
        (ShiftLeft, _) => Some(shape.wrap(left << right)),
        (And, _) => Some(left & right),
        (Or, _) => Some(left | right),
        (Xor, _) => Some(left ^ right),
    };
    result.ok_or(Reason::Overflow(ty))
}

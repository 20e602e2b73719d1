//! Evaluates prvalues, and the operators that update an object.

use smallvec::SmallVec;

use super::place::Place;
use super::reason::Locate;
use super::value::{Pointer, Value};
use super::{Evaluated, Evaluator, Reason};
use crate::tree::{
    ArithmeticOperator, CompoundAssign, Conversion, ExpressionKind, FieldId, Fixity, Lifetime,
    LogicalOperator, Operand, Step, Type,
};

impl<'a> Evaluator<'_, 'a> {
    /// A glvalue's value is its address, since it is about to be bound to a reference.
    pub(super) fn value(&mut self, expression: Operand<'a>) -> Evaluated<Value<'a>> {
        self.charge(1).at(expression.at)?;
        if expression.is_glvalue() {
            self.address(expression)
        } else if self.has_parts(expression.ty)
            && !matches!(expression.kind, ExpressionKind::Convert(Conversion::Load, _))
        {
            let object = self.materialize(expression.ty, expression, Lifetime::FullExpression)?;
            let is_still_needed = self.destructor_of(expression.ty).is_some();
            Ok(if is_still_needed { self.value_of(object).clone() } else { self.take(object) })
        } else {
            self.prvalue(expression)
        }
    }

    pub(super) fn integer(&mut self, expression: Operand<'a>) -> Evaluated<i128> {
        self.value(expression)?.integer().at(expression.at)
    }

    pub(super) fn pointer(&mut self, expression: Operand<'a>) -> Evaluated<Pointer<'a>> {
        self.value(expression)?.pointer().at(expression.at)
    }

    fn is_true(&mut self, condition: Operand<'a>) -> Evaluated<bool> {
        Ok(self.integer(condition)? != 0)
    }

    /// The value of a prvalue that does not need to know which object it initialises.
    pub(super) fn prvalue(&mut self, expression: Operand<'a>) -> Evaluated<Value<'a>> {
        let (ty, at) = (expression.ty, expression.at);
        match expression.kind {
            _ if ty.is_error() => Err(Reason::Erroneous).at(at),
            ExpressionKind::Integer(value) => Ok(Value::Integer(value)),
            ExpressionKind::Float(value) => Ok(Value::Float(value)),
            ExpressionKind::Zero => Ok(Value::zero(self.program(), ty)),
            ExpressionKind::This => Ok(Value::Pointer(self.frame.this)),
            ExpressionKind::FieldPointer(field) => Ok(Value::FieldPointer(field)),
            ExpressionKind::MethodPointer(method) => Ok(Value::MethodPointer(method)),
            ExpressionKind::AddressOf(operand) => self.address(operand),
            ExpressionKind::Convert(conversion, operand) => self.conversion(conversion, operand, ty),
            ExpressionKind::Negate(operand) | ExpressionKind::Not(operand) => self.unary(expression, operand),
            ExpressionKind::Arithmetic(_, left, right)
            | ExpressionKind::Offset(_, left, right)
            | ExpressionKind::PointerDifference(left, right)
            | ExpressionKind::Compare(_, left, right) => self.binary(expression, left, right),
            ExpressionKind::Logical(operator, left, right) => {
                let deciding = operator == LogicalOperator::Or;
                if self.is_true(left)? == deciding {
                    Ok(Value::Integer(deciding.into()))
                } else {
                    self.value(right)
                }
            }
            ExpressionKind::Assign(..) | ExpressionKind::CompoundAssign(_) | ExpressionKind::Step(..) => {
                self.update(expression).map(|(_, value)| value)
            }
            ExpressionKind::Conditional(..) | ExpressionKind::Comma(..) => {
                self.deciding_operand(expression).and_then(|result| self.value(result))
            }
            ExpressionKind::ByEvaluation { at_compile_time, .. } => self.value(at_compile_time),
            ExpressionKind::Keep(variable) => self.keep(variable, at).map(|()| Value::Zero),
            ExpressionKind::Call(call) => self.call(call, None, at),
            ExpressionKind::Statements(statements, result) => {
                self.statement_expression(statements, result, at)
            }
            ExpressionKind::DefaultMember(value) => self.in_default_member(|this| this.value(value)),
            ExpressionKind::Uninitialized => Err(Reason::Uninitialized).at(at),
            ExpressionKind::New(new) => self.new_object(new, ty, at),
            ExpressionKind::Delete(delete) => self.delete_object(delete, at).map(|()| Value::Zero),
            ExpressionKind::Throw(_) => Err(Reason::Throw).at(at),
            _ => Err(Reason::InvalidExpression).at(at),
        }
    }

    /// Evaluates the first operand of `?:` or of a comma, and returns the one that gives the result.
    pub(super) fn deciding_operand(&mut self, expression: Operand<'a>) -> Evaluated<Operand<'a>> {
        match expression.kind {
            ExpressionKind::Conditional(condition, then, otherwise) => {
                Ok(if self.is_true(condition)? { then } else { otherwise })
            }
            ExpressionKind::Comma(first, second) => self.value(first).map(|_| second),
            _ => unreachable!("only these two choose an operand"),
        }
    }

    fn address(&mut self, expression: Operand<'a>) -> Evaluated<Value<'a>> {
        Ok(Value::Pointer(self.place(expression)?.address(self.program())))
    }

    /// The place of an operand that is about to be read or written.
    fn accessed(&mut self, expression: Operand<'a>) -> Evaluated<Place<'a>> {
        if expression.ty.is_volatile() {
            Err(Reason::Volatile).at(expression.at)
        } else {
            self.place(expression)
        }
    }

    fn modified(&mut self, target: Operand<'a>, named: &[FieldId]) -> Evaluated<Place<'a>> {
        let place = self.accessed(target)?;
        self.check_target(place, named).map(|()| place).at(target.at)
    }

    fn conversion(&mut self, conversion: Conversion, operand: Operand<'a>, ty: Type) -> Evaluated<Value<'a>> {
        match conversion {
            Conversion::Load if let ExpressionKind::Convert(Conversion::Bits, source) = operand.kind => {
                let value = self.conversion(Conversion::Load, source, source.ty)?;
                self.bit_cast(&value, source.ty, ty).at(operand.at)
            }
            Conversion::Load => {
                let place = self.accessed(operand)?;
                self.read(place).at(operand.at)
            }
            Conversion::Decay => self.address(operand),
            Conversion::Dynamic => {
                let (pointer, types) = (self.pointer(operand)?, &self.program().types);
                let (from, to) = types
                    .pointee(operand.ty)
                    .zip(types.pointee(ty))
                    .ok_or(Reason::Erroneous)
                    .at(operand.at)?;
                self.dynamic_cast(pointer, from, to).map(Value::Pointer).at(operand.at)
            }
            _ => {
                let value = self.value(operand)?;
                self.convert(conversion, value, operand.ty, ty).at(operand.at)
            }
        }
    }

    fn unary(&mut self, expression: Operand<'a>, operand: Operand<'a>) -> Evaluated<Value<'a>> {
        let operand = self.value(operand)?;
        let is_negation = matches!(expression.kind, ExpressionKind::Negate(_));
        if is_negation { self.negate(&operand, expression.ty) } else { self.invert(&operand, expression.ty) }
            .at(expression.at)
    }

    fn binary(
        &mut self,
        expression: Operand<'a>,
        left: Operand<'a>,
        right: Operand<'a>,
    ) -> Evaluated<Value<'a>> {
        let ty = left.ty;
        let (left, right) = (self.value(left)?, self.value(right)?);
        match expression.kind {
            ExpressionKind::Arithmetic(operator, ..) => self.arithmetic(operator, &left, &right, ty),
            ExpressionKind::Offset(step, ..) => self.arithmetic(step_operator(step), &left, &right, ty),
            ExpressionKind::Compare(comparison, ..) => self.compare(comparison, &left, &right, ty),
            _ => self.pointer_difference(&left, &right, ty),
        }
        .at(expression.at)
    }

    /// Runs an assignment, an increment or a decrement. Returns its target, and its value as a prvalue.
    pub(super) fn update(&mut self, expression: Operand<'a>) -> Evaluated<(Place<'a>, Value<'a>)> {
        match expression.kind {
            ExpressionKind::Assign(target, value) => {
                let value = self.value(value)?;
                let place = self.modified(target, &named_members(target))?;
                Ok((place, self.assign(place, value).at(expression.at)?))
            }
            ExpressionKind::CompoundAssign(assignment) => {
                let value = self.value(assignment.value)?;
                let place = self.modified(assignment.target, &[])?;
                Ok((place, self.combine(place, assignment, &value).at(expression.at)?))
            }
            ExpressionKind::Step(step, fixity, target) => {
                let place = self.modified(target, &[])?;
                Ok((place, self.step_object(place, step, fixity).at(expression.at)?))
            }
            _ => unreachable!("only these three update an object"),
        }
    }

    fn combine(
        &mut self,
        place: Place<'a>,
        assignment: &CompoundAssign,
        value: &Value<'a>,
    ) -> Result<Value<'a>, Reason> {
        let (stored, computed) = (assignment.target.ty, assignment.computation);
        let old = self.read(place)?;
        let old = self.convert_arithmetic(old, stored, computed)?;
        let new = self.arithmetic(assignment.operator, &old, value, computed)?;
        self.assign(place, self.convert_arithmetic(new, computed, stored)?)
    }

    fn step_object(&mut self, place: Place<'a>, step: Step, fixity: Fixity) -> Result<Value<'a>, Reason> {
        let program = self.program();
        let stored = place.object_type(program);
        let is_promoted = program.integer_shape(stored).is_some_and(|shape| shape.bits < i32::BITS);
        let computed = if is_promoted { Type::INT } else { stored };
        let one = match program.types.float(stored) {
            Some(_) => self.convert_arithmetic(Value::Integer(1), Type::INT, stored)?,
            None => Value::Integer(1),
        };
        let old = self.read(place)?;
        let new = self.arithmetic(step_operator(step), &old, &one, computed)?;
        let new = self.assign(place, self.convert_arithmetic(new, computed, stored)?)?;
        Ok(if fixity == Fixity::Prefix { new } else { old })
    }
}

/// [class.union]: the members that the target of an assignment goes through by name, and so makes active.
fn named_members(mut target: Operand) -> SmallVec<[FieldId; 4]> {
    let mut members = SmallVec::new();
    loop {
        target = match target.kind {
            ExpressionKind::Field(object, field) => {
                members.push(field);
                object
            }
            ExpressionKind::Index(inner, _)
            | ExpressionKind::Comma(_, inner)
            | ExpressionKind::Convert(Conversion::Decay | Conversion::ToBase | Conversion::Identity, inner) => {
                inner
            }
            _ => return members,
        };
    }
}

fn step_operator(step: Step) -> ArithmeticOperator {
    match step {
        Step::Increment => ArithmeticOperator::Add,
        Step::Decrement => ArithmeticOperator::Subtract,
    }
}

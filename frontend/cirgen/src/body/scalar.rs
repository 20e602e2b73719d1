//! Expressions as scalar values, and expressions that are evaluated only for their effects.

use chevronc_cir::{Access, Op, Promise, TypeId, UnaryKind, ValueId};
use chevronc_sema::tree::{
    Constant, Conversion, Expression, ExpressionKind, FieldId, FloatKind, LogicalOperator, Operand,
    Statement, Type, VariableId,
};

use super::{BodyGenerator, Place, This};
use crate::diag;

impl<'a> BodyGenerator<'_, 'a> {
    /// The value of a prvalue that is neither `void` nor an aggregate.
    pub fn value(&mut self, prvalue: &Expression<'a>) -> ValueId {
        if self.unit.is_device() && self.program.types.float(prvalue.ty) == Some(FloatKind::LongDouble) {
            self.reject_long_double(prvalue);
        }
        self.located(prvalue.at, |this| this.compute(prvalue))
    }

    fn reject_long_double(&mut self, prvalue: &Expression) {
        if !std::mem::replace(&mut self.has_reported_long_double, true) {
            self.unit.reject_on_device(prvalue.at, diag::DeviceLongDouble);
        }
    }

    fn compute(&mut self, prvalue: &Expression<'a>) -> ValueId {
        use ExpressionKind::*;
        let ty = prvalue.ty;
        if let Some(value) = self.known_integer(prvalue) {
            return self.constant(Constant::Integer(value), ty);
        }
        match prvalue.kind {
            Float(bits) => self.constant(Constant::Float(bits), ty),
            FieldPointer(field) => self.constant(Constant::FieldPointer(field), ty),
            Zero | Uninitialized => self.constant(Constant::Zero, ty),
            This => self.mentioned_this(),
            AddressOf(object) => self.address(object),
            Convert(conversion, operand) => self.conversion(conversion, operand, ty),
            Negate(operand) => self.negate(operand),
            Not(operand) => {
                let operand = self.value(operand);
                self.build().unary(UnaryKind::Not, operand, Promise::None)
            }
            Arithmetic(operator, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.arithmetic(operator, left, right)
            }
            Offset(step, pointer, count) => {
                let (pointer, count) = (self.value(pointer), self.index(count));
                self.offset(step, pointer, count)
            }
            PointerDifference(left, right) => self.pointer_difference(left, right),
            Compare(comparison, left, right) => self.compare(comparison, left, right),
            Logical(operator, left, right) => self.logical(operator, left, right),
            Assign(..) | CompoundAssign(_) | Step(..) => self.update(prvalue).1,
            Conditional(condition, first, second) => {
                self.conditional(condition, [first, second], Self::value)
            }
            Comma(first, second) => {
                self.discard(first);
                self.value(second)
            }
            Call(call) => self.call(call, None).expect("the call has a scalar result"),
            Statements(statements, result) => {
                let slot = self.slot(ty, "tmp");
                self.statement_expression(statements, result, Some(slot));
                self.load(slot)
            }
            Vector(&operation, operands) => self.vector_operation(operation, operands, ty),
            Aggregate(aggregate) => self.vector_from_elements(aggregate, ty),
            VaArg(list) => self.next_variadic_argument(list, ty),
            DefaultMember(initializer) => self.in_default_member(|this| this.value(initializer)),
            Throw(_) | CaughtException => self.exception_value(prvalue),
            New(new) => self.new_expression(new, ty),
            kind => unreachable!("{kind:?} is not a scalar prvalue"),
        }
    }

    /// What initialises a scalar or a reference: a prvalue's value, or a glvalue's address.
    pub(super) fn value_or_address(&mut self, expression: &Expression<'a>) -> ValueId {
        if expression.is_glvalue() { self.address(expression) } else { self.value(expression) }
    }

    /// Reads a glvalue. A constant is not read at all, so it needs no definition and exists on both sides.
    pub(super) fn read(&mut self, glvalue: &Expression<'a>) -> ValueId {
        use ExpressionKind::*;
        if let Some(constant) = self.named_constant(glvalue) {
            return self.constant(constant, glvalue.ty);
        }
        if let Some(value) = self.read_builtin_variable(glvalue) {
            return value;
        }
        match glvalue.kind {
            Conditional(condition, first, second) => self.conditional(condition, [first, second], Self::read),
            Comma(first, second) => {
                self.discard(first);
                self.read(second)
            }
            Convert(Conversion::Identity, operand)
                if operand.ty == glvalue.ty.unqualified() && !glvalue.ty.is_volatile() =>
            {
                self.read(operand)
            }
            Assign(..) | CompoundAssign(_) | Step(..) if !glvalue.ty.is_volatile() => {
                self.located(glvalue.at, |this| this.update(glvalue).1)
            }
            Field(_, field) if let Some(reference) = self.captured_reference(field, glvalue.ty) => {
                let place = self.variable_place(reference, glvalue.ty).qualified_as(glvalue.ty);
                self.load(place)
            }
            _ => {
                let place = self.place(glvalue);
                self.load(place)
            }
        }
    }

    /// A reference to a variable of the host is captured only for the device's sake. The host reads the variable
    /// itself, unless the lambda may have changed its copy.
    fn captured_reference(&self, field: FieldId, seen_as: Type) -> Option<VariableId> {
        let field = &self.program[field];
        let is_unchanged = seen_as.is_const() || self.program.types.referent(field.ty).is_some();
        field.captured_reference.filter(|_| is_unchanged && !self.unit.is_device())
    }

    fn named_constant(&self, glvalue: &Expression<'a>) -> Option<Constant<'a>> {
        let ExpressionKind::Variable(id) = glvalue.kind else { return None };
        let variable = &self.program[id];
        let is_fixed = variable.ty.is_const() && !variable.ty.is_volatile() && !variable.symbol.is_weak;
        variable.value.filter(|_| is_fixed && self.program.types.referent(variable.ty).is_none())
    }

    /// The value of an integer literal or constant, seen through signs, negations and conversions.
    pub(super) fn known_integer(&self, prvalue: &Expression<'a>) -> Option<i128> {
        let value = match prvalue.kind {
            ExpressionKind::Integer(value) => return Some(value),
            ExpressionKind::Convert(Conversion::Load, glvalue) => match self.named_constant(glvalue)? {
                Constant::Integer(value) => value,
                _ => return None,
            },
            ExpressionKind::Convert(Conversion::Arithmetic, operand) => self.known_integer(operand)?,
            ExpressionKind::Negate(operand) => self.known_integer(operand)?.wrapping_neg(),
            ExpressionKind::Not(operand) if operand.ty.unqualified() == Type::BOOL => {
                self.known_integer(operand)? ^ 1
            }
            _ => return None,
        };
        let shape = self.program.integer_shape(prvalue.ty)?;
        let is_bool = prvalue.ty.unqualified() == Type::BOOL;
        Some(if is_bool { (value != 0).into() } else { shape.wrap(value) })
    }

    pub(super) fn constant(&mut self, constant: Constant, ty: Type) -> ValueId {
        let constant = self.unit.lower_constant(constant, ty, self.at);
        self.build().constant(constant)
    }

    pub fn this(&mut self) -> ValueId {
        match self.this.expect("sema allows `this` only where there is one") {
            This::Parameter(slot) => self.build().load(slot, Access::NATURAL),
            This::Object(address) => address,
        }
    }

    fn logical(&mut self, operator: LogicalOperator, left: Operand<'a>, right: Operand<'a>) -> ValueId {
        let decisive = operator == LogicalOperator::Or;
        match self.known_integer(left) {
            Some(known) if (known != 0) == decisive => return self.build().bool(decisive),
            Some(_) => return self.value(right),
            None => {}
        }
        let condition = self.value(left);
        let decided = self.yielding(|this| this.build().bool(decisive));
        let undecided = self.conditionally(|this| this.yielding(|this| this.value(right)));
        let (if_true, if_false) = if decisive { (decided, undecided) } else { (undecided, decided) };
        self.build().value(Op::Ternary { condition, if_true, if_false }, TypeId::BOOL)
    }

    pub(super) fn chosen_arm(
        &self,
        condition: Operand<'a>,
        first: Operand<'a>,
        second: Operand<'a>,
    ) -> Option<Operand<'a>> {
        self.known_integer(condition).map(|known| if known != 0 { first } else { second })
    }

    fn conditional(
        &mut self,
        condition: Operand<'a>,
        arms: [Operand<'a>; 2],
        generate: Generate<'a, Self>,
    ) -> ValueId {
        if let Some(chosen) = self.chosen_arm(condition, arms[0], arms[1]) {
            return generate(self, chosen);
        }
        if arms.iter().all(|arm| self.known_integer(arm).is_some()) {
            let condition = self.value(condition);
            let [if_true, if_false] = arms.map(|arm| generate(self, arm));
            return self.build().select(condition, if_true, if_false);
        }
        let ty = self.unit.lower_type(arms[0].ty);
        self.choose(condition, arms, ty, generate)
    }

    /// Evaluates one of two arms, each of which `generate` turns into a `ty`.
    pub(super) fn choose(
        &mut self,
        condition: Operand<'a>,
        arms: [Operand<'a>; 2],
        ty: TypeId,
        generate: Generate<'a, Self>,
    ) -> ValueId {
        let condition = self.value(condition);
        let [if_true, if_false] =
            self.conditionally(|this| arms.map(|arm| this.yielding(|this| generate(this, arm))));
        self.build().value(Op::Ternary { condition, if_true, if_false }, ty)
    }

    /// Runs `generate` on one of two arms, for its effects.
    pub(super) fn branch(
        &mut self,
        condition: Operand<'a>,
        arms: [Operand<'a>; 2],
        generate: impl Fn(&mut Self, Operand<'a>),
    ) {
        if let Some(chosen) = self.chosen_arm(condition, arms[0], arms[1]) {
            return generate(self, chosen);
        }
        let condition = self.value(condition);
        let [then, otherwise] =
            self.conditionally(|this| arms.map(|arm| this.region(|this| generate(this, arm))));
        self.build().effect(Op::If { condition, then, otherwise: Some(otherwise) });
    }

    /// The result is dropped unless it has a `destination`.
    pub(super) fn statement_expression(
        &mut self,
        statements: &[Statement<'a>],
        result: Option<Operand<'a>>,
        destination: Option<Place>,
    ) {
        self.scope(|this| {
            this.statements(statements);
            this.full_expression(|this| match (result, destination) {
                (Some(result), Some(destination)) => this.initialize(destination, result),
                (Some(result), None) => this.discard(result),
                (None, _) => {}
            });
        });
    }

    /// Evaluates an expression of any type and category for its effects.
    pub fn discard(&mut self, expression: &Expression<'a>) {
        self.located(expression.at, |this| this.effects(expression));
    }

    fn effects(&mut self, expression: &Expression<'a>) {
        use ExpressionKind::*;
        match expression.kind {
            Variable(_) | Function(_) | String(_) | Integer(_) | Float(_) => {}
            Zero | Uninitialized if self.unit.destructor_of(expression.ty).is_none() => {}
            Convert(Conversion::Discard | Conversion::Identity, operand) => self.discard(operand),
            Comma(first, second) => {
                self.discard(first);
                self.discard(second);
            }
            Conditional(condition, first, second) => self.branch(condition, [first, second], Self::discard),
            Assign(target, value) if self.unit.is_aggregate(target.ty) => {
                _ = self.assign_aggregate(target, value)
            }
            Call(call) if expression.is_glvalue() || self.unit.destructor_of(expression.ty).is_none() => {
                _ = self.call(call, None)
            }
            Keep(variable) => self.keep(variable),
            Throw(exception) => self.throw(exception),
            Launch(launch) => self.launch(launch),
            Statements(statements, result) => self.statement_expression(statements, result, None),
            Delete(delete) => self.delete_expression(delete),
            VaStart(list) => {
                self.unit.reject_on_device(list.at, crate::diag::DeviceVariadicFunction);
                let list = self.value(list);
                self.build().effect(Op::VaStart { list });
            }
            VaEnd(list) => {
                let list = self.value(list);
                self.build().effect(Op::VaEnd { list });
            }
            VaCopy { to, from } => {
                let (destination, source) = (self.value(to), self.value(from));
                self.build().effect(Op::VaCopy { destination, source });
            }
            // In C, `*pointer` to void is an expression like any other.
            Dereference(pointer) => self.discard(pointer),
            _ if expression.is_glvalue() => _ = self.place(expression),
            _ if self.unit.is_aggregate(expression.ty) => {
                _ = self.temporary(expression, super::Temporary::Aggregate)
            }
            _ => _ = self.value(expression),
        }
    }

    pub(super) fn next_variadic_argument(&mut self, list: Operand<'a>, ty: Type) -> ValueId {
        let (list, ty) = (self.value(list), self.unit.lower_type(ty));
        self.build().value(Op::VaArg { list }, ty)
    }
}

type Generate<'a, Generator> = fn(&mut Generator, &Expression<'a>) -> ValueId;

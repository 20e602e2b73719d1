//! Unary operators and subscripts.

use super::Overloads;
use crate::names::{LookupKind, NestedName};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn unary(
        &mut self,
        operator: UnaryOperator,
        operand: Operand<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        if let Some(call) =
            self.overloaded_operator(operator.overloaded_by(), &[Clause::Value(operand)], at)?
        {
            return Ok(call);
        }
        match operator {
            UnaryOperator::AddressOf => self.builtin_address(operand, at),
            UnaryOperator::Not if !self.is_vector(operand.ty) => {
                let operand = self.condition_value(operand)?;
                Ok(self.truth_value(ExpressionKind::Not(operand), at))
            }
            _ => {
                let value = self.scalar_operand(operand)?;
                let result = match self.kind(value.ty) {
                    TypeKind::Vector(_) => self.vector_unary(operator, value, at),
                    TypeKind::Complex(_) if operator != UnaryOperator::Dereference => {
                        Some(self.complex_unary(operator, value, at)?)
                    }
                    _ => self.builtin_unary(operator, value, at),
                };
                result.ok_or_else(|| match operator {
                    UnaryOperator::Dereference => self.error(at, diag::DereferenceOfNonPointer(value.ty)),
                    _ => self.error(at, diag::InvalidUnaryOperand(value.ty)),
                })
            }
        }
    }

    fn builtin_unary(&self, operator: UnaryOperator, value: Operand<'a>, at: TokenId) -> Option<Operand<'a>> {
        let promoted = self.is_arithmetic(value.ty).then(|| self.promote(value));
        match (operator, self.program.types.pointee(value.ty)) {
            (UnaryOperator::Dereference, Some(pointee))
                if pointee.is_void() && self.context.errors.is_substitution() =>
            {
                None
            }
            (UnaryOperator::Dereference, pointee) => {
                Some(self.lvalue(ExpressionKind::Dereference(value), pointee?, at))
            }
            (UnaryOperator::Plus, Some(_)) => Some(value),
            (UnaryOperator::Plus, None) => promoted,
            (UnaryOperator::Minus, _) => {
                promoted.map(|value| self.prvalue(ExpressionKind::Negate(value), value.ty, at))
            }
            _ => promoted
                .filter(|value| self.is_integral(value.ty))
                .map(|value| self.prvalue(ExpressionKind::Not(value), value.ty, at)),
        }
    }

    /// The result of a comparison or a logical operator, which C makes an `int`.
    pub(super) fn truth_value(&self, kind: ExpressionKind<'a>, at: TokenId) -> Operand<'a> {
        let truth = self.prvalue(kind, Type::BOOL, at);
        if self.is_c() { self.convert_arithmetic(truth, Type::INT) } else { truth }
    }

    pub(super) fn address_expression(
        &mut self,
        operand: &'a ast::Expression<'a>,
        at: TokenId,
    ) -> Result<Clause<'a>> {
        if let ast::ExpressionKind::Name(name) = operand.kind
            && !name.qualifier.is_empty()
            && let [Entity::Field(field)] = self.lookup_name(name, LookupKind::Anything)?[..]
        {
            if let Some(NestedName::Scope(scope)) = self.nested_name(name.qualifier)?
                && let Some(class) = self.record_of_scope(scope)
                && self.is_accessible(self.program[field].record, self.program[field].access)
            {
                self.check_protected_object(Entity::Field(field), self.program[class].ty, at)?;
            }
            return self.field_pointer(field, at).map(Clause::Value);
        }
        match self.clause(operand)? {
            Clause::Overloads(overloads) if !overloads.has_ampersand => {
                Ok(Clause::Overloads(self.alloc(Overloads { has_ampersand: true, ..*overloads })))
            }
            clause => {
                let operand = self.value_of(clause)?;
                self.unary(UnaryOperator::AddressOf, operand, at).map(Clause::Value)
            }
        }
    }

    fn field_pointer(&mut self, id: FieldId, at: TokenId) -> Result<Operand<'a>> {
        let field = self.program[id];
        self.check_access(Entity::Field(id), at)?;
        if field.bit_width.is_some()
            || self.is_reference(field.ty)
            || self.records[field.record].anonymous.is_some()
        {
            bail!(self, at, diag::InvalidMemberPointer);
        }
        let kind = TypeKind::MemberPointer { class: self.program[field.record].ty, member: field.ty };
        let ty = self.program.types.intern(kind);
        Ok(self.prvalue(ExpressionKind::FieldPointer(id), ty, at))
    }

    fn builtin_address(&mut self, operand: Operand<'a>, at: TokenId) -> Result<Operand<'a>> {
        if operand.category != Category::Lvalue {
            bail!(self, at, diag::AddressOfRvalue(operand.ty));
        }
        if self.is_bit_field(operand) {
            bail!(self, at, diag::AddressOfBitField);
        }
        Ok(self.address_of(operand, at))
    }

    pub(super) fn index(
        &mut self,
        base: &'a ast::Expression<'a>,
        index: &'a ast::Expression<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (base, index) = (self.expression(base)?, self.clause(index)?);
        if let Some(call) = self.overloaded_operator(Operator::Index, &[Clause::Value(base), index], at)? {
            return Ok(call);
        }
        let is_temporary_array = self.is_array(base.ty) && base.category != Category::Lvalue;
        let index = self.value_of(index)?;
        if self.is_vector(base.ty) {
            let index = self.integral_value(index)?;
            let lane = self.lane(base, self.promote(index), at);
            return if base.is_glvalue() { Ok(lane) } else { self.rvalue(lane) };
        }
        let (first, second) = (self.scalar_operand(base)?, self.scalar_operand(index)?);
        let category = if is_temporary_array { Category::Xvalue } else { Category::Lvalue };
        if self.is_pointer(first.ty) {
            return self.subscripted_element(first, second, category, at);
        }
        if !self.is_pointer(second.ty) || !self.is_integral(first.ty) {
            bail!(self, at, diag::InvalidSubscriptBase(base.ty));
        }
        // In `index[array]` the index is evaluated first.
        match first.kind {
            ExpressionKind::Integer(_) => self.subscripted_element(second, first, category, at),
            _ => self
                .evaluating_once(first, |sema, index| sema.subscripted_element(second, index, category, at)),
        }
    }

    fn subscripted_element(
        &mut self,
        pointer: Operand<'a>,
        index: Operand<'a>,
        category: Category,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let element = self.program.types.pointee(pointer.ty).expect("the caller has a pointer");
        if !self.is_integral(index.ty) {
            bail!(self, index.at, diag::NonIntegerSubscript);
        }
        self.require_complete(element, at, diag::TypeUse::Subscript)?;
        let kind = ExpressionKind::Index(pointer, self.scaled_count(self.promote(index), element)?);
        Ok(self.node(kind, element, category, at))
    }
}

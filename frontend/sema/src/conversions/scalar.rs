//! Performs the standard conversions. Whether one is allowed is decided in `sequence`.

use chevronc_syntax::{Keyword, TokenKind};

use crate::prelude::*;

impl<'a> Sema<'a> {
    /// Reads a glvalue, or decays an array or a function.
    pub fn rvalue(&mut self, expression: Operand<'a>) -> Result<Operand<'a>> {
        if matches!(expression.kind, ExpressionKind::FieldThroughPointer(..))
            && self.is_function(expression.ty)
        {
            bail!(self, expression.at, diag::UncalledMethod);
        }
        if let TypeKind::Array(..) | TypeKind::Function(_) = self.kind(expression.ty) {
            let pointer = self.decayed(expression.ty);
            return Ok(self.converted(Conversion::Decay, self.materialized(expression), pointer));
        }
        if !expression.is_glvalue() {
            return Ok(expression);
        }
        self.require_complete(expression.ty, expression.at, diag::TypeUse::Read)?;
        self.check_read_side(expression);
        Ok(self.load(expression))
    }

    /// Reading a constant does not use its variable, which may have no definition, or be the other side's.
    fn load(&self, glvalue: Operand<'a>) -> Operand<'a> {
        let (ty, at) = (glvalue.ty.unqualified(), glvalue.at);
        let kind = match glvalue.kind {
            ExpressionKind::Variable(id) if let Some(constant) = self.scalar_constant(id, at) => {
                return constant;
            }
            ExpressionKind::Temporary(value, _) if !self.is_record(ty) && !self.is_array(ty) => return value,
            ExpressionKind::Throw(_) => glvalue.kind,
            ExpressionKind::Conditional(condition, then, otherwise) if !self.is_record(ty) => {
                ExpressionKind::Conditional(condition, self.load(then), self.load(otherwise))
            }
            ExpressionKind::Convert(Conversion::Identity, inner) if !glvalue.ty.is_volatile() => {
                return self.load(inner);
            }
            _ => ExpressionKind::Convert(Conversion::Load, glvalue),
        };
        self.prvalue(kind, ty, at)
    }

    /// The value of a `const` number whose initialiser is constant.
    pub fn scalar_constant(&self, id: VariableId, at: TokenId) -> Option<Operand<'a>> {
        let Variable { ty, value, .. } = self.program[id];
        let kind = match value.filter(|_| ty.is_const() && !ty.is_volatile())? {
            Constant::Integer(value) => ExpressionKind::Integer(value),
            Constant::Float(bits) => ExpressionKind::Float(bits),
            _ => return None,
        };
        Some(self.prvalue(kind, ty, at))
    }

    /// The type of a value after integral promotion, which for a bit-field depends on its width.
    pub fn promoted_type(&self, value: Operand<'a>) -> Type {
        match self.bit_width(value) {
            Some(width) if width < 32 && self.is_integral(value.ty) => Type::INT,
            _ => self.promoted(value.ty),
        }
    }

    pub fn promote(&self, value: Operand<'a>) -> Operand<'a> {
        self.convert_arithmetic(value, self.promoted_type(value))
    }

    pub fn convert_arithmetic(&self, value: Operand<'a>, to: Type) -> Operand<'a> {
        if value.ty == to.unqualified() { value } else { self.converted(Conversion::Arithmetic, value, to) }
    }

    /// As [`Self::convert_scalar`], but a pointer to a class moves to or from a base.
    pub fn convert_related(&mut self, mut value: Operand<'a>, to: Type) -> Result<Operand<'a>> {
        if self.has_lanes(value.ty) || self.has_lanes(to) {
            return self.convert_lanes(value, to);
        }
        let types = &self.program.types;
        if let Some((from, pointee)) = types.pointee(value.ty).zip(types.pointee(to))
            && let Some(class) = types.record(pointee)
        {
            if self.is_base_of(pointee, from, value.at) {
                value = self.as_base(value, class)?;
            } else if self.is_base_of(from, pointee, value.at) {
                value = self.as_derived(value, class)?;
            }
        }
        if let Some((base, derived)) = self.related_member_classes(value.ty, to, value.at) {
            self.check_member_pointer_base(derived, base, value.at)?;
            return Ok(self.converted(Conversion::MemberPointer, value, to.unqualified()));
        }
        Ok(self.convert_scalar(value, to))
    }

    /// The base and the derived class of two pointers to members of one type, whichever has which.
    pub fn related_member_classes(&mut self, one: Type, other: Type, at: TokenId) -> Option<(Type, Type)> {
        let (
            TypeKind::MemberPointer { class: one, member },
            TypeKind::MemberPointer { class: other, member: to },
        ) = (self.kind(one), self.kind(other))
        else {
            return None;
        };
        let orders = [(one, other), (other, one)];
        orders.into_iter().find(|&(base, derived)| {
            (member.unqualified() == to.unqualified() || self.drops_noexcept(member, to))
                && self.is_base_of(base, derived, at)
        })
    }

    /// Converts a prvalue of any scalar type to any other.
    pub fn convert_scalar(&self, value: Operand<'a>, to: Type) -> Operand<'a> {
        let to = to.unqualified();
        if value.ty == to {
            return value;
        }
        let conversion = match (self.is_nullable(value.ty), self.is_nullable(to)) {
            (_, true) if matches!(value.kind, ExpressionKind::Integer(0) | ExpressionKind::Zero) => {
                return self.zero(to, value.at);
            }
            (true, true) if value.ty == Type::NULL_POINTER => {
                return self.comma(value, self.zero(to, value.at), value.at);
            }
            (true, true) if self.is_pointer(to) => Conversion::Pointer,
            (true, true) => Conversion::Identity,
            (true, false) if to == Type::BOOL => Conversion::PointerToBool,
            (true, false) => Conversion::PointerToInteger,
            (false, true) => Conversion::IntegerToPointer,
            (false, false) => Conversion::Arithmetic,
        };
        self.converted(conversion, value, to)
    }

    pub fn is_null_constant(&self, value: Operand<'a>) -> bool {
        match value.kind {
            // In C++ only the literal is one, and no constant or template argument that happens to be zero.
            ExpressionKind::Integer(0) => {
                let is_literal = matches!(
                    self.program.unit[value.at].kind,
                    TokenKind::Number(_) | TokenKind::Keyword(Keyword::Null)
                );
                matches!(self.kind(value.ty), TypeKind::Integer(_))
                    && (is_literal || self.is_c() || self.is_synthesized_zero(value))
            }
            ExpressionKind::Zero if self.is_c() => self.program.types.pointee(value.ty) == Some(Type::VOID),
            _ => value.ty.unqualified() == Type::NULL_POINTER,
        }
    }

    /// The `0` of a rewritten comparison stands at its operator.
    fn is_synthesized_zero(&self, value: Operand<'a>) -> bool {
        value.ty == Type::INT
            && matches!(
                self.program.unit[value.at].kind,
                TokenKind::Punctuator(_) | TokenKind::Keyword(Keyword::Operator)
            )
    }

    /// Converts the operand of `if`, `!` or `&&` to `bool`.
    pub fn condition_value(&mut self, value: Operand<'a>) -> Result<Operand<'a>> {
        if let ExpressionKind::Convert(Conversion::Arithmetic, inner) = value.kind
            && inner.ty == Type::BOOL
        {
            return Ok(inner);
        }
        if self.is_record(value.ty) && !self.is_c() {
            return self.direct_initialize(Type::BOOL, &[Clause::Value(value)], value.at);
        }
        let ty = self.decayed(value.ty);
        if !self.is_arithmetic(ty) && !self.is_complex(ty) && !self.is_nullable(ty) {
            bail!(self, value.at, diag::NotConvertibleToBool(ty));
        }
        let value = self.rvalue(value)?;
        self.convert_related(value, Type::BOOL)
    }

    /// A prvalue of an integer type or of any enumeration.
    pub fn integral_value(&mut self, value: Operand<'a>) -> Result<Operand<'a>> {
        let value = self.scalar_operand(value)?;
        if self.program.integer_shape(value.ty).is_none() {
            bail!(self, value.at, diag::NotAnInteger(value.ty));
        }
        Ok(value)
    }
}

//! Small builders of typed expressions. They check nothing.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn node(&self, kind: ExpressionKind<'a>, ty: Type, category: Category, at: TokenId) -> Operand<'a> {
        self.alloc(Expression { kind, ty, category, at })
    }

    /// Only a class or an array keeps its qualifiers as a prvalue.
    pub fn prvalue(&self, kind: ExpressionKind<'a>, ty: Type, at: TokenId) -> Operand<'a> {
        let is_qualified_object = ty != ty.unqualified() && self.element_record(ty).is_some();
        self.node(kind, if is_qualified_object { ty } else { ty.unqualified() }, Category::Prvalue, at)
    }

    pub fn lvalue(&self, kind: ExpressionKind<'a>, ty: Type, at: TokenId) -> Operand<'a> {
        self.node(kind, ty, Category::Lvalue, at)
    }

    /// The result of a call or a cast, whose category follows from a type that may be a reference.
    pub(super) fn result_of(&self, kind: ExpressionKind<'a>, ty: Type, at: TokenId) -> Operand<'a> {
        match self.kind(ty) {
            TypeKind::Reference(referent, ReferenceKind::Rvalue) if !self.is_function(referent) => {
                self.node(kind, referent, Category::Xvalue, at)
            }
            TypeKind::Reference(referent, _) => self.lvalue(kind, referent, at),
            _ => self.prvalue(kind, ty, at),
        }
    }

    /// Stands for an expression whose type and category matter, but which is never evaluated.
    pub fn unevaluated_operand(&self, ty: Type, at: TokenId) -> Operand<'a> {
        self.result_of(ExpressionKind::Uninitialized, ty, at)
    }

    pub fn integer(&self, ty: Type, value: i128, at: TokenId) -> Operand<'a> {
        self.prvalue(ExpressionKind::Integer(value), ty, at)
    }

    pub fn zero(&self, ty: Type, at: TokenId) -> Operand<'a> {
        self.prvalue(ExpressionKind::Zero, ty, at)
    }

    pub fn void_value(&self, at: TokenId) -> Operand<'a> {
        self.converted(Conversion::Discard, self.integer(Type::INT, 0, at), Type::VOID)
    }

    pub fn aggregate(
        &self,
        ty: Type,
        parts: &'a [(u64, Operand<'a>)],
        filler: Option<Operand<'a>>,
        at: TokenId,
    ) -> Operand<'a> {
        self.prvalue(
            ExpressionKind::Aggregate(self.alloc(Aggregate {
                bases: &[],
                parts,
                filler,
                is_parenthesized: false,
            })),
            ty,
            at,
        )
    }

    /// `*this` of the function itself, even in a lambda.
    pub fn object_of_type(&mut self, object: Type, at: TokenId) -> Operand<'a> {
        let pointer = self.program.types.pointer_to(object);
        self.lvalue(ExpressionKind::Dereference(self.prvalue(ExpressionKind::This, pointer, at)), object, at)
    }

    pub fn converted(&self, conversion: Conversion, operand: Operand<'a>, ty: Type) -> Operand<'a> {
        self.prvalue(ExpressionKind::Convert(conversion, operand), ty, operand.at)
    }

    pub fn with_category(&self, glvalue: Operand<'a>, ty: Type, category: Category) -> Operand<'a> {
        if (glvalue.ty, glvalue.category) == (ty, category) {
            return glvalue;
        }
        self.node(ExpressionKind::Convert(Conversion::Identity, glvalue), ty, category, glvalue.at)
    }

    /// A glvalue as it is, and a prvalue as a temporary.
    pub fn materialized(&self, value: Operand<'a>) -> Operand<'a> {
        if value.is_glvalue() {
            return value;
        }
        self.node(
            ExpressionKind::Temporary(value, Lifetime::FullExpression),
            value.ty,
            Category::Xvalue,
            value.at,
        )
    }

    pub fn address_of(&mut self, glvalue: Operand<'a>, at: TokenId) -> Operand<'a> {
        let ty = self.program.types.pointer_to(glvalue.ty);
        self.prvalue(ExpressionKind::AddressOf(glvalue), ty, at)
    }

    pub fn variable(&self, variable: VariableId, at: TokenId) -> Operand<'a> {
        let ty = self.program.types.without_reference(self.program[variable].ty);
        self.lvalue(ExpressionKind::Variable(variable), ty, at)
    }

    /// `object.field`, where the field is one of the glvalue's own.
    pub fn field(&self, object: Operand<'a>, field: FieldId, at: TokenId) -> Operand<'a> {
        let (kind, Field { ty, is_mutable, .. }) =
            (ExpressionKind::Field(object, field), self.program[field]);
        if let Some(referent) = self.program.types.referent(ty) {
            return self.lvalue(kind, referent, at);
        }
        let inherited =
            object.ty.qualifiers().without(if is_mutable { Qualifiers::CONST } else { Qualifiers::NONE });
        self.node(kind, ty.with(inherited), object.category, at)
    }

    pub fn comma(&self, first: Operand<'a>, second: Operand<'a>, at: TokenId) -> Operand<'a> {
        self.node(ExpressionKind::Comma(first, second), second.ty, second.category, at)
    }

    /// Gives `user` a stand-in for `value`, which is evaluated first and only once.
    pub(super) fn evaluating_once(
        &mut self,
        value: Operand<'a>,
        user: impl FnOnce(&mut Self, Operand<'a>) -> Result<Operand<'a>>,
    ) -> Result<Operand<'a>> {
        let at = value.at;
        let kept = if self.is_record(value.ty) { self.materialized(value) } else { value };
        let ty = if kept.is_glvalue() {
            self.program.types.reference_to(kept.ty, ReferenceKind::Lvalue)
        } else {
            kept.ty
        };
        let variable =
            Variable { initializer: Some(kept), ..self.plain_variable(ty, Storage::Automatic, at) };
        let id = self.program.variables.push(variable);
        let place = self.variable(id, at);
        let stand_in = if kept.is_glvalue() {
            self.with_category(place, kept.ty, kept.category)
        } else {
            self.converted(Conversion::Load, place, ty)
        };
        let result = user(self, stand_in)?;
        Ok(self.comma(self.prvalue(ExpressionKind::Keep(id), Type::VOID, at), result, at))
    }

    /// `object.member`, for a member that needs no object: the object is still evaluated.
    pub(super) fn after_object(&self, object: Option<Operand<'a>>, member: Operand<'a>) -> Operand<'a> {
        match object {
            Some(object) if !is_plain_path(object) => self.comma(object, member, member.at),
            _ => member,
        }
    }

    pub fn bit_width(&self, expression: Operand<'a>) -> Option<u32> {
        match expression.kind {
            ExpressionKind::Field(_, field) => self.program[field].bit_width,
            ExpressionKind::Convert(Conversion::Load | Conversion::Identity, inner)
            | ExpressionKind::Assign(inner, _)
            | ExpressionKind::Comma(_, inner) => self.bit_width(inner),
            _ => None,
        }
    }

    /// Whether a glvalue is a bit-field or may turn out to be one, and so has no address.
    pub fn is_bit_field(&self, glvalue: Operand<'a>) -> bool {
        match glvalue.kind {
            ExpressionKind::Conditional(_, then, otherwise) => {
                glvalue.is_glvalue() && (self.is_bit_field(then) || self.is_bit_field(otherwise))
            }
            ExpressionKind::Convert(Conversion::Identity, inner)
            | ExpressionKind::Comma(_, inner)
            | ExpressionKind::Step(_, Fixity::Prefix, inner)
            | ExpressionKind::CompoundAssign(&CompoundAssign { target: inner, .. }) => {
                self.is_bit_field(inner)
            }
            _ => self.bit_width(glvalue).is_some(),
        }
    }
}

/// Whether the expression only finds an object, with no other effect.
fn is_plain_path(expression: Operand<'_>) -> bool {
    match expression.kind {
        ExpressionKind::Variable(_) | ExpressionKind::This => true,
        ExpressionKind::Field(inner, _)
        | ExpressionKind::Dereference(inner)
        | ExpressionKind::Convert(_, inner) => is_plain_path(inner),
        _ => false,
    }
}

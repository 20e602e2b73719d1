//! `sizeof`, `alignof` and `offsetof`, and the run-time sizes of variable-length arrays.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn size_of(&mut self, operand: ast::Operand<'a>, at: TokenId) -> Result<Operand<'a>> {
        let ty = self.operand_type(operand)?;
        let ty = self.program.types.without_reference(ty);
        let size = match self.is_function(ty) || ty.is_void() {
            true if self.is_c() => 1,
            _ => self.object_layout(ty, at, diag::TypeUse::SizeOf)?.size,
        };
        let size = self.integer(Type::SIZE, size.into(), at);
        Ok(match self.dynamic_length(ty, at)? {
            Some(length) => self.size_product(length, size),
            None => size,
        })
    }

    pub(super) fn align_of(&mut self, operand: ast::Operand<'a>, at: TokenId) -> Result<Operand<'a>> {
        let (ty, requested) = match operand {
            ast::Operand::Type(id) => {
                let alignment = self.written_alignment(id, at)?;
                return Ok(self.integer(Type::SIZE, alignment.into(), at));
            }
            ast::Operand::Value(value) => match *self.unevaluated(|sema| sema.expression(value))? {
                Expression { kind: ExpressionKind::Variable(id), ty, .. } => {
                    (ty, self.program[id].minimum_alignment)
                }
                Expression { kind: ExpressionKind::Field(_, id), ty, .. } => {
                    (ty, self.program[id].minimum_alignment)
                }
                Expression { ty, .. } => (ty, None),
            },
        };
        let has_none = self.is_c() && (ty.is_void() || self.is_function(ty));
        let alignment = if has_none { 1 } else { self.alignment_of(ty, at)? }.max(requested.unwrap_or(1));
        Ok(self.integer(Type::SIZE, alignment.into(), at))
    }

    pub fn alignment_of(&mut self, ty: Type, at: TokenId) -> Result<u32> {
        let element = self.program.types.innermost_element(self.program.types.without_reference(ty));
        Ok(self.object_layout(element, at, diag::TypeUse::AlignOf)?.alignment)
    }

    /// For a variable-length array, the layout of its innermost fixed-size element.
    fn object_layout(&mut self, mut ty: Type, at: TokenId, usage: diag::TypeUse) -> Result<Layout> {
        self.require_complete(ty, at, usage)?;
        while self.program.types.is_variable_length(ty) {
            ty = self.program.types.element(ty).unwrap_or(ty);
        }
        self.program.layout_of(ty).ok_or_else(|| self.error(at, diag::TypeTooLarge(ty)))
    }

    pub(super) fn offset_of(
        &mut self,
        ty: &'a ast::TypeId<'a>,
        path: &'a [ast::Designator<'a>],
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (mut ty, mut offset) = (self.known_type(ty)?, 0);
        for designator in path {
            match *designator {
                ast::Designator::Field(at, name) => {
                    let field = self.field_named(ty, name, at)?;
                    if self.program[field].bit_width.is_some() {
                        bail!(self, at, diag::OffsetOfBitField(name));
                    }
                    offset += self.offset_within(ty, field);
                    ty = self.program[field].ty;
                }
                ast::Designator::Index(index) => {
                    let Some(element) = self.program.types.element(ty) else {
                        bail!(self, index.at, diag::OffsetOfNonArray(ty));
                    };
                    let size = self.object_layout(element, at, diag::TypeUse::OffsetOf)?.size;
                    offset += self.integer_constant(index, diag::ConstantRole::OffsetOfIndex)? as i64 as i128
                        * i128::from(size);
                    ty = element;
                }
                ast::Designator::Range(first, _) => {
                    bail!(self, first.at, diag::OffsetOfRange)
                }
            }
        }
        Ok(self.integer(Type::SIZE, offset as u64 as i128, at))
    }

    fn offset_within(&self, object: Type, field: FieldId) -> i128 {
        let record = self.program.types.record(object).expect("only a class has fields");
        let own = self.own_field(record, field);
        let inner = if own == field { 0 } else { self.offset_within(self.program[own].ty, field) };
        i128::from(self.program[own].bit_offset / 8) + inner
    }

    /// How many innermost fixed-size elements a variable-length array has. Nothing for any other type.
    pub fn dynamic_length(&mut self, ty: Type, at: TokenId) -> Result<Option<Operand<'a>>> {
        let TypeKind::Array(element, extent) = self.kind(ty) else { return Ok(None) };
        let inner = self.dynamic_length(element, at)?;
        let length = match extent {
            Extent::Variable(length) => self.variable_length(length, at)?,
            Extent::Known(length) if inner.is_some() => self.integer(Type::SIZE, length.into(), at),
            _ => return Ok(None),
        };
        Ok(Some(inner.map_or(length, |inner| self.size_product(length, inner))))
    }

    /// A count of `element`s, in the units that later stages step by.
    pub(super) fn scaled_count(&mut self, count: Operand<'a>, element: Type) -> Result<Operand<'a>> {
        Ok(match self.dynamic_length(element, count.at)? {
            Some(length) => self.in_difference_type(ArithmeticOperator::Multiply, count, length),
            None => count,
        })
    }

    pub(super) fn in_difference_type(
        &self,
        operator: ArithmeticOperator,
        left: Operand<'a>,
        right: Operand<'a>,
    ) -> Operand<'a> {
        let [left, right] = [left, right].map(|operand| self.convert_arithmetic(operand, Type::DIFFERENCE));
        self.prvalue(ExpressionKind::Arithmetic(operator, left, right), Type::DIFFERENCE, left.at)
    }

    fn size_product(&self, left: Operand<'a>, right: Operand<'a>) -> Operand<'a> {
        self.prvalue(
            ExpressionKind::Arithmetic(ArithmeticOperator::Multiply, left, right),
            Type::SIZE,
            left.at,
        )
    }
}

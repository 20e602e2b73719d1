//! Run-time type information: `dynamic_cast` and `typeid`.

use crate::prelude::*;

impl<'a> Sema<'a> {
    pub(super) fn dynamic_cast(&mut self, ty: Type, value: Operand<'a>, at: TokenId) -> Result<Operand<'a>> {
        let operand = if self.is_reference(ty) { self.materialized(value) } else { self.rvalue(value)? };
        let types = &self.program.types;
        let (from, to) = match types.referent(ty) {
            Some(referent) => (Some(operand.ty), Some(referent)),
            None => (types.pointee(operand.ty), types.pointee(ty)),
        };
        let Some((from, to)) =
            from.zip(to).filter(|&(from, to)| self.is_record(from) && (self.is_record(to) || to.is_void()))
        else {
            bail!(self, at, diag::InvalidCast(CastStyle::Dynamic, value.ty, ty));
        };
        if from.unqualified() == to.unqualified() || self.is_base_of(to, from, at) {
            return self.cast(CastStyle::Static, ty, Clause::Value(value), at);
        }
        if !to.is_void() {
            self.require_complete(to, at, diag::TypeUse::DynamicCast)?;
        }
        if !self.is_polymorphic(from, at) {
            bail!(self, at, diag::NotPolymorphic(from.unqualified()));
        }
        // The way to the complete object is in the virtual table.
        if !to.is_void() {
            self.check_type_information(at)?;
        }
        Ok(self.result_of(ExpressionKind::Convert(Conversion::Dynamic, operand), ty, at))
    }

    pub(super) fn typeid(&mut self, operand: ast::Operand<'a>, at: TokenId) -> Result<Operand<'a>> {
        let Some(Entity::Tag(info)) = self.standard_name("type_info") else {
            bail!(self, at, diag::TypeidWithoutHeader);
        };
        self.check_type_information(at)?;
        let ty = self.operand_type(operand)?;
        let ty = self.program.types.without_reference(ty).unqualified();
        let kind = match operand {
            ast::Operand::Value(value) if self.is_polymorphic(ty, at) => {
                let object = self.expression(value)?;
                ExpressionKind::DynamicTypeInfo(self.materialized(object))
            }
            _ => {
                self.is_complete(ty, at);
                ExpressionKind::TypeInfo(ty)
            }
        };
        Ok(self.lvalue(kind, info.with(Qualifiers::CONST), at))
    }

    fn is_polymorphic(&mut self, ty: Type, at: TokenId) -> bool {
        self.is_complete(ty, at)
            && self.program.types.record(ty).is_some_and(|record| self.program[record].is_polymorphic)
    }

    fn check_type_information(&self, at: TokenId) -> Result<()> {
        if self.context.space.runs_on(Side::Host) || self.options.clang.is_some() {
            return Ok(());
        }
        Err(self.error(at, diag::TypeInformationOnDevice(at)))
    }
}

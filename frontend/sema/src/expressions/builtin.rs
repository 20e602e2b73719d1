//! The built-ins that no declaration could describe. The others are declared in `chevronc/builtins.h`.

use crate::names::{EVERYWHERE, Interest};
use crate::prelude::*;

const PREFIX: &str = "__builtin_";

impl<'a> Sema<'a> {
    /// A call of an undeclared name, if that name is one of ours.
    pub(super) fn builtin_call(
        &mut self,
        name: Symbol,
        arguments: ast::Arguments<'a>,
        at: TokenId,
    ) -> Result<Option<Operand<'a>>> {
        let Some(builtin) = self.text(name).strip_prefix(PREFIX) else { return Ok(None) };
        let kind = match (builtin, arguments) {
            ("va_start", [list, ..]) => {
                let function = self.context.function;
                if function.is_none_or(|function| self.program.signature(function).arity != Arity::Variadic) {
                    bail!(self, at, "'va_start' used in function with fixed args");
                }
                ExpressionKind::VaStart(self.va_list_pointer(list)?)
            }
            ("va_end", [list]) => ExpressionKind::VaEnd(self.va_list_pointer(list)?),
            ("va_copy", [to, from]) => {
                ExpressionKind::VaCopy { to: self.va_list_pointer(to)?, from: self.va_list_pointer(from)? }
            }
            ("constant_p", [operand]) => {
                let operand = self.unevaluated(|sema| sema.expression(operand))?;
                let is_constant = self.rvalue(operand).is_ok_and(|value| self.fold(value).is_some());
                return Ok(Some(self.integer(Type::INT, is_constant.into(), at)));
            }
            ("choose_expr", [condition, then, otherwise]) => {
                let holds = self.integer_constant(condition, "the condition of __builtin_choose_expr")? != 0;
                return self.expression(if holds { then } else { otherwise }).map(Some);
            }
            ("addressof", [operand]) => {
                let operand = self.expression(operand)?;
                return Ok(Some(self.address_of(self.materialized(operand), at)));
            }
            _ => return Ok(None),
        };
        Ok(Some(self.prvalue(kind, Type::VOID, at)))
    }

    /// `__builtin_strlen` is `strlen`.
    pub(super) fn library_function_behind(&mut self, name: Symbol) -> Result<Entities<'a>> {
        match self.text(name).strip_prefix(PREFIX).and_then(|plain| self.known_symbol(plain)) {
            Some(plain) => self.lookup_in(ScopeId::GLOBAL, Key::Word(plain), EVERYWHERE, Interest::Anything),
            None => Ok(Entities::new()),
        }
    }

    pub(super) fn va_arg(
        &mut self,
        list: &'a ast::Expression<'a>,
        ty: &'a ast::TypeId<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (list, ty) = (self.va_list_pointer(list)?, self.known_type(ty)?);
        self.require_complete(ty, at, "'va_arg' of")?;
        if self.is_arithmetic(ty) && !self.is_enum(ty) && self.variadic_promotion(ty) != ty.unqualified() {
            let (written, passed) = (self.quoted(ty), self.quoted(self.variadic_promotion(ty)));
            bail!(self, at, "'va_arg' cannot read {written}, because such an argument is passed as {passed}");
        }
        Ok(self.prvalue(ExpressionKind::VaArg(list), ty, at))
    }

    fn va_list_pointer(&mut self, list: &'a ast::Expression<'a>) -> Result<Operand<'a>> {
        let (ty, list) = (self.decayed(self.va_list), self.source(list)?);
        self.copy_initialize(ty, list)
    }

    pub(super) fn types_compatible(
        &mut self,
        left: &'a ast::TypeId<'a>,
        right: &'a ast::TypeId<'a>,
        at: TokenId,
    ) -> Result<Operand<'a>> {
        let (left, right) = (self.known_type(left)?, self.known_type(right)?);
        Ok(self.integer(Type::INT, self.are_compatible(left.unqualified(), right.unqualified()).into(), at))
    }

    pub(super) fn generic_selection(
        &mut self,
        control: &'a ast::Expression<'a>,
        associations: &'a [ast::Association<'a>],
        at: TokenId,
    ) -> Result<Source<'a>> {
        let control = self.operand_type(ast::Operand::Value(control))?;
        let control = self.decayed(control).unqualified();
        for association in associations {
            if let Some(ty) = association.ty.map(|ty| self.known_type(ty)).transpose()?
                && self.are_compatible(ty, control)
            {
                return self.source(association.value);
            }
        }
        match associations.iter().find(|association| association.ty.is_none()) {
            Some(default) => self.source(default.value),
            None => bail!(self, at, "no association of this _Generic has type {}", self.quoted(control)),
        }
    }
}

//! Calls of `consteval` functions, each of which is replaced by its value.

use crate::prelude::*;

impl<'a> Sema<'a> {
    /// `call` calls or constructs with `function`.
    pub fn immediate_if_needed(&mut self, function: FunctionId, call: Operand<'a>) -> Result<Operand<'a>> {
        let is_immediate = |function: FunctionId| self.functions[function].is_consteval;
        if !is_immediate(function)
            || !self.context.is_evaluated
            || self.context.function.is_some_and(is_immediate)
        {
            return Ok(call);
        }
        let value = match self.constant(call, "this call of a 'consteval' function") {
            Ok(value) => value,
            // [expr.const]: a lambda or a constexpr template that cannot make the call becomes `consteval` itself.
            Err(_)
                if let Some(caller) = self.context.function.filter(|&caller| self.may_escalate(caller)) =>
            {
                self.functions[caller].is_consteval = true;
                return Ok(call);
            }
            Err(error) => return Err(error),
        };
        let (ty, at) = (call.ty, call.at);
        Ok(match value {
            _ if ty.is_void() => self.void_value(at),
            _ if call.is_glvalue() => call,
            Constant::Integer(integer) => self.integer(ty, integer, at),
            Constant::Float(bits) => self.prvalue(ExpressionKind::Float(bits), ty, at),
            _ => {
                let object = self.constant_object(call, value);
                self.converted(Conversion::Load, self.variable(object, at), ty)
            }
        })
    }

    fn may_escalate(&self, function: FunctionId) -> bool {
        self.program[function].is_constexpr
            && (self.functions[function].is_instantiated || self.context.closure.is_some())
    }
}

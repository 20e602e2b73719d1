//! The built-in functions that have a value at compile time.

mod floats;
mod integers;
mod math;
mod text;

use super::reason::Locate;
use super::value::Value;
use super::{Evaluated, Evaluator, Reason};
use crate::tree::builtins::Builtin;
use crate::tree::{FunctionId, Operand, TokenId};

impl<'a> Evaluator<'_, 'a> {
    /// `function` is a built-in, or a function of the C library that one stands for.
    pub(super) fn call_builtin(
        &mut self,
        function: FunctionId,
        arguments: &[Operand<'a>],
        at: TokenId,
    ) -> Evaluated<Value<'a>> {
        let program = self.program();
        let entry = program.builtin(function).or_else(|| program.library_builtin(function));
        let Some(entry) = entry.filter(|entry| entry.folds) else {
            return Err(Reason::NotConstexpr(function)).at(at);
        };
        let result = program.signature(function).result;
        let value = match (entry.builtin, arguments) {
            (Builtin::Identity | Builtin::Expect, [first, rest @ ..]) => {
                let value = self.value(first)?;
                rest.iter().try_for_each(|other| self.value(other).map(drop))?;
                Some(value)
            }
            (Builtin::Assume, _) => Some(Value::Zero),
            (Builtin::IsConstantEvaluated, _) => Some(Value::Integer(self.is_manifest.into())),
            (Builtin::Text(function), _) => self.text_function(function, arguments)?,
            (Builtin::Bit(operation), _) => self.bit_operation(operation, arguments)?.map(Value::Integer),
            (Builtin::Absolute, [operand]) => match self.integer(operand)? {
                number @ 0.. => Some(Value::Integer(number)),
                number => Some(self.negate(&Value::Integer(number), result).at(at)?),
            },
            (Builtin::Overflow(operator), &[left, right, target]) => {
                Some(Value::Integer(self.store_wrapped(operator, [left, right], target)?.into()))
            }
            (Builtin::WouldOverflow(operator), &[left, right, model]) => {
                Some(Value::Integer(self.wrapped(operator, [left, right], model.ty)?.1.into()))
            }
            (Builtin::IsLockFree, &[size, address]) => {
                Some(Value::Integer(self.is_lock_free(size, address)?.into()))
            }
            (builtin, _) => self.float_builtin(builtin, arguments, result)?,
        };
        value.ok_or(Reason::InvalidExpression).at(at)
    }

    /// An address that is unknown is taken to be aligned, as the operations themselves take it.
    fn is_lock_free(&mut self, size: Operand<'a>, address: Operand<'a>) -> Evaluated<bool> {
        let size = self.integer(size)?;
        let offset = self.pointer(address).map_or(0, |pointer| pointer.offset);
        Ok(matches!(size, 1 | 2 | 4 | 8) && i128::from(offset) % size == 0)
    }
}

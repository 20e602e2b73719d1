//! C's math library. As with g++, a call that would set `errno` is no constant.

use smallvec::SmallVec;

use crate::evaluate::place::Place;
use crate::evaluate::reason::Locate;
use crate::evaluate::value::Value;
use crate::evaluate::{Evaluated, Evaluator};
use crate::tree::builtins::{FloatClasses, MathFunction};
use crate::tree::{ArithmeticOperator, FloatBits, FloatKind, Operand, Type};

/// What a call costs, in the units of the evaluator's limit on work.
const OPERATIONS_PER_CALL: u64 = 100;

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn math(
        &mut self,
        function: MathFunction,
        arguments: &[Operand<'a>],
        result: Type,
    ) -> Evaluated<Option<Value<'a>>> {
        use MathFunction::*;
        let (x, kind) = self.float(arguments[0])?;
        self.charge(OPERATIONS_PER_CALL).at(arguments[0].at)?;
        let number = match (function, &arguments[1..]) {
            (Ilogb, _) => return Ok(x.exponent(kind).map(|exponent| Value::Integer(exponent.into()))),
            (Lround | Llround | Lrint | Llrint, _) => {
                let shape = self.shape(result).at(arguments[0].at)?;
                let whole = x.rounded_by(function, kind).and_then(|whole| whole.to_integer(kind, shape));
                return Ok(whole.map(Value::Integer));
            }
            (Ldexp | Scalbn | Scalbln, [exponent]) => x.scaled(self.integer(exponent)?, kind),
            (Nextafter | Nexttoward, [goal]) => x.next_towards(kind, self.float(goal)?),
            (Frexp | Modf, _) if !FloatClasses::FINITE.contains(x.class(kind)) => None,
            (Frexp, [target]) => {
                let exponent = x.exponent(kind).map_or(0, |exponent| exponent + 1).into();
                self.store_through(target, Value::Integer(exponent))?;
                x.scaled(-exponent, kind)
            }
            (Modf, [target]) => self.split(x, kind, target)?,
            (_, others) => {
                let mut operands: SmallVec<[_; 3]> = SmallVec::from_slice(&[x]);
                for other in others {
                    operands.push(self.float(other)?.0);
                }
                FloatBits::math_function(function, &operands, kind)
            }
        };
        Ok(number.map(Value::Float))
    }

    /// Stores the whole part, and returns the fraction.
    fn split(&mut self, x: FloatBits, kind: FloatKind, target: Operand<'a>) -> Evaluated<Option<FloatBits>> {
        let Some(whole) = x.rounded_by(MathFunction::Trunc, kind) else { return Ok(None) };
        self.store_through(target, Value::Float(whole))?;
        let fraction = x.arithmetic(ArithmeticOperator::Subtract, whole, kind);
        Ok(FloatBits::math_function(MathFunction::Copysign, &[fraction, x], kind))
    }

    pub(super) fn store_through(&mut self, pointer: Operand<'a>, value: Value<'a>) -> Evaluated<()> {
        let ty = self.program().types.pointee(pointer.ty).expect("the parameter is a pointer");
        let place = Place::at(self.pointer(pointer)?, ty);
        self.write(place, value).at(pointer.at)
    }
}

//! The built-in functions that have a value at compile time.

use super::place::Place;
use super::reason::Locate;
use super::value::Value;
use super::{Evaluated, Evaluator, Reason};
use crate::tree::{FloatBits, FloatKind, FunctionId, FunctionName, Operand, TokenId, Type};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn call_builtin(
        &mut self,
        function: FunctionId,
        arguments: &[Operand<'a>],
        at: TokenId,
    ) -> Evaluated<Value<'a>> {
        let program = self.program();
        let name = match program[function].name {
            FunctionName::Identifier(name) => program.text(name).strip_prefix("__builtin_"),
            _ => None,
        };
        let float_result = program.types.float(program.signature(function).result);
        let value = match (name, float_result) {
            (Some(name), Some(kind)) => self.float_builtin(name, arguments, kind)?.map(Value::Float),
            (Some(name), None) => self.integer_builtin(name, arguments)?.map(Value::Integer),
            (None, _) => None,
        };
        value.ok_or(Reason::NotConstexpr(function)).at(at)
    }

    fn float_builtin(
        &mut self,
        name: &str,
        arguments: &[Operand<'a>],
        kind: FloatKind,
    ) -> Evaluated<Option<FloatBits>> {
        Ok(match (name, arguments) {
            ("inf" | "inff" | "infl" | "huge_val" | "huge_valf" | "huge_vall", []) => {
                Some(FloatBits::infinity(kind))
            }
            ("nan" | "nanf" | "nanl", [payload]) => {
                nan_payload(&self.text(payload)?).map(|payload| FloatBits::quiet_nan(payload, kind))
            }
            ("fabs" | "fabsf" | "fabsl", [value]) => {
                Some(self.value(value)?.float().at(value.at)?.absolute(kind))
            }
            _ => None,
        })
    }

    fn integer_builtin(&mut self, name: &str, arguments: &[Operand<'a>]) -> Evaluated<Option<i128>> {
        Ok(match (name, arguments) {
            ("expect", [value, expected]) => {
                self.value(expected)?;
                Some(self.integer(value)?)
            }
            ("assume", [_]) => Some(0),
            ("strlen", [text]) => Some(self.text(text)?.len() as i128),
            ("strcmp", [left, right]) => Some(self.text(left)?.cmp(&self.text(right)?) as i128),
            (_, [operand]) => match bit_operation(name) {
                Some(operation) => {
                    let unused = u128::BITS - self.shape(operand.ty).at(operand.at)?.bits;
                    operation(self.integer(operand)? as u128, unused).map(|result| result as i128)
                }
                None => None,
            },
            _ => None,
        })
    }

    /// The characters that a pointer points at, up to the terminator.
    fn text(&mut self, pointer: Operand<'a>) -> Evaluated<Vec<u8>> {
        let start = self.pointer(pointer)?;
        let mut text = Vec::new();
        loop {
            let character = self.read(Place::at(start.advanced(text.len() as i64), Type::CHAR));
            match character.and_then(|character| character.integer()).at(pointer.at)? {
                0 => return Ok(text),
                character => text.push(character as u8),
            }
        }
    }
}

/// Takes an unsigned value and how many of its 128 bits lie above its type. Gives nothing where the
/// result is undefined.
type BitOperation = fn(u128, u32) -> Option<u128>;

fn bit_operation(name: &str) -> Option<BitOperation> {
    Some(match name {
        "popcount" | "popcountl" | "popcountll" => |value, _| Some(value.count_ones().into()),
        "clz" | "clzl" | "clzll" => {
            |value, unused| (value != 0).then(|| (value.leading_zeros() - unused).into())
        }
        "ctz" | "ctzl" | "ctzll" => |value, _| (value != 0).then(|| value.trailing_zeros().into()),
        "bswap16" | "bswap32" | "bswap64" => |value, unused| Some(value.swap_bytes() >> unused),
        "bitreverse32" | "bitreverse64" => |value, unused| Some(value.reverse_bits() >> unused),
        _ => return None,
    })
}

/// The argument of `nan` is empty, or an integer as C writes one.
fn nan_payload(text: &[u8]) -> Option<u128> {
    let (digits, radix) = match text {
        [] => return Some(0),
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    u128::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
}

//! Evaluates the expression of an `#if`, in 64-bit arithmetic.

use chevronc_diagnostics::Diagnostic;

use super::{NESTING_LIMIT, Preprocessor};
use crate::diag;
use crate::lexer::{Kind, Lexeme};
use crate::literal::{self, Encoding, Number};
use crate::token::{Keyword, Punctuator, TokenKind};

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    is_unsigned: bool,
}

impl Value {
    fn truth(is_true: bool) -> Self {
        Self { bits: is_true.into(), is_unsigned: false }
    }

    fn is_true(self) -> bool {
        self.bits != 0
    }

    fn widened(self, is_unsigned: bool) -> i128 {
        if is_unsigned { self.bits.into() } else { (self.bits as i64).into() }
    }
}

#[derive(Clone, Copy)]
struct Context {
    /// False in an operand that `&&`, `||` or `?:` leaves out, where dividing by zero is no error.
    is_evaluated: bool,
    depth: usize,
}

impl Context {
    fn deeper(self, is_evaluated: bool) -> Self {
        Self { is_evaluated: self.is_evaluated && is_evaluated, depth: self.depth + 1 }
    }
}

const LOOSEST: u8 = 0;

fn precedence(operator: Punctuator) -> Option<u8> {
    use Punctuator::*;
    Some(match operator {
        Comma => LOOSEST,
        Question => 1,
        PipePipe => 2,
        AmpersandAmpersand => 3,
        Pipe => 4,
        Caret => 5,
        Ampersand => 6,
        EqualEqual | ExclamationEqual => 7,
        Less | LessEqual | Greater | GreaterEqual => 8,
        LessLess | GreaterGreater => 9,
        Plus | Minus => 10,
        Star | Slash | Percent => 11,
        _ => return None,
    })
}

/// Returns `None` for a division by zero.
fn apply(operator: Punctuator, left: Value, right: Value) -> Option<Value> {
    use Punctuator::*;
    let is_shift = matches!(operator, LessLess | GreaterGreater);
    let is_unsigned = left.is_unsigned || (right.is_unsigned && !is_shift);
    let (a, b) = (left.widened(is_unsigned), right.widened(is_unsigned));
    let result = match operator {
        Comma => return Some(right),
        PipePipe => return Some(Value::truth(a != 0 || b != 0)),
        AmpersandAmpersand => return Some(Value::truth(a != 0 && b != 0)),
        EqualEqual => return Some(Value::truth(a == b)),
        ExclamationEqual => return Some(Value::truth(a != b)),
        Less => return Some(Value::truth(a < b)),
        LessEqual => return Some(Value::truth(a <= b)),
        Greater => return Some(Value::truth(a > b)),
        GreaterEqual => return Some(Value::truth(a >= b)),
        Pipe => a | b,
        Caret => a ^ b,
        Ampersand => a & b,
        LessLess => a << right.bits.min(64),
        GreaterGreater => a >> right.bits.min(64),
        Plus => a + b,
        Minus => a - b,
        Star => a.wrapping_mul(b),
        Slash => a.checked_div(b)?,
        Percent => a.checked_rem(b)?,
        _ => unreachable!("only operators with a precedence are applied"),
    };
    Some(Value { bits: result as u64, is_unsigned })
}

impl Preprocessor<'_> {
    /// Evaluates the pending lexemes, up to `End`.
    pub(super) fn condition(&mut self) -> Result<bool, Diagnostic> {
        let value = self.binary(LOOSEST, Context { is_evaluated: true, depth: 0 })?;
        match self.take_if(Self::next_operator, |_| true) {
            Some(extra) => Err(diag::ConditionLacksOperator(self.spelling(extra).into()).at(extra.location)),
            None => Ok(value.is_true()),
        }
    }

    /// The next lexeme, with words such as `and` turned into the operators that they spell.
    fn next_operator(&mut self) -> Lexeme {
        let lexeme = self.next_expanded();
        match lexeme.kind {
            Kind::Identifier(name) => match self.reserved_words.get(name) {
                Some(TokenKind::Punctuator(punctuator)) => lexeme.replaced_by(Kind::Punctuator(punctuator)),
                _ => lexeme,
            },
            _ => lexeme,
        }
    }

    fn expect(&mut self, punctuator: Punctuator) -> Result<(), Diagnostic> {
        let lexeme = self.next_operator();
        if lexeme.is(punctuator) {
            return Ok(());
        }
        Err(diag::ConditionLacksToken(punctuator).at(lexeme.location))
    }

    fn binary(&mut self, loosest: u8, context: Context) -> Result<Value, Diagnostic> {
        let mut left = self.unary(context)?;
        loop {
            let lexeme = self.next_operator();
            let found = match lexeme.kind {
                Kind::Punctuator(operator) => precedence(operator).map(|level| (operator, level)),
                _ => None,
            };
            let Some((operator, level)) = found.filter(|&(_, level)| level >= loosest) else {
                self.pending.push(lexeme);
                return Ok(left);
            };
            if operator == Punctuator::Question {
                left = self.choice(left, level, context)?;
                continue;
            }
            let is_needed = match operator {
                Punctuator::AmpersandAmpersand => left.is_true(),
                Punctuator::PipePipe => !left.is_true(),
                _ => true,
            };
            let right = self.binary(level + 1, context.deeper(is_needed))?;
            left = match apply(operator, left, right) {
                Some(value) => value,
                None if !context.is_evaluated => {
                    Value { bits: 0, is_unsigned: left.is_unsigned || right.is_unsigned }
                }
                None => {
                    return Err(diag::ConditionDividesByZero.at(lexeme.location));
                }
            };
        }
    }

    /// Reads what follows the `?`.
    fn choice(&mut self, condition: Value, level: u8, context: Context) -> Result<Value, Diagnostic> {
        let first = self.binary(LOOSEST, context.deeper(condition.is_true()))?;
        self.expect(Punctuator::Colon)?;
        let second = self.binary(level, context.deeper(!condition.is_true()))?;
        let bits = if condition.is_true() { first.bits } else { second.bits };
        Ok(Value { bits, is_unsigned: first.is_unsigned || second.is_unsigned })
    }

    fn unary(&mut self, context: Context) -> Result<Value, Diagnostic> {
        let lexeme = self.next_operator();
        if context.depth > NESTING_LIMIT {
            return Err(
                diag::PreprocessorLimit(diag::Excess::ConditionDepth(NESTING_LIMIT)).at(lexeme.location)
            );
        }
        let inner = context.deeper(true);
        match lexeme.kind {
            Kind::Punctuator(Punctuator::Plus) => self.unary(inner),
            Kind::Punctuator(Punctuator::Minus) => {
                self.unary(inner).map(|value| Value { bits: value.bits.wrapping_neg(), ..value })
            }
            Kind::Punctuator(Punctuator::Tilde) => {
                self.unary(inner).map(|value| Value { bits: !value.bits, ..value })
            }
            Kind::Punctuator(Punctuator::Exclamation) => {
                self.unary(inner).map(|value| Value::truth(!value.is_true()))
            }
            Kind::Punctuator(Punctuator::LeftParenthesis) => {
                let value = self.binary(LOOSEST, inner)?;
                self.expect(Punctuator::RightParenthesis).map(|()| value)
            }
            _ => self.primary(lexeme),
        }
    }

    fn primary(&mut self, lexeme: Lexeme) -> Result<Value, Diagnostic> {
        let error = |problem: diag::PreprocessorError| problem.at(lexeme.location);
        match lexeme.kind {
            Kind::Identifier(name) if name == self.macros.defined_operator => self.defined(lexeme),
            Kind::Identifier(name) => {
                if self.take_if(Self::next_unexpanded, |next| next.is(Punctuator::LeftParenthesis)).is_some()
                {
                    return Err(error(diag::UndefinedMacroInCondition(self.spelling(lexeme).into())));
                }
                Ok(Value::truth(self.reserved_words.get(name) == Some(TokenKind::Keyword(Keyword::True))))
            }
            Kind::Number(_) => match literal::number(self.spelling(lexeme)) {
                Ok(Number::Integer(integer)) => {
                    let is_unsigned = integer.suffix.is_unsigned || i64::try_from(integer.value).is_err();
                    Ok(Value { bits: integer.value as u64, is_unsigned })
                }
                Ok(Number::Float(_)) => Err(error(diag::FloatInCondition)),
                Err(problem) => Err(error(diag::InvalidLiteralInCondition(problem))),
            },
            Kind::Character(_) => {
                let character = literal::character(self.spelling(lexeme));
                let character =
                    character.map_err(|problem| error(diag::InvalidLiteralInCondition(problem)))?;
                let is_unsigned = matches!(character.encoding, Encoding::Utf16 | Encoding::Utf32);
                Ok(Value { bits: character.value as u64, is_unsigned })
            }
            _ => Err(error(diag::ConditionLacksValue)),
        }
    }

    fn defined(&mut self, operator: Lexeme) -> Result<Value, Diagnostic> {
        let parenthesis = self.take_if(Self::next_unexpanded, |next| next.is(Punctuator::LeftParenthesis));
        let name = self.take_if(Self::next_unexpanded, |next| matches!(next.kind, Kind::Identifier(_)));
        let name = name.ok_or_else(|| diag::DefinedWithoutName.at(operator.location))?;
        if parenthesis.is_some() {
            self.expect(Punctuator::RightParenthesis)?;
        }
        Ok(Value::truth(self.macros.named_by(name).is_some()))
    }
}

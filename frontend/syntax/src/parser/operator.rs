//! Reads operators, joining the `>` and `=` tokens that the lexer keeps apart.

use super::tokens::Tokens;
use crate::Punctuator::*;
use crate::ast::BinaryOperator::{Arithmetic, Compare, CompoundAssign, Logical};
use crate::ast::{ArithmeticOperator, BinaryOperator, Comparison, LogicalOperator, Operator, Step};
use crate::{Keyword, TokenId, TokenKind};

impl Tokens<'_> {
    /// The binary operator at `at`, and its end.
    #[inline]
    pub fn binary_operator(&self, at: TokenId) -> Option<(BinaryOperator, TokenId)> {
        use ArithmeticOperator::*;
        let operator = match self.punctuator(at)? {
            Greater => return Some(self.operator_from_greater(at)),
            LessEqual if self.is_three_way(at) => return Some((BinaryOperator::ThreeWay, at.next().next())),
            Comma => BinaryOperator::Comma,
            Equal => BinaryOperator::Assign,
            DotStar => BinaryOperator::DotStar,
            ArrowStar => BinaryOperator::ArrowStar,
            PipePipe => Logical(LogicalOperator::Or),
            AmpersandAmpersand => Logical(LogicalOperator::And),
            EqualEqual => Compare(Comparison::Equal),
            ExclamationEqual => Compare(Comparison::NotEqual),
            Less => Compare(Comparison::Less),
            LessEqual => Compare(Comparison::LessEqual),
            Plus => Arithmetic(Add),
            Minus => Arithmetic(Subtract),
            Star => Arithmetic(Multiply),
            Slash => Arithmetic(Divide),
            Percent => Arithmetic(Remainder),
            LessLess => Arithmetic(ShiftLeft),
            Ampersand => Arithmetic(And),
            Pipe => Arithmetic(Or),
            Caret => Arithmetic(Xor),
            PlusEqual => CompoundAssign(Add),
            MinusEqual => CompoundAssign(Subtract),
            StarEqual => CompoundAssign(Multiply),
            SlashEqual => CompoundAssign(Divide),
            PercentEqual => CompoundAssign(Remainder),
            LessLessEqual => CompoundAssign(ShiftLeft),
            AmpersandEqual => CompoundAssign(And),
            PipeEqual => CompoundAssign(Or),
            CaretEqual => CompoundAssign(Xor),
            _ => return None,
        };
        Some((operator, at.next()))
    }

    /// Before C++20, `X<&Y::operator<=>` ends a list of arguments.
    pub fn is_three_way(&self, at: TokenId) -> bool {
        self.is(at, LessEqual) && self.is_joined(at.next(), Greater) && self.is_cxx20()
    }

    fn operator_from_greater(&self, at: TokenId) -> (BinaryOperator, TokenId) {
        let (second, third) = (at.next(), at.next().next());
        if self.is_joined(second, Equal) {
            (Compare(Comparison::GreaterEqual), third)
        } else if !self.is_joined(second, Greater) {
            (Compare(Comparison::Greater), second)
        } else if self.is_joined(third, Equal) {
            (CompoundAssign(ArithmeticOperator::ShiftRight), third.next())
        } else {
            (Arithmetic(ArithmeticOperator::ShiftRight), third)
        }
    }

    /// The operator that stands at `at`, after the keyword `operator`, and its end.
    pub fn overloaded_operator(&self, at: TokenId) -> Option<(Operator, TokenId)> {
        if let Some((operator, end)) = self.binary_operator(at) {
            return Some((Operator::Binary(operator), end));
        }
        let next = at.next();
        let is_array = self.is_empty_brackets(next);
        Some(match self.kind(at) {
            TokenKind::Keyword(Keyword::New) if is_array => (Operator::NewArray, self.after(next)),
            TokenKind::Keyword(Keyword::New) => (Operator::New, next),
            TokenKind::Keyword(Keyword::Delete) if is_array => (Operator::DeleteArray, self.after(next)),
            TokenKind::Keyword(Keyword::Delete) => (Operator::Delete, next),
            TokenKind::Punctuator(LeftParenthesis) if self.is(next, RightParenthesis) => {
                (Operator::Call, next.next())
            }
            TokenKind::Punctuator(LeftBracket) if self.is(next, RightBracket) => {
                (Operator::Index, next.next())
            }
            TokenKind::Punctuator(PlusPlus) => (Operator::Step(Step::Increment), next),
            TokenKind::Punctuator(MinusMinus) => (Operator::Step(Step::Decrement), next),
            TokenKind::Punctuator(Tilde) => (Operator::Complement, next),
            TokenKind::Punctuator(Exclamation) => (Operator::Not, next),
            TokenKind::Punctuator(Arrow) => (Operator::Arrow, next),
            _ => return None,
        })
    }

    pub fn is_empty_brackets(&self, at: TokenId) -> bool {
        self.is(at, LeftBracket) && self.is(at.next(), RightBracket)
    }

    /// Whether `<<<` stands at `at`. Editors like to write it as `<< <`.
    pub fn opens_launch(&self, at: TokenId) -> bool {
        self.is(at, LessLess) && self.is(at.next(), Less)
    }
}

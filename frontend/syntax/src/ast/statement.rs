//! Statements.
//!
//! A substatement is a [`TokenRange`] that holds one statement and the labels before it, braces included.

use super::{Declaration, Expression, Parameter, TokenRange};
use crate::{Symbol, TokenId};

#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    pub at: TokenId,
    pub kind: StatementKind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum StatementKind<'a> {
    Empty,
    Block(TokenRange),
    Declaration(&'a Declaration<'a>),
    Expression(&'a Expression<'a>),
    If(&'a If<'a>),
    Switch {
        setup: Option<&'a Statement<'a>>,
        condition: Condition<'a>,
        body: TokenRange,
    },
    While {
        condition: Condition<'a>,
        body: TokenRange,
    },
    DoWhile {
        body: TokenRange,
        condition: &'a Expression<'a>,
    },
    For(&'a For<'a>),
    /// The declaration has one declarator and no initialiser, or is a structured binding.
    RangeFor {
        setup: Option<&'a Statement<'a>>,
        variable: &'a Declaration<'a>,
        range: &'a Expression<'a>,
        body: TokenRange,
    },
    /// A label is a statement of its own, so that a long run of cases is not a deep tree.
    Label(Symbol),
    /// `last` is GNU's `case 1 ... 5`.
    Case {
        value: &'a Expression<'a>,
        last: Option<&'a Expression<'a>>,
    },
    Default,
    Goto(Symbol),
    /// GNU's `goto *address`.
    ComputedGoto(&'a Expression<'a>),
    /// GNU's `__label__ a, b;`
    LocalLabels(&'a [(TokenId, Symbol)]),
    Break,
    Continue,
    Return(Option<&'a Expression<'a>>),
    Try {
        body: TokenRange,
        handlers: &'a [Handler<'a>],
    },
    Asm(&'a Asm<'a>),
}

/// `asm(template : outputs : inputs : clobbers)`. Each range is of string literals.
#[derive(Clone, Copy, Debug)]
pub struct Asm<'a> {
    pub template: TokenRange,
    /// It has no colon, so a `%` in the template is an ordinary character.
    pub is_basic: bool,
    pub is_volatile: bool,
    pub outputs: &'a [AsmOperand<'a>],
    pub inputs: &'a [AsmOperand<'a>],
    pub clobbers: &'a [TokenRange],
}

/// `[name] "constraint" (value)`
#[derive(Clone, Copy, Debug)]
pub struct AsmOperand<'a> {
    pub name: Option<Symbol>,
    pub constraint: TokenRange,
    pub value: &'a Expression<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Condition<'a> {
    Expression(&'a Expression<'a>),
    /// One initialised variable.
    Declaration(&'a Declaration<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct If<'a> {
    pub is_constexpr: bool,
    pub setup: Option<&'a Statement<'a>>,
    pub condition: Condition<'a>,
    pub then: TokenRange,
    pub otherwise: Option<TokenRange>,
}

#[derive(Clone, Copy, Debug)]
pub struct For<'a> {
    pub setup: Option<&'a Statement<'a>>,
    pub condition: Option<Condition<'a>>,
    pub step: Option<&'a Expression<'a>>,
    pub body: TokenRange,
}

#[derive(Clone, Copy, Debug)]
pub struct Handler<'a> {
    /// Absent for `catch (...)`.
    pub parameter: Option<&'a Parameter<'a>>,
    pub body: TokenRange,
}

//! Expressions and braced lists.

use super::{
    Attribute, BinaryOperator, Fixity, FunctionSuffix, Initializer, Name, Operand, ReferenceKind, Step,
    TemplateParameter, TokenRange, TypeId, UnaryOperator,
};
use crate::{Symbol, TokenId};

#[derive(Clone, Copy, Debug)]
pub struct Expression<'a> {
    /// The token that a message points at: the operator, a member's name, or else the first.
    pub at: TokenId,
    pub kind: ExpressionKind<'a>,
}

pub type Arguments<'a> = &'a [&'a Expression<'a>];

#[derive(Clone, Copy, Debug)]
pub enum ExpressionKind<'a> {
    /// The symbol is the literal's spelling.
    Number(Symbol),
    Character(Symbol),
    /// Adjacent string literals.
    String(TokenRange),
    Bool(bool),
    Nullptr,
    /// `__null`, which is what `NULL` expands to.
    GnuNull,
    This,
    Name(&'a Name<'a>),
    Parenthesized(&'a Expression<'a>),
    Unary(UnaryOperator, &'a Expression<'a>),
    Step(Step, Fixity, &'a Expression<'a>),
    Binary(BinaryOperator, &'a Expression<'a>, &'a Expression<'a>),
    /// `then` is absent in GNU's `a ?: b`.
    Conditional {
        condition: &'a Expression<'a>,
        then: Option<&'a Expression<'a>>,
        otherwise: &'a Expression<'a>,
    },
    Call(&'a Expression<'a>, Arguments<'a>),
    Launch(&'a Launch<'a>),
    Index(&'a Expression<'a>, &'a Expression<'a>),
    Member(&'a Expression<'a>, MemberOperator, &'a Name<'a>),
    Cast(CastStyle, &'a TypeId<'a>, &'a Expression<'a>),
    /// `T(a, b)` or `T{a, b}`.
    Construct(&'a TypeId<'a>, &'a Initializer<'a>),
    /// `(T){a, b}`: the expression is a braced list.
    CompoundLiteral(&'a TypeId<'a>, &'a Expression<'a>),
    List(&'a [Element<'a>]),
    SizeOf(Operand<'a>),
    AlignOf(Operand<'a>),
    SizeOfPack(Symbol),
    Noexcept(&'a Expression<'a>),
    Typeid(Operand<'a>),
    New(&'a New<'a>),
    Delete {
        is_global: bool,
        is_array: bool,
        operand: &'a Expression<'a>,
    },
    Throw(Option<&'a Expression<'a>>),
    Lambda(&'a Lambda<'a>),
    Requires(&'a Requires),
    /// An expression or a braced list that is parsed when it is analysed. Within a class it may use members that
    /// are declared after it, and many are never needed.
    Deferred(TokenRange),
    /// `pattern...`
    Expansion(&'a Expression<'a>),
    /// `(left op ... op right)`
    Fold(BinaryOperator, Option<&'a Expression<'a>>, Option<&'a Expression<'a>>),
    /// GNU's `({ ... })`.
    Statements(TokenRange),
    /// C's `_Generic`.
    Generic(&'a Expression<'a>, &'a [Association<'a>]),
    VaArg(&'a Expression<'a>, &'a TypeId<'a>),
    OffsetOf(&'a TypeId<'a>, &'a [Designator<'a>]),
    TypesCompatible(&'a TypeId<'a>, &'a TypeId<'a>),
    ConvertVector(&'a Expression<'a>, &'a TypeId<'a>),
    ComplexPart(ComplexPart, &'a Expression<'a>),
    /// GNU's `&&label`.
    LabelAddress(Symbol),
}

/// `__real__` and `__imag__`, in the order of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComplexPart {
    Real,
    Imaginary,
}

/// `callee<<<configuration>>>(arguments)`
#[derive(Clone, Copy, Debug)]
pub struct Launch<'a> {
    pub callee: &'a Expression<'a>,
    pub configuration: Arguments<'a>,
    pub arguments: Arguments<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemberOperator {
    Dot,
    Arrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CastStyle {
    C,
    Static,
    Const,
    Reinterpret,
    Dynamic,
}

#[derive(Clone, Copy, Debug)]
pub struct Element<'a> {
    pub designators: &'a [Designator<'a>],
    pub value: &'a Expression<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Designator<'a> {
    Field(TokenId, Symbol),
    Index(&'a Expression<'a>),
    /// GNU's `[first ... last]`.
    Range(&'a Expression<'a>, &'a Expression<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Association<'a> {
    /// Absent for `default`.
    pub ty: Option<&'a TypeId<'a>>,
    pub value: &'a Expression<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct New<'a> {
    /// Written `::new`.
    pub is_global: bool,
    pub placement: Arguments<'a>,
    /// In `new T[n]`, the last derivation is the array.
    pub ty: &'a TypeId<'a>,
    pub initializer: Option<Initializer<'a>>,
}

/// `requires (parameters) { requirements }`. Each range is what stands between the brackets.
#[derive(Clone, Copy, Debug)]
pub struct Requires {
    pub parameters: Option<TokenRange>,
    pub requirements: TokenRange,
}

#[derive(Clone, Copy, Debug)]
pub enum Requirement<'a> {
    /// `value;`, or `{ value } noexcept -> Concept;`
    Expression {
        value: &'a Expression<'a>,
        is_noexcept: bool,
        constraint: Option<&'a Name<'a>>,
    },
    Type(&'a TypeId<'a>),
    /// `requires constraint;`
    Nested(&'a Expression<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct Lambda<'a> {
    pub captures: &'a [Capture<'a>],
    pub template_parameters: &'a [TemplateParameter<'a>],
    /// The requires-clauses after the template parameters, and before the body.
    pub leading_requires: Option<TokenRange>,
    pub trailing_requires: Option<TokenRange>,
    pub suffix: Option<&'a FunctionSuffix<'a>>,
    pub is_mutable: bool,
    pub is_consteval: bool,
    pub attributes: &'a [Attribute<'a>],
    pub body: TokenRange,
}

#[derive(Clone, Copy, Debug)]
pub struct Capture<'a> {
    pub at: TokenId,
    pub subject: CaptureSubject<'a>,
    /// Present for `&`, `&x` and `this`; absent for `=`, `x` and `*this`.
    pub reference: Option<ReferenceKind>,
}

#[derive(Clone, Copy, Debug)]
pub enum CaptureSubject<'a> {
    Default,
    This,
    Variable(Symbol),
    Pack(Symbol),
    Initialized(Symbol, Initializer<'a>),
    /// `...name = pattern`
    InitializedPack(Symbol, Initializer<'a>),
}

impl Expression<'_> {
    pub fn without_parentheses(&self) -> &Self {
        let mut expression = self;
        while let ExpressionKind::Parenthesized(inner) = expression.kind {
            expression = inner;
        }
        expression
    }
}

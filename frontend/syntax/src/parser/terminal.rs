//! What the feeder and the grammar say to each other.

use crate::ast::{
    Access, ArithmeticOperator, Asm, BinaryOperator, CastStyle, ComplexPart, Expression, FunctionSuffix,
    LanguageLinkage, LogicalOperator, Name, Qualifiers, RecordKey, Step, TokenRange, TypeId,
};
use crate::{Keyword, Punctuator};

/// The end of `grammar.lalrpop` gives each terminal's spelling.
#[derive(Clone, Copy, Debug)]
pub enum Terminal<'a> {
    Entry(Entry),
    Verdict(Verdict),

    TypeName(&'a Name<'a>),
    /// Any name that is not known to be a type.
    ValueName(&'a Name<'a>),
    /// The class's name and the `::*` after it.
    MemberPointer(&'a Name<'a>),
    /// The concept that declares a template's type parameter.
    TypeConstraint(&'a Name<'a>),
    /// The concept before `auto`.
    PlaceholderConstraint(&'a Name<'a>),
    /// The expression of a requires-clause.
    RequiresClause(TokenRange),
    /// `explicit(condition)`
    ExplicitIf(&'a Expression<'a>),
    Literal(&'a Expression<'a>),
    String(TokenRange),
    Range(TokenRange),
    /// The type after `new`, which takes every `*` that it can.
    Type(&'a TypeId<'a>),
    /// What stands in the parentheses of an `asm` that is no statement.
    Asm(TokenRange),
    AsmStatement(&'a Asm<'a>),
    /// The names in the parentheses of a K&R definition, with the types that are declared after them.
    OldStyleParameters(&'a FunctionSuffix<'a>),
    /// `_Atomic(T)`
    AtomicType(&'a TypeId<'a>),
    ComplexPart(ComplexPart),
    BuiltinType(Keyword),
    Qualifier(Qualifiers),
    /// A specifier that is no part of the type, such as `static`.
    Modifier(Keyword),
    Access(Access),

    Record(RecordKey),
    RecordDefinition(RecordKey),
    Enum {
        is_scoped: bool,
    },
    EnumDefinition {
        is_scoped: bool,
    },
    Namespace {
        is_inline: bool,
    },
    Linkage(LanguageLinkage),
    LinkageBlock(LanguageLinkage),
    Instantiation {
        is_extern: bool,
    },
    TemplateHead,
    NamedCast(CastStyle),
    New {
        is_global: bool,
    },
    Delete {
        is_global: bool,
    },
    DeleteArray {
        is_global: bool,
    },
    If {
        is_constexpr: bool,
    },
    /// `noexcept(operand)`
    Noexcept(&'a Expression<'a>),
    UsingEnum,
    DecltypeAuto,
    OpenAngle,
    CloseAngle,
    OpenLaunch,
    CloseLaunch,
    OpenDesignator,
    Fold(BinaryOperator),
    Step(Step),
    Binary(Group, BinaryOperator),
    Punctuator(Punctuator),
    Keyword(Keyword),
}

/// The first terminal of a parse, which picks its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Declaration,
    Statement,
    MemberInitializer,
    TemplateArguments,
    AttributeArguments,
    Expression,
    Type,
    Parameters,
}

/// What the tokens ahead turn out to be, where they might have been something else.
#[derive(Clone, Copy, Debug)]
pub enum Verdict {
    Declaration,
    Label,
    /// A constructor, destructor, conversion function or deduction guide.
    NoType,
    Parameters,
    Type,
}

/// Where the grammar stands, for the places at which the feeder has something to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Declaration,
    Statement,
    /// After the `(` of `if`, `switch` or `for`.
    Clause,
    /// Where only a declaration with an initialiser could stand in place of an expression.
    Condition,
    /// After a `(` that may hold a type or an expression.
    Operand,
    /// A template's or an attribute's argument, which may be a type or an expression.
    Argument,
    /// After `.` or `->` in an expression.
    Member,
    NewType,
    /// After the `=` of a default argument or of a declarator.
    Initializer,
    /// After a lambda's captures.
    Lambda,
    /// After the `(` that follows a declarator's name.
    ParametersOrInitializer,
    /// After a `(` that stands where a declarator's name may be left out.
    ParametersOrDeclarator,
    /// After the token that follows a function's declarator.
    FunctionBody,
    /// After an opening bracket whose contents are left for later.
    Contents,
    Substatement,
    /// A substatement that ends its statement.
    LastSubstatement,
    End,
}

/// Binary operators that the grammar need not tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Comma,
    Assign,
    CompoundAssign,
    LogicalAnd,
    And,
    Plus,
    Minus,
    Star,
    Other,
}

impl Terminal<'_> {
    pub fn binary(operator: BinaryOperator) -> Self {
        let group = match operator {
            BinaryOperator::Comma => Group::Comma,
            BinaryOperator::Assign => Group::Assign,
            BinaryOperator::CompoundAssign(_) => Group::CompoundAssign,
            BinaryOperator::Logical(LogicalOperator::And) => Group::LogicalAnd,
            BinaryOperator::Arithmetic(ArithmeticOperator::And) => Group::And,
            BinaryOperator::Arithmetic(ArithmeticOperator::Add) => Group::Plus,
            BinaryOperator::Arithmetic(ArithmeticOperator::Subtract) => Group::Minus,
            BinaryOperator::Arithmetic(ArithmeticOperator::Multiply) => Group::Star,
            _ => Group::Other,
        };
        Self::Binary(group, operator)
    }

    /// The terminal of a keyword that can only be a specifier or a qualifier.
    #[inline]
    pub fn specifier(keyword: Keyword) -> Option<Self> {
        use Keyword::*;
        Some(match keyword {
            Void | Bool | Char | Char8 | Wchar | Char16 | Char32 | Short | Int | Long | Int128 | Signed
            | Unsigned | Float | Double | Float16 | Bfloat16 | Complex | Auto | AutoType => {
                Self::BuiltinType(keyword)
            }
            Const => Self::Qualifier(Qualifiers::CONST),
            Volatile => Self::Qualifier(Qualifiers::VOLATILE),
            Restrict => Self::Qualifier(Qualifiers::RESTRICT),
            Atomic => Self::Qualifier(Qualifiers::ATOMIC),
            Typedef | Extern | Static | Mutable | Register | ThreadLocal | Inline | Constexpr | Consteval
            | Constinit | Explicit | Friend | Virtual => Self::Modifier(keyword),
            _ => return None,
        })
    }
}

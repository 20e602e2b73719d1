//! Templates, their arguments, and the dependent expressions of their signatures.
//!
//! Dependent types and expressions compare by structure. Deduction, redeclaration, partial ordering and
//! mangling all read them. Nothing is ever substituted into them: an instance comes from analysing the
//! template's syntax again with its parameters bound.

use super::{
    BinaryOperator, CastStyle, FieldId, Fixity, FloatBits, FunctionId, FunctionName, MemberOperator,
    Operator, Owner, Step, Symbol, TemplateId, TokenId, Trait, Type, UnaryOperator, VariableId,
};

#[derive(Clone, Copy, Debug)]
pub struct Template<'a> {
    /// An identifier, unless it is a function template's.
    pub name: FunctionName,
    pub owner: Owner,
    pub at: TokenId,
    pub kind: TemplateKind,
    pub parameters: &'a [TemplateParameter<'a>],
    /// Present for a constrained function template, once it has an instance.
    pub constraints: Option<&'a WrittenConstraints<'a>>,
}

/// The constraints that tell a function template's symbols from those of its overloads.
#[derive(Clone, Copy, Debug)]
pub struct WrittenConstraints<'a> {
    /// The concept on each parameter, with the arguments that are written after it.
    pub concepts: &'a [Option<Instance<'a>>],
    /// After the template's head.
    pub leading: Option<RequiresClause<'a>>,
    /// After the function's declarator.
    pub trailing: Option<RequiresClause<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub enum RequiresClause<'a> {
    Expression(&'a Dependent<'a>),
    /// One that has no such form, and is known by its spelling.
    Tokens(chevronc_syntax::ast::TokenRange),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateKind {
    /// With its dependent function type.
    Function(Type),
    Class,
    Alias,
    Variable,
    Concept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateParameter<'a> {
    Type,
    /// The type may be `auto`, or depend on earlier parameters.
    Value(Type),
    Template(&'a [TemplateParameter<'a>]),
    Pack(&'a TemplateParameter<'a>),
}

/// Says that an entity is a template's instance or explicit specialisation. The members of such a class
/// are ordinary members of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instance<'a> {
    /// The primary template.
    pub template: TemplateId,
    pub arguments: &'a [TemplateArgument<'a>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateArgument<'a> {
    Type(Type),
    Integer(Type, i128),
    Float(Type, FloatBits),
    /// A value of a class, which this constant holds. Equal values share one.
    Object(Type, VariableId),
    NullPointer(Type),
    /// The type is the parameter's: a pointer, a pointer to member or a reference.
    Function(Type, FunctionId),
    Variable(Type, VariableId),
    Field(Type, FieldId),
    Template(TemplateName),
    /// All the arguments of a parameter pack.
    Pack(&'a [TemplateArgument<'a>]),
    /// Only in signatures, as is `Expansion`.
    Dependent(&'a Dependent<'a>),
    /// `pattern...`
    Expansion(&'a TemplateArgument<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateName {
    Known(TemplateId),
    Parameter(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DependentName<'a> {
    pub name: Symbol,
    pub arguments: Option<&'a [TemplateArgument<'a>]>,
}

/// A name in an expression, which is looked up for each instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnresolvedName<'a> {
    pub id: UnresolvedId,
    pub arguments: Option<&'a [TemplateArgument<'a>]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnresolvedId {
    Word(Symbol),
    Operator(Operator),
    Conversion(Type),
    Destructor(Type),
    /// `~name`, where only the object's class knows the name.
    NamedDestructor(Symbol),
}

/// The namespaces that are written before a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NamespacePath<'a> {
    pub is_global: bool,
    pub names: &'a [Symbol],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DependentNew<'a> {
    pub is_global: bool,
    pub placement: &'a [Dependent<'a>],
    pub ty: Type,
    pub initializer: Option<(Brackets, &'a [Dependent<'a>])>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Brackets {
    Parentheses,
    Braces,
}

/// Which end of a fold expression holds its pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PackSide {
    Left,
    Right,
}

/// An expression that mentions a template's parameters. Two are equal when [temp.over.link] calls them equivalent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dependent<'a> {
    /// A value parameter of the template, by position.
    Parameter(u32),
    /// A parameter of the function, by position.
    FunctionParameter(u32),
    /// A part that does not depend on anything, by its value.
    Integer(Type, i128),
    Float(Type, FloatBits),
    NullPointer,
    /// A string literal's type and bytes.
    String(Type, &'a [u8]),
    This,
    Name(NamespacePath<'a>, UnresolvedName<'a>),
    /// `T::name`
    Member(Type, UnresolvedName<'a>),
    /// `object.name`, where the name is a `Name` or a `Member`.
    Access(&'a Dependent<'a>, MemberOperator, &'a Dependent<'a>),
    /// Kept only around a name, where it matters to `decltype` and to argument-dependent look-up.
    Parenthesized(&'a Dependent<'a>),
    Unary(UnaryOperator, &'a Dependent<'a>),
    Step(Step, Fixity, &'a Dependent<'a>),
    Binary(BinaryOperator, &'a Dependent<'a>, &'a Dependent<'a>),
    Conditional(&'a Dependent<'a>, &'a Dependent<'a>, &'a Dependent<'a>),
    Index(&'a Dependent<'a>, &'a Dependent<'a>),
    Call(&'a Dependent<'a>, &'a [Dependent<'a>]),
    Cast(CastStyle, Type, &'a Dependent<'a>),
    /// `T(a, b)` or `T{a, b}`
    Construct(Type, Brackets, &'a [Dependent<'a>]),
    List(&'a [Dependent<'a>]),
    /// `.field = value`, in a list.
    Designated(Symbol, &'a Dependent<'a>),
    New(&'a DependentNew<'a>),
    Delete {
        is_global: bool,
        is_array: bool,
        operand: &'a Dependent<'a>,
    },
    Throw(Option<&'a Dependent<'a>>),
    Noexcept(&'a Dependent<'a>),
    TypeidOfType(Type),
    Typeid(&'a Dependent<'a>),
    Trait(Trait, &'a [TemplateArgument<'a>]),
    /// A lambda or a requires-expression, known by its position.
    Unique(TokenId),
    AlignOfValue(&'a Dependent<'a>),
    SizeOfType(Type),
    SizeOf(&'a Dependent<'a>),
    AlignOf(Type),
    /// `pattern...`, as an argument.
    Expansion(&'a Dependent<'a>),
    /// `sizeof...` of a pack that has these elements, of which some are expansions.
    SizeOfPack(&'a [TemplateArgument<'a>]),
    /// `(left op ... op right)`
    Fold(BinaryOperator, PackSide, Option<&'a Dependent<'a>>, Option<&'a Dependent<'a>>),
}

//! Templates, their arguments, and the dependent expressions of their signatures.
//!
//! Dependent types and expressions compare by structure. Deduction, redeclaration, partial ordering and
//! mangling all read them. Nothing is ever substituted into them: an instance comes from analysing the
//! template's syntax again with its parameters bound.

use super::{
    BinaryOperator, CastStyle, FieldId, FunctionId, FunctionName, MemberOperator, Owner, Symbol, TemplateId,
    TokenId, Type, UnaryOperator, VariableId,
};

#[derive(Clone, Copy, Debug)]
pub struct Template<'a> {
    /// An identifier, unless it is a function template's.
    pub name: FunctionName,
    pub owner: Owner,
    pub at: TokenId,
    pub kind: TemplateKind,
    pub parameters: &'a [TemplateParameter<'a>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateKind {
    /// With its dependent function type.
    Function(Type),
    Class,
    Alias,
    Variable,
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

/// An expression that mentions a template's parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dependent<'a> {
    /// A value parameter of the template, by position.
    Parameter(u32),
    /// A parameter of the function, by position.
    FunctionParameter(u32),
    /// A part that does not depend on anything, by its value.
    Integer(Type, i128),
    /// A function or variable template's name, or a function's that is looked up per instance.
    Name(DependentName<'a>),
    /// `T::name`
    Member(Type, DependentName<'a>),
    Access(&'a Dependent<'a>, MemberOperator, DependentName<'a>),
    Unary(UnaryOperator, &'a Dependent<'a>),
    Binary(BinaryOperator, &'a Dependent<'a>, &'a Dependent<'a>),
    Conditional(&'a Dependent<'a>, &'a Dependent<'a>, &'a Dependent<'a>),
    Index(&'a Dependent<'a>, &'a Dependent<'a>),
    Call(&'a Dependent<'a>, &'a [Dependent<'a>]),
    Cast(CastStyle, Type, &'a Dependent<'a>),
    /// `T(a, b)`
    Construct(Type, &'a [Dependent<'a>]),
    SizeOfType(Type),
    SizeOf(&'a Dependent<'a>),
    AlignOf(Type),
    /// `pattern...`, as an argument.
    Expansion(&'a Dependent<'a>),
    /// `sizeof...` of a pack that has these elements, of which some are expansions.
    SizeOfPack(&'a [TemplateArgument<'a>]),
    /// `(left op ... op right)`
    Fold(BinaryOperator, Option<&'a Dependent<'a>>, Option<&'a Dependent<'a>>),
}

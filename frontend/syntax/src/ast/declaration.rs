//! Declarations, in namespaces, classes and blocks alike.

use super::{
    Access, Attribute, Declarator, Expression, Name, Parameter, Specifiers, TemplateArgument, TokenRange,
    TypeId,
};
use crate::{Symbol, TokenId};

#[derive(Clone, Copy, Debug)]
pub struct Declaration<'a> {
    pub at: TokenId,
    pub kind: DeclarationKind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum DeclarationKind<'a> {
    Empty,
    /// Variables, fields, types and functions. A function definition is its only declarator.
    Simple(&'a Specifiers<'a>, &'a [InitDeclarator<'a>]),
    /// `auto [a, b] = pair;`
    StructuredBinding(&'a StructuredBinding<'a>),
    /// `template <...>`, which heads the declaration that the parser hands out next. A requires-clause may come
    /// between them.
    TemplateHead(&'a [TemplateParameter<'a>]),
    /// `template` or `extern template` with no `<`, which heads the next declaration.
    InstantiationHead {
        is_extern: bool,
    },
    /// `extern "C"`. With no body, it heads the next declaration.
    Linkage(LanguageLinkage, Option<TokenRange>),
    /// The path is longer than one for `namespace a::b`.
    Namespace {
        path: &'a [NamespaceName],
        attributes: &'a [Attribute<'a>],
        body: TokenRange,
    },
    NamespaceAlias(Symbol, &'a Name<'a>),
    UsingDirective(&'a Name<'a>),
    Using(&'a [UsedName<'a>]),
    UsingEnum(&'a Name<'a>),
    Alias(Symbol, &'a TypeId<'a>),
    Concept(Symbol, &'a Expression<'a>),
    StaticAssert {
        condition: &'a Expression<'a>,
        message: Option<TokenRange>,
    },
    Access(Access),
    /// Its string literals.
    Asm(TokenRange),
}

#[derive(Clone, Copy, Debug)]
pub struct NamespaceName {
    pub name: Option<Symbol>,
    pub is_inline: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct UsedName<'a> {
    pub name: &'a Name<'a>,
    pub is_pack: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LanguageLinkage {
    C,
    Cxx,
}

#[derive(Clone, Copy, Debug)]
pub struct InitDeclarator<'a> {
    pub declarator: Declarator<'a>,
    /// The last token of the declarator, after which its name is in scope.
    pub end: TokenId,
    /// The string literals of `asm("name")`.
    pub asm_label: Option<TokenRange>,
    pub bit_width: Option<&'a Expression<'a>>,
    /// The expression of its trailing requires-clause.
    pub requires: Option<TokenRange>,
    pub virtual_specifiers: VirtualSpecifiers,
    pub definition: Definition<'a>,
}

/// Where a method says `override` and `final`.
#[derive(Clone, Copy, Debug, Default)]
pub struct VirtualSpecifiers {
    pub override_at: Option<TokenId>,
    pub final_at: Option<TokenId>,
}

/// What follows a declarator.
#[derive(Clone, Copy, Debug)]
pub enum Definition<'a> {
    None,
    /// A pure function's `= 0` too.
    Initializer(Initializer<'a>),
    Body(FunctionBody),
    Default,
    Delete,
}

#[derive(Clone, Copy, Debug)]
pub enum Initializer<'a> {
    /// `= value`, where the value may be a braced list.
    Copy(&'a Expression<'a>),
    /// `(a, b)`
    Parenthesized(&'a [&'a Expression<'a>]),
    /// `{a, b}`: the expression is a braced list.
    Braced(&'a Expression<'a>),
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionBody {
    /// What stands between a constructor's `:` and its body.
    pub member_initializers: Option<TokenRange>,
    pub statements: TokenRange,
    /// The statements are one `try` with its handlers, and have no braces around them.
    pub is_try_block: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct MemberInitializer<'a> {
    pub name: &'a Name<'a>,
    pub initializer: Initializer<'a>,
    pub is_pack: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct StructuredBinding<'a> {
    pub specifiers: &'a Specifiers<'a>,
    /// The `&` or `&&`, if there is one.
    pub declarator: Declarator<'a>,
    pub names: &'a [(TokenId, Symbol)],
    /// Absent in a range-based `for`.
    pub initializer: Option<Initializer<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct TemplateParameter<'a> {
    pub at: TokenId,
    pub name: Option<Symbol>,
    pub kind: TemplateParameterKind<'a>,
    pub is_pack: bool,
    /// The concept in `template <Integral T>`.
    pub constraint: Option<&'a Name<'a>>,
    pub default: Option<TemplateArgument<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub enum TemplateParameterKind<'a> {
    Type,
    Value(&'a Parameter<'a>),
    Template(&'a [TemplateParameter<'a>]),
}

//! Names, and the question that the parser asks about them.

use super::{Expression, MemberOperator, Operand, Operator, Trait, TypeId};
use crate::{Symbol, TokenId};

/// A whole name, such as `::std::vector<int>::iterator`.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub qualifier: Qualifier<'a>,
    pub last: Segment<'a>,
}

/// Everything up to a name's last `::`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Qualifier<'a> {
    pub is_global: bool,
    pub segments: &'a [Segment<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct Segment<'a> {
    pub at: TokenId,
    pub id: Identifier<'a>,
    pub arguments: Option<&'a [TemplateArgument<'a>]>,
}

#[derive(Clone, Copy, Debug)]
pub enum Identifier<'a> {
    /// A constructor too: it is the function that is declared with no type specifier.
    Plain(Symbol),
    Operator(Operator),
    Conversion(&'a TypeId<'a>),
    LiteralOperator(Symbol),
    Destructor(Symbol),
    /// Only at the start of a qualifier.
    Decltype(&'a Expression<'a>),
    /// `__is_same(A, B)`. Its word is a keyword only before a `(`, since libraries use the same words as names.
    Trait(Trait, &'a [Operand<'a>]),
}

#[derive(Clone, Copy, Debug)]
pub enum TemplateArgument<'a> {
    /// The bare name of a template is held as a type.
    Type(&'a TypeId<'a>),
    Value(&'a Expression<'a>),
}

impl Qualifier<'_> {
    pub fn is_empty(self) -> bool {
        !self.is_global && self.segments.is_empty()
    }
}

impl Name<'_> {
    /// The name's only word, if it has no qualifier and no template arguments.
    pub fn as_identifier(&self) -> Option<Symbol> {
        match self.last.id {
            Identifier::Plain(symbol) if self.qualifier.is_empty() && self.last.arguments.is_none() => {
                Some(symbol)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Undeclared,
    Value,
    /// A function or variable template, or an overload set that holds one.
    ValueTemplate,
    Type,
    /// A class or alias template, or the name of a class template's instance within that instance.
    TypeTemplate,
    Concept,
    Namespace,
    /// The qualified name `X::X`.
    Constructor,
    /// A member of a class that is not known yet: only `typename` and `template` can tell what it is.
    Dependent,
    /// A name that sema has complained about, or will. It is read as whatever fits, with no complaint.
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classification {
    pub kind: NameKind,
    /// What the name means depends on the parameters of a template around it.
    pub is_dependent: bool,
}

impl From<NameKind> for Classification {
    fn from(kind: NameKind) -> Self {
        Self { kind, is_dependent: false }
    }
}

/// What the parser needs from semantic analysis.
pub trait Names<'a> {
    /// What the identifier `symbol` at `at` means after `qualifier`. Past a qualified declarator
    /// (`void X::f(...)`), `within` is that declarator's qualifier, whose scope is searched first.
    ///
    /// Answering may instantiate templates, and so use the parser again.
    fn classify(
        &mut self,
        qualifier: Qualifier<'a>,
        symbol: Symbol,
        at: TokenId,
        within: Qualifier<'a>,
    ) -> Classification;

    /// Whether the qualifier, which depends on template parameters, may name a class that the code stands in.
    /// Answering instantiates nothing.
    fn may_be_current_instantiation(&mut self, qualifier: Qualifier<'a>, within: Qualifier<'a>) -> bool;

    /// Whether `object.symbol` names a template. Nothing if the object's class cannot be told.
    fn is_member_template(
        &mut self,
        object: &'a Expression<'a>,
        operator: MemberOperator,
        symbol: Symbol,
    ) -> Option<bool>;
}

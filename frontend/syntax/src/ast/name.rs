//! Names, and the question that the parser asks about them.

use super::{Expression, Operator, TypeId};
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
    Namespace,
    /// The qualified name `X::X`.
    Constructor,
    /// A member of a class that is not known yet: only `typename` and `template` can tell what it is.
    Dependent,
    /// A name that sema has complained about, or will. It is read as whatever fits, with no complaint.
    Invalid,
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
    ) -> NameKind;
}

//! From the syntax of expressions to typed ones.

mod allocation;
mod assignment;
mod binary;
mod build;
mod builtin;
mod call;
mod cast;
mod complex;
mod conditional;
mod dynamic;
mod immediate;
mod lanes;
mod launch;
mod literal;
mod member;
mod name;
mod operator;
mod order;
mod size;
mod surrogate;
mod swizzle;
mod three_way;
mod unary;
mod vector;

pub(crate) use three_way::Ordering;

use crate::prelude::*;
use crate::templates::Written;

/// An analysed initializer-clause: an argument, an initialiser or an element of a list. An overload set and a
/// braced list have no type until it is known what they initialise.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Value(Operand<'a>),
    Overloads(&'a Overloads<'a>),
    List(&'a List<'a>),
}

/// A name that means one or more functions.
#[derive(Clone, Copy)]
pub(crate) struct Overloads<'a> {
    pub at: TokenId,
    pub key: Key,
    pub functions: &'a [Entity<'a>],
    pub arguments: Option<&'a [Written<'a>]>,
    /// A qualified name calls a virtual function directly.
    pub is_qualified: bool,
    /// What stands before the `.`, as a glvalue.
    pub object: Option<Operand<'a>>,
    pub has_ampersand: bool,
}

impl<'a> Overloads<'a> {
    pub fn new(key: Key, functions: &'a [Entity<'a>], object: Option<Operand<'a>>, at: TokenId) -> Self {
        Self { at, key, functions, arguments: None, is_qualified: false, object, has_ampersand: false }
    }
}

pub(crate) struct List<'a> {
    pub at: TokenId,
    pub elements: &'a [Element<'a>],
}

#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    pub designators: &'a [ast::Designator<'a>],
    pub source: Source<'a>,
}

impl Source<'_> {
    pub fn at(self) -> TokenId {
        match self {
            Self::Value(value) => value.at,
            Self::Overloads(overloads) => overloads.at,
            Self::List(list) => list.at,
        }
    }
}

impl<'a> Sema<'a> {
    pub fn expression(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Operand<'a>> {
        let source = self.source(syntax)?;
        self.value_of(source)
    }

    pub fn sources(&mut self, syntax: ast::Arguments<'a>) -> Result<&'a [Source<'a>]> {
        let mut sources = SmallVec::<[Source<'a>; 8]>::new();
        for argument in syntax {
            self.each_source(argument, |source| sources.push(source))?;
        }
        Ok(self.alloc_slice(&sources))
    }

    /// An item of a list is one source, or as many as a pack expansion gives.
    fn each_source(
        &mut self,
        syntax: &'a ast::Expression<'a>,
        mut add: impl FnMut(Source<'a>),
    ) -> Result<()> {
        match syntax.kind {
            ast::ExpressionKind::Expansion(pattern) => {
                self.expand_if(true, syntax.at, |sema| sema.source(pattern))?.into_iter().for_each(add)
            }
            _ => add(self.source(syntax)?),
        }
        Ok(())
    }

    fn list(&mut self, syntax: &'a [ast::Element<'a>], at: TokenId) -> Result<Source<'a>> {
        let mut elements = Vec::with_capacity(syntax.len());
        for &ast::Element { designators, value } in syntax {
            self.each_source(value, |source| elements.push(Element { designators, source }))?;
        }
        Ok(Source::List(self.alloc(List { at, elements: self.alloc_slice(&elements) })))
    }

    /// A clause as an expression, where there is no destination to take a type from.
    pub fn value_of(&mut self, source: Source<'a>) -> Result<Operand<'a>> {
        match source {
            Source::Value(value) => Ok(value),
            Source::Overloads(overloads) => {
                let function = self.only_overload(overloads)?;
                self.chosen_overload(overloads, function)
            }
            Source::List(list) => {
                bail!(self, list.at, diag::UntypedBracedList)
            }
        }
    }

    pub fn source(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Source<'a>> {
        let source = self
            .watching_dependence(|sema| sema.subexpression(syntax.at, |sema| sema.unbounded_source(syntax)))
            .0?;
        if let Source::Value(value) = source {
            self.bounded(value.ty, value.at)?;
        }
        Ok(source)
    }

    fn unbounded_source(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Source<'a>> {
        use ast::ExpressionKind as Syntax;
        match syntax.kind {
            Syntax::Name(name) => self.name(name),
            Syntax::Parenthesized(inner) => self.source(inner),
            Syntax::Deferred(range) => {
                let parsed = self.parse_expression(range)?;
                self.source(parsed)
            }
            Syntax::Member(object, operator, name) => self.member(object, operator, name),
            Syntax::Unary(UnaryOperator::AddressOf, operand) => self.address_expression(operand, syntax.at),
            Syntax::Generic(control, associations) => {
                self.generic_selection(control, associations, syntax.at)
            }
            Syntax::List(elements) => self.list(elements, syntax.at),
            _ => self.typed_expression(syntax).map(Source::Value),
        }
    }

    fn typed_expression(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Operand<'a>> {
        use ast::ExpressionKind as Syntax;
        let at = syntax.at;
        match syntax.kind {
            Syntax::Number(spelling) => self.number(spelling, at),
            Syntax::Character(spelling) => self.character(spelling, at),
            Syntax::String(pieces) => self.string(pieces),
            Syntax::Bool(value) => Ok(self.integer(Type::BOOL, value.into(), at)),
            Syntax::Nullptr => Ok(self.zero(Type::NULL_POINTER, at)),
            Syntax::GnuNull => Ok(self.integer(Type::DIFFERENCE, 0, at)),
            Syntax::This => self.this(at),
            Syntax::Unary(operator, operand) => {
                let operand = self.expression(operand)?;
                self.unary(operator, operand, at)
            }
            Syntax::Step(step, fixity, operand) => {
                let operand = self.expression(operand)?;
                self.step(step, fixity, operand, at)
            }
            Syntax::Binary(operator, left, right) => {
                let (left, right) = (self.source(left)?, self.source(right)?);
                self.binary(operator, left, right, at)
            }
            Syntax::Conditional { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise, at)
            }
            Syntax::Call(callee, arguments) => self.call(callee, arguments),
            Syntax::Launch(launch) => self.launch(launch, at),
            Syntax::Index(base, index) => self.index(base, index, at),
            Syntax::Cast(style, ty, operand) => {
                let (ty, operand) = (self.known_type(ty)?, self.source(operand)?);
                self.cast(style, ty, operand, at)
            }
            Syntax::Construct(ty, initializer) => self.functional_cast(ty, *initializer, at),
            Syntax::CompoundLiteral(ty, list) => self.compound_literal(ty, list, at),
            Syntax::SizeOf(operand) => self.size_of(operand, at),
            Syntax::AlignOf(operand) => self.align_of(operand, at),
            Syntax::OffsetOf(ty, path) => self.offset_of(ty, path, at),
            Syntax::New(new) => self.new_expression(new, at),
            Syntax::Delete { is_array, is_global, operand } => {
                let operator = if is_array { Operator::DeleteArray } else { Operator::Delete };
                self.delete_expression(operator, is_global, operand, at)
            }
            Syntax::Statements(statements) => self.statement_expression(statements, at),
            Syntax::VaArg(list, ty) => self.va_arg(list, ty, at),
            Syntax::TypesCompatible(left, right) => self.types_compatible(left, right, at),
            Syntax::ConvertVector(value, ty) => self.convert_vector(value, ty, at),
            Syntax::ComplexPart(part, operand) => self.complex_part(part, operand, at),
            Syntax::LabelAddress(name) => self.label_address(name, at),
            Syntax::Lambda(lambda) => self.lambda(lambda, at),
            Syntax::Requires(requires) => self.requires_expression(requires, at),
            Syntax::Throw(operand) => self.throw(operand, at),
            Syntax::Noexcept(operand) => self.noexcept_operator(operand, at),
            Syntax::Typeid(operand) => self.typeid(operand, at),
            Syntax::SizeOfPack(name) => self.size_of_pack(name, at),
            Syntax::Fold(operator, left, right) => self.fold_expression(operator, left, right, at),
            Syntax::Expansion(_) => bail!(self, at, diag::MisplacedExpansion),
            Syntax::Name(_)
            | Syntax::Parenthesized(_)
            | Syntax::Member(..)
            | Syntax::Generic(..)
            | Syntax::Deferred(_)
            | Syntax::List(_) => self.expression(syntax),
        }
    }

    /// How a message refers to a clause.
    pub fn found(&self, source: Source<'a>) -> diag::Found {
        match source {
            Source::Value(value) => diag::Found::Value(value.ty),
            Source::Overloads(&Overloads { functions: &[Entity::Function(only)], .. }) => {
                diag::Found::Value(self.program[only].ty)
            }
            Source::Overloads(overloads) => diag::Found::Overloads(overloads.key),
            Source::List(_) => diag::Found::List,
        }
    }
}

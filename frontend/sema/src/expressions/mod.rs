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
use crate::templates::ExplicitArgument;

/// An analysed initializer-clause: an argument, an initialiser or an element of a list. An overload set and a
/// braced list have no type until it is known what they initialise.
#[derive(Clone, Copy)]
pub(crate) enum Clause<'a> {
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
    pub arguments: Option<&'a [ExplicitArgument<'a>]>,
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
    pub clause: Clause<'a>,
}

impl Clause<'_> {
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
        let clause = self.clause(syntax)?;
        self.value_of(clause)
    }

    pub fn clauses(&mut self, syntax: ast::Arguments<'a>) -> Result<&'a [Clause<'a>]> {
        let mut clauses = SmallVec::<[Clause<'a>; 8]>::new();
        for argument in syntax {
            self.each_clause(argument, |clause| clauses.push(clause))?;
        }
        Ok(self.alloc_slice(&clauses))
    }

    /// An item of a list is one source, or as many as a pack expansion gives.
    fn each_clause(
        &mut self,
        syntax: &'a ast::Expression<'a>,
        mut add: impl FnMut(Clause<'a>),
    ) -> Result<()> {
        match syntax.kind {
            ast::ExpressionKind::Expansion(pattern) => {
                self.expand_if(true, syntax.at, |sema| sema.clause(pattern))?.into_iter().for_each(add)
            }
            _ => add(self.clause(syntax)?),
        }
        Ok(())
    }

    fn braced_list(&mut self, syntax: &'a [ast::Element<'a>], at: TokenId) -> Result<Clause<'a>> {
        let mut elements = Vec::with_capacity(syntax.len());
        for &ast::Element { designators, value } in syntax {
            self.each_clause(value, |clause| elements.push(Element { designators, clause }))?;
        }
        Ok(Clause::List(self.alloc(List { at, elements: self.alloc_slice(&elements) })))
    }

    /// A clause as an expression, where there is no destination to take a type from.
    pub fn value_of(&mut self, clause: Clause<'a>) -> Result<Operand<'a>> {
        match clause {
            Clause::Value(value) => Ok(value),
            Clause::Overloads(overloads) => {
                let function = self.only_overload(overloads)?;
                self.chosen_overload(overloads, function)
            }
            Clause::List(list) => {
                bail!(self, list.at, diag::UntypedBracedList)
            }
        }
    }

    pub fn clause(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Clause<'a>> {
        let clause = self
            .watching_dependence(|sema| sema.subexpression(syntax.at, |sema| sema.unbounded_clause(syntax)))
            .0?;
        if let Clause::Value(value) = clause {
            self.check_type_complexity(value.ty, value.at)?;
        }
        Ok(clause)
    }

    fn unbounded_clause(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Clause<'a>> {
        use ast::ExpressionKind as Syntax;
        match syntax.kind {
            Syntax::Name(name) => self.name(name),
            Syntax::Parenthesized(inner) => self.clause(inner),
            Syntax::Deferred(range) => {
                let parsed = self.parse_expression(range)?;
                self.clause(parsed)
            }
            Syntax::Member(object, operator, name) => self.member(object, operator, name),
            Syntax::Unary(UnaryOperator::AddressOf, operand) => self.address_expression(operand, syntax.at),
            Syntax::Generic(control, associations) => {
                self.generic_selection(control, associations, syntax.at)
            }
            Syntax::List(elements) => self.braced_list(elements, syntax.at),
            _ => self.typed_expression(syntax).map(Clause::Value),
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
                self.increment_or_decrement(step, fixity, operand, at)
            }
            Syntax::Binary(operator, left, right) => {
                let (left, right) = (self.clause(left)?, self.clause(right)?);
                self.binary(operator, left, right, at)
            }
            Syntax::Conditional { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise, at)
            }
            Syntax::Call(callee, arguments) => self.call(callee, arguments),
            Syntax::Launch(launch) => self.launch(launch, at),
            Syntax::Index(base, index) => self.index(base, index, at),
            Syntax::Cast(style, ty, operand) => {
                let (ty, operand) = (self.known_type(ty)?, self.clause(operand)?);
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
    pub fn describe_clause(&self, clause: Clause<'a>) -> diag::Found {
        match clause {
            Clause::Value(value) => diag::Found::Value(value.ty),
            Clause::Overloads(&Overloads { functions: &[Entity::Function(only)], .. }) => {
                diag::Found::Value(self.program[only].ty)
            }
            Clause::Overloads(overloads) => diag::Found::Overloads(overloads.key),
            Clause::List(_) => diag::Found::List,
        }
    }
}

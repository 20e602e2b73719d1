//! Builds the dependent types and expressions of a template's signature.

use crate::names::{Container, Interest};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// `typename qualifier::segment`
    pub fn dependent_member_type(&mut self, qualifier: Type, segment: &ast::Segment<'a>) -> Result<Type> {
        let name = self.dependent_name(segment)?;
        Ok(self.program.types.intern(TypeKind::Member(qualifier, name)))
    }

    fn dependent_name(&mut self, segment: &ast::Segment<'a>) -> Result<DependentName<'a>> {
        let (ast::Identifier::Plain(name) | ast::Identifier::Destructor(name)) = segment.id else {
            return Err(self.too_dependent(segment.at));
        };
        let written = segment.arguments.map(|syntax| self.written_arguments(syntax)).transpose()?;
        let arguments =
            written.map(|written| self.map_slice(written, Self::unchecked_argument)).transpose()?;
        Ok(DependentName { name, arguments })
    }

    fn too_dependent(&self, at: TokenId) -> Error {
        self.unsupported(
            at,
            "expressions of this kind in a template's signature",
            "move it into a helper template",
        )
    }

    /// The structure of an expression that has no value yet. Its constant parts are folded. Forms that only
    /// ever test whether an expression is valid, such as `++x` and `new T`, are told apart by their operands alone.
    pub fn dependent_expression(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Dependent<'a>> {
        use ast::ExpressionKind as Syntax;
        let known =
            self.unevaluated(|sema| sema.expression(syntax).and_then(|value| sema.rvalue(value))).ok();
        if let Some(value) = known
            && let Some(Constant::Integer(integer)) = self.fold(value)
        {
            return Ok(Dependent::Integer(value.ty, integer));
        }
        Ok(match syntax.kind {
            Syntax::Parenthesized(inner) => self.dependent_expression(inner)?,
            Syntax::Name(name) => self.dependent_reference(name)?,
            Syntax::Member(object, operator, name) => {
                Dependent::Access(self.part(object)?, operator, self.dependent_name(&name.last)?)
            }
            Syntax::Unary(operator, operand) => Dependent::Unary(operator, self.part(operand)?),
            Syntax::Binary(operator, left, right) => {
                Dependent::Binary(operator, self.part(left)?, self.part(right)?)
            }
            Syntax::Conditional { condition, then, otherwise } => {
                let then = then.unwrap_or(condition);
                Dependent::Conditional(self.part(condition)?, self.part(then)?, self.part(otherwise)?)
            }
            Syntax::Index(base, index) => Dependent::Index(self.part(base)?, self.part(index)?),
            Syntax::Call(callee, arguments) => {
                Dependent::Call(self.part(callee)?, self.dependent_list(arguments.iter().copied())?)
            }
            Syntax::Cast(style, ty, operand) => {
                Dependent::Cast(style, self.type_id(ty)?, self.part(operand)?)
            }
            Syntax::Construct(ty, &ast::Initializer::Parenthesized(arguments)) => {
                Dependent::Construct(self.type_id(ty)?, self.dependent_list(arguments.iter().copied())?)
            }
            Syntax::Construct(
                ty,
                &ast::Initializer::Braced(&ast::Expression { kind: Syntax::List(elements), .. }),
            ) => Dependent::Construct(
                self.type_id(ty)?,
                self.dependent_list(elements.iter().map(|it| it.value))?,
            ),
            Syntax::SizeOf(ast::Operand::Type(ty)) => Dependent::SizeOfType(self.type_id(ty)?),
            Syntax::SizeOf(ast::Operand::Value(operand)) => Dependent::SizeOf(self.part(operand)?),
            Syntax::AlignOf(ast::Operand::Type(ty)) => Dependent::AlignOf(self.type_id(ty)?),
            Syntax::SizeOfPack(name) => Dependent::SizeOfPack(self.pack_arguments(name, syntax.at)?),
            Syntax::Fold(operator, left, right) => {
                Dependent::Fold(operator, self.fold_operand(left)?, self.fold_operand(right)?)
            }
            Syntax::Step(_, _, operand) | Syntax::Noexcept(operand) | Syntax::Delete { operand, .. } => {
                Dependent::Unary(UnaryOperator::Plus, self.part(operand)?)
            }
            Syntax::New(new) => Dependent::Construct(self.type_id(new.ty)?, &[]),
            Syntax::List(elements) => {
                Dependent::Construct(Type::VOID, self.dependent_list(elements.iter().map(|it| it.value))?)
            }
            // A literal that is no integer can matter to a signature only through its type.
            _ => Dependent::Construct(known.ok_or_else(|| self.too_dependent(syntax.at))?.ty, &[]),
        })
    }

    fn part(&mut self, syntax: &'a ast::Expression<'a>) -> Result<&'a Dependent<'a>> {
        let dependent = self.subexpression(syntax.at, |sema| sema.dependent_expression(syntax))?;
        Ok(self.alloc(dependent))
    }

    fn dependent_list(
        &mut self,
        items: impl Iterator<Item = &'a ast::Expression<'a>>,
    ) -> Result<&'a [Dependent<'a>]> {
        let mut list = Vec::new();
        for item in items {
            let ast::ExpressionKind::Expansion(pattern) = item.kind else {
                list.push(self.dependent_expression(item)?);
                continue;
            };
            let elements = self.expand(item.at, |sema| sema.part(pattern))?;
            list.extend(
                elements
                    .into_iter()
                    .map(|it| if it.is_open { Dependent::Expansion(it.item) } else { *it.item }),
            );
        }
        Ok(self.alloc_slice(&list))
    }

    fn fold_operand(
        &mut self,
        operand: Option<&'a ast::Expression<'a>>,
    ) -> Result<Option<&'a Dependent<'a>>> {
        match operand {
            Some(pattern) if self.holds_pack(pattern) => {
                let last = self.expand(pattern.at, |sema| sema.part(pattern))?.pop();
                Ok(Some(last.map_or(&Dependent::SizeOfPack(&[]), |it| it.item)))
            }
            _ => operand.map(|initial| self.part(initial)).transpose(),
        }
    }

    fn pack_arguments(&mut self, name: Symbol, at: TokenId) -> Result<&'a [TemplateArgument<'a>]> {
        let elements = self.pack_named(name, at)?;
        self.map_slice(elements, |sema, element| {
            let argument = match element.item {
                Entity::Alias(ty) => TemplateArgument::Type(ty),
                Entity::TypeTemplate(name) => TemplateArgument::Template(name),
                Entity::Value(&value) => value,
                Entity::PrototypeParameter(index, _) => {
                    TemplateArgument::Dependent(sema.alloc(Dependent::FunctionParameter(index)))
                }
                _ => return Err(sema.too_dependent(at)),
            };
            Ok(if element.is_open { TemplateArgument::Expansion(sema.alloc(argument)) } else { argument })
        })
    }

    fn dependent_reference(&mut self, name: &'a ast::Name<'a>) -> Result<Dependent<'a>> {
        if let Some(Container::Dependent(qualifier)) = self.container(name.qualifier)? {
            return Ok(Dependent::Member(qualifier, self.dependent_name(&name.last)?));
        }
        Ok(match self.lookup_name(name, Interest::Anything)?[..] {
            [Entity::Value(&TemplateArgument::Dependent(dependent))] => *dependent,
            [Entity::PrototypeParameter(index, _)] => Dependent::FunctionParameter(index),
            _ => Dependent::Name(self.dependent_name(&name.last)?),
        })
    }
}

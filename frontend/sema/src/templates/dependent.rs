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
        let ast::Identifier::Plain(name) = segment.id else { return Err(self.too_dependent(segment.at)) };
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

    /// The structure of an expression that has no value yet. Its constant parts are folded.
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
            Syntax::Conditional { condition, then: Some(then), otherwise } => {
                Dependent::Conditional(self.part(condition)?, self.part(then)?, self.part(otherwise)?)
            }
            Syntax::Index(base, index) => Dependent::Index(self.part(base)?, self.part(index)?),
            Syntax::Call(callee, arguments) => {
                Dependent::Call(self.part(callee)?, self.map_slice(arguments, Self::dependent_expression)?)
            }
            Syntax::Cast(style, ty, operand) => {
                Dependent::Cast(style, self.type_id(ty)?, self.part(operand)?)
            }
            Syntax::Construct(ty, &ast::Initializer::Parenthesized(arguments)) => Dependent::Construct(
                self.type_id(ty)?,
                self.map_slice(arguments, Self::dependent_expression)?,
            ),
            Syntax::Construct(
                ty,
                &ast::Initializer::Braced(&ast::Expression { kind: Syntax::List(elements), .. }),
            ) => Dependent::Construct(
                self.type_id(ty)?,
                self.map_slice(elements, |sema, it| sema.dependent_expression(it.value))?,
            ),
            Syntax::SizeOf(ast::Operand::Type(ty)) => Dependent::SizeOfType(self.type_id(ty)?),
            Syntax::SizeOf(ast::Operand::Value(operand)) => Dependent::SizeOf(self.part(operand)?),
            Syntax::AlignOf(ast::Operand::Type(ty)) => Dependent::AlignOf(self.type_id(ty)?),
            // A literal that is no integer can matter to a signature only through its type.
            _ => Dependent::Construct(known.ok_or_else(|| self.too_dependent(syntax.at))?.ty, &[]),
        })
    }

    fn part(&mut self, syntax: &'a ast::Expression<'a>) -> Result<&'a Dependent<'a>> {
        let dependent = self.dependent_expression(syntax)?;
        Ok(self.alloc(dependent))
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

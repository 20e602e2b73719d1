//! Builds the dependent types and expressions of a template's signature.
//!
//! Ordinary analysis gives up on an expression with [`Error::Dependent`] when it meets a parameter that has no value
//! yet. The expression's structure is then copied from its syntax, with each name that is a parameter replaced by its
//! position, and each part that has a value replaced by that value.

use crate::names::{LookupKind, NestedName};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// `typename qualifier::segment`
    pub fn dependent_member_type(&mut self, qualifier: Type, segment: &ast::Segment<'a>) -> Result<Type> {
        let ast::Identifier::Plain(name) = segment.id else {
            bail!(self, segment.at, diag::ExpectedTypeName)
        };
        let name = DependentName { name, arguments: self.dependent_arguments(segment)? };
        Ok(self.program.types.intern(TypeKind::Member(qualifier, name)))
    }

    fn dependent_arguments(
        &mut self,
        segment: &ast::Segment<'a>,
    ) -> Result<Option<&'a [TemplateArgument<'a>]>> {
        let Some(syntax) = segment.arguments else { return Ok(None) };
        let written = self.written_arguments(syntax)?;
        self.map_slice(written, Self::unchecked_argument).map(Some)
    }

    fn unresolved_name(&mut self, segment: &ast::Segment<'a>) -> Result<UnresolvedName<'a>> {
        let id = match segment.id {
            ast::Identifier::Plain(word) | ast::Identifier::LiteralOperator(word) => UnresolvedId::Word(word),
            ast::Identifier::Operator(operator) => UnresolvedId::Operator(operator),
            ast::Identifier::Conversion(ty) => UnresolvedId::Conversion(self.type_id(ty)?),
            ast::Identifier::Destructor(word) => {
                match self.lookup(Key::Word(word), segment.at, LookupKind::NestedNames)?[..] {
                    [Entity::Tag(ty) | Entity::Alias(ty)] => UnresolvedId::Destructor(ty),
                    _ => UnresolvedId::NamedDestructor(word),
                }
            }
            ast::Identifier::Decltype(_) | ast::Identifier::Trait(..) => {
                bail!(self, segment.at, diag::ExpectedName)
            }
        };
        Ok(UnresolvedName { id, arguments: self.dependent_arguments(segment)? })
    }

    /// The structure of an expression that has no value yet.
    pub fn dependent_expression(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Dependent<'a>> {
        use ast::ExpressionKind as Syntax;
        Ok(match syntax.kind {
            Syntax::Deferred(range) => {
                let parsed = self.parse_expression(range)?;
                self.dependent_expression(parsed)?
            }
            Syntax::Parenthesized(inner) => match self.dependent_part(inner)? {
                name @ (Dependent::Name(..)
                | Dependent::Member(..)
                | Dependent::Access(..)
                | Dependent::FunctionParameter(_)) => Dependent::Parenthesized(name),
                other => *other,
            },
            Syntax::Name(name) => self.dependent_reference(name)?,
            Syntax::This => Dependent::This,
            Syntax::Member(object, operator, name) => {
                let (object, name) = (self.dependent_part(object)?, self.written_name(name)?);
                Dependent::Access(object, operator, self.alloc(name))
            }
            Syntax::Unary(operator, operand) => Dependent::Unary(operator, self.dependent_part(operand)?),
            Syntax::Step(step, fixity, operand) => {
                Dependent::Step(step, fixity, self.dependent_part(operand)?)
            }
            Syntax::Binary(operator, left, right) => {
                Dependent::Binary(operator, self.dependent_part(left)?, self.dependent_part(right)?)
            }
            Syntax::Conditional { condition, then, otherwise } => Dependent::Conditional(
                self.dependent_part(condition)?,
                self.dependent_part(then.unwrap_or(condition))?,
                self.dependent_part(otherwise)?,
            ),
            Syntax::Index(base, index) => {
                Dependent::Index(self.dependent_part(base)?, self.dependent_part(index)?)
            }
            Syntax::Call(callee, arguments) => {
                Dependent::Call(self.dependent_part(callee)?, self.dependent_list(arguments.iter().copied())?)
            }
            Syntax::Cast(style, ty, operand) => {
                Dependent::Cast(style, self.type_id(ty)?, self.dependent_part(operand)?)
            }
            Syntax::Construct(ty, &initializer) => {
                let ty = match self.deduced_template(ty.specifiers) {
                    Some(template) => self
                        .program
                        .types
                        .intern(TypeKind::Specialization(TemplateName::Known(template), &[])),
                    None => {
                        self.type_id(ty).or_else(|error| self.deduced_parameter_template(ty).ok_or(error))?
                    }
                };
                let (brackets, arguments) = self.dependent_initializer(initializer)?;
                Dependent::Construct(ty, brackets, arguments)
            }
            Syntax::CompoundLiteral(ty, list) => {
                let (brackets, arguments) = self.dependent_initializer(ast::Initializer::Braced(list))?;
                Dependent::Construct(self.type_id(ty)?, brackets, arguments)
            }
            Syntax::List(elements @ [ast::Element { designators: [_], .. }, ..]) => {
                Dependent::List(self.map_slice(elements, |sema, element| {
                    let value = sema.dependent_part(element.value)?;
                    Ok(match *element.designators {
                        [ast::Designator::Field(_, field)] => Dependent::Designated(field, value),
                        _ => *value,
                    })
                })?)
            }
            Syntax::List(elements) => {
                Dependent::List(self.dependent_list(elements.iter().map(|it| it.value))?)
            }
            Syntax::SizeOf(ast::Operand::Type(ty)) => Dependent::SizeOfType(self.type_id(ty)?),
            Syntax::SizeOf(ast::Operand::Value(operand)) => Dependent::SizeOf(self.dependent_part(operand)?),
            Syntax::AlignOf(ast::Operand::Type(ty)) => Dependent::AlignOf(self.type_id(ty)?),
            Syntax::AlignOf(ast::Operand::Value(operand)) => {
                Dependent::AlignOfValue(self.dependent_part(operand)?)
            }
            Syntax::Typeid(ast::Operand::Type(ty)) => Dependent::TypeidOfType(self.type_id(ty)?),
            Syntax::Typeid(ast::Operand::Value(operand)) => Dependent::Typeid(self.dependent_part(operand)?),
            Syntax::SizeOfPack(name) => Dependent::SizeOfPack(self.pack_arguments(name, syntax.at)?),
            Syntax::Fold(operator, left, right) => {
                let side = self.pack_side(left, right);
                let (left, right) = (
                    self.fold_operand(left, side == PackSide::Left)?,
                    self.fold_operand(right, side == PackSide::Right)?,
                );
                Dependent::Fold(operator, side, left, right)
            }
            Syntax::Noexcept(operand) => Dependent::Noexcept(self.dependent_part(operand)?),
            Syntax::Throw(operand) => {
                Dependent::Throw(operand.map(|it| self.dependent_part(it)).transpose()?)
            }
            Syntax::Delete { is_global, is_array, operand } => {
                Dependent::Delete { is_global, is_array, operand: self.dependent_part(operand)? }
            }
            Syntax::New(new) => {
                let new = DependentNew {
                    is_global: new.is_global,
                    placement: self.dependent_list(new.placement.iter().copied())?,
                    ty: self.type_id(new.ty)?,
                    initializer: new.initializer.map(|it| self.dependent_initializer(it)).transpose()?,
                };
                Dependent::New(self.alloc(new))
            }
            _ => Dependent::Unique(syntax.at),
        })
    }

    /// `X(arguments)`, where `X` is a template template parameter.
    fn deduced_parameter_template(&mut self, ty: &'a ast::TypeId<'a>) -> Option<Type> {
        let ast::TypeSpecifier::Named(name) = ty.specifiers.ty else { return None };
        match self.lookup_name(name, LookupKind::Anything).ok()?[..] {
            [Entity::TypeTemplate(template)] => {
                Some(self.program.types.intern(TypeKind::Specialization(template, &[])))
            }
            _ => None,
        }
    }

    /// An operand, as its value if it has one.
    fn dependent_part(&mut self, syntax: &'a ast::Expression<'a>) -> Result<&'a Dependent<'a>> {
        let dependent = match self.known_operand(syntax) {
            Some(known) => known,
            None => self.subexpression(syntax.at, |sema| sema.dependent_expression(syntax))?,
        };
        Ok(self.alloc(dependent))
    }

    /// Only names and literals are folded. Anything larger may be an operand that `&&` or `decltype` never evaluates.
    fn known_operand(&mut self, syntax: &'a ast::Expression<'a>) -> Option<Dependent<'a>> {
        use ast::ExpressionKind::*;
        if !matches!(
            syntax.kind,
            Number(_) | Character(_) | String(_) | Bool(_) | Nullptr | GnuNull | Name(_) | SizeOfPack(_)
        ) {
            return None;
        }
        let context = Context { is_evaluated: false, errors: ErrorMode::Probe, ..self.context };
        let Ok(Clause::Value(value)) = self.in_context(context, |sema| sema.clause(syntax)) else {
            return None;
        };
        match value.kind {
            ExpressionKind::Integer(integer) => Some(Dependent::Integer(value.ty, integer)),
            ExpressionKind::Float(bits) => Some(Dependent::Float(value.ty, bits)),
            ExpressionKind::String(bytes) => Some(Dependent::String(value.ty, bytes)),
            ExpressionKind::Zero if value.ty == Type::NULL_POINTER => Some(Dependent::NullPointer),
            ExpressionKind::Variable(id) => match self.scalar_constant(id, value.at)?.kind {
                ExpressionKind::Integer(integer) => Some(Dependent::Integer(value.ty.unqualified(), integer)),
                _ => None,
            },
            _ => None,
        }
    }

    fn dependent_initializer(
        &mut self,
        syntax: ast::Initializer<'a>,
    ) -> Result<(Brackets, &'a [Dependent<'a>])> {
        Ok(match syntax {
            ast::Initializer::Parenthesized(arguments) => {
                (Brackets::Parentheses, self.dependent_list(arguments.iter().copied())?)
            }
            ast::Initializer::Braced(list) | ast::Initializer::Copy(list) => {
                match self.dependent_part(list)? {
                    Dependent::List(elements) => (Brackets::Braces, elements),
                    only => (Brackets::Parentheses, std::slice::from_ref(only)),
                }
            }
        })
    }

    fn dependent_list(
        &mut self,
        items: impl Iterator<Item = &'a ast::Expression<'a>>,
    ) -> Result<&'a [Dependent<'a>]> {
        let mut list = Vec::new();
        for item in items {
            let ast::ExpressionKind::Expansion(pattern) = item.kind else {
                list.push(*self.dependent_part(item)?);
                continue;
            };
            for element in self.expand(item.at, |sema| sema.dependent_part(pattern))? {
                list.push(if element.is_open { Dependent::Expansion(element.item) } else { *element.item });
            }
        }
        Ok(self.alloc_slice(&list))
    }

    /// A pattern over a pack that is partly known becomes the list of its elements.
    fn fold_operand(
        &mut self,
        operand: Option<&'a ast::Expression<'a>>,
        is_pattern: bool,
    ) -> Result<Option<&'a Dependent<'a>>> {
        let Some(operand) = operand else { return Ok(None) };
        if !is_pattern {
            return self.dependent_part(operand).map(Some);
        }
        let expansion =
            self.alloc(ast::Expression { at: operand.at, kind: ast::ExpressionKind::Expansion(operand) });
        Ok(Some(match self.dependent_list(std::iter::once(expansion))? {
            &[Dependent::Expansion(pattern)] => pattern,
            elements => self.alloc(Dependent::List(elements)),
        }))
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
                _ => TemplateArgument::Dependent(sema.alloc(Dependent::Unique(at))),
            };
            Ok(if element.is_open { TemplateArgument::Expansion(sema.alloc(argument)) } else { argument })
        })
    }

    fn dependent_reference(&mut self, name: &'a ast::Name<'a>) -> Result<Dependent<'a>> {
        if let ast::Identifier::Trait(which, operands) = name.last.id {
            return self.dependent_trait(which, operands);
        }
        if let Some(word) = name.as_identifier() {
            match self.lookup(Key::Word(word), name.last.at, LookupKind::Anything)?[..] {
                [Entity::Value(&TemplateArgument::Dependent(dependent))] => return Ok(*dependent),
                [Entity::PrototypeParameter(index, _)] => return Ok(Dependent::FunctionParameter(index)),
                _ => {}
            }
        }
        self.written_name(name)
    }

    /// A name with the qualifier that it is written with.
    fn written_name(&mut self, name: &'a ast::Name<'a>) -> Result<Dependent<'a>> {
        let class = match self.nested_name(name.qualifier) {
            Ok(Some(NestedName::Dependent(class))) => Some(class),
            Ok(Some(NestedName::Scope(scope))) => {
                self.record_of_scope(scope).map(|record| self.program[record].ty)
            }
            Err(Error::EmptyPack) => return Err(Error::EmptyPack),
            // The qualifier of a member may be a name that only the object's class knows.
            Ok(None) | Err(_) => None,
        };
        let last = self.unresolved_name(&name.last)?;
        if let Some(class) = class {
            return Ok(Dependent::Member(class, last));
        }
        let word = |segment: &ast::Segment| {
            if let ast::Identifier::Plain(word) = segment.id { Some(word) } else { None }
        };
        let names: SmallVec<[Symbol; 4]> = name.qualifier.segments.iter().filter_map(word).collect();
        let path = NamespacePath { is_global: name.qualifier.is_global, names: self.alloc_slice(&names) };
        Ok(Dependent::Name(path, last))
    }
}

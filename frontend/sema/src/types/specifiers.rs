//! The type that a declaration's specifiers name.

use crate::names::{LookupKind, NestedName};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn type_id(&mut self, id: &'a ast::TypeId<'a>) -> Result<Type> {
        let base = self.specifier_type(id.specifiers)?;
        let ty = self.declarator_type(base, &id.declarator)?;
        self.attributed_type(ty, &[id.specifiers.attributes, id.declarator.attributes])
    }

    /// C++ has clang's extension for numbers and pointers, which need no constructors and have no members.
    fn atomic_type(&mut self, id: &'a ast::TypeId<'a>) -> Result<Type> {
        let ty = self.type_id(id)?;
        let is_word = self.is_pointer(ty)
            || self.program.integer_shape(ty).is_some()
            || self.program.types.float(ty).is_some();
        if !self.is_c() && !is_word {
            bail!(self, id.specifiers.at, diag::AtomicOfNonScalar(ty));
        }
        Ok(ty.with(Qualifiers::ATOMIC))
    }

    /// A type within an expression, which has to be known for the expression to have a meaning.
    pub fn known_type(&mut self, id: &'a ast::TypeId<'a>) -> Result<Type> {
        let ty = self.type_id(id)?;
        if self.has_placeholder(ty) {
            bail!(self, id.specifiers.at, diag::MisplacedAuto);
        }
        if self.is_dependent(ty) { Err(Error::Dependent) } else { Ok(ty) }
    }

    pub fn specifier_type(&mut self, specifiers: &'a ast::Specifiers<'a>) -> Result<Type> {
        use ast::TypeSpecifier as Syntax;
        let ty = match specifiers.ty {
            Syntax::None | Syntax::Void => Type::VOID,
            Syntax::ImplicitInt => {
                if self.program.unit.standard.year() >= 1999 {
                    self.warn(Warning::ImplicitInt, specifiers.at, WarningText::ImplicitInt);
                }
                Type::INT
            }
            Syntax::Bool => Type::BOOL,
            Syntax::Integer(kind) => Type::integer(kind),
            Syntax::Float(kind) => Type::float(kind),
            Syntax::BitInt(signedness, width) => self.bit_int(signedness, width)?,
            Syntax::Complex(kind) => self.complex_of(Type::float(kind)),
            Syntax::ComplexInteger(kind) => self.complex_of(Type::integer(kind)),
            Syntax::Atomic(id) => self.atomic_type(id)?,
            Syntax::Named(name) => self.named_type(name)?,
            Syntax::Record(record) => self.record_type(record)?,
            Syntax::Enum(enumeration) => self.enum_type(enumeration)?,
            Syntax::Auto => Type::AUTO,
            Syntax::DecltypeAuto => Type::DECLTYPE_AUTO,
            Syntax::Decltype(expression) => self.decltype(expression)?,
            Syntax::TypeOf(ast::Operand::Type(id)) => self.type_id(id)?,
            Syntax::TypeOf(operand @ ast::Operand::Value(value)) => match self.operand_type(operand) {
                Err(Error::Dependent) => self.decltype(value)?,
                ty => ty?,
            },
        };
        self.in_address_space(self.add_qualifiers(ty, specifiers.qualifiers), specifiers.attributes)
    }

    /// References and functions ignore the qualifiers that reach them through a typedef.
    pub fn add_qualifiers(&self, ty: Type, qualifiers: Qualifiers) -> Type {
        match self.kind(ty) {
            TypeKind::Reference(..) | TypeKind::Function(_) => ty,
            _ => ty.with(qualifiers),
        }
    }

    fn bit_int(&mut self, signedness: Signedness, width: &'a ast::Expression<'a>) -> Result<Type> {
        let least = if signedness == Signedness::Signed { 2 } else { 1 };
        let bits = self.integer_constant(width, diag::ConstantRole::BitIntWidth)?;
        if !(least..=128).contains(&bits) {
            bail!(self, width.at, diag::BitIntWidth(least));
        }
        Ok(self.program.types.intern(TypeKind::BitInt(IntegerShape { bits: bits as u32, signedness })))
    }

    pub fn named_type(&mut self, name: &ast::Name<'a>) -> Result<Type> {
        let (at, nested_name) = (name.last.at, self.nested_name(name.qualifier)?);
        if let Some(ty) = self.computed_type(&name.last)? {
            return Ok(ty);
        }
        let key = self.key_of(&name.last)?;
        let found = match nested_name {
            None => self.lookup(key, at, LookupKind::Anything)?,
            Some(NestedName::Scope(scope)) => self.lookup_type_in(scope, key, at, LookupKind::Anything)?,
            Some(NestedName::Dependent(ty)) => return self.dependent_member_type(ty, &name.last),
        };
        match found.first() {
            Some(&entity) => self.type_named(entity, &name.last),
            None => Err(self.unknown_type(nested_name, key, at)),
        }
    }

    /// The type of a segment that is no name, but a `decltype` or a trait.
    pub fn computed_type(&mut self, segment: &ast::Segment<'a>) -> Result<Option<Type>> {
        match segment.id {
            ast::Identifier::Decltype(expression) => self.decltype(expression).map(Some),
            ast::Identifier::Trait(which, operands) => self.trait_type(which, operands, segment.at).map(Some),
            _ => Ok(None),
        }
    }

    /// The type that `segment` names, given that its identifier means `entity`.
    pub fn type_named(&mut self, entity: Entity<'a>, segment: &ast::Segment<'a>) -> Result<Type> {
        let template = match (entity, segment.arguments) {
            (Entity::Tag(ty) | Entity::Alias(ty), None) => return Ok(ty),
            (Entity::TypeTemplate(_), None) => {
                bail!(self, segment.at, diag::MissingClassTemplateArguments(segment.at))
            }
            (Entity::TypeTemplate(template), Some(_)) => Some(template),
            (Entity::Tag(ty), Some(_)) => self.template_of(ty).map(TemplateName::Known),
            (Entity::Alias(_), Some(_)) => None,
            _ => bail!(self, segment.at, diag::NotAType(segment.at)),
        };
        let Some(template) = template else { bail!(self, segment.at, diag::NotATemplate(segment.at)) };
        let written = self.written_arguments(segment.arguments.unwrap_or_default())?;
        let written = self.with_parameter_defaults(segment, written)?;
        self.template_type(template, written, segment.at)
    }

    /// The operand of `sizeof` or `typeof`.
    pub fn operand_type(&mut self, operand: ast::Operand<'a>) -> Result<Type> {
        match operand {
            ast::Operand::Type(id) => self.known_type(id),
            ast::Operand::Value(value) => Ok(self.unevaluated(|sema| sema.expression(value))?.ty),
        }
    }

    fn decltype(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Type> {
        match self.unevaluated(|sema| sema.expression(syntax)) {
            Ok(expression) => Ok(self.declared_type(syntax, expression)),
            Err(Error::Dependent) => {
                let dependent = self.dependent_expression(syntax)?;
                Ok(self.program.types.intern(TypeKind::Decltype(self.alloc(dependent))))
            }
            Err(error) => Err(error),
        }
    }

    /// What `decltype` says of an expression that has been analysed.
    pub fn declared_type(&mut self, syntax: &'a ast::Expression<'a>, expression: Operand<'a>) -> Type {
        if let ast::ExpressionKind::Name(name) = syntax.kind
            && let Some(word) = name.as_identifier()
        {
            match self.lookup(Key::Word(word), name.last.at, LookupKind::Anything).as_deref() {
                Ok(&[Entity::PrototypeParameter(_, ty)]) => return ty,
                Ok(
                    &[
                        Entity::Value(
                            &(TemplateArgument::Object(ty, _)
                            | TemplateArgument::Variable(ty, _)
                            | TemplateArgument::Function(ty, _)),
                        ),
                    ],
                ) => {
                    return ty;
                }
                // Within a lambda, the expression may be a field of the closure.
                Ok(&[Entity::Variable(id)]) => {
                    return self.variable_facts(id).binding_type.unwrap_or(self.program[id].ty);
                }
                _ => {}
            }
        }
        let is_name = matches!(syntax.kind, ast::ExpressionKind::Name(_) | ast::ExpressionKind::Member(..));
        match (expression.kind, expression.category) {
            (ExpressionKind::Variable(id), _) if is_name => {
                self.variable_facts(id).binding_type.unwrap_or(self.program[id].ty)
            }
            (ExpressionKind::Field(_, field), _) if is_name => self.program[field].ty,
            (ExpressionKind::Function(_), _) if is_name => expression.ty,
            _ => self.type_with_category(expression),
        }
    }

    /// `decltype((expression))`
    pub fn type_with_category(&mut self, expression: Operand<'a>) -> Type {
        match expression.category {
            Category::Prvalue => expression.ty,
            Category::Lvalue => self.program.types.reference_to(expression.ty, ReferenceKind::Lvalue),
            Category::Xvalue => self.program.types.reference_to(expression.ty, ReferenceKind::Rvalue),
        }
    }
}

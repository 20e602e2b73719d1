//! Template arguments: as written, then checked against their parameters and completed with defaults.

use super::Instantiated;
use crate::initialization::Initializer;
use crate::names::LookupKind;
use crate::prelude::*;

/// A template argument as the source writes it, before it is checked against a parameter.
#[derive(Clone, Copy)]
pub(crate) enum ExplicitArgument<'a> {
    Type(Type),
    Template(TemplateName),
    Value(Clause<'a>),
    Dependent(&'a Dependent<'a>),
    /// `pattern...` of a pack that is not known yet.
    Expansion(&'a ExplicitArgument<'a>),
}

pub(super) type Arguments<'a> = SmallVec<[TemplateArgument<'a>; 4]>;

impl<'a> Sema<'a> {
    pub fn written_arguments(
        &mut self,
        syntax: &'a [ast::TemplateArgument<'a>],
    ) -> Result<&'a [ExplicitArgument<'a>]> {
        let mut written = SmallVec::<[ExplicitArgument<'a>; 4]>::new();
        for &argument in syntax {
            let (pattern, at) = match argument {
                ast::TemplateArgument::Type(id) if id.declarator.is_pack => (argument, id.specifiers.at),
                ast::TemplateArgument::Value(value) if let Some(integers) = self.integer_pack(value)? => {
                    written.extend(integers);
                    continue;
                }
                ast::TemplateArgument::Value(&ast::Expression {
                    kind: ast::ExpressionKind::Expansion(value),
                    at,
                }) => (ast::TemplateArgument::Value(value), at),
                _ => {
                    written.push(self.unevaluated(|sema| sema.written_argument(argument))?);
                    continue;
                }
            };
            let elements = self.unevaluated(|sema| sema.expand(at, |sema| sema.written_argument(pattern)))?;
            written.extend(elements.into_iter().map(|it| {
                if it.is_open { ExplicitArgument::Expansion(self.alloc(it.item)) } else { it.item }
            }));
        }
        Ok(self.alloc_slice(&written))
    }

    pub(super) fn written_argument(
        &mut self,
        syntax: ast::TemplateArgument<'a>,
    ) -> Result<ExplicitArgument<'a>> {
        match syntax {
            ast::TemplateArgument::Type(id) => {
                if let (ast::TypeSpecifier::Named(name), []) = (id.specifiers.ty, id.declarator.derivations)
                    && name.last.arguments.is_none()
                    && matches!(name.last.id, ast::Identifier::Plain(_))
                    && !self.follows_typename(name)
                    && let Ok(&[Entity::TypeTemplate(template)]) =
                        self.lookup_name(name, LookupKind::Anything).as_deref()
                {
                    return Ok(ExplicitArgument::Template(template));
                }
                self.type_id(id).map(ExplicitArgument::Type)
            }
            ast::TemplateArgument::Value(value) => match self.clause(value) {
                Err(Error::Dependent) => Ok(ExplicitArgument::Dependent(
                    self.program.arena.alloc(self.dependent_expression(value)?),
                )),
                clause => clause.map(ExplicitArgument::Value),
            },
        }
    }

    fn follows_typename(&self, name: &ast::Name<'a>) -> bool {
        let first = name.qualifier.segments.first().unwrap_or(&name.last);
        self.program.unit[first.at.previous()].kind == chevronc_syntax::Keyword::Typename.into()
    }

    pub fn any_dependent(&self, written: &[ExplicitArgument<'a>]) -> bool {
        written.iter().any(|&argument| match argument {
            ExplicitArgument::Type(ty) => self.is_dependent(ty),
            ExplicitArgument::Template(name) => matches!(name, TemplateName::Parameter(_)),
            ExplicitArgument::Value(_) => false,
            ExplicitArgument::Dependent(_) | ExplicitArgument::Expansion(_) => true,
        })
    }

    pub(super) fn is_dependent_argument(&self, argument: TemplateArgument<'a>) -> bool {
        match argument {
            TemplateArgument::Type(ty) => self.is_dependent(ty),
            TemplateArgument::Template(TemplateName::Parameter(_))
            | TemplateArgument::Dependent(_)
            | TemplateArgument::Expansion(_) => true,
            TemplateArgument::Pack(elements) => {
                elements.iter().any(|&element| self.is_dependent_argument(element))
            }
            _ => false,
        }
    }

    /// All the arguments of a class, alias or variable template.
    pub(super) fn complete_arguments(
        &mut self,
        template: TemplateId,
        written: &[ExplicitArgument<'a>],
        at: TokenId,
    ) -> Result<&'a [TemplateArgument<'a>]> {
        let mut arguments = self.explicit_arguments(template, written, at)?;
        while arguments.len() < self.program[template].parameters.len() && !has_loose_expansion(&arguments) {
            let Some(default) = self.default_argument(template, &arguments, at)? else {
                return Err(self.count_error(template, diag::Amount::Few, at));
            };
            arguments.push(default);
        }
        Ok(self.alloc_slice(&arguments))
    }

    pub(super) fn explicit_arguments(
        &mut self,
        template: TemplateId,
        written: &[ExplicitArgument<'a>],
        at: TokenId,
    ) -> Result<Arguments<'a>> {
        let mut arguments = Arguments::new();
        for (index, &argument) in written.iter().enumerate() {
            let rest = &written[index..];
            match (self.program[template].parameters.get(index), argument) {
                (Some(TemplateParameter::Pack(_)), _) => {
                    self.check_limit(Limit::PackLength, rest.len(), at)?;
                    let elements = self.map_slice(rest, |sema, element| {
                        sema.checked_argument(template, &arguments, element, at)
                    })?;
                    arguments.push(TemplateArgument::Pack(elements));
                    break;
                }
                // After an unexpanded pack, it is not known which parameter each argument belongs to.
                (_, ExplicitArgument::Expansion(_)) => {
                    arguments.extend_from_slice(self.map_slice(rest, Self::unchecked_argument)?);
                    break;
                }
                (Some(_), _) => arguments.push(self.checked_argument(template, &arguments, argument, at)?),
                (None, _) => return Err(self.count_error(template, diag::Amount::Many, at)),
            }
        }
        Ok(arguments)
    }

    fn count_error(&self, template: TemplateId, amount: diag::Amount, at: TokenId) -> Error {
        self.error(at, diag::TemplateArgumentCount(amount, template))
            .with_note(self.program[template].at, Note::TemplateDeclaredHere)
    }

    /// The default of the parameter that follows `earlier`, if any declaration gives it one.
    pub(super) fn default_argument(
        &mut self,
        template: TemplateId,
        earlier: &[TemplateArgument<'a>],
        at: TokenId,
    ) -> Result<Option<TemplateArgument<'a>>> {
        if let TemplateParameter::Pack(_) = self.program[template].parameters[earlier.len()] {
            return Ok(Some(TemplateArgument::Pack(&[])));
        }
        let mut heads = self.templates[template].declarations.iter().map(|pattern| pattern.head);
        let Some((head, syntax)) =
            heads.find_map(|head| Some((head, head.parameters[earlier.len()].default?)))
        else {
            return Ok(None);
        };
        let written = self.instantiating(Instantiated::Template(template), at, |sema| {
            sema.substituting(head, earlier, |sema| sema.unevaluated(|sema| sema.written_argument(syntax)))
        })?;
        self.checked_argument(template, earlier, written, at).map(Some)
    }

    /// `written` as the argument of the parameter that follows `earlier`.
    fn checked_argument(
        &mut self,
        template: TemplateId,
        earlier: &[TemplateArgument<'a>],
        written: ExplicitArgument<'a>,
        at: TokenId,
    ) -> Result<TemplateArgument<'a>> {
        let expected = match (self.program[template].parameters[earlier.len()].element(), written) {
            (TemplateParameter::Template(wanted), ExplicitArgument::Template(TemplateName::Known(given)))
                if !takes_arguments_of(
                    self.program[given].parameters,
                    self.required_parameters(given),
                    wanted,
                ) =>
            {
                diag::ParameterKind::MatchingTemplate
            }
            (_, ExplicitArgument::Expansion(_))
            | (TemplateParameter::Type, ExplicitArgument::Type(_))
            | (TemplateParameter::Template(_), ExplicitArgument::Template(_))
            | (TemplateParameter::Value(_), ExplicitArgument::Dependent(_)) => {
                return self.unchecked_argument(written);
            }
            (TemplateParameter::Value(_), ExplicitArgument::Value(clause)) => {
                let ty = self.value_parameter_type(template, earlier)?;
                let ty = match self.deduced_parameter_class(template, earlier.len()) {
                    Some(class) => self.deduce_class(class, Some(Initializer::Copy(clause)), at)?,
                    None if self.is_dependent(ty) => Type::AUTO,
                    None => ty,
                };
                return self.value_argument(ty, clause);
            }
            // `T::template X`, which nothing is deduced from.
            (TemplateParameter::Template(_), ExplicitArgument::Type(ty))
                if matches!(self.kind(ty), TypeKind::Member(..)) =>
            {
                return Ok(TemplateArgument::Type(ty));
            }
            (TemplateParameter::Template(_), ExplicitArgument::Type(ty))
                if let Some(own) = self.template_of(ty)
                    && self.sees_injected_name(ty) =>
            {
                return Ok(TemplateArgument::Template(TemplateName::Known(own)));
            }
            (TemplateParameter::Type, _) => diag::ParameterKind::Type,
            (TemplateParameter::Value(_), _) => diag::ParameterKind::Value,
            (TemplateParameter::Template(_) | TemplateParameter::Pack(_), _) => diag::ParameterKind::Template,
        };
        bail!(self, at, diag::TemplateArgumentKind(earlier.len() + 1, template, expected))
    }

    /// Within an instance, or a class derived from it, the name of the class can stand for its template.
    fn sees_injected_name(&self, class: Type) -> bool {
        let Some(class) = self.program.types.record(class) else { return true };
        let mut enclosing =
            self.scopes.outwards(self.context.scope).filter_map(|it| self.record_of_scope(it));
        enclosing.any(|record| self.derives_from(record, class))
    }

    /// How many of a template's parameters come before the first that has a default.
    fn required_parameters(&self, template: TemplateId) -> usize {
        let heads = self.templates[template].declarations.iter().map(|pattern| pattern.head.parameters);
        let required =
            heads.map(|parameters| parameters.iter().take_while(|it| it.default.is_none()).count());
        required.min().unwrap_or_default()
    }

    /// For a template that is itself dependent, and so has no parameters to check against.
    pub(super) fn unchecked_argument(
        &mut self,
        written: ExplicitArgument<'a>,
    ) -> Result<TemplateArgument<'a>> {
        Ok(match written {
            ExplicitArgument::Type(ty) => TemplateArgument::Type(ty),
            ExplicitArgument::Template(name) => TemplateArgument::Template(name),
            ExplicitArgument::Dependent(dependent) => TemplateArgument::Dependent(dependent),
            ExplicitArgument::Value(clause) => self.value_argument(Type::AUTO, clause)?,
            ExplicitArgument::Expansion(&pattern) => {
                TemplateArgument::Expansion(self.program.arena.alloc(self.unchecked_argument(pattern)?))
            }
        })
    }

    pub(super) fn value_parameter_type(
        &mut self,
        template: TemplateId,
        earlier: &[TemplateArgument<'a>],
    ) -> Result<Type> {
        let head = self.templates[template].declarations[0].head;
        match (
            self.program[template].parameters[earlier.len()].element(),
            head.parameters[earlier.len()].kind,
        ) {
            (TemplateParameter::Value(ty), _) if !self.is_dependent(ty) => Ok(ty),
            (_, ast::TemplateParameterKind::Value(parameter)) => {
                self.substituting(head, earlier, |sema| sema.parameter_type(parameter)).map(Type::unqualified)
            }
            _ => unreachable!("the parameter takes a value"),
        }
    }

    /// The class template that stands for the type of a value parameter, as in `template <Text name>`.
    fn deduced_parameter_class(&mut self, template: TemplateId, position: usize) -> Option<TemplateId> {
        let head = self.templates[template].declarations[0].head;
        match (self.program[template].parameters[position].element(), head.parameters[position].kind) {
            (TemplateParameter::Value(Type::AUTO), ast::TemplateParameterKind::Value(parameter)) => {
                self.in_scope(head.scope, |sema| sema.deduced_template(parameter.specifiers))
            }
            _ => None,
        }
    }

    /// [temp.param]: only a class whose parts are all public can be a value parameter's type.
    pub(super) fn check_structural(&mut self, ty: Type, at: TokenId) -> Result<()> {
        let Some(record) = self.element_record(ty) else { return Ok(()) };
        self.require_complete(ty, at, diag::TypeUse::TemplateParameter)?;
        let Record { bases, fields, .. } = &self.program[record];
        let is_open =
            |&id: &FieldId| self.program[id].access == Access::Public && !self.program[id].is_mutable;
        if !fields.iter().all(is_open) || bases.iter().any(|base| base.access != Access::Public) {
            bail!(self, at, diag::NonStructuralType(ty));
        }
        self.subobject_types(record).into_iter().try_for_each(|part| self.check_structural(part, at))
    }

    fn value_argument(&mut self, ty: Type, clause: Clause<'a>) -> Result<TemplateArgument<'a>> {
        let at = clause.at();
        if let Clause::Value(&Expression { kind: ExpressionKind::Integer(value), ty: own, .. }) = clause
            && own == ty
        {
            return Ok(TemplateArgument::Integer(ty, value));
        }
        let (ty, value) = self.unevaluated(|sema| {
            let ty = if sema.has_placeholder(ty) { sema.deduce_placeholder(ty, clause)? } else { ty };
            Ok::<_, Error>((ty, sema.initialize_element(ty, clause)?))
        })?;
        Ok(match self.constant(value, diag::ConstantRole::TemplateArgument)? {
            constant if self.is_record(ty) => {
                self.check_structural(ty, at)?;
                TemplateArgument::Object(ty.unqualified(), self.constant_object(value, constant))
            }
            Constant::Integer(integer) => TemplateArgument::Integer(ty, integer),
            Constant::Float(bits) => TemplateArgument::Float(ty, bits),
            Constant::Zero | Constant::Address(Address { base: AddressBase::Null, offset: 0 }) => {
                TemplateArgument::NullPointer(ty)
            }
            Constant::Address(Address { base: AddressBase::Function(id), offset: 0 }) => {
                TemplateArgument::Function(ty, id)
            }
            Constant::MethodPointer(id) => TemplateArgument::Function(ty, id),
            Constant::FieldPointer(id) => TemplateArgument::Field(ty, id),
            Constant::Address(Address { base: AddressBase::Variable(id), offset: 0 }) => {
                TemplateArgument::Variable(ty, id)
            }
            _ => bail!(self, at, diag::InvalidValueArgument),
        })
    }
}

/// Whether a template with the parameters `given` can be the argument of a template parameter with those `wanted`.
/// The first `required` of `given` have no default.
fn takes_arguments_of<'a>(
    given: &[TemplateParameter<'a>],
    required: usize,
    wanted: &[TemplateParameter<'a>],
) -> bool {
    let kind = |parameter: &TemplateParameter<'a>| std::mem::discriminant(&parameter.element());
    match (given, wanted) {
        (_, [pack @ TemplateParameter::Pack(_), ..]) => {
            given.iter().take(required).all(|it| kind(it) == kind(pack))
        }
        ([pack @ TemplateParameter::Pack(_), ..], _) => wanted.iter().all(|it| kind(it) == kind(pack)),
        ([one, given @ ..], [other, wanted @ ..]) => {
            kind(one) == kind(other) && takes_arguments_of(given, required.saturating_sub(1), wanted)
        }
        (_, [_, ..]) => false,
        _ => required == 0,
    }
}

/// Whether an expansion stands where a template has a parameter that is no pack.
pub(super) fn has_loose_expansion(arguments: &[TemplateArgument<'_>]) -> bool {
    arguments.iter().any(|argument| matches!(argument, TemplateArgument::Expansion(_)))
}

impl TemplateArgument<'_> {
    /// Nothing for a type, a template, or a value that is not known.
    pub(super) fn type_of_value(self) -> Option<Type> {
        match self {
            Self::Integer(ty, _)
            | Self::Float(ty, _)
            | Self::Object(ty, _)
            | Self::NullPointer(ty)
            | Self::Function(ty, _)
            | Self::Variable(ty, _)
            | Self::Field(ty, _) => Some(ty),
            _ => None,
        }
    }
}

impl TemplateParameter<'_> {
    /// What each argument of this parameter is.
    pub(super) fn element(self) -> Self {
        if let Self::Pack(&element) = self { element } else { self }
    }
}

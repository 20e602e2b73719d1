//! The pointers, arrays and functions that a declarator derives from its specifiers' type.

use crate::names::LookupKind;
use crate::prelude::*;
use crate::templates::Expanded;

pub(crate) type Parameters<'a> = &'a [ast::Parameter<'a>];

/// Far above any real object, and low enough that a size in bits fits in 64.
const LARGEST_OBJECT: u64 = 1 << 60;

impl<'a> Sema<'a> {
    pub fn declarator_type(&mut self, base: Type, declarator: &ast::Declarator<'a>) -> Result<Type> {
        self.derive_all(base, declarator.derivations, declarator.at)
    }

    /// The type of what a declarator declares. That of a function leaves out its `noexcept`, which waits.
    pub fn declared_entity_type(&mut self, base: Type, declarator: &ast::Declarator<'a>) -> Result<Type> {
        let Some((&ast::Derivation::Function(suffix), inner)) = declarator.derivations.split_last() else {
            let ty = self.declarator_type(base, declarator)?;
            return Ok(self.with_exceptions(ty, Exceptions::MayThrow));
        };
        let (result, at) = (self.derive_all(base, inner, declarator.at)?, declarator.at);
        let signature = self.in_new_scope(ScopeKind::Prototype, |sema| sema.signature(result, suffix, at))?;
        let ty = self.function_of(signature);
        self.check_type_complexity(ty, at)
    }

    pub fn derive_all(
        &mut self,
        base: Type,
        derivations: &[ast::Derivation<'a>],
        at: TokenId,
    ) -> Result<Type> {
        derivations.iter().try_fold(base, |ty, derivation| {
            self.derive(ty, derivation, at).and_then(|ty| self.check_type_complexity(ty, at))
        })
    }

    fn derive(&mut self, ty: Type, derivation: &ast::Derivation<'a>, at: TokenId) -> Result<Type> {
        let is_reference = self.is_reference(ty);
        match *derivation {
            ast::Derivation::Pointer(_) | ast::Derivation::MemberPointer(..) if is_reference => {
                bail!(self, at, diag::PointerToReference(ty))
            }
            ast::Derivation::Pointer(_) | ast::Derivation::Reference(_) if self.is_qualified_function(ty) => {
                bail!(self, at, diag::PointerToQualifiedFunction(ty))
            }
            ast::Derivation::Pointer(qualifiers) => Ok(self.program.types.pointer_to(ty).with(qualifiers)),
            ast::Derivation::Reference(_) if ty.is_void() => {
                bail!(self, at, diag::ReferenceToVoid)
            }
            ast::Derivation::Reference(kind) => Ok(self.program.types.reference_to(ty, kind)),
            ast::Derivation::MemberPointer(class, qualifiers) => {
                Ok(self.member_pointer(class, ty, at)?.with(qualifiers))
            }
            ast::Derivation::Array(length, _) => self.array_type(ty, length, at),
            ast::Derivation::Function(suffix) => self.in_new_scope(ScopeKind::Prototype, |sema| {
                let signature = sema.signature(ty, suffix, at)?;
                let exceptions = sema.exceptions_of_type(suffix.exceptions)?;
                Ok(sema.function_of(Signature { exceptions, ..signature }))
            }),
        }
    }

    /// The class need not be complete.
    fn member_pointer(&mut self, class: ast::Qualifier<'a>, member: Type, at: TokenId) -> Result<Type> {
        let name = class
            .segments
            .split_last()
            .map(|(&last, segments)| ast::Name { qualifier: ast::Qualifier { segments, ..class }, last });
        let class = name.map(|name| self.named_type(&name)).transpose()?;
        let Some(class) = class.filter(|&ty| self.is_record(ty) || self.is_dependent(ty)) else {
            bail!(self, at, diag::MemberPointerIntoNonClass)
        };
        if member.is_void() {
            bail!(self, at, diag::MemberPointerToVoid);
        }
        Ok(self.program.types.intern(TypeKind::MemberPointer { class: class.unqualified(), member }))
    }

    fn array_type(
        &mut self,
        element: Type,
        length: Option<&'a ast::Expression<'a>>,
        at: TokenId,
    ) -> Result<Type> {
        let is_unbounded = matches!(self.kind(element), TypeKind::Array(_, Extent::Unknown))
            && self.context.errors.is_substitution();
        if self.is_reference(element) || self.is_function(element) || element.is_void() || is_unbounded {
            bail!(self, at, diag::InvalidArrayElement(element));
        }
        let extent = match length {
            Some(length) => self.extent(length)?,
            None => Extent::Unknown,
        };
        let ty = self.program.types.array_of(element, extent);
        if let (Extent::Known(length), Some(layout)) = (extent, self.program.layout_of(element))
            && length.saturating_mul(layout.size) > LARGEST_OBJECT
        {
            bail!(self, at, diag::ArrayTooLarge(length));
        }
        Ok(ty)
    }

    fn extent(&mut self, syntax: &'a ast::Expression<'a>) -> Result<Extent<'a>> {
        let length = match self.expression(syntax) {
            Err(Error::Dependent) => {
                let dependent = self.dependent_expression(syntax)?;
                return Ok(Extent::Dependent(self.alloc(dependent)));
            }
            length => self.integral_value(length?)?,
        };
        let length =
            match (crate::evaluate::evaluate(self, length).ok(), self.scopes[self.context.scope].kind) {
                (Some(Constant::Integer(length)), _) => length,
                // The definition reads its parameters again, and then the lengths have values.
                (_, ScopeKind::Prototype) => return Ok(Extent::Unknown),
                (_, ScopeKind::Block | ScopeKind::Function(_)) => {
                    let length = self.convert_arithmetic(length, Type::SIZE);
                    return Ok(Extent::Variable(self.hidden_variable(Type::SIZE, length)));
                }
                _ => self.integer_of(length, diag::ConstantRole::ArraySize)?,
            };
        match u64::try_from(length) {
            Ok(0) if self.context.errors.is_substitution() => bail!(self, syntax.at, diag::ZeroArraySize),
            Ok(length) => Ok(Extent::Known(length)),
            Err(_) => bail!(self, syntax.at, diag::NegativeArraySize),
        }
    }

    fn exceptions_of_type(&mut self, syntax: ast::ExceptionSpecifier<'a>) -> Result<Exceptions<'a>> {
        Ok(match syntax {
            _ if self.program.unit.standard.year() < 2017 => Exceptions::MayThrow,
            ast::ExceptionSpecifier::None | ast::ExceptionSpecifier::Only(_) => Exceptions::MayThrow,
            ast::ExceptionSpecifier::Never => Exceptions::Never,
            ast::ExceptionSpecifier::NeverIf(condition) => {
                match self.constant_condition(condition, diag::ConstantRole::Noexcept) {
                    Ok(true) => Exceptions::Never,
                    Ok(false) => Exceptions::MayThrow,
                    Err(Error::Dependent) => {
                        Exceptions::NeverIf(self.program.arena.alloc(self.dependent_expression(condition)?))
                    }
                    Err(error) => return Err(error),
                }
            }
        })
    }

    /// Binds the parameters in the current scope, for an expression that stands in the function's declarator.
    pub fn declare_prototype_parameters(&mut self, suffix: &'a ast::FunctionSuffix<'a>) -> Result<()> {
        for (position, parameter) in (0..).zip(self.parameters_of(suffix)) {
            self.declare_parameter(parameter, |_, ty| Ok(Entity::PrototypeParameter(position, ty.item)))?;
        }
        Ok(())
    }

    fn signature(
        &mut self,
        result: Type,
        suffix: &'a ast::FunctionSuffix<'a>,
        at: TokenId,
    ) -> Result<Signature<'a>> {
        let mut parameters = SmallVec::<[Type; 8]>::new();
        for parameter in self.parameters_of(suffix) {
            self.declare_parameter(parameter, |sema, Expanded { item: ty, is_open }| {
                if sema.has_placeholder(ty) {
                    let error = sema.error(parameter.specifiers.at, diag::AutoParameter);
                    return Err(error);
                }
                let entity = Entity::PrototypeParameter(parameters.len() as u32, ty);
                let ty =
                    if suffix.is_old_style { sema.passed_without_prototype(ty) } else { ty.unqualified() };
                parameters.push(if is_open {
                    sema.program.types.intern(TypeKind::Expansion(ty))
                } else {
                    ty
                });
                Ok(entity)
            })?;
        }
        let result = match suffix.trailing_result {
            Some(trailing) => self.trailing_result(trailing, suffix.qualifiers)?,
            None => result,
        };
        if self.is_array(result) || self.is_function(result) {
            bail!(self, at, diag::InvalidReturnType(result));
        }
        let lacks_comma = suffix.parameters.last().is_some_and(|last| self.ends_with_c_ellipsis(last));
        let arity = match suffix.is_variadic || lacks_comma {
            true => Arity::Variadic,
            false if self.is_c() && suffix.parameters.is_empty() => Arity::Unspecified,
            false => Arity::Fixed,
        };
        let parameters = self.alloc_slice(&parameters);
        let (qualifiers, reference) = (suffix.qualifiers.without(Qualifiers::RESTRICT), suffix.reference);
        Ok(Signature { arity, qualifiers, reference, ..Signature::new(result, parameters) })
    }

    pub fn passed_without_prototype(&self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Float(FloatKind::Float) => Type::DOUBLE,
            _ => self.promoted(ty),
        }
    }

    pub fn function_of(&mut self, signature: Signature<'a>) -> Type {
        self.program.types.intern(TypeKind::Function(self.alloc(signature)))
    }

    /// Binds a parameter's name to the entity that `declare` makes for it, or for each element of a pack.
    pub fn declare_parameter(
        &mut self,
        parameter: &'a ast::Parameter<'a>,
        mut declare: impl FnMut(&mut Self, Expanded<Type>) -> Result<Entity<'a>>,
    ) -> Result<()> {
        let at = parameter.declarator.at;
        let entity = if parameter.declarator.is_pack && !self.ends_with_c_ellipsis(parameter) {
            let types = self.expand(at, |sema| sema.parameter_type(parameter))?;
            let elements = self.map_slice(&types, |sema, ty| {
                Ok(Expanded { item: declare(sema, ty)?, is_open: ty.is_open })
            })?;
            self.pack_of(ast::NameKind::Value, elements)
        } else {
            let item = self.parameter_type(parameter)?;
            declare(self, Expanded { item, is_open: false })?
        };
        parameter
            .declarator
            .identifier()
            .map_or(Ok(()), |name| self.declare_name(self.context.scope, name, entity, at))
    }

    /// [dcl.fct]: `f(T...)` is `f(T, ...)` if `T` holds no pack, in which case it is a type without an expansion.
    fn ends_with_c_ellipsis(&mut self, parameter: &'a ast::Parameter<'a>) -> bool {
        let alone = Context { expansion: None, errors: ErrorMode::Probe, ..self.context };
        parameter.declarator.is_pack
            && parameter.declarator.name.is_none()
            && self
                .in_context(alone, |sema| sema.parameter_type(parameter))
                .is_ok_and(|ty| !self.has_placeholder(ty))
    }

    /// In a function's parameter, `auto` is a template parameter.
    fn parameter_base(&mut self, specifiers: &'a ast::Specifiers<'a>) -> Result<Type> {
        if let ast::TypeSpecifier::Auto = specifiers.ty
            && let [Entity::Alias(ty)] =
                self.lookup(Key::Invented(specifiers.at), specifiers.at, LookupKind::Anything)?[..]
        {
            return Ok(self.add_qualifiers(ty, specifiers.qualifiers));
        }
        self.specifier_type(specifiers)
    }

    fn trailing_result(&mut self, trailing: &'a ast::TypeId<'a>, qualifiers: Qualifiers) -> Result<Type> {
        let object = self.object_of_declarator(qualifiers);
        self.in_context(Context { object, ..self.context }, |sema| sema.type_id(trailing))
    }

    /// The type of `*this` after the parameters of a method with these qualifiers.
    pub fn object_of_declarator(&self, qualifiers: Qualifiers) -> Option<Type> {
        match self.scopes[self.context.scope].owner {
            Owner::Record(record) => match &self.records[record].closure {
                Some(closure) => closure.outer.object,
                None => Some(self.program[record].ty.with(qualifiers)),
            },
            _ => self.context.object,
        }
    }

    /// The parameters that a list declares: none, for `(void)`.
    pub fn parameters_of(&mut self, suffix: &'a ast::FunctionSuffix<'a>) -> Parameters<'a> {
        let [only] = suffix.parameters else { return suffix.parameters };
        let is_bare = only.declarator.name.is_none() && only.declarator.derivations.is_empty();
        let is_void = match only.specifiers.ty {
            ast::TypeSpecifier::Void => true,
            // A template's parameter could be `void` here, which is an error.
            ast::TypeSpecifier::Named(name) if is_bare && !self.scopes[self.context.scope].is_templated => {
                self.named_type(name).is_ok_and(Type::is_void)
            }
            _ => false,
        };
        if is_bare && is_void { &[] } else { suffix.parameters }
    }

    /// The parameter's type within the function: decayed, but with its qualifiers.
    pub fn parameter_type(&mut self, parameter: &'a ast::Parameter<'a>) -> Result<Type> {
        let declarator = &parameter.declarator;
        let base = self.parameter_base(parameter.specifiers)?;
        let ty = match declarator.derivations.split_last() {
            Some((&ast::Derivation::Array(_, qualifiers), inner)) => {
                let element = self.derive_all(base, inner, declarator.at)?;
                self.derive(element, &ast::Derivation::Pointer(qualifiers), declarator.at)?
            }
            _ => self.declarator_type(base, declarator)?,
        };
        if ty.is_void() {
            bail!(self, declarator.at, diag::VoidParameter);
        }
        let ty = self.attributed_type(ty, &[parameter.specifiers.attributes, declarator.attributes])?;
        Ok(self.decayed(ty))
    }
}

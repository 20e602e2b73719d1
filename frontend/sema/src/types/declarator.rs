//! The pointers, arrays and functions that a declarator derives from its specifiers' type.

use crate::names::Interest;
use crate::prelude::*;
use crate::templates::Expanded;

pub(crate) type Parameters<'a> = &'a [ast::Parameter<'a>];

/// Far above any real object, and low enough that a size in bits fits in 64.
const LARGEST_OBJECT: u64 = 1 << 60;

impl<'a> Sema<'a> {
    pub fn declarator_type(&mut self, base: Type, declarator: &ast::Declarator<'a>) -> Result<Type> {
        self.derive_all(base, declarator.derivations, declarator.at)
    }

    pub fn derive_all(
        &mut self,
        base: Type,
        derivations: &[ast::Derivation<'a>],
        at: TokenId,
    ) -> Result<Type> {
        derivations.iter().try_fold(base, |ty, derivation| {
            self.derive(ty, derivation, at).and_then(|ty| self.bounded(ty, at))
        })
    }

    fn derive(&mut self, ty: Type, derivation: &ast::Derivation<'a>, at: TokenId) -> Result<Type> {
        let is_reference = self.is_reference(ty);
        match *derivation {
            ast::Derivation::Pointer(_) | ast::Derivation::MemberPointer(..) if is_reference => {
                bail!(self, at, "cannot form a pointer to the reference type {}", self.quoted(ty))
            }
            ast::Derivation::Pointer(qualifiers) => Ok(self.program.types.pointer_to(ty).with(qualifiers)),
            ast::Derivation::Reference(_) if ty.is_void() => {
                bail!(self, at, "cannot form a reference to 'void'")
            }
            ast::Derivation::Reference(kind) => Ok(self.program.types.reference_to(ty, kind)),
            ast::Derivation::MemberPointer(class, qualifiers) => {
                Ok(self.member_pointer(class, ty, at)?.with(qualifiers))
            }
            ast::Derivation::Array(length, _) => self.array_type(ty, length, at),
            ast::Derivation::Function(suffix) => {
                self.in_new_scope(ScopeKind::Prototype, |sema| sema.function_type(ty, suffix, at))
            }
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
            bail!(self, at, "a pointer to member must point into a class")
        };
        Ok(self.program.types.intern(TypeKind::MemberPointer { class: class.unqualified(), member }))
    }

    fn array_type(
        &mut self,
        element: Type,
        length: Option<&'a ast::Expression<'a>>,
        at: TokenId,
    ) -> Result<Type> {
        if self.is_reference(element) || self.is_function(element) || element.is_void() {
            bail!(self, at, "cannot form an array of {}", self.quoted(element));
        }
        let extent = match length {
            Some(length) => self.extent(length)?,
            None => Extent::Unknown,
        };
        let ty = self.program.types.array_of(element, extent);
        if let (Extent::Known(length), Some(layout)) = (extent, self.program.layout_of(element))
            && length.saturating_mul(layout.size) > LARGEST_OBJECT
        {
            bail!(self, at, "array is too large ({length} elements)");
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
        let length = match (self.fold(length), self.scopes[self.context.scope].kind) {
            (Some(Constant::Integer(length)), _) => length,
            // The definition reads its parameters again, and then the lengths have values.
            (_, ScopeKind::Prototype) => return Ok(Extent::Unknown),
            (_, ScopeKind::Block | ScopeKind::Function(_)) => {
                let length = self.convert_arithmetic(length, Type::SIZE);
                return Ok(Extent::Variable(self.hidden_variable(Type::SIZE, length)));
            }
            _ => self.integer_of(length, "the size of this array")?,
        };
        match u64::try_from(length) {
            Ok(0) if self.is_trying_template() => bail!(self, syntax.at, "array size is zero"),
            Ok(length) => Ok(Extent::Known(length)),
            Err(_) => bail!(self, syntax.at, "array size is negative"),
        }
    }

    fn function_type(
        &mut self,
        result: Type,
        suffix: &'a ast::FunctionSuffix<'a>,
        at: TokenId,
    ) -> Result<Type> {
        let mut parameters = SmallVec::<[Type; 8]>::new();
        for parameter in self.parameters_of(suffix) {
            self.declare_parameter(parameter, |sema, Expanded { item: ty, is_open }| {
                if sema.has_placeholder(ty) {
                    let error =
                        sema.error(parameter.specifiers.at, "C++20's 'auto' parameters are not supported");
                    return Err(error.with_help("make the function a template"));
                }
                let entity = Entity::PrototypeParameter(parameters.len() as u32, ty);
                let ty = ty.unqualified();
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
            bail!(self, at, "a function cannot return {}", self.quoted(result));
        }
        let arity = match suffix.is_variadic {
            true => Arity::Variadic,
            false if self.is_c() && suffix.parameters.is_empty() => Arity::Unspecified,
            false => Arity::Fixed,
        };
        let parameters = self.alloc_slice(&parameters);
        let (qualifiers, reference) = (suffix.qualifiers.without(Qualifiers::RESTRICT), suffix.reference);
        Ok(self.function_of(Signature { result, parameters, arity, qualifiers, reference }))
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
        let entity = if parameter.declarator.is_pack {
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

    /// In a lambda's parameter, `auto` is a template parameter.
    fn parameter_base(&mut self, specifiers: &'a ast::Specifiers<'a>) -> Result<Type> {
        if let ast::TypeSpecifier::Auto = specifiers.ty
            && let [Entity::Alias(ty)] =
                self.lookup(Key::Invented(specifiers.at), specifiers.at, Interest::Anything)?[..]
        {
            return Ok(self.qualified(ty, specifiers.qualifiers));
        }
        self.specifier_type(specifiers)
    }

    fn trailing_result(&mut self, trailing: &'a ast::TypeId<'a>, qualifiers: Qualifiers) -> Result<Type> {
        let object = match self.scopes[self.context.scope].owner {
            Owner::Record(record) if self.records[record].closure.is_none() => {
                Some(self.program[record].ty.with(qualifiers))
            }
            _ => self.context.object,
        };
        self.in_context(Context { object, ..self.context }, |sema| sema.type_id(trailing))
    }

    /// The parameters that a list declares: none, for `(void)`.
    pub fn parameters_of(&mut self, suffix: &'a ast::FunctionSuffix<'a>) -> Parameters<'a> {
        let [only] = suffix.parameters else { return suffix.parameters };
        let is_bare = only.declarator.name.is_none() && only.declarator.derivations.is_empty();
        let is_void = match only.specifiers.ty {
            ast::TypeSpecifier::Void => true,
            // In C++ a template's parameter could be `void` here, which is an error.
            ast::TypeSpecifier::Named(name) if is_bare && self.is_c() => {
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
            bail!(self, declarator.at, "a parameter may not have 'void' type");
        }
        Ok(self.decayed(ty))
    }
}

//! Enumerations.

use crate::names::{LookupKind, NestedName};
use crate::prelude::*;

/// The definition of a scoped enumeration in a class's instance, which waits until an enumerator is looked up.
pub(crate) struct WaitingEnum<'a> {
    scope: ScopeId,
    syntax: &'a ast::EnumSpecifier<'a>,
}

impl<'a> Sema<'a> {
    pub fn enum_type(&mut self, syntax: &'a ast::EnumSpecifier<'a>) -> Result<Type> {
        let is_reference = syntax.enumerators.is_none() && syntax.underlying.is_none() && !syntax.is_scoped;
        if let Some(name) = syntax.name.filter(|_| is_reference)
            && let Some(&entity) = self.lookup_name(name, LookupKind::Tags)?.first()
        {
            return self.type_named(entity, &name.last);
        }
        let fixed = match syntax.underlying {
            Some(specifiers) => Some(self.specifier_type(specifiers)?.unqualified()),
            None => syntax.is_scoped.then_some(Type::INT),
        };
        if let Some(fixed) = fixed.filter(|&fixed| !self.is_integral(fixed) || self.is_enum(fixed)) {
            bail!(self, syntax.at, diag::InvalidUnderlyingType(fixed));
        }
        let id = self.declare_enum(syntax, fixed)?;
        let is_qualified = syntax.name.is_some_and(|name| !name.qualifier.is_empty());
        let can_wait = syntax.is_scoped && !is_qualified && self.is_templated(self.program[id].name.owner);
        if syntax.enumerators.is_some() {
            // A specialisation replaces the definition that waits. Anything else conflicts with it.
            match self.waiting_enums.remove(&id).filter(|_| !is_qualified) {
                Some(_) => {
                    let Enum { ty, at, .. } = self.program[id];
                    return Err(self.conflict(syntax.at, diag::EnumRedefinition(ty), at));
                }
                None if can_wait => {
                    self.waiting_enums.insert(id, WaitingEnum { scope: self.context.scope, syntax });
                }
                None => self.define_enum(id, syntax, fixed)?,
            }
        }
        self.check_enum_attributes(id, syntax.attributes)?;
        Ok(self.program[id].ty)
    }

    /// The scope of the enumerators, which are instantiated now if they have waited.
    pub fn enum_scope(&mut self, id: EnumId) -> ScopeId {
        let Enum { name, underlying, .. } = self.program[id];
        if let Some(WaitingEnum { scope, syntax }) = self.waiting_enums.remove(&id) {
            self.switch_context(scope, |sema| {
                let defined = sema.define_enum(id, syntax, Some(underlying));
                sema.recover(defined)
            });
        } else if let TagSpelling::Named(word) = name.spelling
            && self.scopes[self.scopes.of_enum[id]].words().next().is_none()
        {
            self.apply_member_definitions(name.owner, Key::Word(word));
        }
        self.scopes.of_enum[id]
    }

    fn declare_enum(&mut self, syntax: &'a ast::EnumSpecifier<'a>, fixed: Option<Type>) -> Result<EnumId> {
        let at = syntax.name.map_or(syntax.at, |name| name.last.at);
        if let Some(previous) = syntax.name.map(|name| self.previous_tag(name)).transpose()?.flatten() {
            let TypeKind::Enum(id) = self.kind(previous) else {
                bail!(self, at, diag::NotDeclaredAsEnum(previous));
            };
            return Ok(id);
        }
        let (word, scope) = (syntax.name.and_then(ast::Name::as_identifier), self.tag_scope());
        let name =
            self.tag_name(word.map_or(TagSpelling::Unnamed, TagSpelling::Named), self.scopes[scope].owner);
        let ty = self.program.types.intern(TypeKind::Enum(self.program.enums.next_key()));
        if let Some(word) = word {
            self.scopes.bind(scope, Key::Word(word), Entity::Tag(ty), at);
        }
        let own_scope = self.scopes.open(self.context.scope, ScopeKind::Enum);
        self.scopes.of_enum.push(own_scope);
        let underlying = fixed.unwrap_or(Type::UNSIGNED);
        let promoted = self.promoted(underlying);
        Ok(self.program.enums.push(Enum {
            name,
            at,
            ty,
            is_scoped: syntax.is_scoped,
            has_fixed_type: fixed.is_some(),
            underlying,
            promoted,
            enumerators: [0; 2],
        }))
    }

    fn define_enum(
        &mut self,
        id: EnumId,
        syntax: &'a ast::EnumSpecifier<'a>,
        fixed: Option<Type>,
    ) -> Result<()> {
        let (mut scope, ty) = (self.scopes.of_enum[id], self.program[id].ty);
        if self.scopes[scope].words().next().is_some() {
            return Err(self.conflict(syntax.at, diag::EnumRedefinition(ty), self.program[id].at));
        }
        let mut home = self.tag_scope();
        if let Some(name) = syntax.name
            && let Some(NestedName::Scope(named)) = self.nested_name(name.qualifier)?
        {
            // The values may use the parameters of the template head before this definition.
            let around = self.scopes.enter(named, self.context.scope);
            (home, scope) = (named, self.scopes.open(around, ScopeKind::Enum));
            self.scopes.of_enum[id] = scope;
        }
        let enumerators = syntax.enumerators.unwrap_or_default();
        let is_packed = self.attributes(&[syntax.attributes])?.is_packed;
        let mut values = Vec::with_capacity(enumerators.len());
        for enumerator in enumerators {
            let next = values.last().map_or(0, |last: &i128| last.wrapping_add(1));
            let value = self.in_scope(scope, |sema| sema.enumerator(enumerator, next, fixed));
            values.push(self.recover(value).unwrap_or(next));
        }
        if fixed.is_none() {
            (self.program[id].underlying, self.program[id].promoted) =
                self.enum_representation(&values, is_packed);
        }
        let first = self.program.enumerators.len() as u32;
        self.program[id].enumerators = [first, first + enumerators.len() as u32];
        for (enumerator, value) in enumerators.iter().zip(values) {
            self.program.enumerators.push((enumerator.name, value));
            let ty = if self.is_c() && i32::try_from(value).is_ok() { Type::INT } else { ty };
            let entity = Entity::Value(self.alloc(TemplateArgument::Integer(ty, value)));
            self.scopes.rebind(scope, Key::Word(enumerator.name), entity);
            if !syntax.is_scoped {
                let declared = self.declare_name(home, enumerator.name, entity, enumerator.at);
                self.recover(declared);
            }
        }
        Ok(())
    }

    /// Until the closing brace, an enumerator has the type of its own value.
    fn enumerator(&mut self, syntax: &ast::Enumerator<'a>, next: i128, fixed: Option<Type>) -> Result<i128> {
        let (value, own_type) = match syntax.value {
            Some(value) => self.unevaluated(|sema| {
                let value = sema.expression(value)?;
                let value = sema.integral_value(value)?;
                Ok::<_, Error>((
                    sema.integer_of(value, diag::ConstantRole::Enumerator)?,
                    sema.promoted(value.ty),
                ))
            })?,
            None => (next, self.enum_representation(&[next], false).1),
        };
        let ty = fixed.unwrap_or(own_type);
        let entity = Entity::Value(self.alloc(TemplateArgument::Integer(ty, value)));
        self.declare_name(self.context.scope, syntax.name, entity, syntax.at)?;
        if !self.program.integer_shape(ty).is_some_and(|shape| shape.holds(value)) {
            bail!(self, syntax.at, diag::EnumeratorOutOfRange(value, ty));
        }
        Ok(value)
    }

    /// The underlying and the promoted type of an enumeration that does not state its own.
    fn enum_representation(&self, values: &[i128], is_packed: bool) -> (Type, Type) {
        use IntegerKind::*;
        let first_to_hold = |kinds: &[IntegerKind]| {
            let holds_all =
                |&kind: &IntegerKind| values.iter().all(|&value| IntegerShape::of(kind).holds(value));
            Type::integer(kinds.iter().copied().find(holds_all).unwrap_or(Int128))
        };
        let kinds = [UnsignedChar, SignedChar, UnsignedShort, Short, UnsignedInt, Int, UnsignedLong, Long];
        let underlying = first_to_hold(&kinds[if is_packed { 0 } else { 4 }..]);
        let promoted = first_to_hold(&[Int, UnsignedInt, Long, UnsignedLong]);
        (underlying, if self.is_c() { self.promoted(underlying) } else { promoted })
    }
}

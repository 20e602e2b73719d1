//! Declarations that follow `template <...>`.

use super::{Head, MemberDefinition, Partial, Pattern, TemplateFacts};
use crate::declarations::Declared;
use crate::names::{EVERYWHERE, Friend, HIDDEN, LookupKind, NestedName};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn template_declaration(
        &mut self,
        syntax: &'a [ast::TemplateParameter<'a>],
        at: TokenId,
        cursor: &mut TokenRange,
    ) -> Result<()> {
        let requires = self.parser.requires_clause(cursor);
        let head = Head { scope: self.context.scope, parameters: syntax, requires };
        self.scopes.last_template_head = at;
        self.in_new_scope(ScopeKind::TemplateParameters, |sema| {
            let parameters = sema.declare_template_parameters(syntax, 0);
            let parameters = sema.recover(parameters).ok_or(Error::Reported);
            let record = sema.record_of_scope(sema.declaring_scope());
            if record.is_none()
                && let Some(member) = sema.parser.clone().dependent_member(cursor, sema)
            {
                return parameters.and_then(|_| sema.add_member_definition(head, member.name, member.range));
            }
            let declaration = sema.parse_declaration(cursor)?;
            let access = record.map_or(Access::Public, |record| sema.records[record].access);
            let pattern = Pattern { head, declaration, access };
            let result = parameters.and_then(|parameters| sema.declare_with_invented(pattern, parameters));
            result.inspect_err(|_| sema.abandon_pattern(pattern))
        })
    }

    /// A function template that has no `template` before it: a generic lambda's call operator, or a function with
    /// `auto` parameters.
    pub fn declare_abbreviated_template(
        &mut self,
        parameters: &'a [ast::TemplateParameter<'a>],
        requires: Option<TokenRange>,
        declaration: &'a ast::Declaration<'a>,
    ) -> Result<()> {
        let record = self.record_of_scope(self.declaring_scope());
        let pattern = Pattern {
            head: Head { scope: self.context.scope, parameters, requires },
            declaration,
            access: record.map_or(Access::Public, |record| self.records[record].access),
        };
        self.in_new_scope(ScopeKind::TemplateParameters, |sema| {
            let parameters = sema.declare_template_parameters(parameters, 0)?;
            sema.declare_with_invented(pattern, parameters)
        })
    }

    /// Adds a template parameter for each `auto` among the function's parameters, and declares the template.
    fn declare_with_invented(
        &mut self,
        mut pattern: Pattern<'a>,
        written: &'a [TemplateParameter<'a>],
    ) -> Result<()> {
        let invented = invented_parameters(pattern.declaration);
        if invented.is_empty() {
            return self.declare_pattern(pattern, written);
        }
        let invented = self.alloc_slice(&invented);
        let more = self.declare_template_parameters(invented, written.len())?;
        pattern.head.parameters = self.alloc_slice(&[pattern.head.parameters, invented].concat());
        self.declare_pattern(pattern, self.alloc_slice(&[written, more].concat()))
    }

    /// Binds each parameter in the current scope to a dependent stand-in. They are numbered from `first`.
    pub(super) fn declare_template_parameters(
        &mut self,
        syntax: &'a [ast::TemplateParameter<'a>],
        first: usize,
    ) -> Result<&'a [TemplateParameter<'a>]> {
        self.scopes.note_stand_ins(self.context.scope);
        let mut parameters = Vec::with_capacity(syntax.len());
        for (index, parameter) in (first as u32..).zip(syntax) {
            let mut stand_in = match parameter.kind {
                ast::TemplateParameterKind::Type => {
                    TemplateArgument::Type(self.program.types.intern(TypeKind::Parameter(index)))
                }
                ast::TemplateParameterKind::Value(_) => {
                    TemplateArgument::Dependent(self.alloc(Dependent::Parameter(index)))
                }
                ast::TemplateParameterKind::Template(_) => {
                    TemplateArgument::Template(TemplateName::Parameter(index))
                }
            };
            self.note_parameter_defaults(parameter);
            let mut declared = self.template_parameter(parameter);
            if parameter.is_pack {
                stand_in = TemplateArgument::Pack(
                    self.alloc_slice(&[TemplateArgument::Expansion(self.alloc(stand_in))]),
                );
                declared = declared.map(|element| TemplateParameter::Pack(self.alloc(element)));
            }
            parameters.push(declared);
            self.bind_parameter(self.context.scope, parameter, stand_in);
        }
        Ok(self.alloc_slice(&parameters.into_iter().collect::<Result<Vec<_>>>()?))
    }

    fn template_parameter(
        &mut self,
        syntax: &'a ast::TemplateParameter<'a>,
    ) -> Result<TemplateParameter<'a>> {
        Ok(match syntax.kind {
            ast::TemplateParameterKind::Type => TemplateParameter::Type,
            ast::TemplateParameterKind::Value(parameter) => {
                let ty = match self.is_cxx20() && self.deduced_template(parameter.specifiers).is_some() {
                    true => Type::AUTO,
                    false => self.parameter_type(parameter)?.unqualified(),
                };
                if (self.is_float(ty) || self.is_record(ty)) && !self.is_cxx20() {
                    bail!(self, syntax.at, diag::ValueParameterType(ty));
                }
                self.check_structural(ty, syntax.at)?;
                TemplateParameter::Value(ty)
            }
            ast::TemplateParameterKind::Template(inner) => {
                TemplateParameter::Template(self.in_new_scope(ScopeKind::TemplateParameters, |sema| {
                    sema.declare_template_parameters(inner, 0)
                })?)
            }
        })
    }

    fn abandon_pattern(&mut self, pattern: Pattern<'a>) {
        let name = match (pattern.declaration.kind, pattern.record(), pattern.declarator()) {
            (_, _, Some((specifiers, syntax))) => {
                return self.abandon_declarator(specifiers, &syntax.declarator);
            }
            (ast::DeclarationKind::Alias(name, _) | ast::DeclarationKind::Concept(name, _), ..) => Some(name),
            (_, record, _) => record.and_then(|record| record.name?.as_identifier()),
        };
        if let Some(name) = name {
            self.declare_invalid(name, pattern.declaration.at);
        }
    }

    fn declare_pattern(
        &mut self,
        pattern: Pattern<'a>,
        parameters: &'a [TemplateParameter<'a>],
    ) -> Result<()> {
        let at = pattern.declaration.at;
        match (
            pattern.declaration.kind,
            pattern.record().and_then(|record| record.name),
            pattern.declarator(),
        ) {
            (ast::DeclarationKind::Alias(name, aliased), ..) => {
                self.refuse_aligned_alias_template(aliased)?;
                let (home, key) = (self.declaring_scope(), Key::Word(name));
                let id = self.add_template(pattern, parameters, TemplateKind::Alias, (home, key), at);
                // The name comes into scope only after the type, which may use an outer template of that name.
                self.declare_name(
                    home,
                    name,
                    Entity::TypeTemplate(TemplateName::Known(id)),
                    aliased.declarator.at,
                )
            }
            (ast::DeclarationKind::Concept(name, _), ..) => {
                let home = self.declaring_scope();
                let id = self.add_template(
                    pattern,
                    parameters,
                    TemplateKind::Concept,
                    (home, Key::Word(name)),
                    at,
                );
                self.declare_name(home, name, Entity::Concept(id), at)
            }
            (ast::DeclarationKind::Simple(specifiers, _), Some(name), _) => {
                if specifiers.is_friend
                    && let Some(friend) = self.existing_friend_template(name)?
                {
                    self.befriend(Friend::Template(friend));
                    return Ok(());
                }
                let (home, _) = self.declaration_scopes(specifiers, name)?;
                let id = self.declare_named(pattern, parameters, TemplateKind::Class, home, name)?;
                if specifiers.is_friend {
                    self.befriend(Friend::Template(id));
                }
                Ok(())
            }
            (_, _, Some((specifiers, syntax))) => {
                if specifiers.is_friend
                    && let Some(class) = self.template_of_friend_member(&syntax.declarator)?
                {
                    self.befriend(Friend::Template(class));
                    return Ok(());
                }
                let base = self.declaration_base(specifiers, std::slice::from_ref(syntax))?;
                let declared = self.analyze_declarator(specifiers, base, syntax)?;
                match self.is_function(declared.ty) {
                    true => self.declare_function_template(pattern, parameters, &declared),
                    false => self
                        .declare_named(
                            pattern,
                            parameters,
                            TemplateKind::Variable,
                            declared.home,
                            declared.name,
                        )
                        .map(drop),
                }
            }
            _ => bail!(self, at, diag::InvalidTemplateDeclaration),
        }
    }

    /// The class template that `template <class T> friend class name;` means, if one is declared already. For a
    /// member of a dependent class, that class's template stands in.
    fn existing_friend_template(&mut self, name: &'a ast::Name<'a>) -> Result<Option<TemplateId>> {
        if let Some(NestedName::Dependent(class)) = self.nested_name(name.qualifier)? {
            return Ok(self.outermost_template(class));
        }
        let found = match self.lookup_name(name, LookupKind::Tags)?[..] {
            [Entity::TypeTemplate(TemplateName::Known(id))] => Some(id),
            [Entity::Tag(ty)] => self.template_of(ty),
            _ => None,
        };
        // An unqualified name is not looked for beyond the innermost namespace.
        let namespace = self.scopes[self.enclosing_namespace()].owner;
        let is_near = |&id: &TemplateId| {
            std::iter::successors(Some(self.program[id].owner), |&it| self.program.parent(it))
                .any(|it| it == namespace)
        };
        Ok(found.filter(|id| !name.qualifier.is_empty() || is_near(id)))
    }

    /// The `X` of `template <class T> friend void X<T>::f();`.
    fn template_of_friend_member(&mut self, declarator: &ast::Declarator<'a>) -> Result<Option<TemplateId>> {
        match declarator.name.map(|name| self.nested_name(name.qualifier)).transpose()?.flatten() {
            Some(NestedName::Dependent(class)) => Ok(self.outermost_template(class)),
            _ => Ok(None),
        }
    }

    fn outermost_template(&self, class: Type) -> Option<TemplateId> {
        match self.kind(class) {
            TypeKind::Specialization(TemplateName::Known(template), _) => Some(template),
            TypeKind::Member(outer, _) => self.outermost_template(outer),
            _ => None,
        }
    }

    fn add_template(
        &mut self,
        pattern: Pattern<'a>,
        parameters: &'a [TemplateParameter<'a>],
        kind: TemplateKind,
        (home, key): (ScopeId, Key),
        at: TokenId,
    ) -> TemplateId {
        self.templates.push(TemplateFacts {
            declarations: vec![pattern],
            partials: Vec::new(),
            members: FxHashMap::default(),
            guides: None,
            space: ExecutionSpace::Host,
            is_explicit: false,
        });
        self.program.templates.push(Template {
            name: key.function_name(),
            owner: self.scopes[home].owner,
            at,
            kind,
            parameters,
            constraints: None,
        })
    }

    fn redeclare_template(
        &mut self,
        id: TemplateId,
        pattern: Pattern<'a>,
        key: Key,
        at: TokenId,
    ) -> Result<()> {
        if pattern.is_definition() {
            // A member template that is specialised for one instance of its class has that definition alone.
            let is_general = |it: Pattern<'a>| self.scopes[it.head.scope].is_templated;
            match self.templates[id].definition().map(|earlier| (is_general(earlier), is_general(pattern))) {
                None | Some((true, false)) => {}
                Some((false, true)) => return Ok(()),
                Some(_) => return Err(self.redefinition(key, at, self.program[id].at)),
            }
            self.program[id].at = at;
        }
        self.templates[id].declarations.push(pattern);
        Ok(())
    }

    /// A class or variable template, or a partial specialisation of one.
    fn declare_named(
        &mut self,
        pattern: Pattern<'a>,
        parameters: &'a [TemplateParameter<'a>],
        kind: TemplateKind,
        home: ScopeId,
        name: &'a ast::Name<'a>,
    ) -> Result<TemplateId> {
        let (key, at) = (self.key_of(&name.last)?, name.last.at);
        let previous = if name.last.arguments.is_some() || !name.qualifier.is_empty() {
            self.lookup_in(home, key, EVERYWHERE, LookupKind::Anything)?
        } else {
            // Only this scope's own declarations count: a template of a base or of a used namespace is a different
            // one.
            self.load_declarations(home, key, at);
            self.scopes[home].bindings(key).iter().map(|binding| binding.entity).collect()
        };
        let id = match previous[..] {
            [Entity::TypeTemplate(TemplateName::Known(id)) | Entity::VariableTemplate(id)]
                if self.program[id].kind == kind =>
            {
                id
            }
            [] if name.last.arguments.is_some() => {
                bail!(self, at, diag::SpecializationOfNonTemplate(key))
            }
            [] => {
                let id = self.add_template(pattern, parameters, kind, (home, key), at);
                let is_class = kind == TemplateKind::Class;
                let entity = if is_class {
                    Entity::TypeTemplate(TemplateName::Known(id))
                } else {
                    Entity::VariableTemplate(id)
                };
                self.scopes.bind(home, key, entity, at);
                return Ok(id);
            }
            _ => bail!(self, at, diag::RedefinitionAsOtherSymbol(key)),
        };
        match name.last.arguments {
            Some(syntax) => self.add_partial(id, pattern, parameters, syntax, at)?,
            None if self.program[id].parameters != parameters => {
                return Err(self.conflict(at, diag::TemplateParametersDiffer(key), self.program[id].at));
            }
            None => self.redeclare_template(id, pattern, key, at)?,
        }
        Ok(id)
    }

    fn add_partial(
        &mut self,
        id: TemplateId,
        pattern: Pattern<'a>,
        parameters: &'a [TemplateParameter<'a>],
        syntax: &'a [ast::TemplateArgument<'a>],
        at: TokenId,
    ) -> Result<()> {
        let written = self.written_arguments(syntax)?;
        let partial =
            Partial { pattern, parameters, arguments: self.complete_arguments(id, written, at)?, syntax };
        // Partial specialisations that differ only inside an alias such as `void_t` look equal here. Substitution
        // tells them apart when they are matched.
        let earlier = self.templates[id].partials.iter().position(|other| {
            !other.pattern.is_definition()
                && (other.parameters, other.arguments) == (parameters, partial.arguments)
        });
        match earlier {
            Some(earlier)
                if self.have_same_constraints(
                    self.templates[id].partials[earlier].pattern.head,
                    pattern.head,
                ) =>
            {
                self.templates[id].partials[earlier] = partial
            }
            _ => self.templates[id].partials.push(partial),
        }
        Ok(())
    }

    fn declare_function_template(
        &mut self,
        pattern: Pattern<'a>,
        parameters: &'a [TemplateParameter<'a>],
        declared: &Declared<'a>,
    ) -> Result<()> {
        let Declared { home, key, at, specifiers, .. } = *declared;
        if declared.name.last.arguments.is_some() {
            bail!(self, at, diag::PartialFunctionSpecialization);
        }
        let kind = TemplateKind::Function(declared.ty);
        let unwritten = self.space_by_clang(declared, true).unwrap_or(self.implicit_space(
            specifiers.is_constexpr,
            true,
            at,
        ));
        let space = self.written_space(&declared.attribute_lists())?.unwrap_or(unwritten);
        let id = match self.previous_function_template(pattern, declared, parameters)? {
            Some(id) => {
                self.redeclare_template(id, pattern, key, at)?;
                self.merge_template_space(id, space);
                id
            }
            None if declared.is_qualified() => return Err(self.unmatched_definition(declared)),
            None => {
                let id = self.add_template(pattern, parameters, kind, (home, key), at);
                self.templates[id].space = space;
                self.templates[id].is_explicit = specifiers.is_explicit;
                self.scopes.bind(home, key, Entity::FunctionTemplate(id), HIDDEN);
                id
            }
        };
        match specifiers.is_friend {
            true => self.befriend(Friend::Template(id)),
            false => self.scopes.reveal(home, key, Entity::FunctionTemplate(id), declared.syntax.end),
        }
        Ok(())
    }

    fn previous_function_template(
        &mut self,
        pattern: Pattern<'a>,
        declared: &Declared<'a>,
        parameters: &[TemplateParameter<'a>],
    ) -> Result<Option<TemplateId>> {
        for entity in self.earlier_functions(declared)? {
            if let Entity::FunctionTemplate(id) = entity
                && let Template { kind, parameters: earlier, at, owner, .. } = self.program[id]
                && (kind, earlier) == (TemplateKind::Function(declared.ty), parameters)
                && (owner == self.scopes[declared.home].owner || declared.is_qualified())
                && self.are_constrained_alike(self.templates[id].declarations[0], pattern, declared)
                && self.is_same_function(declared, self.templates[id].space, at, true)?
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// `template <class T> void X<T>::f() { ... }` waits, unparsed, for an instance of `X` that needs it.
    fn add_member_definition(
        &mut self,
        head: Head<'a>,
        name: &'a ast::Name<'a>,
        range: TokenRange,
    ) -> Result<()> {
        for length in 1..=name.qualifier.segments.len() {
            let prefix = ast::Qualifier { segments: &name.qualifier.segments[..length], ..name.qualifier };
            if let Some(NestedName::Dependent(class)) = self.nested_name(prefix)?
                && let TypeKind::Specialization(TemplateName::Known(template), arguments) = self.kind(class)
            {
                let key = match name.last.id {
                    ast::Identifier::Destructor(class) => Key::Word(class),
                    _ => self.key_of(&name.last)?,
                };
                let members = self.templates[template].members.entry(key).or_default();
                members.push(MemberDefinition { head, arguments, range });
                return Ok(());
            }
        }
        bail!(self, name.last.at, diag::QualifierNotClassTemplate)
    }
}

/// The template parameters that the `auto`s of a function's parameters stand for. Each is found by its position.
pub(crate) fn invented_parameters<'a>(declaration: &ast::Declaration<'a>) -> Vec<ast::TemplateParameter<'a>> {
    let ast::DeclarationKind::Simple(_, [only]) = declaration.kind else { return Vec::new() };
    let mut invented = Vec::new();
    for parameter in only.declarator.function_suffix().map_or(&[][..], |suffix| suffix.parameters) {
        if let ast::TypeSpecifier::Auto = parameter.specifiers.ty {
            invented.push(ast::TemplateParameter {
                at: parameter.specifiers.at,
                name: None,
                kind: ast::TemplateParameterKind::Type,
                is_pack: parameter.declarator.is_pack,
                constraint: parameter.specifiers.constraint,
                default: None,
            });
        }
    }
    invented
}

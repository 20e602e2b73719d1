//! Declarations: takes each from the parser, and hands it to the module for its kind.

mod binding;
mod body;
mod enumeration;

mod exceptions;
mod function;
mod linkage;
mod namespace;

mod redeclaration;

mod variable;
mod variable_value;

pub(crate) use enumeration::WaitingEnum;
pub(crate) use exceptions::PendingExceptions;
pub(crate) use function::{BodySource, FunctionFacts, Progress};

pub(crate) use variable_value::VariableFacts;

use crate::names::NestedName;
use crate::prelude::*;
use crate::templates::invented_parameters;
use crate::types::Attributes;

/// What stands before a declaration and changes its meaning. A template's own head is not among them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Head {
    None,
    /// `extern "C"` with no braces, which also means `extern`.
    Extern,
    /// `template <>`
    Specialization,
    /// `template` or `extern template`, with the linkage that it gives.
    Instantiation(Linkage),
}

/// One declarator, with its type and its place worked out.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'a> {
    pub specifiers: &'a ast::Specifiers<'a>,
    pub syntax: &'a ast::InitDeclarator<'a>,
    pub name: &'a ast::Name<'a>,
    pub key: Key,
    pub at: TokenId,
    pub ty: Type,
    /// The scope that the name belongs to.
    pub home: ScopeId,
    /// The scope of the rest of the declaration: its parameters, initialiser or body.
    pub inner: ScopeId,
}

impl<'a> Declared<'a> {
    pub fn is_qualified(&self) -> bool {
        !self.name.qualifier.is_empty()
    }

    pub fn has_storage(&self, storage: ast::StorageClass) -> bool {
        self.specifiers.storage == Some(storage)
    }

    pub fn attribute_lists(&self) -> [&'a [ast::Attribute<'a>]; 2] {
        [self.specifiers.attributes, self.syntax.declarator.attributes]
    }
}

impl<'a> Sema<'a> {
    /// The body of a namespace or a class.
    pub fn declarations(&mut self, mut cursor: TokenRange) {
        while !cursor.is_empty() && self.begin_item(cursor.start).is_ok() {
            if !self.put_off_declaration(&mut cursor) {
                let result = self.next_declaration(&mut cursor);
                self.recover(result);
            }
        }
    }

    pub fn next_declaration(&mut self, cursor: &mut TokenRange) -> Result<()> {
        self.next_headed(Head::None, cursor)
    }

    fn next_headed(&mut self, head: Head, cursor: &mut TokenRange) -> Result<()> {
        let declaration = self.parse_declaration(cursor)?;
        self.declaration(declaration, head, cursor)
    }

    /// An expression that the parser has left for later. A mistake in it is one for every instance.
    pub fn parse_expression(&mut self, range: TokenRange) -> Result<&'a ast::Expression<'a>> {
        self.parser.clone().expression(range, self).map_err(|error| self.report_syntax_error(error))
    }

    pub fn report_syntax_error(&mut self, error: chevronc_syntax::SyntaxError) -> Error {
        self.report(Error::Syntax(error.diagnostic));
        Error::Reported
    }

    pub fn parse_declaration(&mut self, cursor: &mut TokenRange) -> Result<&'a ast::Declaration<'a>> {
        let (parser, at) = (self.parser.clone(), cursor.start);
        self.check_stack(at)?;
        if cursor.is_empty() {
            bail!(self, cursor.end, diag::ExpectedDeclaration);
        }
        let parsed = match self.record_of_scope(self.declaring_scope()) {
            Some(record) => {
                parser.member(cursor, self.records[record].own_name.filter(|_| !self.is_c()), self)
            }
            None => parser.declaration(cursor, self),
        };
        parsed.map_err(|error| self.syntax_error(error, TokenRange { start: at, end: cursor.start }))
    }

    /// A declaration that is only a head takes the next one from `cursor`.
    pub fn declaration(
        &mut self,
        syntax: &'a ast::Declaration<'a>,
        head: Head,
        cursor: &mut TokenRange,
    ) -> Result<()> {
        use ast::DeclarationKind as Syntax;
        let at = syntax.at;
        match syntax.kind {
            Syntax::Empty => Ok(()),
            Syntax::Simple(specifiers, []) => self.tag_declaration(specifiers, head),
            Syntax::Simple(..) if self.is_cxx20() && !invented_parameters(syntax).is_empty() => {
                self.declare_abbreviated_template(&[], None, syntax)
            }
            Syntax::Simple(specifiers, declarators) => self.simple_declaration(specifiers, declarators, head),
            Syntax::TemplateHead([]) => self.next_headed(Head::Specialization, cursor),
            Syntax::TemplateHead(parameters) => self.template_declaration(parameters, at, cursor),
            Syntax::InstantiationHead { is_extern } => {
                let linkage = if is_extern { Linkage::AvailableExternally } else { Linkage::WeakOdr };
                self.next_headed(Head::Instantiation(linkage), cursor)
            }
            Syntax::Linkage(language, body) => {
                self.in_context(Context { language, ..self.context }, |sema| {
                    let Some(body) = body else { return sema.next_headed(Head::Extern, cursor) };
                    sema.declarations(body);
                    Ok(())
                })
            }
            Syntax::Namespace { path, attributes, body } => self.namespace(path, attributes, body, at),
            Syntax::UsingEnum(name) => self.using_enum(name),
            Syntax::Concept(..) => bail!(self, at, diag::ConceptWithoutHead),
            Syntax::NamespaceAlias(alias, name) => self.namespace_alias(alias, name, at),
            Syntax::UsingDirective(name) => self.using_directive(name),
            Syntax::Using(names) => names.iter().try_for_each(|&ast::UsedName { name, is_pack }| {
                self.expand_if(is_pack, name.last.at, |sema| sema.using_declaration(name)).map(drop)
            }),
            Syntax::Alias(name, id) => {
                let (ty, is_dependent) = self.watching_dependence(|sema| sema.type_id(id));
                let ty = ty.inspect_err(|_| self.declare_invalid(name, at))?;
                if let ast::TypeSpecifier::Record(_) | ast::TypeSpecifier::Enum(_) = id.specifiers.ty {
                    self.name_for_linkage(ty, name);
                }
                let alignment = self.alias_alignment(id)?;
                self.align_typedef(name, ty, alignment, at)?;
                self.declare_alias(name, ty, at)?;
                self.settle_dependence(Some(name), is_dependent);
                Ok(())
            }
            Syntax::StaticAssert { condition, message } => self.static_assertion(condition, message),
            Syntax::Access(access) => {
                if let Some(record) = self.record_of_scope(self.context.scope) {
                    self.start_section(record, access, at);
                }
                Ok(())
            }
            Syntax::StructuredBinding(binding) => {
                let written =
                    binding.initializer.expect("only a range-based 'for' has a binding without one");
                let initializer = self.analyze_initializer(written);
                self.structured_binding(binding, initializer)
            }
            Syntax::Asm(strings) => self.file_scope_asm(strings),
        }
    }

    fn simple_declaration(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        declarators: &'a [ast::InitDeclarator<'a>],
        head: Head,
    ) -> Result<()> {
        let (base, is_base_dependent) =
            self.watching_dependence(|sema| sema.declaration_base(specifiers, declarators));
        let base = self.recover(base);
        // A class that is defined here belongs to the template around it.
        let is_base_dependent = is_base_dependent
            || matches!(specifiers.ty, ast::TypeSpecifier::Record(_) | ast::TypeSpecifier::Enum(_));
        for syntax in declarators {
            let (result, is_dependent) = self.watching_dependence(|sema| {
                base.ok_or(Error::Reported).and_then(|base| sema.declare(specifiers, base, syntax, head))
            });
            if self.recover(result).is_none() {
                self.abandon_declarator(specifiers, &syntax.declarator);
            } else if specifiers.storage == Some(ast::StorageClass::Typedef)
                || self.is_local_scope(self.context.scope)
            {
                self.settle_dependence(syntax.declarator.identifier(), is_base_dependent || is_dependent);
            }
        }
        Ok(())
    }

    /// The specifiers' type. A class template with no arguments is deduced from each initialiser, as `auto` is.
    pub fn declaration_base(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        declarators: &[ast::InitDeclarator<'a>],
    ) -> Result<Type> {
        let is_variable = |it: &ast::InitDeclarator<'a>| {
            it.declarator.derivations.is_empty()
                && matches!(it.definition, ast::Definition::Initializer(_) | ast::Definition::None)
        };
        if declarators.iter().all(is_variable) && self.deduced_template(specifiers).is_some() {
            return Ok(Type::AUTO.with(specifiers.qualifiers));
        }

        self.specifier_type(specifiers)
    }

    /// Notes whether the name that has just been declared here depends on a template's parameters.
    fn settle_dependence(&mut self, name: Option<Symbol>, is_dependent: bool) {
        if let Some(name) = name.filter(|_| !is_dependent && self.scopes[self.context.scope].is_templated) {
            self.scopes.clear_dependence(self.declaring_scope(), name);
        }
    }

    /// Silences what would follow from a declarator's error. A name that has a meaning already keeps it.
    pub fn abandon_declarator(&mut self, specifiers: &ast::Specifiers<'a>, declarator: &ast::Declarator<'a>) {
        let is_constructor = matches!(specifiers.ty, ast::TypeSpecifier::None);
        if let Some(name) = declarator.identifier().filter(|_| !is_constructor)
            && self.previous_declaration(self.declaring_scope(), name, declarator.at).is_none()
        {
            self.declare_invalid(name, declarator.at);
        }
    }

    fn declare(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        base: Type,
        syntax: &'a ast::InitDeclarator<'a>,
        head: Head,
    ) -> Result<()> {
        let record = self.record_of_scope(self.declaring_scope());
        if let (None, Some(record)) = (syntax.declarator.name, record) {
            return self.declare_field(record, specifiers, base, syntax);
        }
        let declared = self.analyze_declarator(specifiers, base, syntax)?;
        match (head, record) {
            _ if declared.has_storage(ast::StorageClass::Typedef) => self.declare_typedef(&declared),
            (Head::Specialization | Head::Instantiation(_), _) => {
                self.declare_specialization(&declared, head)
            }
            _ if self.is_function(declared.ty) => self.declare_function(&declared),
            (_, Some(record)) if !declared.has_storage(ast::StorageClass::Static) => {
                self.add_field(record, specifiers, declared.ty, syntax)
            }
            _ => self.declare_variable(&declared, head),
        }
    }

    pub fn analyze_declarator(
        &mut self,
        specifiers: &'a ast::Specifiers<'a>,
        base: Type,
        syntax: &'a ast::InitDeclarator<'a>,
    ) -> Result<Declared<'a>> {
        let at = syntax.declarator.at;
        let Some(name) = syntax.declarator.name else { bail!(self, at, diag::ExpectedDeclaratorName) };
        let (home, inner) = self.declaration_scopes(specifiers, name)?;
        let key = match (self.key_of(&name.last)?, specifiers.ty) {
            (Key::Word(word), ast::TypeSpecifier::None) if self.names_constructor(home, word) => {
                Key::Constructor
            }
            (Key::Word(word), ast::TypeSpecifier::None)
                if syntax.declarator.function_suffix().is_some_and(|it| it.trailing_result.is_some()) =>
            {
                Key::Guide(word)
            }
            (Key::Word(_) | Key::Operator(_), ast::TypeSpecifier::None) => {
                bail!(self, at, diag::MissingTypeSpecifier)
            }
            (key, _) => key,
        };
        let ty = self.in_scope(inner, |sema| {
            let base =
                if let ast::Identifier::Conversion(to) = name.last.id { sema.type_id(to)? } else { base };
            if specifiers.storage == Some(ast::StorageClass::Typedef) {
                sema.declarator_type(base, &syntax.declarator)
            } else {
                sema.declared_entity_type(base, &syntax.declarator)
            }
        })?;
        let ty = self.attributed_type(ty, &[specifiers.attributes, syntax.declarator.attributes])?;
        Ok(Declared { specifiers, syntax, name, key, at, ty, home, inner })
    }

    /// The `home` and `inner` scopes of a declaration of `name`.
    pub fn declaration_scopes(
        &mut self,
        specifiers: &ast::Specifiers<'a>,
        name: &ast::Name<'a>,
    ) -> Result<(ScopeId, ScopeId)> {
        let here = self.context.scope;
        Ok(match self.nested_name(name.qualifier)? {
            None if specifiers.is_friend => (self.enclosing_namespace(), here),
            None => (self.declaring_scope(), here),
            Some(NestedName::Scope(home)) if specifiers.is_friend => (home, here),
            Some(NestedName::Scope(home)) => (home, self.scopes.enter(home, here)),
            Some(NestedName::Dependent(_)) => {
                bail!(self, name.last.at, diag::DependentClassMember)
            }
        })
    }

    fn attributes_of(&mut self, declared: &Declared<'a>) -> Result<Attributes<'a>> {
        let mut attributes =
            self.in_scope(declared.inner, |sema| sema.attributes(&declared.attribute_lists()))?;
        attributes.symbol.label =
            declared.syntax.asm_label.map(|label| self.string_text(label)).transpose()?;
        self.complete_attributes(declared, &mut attributes)?;
        self.check_as_clang(declared, &attributes)?;
        Ok(attributes)
    }

    fn declare_typedef(&mut self, declared: &Declared<'a>) -> Result<()> {
        let (at, ty) = (declared.at, declared.ty);
        let Some(name) = declared.name.as_identifier() else { bail!(self, at, diag::InvalidTypedefName) };
        let attributes = self.attributes_of(declared)?;
        self.align_typedef(name, ty, attributes.alignment, at)?;
        if let ast::TypeSpecifier::Record(_) | ast::TypeSpecifier::Enum(_) = declared.specifiers.ty {
            self.name_for_linkage(ty, name);
        }
        self.declare_alias(name, ty, at)
    }

    fn declare_alias(&mut self, name: Symbol, ty: Type, at: TokenId) -> Result<()> {
        if self.has_placeholder(ty) {
            bail!(self, at, diag::AutoAlias);
        }
        self.declare_name(self.declaring_scope(), name, Entity::Alias(ty), at)
    }

    fn static_assertion(
        &mut self,
        condition: &'a ast::Expression<'a>,
        message: Option<TokenRange>,
    ) -> Result<()> {
        if self.constant_condition(condition, diag::ConstantRole::StaticAssert)? {
            return Ok(());
        }
        match message {
            Some(message) => {
                bail!(self, condition.at, diag::StaticAssertWithMessage(self.string_text(message)?.into()))
            }
            None => bail!(self, condition.at, diag::StaticAssert),
        }
    }

    pub fn constant_condition(
        &mut self,
        condition: &'a ast::Expression<'a>,
        role: diag::ConstantRole,
    ) -> Result<bool> {
        self.unevaluated(|sema| {
            let value = sema.expression(condition)?;
            let value = sema.condition_value(value)?;
            Ok(sema.integer_of(value, role)? != 0)
        })
    }
}

//! Stands in for sema: pulls items from the parser, tracks what they declare, and dumps them.

use chevronc_diagnostics::Diagnostic;
use rustc_hash::FxHashMap;

use super::dump::{form, when};
use crate::ast::*;
use crate::{Parser, Skimmed, Symbol, SyntaxError, TokenId, Unit};

type Scope = FxHashMap<Symbol, NameKind>;

pub struct Driver<'a, 'p> {
    pub unit: &'a Unit,
    pub parser: &'p Parser<'a>,
    scopes: Vec<Scope>,
    /// The members of each class and namespace, by its unqualified name.
    members: FxHashMap<Symbol, Scope>,
    /// The scope of each template head that is in force.
    heads: Vec<Scope>,
    /// Whether the next declaration follows a template head.
    is_template: bool,
    /// A class is read twice, first without bodies, so that its bodies see all its members.
    skips_bodies: bool,
}

pub fn error_text(unit: &Unit, error: &Diagnostic) -> String {
    let place = |location| {
        let position = unit.sources.position(location);
        format!("{}:{}", position.line, position.column)
    };
    let notes = error.notes.iter().filter_map(|note| Some(format!(", see {}", place(note.location?))));
    format!("<{} {}{}>", place(error.location.unwrap()), error.message, notes.collect::<String>())
}

impl<'a> Names<'a> for Driver<'a, '_> {
    fn classify(
        &mut self,
        qualifier: Qualifier<'a>,
        symbol: Symbol,
        _: TokenId,
        within: Qualifier<'a>,
    ) -> Classification {
        let kind = self.kind_of(qualifier, symbol, within);
        let is_parameter = qualifier.is_empty() && self.heads.iter().any(|head| head.contains_key(&symbol));
        Classification { kind, is_dependent: is_parameter || kind == NameKind::Dependent }
    }

    fn may_be_current_instantiation(&mut self, _: Qualifier<'a>, _: Qualifier<'a>) -> bool {
        false
    }

    /// Objects have no types here, so this can only rule out a name that no class has as a template.
    fn is_member_template(
        &mut self,
        _: &'a Expression<'a>,
        _: MemberOperator,
        symbol: Symbol,
    ) -> Option<bool> {
        let may_be =
            self.members.values().any(|members| members.get(&symbol) == Some(&NameKind::ValueTemplate));
        (!may_be).then_some(false)
    }
}

fn plain(segment: &Segment<'_>) -> Option<Symbol> {
    if let Identifier::Plain(symbol) = segment.id { Some(symbol) } else { None }
}

impl<'a, 'p> Driver<'a, 'p> {
    pub fn new(unit: &'a Unit, parser: &'p Parser<'a>) -> Self {
        let built_in = ["__builtin_va_list", "__int128_t", "__uint128_t"].into_iter();
        let global = built_in.filter_map(|name| Some((unit.symbols.get(name)?, NameKind::Type))).collect();
        let (members, heads) = Default::default();
        Self { unit, parser, scopes: vec![global], members, heads, is_template: false, skips_bodies: false }
    }

    fn kind_of(&self, qualifier: Qualifier<'a>, symbol: Symbol, within: Qualifier<'a>) -> NameKind {
        let found = match qualifier.segments.last() {
            Some(scope) if scope.arguments.is_some() && !self.heads.is_empty() => return NameKind::Dependent,
            Some(_) => match self.members_of(qualifier) {
                Some(members) => members.get(&symbol),
                None => return NameKind::Dependent,
            },
            None if qualifier.is_global => self.scopes[0].get(&symbol),
            None => {
                let outer = self.heads.iter().rev().chain(self.scopes.iter().rev());
                self.members_of(within).into_iter().chain(outer).find_map(|scope| scope.get(&symbol))
            }
        };
        found.copied().unwrap_or(NameKind::Undeclared)
    }

    fn members_of(&self, qualifier: Qualifier<'a>) -> Option<&Scope> {
        self.members.get(&plain(qualifier.segments.last()?)?)
    }

    pub fn declare(&mut self, symbol: Symbol, kind: NameKind) {
        let known = self.scopes.last_mut().unwrap().entry(symbol).or_insert(kind);
        if !matches!(
            (*known, kind),
            (NameKind::ValueTemplate, NameKind::Value) | (NameKind::TypeTemplate, NameKind::Type)
        ) {
            *known = kind;
        }
    }

    fn import(&mut self, owner: Option<Symbol>) {
        let members = owner.and_then(|owner| self.members.get(&owner)).cloned();
        self.scopes.last_mut().unwrap().extend(members.unwrap_or_default());
    }

    pub fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(Scope::default());
        let result = inside(self);
        self.scopes.pop();
        result
    }

    fn members_scope(
        &mut self,
        owner: Option<Symbol>,
        inside: impl FnOnce(&mut Self) -> Vec<String>,
    ) -> String {
        self.scopes.push(Scope::default());
        self.import(owner);
        let items = inside(self);
        let members = self.scopes.pop().unwrap();
        self.members.extend(owner.map(|owner| (owner, members)));
        format!("{{{}}}", items.join(" "))
    }

    fn items<T>(
        &mut self,
        mut cursor: TokenRange,
        take: impl Fn(&Parser<'a>, &mut TokenRange, &mut Self) -> Result<T, SyntaxError>,
        dump: impl Fn(&mut Self, T) -> String,
    ) -> Vec<String> {
        let (mut items, heads) = (Vec::new(), self.heads.len());
        while !cursor.is_empty() {
            items.push(match take(self.parser, &mut cursor, self) {
                Ok(item) => dump(self, item),
                Err(error) => {
                    self.is_template = false;
                    error.declared.iter().for_each(|&symbol| self.declare(symbol, NameKind::Invalid));
                    error_text(self.unit, &error.diagnostic)
                }
            });
            if self.is_template
                && let Some(clause) = self.parser.requires_clause(&mut cursor)
            {
                items.push(self.requires_clause(clause));
            }
            if self.is_template && self.scopes.len() == 1 {
                let member = self.parser.dependent_member(&mut cursor, self);
                self.is_template = member.is_none();
                items.extend(member.map(|member| format!("(dependent {})", self.name(member.name))));
            }
            if !self.is_template {
                self.heads.truncate(heads);
            }
        }
        items
    }

    pub fn declarations(&mut self, range: TokenRange) -> Vec<String> {
        let take = |parser: &Parser<'a>, cursor: &mut TokenRange, names: &mut Self| {
            let before = *cursor;
            let declaration = parser.declaration(cursor, names)?;
            if names.unit.is_library(before.start) {
                names.assert_skims_alike(declaration, before, *cursor);
            }
            Ok(declaration)
        };
        self.items(range, take, Self::declaration)
    }

    /// Sema finds bundled declarations by skimming, which must see what parsing sees.
    fn assert_skims_alike(&self, declaration: &Declaration<'a>, mut before: TokenRange, after: TokenRange) {
        let position = self.unit.sources.position(self.unit.location(declaration.at));
        let place = format!("{}:{}", self.unit.sources.name(position.file), position.line);
        let skimmed = self.parser.skim(&mut before);
        let declared: Vec<_> = match declaration.kind {
            DeclarationKind::Simple(_, list) => {
                list.iter().filter_map(|each| each.declarator.identifier()).collect()
            }
            DeclarationKind::Alias(symbol, _) => vec![symbol],
            DeclarationKind::TemplateHead(_) | DeclarationKind::Linkage(_, None) => {
                return;
            }
            _ => return,
        };
        // What the unit must emit is not skimmed.
        let Some(Skimmed { names, .. }) = skimmed else { return };
        let is_found =
            |symbol| names.iter().any(|name| matches!(*name, Identifier::Plain(found) if found == symbol));
        assert!(before == after && declared.into_iter().all(is_found), "{place} is skimmed wrongly");
    }

    /// An expression whose parsing was put off.
    pub fn deferred(&mut self, range: TokenRange) -> String {
        if self.skips_bodies {
            return String::new();
        }
        match self.parser.expression(range, self) {
            Ok(value) => self.expression(value),
            Err(error) => error_text(self.unit, &error.diagnostic),
        }
    }

    pub fn requires_clause(&mut self, range: TokenRange) -> String {
        let is_template = std::mem::take(&mut self.is_template);
        let text = format!("requires[{}]", self.deferred(range));
        self.is_template = is_template;
        text
    }

    pub fn requires_expression(&mut self, requires: &Requires) -> String {
        let parameters =
            self.maybe(requires.parameters, |this, range| match this.parser.parameters(range, this) {
                Ok(suffix) => {
                    this.declare_parameters(Some(suffix));
                    this.function(suffix)
                }
                Err(error) => error_text(this.unit, &error.diagnostic),
            });
        let take = |parser: &Parser<'a>, cursor: &mut _, names: &mut Self| parser.requirement(cursor, names);
        let requirements = self.items(requires.requirements, take, Self::requirement);
        form(["requires", &parameters, &requirements.join("; ")])
    }

    pub fn declare_template_parameters(&mut self, parameters: &[TemplateParameter<'a>]) {
        parameters
            .iter()
            .filter_map(template_parameter_entry)
            .for_each(|(name, kind)| self.declare(name, kind));
    }

    pub fn substatement(&mut self, range: TokenRange) -> String {
        if self.skips_bodies {
            return String::new();
        }
        let take = |parser: &Parser<'a>, cursor: &mut _, names: &mut Self| parser.statement(cursor, names);
        self.scoped(|this| this.items(range, take, Self::statement)).join(" ")
    }

    pub fn function_body(&mut self, declarator: &Declarator<'a>, body: FunctionBody) -> String {
        if self.skips_bodies {
            return String::new();
        }
        self.scoped(|this| {
            this.import(declarator.name.and_then(|name| plain(name.qualifier.segments.last()?)));
            this.declare_parameters(declarator.function_suffix());
            let initializers = body.member_initializers.map_or_else(Vec::new, |range| {
                this.items(
                    range,
                    |parser, cursor, names| parser.member_initializer(cursor, names),
                    Self::member_initializer,
                )
            });
            format!("{}{{{}}}", initializers.concat(), this.substatement(body.statements))
        })
    }

    pub fn declare_parameters(&mut self, suffix: Option<&FunctionSuffix<'a>>) {
        for parameter in suffix.map_or(&[][..], |suffix| suffix.parameters) {
            parameter
                .declarator
                .identifier()
                .into_iter()
                .for_each(|symbol| self.declare(symbol, NameKind::Value));
        }
    }

    pub fn declare_tag(&mut self, name: Option<&Name<'a>>) -> Option<Symbol> {
        let symbol = plain(&name?.last)?;
        let kind =
            if std::mem::take(&mut self.is_template) { NameKind::TypeTemplate } else { NameKind::Type };
        if self.unit.language.is_cxx() && !self.scopes.last()?.contains_key(&symbol) {
            self.declare(symbol, kind);
        }
        Some(symbol)
    }

    pub fn class_body(&mut self, class: Option<Symbol>, bases: &[Base<'a>], range: TokenRange) -> String {
        self.is_template = false;
        self.members_scope(class, |this| {
            bases.iter().for_each(|base| this.import(plain(&base.name.last)));
            let take =
                |parser: &Parser<'a>, cursor: &mut _, names: &mut Self| parser.member(cursor, class, names);
            let skipped = std::mem::replace(&mut this.skips_bodies, true);
            let items = this.items(range, take, Self::declaration);
            this.skips_bodies = skipped;
            if skipped { items } else { this.items(range, take, Self::declaration) }
        })
    }

    fn namespace(&mut self, path: &[NamespaceName], body: TokenRange) -> String {
        let Some(&NamespaceName { name: Some(name), is_inline }) = path.last() else {
            return format!("{{{}}}", self.declarations(body).join(" "));
        };
        self.declare(name, NameKind::Namespace);
        let text = self.members_scope(Some(name), |this| this.declarations(body));
        self.import(is_inline.then_some(name));
        text
    }

    pub fn declaration(&mut self, declaration: &'a Declaration<'a>) -> String {
        let (ty, value) = match self.is_template {
            true => (NameKind::TypeTemplate, NameKind::ValueTemplate),
            false => (NameKind::Type, NameKind::Value),
        };
        match declaration.kind {
            DeclarationKind::TemplateHead(parameters) => {
                self.heads.push(parameters.iter().filter_map(template_parameter_entry).collect());
                self.is_template = true;
                return format!("template{}", self.template_parameters(parameters));
            }
            DeclarationKind::Simple(specifiers, declarators) => {
                let mut text = self.specifiers(specifiers);
                self.is_template = false;
                for (index, declared) in declarators.iter().enumerate() {
                    // A constructor does not hide its class.
                    let has_type = !matches!(specifiers.ty, TypeSpecifier::None);
                    if let Some(symbol) = declared.declarator.identifier().filter(|_| has_type) {
                        self.declare(
                            symbol,
                            if specifiers.storage == Some(StorageClass::Typedef) { ty } else { value },
                        );
                    }
                    text +=
                        &format!("{} {}", if index > 0 { "," } else { "" }, self.init_declarator(declared));
                }
                return format!("({})", text.trim());
            }
            DeclarationKind::Namespace { path, body, .. } => {
                let names = self.each(path, "::", |this, part| {
                    when(part.is_inline, "inline ").to_owned() + part.name.map_or("", |name| this.text(name))
                });
                return format!("(namespace {names} {})", self.namespace(path, body));
            }
            DeclarationKind::StructuredBinding(binding) => {
                binding.names.iter().for_each(|&(_, symbol)| self.declare(symbol, value));
            }
            DeclarationKind::Alias(symbol, _) => self.declare(symbol, ty),
            DeclarationKind::Concept(symbol, _) => self.declare(symbol, NameKind::Concept),
            DeclarationKind::NamespaceAlias(symbol, _) => self.declare(symbol, NameKind::Namespace),
            DeclarationKind::UsingDirective(name) => self.import(plain(&name.last)),
            DeclarationKind::Using(names) => {
                for (name, symbol) in
                    names.iter().filter_map(|used| Some((used.name, plain(&used.name.last)?)))
                {
                    let kind = self.kind_of(name.qualifier, symbol, Qualifier::default());
                    self.declare(symbol, kind);
                }
            }
            _ => {}
        }
        self.is_template = false;
        self.other_declaration(declaration)
    }
}

fn template_parameter_entry(parameter: &TemplateParameter<'_>) -> Option<(Symbol, NameKind)> {
    let kind = match parameter.kind {
        TemplateParameterKind::Type => NameKind::Type,
        TemplateParameterKind::Value(_) => NameKind::Value,
        TemplateParameterKind::Template(_) => NameKind::TypeTemplate,
    };
    Some((parameter.name?, kind))
}

//! Templates: their declarations, and the bookkeeping of instantiation.
//!
//! A template keeps its syntax. An instance is made by analysing that syntax as ordinary code, in a scope
//! where the parameters are bound to the arguments. Only a signature is also analysed with the parameters
//! unknown, for deduction.

mod arguments;
mod class;
mod constraint;
mod declare;
mod deduce;
mod dependent;
mod function;
mod guide;
mod instantiation;
mod ordering;
mod pack;
mod parameter_defaults;
mod pretty_function;
mod requires;
mod specialize;
mod subsumption;
mod symbol;
mod traits;
mod unify;

pub(crate) use arguments::ExplicitArgument;
pub(crate) use class::Instantiation;
pub(crate) use constraint::{Constraints, TrailingClause};
pub(crate) use declare::invented_parameters;
pub(crate) use instantiation::{Instantiated, InstantiationContext};
pub(crate) use ordering::Contender;
pub(crate) use pack::{Expanded, Expanding, Pack, flattened};
pub(crate) use parameter_defaults::DefaultedParameters;

use crate::prelude::*;

pub(crate) struct TemplateFacts<'a> {
    /// Of the primary template, in order. Never empty.
    declarations: Vec<Pattern<'a>>,
    partials: Vec<Partial<'a>>,
    /// Members of a class template that are defined outside it.
    members: FxHashMap<Key, Vec<MemberDefinition<'a>>>,
    /// Read from a class template's constructors when first needed.
    guides: Option<guide::ImplicitGuides<'a>>,
    pub space: ExecutionSpace,
    pub is_explicit: bool,
}

/// A template's head, and the scope in which it stands.
#[derive(Clone, Copy)]
struct Head<'a> {
    scope: ScopeId,
    /// Those that `auto` invents come last.
    parameters: &'a [ast::TemplateParameter<'a>],
    requires: Option<TokenRange>,
}

#[derive(Clone, Copy)]
struct Pattern<'a> {
    head: Head<'a>,
    declaration: &'a ast::Declaration<'a>,
    access: Access,
}

#[derive(Clone, Copy)]
struct Partial<'a> {
    pattern: Pattern<'a>,
    parameters: &'a [TemplateParameter<'a>],
    /// The primary template's arguments, in terms of the specialisation's parameters: `T *` in `X<T *>`.
    arguments: &'a [TemplateArgument<'a>],
    syntax: &'a [ast::TemplateArgument<'a>],
}

#[derive(Clone, Copy)]
struct MemberDefinition<'a> {
    head: Head<'a>,
    /// The template arguments in its qualifier, which tell a member of the primary template from one of a partial
    /// specialisation.
    arguments: &'a [TemplateArgument<'a>],
    range: TokenRange,
}

impl<'a> Pattern<'a> {
    fn record(&self) -> Option<&'a ast::RecordSpecifier<'a>> {
        match self.declaration.kind {
            ast::DeclarationKind::Simple(
                &ast::Specifiers { ty: ast::TypeSpecifier::Record(record), .. },
                [],
            ) => Some(record),
            _ => None,
        }
    }

    fn declarator(&self) -> Option<(&'a ast::Specifiers<'a>, &'a ast::InitDeclarator<'a>)> {
        match self.declaration.kind {
            ast::DeclarationKind::Simple(specifiers, [declarator]) => Some((specifiers, declarator)),
            _ => None,
        }
    }

    fn is_definition(&self) -> bool {
        self.record().is_some_and(|record| record.members.is_some())
            || self
                .declarator()
                .is_some_and(|(_, syntax)| !matches!(syntax.definition, ast::Definition::None))
    }
}

fn key_of_parameter(parameter: &ast::TemplateParameter) -> Key {
    parameter.name.map_or(Key::Invented(parameter.at), Key::Word)
}

impl<'a> TemplateFacts<'a> {
    fn definition(&self) -> Option<Pattern<'a>> {
        self.declarations.iter().copied().rfind(Pattern::is_definition)
    }
}

impl<'a> Sema<'a> {
    /// A scope in which the head's first parameters mean `arguments`.
    fn bind_parameters(&mut self, head: Head<'a>, arguments: &[TemplateArgument<'a>]) -> ScopeId {
        let scope = self.scopes.open(head.scope, ScopeKind::TemplateParameters);
        for (parameter, &argument) in head.parameters.iter().zip(arguments) {
            self.bind_parameter(scope, parameter, argument);
        }
        scope
    }

    fn bind_parameter(
        &mut self,
        scope: ScopeId,
        parameter: &ast::TemplateParameter<'a>,
        argument: TemplateArgument<'a>,
    ) {
        let entity = match argument {
            TemplateArgument::Pack(elements) => {
                let element = |&argument| match argument {
                    TemplateArgument::Expansion(&pattern) => {
                        Expanded { item: self.entity_of(pattern), is_open: true }
                    }
                    _ => Expanded { item: self.entity_of(argument), is_open: false },
                };
                let kind = match parameter.kind {
                    ast::TemplateParameterKind::Type => ast::NameKind::Type,
                    ast::TemplateParameterKind::Value(_) => ast::NameKind::Value,
                    ast::TemplateParameterKind::Template(_) => ast::NameKind::TypeTemplate,
                };
                self.pack_of(kind, &elements.iter().map(element).collect::<Vec<_>>())
            }
            _ => self.entity_of(argument),
        };
        self.scopes.bind(scope, key_of_parameter(parameter), entity, parameter.at);
    }

    fn entity_of(&self, argument: TemplateArgument<'a>) -> Entity<'a> {
        match argument {
            TemplateArgument::Type(ty) => Entity::Alias(ty),
            TemplateArgument::Template(name) => Entity::TypeTemplate(name),
            value => Entity::Value(self.alloc(value)),
        }
    }

    /// Analyses part of a template with its parameters bound. The errors of `work` are for the caller to
    /// report or drop.
    fn substituting<T>(
        &mut self,
        head: Head<'a>,
        arguments: &[TemplateArgument<'a>],
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let scope = self.bind_parameters(head, arguments);
        let errors = self.context.errors;
        self.switch_context(scope, |sema| {
            sema.context = Context { errors, is_redoing_declaration: true, ..sema.context };
            work(sema)
        })
    }

    pub fn template_of(&self, ty: Type) -> Option<TemplateId> {
        Some(self.program[self.program.types.record(ty)?].instance?.template)
    }

    pub fn template_signature(&self, template: TemplateId) -> &'a Signature<'a> {
        let TemplateKind::Function(ty) = self.program[template].kind else {
            unreachable!("it is a function template")
        };
        self.program.types.signature(ty).expect("a function has a function type")
    }

    /// Analyses whatever system headers may still add to a template: its definition and its specialisations.
    fn load_template(&mut self, template: TemplateId) {
        let Template { name, owner, .. } = self.program[template];
        if let Some(key) = Key::of_function(name) {
            self.load_definitions(owner, key);
        }
    }

    /// Whether the members of `owner` come from a class template.
    pub fn is_templated(&self, owner: Owner) -> bool {
        matches!(owner, Owner::Record(record) if self.records[record].instantiation.is_implicit)
    }

    /// The signature of a function, or the dependent one of a function template.
    pub fn signature_of(&self, function: Entity<'a>) -> &'a Signature<'a> {
        match function {
            Entity::Function(id) => self.program.signature(id),
            Entity::FunctionTemplate(id) => self.template_signature(id),
            _ => unreachable!("it is a function"),
        }
    }
}

//! Instances of class and alias templates, and the choice among partial specialisations.

use super::arguments::has_loose_expansion;
use super::unify::Deduced;
use super::{Partial, Pattern, Subject, Written, flattened};
use crate::prelude::*;

/// How far a class has been made from its template.
pub(crate) struct Instantiation<'a> {
    /// Its definition comes from a template: it is an implicit instance, or a class within one.
    pub is_implicit: bool,
    /// A member class's definition, which waits until the class must be complete.
    waiting: Option<(ScopeId, &'a ast::RecordSpecifier<'a>)>,
    choice: Option<Choice<'a>>,
    /// How many of the template's out-of-line members have been looked at.
    members_seen: usize,
}

/// The primary template or partial specialisation that an instance is made from.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    /// Absent if the primary template has no definition yet.
    pub pattern: Option<Pattern<'a>>,
    /// What the pattern's own parameters are bound to.
    pub bound: &'a [TemplateArgument<'a>],
    /// A partial specialisation's arguments.
    partial: Option<&'a [TemplateArgument<'a>]>,
}

impl Instantiation<'_> {
    pub fn new(is_implicit: bool) -> Self {
        Self { is_implicit, waiting: None, choice: None, members_seen: 0 }
    }
}

impl<'a> Sema<'a> {
    /// `template<arguments>` as a type. A class is not instantiated until it must be complete.
    pub fn template_type(
        &mut self,
        name: TemplateName,
        written: &[Written<'a>],
        at: TokenId,
    ) -> Result<Type> {
        let TemplateName::Known(template) = name else {
            let arguments = self.map_slice(written, Self::unchecked_argument)?;
            return Ok(self.program.types.intern(TypeKind::Specialization(name, arguments)));
        };
        let instance = Instance { template, arguments: self.complete_arguments(template, written, at)? };
        if let Some(&Entity::Alias(known)) = self.instances.get(&instance) {
            return Ok(known);
        }
        let pattern = self.templates[template].declarations[0];
        let ty = match pattern.declaration.kind {
            ast::DeclarationKind::Alias(_, id) if !has_loose_expansion(instance.arguments) => self
                .instantiating(Subject::Template(template), at, |sema| {
                    sema.substituting(pattern.head, instance.arguments, |sema| sema.type_id(id))
                })?,
            _ if instance.arguments.iter().any(|&argument| self.is_dependent_argument(argument)) => {
                self.program.types.intern(TypeKind::Specialization(name, instance.arguments))
            }
            _ => self.declare_class_instance(instance, pattern),
        };
        self.instances.insert(instance, Entity::Alias(ty));
        self.bounded(ty, at)
    }

    fn declare_class_instance(&mut self, instance: Instance<'a>, pattern: Pattern<'a>) -> Type {
        let (Template { name: FunctionName::Identifier(name), owner, at, .. }, Some(syntax)) =
            (self.program[instance.template], pattern.record())
        else {
            unreachable!("a class template has a name and a class")
        };
        let record = self.new_record(
            TagName { spelling: TagSpelling::Named(name), owner, ordinal: 0 },
            syntax.key,
            pattern.head.scope,
            at,
        );
        self.program[record].instance = Some(instance);
        self.program.types.count_arguments(self.program[record].ty, instance.arguments);
        self.records[record].instantiation.is_implicit = true;
        self.program[record].ty
    }

    /// Puts off the definition of a named class within an instance.
    pub fn defer_member_class(&mut self, record: RecordId, syntax: &'a ast::RecordSpecifier<'a>) -> bool {
        let can_wait = self.records[record].instantiation.is_implicit && syntax.name.is_some();
        if can_wait {
            self.records[record].instantiation.waiting = Some((self.context.scope, syntax));
        }
        can_wait
    }

    /// Completes a class from its template, if it has one that is defined by now.
    pub fn instantiate_record(&mut self, record: RecordId, at: TokenId) {
        let facts = &self.records[record];
        if !facts.instantiation.is_implicit || facts.is_being_defined || facts.has_errors {
            return;
        }
        let result = self.instantiating(Subject::Record(record), at, |sema| {
            let Some((scope, syntax)) = sema.record_pattern(record, at)? else { return Ok(()) };
            sema.elsewhere(scope, |sema| sema.define_record(record, syntax))
        });
        if self.recover(result).is_none() {
            self.records[record].has_errors = true;
        }
    }

    fn record_pattern(
        &mut self,
        record: RecordId,
        at: TokenId,
    ) -> Result<Option<(ScopeId, &'a ast::RecordSpecifier<'a>)>> {
        let Record { instance, name, .. } = self.program[record];
        let is_defined = instance.map_or(self.records[record].instantiation.waiting.is_some(), |it| {
            self.templates[it.template].definition().is_some()
        });
        if !is_defined {
            self.apply_member_definitions(name.owner);
        }
        let Some(instance) = instance else { return Ok(self.records[record].instantiation.waiting.take()) };
        let choice = self.choose_pattern(instance, at)?;
        let Some((pattern, syntax)) =
            choice.pattern.filter(Pattern::is_definition).and_then(|it| Some((it, it.record()?)))
        else {
            return Ok(None);
        };
        self.records[record].instantiation.choice = Some(choice);
        Ok(Some((self.bind_parameters(pattern.head, choice.bound), syntax)))
    }

    pub(super) fn choose_pattern(&mut self, instance: Instance<'a>, at: TokenId) -> Result<Choice<'a>> {
        let partials = self.templates[instance.template].partials.clone();
        let matching: Vec<_> =
            partials.iter().filter_map(|it| Some((it, self.match_partial(it, instance, at)?))).collect();
        let covers = |general: &Partial<'a>, special: &Partial<'a>| {
            self.unify_arguments(general.arguments, special.arguments, &mut Deduced::new(general.parameters))
        };
        let is_best = |one: &Partial<'a>| {
            matching
                .iter()
                .all(|&(other, _)| std::ptr::eq(one, other) || (covers(other, one) && !covers(one, other)))
        };
        match matching.iter().find(|&&(partial, _)| is_best(partial)) {
            Some(&(partial, bound)) => {
                Ok(Choice { pattern: Some(partial.pattern), bound, partial: Some(partial.arguments) })
            }
            None if matching.is_empty() => Ok(Choice {
                pattern: self.templates[instance.template].definition(),
                bound: instance.arguments,
                partial: None,
            }),
            None => {
                let (name, arguments) = (
                    self.program.display_template(instance.template),
                    self.program.display_arguments(instance.arguments),
                );
                bail!(self, at, "ambiguous partial specializations of '{name}{arguments}'")
            }
        }
    }

    /// The arguments for which a partial specialisation gives `instance`.
    fn match_partial(
        &mut self,
        partial: &Partial<'a>,
        instance: Instance<'a>,
        at: TokenId,
    ) -> Option<&'a [TemplateArgument<'a>]> {
        let mut deduced = Deduced::new(partial.parameters);
        self.unify_arguments(partial.arguments, instance.arguments, &mut deduced).then_some(())?;
        let typed = |(argument, &parameter): (Option<TemplateArgument<'a>>, &TemplateParameter<'a>)| match (
            argument, parameter,
        ) {
            (None, TemplateParameter::Pack(_)) => Some(TemplateArgument::Pack(&[])),
            (_, _) if let TemplateParameter::Value(ty) = parameter.element() => {
                Some(self.retyped(argument?, ty))
            }
            _ => argument,
        };
        let bound =
            deduced.slots.into_iter().zip(partial.parameters).map(typed).collect::<Option<Vec<_>>>()?;
        let given = self.instantiating(Subject::Template(instance.template), at, |sema| {
            sema.substituting(partial.pattern.head, &bound, |sema| {
                let written = sema.written_arguments(partial.syntax)?;
                sema.complete_arguments(instance.template, written, at)
            })
        });
        (given.ok()? == instance.arguments).then(|| self.alloc_slice(&bound))
    }

    /// Declares, for `owner` and the instances around it, the members that their templates define out of line.
    pub fn apply_member_definitions(&mut self, owner: Owner) {
        let Owner::Record(record) = owner else { return };
        self.apply_member_definitions(self.program[record].name.owner);
        let (Some(instance), Some(choice)) =
            (self.program[record].instance, self.records[record].instantiation.choice)
        else {
            return;
        };
        // They may name any member, so they wait for the class to be complete.
        while !self.records[record].is_being_defined
            && let Some(&member) =
                self.templates[instance.template].members.get(self.records[record].instantiation.members_seen)
        {
            self.records[record].instantiation.members_seen += 1;
            if choice
                .partial
                .map_or(self.are_own_parameters(member.arguments), |partial| partial == member.arguments)
            {
                let scope = self.bind_parameters(member.head, choice.bound);
                self.elsewhere(scope, |sema| sema.declarations(member.range));
            }
        }
    }

    /// Whether the arguments are just the parameters in order, as they are for the primary template.
    fn are_own_parameters(&self, arguments: &[TemplateArgument<'a>]) -> bool {
        let pattern =
            |argument| if let TemplateArgument::Expansion(&pattern) = argument { pattern } else { argument };
        (0..).zip(flattened(arguments)).all(|(position, argument)| match pattern(argument) {
            TemplateArgument::Type(ty) => {
                ty == ty.unqualified() && self.kind(ty) == TypeKind::Parameter(position)
            }
            TemplateArgument::Template(TemplateName::Parameter(index))
            | TemplateArgument::Dependent(&Dependent::Parameter(index)) => index == position,
            _ => false,
        })
    }
}

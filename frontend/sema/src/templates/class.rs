//! Instances of class and alias templates, and the choice among partial specialisations.

use super::arguments::has_loose_expansion;
use super::unify::Deduced;
use super::{ExplicitArgument, Instantiated, MemberDefinition, Partial, Pattern, flattened};
use crate::prelude::*;

/// How far a class has been made from its template.
pub(crate) struct Instantiation<'a> {
    /// Its definition comes from a template: it is an implicit instance, or a class within one.
    pub is_implicit: bool,
    /// The definition of a member class, or of a system header's class, which waits until it must be complete.
    waiting: Option<(ScopeId, &'a ast::RecordSpecifier<'a>)>,
    choice: Option<Choice<'a>>,
    /// How many of the template's out-of-line members of each name have been looked at.
    members_seen: Vec<(Key, usize)>,
    /// `extern template class` has left its members to another unit.
    pub(super) is_extern: bool,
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
    /// An explicit specialisation of a member class takes the place of the template's definition.
    pub(super) fn forget_definition(&mut self) {
        self.waiting = None;
    }
    pub fn new(is_implicit: bool) -> Self {
        Self { is_implicit, waiting: None, choice: None, members_seen: Vec::new(), is_extern: false }
    }
}

impl<'a> Sema<'a> {
    /// `template<arguments>` as a type. A class is not instantiated until it must be complete.
    pub fn template_type(
        &mut self,
        name: TemplateName,
        written: &[ExplicitArgument<'a>],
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
        let is_dependent = instance.arguments.iter().any(|&argument| self.is_dependent_argument(argument));
        if !is_dependent {
            self.require_satisfied(template, instance.arguments, at)?;
        }
        let ty = match pattern.declaration.kind {
            ast::DeclarationKind::Alias(_, id) if !has_loose_expansion(instance.arguments) => self
                .instantiating(Instantiated::Template(template), at, |sema| {
                    sema.substituting(pattern.head, instance.arguments, |sema| sema.type_id(id))
                })?,
            _ if is_dependent => {
                self.program.types.intern(TypeKind::Specialization(name, instance.arguments))
            }
            _ => self.declare_class_instance(instance, pattern),
        };
        self.instances.insert(instance, Entity::Alias(ty));
        self.check_type_complexity(ty, at)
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
        // An instance that is never completed has the template's tags in its name all the same.
        for attribute in syntax.attributes {
            if self.attribute_name(attribute) == "abi_tag" {
                let result = self.apply_record_attributes(record, std::slice::from_ref(attribute));
                self.recover(result);
            }
        }
        self.program[record].ty
    }

    /// Puts off the definition of a named class within an instance, or in a system header.
    pub fn defer_class(&mut self, record: RecordId, syntax: &'a ast::RecordSpecifier<'a>) -> bool {
        let unit = self.program.unit;
        let is_in_namespace = matches!(self.scopes[self.context.scope].kind, ScopeKind::Namespace(_));
        let is_unused =
            self.lazy.is_loading() && is_in_namespace && !self.is_c() && !unit.is_library(syntax.at);
        if self.records[record].instantiation.waiting.is_some() {
            // The second definition is an error, which the first must be there to show.
            self.instantiate_record(record, syntax.at);
            return false;
        }
        let can_wait = (self.records[record].instantiation.is_implicit || is_unused) && syntax.name.is_some();
        if can_wait {
            self.records[record].instantiation.waiting = Some((self.context.scope, syntax));
        }
        can_wait
    }

    /// Completes a class from its template or from the definition that has been put off, if it has one by now.
    pub fn instantiate_record(&mut self, record: RecordId, at: TokenId) {
        if self.records[record].is_being_defined || self.records[record].has_errors {
            return;
        }
        if let TagName { spelling: TagSpelling::Named(name), owner, .. } = self.program[record].name {
            self.load_definitions(owner, Key::Word(name));
            self.load_instantiations(Key::Word(name));
        }
        let facts = &self.records[record];
        let has_definition = facts.instantiation.is_implicit || facts.instantiation.waiting.is_some();
        if !has_definition || facts.is_being_defined || self.program[record].layout.is_some() {
            return;
        }
        let result = self.instantiating(Instantiated::Record(record), at, |sema| {
            let result = match sema.record_pattern(record, at) {
                Ok(Some((scope, syntax))) => {
                    sema.switch_context(scope, |sema| sema.define_record(record, syntax))
                }
                other => other.map(drop),
            };
            sema.recover(result).ok_or(Error::Reported)
        });
        if result.is_err() {
            self.records[record].has_errors = true;
        }
    }

    fn record_pattern(
        &mut self,
        record: RecordId,
        at: TokenId,
    ) -> Result<Option<(ScopeId, &'a ast::RecordSpecifier<'a>)>> {
        let Record { instance, name, .. } = self.program[record];
        // A member template may have partial specialisations outside its class, even if its definition is inside.
        if let (None, TagSpelling::Named(word)) = (self.records[record].instantiation.waiting, name.spelling)
        {
            self.apply_member_definitions(name.owner, Key::Word(word));
        }
        let Some(instance) = instance.filter(|_| self.records[record].instantiation.is_implicit) else {
            let lazy = &self.lazy;
            return Ok(self.records[record]
                .instantiation
                .waiting
                .take_if(|(_, syntax)| lazy.has_reached(syntax.at)));
        };
        let choice = self.choose_pattern(instance, at)?;
        // Matching the partial specialisations may have instantiated this same class recursively.
        if self.program[record].layout.is_some() || self.records[record].is_being_defined {
            return Ok(None);
        }
        let Some((pattern, syntax)) = choice
            .pattern
            .filter(|it| it.is_definition() && self.lazy.has_reached(it.declaration.at))
            .and_then(|it| Some((it, it.record()?)))
        else {
            return Ok(None);
        };
        if choice.partial.is_none() {
            // What the template's other declarations say holds for its definition.
            for other in self.templates[instance.template].declarations.clone() {
                if let Some(ast::RecordSpecifier { members: None, attributes: list @ [_, ..], .. }) =
                    other.record()
                {
                    self.substituting(other.head, choice.bound, |sema| {
                        sema.apply_record_attributes(record, list)
                    })?;
                }
            }
        }
        self.records[record].instantiation.choice = Some(choice);
        Ok(Some((self.bind_parameters(pattern.head, choice.bound), syntax)))
    }

    pub(super) fn choose_pattern(&mut self, instance: Instance<'a>, at: TokenId) -> Result<Choice<'a>> {
        let mut matching = Vec::new();
        for position in 0..self.templates[instance.template].partials.len() {
            let partial = self.templates[instance.template].partials[position];
            if let Some(bound) = self.match_partial(&partial, instance, at)
                && self.in_sfinae_context(|sema| sema.check_constraints(partial.pattern, bound, at)).is_ok()
            {
                matching.push((partial, bound));
            }
        }
        let is_best = |&position: &usize| {
            let others = (0..matching.len()).filter(|&other| other != position);
            others.into_iter().all(|other| {
                self.is_more_specialized(instance.template, &matching[position].0, &matching[other].0, at)
            })
        };
        match (0..matching.len()).find(is_best).map(|position| matching[position]) {
            Some((partial, bound)) => {
                Ok(Choice { pattern: Some(partial.pattern), bound, partial: Some(partial.arguments) })
            }
            None if matching.is_empty() => Ok(Choice {
                pattern: self.templates[instance.template].definition(),
                bound: instance.arguments,
                partial: None,
            }),
            None => {
                bail!(
                    self,
                    at,
                    diag::AmbiguousPartialSpecialization(
                        instance.template,
                        self.program.display_arguments(instance.arguments)
                    )
                )
            }
        }
    }

    /// [temp.spec.partial.order]
    fn is_more_specialized(
        &mut self,
        template: TemplateId,
        one: &Partial<'a>,
        other: &Partial<'a>,
        at: TokenId,
    ) -> bool {
        let mut covers = |general: &Partial<'a>, special: &Partial<'a>| {
            self.match_partial(general, Instance { template, arguments: special.arguments }, at).is_some()
        };
        match (covers(other, one), covers(one, other)) {
            (true, true) => self.order_by_constraints(one.pattern, other.pattern).is_lt(),
            // With `C<T>` as the general one, substitution would put defaults where `one` has its further arguments.
            (false, false)
                if other.parameters.iter().any(|it| matches!(it, TemplateParameter::Template(..))) =>
            {
                let fits = |general: &Partial<'a>, special: &Partial<'a>| {
                    self.unify_arguments(
                        general.arguments,
                        special.arguments,
                        &mut Deduced::new(general.parameters),
                    )
                };
                fits(other, one) && !fits(one, other)
            }
            (is_covered, _) => is_covered,
        }
    }

    /// The arguments for which a partial specialisation gives `instance`, which may itself be dependent.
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
                Some(self.with_parameter_type(argument?, ty))
            }
            _ => argument,
        };
        let bound =
            deduced.slots.into_iter().zip(partial.parameters).map(typed).collect::<Option<Vec<_>>>()?;
        let substitute = |sema: &mut Self| {
            let written = sema.written_arguments(partial.syntax)?;
            sema.complete_arguments(instance.template, written, at)
        };
        let given = self.in_sfinae_context(|sema| {
            sema.instantiating(Instantiated::Template(instance.template), at, |sema| {
                sema.substituting(partial.pattern.head, &bound, substitute)
            })
        });
        (given.ok()? == instance.arguments).then(|| self.alloc_slice(&bound))
    }

    /// Declares, for `owner` and the instances around it, the members called `key` that their templates define
    /// out of line. A constructor and a destructor go by the name of their class.
    pub fn apply_member_definitions(&mut self, owner: Owner, key: Key) {
        let Owner::Record(record) = owner else { return };
        self.apply_member_definitions(self.program[record].name.owner, key);
        let (Some(instance), Some(choice)) =
            (self.program[record].instance, self.records[record].instantiation.choice)
        else {
            return;
        };
        // They may name any member, so they wait for the class to be complete.
        while !self.records[record].is_being_defined
            && let Some(member) = self.next_member_definition(record, instance.template, key)
        {
            let has_own_arguments = match choice.partial {
                Some(partial) => partial == member.arguments,
                None => self.are_own_parameters(member.arguments),
            };
            if has_own_arguments
                && choice.pattern.is_none_or(|it| self.have_same_constraints(it.head, member.head))
            {
                let scope = self.bind_parameters(member.head, choice.bound);
                self.switch_context(scope, |sema| sema.declarations(member.range));
            }
        }
    }

    fn next_member_definition(
        &mut self,
        record: RecordId,
        template: TemplateId,
        key: Key,
    ) -> Option<MemberDefinition<'a>> {
        let members = self.templates[template].members.get(&key)?;
        let seen = &mut self.records[record].instantiation.members_seen;
        let position = seen.iter().position(|&(other, _)| other == key).unwrap_or_else(|| {
            seen.push((key, 0));
            seen.len() - 1
        });
        let member = *members.get(seen[position].1)?;
        seen[position].1 += 1;
        Some(member)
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

//! Deduces a class template's arguments from an initialiser, by its deduction guides, its constructors or, for an
//! aggregate, its elements.
//!
//! The class is read once with its parameters unknown, for the signatures of its constructors. Deducing from one gives
//! an instance, and that instance's own version of the constructor then competes as in any call.

use std::cmp::Ordering;

use super::ordering::Shape;
use super::unify::{Deduced, DeductionMode};
use super::{ExplicitArgument, Pattern, flattened};
use crate::initialization::{InitializationStyle, Initializer};
use crate::names::{EVERYWHERE, LookupKind};
use crate::overload::{Candidate, Candidates};
use crate::prelude::*;

/// A constructor of the primary template, in terms of the class's parameters followed by its own.
#[derive(Clone, Copy)]
pub(super) struct ImplicitGuide<'a> {
    shape: Shape<'a>,
    /// The end of its declarator, which is the same token in every instance.
    at: TokenId,
}

/// What a class template's definition offers to deduce from.
#[derive(Clone, Copy, Default)]
pub(super) struct ImplicitGuides<'a> {
    constructors: &'a [ImplicitGuide<'a>],
    /// The names and types of its bases and fields.
    elements: &'a [(Option<Symbol>, Type)],
}

/// A guide that fits the arguments.
struct Viable<'a> {
    class: Type,
    candidate: Candidate,
    /// Absent for a written guide that is no template.
    shape: Option<Shape<'a>>,
    source: GuideSource,
}

/// Of guides that are otherwise equal, the earlier kind wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum GuideSource {
    Written,
    Constructor,
    ConstructorTemplate,
}

impl<'a> Sema<'a> {
    /// The class template that the specifiers name with no arguments.
    pub fn deduced_template(&mut self, specifiers: &ast::Specifiers<'a>) -> Option<TemplateId> {
        let ast::TypeSpecifier::Named(name @ ast::Name { last: ast::Segment { arguments: None, .. }, .. }) =
            specifiers.ty
        else {
            return None;
        };
        match self.lookup_name(name, LookupKind::Anything).ok()?[..] {
            [Entity::TypeTemplate(TemplateName::Known(id))]
                if self.program[id].kind == TemplateKind::Class || self.is_cxx20() =>
            {
                Some(id)
            }
            _ => None,
        }
    }

    pub fn deduce_class(
        &mut self,
        template: TemplateId,
        initializer: Option<Initializer<'a>>,
        at: TokenId,
    ) -> Result<Type> {
        if self.program[template].kind == TemplateKind::Alias {
            return self.deduce_through_alias(template, initializer, at);
        }
        self.deduce_class_from(template, &[], initializer, at)
    }

    /// The arguments that the alias fixes are given, and the class that results must be one that it could name.
    fn deduce_through_alias(
        &mut self,
        alias: TemplateId,
        initializer: Option<Initializer<'a>>,
        at: TokenId,
    ) -> Result<Type> {
        let pattern = self.templates[alias].declarations[0];
        let ast::DeclarationKind::Alias(_, id) = pattern.declaration.kind else {
            unreachable!("the template is an alias")
        };
        let scope = self.scope_with_stand_ins(pattern.head);
        let named = self.switch_context(scope, |sema| sema.type_id(id))?;
        if let TypeKind::Specialization(TemplateName::Known(class), arguments) = self.kind(named) {
            let deduced = self.deduce_class_from(class, arguments, initializer, at)?;
            if self.unify(
                named,
                deduced,
                DeductionMode::Exact,
                &mut Deduced::new(self.program[alias].parameters),
            ) {
                return Ok(deduced);
            }
        }
        bail!(self, at, diag::AliasDeduction(alias))
    }

    /// Of the arguments in `fixed`, those that are not dependent are not deduced.
    fn deduce_class_from(
        &mut self,
        template: TemplateId,
        fixed: &[TemplateArgument<'a>],
        initializer: Option<Initializer<'a>>,
        at: TokenId,
    ) -> Result<Type> {
        let (arguments, list): (Vec<Clause<'a>>, _) = match initializer {
            None => (Vec::new(), None),
            Some(Initializer::DirectList(list) | Initializer::Copy(Clause::List(list))) => {
                (list.elements.iter().map(|element| element.clause).collect(), Some([Clause::List(list)]))
            }
            Some(Initializer::Copy(clause)) => (vec![clause], None),
            Some(Initializer::Direct(arguments)) => (arguments.to_vec(), None),
        };
        if let [Clause::Value(only)] = arguments[..]
            && self.template_of(only.ty) == Some(template)
        {
            return Ok(only.ty.unqualified());
        }
        let style = if matches!(initializer, Some(Initializer::Copy(Clause::Value(_)))) {
            InitializationStyle::Copy
        } else {
            InitializationStyle::Direct
        };
        // As in list-initialisation, whatever takes the whole list comes first.
        let whole = list.filter(|_| !arguments.is_empty());
        let attempts = whole.iter().map(|list| &list[..]).chain([&arguments[..]]);
        let viable = attempts
            .map(|arguments| {
                (
                    self.unevaluated(|sema| {
                        sema.in_sfinae_context(|sema| {
                            sema.viable_guides(template, fixed, arguments, style, at)
                        })
                    }),
                    arguments.len(),
                )
            })
            .find(|(viable, _)| !viable.is_empty());
        let class = match viable {
            Some((viable, arity)) => {
                let class = self.best_guide(&viable, arity);
                return class.ok_or_else(|| self.error(at, diag::AmbiguousClassDeduction(template)));
            }
            None if arguments.is_empty() => self.class_from(template, &[], at),
            None => self.deduce_aggregate(template, &arguments, list, at),
        };
        class.ok_or_else(|| self.error(at, diag::ClassDeduction(template)))
    }

    /// [over.match.class.deduct]: C++20 treats an aggregate's elements as the parameters of a constructor.
    fn deduce_aggregate(
        &mut self,
        template: TemplateId,
        arguments: &[Clause<'a>],
        list: Option<[Clause<'a>; 1]>,
        at: TokenId,
    ) -> Option<Type> {
        let ImplicitGuides { constructors: [], elements } = self.implicit_guides(template) else {
            return None;
        };
        if !self.is_cxx20() || !self.written_guides(template).is_empty() {
            return None;
        }
        let designated = |position: usize| match list {
            Some([Clause::List(list)])
                if let [ast::Designator::Field(_, name)] = list.elements.get(position)?.designators =>
            {
                Some(*name)
            }
            _ => None,
        };
        let mut parameters = Vec::new();
        for &(name, ty) in elements {
            let Some(&argument) = arguments.get(parameters.len()) else { break };
            let is_whole = matches!(
                argument,
                Clause::List(_) | Clause::Value(Expression { kind: ExpressionKind::String(_), .. })
            );
            match self.kind(ty) {
                _ if designated(parameters.len()).is_some_and(|wanted| Some(wanted) != name) => {}
                TypeKind::Array(..) if is_whole => parameters
                    .push(self.program.types.reference_to(ty.with(Qualifiers::CONST), ReferenceKind::Lvalue)),
                TypeKind::Array(element, Extent::Known(length)) => {
                    parameters.extend(std::iter::repeat_n(element, arguments.len().min(length as usize)))
                }
                _ => parameters.push(ty),
            }
        }
        let mut deduced = Deduced::new(self.program[template].parameters);
        deduced.of_class = deduced.slots.len() as u32;
        self.deduce_parameters(&parameters, arguments, &mut deduced).ok()?;
        self.class_from(template, &deduced.slots, at)
    }

    fn viable_guides(
        &mut self,
        template: TemplateId,
        fixed: &[TemplateArgument<'a>],
        arguments: &[Clause<'a>],
        style: InitializationStyle,
        at: TokenId,
    ) -> Vec<Viable<'a>> {
        let written = self.written_guides(template);
        let mut viable: Vec<_> = self
            .viable_constructors(&written, arguments, style, at)
            .map(|candidate| {
                let shape = self.program[candidate.function]
                    .instance
                    .map(|instance| self.shape_of(instance.template));
                Viable {
                    class: self.program.signature(candidate.function).result,
                    candidate,
                    shape,
                    source: GuideSource::Written,
                }
            })
            .collect();
        for &guide in self.implicit_guides(template).constructors {
            // Trying a constructor instantiates its class, which could be a hard error, so one that cannot win is
            // skipped.
            let outdoes = |written: &Viable<'a>| {
                written.source == GuideSource::Written
                    && written.candidate.is_exact()
                    && self.order_guides(written.shape, Some(guide.shape), arguments.len()).is_le()
            };
            if !viable.iter().any(outdoes) {
                viable.extend(self.viable_constructor(template, fixed, guide, arguments, style, at));
            }
        }
        viable
    }

    fn written_guides(&mut self, template: TemplateId) -> Entities<'a> {
        let FunctionName::Identifier(name) = self.program[template].name else { return Entities::new() };
        let home = self.scopes.innermost(self.templates[template].declarations[0].head.scope, |kind| {
            kind != ScopeKind::TemplateParameters
        });
        self.lookup_in(home, Key::Guide(name), EVERYWHERE, LookupKind::Anything).unwrap_or_default()
    }

    fn viable_constructors(
        &mut self,
        functions: &[Entity<'a>],
        arguments: &[Clause<'a>],
        style: InitializationStyle,
        at: TokenId,
    ) -> impl Iterator<Item = Candidate> + use<'a> {
        let is_seen =
            |&function: &Entity<'a>| style != InitializationStyle::Copy || !self.is_explicit(function);
        let (functions, mut candidates): (Entities<'a>, _) =
            (functions.iter().copied().filter(is_seen).collect(), Candidates::new(at).with_style(style));
        self.add_candidates(&mut candidates, &functions, None, arguments);
        candidates.into_viable()
    }

    /// Deduces the class from a constructor's parameters, and then tries that class's own version of it.
    fn viable_constructor(
        &mut self,
        template: TemplateId,
        fixed: &[TemplateArgument<'a>],
        guide: ImplicitGuide<'a>,
        arguments: &[Clause<'a>],
        style: InitializationStyle,
        at: TokenId,
    ) -> Option<Viable<'a>> {
        let (own, Signature { parameters, arity, .. }) =
            (self.program[template].parameters.len(), *guide.shape.signature);
        let is_unbounded = arity == Arity::Variadic
            || parameters.iter().any(|&ty| matches!(self.kind(ty), TypeKind::Expansion(_)));
        if !is_unbounded && arguments.len() > parameters.len() {
            return None;
        }
        let mut deduced = Deduced::new(guide.shape.parameters);
        deduced.of_class = own as u32;
        for (position, &argument) in fixed.iter().enumerate() {
            if !self.is_dependent_argument(argument) {
                deduced.give(position, argument);
            }
        }
        self.deduce_parameters(parameters, arguments, &mut deduced).ok()?;
        let class = self
            .class_from(template, &deduced.slots[..own], at)
            .filter(|&class| self.is_complete(class, at))?;
        let constructors =
            self.scopes[self.records[self.program.types.record(class)?].scope].bindings(Key::Constructor);
        // A specialisation has constructors of its own.
        let constructors: Entities<'a> = match constructors.iter().find(|binding| binding.at == guide.at) {
            Some(same) => Entities::from_slice(&[same.entity]),
            None => constructors.iter().map(|binding| binding.entity).collect(),
        };
        let candidate = self.viable_constructors(&constructors, arguments, style, at).next()?;
        let source = if guide.shape.parameters.len() > own {
            GuideSource::ConstructorTemplate
        } else {
            GuideSource::Constructor
        };
        Some(Viable { class, candidate, shape: Some(guide.shape), source })
    }

    /// [over.match.best]. A tie between guides that deduce the same class is no error: the initialisation chooses.
    fn best_guide(&mut self, viable: &[Viable<'a>], arity: usize) -> Option<Type> {
        let mut beats = |one: &Viable<'a>, other: &Viable<'a>| {
            let order = self.order_conversions(&one.candidate, &other.candidate);
            order
                .then_with(|| self.order_guides(one.shape, other.shape, arity))
                .then(one.source.cmp(&other.source))
                .is_lt()
        };
        let best = viable
            .iter()
            .find(|one| viable.iter().all(|other| one.class == other.class || beats(one, other)))?;
        Some(best.class)
    }

    fn order_guides(&self, left: Option<Shape<'a>>, right: Option<Shape<'a>>, arity: usize) -> Ordering {
        match (left, right) {
            (Some(left), Some(right)) => self.order_guide_shapes(left, right, arity),
            _ => left.is_some().cmp(&right.is_some()),
        }
    }

    fn class_from(
        &mut self,
        template: TemplateId,
        slots: &[Option<TemplateArgument<'a>>],
        at: TokenId,
    ) -> Option<Type> {
        let known: Vec<_> = slots.iter().map_while(|&slot| slot).collect();
        let written = |argument| match argument {
            TemplateArgument::Type(ty) => Some(ExplicitArgument::Type(ty)),
            TemplateArgument::Template(name) => Some(ExplicitArgument::Template(name)),
            TemplateArgument::Integer(ty, value) => {
                Some(ExplicitArgument::Value(Clause::Value(self.integer(ty, value, at))))
            }
            TemplateArgument::Object(_, object) => {
                Some(ExplicitArgument::Value(Clause::Value(self.variable(object, at))))
            }
            _ => None,
        };
        let written: Vec<_> = flattened(&known).into_iter().map(written).collect::<Option<_>>()?;
        self.in_sfinae_context(|sema| sema.template_type(TemplateName::Known(template), &written, at)).ok()
    }

    fn implicit_guides(&mut self, template: TemplateId) -> ImplicitGuides<'a> {
        if let Some(guides) = self.templates[template].guides {
            return guides;
        }
        self.load_template(template);
        let Some(pattern) = self.templates[template].definition() else { return ImplicitGuides::default() };
        let scope = self.scopes.open(pattern.head.scope, ScopeKind::TemplateParameters);
        let guides = self.switch_context(scope, |sema| {
            sema.context = Context { is_evaluated: false, errors: ErrorMode::Probe, ..sema.context };
            sema.read_class(template, pattern).unwrap_or_default()
        });
        self.templates[template].guides = Some(guides);
        guides
    }

    /// Reads the class with its parameters unknown, for just its constructors, its fields and the typedefs that they use.
    /// The other members stay undeclared, which may change how tokens parse. So this uses a fresh parser, whose
    /// cached results no instance will reuse.
    fn read_class(&mut self, template: TemplateId, pattern: Pattern<'a>) -> Option<ImplicitGuides<'a>> {
        let (parser, syntax) = (self.parser.forgetful(), pattern.record()?);
        let mut cursor = syntax.members?;
        let FunctionName::Identifier(name) = self.program[template].name else { return None };
        let own = self.declare_template_parameters(pattern.head.parameters, 0).ok()?;
        let mut elements = self.read_bases(syntax);
        let class_scope = self.scopes.open(self.context.scope, ScopeKind::Block);
        let mut constructors = Vec::new();
        let mut parameters = own.to_vec();
        self.context.scope = class_scope;
        while !cursor.is_empty() {
            match parser.member(&mut cursor, Some(name), self).map(|member| member.kind) {
                Ok(ast::DeclarationKind::TemplateHead(head)) => {
                    parser.requires_clause(&mut cursor);
                    self.context.scope = self.scopes.open(class_scope, ScopeKind::TemplateParameters);
                    parameters.extend(self.declare_template_parameters(head, own.len()).unwrap_or_default());
                    continue;
                }
                Ok(member) => {
                    if let Some((signature, at)) = self.read_member(member, name) {
                        let shape = Shape { parameters: self.alloc_slice(&parameters), signature };
                        constructors.push(ImplicitGuide { shape, at });
                    }
                    elements.extend(self.read_fields(member));
                }
                Err(_) => {}
            }
            parameters.truncate(own.len());
            self.context.scope = class_scope;
        }
        Some(ImplicitGuides {
            constructors: self.alloc_slice(&constructors),
            elements: self.alloc_slice(&elements),
        })
    }

    fn read_bases(&mut self, syntax: &'a ast::RecordSpecifier<'a>) -> Vec<(Option<Symbol>, Type)> {
        let mut bases = Vec::new();
        for base in syntax.bases {
            let ty = match base.is_pack {
                true => self.expand(base.name.last.at, |sema| sema.named_type(base.name)).ok().and_then(
                    |mut all| Some(self.program.types.intern(TypeKind::Expansion(all.pop()?.item))),
                ),
                false => self.named_type(base.name).ok(),
            };
            bases.push((None, ty.unwrap_or(Type::ERROR)));
        }
        bases
    }

    fn read_fields(&mut self, member: ast::DeclarationKind<'a>) -> Vec<(Option<Symbol>, Type)> {
        let ast::DeclarationKind::Simple(specifiers, declarators) = member else { return Vec::new() };
        let is_field = |it: &&ast::InitDeclarator<'a>| {
            it.declarator.function_suffix().is_none()
                && matches!(specifiers.storage, None | Some(ast::StorageClass::Mutable))
        };
        let mut fields = Vec::new();
        for ast::InitDeclarator { declarator, .. } in declarators.iter().filter(is_field) {
            let defines_type =
                matches!(specifiers.ty, ast::TypeSpecifier::Record(_) | ast::TypeSpecifier::Enum(_));
            let base = if defines_type { Ok(Type::ERROR) } else { self.specifier_type(specifiers) };
            let ty = base.and_then(|base| self.declarator_type(base, declarator));
            fields.push((declarator.identifier(), ty.unwrap_or(Type::ERROR)));
        }
        fields
    }

    /// Declares a typedef, or gives a constructor's signature and position.
    fn read_member(
        &mut self,
        member: ast::DeclarationKind<'a>,
        class: Symbol,
    ) -> Option<(&'a Signature<'a>, TokenId)> {
        let (name, ty, at) = match member {
            ast::DeclarationKind::Alias(name, id) => (name, self.type_id(id).ok()?, id.specifiers.at),
            ast::DeclarationKind::Simple(specifiers, [ast::InitDeclarator { declarator, end, .. }]) => {
                let is_constructor = declarator.identifier() == Some(class);
                let is_typedef = specifiers.storage == Some(ast::StorageClass::Typedef)
                    && !matches!(specifiers.ty, ast::TypeSpecifier::Record(_));
                let base = (is_constructor || is_typedef).then(|| self.specifier_type(specifiers))?.ok()?;
                let ty = self.declared_entity_type(base, declarator).ok()?;
                if is_constructor {
                    return Some((self.program.types.signature(ty)?, *end));
                }
                (declarator.identifier()?, ty, declarator.at)
            }
            _ => return None,
        };
        self.scopes.bind(self.context.scope, Key::Word(name), Entity::Alias(ty), at);
        None
    }
}

//! Constraints: whether they are satisfied, as [temp.constr] describes, and whether two are the same.
//!
//! A template's constraints are the concepts on its parameters, the requires-clause after its head, and the one after
//! a function's declarator, in that order. Each is checked by analysing its syntax with the parameters bound. `&&` and
//! `||` are followed by hand, so that an operand which is never reached is never substituted into, and one that cannot
//! be substituted into is merely false.

use chevronc_syntax::{Punctuator, TokenKind};

use super::subsumption::Normal;
use super::{ExplicitArgument, Head, Instantiated, Pattern, key_of_parameter};
use crate::declarations::Declared;
use crate::names::LookupKind;
use crate::prelude::*;

/// What has been worked out about constraints so far.
#[derive(Default)]
pub(crate) struct Constraints<'a> {
    satisfied: FxHashMap<Instance<'a>, bool>,
    pub(super) normal_forms: FxHashMap<Instance<'a>, Normal<'a>>,
}

/// The requires-clause after a function's declarator.
#[derive(Clone, Copy)]
pub(crate) struct TrailingClause<'a> {
    pub(super) scope: ScopeId,
    suffix: &'a ast::FunctionSuffix<'a>,
    pub(super) range: TokenRange,
}

impl<'a> TrailingClause<'a> {
    pub fn of(syntax: &ast::InitDeclarator<'a>, scope: ScopeId) -> Option<Self> {
        Some(Self { scope, suffix: syntax.declarator.function_suffix()?, range: syntax.requires? })
    }
}

impl<'a> Pattern<'a> {
    pub(super) fn trailing_clause(&self, scope: ScopeId) -> Option<TrailingClause<'a>> {
        TrailingClause::of(self.declarator()?.1, scope)
    }

    pub(super) fn is_constrained(&self) -> bool {
        self.head.is_constrained() || self.declarator().is_some_and(|(_, syntax)| syntax.requires.is_some())
    }
}

impl Head<'_> {
    fn is_constrained(&self) -> bool {
        self.requires.is_some() || self.parameters.iter().any(|parameter| concept_of(parameter).is_some())
    }
}

impl<'a> Sema<'a> {
    /// Fails unless the arguments satisfy the constraints of the primary template.
    pub(super) fn require_satisfied(
        &mut self,
        template: TemplateId,
        arguments: &[TemplateArgument<'a>],
        at: TokenId,
    ) -> Result<()> {
        let pattern = self.templates[template].declarations[0];
        if !pattern.is_constrained() {
            return Ok(());
        }
        self.instantiating(Instantiated::Template(template), at, |sema| {
            sema.check_constraints(pattern, arguments, at)
        })
    }

    pub(super) fn check_constraints(
        &mut self,
        pattern: Pattern<'a>,
        arguments: &[TemplateArgument<'a>],
        at: TokenId,
    ) -> Result<()> {
        if !pattern.is_constrained() {
            return Ok(());
        }
        self.substituting(pattern.head, arguments, |sema| {
            for (parameter, argument) in pattern.head.parameters.iter().zip(arguments) {
                let Some(concept) = concept_of(parameter) else { continue };
                for element in super::flattened(std::slice::from_ref(argument)) {
                    if let Some(ty) = constrained_type(element) {
                        sema.check_type_constraint(concept, ty, at)?;
                    }
                }
            }
            let trailing = pattern.trailing_clause(sema.context.scope);
            let holds = pattern.head.requires.map_or(Ok(true), |range| sema.clause_holds(range))?
                && trailing.map_or(Ok(true), |clause| sema.trailing_clause_holds(clause))?;
            if !holds {
                bail!(sema, at, diag::UnsatisfiedRequiresClause);
            }
            Ok(())
        })
    }

    /// Fails unless `ty` satisfies `Concept<ty, arguments...>`.
    pub fn check_type_constraint(&mut self, name: &'a ast::Name<'a>, ty: Type, at: TokenId) -> Result<()> {
        let (concept, written) = self.type_constraint(name, ExplicitArgument::Type(ty))?;
        if self.any_dependent(&written) {
            return Err(Error::Dependent);
        }
        if !self.concept_holds(concept, &written, at)? {
            bail!(self, at, diag::UnsatisfiedTypeConstraint(ty, concept));
        }
        Ok(())
    }

    /// The concept that `name` names, and its arguments once `subject` is put before them.
    pub(super) fn type_constraint(
        &mut self,
        name: &'a ast::Name<'a>,
        subject: ExplicitArgument<'a>,
    ) -> Result<(TemplateId, SmallVec<[ExplicitArgument<'a>; 4]>)> {
        let [Entity::Concept(concept)] = self.lookup_name(name, LookupKind::Anything)?[..] else {
            // This does not depend on the template's arguments, so it is a hard error.
            let at = name.last.at;
            self.with_errors(ErrorMode::Report, |sema| sema.report(sema.error(at, diag::NotAConcept(at))));
            return Err(Error::Reported);
        };
        let mut written = SmallVec::from_slice(&[subject]);
        written.extend_from_slice(self.written_arguments(name.last.arguments.unwrap_or_default())?);
        Ok((concept, written))
    }

    pub fn concept_holds(
        &mut self,
        concept: TemplateId,
        written: &[ExplicitArgument<'a>],
        at: TokenId,
    ) -> Result<bool> {
        let instance =
            Instance { template: concept, arguments: self.complete_arguments(concept, written, at)? };
        if let Some(&known) = self.constraints.satisfied.get(&instance) {
            return Ok(known);
        }
        // A recursive check of the same concept and arguments gives false.
        self.constraints.satisfied.insert(instance, false);
        let (head, constraint) = self.definition_of_concept(concept);
        let holds = self.instantiating(Instantiated::Template(concept), at, |sema| {
            sema.substituting(head, instance.arguments, |sema| sema.constraint_holds(constraint))
        })?;
        self.constraints.satisfied.insert(instance, holds);
        Ok(holds)
    }

    pub(super) fn definition_of_concept(&self, concept: TemplateId) -> (Head<'a>, &'a ast::Expression<'a>) {
        let pattern = self.templates[concept].declarations[0];
        let ast::DeclarationKind::Concept(_, constraint) = pattern.declaration.kind else {
            unreachable!("the template is a concept")
        };
        (pattern.head, constraint)
    }

    /// Whether a function that is no template, but a member of an instance, may be chosen.
    pub fn is_function_satisfied(&mut self, id: FunctionId) -> bool {
        let Some(clause) = self.functions[id].requires.filter(|_| self.program[id].instance.is_none()) else {
            return true;
        };
        if let Some(known) = self.functions[id].is_satisfied {
            return known;
        }
        self.functions[id].is_satisfied = Some(false);
        let holds = self.switch_context(clause.scope, |sema| {
            let holds = sema.trailing_clause_holds(clause);
            sema.recover(holds) == Some(true)
        });
        self.functions[id].is_satisfied = Some(holds);
        holds
    }

    fn trailing_clause_holds(&mut self, clause: TrailingClause<'a>) -> Result<bool> {
        self.within_clause(clause, |sema| sema.clause_holds(clause.range))
    }

    /// Runs `work` where the clause stands. The function's parameters are substituted into only if the clause
    /// spells one of their names, since its other parts may be there to guard them.
    pub(super) fn within_clause<T>(
        &mut self,
        clause: TrailingClause<'a>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let is_named = |parameter: &ast::Parameter<'a>| {
            let mut tokens = (clause.range.start.0..clause.range.end.0).map(TokenId);
            parameter
                .declarator
                .identifier()
                .is_some_and(|name| tokens.any(|at| self.unqualified_word(at) == Some(name)))
        };
        let has_parameters = clause.suffix.parameters.iter().any(is_named);
        self.in_new_scope(ScopeKind::Prototype, |sema| {
            sema.context.object = sema.object_of_declarator(clause.suffix.qualifiers);
            if has_parameters {
                sema.declare_prototype_parameters(clause.suffix)?;
            }
            work(sema)
        })
    }

    fn clause_holds(&mut self, range: TokenRange) -> Result<bool> {
        let constraint = self.parse_expression(range)?;
        self.constraint_holds(constraint)
    }

    pub(super) fn constraint_holds(&mut self, constraint: &'a ast::Expression<'a>) -> Result<bool> {
        let constraint = constraint.without_parentheses();
        if let ast::ExpressionKind::Binary(BinaryOperator::Logical(operator), left, right) = constraint.kind {
            let deciding = operator == LogicalOperator::Or;
            return if self.constraint_holds(left)? == deciding {
                Ok(deciding)
            } else {
                self.constraint_holds(right)
            };
        }
        let context = Context { is_evaluated: false, errors: ErrorMode::Substitution, ..self.context };
        let value = self.in_context(context, |sema| {
            let value = sema.expression(constraint)?;
            sema.rvalue(value)
        });
        let value = match value {
            Ok(value) => value,
            Err(Error::Dependent) => return Err(Error::Dependent),
            Err(_) => return Ok(false),
        };
        // [temp.constr.atomic]: a constraint that is not `bool`, or not constant, is a hard error.
        self.with_errors(ErrorMode::Report, |sema| {
            let holds = match value.ty == Type::BOOL {
                true => sema.integer_of(value, diag::ConstantRole::Constraint),
                false => Err(sema.error(value.at, diag::NonBooleanConstraint(value.ty))),
            };
            sema.recover(holds).map(|holds| holds != 0).ok_or(Error::Reported)
        })
    }

    /// Whether `later`, which is being declared, has the constraints of `earlier`.
    pub(super) fn are_constrained_alike(
        &mut self,
        earlier: Pattern<'a>,
        later: Pattern<'a>,
        declared: &Declared<'a>,
    ) -> bool {
        if !earlier.is_constrained() && !later.is_constrained() {
            return true;
        }
        let scopes = (self.scope_with_stand_ins(earlier.head), declared.inner);
        self.are_heads_alike(earlier.head, later.head, scopes)
            && self.are_clauses_alike(earlier.trailing_clause(scopes.0), later.trailing_clause(scopes.1))
    }

    pub(super) fn have_same_constraints(&mut self, one: Head<'a>, other: Head<'a>) -> bool {
        if !one.is_constrained() && !other.is_constrained() {
            return true;
        }
        let scopes = (self.scope_with_stand_ins(one), self.scope_with_stand_ins(other));
        self.are_heads_alike(one, other, scopes)
    }

    /// A scope in which the head's parameters are dependent.
    pub(super) fn scope_with_stand_ins(&mut self, head: Head<'a>) -> ScopeId {
        let scope = self.scopes.open(head.scope, ScopeKind::TemplateParameters);
        self.switch_context(scope, |sema| {
            sema.in_sfinae_context(|sema| sema.declare_template_parameters(head.parameters, 0).ok())
        });
        scope
    }

    fn are_heads_alike(&mut self, one: Head<'a>, other: Head<'a>, scopes: (ScopeId, ScopeId)) -> bool {
        let mut pairs = one.parameters.iter().zip(other.parameters);
        pairs.all(|(left, right)| self.concept_on(left, scopes.0) == self.concept_on(right, scopes.1))
            && self.are_spelled_alike(one.requires, other.requires, scopes)
    }

    /// The concept that constrains a parameter, with the arguments that are written.
    pub(super) fn concept_on(
        &mut self,
        parameter: &ast::TemplateParameter<'a>,
        scope: ScopeId,
    ) -> Option<Instance<'a>> {
        let name = concept_of(parameter)?;
        self.switch_context(scope, |sema| {
            sema.context.errors = ErrorMode::Substitution;
            let (template, written) = sema.type_constraint(name, ExplicitArgument::Type(Type::VOID)).ok()?;
            Some(Instance { template, arguments: sema.map_slice(&written, Self::unchecked_argument).ok()? })
        })
    }

    /// What the parameter stands for in the current scope: itself, or each element if it is a pack.
    pub(super) fn stand_in_for(&mut self, parameter: &ast::TemplateParameter<'a>) -> Option<Type> {
        let found = self.lookup(key_of_parameter(parameter), parameter.at, LookupKind::WholePacks).ok()?;
        match *found.first()? {
            Entity::Alias(ty) => Some(ty),
            Entity::Value(&TemplateArgument::Dependent(value)) => {
                Some(self.program.types.intern(TypeKind::Decltype(value)))
            }
            Entity::Pack(pack) if let Entity::Alias(ty) = pack.elements.first()?.item => Some(ty),
            _ => None,
        }
    }

    pub fn are_clauses_alike(
        &mut self,
        one: Option<TrailingClause<'a>>,
        other: Option<TrailingClause<'a>>,
    ) -> bool {
        match (one, other) {
            (Some(one), Some(other)) => {
                self.are_spelled_alike(Some(one.range), Some(other.range), (one.scope, other.scope))
            }
            _ => one.is_none() && other.is_none(),
        }
    }

    /// [temp.over.link] calls two expressions equivalent when they have the same tokens, with the same meanings, but
    /// for the names of template parameters. They are not analysed, which could instantiate what they guard.
    fn are_spelled_alike(
        &mut self,
        one: Option<TokenRange>,
        other: Option<TokenRange>,
        scopes: (ScopeId, ScopeId),
    ) -> bool {
        let (Some(one), Some(other)) = (one, other) else { return one.is_none() && other.is_none() };
        self.meanings(one, scopes.0) == self.meanings(other, scopes.1)
    }

    fn meanings(&mut self, range: TokenRange, scope: ScopeId) -> Vec<Meaning<'a>> {
        let unit = self.program.unit;
        let mut meanings = Vec::new();
        let mut at = range.start;
        while at < range.end {
            let found = self.unqualified_word(at).and_then(|word| {
                let found = self
                    .switch_context(scope, |sema| sema.lookup(Key::Word(word), at, LookupKind::WholePacks));
                found.ok()?.first().copied()
            });
            match found {
                // The same entity may be reached with more or fewer namespaces before it.
                Some(Entity::Namespace(_)) => {
                    while unit[at.next()].kind == TokenKind::Punctuator(Punctuator::ColonColon)
                        && unit[at.next().next().next()].kind == TokenKind::Punctuator(Punctuator::ColonColon)
                    {
                        at = at.next().next();
                    }
                    at = at.next();
                }
                Some(entity @ (Entity::Alias(_) | Entity::Value(_) | Entity::Pack(_))) => {
                    meanings.push(Meaning::Entity(entity))
                }
                Some(entity @ Entity::TypeTemplate(TemplateName::Parameter(_))) => {
                    meanings.push(Meaning::Entity(entity))
                }
                _ => meanings.push(Meaning::Token(unit[at].kind)),
            }
            at = at.next();
        }
        meanings
    }
}

/// The concept on a type parameter, or on the `auto` of a value parameter.
pub(super) fn concept_of<'a>(parameter: &ast::TemplateParameter<'a>) -> Option<&'a ast::Name<'a>> {
    match parameter.kind {
        ast::TemplateParameterKind::Value(value) => value.specifiers.constraint,
        _ => parameter.constraint,
    }
}

fn constrained_type(argument: TemplateArgument) -> Option<Type> {
    if let TemplateArgument::Type(ty) = argument { Some(ty) } else { argument.type_of_value() }
}

#[derive(PartialEq)]
enum Meaning<'a> {
    Token(TokenKind),
    Entity(Entity<'a>),
}

//! Lambdas. Each is an unnamed class whose `operator()` is declared from syntax that we make up, so that
//! it is an ordinary method, or an ordinary member template if it has `auto` parameters.

mod capture;
mod constants;
mod invoker;
mod lengths;
mod mentions;
mod packs;

pub(crate) use capture::{Captured, Closure};

use crate::classes::RecordFacts;
use crate::declarations::Head;
use crate::prelude::*;
use crate::templates::invented_parameters;

const CALL: Key = Key::Operator(Operator::Call);

const NO_PARAMETERS: ast::FunctionSuffix<'static> = ast::FunctionSuffix {
    parameters: &[],
    is_variadic: false,
    is_old_style: false,
    qualifiers: Qualifiers::NONE,
    reference: None,
    exceptions: ast::ExceptionSpecifier::None,
    trailing_result: None,
};

impl<'a> Sema<'a> {
    pub fn lambda(&mut self, syntax: &'a ast::Lambda<'a>, at: TokenId) -> Result<Operand<'a>> {
        if self.scopes[self.context.scope].is_templated {
            self.dependence.taint();
        }
        if self.has_unbound_parameters() {
            return Err(Error::Dependent);
        }
        if let Some(record) = self.earlier_closure(at) {
            return Ok(self.closure_object(record, at));
        }
        let errors_before = self.reports.error_count;
        // The scope of the variables that init-captures declare.
        let scope = self.scopes.open(self.context.scope, ScopeKind::Block);
        let name = TagName { spelling: TagSpelling::Unnamed, owner: self.scopes[scope].owner, ordinal: 0 };
        let record = self.new_record(name, RecordKey::Class, scope, at);
        let facts = &mut self.records[record];
        (facts.is_being_defined, facts.instantiation.is_implicit) = (true, false);
        facts.closure = Some(Box::new(Closure::new(Context { scope, ..self.context }, syntax)));

        self.written_captures(record, syntax.captures)?;
        let call =
            self.in_scope(self.records[record].scope, |sema| sema.declare_call_operator(record, syntax, at))?;
        self.number_closure(record, call);
        if let Entity::FunctionTemplate(call) = call {
            self.program[record].lambda_head =
                &self.program[call].parameters[..syntax.template_parameters.len()];
        }
        match call {
            Entity::Function(call) => self.define_function_now(call, at),
            _ => {
                self.in_scope(scope, |sema| sema.meet_unexpanded_packs(syntax))?;
                self.capture_mentioned(record, syntax)?;
            }
        }
        if self.reports.error_count > errors_before {
            return Err(Error::Reported);
        }
        self.check_device_captures(record, call, syntax)?;
        if let (Entity::Function(call), []) = (call, syntax.captures) {
            self.declare_pointer_conversion(record, call);
        }
        self.finish_record(record);
        let facts = &mut self.records[record];
        facts.is_aggregate = false;
        (facts.triviality.creates, facts.triviality.assigns) = (false, false);
        Ok(self.closure_object(record, at))
    }

    /// A default argument or a field's default is analysed for each use, yet a lambda in it has one type.
    fn earlier_closure(&self, at: TokenId) -> Option<RecordId> {
        let Context { initialized, expansion, is_evaluated, .. } = self.context;
        if !matches!(initialized, Some(ClosureContext::Field(_) | ClosureContext::Parameter(..)))
            || expansion.is_some()
        {
            return None;
        }
        self.program.records.keys().rev().filter(|&record| self.program[record].at == at).find(|&record| {
            let RecordFacts { closure, is_being_defined, .. } = &self.records[record];
            let is_alike =
                |outer: &Context| outer.initialized == initialized && (outer.is_evaluated || !is_evaluated);
            !is_being_defined && closure.as_ref().is_some_and(|closure| is_alike(&closure.outer))
        })
    }

    pub fn default_argument_context(&self, function: FunctionId, index: usize) -> Option<ClosureContext> {
        let later = self.program.signature(function).parameters.len() - 1 - index;
        matches!(self.program[function].owner, Owner::Record(_))
            .then_some(ClosureContext::Parameter(function, later as u32))
    }

    /// Whether this is the signature of a template whose arguments are not known yet.
    fn has_unbound_parameters(&self) -> bool {
        !self.context.is_evaluated
            && self.scopes.outwards(self.context.scope).any(|scope| self.scopes[scope].has_stand_ins)
    }

    fn declare_call_operator(
        &mut self,
        record: RecordId,
        syntax: &'a ast::Lambda<'a>,
        at: TokenId,
    ) -> Result<Entity<'a>> {
        let declaration = self.call_operator_syntax(syntax, at);
        let deferred = self.body.deferred_methods.len();
        if syntax.template_parameters.is_empty() && invented_parameters(declaration).is_empty() {
            self.declaration(declaration, Head::None, &mut TokenRange { start: at, end: at })?;
        } else {
            self.declare_abbreviated_template(
                syntax.template_parameters,
                syntax.leading_requires,
                declaration,
            )?;
        }
        self.body.deferred_methods.truncate(deferred);
        self.declared_members(record, CALL).first().copied().ok_or(Error::Reported)
    }

    /// `constexpr auto operator()(parameters) const { body }`
    fn call_operator_syntax(&self, lambda: &'a ast::Lambda<'a>, at: TokenId) -> &'a ast::Declaration<'a> {
        let qualifiers = if lambda.is_mutable { Qualifiers::NONE } else { Qualifiers::CONST };
        let suffix =
            self.alloc(ast::FunctionSuffix { qualifiers, ..*lambda.suffix.unwrap_or(&NO_PARAMETERS) });
        let last = ast::Segment { at, id: ast::Identifier::Operator(Operator::Call), arguments: None };
        let declarator = ast::Declarator {
            at,
            name: Some(self.alloc(ast::Name { qualifier: ast::Qualifier::default(), last })),
            derivations: self.alloc_slice(&[ast::Derivation::Function(suffix)]),
            attributes: &[],
            is_pack: false,
        };
        let definition = ast::Definition::Body(ast::FunctionBody {
            member_initializers: None,
            statements: lambda.body,
            is_try_block: false,
        });
        let declarators = self.alloc_slice(&[ast::InitDeclarator {
            declarator,
            end: at,
            requires: lambda.trailing_requires,
            asm_label: None,
            bit_width: None,
            virtual_specifiers: ast::VirtualSpecifiers::default(),
            definition,
        }]);
        let specifiers = self.alloc(ast::Specifiers {
            ty: ast::TypeSpecifier::Auto,
            is_inline: true,
            is_constexpr: true,
            is_consteval: lambda.is_consteval,
            attributes: lambda.attributes,
            ..ast::Specifiers::at(at)
        });
        self.alloc(ast::Declaration { at, kind: ast::DeclarationKind::Simple(specifiers, declarators) })
    }

    /// Both sides count every lambda of a context that has the same parameters, so they agree on its name.
    fn number_closure(&mut self, record: RecordId, call: Entity<'a>) {
        let signature =
            Signature { result: Type::VOID, qualifiers: Qualifiers::NONE, ..*self.signature_of(call) };
        let context = self.context.initialized;
        let spelling = TagSpelling::Closure(self.function_of(signature), context);
        // A default that was first analysed only for its exceptions has taken a number already.
        let unevaluated = Context { is_evaluated: false, ..self.context };
        let twin = self.in_context(unevaluated, |sema| sema.earlier_closure(sema.program[record].at));
        self.program[record].name = match twin {
            Some(twin) => self.program[twin].name,
            None => self.tag_name(spelling, self.program[record].name.owner),
        };
    }
}

//! Lambdas. Each is an unnamed class whose `operator()` is declared from syntax that we make up, so that
//! it is an ordinary method, or an ordinary member template if it has `auto` parameters.

mod capture;
mod invoker;

pub(crate) use capture::{Captured, Closure};

use crate::declarations::Head;
use crate::prelude::*;

const CALL: Key = Key::Operator(Operator::Call);

const NO_PARAMETERS: ast::FunctionSuffix<'static> = ast::FunctionSuffix {
    parameters: &[],
    is_variadic: false,
    qualifiers: Qualifiers::NONE,
    reference: None,
    exceptions: ast::ExceptionSpecifier::None,
    trailing_result: None,
};

impl<'a> Sema<'a> {
    pub fn lambda(&mut self, syntax: &'a ast::Lambda<'a>, at: TokenId) -> Result<Operand<'a>> {
        let errors_before = self.reports.error_count;
        // The scope of the variables that init-captures declare.
        let scope = self.scopes.open(self.context.scope, ScopeKind::Block);
        let name = TagName { spelling: TagSpelling::Unnamed, owner: self.scopes[scope].owner, ordinal: 0 };
        let record = self.new_record(name, RecordKey::Class, scope, at);
        let facts = &mut self.records[record];
        (facts.is_being_defined, facts.instantiation.is_implicit) = (true, false);
        facts.closure = Some(Closure::new(Context { scope, ..self.context }, syntax));

        self.written_captures(record, syntax.captures)?;
        let call =
            self.in_scope(self.records[record].scope, |sema| sema.declare_call_operator(record, syntax, at))?;
        self.number_closure(record, call);
        match call {
            Entity::Function(call) => self.define_function_now(call, at),
            _ => self.capture_all_named(record, syntax)?,
        }
        if self.reports.error_count > errors_before {
            return Err(Error::Reported);
        }
        if let (Entity::Function(call), []) = (call, syntax.captures) {
            self.declare_pointer_conversion(record, call);
        }
        self.finish_record(record);
        self.records[record].is_aggregate = false;
        Ok(self.closure_object(record, at))
    }

    fn declare_call_operator(
        &mut self,
        record: RecordId,
        syntax: &'a ast::Lambda<'a>,
        at: TokenId,
    ) -> Result<Entity<'a>> {
        let declaration = self.call_operator_syntax(syntax, at);
        let parameters = syntax.suffix.iter().flat_map(|suffix| suffix.parameters);
        let invented: Vec<_> = parameters
            .filter(|it| matches!(it.specifiers.ty, ast::TypeSpecifier::Auto))
            .map(invented_parameter)
            .collect();
        let deferred = self.body.deferred_methods.len();
        match invented.is_empty() {
            true => self.declaration(declaration, Head::None, &mut TokenRange { start: at, end: at })?,
            false => self.declare_invented_template(self.alloc_slice(&invented), declaration)?,
        }
        self.body.deferred_methods.truncate(deferred);
        self.members(record, CALL).first().copied().ok_or(Error::Reported)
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
            asm_label: None,
            bit_width: None,
            virtual_specifiers: ast::VirtualSpecifiers::default(),
            definition,
        }]);
        let specifiers = self.alloc(ast::Specifiers {
            at,
            ty: ast::TypeSpecifier::Auto,
            qualifiers: Qualifiers::NONE,
            storage: None,
            is_thread_local: false,
            is_inline: true,
            is_constexpr: true,
            is_explicit: false,
            is_friend: false,
            is_virtual: false,
            attributes: lambda.attributes,
        });
        self.alloc(ast::Declaration { at, kind: ast::DeclarationKind::Simple(specifiers, declarators) })
    }

    /// Both sides count every lambda of a context that has the same parameters, so they agree on its name.
    fn number_closure(&mut self, record: RecordId, call: Entity<'a>) {
        let signature =
            Signature { result: Type::VOID, qualifiers: Qualifiers::NONE, ..*self.signature_of(call) };
        let spelling = TagSpelling::Closure(self.function_of(signature));
        self.program[record].name = self.tag_name(spelling, self.program[record].name.owner);
    }
}

/// It is found by the position of its `auto`.
fn invented_parameter<'a>(parameter: &ast::Parameter<'a>) -> ast::TemplateParameter<'a> {
    let (at, is_pack) = (parameter.specifiers.at, parameter.declarator.is_pack);
    ast::TemplateParameter { at, name: None, kind: ast::TemplateParameterKind::Type, is_pack, default: None }
}

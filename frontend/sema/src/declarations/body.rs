//! Analyses a function's body, whenever it is needed.

use super::{BodySource, Progress};
use crate::prelude::*;
use crate::templates::{Expanded, Instantiated};
use crate::tree::walk::has_effects;
use crate::types::Parameters;

impl<'a> Sema<'a> {
    /// Does nothing if the function has been analysed, or has no definition yet.
    pub fn define_function_now(&mut self, id: FunctionId, at: TokenId) {
        if self.functions[id].progress == Progress::Started {
            return;
        }
        let facts = &self.functions[id];
        if (facts.source.is_none() || facts.is_instantiated)
            && let Some(key) = self.definition_key(id)
        {
            self.load_definitions(self.program[id].owner, key);
            if self.functions[id].progress == Progress::Started {
                return;
            }
        }
        let is_generated =
            self.functions[id].source.is_some_and(|it| !matches!(it, BodySource::Written { .. }));
        let result = match self.functions[id].is_instantiated || is_generated {
            true => self.instantiating(Instantiated::Function(id), at, |sema| {
                let result = sema.find_instance_definition(id).and_then(|()| sema.define_function(id));
                sema.recover(result);
                Ok(())
            }),
            false => self.define_function(id),
        };
        self.with_errors(ErrorMode::Report, |sema| sema.recover(result));
    }

    fn define_function(&mut self, id: FunctionId) -> Result<()> {
        let (source, function) = (self.functions[id].source, self.program[id]);
        let outer = match (source, function.owner) {
            (None | Some(BodySource::Deleted), _) => return Ok(()),
            (Some(BodySource::Written { scope, .. } | BodySource::Comparison(scope)), _) => scope,
            (_, Owner::Record(record)) => self.records[record].scope,
            _ => unreachable!("only members are generated"),
        };
        if !matches!(source, Some(BodySource::Written { .. })) && self.is_deleted(id) {
            return Ok(());
        }
        self.functions[id].progress = Progress::Started;
        self.never_throws(id);
        if function.space == ExecutionSpace::Kernel {
            self.require_launch_function(function.at)?;
        }
        let scope = self.scopes.open(outer, ScopeKind::Function(id));
        let body = self.switch_context(scope, |sema| {
            sema.enter_function(id);
            match source {
                Some(BodySource::Written { suffix, body, .. }) => sema.written_body(id, suffix, body),
                Some(BodySource::Comparison(_)) => sema.comparison_body(id),
                _ => sema.generated_body(id),
            }
        })?;
        self.program[id].body = Some(self.alloc(body));
        // An explicit instantiation was added to the definitions when it was declared.
        if self.program[id].linkage != Linkage::WeakOdr {
            self.program.definitions.push(Definition::Function(id));
        }
        Ok(())
    }

    fn enter_function(&mut self, id: FunctionId) {
        let Function { owner, has_this, name, space, language, virtuality, at, .. } = self.program[id];
        self.context = Context { function: Some(id), space, language, ..self.context };
        let (Owner::Record(record), true) = (owner, has_this) else { return };
        self.context.object = Some(self.program[record].ty.with(self.program.signature(id).qualifiers));
        if let (Some(closure), FunctionName::Operator(Operator::Call)) = (&self.records[record].closure, name)
        {
            let Context { object, expansion, .. } = closure.outer;
            let expansion = expansion.filter(|_| self.records[record].is_being_defined);
            self.context = Context { object, closure: Some(record), expansion, ..self.context };
        }
        let is_structor = matches!(name, FunctionName::Constructor | FunctionName::Destructor);
        if is_structor {
            self.subobject_types(record).into_iter().for_each(|ty| self.mark_destructor_used(ty, at));
        }
        if is_structor || virtuality.is_some() {
            self.mark_vtable_used(record, at);
        }
    }

    fn written_body(
        &mut self,
        id: FunctionId,
        suffix: &'a ast::FunctionSuffix<'a>,
        body: ast::FunctionBody,
    ) -> Result<Body<'a>> {
        let (at, signature) = (self.program[id].at, *self.program.signature(id));
        self.program[id].attributes.lacks_prototype =
            signature.arity == Arity::Unspecified || suffix.is_old_style;
        if signature.arity == Arity::Unspecified {
            self.program[id].ty = self.function_of(Signature { arity: Arity::Fixed, ..signature });
        }
        if self.is_record(signature.result) {
            self.require_complete(signature.result, at, diag::TypeUse::Result)?;
        }
        let parameters = self.parameters_of(suffix);
        let as_declared = Context { is_redoing_declaration: true, ..self.context };
        let parameters =
            self.in_context(as_declared, |sema| sema.declare_parameters(parameters, suffix.is_old_style))?;
        let is_structor =
            matches!(self.program[id].name, FunctionName::Constructor | FunctionName::Destructor);
        let errors_before = self.reports.error_count;
        let handlers = if is_structor && body.is_try_block {
            self.structor_try_block(id, body.statements)?
        } else {
            match (self.program[id].name, body.member_initializers) {
                (FunctionName::Constructor, initializers) => self.constructor_prologue(initializers, at),
                (_, Some(initializers)) => {
                    bail!(self, initializers.start, diag::MemberInitializersOutsideConstructor)
                }
                _ => {}
            }
            self.statements(body.statements);
            &[]
        };
        self.check_labels();
        if self.has_placeholder(self.program.signature(id).result)
            && self.reports.error_count == errors_before
        {
            self.deduce_result(id, None, body.statements.end)?;
        }
        let statements = self.take_statements(0);
        let statements = self.with_captured_constants(statements);
        self.check_immediate_calls_in(statements);
        let exception_list = match suffix.exceptions {
            ast::ExceptionSpecifier::Only(types) => self.exception_list(types)?,
            _ => &[],
        };
        Ok(Body {
            parameters,
            statements,
            handlers,
            exception_list,
            named_result: self.named_result(statements),
            closing_brace: body.statements.end,
        })
    }

    fn declare_parameters(
        &mut self,
        parameters: Parameters<'a>,
        is_old_style: bool,
    ) -> Result<&'a [VariableId]> {
        let mut variables = SmallVec::<[VariableId; 8]>::new();
        for parameter in parameters {
            let (name, at) = (parameter.declarator.identifier(), parameter.declarator.at);
            self.evaluate_unused_length(&parameter.declarator)?;
            let declare = |sema: &mut Self, Expanded { item: ty, .. }| {
                sema.require_complete(ty, at, diag::TypeUse::Parameter)?;
                sema.mark_destructor_used(ty, at);
                let is_promoted = is_old_style && sema.passed_without_prototype(ty) != ty.unqualified();
                let passed = if is_promoted { sema.passed_without_prototype(ty) } else { ty };
                let mut variable = Variable { name, ..sema.plain_variable(passed, Storage::Parameter, at) };
                variable.symbol.is_grid_constant = sema.is_grid_constant(parameter, ty)?;
                let id = sema.program.variables.push(variable);
                variables.push(id);
                if !is_promoted {
                    return Ok(Entity::Variable(id));
                }
                let value = sema.copy_initialize(ty, Clause::Value(sema.variable(id, at)))?;
                Ok(Entity::Variable(sema.hidden_variable(ty, value)))
            };
            let (declared, is_dependent) =
                self.watching_dependence(|sema| sema.declare_parameter(parameter, declare));
            declared?;
            self.settle_dependence(name, is_dependent);
        }
        Ok(self.alloc_slice(&variables))
    }

    /// A parameter `items[count()]` is a pointer, but C still evaluates the length on entry.
    fn evaluate_unused_length(&mut self, declarator: &ast::Declarator<'a>) -> Result<()> {
        if let (true, Some(&ast::Derivation::Array(Some(length), _))) =
            (self.is_c(), declarator.derivations.last())
        {
            let length = self.expression(length)?;
            if has_effects(&self.program, length) {
                self.push_statement(StatementKind::Expression(length), length.at);
            }
        }
        Ok(())
    }

    /// Settles an `auto` result by one `return`, or checks it against an earlier one.
    pub fn deduce_result(
        &mut self,
        id: FunctionId,
        value: Option<(Clause<'a>, Type)>,
        at: TokenId,
    ) -> Result<()> {
        let declared =
            self.program.types.signature(self.functions[id].declared_type).expect("it is a function").result;
        let result = match value {
            Some((_, as_declared)) if declared == Type::DECLTYPE_AUTO => as_declared,
            Some((Clause::Value(value), _)) if value.ty.is_void() => Type::VOID,
            Some((source, _)) => self.deduce_placeholder(declared, source)?,
            None => Type::VOID,
        };
        let signature = *self.program.signature(id);
        if self.has_placeholder(signature.result) {
            self.program[id].ty = self.function_of(Signature { result, ..signature });
            if self.program[id].space == ExecutionSpace::Kernel {
                self.check_kernel_declaration(&self.program[id])?;
            }
        } else if signature.result != result {
            bail!(self, at, diag::InconsistentReturnDeduction(result, signature.result));
        }
        Ok(())
    }
}

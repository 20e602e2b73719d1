//! A variable's definition and initial value, which for a template's instance wait until it is used.

use super::Declared;
use crate::evaluate::evaluate_initializer;
use crate::initialization::Initializer;
use crate::prelude::*;
use crate::templates::Instantiated;
use crate::tree::walk::Node;

#[derive(Clone, Copy, Default)]
pub(crate) struct VariableFacts<'a> {
    /// Its definition comes from a template, and is analysed only if it is used.
    pub is_instantiated: bool,
    pub(super) is_odr_used: bool,
    /// What `decltype` gives for a name of a structured binding, whose variable is a reference.
    pub binding_type: Option<Type>,
    /// Such a name stands for this bit-field of the object that it refers to.
    pub bit_field: Option<FieldId>,
    pub(super) pending: Option<Pending<'a>>,
}

/// A declaration that initialises or defines a variable.
#[derive(Clone, Copy)]
pub(crate) struct Pending<'a> {
    scope: ScopeId,
    initializer: Option<ast::Initializer<'a>>,
    is_definition: bool,
    /// The class template whose arguments the initialiser decides.
    deduced_class: Option<TemplateId>,
}

impl<'a> Sema<'a> {
    /// Takes the initialiser or the definition that `declared` holds, at once or when the variable is used.
    pub fn attach_initializer(
        &mut self,
        id: VariableId,
        declared: &Declared<'a>,
        is_definition: bool,
    ) -> Result<()> {
        let initializer = match declared.syntax.definition {
            ast::Definition::None => None,
            ast::Definition::Initializer(initializer) => Some(initializer),
            _ => bail!(self, declared.at, diag::VariableWithBody),
        };
        let (old, facts) = (self.program[id], self.variable_facts(id));
        // C's definitions are tentative until one has an initialiser; a constexpr member may be defined again.
        let may_repeat = self.is_c() || (old.is_constexpr && declared.is_qualified());
        if (initializer.is_some() && old.initializer.is_some())
            || (is_definition && old.is_defined && !may_repeat)
        {
            return Err(self.redefinition(declared.key, declared.at, old.at));
        }
        if initializer.is_none() && (!is_definition || old.is_defined) {
            return Ok(());
        }
        let pending = match facts.pending {
            Some(earlier) if initializer.is_none() => Pending { is_definition, ..earlier },
            _ => {
                let deduced_class = self
                    .has_placeholder(old.ty)
                    .then(|| self.deduced_template(declared.specifiers))
                    .flatten();
                Pending { scope: declared.inner, initializer, is_definition, deduced_class }
            }
        };
        if facts.is_instantiated {
            self.variables.insert(id, VariableFacts { pending: Some(pending), ..facts });
            return Ok(());
        }
        if is_definition {
            self.program[id].at = declared.at;
        }
        self.define_variable(id, pending)
    }

    pub fn mark_variable_used(&mut self, id: VariableId, at: TokenId) {
        if self.variable_facts(id).is_instantiated {
            self.define_variable_now(id, at);
            if !self.program[id].is_defined
                && !std::mem::replace(&mut self.variables.entry(id).or_default().is_odr_used, true)
            {
                self.mark_odr_used(Definition::Variable(id), at);
            }
        }
    }

    /// Instantiates as much of a variable's definition as has been seen.
    pub fn define_variable_now(&mut self, id: VariableId, at: TokenId) {
        if !self.variable_facts(id).is_instantiated || self.program[id].is_defined {
            return;
        }
        let result = self.instantiating(Instantiated::Variable(id), at, |sema| {
            if let Variable { name: Some(name), owner, .. } = sema.program[id] {
                sema.apply_member_definitions(owner, Key::Word(name));
            }
            if let Some(pending) = sema.variables.get_mut(&id).and_then(|facts| facts.pending.take()) {
                let result = sema.switch_context(pending.scope, |sema| sema.define_variable(id, pending));
                sema.recover(result);
            }
            Ok(())
        });
        self.recover(result);
    }

    fn define_variable(&mut self, id: VariableId, pending: Pending<'a>) -> Result<()> {
        let space = match (self.program[id].owner, self.program[id].space) {
            (Owner::Function(_), _) => self.context.space,
            (_, MemorySpace::Host) => ExecutionSpace::Host,
            (_, MemorySpace::Managed) => ExecutionSpace::HostDevice,
            _ => ExecutionSpace::Device,
        };
        let is_first_definition = pending.is_definition && !self.program[id].is_defined;
        self.program[id].is_defined |= pending.is_definition;
        if pending.initializer.is_some() || self.program[id].initializer.is_none() {
            let Variable { owner, linkage, is_constexpr: initializes_constant, .. } = self.program[id];
            let is_shared = matches!(linkage, Linkage::LinkonceOdr | Linkage::WeakOdr)
                && !matches!(owner, Owner::Function(_));
            let initialized = is_shared.then_some(ClosureContext::Variable(id));
            let context =
                Context { scope: pending.scope, space, initialized, initializes_constant, ..self.context };
            let mut result = self.in_context(context, |sema| sema.initialize_variable(id, pending));
            // An empty constructor never runs, so it may be the host's. Code generation checks that it is empty.
            let is_global = !matches!(self.program[id].owner, Owner::Function(_));
            if result.is_err()
                && space == ExecutionSpace::Device
                && is_global
                && pending.initializer.is_none()
            {
                let context = Context { space: ExecutionSpace::HostDevice, ..context };
                result = self.in_context(context, |sema| sema.initialize_variable(id, pending));
            }
            result?;
        }
        if is_first_definition {
            self.publish_variable(id);
        }
        Ok(())
    }

    pub(super) fn publish_variable(&mut self, id: VariableId) {
        match self.program[id].owner {
            Owner::Function(_) => self.push_statement(StatementKind::Declare(id), self.program[id].at),
            _ => self.program.definitions.push(Definition::Variable(id)),
        }
    }

    fn initialize_variable(&mut self, id: VariableId, pending: Pending<'a>) -> Result<()> {
        let syntax = pending.initializer;
        let initializer = syntax.map(|syntax| self.analyze_initializer(syntax)).transpose()?;
        if let (
            Type::DECLTYPE_AUTO,
            Some(ast::Initializer::Copy(syntax)),
            Some(Initializer::Copy(Clause::Value(value))),
        ) = (self.program[id].ty, syntax, initializer)
        {
            self.program[id].ty = self.declared_type(syntax, value);
        }
        if let Some(template) = pending.deduced_class {
            let Variable { ty, at, .. } = self.program[id];
            self.program[id].ty = self.deduce_class(template, initializer, at)?.with(ty.qualifiers());
        }
        self.give_value(id, initializer)
    }

    /// A local that the language declares, such as a handler's variable.
    pub fn define_local(
        &mut self,
        variable: Variable<'a>,
        initializer: Initializer<'a>,
    ) -> Result<VariableId> {
        let id = self.program.variables.push(variable);
        self.give_value(id, Some(initializer))?;
        if let Some(name) = variable.name {
            self.declare_name(self.context.scope, name, Entity::Variable(id), variable.at)?;
        }
        self.publish_variable(id);
        Ok(id)
    }

    fn give_value(&mut self, id: VariableId, initializer: Option<Initializer<'a>>) -> Result<()> {
        let Variable { mut ty, at, is_constexpr, .. } = self.program[id];
        if self.has_placeholder(ty) {
            ty = self.deduce_variable_type(ty, initializer, at)?;
            self.program[id].ty = ty;
        }
        let has_open_length =
            matches!(self.kind(ty), TypeKind::Array(_, Extent::Unknown)) && initializer.is_some();
        if !has_open_length {
            self.require_concrete(ty, at, diag::TypeUse::Variable)?;
        }
        self.use_destructor(ty, at)?;
        let value = match initializer {
            Some(Initializer::Copy(Clause::List(list)) | Initializer::DirectList(list))
                if !self.program[id].is_automatic()
                    && self.has_flexible_array(ty)
                    && self.is_aggregate(ty, at)? =>
            {
                self.flexible_initialize(ty, list)?
            }
            Some(initializer) => self.initialize(ty, initializer, at)?,
            None => match self.default_initialize(ty, at)? {
                Some(value) => value,
                None if self.is_reference(ty) => {
                    bail!(self, at, diag::UninitializedReference)
                }
                None if self.is_record(ty) && is_constexpr => self.zero(ty, at),
                None if ty.is_const()
                    && !self.is_c()
                    && self.element_record(ty).is_none()
                    && self.program[id].space == MemorySpace::Host =>
                {
                    bail!(self, at, diag::UninitializedConst(ty))
                }
                None => return Ok(()),
            },
        };
        if has_open_length {
            self.program[id].ty = value.ty.with(ty.qualifiers());
        }
        let known = self.program.variables.len();
        let value = self.extend_temporaries(value, self.program[id].storage)?;
        self.number_temporaries(id, known);
        self.set_initializer(id, value)
    }

    /// Whether `id` is a reference to a literal, or to a variable that has one address, known when it is linked.
    fn names_static_object(&self, id: VariableId, object: Operand<'a>) -> bool {
        let reference = &self.program[id];
        match object.kind {
            _ if !self.is_reference(reference.ty) || reference.name.is_none() => false,
            ExpressionKind::Convert(Conversion::Identity, inner) => self.names_static_object(id, inner),
            ExpressionKind::String(_) => true,
            ExpressionKind::Variable(referent) => {
                let Variable { storage, space, symbol, .. } = self.program[referent];
                storage == Storage::Static
                    && !matches!(space, MemorySpace::Shared | MemorySpace::Managed)
                    && !symbol.is_builtin
            }
            _ => false,
        }
    }

    pub fn set_initializer(&mut self, id: VariableId, value: Operand<'a>) -> Result<()> {
        self.program[id].initializer = Some(value);
        let variable = self.program[id];
        let is_constant_scalar = variable.ty.is_const()
            && self.program.layout_of(variable.ty).is_some()
            && !self.is_array(variable.ty)
            && !self.is_record(variable.ty);
        if variable.is_automatic()
            && !variable.is_constexpr
            && !is_constant_scalar
            && !self.names_static_object(id, value)
        {
            return Ok(());
        }
        let must_be_constant = variable.is_constexpr
            || (!variable.is_automatic()
                && (self.is_c() || !variable.is_defined || self.program.flexible_part(value).is_some()));
        match evaluate_initializer(self, id, value) {
            Ok(constant) => {
                self.check_no_immediate_address(constant, value.at)?;
                self.program[id].value = Some(constant);
            }
            Err(failure) if must_be_constant => {
                return Err(self
                    .error(value.at, diag::NonConstantInitializer(variable.at))
                    .with_note(failure.at, Note::WhyNotConstant(failure)));
            }
            Err(_) if self.context.function.is_none() => {
                self.check_immediate_calls(Node::Expression(value))?
            }
            Err(_) => {}
        }
        Ok(())
    }
}

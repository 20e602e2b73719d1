//! The names of entities: unscoped, nested in namespaces and classes, or local to a function.

use chevronc_sema::tree::{
    ClosureContext, EnumId, FieldId, FunctionId, FunctionName, Instance, NamespaceId, Owner, RecordId,
    TagName, TagSpelling, TemplateId, TemplateName, TemplateParameter, Type, VariableId,
};

use super::substitution::Candidate;
use super::{Mangler, Spelling, is_static_variable, operators, shows_internal_linkage, unnamed_variable};

#[derive(Clone, Copy)]
pub(super) enum Entity<'a> {
    Namespace(NamespaceId),
    Record(RecordId),
    Enum(EnumId),
    Function(FunctionId, Spelling),
    Variable(VariableId),
    Field(FieldId),
    /// A class or alias template, as an argument.
    Template(TemplateId),
    /// A class template with dependent arguments.
    Specialization(Instance<'a>),
}

impl<'a> Mangler<'_, 'a> {
    pub(super) fn name(&mut self, entity: Entity<'a>) {
        let Some((function, outermost)) = self.enclosing_function(entity) else {
            return self.scoped_name(entity);
        };
        self.push("Z");
        self.function_encoding(function, Spelling::Plain);
        self.push("E");
        if let Some(ClosureContext::Parameter(_, later)) = self.closure_context(outermost) {
            self.push("d");
            self.position(later);
        }
        self.scoped_name(entity);
        self.discriminator(outermost);
    }

    pub(super) fn source_name(&mut self, name: &str) {
        self.number(name.len());
        self.push(name);
    }

    /// The entity's scopes, name and template arguments, with no brackets around them.
    pub(super) fn components(&mut self, entity: Entity<'a>) {
        let write_name = |this: &mut Self| {
            match this.initialized_entity(entity) {
                Some((candidate, initialized)) => {
                    this.substitutable(candidate, |this| {
                        this.components(initialized);
                        this.push("M");
                    });
                }
                None => this.prefix(this.owner(entity)),
            }
            this.unqualified_name(entity);
            this.abi_tags(entity);
        };
        let Some(instance) = self.instance(entity) else { return write_name(self) };
        self.substitutable(Candidate::Template(TemplateName::Known(instance.template)), write_name);
        self.template_arguments(Some(instance.template), instance.arguments);
    }

    pub(super) fn prefix(&mut self, owner: Owner) {
        let (candidate, entity) = match owner {
            Owner::GLOBAL | Owner::Function(_) => return,
            Owner::Namespace(id) => (Candidate::Namespace(id), Entity::Namespace(id)),
            Owner::Record(id) => (Candidate::Type(self.program[id].ty), Entity::Record(id)),
        };
        self.substitutable(candidate, |this| this.components(entity));
    }

    fn scoped_name(&mut self, entity: Entity<'a>) {
        let owner = self.owner(entity);
        let is_unscoped = matches!(owner, Owner::GLOBAL | Owner::Function(_)) || self.is_std(owner);
        if is_unscoped && self.initialized_entity(entity).is_none() {
            return self.components(entity);
        }
        self.push("N");
        if let Entity::Function(function, _) = entity {
            let signature = self.program.signature(function);
            self.method_qualifiers(signature);
            self.reference_qualifier(signature);
        }
        self.components(entity);
        self.push("E");
    }

    fn closure_context(&self, entity: Entity) -> Option<ClosureContext> {
        let Entity::Record(id) = entity else { return None };
        if let TagSpelling::Closure(_, context) = self.program[id].name.spelling { context } else { None }
    }

    /// The variable or field that a closure is named after.
    fn initialized_entity(&self, closure: Entity) -> Option<(Candidate, Entity<'a>)> {
        let context = self.closure_context(closure)?;
        let entity = match context {
            ClosureContext::Variable(id) => Entity::Variable(id),
            ClosureContext::Field(id) => Entity::Field(id),
            ClosureContext::Parameter(..) => return None,
        };
        Some((Candidate::Initialized(context), entity))
    }

    fn owner(&self, entity: Entity) -> Owner {
        let program = self.program;
        match entity {
            Entity::Namespace(id) => program[id].parent.map_or(Owner::GLOBAL, Owner::Namespace),
            _ if let Some(ClosureContext::Parameter(function, _)) = self.closure_context(entity) => {
                Owner::Function(function)
            }
            Entity::Record(id) => program[id].name.owner,
            Entity::Enum(id) => program[id].name.owner,
            Entity::Function(id, _) => program[id].owner,
            Entity::Variable(id) => program[id].owner,
            Entity::Field(id) => Owner::Record(program[id].record),
            Entity::Template(id) | Entity::Specialization(Instance { template: id, .. }) => program[id].owner,
        }
    }

    fn instance(&self, entity: Entity<'a>) -> Option<Instance<'a>> {
        match entity {
            Entity::Record(id) => self.program[id].instance,
            Entity::Function(id, _) => self.program[id].instance,
            Entity::Variable(id) => self.program[id].instance,
            Entity::Specialization(instance) => Some(instance),
            Entity::Namespace(_) | Entity::Enum(_) | Entity::Field(_) | Entity::Template(_) => None,
        }
    }

    /// The function that the entity is local to, and the entity or its class that stands directly in it.
    fn enclosing_function(&self, entity: Entity<'a>) -> Option<(FunctionId, Entity<'a>)> {
        match self.owner(entity) {
            Owner::Namespace(_) => None,
            Owner::Record(record) => self.enclosing_function(Entity::Record(record)),
            Owner::Function(function) => Some((function, entity)),
        }
    }

    /// Tells apart the local entities of one function that share a name.
    fn discriminator(&mut self, entity: Entity) {
        let of_tag = |name: TagName| if let TagSpelling::Named(_) = name.spelling { name.ordinal } else { 0 };
        let ordinal = match entity {
            Entity::Record(id) => of_tag(self.program[id].name),
            Entity::Enum(id) => of_tag(self.program[id].name),
            Entity::Variable(id) => self.program[id].ordinal,
            _ => 0,
        };
        match ordinal {
            0 => {}
            1..=10 => self.number(format_args!("_{}", ordinal - 1)),
            _ => self.number(format_args!("__{}_", ordinal - 1)),
        }
    }

    fn unqualified_name(&mut self, entity: Entity) {
        let program = self.program;
        match entity {
            Entity::Namespace(id) => {
                self.source_name(program[id].name.map_or("_GLOBAL__N_1", |name| program.text(name)));
            }
            Entity::Record(id) => self.tag_name(program[id].name, program[id].lambda_head),
            Entity::Enum(id) => self.tag_name(program[id].name, &[]),
            Entity::Function(id, spelling) => self.function_name(id, spelling),
            Entity::Variable(id) => self.variable_name(id),
            Entity::Field(id) => self.source_name(program[id].name.map_or("", |name| program.text(name))),
            Entity::Template(id) | Entity::Specialization(Instance { template: id, .. }) => {
                self.template_identifier(id);
            }
        }
    }

    pub(super) fn template_identifier(&mut self, id: TemplateId) {
        let FunctionName::Identifier(name) = self.program[id].name else {
            unreachable!("only a function template has another kind of name")
        };
        self.source_name(self.program.text(name));
    }

    fn tag_name(&mut self, name: TagName, lambda_head: &[TemplateParameter]) {
        match (name.spelling, name.owner) {
            (TagSpelling::Named(name), _) => self.source_name(self.program.text(name)),
            (TagSpelling::VaList, _) => self.source_name("__va_list_tag"),
            // No other unit can name this type, so the ABI leaves its spelling open.
            (TagSpelling::Unnamed, Owner::Namespace(_)) => self.source_name(&format!("$_{}", name.ordinal)),
            (TagSpelling::Unnamed, _) => {
                self.push("Ut");
                self.position(name.ordinal);
            }
            (TagSpelling::Closure(ty, _), _) => {
                self.push("Ul");
                lambda_head.iter().for_each(|&parameter| self.parameter_declaration(parameter));
                self.parameters(
                    self.program.types.signature(ty).expect("a closure is known by a function type"),
                );
                self.push("E");
                self.position(name.ordinal);
            }
        }
    }

    fn variable_name(&mut self, id: VariableId) {
        if is_static_variable(self.program, id) {
            self.push("L");
        }
        match self.program[id].name {
            Some(name) => self.source_name(self.program.text(name)),
            None => self.source_name(&unnamed_variable(id)),
        }
    }

    /// The base whose constructor this one stands for. Where there are virtual bases, clang's function of that name
    /// may take other arguments than ours, so ours goes by an ordinary constructor's name.
    fn inherited_from(&self, constructor: FunctionId) -> Option<RecordId> {
        let program = self.program;
        let original = &program[*program.inherited_constructors.get(&constructor)?];
        let (Owner::Record(class), Owner::Record(base)) = (program[constructor].owner, original.owner) else {
            return None;
        };
        (original.instance.is_none() && program[class].virtual_bases.is_empty()).then_some(base)
    }

    fn function_name(&mut self, id: FunctionId, spelling: Spelling) {
        let function = &self.program[id];
        let signature = self.declared_signature(id);
        match function.name {
            FunctionName::Identifier(name) => {
                if function.is_static && shows_internal_linkage(self.program, function.owner) {
                    self.push("L");
                }
                let name = self.program.text(name);
                self.number(spelling.prefix().len() + name.len());
                self.push(spelling.prefix());
                self.push(name);
            }
            FunctionName::Operator(operator) => {
                let operands = signature.parameters.len() + usize::from(function.has_this);
                self.push(operators::code(operator, operands));
            }
            FunctionName::Conversion => {
                let is_deduced = function.has_deduced_result && function.instance.is_none();
                self.push("cv");
                self.ty(if is_deduced { Type::AUTO } else { signature.result });
            }
            FunctionName::Constructor => {
                let base = self.inherited_from(id);
                self.push(if base.is_some() { "CI" } else { "C" });
                self.push(if spelling == Spelling::Base { "2" } else { "1" });
                if let Some(base) = base {
                    self.name(Entity::Record(base));
                }
            }
            FunctionName::Destructor => self.push(match spelling {
                Spelling::Deleting => "D0",
                Spelling::Plain | Spelling::Stub => "D1",
                Spelling::Base => "D2",
            }),
            FunctionName::Literal(suffix) => {
                self.push("li");
                self.source_name(self.program.text(suffix));
            }
            FunctionName::Invoker => self.source_name("__invoke"),
        }
    }
}

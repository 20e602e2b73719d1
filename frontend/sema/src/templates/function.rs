//! Instances of function and variable templates.

use super::{ExplicitArgument, Instantiated, Pattern};
use crate::declarations::{Declared, Head};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// Analyses a pattern's declarator in the current scope.
    fn declared_by(&mut self, pattern: Pattern<'a>) -> Result<Declared<'a>> {
        let (specifiers, syntax) =
            pattern.declarator().expect("the template declares a function or a variable");
        let base = self.declaration_base(specifiers, std::slice::from_ref(syntax))?;
        self.analyze_declarator(specifiers, base, syntax)
    }

    pub(super) fn known_function_instance(
        &self,
        template: TemplateId,
        arguments: &[TemplateArgument<'a>],
    ) -> Option<FunctionId> {
        match self.instances.get(&Instance { template, arguments })? {
            Entity::Function(known) => Some(*known),
            _ => None,
        }
    }

    /// Declares a new instance. Its body waits until it is used.
    pub(super) fn function_instance(
        &mut self,
        template: TemplateId,
        arguments: &[TemplateArgument<'a>],
        at: TokenId,
    ) -> Result<FunctionId> {
        let instance = Instance { template, arguments: self.alloc_slice(arguments) };

        let pattern = self.templates[template].declarations[0];
        let id = self.instantiating(Instantiated::Template(template), at, |sema| {
            sema.substituting(pattern.head, arguments, |sema| {
                let declared = sema.declared_by(pattern)?;
                // The substitution may have declared this same instance recursively.
                if let Some(known) = sema.known_function_instance(template, arguments) {
                    return Ok(known);
                }
                let function = Function {
                    instance: Some(instance),
                    access: pattern.access,
                    space: sema.templates[template].space,
                    ..sema.function_from(&declared)?
                };
                let id = sema.add_function(function, &declared)?;
                sema.functions[id].is_instantiated = true;
                if let ast::Definition::Delete = declared.syntax.definition {
                    sema.attach_definition(id, &declared)?;
                }
                Ok(id)
            })
        })?;
        self.instances.insert(instance, Entity::Function(id));
        self.record_constraints(template);
        Ok(id)
    }

    /// A redeclaration may add the device to a template's sides. That holds for its earlier instances too.
    pub(super) fn merge_template_space(&mut self, template: TemplateId, later: ExecutionSpace) {
        if (self.templates[template].space, later) != (ExecutionSpace::Host, ExecutionSpace::HostDevice) {
            return;
        }
        self.templates[template].space = later;
        for (instance, &entity) in &self.instances {
            if let Entity::Function(id) = entity
                && instance.template == template
                && self.functions[id].is_instantiated
            {
                self.program[id].space = later;
            }
        }
    }

    /// Gives an instantiated function the definition that its template has by now, if any.
    pub fn find_instance_definition(&mut self, id: FunctionId) -> Result<()> {
        if self.functions[id].source.is_some() {
            return Ok(());
        }
        if let Some(key) = self.definition_key(id) {
            self.apply_member_definitions(self.program[id].owner, key);
        }
        let Some(Instance { template, arguments }) = self.program[id].instance else { return Ok(()) };
        let Some(pattern) = self.templates[template].definition() else { return Ok(()) };
        let is_first =
            std::ptr::eq(pattern.declaration, self.templates[template].declarations[0].declaration);
        self.substituting(pattern.head, arguments, |sema| {
            let declared = sema.declared_by(pattern)?;
            if !is_first {
                let function = sema.function_from(&declared)?;
                sema.merge_function(id, &function, &declared)?;
            }
            sema.attach_definition(id, &declared)
        })
    }

    pub fn variable_instance(
        &mut self,
        template: TemplateId,
        written: &[ExplicitArgument<'a>],
        at: TokenId,
    ) -> Result<VariableId> {
        let instance = Instance { template, arguments: self.complete_arguments(template, written, at)? };
        self.load_template(template);
        if let Some(&Entity::Variable(known)) = self.instances.get(&instance) {
            return Ok(known);
        }
        self.require_satisfied(template, instance.arguments, at)?;
        if let Some(key) = Key::of_function(self.program[template].name) {
            self.apply_member_definitions(self.program[template].owner, key);
        }
        let choice = self.choose_pattern(instance, at)?;
        let pattern = choice.pattern.unwrap_or(self.templates[template].declarations[0]);
        self.instantiating(Instantiated::Template(template), at, |sema| {
            sema.substituting(pattern.head, choice.bound, |sema| {
                let declared = sema.declared_by(pattern)?;
                let (id, is_definition) = sema.add_variable_instance(instance, &declared, pattern.access)?;
                sema.mark_instantiated(id);
                sema.attach_initializer(id, &declared, is_definition).map(|()| id)
            })
        })
    }

    /// The new variable, and whether `declared` defines it.
    pub(super) fn add_variable_instance(
        &mut self,
        instance: Instance<'a>,
        declared: &Declared<'a>,
        access: Access,
    ) -> Result<(VariableId, bool)> {
        let variable = self.variable_from(declared, Head::None)?;
        // Unlike a plain constant, a constant template is shared between units.
        let is_static = declared.has_storage(ast::StorageClass::Static);
        let linkage = if variable.linkage == Linkage::Internal && !is_static {
            Linkage::LinkonceOdr
        } else {
            variable.linkage
        };
        let id = self.program.variables.push(Variable {
            instance: Some(instance),
            is_defined: false,
            access,
            linkage,
            ..variable
        });
        self.instances.insert(instance, Entity::Variable(id));
        Ok((id, variable.is_defined))
    }
}

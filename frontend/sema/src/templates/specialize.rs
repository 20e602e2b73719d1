//! Explicit specialisations and explicit instantiations.

use crate::declarations::{Declared, Head, Progress, VariableFacts};
use crate::names::{EVERYWHERE, LookupKind};
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// The instance or member class that follows `template` or `template <>`.
    fn named_class(&mut self, syntax: &'a ast::RecordSpecifier<'a>) -> Result<RecordId> {
        let record = syntax
            .name
            .map(|name| self.named_type(name))
            .transpose()?
            .and_then(|ty| self.program.types.record(ty));
        let is_from_template = |&record: &RecordId| {
            self.program[record].instance.is_some() || self.is_templated(self.program[record].name.owner)
        };
        record.filter(is_from_template).ok_or_else(|| self.error(syntax.at, diag::NotAnInstance))
    }

    pub fn specialize_class(&mut self, syntax: &'a ast::RecordSpecifier<'a>) -> Result<()> {
        let record = self.named_class(syntax)?;
        if self.program[record].layout.is_some() && self.records[record].instantiation.is_implicit {
            bail!(self, syntax.at, diag::LateClassSpecialization(record));
        }
        self.records[record].instantiation.is_implicit = false;
        self.records[record].instantiation.forget_definition();
        if syntax.members.is_none() || self.defer_class(record, syntax) {
            return Ok(());
        }
        self.define_record(record, syntax)
    }

    pub fn instantiate_class(
        &mut self,
        syntax: &'a ast::RecordSpecifier<'a>,
        linkage: Linkage,
    ) -> Result<()> {
        let record = self.named_class(syntax)?;
        // A system header's class may never be used, so it is not instantiated here. Each member checks for the
        // `extern template` when it is used.
        if linkage == Linkage::AvailableExternally && self.program.unit.is_system(syntax.at) {
            self.records[record].instantiation.is_extern = true;
            self.instantiate_vtable(record, linkage, syntax.at);
            return Ok(());
        }
        self.records[record].instantiation.is_extern = false;
        self.require_complete(self.program[record].ty, syntax.at, diag::TypeUse::ExplicitInstantiation)?;
        self.instantiate_members(record, linkage, syntax.at);
        Ok(())
    }

    /// Whether an `extern template` of a system header says that its library has this function. The device has no
    /// such library, and an optimiser needs the bodies of inline functions.
    pub(super) fn is_instantiated_elsewhere(&mut self, id: FunctionId) -> bool {
        let Function { instance, is_inline, attributes, has_deduced_result, owner, at, .. } =
            self.program[id];
        let needs_body = has_deduced_result || attributes.inlining == Some(Inlining::Always);
        let is_wanted_inline = self.options.optimizes || self.options.side == Side::Device;
        if !self.functions[id].is_instantiated || !self.program.unit.is_system(at) || needs_body {
            return false;
        }
        let is_extern = match instance {
            Some(_) if is_inline => false,
            Some(_) => {
                self.definition_key(id).inspect(|&key| self.load_instantiations(key));
                self.program[id].linkage == Linkage::AvailableExternally
            }
            None => {
                self.is_user_provided(id) && !(is_inline && is_wanted_inline) && self.is_extern_class(owner)
            }
        };
        if is_extern {
            self.program[id].space = ExecutionSpace::Host;
        }
        is_extern
    }

    fn is_extern_class(&self, owner: Owner) -> bool {
        let Owner::Record(record) = owner else { return false };
        let Record { instance, name, .. } = self.program[record];
        self.records[record].instantiation.is_extern
            || (instance.is_none() && self.is_extern_class(name.owner))
    }

    fn instantiate_members(&mut self, record: RecordId, linkage: Linkage, at: TokenId) {
        let scope = self.records[record].scope;
        for key in self.lazy.keys(scope).collect::<Vec<_>>() {
            self.load_declarations(scope, key, EVERYWHERE);
        }
        self.instantiate_vtable(record, linkage, at);
        for (_, binding) in self.scopes[self.records[record].scope].in_order() {
            match binding.entity {
                Entity::Function(id) if self.program[id].owner != Owner::Record(record) => {}
                Entity::Function(id) if self.is_user_provided(id) && self.is_eligible(id) => {
                    self.instantiate_function(id, linkage, at)
                }
                Entity::Variable(id) => self.instantiate_variable(id, linkage, at),
                Entity::Tag(ty)
                    if let Some(inner) = self.program.types.record(ty)
                        && self.program[inner].name.owner == Owner::Record(record)
                        && self.is_complete(ty, at) =>
                {
                    self.instantiate_members(inner, linkage, at);
                }
                _ => {}
            }
        }
    }

    fn instantiate_function(&mut self, id: FunctionId, linkage: Linkage, at: TokenId) {
        // What may run on the device without saying so is compiled for it only if device code uses it.
        let Function { space, is_constexpr, at: declared_at, .. } = self.program[id];
        if self.options.side == Side::Device
            && space == ExecutionSpace::HostDevice
            && (is_constexpr || self.program.unit.is_system(declared_at))
        {
            return;
        }
        let function = &mut self.program[id];
        // `extern template` leaves an inline function to be emitted where it is used.
        if !self.functions[id].is_instantiated
            || (linkage == Linkage::AvailableExternally && function.is_inline)
        {
            return;
        }
        if function.linkage != Linkage::Internal && function.linkage != linkage {
            function.linkage = linkage;
            if linkage == Linkage::WeakOdr && function.body.is_none() {
                self.program.definitions.push(Definition::Function(id));
            }
        }
        if linkage == Linkage::WeakOdr {
            self.mark_function_used(id, at);
        }
    }

    fn instantiate_variable(&mut self, id: VariableId, linkage: Linkage, at: TokenId) {
        if self.variable_facts(id).is_instantiated && self.program[id].linkage != Linkage::Internal {
            self.program[id].linkage = linkage;
            self.mark_variable_used(id, at);
        }
    }

    /// A function or a variable that follows `template` or `template <>`.
    pub fn declare_specialization(&mut self, declared: &Declared<'a>, head: Head) -> Result<()> {
        if !self.is_function(declared.ty) {
            return self.specialize_variable(declared, head);
        }
        let id = self.specialized_function(declared)?;
        match head {
            Head::Instantiation(linkage) => {
                self.instantiate_function(id, linkage, declared.at);
                Ok(())
            }
            _ => self.specialize_function(id, declared),
        }
    }

    /// The instance, or the member of a class's instance, that a declaration names.
    pub fn specialized_function(&mut self, declared: &Declared<'a>) -> Result<FunctionId> {
        let Declared { home, key, at, ty, .. } = *declared;
        let found = self.lookup_in(home, key, EVERYWHERE, LookupKind::Anything)?;
        let written =
            declared.name.last.arguments.map(|syntax| self.written_arguments(syntax)).transpose()?;
        let mut matching: Vec<FunctionId> = (found.iter())
            .filter_map(|&entity| match (entity, written) {
                (Entity::Function(id), None) if self.is_templated(self.program[id].owner) => {
                    (self.functions[id].declared_type == ty).then_some(id)
                }
                (Entity::FunctionTemplate(template), _) => {
                    self.deduce_from_type(template, written.unwrap_or_default(), ty, at)
                }
                _ => None,
            })
            .collect();
        let space = self.written_space(&declared.attribute_lists())?.unwrap_or(ExecutionSpace::Host);
        matching.retain(|&id| self.has_markers(id, space));
        if matching.iter().any(|&id| self.program[id].space == space) {
            matching.retain(|&id| self.program[id].space == space);
        }
        match self.best_of_one_type(&matching) {
            Some(best) => Ok(best),
            None if matching.is_empty() => bail!(self, at, diag::NoMatchingFunctionTemplate(key)),
            None => bail!(self, at, diag::AmbiguousFunctionTemplate(key)),
        }
    }

    fn specialize_function(&mut self, id: FunctionId, declared: &Declared<'a>) -> Result<()> {
        let own = self.function_from(declared)?;
        if self.functions[id].is_instantiated {
            if self.functions[id].progress == Progress::Started {
                bail!(self, declared.at, diag::LateFunctionSpecialization(id));
            }
            (self.functions[id].is_instantiated, self.functions[id].source) = (false, None);
            // A specialisation is inline only if it says so itself.
            let function = &mut self.program[id];
            (function.is_inline, function.is_constexpr) = (own.is_inline, own.is_constexpr);
            if function.linkage != Linkage::Internal {
                function.linkage = own.linkage;
            }
        }
        self.merge_function(id, &Function { is_static: false, ..own }, declared)?;
        self.attach_definition(id, declared)
    }

    fn specialize_variable(&mut self, declared: &Declared<'a>, head: Head) -> Result<()> {
        let Declared { home, key, at, .. } = *declared;
        let written =
            declared.name.last.arguments.map(|syntax| self.written_arguments(syntax)).transpose()?;
        let id = match (&self.lookup_in(home, key, EVERYWHERE, LookupKind::Anything)?[..], written, head) {
            (&[Entity::Variable(id)], None, _) if self.is_templated(self.program[id].owner) => id,
            (&[Entity::VariableTemplate(template)], Some(written), Head::Instantiation(_)) => {
                self.variable_instance(template, written, at)?
            }
            (&[Entity::VariableTemplate(template)], Some(written), _) => {
                let instance =
                    Instance { template, arguments: self.complete_arguments(template, written, at)? };
                if self.instances.contains_key(&instance) {
                    bail!(self, at, diag::LateVariableSpecialization(key));
                }
                let (id, is_definition) = self.add_variable_instance(instance, declared, Access::Public)?;
                return self.attach_initializer(id, declared, is_definition);
            }
            _ => bail!(self, at, diag::NoMatchingVariableTemplate(key)),
        };
        if let Head::Instantiation(linkage) = head {
            self.instantiate_variable(id, linkage, at);
            return Ok(());
        }
        let own = self.variable_from(declared, Head::None)?;
        self.merge_variable(id, &own)?;
        self.variables.insert(id, VariableFacts::default());
        self.program[id].linkage = own.linkage;
        self.attach_initializer(
            id,
            declared,
            matches!(declared.syntax.definition, ast::Definition::Initializer(_)),
        )
    }
}

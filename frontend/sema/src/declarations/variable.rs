//! Variable declarations: where each variable lives, and whether a declaration defines it.

use super::{Declared, Head, VariableFacts};
use crate::prelude::*;

impl<'a> Sema<'a> {
    pub fn plain_variable(&self, ty: Type, storage: Storage, at: TokenId) -> Variable<'a> {
        Variable {
            name: None,
            owner: self.scopes[self.context.scope].owner,
            at,
            ty,
            storage,
            space: MemorySpace::Host,
            linkage: Linkage::Internal,
            language: LanguageLinkage::Cxx,
            access: Access::Public,
            ordinal: 0,
            is_defined: true,
            is_constexpr: false,
            is_extended_temporary: false,
            holder: None,
            is_used_by_host: false,
            minimum_alignment: None,
            instance: None,
            symbol: SymbolAttributes::default(),
            dynamic_length: None,
            initializer: None,
            value: None,
        }
    }

    /// An unnamed local, declared just before the current statement.
    pub fn hidden_variable(&mut self, ty: Type, initializer: Operand<'a>) -> VariableId {
        let at = initializer.at;
        let variable =
            Variable { initializer: Some(initializer), ..self.plain_variable(ty, Storage::Automatic, at) };
        let id = self.program.variables.push(variable);
        self.push_statement(StatementKind::Declare(id), at);
        id
    }

    pub fn hidden_static(&mut self, value: Operand<'a>) -> Result<VariableId> {
        let variable = Variable {
            space: self.default_space(),
            ..self.plain_variable(value.ty, Storage::Static, value.at)
        };
        let id = self.program.variables.push(variable);
        self.set_initializer(id, value)?;
        self.publish_variable(id);
        Ok(id)
    }

    pub fn default_space(&self) -> MemorySpace {
        let is_on_device = match self.context.space {
            ExecutionSpace::HostDevice => self.options.side == Side::Device,
            space => space.runs_on(Side::Device),
        };
        if is_on_device { MemorySpace::Device } else { MemorySpace::Host }
    }

    pub(super) fn declare_variable(&mut self, declared: &Declared<'a>, head: Head) -> Result<()> {
        if let Some(width) = declared.syntax.bit_width {
            bail!(self, width.at, diag::BitFieldOutsideClass);
        }
        let variable = self.variable_from(declared, head)?;
        let id = match self.previous_variable(declared, &variable)? {
            Some(id) => self.merge_variable(id, &variable)?,
            None => {
                let id = self.program.variables.push(Variable { is_defined: false, ..variable });
                if self.record_of_scope(declared.home).is_some() && self.is_templated(variable.owner) {
                    self.mark_instantiated(id);
                }
                id
            }
        };
        if !declared.is_qualified()
            && !self.scopes[declared.home]
                .bindings(declared.key)
                .iter()
                .any(|it| it.entity == Entity::Variable(id))
        {
            self.scopes.bind(declared.home, declared.key, Entity::Variable(id), declared.at);
        }
        let is_specialized = declared.is_qualified()
            && self.is_templated(variable.owner)
            && !self.variable_facts(id).is_instantiated;
        if self.is_tentative_array(id, declared, &variable) {
            if !std::mem::replace(&mut self.program[id].is_defined, true) {
                self.publish_variable(id);
            }
        } else if !is_specialized {
            // The name stays declared if its initialiser has an error, unless its type is deduced from the
            // initialiser.
            let result = self
                .attach_initializer(id, declared, variable.is_defined)
                .and_then(|()| self.check_initialized_variable(id, declared));
            if self.recover(result).is_none()
                && (self.has_placeholder(self.program[id].ty)
                    || variable.ty.is_const()
                    || !self.is_complete(self.program[id].ty, declared.at))
            {
                self.scopes.rebind(declared.home, declared.key, Entity::Invalid);
            }
        }
        Ok(())
    }

    /// C's `int table[];` outside a function. It has one element, unless a later declaration says more.
    fn is_tentative_array(&self, id: VariableId, declared: &Declared<'a>, new: &Variable<'a>) -> bool {
        let ty = self.program[id].ty;
        self.is_c()
            && new.is_defined
            && !self.is_local_scope(declared.home)
            && matches!(declared.syntax.definition, ast::Definition::None)
            && matches!(self.kind(ty), TypeKind::Array(element, Extent::Unknown) if self.program.layout_of(element).is_some())
    }

    /// Checks `constinit`, and the concept before an `auto`.
    fn check_initialized_variable(&mut self, id: VariableId, declared: &Declared<'a>) -> Result<()> {
        let Variable { mut ty, initializer, value, at, .. } = self.program[id];
        if declared.specifiers.is_constinit && initializer.is_some() && value.is_none() {
            bail!(self, at, diag::NonConstantConstinit(at));
        }
        let Some(concept) = declared.specifiers.constraint.filter(|_| !self.has_placeholder(ty)) else {
            return Ok(());
        };
        for _ in declared.syntax.declarator.derivations {
            ty = self.program.types.pointee(ty).unwrap_or(self.program.types.without_reference(ty));
        }
        self.check_type_constraint(concept, ty.without(declared.specifiers.qualifiers), at)
    }

    /// The constant that holds `value`, which is that of the class prvalue `initializer`. Equal values share one.
    pub fn constant_object(&mut self, initializer: Operand<'a>, value: Constant<'a>) -> VariableId {
        let ty = initializer.ty.with(Qualifiers::CONST);
        if let Some(&known) = self.constant_objects.get(&(ty, value)) {
            return known;
        }
        let id = self.program.variables.push(Variable {
            owner: Owner::GLOBAL,
            is_constexpr: true,
            initializer: Some(initializer),
            value: Some(value),
            ..self.plain_variable(ty, Storage::Static, initializer.at)
        });
        self.program.definitions.push(Definition::Variable(id));
        self.constant_objects.insert((ty, value), id);
        id
    }

    pub fn variable_facts(&self, id: VariableId) -> VariableFacts<'a> {
        self.variables.get(&id).copied().unwrap_or_default()
    }

    pub fn mark_instantiated(&mut self, id: VariableId) {
        self.variables.entry(id).or_default().is_instantiated = true;
        if self.program[id].linkage != Linkage::Internal {
            self.program[id].linkage = Linkage::LinkonceOdr;
        }
    }

    /// The variable as this declaration alone describes it.
    pub fn variable_from(&mut self, declared: &Declared<'a>, head: Head) -> Result<Variable<'a>> {
        let Declared { specifiers, at, home, .. } = *declared;
        let Key::Word(name) = declared.key else { bail!(self, at, diag::OperatorNotFunction) };
        let attributes = self.attributes_of(declared)?;
        let ty = if specifiers.is_constexpr {
            self.add_qualifiers(declared.ty, Qualifiers::CONST)
        } else {
            declared.ty
        };
        let is_static = declared.has_storage(ast::StorageClass::Static);
        let is_extern = declared.has_storage(ast::StorageClass::Extern) || head == Head::Extern;
        let is_local = self.is_local_scope(home) && !is_extern;
        let record = self.record_of_scope(home);
        let is_inline =
            specifiers.is_inline || (record.is_some() && specifiers.is_constexpr && !declared.is_qualified());
        let storage = match attributes.space {
            _ if specifiers.is_thread_local => Storage::Thread,
            Some(MemorySpace::Shared) => Storage::Static,
            _ if is_local && !is_static => Storage::Automatic,
            _ => Storage::Static,
        };
        let is_own_constant = !self.is_c() && ty.is_const() && !ty.is_volatile() && !is_extern && !is_inline;
        let has_initializer = matches!(declared.syntax.definition, ast::Definition::Initializer(_));
        let variable = Variable {
            name: Some(name),
            owner: if is_local { self.scopes[home].owner } else { self.owner_in(home) },
            space: match attributes.space {
                Some(space) => space,
                None if is_local && storage == Storage::Static => self.default_space(),
                None if storage == Storage::Static && self.defaults_to_device(at) => MemorySpace::Device,
                None => MemorySpace::Host,
            },
            linkage: match record {
                None if is_local || is_static || is_own_constant => Linkage::Internal,
                _ if is_inline => Linkage::LinkonceOdr,
                _ => Linkage::External,
            },
            language: self.language_in(home, is_static),
            access: record.map_or(Access::Public, |record| self.records[record].access),
            ordinal: if is_local && storage != Storage::Automatic {
                self.next_static_ordinal(name)
            } else {
                0
            },
            is_defined: if record.is_some() {
                is_inline || declared.is_qualified()
            } else {
                has_initializer || !is_extern
            },
            is_constexpr: specifiers.is_constexpr,
            minimum_alignment: attributes.alignment,
            symbol: attributes.symbol,
            dynamic_length: self.dynamic_length(ty, at)?,
            ..self.plain_variable(ty, storage, at)
        };
        self.check_placement(&variable, has_initializer)?;
        Ok(variable)
    }

    fn check_placement(&self, variable: &Variable<'a>, has_initializer: bool) -> Result<()> {
        let at = variable.at;
        match (variable.space, variable.storage) {
            (MemorySpace::Shared, _) if has_initializer => Err(self.error(at, diag::SharedInitializer)),
            (MemorySpace::Shared, _)
                if self.context.function.is_some() && self.context.space == ExecutionSpace::Host =>
            {
                bail!(self, at, diag::SharedInHostFunction)
            }
            (MemorySpace::Device | MemorySpace::Constant | MemorySpace::Managed, Storage::Automatic) => {
                bail!(self, at, diag::AutomaticDeviceVariable)
            }
            (MemorySpace::Shared, _) if variable.dynamic_length.is_some() => {
                Err(self.error(at, diag::VariableLengthShared))
            }
            (_, Storage::Static | Storage::Thread) if variable.dynamic_length.is_some() => {
                bail!(self, at, diag::StaticVariableLengthArray)
            }
            _ => Ok(()),
        }
    }

    fn previous_variable(
        &mut self,
        declared: &Declared<'a>,
        new: &Variable<'a>,
    ) -> Result<Option<VariableId>> {
        let is_block_extern = self.is_local_scope(declared.home) && !matches!(new.owner, Owner::Function(_));
        match self.earlier_entities(declared)?[..] {
            [Entity::Variable(id)] if !matches!(self.program[id].owner, Owner::Function(_)) => {
                // A program may have a `warpSize` of its own, which then hides ours.
                if self.program[id].symbol.is_builtin && !new.symbol.is_builtin {
                    self.scopes.rebind(
                        declared.home,
                        declared.key,
                        Entity::Variable(self.program.variables.next_key()),
                    );
                    return Ok(None);
                }
                Ok(Some(id))
            }
            [] if declared.is_qualified() => Err(self.unmatched_definition(declared)),
            [] if is_block_extern => Ok(
                match self.earlier_entities(&Declared { home: self.enclosing_namespace(), ..*declared })?[..]
                {
                    [Entity::Variable(id)] if self.are_compatible(self.program[id].ty, new.ty) => Some(id),
                    _ => None,
                },
            ),
            [] => Ok(None),
            _ => {
                let previous =
                    self.scopes[declared.home].bindings(declared.key).last().map_or(declared.at, |it| it.at);
                Err(self.redefinition(declared.key, declared.at, previous))
            }
        }
    }

    pub fn merge_variable(&mut self, id: VariableId, new: &Variable<'a>) -> Result<VariableId> {
        let old = self.program[id];
        if !self.are_compatible(old.ty, new.ty) {
            return Err(self.conflict(new.at, diag::VariableTypeMismatch(id, new.ty, old.ty), old.at));
        }
        let is_incomplete_array = matches!(self.kind(old.ty), TypeKind::Array(_, Extent::Unknown));
        self.program[id] = Variable {
            ty: if is_incomplete_array { new.ty } else { old.ty },
            space: if old.space == MemorySpace::Host { new.space } else { old.space },
            linkage: match (old.linkage, new.linkage) {
                (Linkage::External, Linkage::LinkonceOdr) => Linkage::LinkonceOdr,
                _ => old.linkage,
            },
            is_constexpr: old.is_constexpr || new.is_constexpr,
            minimum_alignment: old.minimum_alignment.max(new.minimum_alignment),
            symbol: old.symbol.merged(new.symbol),
            ..old
        };
        Ok(id)
    }
}

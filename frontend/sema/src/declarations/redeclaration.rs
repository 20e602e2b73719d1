//! Whether a function declaration declares something new, and what it adds if it does not.

use super::Declared;
use super::function::is_allocator;
use crate::names::{EVERYWHERE, LookupKind};
use crate::prelude::*;
use crate::templates::TrailingClause;

/// What a declaration is to an earlier function with the same parameters.
enum Relation {
    Redeclaration,
    /// One is for the host and the other for the device.
    Overload,
    Conflict,
}

impl<'a> Sema<'a> {
    /// The entities that a declaration could be redeclaring.
    pub(super) fn earlier_entities(&mut self, declared: &Declared<'a>) -> Result<Entities<'a>> {
        let Declared { home, key, at, .. } = *declared;
        if declared.is_qualified() {
            return self.lookup_in(home, key, EVERYWHERE, LookupKind::Anything);
        }
        self.load_declarations(home, key, at);
        let entities = self.scopes[home].bindings(key).iter().map(|binding| binding.entity);
        Ok(entities.filter(|entity| !matches!(entity, Entity::Tag(_) | Entity::Invalid)).collect())
    }

    pub fn earlier_functions(&mut self, declared: &Declared<'a>) -> Result<Entities<'a>> {
        let mut earlier = self.earlier_entities(declared)?;
        // A definition outside a class is of its own member, not of one that it inherits or has a using-declaration for.
        if let Some(class) = self.record_of_scope(declared.home).filter(|_| declared.is_qualified()) {
            earlier.retain(|&mut it| {
                self.owner_of_function(it).is_none_or(|owner| owner == Owner::Record(class))
            });
        }
        if earlier.iter().any(|entity| !entity.is_function()) {
            bail!(self, declared.at, diag::RedefinitionAsOtherSymbol(declared.key));
        }
        Ok(earlier)
    }

    pub(super) fn previous_function(&mut self, declared: &Declared<'a>) -> Result<Option<FunctionId>> {
        let earlier = self.earlier_functions(declared)?;
        if let Some(previous) = self.matching_function(declared, &earlier)? {
            return Ok(Some(previous));
        }
        if declared.is_qualified() && declared.home != self.declaring_scope() {
            return Err(self.unmatched_definition(declared));
        }
        if !self.is_local_scope(declared.home) {
            return Ok(None);
        }
        // A block's declaration brings in the namespace's function, if it has one.
        let outer = self.earlier_functions(&Declared { home: self.enclosing_namespace(), ..*declared })?;
        let previous = self.matching_function(declared, &outer)?;
        previous
            .inspect(|&id| self.scopes.bind(declared.home, declared.key, Entity::Function(id), declared.at));
        Ok(previous)
    }

    pub fn unmatched_definition(&self, declared: &Declared<'a>) -> Error {
        let owner = self.scopes[declared.home].owner;
        if matches!(owner, Owner::Record(record) if self.records[record].has_errors) {
            return Error::Reported;
        }
        self.error(declared.at, diag::UnmatchedDefinition(declared.key, owner))
    }

    pub(super) fn matching_function(
        &mut self,
        declared: &Declared<'a>,
        earlier: &[Entity<'a>],
    ) -> Result<Option<FunctionId>> {
        for &entity in earlier {
            let Entity::Function(id) = entity else { continue };
            let (old, Function { at, space, owner, .. }) =
                (self.functions[id].declared_type, self.program[id]);
            let is_foreign = owner != self.owner_in(declared.home) && !declared.is_qualified();
            if is_foreign || !(self.is_c() || self.has_same_parameters(old, declared)) {
                continue;
            }
            if !self.are_clauses_alike(
                self.functions[id].requires,
                TrailingClause::of(declared.syntax, declared.inner),
            ) {
                continue;
            }
            let is_bundled_definition = self.program[id].language == LanguageLinkage::Cxx
                || self.functions[id].source.is_some()
                || matches!(declared.syntax.definition, ast::Definition::Body(_));
            if !self.is_same_function(declared, space, at, is_bundled_definition)? {
                continue;
            }
            if !self.are_compatible(old, declared.ty) {
                return Err(self.conflict(declared.at, diag::ConflictingTypes(declared.key), at));
            }
            return Ok(Some(id));
        }
        Ok(None)
    }

    fn has_same_parameters(&self, old: Type, declared: &Declared<'a>) -> bool {
        let types = &self.program.types;
        types.signature(old).zip(types.signature(declared.ty)).is_some_and(|(old, new)| {
            *old == Signature {
                result: if declared.key == Key::Conversion { new.result } else { old.result },
                ..*new
            }
        })
    }

    /// Whether `declared` is the function or template at `at`, whose parameters are the same. A program's own
    /// function stands beside a bundled one whenever `may_replace` says that merging would define it twice.
    pub fn is_same_function(
        &self,
        declared: &Declared<'a>,
        space: ExecutionSpace,
        at: TokenId,
        may_replace: bool,
    ) -> Result<bool> {
        let unit = self.program.unit;
        let written = self.written_space(&declared.attribute_lists())?;
        // A program's allocator takes the place of ours, even in the calls that come before it.
        let is_replacement =
            is_allocator(declared.key) && (space, written) == (ExecutionSpace::Device, Some(space));
        if unit.is_library(at)
            && !unit.is_system(declared.at)
            && may_replace
            && !is_replacement
            && !self.is_c()
        {
            return Ok(false);
        }
        self.check_sides_agree(declared, space, at)?;
        let relation = match (space, written) {
            (old, Some(new)) if old == new => Relation::Redeclaration,
            (ExecutionSpace::Device, None) if !declared.is_qualified() && !declared.specifiers.is_friend => {
                Relation::Overload
            }
            (_, None) => Relation::Redeclaration,
            (ExecutionSpace::Kernel, _) | (_, Some(ExecutionSpace::Kernel)) => Relation::Conflict,
            _ if declared.is_qualified()
                && [Some(space), written].contains(&Some(ExecutionSpace::HostDevice)) =>
            {
                Relation::Redeclaration
            }
            (ExecutionSpace::HostDevice, _) | (_, Some(ExecutionSpace::HostDevice))
                if !unit.is_system(at) =>
            {
                Relation::Redeclaration
            }
            _ => Relation::Overload,
        };
        match relation {
            Relation::Redeclaration => Ok(true),
            Relation::Overload => Ok(false),
            Relation::Conflict => {
                let problem =
                    diag::KernelOverload(written.unwrap_or(ExecutionSpace::Host), declared.key, space);
                Err(self.conflict(declared.at, problem, at))
            }
        }
    }

    pub fn merge_function(
        &mut self,
        id: FunctionId,
        new: &Function<'a>,
        declared: &Declared<'a>,
    ) -> Result<()> {
        let (old, is_c) = (self.program[id], self.is_c());
        if new.is_static && !old.is_static && !self.program.unit.is_library(old.at) {
            return Err(self.conflict(declared.at, diag::StaticAfterNonStatic(declared.key), old.at));
        }
        if is_c && self.program.signature(id).arity == Arity::Unspecified {
            (self.program[id].ty, self.functions[id].declared_type) = (new.ty, new.ty);
        }
        // An inline definition that is only there for the optimiser does not give the device the C library's function.
        let is_from_c_library = new.attributes.is_gnu_inline;
        let function = &mut self.program[id];
        function.is_inline |= new.is_inline;
        function.is_constexpr |= new.is_constexpr;
        function.attributes = old.attributes.merged(new.attributes);
        function.symbol = old.symbol.merged(new.symbol);
        if new.space == ExecutionSpace::HostDevice && old.space == ExecutionSpace::Host && !is_from_c_library
        {
            function.space = new.space;
        }
        // In C++ one `inline` makes a function inline. In C one declaration without it makes it external.
        match (old.linkage, new.linkage) {
            (Linkage::External, Linkage::LinkonceOdr) if !is_c || new.attributes.is_gnu_inline => {
                function.linkage = new.linkage
            }
            (Linkage::LinkonceOdr, Linkage::External) if is_c => function.linkage = new.linkage,
            _ => {}
        }
        self.add_default_arguments(id, declared)
    }
}

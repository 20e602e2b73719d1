//! Function declarations, and when their bodies are analysed.

use super::{Declared, PendingExceptions};
use crate::clang_rules::SpaceOrigin;
use crate::classes::{Derived, Special};
use crate::names::{Friend, HIDDEN};
use crate::prelude::*;
use crate::templates::TrailingClause;

#[derive(Clone)]
pub(crate) struct FunctionFacts<'a> {
    /// With `auto` still in it, for matching redeclarations.
    pub declared_type: Type,
    /// One for each parameter, or none at all.
    pub defaults: Vec<Option<DefaultArgument<'a>>>,
    pub source: Option<BodySource<'a>>,
    pub progress: Progress,
    pub special: Option<Special>,
    pub is_explicit: bool,
    /// The condition of its `explicit(...)`, until overload resolution needs it.
    pub explicit_if: Option<(ScopeId, &'a ast::Expression<'a>)>,
    pub is_final: bool,
    pub is_consteval: bool,
    pub space_origin: SpaceOrigin,
    pub exceptions: PendingExceptions<'a>,
    /// Only `__attribute__((nothrow))` says that it does not throw, which does not bind its overriders.
    pub is_nothrow_by_attribute: bool,
    pub requires: Option<TrailingClause<'a>>,
    pub is_satisfied: Option<bool>,
    /// What a defaulted special member does, once that has been worked out.
    pub derived: Option<Derived<'a>>,
    /// The same for a defaulted comparison, which is deleted if it has none.
    pub comparisons: Option<Option<&'a [Operand<'a>]>>,
    /// Its body comes from a template, and is analysed only if it is used.
    pub is_instantiated: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct DefaultArgument<'a> {
    pub scope: ScopeId,
    pub syntax: &'a ast::Expression<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum BodySource<'a> {
    Written {
        scope: ScopeId,
        suffix: &'a ast::FunctionSuffix<'a>,
        body: ast::FunctionBody,
    },
    /// A special member that the class does not declare.
    Implicit,
    /// `= default` on its first declaration.
    Defaulted,
    DefaultedLater,
    /// A comparison operator that is defaulted in this scope.
    Comparison(ScopeId),
    Deleted,
    /// Passes its arguments to this constructor of a base.
    Inherited(FunctionId),
    /// Passes its arguments to this call operator of a lambda.
    Invoker(FunctionId),
    AddressOf(FunctionId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Unused,
    Wanted,
    /// Its body is being analysed, or has been.
    Started,
}

impl FunctionFacts<'_> {
    pub fn new(declared_type: Type) -> Self {
        Self {
            declared_type,
            defaults: Vec::new(),
            source: None,
            progress: Progress::Unused,
            special: None,
            is_explicit: false,
            is_final: false,
            explicit_if: None,
            is_consteval: false,
            space_origin: SpaceOrigin::Implied,
            exceptions: PendingExceptions::Nothing,
            is_nothrow_by_attribute: false,
            requires: None,
            is_satisfied: None,
            derived: None,
            comparisons: None,
            is_instantiated: false,
        }
    }
}

impl<'a> Sema<'a> {
    pub(super) fn declare_function(&mut self, declared: &Declared<'a>) -> Result<()> {
        if declared.specifiers.is_friend && declared.name.last.arguments.is_some() {
            let friend = self.specialized_function(declared)?;
            self.befriend(Friend::Function(friend));
            return Ok(());
        }
        if declared.specifiers.is_friend && declared.is_qualified() {
            // With no function of this type, the name means an instance of a template.
            let earlier = self.earlier_functions(declared)?;
            let friend = match self.matching_function(declared, &earlier)? {
                Some(friend) => friend,
                None => self.specialized_function(declared)?,
            };
            self.befriend(Friend::Function(friend));
            return Ok(());
        }
        if self.is_local_scope(declared.home) {
            self.scopes.note_function_declaration(declared.home);
        }
        if self.follows_clang() {
            // Its execution space may depend on its overloads.
            self.load_declarations(declared.home, declared.key, declared.at);
        }
        let function = self.function_from(declared)?;
        let id = match self.previous_function(declared)? {
            Some(id) => {
                self.merge_function(id, &function, declared)?;
                id
            }
            None => {
                let id = self.add_function(function, declared)?;
                self.scopes.bind(declared.home, declared.key, Entity::Function(id), HIDDEN);
                id
            }
        };
        match declared.specifiers.is_friend {
            true => self.befriend(Friend::Function(id)),
            false => {
                self.scopes.reveal(declared.home, declared.key, Entity::Function(id), declared.syntax.end)
            }
        }
        let is_from_template = self.is_templated(self.scopes[declared.inner].owner);
        // An explicit specialisation of a member takes the place of the template's definition.
        if is_from_template && declared.is_qualified() && !self.functions[id].is_instantiated {
            return Ok(());
        }
        self.functions[id].is_instantiated |= is_from_template
            && !matches!(declared.syntax.definition, ast::Definition::None if declared.specifiers.is_friend);
        if self.functions[id].is_instantiated && self.program[id].symbol.is_used {
            self.mark_function_used(id, self.program[id].at);
        }
        self.attach_definition(id, declared)
    }

    /// The function as this declaration alone describes it.
    pub fn function_from(&mut self, declared: &Declared<'a>) -> Result<Function<'a>> {
        let Declared { specifiers, at, ty, .. } = *declared;

        let mut attributes = self.attributes_of(declared)?;
        let suffix = declared.syntax.declarator.function_suffix();
        attributes.function.never_throws |= match suffix.map(|suffix| suffix.exceptions) {
            Some(ast::ExceptionSpecifier::Never) => true,
            Some(ast::ExceptionSpecifier::NeverIf(_)) => false,
            _ => matches!(declared.key, Key::Operator(Operator::Delete | Operator::DeleteArray)),
        };
        let record = self.record_of_scope(declared.home);
        let is_static = declared.has_storage(ast::StorageClass::Static);
        let is_extern = declared.has_storage(ast::StorageClass::Extern);
        let is_defined_in_class = self.record_of_scope(self.declaring_scope()).is_some()
            && !matches!(declared.syntax.definition, ast::Definition::None | ast::Definition::Initializer(_));
        let is_inline = specifiers.is_inline || specifiers.is_constexpr || is_defined_in_class;
        let is_static_in_namespace = is_static && record.is_none();
        let is_defaulted =
            matches!(declared.syntax.definition, ast::Definition::Default) && !declared.is_qualified();
        let is_emitted_here = is_inline || self.is_templated(self.scopes[declared.inner].owner);
        let unwritten = self.implicit_space(specifiers.is_constexpr || is_defaulted, is_emitted_here, at);
        let result = self.program.types.signature(ty).map_or(Type::VOID, |signature| signature.result);
        Ok(Function {
            name: declared.key.function_name(),
            owner: self.owner_in(declared.home),
            at,
            ty,
            space: attributes.execution_space.or(self.space_by_clang(declared, false)).unwrap_or(unwritten),
            linkage: match (is_static_in_namespace, is_inline) {
                (true, _) => Linkage::Internal,
                (_, true) if !(self.is_c() && is_extern != attributes.function.is_gnu_inline) => {
                    Linkage::LinkonceOdr
                }
                _ => Linkage::External,
            },
            language: self.language_in(declared.home, is_static),
            access: record.map_or(Access::Public, |record| self.records[record].access),
            has_this: record.is_some()
                && !is_static
                && !is_allocator(declared.key)
                && !declared.is_qualified(),
            is_static: is_static_in_namespace,
            is_inline,
            is_constexpr: specifiers.is_constexpr || is_defaulted,
            virtuality: None,
            has_deduced_result: self.has_placeholder(result),
            instance: None,
            attributes: attributes.function,
            symbol: attributes.symbol,
            body: None,
        })
    }

    /// A function or an `extern` variable that a block declares belongs to the namespace around it.
    pub(super) fn owner_in(&self, home: ScopeId) -> Owner {
        self.scopes[if self.is_local_scope(home) { self.enclosing_namespace() } else { home }].owner
    }

    /// `extern "C"` does not reach members or `static` names.
    pub(super) fn language_in(&self, home: ScopeId, is_static: bool) -> LanguageLinkage {
        let is_exempt = !self.is_c() && (is_static || self.record_of_scope(home).is_some());
        if is_exempt { LanguageLinkage::Cxx } else { self.context.language }
    }

    pub fn add_function(&mut self, function: Function<'a>, declared: &Declared<'a>) -> Result<FunctionId> {
        if function.space == ExecutionSpace::Kernel {
            self.check_kernel_declaration(&function)?;
        }
        let space_origin = self.space_origin(declared)?;
        let id = self.program.functions.push(function);
        let Declared { specifiers, syntax, inner, key, .. } = *declared;
        let is_implicit = key == Key::Destructor || matches!(syntax.definition, ast::Definition::Default);
        let exceptions = match syntax.declarator.function_suffix().map(|suffix| (suffix, suffix.exceptions)) {
            Some((suffix, ast::ExceptionSpecifier::NeverIf(_))) => {
                PendingExceptions::Condition(inner, suffix)
            }
            Some((_, ast::ExceptionSpecifier::None)) if is_implicit => PendingExceptions::Implicit,
            _ => PendingExceptions::Nothing,
        };
        self.functions.push(FunctionFacts {
            is_explicit: specifiers.is_explicit,
            explicit_if: specifiers.explicit_if.map(|condition| (inner, condition)),
            is_consteval: specifiers.is_consteval,
            space_origin,
            exceptions,
            is_nothrow_by_attribute: function.attributes.never_throws
                && syntax
                    .declarator
                    .function_suffix()
                    .is_some_and(|it| matches!(it.exceptions, ast::ExceptionSpecifier::None)),
            requires: TrailingClause::of(syntax, inner),
            ..FunctionFacts::new(function.ty)
        });
        self.add_default_arguments(id, declared)?;
        if function.instance.is_none() && self.copies_by_value(id) {
            bail!(self, declared.at, diag::CopyConstructorByValue);
        }
        self.functions[id].special = self.special_kind(id);
        self.settle_virtuality(id, declared.key, declared.specifiers.is_virtual)?;
        self.check_virtual_specifiers(id, declared.syntax.virtual_specifiers);
        Ok(id)
    }

    pub(super) fn add_default_arguments(&mut self, id: FunctionId, declared: &Declared<'a>) -> Result<()> {
        let parameters =
            declared.syntax.declarator.function_suffix().map_or(&[][..], |suffix| suffix.parameters);
        let Some(first) = parameters.iter().position(|parameter| parameter.default.is_some()) else {
            return Ok(());
        };
        // An expanded pack moves the parameters that follow it, and those before it have no need of defaults.
        let count = self.program.signature(id).parameters.len();
        let after_packs =
            parameters.iter().rposition(|it| it.declarator.is_pack).map_or(0, |pack| pack + 1).max(first);
        self.functions[id].defaults.resize(count, None);
        for (index, parameter) in (0..count).rev().zip(parameters[after_packs..].iter().rev()) {
            let default = parameter.default.map(|syntax| DefaultArgument { scope: declared.inner, syntax });
            match (default, self.functions[id].defaults[index]) {
                (Some(_), None) => self.functions[id].defaults[index] = default,
                (None, Some(_)) => {}
                (Some(_), Some(_)) => {
                    bail!(self, parameter.declarator.at, diag::DefaultArgumentRedefinition)
                }
                (None, None) => {
                    self.functions[id].defaults.clear();
                    bail!(self, parameter.declarator.at, diag::MissingDefaultArgument);
                }
            }
        }
        Ok(())
    }

    /// Records the definition that `declared` holds, if any. Its body is analysed now, at the end of its class, or
    /// when it is used.
    pub fn attach_definition(&mut self, id: FunctionId, declared: &Declared<'a>) -> Result<()> {
        let at = declared.at;
        let source = match (declared.syntax.definition, declared.syntax.declarator.function_suffix()) {
            (ast::Definition::None, _) => return Ok(()),
            (ast::Definition::Body(body), Some(suffix)) => {
                BodySource::Written { scope: declared.inner, suffix, body }
            }
            (ast::Definition::Delete, _) => BodySource::Deleted,
            (ast::Definition::Initializer(_), _)
                if let Some(virtuality) = &mut self.program[id].virtuality =>
            {
                virtuality.is_pure = true;
                return Ok(());
            }
            (ast::Definition::Default, _) if self.is_cxx20() && self.compared_class(id).is_some() => {
                BodySource::Comparison(declared.inner)
            }
            (ast::Definition::Default, _) if self.functions[id].special.is_none() => {
                bail!(self, at, diag::InvalidDefaulted)
            }
            (ast::Definition::Default, _) if declared.is_qualified() => BodySource::DefaultedLater,
            (ast::Definition::Default, _) => BodySource::Defaulted,
            _ => bail!(self, at, diag::NonVirtualPure),
        };
        let replaces_bundled = is_allocator(declared.key)
            && self.program.unit.is_library(self.program[id].at)
            && self.functions[id].progress != Progress::Started;
        if self.functions[id].source.is_some() && !replaces_bundled {
            return Err(self.redefinition(declared.key, at, self.program[id].at));
        }
        self.functions[id].source = Some(source);
        self.program[id].at = at;
        let Function { is_inline, is_static, attributes, symbol, .. } = self.program[id];
        let has_effect =
            symbol.is_used || attributes.runs_at_start.is_some() || attributes.runs_at_exit.is_some();
        let unit = self.program.unit;
        let is_unused = unit.is_system(at) && (is_inline || is_static || unit.is_library(at)) && !has_effect;
        let can_wait =
            self.functions[id].is_instantiated || (is_unused && !self.options.checks_bundled_headers);
        match source {
            BodySource::Deleted | BodySource::Defaulted => {}
            BodySource::Comparison(_) if is_inline => {}
            _ if can_wait => {}
            _ if self.record_of_scope(self.declaring_scope()).is_some() => {
                self.body.deferred_methods.push(id)
            }
            _ => self.define_function_now(id, at),
        }
        Ok(())
    }

    pub fn check_not_deleted(&mut self, id: FunctionId, at: TokenId) -> Result<()> {
        if !self.is_deleted(id) {
            return Ok(());
        }

        let note = match self.functions[id].source {
            Some(BodySource::Deleted) => Note::DeletedHere,
            _ => Note::ImplicitlyDeleted,
        };
        let error = self.error(at, diag::DeletedFunction(id));
        Err(error.with_note(self.program[id].at, note))
    }

    /// Notes that evaluated code calls a function or takes its address.
    pub fn use_function(&mut self, id: FunctionId, at: TokenId) -> Result<()> {
        self.check_not_deleted(id, at)?;
        if self.program[id].has_deduced_result && self.has_placeholder(self.program.signature(id).result) {
            let errors_before = self.reports.error_count;
            self.define_function_now(id, at);
            if self.reports.error_count > errors_before {
                return Err(Error::Reported);
            }
            if self.has_placeholder(self.program.signature(id).result) {
                bail!(self, at, diag::UndeducedReturnType(id));
            }
        }
        if self.context.is_evaluated && self.trivial_special(id).is_none() {
            self.foresee_wrong_side(id, at);
            self.mark_function_used(id, at);
        }
        Ok(())
    }

    /// Whether a function that overload resolution has come to is `explicit`.
    pub fn settle_explicit(&mut self, id: FunctionId) -> bool {
        if let Some((scope, condition)) = self.functions[id].explicit_if.take() {
            self.functions[id].is_explicit = self.switch_context(scope, |sema| {
                let holds = sema.constant_condition(condition, diag::ConstantRole::Explicit);
                sema.recover(holds) == Some(true)
            });
        }
        self.functions[id].is_explicit
    }

    /// The name that a definition of the function outside its class is filed under.
    pub fn definition_key(&self, id: FunctionId) -> Option<Key> {
        match (self.program[id].name, self.program[id].owner) {
            (FunctionName::Constructor | FunctionName::Destructor, Owner::Record(record)) => {
                self.records[record].own_name.map(Key::Word)
            }
            (name, _) => Key::of_function(name),
        }
    }

    pub fn mark_function_used(&mut self, id: FunctionId, at: TokenId) {
        self.note_use(id, at);
        if self.functions[id].progress == Progress::Unused {
            self.functions[id].progress = Progress::Wanted;
            self.mark_odr_used(Definition::Function(id), at);
        }
    }

    pub fn is_explicit(&self, function: Entity<'a>) -> bool {
        match function {
            Entity::Function(id) => self.functions[id].is_explicit,
            Entity::FunctionTemplate(id) => self.templates[id].is_explicit,
            _ => false,
        }
    }
}

pub(super) fn is_allocator(key: Key) -> bool {
    matches!(
        key,
        Key::Operator(Operator::New | Operator::NewArray | Operator::Delete | Operator::DeleteArray)
    )
}

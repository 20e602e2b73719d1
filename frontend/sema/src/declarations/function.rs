//! Function declarations, and when their bodies are analysed.

use super::Declared;
use crate::classes::Special;
use crate::names::{Friend, HIDDEN};
use crate::prelude::*;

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
    pub is_final: bool,
    /// Its `noexcept(condition)`, which waits until the function is used.
    pub exceptions: Option<(ScopeId, &'a ast::FunctionSuffix<'a>)>,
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
            exceptions: None,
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
            false => self.scopes.reveal(declared.home, declared.key, Entity::Function(id), declared.at),
        }
        let is_from_template = self.is_templated(self.scopes[declared.inner].owner);
        // An explicit specialisation of a member takes the place of the template's definition.
        if is_from_template && declared.is_qualified() && !self.functions[id].is_instantiated {
            return Ok(());
        }
        self.functions[id].is_instantiated |= is_from_template
            && !matches!(declared.syntax.definition, ast::Definition::None if declared.specifiers.is_friend);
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
            _ => declared.key == Key::Destructor,
        };
        let record = self.record_of_scope(declared.home);
        let is_static = declared.has_storage(ast::StorageClass::Static);
        let is_extern = declared.has_storage(ast::StorageClass::Extern);
        let is_allocator = matches!(
            declared.key,
            Key::Operator(Operator::New | Operator::NewArray | Operator::Delete | Operator::DeleteArray)
        );
        let is_defined_in_class = self.record_of_scope(self.declaring_scope()).is_some()
            && !matches!(declared.syntax.definition, ast::Definition::None | ast::Definition::Initializer(_));
        let is_inline = specifiers.is_inline || specifiers.is_constexpr || is_defined_in_class;
        let is_static_in_namespace = is_static && record.is_none();
        let is_defaulted =
            matches!(declared.syntax.definition, ast::Definition::Default) && !declared.is_qualified();
        let runs_anywhere = self.program.unit.language.is_gpu() && (specifiers.is_constexpr || is_defaulted);
        let result = self.program.types.signature(ty).map_or(Type::VOID, |signature| signature.result);
        Ok(Function {
            name: declared.key.function_name(),
            owner: self.owner_in(declared.home),
            at,
            ty,
            target: attributes.target.unwrap_or(if runs_anywhere {
                Target::HostDevice
            } else {
                Target::Host
            }),
            linkage: match (is_static_in_namespace, is_inline) {
                (true, _) => Linkage::Internal,
                (_, true) if !(self.is_c() && is_extern != attributes.function.is_gnu_inline) => {
                    Linkage::Discardable
                }
                _ => Linkage::External,
            },
            language: self.language_in(declared.home, is_static),
            access: record.map_or(Access::Public, |record| self.records[record].access),
            has_this: record.is_some() && !is_static && !is_allocator && !declared.is_qualified(),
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
        if function.target == Target::Kernel {
            self.check_kernel_declaration(&function)?;
        }
        let id = self.program.functions.push(function);
        self.functions.push(FunctionFacts {
            is_explicit: declared.specifiers.is_explicit,
            ..FunctionFacts::new(function.ty)
        });
        self.add_default_arguments(id, declared)?;
        self.functions[id].exceptions =
            declared.syntax.declarator.function_suffix().map(|suffix| (declared.inner, suffix));
        if function.instance.is_none() && self.copies_by_value(id) {
            bail!(self, declared.at, "copy constructor must pass its first argument by reference");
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
                    bail!(self, parameter.declarator.at, "redefinition of default argument")
                }
                (None, None) => {
                    self.functions[id].defaults.clear();
                    bail!(self, parameter.declarator.at, "missing default argument on parameter");
                }
            }
        }
        Ok(())
    }

    /// Records the definition that `declared` holds, if any, and analyses it when its time has come.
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
            (ast::Definition::Default, _) if self.functions[id].special.is_none() => {
                bail!(self, at, "only special member functions may be defaulted")
            }
            (ast::Definition::Default, _) if declared.is_qualified() => BodySource::DefaultedLater,
            (ast::Definition::Default, _) => BodySource::Defaulted,
            _ => bail!(self, at, "only a virtual function can be declared pure"),
        };
        if self.functions[id].source.is_some() {
            return Err(self.redefinition(declared.key, at, self.program[id].at));
        }
        self.functions[id].source = Some(source);
        self.program[id].at = at;
        let is_bundled = self.program.unit.is_library(at) && !self.options.checks_bundled_headers;
        let can_wait = self.functions[id].is_instantiated || is_bundled;
        match source {
            BodySource::Deleted | BodySource::Defaulted => {}
            _ if can_wait => {}
            _ if self.record_of_scope(self.declaring_scope()).is_some() => {
                self.body.deferred_methods.push(id)
            }
            _ => self.define_function_now(id, at),
        }
        Ok(())
    }

    /// Notes that evaluated code calls a function or takes its address.
    pub fn use_function(&mut self, id: FunctionId, at: TokenId) -> Result<()> {
        if let Some(BodySource::Deleted) = self.functions[id].source {
            let error =
                self.error(at, format!("call to deleted function '{}'", self.program.display_function(id)));
            return Err(error.with_note(self.location(self.program[id].at), "it is deleted here"));
        }
        if self.program[id].has_deduced_result && self.has_placeholder(self.program.signature(id).result) {
            let errors_before = self.reports.error_count;
            self.define_function_now(id, at);
            if self.reports.error_count > errors_before {
                return Err(Error::Reported);
            }
            if self.has_placeholder(self.program.signature(id).result) {
                let name = self.program.display_function(id);
                bail!(
                    self,
                    at,
                    "function '{name}' with deduced return type cannot be used before it is defined"
                );
            }
        }
        self.settle_exceptions(id)?;
        if self.context.is_evaluated && self.trivial_special(id).is_none() {
            self.want_function(id, at);
        }
        Ok(())
    }

    fn settle_exceptions(&mut self, id: FunctionId) -> Result<()> {
        let Some((scope, suffix)) = self.functions[id].exceptions.take() else { return Ok(()) };
        let ast::ExceptionSpecifier::NeverIf(condition) = suffix.exceptions else { return Ok(()) };
        let scope = self.scopes.open(scope, ScopeKind::Prototype);
        self.program[id].attributes.never_throws = self.elsewhere(scope, |sema| {
            if let Function { owner: Owner::Record(record), has_this: true, .. } = sema.program[id] {
                sema.context.object = Some(sema.program[record].ty.with(suffix.qualifiers));
            }
            for parameter in sema.parameters_of(suffix) {
                sema.declare_parameter(parameter, |_, ty| Ok(Entity::PrototypeParameter(0, ty.item)))?;
            }
            sema.constant_condition(condition, "the condition of 'noexcept'")
        })?;
        Ok(())
    }

    pub fn want_function(&mut self, id: FunctionId, at: TokenId) {
        if self.functions[id].progress == Progress::Unused {
            self.functions[id].progress = Progress::Wanted;
            self.want(Definition::Function(id), at);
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

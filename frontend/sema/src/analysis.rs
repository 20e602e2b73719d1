//! The state of one analysis, and the context that says where in the program it stands.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use chevronc_diagnostics::Diagnostic;
use chevronc_syntax::{Arena, Parser};
use cranelift_entity::PrimaryMap;

use crate::Options;
use crate::clang_rules::Deferred;
use crate::classes::RecordFacts;
use crate::declarations::{FunctionFacts, VariableFacts};
use crate::error::{ErrorMode, Reports};
use crate::evaluate::{self, Definitions};
use crate::limits::Usage;
use crate::names::{Dependence, Friend, LazyDeclarations, Scopes};
use crate::prelude::*;
use crate::statements::BodyState;
use crate::templates::{Constraints, DefaultedParameters, Expanding, InstantiationContext, TemplateFacts};

/// The program is fit to compile only if no diagnostic is an error.
pub fn analyze<'a>(unit: &'a Unit, arena: &'a Arena, options: Options) -> (Program<'a>, Vec<Diagnostic>) {
    let mut sema = Sema::new(unit, arena, options);
    sema.analyze_unit();
    if !sema.reports.diagnostics.iter().any(Diagnostic::is_error) {
        sema.reports.diagnostics.extend(crate::warnings::check(&sema.program));
    }
    (sema.program, sema.reports.diagnostics)
}

pub(crate) struct Sema<'a> {
    pub program: Program<'a>,
    pub options: Options,
    /// Shared, because the parser calls back into sema, which may call the parser again.
    pub parser: Rc<Parser<'a>>,
    pub scopes: Scopes<'a>,
    pub lazy: LazyDeclarations,
    pub reports: Reports,
    pub deferred: Deferred,
    pub usage: Usage,
    pub context: Context<'a>,
    pub body: BodyState<'a>,

    // What only the analysis needs to know about each entity, in step with the program's tables.
    pub records: PrimaryMap<RecordId, RecordFacts<'a>>,
    pub functions: PrimaryMap<FunctionId, FunctionFacts<'a>>,
    pub templates: PrimaryMap<TemplateId, TemplateFacts<'a>>,
    /// Only the few variables that have such facts have an entry.
    pub variables: FxHashMap<VariableId, VariableFacts<'a>>,

    pub instances: FxHashMap<Instance<'a>, Entity<'a>>,
    /// The functions and variables that are odr-used but not defined yet. They are defined at the end of the unit.
    pub pending_definitions: VecDeque<InstantiationContext<'a>>,
    pub waiting_enums: FxHashMap<EnumId, crate::declarations::WaitingEnum<'a>>,
    /// The typedefs that carry an alignment of their own, by name.
    pub aligned_typedefs: FxHashMap<Symbol, Vec<crate::types::AlignedTypedef>>,
    /// How many types of each spelling an owner has so far, which numbers them for mangling.
    pub tag_counts: FxHashMap<(Owner, TagSpelling), u32>,
    pub va_list: Type,
    /// The classes that have each friend.
    pub friendships: FxHashMap<Friend, Vec<RecordId>>,
    pub dependence: Dependence,
    pub constraints: Constraints<'a>,
    /// A function has become `consteval`, perhaps after calls of it were analysed.
    pub has_escalated: bool,
    /// The variables that hold class values which templates take as arguments.
    pub constant_objects: FxHashMap<(Type, Constant<'a>), VariableId>,
    pub defaulted_parameters: DefaultedParameters<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub scope: ScopeId,
    /// The function whose body this is.
    pub function: Option<FunctionId>,
    /// The type of `*this`.
    pub object: Option<Type>,
    /// Where the code being analysed runs.
    pub space: ExecutionSpace,
    pub language: LanguageLinkage,
    /// False within `sizeof` and `decltype`, where naming something does not use it.
    pub is_evaluated: bool,
    /// The instantiation in progress.
    pub instantiation: Option<&'a InstantiationContext<'a>>,
    /// The lambda whose body this is. `object` is then that of the code around it.
    pub closure: Option<RecordId>,
    /// The pack expansion in progress.
    pub expansion: Option<&'a Cell<Expanding>>,
    /// The call whose default argument this is.
    pub call_site: Option<TokenId>,
    /// The entity whose initialiser this is, which goes into the mangled name of a lambda in it.
    pub initialized: Option<ClosureContext>,
    /// This is within the initialiser of a `constexpr` variable, whose value both sides may use.
    pub initializes_constant: bool,
    pub errors: ErrorMode,
    /// A member's declaration is being analysed after those that follow it, which it must not see.
    pub is_redoing_declaration: bool,
}

impl Context<'_> {
    /// The context of a declaration that stands in `scope`.
    fn at(scope: ScopeId, language: LanguageLinkage) -> Self {
        Self {
            scope,
            function: None,
            object: None,
            space: ExecutionSpace::Host,
            language,
            is_evaluated: true,
            instantiation: None,
            closure: None,
            expansion: None,
            call_site: None,
            initialized: None,
            initializes_constant: false,
            errors: ErrorMode::Report,
            is_redoing_declaration: false,
        }
    }
}

impl<'a> Sema<'a> {
    fn new(unit: &'a Unit, arena: &'a Arena, options: Options) -> Self {
        let language = if unit.language.is_cxx() { LanguageLinkage::Cxx } else { LanguageLinkage::C };
        Self {
            program: Program::new(unit, arena, options.side),
            options,
            parser: Rc::new(Parser::new(unit, arena)),
            scopes: Scopes::new(),
            lazy: LazyDeclarations::default(),
            reports: Reports::default(),
            deferred: Deferred::default(),
            usage: Usage::default(),
            context: Context::at(ScopeId::GLOBAL, language),
            body: BodyState::default(),
            records: PrimaryMap::new(),
            functions: PrimaryMap::new(),
            templates: PrimaryMap::new(),
            variables: FxHashMap::default(),
            instances: FxHashMap::default(),
            pending_definitions: VecDeque::new(),
            waiting_enums: FxHashMap::default(),
            aligned_typedefs: FxHashMap::default(),
            tag_counts: FxHashMap::default(),
            va_list: Type::ERROR,
            friendships: FxHashMap::default(),
            dependence: Dependence::default(),
            constraints: Constraints::default(),
            has_escalated: false,
            constant_objects: FxHashMap::default(),
            defaulted_parameters: FxHashMap::default(),
        }
    }

    fn analyze_unit(&mut self) {
        match self.parser.whole_unit() {
            Ok(range) => {
                self.declare_builtin_types();
                self.declarations(range);
                self.define_pending();
                self.check_escalated_calls();
                self.settle_linkage();
                self.check_device_variables();
                self.report_deferred();
            }
            Err(diagnostic) => self.report(Error::Syntax(diagnostic.into())),
        }
    }

    pub fn is_c(&self) -> bool {
        !self.program.unit.language.is_cxx()
    }

    pub fn is_cxx20(&self) -> bool {
        !self.is_c() && self.program.unit.standard.year() >= 2020
    }

    pub fn text(&self, symbol: Symbol) -> &'a str {
        self.program.text(symbol)
    }

    /// The symbol of a name that the language gives a meaning, if the unit ever spells it.
    pub fn known_symbol(&self, text: &str) -> Option<Symbol> {
        self.program.unit.symbols.get(text)
    }

    pub fn kind(&self, ty: Type) -> TypeKind<'a> {
        self.program.types.kind(ty)
    }

    pub fn alloc<T>(&self, value: T) -> &'a T {
        self.program.arena.alloc(value)
    }

    pub fn alloc_slice<T: Copy>(&self, values: &[T]) -> &'a [T] {
        self.program.arena.alloc_slice_copy(values)
    }

    /// Analyses each of `items` in order, up to the first error.
    pub fn map_slice<S: Copy, T: Copy>(
        &mut self,
        items: &[S],
        mut analyze: impl FnMut(&mut Self, S) -> Result<T>,
    ) -> Result<&'a [T]> {
        let results: SmallVec<[T; 8]> =
            items.iter().map(|&item| analyze(self, item)).collect::<Result<_>>()?;
        Ok(self.alloc_slice(&results))
    }

    pub fn in_context<T>(&mut self, context: Context<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = work(self);
        self.context = outer;
        result
    }

    pub fn in_scope<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(Context { scope, ..self.context }, work)
    }

    pub fn in_new_scope<T>(&mut self, kind: ScopeKind, work: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.open(self.context.scope, kind);
        self.in_scope(scope, work)
    }

    pub fn unevaluated<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(Context { is_evaluated: false, ..self.context }, work)
    }

    /// Sets aside whatever is being analysed, to work on a declaration that was written in `scope`.
    pub fn switch_context<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        let language = if self.is_c() { LanguageLinkage::C } else { LanguageLinkage::Cxx };
        let context = Context { instantiation: self.context.instantiation, ..Context::at(scope, language) };
        let body = std::mem::take(&mut self.body);
        let result = self.apart_from_dependence(|sema| sema.in_context(context, work));
        self.body = body;
        result
    }

    /// The value of an expression, if it has one at compile time.
    pub fn fold(&mut self, expression: Operand<'a>) -> Option<Constant<'a>> {
        evaluate::speculate(self, expression)
    }

    /// The value of an expression that must be constant. `role` names it in the error.
    pub fn constant(&mut self, expression: Operand<'a>, role: diag::ConstantRole) -> Result<Constant<'a>> {
        evaluate::evaluate(self, expression).map_err(|failure| {
            self.error(expression.at, diag::NotConstant(role))
                .with_note(failure.at, Note::WhyNotConstant(failure))
        })
    }

    pub fn integer_constant(
        &mut self,
        expression: &'a ast::Expression<'a>,
        role: diag::ConstantRole,
    ) -> Result<i128> {
        let value = self.expression(expression)?;
        let value = self.integral_value(value)?;
        self.integer_of(value, role)
    }

    pub fn integer_of(&mut self, value: Operand<'a>, role: diag::ConstantRole) -> Result<i128> {
        match self.constant(value, role)? {
            Constant::Integer(integer) => Ok(integer),
            _ => bail!(self, value.at, diag::NotIntegerConstant(role)),
        }
    }
}

impl<'a> Definitions<'a> for Sema<'a> {
    fn program(&self) -> &Program<'a> {
        &self.program
    }

    fn require_function(&mut self, function: FunctionId) {
        self.define_function_now(function, self.program[function].at);
    }

    fn require_variable(&mut self, variable: VariableId) {
        self.define_variable_now(variable, self.program[variable].at);
    }
}

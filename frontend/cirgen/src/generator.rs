//! The state of one module's generation, and the order in which definitions are emitted.
//!
//! What other units can see is emitted in source order. The rest waits until something emitted refers to it.

use std::collections::VecDeque;

use chevronc_cir::{self as cir, Architecture, ConstantId, Module, SymbolId, TypeId};
use chevronc_diagnostics::{Diagnostic, NamedError, RecentLine};
use chevronc_sema::tree::{Definition, FunctionId, Language, Program, RecordId, Side, TokenId, VariableId};
use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::debug::Descriptions;
use crate::diag;
use crate::global::is_local;
use crate::kernel_address::Choice;
use crate::record::LoweredRecord;
use crate::sides::Reference;
use crate::thread_local::ThreadLocals;
use crate::variant::Variant;
use crate::virtual_table::{Object, VirtualTables};
use crate::wrong_callee::IndirectCallee;
use crate::{Generated, Options};

/// Something that this unit must define.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need {
    Definition(Definition),
    Variant(FunctionId, Variant),
    VirtualTable(Object),
}

pub struct Generator<'a> {
    pub program: &'a Program<'a>,
    pub options: &'a Options,
    pub module: Module,
    pub errors: IndexSet<Diagnostic, FxBuildHasher>,
    pub choices: Vec<Choice>,
    pub indirect_callees: Vec<IndirectCallee>,
    pub descriptions: Descriptions,

    /// By [`Type::index`](chevronc_sema::tree::Type::index).
    pub types: Vec<Option<TypeId>>,
    pub records: FxHashMap<RecordId, LoweredRecord>,
    /// Records that have a name in the module, and no members yet.
    pub unfinished_records: Vec<RecordId>,

    pub functions: SecondaryMap<FunctionId, Option<SymbolId>>,
    pub variables: SecondaryMap<VariableId, Option<SymbolId>>,
    pub variants: FxHashMap<(FunctionId, Variant), SymbolId>,
    pub virtual_tables: VirtualTables,
    pub handles: FxHashMap<SymbolId, SymbolId>,
    pub strings: FxHashMap<ConstantId, SymbolId>,
    /// This side's functions with unmangled names, which unrelated declarations may share.
    pub unmangled_definitions: FxHashMap<String, FunctionId>,
    /// Functions that initialise one variable each, in source order.
    pub initializers: Vec<(SymbolId, VariableId)>,
    pub thread_locals: ThreadLocals,

    /// The definition that is being emitted, and what first referred to each function.
    pub current: Option<Definition>,
    pub first_references: SecondaryMap<FunctionId, Option<Reference>>,
    /// Definitions that something has referred to.
    pub needed: VecDeque<Need>,
    emitted: FxHashSet<Need>,
    /// What a system header defines, and what only such definitions refer to.
    is_from_library: SecondaryMap<SymbolId, bool>,

    file_names: Vec<Option<cir::Name>>,
    recent_line: RecentLine,
    name_suffixes: FxHashMap<String, u32>,
}

impl<'a> Generator<'a> {
    pub fn new(program: &'a Program<'a>, options: &'a Options) -> Self {
        let mut module = Module::new(options.name.clone(), options.target.clone());
        module.offload = options.offload.clone();
        module.debug = options.debug.clone();
        module.optimization_level = options.optimization_level;
        module.assembly = program.assembly.iter().map(|&text| text.to_owned()).collect();
        module.exceptions = options.exceptions && program.unit.language.is_cxx();
        module.language = if program.unit.language.is_cxx() { cir::Language::Cxx } else { cir::Language::C };
        Self {
            program,
            options,
            module,
            errors: IndexSet::default(),
            choices: Vec::new(),
            indirect_callees: Vec::new(),
            descriptions: Descriptions::default(),
            types: Vec::new(),
            records: FxHashMap::default(),
            unfinished_records: Vec::new(),
            functions: SecondaryMap::new(),
            variables: SecondaryMap::new(),
            variants: FxHashMap::default(),
            virtual_tables: VirtualTables::default(),
            handles: FxHashMap::default(),
            strings: FxHashMap::default(),
            unmangled_definitions: FxHashMap::default(),
            initializers: Vec::new(),
            thread_locals: ThreadLocals::default(),
            is_from_library: SecondaryMap::new(),
            current: None,
            first_references: SecondaryMap::new(),
            needed: VecDeque::new(),
            emitted: FxHashSet::default(),
            file_names: Vec::new(),
            recent_line: RecentLine::default(),
            name_suffixes: FxHashMap::default(),
        }
    }

    pub fn run(mut self) -> Result<Generated, Vec<Diagnostic>> {
        self.index_unmangled_definitions();
        for &definition in &self.program.definitions {
            if self.must_emit(definition) {
                self.emit(Need::Definition(definition));
            }
        }
        self.define_aliases();
        self.export_virtual_tables();
        self.emit_needed();
        self.emit_unit_thread_initializer();
        self.emit_needed();
        self.emit_module_initializers();
        self.emit_unit_marker();
        self.embed_bitcode_marker();
        self.order_symbols();
        self.finish_record_descriptions();
        if self.errors.is_empty() {
            Ok(Generated { warnings: self.callee_warnings(), account: self.account(), module: self.module })
        } else {
            Err(self.errors.into_iter().collect())
        }
    }

    fn must_emit(&self, definition: Definition) -> bool {
        match definition {
            Definition::Function(function) => self.must_emit_function(function),
            Definition::Variable(variable) => self.must_emit_variable(variable),
        }
    }

    fn emit_needed(&mut self) {
        while let Some(need) = self.needed.pop_front() {
            self.emit(need);
        }
    }

    /// Defines a function's static variable in the midst of that function, so that its literals are numbered in turn.
    pub fn emit_static_local(&mut self, id: VariableId) {
        let function = self.current;
        self.emit(Need::Definition(Definition::Variable(id)));
        self.current = function;
    }

    fn emit(&mut self, need: Need) {
        if !self.emitted.insert(need) {
            return;
        }
        self.current = match need {
            Need::Definition(definition) => Some(definition),
            Need::Variant(function, _) => Some(Definition::Function(function)),
            Need::VirtualTable(_) => None,
        };
        let symbols_before = self.module.symbols.iter().len();
        match need {
            Need::Definition(Definition::Function(function)) => self.define_function(function),
            Need::Definition(Definition::Variable(variable)) => self.define_variable(variable),
            Need::Variant(function, variant) => self.define_variant(function, variant),
            Need::VirtualTable(object) => self.define_virtual_table(object),
        }
        self.note_origin(need, symbols_before);
    }

    /// Notes whether a definition, and the symbols that were added for it, come from a system header.
    fn note_origin(&mut self, need: Need, symbols_before: usize) {
        let (symbol, at) = match need {
            Need::Definition(Definition::Function(id)) => (self.functions[id], self.program[id].at),
            Need::Definition(Definition::Variable(id)) => (self.variables[id], self.program[id].at),
            Need::Variant(id, variant) => (self.variants.get(&(id, variant)).copied(), self.program[id].at),
            Need::VirtualTable(object) => {
                (Some(self.virtual_table(object)), self.program[object.complete].at)
            }
        };
        let is_from_library = self.program.unit.is_system(at) && !self.program.unit.is_library(at);
        let added = self.module.symbols.iter().len() - symbols_before;
        for symbol in self.module.symbols.iter().rev().take(added).map(|(id, _)| id).chain(symbol) {
            self.is_from_library[symbol] = is_from_library;
        }
    }

    /// As upstream orders them: the static variables of functions, latest first, then the other globals, then the
    /// functions. What system headers bring comes after all of the user's code.
    fn order_symbols(&mut self) {
        let locals =
            self.variables.iter().filter(|&(id, symbol)| symbol.is_some() && is_local(&self.program[id]));
        let mut order: Vec<_> = locals.filter_map(|(_, &symbol)| symbol).collect();
        order.sort_unstable_by(|earlier, later| later.cmp(earlier));
        order.extend(self.module.symbols.iter().filter_map(|(id, symbol)| symbol.as_global().map(|_| id)));
        order.extend(self.module.symbols.iter().filter_map(|(id, symbol)| symbol.as_function().map(|_| id)));
        order.retain(|&symbol| !self.is_from_library[symbol]);
        self.module.symbols.move_to_front(&order);
    }

    pub fn is_device(&self) -> bool {
        self.program.side == Side::Device
    }

    pub fn is_hip(&self) -> bool {
        self.program.unit.language == Language::Hip
    }

    pub fn is_cxx(&self) -> bool {
        self.program.unit.language.is_cxx()
    }

    pub fn targets(&self, architecture: Architecture) -> bool {
        self.module.target.architecture() == Some(architecture)
    }

    /// Whether the code is for NVIDIA's or AMD's own instruction set.
    pub fn targets_vendor_gpu(&self) -> bool {
        self.targets(Architecture::Nvptx) || self.targets(Architecture::Amdgpu)
    }

    pub fn location(&mut self, at: TokenId) -> cir::Location {
        let unit = self.program.unit;
        unit.location(at).mark_as_current();
        let position = unit.sources.position_near(unit.location(at), &mut self.recent_line);
        let index = position.file.index();
        if index >= self.file_names.len() {
            self.file_names.resize(index + 1, None);
        }
        let intern = || self.module.names.intern(unit.sources.name(position.file));
        let file = *self.file_names[index].get_or_insert_with(intern);
        cir::Location::new(file, position.line, position.column)
    }

    pub fn error(&self, at: TokenId, problem: diag::Problem) -> Diagnostic {
        problem.to_diagnostic(Some(self.program.unit.location(at)), self.program)
    }

    /// Generation goes on, to find more errors, and its module is then thrown away.
    pub fn report(&mut self, at: TokenId, problem: diag::Problem) {
        self.errors.insert(self.error(at, problem));
    }

    /// A name that no symbol has: `base`, then `base.1`, `base.2` and so on.
    pub fn unused_name(&mut self, base: &str) -> String {
        let mut name = base.to_owned();
        while self.module.symbols.find(&name).is_some() {
            let suffix = self.name_suffixes.entry(base.to_owned()).or_default();
            *suffix += 1;
            name = format!("{base}.{suffix}");
        }
        name
    }
}

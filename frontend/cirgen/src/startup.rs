//! Static variables that are initialised at run time: before `main`, or when control first reaches them.

use chevronc_cir::{
    self as cir, Access, Align, Atomicity, CastKind, MemoryOrder, Predicate, Structor, Symbol, SymbolId,
    SyncScope, TypeId, ValueId,
};
use chevronc_sema::tree::{
    Expression, ExpressionKind, Linkage, MemorySpace, Program, Storage, TokenId, Variable, VariableId,
};

use crate::body::{BodyGenerator, Cleanup};
use crate::diag;
use crate::generator::Generator;
use crate::global::is_local;
use crate::mangle;
use crate::types::destructor_of;

const GUARD_ALIGN: Align = Align::new(8);

/// Registering a destructor counts as initialisation.
pub fn is_initialized_at_run_time(program: &Program, variable: &Variable) -> bool {
    match variable.space {
        // Sema has run its destructor, and found that it has no effect.
        _ if variable.is_constexpr => false,
        MemorySpace::Host => {
            run_time_initializer(variable).is_some() || destructor_of(program, variable.ty).is_some()
        }
        _ => program.needs_code_on_device(variable),
    }
}

fn run_time_initializer<'a>(variable: &Variable<'a>) -> Option<&'a Expression<'a>> {
    let is_needed = |initializer: &&Expression| !matches!(initializer.kind, ExpressionKind::Uninitialized);
    variable.initializer.filter(|_| variable.value.is_none()).filter(is_needed)
}

impl Generator<'_> {
    pub fn initialize_at_run_time(&mut self, id: VariableId) {
        let variable = &self.program[id];
        match variable.space {
            MemorySpace::Host if is_local(variable) || variable.is_extended_temporary => {}
            MemorySpace::Host if variable.storage == Storage::Thread => self.define_thread_initializer(id),
            MemorySpace::Host => self.emit_variable_initializer(id),
            _ if !self.program.is_destroyed_by_nothing(variable.ty) => {
                self.report(variable.at, diag::DeviceVariableDestructor)
            }
            MemorySpace::Shared => self.report(variable.at, diag::SharedVariableConstructor),
            MemorySpace::Device | MemorySpace::Constant | MemorySpace::Managed => {
                self.report(variable.at, diag::DeviceVariableInitializer)
            }
        }
    }

    fn emit_variable_initializer(&mut self, id: VariableId) {
        let variable = &self.program[id];
        let function = self.add_startup_function("__cxx_global_var_init", &[], variable.at);
        let mut generator = BodyGenerator::new(self, function, variable.at);
        match variable.linkage {
            Linkage::LinkonceOdr | Linkage::WeakOdr => generator.initialize_once(id),
            _ => generator.initialize_static(id),
        }
        generator.finish();
        self.initializers.push((function, id));
    }

    /// The module constructors that run the variables' initialisers: one for each `init_priority`.
    pub fn emit_module_initializers(&mut self) {
        let (program, mut initializers) = (self.program, std::mem::take(&mut self.initializers));
        let priority_of = |&(_, id): &(SymbolId, VariableId)| {
            program[id].symbol.init_priority.unwrap_or(Structor::DEFAULT_PRIORITY)
        };
        initializers.sort_by_key(priority_of);
        let file = self.options.name.rsplit('/').next().unwrap_or_default();
        let file =
            file.replace(|character: char| !character.is_ascii_alphanumeric() && character != '.', "_");
        for group in initializers.chunk_by(|one, other| priority_of(one) == priority_of(other)) {
            let (at, priority) = (program[group[0].1].at, priority_of(&group[0]));
            let function = self.add_startup_function(&format!("_GLOBAL__sub_I_{file}"), &[], at);
            let mut generator = BodyGenerator::new(self, function, at);
            for &(initializer, _) in group {
                generator.build().call(initializer, &[]);
            }
            generator.finish();
            self.module.constructors.push(Structor { function, priority });
        }
    }

    fn add_array_destroyer(&mut self, id: VariableId) -> SymbolId {
        let variable = &self.program[id];
        let function =
            self.add_startup_function("__cxx_global_array_dtor", &[TypeId::VOID_POINTER], variable.at);
        let mut generator = BodyGenerator::new(self, function, variable.at);
        let array = generator.storage_of(id);
        generator.destroy(array, variable.ty);
        generator.finish();
        function
    }

    /// The linker's name for this program or library, whose destructors run when it is unloaded.
    fn module_handle(&mut self) -> SymbolId {
        let handle = self.runtime_variable("__dso_handle");
        self.module.symbols[handle].visibility = cir::Visibility::Hidden;
        handle
    }

    pub fn add_startup_function(&mut self, name: &str, parameters: &[TypeId], at: TokenId) -> SymbolId {
        let ty = self.module.types.function(parameters, TypeId::VOID);
        let symbol = Symbol::function(self.unused_name(name), ty, self.location(at));
        self.add_local_symbol(symbol, cir::Linkage::Internal)
    }

    /// The variable whose first byte says that `id` has been initialised.
    fn add_guard(&mut self, id: VariableId) -> SymbolId {
        let variable = &self.program[id];
        let name = match self.shared_holder(variable) {
            Some((holder, position)) => mangle::temporary(self.program, holder, position) + ".guard",
            None => mangle::guard(self.program, id),
        };
        // A constructor's body may be generated twice.
        if let Some(guard) = self.module.symbols.find(&name) {
            return guard;
        }
        let mut guard = Symbol::global(name, TypeId::S64, self.location(variable.at));
        guard.align = Some(GUARD_ALIGN);
        guard.global_mut().initializer = Some(self.module.zero_constant(TypeId::S64));
        guard.global_mut().thread_local = variable.storage == Storage::Thread;
        self.expose(&mut guard, self.variable_exposure(variable));
        self.module.symbols.add(guard)
    }
}

impl BodyGenerator<'_, '_> {
    /// Runs a static variable's initialiser unless its guard says that it has run.
    pub fn initialize_once(&mut self, id: VariableId) {
        let variable = &self.program[id];
        let is_shared_by_threads = is_local(variable) && variable.storage != Storage::Thread;
        let guard = self.unit.add_guard(id);
        let guard = self.build().get_global(guard);
        let flag = self.build().cast_pointee(guard, TypeId::S8);

        let acquire = Atomicity::new(MemoryOrder::Acquire, SyncScope::System);
        let access =
            Access { atomicity: is_shared_by_threads.then_some(acquire), ..Access::aligned(GUARD_ALIGN) };
        let state = self.build().load(flag, access);
        let zero = self.build().zero(TypeId::S8);
        let is_pending = self.build().compare(Predicate::Eq, state, zero);
        self.when(is_pending, |this| {
            if is_shared_by_threads {
                return this.initialize_under_lock(id, guard);
            }
            // A local variable is tried again if its initialiser throws. Another's may refer to the variable itself.
            if is_local(variable) {
                this.initialize_static(id);
            }
            let one = this.build().int(TypeId::S8, 1);
            this.build().store(one, flag, access);
            if !is_local(variable) {
                this.initialize_static(id);
            }
        });
    }

    fn initialize_under_lock(&mut self, id: VariableId, guard: ValueId) {
        let acquired =
            self.call_runtime("__cxa_guard_acquire", &[guard], TypeId::S32).expect("it has a result");
        let is_first = self.build().cast(CastKind::IntToBool, acquired, TypeId::BOOL);
        self.when(is_first, |this| {
            this.all_or_nothing(|this| {
                this.undo_on_exception(Cleanup::AbortGuard(guard));
                this.initialize_static(id);
            });
            this.call_runtime("__cxa_guard_release", &[guard], TypeId::VOID);
        });
    }

    pub fn initialize_static(&mut self, id: VariableId) {
        let variable = &self.program[id];
        let place = self.storage_of(id);
        if let Some(initializer) = run_time_initializer(variable) {
            self.full_expression(|this| this.initialize(place, initializer));
        }
        let Some(destructor) = self.unit.destructor_of(variable.ty) else { return };
        let destroyer = match self.program.types.record(variable.ty) {
            Some(_) => self.unit.refer_to_function(destructor, self.at),
            None => self.unit.add_array_destroyer(id),
        };
        let module_handle = self.unit.module_handle();
        let addresses =
            [self.build().get_global(destroyer), place.address, self.build().get_global(module_handle)];
        let arguments = addresses.map(|address| self.convert(address, TypeId::VOID_POINTER));
        let register =
            if variable.storage == Storage::Thread { "__cxa_thread_atexit" } else { "__cxa_atexit" };
        self.call_runtime(register, &arguments, TypeId::S32);
    }
}

//! Thread-local variables outside functions that are initialised at run time: by each thread, at its first use.
//!
//! One function, `__tls_init`, initialises all that the unit defines, in order. For other units each variable
//! has a function `_ZTH...` that calls it, as the Itanium ABI asks. A unit that only declares a variable cannot
//! know if there is one, so it refers to it weakly. The ABI wraps that test in a function `_ZTW...`, which no
//! unit expects from another, so we write it in place.

use chevronc_cir::{self as cir, Access, Align, Promise, Symbol, SymbolId, TypeId, UnaryKind};
use chevronc_sema::tree::{Linkage, Storage, TokenId, VariableId};

use crate::body::BodyGenerator;
use crate::generator::Generator;
use crate::global::is_local;
use crate::mangle;
use crate::startup::is_initialized_at_run_time;

#[derive(Default)]
pub struct ThreadLocals {
    /// `__tls_init`
    initializer: Option<SymbolId>,
    variables: Vec<VariableId>,
}

impl Generator<'_> {
    pub fn define_thread_initializer(&mut self, id: VariableId) {
        let variable = &self.program[id];
        // An inline variable or a template's belongs to no one unit, so it has a guard of its own.
        let is_shared = matches!(variable.linkage, Linkage::LinkonceOdr | Linkage::WeakOdr);
        let symbol = self.thread_initializer(id);
        let unit = (!is_shared).then(|| self.unit_thread_initializer(variable.at));
        let mut generator = BodyGenerator::new(self, symbol, variable.at);
        match unit {
            Some(unit) => {
                generator.build().call(unit, &[]);
                generator.unit.thread_locals.variables.push(id);
            }
            None => generator.initialize_once(id),
        }
        generator.finish();
    }

    fn thread_initializer(&mut self, id: VariableId) -> SymbolId {
        let (variable, name) = (&self.program[id], mangle::thread_initializer(self.program, id));
        self.module.symbols.find(&name).unwrap_or_else(|| {
            let ty = self.module.types.function(&[], TypeId::VOID);
            let mut symbol = Symbol::function(name, ty, self.location(variable.at));
            let exposure = self.variable_exposure(variable);
            self.expose(&mut symbol, exposure);
            if exposure.definition.is_none() {
                (symbol.linkage, symbol.dso_local) = (cir::Linkage::ExternWeak, false);
            }
            self.module.symbols.add(symbol)
        })
    }

    fn unit_thread_initializer(&mut self, at: TokenId) -> SymbolId {
        let known = self.thread_locals.initializer;
        let symbol = known.unwrap_or_else(|| self.add_startup_function("__tls_init", &[], at));
        *self.thread_locals.initializer.insert(symbol)
    }

    pub fn emit_unit_thread_initializer(&mut self) {
        let ThreadLocals { initializer: Some(function), variables } = std::mem::take(&mut self.thread_locals)
        else {
            return;
        };
        let at = self.program[variables[0]].at;
        let mut guard = Symbol::global(self.unused_name("__tls_guard"), TypeId::BOOL, self.location(at));
        guard.align = Some(Align::ONE);
        guard.global_mut().initializer = Some(self.module.bool_constant(false));
        guard.global_mut().thread_local = true;
        let guard = self.add_local_symbol(guard, cir::Linkage::Internal);

        let mut generator = BodyGenerator::new(self, function, at);
        let guard = generator.build().get_global(guard);
        let has_run = generator.build().load(guard, Access::NATURAL);
        let is_first = generator.build().unary(UnaryKind::Not, has_run, Promise::None);
        generator.when(is_first, |this| {
            this.set_flag(guard, true);
            variables.into_iter().for_each(|id| this.initialize_static(id));
        });
        generator.finish();
    }
}

impl BodyGenerator<'_, '_> {
    /// Comes before each use of a variable.
    pub fn initialize_for_thread(&mut self, id: VariableId) {
        let variable = &self.program[id];
        if variable.storage != Storage::Thread
            || is_local(variable)
            || variable.is_extended_temporary
            || !self.unit.is_cxx()
            || self.unit.is_device()
        {
            return;
        }
        if self.unit.variable_exposure(variable).definition.is_none() {
            let symbol = self.unit.thread_initializer(id);
            let address = self.build().get_global(symbol);
            let exists = self.convert(address, TypeId::BOOL);
            self.when(exists, |this| _ = this.build().call(symbol, &[]));
        } else if is_initialized_at_run_time(self.program, variable) {
            let symbol = self.unit.thread_initializer(id);
            self.build().call(symbol, &[]);
        }
    }
}

//! Tells a debugger of a function's scopes, and of where its variables are.

use chevronc_cir::{DebugEntry, DebugId, DebugTag, Op, ValueId};
use chevronc_sema::tree::{FunctionId, VariableId};
use rustc_hash::FxHashMap;

use super::BodyGenerator;

pub struct Scopes {
    function: DebugId,
    /// Where new operations lie. A debugger does not stop at those that lie nowhere.
    pub current: DebugId,
    variables: FxHashMap<VariableId, DebugId>,
}

impl Scopes {
    pub fn none() -> Scopes {
        Scopes { function: DebugId::NONE, current: DebugId::NONE, variables: FxHashMap::default() }
    }
}

impl BodyGenerator<'_, '_> {
    /// Comes after the parameters are in their places, so a breakpoint on the function sees their values.
    pub(super) fn describe_function(&mut self, id: FunctionId, this: Option<ValueId>) {
        let function = self.unit.function_description(id);
        (self.scopes.function, self.scopes.current) = (function, function);
        self.unit.module.symbols[self.symbol].location.scope = function;
        if !self.describes_variables() {
            return;
        }
        if let Some((address, class)) = this.zip(self.unit.this_class(id)) {
            let class = self.unit.type_description(class.with(self.program.signature(id).qualifiers));
            let ty = self.unit.address_description(DebugTag::Pointer, class);
            let entry = self.unit.entry_at(DebugTag::Parameter, "this", function, self.at);
            let variable = self.unit.module.debug_mut().add(DebugEntry { ty, number: 1, ..entry });
            self.build().effect(Op::Describe { variable, address });
        }
        let parameters = self.program[id].body.expect("the function is defined").parameters;
        for (number, &parameter) in (1 + i64::from(this.is_some())..).zip(parameters) {
            let entry = self.variable_entry(DebugTag::Parameter, parameter, function);
            let variable = self.unit.module.debug_mut().add(DebugEntry { number, ..entry });
            let address = self.locals[&parameter].address;
            self.build().effect(Op::Describe { variable, address });
        }
    }

    fn describes_variables(&self) -> bool {
        self.scopes.current != DebugId::NONE && self.unit.describes_variables()
    }

    /// Returns the scope to go back to.
    pub(super) fn enter_debug_scope(&mut self) -> DebugId {
        let outer = self.scopes.current;
        if self.describes_variables() {
            let block = self.unit.entry_at(DebugTag::Block, "", outer, self.at);
            self.scopes.current = self.unit.module.debug_mut().add(block);
        }
        outer
    }

    /// Makes a variable known in the current scope.
    pub(super) fn introduce_variable(&mut self, id: VariableId) {
        if self.describes_variables() {
            self.variable_description(id, self.scopes.current);
        }
    }

    /// A variable that has not been introduced is known in the whole function.
    pub(super) fn describe_variable(&mut self, id: VariableId, address: ValueId) {
        if self.describes_variables() && self.program[id].name.is_some() {
            let variable = self.variable_description(id, self.scopes.function);
            self.build().effect(Op::Describe { variable, address });
        }
    }

    fn variable_description(&mut self, id: VariableId, scope: DebugId) -> DebugId {
        if let Some(&described) = self.scopes.variables.get(&id) {
            return described;
        }
        let entry = self.variable_entry(DebugTag::Variable, id, scope);
        let described = self.unit.module.debug_mut().add(entry);
        self.scopes.variables.insert(id, described);
        described
    }

    fn variable_entry(&mut self, tag: DebugTag, id: VariableId, scope: DebugId) -> DebugEntry {
        let variable = &self.program[id];
        let ty = self.unit.type_description(variable.ty);
        DebugEntry { ty, ..self.unit.entry_at(tag, self.name_of(variable), scope, variable.at) }
    }
}

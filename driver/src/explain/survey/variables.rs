//! Finds the device variables' shadows, their registration, and what host code does with them.

use std::collections::HashMap;

use chevronc_cir::{DeviceVariableKind, Op, SymbolId, ValueId};
use chevronc_cirgen::DeviceVariable;

use super::{Printed, Survey};
use crate::explain::model::{Binding, Variable, VariableOutcome, VariableUse};
use crate::explain::reasons;
use crate::names;

impl<'c> Survey<'c> {
    pub(super) fn variables(&self) -> Vec<Variable> {
        let mut registrations = self.registrations("RegisterVar", 1);
        registrations.extend(self.registrations("RegisterManagedVar", 2));
        let mut variables = Vec::new();
        for variable in &self.compilation.account.variables {
            let shadow = &self.module.symbols[variable.shadow];
            variables.push(Variable {
                name: names::short(&variable.name),
                place: self.place(variable.location),
                kind: variable.kind.into(),
                shadow: shadow.name().to_owned(),
                pointer: (variable.kind == DeviceVariableKind::Managed).then(|| variable.name.clone()),
                device_name: variable.name.clone(),
                size: variable.size,
                is_defined: shadow.is_definition(),
                defined_in: self.address(variable.shadow).defined_in,
                alias_of: self.aliasee(variable.shadow).map(|target| self.own_address(target).of),
                registration: registrations.remove(&variable.shadow),
                binding: self.binding(variable),
            });
        }
        variables.sort_by(|first, second| first.place.cmp(&second.place));
        variables
    }

    fn binding(&self, variable: &DeviceVariable) -> Binding {
        let files = self.exports.files_with_shadow(&variable.name);
        match self.address(variable.shadow).defined_in {
            _ if self.module.symbols[variable.shadow].is_definition() => Binding::Shadow,
            Some(file) if files.contains(&file) => Binding::Shadow,
            Some(file) => Binding::HostSymbolOf(file),
            // With -fgpu-rdc it would be exported, so it can only be weak.
            None if self.has_relocatable_code() => Binding::Unknown,
            None => files.first().cloned().map_or(Binding::Unknown, Binding::KeptBy),
        }
    }

    fn has_relocatable_code(&self) -> bool {
        self.module.offload.as_ref().is_some_and(|offload| offload.relocatable_device_code)
    }

    pub(super) fn variable_uses(&self) -> Vec<VariableUse> {
        let variables = self.compilation.account.variables.iter();
        let named: HashMap<_, _> =
            variables.filter_map(|it| Some((self.module.symbols.find(&it.name)?, it))).collect();
        if named.is_empty() {
            return Vec::new();
        }
        let look_ups: HashMap<_, _> = self.printed().filter_map(|call| self.symbol_look_up(call)).collect();
        let mut uses = Vec::new();
        for printed in self.printed().filter(|printed| !self.is_generated(printed.symbol)) {
            let look_up = printed.op.and_then(|op| look_ups.get(&std::ptr::from_ref(op)));
            for variable in self.symbols_named_by(printed).iter().filter_map(|symbol| named.get(symbol)) {
                uses.push(self.variable_use(variable, printed, look_up.copied()));
            }
        }
        uses.sort_by_cached_key(|it| (it.place.file != self.module.name, it.place.clone()));
        uses
    }

    fn variable_use(
        &self,
        variable: &DeviceVariable,
        mention: Printed,
        look_up: Option<Printed<'c>>,
    ) -> VariableUse {
        let (symbol, name) = (&variable.name, names::short(&variable.name));
        let mut cir = vec![match mention.op {
            Some(Op::GetGlobal { .. }) => format!("cir.get_global @{symbol}"),
            _ => format!("#cir.global_view<@{symbol}>"),
        }];
        let mut cir_lines = vec![mention.line];
        let becomes = match look_up.and_then(|call| Some((call.line, self.direct_call(call)?.0))) {
            _ if variable.kind == DeviceVariableKind::Managed => VariableOutcome::ManagedPointer,
            Some((line, function)) => {
                cir.push(format!("cir.call @{function}(...)"));
                cir_lines.push(line);
                VariableOutcome::LookUp
            }
            None => VariableOutcome::Shadow,
        };
        VariableUse {
            place: self.place(mention.location),
            source: self.quote(mention.location),
            within: names::short(self.module.symbols[mention.symbol].name()),
            what: format!("mention of '{name}'"),
            variable: name,
            becomes,
            cir,
            cir_lines,
            why: reasons::why_variable(becomes, &self.binding(variable)),
        }
    }

    /// For a call such as `hipMemcpyToSymbol`, the operation that yields its symbol, and the call.
    fn symbol_look_up(&self, call: Printed<'c>) -> Option<(*const Op, Printed<'c>)> {
        let (function, arguments) = self.direct_call(call)?;
        let symbol = *arguments.get(symbol_position(function)?)?;
        Some((self.uncast(call.symbol, symbol)?, call))
    }

    fn uncast(&self, function: SymbolId, value: ValueId) -> Option<&'c Op> {
        match self.with_known_addresses(function, |known| known.definition(value))? {
            &Op::Cast { operand, .. } => self.uncast(function, operand),
            op => Some(op),
        }
    }
}

/// Which argument of a runtime function, or of its typed overload, names a device variable.
fn symbol_position(function: &str) -> Option<usize> {
    if !function.contains("Symbol") {
        return None;
    }
    let name = names::short(function);
    let name = name.split(['<', '_']).next()?;
    match name.strip_prefix("hip").or(name.strip_prefix("cuda"))? {
        "MemcpyToSymbol" | "MemcpyToSymbolAsync" => Some(0),
        "MemcpyFromSymbol" | "MemcpyFromSymbolAsync" | "GetSymbolAddress" | "GetSymbolSize" => Some(1),
        _ => None,
    }
}

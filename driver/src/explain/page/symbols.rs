//! What the page says about a symbol when it is pointed at.

use std::collections::HashMap;

use chevronc_cir::{Module, Symbol};

use crate::explain::model::Explanation;
use crate::names;

/// A device module has no explanation.
pub fn describe(module: &Module, explanation: Option<&Explanation>) -> Vec<(String, String)> {
    let mut special = HashMap::new();
    for kernel in explanation.iter().flat_map(|explanation| &explanation.kernels) {
        let name = &kernel.name;
        let stub =
            format!("The stub of '{name}': host code that packs the arguments and asks for the launch.");
        let handle = format!(
            "The handle of '{name}': a constant that holds the stub's address, and that the runtime knows the kernel by."
        );
        let device_name = format!("The name of '{name}' in the device's code, as a string for the runtime.");
        special.insert(format!(".str{}", kernel.device_name), device_name);
        special.extend(kernel.stub.clone().zip(Some(stub)));
        special.extend(kernel.handle.clone().zip(Some(handle)));
    }
    for table in explanation.iter().flat_map(|explanation| &explanation.tables) {
        let text = format!("The initial value of '{}', which holds the address of a kernel.", table.name);
        special.insert(table.symbol.clone(), text);
    }
    for variable in explanation.iter().flat_map(|explanation| &explanation.variables) {
        let name = &variable.name;
        let shadow = match &variable.pointer {
            Some(_) => format!("The first value of the managed variable '{name}'."),
            None => {
                format!("The shadow of '{name}': its address is the runtime's key for the device's variable.")
            }
        };
        special.insert(variable.shadow.clone(), shadow);
        let pointer = format!("The pointer through which the host reaches the managed variable '{name}'.");
        special.extend(variable.pointer.clone().zip(Some(pointer)));
    }
    let symbols = module.symbols.iter().map(|(_, symbol)| {
        (symbol.name().to_owned(), special.remove(symbol.name()).unwrap_or_else(|| ordinary(symbol)))
    });
    symbols.collect()
}

fn ordinary(symbol: &Symbol) -> String {
    if symbol.name().starts_with(".str") {
        return "A string literal.".into();
    }
    let noun = match symbol.as_function() {
        Some(function) if function.attributes.convention.is_kernel() => "kernel",
        Some(_) => "function",
        None => "variable",
    };
    let home = if symbol.is_definition() { "" } else { ", which is defined elsewhere" };
    format!("The {noun} '{}'{home}.", names::full(symbol.name()))
}

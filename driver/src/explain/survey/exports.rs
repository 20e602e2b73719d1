//! What the explained files define for one another, found by symbol as the linker would find it.

use std::collections::HashMap;

use chevronc_cir::Dialect;

use super::Survey;
use crate::explain::model::Address;

#[derive(Default)]
pub struct Exports {
    addresses: HashMap<String, Address>,
    /// The files that define a shadow with each symbol, whether or not they export it.
    shadows: HashMap<String, Vec<String>>,
}

impl Exports {
    pub(super) fn of(surveys: &[Survey]) -> Self {
        let mut exports = Self::default();
        for survey in surveys {
            for (id, symbol) in survey.module.symbols.iter() {
                if symbol.is_definition() && !symbol.linkage.is_local() {
                    exports.add(survey.own_address(id));
                }
            }
            for variable in &survey.compilation.account.variables {
                if survey.module.symbols[variable.shadow].is_definition() {
                    exports
                        .shadows
                        .entry(variable.name.clone())
                        .or_default()
                        .push(survey.module.name.clone());
                }
            }
            if survey.compilation.dialect() == Dialect::Cuda {
                exports.add_kernel_names(survey);
            }
        }
        exports
    }

    pub fn get(&self, symbol: &str) -> Option<&Address> {
        self.addresses.get(symbol)
    }

    pub fn files_with_shadow(&self, symbol: &str) -> &[String] {
        self.shadows.get(symbol).map_or(&[], Vec::as_slice)
    }

    /// In an object, a CUDA kernel's own symbol is a second name of its stub.
    fn add_kernel_names(&mut self, survey: &Survey) {
        for kernel in &survey.compilation.account.kernels {
            if let Some(stub) = kernel.stub.filter(|&stub| !survey.module.symbols[stub].linkage.is_local()) {
                self.add(Address { symbol: kernel.device_name.clone(), ..survey.own_address(stub) });
            }
        }
    }

    fn add(&mut self, address: Address) {
        if address.defined_in.is_some() {
            self.addresses.entry(address.symbol.clone()).or_insert(address);
        }
    }
}

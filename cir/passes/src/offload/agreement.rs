//! Checks that the device side has each kernel and variable that the host registers, with the same layout.
//!
//! The two sides are compiled apart, and `__CUDA_ARCH__` can make them differ. Left alone, that shows at run time
//! as a launch that finds no kernel, or as arguments read from the wrong bytes.

use chevronc_cir::{Module, Symbol, Type, TypeId, Types};
use rustc_hash::FxHashMap;

use super::kernel::is_kernel;
use super::registered::{Variable, defined_kernels, defined_variables};
use crate::PassError;

const CAUSE: &str = "it must not depend on __CUDA_ARCH__ or __HIP_DEVICE_COMPILE__";

/// Both modules are as the front end made them. An error's location is the host's.
pub fn check_agreement(host: &Module, device: &Module) -> Result<(), PassError> {
    let sides = Sides { host: &host.types, device: &device.types };
    for kernel in defined_kernels(host) {
        let (stub, name) = (&host.symbols[kernel.stub], &host.names[kernel.device_name]);
        let found = device.symbols.find(name).map(|id| &device.symbols[id]);
        let Some(found) = found.filter(|found| is_kernel(found) && found.is_definition()) else {
            return Err(missing(stub, "kernel", name));
        };
        if let Some(position) = sides.differing_parameter(stub.ty, found.ty) {
            let message = format!(
                "parameter {} of the kernel '{name}' has one layout on the host and another on the device; {CAUSE}",
                position + 1
            );
            return Err(PassError::at(stub.location, message));
        }
    }
    let by_name = |variable: Variable| (&device.names[variable.device_name], variable.symbol);
    let device_variables: FxHashMap<_, _> = defined_variables(device).into_iter().map(by_name).collect();
    for variable in defined_variables(host) {
        let (shadow, name) = (&host.symbols[variable.symbol], &host.names[variable.device_name]);
        let &found = device_variables.get(name).ok_or_else(|| missing(shadow, "variable", name))?;
        // A variable has the type of its initializer, which a shadow lacks, so only the sizes can be compared.
        if host.types.size_of(shadow.ty) != device.types.size_of(device.symbols[found].ty) {
            let message =
                format!("the variable '{name}' has one size on the host and another on the device; {CAUSE}");
            return Err(PassError::at(shadow.location, message));
        }
    }
    Ok(())
}

fn missing(symbol: &Symbol, kind: &str, name: &str) -> PassError {
    let message = format!("the {kind} '{name}' exists on the host but not on the device; {CAUSE}");
    PassError::at(symbol.location, message)
}

struct Sides<'a> {
    host: &'a Types,
    device: &'a Types,
}

impl Sides<'_> {
    fn differing_parameter(&self, stub: TypeId, kernel: TypeId) -> Option<usize> {
        let stub = &self.host.as_function(stub)?.parameters;
        let kernel = &self.device.as_function(kernel)?.parameters;
        let differs = |(&host, &device)| !self.agree(self.passed_object(host, device), device);
        let shorter = (stub.len() != kernel.len()).then(|| stub.len().min(kernel.len()));
        stub.iter().zip(kernel).position(differs).or(shorter)
    }

    /// A stub takes by its address a class that cannot be copied bit by bit. The kernel gets the bits.
    fn passed_object(&self, host: TypeId, device: TypeId) -> TypeId {
        let by_address = self.device.as_record(device).is_some();
        self.host.pointee(host).filter(|_| by_address).unwrap_or(host)
    }

    fn agree(&self, host: TypeId, device: TypeId) -> bool {
        if self.host.layout(host) != self.device.layout(device) {
            return false;
        }
        match (&self.host[host], &self.device[device]) {
            (&Type::Array { element: host, .. }, &Type::Array { element: device, .. })
            | (&Type::Vector { element: host, .. }, &Type::Vector { element: device, .. }) => {
                self.agree(host, device)
            }
            (&Type::Record(host), &Type::Record(device)) => {
                let (host, device) = (self.host[host].members(), self.device[device].members());
                host.len() == device.len()
                    && host.iter().zip(device).all(|(host, device)| self.agree(host.ty, device.ty))
            }
            (host, device) => std::mem::discriminant(host) == std::mem::discriminant(device),
        }
    }
}

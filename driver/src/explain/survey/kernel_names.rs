//! Gives each kernel a name that no other kernel of its file has, since uses refer to it by that.

use std::collections::{HashMap, HashSet};

use chevronc_cirgen::Kernel;

use crate::names;

/// Kernels that print alike all take the first of these spellings that tells them apart.
const SPELLINGS: [fn(&Kernel) -> String; 4] = [
    with_parameters,
    // It names the function that a lambda or a local class is in.
    |kernel| names::short(&kernel.device_name),
    |kernel| names::full(&kernel.device_name),
    |kernel| format!("{} [{}]", kernel.name, kernel.device_name),
];

pub fn distinct(kernels: &[Kernel]) -> Vec<String> {
    let mut namesakes = HashMap::<_, Vec<_>>::new();
    for (index, kernel) in kernels.iter().enumerate() {
        namesakes.entry(&kernel.name).or_default().push(index);
    }
    let mut names: Vec<_> = kernels.iter().map(|kernel| kernel.name.clone()).collect();
    for group in namesakes.values().filter(|group| group.len() > 1) {
        for spell in SPELLINGS {
            group.iter().for_each(|&index| names[index] = spell(&kernels[index]));
            let different: HashSet<_> = group.iter().map(|&index| &names[index]).collect();
            // A symbol that cannot be demangled stays as it is.
            if different.len() == group.len() && !different.iter().any(|name| name.starts_with("_Z")) {
                break;
            }
        }
    }
    names
}

fn with_parameters(kernel: &Kernel) -> String {
    let types: Vec<_> = kernel.parameters.iter().map(|parameter| parameter.ty.as_str()).collect();
    format!("{}({})", kernel.name, types.join(", "))
}

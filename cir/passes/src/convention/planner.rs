//! Chooses the target's rules for a signature, and remembers the plan.

use std::rc::Rc;

use chevronc_cir::{Architecture, Module, SymbolId};
use rustc_hash::FxHashMap;

use super::plan::{Plan, Signature, function_type};
use super::{gpu, x86_64};
use crate::support::platform::{architecture, is_opencl};
use crate::support::spaces::Spaces;

#[derive(Default)]
pub struct Planner(FxHashMap<Signature, Rc<Plan>>);

impl Planner {
    pub fn function(&mut self, module: &mut Module, function: SymbolId) -> Rc<Plan> {
        let symbol = &module.symbols[function];
        let attributes = &symbol.as_function().expect("only functions have plans").attributes;
        let parameters = &function_type(&module.types, symbol.ty).parameters;
        let signature = Signature::new(&module.types, symbol.ty, parameters.iter().copied(), attributes);
        self.plan(module, signature)
    }

    pub fn plan(&mut self, module: &mut Module, signature: Signature) -> Rc<Plan> {
        let classify = |signature: &Signature| {
            let spaces = Spaces::of(module);
            let mut plan = match architecture(module) {
                // A function can be declared, though not called, with a parameter of an incomplete type.
                _ if !signature.is_sized(&module.types) => return Rc::new(signature.unchanged()),
                Architecture::X86_64 if signature.kernel => gpu::cpu_kernel(&module.types, signature),
                Architecture::X86_64 => x86_64::plan(&mut module.types, signature),
                Architecture::Nvptx => gpu::nvptx(&module.types, signature),
                Architecture::Spirv if is_opencl(module) => gpu::opencl(&mut module.types, spaces, signature),
                Architecture::Amdgpu | Architecture::Spirv => {
                    gpu::amdgpu(&mut module.types, spaces, signature)
                }
            };
            for &index in &signature.grid_constants {
                let index = usize::from(index);
                plan.arguments[index] = gpu::grid_constant(module, spaces, signature.arguments[index]);
            }
            Rc::new(plan)
        };
        Rc::clone(self.0.entry(signature).or_insert_with_key(classify))
    }
}

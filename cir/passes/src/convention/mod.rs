//! Calling conventions: states every function and call the way that the target passes their values.
//!
//! A signature is classified once into a [`Plan`], by [`x86_64`] or [`gpu`]. Definitions, declarations and
//! calls all follow that plan, so afterwards LLVM's signatures are clang's, and no back end classifies.

mod bodies;
mod gpu;
mod homes;
mod plan;
mod planner;
mod shape;
mod variadic;
mod x86_64;

use chevronc_cir::{Architecture, Module};
use planner::Planner;

use crate::support::platform::architecture;
use crate::support::rewrite::for_each_body;

pub fn lower(module: &mut Module) {
    if architecture(module) == Architecture::X86_64 {
        variadic::expand_va_arg(module);
    }
    // Calls are planned from their callees' types in the source, so the symbols change last.
    let mut planner = Planner::default();
    for_each_body(module, |module, function, body| bodies::lower(module, &mut planner, function, body));
    for id in module.symbols.ids() {
        if module.symbols[id].as_function().is_some() {
            let plan = planner.function(module, id);
            let ty = module.symbols[id].ty;
            module.symbols[id].ty = plan.lower_type(&mut module.types, ty);
            plan.lower_attributes(&mut module.symbols[id].function_mut().attributes);
        }
    }
}

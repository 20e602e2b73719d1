//! Makes one body of a kernel and all that it calls, since a callee too must see which lanes differ.

use chevronc_cir::{Body, Module, SymbolId};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::cpu::vectorize::refusal::{Reason, Refusal};
use crate::support::inline::{callees, inline_calls};
use crate::support::rewrite::edit;
use crate::support::tidy::tidy;

/// LLVM takes seconds over the vector code of this many operations.
const MOST_OPERATIONS: usize = 30_000;

/// Remembers the functions that a module's kernels share.
#[derive(Default)]
pub struct Inliner {
    bodies: SecondaryMap<SymbolId, Option<Body>>,
    /// The operations in a function with all that it calls.
    sizes: FxHashMap<SymbolId, Result<usize, Refusal>>,
}

impl Inliner {
    pub fn whole_body(&mut self, module: &mut Module, kernel: SymbolId) -> Result<Body, Refusal> {
        if self.size(module, kernel)? > MOST_OPERATIONS {
            return Err(Reason::TooLarge.at(module.symbols[kernel].location));
        }
        let mut body = self.bodies[kernel].take().expect("the kernel is defined");
        while callees(&body).any(|callee| self.bodies[callee].is_some()) {
            body = edit(module, body, |rewriter| inline_calls(rewriter, &self.bodies));
        }
        tidy(&mut body);
        Ok(body)
    }

    fn size(&mut self, module: &Module, function: SymbolId) -> Result<usize, Refusal> {
        let symbol = &module.symbols[function];
        let Some(body) = symbol.body() else { return Ok(0) };
        if let Some(&size) = self.sizes.get(&function) {
            return size;
        }
        // This answer is found only by a call that leads back here.
        self.sizes.insert(function, Err(Reason::Recursion.at(symbol.location)));
        let own: usize = body[Body::ROOT].blocks.iter().map(|&block| body[block].ops.len()).sum();
        let size =
            callees(body).try_fold(own, |sum, callee| Ok(sum.saturating_add(self.size(module, callee)?)));
        self.sizes.insert(function, size);
        self.bodies[function] = Some(body.clone());
        size
    }
}

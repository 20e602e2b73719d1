//! The whole-kernel vectoriser: gives a kernel of the `cpu` device a second entry, in which a *row* of threads
//! that are neighbours along x are the lanes of vectors.
//!
//! 1. [`read`] restates the kernel, with all that it calls, as the [`program`] of one thread.
//! 2. [`simplify`] turns its variables into values, and its warp operations into arithmetic.
//! 3. [`plan`] finds the values and branches that differ between lanes, and the order that visits every lane.
//! 4. [`emit`] writes the code of one row, and the loops in which a block's rows take turns.
//!
//! Any of them may refuse the kernel. The general entry is always there, for those and for launches whose
//! blocks suit no row.

mod editor;
mod emit;
mod plan;
mod program;
mod read;
mod refusal;
mod remark;
mod simplify;

use chevronc_abi::{RowShape, VectorFacts, VectorLevel};
use chevronc_cir::{Module, SymbolId};
use indexmap::IndexMap;
use refusal::Refusal;
pub use remark::Remark;

use super::shared::SharedMemory;
use crate::offload::kernel::is_kernel;

/// What the rows of one kernel are.
#[derive(Clone, Copy)]
struct Rows {
    level: VectorLevel,
    shape: RowShape,
    lanes: u32,
}

/// The vector entry of one kernel.
#[derive(Clone, Copy)]
pub struct Vectorized {
    pub entry: SymbolId,
    pub facts: VectorFacts,
}

pub struct Vectorizer<'a> {
    level: VectorLevel,
    warp_size: u32,
    shared: &'a SharedMemory,
    inliner: read::Inliner,
}

impl<'a> Vectorizer<'a> {
    pub fn new(level: VectorLevel, warp_size: u32, shared: &'a SharedMemory) -> Self {
        Vectorizer { level, warp_size, shared, inliner: read::Inliner::default() }
    }

    /// The module's bodies are flat, and no function takes the block yet.
    pub fn vectorize_kernels(
        mut self,
        module: &mut Module,
        remarks: &mut Vec<Remark>,
    ) -> IndexMap<SymbolId, Vectorized> {
        let mut vectorized = IndexMap::new();
        for kernel in module.symbols.ids() {
            if is_kernel(&module.symbols[kernel]) && module.symbols[kernel].is_definition() {
                let outcome = self.vectorize(module, kernel);
                remarks.push(Remark::on_kernel(module, kernel, outcome.map(|vectorized| vectorized.facts)));
                vectorized.extend(outcome.map(|entry| (kernel, entry)));
            }
        }
        vectorized
    }

    fn vectorize(&mut self, module: &mut Module, kernel: SymbolId) -> Result<Vectorized, Refusal> {
        let body = self.inliner.whole_body(module, kernel)?;
        let mut program = read::read(module, kernel, &body, self.shared, self.warp_size, self.level)?;
        simplify::turn_variables_into_values(module, &mut program, kernel);

        let rows = self.rows_for(&program);
        simplify::restate_for_rows(module, &mut program, rows)?;
        let plan = plan::Plan::new(module, program, rows)?;
        Ok(emit::emit(module, kernel, &plan))
    }

    fn rows_for(&self, program: &program::Program) -> Rows {
        let (shape, lanes) = match self.level {
            _ if program.relies_on_warps() => (RowShape::Warp, self.warp_size),
            VectorLevel::Avx512 => (RowShape::Run, 16),
            // Two of SSE's registers at a time halve the cost of a row's branches.
            VectorLevel::Avx2 | VectorLevel::Sse2 => (RowShape::Run, 8),
        };
        Rows { level: self.level, shape, lanes }
    }
}

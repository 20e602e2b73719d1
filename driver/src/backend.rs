//! Chooses the back end for code that is linked or run.

use chevronc_cir::{Module, Type, TypeId};
use chevronc_cranelift::NeedsLlvm;
use chevronc_llvm::Optimization;
use clap::ValueEnum;

use crate::failure::Failure;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Backend {
    /// Cranelift at `-O0`, where it compiles sooner than LLVM and its code is faster too. LLVM for the rest,
    /// and for what Cranelift declines.
    #[default]
    Auto,
    Cranelift,
    Llvm,
}

impl Backend {
    pub fn starts_with_llvm(self, optimization: Optimization) -> bool {
        self == Self::Llvm || self == Self::Auto && optimization > Optimization::O0
    }

    /// Cranelift works on vectors a lane at a time and inlines nothing, so SIMD intrinsics would run many times slower.
    pub fn suited_to(self, module: &Module) -> Self {
        let is_vector = |&ty: &TypeId| matches!(module.types[ty], Type::Vector { .. });
        let mut defined = module.symbols.iter().filter(|(_, symbol)| symbol.body().is_some());
        let passes_vectors = self == Self::Auto
            && defined.any(|(_, symbol)| {
                module.types.as_function(symbol.ty).is_some_and(|ty| ty.parameters.iter().any(is_vector))
            });
        if passes_vectors { Self::Llvm } else { self }
    }

    pub fn compile<M, T>(
        self,
        module: M,
        optimization: Optimization,
        with_cranelift: impl FnOnce(&M) -> Result<T, NeedsLlvm>,
        with_llvm: impl FnOnce(M) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        if self.starts_with_llvm(optimization) {
            return with_llvm(module);
        }
        with_cranelift(&module).or_else(|lack| match self {
            Self::Auto => with_llvm(module),
            _ => Err(Failure::error(lack.to_string()).with_help("leave out --backend")),
        })
    }
}

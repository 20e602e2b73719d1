//! The rules of CUDA and HIP in which clang differs from nvcc, and which hold only under `-cc1`.
//!
//! The driver builds programs that were written for either compiler, so it accepts what either does. `-cc1` stands in
//! for clang alone. Nothing here has an effect unless [`crate::Options::clang`] is set.

mod declarations;
mod deferred;
mod spaces;

pub(crate) use deferred::Deferred;
pub(crate) use spaces::SpaceOrigin;

use crate::ClangRules;
use crate::prelude::*;

impl Sema<'_> {
    pub fn clang_rules(&self) -> Option<ClangRules> {
        self.options.clang.filter(|_| self.program.unit.language.is_gpu())
    }

    pub fn follows_clang(&self) -> bool {
        self.clang_rules().is_some()
    }
}

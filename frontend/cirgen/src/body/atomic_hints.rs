//! `[[clang::atomic(...)]]` before a block, which says what memory its atomic updates may meet on AMD's GPUs.

use chevronc_cir::{AtomicHints, SyncScope};

use super::BodyGenerator;
use crate::diag;

impl BodyGenerator<'_, '_> {
    /// Generates the block that opens at the current token.
    pub(super) fn with_atomic_options(&mut self, generate: impl FnOnce(&mut Self)) {
        let outer = self.atomic_hints;
        let unit = self.program.unit;
        for option in unit.atomic_options(self.at) {
            let hints = self.atomic_hints.get_or_insert(AtomicHints::ORDINARY_MEMORY);
            let word = unit.spelling(option);
            let is_denied = word.starts_with("no_");
            match word.strip_prefix("no_").unwrap_or(word) {
                "fine_grained_memory" => hints.no_fine_grained_memory = is_denied,
                "remote_memory" => hints.no_remote_memory = is_denied,
                "ignore_denormal_mode" => hints.ignore_denormal_mode = !is_denied,
                _ => self.unit.report(option, diag::UnknownAtomicOption),
            }
        }
        generate(self);
        self.atomic_hints = outer;
    }

    /// The hints of an update here. Only an addition of `float`s can meet a subnormal that it would flush.
    pub(super) fn atomic_hints(&self, scope: SyncScope, adds_floats: bool) -> Option<AtomicHints> {
        self.unit.module.target.amd_code_object_version()?;
        let hints = self.atomic_hints.unwrap_or(AtomicHints::implied_by(scope));
        Some(AtomicHints { ignore_denormal_mode: hints.ignore_denormal_mode && adds_floats, ..hints })
    }
}

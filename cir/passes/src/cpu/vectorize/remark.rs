//! What the vectoriser has to say about its work, for `-Rpass=vectorize`.

use chevronc_abi::VectorFacts;
use chevronc_cir::{Location, Module, SymbolId};

use super::refusal::Refusal;

/// Whether one kernel was vectorised. It outlives the module, so it holds no id.
#[derive(Clone, Debug)]
pub struct Remark {
    /// Mangled.
    pub kernel: String,
    /// Follows the kernel's name.
    pub message: String,
    pub file: String,
    pub line: u32,
    pub column: u32,
}

impl Remark {
    pub(super) fn on_kernel(
        module: &Module,
        kernel: SymbolId,
        outcome: Result<VectorFacts, Refusal>,
    ) -> Remark {
        let (message, location) = match outcome {
            Ok(VectorFacts { lanes, level, .. }) => (
                format!("is vectorised: {lanes} threads at a time, with {}", level.name()),
                Location::UNKNOWN,
            ),
            Err(Refusal { reason, location }) => (format!("is not vectorised: {reason}"), location),
        };
        let symbol = &module.symbols[kernel];
        let Location { file, line, column, .. } =
            if location.is_known() { location } else { symbol.location };
        Remark {
            kernel: symbol.name().to_owned(),
            message,
            file: module.names[file].to_owned(),
            line,
            column,
        }
    }
}

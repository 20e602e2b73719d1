//! How messages and explanations spell dialects and symbols.

use chevronc_cir::Dialect;

/// What the constant behind a local aggregate is called: `__const.FUNCTION.VARIABLE`.
const LOCAL_CONSTANT_PREFIX: &str = "__const.";

pub fn dialect(dialect: Dialect) -> &'static str {
    if dialect == Dialect::Hip { "HIP" } else { "CUDA" }
}

/// Qualified, and without parameters.
pub fn short(symbol: &str) -> String {
    match symbol.strip_prefix(LOCAL_CONSTANT_PREFIX).and_then(|rest| rest.split('.').nth(1)) {
        Some(variable) => variable.to_owned(),
        None => chevronc_abi::source_name(symbol),
    }
}

pub fn full(symbol: &str) -> String {
    chevronc_abi::source_signature(symbol)
}

/// Passes know a symbol only by its mangled name, which they put in quotes.
pub fn demangle_quoted(message: &str) -> String {
    message
        .split('\'')
        .map(|part| if part.starts_with("_Z") { full(part) } else { part.to_owned() })
        .collect::<Vec<_>>()
        .join("'")
}

//! How messages and explanations spell dialects and symbols.

use chevronc_cir::Dialect;
use cpp_demangle::DemangleOptions;

/// What the constant behind a local aggregate is called: `__const.FUNCTION.VARIABLE`.
const LOCAL_CONSTANT_PREFIX: &str = "__const.";

pub fn dialect(dialect: Dialect) -> &'static str {
    if dialect == Dialect::Hip { "HIP" } else { "CUDA" }
}

/// Qualified, and without parameters.
pub fn short(symbol: &str) -> String {
    match symbol.strip_prefix(LOCAL_CONSTANT_PREFIX).and_then(|rest| rest.split('.').nth(1)) {
        Some(variable) => variable.to_owned(),
        None => demangle(symbol, &DemangleOptions::new().no_params().no_return_type()),
    }
}

pub fn full(symbol: &str) -> String {
    demangle(symbol, &DemangleOptions::new())
}

/// Passes know a symbol only by its mangled name, which they put in quotes.
pub fn demangle_quoted(message: &str) -> String {
    message
        .split('\'')
        .map(|part| if part.starts_with("_Z") { full(part) } else { part.to_owned() })
        .collect::<Vec<_>>()
        .join("'")
}

fn demangle(symbol: &str, options: &DemangleOptions) -> String {
    let symbol = chevronc_abi::without_unit_suffix(symbol);
    // Without the prefix, a C name such as `f` would read as a type.
    let mangled = symbol.starts_with("_Z").then(|| cpp_demangle::Symbol::new(symbol).ok()).flatten();
    mangled
        .and_then(|mangled| mangled.demangle_with_options(options).ok())
        .unwrap_or_else(|| symbol.to_owned())
}

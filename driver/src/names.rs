//! How messages and explanations spell dialects and symbols.

use std::collections::BTreeSet;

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
    let demangled = symbol.starts_with("_Z").then(|| demangle_any_letters(symbol, options));
    demangled.flatten().unwrap_or_else(|| symbol.to_owned())
}

/// The demangler takes only ASCII, so each other letter gets a stand-in of as many bytes: `ö` may become `$0`.
fn demangle_any_letters(symbol: &str, options: &DemangleOptions) -> Option<String> {
    let letters: BTreeSet<_> = symbol.chars().filter(|letter| !letter.is_ascii()).collect();
    let mut stand_ins = Vec::new();
    for (number, letter) in (0..).zip(letters) {
        let padding = "_".repeat(letter.len_utf8() - 2);
        stand_ins.push((letter.to_string(), format!("${}{padding}", char::from_digit(number, 36)?)));
    }
    let mut text = symbol.to_owned();
    stand_ins.iter().for_each(|(letter, stand_in)| text = text.replace(letter, stand_in));
    let mut text = cpp_demangle::Symbol::new(text.as_bytes()).ok()?.demangle_with_options(options).ok()?;
    stand_ins.iter().for_each(|(letter, stand_in)| text = text.replace(stand_in, letter));
    Some(text)
}

//! Turns symbols back into the names that the source has, for the compiler's messages and the runtime's alike.

use std::collections::BTreeSet;

use cpp_demangle::DemangleOptions;

/// Opens the symbols of the `cpu` device's code, which lives in one program with the host's.
pub const CPU_PREFIX: &str = "__chevronc_cpu.";

/// Qualified, and without parameters.
pub fn source_name(symbol: &str) -> String {
    demangle(symbol, &DemangleOptions::new().no_params().no_return_type())
}

/// Qualified, and with a function's parameters.
pub fn source_signature(symbol: &str) -> String {
    demangle(symbol, &DemangleOptions::new())
}

/// The name of a `static` kernel or variable without the hash that relocatable device code adds to it.
pub fn without_unit_suffix(symbol: &str) -> &str {
    let rest = symbol.trim_end_matches(|digit: char| digit.is_ascii_hexdigit());
    let marks = [".intern.", ".static.", "__intern__", "__static__"];
    marks.iter().find_map(|mark| rest.strip_suffix(mark)).unwrap_or(symbol)
}

fn demangle(symbol: &str, options: &DemangleOptions) -> String {
    let symbol = without_unit_suffix(symbol.strip_prefix(CPU_PREFIX).unwrap_or(symbol));
    // Without the `_Z`, a C name such as `f` would read as a type.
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

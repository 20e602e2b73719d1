//! The headers of `frontend/include`, which travel inside the compiler.

/// Each header's name and text, sorted by name.
static HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

/// The text of the header that `#include <name>` names, if it is one of ours.
pub fn bundled_header(name: &str) -> Option<&'static str> {
    let index = HEADERS.binary_search_by_key(&name, |(name, _)| name).ok()?;
    Some(HEADERS[index].1)
}

/// The name and text of each.
pub fn bundled_headers() -> impl Iterator<Item = (&'static str, &'static str)> {
    HEADERS.iter().copied()
}

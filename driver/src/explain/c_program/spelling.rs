//! Turns the user's names and text into C's identifiers, strings and comments.

use std::collections::HashSet;
use std::fmt::Write;

use crate::explain::text::printable;

/// What C, its headers or a stub's own body have taken, and C++ leaves free.
const TAKEN: &str = "restrict typeof linux unix stdin stdout stderr EOF BUFSIZ dim3 arguments grid block \
    shared_bytes stream";
const LONGEST_STEM: usize = 48;

/// The identifiers of one scope.
#[derive(Clone)]
pub struct Identifiers(HashSet<String>);

impl Default for Identifiers {
    fn default() -> Self {
        Self(TAKEN.split_whitespace().map(str::to_owned).collect())
    }
}

impl Identifiers {
    /// A new identifier that looks like `name`, followed by `suffix`.
    pub fn add(&mut self, name: &str, suffix: &str) -> String {
        let words =
            name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("_");
        stem.truncate(LONGEST_STEM);
        if !stem.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            stem.insert(0, 'n');
        }
        let mut identifier = format!("{stem}{suffix}");
        for number in 2.. {
            if self.0.insert(identifier.clone()) {
                break;
            }
            identifier = format!("{stem}_{number}{suffix}");
        }
        identifier
    }

    /// A parameter keeps its name if it can: without its underscores, `_int` would be a keyword.
    pub fn add_parameter(&mut self, name: &str) -> String {
        let is_plain = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if is_plain && self.0.insert(name.to_owned()) { name.to_owned() } else { self.add(name, "_argument") }
    }
}

pub fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        match byte {
            // Two question marks could start a trigraph.
            b'"' | b'\\' | b'?' => write!(literal, "\\{}", byte as char),
            b' '..=b'~' => write!(literal, "{}", byte as char),
            _ => write!(literal, "\\{byte:03o}"),
        }
        .unwrap();
    }
    literal + "\""
}

/// A backslash at the end, or its trigraph, would join the next line to the comment.
pub fn comment(text: &str) -> String {
    format!("// {}", printable(text).trim_end_matches(['\\', '/', '?', ' ']))
}

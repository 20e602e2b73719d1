//! Which items the patterns of `KEEP:` and `--only` select.

use std::collections::HashMap;

use chevronc_abi::{CPU_PREFIX, source_name};
use indexmap::IndexSet;
use regex_lite::Regex;

use super::{Item, Kind};

/// The pattern that selects the lines about the module as a whole.
const MODULE: &str = "module";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keep {
    pub patterns: Vec<String>,
    /// Also keep each function and global that a kept one uses, however indirectly.
    pub follows_calls: bool,
}

impl Keep {
    pub fn is_everything(&self) -> bool {
        self.patterns.is_empty()
    }

    /// The indices of the kept items: by pattern, then by name, then by first use, so that their order in the
    /// source is no matter.
    pub fn select(&self, items: &[Item]) -> Result<Vec<usize>, String> {
        let names: Vec<_> = items.iter().map(names).collect();
        let mut kept = IndexSet::new();
        for pattern in &self.patterns {
            let mut selected = matching(pattern, &names)?;
            selected.sort_by_key(|&index| items[index].name);
            kept.extend(selected);
        }
        if self.follows_calls {
            add_used_symbols(items, &mut kept);
        }
        Ok(kept.into_iter().collect())
    }
}

fn matching(pattern: &str, names: &[Vec<String>]) -> Result<Vec<usize>, String> {
    let parts: Vec<_> =
        pattern.strip_prefix('@').unwrap_or(pattern).split('*').map(regex_lite::escape).collect();
    let glob = Regex::new(&format!("^{}$", parts.join(".*"))).map_err(|error| error.to_string())?;
    let selected: Vec<_> =
        (0..names.len()).filter(|&index| names[index].iter().any(|name| glob.is_match(name))).collect();
    if selected.is_empty() {
        return Err(format!("nothing in the output is named '{pattern}'{}", suggestion(pattern, names)));
    }
    Ok(selected)
}

fn add_used_symbols(items: &[Item], kept: &mut IndexSet<usize>) {
    let symbols = items.iter().enumerate().filter(|(_, item)| item.kind == Kind::Symbol);
    let symbols: HashMap<_, _> = symbols.map(|(index, item)| (item.name, index)).collect();
    let mut next = 0;
    while let Some(&index) = kept.get_index(next) {
        kept.extend(items[index].references().filter_map(|name| symbols.get(name)));
        next += 1;
    }
}

/// The symbol's own name, then its name in the source with and without template arguments. A stub also answers
/// to its kernel's name.
fn names(item: &Item) -> Vec<String> {
    let symbol = match item.kind {
        Kind::Header => MODULE.to_owned(),
        Kind::Symbol => unescaped(super::bare(item.name)),
        _ => return Vec::new(),
    };
    let origin = origin_on_cpu(&symbol).unwrap_or(&symbol);
    let source = source_name(origin).replace("(anonymous namespace)::", "");
    let mut names = vec![symbol.clone(), origin.to_owned()];
    for name in [source.replace("__device_stub__", ""), source] {
        names.extend([without_template_arguments(&name), name]);
    }
    names
}

/// The symbol that one of the `cpu` device's was made from. It adds parts, such as `.vector` for a kernel's second entry.
fn origin_on_cpu(symbol: &str) -> Option<&str> {
    symbol.strip_prefix(CPU_PREFIX)?.split('.').next().filter(|origin| !origin.is_empty())
}

/// IR writes each byte outside ASCII as a backslash and two hexadecimal digits.
fn unescaped(name: &str) -> String {
    let mut parts = name.split('\\');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let byte = part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(byte.unwrap_or(b'\\'));
        bytes.extend(part.bytes().skip(if byte.is_some() { 2 } else { 0 }));
    }
    String::from_utf8_lossy(&bytes).into()
}

pub fn without_template_arguments(name: &str) -> String {
    let mut depth = 0;
    let is_outside = |&character: &char| {
        depth += i32::from(character == '<') - i32::from(character == '>');
        depth == 0 && character != '>'
    };
    name.chars().filter(is_outside).collect()
}

fn suggestion(pattern: &str, names: &[Vec<String>]) -> String {
    let distances = names.iter().flatten().map(|name| (strsim::damerau_levenshtein(name, pattern), name));
    let nearest = distances.min().filter(|&(distance, _)| distance <= pattern.len().div_ceil(3));
    nearest.map(|(_, name)| format!("; did you mean '{name}'?")).unwrap_or_default()
}

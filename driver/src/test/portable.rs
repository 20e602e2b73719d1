//! Strips from a golden what two compilers may write differently and mean the same: the names of values and
//! blocks, attribute groups, metadata, locations, module attributes and the order of symbols.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::listing::{self, Item, Kind, Piece};

/// Strings come first and are kept, so that nothing inside one is taken for noise.
static NOISE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"("[^"]*")| #\{(?:"[^"]*"|[^}"])*\}|,? ![\w.]+ !\d+| loc\((?:"[^"]*"|[^)"])*\)"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// `text` has been through [`stable::normalize`](super::stable::normalize).
pub fn normalize(text: &str) -> String {
    let mut items = listing::items(text);
    let is_noise = |item: &Item| {
        item.name.starts_with("#loc") || item.kind == Kind::Symbol && item.name.starts_with('!')
    };
    items.retain(|item| matches!(item.kind, Kind::Definition | Kind::Symbol) && !is_noise(item));
    items.sort_by_key(|item| (item.kind, item.name));
    let types: HashSet<_> = items.iter().map(|item| item.name).filter(|name| name.starts_with('%')).collect();
    listing::join(items.iter().map(|item| anonymous(item, &types)))
}

/// An item's lines, with its values and blocks numbered in order of appearance.
fn anonymous(item: &Item, types: &HashSet<&str>) -> Vec<String> {
    let mut numbers: HashMap<String, usize> = HashMap::new();
    let mut number = |name: &str| {
        let next = numbers.len();
        *numbers.entry(name.into()).or_insert(next)
    };
    let mut lines = Vec::new();
    for (index, line) in item.lines.iter().filter(|line| !line.trim_start().starts_with("#dbg_")).enumerate()
    {
        let line = NOISE.replace_all(line, "$1");
        match line.strip_suffix(':').filter(|label| !label.starts_with(' ')) {
            // An entry block shows its label only when values are named.
            Some(_) if index == 1 => {}
            Some(label) => lines.push(format!("{}:", number(label))),
            None => {
                let rewrite = |piece| match piece {
                    Piece::Name(name) if name.starts_with('%') && !types.contains(name) => {
                        format!("%{}", number(&name[1..]))
                    }
                    other => other.text().into(),
                };
                lines.push(listing::pieces(&line).map(rewrite).collect());
            }
        }
    }
    lines
}

//! Makes IR or PTX fit for a golden: the same in any folder, on any machine, in any version, and after any edit to
//! the parts of the case that it is not about.
//!
//! What a module numbers (strings, anonymous types, metadata) is numbered again in order of use by the kept
//! items. Attribute groups are written out where they are used. Unit hashes and producers are left out.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::listing::{self, Item, Keep, Kind, Piece, Syntax, without_number};

/// What to replace in names and strings, and with what.
static VOLATILE: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let rules = [
        (r"(__hip_cuid_)[0-9a-f]+", "$1"),
        (r"(__hip_fatbin|__hip_gpubin_handle)_[0-9a-f]{8,16}\b", "$1"),
        (r"(\.intern\.|\.static\.|__intern__|__static__|__nv_)[0-9a-f]{8,16}\b", "$1"),
    ];
    rules
        .map(|(pattern, replacement)| (Regex::new(pattern).expect("the pattern is valid"), replacement))
        .into()
});

/// CIR counts a function's temporaries in their names.
static TEMPORARY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(cir\.alloca "(?:ref|agg)\.tmp)\d+""#).expect("the pattern is valid"));

/// The text before a string that tells of the compiler, the folder or the file's other contents.
const PROVENANCE: [&str; 3] = ["producer: ", "directory: ", "checksum: "];

pub fn normalize(text: &str, syntax: Syntax, keep: &Keep) -> Result<String, String> {
    let items = syntax.items(text);
    let is_root = |item: &Item| {
        matches!(item.kind, Kind::Header | Kind::Symbol | Kind::Footer) && item.name != "!llvm.ident"
    };
    let roots = if keep.is_everything() {
        (0..items.len()).filter(|&index| is_root(&items[index])).collect()
    } else {
        keep.select(&items).map_err(|problem| format!("KEEP: {problem}"))?
    };
    let mut selection = Selection::new(&items);
    roots.iter().for_each(|&root| selection.include(root));
    let root_count = selection.included.len();
    selection.follow_references();

    let mut order: Vec<_> = selection.included.iter().map(|&index| &items[index]).enumerate().collect();
    order.sort_by_key(|&(position, item)| {
        let name = (item.kind == Kind::Definition).then(|| selection.renamed[item.name].as_str());
        (item.kind, name, position < root_count, position)
    });
    let text = listing::join(
        order.iter().map(|(_, item)| item.lines.iter().map(|line| selection.rewrite(item, line)).collect()),
    );
    Ok(without_temporary_numbers(&text))
}

pub fn without_temporary_numbers(text: &str) -> String {
    // Matching is slow, and few lines could match.
    let rewrite =
        |line| if str::contains(line, ".tmp") { TEMPORARY.replace(line, "$1\"") } else { line.into() };
    text.split_inclusive('\n').map(rewrite).collect()
}

struct Selection<'a> {
    items: &'a [Item<'a>],
    by_name: HashMap<&'a str, usize>,
    included: Vec<usize>,
    is_included: HashSet<usize>,
    renamed: HashMap<&'a str, String>,
    /// How many names each stem has given out.
    counts: HashMap<(char, String), usize>,
}

impl<'a> Selection<'a> {
    fn new(items: &'a [Item<'a>]) -> Self {
        Selection {
            items,
            by_name: items.iter().enumerate().map(|(index, item)| (item.name, index)).collect(),
            included: Vec::new(),
            is_included: HashSet::new(),
            renamed: HashMap::new(),
            counts: HashMap::new(),
        }
    }

    fn include(&mut self, index: usize) {
        if self.is_included.insert(index) {
            self.included.push(index);
        }
    }

    /// Brings in what gives the included items their meaning: types, metadata, and private constants such as
    /// string literals.
    fn follow_references(&mut self) {
        let mut next = 0;
        while let Some(&index) = self.included.get(next) {
            next += 1;
            for name in self.items[index].references() {
                let Some(&target) = self.by_name.get(name) else { continue };
                let item = &self.items[target];
                if item.kind == Kind::Attributes || self.renamed.contains_key(name) {
                    continue;
                }
                match item.syntax {
                    Syntax::Ir => self.rename(name),
                    Syntax::Ptx => _ = self.renamed.insert(name, without_volatile(name)),
                }
                if item.kind != Kind::Symbol || item.is_private() {
                    self.include(target);
                }
            }
        }
    }

    fn rename(&mut self, name: &'a str) {
        let sigil = name.chars().next().unwrap_or_default();
        let stem = without_volatile(stem(name));
        let count = self.counts.entry((sigil, stem.clone())).or_default();
        let fresh = match *count {
            number if stem.is_empty() => number.to_string(),
            0 => stem,
            number => format!("{stem}.{number}"),
        };
        *count += 1;
        let quote = if name.ends_with('"') { "\"" } else { "" };
        self.renamed.insert(name, format!("{sigil}{quote}{fresh}{quote}"));
    }

    fn rewrite(&self, item: &Item, line: &str) -> String {
        let mut text = String::with_capacity(line.len());
        for piece in item.syntax.pieces(line) {
            match piece {
                // A CIR module is named after its file.
                Piece::Name(_) if item.kind == Kind::Header && text == "module " => _ = text.pop(),
                Piece::Name(name) => text.push_str(&self.replacement(name)),
                Piece::Quoted(_) if PROVENANCE.iter().any(|field| text.ends_with(field)) => {
                    text.push_str("\"\"")
                }
                // A CIR record states its name, which is numbered as its alias is.
                Piece::Quoted(name) if item.kind == Kind::Definition => {
                    text.extend(["\"", without_number(name.trim_matches('"')), "\""]);
                }
                Piece::Quoted(string) => text.push_str(&without_volatile(string)),
                Piece::Text(other) => text.push_str(other),
            }
        }
        text
    }

    fn replacement(&self, name: &str) -> String {
        match self.by_name.get(name).map(|&index| &self.items[index]) {
            Some(Item { kind: Kind::Attributes, lines, .. }) => {
                format!("#{}", lines[0].split_once(" = ").map_or("", |(_, group)| group))
            }
            _ => self.renamed.get(name).map_or(name, String::as_str).to_owned(),
        }
    }
}

/// A name without the number that tells it from others of its kind.
fn stem(name: &str) -> &str {
    let bare = listing::bare(name);
    let unnumbered = bare.trim_end_matches(|last: char| last.is_ascii_digit());
    match unnumbered {
        "" | "rec_anon_struct" | "rec_anon_class" | "rec_anon_union" => unnumbered,
        // In a CIR alias a dot is `2E`.
        _ if name.starts_with("!rec_") && unnumbered != bare => unnumbered.strip_suffix("2E").unwrap_or(bare),
        _ if bare.starts_with("llvm.") => bare,
        _ => without_number(bare),
    }
}

fn without_volatile(text: &str) -> String {
    // Matching is slow, and few texts could match.
    if !["__hip_", "__nv_", "intern", "static"].iter().any(|part| text.contains(part)) {
        return text.into();
    }
    VOLATILE
        .iter()
        .fold(text.into(), |text, (pattern, replacement)| pattern.replace_all(&text, *replacement).into())
}

//! The items of PTX, as LLVM lays it out: each begins with a directive in the first column.

use std::collections::HashSet;

use super::{Item, Kind, Piece, Syntax, quoted_length};

const HEADERS: [&str; 3] = [".version", ".target", ".address_size"];
/// The first words of a function or a variable.
const SYMBOLS: [&str; 9] =
    [".visible", ".extern", ".weak", ".common", ".entry", ".func", ".global", ".const", ".shared"];
/// These hold the path of the source, and DWARF as bare bytes.
const DEBUG_TABLES: [&str; 2] = [".file", ".section"];

/// Leaves out comments, debug tables, and the prototype of a function that is defined later.
pub fn items(text: &str) -> Vec<Item<'_>> {
    let mut items: Vec<Item> = Vec::new();
    let mut is_in_table = false;
    for line in text.lines().map(without_comment).filter(|line| !line.is_empty()) {
        let directive = line.split_whitespace().next().unwrap_or_default();
        let kind = match directive {
            _ if HEADERS.contains(&directive) => Some(Kind::Header),
            _ if SYMBOLS.contains(&directive) && line.starts_with('.') => Some(Kind::Symbol),
            _ => None,
        };
        is_in_table = DEBUG_TABLES.contains(&directive) || is_in_table && kind.is_none();
        if let Some(kind) = kind {
            let name = if kind == Kind::Symbol { declared_name(line) } else { "" };
            items.push(Item { syntax: Syntax::Ptx, kind, name, lines: vec![line] });
        } else if !is_in_table && let Some(item) = items.last_mut() {
            item.lines.push(line);
        }
    }
    let defined: HashSet<_> = items.iter().filter(|item| item.has_body()).map(|item| item.name).collect();
    items.retain(|item| item.has_body() || !defined.contains(item.name));
    items
}

/// The first identifier outside parentheses, which may hold a function's result.
fn declared_name(line: &str) -> &str {
    let mut depth = 0;
    for piece in Syntax::Ptx.pieces(line) {
        match piece {
            Piece::Name(name) if depth == 0 => return name,
            Piece::Text("(") => depth += 1,
            Piece::Text(")") => depth -= 1,
            _ => {}
        }
    }
    ""
}

fn without_comment(line: &str) -> &str {
    line.split_once("//").map_or(line, |(code, _)| code).trim_end()
}

/// Whether LLVM made this name from that of a string literal, `.str`.
pub fn is_literal(name: &str) -> bool {
    name.starts_with("_$_str")
}

/// A directive, a modifier such as `.u32` and a number are text.
pub fn first_piece(line: &str) -> Piece<'_> {
    let is_in_word = |character: char| character.is_ascii_alphanumeric() || "_$".contains(character);
    let word = || &line[..line[1..].find(|next| !is_in_word(next)).map_or(line.len(), |end| end + 1)];
    match line.chars().next().unwrap_or_default() {
        '"' => Piece::Quoted(&line[..quoted_length(line)]),
        '.' | '0'..='9' => Piece::Text(word()),
        first if first == '%' || is_in_word(first) => Piece::Name(word()),
        other => Piece::Text(&line[..other.len_utf8()]),
    }
}

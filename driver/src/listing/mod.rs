//! Splits printed CIR, LLVM IR or PTX into its top-level items, and an item's text into names and the rest.
//!
//! It reads text and not a module, because the text may come from a golden or from another compiler.

mod keep;
mod only;
mod ptx;

pub use keep::{Keep, without_template_arguments};
pub use only::OnlyFlags;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// CIR or LLVM IR, whose names begin with a sigil.
    Ir,
    Ptx,
}

impl Syntax {
    pub fn items(self, text: &str) -> Vec<Item<'_>> {
        match self {
            Syntax::Ir => items(text),
            Syntax::Ptx => ptx::items(text),
        }
    }

    pub fn pieces(self, mut line: &str) -> impl Iterator<Item = Piece<'_>> {
        std::iter::from_fn(move || {
            let piece = match self {
                _ if line.is_empty() => return None,
                Syntax::Ir => first_piece(line),
                Syntax::Ptx => ptx::first_piece(line),
            };
            line = &line[piece.text().len()..];
            Some(piece)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A type or an alias, which matters only if something refers to it.
    Definition,
    /// CIR's `module` line, one of LLVM's `target` lines, or PTX's `.version` and its like.
    Header,
    /// One of LLVM's comdats, named after the symbol that it holds.
    Comdat,
    /// A function, a global, or LLVM's named metadata.
    Symbol,
    /// The brace that ends a CIR module.
    Footer,
    /// One of LLVM's numbered metadata nodes.
    Metadata,
    /// One of LLVM's attribute groups.
    Attributes,
}

#[derive(Clone, Debug)]
pub struct Item<'a> {
    pub syntax: Syntax,
    pub kind: Kind,
    /// As other items refer to it, with its sigil and any quotes. Empty for a header or a footer.
    pub name: &'a str,
    pub lines: Vec<&'a str>,
}

impl<'a> Item<'a> {
    /// Whether it has LLVM's private linkage, as string literals do.
    pub fn is_private(&self) -> bool {
        let (before, after) = self.lines[0].split_once(self.name).unwrap_or_default();
        match self.syntax {
            Syntax::Ir => before.contains(" cir_private ") || after.starts_with(" = private "),
            Syntax::Ptx => ptx::is_literal(self.name),
        }
    }

    pub fn is_alias(&self) -> bool {
        self.kind == Kind::Symbol && self.lines[0].split([' ', '(']).any(|word| word == "alias")
    }

    pub fn has_body(&self) -> bool {
        self.kind == Kind::Symbol
            && self.lines.len() > 1
            && self.lines[self.lines.len() - 1].trim_start().starts_with('}')
    }

    pub fn references(&self) -> impl Iterator<Item = &'a str> {
        self.lines.iter().flat_map(|line| self.syntax.pieces(line)).filter_map(Piece::name)
    }
}

/// Leaves out comments and the line that names the file.
fn items(text: &str) -> Vec<Item<'_>> {
    let mut items: Vec<Item> = Vec::new();
    let syntax = Syntax::Ir;
    let mut is_cir = false;
    for line in text.lines().map(without_comment) {
        is_cir |= line.starts_with("module ");
        if line.is_empty() || line.starts_with("source_filename") {
            continue;
        }
        match (start_of_item(line, is_cir), items.last_mut()) {
            (Some((kind, name)), _) => items.push(Item { syntax, kind, name, lines: vec![line] }),
            (None, Some(item)) => item.lines.push(line),
            (None, None) => items.push(Item { syntax, kind: Kind::Header, name: "", lines: vec![line] }),
        }
    }
    items
}

fn start_of_item(line: &str, is_cir: bool) -> Option<(Kind, &str)> {
    let name_with = |sigil| {
        Syntax::Ir
            .pieces(line)
            .filter_map(Piece::name)
            .find(|name| name.starts_with(sigil))
            .unwrap_or_default()
    };
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
    Some(match line.chars().next()? {
        _ if starts(&["@", "define ", "declare ", "  cir.func ", "  cir.global "]) => {
            (Kind::Symbol, name_with('@'))
        }
        _ if starts(&["module ", "target "]) => (Kind::Header, ""),
        _ if starts(&["attributes #"]) => (Kind::Attributes, name_with('#')),
        _ if starts(&["!llvm.", "!nvvm.", "!opencl."]) => (Kind::Symbol, name_with('!')),
        '!' if line[1..].starts_with(|next: char| next.is_ascii_digit()) => (Kind::Metadata, name_with('!')),
        sigil @ ('!' | '#' | '%') => (Kind::Definition, name_with(sigil)),
        '$' => (Kind::Comdat, line.split_once(" = comdat")?.0),
        '}' if is_cir => (Kind::Footer, ""),
        _ => return None,
    })
}

fn without_comment(line: &str) -> &str {
    if !line.contains(';') {
        return line.trim_end();
    }
    let mut end = 0;
    for piece in Syntax::Ir.pieces(line) {
        if let Piece::Text(text) = piece
            && let Some(offset) = text.find(';')
        {
            return line[..end + offset].trim_end();
        }
        end += piece.text().len();
    }
    line.trim_end()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// A sigil, then a word or a quoted string. In PTX, any identifier.
    Name(&'a str),
    /// A string literal, whose contents are never taken for anything else.
    Quoted(&'a str),
    Text(&'a str),
}

impl<'a> Piece<'a> {
    pub fn name(self) -> Option<&'a str> {
        if let Piece::Name(name) = self { Some(name) } else { None }
    }

    pub fn text(self) -> &'a str {
        let (Piece::Name(text) | Piece::Quoted(text) | Piece::Text(text)) = self;
        text
    }
}

fn first_piece(line: &str) -> Piece<'_> {
    const SIGILS: [char; 5] = ['@', '%', '!', '#', '^'];
    let is_in_word = |character: char| character.is_ascii_alphanumeric() || "_.$-".contains(character);
    if let Some(name) = line.strip_prefix(SIGILS) {
        let word_length = || name.find(|character| !is_in_word(character)).unwrap_or(name.len());
        Piece::Name(&line[..1 + if name.starts_with('"') { quoted_length(name) } else { word_length() }])
    } else if line.starts_with('"') {
        Piece::Quoted(&line[..quoted_length(line)])
    } else {
        let end = line.find(|character| character == '"' || SIGILS.contains(&character));
        Piece::Text(&line[..end.unwrap_or(line.len())])
    }
}

/// A quote inside a string is written as `\22`, so the next one ends it.
fn quoted_length(text: &str) -> usize {
    text[1..].find('"').map_or(text.len(), |end| end + 2)
}

/// A name without its sigil and quotes.
pub fn bare(name: &str) -> &str {
    name.strip_prefix(['@', '%', '!', '#', '^', '$']).unwrap_or(name).trim_matches('"')
}

/// `.str.12` gives `.str`.
pub fn without_number(name: &str) -> &str {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    name.rsplit_once('.').filter(|(_, suffix)| is_number(suffix)).map_or(name, |(stem, _)| stem)
}

/// Splits what follows a function's name after the parenthesis that closes its parameters.
pub fn split_parameters(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (index, character) in text.char_indices() {
        depth += i32::from(character == '(') - i32::from(character == ')');
        if depth == 0 && character == ')' {
            return text.split_at(index + 1);
        }
    }
    (text, "")
}

/// Puts items' texts together, with a blank line on each side of one that has several lines.
pub fn join(items: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut text = String::new();
    let mut was_long = false;
    for lines in items {
        let is_long = lines.len() > 1;
        if !text.is_empty() && (is_long || was_long) && lines != ["}"] {
            text.push('\n');
        }
        text.extend(lines.iter().flat_map(|line| [line, "\n"]));
        was_long = is_long;
    }
    text
}

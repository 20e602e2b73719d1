//! Splits printed CIR or LLVM IR into its top-level items, and an item's text into names and the rest.
//!
//! It reads text and not a module, because the text may come from another compiler.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A type or an alias, which matters only if something refers to it.
    Definition,
    /// CIR's `module` line, or one of LLVM's `target` lines.
    Header,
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
    pub kind: Kind,
    /// As other items refer to it, with its sigil and any quotes. Empty for a header or a footer.
    pub name: &'a str,
    pub lines: Vec<&'a str>,
}

impl<'a> Item<'a> {
    /// Whether it has LLVM's private linkage, as string literals do.
    pub fn is_private(&self) -> bool {
        let (before, after) = self.lines[0].split_once(self.name).unwrap_or_default();
        before.contains(" cir_private ") || after.starts_with(" = private ")
    }

    pub fn references(&self) -> impl Iterator<Item = &'a str> {
        self.lines.iter().flat_map(|line| pieces(line)).filter_map(Piece::name)
    }
}

/// Leaves out comments, comdat definitions, and the lines that name the file.
pub fn items(text: &str) -> Vec<Item<'_>> {
    let mut items: Vec<Item> = Vec::new();
    let mut is_cir = false;
    for line in text.lines().map(without_comment) {
        is_cir |= line.starts_with("module ");
        if line.is_empty()
            || line.starts_with("source_filename")
            || line.starts_with('$') && line.contains(" = comdat")
        {
            continue;
        }
        match (start_of_item(line, is_cir), items.last_mut()) {
            (Some((kind, name)), _) => items.push(Item { kind, name, lines: vec![line] }),
            (None, Some(item)) => item.lines.push(line),
            (None, None) => items.push(Item { kind: Kind::Header, name: "", lines: vec![line] }),
        }
    }
    items
}

fn start_of_item(line: &str, is_cir: bool) -> Option<(Kind, &str)> {
    let name_with =
        |sigil| pieces(line).filter_map(Piece::name).find(|name| name.starts_with(sigil)).unwrap_or_default();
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
        '}' if is_cir => (Kind::Footer, ""),
        _ => return None,
    })
}

fn without_comment(line: &str) -> &str {
    let mut end = 0;
    for piece in pieces(line) {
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
    /// A sigil, then a word or a quoted string.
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

pub fn pieces(mut line: &str) -> impl Iterator<Item = Piece<'_>> {
    const SIGILS: [char; 4] = ['@', '%', '!', '#'];
    // Both languages write a quote inside a string as `\22`.
    let quoted_length = |text: &str| text[1..].find('"').map_or(text.len(), |end| end + 2);
    let is_in_word = |character: char| character.is_ascii_alphanumeric() || "_.$-".contains(character);
    std::iter::from_fn(move || {
        let piece = if let Some(name) = line.strip_prefix(SIGILS) {
            let word_length = || name.find(|character| !is_in_word(character)).unwrap_or(name.len());
            Piece::Name(&line[..1 + if name.starts_with('"') { quoted_length(name) } else { word_length() }])
        } else if line.starts_with('"') {
            Piece::Quoted(&line[..quoted_length(line)])
        } else {
            let end = line.find(|character| character == '"' || SIGILS.contains(&character));
            Piece::Text(&line[..end.unwrap_or(line.len())])
        };
        line = &line[piece.text().len()..];
        (!piece.text().is_empty()).then_some(piece)
    })
}

/// A name without its sigil and quotes.
pub fn bare(name: &str) -> &str {
    name.get(1..).unwrap_or_default().trim_matches('"')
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

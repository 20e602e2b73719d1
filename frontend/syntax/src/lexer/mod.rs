//! Turns one file's bytes into lexemes, on demand.

mod lexeme;
mod plain;
mod scanner;
pub(crate) mod stray;

use chevronc_diagnostics::{Diagnostic, Location, SourceText};
pub(crate) use lexeme::{Kind, Lexeme, Marks, spell};
use scanner::{Flaw, Reach, Scanner, Shape, without_splices};

use crate::diag;
use crate::spelling;
use crate::symbol::{Interner, Symbol};
use crate::token::Punctuator;
use crate::unit::Standard;

pub(crate) struct Lexer {
    text: SourceText,
    start: Location,
    standard: Standard,
    position: usize,
    /// Given to every lexeme.
    marks: Marks,
    /// The first flaw of each kind: pasted code may have a no-break space on every line.
    flaws: Vec<(usize, Flaw)>,
}

impl Lexer {
    pub fn new(text: SourceText, start: Location, standard: Standard, marks: Marks) -> Self {
        Self { text, start, standard, position: 0, marks, flaws: Vec::new() }
    }

    pub fn location(&self) -> Location {
        self.start.advanced(self.position)
    }

    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// The next lexeme; at the end of the file, `End` again and again.
    #[inline(always)]
    pub fn next(&mut self, symbols: &mut Interner) -> Lexeme {
        self.lexeme(Reach::EndOfFile, symbols)
    }

    /// The next lexeme of a directive; at the end of its line, `End` again and again.
    pub fn next_in_line(&mut self, symbols: &mut Interner) -> Lexeme {
        self.lexeme(Reach::EndOfLine, symbols)
    }

    /// The name in `<...>`, if that comes next. Nothing inside is a token or a comment.
    pub fn angled_header_name(&mut self) -> Option<String> {
        self.skip_space(Reach::EndOfLine);
        let rest = self.text[self.position..].strip_prefix(b"<")?;
        let length = memchr::memchr3(b'>', b'\n', b'\r', rest).filter(|&end| rest[end] == b'>')?;
        self.position += length + 2;
        Some(spelling::from_bytes(&rest[..length]).into_owned())
    }

    /// Where the next lexeme of the line starts.
    pub fn next_location_in_line(&mut self) -> Location {
        self.skip_space(Reach::EndOfLine);
        self.location()
    }

    pub fn skip_line(&mut self) {
        let mut scanner = self.scanner();
        skip_line(&self.text, &mut scanner);
        self.move_to(scanner.position, scanner.flaw);
    }

    /// Passes over lines that a false condition leaves out, up to and including the next directive's `#`.
    /// Returns false at the end of the file.
    pub fn skip_to_directive(&mut self) -> bool {
        let mut scanner = self.scanner();
        let is_found = loop {
            skip_line(&self.text, &mut scanner);
            scanner.skip_space(Reach::EndOfFile);
            if scanner.is_at_line_end() {
                break false;
            }
            if let Shape::Punctuator(Punctuator::Hash) | Shape::Digraph(Punctuator::Hash) = scanner.token() {
                break true;
            }
        };
        let Scanner { position, flaw, .. } = scanner;
        self.move_to(position, flaw.filter(|&(_, flaw)| flaw == Flaw::UnterminatedComment));
        is_found
    }

    /// Whether only white space and comments come before `location`.
    pub fn is_first(&self, location: Location) -> bool {
        let mut scanner = Scanner::new(&self.text, 0, self.standard);
        scanner.skip_space(Reach::EndOfFile);
        self.start.advanced(scanner.position) == location
    }

    /// Whether only white space and comments remain.
    pub fn is_exhausted(&self) -> bool {
        let mut scanner = self.scanner();
        scanner.skip_space(Reach::EndOfFile);
        scanner.is_at_line_end()
    }

    /// The location of the next line's first byte. The current line must have been read.
    pub fn next_line(&self) -> Option<Location> {
        match self.text[self.position..] {
            [] => None,
            [b'\r', b'\n', ..] => Some(self.location().advanced(2)),
            _ => Some(self.location().advanced(1)),
        }
    }

    /// What was wrong between the lexemes.
    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.flaws.iter().map(|&(position, flaw)| {
            let location = self.start.advanced(position);
            match flaw {
                Flaw::UnterminatedComment => diag::UnterminatedComment.at(location),
                Flaw::UnicodeSpace(space) => {
                    Diagnostic::warning(location, format!("treating {} as a space", stray::describe(space)))
                }
            }
        })
    }

    #[inline]
    fn scanner(&self) -> Scanner<'_> {
        Scanner::new(&self.text, self.position, self.standard)
    }

    #[inline]
    fn move_to(&mut self, position: usize, flaw: Option<(usize, Flaw)>) {
        self.position = position;
        if let Some((position, flaw)) = flaw
            && self.flaws.iter().all(|&(_, known)| known != flaw)
        {
            self.flaws.push((position, flaw));
        }
    }

    fn skip_space(&mut self, reach: Reach) {
        let mut scanner = self.scanner();
        scanner.skip_space(reach);
        self.move_to(scanner.position, scanner.flaw);
    }

    #[inline(always)]
    fn lexeme(&mut self, reach: Reach, symbols: &mut Interner) -> Lexeme {
        let text = &*self.text;
        let (start, spacing) = plain::skip_space(text, self.position, reach);
        let marks = self.marks | spacing;
        let location = self.start.advanced(start);
        let plain = if self.position == 0 { None } else { plain::token(&text[start..], symbols) };
        let Some((kind, length)) = plain else { return self.any_lexeme(start, marks, reach, symbols) };
        self.position = start + length;
        Lexeme { kind, location, marks }
    }

    /// `marks` describe the space up to `start`.
    #[inline(never)]
    fn any_lexeme(&mut self, start: usize, mut marks: Marks, reach: Reach, symbols: &mut Interner) -> Lexeme {
        let mut scanner = Scanner::new(&self.text, start, self.standard);
        marks |= scanner.skip_space(reach);
        if self.position == 0 && reach == Reach::EndOfFile {
            marks |= Marks::STARTS_LINE;
        }
        let location = self.start.advanced(scanner.position);
        let kind = if scanner.is_at_line_end() {
            Kind::End
        } else {
            scan(&self.text, &mut scanner, &mut marks, symbols)
        };
        self.move_to(scanner.position, scanner.flaw);
        Lexeme { kind, location, marks }
    }
}

fn skip_line(text: &[u8], scanner: &mut Scanner<'_>) {
    if let Some(length) = plain::rest_of_line(&text[scanner.position..]) {
        scanner.position += length;
        return;
    }
    loop {
        scanner.skip_space(Reach::EndOfLine);
        if scanner.is_at_line_end() {
            return;
        }
        scanner.token();
    }
}

#[inline]
fn scan(text: &[u8], scanner: &mut Scanner<'_>, marks: &mut Marks, symbols: &mut Interner) -> Kind {
    let start = scanner.position;
    scanner.is_spliced = false;
    let shape = scanner.token();
    let make: fn(Symbol) -> Kind = match shape {
        Shape::Punctuator(Punctuator::Hash) | Shape::Digraph(Punctuator::Hash)
            if marks.contains(Marks::STARTS_LINE) =>
        {
            return Kind::Directive;
        }
        Shape::Punctuator(punctuator) => return Kind::Punctuator(punctuator),
        Shape::Digraph(punctuator) => {
            *marks |= Marks::DIGRAPH;
            return Kind::Punctuator(punctuator);
        }
        Shape::Identifier => Kind::Identifier,
        Shape::Number => Kind::Number,
        Shape::Character => Kind::Character,
        Shape::String | Shape::RawString => Kind::String,
        Shape::Stray => Kind::Stray,
    };
    let bytes = &text[start..scanner.position];
    if scanner.is_spliced && shape != Shape::RawString {
        return make(intern(&without_splices(bytes), symbols));
    }
    make(intern(bytes, symbols))
}

#[inline]
fn intern(bytes: &[u8], symbols: &mut Interner) -> Symbol {
    if bytes.is_ascii() { symbols.intern_ascii(bytes) } else { symbols.intern(&spelling::from_bytes(bytes)) }
}

/// The one token that `text` spells, as after `##`.
pub(crate) fn single_token(text: &str, standard: Standard, symbols: &mut Interner) -> Option<(Kind, Marks)> {
    let bytes = spelling::to_bytes(text);
    let mut scanner = Scanner::new(&bytes, 0, standard);
    let mut marks = Marks::empty();
    let kind = (!bytes.is_empty()).then(|| scan(&bytes, &mut scanner, &mut marks, symbols))?;
    (scanner.position == bytes.len() && !matches!(kind, Kind::Stray(_))).then_some((kind, marks))
}

/// Whether two tokens would be read as something else if nothing stood between them.
pub(crate) fn would_fuse(left: &str, right: &str, standard: Standard) -> bool {
    let joined = [left, right].concat();
    let mut scanner = Scanner::new(joined.as_bytes(), 0, standard);
    if matches!(joined.as_bytes(), [] | [b'/', b'/' | b'*', ..] | [b'.', b'.']) {
        return true;
    }
    scanner.token();
    scanner.position != left.len()
}

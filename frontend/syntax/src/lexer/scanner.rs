//! Finds where each token ends. It works on bytes, and allocates and interns nothing.

use super::Marks;
use crate::token::Punctuator;
use crate::unit::Standard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Identifier,
    Number,
    Character,
    String,
    RawString,
    Punctuator(Punctuator),
    Digraph(Punctuator),
    Stray,
}

/// Something wrong between tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    UnterminatedComment,
    UnicodeSpace(char),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    EndOfLine,
    EndOfFile,
}

#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    text: &'a [u8],
    standard: Standard,
    pub position: usize,
    /// Whether a backslash and line end were passed over, which a spelling must leave out.
    pub(super) is_spliced: bool,
    pub(super) flaw: Option<(usize, Flaw)>,
}

pub(super) const IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

const LONGEST_RAW_DELIMITER: usize = 16;

impl<'a> Scanner<'a> {
    #[inline]
    pub fn new(text: &'a [u8], position: usize, standard: Standard) -> Self {
        Self { text, standard, position, is_spliced: false, flaw: None }
    }

    #[inline]
    pub(super) fn is_at_line_end(&self) -> bool {
        matches!(self.text.get(self.position), None | Some(b'\n' | b'\r'))
    }

    /// Passes over white space and comments, and says what it passed.
    #[inline]
    pub(super) fn skip_space(&mut self, reach: Reach) -> Marks {
        let mut marks = Marks::empty();
        loop {
            match self.peek() {
                // Control-Z ends files that come from DOS.
                Some(b' ' | b'\t' | 0x0b | 0x0c | 0x1a) => self.position += 1,
                Some(b'\n' | b'\r') if reach == Reach::EndOfFile => {
                    self.position += 1;
                    marks |= Marks::STARTS_LINE;
                }
                Some(b'/') if self.skip_comment() => {}
                Some(0x80..) if self.skip_unicode_space() => {}
                _ => return marks,
            }
            marks |= Marks::AFTER_SPACE;
        }
    }

    /// Passes over one token. There must be one.
    #[inline]
    pub fn token(&mut self) -> Shape {
        let start = self.position;
        match self.text[start] {
            b'0'..=b'9' => self.number(),
            byte if IS_WORD_BYTE[byte as usize] => self.word(start),
            quote @ (b'"' | b'\'') => self.quoted(quote),
            0x80.. if self.character().is_some_and(unicode_ident::is_xid_start) => self.word(start),
            0x80.. => {
                self.position += self.character().map_or(1, char::len_utf8);
                Shape::Stray
            }
            byte => {
                self.position += 1;
                self.punctuator(byte)
            }
        }
    }

    /// The next byte, after any backslashes that join lines.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        match self.text.get(self.position) {
            Some(b'\\') => self.peek_past_splices(),
            byte => byte.copied(),
        }
    }

    #[cold]
    fn peek_past_splices(&mut self) -> Option<u8> {
        while let Some(length) = splice_length(&self.text[self.position..]) {
            self.position += length;
            self.is_spliced = true;
        }
        self.text.get(self.position).copied()
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.position += usize::from(is_next);
        is_next
    }

    /// Passes over all of `bytes` or none.
    fn eat_all(&mut self, bytes: &[u8]) -> bool {
        let mut ahead = *self;
        let are_next = bytes.iter().all(|&byte| ahead.eat(byte));
        if are_next {
            *self = ahead;
        }
        are_next
    }

    /// The UTF-8 character that starts here, if one does.
    fn character(&self) -> Option<char> {
        let rest = &self.text[self.position..];
        rest[..rest.len().min(4)].utf8_chunks().next()?.valid().chars().next()
    }

    fn skip_unicode_space(&mut self) -> bool {
        let is_space =
            |character: &char| character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}');
        let Some(space) = self.character().filter(is_space) else { return false };
        self.flaw.get_or_insert((self.position, Flaw::UnicodeSpace(space)));
        self.position += space.len_utf8();
        true
    }

    fn skip_comment(&mut self) -> bool {
        let start = self.position;
        if self.eat_all(b"//") {
            self.skip_line_comment();
        } else if self.eat_all(b"/*") {
            self.skip_block_comment(start);
        }
        self.position > start
    }

    fn skip_line_comment(&mut self) {
        while self.skip_to(memchr::memchr3(b'\n', b'\r', b'\\', &self.text[self.position..])) {
            if self.text[self.position] != b'\\' {
                return;
            }
            self.position += splice_length(&self.text[self.position..]).unwrap_or(1);
        }
    }

    /// It looks for the `/`, since stars decorate every line of many comments.
    fn skip_block_comment(&mut self, start: usize) {
        let first = self.position;
        while self.skip_to(memchr::memchr(b'/', &self.text[self.position..])) {
            let inside = &self.text[first..self.position];
            self.position += 1;
            if ends_with_star(inside) {
                return;
            }
        }
        self.flaw = Some((start, Flaw::UnterminatedComment));
    }

    /// Moves to what a search found, or else to the end of the text.
    fn skip_to(&mut self, found: Option<usize>) -> bool {
        self.position = found.map_or(self.text.len(), |distance| self.position + distance);
        found.is_some()
    }

    #[inline]
    fn skip_word(&mut self) {
        loop {
            let rest = &self.text[self.position..];
            self.position += rest.iter().take_while(|&&byte| IS_WORD_BYTE[byte as usize]).count();
            match self.peek() {
                Some(0x80..) => match self.character().filter(|&next| unicode_ident::is_xid_continue(next)) {
                    Some(character) => self.position += character.len_utf8(),
                    None => return,
                },
                Some(byte) if IS_WORD_BYTE[byte as usize] => {}
                _ => return,
            }
        }
    }

    /// An identifier, or a literal with a prefix.
    #[inline]
    fn word(&mut self, start: usize) -> Shape {
        self.skip_word();
        let Some(&quote @ (b'"' | b'\'')) = self.text.get(self.position) else { return Shape::Identifier };
        match &*without_splices(&self.text[start..self.position]) {
            b"L" | b"u" | b"U" | b"u8" => self.quoted(quote),
            b"R" | b"LR" | b"uR" | b"UR" | b"u8R" if quote == b'"' && self.standard.is_cxx() => {
                self.raw_string()
            }
            _ => Shape::Identifier,
        }
    }

    fn number(&mut self) -> Shape {
        let has_separators = self.standard.year() >= if self.standard.is_cxx() { 2014 } else { 2023 };
        let mut previous = b'0';
        while let Some(byte) = self.peek() {
            let continues = match byte {
                b'.' => true,
                b'+' | b'-' => matches!(previous, b'e' | b'E' | b'p' | b'P'),
                b'\'' => {
                    has_separators && self.text.get(self.position + 1).is_some_and(u8::is_ascii_alphanumeric)
                }
                _ => IS_WORD_BYTE[byte as usize],
            };
            if !continues {
                break;
            }
            previous = byte;
            self.position += 1;
        }
        Shape::Number
    }

    fn quoted(&mut self, quote: u8) -> Shape {
        self.position += 1;
        let mut is_escaped = false;
        while let Some(byte) = self.peek().filter(|byte| !matches!(byte, b'\n' | b'\r')) {
            self.position += 1;
            if byte == quote && !is_escaped {
                return if quote == b'"' { Shape::String } else { Shape::Character };
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        Shape::Stray
    }

    fn raw_string(&mut self) -> Shape {
        self.position += 1;
        let rest = &self.text[self.position..];
        let is_delimiter = |byte: &&u8| byte.is_ascii_graphic() && !matches!(byte, b'(' | b')' | b'\\');
        let length = rest.iter().take(LONGEST_RAW_DELIMITER).take_while(is_delimiter).count();
        if rest.get(length) != Some(&b'(') {
            self.skip_to(memchr::memchr2(b'\n', b'\r', rest));
            return Shape::Stray;
        }
        let closing = [b")", &rest[..length], b"\""].concat();
        let end = memchr::memmem::find(rest, &closing).map(|start| start + closing.len());
        if self.skip_to(end) { Shape::RawString } else { Shape::Stray }
    }

    /// `first` has been passed over.
    fn punctuator(&mut self, first: u8) -> Shape {
        use Punctuator::*;
        let is_cxx = self.standard.is_cxx();
        Shape::Punctuator(match first {
            b'(' => LeftParenthesis,
            b')' => RightParenthesis,
            b'[' => LeftBracket,
            b']' => RightBracket,
            b'{' => LeftBrace,
            b'}' => RightBrace,
            b',' => Comma,
            b';' => Semicolon,
            b'?' => Question,
            b'~' => Tilde,
            b':' if self.eat(b'>') => return Shape::Digraph(RightBracket),
            b':' if (is_cxx || self.standard == Standard::C23) && self.eat(b':') => ColonColon,
            b':' => Colon,
            b'.' if self.peek().is_some_and(|byte| byte.is_ascii_digit()) => return self.number(),
            b'.' if is_cxx && self.eat(b'*') => DotStar,
            b'.' if self.eat_all(b"..") => Ellipsis,
            b'.' => Dot,
            b'-' if self.eat(b'>') => self.longest(if is_cxx { &[(b'*', ArrowStar)] } else { &[] }, Arrow),
            b'-' => self.longest(&[(b'-', MinusMinus), (b'=', MinusEqual)], Minus),
            b'+' => self.longest(&[(b'+', PlusPlus), (b'=', PlusEqual)], Plus),
            b'*' => self.longest(&[(b'=', StarEqual)], Star),
            b'/' => self.longest(&[(b'=', SlashEqual)], Slash),
            b'%' if self.eat(b'>') => return Shape::Digraph(RightBrace),
            b'%' if self.eat(b':') => {
                return Shape::Digraph(if self.eat_all(b"%:") { HashHash } else { Hash });
            }
            b'%' => self.longest(&[(b'=', PercentEqual)], Percent),
            b'&' => self.longest(&[(b'&', AmpersandAmpersand), (b'=', AmpersandEqual)], Ampersand),
            b'|' => self.longest(&[(b'|', PipePipe), (b'=', PipeEqual)], Pipe),
            b'^' => self.longest(&[(b'=', CaretEqual)], Caret),
            b'!' => self.longest(&[(b'=', ExclamationEqual)], Exclamation),
            b'=' => self.longest(&[(b'=', EqualEqual)], Equal),
            b'#' => self.longest(&[(b'#', HashHash)], Hash),
            b'<' if self.eat(b'<') => self.longest(&[(b'=', LessLessEqual)], LessLess),
            b'<' if self.eat(b'%') => return Shape::Digraph(LeftBrace),
            b'<' if !(is_cxx && self.is_at_global_name()) && self.eat(b':') => {
                return Shape::Digraph(LeftBracket);
            }
            b'<' => self.longest(&[(b'=', LessEqual)], Less),
            b'>' if self.eat(b'>') => self.longest(&[(b'=', GreaterGreaterEqual)], GreaterGreater),
            b'>' => self.longest(&[(b'=', GreaterEqual)], Greater),
            _ => return Shape::Stray,
        })
    }

    #[inline]
    fn longest(&mut self, longer: &[(u8, Punctuator)], otherwise: Punctuator) -> Punctuator {
        longer.iter().find(|&&(byte, _)| self.eat(byte)).map_or(otherwise, |&(_, punctuator)| punctuator)
    }

    /// In `vector<::T>` the `<:` is no digraph.
    fn is_at_global_name(mut self) -> bool {
        self.eat_all(b"::") && !matches!(self.peek(), Some(b':' | b'>'))
    }
}

/// The length of the backslash and line end that `text` starts with. As in gcc, blanks may part them.
fn splice_length(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"\\")?;
    let blanks = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    match rest[blanks..] {
        [b'\r', b'\n', ..] => Some(blanks + 3),
        [b'\n' | b'\r', ..] => Some(blanks + 2),
        [] => Some(blanks + 1),
        _ => None,
    }
}

/// Splices may follow the star.
fn ends_with_star(mut text: &[u8]) -> bool {
    while let [.., b'\n' | b'\r'] = text {
        let before = text.trim_ascii_end();
        match before.len().checked_sub(1) {
            Some(last) if splice_length(&text[last..]) == Some(text.len() - last) => text = &text[..last],
            _ => return false,
        }
    }
    text.ends_with(b"*")
}

pub(super) fn without_splices(mut text: &[u8]) -> Vec<u8> {
    let mut joined = Vec::with_capacity(text.len());
    while let [byte, rest @ ..] = text {
        match splice_length(text) {
            Some(length) => text = &text[length..],
            None => {
                joined.push(*byte);
                text = rest;
            }
        }
    }
    joined
}

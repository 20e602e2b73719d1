//! Words, numbers, strings and punctuation, read straight from the text.

use std::str::FromStr;

use super::{ParseError, Parser, Result};
use crate::{Align, Name};

pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$')
}

impl<'t> Parser<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.offset..]
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.offset == self.text.len()
    }

    pub(super) fn skip_trivia(&mut self) {
        let mut rest = self.rest().trim_ascii_start();
        while rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, next)| next.trim_ascii_start());
        }
        self.offset = self.text.len() - rest.len();
    }

    fn take(&mut self, length: usize) -> &'t str {
        let taken = &self.rest()[..length];
        self.offset += length;
        self.skip_trivia();
        taken
    }

    fn peek_while(&self, belongs: impl Fn(u8) -> bool) -> &'t str {
        let rest = self.rest();
        &rest[..rest.bytes().position(|byte| !belongs(byte)).unwrap_or(rest.len())]
    }

    pub(super) fn fail<T>(&self, message: impl Into<String>) -> Result<T> {
        self.fail_at(self.offset, message)
    }

    pub(super) fn fail_at<T>(&self, offset: usize, message: impl Into<String>) -> Result<T> {
        let (line, column) = self.lines.position(offset);
        Err(Box::new(ParseError { line, column, message: message.into() }))
    }

    pub(super) fn expected<T>(&self, what: &str) -> Result<T> {
        let found = match (self.peek_while(is_word_byte), self.rest().chars().next()) {
            (_, None) => "the end of the file".into(),
            ("", Some(character)) => format!("{character:?}"),
            (word, _) => format!("'{word}'"),
        };
        self.fail(format!("expected {what}, found {found}"))
    }

    /// Whether the next token is `token`, and not a longer word that starts with it.
    pub(super) fn is_at(&self, token: &str) -> bool {
        self.rest().strip_prefix(token).is_some_and(|after| {
            !(token.bytes().next_back().is_some_and(is_word_byte)
                && after.bytes().next().is_some_and(is_word_byte))
        })
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        let found = self.is_at(token);
        if found {
            self.take(token.len());
        }
        found
    }

    /// Reads each of the space-separated `tokens`.
    pub(super) fn expect(&mut self, tokens: &str) -> Result<()> {
        match tokens.split(' ').find(|token| !self.eat(token)) {
            Some(missing) => self.expected(&format!("'{missing}'")),
            None => Ok(()),
        }
    }

    /// `tokens`, then an item.
    pub(super) fn after<T>(&mut self, tokens: &str, item: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(tokens)?;
        item(self)
    }

    pub(super) fn between<T>(
        &mut self,
        open: &str,
        item: impl FnOnce(&mut Self) -> Result<T>,
        close: &str,
    ) -> Result<T> {
        let item = self.after(open, item)?;
        self.expect(close)?;
        Ok(item)
    }

    /// An item, if `token` comes first.
    pub(super) fn optional<T>(
        &mut self,
        token: &str,
        item: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.eat(token).then(|| item(self)).transpose()
    }

    /// `name(item)`, if it is there.
    pub(super) fn clause<T>(
        &mut self,
        name: &str,
        item: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.optional(name, |parser| parser.between("(", item, ")"))
    }

    /// Items with commas between them, from `open` to `close`.
    pub(super) fn list<T>(
        &mut self,
        open: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
        close: &str,
    ) -> Result<Vec<T>> {
        self.expect(open)?;
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return self.expected(&format!("',' or '{close}'"));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn word(&mut self) -> Result<&'t str> {
        match self.peek_while(is_word_byte) {
            "" => self.expected("a name"),
            word => Ok(self.take(word.len())),
        }
    }

    pub(super) fn eat_keyword<K: FromStr>(&mut self) -> Option<K> {
        let word = self.peek_while(is_word_byte);
        word.parse().ok().inspect(|_| _ = self.take(word.len()))
    }

    pub(super) fn keyword<K: FromStr + strum::VariantNames>(&mut self) -> Result<K> {
        self.eat_keyword()
            .map_or_else(|| self.expected(&format!("one of '{}'", K::VARIANTS.join("', '"))), Ok)
    }

    pub(super) fn boolean(&mut self) -> Result<bool> {
        self.eat_keyword().map_or_else(|| self.expected("'true' or 'false'"), Ok)
    }

    /// A number whose meaning depends on a type that comes later.
    pub(super) fn numeral(&mut self) -> Result<&'t str> {
        match self.peek_while(|byte| is_word_byte(byte) || matches!(byte, b'-' | b'+')) {
            "" => self.expected("a number"),
            numeral => Ok(self.take(numeral.len())),
        }
    }

    pub(super) fn integer<N: FromStr>(&mut self) -> Result<N> {
        let start = self.offset;
        let numeral = self.numeral()?;
        numeral.parse().or_else(|_| {
            self.fail_at(start, format!("'{numeral}' is not an integer in the range allowed here"))
        })
    }

    /// An integer that may be followed by one of MLIR's own types, as in `8 : i64`.
    pub(super) fn builtin_integer<N: FromStr>(&mut self) -> Result<N> {
        let value = self.integer()?;
        self.optional(":", Self::word)?;
        Ok(value)
    }

    pub(super) fn alignment(&mut self) -> Result<Align> {
        let start = self.offset;
        let bytes: u32 = self.builtin_integer()?;
        if !bytes.is_power_of_two() {
            return self.fail_at(start, format!("alignment {bytes} is not a power of two"));
        }
        Ok(Align::new(bytes.into()))
    }

    pub(super) fn align_clause(&mut self) -> Result<Option<Align>> {
        self.clause("align", Self::alignment)
    }

    pub(super) fn bytes(&mut self) -> Result<Vec<u8>> {
        let Some(mut rest) = self.rest().strip_prefix('"').map(str::as_bytes) else {
            return self.expected("a string");
        };
        let hex = |digit: &u8| char::from(*digit).to_digit(16).map(|value| value as u8);
        let mut bytes = Vec::new();
        loop {
            let (byte, after) = match rest {
                [b'"', after @ ..] => {
                    self.take(self.rest().len() - after.len());
                    return Ok(bytes);
                }
                [] | [b'\n', ..] => return self.fail("the string has no closing quote"),
                [b'\\', byte @ (b'\\' | b'"'), after @ ..] => (*byte, after),
                [b'\\', b'n', after @ ..] => (b'\n', after),
                [b'\\', b't', after @ ..] => (b'\t', after),
                [b'\\', after @ ..] => match (after.first().and_then(hex), after.get(1).and_then(hex)) {
                    (Some(high), Some(low)) => (high << 4 | low, &after[2..]),
                    _ => return self.fail_at(self.text.len() - rest.len(), "unknown escape sequence"),
                },
                [byte, after @ ..] => (*byte, after),
            };
            bytes.push(byte);
            rest = after;
        }
    }

    pub(super) fn string(&mut self) -> Result<String> {
        let start = self.offset;
        String::from_utf8(self.bytes()?).or_else(|_| self.fail_at(start, "a name must be UTF-8"))
    }

    pub(super) fn name(&mut self) -> Result<Name> {
        let text = self.string()?;
        Ok(self.module.names.intern(&text))
    }

    pub(super) fn word_or_string(&mut self) -> Result<String> {
        if self.is_at("\"") { self.string() } else { self.word().map(str::to_owned) }
    }

    /// Passes over a word, a string, a character, or brackets with all that is in them.
    pub(super) fn skip_token_tree(&mut self) -> Result<()> {
        let mut depth = 0u32;
        loop {
            match self.rest().chars().next() {
                None => return self.expected("more"),
                Some('"') => _ = self.bytes()?,
                Some('-') if self.eat("->") => {}
                Some(first) => {
                    self.take(self.peek_while(is_word_byte).len().max(first.len_utf8()));
                    match first {
                        '(' | '[' | '{' | '<' => depth += 1,
                        ')' | ']' | '}' | '>' => depth = depth.saturating_sub(1),
                        _ => {}
                    }
                }
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }
}

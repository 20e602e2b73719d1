//! Character and string literals. Spellings must be whole tokens, as the lexer made them.

use std::str::Chars;

use super::LiteralError;
use crate::spelling;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    /// No prefix.
    Ordinary,
    /// `u8`
    Utf8,
    /// `u`
    Utf16,
    /// `U`
    Utf32,
    /// `L`
    Wide,
}

impl Encoding {
    /// The size of a code unit in bytes.
    pub fn unit_size(self) -> u32 {
        match self {
            Self::Ordinary | Self::Utf8 => 1,
            Self::Utf16 => 2,
            Self::Utf32 | Self::Wide => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character {
    pub encoding: Encoding,
    /// The value on x86-64, where `char` and `wchar_t` are signed: `'\xff'` is -1.
    pub value: i64,
    /// A literal such as `'ab'`, whose type is `int`.
    pub is_multiple: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub encoding: Encoding,
    /// The code units, without the terminating zero.
    pub units: Vec<u32>,
}

impl Text {
    /// The text as a string, for a message, a symbol's name or a file's.
    pub fn to_string_lossy(&self) -> String {
        if self.encoding.unit_size() > 1 {
            return self.units.iter().map(|&unit| char::from_u32(unit).unwrap_or('\u{fffd}')).collect();
        }
        String::from_utf8_lossy(&self.units.iter().map(|&unit| unit as u8).collect::<Vec<_>>()).into_owned()
    }
}

pub fn character(spelling: &str) -> Result<Character, LiteralError> {
    let piece = Piece::new(spelling);
    let encoding = piece.encoding;
    let mut text = Text { encoding, units: Vec::new() };
    let characters = text.append(&piece)?;
    let value = match (text.units.as_slice(), encoding) {
        ([], _) => return Err(LiteralError::EmptyCharacter),
        (units, _) if units.len() > characters => return Err(LiteralError::CharacterTooLarge),
        (&[unit], Encoding::Ordinary) => (unit as i8).into(),
        (&[unit], Encoding::Wide) => (unit as i32).into(),
        (&[unit], _) => unit.into(),
        (units, Encoding::Ordinary) => (units.iter().fold(0, |value, unit| value << 8 | unit) as i32).into(),
        _ => return Err(LiteralError::SeveralWideCharacters),
    };
    Ok(Character { encoding, value, is_multiple: characters > 1 })
}

/// Joins adjacent string literals. A prefix on any of them applies to all.
pub fn string<'a>(spellings: impl IntoIterator<Item = &'a str>) -> Result<Text, LiteralError> {
    let pieces: Vec<_> = spellings.into_iter().map(Piece::new).collect();
    let mut prefixes =
        pieces.iter().map(|piece| piece.encoding).filter(|&encoding| encoding != Encoding::Ordinary);
    let encoding = prefixes.next().unwrap_or(Encoding::Ordinary);
    if prefixes.any(|other| other != encoding) {
        return Err(LiteralError::MixedEncodings);
    }
    let mut text = Text { encoding, units: Vec::new() };
    for piece in &pieces {
        text.append(piece)?;
    }
    Ok(text)
}

/// One literal, taken apart.
struct Piece<'a> {
    encoding: Encoding,
    is_raw: bool,
    body: &'a str,
}

impl<'a> Piece<'a> {
    fn new(spelling: &'a str) -> Self {
        let (prefix, rest) = spelling.split_once(['"', '\'']).expect("a literal has a quote");
        let mut body = &rest[..rest.len() - 1];
        let is_raw = prefix.ends_with('R');
        if is_raw {
            let delimiter = body.find('(').expect("a raw string has a parenthesis") + 1;
            body = &body[delimiter..body.len() - delimiter];
        }
        let encoding = match prefix.trim_end_matches('R') {
            "u8" => Encoding::Utf8,
            "u" => Encoding::Utf16,
            "U" => Encoding::Utf32,
            "L" => Encoding::Wide,
            _ => Encoding::Ordinary,
        };
        Self { encoding, is_raw, body }
    }
}

impl Text {
    /// Returns how many characters and escapes the piece holds.
    fn append(&mut self, piece: &Piece<'_>) -> Result<usize, LiteralError> {
        let mut rest = piece.body.chars();
        let mut count = 0;
        while let Some(character) = rest.next() {
            match character {
                '\\' if !piece.is_raw => self.push_escape(&mut rest)?,
                // A raw string means the same however the file ends its lines.
                '\r' if rest.as_str().starts_with('\n') => continue,
                _ => self.push_written(character)?,
            }
            count += 1;
        }
        Ok(count)
    }

    fn push_written(&mut self, character: char) -> Result<(), LiteralError> {
        match spelling::carried_byte(character) {
            Some(byte) if self.encoding.unit_size() == 1 => self.units.push(byte.into()),
            Some(_) => return Err(LiteralError::NotUnicode),
            None => self.push_encoded(character),
        }
        Ok(())
    }

    fn push_encoded(&mut self, character: char) {
        match self.encoding.unit_size() {
            1 => self.units.extend(character.encode_utf8(&mut [0; 4]).bytes().map(u32::from)),
            2 => self.units.extend(character.encode_utf16(&mut [0; 2]).iter().copied().map(u32::from)),
            _ => self.units.push(character.into()),
        }
    }

    /// `rest` starts after the backslash.
    fn push_escape(&mut self, rest: &mut Chars<'_>) -> Result<(), LiteralError> {
        let octal = take_digits(rest, 8, 3);
        if !octal.is_empty() {
            return self.push_unit(octal, 8);
        }
        let character = match rest.next().unwrap_or('\\') {
            'a' => '\x07',
            'b' => '\x08',
            'e' | 'E' => '\x1b',
            'f' => '\x0c',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'v' => '\x0b',
            'x' => match take_digits(rest, 16, usize::MAX) {
                "" => return Err(LiteralError::EmptyHexadecimalEscape),
                digits => return self.push_unit(digits, 16),
            },
            'u' => universal_name(rest, 4)?,
            'U' => universal_name(rest, 8)?,
            // As in gcc and clang, an unknown escape such as `\%` is the character itself.
            other => return self.push_written(other),
        };
        self.push_encoded(character);
        Ok(())
    }

    fn push_unit(&mut self, digits: &str, radix: u32) -> Result<(), LiteralError> {
        let fits = |unit: &u32| u64::from(*unit) >> (8 * self.encoding.unit_size()) == 0;
        let unit =
            u32::from_str_radix(digits, radix).ok().filter(fits).ok_or(LiteralError::EscapeOutOfRange)?;
        self.units.push(unit);
        Ok(())
    }
}

fn take_digits<'a>(rest: &mut Chars<'a>, radix: u32, most: usize) -> &'a str {
    let text = rest.as_str();
    let count = text.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
    *rest = text[count..].chars();
    &text[..count]
}

fn universal_name(rest: &mut Chars<'_>, length: usize) -> Result<char, LiteralError> {
    let digits = take_digits(rest, 16, length);
    if digits.len() < length {
        return Err(LiteralError::IncompleteUniversalName);
    }
    u32::from_str_radix(digits, 16).ok().and_then(char::from_u32).ok_or(LiteralError::InvalidUniversalName)
}

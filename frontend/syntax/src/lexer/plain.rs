//! The short way through nine tokens in ten. Whatever needs a second look is left to the [`super::Scanner`]:
//! comments, joined lines, literals with quotes, operators of several characters, and bytes beyond ASCII.

use super::scanner::{IS_WORD_BYTE, Reach};
use super::{Kind, Marks};
use crate::symbol::Interner;
use crate::token::Punctuator;

/// Passes over blanks and line feeds, and says what it passed.
#[inline(always)]
pub(super) fn skip_space(text: &[u8], mut position: usize, reach: Reach) -> (usize, Marks) {
    let mut marks = Marks::empty();
    loop {
        match text.get(position) {
            Some(b' ' | b'\t') => marks |= Marks::AFTER_SPACE,
            Some(b'\n') if reach == Reach::EndOfFile => marks = Marks::SPACING,
            _ => return (position, marks),
        }
        position += 1;
    }
}

/// The length of the line that starts `text`, if nothing in it could hide or move its end.
pub(super) fn rest_of_line(text: &[u8]) -> Option<usize> {
    let end = text.iter().position(|byte| matches!(byte, b'\n' | b'\r' | b'\\' | b'/' | b'"' | 0x80..))?;
    (text[end] == b'\n').then_some(end)
}

/// The token that starts `text`, and its length, if it is a plain one.
#[inline(always)]
pub(super) fn token(text: &[u8], symbols: &mut Interner) -> Option<(Kind, usize)> {
    use Punctuator::*;
    let &[first, second, ..] = text else { return None };
    if IS_WORD_BYTE[first as usize] {
        return word(text, symbols);
    }
    let stands_alone =
        second.is_ascii_alphabetic() || matches!(second, b' ' | b'\n' | b'_' | b'(' | b')' | b',' | b';');
    let punctuator = match first {
        b'(' => LeftParenthesis,
        b')' => RightParenthesis,
        b'[' => LeftBracket,
        b']' => RightBracket,
        b'{' => LeftBrace,
        b'}' => RightBrace,
        b',' => Comma,
        b';' => Semicolon,
        b'=' if stands_alone => Equal,
        b'*' if stands_alone => Star,
        b'&' if stands_alone => Ampersand,
        b':' if stands_alone => Colon,
        b'!' if stands_alone => Exclamation,
        b'+' if stands_alone => Plus,
        b'-' if stands_alone => Minus,
        b'.' if stands_alone => Dot,
        b'<' if stands_alone => Less,
        b'>' if stands_alone => Greater,
        _ => return None,
    };
    Some((Kind::Punctuator(punctuator), 1))
}

/// An identifier, or a number with no point, sign or separator.
#[inline(always)]
fn word(text: &[u8], symbols: &mut Interner) -> Option<(Kind, usize)> {
    let length = text.iter().position(|&byte| !IS_WORD_BYTE[byte as usize])?;
    let is_number = text[0].is_ascii_digit();
    match text[length] {
        b'"' | b'\'' | b'\\' | 0x80.. => None,
        b'.' | b'+' | b'-' if is_number => None,
        _ => {
            let symbol = symbols.intern_ascii(&text[..length]);
            Some((if is_number { Kind::Number(symbol) } else { Kind::Identifier(symbol) }, length))
        }
    }
}

//! Reads the format of a `printf` or a `scanf` (C17 7.21.6), to learn what arguments it takes.

use crate::tree::{FloatKind, FormatFamily, IntegerKind};

/// What one argument must be.
#[derive(Clone, Copy)]
pub(super) enum Expected {
    /// Of either sign.
    Integer(IntegerKind),
    Float(FloatKind),
    Pointer,
    PointerToInteger(IntegerKind),
    PointerToFloat(FloatKind),
    PointerToPointer,
}

/// One conversion, such as `%-8.*f`.
pub(super) struct Directive<'f> {
    pub text: &'f [u8],
    /// How many `int`s it takes first, for a width or a precision of `*`.
    pub stars: usize,
    pub value: Option<Expected>,
}

/// Why the rest of a format cannot be read.
pub(super) enum Stop<'f> {
    Incomplete(&'f [u8]),
    Invalid(&'f [u8]),
    /// Some C library gives it a meaning that is not known here, as for the numbered arguments of `%1$d`.
    Extension,
}

#[derive(Clone, Copy, PartialEq)]
enum Length {
    Char,
    Short,
    Plain,
    Long,
    LongLong,
    LongDouble,
}

/// Longer spellings come first. On this host `intmax_t`, `size_t` and `ptrdiff_t` are all `long`.
const LENGTHS: [(&str, Length); 9] = [
    ("hh", Length::Char),
    ("h", Length::Short),
    ("ll", Length::LongLong),
    ("l", Length::Long),
    ("j", Length::Long),
    ("z", Length::Long),
    ("t", Length::Long),
    ("q", Length::LongLong),
    ("L", Length::LongDouble),
];

const EXTENSIONS: &[u8] = b"$@BCDHIOPSUZbmw";

/// Each directive of `format`. Nothing after a [`Stop`] has a meaning.
pub(super) struct Directives<'f> {
    family: FormatFamily,
    rest: &'f [u8],
}

impl<'f> Iterator for Directives<'f> {
    type Item = Result<Directive<'f>, Stop<'f>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_bytes(|byte| byte != b'%');
        let start = self.rest;
        self.take("%").then(|| self.directive(start))
    }
}

impl<'f> Directives<'f> {
    pub fn new(family: FormatFamily, format: &'f [u8]) -> Self {
        let length = format.iter().position(|&byte| byte == 0).unwrap_or(format.len());
        Self { family, rest: &format[..length] }
    }

    fn directive(&mut self, start: &'f [u8]) -> Result<Directive<'f>, Stop<'f>> {
        let is_scanf = self.family == FormatFamily::Scanf;
        let is_suppressed = is_scanf && self.take("*");
        let mut stars = 0;
        if is_scanf {
            self.skip_bytes(|byte| byte.is_ascii_digit());
        } else {
            self.skip_bytes(|byte| b"-+ #0'".contains(&byte));
            stars += self.amount();
            if self.take(".") {
                stars += self.amount();
            }
        }
        let length =
            LENGTHS.iter().find(|(spelling, _)| self.take(spelling)).map_or(Length::Plain, |it| it.1);
        let Some((&letter, rest)) = self.rest.split_first() else { return Err(Stop::Incomplete(start)) };
        self.rest = rest;
        if is_scanf && letter == b'[' && !self.finish_scan_set() {
            return Err(Stop::Incomplete(start));
        }
        let text = &start[..start.len() - self.rest.len()];
        let value = match letter {
            b'%' => None,
            // glibc's text for `errno`.
            b'm' if !is_scanf => None,
            // A digit here follows a `*`, as in `%*2$d`.
            _ if EXTENSIONS.contains(&letter) || letter.is_ascii_digit() => return Err(Stop::Extension),
            _ if is_scanf => Some(scanned(letter, length).ok_or(Stop::Invalid(text))?),
            _ => Some(printed(letter, length).ok_or(Stop::Invalid(text))?),
        };
        Ok(Directive { text, stars, value: value.filter(|_| !is_suppressed) })
    }

    /// Skips a width or a precision, and gives the number of arguments that it takes.
    fn amount(&mut self) -> usize {
        let is_star = self.take("*");
        if !is_star {
            self.skip_bytes(|byte| byte.is_ascii_digit());
        }
        usize::from(is_star)
    }

    /// A `]` that comes first is a member of the set.
    fn finish_scan_set(&mut self) -> bool {
        self.take("^");
        self.take("]");
        self.skip_bytes(|byte| byte != b']');
        self.take("]")
    }

    fn take(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix.as_bytes()) else { return false };
        self.rest = rest;
        true
    }

    fn skip_bytes(&mut self, is_skipped: impl Fn(u8) -> bool) {
        let count = self.rest.iter().take_while(|&&byte| is_skipped(byte)).count();
        self.rest = &self.rest[count..];
    }
}

impl Length {
    fn integer(self) -> IntegerKind {
        match self {
            Self::Char => IntegerKind::Char,
            Self::Short => IntegerKind::Short,
            Self::Plain => IntegerKind::Int,
            Self::Long => IntegerKind::Long,
            Self::LongLong | Self::LongDouble => IntegerKind::LongLong,
        }
    }
}

fn printed(letter: u8, length: Length) -> Option<Expected> {
    Some(match (letter, length) {
        // What is narrower than `int` arrives as one.
        (b'd' | b'i' | b'o' | b'u' | b'x' | b'X', Length::Char | Length::Short) => {
            Expected::Integer(IntegerKind::Int)
        }
        (b'd' | b'i' | b'o' | b'u' | b'x' | b'X', _) => Expected::Integer(length.integer()),
        (b'c', Length::Plain | Length::Long) => Expected::Integer(IntegerKind::Int),
        (_, Length::Plain | Length::Long) if is_float(letter) => Expected::Float(FloatKind::Double),
        (_, Length::LongDouble) if is_float(letter) => Expected::Float(FloatKind::LongDouble),
        (b's', Length::Plain) => Expected::PointerToInteger(IntegerKind::Char),
        (b's', Length::Long) => Expected::PointerToInteger(IntegerKind::WideChar),
        (b'p', Length::Plain) => Expected::Pointer,
        (b'n', _) => Expected::PointerToInteger(length.integer()),
        _ => return None,
    })
}

fn scanned(letter: u8, length: Length) -> Option<Expected> {
    Some(match (letter, length) {
        (b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'n', _) => Expected::PointerToInteger(length.integer()),
        (_, Length::Plain) if is_float(letter) => Expected::PointerToFloat(FloatKind::Float),
        (_, Length::Long) if is_float(letter) => Expected::PointerToFloat(FloatKind::Double),
        (_, Length::LongDouble) if is_float(letter) => Expected::PointerToFloat(FloatKind::LongDouble),
        (b'c' | b's' | b'[', Length::Plain) => Expected::PointerToInteger(IntegerKind::Char),
        (b'c' | b's' | b'[', Length::Long) => Expected::PointerToInteger(IntegerKind::WideChar),
        (b'p', Length::Plain) => Expected::PointerToPointer,
        _ => return None,
    })
}

fn is_float(letter: u8) -> bool {
    b"aAeEfFgG".contains(&letter)
}

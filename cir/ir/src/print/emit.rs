//! The pieces that printed text is put together from. They append directly, since `fmt` is much slower.

use std::fmt::Write;

use super::Printer;
use crate::{Align, Name, SymbolId};

pub(crate) trait Emit {
    fn emit(self, printer: &mut Printer);
}

/// Prints each piece in turn.
macro_rules! emit {
    ($printer:expr, $($piece:expr),+ $(,)?) => {{
        $($crate::print::Emit::emit($piece, $printer);)+
    }};
}

pub(super) use emit;

impl Emit for &str {
    #[inline(always)]
    fn emit(self, printer: &mut Printer) {
        printer.out.push_str(self);
    }
}

impl Emit for std::fmt::Arguments<'_> {
    fn emit(self, printer: &mut Printer) {
        printer.out.write_fmt(self).expect("a string accepts any text");
    }
}

macro_rules! emit_integers {
    ($($integer:ty),*) => {$(
        impl Emit for $integer {
            fn emit(self, printer: &mut Printer) {
                printer.out.push_str(itoa::Buffer::new().format(self));
            }
        }
    )*};
}

emit_integers!(u8, u16, u64, u128, usize, i64, i128);

/// Most are the numbers of values, and too short to be worth a copy.
impl Emit for u32 {
    #[inline]
    fn emit(self, printer: &mut Printer) {
        let digit = |number: u32| char::from(b'0' + (number % 10) as u8);
        match self {
            0..10 => printer.out.push(digit(self)),
            10..100 => {
                printer.out.push(digit(self / 10));
                printer.out.push(digit(self));
            }
            _ => u64::from(self).emit(printer),
        }
    }
}

impl Emit for bool {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, if self { "true" } else { "false" });
    }
}

impl<T: Emit> Emit for Option<T> {
    fn emit(self, printer: &mut Printer) {
        if let Some(piece) = self {
            piece.emit(printer);
        }
    }
}

impl<A: Emit, B: Emit> Emit for (A, B) {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, self.0, self.1);
    }
}

impl<A: Emit, B: Emit, C: Emit> Emit for (A, B, C) {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, self.0, self.1, self.2);
    }
}

/// Pieces with commas between them.
pub(super) struct List<I>(pub I);

impl<I: IntoIterator<Item: Emit>> Emit for List<I> {
    fn emit(self, printer: &mut Printer) {
        for (index, piece) in self.0.into_iter().enumerate() {
            emit!(printer, (index > 0).then_some(", "), piece);
        }
    }
}

/// A string literal. Whatever is not printable ASCII becomes `\` and two hexadecimal digits.
pub(super) struct Quoted<T>(pub T);

impl<T: AsRef<[u8]>> Emit for Quoted<T> {
    fn emit(self, printer: &mut Printer) {
        printer.out.push('"');
        for &byte in self.0.as_ref() {
            match byte {
                b'\\' => printer.out.push_str("\\\\"),
                b' '..=b'~' if byte != b'"' => printer.out.push(byte.into()),
                _ => emit!(printer, format_args!("\\{byte:02X}")),
            }
        }
        printer.out.push('"');
    }
}

/// A name that is quoted only if it is not an identifier.
pub(super) struct Word<'a>(pub &'a str);

impl Emit for Word<'_> {
    fn emit(self, printer: &mut Printer) {
        let starts_well = self.0.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        if starts_well && self.0.bytes().all(crate::parse::is_word_byte) {
            emit!(printer, self.0);
        } else {
            emit!(printer, Quoted(self.0));
        }
    }
}

impl Emit for Name {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, Quoted(&printer.module.names[self]));
    }
}

impl Emit for SymbolId {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, "@", Word(printer.module.symbols[self].name()));
    }
}

/// With the space that precedes it, since it is always optional.
impl Emit for Align {
    fn emit(self, printer: &mut Printer) {
        emit!(printer, " align(", self.bytes(), ")");
    }
}

//! Writes values as bytes and reads them back, for what passes between the compiler and a running program.
//!
//! A number is eight bytes with the lowest first. A string or a list is its length and then its contents.

use std::ffi::CString;

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn number(&mut self, number: u64) {
        self.0.extend(number.to_le_bytes());
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.0.extend(bytes);
    }

    pub fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.number(items.len() as u64);
        for item in items {
            write(self, item);
        }
    }

    pub fn strings(&mut self, strings: &[CString]) {
        self.list(strings, |writer, string| writer.bytes(string.as_bytes()));
    }
}

/// Holds the bytes that are left. Each method gives `None` if they do not start with such a value.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn number(&mut self) -> Option<u64> {
        let (number, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(u64::from_le_bytes(*number))
    }

    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()? as usize;
        self.0.split_off(..length)
    }

    pub fn string(&mut self) -> Option<CString> {
        CString::new(self.bytes()?).ok()
    }

    pub fn text(&mut self) -> Option<String> {
        self.string()?.into_string().ok()
    }

    /// Reads a number that is a position among `choices`.
    pub fn choice<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.number()? as usize).copied()
    }

    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| read(self)).collect()
    }
}

//! The bytes of one source file, cheap to share.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

/// Source code as bytes: mostly UTF-8, though comments and literals may hold anything.
#[derive(Clone, Debug)]
pub struct SourceText(Storage);

#[derive(Clone, Debug)]
enum Storage {
    Embedded(&'static [u8]),
    Shared(Arc<Vec<u8>>),
}

impl SourceText {
    /// Takes a file as it was saved. UTF-16 is converted; otherwise the bytes are kept, so that a
    /// string literal reaches the program as it was written.
    pub fn decode(mut bytes: Vec<u8>) -> Self {
        let (text, encoding, _) = encoding_rs::UTF_8.decode(&bytes);
        if encoding != encoding_rs::UTF_8 {
            return text.into_owned().into();
        }
        if bytes.starts_with(BYTE_ORDER_MARK) {
            bytes.drain(..BYTE_ORDER_MARK.len());
        }
        Self(Storage::Shared(Arc::new(bytes)))
    }

    /// For a file that is not C: its lines all end in `\n`, however they were saved.
    pub fn to_text(&self) -> Cow<'_, str> {
        let text = String::from_utf8_lossy(self);
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
    }
}

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

impl From<&'static str> for SourceText {
    fn from(text: &'static str) -> Self {
        Self(Storage::Embedded(text.as_bytes()))
    }
}

impl From<String> for SourceText {
    fn from(text: String) -> Self {
        Self(Storage::Shared(Arc::new(text.into_bytes())))
    }
}

impl Deref for SourceText {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Storage::Embedded(bytes) => bytes,
            Storage::Shared(bytes) => bytes,
        }
    }
}

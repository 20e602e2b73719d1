//! The bytes of one source file, cheap to share.

use std::borrow::Cow;
use std::fs;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use encoding_rs::Encoding;

/// Source code as bytes: mostly UTF-8, though comments and literals may hold anything.
#[derive(Clone, Debug)]
pub struct SourceText(Storage);

#[derive(Clone, Debug)]
enum Storage {
    Embedded(&'static [u8]),
    Shared(Arc<Vec<u8>>),
    OnDisk(Arc<OnDisk>),
}

#[derive(Debug)]
struct OnDisk {
    path: PathBuf,
    size: usize,
    bytes: OnceLock<Vec<u8>>,
}

impl OnDisk {
    #[inline(never)]
    fn bytes(&self) -> &[u8] {
        self.bytes.get_or_init(|| {
            let mut bytes = decoded(fs::read(&self.path).unwrap_or_default());
            // Locations must stay inside the text even if the file has changed in the meantime.
            bytes.resize(self.size, b' ');
            bytes
        })
    }
}

impl SourceText {
    /// Takes a file as it was saved. UTF-16 is converted; otherwise the bytes are kept, so that a
    /// string literal reaches the program as it was written.
    pub fn decode(bytes: Vec<u8>) -> Self {
        Self(Storage::Shared(Arc::new(decoded(bytes))))
    }

    /// A file that is read only if someone looks at its text, which is known to have this size.
    pub fn on_disk(path: PathBuf, size: usize) -> Self {
        Self(Storage::OnDisk(Arc::new(OnDisk { path, size, bytes: OnceLock::new() })))
    }

    /// The length, for which no file is read.
    pub fn size(&self) -> usize {
        if let Storage::OnDisk(file) = &self.0 { file.size } else { self.len() }
    }

    /// For a file that is not C: its lines all end in `\n`, however they were saved.
    pub fn to_text(&self) -> Cow<'_, str> {
        let text = String::from_utf8_lossy(self);
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
    }
}

fn decoded(mut bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some((encoding, length)) if encoding == encoding_rs::UTF_8 => _ = bytes.drain(..length),
        Some((encoding, _)) => return encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => {}
    }
    bytes
}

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
            Storage::OnDisk(file) => file.bytes(),
        }
    }
}

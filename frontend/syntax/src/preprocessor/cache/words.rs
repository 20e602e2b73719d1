//! An entry of the cache is a sequence of 32-bit words, which is read where it is mapped.
//!
//! Only the build that wrote an entry reads it, and only after its checksum has been verified. The reader therefore
//! checks nothing.

use std::ffi::OsStr;
use std::ops::{Deref, Range};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

use memmap2::Mmap;

#[derive(Debug)]
pub(in crate::preprocessor) enum Words {
    Own(Vec<u32>),
    Mapped(Arc<Mmap>, Range<usize>),
}

impl From<Vec<u32>> for Words {
    fn from(words: Vec<u32>) -> Self {
        Self::Own(words)
    }
}

impl Deref for Words {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        match self {
            Self::Own(words) => words,
            Self::Mapped(file, range) => &bytemuck::cast_slice(file)[range.clone()],
        }
    }
}

#[derive(Default)]
pub(super) struct Writer(pub Vec<u32>);

impl Writer {
    pub fn word(&mut self, word: u32) {
        self.0.push(word);
    }

    pub fn count(&mut self, count: usize) {
        self.word(count as u32);
    }

    pub fn flag(&mut self, flag: bool) {
        self.word(flag.into());
    }

    pub fn wide(&mut self, number: u64) {
        self.0.extend([number as u32, (number >> 32) as u32]);
    }

    pub fn words(&mut self, words: &[u32]) {
        self.count(words.len());
        self.0.extend_from_slice(words);
    }

    pub fn optional_words(&mut self, words: Option<&[u32]>) {
        self.flag(words.is_some());
        self.words(words.unwrap_or_default());
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        let start = self.0.len();
        self.0.resize(start + bytes.len().div_ceil(size_of::<u32>()), 0);
        bytemuck::cast_slice_mut(&mut self.0[start..])[..bytes.len()].copy_from_slice(bytes);
    }

    pub fn path(&mut self, path: &Path) {
        self.bytes(path.as_os_str().as_bytes());
    }

    /// The position of `value` among `all`.
    pub fn choice<T: PartialEq>(&mut self, all: &[T], value: T) {
        self.count(all.iter().position(|each| *each == value).expect("every value is listed"));
    }
}

#[derive(Clone)]
pub(super) struct Reader<'a> {
    file: &'a Arc<Mmap>,
    all: &'a [u32],
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a Arc<Mmap>) -> Self {
        Self { file, all: bytemuck::cast_slice(file), position: 0 }
    }

    #[inline]
    pub fn word(&mut self) -> u32 {
        self.position += 1;
        self.all[self.position - 1]
    }

    #[inline]
    pub fn count(&mut self) -> usize {
        self.word() as usize
    }

    pub fn flag(&mut self) -> bool {
        self.word() != 0
    }

    pub fn wide(&mut self) -> u64 {
        u64::from(self.word()) | u64::from(self.word()) << 32
    }

    #[inline]
    pub fn words(&mut self) -> &'a [u32] {
        let count = self.count();
        self.take(count)
    }

    /// They keep the file mapped.
    pub fn optional_words(&mut self) -> Option<Words> {
        let (is_present, count) = (self.flag(), self.words().len());
        is_present.then(|| Words::Mapped(self.file.clone(), self.position - count..self.position))
    }

    pub fn read_so_far(&self) -> Words {
        Words::Mapped(self.file.clone(), 0..self.position)
    }

    pub fn bytes(&mut self) -> &'a [u8] {
        let count = self.count();
        &bytemuck::cast_slice(self.take(count.div_ceil(size_of::<u32>())))[..count]
    }

    pub fn text(&mut self) -> &'a str {
        str::from_utf8(self.bytes()).expect("text was written here")
    }

    pub fn path(&mut self) -> &'a Path {
        Path::new(OsStr::from_bytes(self.bytes()))
    }

    #[inline]
    pub fn choice<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.count()]
    }

    #[inline]
    fn take(&mut self, count: usize) -> &'a [u32] {
        self.position += count;
        &self.all[self.position - count..self.position]
    }
}

//! The cache's folder, which any number of compilers share without a lock.
//!
//! A file appears by a rename and is never changed, so a reader sees all of it or none. It ends with a checksum, which
//! catches what a crash or a full disk may leave. Every failure here only means that headers are read again.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use memmap2::{Mmap, MmapOptions};
use xxhash_rust::xxh3::Xxh3;

use super::words::{Words, Writer};
use crate::unit::Unit;

/// Only files with this ending are ever removed, since the folder may be one that holds others too.
const ENDING: &str = ".headers";
/// A file's time tells when it was last used, to within this.
const USE_PRECISION: Duration = Duration::from_secs(60 * 60);

/// Where system headers are kept after they have been preprocessed.
#[derive(Clone, Debug)]
pub struct HeaderCache {
    pub folder: PathBuf,
    /// In bytes. Zero leaves the folder as it is.
    pub size_limit: u64,
    /// Differs between any two builds of the compiler.
    pub build: String,
}

/// Names a file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub key: u128,
    pub variant: u32,
}

/// An entry up to the place of its run's index.
#[derive(Debug)]
pub(crate) struct UnsavedRun {
    pub(super) slot: Slot,
    /// Mapped if the cache has the entry already, from a compile that did not get as far as the index.
    pub(super) words: Words,
    /// Its position among the unit's runs, if it is listed there.
    pub(super) run: Option<usize>,
}

impl UnsavedRun {
    pub(crate) fn is_new(&self) -> bool {
        matches!(self.words, Words::Own(_))
    }
}

impl HeaderCache {
    /// Keeps the runs that `unit` had to read from their files, with any indexes that have been derived since.
    pub fn save(&self, unit: &Unit) {
        let index_of = |entry: &UnsavedRun| unit.header_runs[entry.run?].index.get().map(|index| &**index);
        let entries: Vec<_> =
            unit.unsaved_runs.iter().filter(|entry| entry.is_new() || index_of(entry).is_some()).collect();
        if entries.is_empty() || self.size_limit == 0 {
            return;
        }
        let _ = DirBuilder::new().recursive(true).mode(0o700).create(&self.folder);
        for entry in entries {
            let mut ending = Writer::default();
            ending.optional_words(index_of(entry));
            let body = bytemuck::cast_slice(&entry.words);
            ending.wide(checksum(&[body, bytemuck::cast_slice(&ending.0)], entry.slot));
            // Each later run builds on this one.
            if self.write(entry.slot, body, bytemuck::cast_slice(&ending.0)).is_err() {
                break;
            }
        }
        self.trim();
    }

    /// Gives `None` if the file is missing or damaged.
    pub(super) fn load(&self, slot: Slot) -> Option<Arc<Mmap>> {
        let path = self.path(slot);
        let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let file = File::open(path).ok()?;
        #[allow(unsafe_code)]
        // SAFETY: the cache's files are replaced and removed, but never written in place, so the mapping keeps its bytes.
        let mapping = unsafe { MmapOptions::new().populate().map(&file) }.ok()?;
        let (content, sum) = mapping.split_last_chunk()?;
        if u64::from_le_bytes(*sum) != checksum(&[content], slot) {
            return None;
        }
        if metadata.modified().ok()?.elapsed().is_ok_and(|age| age > USE_PRECISION) {
            let _ = file.set_modified(SystemTime::now());
        }
        Some(Arc::new(mapping))
    }

    fn path(&self, slot: Slot) -> PathBuf {
        self.folder.join(format!("{:032x}-{}{ENDING}", slot.key, slot.variant))
    }

    fn write(&self, slot: Slot, body: &[u8], ending: &[u8]) -> io::Result<()> {
        if (body.len() + ending.len()) as u64 > self.size_limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        // With this ending, one that an interrupted compile leaves behind is trimmed in its turn.
        let mut file = tempfile::Builder::new().prefix("new-").suffix(ENDING).tempfile_in(&self.folder)?;
        file.write_all(body)?;
        file.write_all(ending)?;
        file.persist(self.path(slot))?;
        Ok(())
    }

    /// Removes the files that have gone unused for longest, until the rest fit.
    fn trim(&self) {
        let mut files = Vec::new();
        for entry in self.folder.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().ends_with(ENDING.as_bytes())
                && let Ok(metadata) = entry.metadata()
            {
                files.push((metadata.modified().ok(), metadata.len(), entry.path()));
            }
        }
        files.sort();
        let mut total: u64 = files.iter().map(|&(_, size, _)| size).sum();
        for (_, size, path) in files {
            if total <= self.size_limit {
                break;
            }
            let _ = fs::remove_file(path);
            total -= size;
        }
    }
}

/// The key takes part, so that a file under another's name counts as damaged.
fn checksum(parts: &[&[u8]], slot: Slot) -> u64 {
    let mut sum = Xxh3::with_seed(slot.key as u64);
    parts.iter().for_each(|part| sum.update(part));
    sum.digest()
}

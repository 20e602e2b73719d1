//! Tells whether a file or a folder is still what it was, without reading it.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::xxh3_64;

/// Longer than a tick of the kernel's clock for files.
const FINE_TICK: Duration = Duration::from_millis(20);
/// For file systems that keep only whole seconds.
const COARSE_TICK: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    /// The device and the inode.
    pub identity: (u64, u64),
    /// Covers the time of the inode's last change, which no tool can set back.
    digest: u64,
    changed: SystemTime,
    tick: Duration,
}

impl Stamp {
    pub fn new(metadata: &Metadata) -> Self {
        let times = [metadata.mtime(), metadata.mtime_nsec(), metadata.ctime(), metadata.ctime_nsec()];
        let facts = [metadata.ino() as i64, metadata.len() as i64, times[0], times[1], times[2], times[3]];
        let since_epoch = Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
        Self {
            identity: (metadata.dev(), metadata.ino()),
            digest: xxh3_64(bytemuck::cast_slice(&facts)),
            changed: SystemTime::UNIX_EPOCH + since_epoch,
            tick: if metadata.ctime_nsec() == 0 { COARSE_TICK } else { FINE_TICK },
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().map(|metadata| Self::new(&metadata))
    }

    /// Zero stands for a path that leads nowhere.
    pub fn digest(stamp: Option<Self>) -> u64 {
        stamp.map_or(0, |stamp| stamp.digest)
    }

    /// Whether it may have changed since `start`, or could change again and keep this stamp.
    pub fn is_unsettled(&self, start: SystemTime) -> bool {
        self.changed + self.tick > start && self.changed < SystemTime::now() + self.tick
    }
}

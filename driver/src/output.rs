//! Writes results. A result takes its file's place only once it is complete.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::fs::FallocateFlags;

use crate::failure::{Failure, reason};
use crate::input::Input;
use crate::scratch::Scratch;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    StandardOutput,
    File(PathBuf),
}

impl Destination {
    /// What `-o` means by `path`.
    pub fn named(path: &Path) -> Self {
        if path == Path::new("-") { Self::StandardOutput } else { Self::File(path.into()) }
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        self.write_parts(&[bytes])
    }

    pub fn write_parts(&self, parts: &[impl AsRef<[u8]>]) -> Result<(), Failure> {
        let mut parts = parts.iter().map(AsRef::as_ref);
        let Self::File(path) = self else { return parts.try_for_each(to_standard_output) };
        replace(path, |file| write_file(file, parts).map_err(|error| cannot_write(path, &error)))
    }
}

fn write_file<'a>(path: &Path, mut parts: impl Iterator<Item = &'a [u8]> + Clone) -> io::Result<()> {
    let mut file = File::create(path)?;
    // Unless the blocks are reserved, ext4 finds them and starts writing during the rename, which doubles the time.
    // Where they cannot be reserved, the write says whether that matters.
    let size = parts.clone().map(|part| part.len() as u64).sum();
    let _ = rustix::fs::fallocate(&file, FallocateFlags::KEEP_SIZE, 0, size);
    parts.try_for_each(|part| file.write_all(part))
}

/// Has `make` write a file that then becomes `path` in one step, so that a build tool never finds half of it.
pub fn replace(path: &Path, make: impl FnOnce(&Path) -> Result<(), Failure>) -> Result<(), Failure> {
    // A device, a pipe or a link such as `/dev/stdout` must stay what it is.
    let is_special = path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file());
    let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_special) else {
        return make(&Path::new(".").join(path));
    };
    let scratch =
        Scratch::inside(&Path::new(".").join(folder)).map_err(|error| cannot_write(path, &error))?;
    let file = scratch.join(name);
    make(&file)?;
    fs::rename(file, path).map_err(|error| cannot_write(path, &error))
}

/// For a file that nothing else looks at yet.
pub fn write_in_place(file: &Path, bytes: &[u8]) -> Result<(), Failure> {
    fs::write(file, bytes).map_err(|error| cannot_write(file, &error))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::error(format!("cannot write '{}': {}", path.display(), reason(error)))
}

pub fn refuse_to_overwrite(result: &Path, input: &Input) -> Result<(), Failure> {
    if !is_same_file(result, &input.path) {
        return Ok(());
    }
    Err(Failure::usage(format!("the result would overwrite '{}'", input.name().display()))
        .with_help("name another file with -o"))
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    let identity =
        |path: &Path| path.metadata().ok().filter(|file| file.is_file()).map(|file| (file.dev(), file.ino()));
    identity(first).is_some_and(|first| Some(first) == identity(second))
}

pub fn to_standard_output(bytes: &[u8]) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    output.write_all(bytes).and_then(|()| output.flush()).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::Done,
        _ => Failure::error(format!("cannot write to standard output: {}", reason(&error))),
    })
}

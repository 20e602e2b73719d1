//! Writes results and messages. A result is complete in memory before its file is touched.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::failure::{Failure, reason};
use crate::input::Input;
use crate::parallel;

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
        let Self::File(path) = self else { return to_standard_output(bytes) };
        let failure =
            |error| Failure::error(format!("cannot write '{}': {}", path.display(), reason(&error)));
        File::create(path).map_err(failure)?.write_all(bytes).map_err(|error| {
            // A build tool would take half a file for a result.
            if path.symlink_metadata().is_ok_and(|metadata| metadata.is_file()) {
                let _ = fs::remove_file(path);
            }
            failure(error)
        })
    }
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

pub fn to_standard_error(text: &str) {
    if !parallel::hold_back(text) {
        // If this fails, there is nowhere left to say so.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

//! Supplies the runtime to a link, so that a process has one registry however many of its parts hold kernels.
//!
//! An executable holds the runtime and exports its entry points. A shared library only refers to them: it
//! finds the executable's if there are any, and otherwise those of the one `libchevronrt.so` in the process.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{LINKER, SYSTEM_LIBRARIES, run_linker};
use crate::failure::{Failure, reason};
use crate::output::Destination;

const OBJECT: &[u8] = include_bytes!(env!("RUNTIME_OBJECT"));
const PREFIXES: &str = env!("RUNTIME_PREFIXES");
const SHARED_NAME: &str = "libchevronrt.so";

/// Returns the linker's arguments.
pub fn for_executable(scratch: &Path) -> Result<Vec<OsString>, Failure> {
    let exports = PREFIXES.split(' ').map(|prefix| format!("-Wl,--export-dynamic-symbol={prefix}*").into());
    Ok(exports.chain([write_object(scratch)?.into()]).collect())
}

/// Puts the shared runtime beside `output`, and returns the linker's arguments.
pub fn for_shared_library(output: &Path, scratch: &Path) -> Result<Vec<OsString>, Failure> {
    let built = scratch.join(SHARED_NAME);
    let mut linker = Command::new(LINKER);
    linker.args(["-shared", &format!("-Wl,-soname={SHARED_NAME}")]);
    // The runtime's threads and signal handlers outlive any library that uses it.
    linker.arg("-Wl,-z,nodelete").arg("-o").arg(&built).arg(write_object(scratch)?);
    run_linker(linker.args(SYSTEM_LIBRARIES))?;

    let installed = output.with_file_name(SHARED_NAME);
    install(&built, &installed).map_err(|error| {
        Failure::error(format!("cannot write '{}': {}", installed.display(), reason(&error)))
    })?;
    Ok(vec!["-Wl,-rpath=$ORIGIN".into(), built.into()])
}

fn write_object(scratch: &Path) -> Result<PathBuf, Failure> {
    let file = scratch.join("chevronc-runtime.o");
    Destination::File(file.clone()).write(OBJECT).map(|()| file)
}

/// Replaces the file in one step, since a parallel build may be linking it, or a program running it.
fn install(built: &Path, installed: &Path) -> std::io::Result<()> {
    let copy = installed.with_extension(format!("so.{}.tmp", std::process::id()));
    fs::copy(built, &copy)
        .and_then(|_| fs::rename(&copy, installed))
        .inspect_err(|_| _ = fs::remove_file(&copy))
}

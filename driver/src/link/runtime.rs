//! Supplies the runtime to a link, so that a process has one registry however many of its parts hold kernels.
//!
//! An executable holds the runtime and exports its entry points. A shared library only refers to them: it
//! finds the executable's if there are any, and otherwise those of the one `libchevronrt.so` in the process.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{LINKER, SYSTEM_LIBRARIES, changed, compiler_path, run_linker};
use crate::failure::Failure;
use crate::scratch::Scratch;

use crate::output;

const OBJECT: &[u8] = include_bytes!(env!("RUNTIME_OBJECT"));
const PREFIXES: &str = env!("RUNTIME_PREFIXES");
pub const SHARED_NAME: &str = "libchevronrt.so";

/// Returns the linker's arguments.
pub fn for_executable(scratch: &Scratch, names_compiler: bool) -> Result<Vec<OsString>, Failure> {
    let exports = PREFIXES.split(' ').map(|prefix| format!("-Wl,--export-dynamic-symbol={prefix}*").into());
    Ok(exports.chain([write_object(scratch, names_compiler)?.into()]).collect())
}

/// Puts the shared runtime beside `output`, and returns the linker's arguments.
pub fn for_shared_library(library: &Path, scratch: &Scratch) -> Result<Vec<OsString>, Failure> {
    let built = scratch.join(SHARED_NAME);
    let mut linker = Command::new(LINKER);
    linker.args(["-shared", &format!("-Wl,-soname={SHARED_NAME}")]);
    // The runtime's threads and signal handlers outlive any library that uses it.
    linker.arg("-Wl,-z,nodelete").arg("-o").arg(&built).arg(write_object(scratch, true)?);
    run_linker(linker.args(SYSTEM_LIBRARIES))?;

    let installed = library.with_file_name(SHARED_NAME);
    output::replace(&installed, |file| {
        fs::copy(&built, file).map(drop).map_err(|error| output::cannot_write(&installed, &error))
    })?;
    Ok(vec!["-Wl,-rpath=$ORIGIN".into(), built.into()])
}

/// Writes the runtime as a static library, for a link that another compiler runs. No one there can tell which release
/// an object was compiled for, so the symbols whose meaning depends on that are left out.
pub fn archive(library: &Path) -> Result<(), Failure> {
    let scratch = Scratch::new()?;
    let object = write_object(&scratch, true)?;
    let mut copier = Command::new("objcopy");
    copier.args(changed::symbols().map(|symbol| format!("--localize-symbol={symbol}"))).arg(&object);
    super::run(&mut copier, "object copier", "install binutils")?;
    output::replace(library, |file| super::archive(&[object], file))
}

fn write_object(scratch: &Scratch, names_compiler: bool) -> Result<PathBuf, Failure> {
    let file = scratch.join("chevronc-runtime.o");
    let mut object = Cow::from(OBJECT);
    if names_compiler {
        compiler_path::write_into(object.to_mut());
    }
    output::write_in_place(&file, &object).map(|()| file)
}

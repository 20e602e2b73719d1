//! Supplies the runtime to a link, so that a process has one registry however many of its parts hold kernels.
//!
//! An executable holds the runtime and exports its entry points. A shared library only refers to them: it
//! finds the executable's if there are any, and otherwise those of the one `libchevronrt.so` in the process.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use chevronc_cir::Dialect;
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectKind, ObjectSection, ReadCache};

use super::{LINKER, SYSTEM_LIBRARIES, run_linker};
use crate::failure::Failure;
use crate::scratch::Scratch;
use crate::target::Runtime;
use crate::{image, output};

const OBJECT: &[u8] = include_bytes!(env!("RUNTIME_OBJECT"));
const PREFIXES: &str = env!("RUNTIME_PREFIXES");
const SHARED_NAME: &str = "libchevronrt.so";

/// A vendor's runtime, if one of these objects has an image in that vendor's container. Archives are not opened.
pub fn wanted_by(files: &[PathBuf]) -> Option<Runtime> {
    files.iter().find_map(|file| {
        let file = ReadCache::new(File::open(file).ok()?);
        let object = ElfFile64::<LittleEndian, _>::parse(&file)
            .ok()
            .filter(|elf| elf.kind() == ObjectKind::Relocatable)?;
        [(".nv_fatbin", Dialect::Cuda), (".hip_fatbin", Dialect::Hip)].into_iter().find_map(
            |(section, dialect)| {
                image::is_container(object.section_by_name(section)?.data().ok()?)
                    .then_some(Runtime::Vendor(dialect))
            },
        )
    })
}

/// Returns the linker's arguments.
pub fn for_executable(scratch: &Scratch) -> Result<Vec<OsString>, Failure> {
    let exports = PREFIXES.split(' ').map(|prefix| format!("-Wl,--export-dynamic-symbol={prefix}*").into());
    Ok(exports.chain([write_object(scratch)?.into()]).collect())
}

/// Puts the shared runtime beside `output`, and returns the linker's arguments.
pub fn for_shared_library(library: &Path, scratch: &Scratch) -> Result<Vec<OsString>, Failure> {
    let built = scratch.join(SHARED_NAME);
    let mut linker = Command::new(LINKER);
    linker.args(["-shared", &format!("-Wl,-soname={SHARED_NAME}")]);
    // The runtime's threads and signal handlers outlive any library that uses it.
    linker.arg("-Wl,-z,nodelete").arg("-o").arg(&built).arg(write_object(scratch)?);
    run_linker(linker.args(SYSTEM_LIBRARIES))?;

    let installed = library.with_file_name(SHARED_NAME);
    output::replace(&installed, |file| {
        std::fs::copy(&built, file).map(drop).map_err(|error| output::cannot_write(&installed, &error))
    })?;
    Ok(vec!["-Wl,-rpath=$ORIGIN".into(), built.into()])
}

fn write_object(scratch: &Scratch) -> Result<PathBuf, Failure> {
    let file = scratch.join("chevronc-runtime.o");
    output::write_in_place(&file, OBJECT).map(|()| file)
}

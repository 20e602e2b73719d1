//! Tells which release of CUDA or ROCm is installed, without starting a process.
//!
//! The runtime library decides, since it is what a program's calls must suit. Its real name holds the release, as in
//! `libcudart.so.13.2.51`. A copy that has lost that name still has the major version in its `SONAME`.

use std::fs::File;
use std::path::{Path, PathBuf};

use chevronc_cir::{Dialect, SdkVersion};
use object::elf::{DT_SONAME, FileHeader64};
use object::read::elf::{Dyn, FileHeader};
use object::{LittleEndian, ReadCache};

use super::toolkit;
use crate::flags::ImageFlags;

/// The release of the runtime that a link would take, if there is one. `folders` are those of `-L`.
pub fn installed(dialect: Dialect, flags: &ImageFlags, folders: &[PathBuf]) -> Option<SdkVersion> {
    of_library(&toolkit::find_vendor_runtime(dialect, flags, folders).ok()?)
}

pub fn of_library(library: &Path) -> Option<SdkVersion> {
    let file = library.canonicalize().ok()?;
    in_name(&file.file_name()?.to_string_lossy()).or_else(|| in_name(&soname(&file)?))
}

fn in_name(name: &str) -> Option<SdkVersion> {
    name.split_once(".so.")?.1.parse().ok()
}

fn soname(library: &Path) -> Option<String> {
    let file = &ReadCache::new(File::open(library).ok()?);
    let sections = FileHeader64::<LittleEndian>::parse(file).ok()?.sections(LittleEndian, file).ok()?;
    let (entries, strings) = sections.dynamic(LittleEndian, file).ok()??;
    let strings = sections.strings(LittleEndian, file, strings).ok()?;
    let entry = entries.iter().find(|entry| entry.tag32(LittleEndian) == DT_SONAME.try_into().ok())?;
    Some(String::from_utf8_lossy(entry.string(LittleEndian, strings).ok()?).into_owned())
}

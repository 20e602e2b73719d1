//! Chooses the folder and the size of the cache of system headers, from the environment.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::{env, fs};

use chevronc_syntax::preprocessor::HeaderCache;
use rustix::process::{Resource, getrlimit};

const FOLDER_VARIABLE: &str = "CHEVRONC_CACHE";
const SIZE_VARIABLE: &str = "CHEVRONC_CACHE_SIZE";
const DEFAULT_SIZE: usize = 256 << 20;

pub fn from_environment() -> Option<HeaderCache> {
    Some(HeaderCache { folder: folder()?, size_limit: size_limit(), build: build()? })
}

fn folder() -> Option<PathBuf> {
    let path_in = |variable| env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
    if let Some(chosen) = path_in(FOLDER_VARIABLE) {
        return (chosen.as_os_str() != "off").then_some(chosen);
    }
    let caches = path_in("XDG_CACHE_HOME").or_else(|| Some(path_in("HOME")?.join(".cache")))?;
    caches.is_absolute().then(|| caches.join("chevronc"))
}

fn size_limit() -> u64 {
    // To write past a limit on the size of files would end the process.
    if getrlimit(Resource::Fsize).current.is_some() {
        return 0;
    }
    let chosen = env::var(SIZE_VARIABLE).ok().and_then(|size| chevronc_runtime::parse_size(&size).ok());
    chosen.unwrap_or(DEFAULT_SIZE) as u64
}

/// A version would not do: it stays the same while the compiler or a bundled header is being worked on.
fn build() -> Option<String> {
    let program = fs::metadata("/proc/self/exe").ok()?;
    Some(format!("{} {} {}.{}", program.ino(), program.len(), program.mtime(), program.mtime_nsec()))
}

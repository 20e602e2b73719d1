//! Finds what a program in memory calls and does not define: our runtime, and the system's C and C++ libraries.

#![allow(unsafe_code)]

use std::collections::HashMap;
use std::ffi::{CString, c_int};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use chevronc_syntax::preprocessor::CxxLibrary;

use crate::link::ATOMIC_LIBRARY;
use crate::settings::Settings;

/// Tells the C library whose destructors are being registered. Only its address matters.
static PROGRAM_HANDLE: u8 = 0;

unsafe extern "C" {
    fn at_quick_exit(handler: extern "C" fn()) -> c_int;
}

pub struct Libraries {
    ours: HashMap<&'static str, usize>,
    cxx: PathBuf,
}

impl Libraries {
    pub fn new(settings: &Settings) -> Self {
        // glibc keeps these in an archive for the linker, where `dlsym` cannot see them.
        let from_linker = [
            ("atexit", libc::atexit as *const () as usize),
            ("at_quick_exit", at_quick_exit as *const () as usize),
            ("pthread_atfork", libc::pthread_atfork as *const () as usize),
            ("__dso_handle", &raw const PROGRAM_HANDLE as usize),
        ];
        let cxx = settings.own_cxx_library().unwrap_or(CxxLibrary::SHARED_NAME.into());
        Self { ours: chevronc_runtime::symbols().chain(from_linker).collect(), cxx }
    }

    /// Loading a library takes a millisecond or two, which a program that does not need it is spared.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.ours.get(name).copied().or_else(|| in_process(name)).or_else(|| {
            load(if name.starts_with("__atomic_") { ATOMIC_LIBRARY.into() } else { self.cxx.clone() });
            in_process(name)
        })
    }
}

/// If the library is missing, its functions are reported as undefined.
fn load(library: PathBuf) {
    let Ok(name) = CString::new(library.into_os_string().into_vec()) else { return };
    // SAFETY: the name is a C string.
    unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_LAZY | libc::RTLD_GLOBAL) };
}

pub fn in_process(name: &str) -> Option<usize> {
    let name = CString::new(name).ok()?;
    // SAFETY: the name is a C string.
    let address = unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) };
    (!address.is_null()).then(|| address.expose_provenance())
}

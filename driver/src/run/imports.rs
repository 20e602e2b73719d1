//! Finds what a program in memory calls and does not define: our runtime, and the system's C and C++ libraries.

#![allow(unsafe_code)]

use std::collections::HashMap;
use std::ffi::{CString, c_int};

/// Tells the C library whose destructors are being registered. Only its address matters.
static PROGRAM_HANDLE: u8 = 0;

unsafe extern "C" {
    fn at_quick_exit(handler: extern "C" fn()) -> c_int;
}

pub struct Libraries {
    ours: HashMap<&'static str, usize>,
    has_loaded_others: bool,
}

impl Libraries {
    pub fn new() -> Self {
        // glibc keeps these in an archive for the linker, where `dlsym` cannot see them.
        let from_linker = [
            ("atexit", libc::atexit as *const () as usize),
            ("at_quick_exit", at_quick_exit as *const () as usize),
            ("pthread_atfork", libc::pthread_atfork as *const () as usize),
            ("__dso_handle", &raw const PROGRAM_HANDLE as usize),
        ];
        Self { ours: chevronc_runtime::symbols().chain(from_linker).collect(), has_loaded_others: false }
    }

    pub fn find(&mut self, name: &str) -> Option<usize> {
        self.ours.get(name).copied().or_else(|| in_process(name)).or_else(|| {
            self.load_others();
            in_process(name)
        })
    }

    /// Loading takes a millisecond or two, which most programs are spared.
    fn load_others(&mut self) {
        if !std::mem::replace(&mut self.has_loaded_others, true) {
            for library in [c"libstdc++.so.6", c"libmvec.so.1"] {
                // SAFETY: the name is a C string. If the library is missing, its functions are reported as undefined.
                unsafe { libc::dlopen(library.as_ptr(), libc::RTLD_LAZY | libc::RTLD_GLOBAL) };
            }
        }
    }
}

pub fn in_process(name: &str) -> Option<usize> {
    let name = CString::new(name).ok()?;
    // SAFETY: the name is a C string.
    let address = unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) };
    (!address.is_null()).then(|| address.expose_provenance())
}

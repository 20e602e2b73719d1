//! Hands this process over to a program in its memory, doing what the C start-up code does for an executable.

#![allow(unsafe_code)]

use std::ffi::{CString, OsString, c_char, c_int};
use std::mem::transmute;
use std::os::unix::ffi::OsStringExt;
use std::ptr;

use chevronc_runtime::Settings;

use super::uncaught::{self, call_outermost};

unsafe extern "C" {
    static mut environ: *mut *mut c_char;
}

/// The addresses of a compiled program's entry points.
pub struct Loaded {
    pub main: usize,
    /// In the order in which they run.
    pub constructors: Vec<usize>,
    /// In the opposite order.
    pub destructors: Vec<usize>,
}

impl Loaded {
    pub fn run(self, device: Settings, command_line: Vec<OsString>) -> ! {
        let count = command_line.len() as c_int;
        let as_c_string =
            |word: OsString| CString::new(word.into_vec()).expect("it came as a C string").into_raw();
        let words = command_line.into_iter().map(as_c_string).chain([ptr::null_mut()]);
        let words = words.collect::<Vec<_>>().leak().as_mut_ptr();
        // Rust's start-up code ignores or catches these, and a C program expects to die of them.
        for signal in [libc::SIGPIPE, libc::SIGSEGV, libc::SIGBUS] {
            // SAFETY: the default action is valid for any signal.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        chevronc_runtime::start(device);
        chevronc_runtime::use_own_compiler();
        uncaught::keep_output();

        // SAFETY: each address is that of a function which was compiled to be called in this way. What the
        // program then does is its own affair, and nothing of ours runs afterwards but the runtime.
        unsafe {
            for destructor in self.destructors {
                libc::atexit(transmute::<usize, extern "C" fn()>(destructor));
            }
            for constructor in self.constructors {
                // glibc gives a constructor the arguments of `main`.
                call_outermost(count, words, environ, constructor);
            }
            let status = call_outermost(count, words, environ, self.main);
            call_outermost(status, words, environ, libc::exit as *const () as usize);
        }
        unreachable!("`exit` does not return")
    }
}

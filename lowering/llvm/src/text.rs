//! Prints LLVM IR.
//!
//! LLVM buffers what it prints to a file, and not what it prints to a string, which takes twice as long. So the
//! text passes through a file that lives in memory.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::Read;
use std::os::fd::FromRawFd;

use inkwell::module::Module;

pub fn print(module: &Module) -> Vec<u8> {
    // A sandbox may have no `/proc`.
    through_file(module).unwrap_or_else(|| module.print_to_string().to_bytes().to_vec())
}

fn through_file(module: &Module) -> Option<Vec<u8>> {
    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"LLVM IR".as_ptr(), libc::MFD_CLOEXEC) };
    // SAFETY: the descriptor is open, and nothing else owns it.
    let mut file = (descriptor >= 0).then(|| unsafe { File::from_raw_fd(descriptor) })?;
    module.print_to_file(format!("/proc/self/fd/{descriptor}")).ok()?;
    let mut text = Vec::new();
    file.read_to_end(&mut text).ok()?;
    Some(text)
}

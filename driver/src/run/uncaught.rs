//! What happens to an exception that a program in memory does not catch.

#![allow(unsafe_code)]

use std::arch::naked_asm;
use std::ffi::{c_char, c_int};
use std::mem::transmute;
use std::ptr;
use std::sync::OnceLock;

use super::imports::in_process;

type TerminateHandler = unsafe extern "C" fn();

/// The C++ library's own, which names the exception and aborts.
static DEFAULT_HANDLER: OnceLock<TerminateHandler> = OnceLock::new();

/// Calls `function` from a frame that claims to be the stack's first, as `_start` does. The search for a
/// handler ends there, short of this process's own frames, which would take the exception for a panic.
///
/// # Safety
/// `function` must be the address of a C function that takes these arguments, or the first few.
#[unsafe(naked)]
pub unsafe extern "C" fn call_outermost(
    number: c_int,
    arguments: *mut *mut c_char,
    environment: *mut *mut c_char,
    function: usize,
) -> c_int {
    naked_asm!(
        ".cfi_startproc",
        ".cfi_undefined rip",
        "push rax",
        "call rcx",
        "pop rcx",
        "ret",
        ".cfi_endproc"
    )
}

/// Has `std::terminate` write out what the program has printed, if the program uses the C++ library.
pub fn keep_output() {
    unsafe extern "C" fn flush_and_terminate() {
        // SAFETY: null stands for all streams, and the handler is the library's own.
        unsafe {
            libc::fflush(ptr::null_mut());
            DEFAULT_HANDLER.get().inspect(|handler| handler());
        }
    }

    let Some(set_terminate) = in_process("_ZSt13set_terminatePFvvE") else { return };
    // SAFETY: the name spells out this type.
    let set_terminate: extern "C" fn(TerminateHandler) -> TerminateHandler =
        unsafe { transmute(set_terminate) };
    DEFAULT_HANDLER.get_or_init(|| set_terminate(flush_and_terminate));
}

//! Starts LLVM on first use, and is the only source of a [`Context`].
//!
//! LLVM's static constructors cost more than the rest of a small compile, so the driver's linker script gathers
//! them in two sections instead of running them before `main`: those that building and printing IR needs, and those
//! of the passes and targets. They set the defaults of LLVM's options, and so must run before the code that they
//! belong to.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};
use std::sync::{Once, OnceLock};
use std::thread;

use inkwell::context::Context;
use inkwell::support::error_handling::install_fatal_error_handler;

use crate::{Format, Optimization};

type Constructor = extern "C" fn();

/// These make the sections exist in binaries linked without the script, which start LLVM the usual way.
#[used]
#[unsafe(link_section = "llvm_core_constructors")]
static CORE_ANCHOR: Constructor = do_nothing;
#[used]
#[unsafe(link_section = "llvm_constructors")]
static ANCHOR: Constructor = do_nothing;

extern "C" fn do_nothing() {}

unsafe extern "C" {
    static __start_llvm_core_constructors: Constructor;
    static __stop_llvm_core_constructors: Constructor;
    static __start_llvm_constructors: Constructor;
    static __stop_llvm_constructors: Constructor;
}

/// Starts LLVM while the caller goes on with the front end, if this output needs enough of it.
pub fn start_in_background(format: Format, optimization: Optimization) {
    if !is_only_printed(format, optimization) {
        // If there is no thread to be had, LLVM starts when it is needed.
        let _ = thread::Builder::new().spawn(start);
    }
}

static FATAL_ERROR_HANDLER: OnceLock<fn(&str) -> !> = OnceLock::new();

/// Says what to do with the reason for an error after which LLVM cannot go on.
pub fn on_fatal_error(handler: fn(&str) -> !) {
    FATAL_ERROR_HANDLER.get_or_init(|| handler);
}

extern "C" fn handle_fatal_error(reason: *const c_char) {
    // SAFETY: LLVM passes a C string.
    let reason = unsafe { CStr::from_ptr(reason) }.to_string_lossy();
    if let Some(handler) = FATAL_ERROR_HANDLER.get() {
        handler(&reason);
    }
}

pub(crate) fn is_only_printed(format: Format, optimization: Optimization) -> bool {
    format == Format::Text && optimization == Optimization::O0
}

pub(crate) fn new_context() -> Context {
    start();
    Context::create()
}

/// For IR that no pass and no target will see.
pub(crate) fn context_for_printing() -> Context {
    start_core();
    Context::create()
}

fn start_core() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        construct(&raw const __start_llvm_core_constructors, &raw const __stop_llvm_core_constructors);
    });
}

fn start() {
    static STARTED: Once = Once::new();
    start_core();
    STARTED.call_once(|| {
        construct(&raw const __start_llvm_constructors, &raw const __stop_llvm_constructors);
        if FATAL_ERROR_HANDLER.get().is_some() {
            // SAFETY: no other thread is in LLVM's passes before they have started.
            unsafe { install_fatal_error_handler(handle_fatal_error) };
        }
    });
}

fn construct(mut next: *const Constructor, end: *const Constructor) {
    while next < end {
        // SAFETY: the linker fills the space between a section's two symbols with pointers to constructors.
        let constructor = unsafe { next.read_volatile() };
        constructor();
        next = next.wrapping_add(1);
    }
}

//! Starts LLVM on first use, and is the only source of a [`Context`].
//!
//! LLVM's static constructors cost more than the rest of a small compile, so the driver's linker script
//! gathers them in the `llvm_constructors` section instead of running them before `main`. They set the
//! defaults of LLVM's options, and so must run before any other call into it.

#![allow(unsafe_code)]

use std::sync::Once;

use inkwell::context::Context;

type Constructor = extern "C" fn();

/// Makes the section exist in binaries linked without the script, which start LLVM the usual way.
#[used]
#[unsafe(link_section = "llvm_constructors")]
static ANCHOR: Constructor = do_nothing;

extern "C" fn do_nothing() {}

unsafe extern "C" {
    static __start_llvm_constructors: Constructor;
    static __stop_llvm_constructors: Constructor;
}

/// Starts LLVM if it has not started. Calling this on another thread hides its cost behind the front end.
pub fn start() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let mut next = &raw const __start_llvm_constructors;
        while next < &raw const __stop_llvm_constructors {
            // SAFETY: the linker fills the space between its two symbols with pointers to constructors.
            let constructor = unsafe { next.read_volatile() };
            constructor();
            next = next.wrapping_add(1);
        }
    });
}

pub(crate) fn new_context() -> Context {
    start();
    Context::create()
}

//! The compiler's heap: mimalloc, for our code and for LLVM's.
//!
//! It asks for huge pages, which spare a small compile most of its page faults. It also keeps the compiler's freed
//! memory out of `malloc`, which a program under `run` shares: programs that read what `malloc` gives them work by
//! luck in a process of their own, where it is zero.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::ffi::{c_int, c_long};

use libmimalloc_sys::{
    mi_free, mi_malloc, mi_malloc_aligned, mi_realloc, mi_realloc_aligned, mi_zalloc_aligned,
};

/// Every block has this alignment. Asking for it by name would take a slower path.
const WORD: usize = size_of::<usize>();

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

// SAFETY: mimalloc keeps the promises of `malloc`, and is asked for any alignment that it would not give anyway.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: any size is valid, and a layout's alignment is a power of two.
        unsafe {
            match layout.align() {
                ..=WORD => mi_malloc(layout.size()).cast(),
                align => mi_malloc_aligned(layout.size(), align).cast(),
            }
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe { mi_zalloc_aligned(layout.size(), layout.align()).cast() }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller got the block from this heap.
        unsafe {
            match layout.align() {
                ..=WORD => mi_realloc(block.cast(), size).cast(),
                align => mi_realloc_aligned(block.cast(), size, align).cast(),
            }
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: as above.
        unsafe { mi_free(block.cast()) }
    }
}

/// Replaces C++'s `new` and `delete` within this binary, so that LLVM reuses what the front end has freed. The
/// other forms of the two call these, and a program under `run` gets those of the system's library.
mod cxx {
    use std::ffi::c_void;

    unsafe extern "C" {
        fn mi_new(size: usize) -> *mut c_void;
        fn mi_new_aligned(size: usize, align: usize) -> *mut c_void;
    }

    #[unsafe(export_name = "_Znwm")]
    extern "C" fn new(size: usize) -> *mut c_void {
        // SAFETY: any size is valid.
        unsafe { mi_new(size) }
    }

    #[unsafe(export_name = "_ZnwmSt11align_val_t")]
    unsafe extern "C" fn new_aligned(size: usize, align: usize) -> *mut c_void {
        // SAFETY: C++ passes a power of two.
        unsafe { mi_new_aligned(size, align) }
    }

    #[unsafe(export_name = "_ZdlPv")]
    unsafe extern "C" fn delete(block: *mut c_void) {
        // SAFETY: C++ deletes only what `new` gave it.
        unsafe { super::mi_free(block) }
    }

    #[unsafe(export_name = "_ZdlPvSt11align_val_t")]
    unsafe extern "C" fn delete_aligned(block: *mut c_void, _align: usize) {
        // SAFETY: as above.
        unsafe { super::mi_free(block) }
    }
}

/// By default, mimalloc hands freed pages back so soon that the next phase has to fault them in again.
pub fn keep_freed_pages() {
    const PURGE_DELAY: c_int = 15;
    const MILLISECONDS: c_long = 100;
    unsafe extern "C" {
        safe fn mi_option_set_default(option: c_int, value: c_long);
    }
    mi_option_set_default(PURGE_DELAY, MILLISECONDS);
}

/// Takes what the C library has freed, such as the buffers of `opendir`, so that a program under `run` gets fresh memory.
pub fn retire_freed_blocks() {
    const BLOCK: usize = 1024;
    // SAFETY: the one only reads the allocator's counts, and the other takes any size.
    unsafe {
        for _ in 0..libc::mallinfo2().fordblks / BLOCK {
            std::hint::black_box(libc::malloc(BLOCK));
        }
    }
}

/// Ends the process, and leaves its memory to the system. LLVM's and mimalloc's exit handlers would return it
/// piece by piece.
pub fn exit(status: u8) -> ! {
    // SAFETY: nothing waits in a buffer, since each write is flushed.
    unsafe { libc::_exit(status.into()) }
}

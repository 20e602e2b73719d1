//! A small launch takes no memory from the heap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::*;

struct Counting;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn only_the_first_small_launch_allocates() {
    let handle = register(idle, facts());
    let allocations = || {
        let before = ALLOCATIONS.get();
        assert_eq!(launch(handle, [1, 1, 1], [32, 1, 1], 0, ptr::null_mut()), 0);
        ALLOCATIONS.get() - before
    };
    assert_ne!(allocations(), 0);
    assert_eq!(allocations(), 0);
}

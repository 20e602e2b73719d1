//! Threads with room for the front end's recursion over deeply nested code.

use std::panic;
use std::thread::{self, Scope, ScopedJoinHandle};

/// Only the pages that are touched cost memory.
const STACK_SIZE: usize = 256 << 20;

pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> ScopedJoinHandle<'scope, T> {
    let builder = thread::Builder::new().stack_size(STACK_SIZE);
    builder.spawn_scoped(scope, work).expect("the system should allow one more thread")
}

/// Waits for a thread. If it panicked, which it has already reported, so does this one.
pub fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
}

/// A thread for this would cost a twentieth of a small compile.
pub fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(STACK_SIZE, work)
}

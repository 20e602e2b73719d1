//! The bookkeeping of `--check`, which finds what would go wrong on a GPU. It is off until checked code starts it.
//!
//! Checked kernels run one at a time on one thread, so a single counter, the *tick*, dates every access.
//!
//! - [`objects`] knows every allocation and variable, and the [`shadow`] of each remembers who last touched what.
//! - [`timeline`] orders launches, copies and the host; [`order`] orders the threads of a launch.
//! - [`kernel`], [`bounds`], [`races`] and [`waits`] judge device code; [`host`], [`heap`] and [`copies`] judge the host.
//! - [`report`] words and counts what they find.

mod bounds;
pub mod copies;
pub mod heap;
pub mod host;
pub mod kernel;
mod objects;
mod order;
mod races;
mod report;
mod shadow;
mod site;
mod timeline;
pub mod waits;

use std::cell::Cell;
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};

use crate::{lock, settings};

/// Grows whenever the order between accesses may change.
type Tick = u64;

#[derive(Default)]
struct Checker {
    objects: objects::Objects,
    timeline: timeline::Timeline,
    sites: site::Sites,
    /// The launch that is running.
    grid: kernel::Grid,
    /// The launches that have failed since the program last asked for an error.
    unread_failures: Vec<(site::Site, crate::error::Error)>,
    has_failed_launch: bool,
}

static IS_ON: AtomicBool = AtomicBool::new(false);
static CHECKER: LazyLock<Mutex<Checker>> = LazyLock::new(Mutex::default);

thread_local! {
    /// The checker, while this thread holds its lock for a whole launch.
    static LENT: Cell<*mut Checker> = const { Cell::new(ptr::null_mut()) };
}

pub fn start() {
    report::write_json_to(settings::current().json.as_deref());
    IS_ON.store(true, Ordering::Relaxed);
}

pub fn is_on() -> bool {
    IS_ON.load(Ordering::Relaxed)
}

/// Reports what only the program's end shows, and sums up. Returns whether any error was found.
pub fn finish() -> bool {
    when_on(Checker::report_loose_ends);
    sum_up()
}

/// As [`finish`], for a program that is being cut short.
pub fn sum_up() -> bool {
    is_on() && report::sum_up()
}

#[inline]
#[allow(unsafe_code)]
fn with<T>(work: impl FnOnce(&mut Checker) -> T) -> T {
    let mut guard;
    // SAFETY: the lender does not use the checker until it takes it back, and no `work` calls `with`.
    let checker = match unsafe { LENT.get().as_mut() } {
        Some(checker) => checker,
        None => {
            guard = lock(&CHECKER);
            &mut *guard
        }
    };
    work(checker)
}

fn when_on(work: impl FnOnce(&mut Checker)) {
    if is_on() {
        with(work);
    }
}

/// Keeps the checker on this thread, so that the accesses of a kernel take no lock.
fn holding(work: impl FnOnce()) {
    let mut checker = lock(&CHECKER);
    LENT.set(&raw mut *checker);
    work();
    LENT.set(ptr::null_mut());
}

//! Tells the user why a program cannot go on: a crash, a failed assertion, a deadlock or a time-out.
//!
//! A report comes after everything that the program has printed, and names the kernel, block and thread.

use std::ffi::CStr;
use std::fmt::{self, Arguments, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::{Kernel, output};
use crate::platform::{self, Crash};
use crate::{check, cpu, device, lock, registry};

/// The exit status of a program in which a kernel went wrong.
pub const FAULT_STATUS: i32 = 70;
/// The exit status of a program that ran out of time, as `timeout` has it.
pub const TIMEOUT_STATUS: i32 = 124;
const WRONG_CALL_STATUS: i32 = 2;

/// Held while reporting, so that blocks which fail together give one report.
static REPORTING: Mutex<()> = Mutex::new(());
static HAS_FAILED_ASSERTION: AtomicBool = AtomicBool::new(false);

/// Arranges for crashes, the time-out and the program's exit to come here.
pub fn watch(timeout: Option<Duration>) {
    platform::catch_crashes();
    platform::at_exit(on_exit);
    if let Some(timeout) = timeout {
        let started = thread::Builder::new().spawn(move || {
            thread::sleep(timeout);
            time_out(timeout)
        });
        if let Err(error) = started {
            wrong_call(&format!("cannot start the timer for the time-out: {error}"));
        }
    }
}

extern "C" fn on_exit() {
    output::deliver();
    // A program that has been told of a failed assertion chooses its own status, as it does with a GPU.
    let fails_check = check::is_on() && HAS_FAILED_ASSERTION.load(Ordering::Relaxed);
    if check::finish() || fails_check || device::has_untold_failure() {
        platform::change_exit_status(FAULT_STATUS);
    }
}

pub fn wrong_call(message: &str) -> ! {
    end(WRONG_CALL_STATUS, format_args!("{message}"))
}

/// Ends the program for something that the current thread of a kernel did.
pub fn fault(message: Arguments) -> ! {
    end(FAULT_STATUS, format_args!("{Culprit}{message}"))
}

/// Returns if the crash is the host's, with its output saved.
pub fn crash(crash: Crash) {
    if cpu::with_current(|_, _, _| ()).is_none() {
        return output::rescue();
    }
    match cpu::companions() {
        0 => fault(format_args!("{crash}")),
        others => fault(format_args!(
            "{crash} (in this thread or one of the next {others}; -fno-vectorize tells which)"
        )),
    }
}

/// The program goes on, as it does with a GPU, and finds that the device has failed.
pub fn failed_assertion(condition: &CStr, file: &CStr, line: u32) {
    failed_assertion_in(&Culprit, condition, file, line);
}

pub fn failed_assertion_in(culprit: &dyn fmt::Display, condition: &CStr, file: &CStr, line: u32) {
    if device::fail_assertion() {
        HAS_FAILED_ASSERTION.store(true, Ordering::Relaxed);
        let _alone = lock(&REPORTING);
        output::deliver();
        platform::flush_output();
        let (condition, file) = (condition.to_string_lossy(), file.to_string_lossy());
        say(format_args!("{culprit}assertion '{condition}' failed at {file}:{line}"));
    }
}

fn time_out(timeout: Duration) -> ! {
    let running: Vec<_> =
        registry::running_kernels().iter().map(|kernel| format!("kernel '{}'", kernel.name())).collect();
    let running = if running.is_empty() { "host code".to_owned() } else { running.join(" and ") };
    end(TIMEOUT_STATUS, format_args!("timed out after {timeout:?} in {running}"))
}

fn end(status: i32, message: Arguments) -> ! {
    let _alone = lock(&REPORTING);
    output::rescue();
    say(message);
    check::sum_up();
    platform::exit_now(status)
}

pub fn say(message: Arguments) {
    struct StandardError;

    impl Write for StandardError {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            platform::write_error(text.as_bytes());
            Ok(())
        }
    }

    let _ = writeln!(StandardError, "chevronc: error: {message}");
}

/// Names the kernel, block and thread that the current thread is running.
struct Culprit;

impl fmt::Display for Culprit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let written =
            cpu::with_current(|kernel, block, thread| Thread { kernel, block, thread }.fmt(formatter));
        written.unwrap_or(Ok(()))
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Crash::BadAddress(address) => write!(formatter, "illegal memory access at address {address:#x}"),
            Crash::Arithmetic => formatter.write_str("integer division by zero, or one that overflows"),
            Crash::Trap => formatter.write_str("reached a trap"),
        }
    }
}

/// Opens a message about one thread of a kernel.
pub struct Thread<'a> {
    pub kernel: &'a Kernel,
    pub block: [u32; 3],
    pub thread: [u32; 3],
}

impl fmt::Display for Thread<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [block, thread] = [self.block, self.thread].map(<(u32, u32, u32)>::from);
        write!(formatter, "in kernel '{}', block {block:?}, thread {thread:?}: ", self.kernel.name())
    }
}

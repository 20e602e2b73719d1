//! Temporary folders that are removed even if the command is interrupted.
//!
//! While one exists, a signal that would end the process is only noted. The work in a folder is short, or is done by
//! a tool that Ctrl-C ends too. When the last folder has gone, the signal is raised again.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicI32, Ordering};
use std::{env, io};

use tempfile::TempDir;

use crate::failure::{Failure, reason};

const SIGNALS: [c_int; 5] = [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGXFSZ];

/// How many folders exist, and what each signal did before the first was made.
static DEFERRALS: Mutex<(usize, [libc::sighandler_t; SIGNALS.len()])> = Mutex::new((0, [libc::SIG_DFL; _]));
static NOTED_SIGNAL: AtomicI32 = AtomicI32::new(0);

pub struct Scratch {
    // Fields are dropped in order, so the folder goes first.
    folder: TempDir,
    _deferral: Deferral,
}

impl Scratch {
    pub fn new() -> Result<Self, Failure> {
        Self::inside(&env::temp_dir())
            .map_err(|error| Failure::error(format!("cannot make a temporary folder: {}", reason(&error))))
    }

    pub fn inside(parent: &Path) -> io::Result<Self> {
        // Otherwise threads that take turns could put the signal off for ever.
        if NOTED_SIGNAL.load(Ordering::Relaxed) != 0 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let deferral = Deferral::begin();
        Ok(Self { folder: TempDir::with_prefix_in(".chevronc-", parent)?, _deferral: deferral })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path().join(name)
    }
}

struct Deferral;

impl Deferral {
    fn begin() -> Self {
        let (count, earlier) = &mut *DEFERRALS.lock().expect("nothing panics under this lock");
        if *count == 0 {
            for (signal, earlier) in SIGNALS.into_iter().zip(earlier) {
                *earlier = set_action(signal, note as extern "C" fn(c_int) as libc::sighandler_t);
                // As under `nohup`. The tools that we start must go on ignoring it too.
                if *earlier == libc::SIG_IGN {
                    set_action(signal, libc::SIG_IGN);
                }
            }
        }
        *count += 1;
        Self
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let (count, earlier) = &mut *DEFERRALS.lock().expect("nothing panics under this lock");
        *count -= 1;
        if *count > 0 {
            return;
        }
        for (signal, &mut earlier) in SIGNALS.into_iter().zip(earlier) {
            set_action(signal, earlier);
        }
        if let signal @ 1.. = NOTED_SIGNAL.swap(0, Ordering::Relaxed) {
            // SAFETY: `raise` takes any signal's number.
            unsafe { libc::raise(signal) };
        }
    }
}

extern "C" fn note(signal: c_int) {
    NOTED_SIGNAL.store(signal, Ordering::Relaxed);
}

/// Returns the earlier action.
fn set_action(signal: c_int, action: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: the action is one that the signal had, or `note`, which only stores to an atomic.
    unsafe { libc::signal(signal, action) }
}

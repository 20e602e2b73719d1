//! What code that is compiled for `--check` tells the runtime about itself.

use std::ffi::c_char;
use std::sync::atomic::AtomicU32;

/// A place in the user's source. Code in system headers passes null, and is blamed on the line that called it.
#[repr(C)]
pub struct Site {
    pub file: *const c_char,
    /// The source line.
    pub text: *const c_char,
    /// The symbol of the variable that is declared here, or the name of the one that a call is given first.
    pub subject: *const c_char,
    pub line: u32,
    pub column: u32,
    /// For the runtime, and zero at first: its number for the site, and for the object that the site last touched.
    pub number: AtomicU32,
    pub recent: AtomicU32,
}

// SAFETY: the pointers lead to constants.
#[allow(unsafe_code)]
unsafe impl Sync for Site {}

#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Read,
    Write,
    /// An atomic read and write.
    Update,
}

#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Plain,
    Volatile,
    /// Also a `volatile` read in a loop that may be waiting for another thread.
    Atomic,
    CompareAndSwap,
}

/// How an operation touches memory. It is passed in one register.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    pub action: Action,
    pub strength: Strength,
    pub alignment_log2: u8,
    /// It takes a whole struct or a range of bytes, in which padding may be unwritten.
    pub is_aggregate: bool,
    /// The address was computed from a variable's own, rather than from a pointer that may be one past its end.
    pub is_in_variable: bool,
}

impl Manner {
    /// For a plain range of bytes.
    pub fn of_bytes(action: Action) -> Self {
        Self {
            action,
            strength: Strength::Plain,
            alignment_log2: 0,
            is_aggregate: true,
            is_in_variable: false,
        }
    }

    pub fn to_bits(self) -> u64 {
        let Manner { action, strength, alignment_log2, is_aggregate, is_in_variable } = self;
        let flags = [is_aggregate, is_in_variable].map(u8::from);
        u64::from_le_bytes([action as u8, strength as u8, alignment_log2, flags[0], flags[1], 0, 0, 0])
    }
}

/// Where a variable that device code names is kept.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Global,
    Constant,
    Shared,
    /// `extern __shared__`, which the launch gives a size.
    DynamicShared,
}

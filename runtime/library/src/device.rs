//! The devices: which one a thread has chosen, what has been set on each, and whether a kernel has failed.

pub mod model;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::context::Context;
use crate::error::{Error, Result, require};
use crate::kernel::output;
use crate::{Dialect, check, lock, memory, settings, stream};

/// The ordinal of a device that exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Device(i32);

/// The limits that both vendors have: the stack's, the printf buffer's and the heap's size.
const COMMON_LIMITS: u32 = 3;
pub const PRINTF_LIMIT: usize = 1;
pub const HEAP_LIMIT: usize = 2;

#[derive(Clone, Copy)]
pub struct Limit {
    pub value: usize,
    is_in_use: bool,
}

impl Limit {
    const fn new(value: usize) -> Self {
        Self { value, is_in_use: false }
    }

    /// A buffer keeps its size once a kernel has used it.
    pub fn set(&mut self, value: usize) -> Result {
        require(!self.is_in_use, Error::InvalidValue)?;
        self.value = value;
        Ok(())
    }
}

/// What a program can set on a device and read back. Only the heap's size changes how kernels run.
pub struct Preferences {
    pub flags: u32,
    pub cache: u32,
    pub shared_banks: u32,
    /// In the order of `cudaLimit`.
    limits: [Limit; 7],
    peers: BTreeSet<Device>,
}

impl Preferences {
    const DEFAULT: Self = Self {
        flags: 0,
        cache: 0,
        shared_banks: 1,
        limits: [
            Limit::new(1024),
            Limit::new(1 << 20),
            Limit::new(8 << 20),
            Limit::new(2),
            Limit::new(2048),
            Limit::new(64),
            Limit::new(0),
        ],
        peers: BTreeSet::new(),
    };

    pub fn limit(&mut self, dialect: Dialect, which: u32) -> Result<&mut Limit> {
        require(dialect == Dialect::Cuda || which < COMMON_LIMITS, Error::UnsupportedLimit)?;
        self.limits.get_mut(which as usize).ok_or(Error::UnsupportedLimit)
    }

    /// The size of a buffer that a kernel is about to use.
    pub fn use_limit(&mut self, which: usize) -> usize {
        self.limits[which].is_in_use = true;
        self.limits[which].value
    }
}

static PREFERENCES: Mutex<BTreeMap<Device, Preferences>> = Mutex::new(BTreeMap::new());
static ASSERTION_FAILED: AtomicBool = AtomicBool::new(false);
/// An assertion has failed, and no call has told the program so. A reset does not clear it.
static IS_FAILURE_UNTOLD: AtomicBool = AtomicBool::new(false);

thread_local! {
    static CURRENT: Cell<Device> = const { Cell::new(Device::FIRST) };
}

pub fn count() -> i32 {
    settings::current().devices.get() as i32
}

impl Device {
    pub const FIRST: Self = Self(0);

    pub fn new(ordinal: i32) -> Result<Self> {
        require((0..count()).contains(&ordinal), Error::InvalidDevice)?;
        Ok(Self(ordinal))
    }

    pub fn current() -> Self {
        CURRENT.get()
    }

    pub fn make_current(self) {
        CURRENT.set(self);
    }

    pub fn ordinal(self) -> i32 {
        self.0
    }

    pub fn preferences<T>(self, access: impl FnOnce(&mut Preferences) -> T) -> T {
        access(lock(&PREFERENCES).entry(self).or_insert(Preferences::DEFAULT))
    }

    pub fn enable_peer(self, peer: Self, flags: u32) -> Result {
        require(flags == 0, Error::InvalidValue)?;
        require(peer != self, Error::InvalidDevice)?;
        require(self.preferences(|own| own.peers.insert(peer)), Error::PeerAccessAlreadyEnabled)
    }

    pub fn disable_peer(self, peer: Self) -> Result {
        require(self.preferences(|own| own.peers.remove(&peer)), Error::PeerAccessNotEnabled)
    }

    pub fn reset(self) {
        drain();
        memory::release_all(Context::primary(self));
        stream::destroy_all(Context::primary(self));
        let mut preferences = lock(&PREFERENCES);
        preferences.remove(&self);
        preferences.values_mut().for_each(|other| _ = other.peers.remove(&self));
        ASSERTION_FAILED.store(false, Ordering::Relaxed);
    }
}

/// A device or a context has at most one way of waiting.
pub fn check_flags(flags: u32) -> Result {
    const WAYS_OF_WAITING: u32 = 0b111;
    require(flags <= 0xff && (flags & WAYS_OF_WAITING).count_ones() <= 1, Error::InvalidValue)
}

/// Waits for all work before something that it may use is taken away. The program is told nothing.
pub fn drain() {
    output::deliver();
    check::host::wait_for_device();
}

/// Nothing is ever pending, so waiting only shows what kernels have printed and whether one has failed.
pub fn synchronize() -> Result {
    output::deliver();
    report_health()
}

/// As [`synchronize`], for a call that waits for every stream of the device.
pub fn wait_for_all() -> Result {
    check::host::wait_for_device();
    synchronize()
}

pub fn require_healthy() -> Result {
    require(!ASSERTION_FAILED.load(Ordering::Relaxed), Error::Assert)
}

/// As [`require_healthy`], for an answer that goes to the program. A launch's goes only to its stub.
pub fn report_health() -> Result {
    require_healthy().inspect_err(|_| IS_FAILURE_UNTOLD.store(false, Ordering::Relaxed))
}

pub fn has_untold_failure() -> bool {
    IS_FAILURE_UNTOLD.load(Ordering::Relaxed)
}

/// Makes every later launch, copy and wait fail until a reset. Returns whether this is the first failure.
pub fn fail_assertion() -> bool {
    IS_FAILURE_UNTOLD.store(true, Ordering::Relaxed);
    !ASSERTION_FAILED.swap(true, Ordering::Relaxed)
}

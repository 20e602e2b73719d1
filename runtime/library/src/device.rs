//! The devices: which one a thread has chosen, what has been set on each, and whether a kernel has failed.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::cpu::output;
use crate::error::{Error, Result, require};
use crate::{check, lock, memory, settings, stream};

/// The ordinal of a device that exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Device(i32);

/// What a program can set on a device and read back. Only the heap's size changes how kernels run.
pub struct Preferences {
    pub flags: u32,
    pub cache: u32,
    pub shared_banks: u32,
    /// The stack's, the printf buffer's and the heap's size, in the order of `cudaLimit`.
    limits: [usize; 3],
    peers: BTreeSet<Device>,
}

impl Preferences {
    const DEFAULT: Self = Self {
        flags: 0,
        cache: 0,
        shared_banks: 1,
        limits: [1024, 1 << 20, 8 << 20],
        peers: BTreeSet::new(),
    };

    pub fn limit(&mut self, which: u32) -> Result<&mut usize> {
        self.limits.get_mut(which as usize).ok_or(Error::UnsupportedLimit)
    }

    pub fn heap_size(&self) -> usize {
        self.limits[2]
    }
}

static PREFERENCES: Mutex<BTreeMap<Device, Preferences>> = Mutex::new(BTreeMap::new());
static ASSERTION_FAILED: AtomicBool = AtomicBool::new(false);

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
        output::deliver();
        check::host::wait_for_device();
        memory::release_all(self);
        stream::destroy_all(self);
        lock(&PREFERENCES).remove(&self);
        ASSERTION_FAILED.store(false, Ordering::Relaxed);
    }
}

/// Nothing is ever pending, so waiting only shows what kernels have printed and whether one has failed.
pub fn synchronize() -> Result {
    output::deliver();
    require_healthy()
}

/// As [`synchronize`], for a call that waits for every stream of the device.
pub fn wait_for_all() -> Result {
    check::host::wait_for_device();
    synchronize()
}

pub fn require_healthy() -> Result {
    require(!ASSERTION_FAILED.load(Ordering::Relaxed), Error::Assert)
}

/// Makes every later launch, copy and wait fail until a reset. Returns whether this is the first failure.
pub fn fail_assertion() -> bool {
    !ASSERTION_FAILED.swap(true, Ordering::Relaxed)
}

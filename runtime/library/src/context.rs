//! The driver API's contexts: which one a thread has chosen, and what ends with each.
//!
//! A context owns the memory, streams, events and modules that were made while it was current. Each device has a
//! *primary* one, which the runtime API uses unless the thread has made another current on that device. The runtime
//! API only notes that it was called. The driver API catches up with that, and with `cudaSetDevice`, when it next looks.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use smallvec::SmallVec;

use crate::device::{self, Device};
use crate::error::{Error, Result, require};
use crate::{lock, memory, module, stream};

/// A handle is never used twice. Those of the primary contexts follow from the devices' ordinals.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Context(usize);

const FIRST_PRIMARY: usize = 0x1_0000;
const FIRST_CREATED: usize = 0x10_0000;
const HANDLE_SPACING: usize = 16;

#[derive(Clone, Copy)]
struct Created {
    device: Device,
    flags: u32,
}

struct Contexts {
    next: usize,
    created: BTreeMap<Context, Created>,
    /// How often each primary context has been retained and not released.
    retains: BTreeMap<Device, usize>,
}

static CONTEXTS: Mutex<Contexts> =
    Mutex::new(Contexts { next: FIRST_CREATED, created: BTreeMap::new(), retains: BTreeMap::new() });

static IS_INITIALIZED: AtomicBool = AtomicBool::new(false);
/// The runtime API keeps the primary contexts alive from its first call on.
static IS_RUNTIME_USED: AtomicBool = AtomicBool::new(false);

type Stack = SmallVec<[(Context, Device); 4]>;

thread_local! {
    /// The current context is the last. It is never dropped, so that `atexit` handlers can use it.
    static STACK: ManuallyDrop<RefCell<Stack>> = ManuallyDrop::default();
    /// Since the driver API last looked.
    static HAS_CALLED_RUNTIME: Cell<bool> = const { Cell::new(false) };
}

pub fn note_runtime_call() {
    if !HAS_CALLED_RUNTIME.replace(true) {
        IS_RUNTIME_USED.store(true, Ordering::Relaxed);
    }
}

pub fn initialize() {
    IS_INITIALIZED.store(true, Ordering::Relaxed);
}

pub fn require_initialized() -> Result {
    let is_initialized = IS_INITIALIZED.load(Ordering::Relaxed) || IS_RUNTIME_USED.load(Ordering::Relaxed);
    require(is_initialized, Error::NotInitialized)
}

/// Works on the thread's stack as the runtime API would have left it, and then makes the two agree on the device.
fn with_stack<T>(work: impl FnOnce(&mut Stack) -> T) -> T {
    STACK.with(|stack| {
        let stack = &mut *stack.borrow_mut();
        let device = Device::current();
        if HAS_CALLED_RUNTIME.take() && stack.last().is_none_or(|&(_, own)| own != device) {
            stack.pop();
            stack.push((Context::primary(device), device));
        }
        let result = work(stack);
        if let Some((_, device)) = stack.last() {
            device.make_current();
        }
        result
    })
}

impl Context {
    pub const NULL: Self = Self(0);

    pub fn primary(device: Device) -> Self {
        Self(FIRST_PRIMARY + device.ordinal() as usize * HANDLE_SPACING)
    }

    /// The context to which whatever this thread makes now belongs.
    pub fn owner() -> Self {
        let device = Device::current();
        let current = STACK.with(|stack| stack.borrow().last().copied());
        current.filter(|&(_, own)| own == device).map_or(Self::primary(device), |(context, _)| context)
    }

    /// Null if the thread has none.
    pub fn current() -> Self {
        with_stack(|stack| stack.last().map_or(Self::NULL, |&(context, _)| context))
    }

    /// Fails unless the thread's context can take work.
    pub fn require_current() -> Result {
        let current = Self::current();
        require(current != Self::NULL, Error::InvalidContext)?;
        let is_alive = current.device().is_ok_and(|device| !current.is_primary() || is_active(device));
        require(is_alive, Error::ContextDestroyed)
    }

    /// The new context becomes the current one.
    pub fn create(device: Device, flags: u32) -> Result<Self> {
        device::check_flags(flags)?;
        let mut contexts = lock(&CONTEXTS);
        let context = Self(contexts.next);
        contexts.next += HANDLE_SPACING;
        contexts.created.insert(context, Created { device, flags });
        drop(contexts);
        context.push().map(|()| context)
    }

    pub fn destroy(self) -> Result {
        require(self != Self::NULL, Error::InvalidValue)?;
        let device = lock(&CONTEXTS).created.remove(&self).ok_or(Error::InvalidContext)?.device;
        with_stack(|stack| stack.truncate(stack.len() - usize::from(stack.last() == Some(&(self, device)))));
        device::drain();
        module::unload_all(self);
        memory::release_all(self);
        stream::destroy_all(self);
        // Limits and a kernel's failure are kept for the device, so they end with its last context.
        let has_others = lock(&CONTEXTS).created.values().any(|other| other.device == device);
        if !has_others && !is_active(device) {
            device.reset();
        }
        Ok(())
    }

    pub fn device(self) -> Result<Device> {
        if !self.is_primary() {
            return Ok(self.created()?.device);
        }
        let ordinal = (self.0 - FIRST_PRIMARY) / HANDLE_SPACING;
        Device::new(ordinal as i32).or(Err(Error::InvalidContext))
    }

    pub fn flags(self) -> Result<u32> {
        match self.is_primary() {
            true => Ok(self.device()?.preferences(|preferences| preferences.flags)),
            false => Ok(self.created()?.flags),
        }
    }

    pub fn push(self) -> Result {
        let device = self.device()?;
        with_stack(|stack| stack.push((self, device)));
        Ok(())
    }

    pub fn pop() -> Result<Self> {
        with_stack(Stack::pop).map(|(context, _)| context).ok_or(Error::InvalidContext)
    }

    /// Takes the place of the current context. Null only removes that one.
    pub fn make_current(self) -> Result {
        let entry = if self == Self::NULL { None } else { Some((self, self.device()?)) };
        with_stack(|stack| {
            stack.pop();
            stack.extend(entry);
        });
        Ok(())
    }

    fn is_primary(self) -> bool {
        (FIRST_PRIMARY..FIRST_CREATED).contains(&self.0)
    }

    fn created(self) -> Result<Created> {
        lock(&CONTEXTS).created.get(&self).copied().ok_or(Error::InvalidContext)
    }
}

pub fn retain_primary(device: Device) -> Context {
    *lock(&CONTEXTS).retains.entry(device).or_default() += 1;
    Context::primary(device)
}

/// The last release resets the context.
pub fn release_primary(device: Device) -> Result {
    let mut contexts = lock(&CONTEXTS);
    let retains = contexts.retains.entry(device).or_default();
    *retains = retains.checked_sub(1).ok_or(Error::InvalidContext)?;
    drop(contexts);
    if !is_active(device) {
        reset_primary(device);
    }
    Ok(())
}

pub fn reset_primary(device: Device) {
    module::unload_all(Context::primary(device));
    device.reset();
}

/// Whether anything holds the device's primary context.
pub fn is_active(device: Device) -> bool {
    let is_retained = lock(&CONTEXTS).retains.get(&device).is_some_and(|&retains| retains > 0);
    is_retained || IS_RUNTIME_USED.load(Ordering::Relaxed)
}

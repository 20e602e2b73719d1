//! Streams and events. Work is done at once, so a stream is only a handle to check, and an event only a time.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Instant;

use crate::context::Context;
use crate::device::{self, Device};
use crate::error::{Error, Result, require, require_flags};
use crate::{Dialect, check, lock};

#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream(pub usize);

#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event(pub usize);

pub const LEAST_PRIORITY: i32 = 0;
pub const GREATEST_PRIORITY: i32 = -1;

const STREAM_NON_BLOCKING: u32 = 1;
const EVENT_DISABLE_TIMING: u32 = 2;
const EVENT_INTERPROCESS: u32 = 4;
const EVENT_FLAGS: u32 = 0b111;
/// For the scope of a release, of which an event has one.
const HIP_EVENT_FLAGS: u32 = 0xe000_0000;

#[derive(Clone, Copy)]
pub struct StreamState {
    pub device: Device,
    pub context: Context,
    pub flags: u32,
    pub priority: i32,
}

impl StreamState {
    fn new(flags: u32, priority: i32) -> Self {
        Self { device: Device::current(), context: Context::owner(), flags, priority }
    }
}

#[derive(Clone, Copy)]
struct EventState {
    device: Device,
    context: Context,
    flags: u32,
    recorded: Option<Instant>,
}

/// A handle is never used twice, so one that was destroyed is always recognised.
struct Handles {
    last: usize,
    streams: BTreeMap<usize, StreamState>,
    events: BTreeMap<usize, EventState>,
}

static HANDLES: Mutex<Handles> =
    Mutex::new(Handles { last: 0x1000, streams: BTreeMap::new(), events: BTreeMap::new() });

impl Handles {
    fn next(&mut self) -> usize {
        self.last += 16;
        self.last
    }
}

impl Stream {
    pub const DEFAULT: Self = Self(0);
    const LEGACY: Self = Self(1);
    pub const PER_THREAD: Self = Self(2);

    /// For a program in which each thread has a default stream of its own.
    pub fn or_per_thread(self) -> Self {
        if self == Self::DEFAULT { Self::PER_THREAD } else { self }
    }

    pub fn create(flags: u32, priority: i32) -> Result<Self> {
        require_flags(flags, STREAM_NON_BLOCKING)?;
        let priority = priority.clamp(GREATEST_PRIORITY, LEAST_PRIORITY);
        let mut handles = lock(&HANDLES);
        let handle = handles.next();
        handles.streams.insert(handle, StreamState::new(flags, priority));
        Ok(Self(handle))
    }

    pub fn state(self) -> Result<StreamState> {
        match self.0 {
            // The default stream, `cudaStreamLegacy` and `cudaStreamPerThread`.
            0..=2 => Ok(StreamState::new(0, LEAST_PRIORITY)),
            handle => lock(&HANDLES).streams.get(&handle).copied().ok_or(Error::InvalidHandle),
        }
    }

    /// Tells the stream from every other in the program's life. Each device has default streams of its own.
    pub fn id(self) -> Result<u64> {
        thread_local! {
            static OWN_HANDLE: usize = lock(&HANDLES).next();
        }
        let handle = match self {
            Self::DEFAULT => Self::LEGACY.0,
            Self::PER_THREAD => OWN_HANDLE.with(|&handle| handle),
            _ => self.0,
        };
        Ok((self.state()?.device.ordinal() as u64) << 48 | handle as u64)
    }

    pub fn check(self) -> Result {
        self.state().map(drop)
    }

    pub fn synchronize(self) -> Result {
        self.check()?;
        check::host::wait_for_stream(self);
        device::synchronize()
    }

    pub fn wait_for(self, event: Event) -> Result {
        self.check().and(event.check()).map(|()| check::host::hold_until(self, event))
    }

    pub fn destroy(self) -> Result {
        require(lock(&HANDLES).streams.remove(&self.0).is_some(), Error::InvalidHandle)
    }
}

impl Event {
    pub fn create(dialect: Dialect, flags: u32) -> Result<Self> {
        require_flags(
            flags,
            if dialect == Dialect::Cuda { EVENT_FLAGS } else { EVENT_FLAGS | HIP_EVENT_FLAGS },
        )?;
        require(
            flags & (EVENT_INTERPROCESS | EVENT_DISABLE_TIMING) != EVENT_INTERPROCESS,
            Error::InvalidValue,
        )?;
        require((flags & HIP_EVENT_FLAGS).count_ones() <= 1, Error::InvalidValue)?;
        let mut handles = lock(&HANDLES);
        let handle = handles.next();
        handles.events.insert(
            handle,
            EventState { device: Device::current(), context: Context::owner(), flags, recorded: None },
        );
        Ok(Self(handle))
    }

    fn state(self) -> Result<EventState> {
        lock(&HANDLES).events.get(&self.0).copied().ok_or(Error::InvalidHandle)
    }

    pub fn check(self) -> Result {
        self.state().map(drop)
    }

    pub fn record(self, stream: Stream) -> Result {
        let device = stream.state()?.device;
        check::host::record(self, stream);
        let mut handles = lock(&HANDLES);
        let event = handles.events.get_mut(&self.0).filter(|event| event.device == device);
        event.ok_or(Error::InvalidHandle)?.recorded = Some(Instant::now());
        Ok(())
    }

    pub fn synchronize(self) -> Result {
        self.check()?;
        check::host::wait_for_event(self);
        device::synchronize()
    }

    /// Negative if `end` was recorded first.
    pub fn milliseconds_until(self, end: Self) -> Result<f32> {
        require(self.state()?.device == end.state()?.device, Error::InvalidHandle)?;
        let (start, end) = (self.time()?, end.time()?);
        Ok(((end.duration_since(start).as_secs_f64() - start.duration_since(end).as_secs_f64()) * 1e3) as f32)
    }

    fn time(self) -> Result<Instant> {
        let event = self.state()?;
        event.recorded.filter(|_| event.flags & EVENT_DISABLE_TIMING == 0).ok_or(Error::InvalidHandle)
    }

    pub fn destroy(self) -> Result {
        require(lock(&HANDLES).events.remove(&self.0).is_some(), Error::InvalidHandle)
    }
}

pub fn destroy_all(context: Context) {
    let mut handles = lock(&HANDLES);
    handles.streams.retain(|_, stream| stream.context != context);
    handles.events.retain(|_, event| event.context != context);
}

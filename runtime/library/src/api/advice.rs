//! The entry points that say where managed memory should be. All memory is equally near, so they only check.
//!
//! The plain names take a device. CUDA 13 gives them a location instead, and a link refuses objects that mean that.

use crate::Dialect;
use crate::device::Device;
use crate::error::{Error, Result, require, require_flags};
use crate::memory::{self, Address, Kind, Region};
use crate::stream::Stream;

entry_points! {
    both: {
        MemAdvise(pointer: Address, size: usize, advice: u32, device: i32) =
            advise(DIALECT, pointer, size, advice, Location::of(device));
        MemAdvise_v2(pointer: Address, size: usize, advice: u32, location: Location) =
            advise(DIALECT, pointer, size, advice, location);
        #[queued(stream)]
        MemPrefetchAsync(pointer: Address, size: usize, device: i32, stream: Stream) =
            prefetch(pointer, size, Location::of(device), stream);
        #[queued(stream)]
        MemPrefetchAsync_v2(pointer: Address, size: usize, location: Location, flags: u32, stream: Stream) =
            require_flags(flags, 0).and_then(|()| prefetch(pointer, size, location, stream));
        #[queued(stream)]
        StreamAttachMemAsync(stream: Stream, pointer: Address, size: usize, flags: u32) =
            stream.check().and_then(|()| check_attachment(pointer, size, flags));
    }
    cuda: {}
    hip: {}
}

/// `cudaMemLocation`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Location {
    pub kind: u32,
    pub id: i32,
}

impl Location {
    const DEVICE: u32 = 1;
    const HOST: u32 = 2;
    const NUMA_NODE: u32 = 3;
    const NEAREST_NUMA_NODE: u32 = 4;

    fn of(device: i32) -> Self {
        const CPU_DEVICE_ID: i32 = -1;
        Self { kind: if device == CPU_DEVICE_ID { Self::HOST } else { Self::DEVICE }, id: device }
    }

    /// The host counts as one NUMA node.
    fn check(self) -> Result {
        match self.kind {
            Self::DEVICE => Device::new(self.id).map(drop),
            Self::HOST | Self::NEAREST_NUMA_NODE => Ok(()),
            Self::NUMA_NODE => require(self.id == 0, Error::InvalidValue),
            _ => Err(Error::InvalidValue),
        }
    }
}

fn advise(dialect: Dialect, pointer: Address, size: usize, advice: u32, location: Location) -> Result {
    match advice {
        // To be mostly read or not, and to prefer no location.
        1 | 2 | 4 => {}
        // To prefer a location.
        3 => location.check()?,
        // To be accessed from a processor or not.
        5 | 6 if location.kind <= Location::HOST => location.check()?,
        // To be coarse-grained or not.
        100 | 101 if dialect == Dialect::Hip => {}
        _ => return Err(Error::InvalidValue),
    }
    check_range(pointer, size)
}

fn prefetch(pointer: Address, size: usize, location: Location, stream: Stream) -> Result {
    location.check()?;
    stream.check()?;
    check_range(pointer, size)
}

fn check_range(pointer: Address, size: usize) -> Result {
    expect_managed(pointer, size).and(require(size > 0, Error::InvalidValue))
}

/// Only a whole allocation can be attached, and in one way: globally, to the host or to the stream.
fn check_attachment(pointer: Address, size: usize, flags: u32) -> Result {
    let region = expect_managed(pointer, size)?;
    require(matches!(flags, 1 | 2 | 4) && (size == 0 || size == region.size), Error::InvalidValue)
}

fn expect_managed(pointer: Address, size: usize) -> Result<Region> {
    memory::expect(pointer, size, &[Kind::Managed, Kind::ManagedVariable])
}

//! The entry points for allocating, copying and filling memory, and for device variables.

use super::Out;
use crate::copy::{self, Direction, Rows};
use crate::device::{self, Device};
use crate::error::{Error, Result, require, require_flags};
use crate::memory::{self, Address, Kind, Region};
use crate::stream::Stream;
use crate::vendor::{Copy3d, Extent, PitchedPointer, Position};
use crate::{Dialect, check, registry, settings};

entry_points! {
    both: {
        Malloc(pointer: Out<Address>, size: usize) = allocate(pointer, size, Kind::Device);
        MallocAsync(pointer: Out<Address>, size: usize, stream: Stream) =
            on(stream, || set_or_clear(pointer, || memory::allocate_pooled(size)));
        MallocPitch(pointer: Out<Address>, pitch: Out<usize>, width: usize, height: usize) = pointer.set_with(|| {
            let (address, row_pitch) = memory::allocate_pitched(width, height)?;
            pitch.set(row_pitch).and(Ok(address))
        });
        Malloc3D(pointer: Out<PitchedPointer>, extent: Extent) = pointer.set_with(|| {
            let (address, pitch) = memory::allocate_pitched(extent.width, extent.height.saturating_mul(extent.depth))?;
            Ok(PitchedPointer { address, pitch, width: extent.width, height: extent.height })
        });
        MallocManaged(pointer: Out<Address>, size: usize, flags: u32) =
            require(matches!(flags, 1 | 2), Error::InvalidValue).and_then(|()| allocate(pointer, size, Kind::Managed));
        Free(pointer: Address) = device::wait_for_all().and_then(|()| memory::free(pointer, &[Kind::Device, Kind::Managed]));
        FreeAsync(pointer: Address, stream: Stream) = on(stream, || memory::free(pointer, &[Kind::Device]));

        MallocHost(pointer: Out<Address>, size: usize) = allocate(pointer, size, Kind::Pinned);
        HostAlloc(pointer: Out<Address>, size: usize, flags: u32) = allocate_pinned(DIALECT, pointer, size, flags);
        FreeHost(pointer: Address) = free_pinned(pointer);
        HostRegister(pointer: Address, size: usize, flags: u32) =
            require_flags(flags, REGISTER_FLAGS).and_then(|()| memory::adopt(pointer, size, Kind::Registered));
        HostUnregister(pointer: Address) = {
            require(pointer != 0, Error::InvalidValue)?;
            memory::release(pointer, &[Kind::Registered]).or(Err(Error::NotRegistered))
        };
        HostGetDevicePointer(on_device: Out<Address>, on_host: Address, flags: u32) = {
            require_flags(flags, 0).and(memory::expect(on_host, 1, &[Kind::Pinned, Kind::Registered]))?;
            on_device.set(on_host)
        };

        PointerGetAttributes(answer: Out<own::PointerAttributes>, pointer: Address) =
            answer.set(own::PointerAttributes::new(pointer)?);
        MemGetInfo(available: Out<usize>, total: Out<usize>) = {
            available.set_if_wanted(memory::available(Device::current()));
            total.set_if_wanted(settings::current().device_memory);
            Ok(())
        };
        // All memory is equally near, so advice is only checked.
        MemAdvise(pointer: Address, size: usize, advice: u32, device: i32) =
            check_advice(DIALECT, advice, device).and_then(|()| expect_managed(pointer, size).map(drop));
        MemPrefetchAsync(pointer: Address, size: usize, device: i32, stream: Stream) =
            check_location(device).and_then(|()| on(stream, || expect_managed(pointer, size).map(drop)));
        StreamAttachMemAsync(stream: Stream, pointer: Address, size: usize, flags: u32) =
            on(stream, || check_attachment(pointer, size, flags));

        Memcpy(to: Address, from: Address, size: usize, direction: Direction) =
            blocking(|| copy::bytes(to, from, size, direction.as_read_by(DIALECT)));
        MemcpyAsync(to: Address, from: Address, size: usize, direction: Direction, stream: Stream) =
            on(stream, || copy::bytes(to, from, size, direction.as_read_by(DIALECT)));
        Memcpy2D(
            to: Address, to_pitch: usize, from: Address, from_pitch: usize, width: usize, height: usize,
            direction: Direction
        ) = blocking(|| {
            let (to, from) = (Rows::new(to, to_pitch), Rows::new(from, from_pitch));
            copy::rows(to, from, Extent::flat(width, height), direction.as_read_by(DIALECT))
        });
        Memcpy2DAsync(
            to: Address, to_pitch: usize, from: Address, from_pitch: usize, width: usize, height: usize,
            direction: Direction, stream: Stream
        ) = on(stream, || {
            let (to, from) = (Rows::new(to, to_pitch), Rows::new(from, from_pitch));
            copy::rows(to, from, Extent::flat(width, height), direction.as_read_by(DIALECT))
        });
        Memcpy3D(volume: Option<&Copy3d>) = blocking(|| copy::volume(volume, DIALECT));
        Memcpy3DAsync(volume: Option<&Copy3d>, stream: Stream) = on(stream, || copy::volume(volume, DIALECT));
        MemcpyPeer(to: Address, to_device: i32, from: Address, from_device: i32, size: usize) =
            blocking(|| between(to_device, from_device).and_then(|way| copy::bytes(to, from, size, way)));
        MemcpyPeerAsync(to: Address, to_device: i32, from: Address, from_device: i32, size: usize, stream: Stream) =
            on(stream, || between(to_device, from_device).and_then(|way| copy::bytes(to, from, size, way)));

        Memset(to: Address, byte: i32, size: usize) = fill(Rows::new(to, size), byte, Extent::flat(size, 1));
        MemsetAsync(to: Address, byte: i32, size: usize, stream: Stream) =
            on(stream, || copy::fill(Rows::new(to, size), byte, Extent::flat(size, 1)));
        Memset2D(to: Address, pitch: usize, byte: i32, width: usize, height: usize) =
            fill(Rows::new(to, pitch), byte, Extent::flat(width, height));
        Memset2DAsync(to: Address, pitch: usize, byte: i32, width: usize, height: usize, stream: Stream) =
            on(stream, || copy::fill(Rows::new(to, pitch), byte, Extent::flat(width, height)));
        Memset3D(to: PitchedPointer, byte: i32, extent: Extent) = match extent {
            // The pitch of a single row is ignored.
            Extent { width, height: 1, depth: 1 } => fill(Rows::new(to.address, width), byte, extent),
            _ => fill(Rows::within(to, Position::default(), extent)?, byte, extent),
        };

        GetSymbolAddress(pointer: Out<Address>, symbol: Address) = pointer.set(registry::variable(symbol)?.address);
        GetSymbolSize(size: Out<usize>, symbol: Address) = size.set(registry::variable(symbol)?.size);
        MemcpyToSymbol(symbol: Address, from: Address, size: usize, offset: usize, direction: Direction) =
            blocking(|| copy::to_symbol(symbol, from, size, offset, direction));
        MemcpyFromSymbol(to: Address, symbol: Address, size: usize, offset: usize, direction: Direction) =
            blocking(|| copy::from_symbol(to, symbol, size, offset, direction));
        MemcpyToSymbolAsync(
            symbol: Address, from: Address, size: usize, offset: usize, direction: Direction, stream: Stream
        ) = on(stream, || copy::to_symbol(symbol, from, size, offset, direction));
        MemcpyFromSymbolAsync(
            to: Address, symbol: Address, size: usize, offset: usize, direction: Direction, stream: Stream
        ) = on(stream, || copy::from_symbol(to, symbol, size, offset, direction));
    }
    cuda: {}
    hip: {
        HostMalloc(pointer: Out<Address>, size: usize, flags: u32) = allocate_pinned(DIALECT, pointer, size, flags);
        HostFree(pointer: Address) = free_pinned(pointer);
        MemcpyWithStream(to: Address, from: Address, size: usize, direction: Direction, stream: Stream) =
            on(stream, || blocking(|| copy::bytes(to, from, size, direction.as_read_by(DIALECT))));
        MemcpyHtoD(to: Address, from: Address, size: usize) =
            blocking(|| copy::bytes(to, from, size, Direction::HOST_TO_DEVICE));
        MemcpyDtoH(to: Address, from: Address, size: usize) =
            blocking(|| copy::bytes(to, from, size, Direction::DEVICE_TO_HOST));
        MemcpyDtoD(to: Address, from: Address, size: usize) =
            blocking(|| copy::bytes(to, from, size, Direction::DEVICE_TO_DEVICE));
    }
}

/// `cudaCpuDeviceId`.
const HOST_ORDINAL: i32 = -1;
/// Portable, mapped and write-combined.
const PINNED_FLAGS: u32 = 0b111;
/// For the user's NUMA policy, coherent and non-coherent.
const HIP_PINNED_FLAGS: u32 = 0xe000_0000;
/// Portable, mapped, I/O memory, and CUDA's read-only or HIP's coarse-grained.
const REGISTER_FLAGS: u32 = 0b1111;

/// Work that first waits for the device.
fn blocking(work: impl FnOnce() -> Result) -> Result {
    device::synchronize().and_then(|()| check::copies::blocking(work))
}

/// A fill that names no stream.
fn fill(to: Rows, byte: i32, extent: Extent) -> Result {
    check::copies::blocking(|| copy::fill(to, byte, extent))
}

/// Work that takes its turn in a stream.
fn on(stream: Stream, work: impl FnOnce() -> Result) -> Result {
    stream.check().and_then(|()| check::copies::in_stream(stream, work))
}

fn free_pinned(pointer: Address) -> Result {
    check::host::wait_for_device();
    memory::free(pointer, &[Kind::Pinned])
}

fn allocate(pointer: Out<Address>, size: usize, kind: Kind) -> Result {
    set_or_clear(pointer, || memory::allocate(size, kind))
}

fn allocate_pinned(dialect: Dialect, pointer: Out<Address>, size: usize, flags: u32) -> Result {
    let known = if dialect == Dialect::Cuda { PINNED_FLAGS } else { PINNED_FLAGS | HIP_PINNED_FLAGS };
    set_or_clear(pointer, || require_flags(flags, known).and_then(|()| memory::allocate(size, Kind::Pinned)))
}

/// A failure leaves a null pointer, which many programs test in place of the code.
fn set_or_clear(pointer: Out<Address>, allocate: impl FnOnce() -> Result<Address>) -> Result {
    let mut outcome = Ok(0);
    pointer.set_with(|| {
        outcome = allocate();
        outcome.or(Ok(0))
    })?;
    outcome.map(drop)
}

fn expect_managed(pointer: Address, size: usize) -> Result<Region> {
    memory::expect(pointer, size, &[Kind::Managed, Kind::ManagedVariable])
}

fn check_location(device: i32) -> Result {
    require(device == HOST_ORDINAL || Device::new(device).is_ok(), Error::InvalidDevice)
}

fn check_advice(dialect: Dialect, advice: u32, device: i32) -> Result {
    match advice {
        // To prefer a location, and to be or not to be accessed from one.
        3 | 5 | 6 => check_location(device),
        1 | 2 | 4 => Ok(()),
        // To be coarse-grained or not.
        100 | 101 if dialect == Dialect::Hip => Ok(()),
        _ => Err(Error::InvalidValue),
    }
}

/// Only a whole allocation can be attached, and in one way: globally, to the host or to the stream.
fn check_attachment(pointer: Address, size: usize, flags: u32) -> Result {
    let region = expect_managed(pointer, size)?;
    require(matches!(flags, 1 | 2 | 4) && (size == 0 || size == region.size), Error::InvalidValue)
}

fn between(to_device: i32, from_device: i32) -> Result<Direction> {
    Device::new(to_device).and(Device::new(from_device)).and(Ok(Direction::DEVICE_TO_DEVICE))
}

//! The entry points for allocating, copying and filling memory, and for device variables.

use super::Out;
use crate::copy::{self, Direction, Rows};
use crate::device::{self, Device};
use crate::error::{Error, Result, require, require_flags};
use crate::memory::{self, Address, Kind};
use crate::stream::Stream;
use crate::vendor::{Copy3d, Extent, PitchedPointer, Position};
use crate::{Dialect, check, registry, settings};

entry_points! {
    both: {
        Malloc(pointer: Out<Address>, size: usize) = allocate(pointer, size, Kind::Device);
        #[queued(stream)]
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
        MallocManaged(pointer: Out<Address>, size: usize, flags: u32) = {
            require(matches!(flags, 1 | 2) && (size > 0 || DIALECT == Dialect::Cuda), Error::InvalidValue)?;
            allocate(pointer, size, Kind::Managed)
        };
        Free(pointer: Address) = device::wait_for_all().and_then(|()| memory::free(pointer, freeable(DIALECT)));
        #[queued(stream)]
        FreeAsync(pointer: Address, stream: Stream) = on(stream, || memory::free(pointer, &[Kind::Device]));

        MallocHost(pointer: Out<Address>, size: usize) = allocate(pointer, size, Kind::Pinned);
        HostAlloc(pointer: Out<Address>, size: usize, flags: u32) = allocate_pinned(DIALECT, pointer, size, flags);
        FreeHost(pointer: Address) = free_pinned(DIALECT, pointer);
        HostRegister(pointer: Address, size: usize, flags: u32) =
            require_flags(flags, REGISTER_FLAGS).and_then(|()| memory::adopt(pointer, size, Kind::Registered));
        HostGetFlags(flags: Out<u32>, pointer: Address) = flags.set(memory::expect(pointer, 1, &[Kind::Pinned])?.flags);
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

        #[blocking]
        Memcpy(to: Address, from: Address, size: usize, direction: Direction) =
            blocking(|| copy::bytes(to, from, size, direction.as_read_by(DIALECT)));
        #[queued(stream)]
        MemcpyAsync(to: Address, from: Address, size: usize, direction: Direction, stream: Stream) =
            on(stream, || copy::bytes(to, from, size, direction.as_read_by(DIALECT)));
        #[blocking]
        Memcpy2D(
            to: Address, to_pitch: usize, from: Address, from_pitch: usize, width: usize, height: usize,
            direction: Direction
        ) = blocking(|| {
            let (to, from) = (Rows::new(to, to_pitch), Rows::new(from, from_pitch));
            copy::rows(to, from, Extent::flat(width, height), direction.as_read_by(DIALECT))
        });
        #[queued(stream)]
        Memcpy2DAsync(
            to: Address, to_pitch: usize, from: Address, from_pitch: usize, width: usize, height: usize,
            direction: Direction, stream: Stream
        ) = on(stream, || {
            let (to, from) = (Rows::new(to, to_pitch), Rows::new(from, from_pitch));
            copy::rows(to, from, Extent::flat(width, height), direction.as_read_by(DIALECT))
        });
        #[blocking]
        Memcpy3D(volume: Option<&Copy3d>) = blocking(|| copy::volume(volume, DIALECT));
        #[queued(stream)]
        Memcpy3DAsync(volume: Option<&Copy3d>, stream: Stream) = on(stream, || copy::volume(volume, DIALECT));
        MemcpyPeer(to: Address, to_device: i32, from: Address, from_device: i32, size: usize) =
            blocking(|| between(to_device, from_device).and_then(|way| copy::bytes(to, from, size, way)));
        MemcpyPeerAsync(to: Address, to_device: i32, from: Address, from_device: i32, size: usize, stream: Stream) =
            on(stream, || between(to_device, from_device).and_then(|way| copy::bytes(to, from, size, way)));

        #[blocking]
        Memset(to: Address, byte: i32, size: usize) = fill(Rows::new(to, size), byte, Extent::flat(size, 1));
        #[queued(stream)]
        MemsetAsync(to: Address, byte: i32, size: usize, stream: Stream) =
            on(stream, || copy::fill(Rows::new(to, size), byte, Extent::flat(size, 1)));
        #[blocking]
        Memset2D(to: Address, pitch: usize, byte: i32, width: usize, height: usize) =
            fill(Rows::new(to, pitch), byte, Extent::flat(width, height));
        #[queued(stream)]
        Memset2DAsync(to: Address, pitch: usize, byte: i32, width: usize, height: usize, stream: Stream) =
            on(stream, || copy::fill(Rows::new(to, pitch), byte, Extent::flat(width, height)));
        #[blocking]
        Memset3D(to: PitchedPointer, byte: i32, extent: Extent) = fill(whole_box(to, extent)?, byte, extent);
        #[queued(stream)]
        Memset3DAsync(to: PitchedPointer, byte: i32, extent: Extent, stream: Stream) =
            on(stream, || copy::fill(whole_box(to, extent)?, byte, extent));

        GetSymbolAddress(pointer: Out<Address>, symbol: Address) = pointer.set(registry::variable(symbol)?.address);
        GetSymbolSize(size: Out<usize>, symbol: Address) = size.set(registry::variable(symbol)?.size);
        #[blocking]
        MemcpyToSymbol(symbol: Address, from: Address, size: usize, offset: usize, direction: Direction) =
            blocking(|| copy::to_symbol(symbol, from, size, offset, direction));
        #[blocking]
        MemcpyFromSymbol(to: Address, symbol: Address, size: usize, offset: usize, direction: Direction) =
            blocking(|| copy::from_symbol(to, symbol, size, offset, direction));
        #[queued(stream)]
        MemcpyToSymbolAsync(
            symbol: Address, from: Address, size: usize, offset: usize, direction: Direction, stream: Stream
        ) = on(stream, || copy::to_symbol(symbol, from, size, offset, direction));
        #[queued(stream)]
        MemcpyFromSymbolAsync(
            to: Address, symbol: Address, size: usize, offset: usize, direction: Direction, stream: Stream
        ) = on(stream, || copy::from_symbol(to, symbol, size, offset, direction));
    }
    cuda: {}
    hip: {
        PointerGetAttributesR0600(answer: Out<own::PointerAttributes>, pointer: Address) =
            answer.set(own::PointerAttributes::of_rocm_6(pointer));
        MemGetAddressRange(start: Out<Address>, size: Out<usize>, pointer: Address) = {
            let region = memory::find(pointer).ok_or(Error::NotFound)?;
            start.set_if_wanted(region.start);
            size.set_if_wanted(region.size);
            Ok(())
        };
        // Default, fine-grained and uncached memory are alike here.
        ExtMallocWithFlags(pointer: Out<Address>, size: usize, flags: u32) =
            require(matches!(flags, 0 | 1 | 3), Error::InvalidValue).and_then(|()| allocate(pointer, size, Kind::Device));
        HostMalloc(pointer: Out<Address>, size: usize, flags: u32) = allocate_pinned(DIALECT, pointer, size, flags);
        HostFree(pointer: Address) = free_pinned(DIALECT, pointer);
        MemcpyWithStream(to: Address, from: Address, size: usize, direction: Direction, stream: Stream) =
            on(stream, || blocking(|| copy::bytes(to, from, size, direction.as_read_by(DIALECT))));
        MemcpyHtoD(to: Address, from: Address, size: usize) =
            blocking(|| copy::bytes(to, from, size, Direction::HOST_TO_DEVICE));
        MemcpyDtoH(to: Address, from: Address, size: usize) =
            blocking(|| copy::bytes(to, from, size, Direction::DEVICE_TO_HOST));
        MemcpyDtoD(to: Address, from: Address, size: usize) =
            blocking(|| copy::bytes(to, from, size, Direction::DEVICE_TO_DEVICE));
        MemcpyHtoDAsync(to: Address, from: Address, size: usize, stream: Stream) =
            on(stream, || copy::bytes(to, from, size, Direction::HOST_TO_DEVICE));
        MemcpyDtoHAsync(to: Address, from: Address, size: usize, stream: Stream) =
            on(stream, || copy::bytes(to, from, size, Direction::DEVICE_TO_HOST));
        MemcpyDtoDAsync(to: Address, from: Address, size: usize, stream: Stream) =
            on(stream, || copy::bytes(to, from, size, Direction::DEVICE_TO_DEVICE));

        MemsetD8(to: Address, value: u8, count: usize) = check::copies::blocking(|| copy::repeat(to, value, count));
        MemsetD16(to: Address, value: u16, count: usize) = check::copies::blocking(|| copy::repeat(to, value, count));
        MemsetD32(to: Address, value: u32, count: usize) = check::copies::blocking(|| copy::repeat(to, value, count));
        MemsetD8Async(to: Address, value: u8, count: usize, stream: Stream) = on(stream, || copy::repeat(to, value, count));
        MemsetD16Async(to: Address, value: u16, count: usize, stream: Stream) = on(stream, || copy::repeat(to, value, count));
        MemsetD32Async(to: Address, value: u32, count: usize, stream: Stream) = on(stream, || copy::repeat(to, value, count));
    }
}

/// Portable, mapped and write-combined.
const PINNED_FLAGS: u32 = 0b111;
/// Uncached, for the user's NUMA policy, coherent and non-coherent.
const HIP_PINNED_FLAGS: u32 = 0xf000_0000;
const COHERENT_AND_NOT: u32 = 0xc000_0000;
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

/// The pitch of a single row is ignored.
fn whole_box(whole: PitchedPointer, extent: Extent) -> Result<Rows> {
    match extent {
        Extent { width, height: 1, depth: 1 } => Ok(Rows::new(whole.address, width)),
        _ => Rows::within(whole, Position::default(), extent),
    }
}

/// In AMD's runtime, one function frees whatever it has allocated, on the device or on the host.
fn freeable(dialect: Dialect) -> &'static [Kind] {
    match dialect {
        Dialect::Cuda => &[Kind::Device, Kind::Managed],
        Dialect::Hip => &[Kind::Device, Kind::Managed, Kind::Pinned],
    }
}

fn free_pinned(dialect: Dialect, pointer: Address) -> Result {
    check::host::wait_for_device();
    memory::free(pointer, if dialect == Dialect::Cuda { &[Kind::Pinned] } else { freeable(dialect) })
}

fn allocate(pointer: Out<Address>, size: usize, kind: Kind) -> Result {
    set_or_clear(pointer, || memory::allocate(size, kind))
}

fn allocate_pinned(dialect: Dialect, pointer: Out<Address>, size: usize, flags: u32) -> Result {
    let known = if dialect == Dialect::Cuda { PINNED_FLAGS } else { PINNED_FLAGS | HIP_PINNED_FLAGS };
    set_or_clear(pointer, || {
        require_flags(flags, known)?;
        require(flags & COHERENT_AND_NOT != COHERENT_AND_NOT, Error::InvalidValue)?;
        memory::allocate_with_flags(size, Kind::Pinned, flags)
    })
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

fn between(to_device: i32, from_device: i32) -> Result<Direction> {
    Device::new(to_device).and(Device::new(from_device)).and(Ok(Direction::DEVICE_TO_DEVICE))
}

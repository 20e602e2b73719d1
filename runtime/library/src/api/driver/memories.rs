//! Allocating, copying and filling memory.

use crate::api::Out;
use crate::api::advice::{self, Location};
use crate::api::memories::{cuda as runtime, hip as typed};
use crate::context::Context;
use crate::copy::Direction;
use crate::error::{Code, Error, Result, require};
use crate::memory::{self, Address, Kind};
use crate::stream::Stream;
use crate::vendor::driver::{Copy2d, Copy3d, DEVICE_MEMORY, HOST_MEMORY};

driver_functions! {
    needs a_context;
    MemGetInfo_v2(available: Out<usize>, total: Out<usize>) = runtime::MemGetInfo(available, total);
    MemAlloc_v2(pointer: Out<Address>, size: usize) = not_empty(size).map(|()| runtime::Malloc(pointer, size));
    MemAllocPitch_v2(pointer: Out<Address>, pitch: Out<usize>, width: usize, height: usize, element_size: u32) =
        require(matches!(element_size, 4 | 8 | 16) && width > 0 && height > 0, Error::InvalidValue)
            .map(|()| runtime::MallocPitch(pointer, pitch, width, height));
    MemAllocManaged(pointer: Out<Address>, size: usize, flags: u32) =
        not_empty(size).map(|()| runtime::MallocManaged(pointer, size, flags));
    #[queued(stream)]
    MemAllocAsync(pointer: Out<Address>, size: usize, stream: Stream) = runtime::MallocAsync(pointer, size, stream);
    MemFree_v2(pointer: Address) = runtime::Free(pointer);
    #[queued(stream)]
    MemFreeAsync(pointer: Address, stream: Stream) = runtime::FreeAsync(pointer, stream);
    MemGetAddressRange_v2(start: Out<Address>, size: Out<usize>, pointer: Address) =
        typed::MemGetAddressRange(start, size, pointer);
    PointerGetAttribute(answer: Address, attribute: u32, pointer: Address) = describe(answer, attribute, pointer);

    MemAllocHost_v2(pointer: Out<Address>, size: usize) = runtime::MallocHost(pointer, size);
    MemHostAlloc(pointer: Out<Address>, size: usize, flags: u32) = runtime::HostAlloc(pointer, size, flags);
    MemFreeHost(pointer: Address) = runtime::FreeHost(pointer);
    MemHostRegister_v2(pointer: Address, size: usize, flags: u32) = runtime::HostRegister(pointer, size, flags);
    MemHostUnregister(pointer: Address) = runtime::HostUnregister(pointer);
    MemHostGetFlags(flags: Out<u32>, pointer: Address) = runtime::HostGetFlags(flags, pointer);
    MemHostGetDevicePointer_v2(on_device: Out<Address>, on_host: Address, flags: u32) =
        runtime::HostGetDevicePointer(on_device, on_host, flags);

    MemAdvise(pointer: Address, size: usize, advice: u32, device: i32) = advice::cuda::MemAdvise(pointer, size, advice, device);
    MemAdvise_v2(pointer: Address, size: usize, advice: u32, location: Location) =
        advice::cuda::MemAdvise_v2(pointer, size, advice, location);
    #[queued(stream)]
    MemPrefetchAsync(pointer: Address, size: usize, device: i32, stream: Stream) =
        advice::cuda::MemPrefetchAsync(pointer, size, device, stream);
    #[queued(stream)]
    MemPrefetchAsync_v2(pointer: Address, size: usize, location: Location, flags: u32, stream: Stream) =
        advice::cuda::MemPrefetchAsync_v2(pointer, size, location, flags, stream);
    #[queued(stream)]
    StreamAttachMemAsync(stream: Stream, pointer: Address, size: usize, flags: u32) =
        advice::cuda::StreamAttachMemAsync(stream, pointer, size, flags);

    #[blocking]
    Memcpy(to: Address, from: Address, size: usize) = runtime::Memcpy(to, from, size, Direction::EITHER);
    #[blocking]
    MemcpyHtoD_v2(to: Address, from: Address, size: usize) = typed::MemcpyHtoD(to, from, size);
    #[blocking]
    MemcpyDtoH_v2(to: Address, from: Address, size: usize) = typed::MemcpyDtoH(to, from, size);
    #[blocking]
    MemcpyDtoD_v2(to: Address, from: Address, size: usize) = typed::MemcpyDtoD(to, from, size);
    #[blocking]
    MemcpyPeer(to: Address, to_context: Context, from: Address, from_context: Context, size: usize) =
        ordinals(to_context, from_context).map(|[first, second]| runtime::MemcpyPeer(to, first, from, second, size));
    #[blocking]
    Memcpy2D_v2(copy: Option<&Copy2d>) = given(copy).and_then(Copy2d::in_runtime_terms).map(|copy| runtime::Memcpy3D(Some(&copy)));
    #[blocking]
    Memcpy2DUnaligned_v2(copy: Option<&Copy2d>) = Memcpy2D_v2(copy);
    #[blocking]
    Memcpy3D_v2(copy: Option<&Copy3d>) = given(copy).and_then(Copy3d::in_runtime_terms).map(|copy| runtime::Memcpy3D(Some(&copy)));

    #[queued(stream)]
    MemcpyAsync(to: Address, from: Address, size: usize, stream: Stream) =
        runtime::MemcpyAsync(to, from, size, Direction::EITHER, stream);
    #[queued(stream)]
    MemcpyHtoDAsync_v2(to: Address, from: Address, size: usize, stream: Stream) = typed::MemcpyHtoDAsync(to, from, size, stream);
    #[queued(stream)]
    MemcpyDtoHAsync_v2(to: Address, from: Address, size: usize, stream: Stream) = typed::MemcpyDtoHAsync(to, from, size, stream);
    #[queued(stream)]
    MemcpyDtoDAsync_v2(to: Address, from: Address, size: usize, stream: Stream) = typed::MemcpyDtoDAsync(to, from, size, stream);
    #[queued(stream)]
    MemcpyPeerAsync(to: Address, to_context: Context, from: Address, from_context: Context, size: usize, stream: Stream) =
        ordinals(to_context, from_context).map(|[first, second]| runtime::MemcpyPeerAsync(to, first, from, second, size, stream));
    #[queued(stream)]
    Memcpy2DAsync_v2(copy: Option<&Copy2d>, stream: Stream) =
        given(copy).and_then(Copy2d::in_runtime_terms).map(|copy| runtime::Memcpy3DAsync(Some(&copy), stream));
    #[queued(stream)]
    Memcpy3DAsync_v2(copy: Option<&Copy3d>, stream: Stream) =
        given(copy).and_then(Copy3d::in_runtime_terms).map(|copy| runtime::Memcpy3DAsync(Some(&copy), stream));

    #[blocking]
    MemsetD8_v2(to: Address, value: u8, count: usize) = typed::MemsetD8(to, value, count);
    #[blocking]
    MemsetD16_v2(to: Address, value: u16, count: usize) = aligned(to, 2).map(|()| typed::MemsetD16(to, value, count));
    #[blocking]
    MemsetD32_v2(to: Address, value: u32, count: usize) = aligned(to, 4).map(|()| typed::MemsetD32(to, value, count));
    #[blocking]
    MemsetD2D8_v2(to: Address, pitch: usize, value: u8, width: usize, height: usize) =
        runtime::Memset2D(to, pitch, value.into(), width, height);
    #[blocking]
    MemsetD2D16_v2(to: Address, pitch: usize, value: u16, width: usize, height: usize) =
        each_row::<u16>(to, pitch, width, height, |row| MemsetD16_v2(row, value, width));
    #[blocking]
    MemsetD2D32_v2(to: Address, pitch: usize, value: u32, width: usize, height: usize) =
        each_row::<u32>(to, pitch, width, height, |row| MemsetD32_v2(row, value, width));

    #[queued(stream)]
    MemsetD8Async(to: Address, value: u8, count: usize, stream: Stream) = typed::MemsetD8Async(to, value, count, stream);
    #[queued(stream)]
    MemsetD16Async(to: Address, value: u16, count: usize, stream: Stream) =
        aligned(to, 2).map(|()| typed::MemsetD16Async(to, value, count, stream));
    #[queued(stream)]
    MemsetD32Async(to: Address, value: u32, count: usize, stream: Stream) =
        aligned(to, 4).map(|()| typed::MemsetD32Async(to, value, count, stream));
    #[queued(stream)]
    MemsetD2D8Async(to: Address, pitch: usize, value: u8, width: usize, height: usize, stream: Stream) =
        runtime::Memset2DAsync(to, pitch, value.into(), width, height, stream);
    #[queued(stream)]
    MemsetD2D16Async(to: Address, pitch: usize, value: u16, width: usize, height: usize, stream: Stream) =
        each_row::<u16>(to, pitch, width, height, |row| MemsetD16Async(row, value, width, stream));
    #[queued(stream)]
    MemsetD2D32Async(to: Address, pitch: usize, value: u32, width: usize, height: usize, stream: Stream) =
        each_row::<u32>(to, pitch, width, height, |row| MemsetD32Async(row, value, width, stream));
}

fn not_empty(size: usize) -> Result {
    require(size > 0, Error::InvalidValue)
}

fn aligned(address: Address, alignment: usize) -> Result {
    require(address.is_multiple_of(alignment), Error::InvalidValue)
}

fn given<T>(copy: Option<&T>) -> Result<&T> {
    copy.ok_or(Error::InvalidValue)
}

fn ordinals(first: Context, second: Context) -> Result<[i32; 2]> {
    Ok([first.device()?.ordinal(), second.device()?.ordinal()])
}

/// Fills rows of `width` items, and stops at the first that fails.
fn each_row<Item>(
    start: Address,
    pitch: usize,
    width: usize,
    height: usize,
    fill: impl Fn(Address) -> Code,
) -> Result<Code> {
    require(height <= 1 || width.saturating_mul(size_of::<Item>()) <= pitch, Error::InvalidPitch)?;
    let rows = (0..height).map(|row| start.saturating_add(row.saturating_mul(pitch)));
    Ok(rows.map(fill).find(|&code| code != 0).unwrap_or(0))
}

/// # Safety
/// `answer` is null or points to a value of the attribute's type.
unsafe fn describe(answer: Address, attribute: u32, pointer: Address) -> Result {
    let region = memory::find(pointer).filter(|_| answer != 0).ok_or(Error::InvalidValue)?;
    let is_on_host = matches!(region.kind, Kind::Pinned | Kind::Registered);
    let is_managed = matches!(region.kind, Kind::Managed | Kind::ManagedVariable);
    // SAFETY: the caller vouches for the type.
    unsafe {
        match attribute {
            1 => (answer as *mut Context).write(region.context),
            2 => (answer as *mut u32).write(if is_on_host { HOST_MEMORY } else { DEVICE_MEMORY }),
            3 => (answer as *mut Address).write(pointer),
            4 if is_on_host || is_managed => (answer as *mut Address).write(pointer),
            8 => (answer as *mut u32).write(is_managed.into()),
            9 => (answer as *mut i32).write(region.device.ordinal()),
            11 => (answer as *mut Address).write(region.start),
            12 => (answer as *mut usize).write(region.size),
            _ => return Err(Error::InvalidValue),
        }
    }
    Ok(())
}

//! The entry points for errors and devices.

use std::ffi::c_char;

use super::Out;
use crate::device::{self, Device, Preferences};
use crate::error::{self, Code, Error, Result, require};
use crate::memory::Address;
use crate::{Dialect, properties, settings};

entry_points! {
    both: {
        GetLastError() -> Code = error::take_last();
        PeekAtLastError() -> Code = error::peek_last();
        GetErrorName(code: Code) -> *const c_char = error::name(DIALECT, code).as_ptr();
        GetErrorString(code: Code) -> *const c_char = error::description(code).as_ptr();

        GetDeviceCount(count: Out<i32>) = count.set(device::count());
        GetDevice(ordinal: Out<i32>) = ordinal.set(Device::current().ordinal());
        SetDevice(ordinal: i32) = Device::new(ordinal).map(Device::make_current);
        // The devices are all alike.
        ChooseDevice(ordinal: Out<i32>, wanted: Address) =
            require(wanted != 0, Error::InvalidValue).and_then(|()| ordinal.set(Device::FIRST.ordinal()));
        GetDeviceProperties(answer: Out<own::DeviceProperties>, ordinal: i32) =
            answer.set(own::DeviceProperties::new(Device::new(ordinal)?));
        DeviceGetAttribute(value: Out<u32>, attribute: u32, ordinal: i32) =
            value.set(properties::attribute(DIALECT, attribute, Device::new(ordinal)?)?);

        GetDeviceFlags(flags: Out<u32>) = preferences(|set| flags.set(set.flags | implicit_flags(DIALECT)));
        SetDeviceFlags(flags: u32) = preferences(|set| store(&mut set.flags, flags, 0xff));
        DeviceGetLimit(value: Out<usize>, limit: u32) = preferences(|set| value.set(set.limit(DIALECT, limit)?.value));
        DeviceSetLimit(limit: u32, value: usize) = preferences(|set| set.limit(DIALECT, limit)?.set(value));
        DeviceGetCacheConfig(cache: Out<u32>) = preferences(|set| cache.set(set.cache));
        DeviceSetCacheConfig(cache: u32) = preferences(|set| store(&mut set.cache, cache, 3));
        DeviceGetSharedMemConfig(banks: Out<u32>) = preferences(|set| banks.set(set.shared_banks));
        DeviceSetSharedMemConfig(banks: u32) = preferences(|set| store(&mut set.shared_banks, banks.max(1), 2));

        DeviceCanAccessPeer(answer: Out<i32>, ordinal: i32, peer: i32) =
            answer.set((Device::new(ordinal)? != Device::new(peer)?).into());
        DeviceEnablePeerAccess(peer: i32, flags: u32) = Device::current().enable_peer(Device::new(peer)?, flags);
        DeviceDisablePeerAccess(peer: i32) = Device::current().disable_peer(Device::new(peer)?);

        DeviceSynchronize() = device::wait_for_all();
        DeviceReset() = reset();
        DriverGetVersion(version: Out<i32>) = version.set(properties::version(DIALECT));
        RuntimeGetVersion(version: Out<i32>) = version.set(properties::version(DIALECT));
        // With no profiler attached, these do nothing on a GPU either.
        ProfilerStart() = Ok(());
        ProfilerStop() = Ok(());
    }
    cuda: {
        ThreadSynchronize() = device::wait_for_all();
        ThreadExit() = reset();
        // The name to which CUDA 12's headers send the function.
        GetDeviceProperties_v2(answer: Out<own::LaterDeviceProperties>, ordinal: i32) =
            answer.set(own::LaterDeviceProperties::new(Device::new(ordinal)?));
    }
    hip: {
        Init(flags: u32) = require(flags == 0, Error::InvalidValue);
        DeviceGet(device: Out<i32>, ordinal: i32) = device.set(Device::new(ordinal)?.ordinal());
        DeviceGetName(name: *mut u8, capacity: i32, ordinal: i32) = Device::new(ordinal).and(write_name(name, capacity));
        DeviceTotalMem(size: Out<usize>, ordinal: i32) =
            Device::new(ordinal).and_then(|_| size.set(settings::current().device_memory));
    }
}

/// CUDA's runtime always maps host memory.
fn implicit_flags(dialect: Dialect) -> u32 {
    const MAP_HOST: u32 = 8;
    if dialect == Dialect::Cuda { MAP_HOST } else { 0 }
}

fn preferences(access: impl FnOnce(&mut Preferences) -> Result) -> Result {
    Device::current().preferences(access)
}

fn store<T: Ord>(slot: &mut T, value: T, greatest: T) -> Result {
    require(value <= greatest, Error::InvalidValue)?;
    *slot = value;
    Ok(())
}

fn reset() -> Result {
    Device::current().reset();
    error::take_last();
    Ok(())
}

/// # Safety
/// `name` is null or has room for `capacity` bytes.
unsafe fn write_name(name: *mut u8, capacity: i32) -> Result {
    require(!name.is_null() && capacity > 0, Error::InvalidValue)?;
    // SAFETY: `snprintf` keeps within the capacity, and the format matches its argument.
    unsafe { libc::snprintf(name.cast(), capacity as usize, c"%s".as_ptr(), properties::name().as_ptr()) };
    Ok(())
}

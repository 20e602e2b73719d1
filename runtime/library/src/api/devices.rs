//! The entry points for errors and devices.

use std::ffi::{CStr, CString, c_char};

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
        ChooseDevice(ordinal: Out<i32>, wanted: Address) = choose(ordinal, wanted);
        DeviceGetAttribute(value: Out<u32>, attribute: u32, ordinal: i32) =
            value.set(properties::attribute(DIALECT, attribute, Device::new(ordinal)?)?);
        DeviceGetPCIBusId(text: *mut u8, capacity: i32, ordinal: i32) =
            write_text(text, capacity, &pci_address(Device::new(ordinal)?));
        DeviceGetByPCIBusId(ordinal: Out<i32>, text: *const c_char) = {
            require(!text.is_null(), Error::InvalidValue)?;
            ordinal.set(at_pci_address(CStr::from_ptr(text))?.ordinal())
        };

        GetDeviceFlags(flags: Out<u32>) = preferences(|set| flags.set(set.flags | implicit_flags(DIALECT)));
        SetDeviceFlags(flags: u32) = set_flags(Device::current(), flags);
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
        InitDevice(ordinal: i32, device_flags: u32, has_flags: u32) = {
            let device = Device::new(ordinal)?;
            require(has_flags <= 1, Error::InvalidValue)?;
            if has_flags == 1 { set_flags(device, device_flags) } else { Ok(()) }
        };
        GetDeviceProperties(answer: Out<own::PropertiesOf13>, ordinal: i32) =
            answer.set(own::PropertiesOf13::new(DIALECT, Device::new(ordinal)?));
        GetDeviceProperties_v2(answer: Out<own::PropertiesOf12>, ordinal: i32) =
            answer.set(own::PropertiesOf12::new(DIALECT, Device::new(ordinal)?));
    }
    hip: {
        GetDeviceProperties(answer: Out<own::PropertiesOf5>, ordinal: i32) =
            answer.set(own::PropertiesOf5::new(Device::new(ordinal)?));
        GetDevicePropertiesR0000(answer: Out<own::PropertiesOf5>, ordinal: i32) =
            answer.set(own::PropertiesOf5::new(Device::new(ordinal)?));
        GetDevicePropertiesR0600(answer: Out<own::PropertiesOf6>, ordinal: i32) =
            answer.set(own::PropertiesOf6::new(Device::new(ordinal)?));
        ChooseDeviceR0000(ordinal: Out<i32>, wanted: Address) = choose(ordinal, wanted);
        ChooseDeviceR0600(ordinal: Out<i32>, wanted: Address) = choose(ordinal, wanted);
        DeviceComputeCapability(major: Out<u32>, minor: Out<u32>, ordinal: i32) = {
            Device::new(ordinal)?;
            let version = device::model::current(DIALECT).version();
            major.set(version[0]).and(minor.set(version[1]))
        };

        ExtGetLastError() -> Code = error::take_latest();
        Init(flags: u32) = require(flags == 0, Error::InvalidValue);
        DeviceGet(device: Out<i32>, ordinal: i32) = device.set(Device::new(ordinal)?.ordinal());
        DeviceGetName(name: *mut u8, capacity: i32, ordinal: i32) =
            Device::new(ordinal).and_then(|_| write_text(name, capacity, &properties::name()));
        DeviceTotalMem(size: Out<usize>, ordinal: i32) =
            Device::new(ordinal).and_then(|_| size.set(settings::current().device_memory));
    }
}

/// CUDA's runtime always maps host memory.
fn implicit_flags(dialect: Dialect) -> u32 {
    const MAP_HOST: u32 = 8;
    if dialect == Dialect::Cuda { MAP_HOST } else { 0 }
}

/// The devices are all alike.
fn choose(ordinal: Out<i32>, wanted: Address) -> Result {
    require(wanted != 0, Error::InvalidValue).and_then(|()| ordinal.set(Device::FIRST.ordinal()))
}

fn set_flags(device: Device, flags: u32) -> Result {
    device::check_flags(flags).map(|()| device.preferences(|set| set.flags = flags))
}

/// Each device has the bus of its ordinal.
fn pci_address(device: Device) -> CString {
    CString::new(format!("0000:{:02x}:00.0", device.ordinal())).expect("digits are not zero bytes")
}

/// Reads `domain:bus:device.function`, where the first or the last part may be missing.
fn at_pci_address(text: &CStr) -> Result<Device> {
    let text = text.to_string_lossy();
    let numbers: Option<Vec<_>> =
        text.split([':', '.']).map(|part| i32::from_str_radix(part, 16).ok()).collect();
    match (text.matches(':').count(), numbers.ok_or(Error::InvalidValue)?.as_slice()) {
        (2, &[0, bus, 0, 0] | &[0, bus, 0]) | (1, &[bus, 0, 0]) => Device::new(bus),
        _ => Err(Error::InvalidValue),
    }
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
/// `to` is null or has room for `capacity` bytes.
unsafe fn write_text(to: *mut u8, capacity: i32, text: &CStr) -> Result {
    require(!to.is_null() && capacity > 0, Error::InvalidValue)?;
    // SAFETY: `snprintf` keeps within the capacity, and the format matches its argument.
    unsafe { libc::snprintf(to.cast(), capacity as usize, c"%s".as_ptr(), text.as_ptr()) };
    Ok(())
}

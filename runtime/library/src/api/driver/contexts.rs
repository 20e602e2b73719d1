//! Devices and contexts.

use crate::api::Out;
use crate::api::devices::{self, cuda as runtime};
use crate::api::modules::primary_state;
use crate::context::{self, Context};
use crate::device::{Device, model};
use crate::error::{Error, Result, require};
use crate::memory::Address;
use crate::{Dialect, properties};

/// What `cuCtxGetApiVersion` has said since contexts got their `_v2`.
const API_VERSION: u32 = 3020;

/// `CUctxCreateParams`.
#[repr(C)]
#[derive(Default)]
pub struct Parameters {
    affinities: Address,
    affinity_count: i32,
    graphics: Address,
}

pub mod first {
    use super::*;

    driver_functions! {
        needs nothing;
        Init(flags: u32) = require(flags == 0, Error::InvalidValue).map(|()| context::initialize());
        DriverGetVersion(version: Out<i32>) = runtime::DriverGetVersion(version);
    }
}

pub mod any {
    use super::*;

    driver_functions! {
        needs initialization;
        DeviceGetCount(count: Out<i32>) = runtime::GetDeviceCount(count);
        DeviceGet(device: Out<i32>, ordinal: i32) = devices::hip::DeviceGet(device, ordinal);
        DeviceGetName(name: *mut u8, capacity: i32, ordinal: i32) = devices::hip::DeviceGetName(name, capacity, ordinal);
        DeviceTotalMem_v2(size: Out<usize>, ordinal: i32) = devices::hip::DeviceTotalMem(size, ordinal);
        DeviceGetAttribute(value: Out<u32>, which: u32, ordinal: i32) = value.set(attribute(which, Device::new(ordinal)?)?);
        DeviceComputeCapability(major: Out<u32>, minor: Out<u32>, ordinal: i32) = Device::new(ordinal).and_then(|_| {
            let version = model::current(Dialect::Cuda).version();
            major.set(version[0]).and(minor.set(version[1]))
        });
        DeviceGetPCIBusId(text: *mut u8, capacity: i32, ordinal: i32) = runtime::DeviceGetPCIBusId(text, capacity, ordinal);
        DeviceGetByPCIBusId(ordinal: Out<i32>, text: *const std::ffi::c_char) = runtime::DeviceGetByPCIBusId(ordinal, text);
        DeviceCanAccessPeer(answer: Out<i32>, ordinal: i32, peer: i32) = runtime::DeviceCanAccessPeer(answer, ordinal, peer);

        DevicePrimaryCtxRetain(context: Out<Context>, ordinal: i32) =
            context.set_with(|| Device::new(ordinal).map(context::retain_primary));
        DevicePrimaryCtxRelease_v2(ordinal: i32) = Device::new(ordinal).and_then(context::release_primary);
        DevicePrimaryCtxReset_v2(ordinal: i32) = Device::new(ordinal).map(context::reset_primary);
        DevicePrimaryCtxSetFlags_v2(ordinal: i32, flags: u32) = runtime::InitDevice(ordinal, flags, 1);
        DevicePrimaryCtxGetState(ordinal: i32, flags: Out<u32>, is_active: Out<i32>) = primary_state(ordinal, flags, is_active);

        CtxCreate_v2(context: Out<Context>, flags: u32, ordinal: i32) = create(context, None, flags, ordinal);
        CtxCreate_v3(context: Out<Context>, affinities: Address, affinity_count: i32, flags: u32, ordinal: i32) =
            create(context, Some(&Parameters { affinities, affinity_count, graphics: 0 }), flags, ordinal);
        CtxCreate_v4(context: Out<Context>, parameters: Option<&Parameters>, flags: u32, ordinal: i32) =
            create(context, parameters, flags, ordinal);
        CtxDestroy_v2(context: Context) = context.destroy();
        CtxPushCurrent_v2(context: Context) = context.push();
        CtxPopCurrent_v2(context: Out<Context>) = Context::pop().map(|popped| context.set_if_wanted(popped));
        CtxSetCurrent(context: Context) = context.make_current();
        CtxGetCurrent(context: Out<Context>) = context.set(Context::current());
        CtxGetApiVersion(context: Context, version: Out<u32>) = {
            let context = if context == Context::NULL { Context::current() } else { context };
            context.device().and_then(|_| version.set(API_VERSION))
        };
    }
}

pub mod current {
    use super::*;

    driver_functions! {
        needs a_context;
        CtxGetDevice(ordinal: Out<i32>) = runtime::GetDevice(ordinal);
        CtxGetFlags(flags: Out<u32>) = flags.set(Context::current().flags()?);
        CtxSynchronize() = runtime::DeviceSynchronize();
        CtxGetLimit(value: Out<usize>, limit: u32) = runtime::DeviceGetLimit(value, limit);
        CtxSetLimit(limit: u32, value: usize) = runtime::DeviceSetLimit(limit, value);
        CtxGetCacheConfig(cache: Out<u32>) = runtime::DeviceGetCacheConfig(cache);
        CtxSetCacheConfig(cache: u32) = runtime::DeviceSetCacheConfig(cache);
        CtxGetSharedMemConfig(banks: Out<u32>) = runtime::DeviceGetSharedMemConfig(banks);
        CtxSetSharedMemConfig(banks: u32) = runtime::DeviceSetSharedMemConfig(banks);
        CtxEnablePeerAccess(peer: Context, flags: u32) =
            peer.device().map(|peer| runtime::DeviceEnablePeerAccess(peer.ordinal(), flags));
        CtxDisablePeerAccess(peer: Context) = peer.device().map(|peer| runtime::DeviceDisablePeerAccess(peer.ordinal()));
    }
}

/// A context can be given neither a share of the multiprocessors nor a graphics queue.
fn create(context: Out<Context>, parameters: Option<&Parameters>, flags: u32, ordinal: i32) -> Result {
    let is_plain = |it: &Parameters| (it.affinities == 0 || it.affinity_count == 0) && it.graphics == 0;
    require(parameters.is_none_or(is_plain), Error::NotSupported)?;
    context.set_with(|| Context::create(Device::new(ordinal)?, flags))
}

/// The two APIs number attributes alike. Those that the table lacks describe what the device lacks, such as textures.
fn attribute(which: u32, device: Device) -> Result<u32> {
    const LAST: u32 = 135;
    require((1..=LAST).contains(&which), Error::InvalidValue)?;
    Ok(properties::attribute(Dialect::Cuda, which, device).unwrap_or(0))
}

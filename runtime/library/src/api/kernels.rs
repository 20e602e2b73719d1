//! The entry points for registering, launching and asking about kernels.

use std::ffi::{CStr, c_char, c_void};

use chevronc_abi::{Binaries, ImportError};

use super::Out;
use crate::error::{Error, Result, require};
use crate::kernel::report;
use crate::launch::{self, Configuration};
use crate::memory::Address;
use crate::registry::{self, UnitId};
use crate::settings;
use crate::stream::Stream;
use crate::vendor::Dim3;

/// The start of the constant `__cuda_fatbin_wrapper` or `__hip_fatbin_wrapper`.
#[repr(C)]
pub struct Wrapper {
    pub magic: u32,
    pub version: u32,
    pub image: *const c_void,
}

type Arguments = *const *const c_void;

entry_points! {
    both: {
        // Constructors pass further arguments to these, which say nothing that the descriptors do not.
        ["__"] RegisterFatBinary(wrapper: &Wrapper) -> UnitId = register(wrapper);
        ["__"] RegisterFunction(unit: UnitId, handle: Address, name: *const c_char) -> i32 = {
            registry::add_kernel(unit, handle, CStr::from_ptr(name));
            0
        };
        ["__"] RegisterVar(
            unit: UnitId, shadow: Address, _host_name: Address, name: *const c_char,
            _is_external: i32, _size: usize, is_constant: i32
        ) -> () = {
            registry::add_variable(unit, shadow, CStr::from_ptr(name));
            if is_constant != 0 {
                registry::mark_constant(unit, shadow);
            }
        };
        ["__"] RegisterManagedVar(
            unit: UnitId, pointer: Out<Address>, storage: Address, name: *const c_char
        ) -> () = {
            // The vendors differ in the arguments that follow these.
            pointer.set_if_wanted(storage);
            registry::add_managed_variable(unit, storage, CStr::from_ptr(name));
        };
        ["__"] UnregisterFatBinary(unit: UnitId) -> () = registry::remove_unit(unit);

        ["__"] PushCallConfiguration(grid: Dim3, block: Dim3, shared_bytes: usize, stream: Stream) = {
            launch::push(Configuration { grid, block, shared_bytes, stream });
            Ok(())
        };
        ["__"] PopCallConfiguration(grid: Out<Dim3>, block: Out<Dim3>, shared_bytes: Out<usize>, stream: Out<Stream>) =
            pop(grid, block, shared_bytes, stream);
        #[queued(stream)]
        LaunchKernel(handle: Address, grid: Dim3, block: Dim3, arguments: Arguments, shared_bytes: usize, stream: Stream) =
            launch::launch(DIALECT, handle, Configuration { grid, block, shared_bytes, stream }, arguments);

        FuncGetAttributes(answer: Out<own::KernelAttributes>, handle: Address) =
            answer.set(own::KernelAttributes::new(&*registry::kernel(handle)?));
        FuncSetAttribute(handle: Address, attribute: u32, value: i32) =
            launch::set_attribute(&*registry::kernel(handle)?, attribute, value);
        // The vendors treat these as wishes that a device may ignore.
        FuncSetCacheConfig(handle: Address, cache: u32) =
            registry::kernel(handle).and(require(cache <= 3, Error::InvalidValue));
        FuncSetSharedMemConfig(handle: Address, banks: u32) =
            registry::kernel(handle).and(require(banks <= 2, Error::InvalidValue));
        OccupancyMaxActiveBlocksPerMultiprocessor(blocks: Out<i32>, handle: Address, block_size: i32, shared_bytes: usize) =
            blocks.set(launch::resident_blocks(DIALECT, &*registry::kernel(handle)?, block_size, shared_bytes)?);
        // The one flag is about caches.
        OccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            blocks: Out<i32>, handle: Address, block_size: i32, shared_bytes: usize, flags: u32
        ) = {
            require(flags <= 1, Error::InvalidValue)?;
            blocks.set(launch::resident_blocks(DIALECT, &*registry::kernel(handle)?, block_size, shared_bytes)?)
        };
    }
    cuda: {
        ["__"] RegisterFatBinaryEnd(_unit: UnitId) -> () = ();
        ["__"] InitModule(_unit: UnitId) -> bool = true;
    }
    hip: {}
}

/// # Safety
/// The wrapper's image is one that a compiler made.
unsafe fn register(wrapper: &Wrapper) -> UnitId {
    // A time-out counts from the program's start, which this is.
    settings::current();
    // SAFETY: a compiler's image is a valid collection or a vendor's fat binary.
    let binaries = match unsafe { Binaries::import(wrapper.image) } {
        Ok(binaries) => Some(binaries),
        Err(ImportError::Foreign) => None,
        Err(error) => report::wrong_call(&format!("{error}; compile the program's sources again")),
    };
    // SAFETY: a compiler's entries hold what they say.
    unsafe { registry::add_unit(binaries) }.unwrap_or_else(|problem| report::wrong_call(&problem))
}

/// A stub launches even when this fails, so it is then given an empty grid, which no launch accepts.
fn pop(grid: Out<Dim3>, block: Out<Dim3>, shared_bytes: Out<usize>, stream: Out<Stream>) -> Result {
    let pushed = launch::pop();
    let empty = Configuration {
        grid: Dim3::default(),
        block: Dim3::default(),
        shared_bytes: 0,
        stream: Stream::DEFAULT,
    };
    let configuration = pushed.unwrap_or(empty);
    grid.set(configuration.grid)?;
    block.set(configuration.block)?;
    shared_bytes.set(configuration.shared_bytes)?;
    stream.set(configuration.stream)?;
    require(pushed.is_some(), Error::MissingConfiguration)
}

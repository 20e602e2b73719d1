//! The entry points of MLIR's GPU runtime interface, which `--registration=mgpu` calls.
//!
//! They return no codes. As in MLIR's own runtimes, an error is shown on standard error, and a handle is then null.

use std::ffi::{CStr, c_char, c_void};
use std::fmt::Display;

use chevronc_abi::Binaries;

use super::Out;
use crate::copy::{self, Direction};
use crate::error::{self, Code, Error, Result};
use crate::kernel::report;
use crate::launch::{self, Configuration};
use crate::memory::{self, Address, Kind};
use crate::mgpu::{self, Refusal};
use crate::registry::{self, UnitId};
use crate::stream::{LEAST_PRIORITY, Stream};
use crate::vendor::Dim3;
use crate::{Dialect, settings};

type Arguments = *const *const c_void;

entry_points! {
    @functions "mgpu";
    ModuleLoad(data: *const u8, size: usize) -> UnitId = load("mgpuModuleLoad", mgpu::binary(bytes(data, size)));
    ModuleLoadJIT(data: *const u8, _level: i32, size: usize) -> UnitId =
        load("mgpuModuleLoadJIT", mgpu::source(bytes(data, size)));
    ModuleUnload(unit: UnitId) -> () = registry::remove_unit(unit);
    ModuleGetFunction(unit: UnitId, name: *const c_char) -> Address = function(unit, CStr::from_ptr(name));
    LaunchKernel(
        function: Address, grid_x: isize, grid_y: isize, grid_z: isize, block_x: isize, block_y: isize, block_z: isize,
        shared_bytes: u32, stream: Stream, arguments: Arguments
    ) -> () = {
        let (grid, block) = (extent([grid_x, grid_y, grid_z]), extent([block_x, block_y, block_z]));
        let configuration = Configuration { grid, block, shared_bytes: shared_bytes as usize, stream };
        shown("mgpuLaunchKernel", launch::launch(Dialect::Cuda, function, configuration, arguments));
    };

    StreamCreate() -> Stream = shown("mgpuStreamCreate", Stream::create(0, LEAST_PRIORITY)).unwrap_or(Stream::DEFAULT);
    StreamSynchronize(stream: Stream) -> () = _ = shown("mgpuStreamSynchronize", stream.synchronize());
    StreamDestroy(stream: Stream) -> () = _ = shown("mgpuStreamDestroy", stream.destroy());

    MemAlloc(size: usize) -> Address = shown("mgpuMemAlloc", memory::allocate(size, Kind::Managed)).unwrap_or(0);
    MemFree(address: Address) -> () = _ = shown("mgpuMemFree", memory::release(address, &[Kind::Managed]));
    Memcpy(to: Address, from: Address, size: usize) -> () =
        _ = shown("mgpuMemcpy", copy::bytes(to, from, size, Direction::EITHER));
}

/// Ties the addresses by which CUDA and HIP name things to a module's contents.
pub mod bindings {
    use super::*;

    entry_points! {
        @functions "__chevronc_";
        bind_kernel(unit: UnitId, handle: Address, function: Address) -> () = registry::alias_kernel(unit, handle, function);
        bind_variable(unit: UnitId, shadow: Address, name: *const c_char) -> () =
            registry::add_variable(unit, shadow, CStr::from_ptr(name));
        bind_managed(unit: UnitId, pointer: Out<Address>, storage: Address, name: *const c_char) -> () = {
            pointer.set_if_wanted(storage);
            registry::add_managed_variable(unit, storage, CStr::from_ptr(name));
        };
    }
}

/// # Safety
/// `data` is null, or points to that many bytes.
unsafe fn bytes<'a>(data: *const u8, size: usize) -> &'a [u8] {
    // SAFETY: the caller vouches for the bytes.
    if data.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(data, size) } }
}

fn load(call: &str, binaries: std::result::Result<Option<Binaries>, Refusal>) -> UnitId {
    settings::current();
    // SAFETY: a bare image has no addresses of its own.
    let add = |binaries| unsafe { registry::add_unit(binaries) };
    binaries.map_err(|refusal| refusal.to_string()).and_then(add).unwrap_or_else(|problem| {
        complain(call, problem);
        UnitId::NONE
    })
}

fn function(unit: UnitId, name: &CStr) -> Address {
    registry::function(unit, name).unwrap_or_else(|| {
        // A module that could not be loaded has been reported.
        if unit != UnitId::NONE {
            let name = name.to_string_lossy();
            complain("mgpuModuleGetFunction", format_args!("the module describes no kernel '{name}'"));
        }
        0
    })
}

/// No launch accepts a size of zero.
fn extent(sizes: [isize; 3]) -> Dim3 {
    Dim3(sizes.map(|size| size.try_into().unwrap_or(0)))
}

fn shown<T>(call: &str, result: Result<T>) -> Option<T> {
    let show = |&error: &Error| complain(call, error::description(error as Code).to_string_lossy());
    result.inspect_err(show).ok()
}

fn complain(call: &str, problem: impl Display) {
    report::say(format_args!("{call}: {problem}"));
}

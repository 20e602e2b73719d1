//! The entry points of MLIR's GPU runtime interface, which `<chevronc/mgpu.h>` declares and `--registration=mgpu` calls.
//!
//! They return no codes. As in MLIR's own runtimes, an error is shown on standard error, and a handle is then null.

use std::ffi::{CStr, c_char, c_void};
use std::fmt::Display;

use chevronc_abi::Binaries;

use super::{Out, bytes};
use crate::copy::{self, Direction};
use crate::error::{self, Code, Error, Result};
use crate::kernel::report;
use crate::launch::Configuration;
use crate::memory::{self, Address, Kind};
use crate::mgpu::{self, Refusal};
use crate::module::{self, Image};
use crate::registry::{self, UnitId};
use crate::stream::{LEAST_PRIORITY, Stream};
use crate::vendor::Dim3;
use crate::{Dialect, settings};

type Arguments = *const *const c_void;

entry_points! {
    @functions "mgpu";
    ModuleLoad(data: *const u8, size: usize) -> UnitId = load("mgpuModuleLoad", bytes(data, size), mgpu::binary);
    ModuleLoadJIT(data: *const u8, _level: i32, size: usize) -> UnitId =
        load("mgpuModuleLoadJIT", bytes(data, size), mgpu::source);
    ModuleUnload(unit: UnitId) -> () = module::unload(unit).unwrap_or_else(|_| registry::remove_unit(unit));
    ModuleGetFunction(unit: UnitId, name: *const c_char) -> Address = function(unit, CStr::from_ptr(name));
    LaunchKernel(
        function: Address, grid_x: isize, grid_y: isize, grid_z: isize, block_x: isize, block_y: isize, block_z: isize,
        shared_bytes: u32, stream: Stream, arguments: Arguments, extra: *const Address
    ) -> () = {
        let (grid, block) = (extent([grid_x, grid_y, grid_z]), extent([block_x, block_y, block_z]));
        let configuration = Configuration { grid, block, shared_bytes: shared_bytes as usize, stream };
        shown("mgpuLaunchKernel", module::launch::launch(Dialect::Cuda, function, configuration, arguments, extra));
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

type Loader = fn(&[u8]) -> std::result::Result<Option<Binaries>, Refusal>;

/// A bare image's variables are left for the program to bind. One of chevronc's own is a module, and has no host side.
///
/// # Safety
/// As for [`module::load`].
unsafe fn load(call: &str, image: &[u8], read_bare: Loader) -> UnitId {
    settings::current();
    // SAFETY: the caller vouches for one of chevronc's images, and a bare one has no addresses of its own.
    let loaded = unsafe {
        if Image::is_own(image) {
            Image::sized(image)
                .and_then(|image| module::load(image, None))
                .map_err(|reason| reason.to_string())
        } else {
            read_bare(image).map_err(|refusal| refusal.to_string()).and_then(|bare| registry::add_unit(bare))
        }
    };
    loaded.unwrap_or_else(|problem| {
        complain(call, problem);
        UnitId::NONE
    })
}

fn function(unit: UnitId, name: &CStr) -> Address {
    let handle =
        if module::exists(unit) { module::function(unit, name).ok() } else { registry::function(unit, name) };
    handle.unwrap_or_else(|| {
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

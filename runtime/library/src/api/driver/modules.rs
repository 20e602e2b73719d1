//! Modules, libraries, and their functions.

use std::ffi::c_void;

use crate::Dialect;
use crate::api::Out;
use crate::api::kernels::cuda as runtime;
use crate::api::modules::*;
use crate::context::Context;
use crate::error::{Error, require, require_flags};
use crate::memory::Address;
use crate::module::{self, Image};
use crate::registry::{self, UnitId};
use crate::stream::Stream;

driver_functions! {
    needs a_context;
    ModuleLoad(module: Out<UnitId>, path: Text) = load(module, in_file(path), Some(Context::current()), JitOptions::default());
    ModuleLoadData(module: Out<UnitId>, image: *const c_void) =
        load(module, Image::at(image), Some(Context::current()), JitOptions::default());
    ModuleLoadDataEx(module: Out<UnitId>, image: *const c_void, count: u32, keys: *const u32, values: *mut Address) =
        load(module, Image::at(image), Some(Context::current()), JitOptions::new(count, keys, values)?);
    ModuleLoadFatBinary(module: Out<UnitId>, image: *const c_void) = ModuleLoadData(module, image);
    ModuleGetFunction(function: Out<Address>, module: UnitId, name: Text) = get_function(function, module, name);
    ModuleGetGlobal_v2(address: Out<Address>, size: Out<usize>, module: UnitId, name: Text) =
        get_variable(address, size, module, name);
    LibraryGetGlobal(address: Out<Address>, size: Out<usize>, library: UnitId, name: Text) =
        get_variable(address, size, library, name);
    // A library is a module that no context owns, and its kernels are functions.
    LibraryGetModule(module: Out<UnitId>, library: UnitId) =
        require(module::exists(library), Error::InvalidHandle).and_then(|()| module.set(library));
    KernelGetFunction(function: Out<Address>, kernel: Address) = registry::kernel(kernel).and_then(|_| function.set(kernel));

    #[queued(stream)]
    LaunchKernel(
        function: Address, grid_x: u32, grid_y: u32, grid_z: u32, block_x: u32, block_y: u32, block_z: u32,
        shared_bytes: u32, stream: Stream, arguments: Arguments, extra: *const Address
    ) = {
        let configuration = configure([grid_x, grid_y, grid_z], [block_x, block_y, block_z], shared_bytes, stream);
        module::launch::launch(Dialect::Cuda, function, configuration, arguments, extra)
    };

    FuncGetAttribute(value: Out<i32>, attribute: u32, function: Address) =
        value.set(function_attribute(Dialect::Cuda, function, attribute)?);
    FuncSetAttribute(function: Address, attribute: u32, value: i32) = runtime::FuncSetAttribute(function, attribute, value);
    FuncSetCacheConfig(function: Address, cache: u32) = runtime::FuncSetCacheConfig(function, cache);
    FuncSetSharedMemConfig(function: Address, banks: u32) = runtime::FuncSetSharedMemConfig(function, banks);
    OccupancyMaxActiveBlocksPerMultiprocessor(blocks: Out<i32>, function: Address, block_size: i32, shared_bytes: usize) =
        runtime::OccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, block_size, shared_bytes);
    OccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        blocks: Out<i32>, function: Address, block_size: i32, shared_bytes: usize, flags: u32
    ) = runtime::OccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, block_size, shared_bytes, flags);
    OccupancyMaxPotentialBlockSize(
        grid: Out<i32>, block: Out<i32>, function: Address, shared: Option<SharedForBlock>, shared_bytes: usize, limit: i32
    ) = best_block(Dialect::Cuda, grid, block, function, |size| shared.map_or(shared_bytes, |shared| shared(size)), limit);
    OccupancyMaxPotentialBlockSizeWithFlags(
        grid: Out<i32>, block: Out<i32>, function: Address, shared: Option<SharedForBlock>, shared_bytes: usize,
        limit: i32, flags: u32
    ) = require_flags(flags, 1).map(|()| OccupancyMaxPotentialBlockSize(grid, block, function, shared, shared_bytes, limit));
}

/// What needs no context. The options of a library say only how long the program keeps the image, which is copied.
pub mod libraries {
    use super::*;

    driver_functions! {
        needs initialization;
        LibraryLoadData(library: Out<UnitId>, image: *const c_void, keys: *const u32, values: *mut Address, count: u32) =
            load(library, Image::at(image), None, JitOptions::new(count, keys, values)?);
        LibraryLoadFromFile(library: Out<UnitId>, path: Text, keys: *const u32, values: *mut Address, count: u32) =
            load(library, in_file(path), None, JitOptions::new(count, keys, values)?);
        LibraryGetKernel(kernel: Out<Address>, library: UnitId, name: Text) = get_function(kernel, library, name);
        LibraryUnload(library: UnitId) = module::unload(library);
        ModuleUnload(module: UnitId) = module::unload(module);
    }
}

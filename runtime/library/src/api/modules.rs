//! HIP's entry points for modules and contexts, and the work that they share with those of CUDA's driver API.

use std::ffi::{CStr, c_char, c_void};
use std::time::Instant;

use super::{Out, devices, string};
use crate::context::{self, Context};
use crate::device::{self, Device, model};
use crate::error::{self, Code, Error, Result, require, require_flags};
use crate::kernel::report;
use crate::launch::{self, Configuration};
use crate::memory::Address;
use crate::module::{self, Image, Unloadable};
use crate::registry::{self, UnitId};
use crate::stream::Stream;
use crate::vendor::Dim3;
use crate::{Dialect, properties};

pub type Text = *const c_char;
pub type Arguments = *const *const c_void;
/// The dynamic shared memory that a block of some size needs.
pub type SharedForBlock = unsafe extern "C" fn(block_size: i32) -> usize;

entry_points! {
    both: {
        // A kernel's handle on the host serves as its function.
        GetFuncBySymbol(function: Out<Address>, handle: Address) = registry::kernel(handle).and(function.set(handle));
    }
    cuda: {}
    hip: {
        ModuleLoad(module: Out<UnitId>, path: Text) = load(module, in_file(path), None, JitOptions::default());
        ModuleLoadData(module: Out<UnitId>, image: *const c_void) = load(module, Image::at(image), None, JitOptions::default());
        ModuleLoadDataEx(module: Out<UnitId>, image: *const c_void, count: u32, keys: *const u32, values: *mut Address) =
            load(module, Image::at(image), None, JitOptions::new(count, keys, values)?);
        ModuleUnload(module: UnitId) = module::unload(module);
        ModuleGetFunction(function: Out<Address>, module: UnitId, name: Text) = get_function(function, module, name);
        ModuleGetGlobal(address: Out<Address>, size: Out<usize>, module: UnitId, name: Text) =
            get_variable(address, size, module, name);
        ModuleLaunchKernel(
            function: Address, grid_x: u32, grid_y: u32, grid_z: u32, block_x: u32, block_y: u32, block_z: u32,
            shared_bytes: u32, stream: Stream, arguments: Arguments, extra: *const Address
        ) = {
            let configuration = configure([grid_x, grid_y, grid_z], [block_x, block_y, block_z], shared_bytes, stream);
            module::launch::launch(DIALECT, function, configuration, arguments, extra)
        };

        FuncGetAttribute(value: Out<i32>, attribute: u32, function: Address) =
            value.set(function_attribute(DIALECT, function, attribute)?);
        ModuleOccupancyMaxActiveBlocksPerMultiprocessor(
            blocks: Out<i32>, function: Address, block_size: i32, shared_bytes: usize
        ) -> Code = super::super::kernels::hip::OccupancyMaxActiveBlocksPerMultiprocessor(
            blocks, function, block_size, shared_bytes
        );
        ModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            blocks: Out<i32>, function: Address, block_size: i32, shared_bytes: usize, flags: u32
        ) -> Code = super::super::kernels::hip::OccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            blocks, function, block_size, shared_bytes, flags
        );
        ModuleOccupancyMaxPotentialBlockSize(
            grid: Out<i32>, block: Out<i32>, function: Address, shared_bytes: usize, limit: i32
        ) = best_block(DIALECT, grid, block, function, |_| shared_bytes, limit);
        ModuleOccupancyMaxPotentialBlockSizeWithFlags(
            grid: Out<i32>, block: Out<i32>, function: Address, shared_bytes: usize, limit: i32, flags: u32
        ) = require_flags(flags, 1).and_then(|()| best_block(DIALECT, grid, block, function, |_| shared_bytes, limit));

        // In HIP a context is only a name for a device.
        CtxCreate(context: Out<Context>, flags: u32, ordinal: i32) = context.set_with(|| {
            let primary = Context::primary(Device::new(ordinal)?);
            device::check_flags(flags).and_then(|()| primary.push()).and(Ok(primary))
        });
        CtxDestroy(context: Context) = {
            context.device().or(Err(Error::InvalidValue))?;
            if context == Context::current() { Context::pop().map(drop) } else { Ok(()) }
        };
        CtxPushCurrent(context: Context) = context.push();
        CtxPopCurrent(context: Out<Context>) = Context::pop().map(|popped| context.set_if_wanted(popped));
        CtxSetCurrent(context: Context) = context.make_current();
        CtxGetCurrent(context: Out<Context>) = context.set(Context::primary(Device::current()));
        CtxGetDevice(ordinal: Out<i32>) -> Code = devices::hip::GetDevice(ordinal);
        CtxSynchronize() -> Code = devices::hip::DeviceSynchronize();
        DevicePrimaryCtxRetain(context: Out<Context>, ordinal: i32) = context.set(Context::primary(Device::new(ordinal)?));
        DevicePrimaryCtxRelease(ordinal: i32) = Device::new(ordinal).map(drop);
        DevicePrimaryCtxGetState(ordinal: i32, flags: Out<u32>, is_active: Out<i32>) = primary_state(ordinal, flags, is_active);

        DrvGetErrorName(code: Code, name: Out<Text>) = name.set(error::name(DIALECT, code).as_ptr());
        DrvGetErrorString(code: Code, text: Out<Text>) = text.set(error::description(code).as_ptr());
    }
}

/// The options of a load. Nothing is compiled then, so only those that ask for an answer matter.
#[derive(Default)]
pub struct JitOptions<'a> {
    keys: &'a [u32],
    values: &'a mut [Address],
}

impl JitOptions<'_> {
    const WALL_TIME: u32 = 2;
    /// The key of a log's size follows that of its buffer.
    const INFORMATION_LOG: u32 = 3;
    const ERROR_LOG: u32 = 5;

    /// # Safety
    /// Both lists are null or have `count` items, and each log's buffer has the size that is stated for it.
    pub unsafe fn new(count: u32, keys: *const u32, values: *mut Address) -> Result<Self> {
        if count == 0 {
            return Ok(Self::default());
        }
        require(!keys.is_null() && !values.is_null(), Error::InvalidValue)?;
        let count = count as usize;
        // SAFETY: the caller vouches for the lists.
        Ok(unsafe {
            Self {
                keys: std::slice::from_raw_parts(keys, count),
                values: std::slice::from_raw_parts_mut(values, count),
            }
        })
    }

    fn value(&mut self, key: u32) -> Option<&mut Address> {
        self.values.get_mut(self.keys.iter().position(|&known| known == key)?)
    }

    /// Returns `None` if the program has no buffer for that log.
    fn write_log(&mut self, key: u32, text: &str) -> Option<()> {
        let buffer = *self.value(key).filter(|buffer| **buffer != 0)? as *mut u8;
        let size = self.value(key + 1)?;
        let length = text.len().min((*size as u32 as usize).checked_sub(1)?);
        // SAFETY: whoever made the options vouched for the buffer's size.
        unsafe {
            buffer.copy_from(text.as_ptr(), length);
            buffer.add(length).write(0);
        }
        *size = length;
        Some(())
    }
}

/// A reason that the code does not tell goes to the program's log, or else to standard error.
///
/// # Safety
/// As for [`module::load`].
pub unsafe fn load(
    module: Out<UnitId>,
    image: std::result::Result<Image, Unloadable>,
    context: Option<Context>,
    mut options: JitOptions,
) -> Result {
    module.set_with(|| {
        let start = Instant::now();
        // SAFETY: the caller's promise is the same.
        let loaded = image.and_then(|image| unsafe { module::load(image, context) });
        if let Some(time) = options.value(JitOptions::WALL_TIME) {
            *time = (start.elapsed().as_secs_f32() * 1e3).to_bits() as Address;
        }
        let problem = loaded.as_ref().err().map(Unloadable::to_string).unwrap_or_default();
        options.write_log(JitOptions::INFORMATION_LOG, "");
        let is_logged = options.write_log(JitOptions::ERROR_LOG, &problem).is_some();
        loaded.map_err(|reason| {
            if !is_logged && !reason.is_plain() {
                report::say(format_args!("cannot load a module: {problem}"));
            }
            reason.error()
        })
    })
}

/// # Safety
/// As for [`string`].
pub unsafe fn in_file(path: Text) -> std::result::Result<Image, Unloadable> {
    // SAFETY: the caller's promise is the same.
    Image::in_file(unsafe { string(path) }.ok_or(Unloadable::Null)?)
}

/// # Safety
/// As for [`string`].
pub unsafe fn get_function(function: Out<Address>, module: UnitId, name: Text) -> Result {
    // SAFETY: the caller's promise is the same.
    function.set(module::function(module, unsafe { required(name) }?)?)
}

/// # Safety
/// As for [`string`].
pub unsafe fn get_variable(address: Out<Address>, size: Out<usize>, module: UnitId, name: Text) -> Result {
    // SAFETY: the caller's promise is the same.
    let variable = module::variable(module, unsafe { required(name) }?)?;
    address.set_if_wanted(variable.address);
    size.set_if_wanted(variable.size);
    Ok(())
}

/// # Safety
/// As for [`string`].
unsafe fn required<'a>(name: Text) -> Result<&'a CStr> {
    // SAFETY: the caller's promise is the same.
    unsafe { string(name) }.ok_or(Error::InvalidValue)
}

pub fn configure(grid: [u32; 3], block: [u32; 3], shared_bytes: u32, stream: Stream) -> Configuration {
    Configuration { grid: Dim3(grid), block: Dim3(block), shared_bytes: shared_bytes as usize, stream }
}

/// Both vendors number the attributes alike.
pub fn function_attribute(dialect: Dialect, function: Address, attribute: u32) -> Result<i32> {
    let kernel = &*registry::kernel(function)?;
    let [compiled_for, device] = properties::kernel_versions(dialect, kernel);
    let value = match attribute {
        0 => launch::max_threads(kernel),
        1 => kernel.facts.shared_size,
        4 => properties::REGISTERS_PER_THREAD,
        5 => compiled_for,
        6 => device,
        8 => launch::max_dynamic_shared(dialect, kernel),
        9 => return Ok(kernel.tuning().carveout.unwrap_or(-1)),
        // Constant memory, local memory, the mode of the cache, and clusters.
        2 | 3 | 7 | 10..=15 => 0,
        _ => return Err(Error::InvalidValue),
    };
    Ok(value as i32)
}

/// Finds the largest block with which a multiprocessor holds the most threads, and the grid that fills the device.
pub fn best_block(
    dialect: Dialect,
    grid: Out<i32>,
    block: Out<i32>,
    function: Address,
    shared_bytes: impl Fn(i32) -> usize,
    limit: i32,
) -> Result {
    let kernel = &*registry::kernel(function)?;
    let (warp, most) = (model::warp_size() as i32, launch::max_threads(kernel) as i32);
    let mut size = if limit > 0 { most.min(limit) } else { most };
    let (mut best_size, mut best_blocks) = (0, 0);
    while size > 0 {
        let blocks = launch::resident_blocks(dialect, kernel, size, shared_bytes(size))?;
        if blocks * size > best_blocks * best_size {
            (best_size, best_blocks) = (size, blocks);
        }
        size = (size - 1) / warp * warp;
    }
    grid.set(best_blocks * properties::multiprocessors() as i32).and(block.set(best_size))
}

pub fn primary_state(ordinal: i32, flags: Out<u32>, is_active: Out<i32>) -> Result {
    let device = Device::new(ordinal)?;
    flags.set(Context::primary(device).flags()?).and(is_active.set(context::is_active(device).into()))
}

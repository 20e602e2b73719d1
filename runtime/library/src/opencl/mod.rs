//! Runs SPIR-V images on a device of the system's OpenCL, which is opened when the first such image is loaded.
//!
//! The device must be a processor that shares all of the host's memory. Then an address means the same on both sides,
//! as it does for the CPU device, and allocations, copies and variables need nothing of their own.
#![allow(unsafe_code)]

mod driver;
mod messages;

use std::ffi::{CStr, CString, c_void};
use std::ptr;
use std::sync::{Arc, Mutex, OnceLock};

use chevronc_abi::opencl::{
    ADDRESSES_KERNEL, Convention, LAUNCH_VARIABLE, Launch, MOST_PARTS, Part, Passing,
};
use chevronc_abi::{Binary, spirv};
use driver::{Argument, Driver, Handle};

use crate::kernel::{Arguments, Kernel, report};
use crate::launch::Configuration;
use crate::lock;
use crate::memory::Address;

/// OpenCL refuses a shared area of no size.
const LEAST_SHARED_BYTES: usize = 16;

/// Held during a launch, which sets a kernel's arguments and the image's variable, and gets messages here.
static PARTS: Mutex<Vec<Part>> = Mutex::new(Vec::new());

/// A built image.
pub struct Program {
    driver: &'static Driver,
    handle: Handle,
    /// Where its [`Launch`] is.
    launch: Option<Address>,
}

/// One of an image's kernels.
pub struct Function {
    program: Arc<Program>,
    name: CString,
    convention: Convention,
    handle: OnceLock<Handle>,
}

impl Program {
    /// Builds the image, and writes each variable's address to its entry.
    pub fn load(binary: &mut Binary) -> Result<Arc<Program>, String> {
        // A driver may crash on a module that is cut short.
        spirv::Module::read(&binary.bytes).map_err(|error| error.to_string())?;
        let driver = Driver::get()?;
        if binary
            .property_sets
            .iter()
            .filter_map(Convention::from_properties)
            .any(|kernel| kernel.has_flat_blocks)
        {
            driver.require_warps()?;
        }
        let handle = driver.build(&binary.bytes)?;

        let mut variables: Vec<_> =
            binary.entries.iter_mut().filter(|entry| entry.kind.is_variable()).collect();
        let mut addresses: Vec<Address> = vec![0; variables.len()];
        if !variables.is_empty() {
            let kernel = driver.kernel(handle, ADDRESSES_KERNEL)?;
            let answers = Argument::Pointer(addresses.as_mut_ptr().cast());
            // SAFETY: the kernel writes one address for each variable.
            unsafe { driver.run(kernel, &[answers], [1; 3], [1; 3]) }?;
        }
        variables.iter_mut().zip(addresses).for_each(|(variable, address)| variable.address = address);
        let launch =
            variables.iter().find(|entry| *entry.name == *LAUNCH_VARIABLE).map(|entry| entry.address);
        Ok(Arc::new(Program { driver, handle, launch }))
    }
}

impl Function {
    pub fn new(program: &Arc<Program>, name: &CStr, convention: Convention) -> Function {
        Function { program: Arc::clone(program), name: name.to_owned(), convention, handle: OnceLock::new() }
    }

    /// Returns when every block has finished.
    ///
    /// # Safety
    /// `arguments` holds the address of a value for each of the kernel's parameters.
    pub unsafe fn run(
        &self,
        kernel: &Kernel,
        configuration: &Configuration,
        arguments: *const *const c_void,
    ) {
        // SAFETY: the caller vouches for the arguments.
        let copies = unsafe { Arguments::copy(&kernel.facts.parameters, arguments) };
        let arguments = self.arguments(kernel, &copies, configuration.shared_bytes);
        let mut parts = lock(&PARTS);
        let launch = self.program.launch.map(|address| address as *mut Launch);
        if let Some(launch) = launch {
            parts.reserve(MOST_PARTS);
            let block_size = configuration.block.0;
            // SAFETY: the image's variable holds a `Launch`, and no kernel is running.
            unsafe { launch.write(Launch { parts: parts.as_mut_ptr(), parts_used: 0, block_size }) };
        }
        kernel.while_running(|| {
            // SAFETY: the arguments follow the kernel's convention.
            if let Err(problem) = unsafe { self.start(&arguments, configuration) } {
                report::fault(format_args!("cannot launch the kernel '{}': {problem}", kernel.name()));
            }
        });
        if let Some(launch) = launch {
            // SAFETY: the kernel has ended, and has written each part that it counted and that fits.
            unsafe {
                let used = (*launch).parts_used as usize;
                let written = std::slice::from_raw_parts(parts.as_ptr(), used.min(MOST_PARTS));
                messages::deliver(kernel, configuration.block, written, used > MOST_PARTS);
            }
        }
    }

    fn arguments(&self, kernel: &Kernel, copies: &Arguments, shared_bytes: usize) -> Vec<Argument> {
        let described = self.convention.passing.iter().zip(&kernel.facts.parameters);
        let own = described.zip(copies.addresses()).map(|((passing, parameter), &address)| {
            let address = address as *const c_void;
            match passing {
                Passing::Value => Argument::Bytes(address, parameter.size as usize),
                // SAFETY: the copy is an aligned pointer.
                Passing::Pointer => Argument::Pointer(unsafe { ptr::read(address.cast()) }),
                Passing::Reference => Argument::Pointer(address),
            }
        });
        let shared = Argument::Bytes(ptr::null(), shared_bytes.max(LEAST_SHARED_BYTES));
        own.chain(self.convention.takes_shared_memory.then_some(shared)).collect()
    }

    /// # Safety
    /// The kernel may be given these arguments.
    unsafe fn start(&self, arguments: &[Argument], configuration: &Configuration) -> Result<(), String> {
        let Program { driver, handle: program, .. } = *self.program;
        let handle = match self.handle.get() {
            Some(&handle) => handle,
            None => driver.kernel(program, &self.name).map(|handle| *self.handle.get_or_init(|| handle))?,
        };
        let block = match self.convention.has_flat_blocks {
            true => [configuration.block.count() as usize, 1, 1],
            false => configuration.block.0.map(|size| size as usize),
        };
        // SAFETY: the caller's promise is the same.
        unsafe { driver.run(handle, arguments, configuration.grid.0.map(|size| size as usize), block) }
    }
}

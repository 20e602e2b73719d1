//! The few calls of OpenCL that the runtime makes, found in the system's loader at run time.
//!
//! What they create lives until the process ends: a driver may be gone by the time that units are unregistered.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

const LOADER: &CStr = c"libOpenCL.so.1";
const HOW_TO_GET: &str = "install intel-opencl-rt or pocl-cpu from conda-forge, and add its lib folder to \
                          LD_LIBRARY_PATH; or compile for --offload-arch=cpu";

const CL_DEVICE_TYPE_CPU: u64 = 1 << 1;
const CL_DEVICE_EXTENSIONS: u32 = 0x1030;
const CL_DEVICE_SVM_CAPABILITIES: u32 = 0x1053;
const CL_DEVICE_SVM_FINE_GRAIN_SYSTEM: u8 = 1 << 2;
const CL_DEVICE_IL_VERSION: u32 = 0x105B;
const CL_PROGRAM_BUILD_LOG: u32 = 0x1183;
/// A device without it makes a barrier of each subgroup operation, which is wrong where a warp's lanes have parted.
const WARP_EXTENSION: &str = "cl_khr_subgroup_non_uniform_vote";
/// Variables and generic pointers came with OpenCL 2, and the vendors' division and square root are exact.
const BUILD_OPTIONS: &CStr = c"-cl-std=CL3.0 -cl-fp32-correctly-rounded-divide-sqrt";

/// Any of OpenCL's objects.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub struct Handle(usize);

#[derive(Clone, Copy)]
pub enum Argument {
    /// A value to copy, or with a null address, that much shared memory.
    Bytes(*const c_void, usize),
    Pointer(*const c_void),
}

type Status = i32;
type Unused = *const c_void;

macro_rules! interface {
    ($($name:ident($($parameter:ty),*) -> $result:ty;)*) => {
        #[allow(non_snake_case)]
        struct Interface {
            $($name: unsafe extern "C" fn($($parameter),*) -> $result,)*
        }

        impl Interface {
            fn open() -> Result<Interface, String> {
                let library = open_loader()?;
                // SAFETY: the signatures are those of OpenCL's specification.
                unsafe {
                    Ok(Interface {
                        $($name: std::mem::transmute::<*mut c_void, unsafe extern "C" fn($($parameter),*) -> $result>(
                            find(library, concat!(stringify!($name), "\0"))?,
                        ),)*
                    })
                }
            }
        }
    };
}

interface! {
    clGetPlatformIDs(u32, *mut Handle, *mut u32) -> Status;
    clGetDeviceIDs(Handle, u64, u32, *mut Handle, *mut u32) -> Status;
    clGetDeviceInfo(Handle, u32, usize, *mut u8, *mut usize) -> Status;
    clCreateContext(Unused, u32, *const Handle, Unused, Unused, *mut Status) -> Handle;
    clCreateCommandQueueWithProperties(Handle, Handle, Unused, *mut Status) -> Handle;
    clCreateProgramWithIL(Handle, *const u8, usize, *mut Status) -> Handle;
    clBuildProgram(Handle, u32, *const Handle, *const c_char, Unused, Unused) -> Status;
    clGetProgramBuildInfo(Handle, Handle, u32, usize, *mut u8, *mut usize) -> Status;
    clCreateKernel(Handle, *const c_char, *mut Status) -> Handle;
    clSetKernelArg(Handle, u32, usize, *const c_void) -> Status;
    clSetKernelArgSVMPointer(Handle, u32, *const c_void) -> Status;
    clEnqueueNDRangeKernel(Handle, Handle, u32, Unused, *const usize, *const usize, u32, Unused, Unused) -> Status;
    clFinish(Handle) -> Status;
}

fn open_loader() -> Result<*mut c_void, String> {
    // SAFETY: the name is a C string.
    let library = unsafe { libc::dlopen(LOADER.as_ptr(), libc::RTLD_NOW) };
    match library.is_null() {
        true => {
            Err(format!("SPIR-V needs OpenCL, and {} was not found; {HOW_TO_GET}", LOADER.to_string_lossy()))
        }
        false => Ok(library),
    }
}

/// # Safety
/// The library is open, and the name ends in a zero.
unsafe fn find(library: *mut c_void, name: &str) -> Result<*mut c_void, String> {
    // SAFETY: the caller vouches for both.
    let address = unsafe { libc::dlsym(library, name.as_ptr().cast()) };
    match address.is_null() {
        true => Err(format!("the OpenCL loader lacks {}; {HOW_TO_GET}", name.trim_end_matches('\0'))),
        false => Ok(address),
    }
}

pub struct Driver {
    interface: Interface,
    device: Handle,
    context: Handle,
    queue: Handle,
}

impl Driver {
    pub fn get() -> Result<&'static Driver, String> {
        static DRIVER: LazyLock<Result<Driver, String>> = LazyLock::new(Driver::open);
        DRIVER.as_ref().map_err(String::clone)
    }

    fn open() -> Result<Driver, String> {
        let interface = Interface::open()?;
        let device = interface.suitable_device().ok_or_else(|| {
            format!("OpenCL has no processor that runs SPIR-V and shares the host's memory; {HOW_TO_GET}")
        })?;
        // SAFETY: the device is valid, and null stands for each default.
        let (context, queue) = unsafe {
            let context = created("clCreateContext", |status| {
                (interface.clCreateContext)(null(), 1, &device, null(), null(), status)
            })?;
            let queue =
                |status| (interface.clCreateCommandQueueWithProperties)(context, device, null(), status);
            (context, created("clCreateCommandQueueWithProperties", queue)?)
        };
        Ok(Driver { interface, device, context, queue })
    }

    pub fn build(&self, image: &[u8]) -> Result<Handle, String> {
        let cl = &self.interface;
        // SAFETY: the handles are valid, and the image is passed with its length.
        unsafe {
            let program = created("clCreateProgramWithIL", |status| {
                (cl.clCreateProgramWithIL)(self.context, image.as_ptr(), image.len(), status)
            })?;
            if (cl.clBuildProgram)(program, 1, &self.device, BUILD_OPTIONS.as_ptr(), null(), null()) == 0 {
                return Ok(program);
            }
            let log = answer(|room, to, size| {
                (cl.clGetProgramBuildInfo)(program, self.device, CL_PROGRAM_BUILD_LOG, room, to, size)
            });
            let log = String::from_utf8_lossy(&log);
            Err(format!("OpenCL cannot build the SPIR-V image:\n{}", log.trim_end_matches(['\0', '\n'])))
        }
    }

    pub fn require_warps(&self) -> Result<(), String> {
        match self.interface.has_warps(self.device) {
            true => Ok(()),
            false => Err(format!(
                "the SPIR-V image uses warp operations, and the OpenCL device lacks {WARP_EXTENSION}; intel-opencl-rt has it"
            )),
        }
    }

    pub fn kernel(&self, program: Handle, name: &CStr) -> Result<Handle, String> {
        // SAFETY: OpenCL checks the handle, and the name is a C string.
        created("clCreateKernel", |status| unsafe {
            (self.interface.clCreateKernel)(program, name.as_ptr(), status)
        })
    }

    /// Returns when the kernel has ended.
    ///
    /// # Safety
    /// The kernel may be given these arguments, and no other thread is launching it.
    pub unsafe fn run(
        &self,
        kernel: Handle,
        arguments: &[Argument],
        grid: [usize; 3],
        block: [usize; 3],
    ) -> Result<(), String> {
        let cl = &self.interface;
        let threads = [0, 1, 2].map(|axis| grid[axis] * block[axis]);
        // SAFETY: the caller vouches for the arguments, and both sizes have three numbers.
        unsafe {
            for (index, &argument) in (0..).zip(arguments) {
                match argument {
                    Argument::Bytes(bytes, size) => {
                        check("clSetKernelArg", (cl.clSetKernelArg)(kernel, index, size, bytes))
                    }
                    Argument::Pointer(pointer) => check(
                        "clSetKernelArgSVMPointer",
                        (cl.clSetKernelArgSVMPointer)(kernel, index, pointer),
                    ),
                }?;
            }
            let (threads, block) = (threads.as_ptr(), block.as_ptr());
            let status =
                (cl.clEnqueueNDRangeKernel)(self.queue, kernel, 3, null(), threads, block, 0, null(), null());
            check("clEnqueueNDRangeKernel", status)?;
            check("clFinish", (cl.clFinish)(self.queue))
        }
    }
}

impl Interface {
    fn suitable_device(&self) -> Option<Handle> {
        let (mut platforms, mut count) = ([Handle::default(); 16], 0);
        // SAFETY: the array is passed with its length. With no platform, the count stays zero.
        unsafe { (self.clGetPlatformIDs)(platforms.len() as u32, platforms.as_mut_ptr(), &mut count) };
        let processor = |platform| {
            let mut device = Handle::default();
            // SAFETY: there is room for the one device that is asked for.
            let status =
                unsafe { (self.clGetDeviceIDs)(platform, CL_DEVICE_TYPE_CPU, 1, &mut device, null_mut()) };
            (status == 0).then_some(device)
        };
        let is_suitable = |&device: &Handle| {
            let sharing = self.ask(device, CL_DEVICE_SVM_CAPABILITIES).first().copied().unwrap_or(0);
            sharing & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM != 0
                && self.ask(device, CL_DEVICE_IL_VERSION).starts_with(b"SPIR-V")
        };
        let suitable = platforms.into_iter().take(count as usize).filter_map(processor).filter(is_suitable);
        suitable.min_by_key(|&device| !self.has_warps(device))
    }

    fn has_warps(&self, device: Handle) -> bool {
        String::from_utf8_lossy(&self.ask(device, CL_DEVICE_EXTENSIONS)).contains(WARP_EXTENSION)
    }

    fn ask(&self, device: Handle, question: u32) -> Vec<u8> {
        // SAFETY: `answer` passes its buffer with its length.
        answer(|room, to, size| unsafe { (self.clGetDeviceInfo)(device, question, room, to, size) })
    }
}

/// Asks once for the size and once for the bytes. There are none if the question is unknown.
fn answer(ask: impl Fn(usize, *mut u8, *mut usize) -> Status) -> Vec<u8> {
    let mut size = 0;
    ask(0, null_mut(), &mut size);
    let mut bytes = vec![0; size];
    ask(size, bytes.as_mut_ptr(), null_mut());
    bytes
}

fn created(call: &str, create: impl FnOnce(*mut Status) -> Handle) -> Result<Handle, String> {
    let mut status = 0;
    let handle = create(&mut status);
    check(call, status).map(|()| handle)
}

fn check(call: &str, status: Status) -> Result<(), String> {
    if status == 0 { Ok(()) } else { Err(format!("OpenCL's {call} failed with status {status}")) }
}

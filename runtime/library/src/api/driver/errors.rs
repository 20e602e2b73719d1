//! The names and descriptions of `CUresult`.

use std::ffi::{CStr, c_char};
use std::ptr;

use crate::api::{Out, literal};
use crate::error::{self, Code, Error, Result};

driver_functions! {
    needs nothing;
    GetErrorName(code: Code, answer: Out<*const c_char>) = give(answer, texts(code).map(|(name, _)| name));
    GetErrorString(code: Code, answer: Out<*const c_char>) = give(answer, texts(code).map(|(_, description)| description));
}

/// An unknown code gives null and an error.
fn give(answer: Out<*const c_char>, text: Option<&CStr>) -> Result {
    answer.set(text.map_or(ptr::null(), CStr::as_ptr))?;
    text.map(drop).ok_or(Error::InvalidValue)
}

/// One row for each code that `cuda.h` names, with a description unless the runtime API has one for that code.
macro_rules! texts {
    ($($code:literal $name:literal $($description:literal)?,)*) => {
        pub fn texts(code: Code) -> Option<(&'static CStr, &'static CStr)> {
            match code {
                $($code => Some((const { literal(concat!("CUDA_", $name, "\0")) }, texts!(@describe code $($description)?))),)*
                _ => None,
            }
        }
    };
    (@describe $code:ident) => { error::description($code) };
    (@describe $code:ident $description:literal) => { $description };
}

texts! {
    0 "SUCCESS",
    1 "ERROR_INVALID_VALUE",
    2 "ERROR_OUT_OF_MEMORY",
    3 "ERROR_NOT_INITIALIZED",
    4 "ERROR_DEINITIALIZED",
    5 "ERROR_PROFILER_DISABLED",
    34 "ERROR_STUB_LIBRARY" c"the driver is a stub library",
    46 "ERROR_DEVICE_UNAVAILABLE",
    100 "ERROR_NO_DEVICE",
    101 "ERROR_INVALID_DEVICE",
    200 "ERROR_INVALID_IMAGE",
    201 "ERROR_INVALID_CONTEXT",
    202 "ERROR_CONTEXT_ALREADY_CURRENT" c"context is already current",
    205 "ERROR_MAP_FAILED" c"mapping failed",
    206 "ERROR_UNMAP_FAILED" c"unmapping failed",
    207 "ERROR_ARRAY_IS_MAPPED" c"array is mapped",
    208 "ERROR_ALREADY_MAPPED" c"resource is already mapped",
    209 "ERROR_NO_BINARY_FOR_GPU",
    210 "ERROR_ALREADY_ACQUIRED" c"resource is already acquired",
    211 "ERROR_NOT_MAPPED" c"resource is not mapped",
    212 "ERROR_NOT_MAPPED_AS_ARRAY" c"resource is not mapped as an array",
    213 "ERROR_NOT_MAPPED_AS_POINTER" c"resource is not mapped as a pointer",
    214 "ERROR_ECC_UNCORRECTABLE" c"uncorrectable error of the memory",
    215 "ERROR_UNSUPPORTED_LIMIT",
    216 "ERROR_CONTEXT_ALREADY_IN_USE" c"device is in use by another thread",
    217 "ERROR_PEER_ACCESS_UNSUPPORTED",
    218 "ERROR_INVALID_PTX" c"the PTX could not be compiled",
    219 "ERROR_INVALID_GRAPHICS_CONTEXT" c"invalid graphics context",
    221 "ERROR_JIT_COMPILER_NOT_FOUND" c"no compiler for PTX was found",
    222 "ERROR_UNSUPPORTED_PTX_VERSION" c"the PTX has an unsupported version",
    300 "ERROR_INVALID_SOURCE" c"the kernel's source is invalid",
    301 "ERROR_FILE_NOT_FOUND",
    302 "ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND",
    303 "ERROR_SHARED_OBJECT_INIT_FAILED" c"the image could not be initialized",
    304 "ERROR_OPERATING_SYSTEM",
    400 "ERROR_INVALID_HANDLE",
    401 "ERROR_ILLEGAL_STATE",
    500 "ERROR_NOT_FOUND",
    600 "ERROR_NOT_READY",
    700 "ERROR_ILLEGAL_ADDRESS",
    701 "ERROR_LAUNCH_OUT_OF_RESOURCES",
    702 "ERROR_LAUNCH_TIMEOUT",
    703 "ERROR_LAUNCH_INCOMPATIBLE_TEXTURING" c"the launch uses an incompatible mode of texturing",
    704 "ERROR_PEER_ACCESS_ALREADY_ENABLED",
    705 "ERROR_PEER_ACCESS_NOT_ENABLED",
    708 "ERROR_PRIMARY_CONTEXT_ACTIVE",
    709 "ERROR_CONTEXT_IS_DESTROYED" c"context is destroyed",
    710 "ERROR_ASSERT",
    711 "ERROR_TOO_MANY_PEERS" c"too many peers",
    712 "ERROR_HOST_MEMORY_ALREADY_REGISTERED",
    713 "ERROR_HOST_MEMORY_NOT_REGISTERED",
    714 "ERROR_HARDWARE_STACK_ERROR" c"error of the hardware stack",
    715 "ERROR_ILLEGAL_INSTRUCTION",
    716 "ERROR_MISALIGNED_ADDRESS",
    717 "ERROR_INVALID_ADDRESS_SPACE" c"the operation does not work on this address space",
    718 "ERROR_INVALID_PC" c"invalid program counter",
    719 "ERROR_LAUNCH_FAILED",
    720 "ERROR_COOPERATIVE_LAUNCH_TOO_LARGE",
    800 "ERROR_NOT_PERMITTED",
    801 "ERROR_NOT_SUPPORTED",
    802 "ERROR_SYSTEM_NOT_READY" c"the system is not ready",
    803 "ERROR_SYSTEM_DRIVER_MISMATCH" c"the drivers of the system do not match",
    999 "ERROR_UNKNOWN",
}

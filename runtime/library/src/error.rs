//! Error codes, their names and descriptions, and each thread's last error.

use std::cell::Cell;
use std::ffi::CStr;

use crate::{Dialect, check, context, device};

/// `cudaError_t` and `hipError_t`.
pub type Code = u32;

pub type Result<T = ()> = std::result::Result<T, Error>;

/// The errors that this runtime returns. Both vendors give them the same codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    InvalidValue = 1,
    OutOfMemory = 2,
    NotInitialized = 3,
    InvalidConfiguration = 9,
    InvalidPitch = 12,
    InvalidSymbol = 13,
    InvalidDirection = 21,
    MissingConfiguration = 52,
    InvalidDeviceFunction = 98,
    InvalidDevice = 101,
    InvalidImage = 200,
    InvalidContext = 201,
    NoImageForDevice = 209,
    UnsupportedLimit = 215,
    FileNotFound = 301,
    UndefinedSymbol = 302,
    InvalidHandle = 400,
    NotFound = 500,
    PeerAccessAlreadyEnabled = 704,
    PeerAccessNotEnabled = 705,
    ContextDestroyed = 709,
    Assert = 710,
    AlreadyRegistered = 712,
    NotRegistered = 713,
    LaunchFailure = 719,
    NotSupported = 801,
}

pub fn require(condition: bool, error: Error) -> Result {
    if condition { Ok(()) } else { Err(error) }
}

pub fn require_flags(flags: u32, known: u32) -> Result {
    require(flags & !known == 0, Error::InvalidValue)
}

thread_local! {
    static LAST: Cell<Code> = const { Cell::new(0) };
    /// The code of the last call, even if it succeeded.
    static LATEST: Cell<Code> = const { Cell::new(0) };
    static IS_ASIDE: Cell<bool> = const { Cell::new(false) };
}

/// Ends a call of the API. Success leaves the last error as it was.
pub fn conclude(result: Result) -> Code {
    let code = result.map_or_else(|error| error as Code, |()| 0);
    if IS_ASIDE.get() {
        return code;
    }
    context::note_runtime_call();
    LATEST.set(code);
    if code != 0 {
        LAST.set(code);
    }
    code
}

/// Lets the driver API call the runtime API's functions, which then leave no trace of having been called.
pub fn aside<T>(work: impl FnOnce() -> T) -> T {
    let was_aside = IS_ASIDE.replace(true);
    let result = work();
    IS_ASIDE.set(was_aside);
    result
}

/// What `hipGetLastError` gave before ROCm 7.
pub fn take_latest() -> Code {
    check::host::error_read();
    LATEST.take()
}

/// A kernel's failure stays until the device is reset, however often it is read.
pub fn peek_last() -> Code {
    check::host::error_read();
    device::report_health().map_or_else(|error| error as Code, |()| LAST.get())
}

pub fn take_last() -> Code {
    let code = peek_last();
    LAST.set(0);
    code
}

pub fn name(dialect: Dialect, code: Code) -> &'static CStr {
    let name =
        text(code).and_then(|text| if dialect == Dialect::Cuda { text.cuda_name } else { text.hip_name });
    name.unwrap_or(if dialect == Dialect::Cuda { UNRECOGNIZED } else { c"hipErrorUnknown" })
}

pub fn description(code: Code) -> &'static CStr {
    text(code).map_or(UNRECOGNIZED, |text| text.description)
}

const UNRECOGNIZED: &CStr = c"unrecognized error code";

struct Text {
    cuda_name: Option<&'static CStr>,
    hip_name: Option<&'static CStr>,
    description: &'static CStr,
}

/// One row for each code that the bundled headers name: CUDA's name, then HIP's if it differs, with `""` for none.
macro_rules! texts {
    ($($code:literal $cuda:literal $(/ $hip:literal)? $description:literal,)*) => {
        fn text(code: Code) -> Option<Text> {
            match code {
                $($code => Some(const {
                    Text {
                        cuda_name: texts!(@name "cuda" $cuda),
                        hip_name: texts!(@name "hip" $($hip)? $cuda),
                        description: $description,
                    }
                }),)*
                _ => None,
            }
        }
    };
    (@name $prefix:literal $name:literal $($_other:literal)?) => {
        match CStr::from_bytes_with_nul(concat!($prefix, $name, "\0").as_bytes()) {
            Ok(name) if !$name.is_empty() => Some(name),
            _ => None,
        }
    };
}

texts! {
    0 "Success" c"no error",
    1 "ErrorInvalidValue" c"invalid argument",
    2 "ErrorMemoryAllocation" / "ErrorOutOfMemory" c"out of memory",
    3 "ErrorInitializationError" / "ErrorNotInitialized" c"initialization error",
    4 "ErrorCudartUnloading" / "ErrorDeinitialized" c"driver shutting down",
    5 "ErrorProfilerDisabled" c"profiler disabled while using external profiling tool",
    9 "ErrorInvalidConfiguration" c"invalid configuration argument",
    12 "ErrorInvalidPitchValue" c"invalid pitch argument",
    13 "ErrorInvalidSymbol" c"invalid device symbol",
    16 "ErrorInvalidHostPointer" / "" c"invalid host pointer",
    17 "ErrorInvalidDevicePointer" c"invalid device pointer",
    21 "ErrorInvalidMemcpyDirection" c"invalid copy direction for memcpy",
    35 "ErrorInsufficientDriver" c"driver version is insufficient for runtime version",
    46 "ErrorDevicesUnavailable" / "" c"all devices are busy or unavailable",
    52 "ErrorMissingConfiguration" c"__global__ function call is not configured",
    53 "ErrorPriorLaunchFailure" c"unspecified launch failure in prior launch",
    98 "ErrorInvalidDeviceFunction" c"invalid device function",
    100 "ErrorNoDevice" c"no device is detected",
    101 "ErrorInvalidDevice" c"invalid device ordinal",
    200 "ErrorInvalidKernelImage" / "ErrorInvalidImage" c"device kernel image is invalid",
    201 "ErrorDeviceUninitialized" / "ErrorInvalidContext" c"invalid device context",
    209 "ErrorNoKernelImageForDevice" / "ErrorNoBinaryForGpu" c"no kernel image is available for execution on the device",
    215 "ErrorUnsupportedLimit" c"limit is not supported on this architecture",
    217 "ErrorPeerAccessUnsupported" c"peer access is not supported between these two devices",
    301 "ErrorFileNotFound" c"file not found",
    302 "ErrorSharedObjectSymbolNotFound" c"shared object symbol not found",
    304 "ErrorOperatingSystem" c"OS call failed or operation not supported on this OS",
    400 "ErrorInvalidResourceHandle" / "ErrorInvalidHandle" c"invalid resource handle",
    401 "ErrorIllegalState" c"the operation cannot be performed in the present state",
    500 "ErrorSymbolNotFound" / "ErrorNotFound" c"named symbol not found",
    600 "ErrorNotReady" c"device not ready",
    700 "ErrorIllegalAddress" c"an illegal memory access was encountered",
    701 "ErrorLaunchOutOfResources" c"too many resources requested for launch",
    702 "ErrorLaunchTimeout" / "ErrorLaunchTimeOut" c"the launch timed out and was terminated",
    704 "ErrorPeerAccessAlreadyEnabled" c"peer access is already enabled",
    705 "ErrorPeerAccessNotEnabled" c"peer access has not been enabled",
    708 "ErrorSetOnActiveProcess" c"cannot set while device is active in this process",
    709 "ErrorContextIsDestroyed" c"context is destroyed",
    710 "ErrorAssert" c"device-side assert triggered",
    712 "ErrorHostMemoryAlreadyRegistered" c"part or all of the requested memory range is already mapped",
    713 "ErrorHostMemoryNotRegistered" c"pointer does not correspond to a registered memory region",
    715 "ErrorIllegalInstruction" / "" c"an illegal instruction was encountered",
    716 "ErrorMisalignedAddress" / "" c"misaligned address",
    719 "ErrorLaunchFailure" c"unspecified launch failure",
    720 "ErrorCooperativeLaunchTooLarge" c"too many blocks in cooperative launch",
    800 "ErrorNotPermitted" / "" c"operation not permitted",
    801 "ErrorNotSupported" c"operation not supported",
    999 "ErrorUnknown" c"unknown error",
}

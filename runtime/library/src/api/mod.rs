//! The C entry points, as tables from a function's name and parameters to the work that it does.
//!
//! Every entry point is unsafe in the same way: the program must pass what the vendors' documentation asks for.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;

use crate::error::{Error, Result};

/// Defines functions under the prefix of each vendor, and the table `SYMBOLS` that lists them.
///
/// A function without a result type has a body that gives `Result<()>`, and returns its code. In a body, `DIALECT` is
/// the vendor and `own` the module of its structs. `[before]` puts text in front of the prefix.
///
/// A mark gives a function a twin, which programs call when each thread has a default stream of its own: `#[blocking]`
/// if it takes no stream, and `#[queued(stream)]` if it does.
macro_rules! entry_points {
    (both: $both:tt cuda: $cuda:tt hip: $hip:tt) => {
        entry_points!(@vendor cuda Cuda $both $cuda);
        entry_points!(@vendor hip Hip $both $hip);
    };
    (@vendor $vendor:ident $dialect:ident { $($both:tt)* } { $($own:tt)* }) => {
        #[allow(dead_code, unused_imports)]
        pub mod $vendor {
            use super::*;
            use crate::vendor::$vendor as own;

            const DIALECT: crate::Dialect = crate::Dialect::$dialect;
            entry_points!(@functions stringify!($vendor); $($both)* $($own)*);
            entry_points!(@twins $vendor; $($both)* $($own)*);
        }
    };
    (@functions $prefix:expr;
     $($(#[$($mark:tt)*])? $([$before:literal])? $name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)? = $body:expr;)*) => {
        pub const SYMBOLS: &[crate::api::Symbol] =
            &[$(crate::api::Symbol { name: concat!($($before,)? $prefix, stringify!($name)), address: $name as _ }),*];
        $(
            #[allow(non_snake_case, unused_unsafe, clippy::too_many_arguments, clippy::redundant_closure_call)]
            // Twins and the driver API call these. Copies would make every program slower to link.
            #[inline(never)]
            #[unsafe(export_name = concat!($($before,)? $prefix, stringify!($name)))]
            pub unsafe extern "C" fn $name($($parameter: $type),*) -> entry_points!(@result $($result)?) {
                // SAFETY: the program passes what the function's documentation asks for.
                unsafe { entry_points!(@body $body $(, $result)?) }
            }
        )*
    };
    (@twins $vendor:ident;
     $($(#[$kind:ident $($stream:tt)?])? $([$before:literal])? $name:ident $parameters:tt $(-> $result:ty)? = $body:expr;)*) => {
        #[allow(dead_code)]
        pub const TWINS: &[crate::api::Symbol] =
            &[$($(crate::api::Symbol { name: entry_points!(@twin_name $vendor $kind $name), address: twins::$name as _ },)?)*];
        pub mod twins {
            #[allow(unused_imports)]
            use super::*;
            $($(entry_points!(@twin $vendor $kind $name $parameters $($stream)?);)?)*
        }
    };
    (@twin $vendor:ident $kind:ident $name:ident($($parameter:ident: $type:ty),*) $(($stream:ident))?) => {
        #[allow(non_snake_case, clippy::too_many_arguments)]
        #[unsafe(export_name = entry_points!(@twin_name $vendor $kind $name))]
        pub unsafe extern "C" fn $name($($parameter: $type),*) -> crate::error::Code {
            $(let $stream = $stream.or_per_thread();)?
            // SAFETY: the twin's documentation is the same.
            let call = || unsafe { super::$name($($parameter),*) };
            crate::check::copies::in_stream(crate::stream::Stream::PER_THREAD, call)
        }
    };
    (@twin_name cuda blocking $name:ident) => { concat!("cuda", stringify!($name), "_ptds") };
    (@twin_name cuda queued $name:ident) => { concat!("cuda", stringify!($name), "_ptsz") };
    (@twin_name cu blocking $name:ident) => { concat!("cu", stringify!($name), "_ptds") };
    (@twin_name cu queued $name:ident) => { concat!("cu", stringify!($name), "_ptsz") };
    (@twin_name hip $kind:ident $name:ident) => { concat!("hip", stringify!($name), "_spt") };
    (@result) => { crate::error::Code };
    (@result $result:ty) => { $result };
    (@body $body:expr) => { crate::error::conclude((|| $body)()) };
    (@body $body:expr, $result:ty) => { $body };
}

pub mod advice;
pub mod checks;
pub mod descriptors;
pub mod devices;
pub mod driver;
pub mod kernels;
pub mod memories;
pub mod mgpu;
pub mod modules;
pub mod rtc;
pub mod services;
pub mod streams;

/// A pointer to which a function writes its answer.
#[repr(transparent)]
pub struct Out<'a, T>(pub Option<&'a mut MaybeUninit<T>>);

impl<T> Out<'_, T> {
    fn set(self, value: T) -> Result {
        self.set_with(|| Ok(value))
    }

    /// Makes the value only if there is somewhere to put it, so that nothing is allocated and lost.
    fn set_with(self, make: impl FnOnce() -> Result<T>) -> Result {
        let slot = self.0.ok_or(Error::InvalidValue)?;
        slot.write(make()?);
        Ok(())
    }

    fn set_if_wanted(self, value: T) {
        if let Some(slot) = self.0 {
            slot.write(value);
        }
    }
}

/// # Safety
/// `text` is null or a C string.
unsafe fn string<'a>(text: *const c_char) -> Option<&'a CStr> {
    // SAFETY: the caller vouches for the string.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })
}

/// # Safety
/// `data` is null, or points to that many bytes.
unsafe fn bytes<'a>(data: *const u8, size: usize) -> &'a [u8] {
    // SAFETY: the caller vouches for the bytes.
    if data.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(data, size) } }
}

/// For text that a macro has put together, with its zero.
const fn literal(text: &'static str) -> &'static CStr {
    match CStr::from_bytes_with_nul(text.as_bytes()) {
        Ok(text) => text,
        Err(_) => panic!("the text has one zero, at its end"),
    }
}

pub struct Symbol {
    name: &'static str,
    address: *const c_void,
}

// SAFETY: the address is a function's, and is never written through.
unsafe impl Sync for Symbol {}

/// Every entry point. A link keeps the runtime by asking for this one symbol.
#[unsafe(no_mangle)]
static CHEVRONC_SYMBOLS: &[&[Symbol]] = &[
    advice::cuda::SYMBOLS,
    advice::cuda::TWINS,
    advice::hip::SYMBOLS,
    devices::cuda::SYMBOLS,
    devices::hip::SYMBOLS,
    kernels::cuda::SYMBOLS,
    kernels::cuda::TWINS,
    kernels::hip::SYMBOLS,
    kernels::hip::TWINS,
    memories::cuda::SYMBOLS,
    memories::cuda::TWINS,
    memories::hip::SYMBOLS,
    memories::hip::TWINS,
    streams::cuda::SYMBOLS,
    streams::cuda::TWINS,
    streams::hip::SYMBOLS,
    streams::hip::TWINS,
    modules::cuda::SYMBOLS,
    modules::hip::SYMBOLS,
    driver::contexts::first::SYMBOLS,
    driver::contexts::any::SYMBOLS,
    driver::contexts::current::SYMBOLS,
    driver::errors::SYMBOLS,
    driver::memories::SYMBOLS,
    driver::memories::TWINS,
    driver::modules::SYMBOLS,
    driver::modules::TWINS,
    driver::modules::libraries::SYMBOLS,
    driver::streams::SYMBOLS,
    driver::streams::TWINS,
    rtc::nvidia::SYMBOLS,
    rtc::amd::SYMBOLS,
    descriptors::SYMBOLS,
    mgpu::SYMBOLS,
    mgpu::bindings::SYMBOLS,
    services::SYMBOLS,
    checks::SYMBOLS,
];

/// The name and address of every entry point, for code that is compiled in memory.
pub fn symbols() -> impl Iterator<Item = (&'static str, usize)> {
    CHEVRONC_SYMBOLS.iter().copied().flatten().map(|symbol| (symbol.name, symbol.address as usize))
}

//! The entry points of CUDA's driver API. Most are a call of the runtime API's function for the same work.
//!
//! They differ from those in three ways: they need `cuInit` or a context, they have fewer codes, and they leave the
//! thread's last error alone. Names have the suffixes that NVIDIA's `cuda.h` gives them, such as `_v2`.

use crate::context::{self, Context};
use crate::error::{self, Code, Error, Result};

/// Defines functions that first ask `$check` whether they may run. A body gives a code or a [`Result`].
macro_rules! driver_functions {
    (needs $check:ident; $($(#[$($mark:tt)*])? $name:ident($($parameter:ident: $type:ty),*) = $body:expr;)*) => {
        entry_points! {
            @functions "cu";
            $($name($($parameter: $type),*) -> crate::error::Code =
                crate::api::driver::call(crate::api::driver::$check, || $body);)*
        }
        entry_points!(@twins cu; $($(#[$($mark)*])? $name($($parameter: $type),*) = ();)*);
    };
}

pub mod contexts;
pub mod errors;
pub mod memories;
pub mod modules;
pub mod streams;

fn nothing() -> Result {
    Ok(())
}

fn initialization() -> Result {
    context::require_initialized()
}

fn a_context() -> Result {
    initialization().and_then(|()| Context::require_current())
}

trait Outcome {
    fn code(self) -> Code;
}

impl Outcome for Code {
    fn code(self) -> Code {
        self
    }
}

impl Outcome for Result {
    fn code(self) -> Code {
        self.map_or_else(|error| error as Code, |()| 0)
    }
}

/// For a body that checks something before it calls the runtime API.
impl Outcome for Result<Code> {
    fn code(self) -> Code {
        self.unwrap_or_else(|error| error as Code)
    }
}

/// The codes that only the runtime API has, each with the one that stands for it.
const SUBSTITUTES: [(Error, Error); 5] = [
    (Error::InvalidConfiguration, Error::InvalidValue),
    (Error::InvalidPitch, Error::InvalidValue),
    (Error::InvalidDirection, Error::InvalidValue),
    (Error::InvalidSymbol, Error::NotFound),
    (Error::InvalidDeviceFunction, Error::InvalidHandle),
];

fn call<T: Outcome>(check: fn() -> Result, body: impl FnOnce() -> T) -> Code {
    let mut body = Some(body);
    call_checked(check, &mut || body.take().expect("it is called once")().code())
}

/// One copy serves every function.
#[inline(never)]
fn call_checked(check: fn() -> Result, body: &mut dyn FnMut() -> Code) -> Code {
    let code = check().map(|()| error::aside(body)).code();
    let substitute = SUBSTITUTES.into_iter().find(|&(error, _)| error as Code == code);
    substitute.map_or(code, |(_, substitute)| substitute as Code)
}

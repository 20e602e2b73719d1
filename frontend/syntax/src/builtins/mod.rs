//! GCC's and clang's built-in functions, and our own for the GPU.
//!
//! [`table`] and [`vendors`] are the only places that know their names. `__has_builtin` asks whether there is an entry,
//! sema declares a function from the entry's prototype when a call needs one, and the evaluator and CIR generation
//! match on the entry's [`Builtin`].

mod kinds;
mod math;
mod prototype;
mod table;
pub mod traits;
mod vendors;

use std::sync::LazyLock;

pub use kinds::*;
pub use math::MathFunction;
pub use prototype::{CType, Prototype};
use rustc_hash::FxHashMap;
pub use vendors::Devices;

use crate::preprocessor::Device;

const PREFIX: &str = "__builtin_";

#[derive(Clone, Debug)]
pub struct Entry {
    pub builtin: Builtin,
    pub typing: Typing,
    /// The function of the C library that does its work, unless an instruction does.
    pub symbol: Option<String>,
    /// A call with constant arguments is a constant expression.
    pub folds: bool,
    pub is_host_only: bool,
    /// For a vendor's built-in, which is only for device code.
    pub devices: Option<Devices>,
    pub never_returns: bool,
}

/// Where a built-in's types come from.
#[derive(Clone, Copy, Debug)]
pub enum Typing {
    Fixed(Prototype),
    /// The arguments decide, by a rule of sema's.
    Generic,
    /// A bundled header declares it, with the attribute `chevronc_builtin`.
    Declared,
    /// It takes a type, so it has a rule in the grammar.
    Keyword,
}

/// Made at the first question, so a unit that asks none pays nothing.
static ENTRIES: LazyLock<FxHashMap<String, Entry>> = LazyLock::new(table::entries);

pub fn entry(name: &str) -> Option<&'static Entry> {
    vendors::entry(name).or_else(|| ENTRIES.get(name))
}

/// The built-in that a call of `name` means with no declaration.
pub fn predeclared(name: &str) -> Option<&'static Entry> {
    const RESERVED: [&str; 8] = [
        PREFIX,
        "__atomic_",
        "__sync_",
        "__scoped_atomic_",
        "__hip_atomic_",
        "__opencl_atomic_",
        "__nv_atomic_",
        "__nvvm_",
    ];
    let is_reserved = name.starts_with("__") && RESERVED.iter().any(|prefix| name.starts_with(prefix));
    if is_reserved { entry(name) } else { None }
}

/// The built-in that stands for the C library's function `name`.
pub fn for_library_function(name: &str) -> Option<&'static Entry> {
    entry(&[PREFIX, name].concat()).filter(|entry| entry.symbol.as_deref() == Some(name))
}

/// The name of the C library's function that `name` would stand for, if the table had it.
pub fn library_name(name: &str) -> Option<&str> {
    name.strip_prefix(PREFIX)
}

/// The answer of `__has_builtin`, on the side of this device or of the host.
pub fn is_builtin(name: &str, device: Option<&Device>) -> bool {
    let is_here =
        |entry: &Entry| entry.devices.is_none_or(|devices| device.is_some_and(|it| devices.has(it)));
    predeclared(name).is_some_and(is_here) || traits::Trait::named(name).is_some()
}

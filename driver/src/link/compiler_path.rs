//! Tells the runtime of a program that compiles kernels while it runs where this chevronc is.

use std::env;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use chevronc_abi::rtc::{COMPILER_FIELD_MARK, COMPILER_FIELD_SIZE};

use super::objects;
use crate::flags::{Linking, Part};

/// Both the libraries' names and the prefixes of their functions.
const INTERFACES: [&str; 2] = ["nvrtc", "hiprtc"];

/// Other programs hold no path, so they are the same wherever the compiler is installed.
pub fn is_wanted(linking: &Linking, files: &[PathBuf]) -> bool {
    let is_named =
        |part: &Part| matches!(part, Part::Library(name) if INTERFACES.iter().any(|it| name == it));
    let mut is_wanted = linking.parts.iter().any(is_named);
    objects::for_each(files, |_, object| {
        is_wanted |=
            objects::imports(object).any(|symbol| INTERFACES.iter().any(|it| symbol.starts_with(it)));
    });
    is_wanted
}

/// A path that is unknown or too long is left out, and the program then searches `PATH`.
pub fn write_into(runtime: &mut [u8]) {
    let Ok(path) = env::current_exe() else { return };
    let path = path.as_os_str().as_bytes();
    let field = runtime.windows(COMPILER_FIELD_MARK.len()).position(|window| window == COMPILER_FIELD_MARK);
    let field = &mut runtime[field.expect("the runtime has the field")..][..COMPILER_FIELD_SIZE];
    if let Some([room @ .., _terminator]) = field[COMPILER_FIELD_MARK.len()..].get_mut(..=path.len()) {
        room.copy_from_slice(path);
    }
}

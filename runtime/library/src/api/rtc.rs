//! The entry points of NVRTC and hipRTC.
//!
//! NVRTC ends the texts that it gives with a zero, which their sizes count. hipRTC's log has none.

use std::ffi::{CStr, CString, c_char};
use std::ptr;

use chevronc_abi::rtc::{File, Interface};
use chevronc_abi::{MODELS, capability_of};

use super::{Out, string};
use crate::rtc::{Failure, Handle, Result};
use crate::{Dialect, properties};

type Text = *const c_char;
type Texts = *const Text;

/// Defines the functions that both have and one's own. Each of those has a body that gives a [`Result`].
macro_rules! rtc_functions {
    ($prefix:literal, $interface:ident; $($name:ident($($parameter:ident: $type:ty),*) = $body:expr;)*) => {
        entry_points! {
            @functions $prefix;
            GetErrorString(code: u32) -> Text = const { &names!($interface) }.get(code as usize).unwrap_or(&UNKNOWN).as_ptr();
            CreateProgram(handle: Out<Handle>, text: Text, name: Text, count: i32, headers: Texts, names: Texts) -> u32 =
                conclude(|| create(Interface::$interface, handle, file(name, text)?, files(count, names, headers)?));
            DestroyProgram(handle: Option<&mut Handle>) -> u32 = conclude(|| destroy(handle));
            AddNameExpression(handle: Handle, expression: Text) -> u32 =
                conclude(|| handle.with(|program| program.add_name(input(expression)?)));
            CompileProgram(handle: Handle, count: i32, options: Texts) -> u32 =
                conclude(|| handle.with(|program| program.compile(strings(count, options)?)));
            $($name($($parameter: $type),*) -> u32 = conclude(|| $body);)*
        }
    };
}

/// The names of the results, in the order of their codes.
macro_rules! names {
    (Nvrtc) => { names!("NVRTC_") };
    (Hiprtc) => { names!("HIPRTC_") };
    ($prefix:literal) => {
        names!(
            $prefix: "SUCCESS" "ERROR_OUT_OF_MEMORY" "ERROR_PROGRAM_CREATION_FAILURE" "ERROR_INVALID_INPUT"
            "ERROR_INVALID_PROGRAM" "ERROR_INVALID_OPTION" "ERROR_COMPILATION" "ERROR_BUILTIN_OPERATION_FAILURE"
            "ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION" "ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION"
            "ERROR_NAME_EXPRESSION_NOT_VALID" "ERROR_INTERNAL_ERROR"
        )
    };
    ($prefix:literal: $($name:literal)*) => { [$(crate::api::literal(concat!($prefix, $name, "\0"))),*] };
}

pub mod nvidia {
    use super::*;

    const UNKNOWN: &CStr = c"NVRTC_ERROR unknown";

    rtc_functions! {
        "nvrtc", Nvrtc;
        Version(major: Out<i32>, minor: Out<i32>) = {
            let version = properties::version(Dialect::Cuda);
            answer(major, version / 1000).and(answer(minor, version % 1000 / 10))
        };
        GetNumSupportedArchs(count: Out<i32>) = answer(count, capabilities().len() as i32);
        GetSupportedArchs(to: *mut u32) = write(to, &capabilities());

        GetLoweredName(handle: Handle, expression: Text, name: Out<Text>) =
            handle.with(|program| answer(name, program.lowered_name(input(expression)?)?.as_ptr()));
        GetProgramLogSize(handle: Handle, size: Out<usize>) = handle.with(|program| answer(size, program.log().len() + 1));
        GetProgramLog(handle: Handle, to: *mut u8) = handle.with(|program| write_terminated(to, program.log()));
        GetPTXSize(handle: Handle, size: Out<usize>) = handle.with(|program| answer(size, program.ptx().len() + 1));
        GetPTX(handle: Handle, to: *mut u8) = handle.with(|program| write_terminated(to, program.ptx()));
        GetCUBINSize(handle: Handle, size: Out<usize>) = handle.with(|program| answer(size, program.cubin()?.len()));
        GetCUBIN(handle: Handle, to: *mut u8) = handle.with(|program| write(to, program.cubin()?));
    }

    /// 90 for `sm_90`, in rising order.
    fn capabilities() -> Vec<u32> {
        let mut capabilities: Vec<_> =
            MODELS.iter().filter_map(|model| capability_of(model.architecture)).collect();
        capabilities.sort_unstable();
        capabilities
    }
}

pub mod amd {
    use super::*;

    const UNKNOWN: &CStr = c"Invalid HIPRTC error code";
    /// hipRTC gives this in every release.
    const VERSION: (i32, i32) = (9, 0);

    rtc_functions! {
        "hiprtc", Hiprtc;
        Version(major: Out<i32>, minor: Out<i32>) = answer(major, VERSION.0).and(answer(minor, VERSION.1));

        GetLoweredName(handle: Handle, expression: Text, name: Out<Text>) = handle.with(|program| {
            answer(name, program.lowered_name(input(expression)?).or(Err(Failure::UnknownName))?.as_ptr())
        });
        GetProgramLogSize(handle: Handle, size: Out<usize>) = handle.with(|program| answer(size, program.log().len()));
        GetProgramLog(handle: Handle, to: *mut u8) = handle.with(|program| write(to, program.log()));
        GetCodeSize(handle: Handle, size: Out<usize>) = handle.with(|program| answer(size, program.code().len()));
        GetCode(handle: Handle, to: *mut u8) = handle.with(|program| write(to, program.code()));
    }
}

fn conclude(work: impl FnOnce() -> Result) -> u32 {
    work().map_or_else(|failure| failure as u32, |()| 0)
}

fn answer<T>(to: Out<T>, value: T) -> Result {
    to.set(value).or(Err(Failure::InvalidInput))
}

fn create(interface: Interface, handle: Out<Handle>, source: File, headers: Vec<File>) -> Result {
    handle.set_with(|| Ok(Handle::create(interface, source, headers))).or(Err(Failure::InvalidProgram))
}

fn destroy(handle: Option<&mut Handle>) -> Result {
    let handle = handle.ok_or(Failure::InvalidProgram)?;
    handle.destroy().map(|()| *handle = Handle::NULL)
}

/// # Safety
/// As for [`string`].
unsafe fn input<'a>(text: Text) -> Result<&'a CStr> {
    // SAFETY: the caller's promise is the same.
    unsafe { string(text) }.ok_or(Failure::InvalidInput)
}

/// # Safety
/// Both are null or C strings.
unsafe fn file(name: Text, text: Text) -> Result<File> {
    // SAFETY: the caller vouches for both.
    let (name, text) = unsafe { (string(name), input(text)?) };
    let name = name.filter(|name| !name.is_empty()).unwrap_or(c"default_program");
    Ok(File { name: name.to_owned(), text: text.to_owned() })
}

/// # Safety
/// As for [`strings`], of both lists.
unsafe fn files(count: i32, names: Texts, texts: Texts) -> Result<Vec<File>> {
    // SAFETY: the caller's promise is the same.
    let (names, texts) = unsafe { (strings(count, names)?, strings(count, texts)?) };
    Ok(names.into_iter().zip(texts).map(|(name, text)| File { name, text }).collect())
}

/// # Safety
/// `list` is null or holds `count` pointers, each of which is null or a C string.
unsafe fn strings(count: i32, list: Texts) -> Result<Vec<CString>> {
    if count < 0 || count > 0 && list.is_null() {
        return Err(Failure::InvalidInput);
    }
    // SAFETY: the caller vouches for the list.
    (0..count as usize).map(|index| unsafe { input(*list.add(index)) }.map(CStr::to_owned)).collect()
}

/// # Safety
/// `to` is null or has room for the items.
unsafe fn write<T: Copy>(to: *mut T, items: &[T]) -> Result {
    match items {
        // An empty `std::vector` has no address.
        [] => {}
        _ if to.is_null() => return Err(Failure::InvalidInput),
        // SAFETY: the caller vouches for the room.
        _ => unsafe { ptr::copy_nonoverlapping(items.as_ptr(), to, items.len()) },
    }
    Ok(())
}

/// # Safety
/// `to` is null or has room for the text and a zero.
unsafe fn write_terminated(to: *mut u8, text: &[u8]) -> Result {
    // SAFETY: the caller's promise is the same.
    unsafe { write(to, &[text, &[0]].concat()) }
}

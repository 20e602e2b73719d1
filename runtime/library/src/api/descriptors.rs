//! The entry points of `<chevronc/images.h>`.

use std::ffi::{CStr, c_char};

use chevronc_abi::{Value, flat};

use super::{Out, bytes, string};
use crate::memory::Address;
use crate::module::builder::{Builder, Refusal, Result};

type Text = *const c_char;

entry_points! {
    @functions "chevroncBuilder";
    Create() -> Box<Builder> = Box::new(Builder::Open(Vec::new()));
    Destroy(builder: Option<Box<Builder>>) -> () = drop(builder);

    AddBinary(
        builder: Option<&mut Builder>, target: Text, format: u32, start: *const u8, size: usize, position: Out<usize>
    ) -> u32 = with(builder, |builder| {
        position.set_if_wanted(builder.add_binary(name(target)?, format, contents(start, size)?)?);
        Ok(())
    });
    AddEntry(builder: Option<&mut Builder>, binary: usize, entry: Text, address: Address, size: u64, kind: u32) -> u32 =
        with(builder, |builder| builder.add_entry(binary, name(entry)?, address, size, kind));
    AddInteger(builder: Option<&mut Builder>, binary: usize, set: Text, property: Text, value: u32) -> u32 =
        with(builder, |builder| builder.add_property(binary, name(set)?, name(property)?, Value::Integer(value)));
    AddBytes(
        builder: Option<&mut Builder>, binary: usize, set: Text, property: Text, start: *const u8, size: usize
    ) -> u32 = with(builder, |builder| {
        builder.add_property(binary, name(set)?, name(property)?, Value::Bytes(contents(start, size)?.to_vec()))
    });

    Export(builder: Option<&mut Builder>) -> *const flat::Binaries = builder.map_or(std::ptr::null(), Builder::export);
}

fn with(builder: Option<&mut Builder>, work: impl FnOnce(&mut Builder) -> Result) -> u32 {
    builder.ok_or(Refusal::InvalidValue).and_then(work).map_or_else(|refusal| refusal as u32, |()| 0)
}

/// # Safety
/// As for [`string`].
unsafe fn name<'a>(text: Text) -> Result<&'a CStr> {
    // SAFETY: the caller's promise is the same.
    unsafe { string(text) }.ok_or(Refusal::InvalidValue)
}

/// # Safety
/// As for [`bytes`].
unsafe fn contents<'a>(start: *const u8, size: usize) -> Result<&'a [u8]> {
    // SAFETY: the caller's promise is the same.
    Some(unsafe { bytes(start, size) }).filter(|bytes| bytes.len() == size).ok_or(Refusal::InvalidValue)
}

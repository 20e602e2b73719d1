//! Reads images from bytes that may be damaged. The fuzzer compiles this with the formats, and no more of the driver.

use std::ffi::CString;

use chevronc_abi::Binary;

use super::{bare, bundle, fatbin};

/// One target's code. Only what describes itself, or is read back, has entries.
pub type DeviceImage = Binary<()>;

/// What is wrong with some bytes, as the rest of a sentence that starts with their file's name.
pub type Damage = String;

/// The images in a container, or the one that the bytes are.
pub fn read(bytes: &[u8]) -> Result<Vec<DeviceImage>, Damage> {
    match bytes {
        _ if fatbin::starts(bytes) => fatbin::read(bytes),
        _ if bundle::starts(bytes) => bundle::read(bytes),
        _ => bare::read(bytes).map(|image| vec![image]),
    }
}

pub fn c_string(text: impl Into<Vec<u8>>) -> CString {
    let mut bytes = text.into();
    bytes.retain(|&byte| byte != 0);
    CString::new(bytes).expect("no zero is left")
}

pub const CUT_SHORT: &str = "is cut short";

/// The `size` bytes at `offset`. Both numbers may come from a damaged file.
pub fn slice(bytes: &[u8], offset: u64, size: u64) -> Result<&[u8], Damage> {
    let rest = bytes.get(offset as usize..);
    rest.and_then(|rest| rest.get(..size as usize)).ok_or_else(|| CUT_SHORT.to_owned())
}

/// The little-endian number of `size` bytes at `offset`.
pub fn number(bytes: &[u8], offset: u64, size: u64) -> Result<u64, Damage> {
    Ok(slice(bytes, offset, size)?.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
}

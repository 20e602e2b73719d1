//! Device binaries as C structs, after the `pi_device_binaries_struct` of Intel's SYCL runtime.
//!
//! A compiler writes these as constants, and the fat binary wrapper of a unit points to its [`Binaries`].

use std::ffi::{c_char, c_void};

/// Opens a [`Binaries`], and tells it from the vendors' formats.
pub const MAGIC: u64 = u64::from_le_bytes(*b"CHEVRONC");

/// Changes whenever a layout in this crate does.
pub const VERSION: u32 = 1;

/// An array, from its first item to one past its last. Both pointers of an empty array may be null.
#[repr(C)]
#[derive(Debug)]
pub struct Span<T> {
    pub start: *const T,
    pub end: *const T,
}

#[repr(C)]
#[derive(Debug)]
pub struct Binaries {
    pub magic: u64,
    pub version: u32,
    pub binaries: Span<Binary>,
}

#[repr(C)]
#[derive(Debug)]
pub struct Binary {
    pub target: *const c_char,
    /// A [`crate::Format`].
    pub format: u32,
    pub bytes: Span<u8>,
    pub entries: Span<Entry>,
    pub property_sets: Span<PropertySet>,
}

#[repr(C)]
#[derive(Debug)]
pub struct Entry {
    pub address: *const c_void,
    pub name: *const c_char,
    pub size: u64,
    /// An [`crate::EntryKind`].
    pub flags: u32,
}

#[repr(C)]
#[derive(Debug)]
pub struct PropertySet {
    pub name: *const c_char,
    pub properties: Span<Property>,
}

pub const INTEGER_PROPERTY: u32 = 1;
pub const BYTES_PROPERTY: u32 = 2;

#[repr(C)]
#[derive(Debug)]
pub struct Property {
    pub name: *const c_char,
    /// Says which of the next two fields holds the value.
    pub kind: u32,
    pub integer: u32,
    pub bytes: Span<u8>,
}

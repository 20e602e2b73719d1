//! Device binaries as owned values: what a compiler builds, and what the runtime's registry is made from.

use std::ffi::{CStr, CString};

/// The device code of one translation unit, for any number of targets.
///
/// An `Address` is a number in a running program. A compiler uses its symbols in that place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binaries<Address = usize> {
    pub binaries: Vec<Binary<Address>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binary<Address = usize> {
    /// As `--offload-arch` spells it.
    pub target: CString,
    pub format: Format,
    pub bytes: Vec<u8>,
    pub entries: Vec<Entry<Address>>,
    /// A kernel's facts are in the set that bears its name.
    pub property_sets: Vec<PropertySet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The code is linked into the program, so there are no bytes and the entries hold its addresses.
    Linked = 0,
    /// A code object or cubin.
    Native = 1,
    SpirV = 2,
    Bitcode = 3,
    Ptx = 4,
}

/// A kernel or variable that the host may ask for by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry<Address = usize> {
    pub address: Address,
    pub name: CString,
    /// A variable's size in bytes, and zero for a kernel.
    pub size: u64,
    pub kind: EntryKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    Kernel = 0,
    Variable = 1,
    /// The address is that of the pointer through which device code reaches the variable.
    ManagedVariable = 2,
    /// A second entry of the kernel with this name. See [`crate::VectorFacts`].
    VectorKernel = 3,
    /// A device function whose address device code takes. It is listed so that a launch through it can be reported.
    Function = 4,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PropertySet {
    pub name: CString,
    pub properties: Vec<Property>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    pub name: CString,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Integer(u32),
    Bytes(Vec<u8>),
}

impl<Address> Binary<Address> {
    /// An image of which nothing more is known.
    pub fn bare(target: CString, format: Format, bytes: Vec<u8>) -> Self {
        Binary { target, format, bytes, entries: Vec::new(), property_sets: Vec::new() }
    }

    pub fn with_addresses<New>(self, new: impl Fn(&Address) -> New) -> Binary<New> {
        let Binary { target, format, bytes, entries, property_sets } = self;
        let entries = entries.iter().map(|entry| entry.at(new(&entry.address))).collect();
        Binary { target, format, bytes, entries, property_sets }
    }
}

impl EntryKind {
    pub fn is_variable(self) -> bool {
        matches!(self, Self::Variable | Self::ManagedVariable)
    }
}

impl<Address> Entry<Address> {
    pub fn at<New>(&self, address: New) -> Entry<New> {
        Entry { address, name: self.name.clone(), size: self.size, kind: self.kind }
    }
}

impl PropertySet {
    pub fn get(&self, name: &CStr) -> Option<&Value> {
        self.properties.iter().find(|property| *property.name == *name).map(|property| &property.value)
    }

    pub fn integer(&self, name: &CStr) -> Option<u32> {
        match self.get(name)? {
            Value::Integer(integer) => Some(*integer),
            Value::Bytes(_) => None,
        }
    }
}

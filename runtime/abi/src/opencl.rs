//! What a kernel compiled to SPIR-V shares with the runtime that launches it through OpenCL.

use std::ffi::{CStr, CString};

use crate::{KernelFacts, Property, PropertySet, Value};

pub const TARGET: &CStr = c"spirv64";

/// The kernel that writes the address of each variable among the image's entries to an array, in their order.
pub const ADDRESSES_KERNEL: &CStr = c"__chevronc_addresses";
/// The variable that holds a [`Launch`], in an image whose kernels need one.
pub const LAUNCH_VARIABLE: &CStr = c"__chevronc_launch";

pub const WARP_SIZE: u32 = 32;
/// How many parts the messages of one launch may have.
pub const MOST_PARTS: usize = 1 << 20;

/// The runtime fills this in before each launch.
#[repr(C)]
pub struct Launch {
    pub parts: *mut Part,
    /// Counts the parts that found no room too.
    pub parts_used: u32,
    pub block_size: [u32; 3],
}

/// A piece of a message to the host. The first three say what it is, and which block and thread sent it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Part {
    /// The index of the message's first part.
    pub message: u32,
    /// If set, the value is eight characters of a C string.
    pub is_text: u32,
    pub value: u64,
}

/// Followed by the format and its arguments.
pub const PRINTF_MESSAGE: u64 = 0;
/// Followed by the condition, the file and the line.
pub const ASSERTION_MESSAGE: u64 = 1;
pub const TRAP_MESSAGE: u64 = 2;

/// How an argument reaches the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Value = 0,
    Pointer = 1,
    /// As the address of a copy.
    Reference = 2,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Convention {
    /// For each of the source's parameters.
    pub passing: Vec<Passing>,
    /// One more parameter points to the launch's dynamic shared memory.
    pub takes_shared_memory: bool,
    /// A block is launched as one row of work-items, since a device may start a subgroup with each row.
    pub has_flat_blocks: bool,
}

impl Convention {
    pub fn to_properties(&self, facts: &KernelFacts, kernel_name: CString) -> PropertySet {
        let own = [
            (c"passing", Value::Bytes(self.passing.iter().map(|&passing| passing as u8).collect())),
            (c"takes_shared_memory", Value::Integer(self.takes_shared_memory.into())),
            (c"has_flat_blocks", Value::Integer(self.has_flat_blocks.into())),
        ];
        let mut set = facts.to_properties(kernel_name);
        set.properties.extend(own.map(|(name, value)| Property { name: name.to_owned(), value }));
        set
    }

    /// `None` if a property is missing or has the wrong type.
    pub fn from_properties(set: &PropertySet) -> Option<Self> {
        let flag = |name| Some(*set.get(name)? == Value::Integer(1));
        let Value::Bytes(passing) = set.get(c"passing")? else { return None };
        let ways = [Passing::Value, Passing::Pointer, Passing::Reference];
        Some(Self {
            passing: passing.iter().map(|&way| ways.get(way as usize).copied()).collect::<Option<_>>()?,
            takes_shared_memory: flag(c"takes_shared_memory")?,
            has_flat_blocks: flag(c"has_flat_blocks")?,
        })
    }
}

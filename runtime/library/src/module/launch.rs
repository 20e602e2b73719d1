//! Launches as the module API words them, whose arguments are either a list of addresses or one packed buffer.
#![allow(unsafe_code)]

use std::ffi::c_void;

use chevronc_abi::Parameter;
use smallvec::SmallVec;

use crate::error::{Error, Result, require};
use crate::launch::{self, Configuration};
use crate::memory::Address;
use crate::{Dialect, registry};

/// The keys of `extra`, each of which is followed by its value.
const BUFFER_POINTER: Address = 1;
const BUFFER_SIZE: Address = 2;
const CUDA_END: Address = 0;
const HIP_END: Address = 3;

/// # Safety
/// `arguments` is as [`launch::launch`] needs it, and `extra` is null or a list of keys and values with an end.
pub unsafe fn launch(
    dialect: Dialect,
    function: Address,
    configuration: Configuration,
    arguments: *const *const c_void,
    extra: *const Address,
) -> Result {
    // SAFETY: the caller vouches for the list.
    let Some(buffer) = (unsafe { Buffer::named_by(extra) })? else {
        // SAFETY: the caller vouches for the arguments.
        return unsafe { launch::launch(dialect, function, configuration, arguments) };
    };
    require(arguments.is_null(), Error::InvalidValue)?;
    let addresses = buffer.unpack(dialect, &registry::kernel(function)?.facts.parameters)?;
    // SAFETY: the buffer holds a value for each parameter.
    unsafe { launch::launch(dialect, function, configuration, addresses.as_ptr().cast()) }
}

/// Arguments that lie one after another, each at its alignment.
struct Buffer {
    start: Address,
    size: usize,
}

impl Buffer {
    /// # Safety
    /// As for [`launch`].
    unsafe fn named_by(mut extra: *const Address) -> Result<Option<Self>> {
        let (mut start, mut size) = (None, None);
        // SAFETY: the list has an end, a value follows every other key, and that of the size is its address.
        unsafe {
            while let Some(&key) = extra.as_ref() {
                match key {
                    CUDA_END | HIP_END => break,
                    BUFFER_POINTER => start = Some(*extra.add(1)),
                    BUFFER_SIZE => size = (*extra.add(1) as *const usize).as_ref().copied(),
                    _ => return Err(Error::InvalidValue),
                }
                extra = extra.add(2);
            }
        }
        match (start, size) {
            (Some(start), Some(size)) => Ok(Some(Self { start, size })),
            (Some(_), None) => Err(Error::InvalidValue),
            (None, _) => Ok(None),
        }
    }

    /// The address of each argument. Only CUDA holds a program to the size that it states.
    fn unpack(&self, dialect: Dialect, parameters: &[Parameter]) -> Result<SmallVec<[Address; 16]>> {
        let mut addresses = SmallVec::new();
        let mut end: usize = 0;
        for parameter in parameters {
            let offset = end.next_multiple_of(parameter.alignment as usize);
            addresses.push(self.start + offset);
            end = offset + parameter.size as usize;
        }
        require(end == 0 || self.start != 0, Error::InvalidValue)?;
        require(end <= self.size || dialect == Dialect::Hip, Error::InvalidValue)?;
        Ok(addresses)
    }
}

//! A launch's own copy of its arguments.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_void;
use std::ops::Range;

use chevronc_abi::Parameter;

use super::Area;

thread_local! {
    static SPARE: Cell<Option<Arguments>> = const { Cell::new(None) };
}

/// Aligned copies of a launch's arguments, which stay the same whatever the kernel does to the originals.
#[derive(Default)]
pub struct Arguments {
    addresses: Vec<usize>,
    values: Area,
}

impl Arguments {
    /// # Safety
    /// `originals` holds the address of a value for each parameter.
    pub unsafe fn copy(parameters: &[Parameter], originals: *const *const c_void) -> Self {
        let Self { mut addresses, mut values } =
            SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let room = parameters.iter().map(|parameter| (parameter.size + parameter.alignment) as usize).sum();
        let mut next = values.reserve(room) as usize;
        addresses.clear();
        for (index, parameter) in parameters.iter().enumerate() {
            let address = next.next_multiple_of(parameter.alignment as usize);
            next = address + parameter.size as usize;
            // SAFETY: the caller vouches for the original, and there is room for each value with its padding.
            unsafe {
                originals.add(index).read().cast::<u8>().copy_to(address as *mut u8, parameter.size as usize)
            };
            addresses.push(address);
        }
        Self { addresses, values }
    }

    /// Lets the thread's next launch use the same memory, so that it allocates none.
    pub fn recycle(self) {
        // A launch from an `atexit` handler finds the thread's storage already gone.
        let _ = SPARE.try_with(|spare| spare.set(Some(self)));
    }

    /// Where the copies lie.
    pub fn range(&self) -> Range<usize> {
        self.values.range()
    }

    pub fn addresses(&self) -> &[usize] {
        &self.addresses
    }

    pub fn as_ptr(&self) -> *const *const c_void {
        self.addresses.as_ptr().cast()
    }
}

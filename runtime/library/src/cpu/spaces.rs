//! Tells a kernel which of a GPU's kinds of memory an address stands for, as `__isShared` and its kin ask.

use std::cell::RefCell;
use std::ops::Range;

use crate::memory::Address;
use crate::registry;

/// `chevronc/device/spaces.h` has the same numbers.
#[repr(u32)]
pub enum Space {
    Global,
    Shared,
    Constant,
    Local,
    Parameter,
}

/// The memory with which a thread runs the blocks of a launch.
pub(super) struct BlockMemory {
    /// It starts at the address that has the offset zero.
    pub shared: Range<Address>,
    /// A kernel's variables are in the frames, or on the stack below this address.
    pub stack_top: Address,
    pub frames: Range<Address>,
    pub arguments: Range<Address>,
}

thread_local! {
    pub(super) static CURRENT: RefCell<BlockMemory> =
        const { RefCell::new(BlockMemory { shared: 0..0, stack_top: 0, frames: 0..0, arguments: 0..0 }) };
}

pub fn shared_base() -> Address {
    CURRENT.with_borrow(|memory| memory.shared.start)
}

pub fn space_of(address: Address) -> Space {
    let stack_bottom = &raw const address as Address;
    CURRENT.with_borrow(|memory| {
        if memory.shared.contains(&address) {
            Space::Shared
        } else if memory.arguments.contains(&address) {
            Space::Parameter
        } else if memory.frames.contains(&address) || (stack_bottom..memory.stack_top).contains(&address) {
            Space::Local
        } else if registry::is_constant(address) {
            Space::Constant
        } else {
            Space::Global
        }
    })
}

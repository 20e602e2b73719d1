//! Tests of the runtime through its C entry points, with kernels written by hand.
#![allow(unsafe_code)]

mod allocations;
mod headers;
mod launches;
mod memories;
mod mgpu;
mod reports;
mod streams;

use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};

use chevronc_abi::{
    Binaries, Binary, Block, CPU_TARGET, Entry, EntryKind, Format, KernelEntry, KernelFacts, Parameter,
};

use crate::api::Out;
use crate::api::kernels::{Wrapper, cuda};
use crate::error::Code;
use crate::memory::Address;
use crate::registry::UnitId;
use crate::stream::Stream;
use crate::vendor::Dim3;

/// Calls an entry point.
macro_rules! call {
    ($call:expr) => {
        // SAFETY: the tests pass what the documentation asks for, or what it promises to refuse.
        unsafe { $call }
    };
}
use call;

/// The answer that an entry point writes through its pointer, or its error.
fn ask<T>(question: impl FnOnce(Out<T>) -> Code) -> Result<T, Code> {
    let mut answer = MaybeUninit::uninit();
    match question(Out(Some(&mut answer))) {
        // SAFETY: success means that the answer was written.
        0 => Ok(unsafe { answer.assume_init() }),
        code => Err(code),
    }
}

/// The facts of a kernel that takes one pointer.
fn facts() -> KernelFacts {
    KernelFacts {
        warp_size: 32,
        parameters: vec![Parameter { size: 8, alignment: 8 }],
        ..KernelFacts::default()
    }
}

/// An address that stands for a handle or a shadow.
fn new_handle() -> Address {
    static NEXT: AtomicUsize = AtomicUsize::new(8);
    NEXT.fetch_add(8, Ordering::Relaxed)
}

fn register_unit(entry: Entry, facts: KernelFacts) -> UnitId {
    let property_sets = vec![facts.to_properties(entry.name.clone())];
    let binary = Binary {
        target: CPU_TARGET.into(),
        format: Format::Linked,
        bytes: Vec::new(),
        entries: vec![entry],
        property_sets,
    };
    let exported = Binaries { binaries: vec![binary] }.export();
    call!(cuda::RegisterFatBinary(&Wrapper {
        magic: 0,
        version: 1,
        image: ptr::from_ref(exported.as_flat()).cast()
    }))
}

const KERNEL_NAME: &CStr = c"_ZN4demo4workIiEEvPT_";

fn register_at(handle: Address, entry: KernelEntry, facts: KernelFacts) -> UnitId {
    let entry = Entry { address: entry as usize, name: KERNEL_NAME.into(), size: 0, kind: EntryKind::Kernel };
    let unit = register_unit(entry, facts);
    call!(cuda::RegisterFunction(unit, handle, KERNEL_NAME.as_ptr()));
    unit
}

fn register(entry: KernelEntry, facts: KernelFacts) -> Address {
    let handle = new_handle();
    register_at(handle, entry, facts);
    handle
}

fn launch(handle: Address, grid: [u32; 3], block: [u32; 3], shared_bytes: usize, data: *mut u32) -> Code {
    let arguments = [ptr::from_ref(&data).cast::<c_void>()];
    call!(cuda::LaunchKernel(
        handle,
        Dim3(grid),
        Dim3(block),
        arguments.as_ptr(),
        shared_bytes,
        Stream::DEFAULT
    ))
}

/// Defines the entry of a kernel that takes a pointer to integers.
macro_rules! kernel {
    ($name:ident($block:ident, $data:ident) $body:block) => {
        #[allow(unused_unsafe)]
        unsafe extern "C" fn $name(block: *mut Block, arguments: *const *const c_void) {
            // SAFETY: the runtime passes a block, and the test enough integers for the launch.
            unsafe {
                let ($block, $data) = (&mut *block, *arguments.read().cast::<*mut u32>());
                $body
            }
        }
    };
}
use kernel;

kernel!(idle(_block, _data) {});

//! The entry points that compiled code calls: kernels, and what the compiler adds to host code.

use std::ffi::{CStr, c_char};
use std::sync::LazyLock;
use std::time::Instant;

use chevronc_abi::Role;

use crate::device::{Device, PRINTF_LIMIT, model};
use crate::kernel::{output, printf, report, wrong_callee};
use crate::memory::{self, Address, Kind};
use crate::{Dialect, cpu, trace};

entry_points! {
    @functions "__chevronc_";
    printf(format: *const c_char, arguments: *const u8) -> i32 = print(Dialect::Cuda, format, arguments);
    printf_hip(format: *const c_char, arguments: *const u8) -> i32 = print(Dialect::Hip, format, arguments);
    malloc(size: usize) -> Address = memory::allocate(size, Kind::Heap).unwrap_or(0);
    free(pointer: Address) -> () = free_or_report(pointer);
    space_of(address: Address) -> u32 = cpu::spaces::space_of(address) as u32;
    shared_base() -> Address = cpu::spaces::shared_base();
    deadlock() -> () = cpu::misuse::deadlock();
    wide_shuffle(width: i32) -> () = cpu::misuse::wide_shuffle(width);
    clock() -> u64 = nanoseconds();
    assert_fail(condition: *const c_char, file: *const c_char, line: u32, _function: *const c_char) -> () = {
        report::failed_assertion(CStr::from_ptr(condition), CStr::from_ptr(file), line);
        cpu::abandon_block()
    };

    play_gpu(name: *const c_char, device: *const c_char, architecture: *const c_char, warp_size: u32) -> () =
        model::announce(CStr::from_ptr(name), CStr::from_ptr(device), CStr::from_ptr(architecture), warp_size);
    guard_launch(pointer: Address, loads_stub: u32, place: *const c_char) -> () =
        wrong_callee::guard_launch(pointer, loads_stub != 0, CStr::from_ptr(place));

    trace_name(address: Address, role: Role, symbol: *const c_char, place: *const c_char) -> () =
        trace::name(address, role, CStr::from_ptr(symbol), Some(CStr::from_ptr(place)));
    trace_place(place: *const c_char) -> () = trace::set_place((!place.is_null()).then(|| CStr::from_ptr(place)));
    trace_load(handle: Address, place: *const c_char) -> () = trace::loading_stub(handle, Some(CStr::from_ptr(place)));
    trace_stub(stub: Address) -> () = trace::stub_called(stub);
}

/// CUDA's returns the number of arguments that it read, and HIP's the number of characters. A null format gives -1.
///
/// # Safety
/// The format is null or a C string, and the arguments match it.
unsafe fn print(dialect: Dialect, format: *const c_char, arguments: *const u8) -> i32 {
    if format.is_null() {
        return -1;
    }
    // SAFETY: the caller vouches for both.
    let (text, count) = unsafe { printf::format(CStr::from_ptr(format).to_bytes(), arguments) };
    Device::current().preferences(|preferences| preferences.use_limit(PRINTF_LIMIT));
    output::hold(cpu::current_place(), &text);
    if dialect == Dialect::Hip { text.len() as i32 } else { count }
}

fn free_or_report(pointer: Address) {
    if memory::free(pointer, &[Kind::Heap]).is_err() {
        report::fault(format_args!("free({pointer:#x}) of memory that no kernel holds from malloc"));
    }
}

fn nanoseconds() -> u64 {
    static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_READING.elapsed().as_nanos() as u64
}

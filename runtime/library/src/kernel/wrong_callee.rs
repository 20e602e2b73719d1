//! Says what an address was, when the host calls a kernel's handle or launches through a pointer that cannot work.

use std::ffi::CStr;
use std::fs;

use super::{Code, Kernel, report, source_name};
use crate::memory::{self, Address};
use crate::{platform, registry};

/// `address` is one that the processor has refused to run, so it is no stub.
pub fn is_handle(address: Address) -> bool {
    registry::kernel_at(address).is_some()
}

pub extern "C" fn handle_called(handle: Address) -> ! {
    let kernel = registry::kernel_at(handle);
    report::fault(format_args!(
        "the host called the handle of the kernel '{}', which is data and not code\n\
         help: in HIP a kernel's address is its handle's; a launch with <<<...>>> loads the stub from it",
        kernel.as_ref().map_or("", |kernel| kernel.name())
    ))
}

/// Returns unless the launch would crash with a GPU. It `loads_stub` from the pointer in HIP, and calls the pointer in CUDA.
pub fn guard_launch(pointer: Address, loads_stub: bool, place: &CStr) {
    if registry::kernel_at(pointer).is_some() {
        return;
    }
    if let Some(problem) = problem(pointer, loads_stub) {
        report::fault(format_args!("{}: launch through {problem}", place.to_string_lossy()));
    }
}

fn problem(pointer: Address, loads_stub: bool) -> Option<String> {
    if pointer == 0 {
        return Some("a null pointer".into());
    }
    let kernels = registry::kernels();
    if let Some((_, kernel)) = kernels.iter().find(|(_, kernel)| starts_at(kernel, pointer)) {
        return Some(format!(
            "the device's address of the kernel '{}', which is not its {} on the host\n\
             help: take the kernel's address in host code",
            kernel.name(),
            if loads_stub { "handle" } else { "stub" }
        ));
    }
    if let Some(function) = registry::device_function_at(pointer) {
        return Some(format!(
            "the address of the device function '{}', which is not a kernel\n\
             help: pass the pointer to a kernel, and call it there",
            source_name(&function)
        ));
    }
    // A launch that is not certain to crash goes on: its file may not have been registered yet.
    let code = CodeRanges::read()?;
    let callee = if loads_stub { platform::read_word(pointer) } else { Some(pointer) };
    if callee.is_some_and(|callee| code.holds(callee)) {
        return None;
    }
    let owner = kernels.iter().find(|&&(handle, _)| platform::read_word(handle) == Some(pointer));
    Some(match owner {
        Some((_, kernel)) => format!(
            "the stub of the kernel '{}', which is code and not a handle to load a stub from",
            kernel.name()
        ),
        None if code.holds(pointer) => format!("{pointer:#x}, which is a function and not a kernel's handle"),
        None if memory::find(pointer).is_some() => {
            format!("{pointer:#x}, which points into the device's memory and not to a kernel")
        }
        None => format!("{pointer:#x}, which is not a kernel's address"),
    })
}

fn starts_at(kernel: &Kernel, address: Address) -> bool {
    matches!(&kernel.code, Code::Cpu(entries) if entries.general as Address == address)
}

/// The parts of this process's memory that can be run.
struct CodeRanges(Vec<(Address, Address)>);

impl CodeRanges {
    /// Each line of the map starts as `5581c000-5581d000 r-xp` does.
    fn read() -> Option<Self> {
        let mut ranges = Vec::new();
        for line in String::from_utf8_lossy(&fs::read("/proc/self/maps").ok()?).lines() {
            let (range, rest) = line.split_once(' ')?;
            let (start, end) = range.split_once('-')?;
            if rest.as_bytes().get(2) == Some(&b'x') {
                ranges
                    .push((Address::from_str_radix(start, 16).ok()?, Address::from_str_radix(end, 16).ok()?));
            }
        }
        Some(Self(ranges))
    }

    fn holds(&self, address: Address) -> bool {
        self.0.iter().any(|&(start, end)| (start..end).contains(&address))
    }
}

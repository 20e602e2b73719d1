//! Ends a program for a wrong use of warp operations, in the same words on the general path and in vector code.

use crate::kernel::report;

pub fn deadlock() -> ! {
    report::fault(format_args!("waits at a barrier that other threads of its block will never reach"))
}

/// Such code was written for AMD's warps, and would go on with half of its values.
pub fn wide_shuffle(width: i32) -> ! {
    let warp_size = super::with_current(|kernel, _, _| kernel.facts.warp_size).unwrap_or_default();
    report::fault(format_args!("{}", describe_wide_shuffle(width, warp_size)))
}

pub fn describe_wide_shuffle(width: i32, warp_size: u32) -> String {
    let advice = if width == 64 { "; --warp-size=64 or --device=mi300 gives it 64" } else { "" };
    format!("a shuffle among {width} lanes is wider than the warp, which has {warp_size}{advice}")
}

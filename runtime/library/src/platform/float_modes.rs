//! A GPU has no dynamic rounding mode, and keeps subnormal numbers. So a kernel runs in the processor's default modes,
//! whatever `fesetround`, `feenableexcept` or a library built with `-ffast-math` has set for the host.
#![allow(unsafe_code)]

use std::arch::asm;

#[derive(Clone, Copy)]
struct Modes {
    /// Also has the flags of exceptions, which a kernel must not raise for the host.
    sse: u32,
    /// The C library reads the rounding mode from here when it prints.
    x87: u16,
}

const DEFAULT: Modes = Modes { sse: 0x1f80, x87: 0x37f };

pub fn with_default<T>(run: impl FnOnce() -> T) -> T {
    let host = Modes::read();
    DEFAULT.set();
    let result = run();
    host.set();
    result
}

impl Modes {
    fn read() -> Modes {
        let mut modes = DEFAULT;
        // SAFETY: each instruction writes just its field.
        unsafe { asm!("stmxcsr [{}]", "fnstcw [{}]", in(reg) &mut modes.sse, in(reg) &mut modes.x87) };
        modes
    }

    fn set(self) {
        // SAFETY: the modes are the default ones, which Rust assumes, or those that the caller came with.
        unsafe { asm!("ldmxcsr [{}]", "fldcw [{}]", in(reg) &self.sse, in(reg) &self.x87) };
    }
}

//! All that is particular to Linux on x86-64: leaving a kernel early, its crashes, huge pages and the C library's streams.
#![allow(unsafe_code)]

pub mod float_modes;

use std::arch::naked_asm;
use std::ffi::{c_int, c_void};
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::sync::OnceLock;
use std::{mem, ptr};

use chevronc_abi::{Block, KernelEntry};

use crate::kernel::{report, wrong_callee};

/// The stack pointer of a [`call_kernel`] in progress.
#[repr(transparent)]
#[derive(Default)]
pub struct Escape(usize);

/// Returns true when the entry returns, and false when it calls [`leave_kernel`]. Compiled kernels have no unwind
/// tables, so this saves the callee-saved registers as `setjmp` would.
///
/// # Safety
/// The entry may be called with this block and these arguments, and `escape` may be written.
#[unsafe(naked)]
pub unsafe extern "C" fn call_kernel(
    entry: KernelEntry,
    block: *mut Block,
    arguments: *const *const c_void,
    escape: *mut Escape,
) -> bool {
    naked_asm!(
        ".cfi_startproc",
        "push rbp; mov rbp, rsp; push rbx; push r12; push r13; push r14; push r15; push rax",
        // So that a debugger's backtrace leads on to the launch.
        ".cfi_def_cfa rbp, 16; .cfi_offset rbp, -16; .cfi_offset rbx, -24",
        ".cfi_offset r12, -32; .cfi_offset r13, -40; .cfi_offset r14, -48; .cfi_offset r15, -56",
        "mov [rcx], rsp",
        "mov rax, rdi; mov rdi, rsi; mov rsi, rdx; call rax",
        "mov eax, 1",
        "jmp {finish}",
        ".cfi_endproc",
        finish = sym finish_call,
    )
}

/// # Safety
/// The [`call_kernel`] that filled in `escape` is still in progress on this thread.
#[unsafe(naked)]
pub unsafe extern "C" fn leave_kernel(escape: *const Escape) -> ! {
    naked_asm!("mov rsp, [rdi]; xor eax, eax; jmp {finish}", finish = sym finish_call)
}

#[unsafe(naked)]
unsafe extern "C" fn finish_call() {
    naked_asm!("pop rcx; pop r15; pop r14; pop r13; pop r12; pop rbx; pop rbp; ret")
}

/// Asks for huge pages where whole ones fit. A kernel that walks down the columns of an array would otherwise miss
/// the TLB at each row.
pub fn prefer_huge_pages(start: usize, size: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let (first, end) = (start.next_multiple_of(HUGE_PAGE), (start + size) / HUGE_PAGE * HUGE_PAGE);
    if first < end {
        // SAFETY: the advice changes no contents, and a system that does not know it refuses it.
        unsafe { libc::madvise(first as *mut c_void, end - first, libc::MADV_HUGEPAGE) };
    }
}

/// Why the processor stopped a thread.
pub enum Crash {
    BadAddress(usize),
    Arithmetic,
    Trap,
}

const CRASH_SIGNALS: [c_int; 4] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL];

static EARLIER_ACTIONS: OnceLock<[libc::sigaction; CRASH_SIGNALS.len()]> = OnceLock::new();

/// Sends crashes to [`report::crash`]. If that returns, the crash takes the course that it would have without us.
pub fn catch_crashes() {
    EARLIER_ACTIONS.get_or_init(|| {
        // SAFETY: zero is a valid `sigaction`, and the handler has the signature that `SA_SIGINFO` asks for.
        CRASH_SIGNALS.map(|signal| unsafe {
            let (mut action, mut earlier): (libc::sigaction, libc::sigaction) = mem::zeroed();
            action.sa_sigaction = on_crash as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(signal, &action, &mut earlier);
            earlier
        })
    });
}

extern "C" fn on_crash(signal: c_int, details: &libc::siginfo_t, context: &mut libc::ucontext_t) {
    let is_from_processor = details.si_code > 0;
    if is_from_processor {
        let registers = &mut context.uc_mcontext.gregs;
        // SAFETY: these signals come with an address.
        let address = unsafe { details.si_addr() } as usize;
        if address == registers[libc::REG_RIP as usize] as usize && wrong_callee::is_handle(address) {
            // The call goes on into the report, which needs more stack than a handler may have.
            registers[libc::REG_RIP as usize] = wrong_callee::handle_called as *const () as i64;
            registers[libc::REG_RDI as usize] = address as i64;
            return;
        }
        report::crash(match signal {
            libc::SIGFPE => Crash::Arithmetic,
            libc::SIGILL => Crash::Trap,
            _ => Crash::BadAddress(address),
        });
    }
    for (&signal, earlier) in CRASH_SIGNALS.iter().zip(EARLIER_ACTIONS.wait()) {
        // SAFETY: the action is one that the system gave us.
        unsafe { libc::sigaction(signal, earlier, ptr::null_mut()) };
    }
    // A faulting instruction repeats itself when the handler returns, but a signal that was sent does not.
    if !is_from_processor {
        // SAFETY: `raise` has no preconditions.
        unsafe { libc::raise(signal) };
    }
}

/// The pointer that is stored at `address`, if that can be read. The system does the reading, and so cannot crash.
pub fn read_word(address: usize) -> Option<usize> {
    let (mut reader, writer) = io::pipe().ok()?;
    let mut bytes = [0; size_of::<usize>()];
    // SAFETY: `write` fails if the bytes are not readable.
    let written = unsafe { libc::write(writer.as_raw_fd(), address as *const c_void, bytes.len()) };
    drop(writer);
    (written > 0 && reader.read_exact(&mut bytes).is_ok()).then(|| usize::from_ne_bytes(bytes))
}

/// Gives the current thread a stack for the handler, so that a kernel which overflows its own is reported too.
pub struct SignalStack(Vec<u8>);

impl Default for SignalStack {
    fn default() -> Self {
        let mut bytes = Vec::with_capacity(128 << 10);
        let stack = libc::stack_t {
            ss_sp: bytes.as_mut_ptr() as *mut c_void,
            ss_flags: 0,
            ss_size: bytes.capacity(),
        };
        // SAFETY: the bytes stay allocated until the stack is withdrawn.
        unsafe { libc::sigaltstack(&stack, ptr::null_mut()) };
        Self(bytes)
    }
}

impl Drop for SignalStack {
    fn drop(&mut self) {
        let stack =
            libc::stack_t { ss_sp: ptr::null_mut(), ss_flags: libc::SS_DISABLE, ss_size: self.0.capacity() };
        // SAFETY: withdrawing a stack has no preconditions.
        unsafe { libc::sigaltstack(&stack, ptr::null_mut()) };
    }
}

unsafe extern "C" {
    static stdout: *mut libc::FILE;
}

/// Writes through the program's own buffer, so that the text keeps its place among what the host prints.
pub fn write_output(text: &[u8]) {
    // SAFETY: `stdout` is always a stream, and the text is readable.
    unsafe { libc::fwrite(text.as_ptr().cast(), 1, text.len(), stdout) };
}

pub fn flush_output() {
    // SAFETY: `stdout` is always a stream.
    unsafe { libc::fflush(stdout) };
}

/// Takes no lock and allocates nothing.
pub fn write_error(text: &[u8]) {
    // SAFETY: the text is readable.
    unsafe { libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len()) };
}

pub fn at_exit(handler: extern "C" fn()) {
    // SAFETY: the C library forgets a shared library's handlers when it is unloaded.
    unsafe { libc::atexit(handler) };
}

/// Flushes every open file, and ends the process from within an exit handler.
pub fn change_exit_status(status: i32) -> ! {
    // SAFETY: a null stream stands for all of them.
    unsafe { libc::fflush(ptr::null_mut()) };
    exit_now(status)
}

/// Runs none of the program's handlers, since its other threads may be anywhere.
pub fn exit_now(status: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status) }
}

//! What a process prints and how it ends. Each test runs itself again in a process of its own.

use std::process::Command;
use std::{env, thread};

use chevronc_abi::Wait;

use super::*;
use crate::api::devices::cuda as devices;
use crate::api::memories::cuda as memories;
use crate::api::services;

/// The exit status, output and error output of a process that runs `program`.
fn outcome(settings: &[(&str, &str)], program: fn()) -> (Option<i32>, String, String) {
    const CHILD: &str = "CHEVRONC_TEST_CHILD";
    if env::var_os(CHILD).is_some() {
        print(c"\x02");
        program();
        std::process::exit(0);
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["--exact", thread::current().name().unwrap()])
        .env(CHILD, "1")
        .envs(settings.iter().copied());
    let output = command.output().unwrap();
    let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), printed.split_once('\x02').unwrap().1.to_owned(), errors)
}

fn print(text: &CStr) {
    call!(libc::printf(c"%s".as_ptr(), text.as_ptr()));
}

fn run(entry: KernelEntry, blocks: u32, facts: KernelFacts) -> Code {
    launch(register(entry, facts), [blocks, 1, 1], [4, 1, 1], 0, 16 as *mut u32)
}

fn report(thread: u32, problem: &str) -> String {
    format!(
        "chevronc: error: in kernel 'demo::work<int>', block (1, 0, 0), thread ({thread}, 0, 0): {problem}\n"
    )
}

kernel!(greet(block, _data) {
    services::printf(c"%d ".as_ptr(), block.block_index.as_ptr().cast());
});

#[test]
fn kernels_print_at_the_next_wait_in_the_order_of_blocks() {
    let (status, printed, _) = outcome(&[("CHEVRONC_THREADS", "4")], || {
        run(greet, 6, facts());
        print(c"host ");
        call!(devices::DeviceSynchronize());
        run(greet, 2, facts());
        print(c"end ");
    });
    assert_eq!((status, printed.as_str()), (Some(0), "host 0 1 2 3 4 5 end 0 1 "));
}

#[test]
fn printf_reads_each_argument_at_its_alignment() {
    #[repr(C)]
    struct Packed(i32, f64, i32, i32, i32, *const std::ffi::c_char, i64, i32, i32);
    let packed = Packed(-5, 2.5, 65, -6, 2, c"text".as_ptr(), -1 << 40, 70, 0x1ff);
    let format = b"%d %5.2f %c [%*.*s] %lld%% %0*hhx %y %";
    let (text, count) = call!(crate::kernel::printf::format(format, ptr::from_ref(&packed).cast()));
    let expected = format!("-5  2.50 A [te    ] -1099511627776% {:070x} %y %", 0xff);
    assert_eq!((String::from_utf8(text).unwrap(), count), (expected, 9));
}

kernel!(stray(block, data) {
    services::printf(c"device ".as_ptr(), ptr::null());
    if block.block_index[0] == 1 {
        block.thread_index = [3, 0, 0];
        data.write_volatile(1);
    }
});

#[test]
fn a_crash_names_its_thread_and_loses_no_output() {
    let seen = outcome(&[("CHEVRONC_THREADS", "1")], || {
        print(c"host ");
        run(stray, 2, facts());
    });
    assert_eq!(
        seen,
        (Some(70), "host device device ".into(), report(3, "illegal memory access at address 0x10"))
    );
}

kernel!(recurse(block, data) {
    if block.block_index[0] == 1 {
        let arguments = [ptr::from_ref(&data).cast()];
        std::hint::black_box(recurse as KernelEntry)(block, arguments.as_ptr());
    }
});

#[test]
fn a_stack_overflow_is_a_crash_like_any_other() {
    let (status, _, errors) = outcome(&[], || _ = run(recurse, 2, facts()));
    assert_eq!(status, Some(70));
    assert!(errors.starts_with(report(0, "illegal memory access").trim_end()), "{errors}");
}

kernel!(doubt(block, _data) {
    if block.block_index[0] == 1 {
        services::assert_fail(c"n > 0".as_ptr(), c"demo.cu".as_ptr(), 12, c"work".as_ptr());
    }
});

#[test]
fn a_failed_assertion_spoils_the_device_until_a_reset() {
    let seen = outcome(&[], || {
        let launched = run(doubt, 2, facts());
        let codes = call!([devices::DeviceSynchronize(), devices::GetLastError(), devices::GetLastError()]);
        assert_eq!((launched, codes, run(idle, 1, facts())), (0, [710; 3], 710));
        assert_eq!((call!(devices::DeviceReset()), run(idle, 1, facts())), (0, 0));
        print(c"went on");
    });
    assert_eq!(seen, (Some(0), "went on".into(), report(0, "assertion 'n > 0' failed at demo.cu:12")));
}

#[test]
fn a_failed_assertion_that_the_program_never_hears_of_fails_it() {
    let (status, ..) = outcome(&[], || {
        assert_eq!((run(doubt, 2, facts()), run(idle, 1, facts())), (0, 710));
        assert_eq!(call!([devices::DeviceReset(), devices::DeviceSynchronize()]), [0, 0]);
    });
    assert_eq!(status, Some(70));
}

// In block 1, a lane waits for its whole warp while the others wait for the block.
kernel!(tangle(block, _data) {
    for thread in std::slice::from_raw_parts_mut(block.threads, 4) {
        (thread.mask, thread.wait) = match (block.block_index[0], thread.index[0]) {
            (0, _) => (0, Wait::Finished),
            (_, 0) => (0xf, Wait::WarpSync),
            _ => (0, Wait::Barrier),
        };
    }
});

#[test]
fn a_deadlock_is_reported() {
    let (status, _, errors) = outcome(&[], || _ = run(tangle, 2, KernelFacts { resumable: true, ..facts() }));
    assert_eq!(status, Some(70));
    assert!(errors.contains("block (1, 0, 0)") && errors.contains("will never reach"), "{errors}");
}

kernel!(forever(_block, _data) {
    loop {
        thread::park();
    }
});

#[test]
fn a_time_out_names_the_running_kernel() {
    let seen = outcome(&[("CHEVRONC_TIMEOUT", "1.5")], || {
        print(c"started");
        run(forever, 1, facts());
    });
    let message = "chevronc: error: timed out after 1.5s in kernel 'demo::work<int>'\n";
    assert_eq!(seen, (Some(124), "started".into(), message.into()));
}

#[test]
fn each_device_has_its_own_memory() {
    let (status, _, errors) = outcome(&[("CHEVRONC_DEVICES", "2"), ("CHEVRONC_DEVICE_MEMORY", "1M")], || {
        let allocate = || ask(|pointer| call!(memories::Malloc(pointer, 600 << 10)));
        let first = allocate().unwrap();
        assert_eq!(allocate(), Err(2));
        assert_eq!(call!([devices::SetDevice(2), devices::SetDevice(1)]), [101, 0]);
        assert_eq!(call!(memories::MemcpyPeer(allocate().unwrap(), 1, first, 0, 100)), 0);
        assert_eq!(
            call!([devices::DeviceEnablePeerAccess(0, 0), devices::DeviceEnablePeerAccess(0, 0)]),
            [0, 704]
        );
        assert_eq!(call!([devices::DeviceReset(), memories::Free(first), memories::Free(first)]), [0, 0, 1]);
        assert!(allocate().is_ok());
        assert_eq!(call!(services::malloc(9 << 20)), 0);
    });
    assert_eq!((status, errors.as_str()), (Some(0), ""));
}

#[test]
fn a_bad_setting_is_refused() {
    let (status, _, errors) = outcome(&[("CHEVRONC_DEVICE_MEMORY", "lots")], || _ = run(idle, 1, facts()));
    let message = "invalid value 'lots' for CHEVRONC_DEVICE_MEMORY: expected a size such as 512M or 2G";
    assert_eq!((status, errors), (Some(2), format!("chevronc: error: {message}\n")));
}

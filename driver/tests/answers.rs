//! A kernel has one meaning, which is a GPU's, however it is compiled.

use rayon::prelude::*;

use crate::support::{Finished, Workspace, test_file};
use crate::vectorize::processors;

const FAULT_STATUS: i32 = 70;

/// The flags for each way to run a kernel.
pub fn paths() -> Vec<String> {
    let general = ["--backend=cranelift", "--backend=llvm", "-O2 -fno-vectorize"].map(String::from);
    general
        .into_iter()
        .chain(processors().iter().map(|processor| format!("-O2 -march={processor}")))
        .collect()
}

fn on_each_path(program: &str, flags: &str, check: impl Fn(&str, Finished) + Sync) {
    let source = test_file(&format!("answers/{program}"));
    paths().par_iter().for_each(|path| {
        check(path, Workspace::with(&[]).chevronc(&format!("run -w {path} {source} {flags}")));
    });
}

/// The program prints each wrong answer, and then how many it has compared.
fn assert_right(program: &str, flags: &str) {
    on_each_path(program, flags, |path, finished| {
        let printed = finished.success();
        let count = printed.strip_suffix(" answers compared\n").and_then(|count| count.parse::<u32>().ok());
        assert!(count.is_some_and(|count| count > 0), "{path}:\n{printed}");
    });
}

#[test]
fn conversions_clamp() {
    assert_right("conversions.cu", "");
}

#[test]
fn shifts_and_divisions_have_a_value_for_all_operands() {
    assert_right("integers.cu", "");
}

#[test]
fn signed_arithmetic_wraps_around() {
    assert_right("wrapping.cu", "");
}

#[test]
fn amds_gpus_have_other_answers() {
    assert_right("amd.cu", "--device=mi300");
}

#[test]
fn the_hosts_floating_point_modes_do_not_reach_a_kernel() {
    assert_right("float_modes.cu", "");
}

#[test]
fn the_same_operations_fuse_on_each_path() {
    assert_right("contraction.cu", "-ffp-contract=fast");
}

#[test]
fn lanes_meet_at_different_operations() {
    assert_right("meetings.cu", "");
}

#[test]
fn a_misused_warp_operation_is_reported_with_its_thread() {
    let reports = [
        ("barrier", "thread (40, 0, 0): waits at a barrier that other threads of its block will never reach"),
        ("vote", "thread (0, 0, 0): waits at a barrier that other threads of its block will never reach"),
        (
            "wide",
            "thread (32, 0, 0): a shuffle among 64 lanes is wider than the warp, which has 32; --warp-size",
        ),
    ];
    for (mistake, report) in reports {
        on_each_path("misuse.cu", &format!("-DKERNEL={mistake}"), |path, finished| {
            let said = finished.failure(FAULT_STATUS);
            assert!(said.contains(report), "{path}: {said}");
        });
    }
}

#[test]
fn nvidias_own_instructions_convert_and_shift() {
    let source = "__global__ void k(float *f, unsigned *u, unsigned char *c) {
        u[0] = f[0];
        u[1] <<= u[2];
        c[0] = f[1];
        u[3] = (unsigned)-1.5f;
    }";
    let workspace = Workspace::with(&[("k.cu", source)]);
    let ptx = workspace.chevronc("--cuda-device-only --offload-arch=sm_90 -O2 -S k.cu -o -").success();
    assert!(ptx.matches("cvt.rzi.u32.f32").count() >= 2 && ptx.contains("shl.b32"), "{ptx}");
    assert!(!ptx.contains("selp") && ptx.matches("st.global").count() == 4, "{ptx}");
}

//! The math functions of kernels: within CUDA's errors, the same on every path, and the vendors' own on their GPUs.

use rayon::prelude::*;

use crate::answers::paths;
use crate::support::{Workspace, test_file};

fn results(flags: &str, random_operands: u32) -> String {
    let arguments =
        format!("run -Rpass=vectorize {flags} {} -- {random_operands}", test_file("math/results.cu"));
    let finished = Workspace::with(&[]).chevronc(&arguments);
    assert!(!finished.stderr.contains("is not vectorised"), "{}", finished.stderr);
    finished.success()
}

fn device_assembly(flags: &str, source: &str) -> String {
    let workspace = Workspace::with(&[("kernel", source)]);
    workspace.chevronc(&format!("-S -o - -O2 --cuda-device-only {flags} kernel")).success()
}

#[test]
fn errors_are_within_cudas_limits() {
    let workspace = Workspace::with(&[("results", &results("", 1500))]);
    workspace.tool("g++", &format!("{} -o judge -lquadmath", test_file("math/judge.cpp"))).success();
    workspace.tool(workspace.path("judge"), "results").success();
}

#[test]
fn every_path_gives_the_same_bits() {
    let outputs: Vec<_> = paths().into_par_iter().map(|path| (results(&path, 500), path)).collect();
    for (output, path) in &outputs[1..] {
        let difference = output.lines().zip(outputs[0].0.lines()).find(|(line, first)| line != first);
        assert_eq!(difference, None, "{path}");
        assert_eq!(output.len(), outputs[0].0.len(), "{path}");
    }
}

#[test]
fn constants_special_values_and_fast_forms_behave_on_every_path() {
    paths().par_iter().for_each(|path| {
        let finished =
            Workspace::with(&[]).chevronc(&format!("run {path} {}", test_file("math/behaviour.cu")));
        assert_eq!(finished.success(), "checked\n", "{path}");
    });
}

#[test]
fn a_linked_program_takes_no_inexact_function_from_the_system() {
    let workspace = Workspace::with(&[]);
    workspace.chevronc(&format!("{} -o results", test_file("math/results.cu"))).success();
    assert_eq!(workspace.tool(workspace.path("results"), "10").success(), results("", 10));
    let imports = workspace.tool("nm", "--undefined-only --format=just-symbols results").success();
    let imports: Vec<_> = imports.lines().filter_map(|line| line.split('@').next()).collect();
    assert!(imports.contains(&"printf"), "{imports:?}");
    for name in ["expf", "sin", "pow", "erfc", "tgamma", "j0f"] {
        assert!(!imports.contains(&name), "{name}");
    }
}

const FAST_FORMS: &str = "__global__ void fast(float *p) {
    p[0] = __sinf(p[0]), p[1] = __cosf(p[1]), p[2] = __tanf(p[2]), p[3] = __expf(p[3]), p[4] = __exp10f(p[4]);
    p[5] = __logf(p[5]), p[6] = __log2f(p[6]), p[7] = __log10f(p[7]), p[8] = __fdividef(p[8], p[9]);
#ifndef __HIP__
    p[10] = __powf(p[10], p[11]), p[12] = __tanhf(p[12]);
#endif
}";

#[test]
fn fast_forms_are_instructions_on_gpus() {
    let ptx = device_assembly("-x cuda --offload-arch=sm_90", FAST_FORMS);
    for instruction in ["sin", "cos", "ex2", "lg2", "div", "tanh"] {
        assert!(ptx.contains(&format!("{instruction}.approx.f32")), "{instruction}:\n{ptx}");
    }
    let amd = device_assembly("-x hip --offload-arch=gfx90a -nogpulib", FAST_FORMS);
    for instruction in ["v_sin_f32", "v_cos_f32", "v_exp_f32", "v_log_f32", "v_rcp_f32"] {
        assert!(amd.contains(instruction), "{instruction}:\n{amd}");
    }
}

mod vendors {
    use std::fs;

    use super::*;
    use crate::support::repository;

    fn prefix(variable: &str) -> String {
        std::env::var(variable).unwrap_or_else(|_| panic!("{variable} is not set"))
    }

    fn cuda_headers() -> String {
        format!("-I{}/targets/x86_64-linux/include", prefix("CUDA13"))
    }

    #[test]
    #[ignore = "needs CUDA 13 and ROCm 6"]
    fn every_function_is_found_in_libdevice_and_ocml() {
        let nvidia = format!("-x cuda --offload-arch=sm_90 --cuda-path={}", prefix("CUDA13"));
        let amd = format!(
            "-x hip --offload-arch=gfx90a --rocm-device-lib-path={}/lib/amdgcn/bitcode",
            prefix("ROCM6")
        );
        for flags in [nvidia, amd] {
            let arguments = format!("-S -o - -O0 --cuda-device-only {flags} {}", test_file("math/apply.cuh"));
            let assembly = Workspace::with(&[]).chevronc(&arguments).success();
            assert!(assembly.contains("apply"), "{flags}");
            assert!(!assembly.contains("__chevronc_erf_root"), "{flags}");
        }
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn fast_forms_have_nvccs_instructions() {
        let arithmetic = |ptx: String| {
            let operation = |line: &str| Some(line.split_whitespace().next()?.replace(".rn", ""));
            let mut found: Vec<_> = ptx.lines().filter_map(operation).collect();
            found.retain(|name| name.contains("approx") || name == "mul.f32");
            found.sort();
            found
        };
        let nvcc = format!("{}/bin/nvcc", prefix("CUDA13"));
        let theirs = Workspace::with(&[("fast.cu", FAST_FORMS)]).tool(nvcc, "-arch=sm_90 -ptx -o - fast.cu");
        let ours = device_assembly("-x cuda --offload-arch=sm_90", FAST_FORMS);
        assert_eq!(arithmetic(ours), arithmetic(theirs.success()));
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn complex_numbers_round_as_nvidias() {
        let (workspace, source) = (Workspace::with(&[]), test_file("math/complex.cpp"));
        workspace.tool("g++", &format!("{} {source} -o theirs", cuda_headers())).success();
        let ours = workspace.chevronc(&format!("run -x cuda {source}")).success();
        assert_eq!(ours, workspace.tool(workspace.path("theirs"), "").success());
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn constants_have_nvidias_values() {
        let header = format!("{}/targets/x86_64-linux/include/math_constants.h", prefix("CUDA13"));
        let header = fs::read_to_string(header).unwrap();
        let definitions =
            header.lines().filter_map(|line| line.strip_prefix("#define CUDART_")?.split_once(' '));
        let checks: String = definitions
            .map(|(name, value)| format!("compare(\"{name}\", CUDART_{name}, HIP_{name}, {value});\n"))
            .collect();
        let program = fs::read_to_string(repository().join("tests/math/constants.hip")).unwrap();
        let workspace = Workspace::with(&[("constants.hip", &program), ("checks.h", &checks)]);
        let expected = format!("{} are equal\n", checks.lines().count());
        assert!(checks.contains("CUDART_PI_F"));
        assert_eq!(workspace.chevronc("run constants.hip").success(), expected);
    }
}

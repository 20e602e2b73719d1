//! Code for NVIDIA's and AMD's GPUs.

use super::{assert_has, build_image, workspace};
use crate::support::{Workspace, test_file};

#[test]
fn a_code_object_has_its_kernels_and_nothing_undefined() {
    let workspace = workspace();
    for (device, flags) in [("gfx90a", "-O0"), ("gfx90a", "-O2 -mcode-object-version=4"), ("gfx1100", "-O2")]
    {
        build_image(&workspace, device, &format!("{flags} {}", test_file("gpu/services.cu")));
        assert_has(&workspace.tool("llvm-nm-22", device).success(), &["_Z5serve4Nodeb.kd", "tickets"]);
        assert_eq!(workspace.tool("llvm-nm-22", &format!("--undefined-only {device}")).success(), "");
    }
}

#[test]
fn built_ins_work_on_the_cpu_device_and_compile_for_each_gpu() {
    let (workspace, source) = (workspace(), test_file("gpu/builtins.cu"));
    for level in ["-O0", "-O2"] {
        let printed = workspace.chevronc(&format!("run {level} {source}")).success();
        assert_eq!(printed, include_str!("../../../tests/gpu/builtins.out"));
        for device in ["sm_60", "sm_90", "gfx90a", "spirv64"] {
            build_image(&workspace, device, &format!("{level} {source}"));
        }
        workspace.tool("spirv-val", "spirv64").success();
    }
}

#[test]
fn a_managed_variable_is_nvidias_own_kind() {
    let workspace =
        Workspace::with(&[("k.cu", "__managed__ int count = 1; __global__ void k() { count++; }")]);
    let ir = workspace.chevronc("-emit-llvm --offload-arch=sm_90 k.cu").success();
    assert_has(
        &ir,
        &[".global .attribute(.managed) .align 4 .u32 count = 1;", "call signext i8 @__cudaInitModule("],
    );
}

const AMD_BOUNDS: &str = r#"#define KERNEL(...) extern "C" __attribute__((global, __VA_ARGS__)) void
KERNEL(amdgpu_flat_work_group_size(32, 128), launch_bounds(64)) sized() {}
KERNEL(amdgpu_waves_per_eu(2), amdgpu_num_sgpr(48)) few_warps() {}
KERNEL(amdgpu_waves_per_eu(2, 4), amdgpu_num_vgpr(32)) warps();
KERNEL(amdgpu_max_num_work_groups(8, 4)) warps() {}
KERNEL(amdgpu_num_sgpr(0), launch_bounds(-1)) unbounded() {}
"#;

#[test]
fn amds_attributes_mean_what_they_do_to_clang() {
    let workspace = Workspace::with(&[("k.hip", AMD_BOUNDS)]);
    let arguments = "-cc1 -triple amdgcn-amd-amdhsa -fcuda-is-device -emit-llvm k.hip -o -";
    let bounds = |ir: String| {
        let is_bound = |word: &&str| word.starts_with("\"amdgpu-");
        ir.split(' ').filter(is_bound).collect::<Vec<_>>().join(" ")
    };
    let ours = bounds(workspace.chevronc(arguments).success());
    assert_has(&ours, &["32,128", "8,4,1"]);
    assert_eq!(ours, bounds(workspace.tool("clang-22", arguments).success()));
}

#[test]
fn the_cpu_refuses_a_block_beyond_amds_bound() {
    let main = "int main() { sized<<<1, 128>>>(); if (hipGetLastError()) return 1;
                             sized<<<1, 129>>>(); return hipGetLastError() ? 0 : 2; }";
    Workspace::with(&[("k.hip", &format!("{AMD_BOUNDS}{main}"))]).chevronc("run k.hip").success();
}

#[test]
fn printed_cir_keeps_the_version_of_code_objects() {
    let workspace =
        Workspace::with(&[("k.hip", "__global__ void k(int *n) { *n = gridDim.x * blockDim.x; }")]);
    let flags = "--cuda-device-only --offload-arch=gfx90a -mcode-object-version=4";
    workspace.chevronc(&format!("{flags} -O2 -emit-cir k.hip -o k.cir")).success();
    let ir = workspace.chevronc("-O2 -emit-llvm k.cir").success();
    assert_has(&ir, &["\"amdhsa_code_object_version\", i32 400", "llvm.amdgcn.dispatch.ptr"]);
    assert!(!ir.contains("udiv"), "{ir}");
}

#[test]
fn exact_math_needs_no_library() {
    let source = "__global__ void k(double *x) { *x = sqrt(*x) + fmaxf(floorf(*x), 1) + lround(*x); }";
    let workspace = Workspace::with(&[("k.cu", source)]);
    let ptx = build_image(&workspace, "sm_90", "--cuda-path=nowhere k.cu");
    assert_has(&String::from_utf8(ptx).unwrap(), &["sqrt.rn.f64", "max.f32"]);
}

#[test]
fn what_is_missing_is_named_at_the_line_that_needs_it() {
    let workspace = Workspace::with(&[]);
    for (statement, flags, parts) in [
        (
            "*x = sinf(*x);",
            "sm_90 --cuda-path=nowhere",
            ["'sinf' on sm_90 needs NVIDIA's libdevice", "--cuda-path"],
        ),
        (
            "*x = sinf(*x);",
            "gfx90a --rocm-device-lib-path=nowhere",
            ["needs ROCm's OCML", "rocm-device-libs"],
        ),
        ("*x = elsewhere();", "gfx90a", ["device code uses 'elsewhere()'", "one source file"]),
        ("*x = j0f(*x);", "spirv64", ["device code uses 'j0f'", "spirv64"]),
        ("*x = clock64();", "spirv64", ["reading the clock", "spirv64"]),
    ] {
        workspace.write(
            "k.cu",
            format!("__device__ float elsewhere();\n__global__ void k(float *x) {{\n{statement}\n}}"),
        );
        let errors =
            workspace.chevronc(&format!("--cuda-device-only -S k.cu --offload-arch={flags}")).failure(1);
        assert!(errors.starts_with("k.cu:3:"), "{errors}");
        assert_has(&errors, &parts);
    }
}

#[test]
fn a_missing_tool_is_named() {
    let workspace = workspace();
    let errors = workspace
        .chevronc("--cuda-device-only --offload-arch=sm_90 -c --cuda-path=nowhere fill.cu")
        .failure(1);
    assert_has(&errors, &["ptxas was not found", "cuda-nvcc-tools"]);
    let mut command = workspace.chevronc_command("--offload-arch=gfx90a -c fill.hip");
    let errors = crate::support::Finished::run(command.env("PATH", "nowhere")).failure(1);
    assert_has(&errors, &["ld.lld was not found", "lld-22"]);
}

#[test]
fn an_unknown_processor_is_a_wrong_call() {
    for device in ["sm_99", "gfx999"] {
        assert_has(
            &workspace().chevronc(&format!("-c --offload-arch={device} fill.cu")).failure(2),
            &[device],
        );
    }
}

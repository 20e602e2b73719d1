//! The tests make their own libraries, so they do not depend on what a vendor's happens to say.

use super::{assert_has, build_image};
use crate::support::Workspace;

const KERNEL: &str =
    r#"extern "C" __device__ int triple(int); __global__ void k(int *x) { *x = triple(*x); }"#;
const FUNCTIONS: &str = "
    define i32 @triple(i32 %x) { %r = mul i32 %x, 3  ret i32 %r }
    define i32 @unused(i32 %x) { ret i32 %x }
    @llvm.used = appending global [1 x ptr] [ptr @unused], section \"llvm.metadata\"
";
const NEWER_LLVM: &str = r#"
    target datalayout = "e-p:64:64-p1:64:64-p3:32:32-p4:64:64-p5:32:32-p10:32:32-p11:32:32-p12:32:32-p13:32:32-p14:32:32-p15:32:32-i64:64-n32:64-S32-A5-G1"
    target triple = "amdgpu-amd-amdhsa"
    !llvm.ident = !{!0}
    !opencl.ocl.version = !{!1}
    !llvm.module.flags = !{!2}
    !0 = !{!"some newer clang"}
    !1 = !{i32 2, i32 0}
    !2 = !{i32 1, !"amdhsa_code_object_version", i32 700}
"#;

fn workspace() -> Workspace {
    let newer = format!("{NEWER_LLVM}{FUNCTIONS}");
    let nvidia = format!("target triple = \"nvptx64-nvidia-gpulibs\"{FUNCTIONS}");
    let files = [("k.hip", KERNEL), ("plain.ll", FUNCTIONS), ("newer.ll", &newer), ("nvidia.ll", &nvidia)];
    let workspace = Workspace::with(&files);
    workspace.tool("llvm-as-22", "newer.ll -o newer.bc").success();
    workspace
}

fn linked_with(workspace: &Workspace, library: &str, step: &str) -> String {
    let finished = workspace.chevronc(&format!(
        "--cuda-device-only --offload-arch=gfx90a {step} -o - -mlink-builtin-bitcode {library} k.hip"
    ));
    assert_eq!(finished.stderr, "");
    finished.success()
}

#[test]
fn a_library_from_a_newer_llvm_changes_no_instruction() {
    let workspace = workspace();
    for step in ["-S", "-S -O2"] {
        let expected = linked_with(&workspace, "plain.ll", step);
        assert_eq!(linked_with(&workspace, "newer.bc", step), expected);
        assert_eq!(linked_with(&workspace, "newer.ll", step), expected);
    }
}

#[test]
fn the_kernel_takes_no_claims_from_a_library() {
    let workspace = workspace();
    let ir = linked_with(&workspace, "newer.bc", "-emit-llvm");
    assert_has(&ir, &["amdgcn-amd-amdhsa", "define internal i32 @triple"]);
    for claim in ["llvm.ident", "opencl.ocl.version", "p10:", "i32 700"] {
        assert!(!ir.contains(claim), "{claim} is in:\n{ir}");
    }
    assert!(!linked_with(&workspace, "newer.bc", "-S").contains("OpenCL C"));
}

#[test]
fn only_what_is_used_is_linked() {
    assert!(!linked_with(&workspace(), "newer.bc", "-emit-llvm").contains("unused"));
}

#[test]
fn a_vendors_library_takes_the_same_path() {
    let workspace = workspace();
    let sine = "define float @__ocml_sin_f32(float %x) { %r = fmul float %x, 1234.5  ret float %r }";
    workspace.write("rocm/ocml.ll", format!("{NEWER_LLVM}{sine}"));
    workspace.tool("llvm-as-22", "rocm/ocml.ll").success();
    workspace.write("sine.hip", "__global__ void k(float *x) { *x = sinf(*x); }");
    let assembly = workspace
        .chevronc("--cuda-device-only --offload-arch=gfx90a -S -o - --rocm-device-lib-path=rocm sine.hip")
        .success();
    assert_has(&assembly, &[&format!("{:#x}", 1234.5_f32.to_bits())]);
    assert!(!assembly.contains("OpenCL C"));
}

#[test]
fn a_library_for_another_architecture_is_an_error() {
    let workspace = workspace();
    build_image(&workspace, "sm_90", "-mlink-builtin-bitcode nvidia.ll k.hip");
    for (library, problem) in [
        ("nvidia.ll", "it is for nvptx64-nvidia-gpulibs, and the code is for amdgcn-amd-amdhsa"),
        ("k.hip", "it is not LLVM IR"),
        ("absent.bc", "not found"),
    ] {
        let call =
            format!("--cuda-device-only --offload-arch=gfx90a -c -mlink-builtin-bitcode {library} k.hip");
        assert_has(&workspace.chevronc(&call).failure(1), &[library, problem]);
    }
}

#[test]
fn a_library_that_does_not_fit_is_an_error() {
    let workspace = workspace();
    let libraries = [
        ("define double @triple(double %x) { ret double %x }", "its 'triple' has the type 'double (double)'"),
        (
            "define void @f() { ret void }  @triple = alias void (), ptr @f",
            "its 'triple' has the type 'void ()'",
        ),
        (
            "define i32 @triple(i32 %x) \"target-cpu\"=\"gfx1100\" { ret i32 %x }",
            "its 'triple' is for gfx1100",
        ),
        ("declare void @f()  define i32 @triple(i32 %x) { call void @f()  ret i32 %x }", "'triple' uses 'f'"),
        ("@triple = addrspace(1) global i32 3", "its 'triple' is a variable"),
        ("define fastcc i32 @triple(i32 %x) { ret i32 %x }", "another calling convention"),
        (
            "define i32 @triple(i32 %x) { %p = alloca i32, addrspace(0)  ret i32 %x }",
            "LLVM rejects it: alloca",
        ),
        (
            "define i32 @triple(i32 %x) { %r = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()  ret i32 %r }",
            "Cannot select",
        ),
    ];
    for (library, problem) in libraries {
        workspace.write("unfit.ll", library);
        let call = "--cuda-device-only --offload-arch=gfx90a -S -mlink-builtin-bitcode unfit.ll k.hip";
        assert_has(&workspace.chevronc(call).failure(1), &["error: ", problem]);
    }
}

#[test]
fn a_librarys_variable_must_fit_too() {
    let workspace = workspace();
    workspace.write("k.hip", r#"extern "C" __device__ double v; __global__ void k(double *p) { *p = v; }"#);
    workspace.write("fit.ll", "@v = addrspace(1) global double 1.0");
    linked_with(&workspace, "fit.ll", "-S");
    for (library, problem) in [
        ("@v = addrspace(1) global i8 1", "has 1 bytes"),
        ("@v = addrspace(3) global double undef", "address space"),
    ] {
        workspace.write("unfit.ll", library);
        let call = "--cuda-device-only --offload-arch=gfx90a -S -mlink-builtin-bitcode unfit.ll k.hip";
        assert_has(&workspace.chevronc(call).failure(1), &[problem]);
    }
}

#[test]
fn the_cpu_device_refuses_a_library() {
    assert_has(&workspace().chevronc("-c -mlink-builtin-bitcode plain.ll k.hip").failure(2), &["cpu device"]);
}

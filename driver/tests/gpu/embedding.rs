//! Images inside host objects and programs.

use super::{assert_has, build_image, workspace};
use crate::support::{Workspace, test_file};

pub fn section(workspace: &Workspace, object: &str, name: &str) {
    workspace.tool("llvm-objcopy-22", &format!("--dump-section={name}=section {object} copy.o")).success();
}

/// Prints the vendor's name for what its runtime says of its devices. The runtime must have the
/// release that the headers name, in which HIP also counts patches.
pub fn ask_vendor(prefix: &str, file: &str, device: &str) -> String {
    let source = format!(
        "#include <stdio.h>
         __device__ int counter;
         __global__ void k() {{ counter++; }}
         int main() {{
             int count, version = 0;
             puts({prefix}GetErrorName({prefix}GetDeviceCount(&count)));
             k<<<1, 1>>>();
             {prefix}RuntimeGetVersion(&version);
         #ifdef __HIP__
             return version / 100000 != HIP_VERSION / 100000;
         #else
             return version != 0 && version != CUDART_VERSION;
         #endif
         }}"
    );
    let workspace = Workspace::with(&[(file, &source)]);
    workspace.chevronc(&format!("--offload-arch={device} {file}")).success();
    assert!(!workspace.tool("llvm-nm-22", "a.out").success().contains("__chevronc_"));
    workspace.tool(workspace.path("a.out"), "").success()
}

#[test]
fn clangs_bundler_finds_each_code_object() {
    let workspace = workspace();
    workspace.chevronc("-c --offload-arch=gfx90a --offload-arch=gfx1100 fill.hip").success();
    section(&workspace, "fill.o", ".hip_fatbin");
    let listed = workspace.tool("clang-offload-bundler-22", "--list --type=o --input=section").success();
    assert_has(&listed, &["hipv4-amdgcn-amd-amdhsa--gfx90a", "hipv4-amdgcn-amd-amdhsa--gfx1100"]);
    let unbundle =
        "--unbundle --type=o --input=section --targets=hipv4-amdgcn-amd-amdhsa--gfx1100 --output=unbundled";
    workspace.tool("clang-offload-bundler-22", unbundle).success();
    assert_eq!(workspace.read("unbundled"), build_image(&workspace, "gfx1100", "fill.hip"));
}

#[test]
fn a_program_starts_on_amds_runtime() {
    let answer = ask_vendor("hip", "k.hip", "gfx90a");
    assert!(["hipErrorNoDevice\n", "hipSuccess\n"].contains(&&*answer), "{answer}");
}

#[test]
fn a_ready_image_is_embedded_as_a_built_one_is() {
    let workspace = workspace();
    for (device, source) in [("sm_90", "fill.cu"), ("gfx90a", "fill.hip"), ("spirv64", "fill.cu")] {
        build_image(&workspace, device, &format!("--rocm-path=/usr {source}"));
        let built = workspace
            .chevronc(&format!("-emit-llvm --rocm-path=/usr --offload-arch={device} {source}"))
            .success();
        assert_eq!(
            workspace.chevronc(&format!("-emit-llvm -fcuda-include-gpubinary {device} {source}")).success(),
            built
        );
    }
    assert_has(
        &workspace.chevronc("-c -fcuda-include-gpubinary fill.hip fill.cu").failure(1),
        &["not a device image"],
    );
}

#[test]
fn a_runtime_takes_only_its_vendors_code() {
    let errors = workspace().chevronc("-c --offload-arch=gfx90a fill.cu").failure(1);
    assert_has(&errors, &["CUDA's runtime cannot load code for AMD's GPUs"]);
}

#[test]
fn the_cpu_runs_a_program_that_has_other_images_too() {
    let workspace = workspace();
    let devices = "--offload-arch=spirv64 --offload-arch=gfx90a --offload-arch=cpu";
    let printed = workspace.chevronc(&format!("run {devices} {}", test_file("gpu/services.cu"))).success();
    assert_eq!(printed, include_str!("../../../tests/gpu/services.out"));
}

//! The tests that need CUDA 12 and 13 and ROCm 6, in the folders that `CUDA12`, `CUDA13` and `ROCM6` name.

use std::path::PathBuf;

use super::headers::{Toolkit, names, quoted};
use super::{assert_has, build_image, embedding, workspace};
use crate::support::{Finished, Workspace, test_file};

fn folder(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}

fn tool(toolkit: &str, name: &str) -> PathBuf {
    folder(toolkit).join("bin").join(name)
}

fn cuda_path(toolkit: &str) -> String {
    format!("--cuda-path={}", quoted(&folder(toolkit)))
}

/// They are in a package of their own.
const NOT_IN_HEADER: &str = "cudaProfilerStart; cudaProfilerStop";

#[test]
#[ignore = "needs CUDA 12"]
fn cudas_headers_agree_with_cuda_12() {
    let cuda = Toolkit::cuda(&folder("CUDA12"));
    assert_eq!(cuda.differences(), &names(NOT_IN_HEADER) | &names("cudaMemLocationTypeNone"));
    assert_eq!(cuda.missing_symbols(), names(""));
    assert_eq!(cuda.other_symbols(&names(NOT_IN_HEADER)), names("cudaThreadExit; cudaThreadSynchronize"));
}

#[test]
#[ignore = "needs CUDA 13"]
fn cudas_headers_agree_with_cuda_13() {
    let cuda = Toolkit::cuda(&folder("CUDA13"));
    let absent = &names(NOT_IN_HEADER) | &names("cudaThreadExit; cudaThreadSynchronize");
    assert_eq!(cuda.differences(), absent);
    assert_eq!(cuda.missing_symbols(), names(""));
    assert_eq!(cuda.other_symbols(&absent), names(""));
}

#[test]
#[ignore = "needs ROCm 6"]
fn rocm_6_has_each_symbol() {
    assert_eq!(Toolkit::rocm(&folder("ROCM6")).missing_symbols(), names(""));
}

#[test]
#[ignore = "needs CUDA 12 and 13"]
fn a_program_starts_on_nvidias_runtime_of_the_headers_release() {
    for toolkit in ["CUDA12", "CUDA13"] {
        let answer = embedding::ask_vendor("cuda", "k.cu", &format!("sm_90 {}", cuda_path(toolkit)));
        let expected = ["cudaErrorInsufficientDriver\n", "cudaErrorNoDevice\n", "cudaSuccess\n"];
        assert!(expected.contains(&&*answer), "{answer}");
    }
}

#[test]
#[ignore = "needs CUDA 12 and 13"]
fn nvidias_objects_read_the_cpu_devices_properties() {
    for toolkit in ["CUDA12", "CUDA13"] {
        let workspace = Workspace::with(&[]);
        let headers = quoted(&folder(toolkit).join("targets/x86_64-linux/include"));
        workspace.tool("gcc", &format!("-I {headers} -c {}", test_file("gpu/properties.c"))).success();
        workspace.chevronc(&format!("run {} properties.o", cuda_path(toolkit))).success();
    }
}

#[test]
#[ignore = "needs CUDA 12 and 13"]
fn ptxas_accepts_the_ptx() {
    let workspace = workspace();
    for (toolkit, device, level) in
        [("CUDA12", "sm_70", "-O0"), ("CUDA12", "sm_90", "-O2"), ("CUDA13", "sm_120", "-O2")]
    {
        let source = test_file("gpu/services.cu");
        build_image(&workspace, device, &format!("{level} {} {source}", cuda_path(toolkit)));
        workspace.tool(tool(toolkit, "ptxas"), &format!("-arch={device} {device} -o cubin")).success();
    }
}

#[test]
#[ignore = "needs CUDA 12 and 13"]
fn each_gpu_of_a_toolkit_takes_large_parameters() {
    let source = "struct Large { char bytes[8000]; };
        __global__ void pick(Large large, int *index) { *index = large.bytes[0]; }";
    let workspace = Workspace::with(&[("k.cu", source)]);
    for (toolkit, gpus) in [("CUDA12", "70 80 89 90a"), ("CUDA13", "75 88 90a 100f 103 110 120a 121")] {
        let devices: String = gpus.split(' ').map(|gpu| format!("--offload-arch=sm_{gpu} ")).collect();
        workspace.chevronc(&format!("-c -O1 {devices} {} k.cu", cuda_path(toolkit))).success();
    }
}

#[test]
#[ignore = "needs CUDA 12"]
fn cuobjdump_finds_each_image() {
    let (workspace, cuobjdump) = (workspace(), tool("CUDA12", "cuobjdump"));
    let ptxas = quoted(&tool("CUDA12", "ptxas"));
    workspace.chevronc(&format!("-c -arch sm_70 -arch sm_90a --ptxas-path={ptxas} fill.cu")).success();
    let listed = workspace.tool(&cuobjdump, "--list-ptx --list-elf fill.o").success();
    assert_has(&listed, &["sm_70.ptx", "sm_90a.ptx", "sm_70.cubin", "sm_90a.cubin"]);
    assert_has(&workspace.tool(&cuobjdump, "--dump-ptx fill.o").success(), &[".entry _Z4fillPii"]);
}

#[test]
#[ignore = "needs CUDA 12 and 13"]
fn a_cubin_is_wrapped_as_by_nvidias_tool() {
    let workspace = workspace();
    for (toolkit, gpus) in [("CUDA12", "90 90a"), ("CUDA13", "90a 100 100f 120a")] {
        for gpu in gpus.split(' ') {
            workspace.chevronc(&format!("-cubin -arch=sm_{gpu} {} fill.cu", cuda_path(toolkit))).success();
            workspace.chevronc("-c -fcuda-include-gpubinary fill.cubin fill.cu").success();
            embedding::section(&workspace, "fill.o", ".nv_fatbin");
            let wrap = format!("-64 --create=theirs --image3=kind=elf,sm={gpu},file=fill.cubin");
            Finished::run(&mut workspace.command(tool(toolkit, "fatbinary"), &wrap)).success();
            assert_eq!(workspace.read("section")[..160], workspace.read("theirs")[..160], "sm_{gpu}");
        }
    }
}

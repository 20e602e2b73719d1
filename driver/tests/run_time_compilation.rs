//! Programs that compile and load device code while they run: NVRTC, hipRTC, modules, the driver API and descriptors.

use std::fs;
use std::path::{Path, PathBuf};

use crate::gpu::headers::{Toolkit, names, quoted};
use crate::support::{Finished, Workspace, compiler, test_file};

const SAXPY: &str =
    r#"extern "C" __global__ void saxpy(float a, float *y) { y[threadIdx.x] = a * y[threadIdx.x] + 1; }"#;
const SAXPY_PRINTS: &str = "11 41\n";

fn program(name: &str) -> String {
    test_file(&format!("run_time/{name}"))
}

/// Has `kernels.fatbin`, a module of the source in `kernels.h`.
fn with_module() -> Workspace {
    let workspace =
        Workspace::with(&[("print.c", "#include <stdio.h>\nint main() { fputs(kernels, stdout); }")]);
    let source = workspace.chevronc(&format!("run -include {} print.c", program("kernels.h"))).success();
    workspace.write("kernels.cu", source);
    workspace.chevronc("--genco kernels.cu").success();
    workspace
}

/// Has the program `saxpy`, and its kernel in `saxpy.cu`.
fn with_saxpy(flags: &str) -> Workspace {
    let workspace = Workspace::with(&[("saxpy.cu", SAXPY)]);
    workspace.chevronc(&format!("{flags} {} -lnvrtc -lcuda -o saxpy", program("saxpy.cpp"))).success();
    workspace
}

fn saxpy(workspace: &Workspace, arguments: &str) -> Finished {
    workspace.tool(workspace.path("saxpy"), arguments)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "'{part}' is not in:\n{text}");
}

#[test]
fn nvrtc_has_names_headers_options_and_logs() {
    Workspace::with(&[]).chevronc(&format!("run {} -lnvrtc", program("nvrtc.cpp"))).success();
}

#[test]
fn hip_loads_what_hiprtc_compiles() {
    let printed =
        Workspace::with(&[]).chevronc(&format!("run {} -lhiprtc", program("modules.hip"))).success();
    assert_eq!(
        printed,
        "total 2016\ntotal 2016\nthe image has been cut short or changed since it was compiled\n"
    );
}

#[test]
fn the_driver_api_works_with_either_default_stream() {
    let workspace = with_module();
    for stream in ["legacy", "per-thread"] {
        let flags = format!("--devices 2 --default-stream {stream}");
        workspace
            .chevronc(&format!("run {flags} {} -lcuda -- kernels.fatbin", program("driver.c")))
            .success();
    }
}

#[test]
fn a_collection_is_built_once_and_then_loads() {
    let workspace = with_module();
    workspace.chevronc(&format!("{} -o images", program("images.c"))).success();
    let finished = workspace.tool(workspace.path("images"), "kernels.fatbin");
    assert_eq!(
        finished.stderr,
        "chevronc: error: mgpuModuleGetFunction: the module describes no kernel 'absent'\n"
    );
    assert_eq!(finished.success(), "total 2016\n");

    let listing = workspace.chevronc("inspect kernels.fatbin").success();
    for line in [
        "image 0: cpu, module, ",
        "  kernel sum\n    shared_size: 4\n",
        "  managed variable total, 8 bytes\n",
    ] {
        assert_has(&listing, line);
    }
}

#[test]
fn the_ptx_of_a_named_gpu_is_real_and_also_runs_here() {
    let workspace = with_saxpy("--device=a100");
    let ptx = || String::from_utf8(workspace.read("kernel.ptx")).unwrap();
    assert_eq!(saxpy(&workspace, "saxpy.cu -arch=compute_75").success(), SAXPY_PRINTS);
    assert_has(&ptx(), ".visible .entry saxpy(");

    let for_gpu = ptx().split("// chevronc CPU image").next().unwrap().to_owned();
    assert_has(
        &saxpy(&workspace, "saxpy.cu -arch=compute_75 --gpu-image").failure(4),
        "has code only for a GPU",
    );
    assert_eq!(ptx(), for_gpu);
    assert_has(&saxpy(&workspace, "saxpy.cu -arch=sm_90").failure(4), "code for sm_90 does not run on a100");

    // With no option, the source sees the GPU that the device plays.
    workspace.write("played.cu", format!("static_assert(__CUDA_ARCH__ == 800);\n{SAXPY}"));
    assert_eq!(saxpy(&workspace, "played.cu").success(), SAXPY_PRINTS);
}

#[test]
fn a_checked_program_checks_the_kernels_that_it_compiles() {
    let workspace = with_saxpy("--check");
    assert_eq!(saxpy(&workspace, "saxpy.cu").success(), SAXPY_PRINTS);
    workspace.write("wrong.cu", SAXPY.replace("* y[threadIdx.x]", "* y[threadIdx.x + 4]"));
    assert_has(&saxpy(&workspace, "wrong.cu").failure(70), "wrong.cu:1:");
}

#[test]
fn a_built_program_finds_the_compiler_or_says_that_it_cannot() {
    let workspace = Workspace::with(&[("saxpy.cu", SAXPY), ("bin/nothing", "")]);
    let (linker, moved) = (workspace.path("linker"), workspace.path("bin/chevronc"));
    // A copy that this process wrote could be busy while another test starts a program.
    workspace.tool("cp", &format!("{} linker", quoted(&compiler()))).success();
    workspace.tool(&linker, &format!("{} -o saxpy", program("saxpy.cpp"))).success();
    let run = |variables: &[(&str, &Path)]| {
        let mut command = workspace.command(workspace.path("saxpy"), "saxpy.cu");
        Finished::run(command.env("PATH", workspace.path("")).envs(variables.iter().copied()))
    };
    assert_eq!(run(&[]).success(), SAXPY_PRINTS);

    fs::rename(&linker, &moved).unwrap();
    let lost = run(&[]);
    assert_has(
        &lost.stdout,
        "NVRTC_ERROR_INTERNAL_ERROR\nchevronc: error: this program compiles kernels at run time",
    );
    assert_has(&lost.failure(3), &format!("is no longer at '{}' and not on PATH", linker.display()));
    assert_eq!(run(&[("PATH", &workspace.path("bin"))]).success(), SAXPY_PRINTS);
    assert_eq!(run(&[("CHEVRONC_COMPILER", &moved)]).success(), SAXPY_PRINTS);
    assert_has(&run(&[("CHEVRONC_COMPILER", &linker)]).failure(3), "cannot start");
    assert_has(&run(&[("CHEVRONC_COMPILER", Path::new("/bin/true"))]).failure(3), "gave no answer");
}

#[test]
fn gcc_builds_such_programs_with_the_sdk_folder() {
    let workspace = Workspace::with(&[("saxpy.cu", SAXPY)]);
    workspace.chevronc("generate sdk -o sdk").success();
    let line = format!("-Isdk/include {} -Lsdk/lib64 -lnvrtc -lcuda -lhiprtc -o saxpy", program("saxpy.cpp"));
    workspace.tool("g++", &line).success();
    assert_eq!(saxpy(&workspace, "saxpy.cu").success(), SAXPY_PRINTS);
    for header in ["cuda.h", "nvrtc.h", "hip/hiprtc.h", "chevronc/images.h", "chevronc/mgpu.h"] {
        let line =
            format!("-Wall -Wextra -Werror -Isdk/include -include {header} -fsyntax-only -xc /dev/null");
        workspace.tool("gcc", &line).success();
    }
}

#[test]
fn a_program_may_have_its_own_pointers_to_the_vendors_functions() {
    let workspace = Workspace::with(&[(
        "own.c",
        "int (*cuInit)(unsigned), (*nvrtcVersion)(); int main() { return !!cuInit; }",
    )]);
    workspace.chevronc("own.c -o own").success();
    workspace.tool(workspace.path("own"), "").success();
}

#[test]
fn static_variables_have_the_names_that_nvidia_gives_them() {
    let source = "static __constant__ int table[2]; static __global__ void use(int *p) { *p = table[1]; }";
    let workspace = Workspace::with(&[("own.cu", source)]);
    workspace.chevronc("-fatbin own.cu").success();
    let listing = workspace.chevronc("inspect own.fatbin").success();
    assert_has(&listing, "  variable table, 8 bytes\n");
    assert_has(&listing, "[_Z3usePi]");
}

#[test]
fn hiprtcs_header_agrees_with_rocm_5() {
    let rocm = Toolkit::rocm(Path::new("/usr")).about("hiprtc", "hip/hiprtc.h", None);
    // ROCm 7 made the lists constant, which takes what was written for earlier releases too.
    assert_eq!(rocm.differences(), names("hiprtcCompileProgram; hiprtcCreateProgram"));
    assert_eq!(rocm.missing_symbols(), names(""));
}

mod vendors {
    use super::*;

    fn folder(variable: &str) -> PathBuf {
        std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
    }

    #[test]
    #[ignore = "needs CUDA 12 and 13"]
    fn the_driver_apis_header_agrees_with_nvidias() {
        for (toolkit, own) in [("CUDA12", ""), ("CUDA13", "cuCtxCreate_v2; cuCtxCreate_v3")] {
            let cuda = Toolkit::cuda(&folder(toolkit)).about("cu", "cuda.h", Some("stubs/libcuda.so"));
            let differences = cuda.differences();
            assert_eq!(differences, names(own));
            assert_eq!(cuda.other_symbols(&differences), names(""));
            assert_eq!(cuda.missing_symbols(), names(""));
        }
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn nvidias_nvrtc_has_the_same_header_and_answers() {
        let cuda = Toolkit::cuda(&folder("CUDA13")).about("nvrtc", "nvrtc.h", Some("libnvrtc.so"));
        assert_eq!(cuda.differences(), names(""));

        // A build for one of NVIDIA's GPUs links NVIDIA's libraries.
        let (workspace, toolkit) = (Workspace::with(&[]), quoted(&folder("CUDA13")));
        let line = format!("-arch=sm_90 --cuda-path={toolkit} {} -lnvrtc -lcuda", program("nvrtc.cpp"));
        workspace.chevronc(&line).success();
        assert_has(&workspace.tool("llvm-readelf-22", "--needed-libs a.out").success(), "libnvrtc.so.13");
        workspace.tool(workspace.path("a.out"), "").success();
    }

    #[test]
    #[ignore = "needs CUDA 13"]
    fn ptxas_takes_the_text_that_runs_here() {
        let workspace = with_saxpy("");
        assert_eq!(saxpy(&workspace, "saxpy.cu -arch=compute_80").success(), SAXPY_PRINTS);
        workspace.tool(folder("CUDA13").join("bin/ptxas"), "-arch=sm_80 kernel.ptx").success();
    }
}

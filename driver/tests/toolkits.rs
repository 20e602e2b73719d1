//! A build follows the release of the runtime that it links, and a mix of releases is right or fails to link.
//!
//! The toolkits here are libraries that only bear a release's name. `gpu::vendors` has the real ones.

use std::os::unix::fs::symlink;

use crate::support::{Workspace, test_file};

const CUDA_12: &str = "--offload-arch=sm_90 -L 12/lib";
const CUDA_13: &str = "--offload-arch=sm_90 -L 13/lib";

fn workspace(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::with(files);
    let functions = "cudaMemAdvise cudaMemAdvise_v2 hipPointerGetAttributes";
    workspace.write(
        "library.c",
        functions.split(' ').map(|name| format!("void {name}() {{}}")).collect::<String>(),
    );
    workspace.tool("gcc", "-shared library.c -o library").success();
    for (library, release) in
        [("cudart", "12.4.127"), ("cudart", "13.0.48"), ("amdhip64", "6.2.60200"), ("amdhip64", "7.1.70100")]
    {
        let (folder, name) = (release.split('.').next().unwrap(), format!("lib{library}.so.{release}"));
        workspace.write(&format!("{folder}/lib/{name}"), workspace.read("library"));
        symlink(name, workspace.path(&format!("{folder}/lib/lib{library}.so"))).unwrap();
    }
    workspace
}

/// The last line of the preprocessed file.
fn expanded(workspace: &Workspace, arguments: &str) -> String {
    workspace.chevronc(&format!("-E -P {arguments}")).success().trim_end().lines().last().unwrap().to_owned()
}

fn imports(workspace: &Workspace, arguments: &str) -> String {
    workspace.chevronc(&format!("-c {arguments} -o object.o")).success();
    let names = workspace.tool("llvm-nm-22", "--undefined-only --just-symbol-name object.o").success();
    names.lines().filter(|name| !name.starts_with('_')).collect::<Vec<_>>().join(" ")
}

#[test]
fn version_macros_name_the_runtime() {
    let workspace = workspace(&[
        ("cuda.c", "#include <cuda.h>\nCUDART_VERSION CUDA_VERSION"),
        ("hip.c", "#include <hip/hip_version.h>\nHIP_VERSION_MAJOR HIP_VERSION_MINOR"),
    ]);
    assert_eq!(expanded(&workspace, "-arch=sm_90 --cuda-path=13 cuda.c"), "13000 13000");
    assert_eq!(expanded(&workspace, &format!("{CUDA_12} cuda.c")), "12040 12040");
    assert_eq!(expanded(&workspace, "--cuda-path=13 cuda.c"), "12060 12060");
    assert_eq!(expanded(&workspace, "--offload-arch=gfx90a --rocm-path=7 hip.c"), "7 1");
    assert_eq!(expanded(&workspace, "--rocm-path=7 hip.c"), "6 3");

    // A copy without the full name tells its major version.
    workspace.tool("gcc", "-shared library.c -Wl,-soname=libcudart.so.13 -o libcudart.so").success();
    assert_eq!(expanded(&workspace, "--offload-arch=sm_90 -L . cuda.c"), "13000 13000");

    symlink(env!("CARGO_BIN_EXE_chevronc"), workspace.path("nvcc")).unwrap();
    let macros = workspace.tool(workspace.path("nvcc"), "-arch=sm_90 --cuda-path=13 -E -dM cuda.c").success();
    assert!(macros.contains("__CUDACC_VER_MAJOR__ 13\n") && macros.contains("__CUDACC_VER_MINOR__ 0\n"));
}

#[test]
fn calls_name_the_symbols_of_the_release() {
    let cuda = "#include <cuda_runtime_api.h>
        void ask(cudaDeviceProp *properties) {
            cudaGetDeviceProperties(properties, 0);
            cudaMemPrefetchAsync(properties, 1, 0);
            cudaThreadSynchronize();
        }";
    let hip = "void ask(hipDeviceProp_t *properties, hipPointerAttribute_t *attributes) {
            hipGetDeviceProperties(properties, 0);
            hipPointerGetAttributes(attributes, properties);
        }";
    let workspace = workspace(&[("ask.cu", cuda), ("ask.hip", hip)]);
    for (arguments, symbols) in [
        ("ask.cu", "cudaDeviceSynchronize cudaGetDeviceProperties_v2 cudaMemPrefetchAsync_v2"),
        (
            &format!("{CUDA_12} ask.cu"),
            "cudaDeviceSynchronize cudaGetDeviceProperties_v2 cudaMemPrefetchAsync",
        ),
        (&format!("{CUDA_13} ask.cu"), "cudaDeviceSynchronize cudaGetDeviceProperties cudaMemPrefetchAsync"),
        ("ask.hip", "hipGetDevicePropertiesR0600 hipPointerGetAttributesR0600"),
        ("--offload-arch=gfx90a --rocm-path=/usr ask.hip", "hipGetDeviceProperties hipPointerGetAttributes"),
        (
            "--offload-arch=gfx90a --rocm-path=7 ask.hip",
            "hipGetDevicePropertiesR0600 hipPointerGetAttributes",
        ),
    ] {
        assert_eq!(imports(&workspace, arguments), symbols, "{arguments}");
    }
}

#[test]
fn code_objects_have_a_version_that_rocm_loads() {
    let workspace = workspace(&[("k.hip", "__global__ void k() {} int main() {}")]);
    for (rocm, version) in [("/usr", 4), ("6", 5), ("7", 6), ("nowhere", 6)] {
        workspace
            .chevronc(&format!("--offload-arch=gfx90a --rocm-path={rocm} --cuda-device-only -c k.hip"))
            .success();
        assert_eq!(workspace.read("k.o")[8] + 2, version, "{rocm}");
    }
    let finished = workspace.chevronc("--offload-arch=gfx90a --rocm-path=/usr -mcode-object-version=6 k.hip");
    assert!(finished.stderr.contains("ROCm 5.2 cannot load the program's code objects"), "{finished:?}");
}

#[test]
fn ptx_has_the_earliest_version_that_will_do() {
    let workspace = workspace(&[]);
    let ptx = |kernel: &str, flags: &str| {
        workspace.write(
            "k.cu",
            format!("template <int N> struct Bytes {{ char at[N]; }};\n__global__ void {kernel}"),
        );
        workspace.chevronc(&format!("--cuda-device-only -S {flags} k.cu -o -"))
    };
    for (kernel, flags, version) in [
        ("k(Bytes<4096>) {}", CUDA_13, ".version 7.8"),
        ("k(Bytes<4093>, int) {}", CUDA_13, ".version 8.1"),
        ("k() {}", "--offload-arch=sm_88", ".version 9.0"),
    ] {
        assert!(ptx(kernel, flags).success().contains(version), "{kernel}");
    }
    for (kernel, flags) in [("k(Bytes<32765>) {}", CUDA_13), ("k(Bytes<4097>) {}", "--offload-arch=sm_60")] {
        let errors = ptx(kernel, flags).failure(1);
        assert!(errors.starts_with("k.cu:2:") && errors.contains("parameters"), "{errors}");
    }
}

const ADVICE: &str = "#include <cuda_runtime_api.h>
    int main() { return cudaMemAdvise(0, 0, cudaMemAdviseSetAccessedBy, 1); }";
/// As the headers of CUDA 12 and of chevronc 0.1 declare it.
const OLD_ADVICE: &str =
    "int cudaMemAdvise(void *, long, int, int); int main() { return cudaMemAdvise(0, 0, 5, 1); }";
const INVALID_DEVICE: i32 = 101;

#[test]
fn an_object_links_only_with_a_runtime_that_reads_its_calls_alike() {
    let workspace = workspace(&[("advice.cu", ADVICE)]);
    workspace.chevronc(&format!("-c {CUDA_12} advice.cu -o 12.o")).success();
    workspace.chevronc(&format!("-c {CUDA_13} advice.cu -o 13.o")).success();
    for (object, runtime) in [("12.o", "CUDA 13.0"), ("13.o", "CUDA 12.4")] {
        let flags = if object == "12.o" { CUDA_13 } else { CUDA_12 };
        let errors = workspace.chevronc(&format!("{flags} {object}")).failure(1);
        assert!(errors.contains("calls cudaMemAdvise") && errors.contains(runtime), "{errors}");
    }
}

#[test]
fn the_cpu_serves_a_changed_symbol_only_to_callers_of_a_known_release() {
    let workspace = workspace(&[("old.c", OLD_ADVICE), ("other.c", "int main() {}")]);
    workspace.chevronc("-c old.c -o ours.o").success();
    workspace.chevronc("run ours.o").failure(INVALID_DEVICE);

    workspace.tool("gcc", "-c old.c").success();
    workspace.chevronc("run --cuda-path=12 old.o").failure(INVALID_DEVICE);
    workspace.tool("gcc", "-shared -fPIC old.c -o libshared.so").success();
    workspace.tool("ar", "qs libold.a old.o").success();
    for inputs in [
        "old.o",
        "--cuda-path=13 old.o",
        "libold.a",
        "other.c -L. -lshared",
        "ours.o -L. -Wl,--whole-archive -lold -Wl,--no-whole-archive",
    ] {
        let errors = workspace.chevronc(inputs).failure(1);
        assert!(errors.contains("calls cudaMemAdvise") && errors.contains("generate sdk"), "{errors}");
    }
    workspace.chevronc("other.c -L. -lold").success();

    workspace.chevronc("generate sdk -o sdk").success();
    assert!(workspace.tool("gcc", "old.o -Lsdk/lib64 -lcudart").failure(1).contains("cudaMemAdvise"));
}

#[test]
fn each_layout_of_the_properties_is_filled() {
    let (workspace, source) = (Workspace::with(&[]), test_file("gpu/properties.c"));
    for flags in [
        "",
        "-D__CHEVRONC_CUDA_RELEASE=13000",
        "-D__HIP_PLATFORM_AMD__",
        "-D__HIP_PLATFORM_AMD__ --device=mi300",
    ] {
        workspace.chevronc(&format!("run {flags} {source}")).success();
    }
    workspace.tool("gcc", &format!("-D__HIP_PLATFORM_AMD__ -c {source}")).success();
    workspace.chevronc("run properties.o").success();
}

#[test]
fn c_takes_both_forms_of_advice() {
    let source = "#include <cuda_runtime_api.h>
        int main(void) {
            void *data;
            struct cudaMemLocation host = {cudaMemLocationTypeHostNuma, 0};
            cudaMallocManaged(&data, 8, cudaMemAttachGlobal);
            cudaMemAdvise(data, 8, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId);
            cudaMemAdvise(data, 8, cudaMemAdviseSetPreferredLocation, host);
            cudaMemAdvise(data, 8, cudaMemAdviseSetAccessedBy, (struct cudaMemLocation){cudaMemLocationTypeDevice, 0});
            cudaMemPrefetchAsync(data, 8, 0, 0);
            cudaMemPrefetchAsync(data, 8, host, 0, 0);
            cudaMemPrefetchAsync(data, 8, (struct cudaMemLocation){cudaMemLocationTypeDevice, 0}, 0, 0);
            return cudaGetLastError();
        }";
    let workspace = Workspace::with(&[("advice.c", source)]);
    workspace.chevronc("run advice.c").success();
    workspace.chevronc("generate sdk -o sdk").success();
    workspace.tool("gcc", "-Wall -Werror -Isdk/include advice.c -Lsdk/lib64 -lcudart").success();
    workspace.tool(workspace.path("a.out"), "").success();
}

/// The legacy stream waits for every other, and a thread's own stream does not.
#[test]
fn a_check_knows_when_each_thread_has_a_default_stream() {
    let source = "__global__ void set(int *value) { *value = 1; }
        int main() {
            int *value, result;
            cudaStream_t other;
            cudaMalloc(&value, sizeof result);
            cudaStreamCreate(&other);
            set<<<1, 1, 0, other>>>(value);
            cudaMemcpy(&result, value, sizeof result, cudaMemcpyDeviceToHost);
            cudaFree(value);
        }";
    let workspace = Workspace::with(&[("race.cu", source)]);
    workspace.chevronc("run --check race.cu").success();
    let report = workspace.chevronc("run --check --default-stream=per-thread race.cu").stderr;
    assert!(report.contains("nothing orders the two streams"), "{report}");
}

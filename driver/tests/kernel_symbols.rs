//! How the linker sees stubs and handles, and what becomes of a call or a launch through the wrong address.

use crate::support::Workspace;

const FAULT: i32 = 70;

/// What both compilers can read without a header.
const DECLARATIONS: &str = r#"
#define __global__ __attribute__((global))
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, struct ihipStream_t *);
extern "C" int cudaLaunchKernel(const void *, dim3, dim3, void **, unsigned long, struct ihipStream_t *);
"#;

const ATTRIBUTES: &str = r#"
__attribute__((abi_tag("v2"))) __global__ void k_tagged(int) {}
__global__ void k_labelled(int) asm("k_renamed");
__global__ void k_labelled(int) {}
__attribute__((weak)) __global__ void k_weak(int) {}
#pragma GCC visibility push(hidden)
__global__ void k_by_pragma(int) {}
struct Hidden {};
#pragma GCC visibility pop
namespace __attribute__((visibility("hidden"))) n { __global__ void k_by_namespace(int) {} }
namespace n { __global__ void k_reopened(int) {} }
template <class T> struct Box {};
template <class T> __global__ void k_instance(T) {}
template __global__ void k_instance(int);
template __global__ void k_instance(Box<Hidden *>);
typedef const int Constant __attribute__((address_space(4)));
__global__ void k_spaces(__attribute__((address_space(3))) int *, Constant *, Constant *) {}
__global__ void k_spaces(__attribute__((address_space(1))) int *, Constant *, int *) {}
"#;

/// The type, binding, visibility and name of each symbol whose name has `part` in it.
fn symbols(workspace: &Workspace, object: &str, part: &str) -> Vec<String> {
    let table = workspace.tool("readelf", &format!("-sW {object}")).success();
    let mut symbols = Vec::new();
    for line in table.lines() {
        if let [_, _, _, kind @ ("FUNC" | "OBJECT"), binding, visibility, _, name] =
            line.split_whitespace().collect::<Vec<_>>()[..]
            && name.contains(part)
            && !name.starts_with(['.', '$'])
            && !name.starts_with("__chevronc")
        {
            symbols.push(format!("{kind} {binding} {visibility} {name}"));
        }
    }
    symbols.sort();
    symbols
}

#[test]
fn attributes_give_the_symbols_that_clang_gives() {
    let workspace = Workspace::with(&[("a.cu", &[DECLARATIONS, ATTRIBUTES].concat())]);
    for dialect in ["hip -fhip-new-launch-api", "cuda -target-sdk-version=12.0"] {
        let flags = format!("-cc1 -triple x86_64-unknown-linux-gnu -x {dialect} -emit-obj a.cu");
        workspace.tool("clang-22", &format!("{flags} -o clang.o")).success();
        workspace.chevronc(&format!("{flags} -o ours.o")).success();
        let expected = symbols(&workspace, "clang.o", "k_");
        assert!(expected.len() >= 10);
        assert_eq!(symbols(&workspace, "ours.o", "k_"), expected, "{dialect}");
    }
}

#[test]
fn a_labelled_kernel_and_an_alias_launch_in_every_way() {
    let text = r#"
#include <cuda_runtime.h>
#include <stdio.h>
__global__ void labelled(int) asm("renamed");
__global__ void labelled(int n) { printf("%d", n); }
extern "C" __global__ void base(int n) { printf("%d", n); }
extern "C" __global__ void other(int) __attribute__((alias("base")));
int main() {
  labelled<<<1, 1>>>(1);
  other<<<1, 1>>>(2);
  for (auto kernel : {labelled, other}) {
    int n = 4;
    void *arguments[] = {&n};
    kernel<<<1, 1>>>(3);
    cudaLaunchKernel((const void *)kernel, 1, 1, arguments, 0, 0);
  }
  cudaDeviceSynchronize();
}"#;
    let workspace = Workspace::with(&[("a.cu", text)]);
    for dialect in ["hip", "cuda"] {
        let output =
            workspace.chevronc(&format!("run -x {dialect} -include initializer_list a.cu")).success();
        assert_eq!(output, "123434", "{dialect}");
    }
}

#[test]
fn a_plain_file_launches_a_cuda_kernel_by_its_own_name() {
    let kernels = r#"
#include <stdio.h>
extern "C" __global__ void plain(int n) { printf("%d", n + 1); }
__global__ void mangled(int n) { printf("%d", n + 2); }
template <class T> __global__ void instance(T n) { printf("%d", n + 3); }
void instantiate() { instance<<<1, 1>>>(0); }"#;
    let main = r#"
#include <cuda_runtime.h>
extern "C" void plain(int);
void mangled(int);
template <class T> void instance(T);
int main() {
  int n = 0;
  void *arguments[] = {&n};
  void (*kernels[])(int) = {plain, mangled, instance<int>};
  for (auto kernel : kernels) cudaLaunchKernel((const void *)kernel, 1, 1, arguments, 0, 0);
  cudaDeviceSynchronize();
}"#;
    let workspace = Workspace::with(&[("kernels.cu", kernels), ("main.cpp", main)]);
    assert_eq!(workspace.chevronc("run kernels.cu main.cpp").success(), "123");
    workspace.chevronc("-c -x c++ main.cpp -o main.o").success();
    for flags in ["--backend=cranelift", "-O2"] {
        workspace.chevronc(&format!("{flags} kernels.cu main.o -o app")).success();
        assert_eq!(workspace.tool(workspace.path("app"), "").success(), "123", "{flags}");
    }
}

const LIBRARY: &str = r#"
#include <cuda_runtime.h>
#include <stdio.h>
static __device__ int mine = VALUE;
template <class T> __global__ void implicit(T) { printf("%d", mine); }
template <class T> __global__ void exported(T) { printf("%d", mine); }
template __global__ void exported(int);
inline __global__ void in_header() { printf("%d", mine); }
__global__ void JOIN(ENTRY, _kernel)() {}
__device__ int JOIN(ENTRY, _variable);
void ENTRY() { implicit<<<1, 1>>>(0); exported<<<1, 1>>>(0); in_header<<<1, 1>>>(); }"#;

fn libraries() -> Workspace {
    let main = "#include <cuda_runtime.h>\nvoid first(), second();\ntemplate <class T> __global__ void exported(T);\n\
        int main() { first(); second(); exported<<<1, 1>>>(0); cudaDeviceSynchronize(); }";
    let library = format!("#define PASTE(a, b) a##b\n#define JOIN(a, b) PASTE(a, b){LIBRARY}");
    Workspace::with(&[("library.cu", &library), ("main.cu", main)])
}

#[test]
fn each_library_runs_its_own_instances_and_still_exports_them() {
    let workspace = libraries();
    for dialect in ["-x cuda", "-x hip"] {
        for (name, value) in [("first", 1), ("second", 2)] {
            let flags = format!("-shared -DENTRY={name} -DVALUE={value} {dialect}");
            workspace.chevronc(&format!("{flags} library.cu -o lib{name}.so")).success();
        }
        workspace.chevronc(&format!("{dialect} main.cu -L. -lfirst -lsecond -Wl,-rpath,. -o app")).success();
        assert_eq!(workspace.tool(workspace.path("app"), "").success(), "1112221", "{dialect}");
    }
}

/// The expected bindings and visibilities are those of nvcc 13.2 with the same flags.
#[test]
fn nvccs_flags_choose_who_can_name_a_kernel() {
    let workspace = libraries();
    for (value, instance, kernel) in
        [("true", "LOCAL DEFAULT", "HIDDEN"), ("false", "WEAK DEFAULT", "DEFAULT")]
    {
        let flags =
            format!("-static-global-template-stub={value} -device-entity-has-hidden-visibility {value}");
        workspace.chevronc(&format!("-c -fPIC -DENTRY=first -DVALUE=1 {flags} library.cu -o a.o")).success();
        let stub = "_Z23__device_stub__exportedIiEvT_";
        assert_eq!(symbols(&workspace, "a.o", stub), [format!("FUNC {instance} {stub}")]);
        let name = "_Z12first_kernelv";
        assert_eq!(symbols(&workspace, "a.o", name), [format!("FUNC GLOBAL {kernel} {name}")]);
    }
}

const MISTAKES: &str = r#"
#include <cuda_runtime.h>
#include <stdio.h>
using Kernel = void (*)(int);
__global__ void scale(int) {}
__global__ void take(Kernel *out) { *out = scale; }
void plain(int) {}
void call(Kernel pointer) { pointer(1); }
void launch(Kernel pointer) { pointer<<<1, 1>>>(1); }
int main(int, char **words) {
  Kernel *shared;
  cudaMallocManaged(&shared, sizeof *shared);
  take<<<1, 1>>>(shared);
  cudaDeviceSynchronize();
  printf("so far");
  switch (words[1][0]) {
  case 'c': call(scale); break;
  case 'n': launch(nullptr); break;
  case 'd': launch(*shared); break;
  case 'm': launch((Kernel)shared); *shared = nullptr; break;
  case 'p': launch(plain); break;
  case 'w': launch((Kernel)8); break;
  }
}"#;

#[test]
fn a_wrong_address_is_named_and_output_is_kept() {
    let workspace = Workspace::with(&[("a.cu", MISTAKES)]);
    let either = [
        ("null", "a.cu:9: launch through a null pointer"),
        ("device", "a.cu:9: launch through the device's address of the kernel 'scale'"),
        ("wild", "a.cu:9: launch through 0x8, which is not a kernel's address"),
    ];
    let hip = [
        ("call", "called the handle of the kernel 'scale'"),
        ("plain", "a function and not a kernel's handle"),
    ];
    let cuda = [("memory", "points into the device's memory")];
    for (flags, own) in [("-x hip", &hip[..]), ("-x hip -O2", &hip), ("-x cuda", &cuda)] {
        workspace.chevronc(&format!("{flags} a.cu -o app")).success();
        for (mistake, report) in either.iter().chain(own) {
            let finished = workspace.tool(workspace.path("app"), mistake);
            assert_eq!(finished.stdout, "so far");
            let errors = finished.failure(FAULT);
            assert!(errors.contains(report), "{flags} {mistake}: {errors}");
        }
    }
    assert!(workspace.chevronc("run -x hip a.cu -- call").failure(FAULT).contains(hip[0].1));
}

#[test]
fn a_launch_through_a_device_function_does_not_run_it() {
    let text = r#"
using Function = void (*)(int);
__device__ void stored(int) { printf("ran"); }
template <class T> __device__ void taken(T) { printf("ran too"); }
__device__ Function pointers[2] = {stored};
__global__ void take() { pointers[1] = taken; }
int main(int count, char **) {
  Function copies[2];
  take<<<1, 1>>>();
  cudaMemcpyFromSymbol(copies, pointers, sizeof copies);
  copies[count - 1]<<<1, 4>>>(1);
}"#;
    let workspace = Workspace::with(&[("a.cu", text)]);
    for (arguments, name) in [("a.cu", "stored"), ("-O2 a.cu -- second", "taken<int>")] {
        let finished = workspace.chevronc(&format!("run {arguments}"));
        assert_eq!(finished.stdout, "");
        let errors = finished.failure(FAULT);
        let report = format!("a.cu:11: launch through the address of the device function '{name}'");
        assert!(errors.contains(&report), "{errors}");
    }
}

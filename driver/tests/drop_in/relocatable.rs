//! Device functions and variables across files.

use super::{shell, with_names};
use crate::support::Workspace;

/// Both files have each of these, under the same names.
const PRIVATE: &str = "
    namespace tools { static __device__ int own = OWN; }
    namespace { __constant__ int hidden = OWN; }
    static __managed__ int managed = OWN;
    static __global__ void add_own(int *sum) { *sum += tools::own + hidden + managed; }
    static void launch_own(int *sum) {
        int seen[2];
        cudaMemcpyFromSymbol(&seen[0], tools::own, sizeof(int));
        cudaMemcpyFromSymbol(&seen[1], hidden, sizeof(int));
        *sum = seen[0] + seen[1];
        add_own<<<1, 1>>>(sum);
        cudaDeviceSynchronize();
    }
    template <class T> __device__ T twice(T value) { return 2 * value; }";

const LIBRARY: &str = r#"
    #define OWN 1
    #include "private.h"
    __device__ int counter = 5;
    __constant__ float factor;
    __device__ int scaled(int value) { return twice(value) * factor + threadIdx.x; }
    extern "C" __device__ int plain() { return 7; }
    void launch_librarys(int *sum) { launch_own(sum); }"#;

const MAIN: &str = r#"
    #define OWN 10
    #include "private.h"
    extern __device__ int counter;
    extern __constant__ float factor;
    __device__ int scaled(int);
    extern "C" __device__ int plain();
    void launch_librarys(int *);
    __global__ void count() { atomicAdd(&counter, scaled(twice(1)) + plain()); }
    int main() {
        float ten = 10;
        int total, *sums;
        cudaMemcpyToSymbol(factor, &ten, sizeof ten);
        count<<<1, 2>>>();
        cudaMemcpyFromSymbol(&total, counter, sizeof total);
        cudaMallocManaged(&sums, 2 * sizeof *sums);
        launch_librarys(sums);
        launch_own(sums + 1);
        printf("%d %d %d", total, sums[0], sums[1]);
    }"#;

fn workspace() -> Workspace {
    with_names(&[("private.h", PRIVATE), ("library.cu", LIBRARY), ("main.cu", MAIN)])
}

#[test]
fn device_code_links_across_files() {
    let workspace = workspace();
    for line in [
        "chevronc run -rdc=true main.cu library.cu",
        "nvcc -dc main.cu library.cu && nvcc -dlink main.o library.o && nvcc main.o library.o a_dlink.o && ./a.out",
        "nvcc -lib library.o -o libpart.a && nvcc -rdc true -L. -lpart main.cu -lcudadevrt && ./a.out",
        "sed -i s/cuda/hip/g *.cu *.h && hipcc -O0 -fgpu-rdc main.cu library.cu --hip-link && ./a.out",
    ] {
        assert_eq!(shell(&workspace, line).success(), "100 5 50", "{line}");
    }
}

#[test]
fn shared_memory_of_two_files_never_overlaps() {
    let header =
        "inline __device__ __noinline__ void keep(int x) { __shared__ volatile int kept; kept = x; }";
    let other = r#"
        #include "keep.h"
        extern __shared__ int dynamic[];
        __device__ int read() { return dynamic[0]; }
        __device__ void keep_there() { __shared__ volatile int there[4]; there[0] = there[1] = 0; keep(0); }
        __global__ void unused() { keep_there(); }"#;
    let main = r#"
        #include "keep.h"
        extern __shared__ int dynamic[];
        __device__ int read();
        __device__ void keep_there();
        __global__ void k() {
            __shared__ volatile int own[8];
            for (int i = 0; i < 8; i++) own[i] = 1;
            dynamic[0] = 5;
            CALL;
            for (int i = 0; i < 8; i++) printf("%d", own[i]);
            printf(" %d", read());
        }
        int main() { k<<<1, 1, 4>>>(); cudaDeviceSynchronize(); }"#;
    let workspace = Workspace::with(&[("keep.h", header), ("other.cu", other), ("main.cu", main)]);
    assert_eq!(workspace.chevronc("run -rdc=true other.cu main.cu -DCALL=keep(0)").success(), "11111111 5");
    for command in ["run", ""] {
        let messages = workspace
            .chevronc(&format!("{command} -rdc=true other.cu main.cu -DCALL=keep_there()"))
            .failure(1);
        assert!(messages.contains("keep_there") && messages.contains("belongs in a header"), "{messages}");
    }
}

#[test]
fn statics_have_clangs_names() {
    let source = "static __attribute__((device)) int v; void *use() { return &v; }
                  static __attribute__((global)) void k() { v++; } void *address() { return (void *)k; }";
    let workspace = Workspace::with(&[("a.cu", source)]);
    for (language, triple) in [("cuda", "nvptx64-nvidia-cuda"), ("hip", "amdgcn-amd-amdhsa")] {
        let flags = format!(
            "-cc1 -x {language} -triple {triple} -fcuda-is-device -fgpu-rdc -cuid=one -emit-llvm -o - a.cu"
        );
        let names = |text: String| {
            let mut names: Vec<_> =
                text.split([' ', '(', ',']).filter(|word| word.starts_with("@_ZL")).collect();
            names.sort_unstable();
            names.dedup();
            names.join(" ")
        };
        let clangs = names(workspace.tool("clang-22", &flags).success());
        assert!(clangs.contains("static") && clangs.contains("intern"), "{clangs}");
        assert_eq!(names(workspace.chevronc(&flags).success()), clangs);
    }
}

#[test]
fn a_trace_names_a_static_kernel_as_its_source_does() {
    let messages = workspace().chevronc("run --trace -fgpu-rdc main.cu library.cu").stderr;
    assert!(messages.contains("run 'add_own'"), "{messages}");
}

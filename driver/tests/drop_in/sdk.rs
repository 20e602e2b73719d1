//! The folder that `chevronc generate sdk` makes, in builds where gcc or CMake has a part.

use super::shell;
use crate::support::Workspace;

const KERNEL: &str = "
    __device__ int step();
    __global__ void add(int *value) { *value += step(); }
    void launch(int *value) { add<<<1, 1>>>(value); }";
const STEP: &str = "__device__ int step() { return 2; }";
const HOST: &str = r#"
    #include <cuda_runtime.h>
    #include <iostream>
    void launch(int *);
    int main() {
        int *on_device, value = 40;
        cudaMalloc(&on_device, sizeof value);
        cudaMemcpy(on_device, &value, sizeof value, cudaMemcpyHostToDevice);
        launch(on_device);
        cudaError_t error = cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDeviceToHost);
        std::cout << value << ' ' << cudaGetErrorString(error) << ' ' << dim3(3).x;
    }"#;
const PRINTED: &str = "42 no error 3";

fn workspace() -> Workspace {
    let workspace = Workspace::with(&[("kernel.cu", KERNEL), ("step.cu", STEP), ("host.cpp", HOST)]);
    workspace.chevronc("generate sdk -o sdk").success();
    workspace
}

#[test]
fn gcc_compiles_and_links_with_it() {
    let workspace = workspace();
    let line = "sdk/bin/nvcc -arch=sm_70 -Isdk/include -dc kernel.cu step.cu &&
                g++ -Wall -Werror -Isdk/include host.cpp kernel.o step.o -Lsdk/lib64 -lcudadevrt -lcudart && ./a.out";
    assert_eq!(shell(&workspace, line).success(), PRINTED);
    // ROCm is installed where the tests run, and this hipcc must not build for it.
    let line = "sed -i 's|cuda_runtime|hip/hip_runtime|; s/cuda/hip/g' host.cpp && PATH=$PWD/sdk/bin:$PATH &&
                hipcc --offload-arch=gfx90a -fgpu-rdc -c kernel.cu step.cu &&
                g++ -Wall -Werror -Isdk/include host.cpp kernel.o step.o -Lsdk/lib -lamdhip64 && ./a.out";
    assert_eq!(shell(&workspace, line).success(), PRINTED);
    for header in ["cuda_runtime.h", "hip/hip_runtime_api.h"] {
        workspace
            .tool(
                "gcc",
                &format!("-Wall -Werror -Isdk/include -include {header} -fsyntax-only -xc /dev/null"),
            )
            .success();
    }
}

/// libstdc++ uses names that the vendors' headers define as macros, such as `__noinline__`.
#[test]
fn gcc_takes_each_header_and_the_standard_library_after_them() {
    let (workspace, mut headers) = (workspace(), Vec::new());
    for folder in ["", "hip/"] {
        let entries = std::fs::read_dir(workspace.path(&format!("sdk/include/{folder}"))).unwrap();
        let names = entries.map(|entry| format!("{folder}{}", entry.unwrap().file_name().display()));
        headers.extend(names.filter(|name| name.ends_with(".h")));
    }
    assert!(headers.iter().any(|name| name == "cuda_fp16.h"));
    let check = "-Wall -Wextra -Werror -Isdk/include -fsyntax-only";
    let mut all = String::new();
    for (index, header) in headers.iter().enumerate() {
        workspace.write(&format!("alone/{index}.c"), format!("#include <{header}>\n"));
        all += &format!("#include <{header}>\n");
    }
    workspace.write("all.cpp", all + "#include <memory>\n#include <atomic>\n");
    let line = format!(
        "gcc {check} alone/*.c && g++ -std=c++11 {check} -xc++ alone/*.c && g++ -std=c++20 {check} all.cpp"
    );
    shell(&workspace, &line).success();
}

#[test]
fn cmake_takes_it_for_its_cuda_language() {
    let workspace = workspace();
    let list = "cmake_minimum_required(VERSION 3.20)
                project(app CUDA CXX)
                find_package(CUDAToolkit REQUIRED)
                set(CMAKE_CUDA_STANDARD 17)
                set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
                add_library(kernels STATIC kernel.cu step.cu)
                add_executable(mixed host.cpp)
                target_link_libraries(mixed kernels CUDA::cudart_static)
                add_executable(plain host.cu kernel.cu step.cu)\n";
    workspace.write("CMakeLists.txt", list);
    workspace.write("host.cu", HOST);
    let line =
        "PATH=$PWD/sdk/bin:$PATH cmake -B build . >&2 && make -C build >&2 && build/mixed && build/plain";
    assert_eq!(shell(&workspace, line).success(), PRINTED.repeat(2));
}

#[test]
fn it_replaces_only_a_folder_of_its_own_kind() {
    let workspace = workspace();
    workspace.chevronc("generate sdk -o sdk").success();
    assert!(workspace.chevronc("generate sdk -o .").failure(2).contains("already holds other files"));
    assert!(!workspace.path("include").exists());
}

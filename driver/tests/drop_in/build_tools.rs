//! make, ninja, ccache and CMake each notice a change that only the device side sees.

use std::fs::File;
use std::time::{Duration, SystemTime};

use super::{NO_SDK, shell, with_names};
use crate::support::Workspace;

const HEADER: &str = "device: only$.h";
const KERNEL: &str = r#"
    #ifdef __CUDA_ARCH__
    #include "device: only$.h"
    #else
    #define NUMBER 0
    #define EXTRA 0
    #endif
    __global__ void print() { printf("%d", NUMBER + EXTRA); }"#;
const MAIN: &str = "__global__ void print(); int main() { print<<<1, 1>>>(); cudaDeviceSynchronize(); }";

fn project(build_file: &str, text: &str) -> Workspace {
    let workspace = with_names(&[("kernel.cu", KERNEL), ("main.cu", MAIN), (build_file, text)]);
    set_number(&workspace, 1, SystemTime::now() - Duration::from_secs(60));
    workspace
}

/// The header holds nothing but macros.
fn set_number(workspace: &Workspace, number: u32, time: SystemTime) {
    workspace.write(HEADER, format!("#define NUMBER {number}\n#ifndef EXTRA\n#define EXTRA 0\n#endif\n"));
    File::open(workspace.path(HEADER)).unwrap().set_modified(time).unwrap();
}

/// `build` must compile the kernel again after its header has changed, and nothing else.
fn assert_follows_header(workspace: &Workspace, build: &str) {
    let built = || shell(workspace, &format!("{build} >&2 && ./app"));
    assert_eq!(built().success(), "1");
    assert!(!built().stderr.contains("kernel.c"));
    set_number(workspace, 2, SystemTime::now());
    let finished = built();
    assert!(finished.stderr.contains("kernel.c") && !finished.stderr.contains("main.c"), "{finished:?}");
    assert_eq!(finished.success(), "2");
}

#[test]
fn parallel_make() {
    let makefile = format!(
        "app: main.o kernel.o\n\tnvcc $^ -o $@ -lcudart\n\
         %.o: %.cu\n\tnvcc {NO_SDK} -arch=sm_70 -MD -MP -c $< -o $@\n\
         -include main.d kernel.d\n"
    );
    assert_follows_header(&project("Makefile", &makefile), "make -j2");
}

#[test]
fn ninja() {
    let rules = "rule compile\n  command = nvcc -MD -MF $out.d -c $in -o $out\n  depfile = $out.d\n  deps = gcc\n\
                 rule link\n  command = nvcc @$out.rsp -o $out\n  rspfile = $out.rsp\n  rspfile_content = $in\n\
                 build main.o: compile main.cu\nbuild kernel.o: compile kernel.cu\nbuild app: link main.o kernel.o\n";
    assert_follows_header(&project("build.ninja", rules), "ninja");
}

#[test]
fn cmake_with_hipcc_as_its_cxx_compiler() {
    let list =
        "cmake_minimum_required(VERSION 3.20)\nproject(app CXX)\nadd_executable(app main.cpp kernel.cpp)\n";
    let workspace = project("CMakeLists.txt", list);
    let configure = "sed s/cuda/hip/ main.cu > main.cpp && sed s/__CUDA_ARCH__/__HIP_DEVICE_COMPILE__/ kernel.cu > kernel.cpp
                     CXX=hipcc cmake -G Ninja .";
    shell(&workspace, configure).success();
    assert_follows_header(&workspace, "ninja");
}

#[test]
fn ccache() {
    let workspace = project("unused", "");
    let ccache = |line: &str| shell(&workspace, &format!("export CCACHE_DIR=$PWD/cache; {line}")).success();
    ccache("nvcc -c main.cu");
    let built =
        |flags| ccache(&format!("ccache nvcc {flags} -c kernel.cu && nvcc main.o kernel.o && ./a.out"));
    assert_eq!([built(""), built("")], ["1", "1"]);
    assert!(ccache("ccache --print-stats").contains("direct_cache_hit\t1\n"));
    set_number(&workspace, 2, SystemTime::now() - Duration::from_secs(30));
    assert_eq!(built(""), "2");
    // Only the device's text shows this macro.
    workspace.write("kernel.cu", KERNEL.replace("#define EXTRA", "#undef EXTRA\n#define EXTRA"));
    assert_eq!([built("-DEXTRA=10"), built("-DEXTRA=20")], ["12", "22"]);
}

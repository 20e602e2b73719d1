//! Linking: our code beside gcc's, archives, and shared libraries that hold kernels.

use crate::support::{Finished, Workspace, repository};

const BACKENDS: [&str; 3] = ["--backend=cranelift", "--backend=llvm", "-O2"];

/// Each library has a `static` kernel of the same name, and an instance of the same template.
const LIBRARY: &str = r#"
    template <class T> __global__ void twice(T *value) { *value *= 2; }
    static __global__ void add(int *value) { *value += STEP; }
    extern "C" const void *NAME(int *value) {
        add<<<1, 1>>>(value);
        twice<<<1, 1>>>(value);
        return (const void *)add;
    }"#;

/// Launches one library's kernel by its address, which works only if the two share a registry.
const LIBRARY_USER: &str = r#"
    #include <dlfcn.h>
    typedef const void *Entry(int *);
    extern "C" Entry first;
    int main() {
        int *value;
        cudaMallocManaged(&value, sizeof *value);
        *value = 0;
        first(value);
        Entry *second = (Entry *)dlsym(dlopen("./libsecond.so", RTLD_NOW), "second");
        void *arguments[] = {&value};
        cudaError_t launched = cudaLaunchKernel(second(value), dim3(1), dim3(1), arguments, 0, 0);
        cudaDeviceSynchronize();
        printf("%d %s\n", *value, cudaGetErrorName(launched));
    }"#;

fn build_libraries(workspace: &Workspace, flags: &str) {
    workspace.write("library.cu", LIBRARY);
    for (name, step) in [("first", 1), ("second", 10)] {
        let built = workspace
            .chevronc(&format!("{flags} -shared library.cu -DNAME={name} -DSTEP={step} -o lib{name}.so"));
        assert_eq!((built.status, built.stderr.as_str()), (Some(0), ""));
    }
}

#[test]
fn calls_cross_between_our_code_and_gccs() {
    let workspace = Workspace::with(&[]);
    for name in ["shapes.h", "side.c", "variadic.c", "main.c"] {
        workspace.write(name, std::fs::read(repository().join("tests/calls").join(name)).unwrap());
    }
    workspace.tool("gcc", "-c -O2 -DSELF=theirs -DOTHER=ours side.c variadic.c main.c").success();
    let ours = "-DSELF=ours -DOTHER=theirs";
    workspace.chevronc(&format!("-c {ours} variadic.c -o our_variadic.o")).success();
    for backend in BACKENDS {
        let report = workspace
            .chevronc(&format!("run {backend} {ours} side.c our_variadic.o side.o variadic.o main.o"));
        let report = report.success();
        assert_eq!(report.lines().count(), 28);
        assert!(report.lines().all(|line| line.ends_with(": 1 1 1 1")), "{backend}:\n{report}");
    }
}

#[test]
fn gccs_exceptions_pass_through_our_frames() {
    let outer = r#"
        #include <cstdio>
        int middle(int (*)(int));
        int main() { try { middle([](int code) -> int { throw code; }); } catch (int code) { printf("%d", code); } }"#;
    let middle = "int middle(int (*callback)(int)) { return callback(7) + 1; }";
    let workspace = Workspace::with(&[("outer.cpp", outer), ("middle.cpp", middle)]);
    workspace.tool("g++", "-c outer.cpp").success();
    for backend in BACKENDS {
        assert_eq!(workspace.chevronc(&format!("run {backend} outer.o middle.cpp")).success(), "7");
    }
}

#[test]
fn shared_libraries_share_the_programs_registry() {
    let workspace = Workspace::with(&[("user.cu", LIBRARY_USER)]);
    for backend in BACKENDS {
        build_libraries(&workspace, backend);
        assert_eq!(workspace.chevronc("run user.cu -L. -lfirst").success(), "34 cudaSuccess\n");
    }
    workspace.chevronc("user.cu libfirst.so '-Wl,-rpath,$ORIGIN' -lcudart -o user").success();
    assert_eq!(workspace.tool(workspace.path("user"), "").success(), "34 cudaSuccess\n");
}

#[test]
fn shared_libraries_work_in_a_program_that_has_no_runtime() {
    let host = r#"
        #include <dlfcn.h>
        #include <stdio.h>
        int main(void) {
            int value = 0;
            void *first = dlopen("./libfirst.so", RTLD_NOW), *second = dlopen("./libsecond.so", RTLD_NOW);
            ((void (*)(int *))dlsym(first, "first"))(&value);
            dlclose(first);
            ((void (*)(int *))dlsym(second, "second"))(&value);
            ((int (*)(void))dlsym(second, "cudaDeviceSynchronize"))();
            printf("%d", value);
        }"#;
    let workspace = Workspace::with(&[("host.c", host)]);
    build_libraries(&workspace, "");
    workspace.tool("gcc", "host.c -ldl -o host").success();
    assert_eq!(workspace.tool(workspace.path("host"), "").success(), "24");
}

#[test]
fn kernels_come_from_archives_and_objects() {
    let main = r#"
        __global__ void greet(int);
        extern "C" int answer();
        int main() { greet<<<1, 1>>>(answer()); cudaDeviceSynchronize(); }"#;
    let greet = r#"__global__ void greet(int number) { printf("%d\n", number); }"#;
    let workspace = Workspace::with(&[
        ("main.cu", main),
        ("greet.cu", greet),
        ("answer.c", "int answer(void) { return 42; }"),
    ]);
    workspace.chevronc("-c greet.cu answer.c").success();
    workspace.tool("ar", "rcs libgreet.a greet.o").success();
    for inputs in ["main.cu answer.o libgreet.a", "main.cu answer.c -L . -l greet"] {
        workspace.chevronc(inputs).success();
        assert_eq!(workspace.tool(workspace.path("a.out"), "").success(), "42\n");
    }
}

#[test]
fn a_failed_link_leaves_nothing_and_harms_nothing() {
    let source = "void missing(void); int main(void) { missing(); }";
    let workspace = Workspace::with(&[("a.c", source), ("b.c", "int x = ;"), ("c.c", "int y = ;")]);
    assert!(workspace.chevronc("a.c -o a").failure(1).contains("undefined reference to `missing'"));
    let errors = workspace.chevronc("a.c b.c c.c -o a").failure(1);
    assert!(errors.contains("b.c:1:") && errors.contains("c.c:1:"), "{errors}");
    assert!(!workspace.path("a").exists());

    workspace.chevronc("b.c a.c -o a.c").failure(2);
    assert_eq!(workspace.read("a.c"), source.as_bytes());
    let without_linker = Finished::run(workspace.chevronc_command("a.c").env("PATH", ""));
    assert!(without_linker.failure(1).contains("cannot run the linker 'cc'"));
}

#[test]
fn a_registered_name_does_not_clash_with_a_section() {
    let source =
        "__device__ int tab = 7; int main() { int n; cudaMemcpyFromSymbol(&n, tab, 4); return n != 7; }";
    let workspace = Workspace::with(&[("tab.cu", source)]);
    for backend in BACKENDS {
        workspace.chevronc(&format!("run {backend} tab.cu")).success();
    }
}

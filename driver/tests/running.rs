//! `chevronc run`: arguments, exit statuses, the device's controls, and errors before the program starts.

use crate::support::Workspace;

const BACKENDS: [&str; 2] = ["--backend=cranelift", "--backend=llvm"];

const DEVICE_REPORT: &str = r#"
    #include <cstdio>
    __global__ void lanes() { printf("%d\n", warpSize); }
    int main() {
        int devices;
        void *memory;
        cudaGetDeviceCount(&devices);
        printf("%d %s\n", devices, cudaGetErrorName(cudaMalloc(&memory, 2 << 20)));
        lanes<<<1, 1>>>();
    }"#;

#[test]
fn the_program_gets_its_arguments_and_gives_its_status() {
    let echo = r#"
        #include <stdio.h>
        int main(int count, char **words) { while (*words) printf("[%s]", *words++); return 40 + count; }"#;
    let workspace = Workspace::with(&[("echo.c", echo)]);
    workspace.chevronc("-c echo.c").success();
    for input in ["echo.c", "-O1 echo.c", "echo.o"] {
        let finished = workspace.chevronc(&format!("run {input} -- --help 'a b' --"));
        assert_eq!((finished.status, finished.stdout.as_str()), (Some(44), "[echo][--help][a b][--]"));
    }
}

#[test]
fn flags_and_variables_control_the_device() {
    let workspace = Workspace::with(&[("report.cu", DEVICE_REPORT), ("empty.c", "int unused;")]);
    assert_eq!(workspace.chevronc("run report.cu").success(), "1 cudaSuccess\n32\n");

    let expected = "3 cudaErrorMemoryAllocation\n64\n";
    let flags = "--devices=3 --device-memory 1M --threads=1 --warp-size=64";
    assert_eq!(workspace.chevronc(&format!("run {flags} report.cu")).success(), expected);
    workspace.chevronc("-c empty.c").success();
    assert_eq!(workspace.chevronc(&format!("run {flags} report.cu empty.o")).success(), expected);

    workspace.chevronc("--warp-size=64 report.cu -o report").success();
    let variables = "CHEVRONC_DEVICES=3 CHEVRONC_DEVICE_MEMORY=1M";
    assert_eq!(workspace.tool("env", &format!("{variables} ./report")).success(), expected);
}

#[test]
fn each_kind_of_failure_has_its_own_status() {
    let launching = |body| {
        format!(
            r#"__global__ void work(volatile int *p) {{ {body} }}
                   int main() {{ printf("before\n"); work<<<1, 1>>>(nullptr); cudaDeviceSynchronize(); }}"#
        )
    };
    let (wrong, crash, spin) =
        (launching("p = ;"), launching("*p = 1;"), launching("for (volatile int i = 0; !i;) {}"));
    let workspace = Workspace::with(&[("wrong.cu", &wrong), ("crash.cu", &crash), ("spin.cu", &spin)]);
    workspace.chevronc("run wrong.cu").failure(1);
    workspace.chevronc("run crash.cu --devices=0").failure(2);
    for backend in BACKENDS {
        let crashed = workspace.chevronc(&format!("run {backend} crash.cu"));
        assert_eq!(crashed.stdout, "before\n");
        assert!(crashed.failure(70).contains("in kernel 'work'"));
        assert!(
            workspace
                .chevronc(&format!("run {backend} --timeout=0.5 spin.cu"))
                .failure(124)
                .contains("timed out")
        );
    }
}

#[test]
fn a_crash_in_host_code_is_an_ordinary_one() {
    let source = "#include <stdio.h>\nint deeper(int n) { return deeper(n + 1) + 1; }\n\
                  int main(void) { puts(\"before\"); deeper(0); }";
    let finished = Workspace::with(&[("a.c", source)]).chevronc("run a.c");
    assert_eq!((finished.status, finished.stdout.as_str(), finished.stderr.as_str()), (None, "before\n", ""));
}

#[test]
fn an_array_may_be_larger_than_a_displacement_reaches() {
    let source = "static char huge[3000000000];\n\
                  int main(int count, char **words) { return (huge[2999999999] = count) - 1; }";
    let workspace = Workspace::with(&[("a.c", source)]);
    workspace.chevronc("run a.c").success();
    workspace.chevronc("a.c").success();
    workspace.tool(workspace.path("a.out"), "").success();
}

#[test]
fn an_undefined_function_is_an_error_before_the_program_starts() {
    let source = "__global__ void elsewhere(int);\n\
                  void helper(float);\n\
                  int main(int count, char **) {\n\
                  printf(\"started\");\n\
                  if (count > 5) helper(1);\n\
                  elsewhere<<<1, 1>>>(1);\n\
                  }";
    let workspace = Workspace::with(&[("a.cu", source)]);
    for backend in BACKENDS {
        let finished = workspace.chevronc(&format!("run {backend} a.cu"));
        assert_eq!(finished.stdout, "");
        let errors = finished.failure(1);
        let is_reported = |line, name| {
            errors.lines().any(|error| {
                error.starts_with(line) && error.ends_with(&format!("undefined reference to '{name}'"))
            })
        };
        assert!(
            is_reported("a.cu:5:", "helper(float)") && is_reported("a.cu:6:", "elsewhere(int)"),
            "{errors}"
        );
    }
}

#[test]
fn sources_are_joined_as_a_linker_joins_them() {
    let common = "#include <stdio.h>\nstruct Pair { long a, b, c; };\n";
    let first = r#"
        static int own = 1;
        __attribute__((weak)) int choice(void) { return 1; }
        extern int table[];
        int *cell = &table[2];
        long total(struct Pair);
        int main(void) { fprintf(stdout, "%d %d %d %ld\n", own, choice(), *cell, total((struct Pair){1, 2, 3})); }"#;
    let second = r#"
        static int own = 2;
        int choice(void) { return own; }
        int table[3] = {5, 6, 7};
        long total(struct Pair pair) { fprintf(stdout, "%.1f ", 0.5); return pair.a + pair.b + pair.c; }"#;
    let workspace = Workspace::with(&[
        ("first.c", &[common, first].concat()),
        ("second.c", &[common, second].concat()),
        ("again.c", "int choice(void) { return 3; }"),
    ]);
    for backend in BACKENDS {
        assert_eq!(
            workspace.chevronc(&format!("run {backend} first.c second.c -lm")).success(),
            "0.5 1 2 7 6\n"
        );
    }
    let clash = workspace.chevronc("run first.c second.c again.c").failure(1);
    assert!(
        clash.starts_with("again.c:1:") && clash.contains("'choice' is also defined in 'second.c'"),
        "{clash}"
    );
    assert!(workspace.chevronc("run second.c").failure(1).contains("no function 'main'"));
}

#[test]
fn constructors_and_destructors_run_once_and_by_priority() {
    let printing = |letter: char| {
        format!(
            "cir.func internal @{letter}() {{
               %0 = cir.const #cir.int<{}> : !s32i
               %1 = cir.call @putchar(%0) : (!s32i) -> !s32i
               cir.return
             }}",
            letter as u8
        )
    };
    let list = |kind| {
        let entries = [("c", 65535), ("b", 300), ("a", 101), ("d", 65535)];
        let entries = entries.map(|(name, priority)| format!("#cir.{kind}<\"{name}\", {priority}>"));
        format!("cir.{kind}s = [{}]", entries.join(", "))
    };
    let module = format!(
        "!s32i = !cir.int<s, 32>
         module attributes {{{}, {}}} {{ cir.func private @putchar(!s32i) -> !s32i\n{} }}",
        list("global_ctor"),
        list("global_dtor"),
        ['a', 'b', 'c', 'd'].map(printing).join("\n")
    );
    // An optimiser can run this constructor while compiling, and then nothing must run it again.
    let main = r#"
        #include <stdio.h>
        int count;
        __attribute__((constructor(101))) static void start(void) { count++; }
        int main(void) { printf("%d", count); }"#;
    let workspace = Workspace::with(&[("order.cir", &module), ("main.c", main)]);
    for flags in ["--backend=cranelift", "-O2"] {
        assert_eq!(workspace.chevronc(&format!("run {flags} main.c order.cir")).success(), "abcd1dcba");
        workspace.chevronc(&format!("{flags} main.c order.cir")).success();
        assert_eq!(workspace.tool(workspace.path("a.out"), "").success(), "abcd1dcba");
    }
}

#[test]
fn wrong_calls_are_refused() {
    let workspace = Workspace::with(&[("a.c", "long double x; int main(void) { return x * 2; }")]);
    for flags in ["-c", "-o a", "-shared", "--backend=other", "--timeout=never"] {
        workspace.chevronc(&format!("run {flags} a.c")).failure(2);
    }
    assert!(
        workspace.chevronc("run --backend=cranelift a.c").failure(1).contains("Cranelift cannot compile")
    );
    workspace.chevronc("run a.c").success();
}

#[test]
fn an_extension_may_be_in_capitals() {
    let workspace = Workspace::with(&[("REPORT.CU", DEVICE_REPORT)]);
    assert_eq!(workspace.chevronc("run REPORT.CU").success(), "1 cudaSuccess\n32\n");
}

/// Programs that forget to clear an array work in a process of their own, so they do here too.
#[test]
fn malloc_holds_nothing_of_the_compilers() {
    let source = r#"
        int main() {
            int dirty = 0;
            for (int size = 1 << 14; size < 1 << 20; size *= 2) {
                const char *bytes = (char *)malloc(size);
                for (int i = 0; i < size; i++) dirty += bytes[i] != 0;
            }
            printf("%d", dirty);
        }"#;
    assert_eq!(Workspace::with(&[("fresh.cu", source)]).chevronc("run fresh.cu").success(), "0");
}

#[test]
fn a_program_that_is_told_of_a_failed_assertion_chooses_its_status() {
    let source = "__global__ void doubt() { assert(threadIdx.x == 1); }
                  int main() { doubt<<<1, 1>>>(); return cudaDeviceSynchronize() == cudaErrorAssert ? 0 : 3; }";
    let workspace = Workspace::with(&[("doubt.cu", source)]);
    assert!(workspace.chevronc("run doubt.cu").failure(0).contains("assertion 'threadIdx.x == 1' failed"));
    workspace.chevronc("run --check doubt.cu").failure(70);
}

#[test]
fn resetting_either_device_ends_peer_access() {
    let source = "int main() { cudaDeviceEnablePeerAccess(1, 0); cudaSetDevice(1); cudaDeviceReset(); cudaSetDevice(0);
                               return cudaDeviceDisablePeerAccess(1) != cudaErrorPeerAccessNotEnabled; }";
    Workspace::with(&[("peers.cu", source)]).chevronc("run --devices=2 peers.cu").success();
}
